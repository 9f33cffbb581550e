"""Citations, each read back by a parser that is not ours."""

import json
from html.parser import HTMLParser

import citeproc
import pybtex.database
import pytest
import rispy
from citeproc.source.json import CiteProcJSON
from django.utils import timezone

from tests.games.small_library import loaded_small_library  # noqa: F401
from tests.samples import opening

ORIGIN = "After B. Auteur, Le Second, Paris, 1800, Problem VII"
ADDED = "The archive added some checkers that the book does not give."


@pytest.fixture
def address(small_library):
    return small_library.game("same-hit").get_absolute_url()


def bibtex_entry(text):
    (entry,) = pybtex.database.parse_string(text, "bibtex").entries.values()
    return entry


class MetaTags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if tag == "meta":
            self.found[dict(attributes).get("name")] = dict(attributes).get("content")


def test_bibtex_credits_the_archive_and_names_the_book(address, stranger):
    entry = bibtex_entry(stranger.text(address + "cite.bib"))
    assert [str(person) for person in entry.persons["author"]] == ["{Trictrac archive}"]
    assert (entry.fields["title"], entry.fields["howpublished"]) == ("{Title of same-hit}", ORIGIN)
    assert (entry.fields["year"], entry.fields["origdate"]) == (str(timezone.now().year), "1800")
    assert entry.fields["url"] == f"http://testserver{address}?rev=1"
    assert ADDED in entry.fields["note"]


def test_ris_credits_the_archive_and_names_the_book(address, stranger):
    (entry,) = rispy.loads(stranger.text(address + "cite.ris"))
    assert (entry["authors"], entry["title"]) == (["Trictrac archive"], "Title of same-hit")
    assert (entry["type_of_reference"], entry["secondary_title"]) == ("ELEC", ORIGIN)
    assert "Part of the reading is uncertain." in entry["notes"][0]


def test_csl_json_prints_the_archive_and_the_book_in_a_citation_style(address, stranger):
    items = json.loads(stranger.text(address + "cite.json"))
    style = citeproc.CitationStylesStyle("harvard-cite-them-right", validate=False)
    works = citeproc.CitationStylesBibliography(
        style, CiteProcJSON(items), citeproc.formatter.plain
    )
    works.register(citeproc.Citation([citeproc.CitationItem(items[0]["id"])]))
    (printed,) = map(str, works.bibliography())
    assert printed.startswith("Trictrac archive")
    assert ORIGIN in printed
    assert items[0]["original-author"] == [{"literal": "B. Auteur"}]


def test_the_page_has_the_meta_tags_of_reference_managers(address, stranger):
    tags = MetaTags(stranger.text(address)).found
    assert (tags["citation_title"], tags["citation_author"]) == (
        *("Title of same-hit", "Trictrac archive"),
    )
    assert tags["DC.source"] == ORIGIN
    assert ADDED in tags["citation_abstract"]


def test_a_french_citation_has_no_english_page(address, stranger):
    (entry,) = rispy.loads(stranger.text(address + "cite.ris", **{"Accept-Language": "fr"}))
    assert entry["secondary_title"].endswith("1800, Problème VII")


def test_a_citation_is_of_the_turn_shown(owner, stranger):
    game = owner.add(opening(Date="1738"))
    entry = bibtex_entry(stranger.text(f"/games/{game.pk}/cite.bib?turn=4&flip=1"))
    assert entry.fields["url"].endswith(f"/games/{game.pk}/?rev=1&turn=4&flip=1")
    assert "Turn 4" in entry.fields["note"]


def test_a_players_name_stays_text_in_bibtex(owner, stranger):
    game = owner.add(opening(white="A} & \\\\input"))
    entry = bibtex_entry(stranger.text(f"/games/{game.pk}/cite.bib"))
    assert entry.fields["title"] == "{A\\textbraceright{} \\& \\textbackslash{}input – Cloris}"


@pytest.mark.parametrize("name", ["cite.doc", "cite.ris?turn=99", "cite.json?rev=9"])
def test_what_does_not_exist_cannot_be_cited(name, owner, stranger):
    stranger.text(owner.add(opening()).get_absolute_url() + name, 404)


@pytest.mark.parametrize("form", ["bib", "ris", "json"])
def test_a_stranger_cannot_cite_a_private_game(form, owner, stranger):
    game = owner.add(opening(), visibility="private")
    stranger.text(f"/games/{game.pk}/cite.{form}", 404)
