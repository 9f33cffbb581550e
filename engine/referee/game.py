"""Replay a whole record and give its verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.findings import INVALID_CODES, NOTICE, Finding, LawError, Status
from engine.laws.ecrire import leader, leaving_ends_marque
from engine.laws.score import GAME, Score
from engine.laws.side import Side
from engine.notation.record import Action, Record, Turn, Unreadable
from engine.referee.state import State, Terms, set_up
from engine.referee.turn import Halt, JudgedTurn, judge_turn

# Raise this whenever a stored text could get another verdict or score: archives then
# judge their games again.
RULES_VERSION = 2

_RESULTS = ("White", "Black", "Refait", "*")


class Replay(NamedTuple):
    """The turns of a record that could be replayed, and all that was found on the way.

    `finished` says that the game was played out. An unfinished one has a `winner` only if
    its tags say how it ended.
    """

    record: Record
    terms: Terms
    start: State
    turns: tuple[JudgedTurn, ...]
    findings: tuple[Finding, ...]
    notices: tuple[Finding, ...]
    finished: bool
    winner: Side | None

    @property
    def status(self) -> Status:
        if any(finding.code in INVALID_CODES for finding in self.findings):
            return Status.INVALID
        return Status.IRREGULAR if self.findings else Status.VALID

    @property
    def end(self) -> State:
        return self.turns[-1].after if self.turns else self.start

    @property
    def score(self) -> Score:
        return self.end.score

    @property
    def grande_bredouille(self) -> bool:
        """Whether the winner took twelve trous or more in one unbroken run."""
        won = self.score.of(self.winner) if self.finished and self.winner else None
        return won is not None and won.unbroken and won.trous >= GAME


def replay(record: Record) -> Replay:
    """Judge a record. A flawed one is replayed up to its fault; nothing is raised."""
    terms, start, found = set_up(record)
    state, turns = start, []
    try:
        for entry in () if found else record.entries:
            if not isinstance(entry, Turn):
                break
            judged = judge_turn(state, entry, terms)
            turns.append(judged)
            state = judged.after
            if judged.findings:
                found += judged.findings
    except Halt as halt:
        found.append(halt.finding)
    found += [
        entry.finding for entry in record.entries[len(turns) :] if isinstance(entry, Unreadable)
    ]
    found += record.remarks

    finished = _is_finished(turns, state.score, terms)
    winner = leader(state.score) if finished else None
    whole = len(turns) == len(record.entries)
    found += _check_result(record, finished, winner, whole)
    if not finished and record.tag("Termination") and record.tag("Result") in ("White", "Black"):
        winner = Side(record.tag("Result").lower())

    found.sort(key=lambda finding: finding.line)
    findings = tuple(finding for finding in found if finding.code != NOTICE)
    notices = tuple(finding for finding in found if finding.code == NOTICE)
    return Replay(record, terms, start, tuple(turns), findings, notices, finished, winner)


def _is_finished(turns: list[JudgedTurn], score: Score, terms: Terms) -> bool:
    if terms.a_ecrire:
        return bool(turns) and turns[-1].turn.play is Action.LEAVES and leaving_ends_marque(score)
    return max(score.white.trous, score.black.trous) >= GAME


def _check_result(
    record: Record, finished: bool, winner: Side | None, whole: bool
) -> Iterator[Finding]:
    for name, result, line in record.tags:
        if name != "Result" or result in ("", "*"):
            continue
        expected = winner.title() if winner else "Refait"
        if result not in _RESULTS:
            error = LawError("tag-choice", tag=name, recorded=result, expected=", ".join(_RESULTS))
            yield error.at("bad-tag", line)
        elif finished and result != expected:
            error = LawError("result-differs", recorded=result, expected=expected)
            yield error.at("result-differs", line)
        elif whole and not finished and not record.tag("Termination"):
            error = LawError("result-unfinished", recorded=result, expected="*")
            yield error.at("result-differs", line)
