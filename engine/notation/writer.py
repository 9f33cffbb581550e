"""Write records in the canonical form."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from engine.laws.moves import Moves
from engine.laws.side import Side
from engine.notation.comments import write_comment
from engine.notation.feed import END_OF_GAME
from engine.notation.numbering import NUMBERINGS, OWN, Numbering
from engine.notation.record import NO_CLAUSES, Action, Clauses, Record, Turn, Unreadable
from engine.notation.shapes import NUMBER
from engine.notation.tags import write_tag


@lru_cache(maxsize=16_384)
def write_play(play: Moves | Action, thrower: Side, numbering: Numbering = OWN) -> str:
    if isinstance(play, Action):
        return play.value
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
    number, side, (high, low), play, clauses, comments, _ = turn
    text = f"{number}. {side.title()} {high}-{low}: {write_play(play, side, numbering)}"
    if clauses is not NO_CLAUSES:
        text += write_clauses(clauses)
    return " ".join([text, *map(write_comment, comments)]) if comments else text


def numbering_of(record: Record) -> Numbering:
    """The numbering that the record was typed in."""
    return NUMBERINGS.get(record.tag("Numbering"), OWN)


def numbering_for(record: Record, wanted: Numbering) -> tuple[Numbering, str]:
    """The numbering to write in, and the value of its tag.

    Unreadable lines go out word for word. They cannot be renumbered, so a game that has
    one keeps the numbering it was typed in.
    """
    typed = record.tag("Numbering") or OWN.name
    if typed not in NUMBERINGS or any(isinstance(e, Unreadable) for e in record.entries):
        return numbering_of(record), typed
    return wanted, wanted.name


def write_game(record: Record, numbering: Numbering = OWN) -> str:
    """One game, ending in a newline."""
    numbering, name = numbering_for(record, numbering)
    tags = [write_tag(tag.name, tag.value) for tag in record.tags if tag.name != "Numbering"]
    if name != OWN.name:
        tags.append(write_tag("Numbering", name))
    body = [write_comment(comment) for comment in record.comments]
    for entry in record.entries:
        if isinstance(entry, Turn):
            body.append(write_turn(entry, numbering))
        else:  # A blank line keeps it from passing for the rest of the turn above.
            body += ["", entry.text] if body and not NUMBER.match(entry.text) else [entry.text]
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
