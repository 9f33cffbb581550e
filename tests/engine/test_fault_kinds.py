"""What an edition adds to a record, and that none of it changes a verdict."""

import pytest

from engine.referee import edition
from tests.samples import judge, read_one

DIAGRAM = '[Kind "lesson"]\n[Diagram "T:13 8:2 / T:14 9:1"]\n[Numbering "guiton"]\n'


@pytest.mark.parametrize(("marker", "related"), [("", 1), ("[%silent]", 0), ("[%slip]", 0)])
def test_only_a_fault_that_the_book_relates_is_counted(marker, related):
    game = judge(f"{DIAGRAM}1. White 6-1: end; marks 0 {{{marker}A note.}}")
    assert (game.status, edition.related_faults(game)) == ("irregular", related)


def test_a_marker_above_the_turns_covers_the_tags_and_no_turn():
    game = judge(f'{DIAGRAM}[Chances "hit 1"]\n{{[%slip]}}\n1. White 6-1: end; marks 0')
    assert sorted(edition.kinds_by_line(game).values()) == ["related", "slip"]


@pytest.mark.parametrize(
    ("value", "added"),
    [
        ("- / T:14", "- / 1:14"),
        ("T:2 8:1 / -", "1:2 9:1 / -"),
        ("all", "1:13 9:2 / 1:14 10:1"),
        ("in 1902", "- / -"),
        ("T:14 / -", "- / -"),
        ("Z:1 / -", "- / -"),
    ],
)
def test_added_checkers_are_read_in_the_books_numbering_or_ignored(value, added):
    text = f'{DIAGRAM}[Added "{value}"]\n1. White 6-1: end'
    assert str(edition.added_checkers(read_one(text))) == added
    assert judge(text).status == "valid"
