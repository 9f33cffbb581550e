"""A reading: all that the importer made of a game, in a form that can be stored.

A reading gives its record back by the strict grammar alone. So a later change to the importer's
guesses cannot change a game that is already stored.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import Any, NamedTuple, Self

from engine.findings import Finding
from engine.notation.grammar import Origin, parse
from engine.notation.record import Record, Turn, Unreadable
from engine.notation.tags import write_tag
from engine.notation.writer import numbering_of, written_lines

# Line numbers as pairs of a first number and a count: [[4, 3], [9, 1]] is 4, 5, 6 and 9.
Runs = list[list[int]]


def as_runs(numbers: Iterable[int]) -> Runs:
    runs: Runs = []
    following = None
    for number in numbers:
        if number == following:
            runs[-1][1] += 1
        else:
            runs.append([number, 1])
        following = number + 1
    return runs


def from_runs(runs: Runs) -> list[int]:
    return list(chain.from_iterable(range(first, first + length) for first, length in runs))


def numbered_lines(text: str, runs: Runs) -> list[tuple[int, str]]:
    """Return the lines of a text, each after its number. Those past the runs count on from them."""
    known = from_runs(runs)
    numbers = chain(known, count(known[-1] + 1 if known else 1))
    return list(zip(numbers, re.split(r"\r\n|[\r\n]", text), strict=False))


class PlacedFinding(NamedTuple):
    """A finding or notice of the importer, with its place in the canonical text.

    One that has a `length` is about the characters from `start` on, which could not be read.
    Any other is about the variation that opens at `start`, or about the game if that is None.
    """

    finding: Finding
    start: int | None = None
    length: int = 0


class Reading(NamedTuple):
    """`text` is canonical, in the numbering that the game was typed in.

    `lines` gives, for each of its lines, the line or the row of the user's file.
    """

    text: str
    lines: Runs
    findings: tuple[PlacedFinding, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        texts = [write_tag(tag.name, tag.value) for tag in record.tags]
        numbers = [tag.line for tag in record.tags]
        body = written_lines(record, numbering_of(record))
        if texts and body:
            texts.append("")
            numbers.append(numbers[-1])
        findings = [PlacedFinding(remark) for remark in record.remarks]
        start, number = (
            sum(len(text) + 1 for text in texts),
            numbers[-1] if numbers else record.line,
        )
        for text, depth, entry, opens in body:
            if opens:
                findings += (PlacedFinding(remark, start + depth - 1) for remark in opens.remarks)
            if isinstance(entry, Turn):
                number = entry.line
            elif entry:
                number = entry.finding.line
                findings.append(PlacedFinding(entry.finding, start + depth, len(entry.text)))
            texts.append(text)
            numbers += [number] * (text.count("\n") + 1)
            start += len(text) + 1
        return cls("\n".join(texts) + "\n", as_runs(numbers), tuple(findings))

    def record(self) -> Record:
        """Return the game, with the line numbers of the user's file."""
        unread, remarks, of_game = {}, defaultdict(list), []
        for finding, start, length in self.findings:
            if start is None:
                of_game.append(finding)
            elif length:
                unread[start] = Unreadable(self.text[start : start + length], finding)
            else:
                remarks[start].append(finding)
        record = parse(self.text, Origin(from_runs(self.lines), unread, remarks))
        return record._replace(remarks=tuple(of_game))

    def as_json(self) -> dict[str, Any]:
        """Return the stored form, which docs/backups.md describes."""
        findings = [
            {**finding._asdict(), "start": start, "length": length}
            for finding, start, length in self.findings
        ]
        return {"text": self.text, "lines": self.lines, "findings": findings}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["text"], data["lines"], tuple(_placed(data["findings"])))


def _placed(stored: Iterable[dict[str, Any]]) -> Iterator[PlacedFinding]:
    for each in stored:
        finding = Finding(*(each[name] for name in Finding._fields))
        yield PlacedFinding(finding, each["start"], each["length"])
