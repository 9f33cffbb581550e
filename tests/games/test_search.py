import json
import re
from urllib.parse import urlencode

import pytest

from games.models import Collection
from tests.samples import LEPEINTRE, opening


@pytest.fixture
def games(owner, soumille):
    collection = Collection.objects.create(name="Leçons", owner=owner.user)
    abbe = opening(2, "Abbé Lebœuf", "M. d’Évry", Date="1738.??.??", Event="Café Procope")
    return {
        "soumille": soumille,
        "lepeintre": owner.add(LEPEINTRE, collection=collection),
        "abbe": owner.add(abbe + "{Un coup ÉTOURDI}"),
        "circa": owner.add(opening(3, "Blanc", "Noir", Date="vers 1750")),
        "undated": owner.add(opening(4, "100%", "a_b", Date="????.??.??") + "5. Black 7-2: 1-8"),
    }


SEARCHES = {
    "player=evry": "abbe",
    "player=LEBOEUF": "abbe",
    "player=blanc": "",
    "player=%25": "undated",
    "q=procope+abbé": "abbe",
    "event=cafe": "abbe",
    "source=soumille": "soumille",
    "collection=lecons": "lepeintre",
    "comment=étourdi": "abbe",
    "date_from=1730&date_to=1740": "soumille abbe",
    "date_from=1752&date_to=1753-05": "circa",
    "result=black": "soumille",
    "status=invalid": "undated",
    "rules=pile-de-misere": "soumille",
    "jan=petit_jan_filled": "soumille lepeintre",
    "jan=pile_made": "soumille",
    "bredouille=double": "soumille lepeintre",
    "bredouille=grande": "",
    "throws=composed&result=unfinished": "lepeintre",
}


def test_each_filter_finds_its_games_on_the_page_and_in_the_api(games, stranger):
    for query, names in SEARCHES.items():
        expected = sorted(games[name].pk for name in names.split())
        assert stranger.ids(query) == expected, query
        assert sorted(g.pk for g in stranger.get(f"/games/?{query}").context["page"]) == expected


@pytest.mark.parametrize("sort", ["-added", "added", "date", "-date", "length", "-length"])
def test_paging_misses_and_repeats_nothing_while_games_come_and_go(games, owner, sort):
    owner.add(opening(2, "Second", "undated"))
    expected = [game["id"] for game in owner.api(f"games/?sort={sort}")["results"]]
    seen, path = [], f"games/?sort={sort}&page_size=1"
    while path:
        page = owner.api(path)
        seen += [game["id"] for game in page["results"]]
        owner.api(f"games/{seen[-1]}/", method="delete")
        if len(seen) == 2:
            newcomer = owner.add(opening(9)).pk
        path = page["next"] and page["next"].partition("/api/v1/")[2]
    assert [pk for pk in seen if pk != newcomer] == expected


@pytest.mark.parametrize(
    "query", ["date_from=soon", "status=good", "player_id=x", "cursor=x", "page_size=x"]
)
def test_a_bad_filter_is_named(stranger, query):
    assert list(stranger.api(f"games/?{query}", status=400)) == [query.partition("=")[0]]


def test_a_bad_filter_on_the_page_is_explained(stranger):
    assert "Write a date as 1738" in stranger.text("/games/?date_from=soon", 400)


@pytest.fixture
def kinds(owner, soumille):
    """A game, a lesson and an exercise."""
    lesson = owner.add(opening(2, Kind="lesson"))
    return soumille.pk, lesson.pk, owner.add(opening(3, Kind="exercise")).pk


def listed(visitor, query):
    return [game.pk for game in visitor.get(f"/games/?{query}").context["page"]]


@pytest.mark.parametrize("query", ["", "sort=length", "q=", "q=&kind=&sort=-added"])
def test_an_order_or_an_empty_search_lists_the_same_kinds(kinds, stranger, query):
    assert sorted(listed(stranger, query)) == list(kinds[:2])


@pytest.mark.parametrize("query", ["", "sort=length", "kind=lesson&kind=exercise", "q=damon"])
def test_the_export_is_the_list(kinds, owner, query):
    export = re.search(
        r'<form action="/games/export.*?</form>', owner.text(f"/games/?{query}"), re.S
    )
    fields = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', export[0])
    exported = json.loads(owner.text(f"/games/export.json?{urlencode(fields)}"))
    assert [game["id"] for game in exported] == listed(owner, query)


def test_the_list_counts_every_kind_and_carries_its_own_to_the_statistics(kinds, stranger):
    page = stranger.text("/games/?kind=game&kind=exercise")
    assert all(words in page for words in ("checked> 1 game", '"> 1 lesson', "checked> 1 exercise"))
    assert 'href="/stats/?kind=game&amp;kind=exercise"' in page
    assert stranger.api("stats/jans/?kind=game&kind=exercise")["throws"] == 85 + 3


def test_the_api_gives_every_kind_unless_some_are_named(kinds, stranger):
    assert stranger.ids() == stranger.ids("kind=") == list(kinds)
    assert stranger.ids("kind=lesson&kind=exercise") == list(kinds[1:])


def test_a_search_tells_of_the_kinds_that_it_leaves_out(kinds, stranger):
    assert "Also show 1 record of another kind" in stranger.text("/games/?q=exercise&kind=game")


def test_the_search_finds_whatever_a_row_shows(games, editor, stranger):
    soumille, lepeintre = games["soumille"], games["lepeintre"]
    described = {"author": "Bernard-Laurent Soumille", "title": "Trictrac", "edition": "Avignon"}
    editor.api(f"sources/{soumille.source_id}/", described, "patch")
    for text in ("Avignon", "Bernard-Laurent Soumille", "avignon cloris", "Black wins", "11–12"):
        assert stranger.ids(urlencode({"q": text})) == [soumille.pk], text
    for text in ("Leçons", f"№ {lepeintre.pk}"):
        assert stranger.ids(urlencode({"q": text})) == [lepeintre.pk], text
    assert stranger.ids("q=avignon+evry") == []


@pytest.mark.parametrize(("visibility", "title"), [("public", "Le Trictrac"), ("private", "")])
def test_a_merge_keeps_the_description_of_a_public_source(owner, editor, visibility, title):
    merged = owner.add(opening(2, Source="Old name"), visibility=visibility).source
    main = owner.add(opening(3, Source="New name")).source
    editor.api(f"sources/{merged.pk}/", {"title": "Le Trictrac", "year": 1700}, "patch")
    editor.api(f"sources/{main.pk}/", {"year": 1738}, "patch")
    editor.api(f"sources/{merged.pk}/merge/", {"alias_of": main.pk})
    main.refresh_from_db()
    assert (main.title, main.year) == (title, 1738)
