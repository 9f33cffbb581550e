"""The library as it is shipped: its books, their ledgers, and how its records relate.

Nothing here reads the database. A record is known by its Key.
"""

import tomllib
from collections import defaultdict
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from engine import read_games
from engine.laws.dice import Dice
from engine.notation.diagrams import start_of
from engine.notation.record import Record
from engine.referee.game import replay
from engine.referee.topics import Difficulty, difficulty

FOLDER = resources.files("games") / "historical"


class Book(NamedTuple):
    """A table of books.toml. docs/library.md describes the fields."""

    shelf: str
    introduction: str
    source: dict[str, Any]
    transcription: str = ""
    formerly: dict[str, str] = {}


class LedgerEntry(NamedTuple):
    """A figure, problem or worked throw of a book, with its records or why it has none."""

    place: str
    records: list[str] = []
    reason: str = ""
    passage: str = ""


class Shelved(NamedTuple):
    """What the pages need to know of a record without reading it again.

    Records that start from the same position have the same `position` number.
    """

    book: str
    figure: str
    passage: str
    position: int
    dice: Dice | None
    difficulty: Difficulty | None


def read_books(data: bytes) -> dict[str, Book]:
    return {key: Book(**fields) for key, fields in tomllib.loads(data.decode()).items()}


@cache
def books() -> dict[str, Book]:
    return read_books((FOLDER / "books.toml").read_bytes())


def ledger(book: str) -> list[LedgerEntry]:
    """Return nothing for a book that this release does not have."""
    file = FOLDER / "ledgers" / f"{book}.toml"
    entries = tomllib.loads(file.read_text("utf-8"))["entry"] if file.is_file() else []
    return [LedgerEntry(**entry) for entry in entries]


@cache
def shelved() -> dict[str, Shelved]:
    """Return every record of the library by its Key, in the order of the shelves."""
    book_of, records = {}, {}
    for book in books():
        for record in read_games((FOLDER / f"{book}.ttn").read_bytes()):
            book_of[record.tag("Key")], records[record.tag("Key")] = book, record
    positions = _number_positions(records)
    return {
        key: Shelved(
            book=book_of[key],
            figure=record.tag("Figure"),
            passage=record.tag("Passage"),
            position=positions[key],
            dice=record.turns[0].dice if record.turns else None,
            difficulty=difficulty(replay(record)) if record.kind == "exercise" else None,
        )
        for key, record in records.items()
    }


def _number_positions(records: dict[str, Record]) -> dict[str, int]:
    """Give one number to identical diagrams, in either colour, and to those that Same joins."""
    seen: dict[object, int] = {}
    numbers = {}
    for key, record in records.items():
        start = start_of(record)[0]
        numbers[key] = seen.setdefault(frozenset(start) if start else key, len(seen))
    for key, record in records.items():
        for other in record.tag("Same").split():
            joined, kept = numbers.get(other), numbers[key]
            numbers = {each: kept if n == joined else n for each, n in numbers.items()}
    return numbers


def on_the_same_figure(key: str) -> list[str]:
    """Return the Keys of all the records of this one's figure, or nothing if it stands alone."""
    own = shelved().get(key)
    if not own or not own.figure:
        return []
    figure = own.book, own.figure
    keys = [each for each, other in shelved().items() if (other.book, other.figure) == figure]
    return keys if len(keys) > 1 else []


def in_other_books(key: str) -> list[str]:
    """Return a Key for each other book that has this position: that of the same throw if any."""
    if not (own := shelved().get(key)):
        return []
    by_book = defaultdict(list)
    for each, other in shelved().items():
        if other.position == own.position and other.book != own.book:
            by_book[other.book].append(each)
    return [
        next((each for each in keys if shelved()[each].dice == own.dice), keys[0])
        for keys in by_book.values()
    ]
