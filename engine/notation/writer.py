"""Write records in the canonical form."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.findings import LawError
from engine.laws.side import Side
from engine.laws.tuples import maker
from engine.notation.comments import write_comment
from engine.notation.diagrams import read_diagram, write_diagram
from engine.notation.numbering import NUMBERINGS, OWN, Numbering
from engine.notation.record import (
    NO_CLAUSES,
    Action,
    Clauses,
    Phrase,
    Play,
    Record,
    Turn,
    Unreadable,
)
from engine.notation.tags import write_tag
from engine.notation.tokens import END_OF_GAME, PARTIAL

_NUMBERED = re.compile(r"[0-9]++ ?[.)]")


class WrittenLine(NamedTuple):
    """A line of the canonical form. A comment in it may hold line breaks.

    It begins with `depth` characters that are spaces, or the bracket of the variation that it
    `opens`. `entry` is what follows them, unless the line is a comment or is blank.
    """

    text: str
    depth: int = 0
    entry: Turn | Unreadable | None = None
    opens: Record | None = None


_make_line = maker(WrittenLine)


@lru_cache(maxsize=16_384)
def write_play(play: Play, thrower: Side, numbering: Numbering = OWN) -> str:
    if isinstance(play, Action):
        return play.value
    if isinstance(play, Phrase):
        return play.text + PARTIAL if play.partial else play.text
    journeys = ((start, rest, end) if rest else (start, end) for start, end, rest in play)
    labels = ("-".join(numbering.label(point, thrower) for point in way) for way in journeys)
    return " ".join(labels) or "none"


@lru_cache(maxsize=4_096)
def write_clauses(clauses: Clauses) -> str:
    """What follows the play: its judgement, then each clause after a semicolon."""
    marks, gives, ecoles, trous, fausse_case, score, judgement = clauses
    parts = [f"{word} {n}" for word, n in (("marks", marks), ("gives", gives)) if n is not None]
    parts += [f"ecole {side.title()} {points}" for side, points in ecoles]
    parts += [f"trous {side.title()} {count}" for side, count in trous]
    if fausse_case:
        parts.append("fausse-case")
    if score is not None:
        parts.append(f"score {score}")
    return judgement + "".join(f"; {part}" for part in parts)


def write_turn(turn: Turn, numbering: Numbering = OWN) -> str:
    """Without its variations."""
    number, side, (high, low), play, clauses, comments, _, _ = turn
    text = f"{number}. {side.title()} {high}-{low}: {write_play(play, side, numbering)}"
    if clauses is not NO_CLAUSES:
        text += write_clauses(clauses)
    return " ".join([text, *map(write_comment, comments)]) if comments else text


def numbering_of(record: Record) -> Numbering:
    """The numbering that the record was typed in."""
    return NUMBERINGS.get(record.tag("Numbering"), OWN)


def numbering_for(record: Record, wanted: Numbering) -> tuple[Numbering, str]:
    """The numbering to write in, and the value of its tag.

    Unreadable lines and plays in words go out word for word. They cannot be renumbered, so a
    game that has one keeps the numbering it was typed in.
    """
    typed = record.tag("Numbering") or OWN.name
    if typed == wanted.name:
        return wanted, typed
    fixed = any(isinstance(e, Unreadable) or isinstance(e.play, Phrase) for e in record.walk())
    try:
        renumbered_tags(record, wanted)
    except LawError:
        fixed = True
    return (
        (numbering_of(record), typed) if fixed or typed not in NUMBERINGS else (wanted, wanted.name)
    )


def renumbered_tags(record: Record, numbering: Numbering) -> dict[str, str]:
    """The tags but Numbering itself. Raises LawError if a Diagram cannot be renumbered."""
    tags = {tag.name: tag.value for tag in record.tags if tag.name != "Numbering"}
    if record.book_tag("Diagram") and numbering is not (typed := numbering_of(record)):
        tags["Diagram"] = write_diagram(*read_diagram(tags["Diagram"], typed), numbering)
    return tags


def write_variation(variation: Record, numbering: Numbering) -> str:
    return "\n".join(line.text for line in _variation_lines(variation, numbering, 0))


def _variation_lines(variation: Record, numbering: Numbering, depth: int) -> list[WrittenLine]:
    lines = written_lines(variation, numbering, depth + 1)
    opened = " " * depth + "(" + lines[0].text[depth + 1 :]
    lines[0] = lines[0]._replace(text=opened, opens=variation)
    lines[-1] = lines[-1]._replace(text=lines[-1].text + ")")
    return lines


def _comment_lines(comments: Iterable[str], depth: int) -> list[WrittenLine]:
    return [WrittenLine(" " * depth + write_comment(comment), depth) for comment in comments]


def written_lines(record: Record, numbering: Numbering, depth: int = 0) -> list[WrittenLine]:
    """Return the lines of a game or a variation, without its tags."""
    lines, indent = _comment_lines(record.comments, depth), " " * depth
    for entry in record.entries:
        if isinstance(entry, Unreadable):
            if lines and not _NUMBERED.match(entry.text):
                lines.append(WrittenLine(""))  # Or it could pass for the rest of the turn above.
            lines.append(WrittenLine(indent + entry.text, depth, entry))
            continue
        lines.append(_make_line((indent + write_turn(entry, numbering), depth, entry, None)))
        for count, variation in enumerate(entry.variations):
            if count:  # What introduces a later variation stands between it and the one before.
                lines += _comment_lines(variation.comments, depth)
                variation = variation._replace(comments=())
            lines += _variation_lines(variation, numbering, depth)
    return lines


def write_lines(record: Record, numbering: Numbering) -> list[str]:
    return [line.text for line in written_lines(record, numbering)]


def write_game(record: Record, numbering: Numbering = OWN) -> str:
    """One game, ending in a newline."""
    numbering, name = numbering_for(record, numbering)
    tags = [write_tag(*tag) for tag in renumbered_tags(record, numbering).items()]
    if name != OWN.name:
        tags.append(write_tag("Numbering", name))
    body = write_lines(record, numbering)
    if not tags and not record.entries:
        tags.append(write_tag("Numbering", name))  # Something must say that this is a game.
    return "\n\n".join("\n".join(part) for part in (tags, body) if part) + "\n"


def write_games(records: Iterable[Record], numbering: Numbering = OWN) -> Iterator[str]:
    """The pieces of a file that reads back as the same games."""
    previous = None
    for record in records:
        text = write_game(record, numbering)
        if previous is not None:
            starts_plainly = text.startswith(("[", "1. ")) and previous.turns
            yield "\n" if starts_plainly else f"{END_OF_GAME}\n\n"
        yield text
        previous = record
