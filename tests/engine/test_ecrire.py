"""Lelasseux (1852), §222–225 and §234."""

import pytest

from engine.laws.ecrire import Marque, settle, settle_marques, value_marque
from engine.laws.score import Score, Standing
from engine.laws.side import BLACK, WHITE


def final(white, black, unbroken=False):
    return Score(Standing(white, unbroken=unbroken), Standing(black))


@pytest.mark.parametrize(
    ("won", "lost", "unbroken", "value"),
    [
        (9, 8, False, 3),
        (9, 8, True, 14),
        (11, 6, True, 20),
        (12, 6, True, 50),
        (18, 6, True, 74),
        (18, 5, False, 15),
    ],
)
def test_the_value_of_a_marque(won, lost, unbroken, value):
    assert value_marque(final(won, lost, unbroken)).value == value


def test_the_consolation_doubles_with_each_refait_in_a_row():
    sheet = settle([final(6, 6), final(7, 7), final(6, 2), final(6, 2)])
    assert [(m.consolation, m.value) for m in sheet.marques] == [(2, 0), (4, 0), (8, 12), (2, 6)]
    assert sheet.postillons == {WHITE: 0, BLACK: 28}


def test_the_settlement():
    marques = [Marque(BLACK, 1, 2, value) for value in (3, 5, 6, 4, 7, 4, 3)]
    marques += [Marque(WHITE, 1, 2, value) for value in (27, 15, 38)]
    sheet = settle_marques(marques)
    assert (sheet.total(WHITE), sheet.total(BLACK)) == (68, 80)
