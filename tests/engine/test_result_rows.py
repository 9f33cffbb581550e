"""What a row of results says of a game's outcome."""

import pytest

import engine
from tests.engine.test_club_sheets import games


def row(headings, cells):
    (record,) = games(f"{headings}\n{cells}\n")
    return engine.replay(record)


def laws(game):
    return [finding.law for finding in game.findings + game.notices]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Blanc;Noir;Vainqueur;Score", "Damon;Valère;Valère;12-3"),
        ("Blanc;Noir;Vainqueur;Score", "Damon;Valère;VALERE;12 à 3"),
        ("Blanc;Noir;Vainqueur;Score", "Damon;Valère;Noir;12-3"),
        ("Blanc;Noir;Perdant;Score", "Damon;Valère;Damon;12-3"),
        ("Noir;Blanc;Vainqueur;Score", "Valère;Damon;Valère;3-12"),
    ],
)
def test_the_named_winner_settles_the_order_of_a_score(headings, cells):
    game = row(headings, cells)
    assert (game.record.tag("Final"), game.winner) == ("3-12", "black")
    assert laws(game) == ["score-winner-first"]


def test_trous_in_each_players_own_column_are_never_swapped():
    game = row("Blanc;Noir;Vainqueur;Trous Blanc;Trous Noir", "Damon;Valère;Valère;12;3")
    assert (game.record.tag("Final"), laws(game)) == ("12-3", ["result-differs"])


@pytest.mark.parametrize(
    ("cell", "winner"), [("1-0", "white"), ("1 - 0", "white"), ("0 – 1", "black"), ("0:1", "black")]
)
def test_one_nil_under_result_names_the_winner(cell, winner):
    game = row("Blanc;Noir;Résultat", f"Damon;Valère;{cell}")
    assert (game.winner, game.record.tag("Final"), game.status) == (winner, "", "valid")


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Blanc;Noir;Score", "Anne;Luc;12-0 (forfait)"),
        ("Blanc;Noir;Score", "Anne;Luc;12-0 F"),
        ("Blanc;Noir;Score", "Anne;Luc;forfait de Luc"),
        ("Blanc;Noir;Score", "Anne;Luc (forfait);"),
        ("Blanc;Noir;Résultat", "Anne;Luc;1-0 par forfait"),
        ("Blanc;Noir;Résultat", "Anne;Luc;Forfait Luc"),
        ("Blanc;Noir;Vainqueur;Score", "Anne;Luc;Anne;Forfait"),
        ("Blanc;Noir;Vainqueur;Score", "Anne;Luc;Anne (forfait);0-0"),
        ("Blanc;Noir;Vainqueur;Score", "Anne;Luc;Anne;w.o."),
        ("Blanc;Noir;Trous Blanc;Trous Noir", "Anne;Luc;12;F"),
        ("Blanc;Noir;Trous Blanc;Trous Noir", "Anne;Luc;;forfait"),
        ("Blanc;Noir;Score;Forfait", "Anne;Luc;12-0;oui"),
        ("Blanc;Noir;Score;Forfait", "Anne;Luc;;Luc"),
        ("Blanc;Noir;Score;Notes", "Anne;Luc;12-0;Victoire par forfait"),
        ("Vainqueur;Perdant;Score", "Anne;Luc;forfait de Luc"),
    ],
)
def test_a_forfeit_is_a_win_that_is_marked(headings, cells):
    game = row(headings, cells)
    names = [game.record.tag(name) for name in ("White", "Black", "Termination")]
    assert (names, game.winner, game.status) == (["Anne", "Luc", "forfeit"], "white", "valid")


@pytest.mark.parametrize(
    "cells", ["Anne;Luc;12-3;non;", "Anne;Luc;12-3;;a failli déclarer forfait"]
)
def test_a_mention_of_a_forfeit_is_none(cells):
    assert not row("Blanc;Noir;Score;Forfait;Notes", cells).record.tag("Termination")


@pytest.mark.parametrize("bye", ["Luc;Exempt;", "BYE;Luc;0-12", "Luc;;exempté"])
def test_a_bye_is_passed_over_and_its_date_holds_for_the_evening(bye):
    (record,) = games(f"Date;Blanc;Noir;Score\n14/03/2026;{bye}\n;Anne;Paul;12-7\n", fill="down")
    assert (record.tag("White"), record.tag("Date")) == ("Anne", "2026-03-14")
    assert [(each.law, each.line) for each in record.remarks] == [("bye", 2)]


@pytest.mark.parametrize(
    ("cells", "variant", "bredouille"),
    [
        ("7-2;À écrire;oui", "a-ecrire", "petite"),
        ("13-2;écrire;x", "a-ecrire", "grande"),
        ("7-2;partie à écrire;", "a-ecrire", "none"),
        ("7-0;à écrire;", "a-ecrire", ""),
        ("12-2 (grande bredouille);;", "", "grande"),
        ("12-2;Ordinaire;non", "ordinaire", "none"),
    ],
)
def test_a_row_gives_its_variant_and_its_bredouille(cells, variant, bredouille):
    record = row("Blanc;Noir;Score;Variante;Bredouille", f"Anne;Luc;{cells}").record
    assert (record.tag("Variant"), record.tag("Bredouille")) == (variant, bredouille)


def test_the_column_headed_date_is_the_date_beside_a_weekday():
    record = row("Jour;Date;Blanc;Noir;Score", "jeudi;19/03/2026;Anne;Luc;12-7").record
    assert (record.tag("Date"), record.tag("Jour")) == ("2026-03-19", "jeudi")


def test_a_total_beside_a_count_is_no_game():
    assert len(games("Date;Blanc;Noir;Score\n2026-03-14;Anne;Luc;12-7\nTotal;1 partie;;")) == 1


def test_an_unfinished_result_keeps_its_score_and_has_no_winner():
    game = row("Blanc;Noir;Score;Termination", "Anne;Luc;7-5;unfinished")
    assert (game.score.figures, game.winner, game.status) == ("7/0 5/0", None, "valid")


@pytest.mark.parametrize("players", ["Martin;Anne Martin", "Martin;MARTIN"])
def test_a_winners_name_that_fits_both_players_leaves_the_result_valid(players):
    game = row("Blanc;Noir;Vainqueur;Score", f"{players};Martin;12-3")
    assert (game.winner, game.status) == ("white", "valid")
