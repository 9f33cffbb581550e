import re
from xml.etree import ElementTree

import pytest

from engine.laws.jans import CONSERVES, FILLS, Jan, Kind, Route
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE
from engine.notation.numbering import NUMBERINGS, OWN
from engine.notation.record import Record
from games.board.diagrams import of_position
from games.board.geometry import Table
from games.board.narrator import Narrator
from games.board.scenes import PIECES, scene
from games.board.thumbnails import thumbnail
from games.labels.titles import JAN_TITLES
from games.models import FEATURE_BITS
from games.replay import booklet
from games.replay.chart import score_graph
from games.replay.terms import TermLinker
from tests.samples import LEPEINTRE, SOUMILLE, judge, opening


def account(visitor, game, query, **headers):
    """What the server itself says of the turn, without its markup."""
    page = visitor.text(f"/games/{game.pk}/?{query}", **headers)
    html = page.partition('class="account"')[2].partition("data-announce")[0]
    html = re.sub(r'<a class="word"[^>]*>([^<]*)</a>', r"\1", html)
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


SAID = {
    13: "hits the lone checker on 19 (Damon’s 6) in one way: from the rest corner with both dice, "
    "by way of 14 or 17. In the small table, each way of hitting is worth 4 points.",
    17: "Cloris chooses to leave. New relevé",
    35: "Damon takes 4 points, as a penalty for wrong marking.",
    46: "In the small table, each way of hitting is worth 6 points with a doublet (4 without).",
    54: "Cloris blocks the way on 13.",
    55: "In the record 1-8 By the rules 4-8 5-8",
    57: "so the trou counts double: 2 trous. Cloris chooses to hold, and plays 4-8.",
    79: "Each die that cannot be played is worth 2 points. It goes to the opponent, so Damon "
    "scores 2 × 2 = 4 points.",
    85: "That would give Damon 2 × 2 = 4 points, but Cloris has already won.",
}


def test_the_server_tells_each_turn(stranger, soumille):
    for turn, sentence in SAID.items():
        assert sentence in account(stranger, soumille, f"turn={turn}")


def test_french_follows_the_browser_and_the_switch_overrides_it(stranger, soumille):
    french = account(stranger, soumille, "turn=55", accept_language="fr")
    assert "Tour 55" in french
    stranger.post("/preferences/language/", {"language": "en"})
    assert "Cloris could fill the grand jan" in account(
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
    assert "Damon has no checker on 2 to move." in stop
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


@pytest.mark.parametrize("kind", Kind)
def test_every_jan_has_its_own_title_sentence_and_bit(kind):
    def sentence(kind):
        return Narrator(Record(), OWN).jan(Jan(kind, 4, 1, 19, (Route(12, 19, (14,)),)), WHITE)

    alike = next((family for family in (FILLS, CONSERVES) if kind in family), {kind})
    assert {other for other in Kind if sentence(other) == sentence(kind)} == alike
    assert (kind in JAN_TITLES, kind in FEATURE_BITS) == (True, True)


def test_a_throw_with_several_jans_gives_their_total(stranger, soumille):
    assert "worth 6 + 6 + 6 = 18 points to Cloris." in account(stranger, soumille, "turn=54")


def test_a_gift_is_void_when_the_thrower_leaves():
    gift = Jan(Kind.HELPLESS, 2)
    told = Narrator(Record(), OWN).jan(gift, WHITE, void=True, leaves=True)
    assert told.endswith("That would give Black 2 points, but White leaves first.")


@pytest.mark.parametrize(
    ("numbering", "expected"),
    [
        ("own", "Black’s talon (1)"),
        ("guiton", "Black’s talon (T)"),
        ("white", "White’s talon (1)"),
        ("lepeintre", "White’s talon (A)"),
    ],
)
def test_the_board_says_whose_numbering_it_shows(numbering, expected):
    assert expected in Narrator(Record(), NUMBERINGS[numbering]).whose_numbering(BLACK)


def test_a_term_in_a_sentence_is_linked_once_and_never_inside_a_name():
    linked = TermLinker(["<Le talon>", "Du talon"])("Du talon: <b> a doublet, a doublet")
    assert linked == (
        'Du talon: &lt;b&gt; a <a class="word" href="/glossary/#doublet">doublet</a>, a doublet'
    )


def test_added_checkers_are_drawn_differently():
    position, added = Position.parse("1:13 12:2 / 1:15"), Position.parse_unchecked("1:11 / -")
    assert of_position(position, WHITE, added=added).count("white added") == 11


def test_a_thumbnail_has_a_dot_for_each_checker_on_the_board():
    assert thumbnail(Position.parse("1:13 12:2 / 20:3")).count("h0") == 18


def test_the_booklet_keeps_a_diagram_with_its_turn_and_says_the_score(stranger, soumille):
    page = stranger.text(f"/games/{soumille.pk}/print/")
    section = page.partition("57. Cloris")[2].partition("</section>")[0]
    assert "Turn 57, before the play." in section
    assert re.search(r"Damon has \d+ trous and \d+ points?\. Cloris has", section)


def test_a_long_game_is_printed_in_parts(stranger, soumille, monkeypatch):
    monkeypatch.setattr(booklet, "TURNS_IN_A_PART", 40)
    parts = [stranger.text(f"/games/{soumille.pk}/print/?part={n}") for n in (1, 2, 3)]
    numbers = [re.findall(r'"written">(\d+)\.', part) for part in parts]
    assert [(each[0], each[-1]) for each in numbers] == [("1", "40"), ("41", "80"), ("81", "85")]


def test_the_score_graph_has_a_scale_of_trous_and_of_turns():
    graph = score_graph(judge(SOUMILLE))
    assert [level.label for level in graph.levels] == ["0", "6", "12"]
    assert [turn.label for turn in graph.turns] == ["15", "30", "45", "60", "75"]


def test_a_row_of_the_turn_list_holds_no_link_of_its_comment(owner):
    game = owner.add("1. White 6-5: 1-7 1-6 {[%see https://example.org/ Guiton] & <b>}")
    rows = owner.text(f"/games/{game.pk}/").partition('<ol class="turns"')[2].partition("</ol>")[0]
    assert rows.count("<a ") == 1
    assert "Guiton &amp; &lt;b&gt;" in rows


def test_a_slip_of_the_book_is_not_blamed_on_the_player(owner):
    game = owner.add("1. White 6-5: 1-7 1-6; marks 4 {[%slip] A miscount.}")
    told = account(owner, game, "turn=1")
    assert "The book departs from the rules" in told
    assert "Too many points marked" not in told
