"""Which pages are kept, for whom, and what makes them be drawn again."""

import time

import pytest
from django.core.cache import cache

from games.http import caching
from games.models import Collection, Job, Source, Stamp
from games.replay import views
from games.templatetags import trictrac
from tests.games.conftest import work
from tests.games.results import result
from tests.samples import opening


@pytest.fixture
def drawn(monkeypatch):
    """The addresses of the pages that were drawn afresh by a view that keeps its pages."""
    addresses, watch = [], caching.unread_parameters

    def noting(request):
        addresses.append(request.get_full_path())
        return watch(request)

    monkeypatch.setattr(caching, "unread_parameters", noting)
    return addresses


def test_a_game_page_outlives_an_edit_of_another_game(soumille, owner, stranger, drawn):
    other = owner.add('[White "Ariste"]\n1. White 2-1: 1-3 1-2\n')
    first = stranger.text(soumille.get_absolute_url())
    owner.edit(other, text='[White "Ergaste"]\n1. White 2-1: 1-4\n', base_revision=1)
    work()
    assert stranger.text(soumille.get_absolute_url()) == first
    assert drawn == [soumille.get_absolute_url()]


def test_a_game_page_follows_the_description_of_its_source(soumille, stranger):
    assert "Abbé Untel" not in stranger.text(soumille.get_absolute_url())
    source = Source.objects.get(pk=soumille.source_id)
    source.author, source.title = "Abbé Untel", "Un traité"
    source.save()
    assert "Abbé Untel" in stranger.text(soumille.get_absolute_url())


@pytest.mark.parametrize("tie", ["copy", "neighbour"])
def test_a_game_page_forgets_at_once_another_game_that_is_hidden(soumille, owner, stranger, tie):
    if tie == "copy":
        other = owner.add(opening(white="Philinte"))
    else:
        other = owner.add('[White "Ariste"]\n1. White 2-1: 1-3 1-2\n')
        Collection.objects.create(name="A shelf", owner=owner.user).games.add(soumille, other)
    assert other.get_absolute_url() in stranger.text(soumille.get_absolute_url())
    owner.edit(other, visibility="private")
    assert other.get_absolute_url() not in stranger.text(soumille.get_absolute_url())


@pytest.mark.parametrize("page", ["/games/{}/board.png", "/games/{}/", "/games/", "/"])
def test_a_made_up_parameter_makes_no_entry(soumille, stranger, page):
    cache.clear()
    assert stranger.get(page.format(soumille.pk), {"junk": "1"}).status_code == 200
    assert [key for key in cache._cache if isinstance(cache.get(key[3:]), caching._Page)] == []


@pytest.mark.parametrize(
    "page",
    [
        "/games/{}/?turn=4&phase=play&flip=1&numbering=own&rev=1",
        "/games/{}/board.png?turn=4",
        "/games/?q=cloris&sort=date&page=1",
        "/stats/?player=cloris&simulated=include",
        "/explorer/?simulated=include",
    ],
)
def test_a_page_with_its_own_parameters_is_kept(soumille, stranger, drawn, page):
    for _ in range(2):
        stranger.text(page.format(soumille.pk))
    assert len(drawn) == 1


@pytest.mark.parametrize(
    "address", ["/games/{}/", "/games/{}/board.png", "/games/{}/board.svg", "/games/export.csv"]
)
def test_no_proxy_may_keep_what_is_private(owner, address):
    game = owner.add(opening(), visibility="private")
    assert "private" in owner.get(address.format(game.pk))["Cache-Control"]


def test_a_signed_in_reader_is_given_the_scenes_that_a_stranger_got(
    soumille, stranger, colleague, drawn
):
    scenes = f"/games/{soumille.pk}/scenes/"
    assert stranger.text(scenes) == colleague.text(scenes)
    assert drawn == [scenes]


def test_the_scenes_of_a_game_made_private_are_for_its_owner_alone(soumille, owner, colleague):
    scenes = f"/games/{soumille.pk}/scenes/"
    assert colleague.get(scenes).status_code == 200
    owner.edit(soumille, visibility="private")
    assert (owner.get(scenes).status_code, colleague.get(scenes).status_code) == (200, 404)


def test_a_shared_result_is_computed_again_only_after_a_change(soumille, owner):
    results = iter(["first", "second"])
    assert [caching.until_games_change("sum", results.__next__) for _ in "12"] == ["first"] * 2
    owner.edit(soumille, visibility="private")
    assert caching.until_games_change("sum", results.__next__) == "second"


@pytest.fixture
def list_behind_an_import(soumille, owner, stranger, monkeypatch):
    """The list is kept, an import adds Ariste's game and goes on, and some seconds pass."""
    stranger.text("/games/")
    edits = Stamp.objects.get().edits
    owner.add(result("Ariste", "Luc"))
    Job.objects.create(kind=Job.Kind.READ, priority=Job.Priority.BULK, ids=[0])
    Stamp.objects.update(edits=edits, additions=1)  # As if the game had come in a large file.

    def after(seconds, now=time.time):
        monkeypatch.setattr(time, "time", lambda: now() + seconds)
        return stranger.text("/games/")

    return after


@pytest.mark.parametrize(("seconds", "is_listed"), [(0, False), (9, True)])
def test_a_list_lags_a_few_seconds_behind_an_import(list_behind_an_import, seconds, is_listed):
    assert ("Ariste" in list_behind_an_import(seconds)) == is_listed


@pytest.mark.parametrize(("seconds", "is_listed"), [(9, False), (61, True)])
def test_a_list_lags_longer_while_another_is_drawn_again(list_behind_an_import, seconds, is_listed):
    with caching._catching_up:
        assert ("Ariste" in list_behind_an_import(seconds)) == is_listed


def test_a_list_catches_up_as_soon_as_the_import_ends(list_behind_an_import):
    Job.objects.all().delete()
    with caching._catching_up:
        assert "Ariste" in list_behind_an_import(0)


def test_a_list_that_lags_forgets_a_hidden_game_at_once(list_behind_an_import, soumille, owner):
    owner.edit(soumille, visibility="private")
    with caching._catching_up:
        assert soumille.get_absolute_url() not in list_behind_an_import(0)


def test_a_game_page_edited_while_it_is_drawn_is_drawn_again(soumille, stranger, monkeypatch):
    render = views.render

    def render_then_edit(*arguments):
        page = render(*arguments)
        Source.objects.update(author="Abbé Untel", title="Un traité")
        Stamp.renew()
        return page

    monkeypatch.setattr(views, "render", render_then_edit)
    assert "Abbé Untel" not in stranger.text(soumille.get_absolute_url())
    assert "Abbé Untel" in stranger.text(soumille.get_absolute_url())


def test_a_repeated_choice_keeps_no_more_markup(stranger):
    stranger.text("/explorer/?rules=margot")
    kept = len(trictrac._FILTERS)
    stranger.text("/explorer/?rules=margot&rules=margot")
    assert len(trictrac._FILTERS) == kept
