"""The search for patterns, which reads an index of the whole archive."""

import re

import pytest

from games.derived import patterns
from games.explorer import patterns as page
from games.models import PatternBlock, Turn
from games.operations import verification
from tests.games.conftest import work
from tests.games.results import result
from tests.samples import LEPEINTRE, SOUMILLE, opening

CORNER = "/explorer/patterns/?own_coin=1"


def found(simulated=(False,), **counts):
    return sorted(patterns.find(patterns.Wanted.of(counts), simulated).latest(100))


def made(key, letters, first, last):
    return sum(letter in letters for letter in key[first - 1 : last])


def test_the_index_agrees_with_a_reading_of_every_turn(owner):
    owner.send("\n".join([SOUMILLE, LEPEINTRE, opening(5), opening(14)]))
    turns = list(Turn.objects.values_list("game", "before"))
    for own in range(7):
        for other in range(7):
            expected = {
                game
                for game, key in turns
                if made(key, "bcdefghijklmno", 7, 12) == own
                and made(key, "BCDEFGHIJKLMNO", 19, 24) == other
            }
            assert found(own_grand_jan=own, other_petit_jan=other) == sorted(expected)


def test_the_page_counts_the_whole_archive_and_goes_on_across_blocks(owner, stranger, monkeypatch):
    monkeypatch.setattr(page, "_SHOWN", 1)
    monkeypatch.setattr(patterns, "_BLOCK", 1)
    older, newer = owner.add(opening(15)), owner.add(opening(16))
    owner.send(opening(3) + "\n" + result("Anne", "Luc"))
    text = stranger.text(CORNER)
    assert "appears in 2 of the 3 games with moves" in text
    assert re.findall(r"/games/(\d+)/\?turn", text) == [str(newer.pk)]
    text = stranger.text(f"{CORNER}&before={newer.pk}")
    assert re.findall(r"/games/(\d+)/\?turn", text) == [str(older.pk)]
    assert "Show older games" not in text


@pytest.mark.parametrize(
    "change", [{"visibility": "private"}, {"text": opening(3), "base_revision": 1}]
)
def test_a_game_that_is_hidden_or_corrected_is_no_longer_found(owner, change):
    game, other = owner.add(opening(14)), owner.add(opening(15))
    assert found(own_coin=1) == [game.pk, other.pk]
    owner.edit(game, **change)
    work()
    assert found(own_coin=1) == [other.pk]
    assert verification.check_games([game.pk, other.pk]) == []


def test_simulated_games_are_searched_only_if_asked(owner):
    played, simulated = owner.add(opening(14)), owner.add(opening(15, Simulated="yes"))
    assert (found(own_coin=1), found([True], own_coin=1)) == ([played.pk], [simulated.pk])


def test_verify_finds_a_damaged_index(soumille):
    PatternBlock.objects.update(patterns=b"", bitmaps=b"")
    assert verification.check_games([soumille.pk]) == [(soumille.pk, "patterns")]
