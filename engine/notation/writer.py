"""Write records in the canonical form."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from engine.findings import LawError
from engine.laws.side import Side
from engine.notation.comments import write_comment
from engine.notation.diagrams import read_diagram, write_diagram
from engine.notation.feed import END_OF_GAME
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
from engine.notation.shapes import NUMBER
from engine.notation.tags import write_tag


@lru_cache(maxsize=16_384)
def write_play(play: Play, thrower: Side, numbering: Numbering = OWN) -> str:
    if not isinstance(play, tuple):
        return play.value if isinstance(play, Action) else play.text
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


def write_variation(variation: Record, numbering: Numbering, depth: int = 0) -> str:
    return (
        " " * depth + "(" + "\n".join(write_lines(variation, numbering, depth + 1)).lstrip() + ")"
    )


def write_lines(record: Record, numbering: Numbering, depth: int = 0) -> list[str]:
    lines = [write_comment(comment) for comment in record.comments]
    for entry in record.entries:
        if isinstance(entry, Turn):
            lines.append(" " * depth + write_turn(entry, numbering))
            for variation in entry.variations:
                lines.append(write_variation(variation, numbering, depth))
        else:  # A blank line keeps it from passing for the rest of the turn above.
            lines += ["", entry.text] if lines and not NUMBER.match(entry.text) else [entry.text]
    return lines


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
