"""A library of two invented books, which a test may correct and load again."""

import pytest

from games.catalogue import books
from games.intake import library
from games.models import Game, Import
from tests.games.conftest import work

BOOKS = """
[first]
shelf = "First, 1700"
introduction = "An old book."
source = { name = "First (1700)", author = "A. Printer", title = "Le Premier", year = 1700 }

[second]
shelf = "Second, 1800"
introduction = "A later book."
source = { name = "Second (1800)", author = "B. Auteur", title = "Le Second", edition = "Paris", year = 1800 }
"""  # noqa: E501
LEDGER = """
[[entry]]
place = "fig. 1"
passage = "https://books.example/first#L1"
reason = "[%en]It shows the empty board. [%fr]Elle montre le tablier vide."

[[entry]]
place = "fig. 2"
records = ["hit", "miss"]
"""


def exercise(key, turn, source="First (1700)", **tags):
    tags = {
        "Title": f"Title of {key}",
        "Kind": "exercise",
        "Source": source,
        "Key": key,
        "Chapter": "Hitting",
        "Asks": "score",
        "Diagram": "1:13 9:2 / 1:14 10:1",
    } | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n1. {turn}\n\n"


HIT = exercise("hit", "White 6-1: end", Figure="2", Passage="https://books.example/first#L9")
MISS = exercise("miss", "White 2-1: end", Figure="2")
# The position of HIT, with the colours exchanged.
SAME_HIT = exercise(
    "same-hit",
    "Black 6-1: end {[%ai][%doubt][%en][%see hit The first] agrees. [%fr]Le premier aussi.}",
    "Second (1800)",
    Diagram="1:14 10:1 / 1:13 9:2",
    Added="1:14 / -",
    Page="[%en]Problem VII [%fr]Problème VII",
)


class SmallLibrary:
    def __init__(self, folder):
        self.folder = folder
        (folder / "ledgers").mkdir()
        self.write("books.toml", BOOKS)
        self.write("books-first.toml", "")
        self.write("ledgers/first.toml", LEDGER)
        self.write("first.ttn", HIT + MISS)
        self.write("second.ttn", SAME_HIT)

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        forget_files()

    def correct(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def load(self):
        library.load(Import(origin=Import.Origin.HISTORICAL))
        work()

    def game(self, key):
        return Game.objects.get(library_key=key)


def forget_files():
    books.books.cache_clear()
    books.shelved.cache_clear()


@pytest.fixture(name="small_library")
def loaded_small_library(tmp_path, monkeypatch):
    monkeypatch.setattr(books, "FOLDER", tmp_path)
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    small = SmallLibrary(tmp_path)
    small.load()
    yield small
    forget_files()
