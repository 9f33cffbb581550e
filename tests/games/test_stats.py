import csv
import io
import statistics
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

import engine
from engine.referee.state import Terms
from games.derived import revalidation
from games.intake import baseline
from games.models import Game, Luck
from games.operations import verification
from games.stats.figures import Measure, figure
from games.stats.questions import QUESTIONS, TOPICS
from games.stats.rankings import TABLE_NAMES
from tests.games.conftest import work
from tests.recount import recount, reported, simulated
from tests.samples import LEPEINTRE, SOUMILLE, judge, opening


def as_played(text):
    return text.replace("[Simulated ", "[Seed ")


@pytest.fixture
def mixed(owner):
    """Games of every kind, and the texts of those that count."""
    counted = [
        SOUMILLE,
        LEPEINTRE,
        opening(16, "Partial", "Cloris"),
        as_played(simulated(1, terms=Terms(a_ecrire=True))),
    ]
    games = {owner.add(text): text for text in counted}
    owner.add(opening(14, "Invalid") + "15. Black 7-2: 1-8")
    owner.add(opening(15, "Private"), visibility="private")
    owner.add(simulated(1, seed=2))
    owner.edit(owner.add(opening(17, "Copy")), copy_of=next(iter(games)).pk)
    return games


def listed(visitor, path):
    amounts = []
    while path:
        page = visitor.api(path)
        amounts += [item["amount"] for item in page["results"]]
        path = page["next"] and page["next"].partition("/api/v1/")[2]
    return amounts


def assert_honest(visitor, games, questions=("frequency", "trous"), query=""):
    if not query:
        assert reported(visitor.api) == recount("\n".join(games.values()))
    cells = [
        cell for name in questions for cell in visitor.api(f"stats/tables/{name}/?{query}")["cells"]
    ]
    for measure, count in {cell["measure"]: cell["count"] for cell in cells}.items():
        amounts = listed(visitor, f"stats/list/?measure={measure}&{query}")
        assert (sum(amounts) if measure.endswith(("points", "given")) else len(amounts)) == count, (
            measure
        )
    assert verification.check_games(Game.objects.values_list("pk", flat=True)) == []
    assert verification.check_sums() == []


@pytest.mark.slow
def test_every_figure_equals_its_list_and_a_recount(mixed, stranger):
    assert_honest(stranger, mixed, QUESTIONS)
    assert_honest(stranger, mixed, query=f"player_id={next(iter(mixed)).black_player_id}")
    assert_honest(stranger, mixed, query="simulated=include&copies=include")
    for query in (
        "source=soumille",
        "date_from=1738&date_to=1817",
        "date_to=1738-02",
        "result=unfinished",
        "jan=six_tables",
        "rules=ordinaire",
        "rules=a-ecrire",
        "rules=pile-de-misere&jan=true_hit&bredouille=double",
    ):
        counted = set(stranger.ids(query)) & {game.pk for game in mixed}
        assert stranger.api(f"stats/jans/?{query}")["games"] == len(counted) > 0
        assert_honest(stranger, mixed, ["trous", "results"], query)


@pytest.mark.slow
def test_they_still_do_after_an_edit_a_deletion_and_a_revalidation(mixed, owner, stranger):
    _, lepeintre, partial, _ = mixed
    mixed[partial] = opening(13, "Partial", "Cloris")
    owner.edit(partial, text=mixed[partial], base_revision=1)
    work()
    assert_honest(stranger, mixed)
    owner.api(f"games/{lepeintre.pk}/", method="delete")
    del mixed[lepeintre]
    assert_honest(stranger, mixed)
    revalidation.start()
    work()
    assert_honest(stranger, mixed)


def test_a_long_list_is_paged_without_loss(owner):
    owner.send(text := as_played(simulated(4)))
    assert len(listed(owner, "stats/list/?measure=throws")) == recount(text)["throws"]


def turns_of(visitor, measure):
    return [int(item["turn"]) for item in visitor.api(f"stats/list/?measure={measure}")["results"]]


def test_the_figures_of_soumilles_game_are_those_read_in_the_record(stranger, soumille):
    assert turns_of(stranger, "releves") == [1, 18, 31]
    assert turns_of(stranger, "leave.1") == [17, 30]
    assert turns_of(stranger, "ecoles") == [35, 37]
    assert turns_of(stranger, "jan.six_tables") == [22]
    assert turns_of(stranger, "jan.grand_jan_filled.ways.3") == [60]
    assert turns_of(stranger, "missed.helpless") == [83]
    assert turns_of(stranger, "false_hit.24") == [54]
    (best, _date) = stranger.api("stats/tables/longest-releve/")["cells"]
    assert (best["value"], best["url"]) == (55, f"/games/{soumille.pk}/?turn=31")
    assert f'href="/games/{soumille.pk}/?turn=22"' in stranger.text(
        "/stats/list/?measure=jan.six_tables"
    )


def test_a_player_is_credited_with_one_side_only(stranger, soumille):
    throws = [
        stranger.api(f"stats/jans/?player_id={pk}")["throws"]
        for pk in (soumille.white_player_id, soumille.black_player_id)
    ]
    assert throws == [41, 44]


def test_fault_rates_leave_out_records_that_are_silent_on_their_marks(owner):
    owner.add(opening().replace("; marks 4", ""))
    assert owner.api("stats/tables/overlooked/")["cells"] == []


def test_every_topic_and_table_is_served_in_both_languages(mixed, stranger):
    for language in ("en", "fr"):
        for topic in TOPICS:
            path = f"/stats/{topic}/?b-simulated=only".replace("//", "/")
            assert "badge simulated" in stranger.text(path, accept_language=language)
    for name in TABLE_NAMES:
        rows = list(csv.DictReader(io.StringIO(stranger.text(f"/stats/{name}.csv"))))
        assert len(rows) == len(stranger.api(f"stats/tables/{name}/")["cells"])


class Groups:
    def __init__(self, **counts):
        self.by_group = lambda key, beside: counts[key]


def test_an_interval_covers_the_true_rate_though_games_differ_widely():
    chance, covered = Random(1), []
    for _ in range(400):
        hits = [
            sum(chance.random() < rate for _ in range(100))
            for rate in chance.choices([0.05, 0.35], k=32)
        ]
        found = figure(Measure("hits", "throws"), Groups(hits=hits, throws=[100] * 32))
        covered.append(found.low <= 0.2 <= found.high)
    assert 0.92 < statistics.mean(covered) < 0.98
    assert not found.thin
    assert figure(Measure("hits", "throws"), Groups(hits=[20, 30], throws=[100, 100])).thin


def test_luck_is_the_net_score_less_its_mean_and_skips_composed_games(owner, soumille):
    game, expected = owner.add(opening()), 0
    for judged in judge(opening()).turns[::2]:

        def net(dice, before=judged.before):
            jans = engine.score_throw(before.position, "black", dice, throw=before.throws // 2 + 1)
            return sum(jan.points if jan.pays_thrower else -jan.points for jan in jans)

        expected += net(judged.turn.dice) - statistics.mean(
            net((a, b)) for a in range(1, 7) for b in range(1, 7)
        )
    assert game.luck.get(side="black").total == pytest.approx(expected)
    assert not Luck.objects.filter(game=soumille).exists()


def test_the_baseline_is_labelled_left_out_and_removable(keeper, stranger, soumille, monkeypatch):
    monkeypatch.setattr(baseline, "GAMES", 3)
    keeper.api("baseline/", {})
    work()
    assert (stranger.ids(), stranger.api("stats/jans/")["games"]) == ([soumille.pk], 1)
    assert stranger.api("stats/jans/?simulated=only")["games"] == 3
    assert "badge simulated" in stranger.text(f"/games/{stranger.ids('simulated=only')[0]}/embed/")
    keeper.post("/operations/", {"action": "remove-baseline"})
    assert (Game.objects.count(), stranger.api("stats/jans/?simulated=only")["games"]) == (1, 0)


def test_the_queries_of_a_page_do_not_grow_and_the_statistics_read_no_turn(
    owner, stranger, soumille
):
    paths = [
        "/",
        "/games/",
        "/games/?player=a",
        f"/games/{soumille.pk}/",
        "/stats/jans/",
        "/stats/?player=a",
        "/explorer/",
        "/api/v1/games/",
    ]

    def queries():
        made = {}
        cache.clear()
        for path in paths:
            with CaptureQueriesContext(connection) as captured:
                stranger.text(path)
            made[path] = [query["sql"] for query in captured]
        return made

    few = queries()
    owner.send(as_played(simulated(8)).replace("[Round", "[Event"))
    many = queries()
    assert [path for path in paths if len(many[path]) > len(few[path])] == []
    assert not any("games_turn" in sql for sql in many["/stats/jans/"] + many["/stats/?player=a"])


def cell_of(visitor, table, row, column, query=""):
    cells = visitor.api(f"stats/tables/{table}/?{query}")["cells"]
    return next(cell for cell in cells if (cell["row"], cell["column"]) == (row, column))


@pytest.mark.parametrize(
    "fragment",
    [
        LEPEINTRE,
        '[Score "11/10 0/0"]\n[Position "1:13 12:2 / 1:12 7:1 12:2"]\n1. White 6-5: end\n',
    ],
    ids=["no end", "no beginning"],
)
def test_a_figure_per_game_counts_only_whole_games(owner, soumille, fragment):
    owner.add(fragment)
    for table, row in (("trous", "Double trou"), ("frequency", "True hit")):
        alone = cell_of(owner, table, row, "Made", f"game_id={soumille.pk}")["value"]
        rate = cell_of(owner, table, row, "Per game")
        assert (rate["value"], rate["denominator"]) == (alone, 1)
