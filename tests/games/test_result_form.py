"""The form that adds and edits one result."""

import pytest

from games.archive import revisions
from games.models import Game
from tests.games.conftest import work
from tests.games.results import result
from tests.games.test_results import ANNE, HEAD, outcomes, scores, send

FORM = "/import/result/"
TYPED = {"date": "2026-03-14", "event": "Coupe", "white": "Anne", "black": "Luc"}
TYPED |= {"white_trous": 12, "black_trous": 7}
NO_SCORE = {"white_trous": "", "black_trous": ""}


def enter(visitor, url=FORM, **changes):
    """Return an empty string if the result was saved, or else the page that came back."""
    answer = visitor.post(url, TYPED | changes)
    work()
    return "" if answer.status_code == 302 else answer.content.decode()


def test_a_sheet_knows_a_result_that_the_form_added(owner):
    enter(owner)
    assert outcomes(send(owner, HEAD + ANNE)) == {"repeat": 1}


def test_the_form_knows_a_result_that_a_sheet_added_and_adds_a_rematch_once(owner):
    send(owner, HEAD + ANNE)
    assert "already in the archive" in enter(owner)
    assert [bool(enter(owner, meant="add-1")) for _twice in range(2)] == [False, True]
    assert scores() == ["12-7", "12-7"]


def test_another_score_may_correct_the_stored_result(owner, colleague):
    enter(owner)
    assert "has another score" in enter(owner, black_trous=8)
    assert "Correct that result" not in enter(colleague, black_trous=8, meant="correct")
    enter(owner, black_trous=8, meant="correct")
    assert scores() == ["12-8"]


def test_a_deleted_result_can_be_entered_again(owner):
    enter(owner)
    revisions.set_deleted(Game.objects.get(), True, owner.user)
    assert (enter(owner), scores()) == ("", ["12-7"])


def test_a_short_score_is_saved_only_once_it_is_confirmed(owner):
    assert "Did the game really end at 7–7?" in enter(owner, white_trous=7)
    assert (enter(owner, white_trous=7, is_short="on"), scores()) == ("", ["7-7"])


def test_a_forfeit_needs_no_score(owner):
    enter(owner, ending="Black forfeit", **NO_SCORE)
    first = owner.api("standings/")["standings"][0]
    assert (first["name"], first["won"], len(first["forfeits"])) == ("Luc", 1, 1)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (NO_SCORE, "Give both players’ trous"),
        ({"ending": "Black forfeit"}, "does not have the higher score"),
        ({"bredouille": "petite"}, "does not fit the score"),
        ({"black": "ANNE"}, "the same player"),
    ],
)
def test_a_result_that_makes_no_sense_is_refused(owner, changes, words):
    assert words in enter(owner, **changes)


def test_twelve_to_nil_is_a_grande_bredouille(owner):
    enter(owner, black_trous=0)
    enter(owner, black="Paul")
    assert owner.ids("bredouille=grande") == [Game.objects.earliest("pk").pk]


def test_the_form_and_a_sheet_give_a_match_the_same_firm_debt(owner, colleague):
    match = {"variant": "a-ecrire", "match": "Défi", "marques": "2", "event": ""}
    enter(owner, round="1", white_trous=7, black_trous=2, bredouille="petite", **match)
    enter(owner, round="2", white_trous=3, black_trous=6, bredouille="none", **match)
    head = "Date;Match;Marqués;Ronde;Variante;Blanc;Noir;Score;Bredouille\n"
    row = "2026-04-01;Duel;2;{};à écrire;Iris;Paul;{}\n"
    rows = row.format(1, "7-2;oui") + row.format(2, "3-6;")
    send(colleague, head + rows)
    for game, debtor in ((Game.objects.earliest("pk"), "Luc"), (Game.objects.latest("pk"), "Paul")):
        # (7 + 2) × 2 − 2 on one side, and 6 + 2 − 3 on the other.
        assert f"{debtor} owes {game.white} 11 jetons" in owner.text(f"/games/{game.pk}/match/")


def test_editing_a_result_opens_its_form_and_keeps_what_it_has_no_field_for(owner):
    game = owner.add(result("Anne", "Luc", Date="2026-03-14", Site="Paris") + "{Belle partie}")
    assert 'name="black_trous" value="7"' in owner.text(f"/games/{game.pk}/edit/")
    enter(owner, f"{FORM}?game={game.pk}", black_trous=8, base=1)
    record = Game.objects.get().current_revision().record()
    assert (record.tag("Final"), record.tag("Site")) == ("12-8", "Paris")
    assert record.comments == ("Belle partie",)


def test_an_edit_from_a_stale_tab_shows_the_newer_result_first(owner, colleague):
    enter(owner)
    url = f"{FORM}?game={Game.objects.get().pk}"
    enter(owner, url, black_trous=8, base=1)
    assert "It is now: Anne 12–8 Luc" in enter(owner, url, black_trous=9, base=1)
    assert (scores(), colleague.get(url).status_code) == (["12-8"], 404)
