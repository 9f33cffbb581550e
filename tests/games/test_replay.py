import re
from xml.etree import ElementTree

import pytest

from engine.laws.jans import CONSERVES, FILLS, Jan, Kind, Route
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE
from engine.notation.numbering import OWN
from engine.notation.record import Record
from games.board.diagrams import illustration
from games.board.geometry import Table
from games.board.narrator import Narrator
from games.board.scenes import PIECES, scene
from games.labels.glossary import TERMS, glossary_term
from games.labels.titles import JAN_TITLES
from games.models import FEATURE_BITS
from tests.samples import LEPEINTRE, SOUMILLE, opening


def account(visitor, game, query, **headers):
    """What the server itself says of the turn, without its markup."""
    page = visitor.text(f"/games/{game.pk}/?{query}", **headers)
    html = page.partition('class="account"')[2].partition("data-announce")[0]
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


SAID = {
    13: "hits the lone checker on 19 from the coin, with both dice, resting on 14 or 17: 4 points.",
    17: "Cloris leaves. New relevé",
    35: "Damon takes an école of 4 points.",
    54: "the way is closed on 13: 6 points to Cloris.",
    55: "In the record 1-8 By the laws 4-8 5-8",
    57: "Cloris pegs a double trou, being bredouille. Cloris holds, and plays 4-8.",
    79: "Cloris cannot play either die: 4 points to Damon.",
    85: "Cloris wins.",
}


def test_the_server_tells_each_turn(stranger, soumille):
    for turn, sentence in SAID.items():
        assert sentence in account(stranger, soumille, f"turn={turn}")


def test_french_follows_the_browser_and_the_switch_overrides_it(stranger, soumille):
    french = account(stranger, soumille, "turn=55", accept_language="fr")
    assert "remplirait votre grand jan" in french
    stranger.post("/preferences/language/", {"language": "en"})
    assert "would fill your grand jan" in account(
        stranger, soumille, "turn=55", accept_language="fr"
    )


def test_a_game_opens_in_its_own_numbering_and_can_take_another(owner):
    game = owner.add(LEPEINTRE)
    assert "plays Y-T Y-U." in account(owner, game, "turn=2")
    assert "plays T-4 T-3." in account(owner, game, "turn=2&numbering=guiton")


def test_a_fragment_opens_at_its_own_turn_numbers(owner):
    game = owner.add(
        opening(0, Position="1:13 12:2 / 1:14 7:1") + "20. White 2-1: 1-4\n21. Black 6-6: 1-7 1-7"
    )
    assert "Turn 21: Cloris throws 6-6" in account(owner, game, "turn=21")
    assert "no such turn" in owner.text(f"/games/{game.pk}/?turn=2")


def test_an_invalid_game_replays_to_its_fault_and_shows_the_rest(owner):
    game = owner.add(SOUMILLE.replace("6-11 6-11", "2-7 2-7"))
    assert "Turn 41" in account(owner, game, "turn=41")
    stop = account(owner, game, "turn=42")
    assert "You have no checker on 2 to move." in stop
    assert "85. Black 6-1: end" in stop
    assert "85. Black 6-1: end" in owner.text(f"/games/{game.pk}/print/")


@pytest.mark.parametrize(
    "text",
    ['[Position "1:16 / 1:15"]\n1. 6-5: 1-7 1-6', '[White "Alone"]', "1. 7-2: 1-8", '[Rules "x"]'],
)
def test_a_game_without_a_good_turn_has_its_pages(owner, text):
    game = owner.add(text)
    for page in ("", "embed/", "print/", "analysis/", "board.svg", "repair/"):
        assert owner.text(f"/games/{game.pk}/{page}")


def test_a_position_downloads_as_an_svg_with_its_own_styles(stranger, soumille):
    svg = ElementTree.fromstring(stranger.text(f"/games/{soumille.pk}/board.svg?turn=79"))
    assert ".checker.white" in svg.find("{*}style").text
    assert [c.get("data-point") for c in svg.iterfind(".//*[@class='checker black']")] == [
        "12"
    ] * 15


def test_the_other_plays_and_the_21_throws(stranger, soumille):
    analysis = stranger.get(f"/games/{soumille.pk}/analysis/?turn=2").context["analysis"]
    assert [(play["text"], play["chosen"]) for play in analysis["plays"]] == [
        ("1-6", True),
        ("1-4 1-3", False),
    ]
    throws = stranger.get(f"/games/{soumille.pk}/?turn=54&analysis=1").context["analysis"]["throws"]
    assert (len(throws), throws[0]["gift"], throws[0]["chosen"]) == (21, 18, True)


def test_the_score_is_kept_with_jetons_at_the_tips_of_the_right_points():

    for points, point in {2: 2, 4: 4, 6: 6, 8: 7, 10: 12}.items():
        pieces = dict(
            zip(
                PIECES,
                scene(Table(), Position(), score=Score.parse(f"3/{points}b 0/4"))["pieces"],
                strict=True,
            )
        )
        assert pieces["jeton-white"][0] == pieces["jeton-extra"][0] == Table().foot(WHITE, point).x
        assert (pieces["jeton-black"][0], pieces["fichet-white"][0]) == (
            Table().foot(BLACK, 4).x,
            Table().foot(WHITE, 3).x,
        )


def test_every_jan_has_a_term_and_every_example_with_dice_scores():
    assert {glossary_term(kind) for kind in Kind} <= {term.anchor for term in TERMS}
    assert all(illustration(term).sentences for term in TERMS if term.dice)


@pytest.mark.parametrize("kind", Kind)
def test_every_jan_has_its_own_title_sentence_and_bit(kind):
    def sentence(kind):
        return Narrator(Record(), OWN).jan(Jan(kind, 4, 1, 19, (Route(12, 19, (14,)),)), WHITE)

    alike = next((family for family in (FILLS, CONSERVES) if kind in family), {kind})
    assert {other for other in Kind if sentence(other) == sentence(kind)} == alike
    assert (kind in JAN_TITLES, kind in FEATURE_BITS) == (True, True)
