"""The glossary and the page of rules."""

import re

import pytest

from engine.laws.jans import Kind
from games.board.diagrams import illustration
from games.labels import laws
from games.labels.glossary import TERMS, TERMS_BY_ANCHOR, glossary_term
from games.labels.treatises import TREATISES
from games.models import Game
from games.replay.terms import WORDS
from tests.samples import ROOT, judge


def translations(value):
    """Every text of laws.toml that is given by language."""
    if isinstance(value, dict) and "en" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from translations(inner)


def test_no_two_terms_share_an_anchor():
    assert len(TERMS_BY_ANCHOR) == len(TERMS)


def test_every_term_is_in_both_languages_and_names_a_book_that_uses_it():
    for term in TERMS:
        assert term.titles.keys() == term.meanings.keys() == {"en", "fr"}, term.anchor
        assert term.uses, term.anchor


def test_every_jan_and_every_linked_word_has_an_entry():
    assert {*map(glossary_term, Kind), *WORDS} <= TERMS_BY_ANCHOR.keys()


@pytest.mark.parametrize("term", [term for term in TERMS if term.play], ids=lambda t: t.anchor)
def test_the_play_of_a_diagram_is_legal(term):
    high, low = term.dice
    game = judge(f'[Position "{term.position}"]\n1. White {high}-{low}: {term.play}')
    assert (len(game.turns), game.findings) == (1, ())


def test_the_dice_of_a_diagram_without_a_play_score():
    for term in TERMS:
        if term.dice and not term.play:
            assert len(illustration(term).sentences) > 1, term.anchor


def test_an_entry_links_each_book_to_a_passage_at_a_fixed_commit(stranger):
    entry = stranger.text("/glossary/tout-dune/")
    assert re.search(r"/blob/[0-9a-f]{40}/src/chapitre1.md\?plain=1#L139.*>Guiton, 1822<", entry)


def test_an_unknown_term_is_not_found(stranger):
    assert stranger.get("/glossary/backgammon/").status_code == 404


def test_the_glossary_is_in_the_readers_language(stranger):
    assert "Jouer les deux dés" in stranger.text("/glossary/", accept_language="fr")


def test_each_text_of_the_rules_links_the_same_known_terms_in_both_languages():
    for text in translations(laws.source()):
        english, french = ({m[2] for m in laws.TERM_LINK.finditer(text[c])} for c in ("en", "fr"))
        assert english == french, text["en"]
        assert english <= TERMS_BY_ANCHOR.keys(), text["en"]


def test_the_books_on_a_disputed_rule_are_in_order_of_date():
    for dispute in laws.source()["dispute"]:
        places = [list(TREATISES).index(view["treatise"]) for view in dispute["view"]]
        assert places == sorted(places), dispute["anchor"]


def test_every_example_is_a_record_of_the_library():
    shelves = "".join(f.read_text("utf-8") for f in (ROOT / "games/historical").glob("*.ttn"))
    keys = {example.key for dispute in laws.disputes() for example in dispute.examples}
    assert keys <= set(re.findall(r'\[Key "(.*)"\]', shelves))


def test_an_example_is_linked_only_if_the_archive_holds_it(stranger, soumille):
    Game.objects.filter(pk=soumille.pk).update(library_key="soumille-1738")
    linked = re.findall(r'href="(/library/[^"]+)"', stranger.text("/laws/"))
    assert linked == ["/library/soumille-1738/?turn=77", "/library/soumille-1738/?turn=35"]


def test_the_table_of_values_is_the_books(stranger):
    values = stranger.get("/laws/").context["values"]
    hits = [(value.plain, value.doublet) for value in values if value.term == "true-hit"]
    assert hits == [(2, 4), (4, 6)]
    assert {v.term for v in values if v.pays_opponent} == {"false-hit", "contre-jan", "helpless"}
