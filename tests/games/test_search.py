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
