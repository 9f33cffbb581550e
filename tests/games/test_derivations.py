import hashlib
import json
from collections import Counter

import pytest
from django.db.models import Q

import engine
from games.archive.revisions import revision_of
from games.derived import counts, refresh, registry, revalidation
from games.derived.derivation import Derivation, Text
from games.derived.measures import KEYS, SHARED
from games.derived.tallies import Tallies
from games.jobs import queue, runner
from games.models import Game, Job, Tally
from games.operations import sweeper, verification
from games.stats.figures import Measure, figure
from games.stats.selection import Selection
from tests.games.conftest import work
from tests.recount import recount, reported
from tests.samples import DATA, LEPEINTRE, ROOT, SOUMILLE, opening, read_one

PINNED = {
    "verdict:3": "4c92bccfa568",
    "turns:1.3": "81604fe366ae",
    "features:3.3": "2bbab3f8b21b",
    "links:3.3": "bdf94c488c62",
    "tallies:3.3": "b17fa2a7b547",
    "rollups:1.3.3.3.3.3.3": "c8bfffc7b07d",
    "openings:1.3": "d26f8bdebe4b",
    "patterns:1.3": "761bab2a2710",
    "summaries:1.3.3.3.3": "c8bfffc7b07d",
    "luck:1.3": "1a7a7adf33c6",
    "review:2.3": "5c872550b4ad",
}


@pytest.mark.parametrize("derivation", registry.DERIVATIONS, ids=lambda each: each.name)
def test_the_answers_on_the_pinned_games_change_only_with_the_version(derivation):
    """If this fails, raise the derivation's version, so that archives make it again; pin anew."""
    pinned = "\n".join([SOUMILLE, LEPEINTRE, (DATA / "pinned.ttn").read_text("utf-8")])
    alone = (read_one(record.text) for record in engine.read_games(pinned))
    texts = [Text(revision_of(record, game_id=1, number=1)) for record in alone]
    if derivation.name == "review":  # Processors round differently, so the weights stand for it.
        told = (ROOT / "engine/evaluation/weights.npz").read_bytes().hex()
    else:
        told = json.dumps(list(map(derivation.compute, texts)), default=str)
    edition = registry.editions()[derivation.name]
    assert PINNED.get(edition) == hashlib.sha256(told.encode()).hexdigest()[:12], edition


class Doublets(Derivation):
    name, title, version, needs = "doublets", "Doublets thrown", 1, ("verdict",)

    def __init__(self, priority):
        self.priority, self.kept = priority, {}

    def compute(self, text):
        return sum(judged.turn.dice.is_doublet for judged in text.game.turns)

    def store(self, results):
        self.kept |= results

    def clear(self, ids):
        self.kept = {pk: count for pk, count in self.kept.items() if pk not in ids}

    def verify(self, results, games):
        return {pk for pk, count in results.items() if self.kept.get(pk) != count}


@pytest.fixture
def computed(monkeypatch):
    """How often each derivation is computed."""
    times = Counter()

    def counting(each, compute):
        return lambda text: times.update([each.name]) or compute(text)

    for each in registry.DERIVATIONS:
        monkeypatch.setattr(each, "compute", counting(each, each.compute))
    return times


@pytest.mark.parametrize("priority", Job.Priority)
def test_a_new_derivation_is_one_class_and_one_line(owner, keeper, monkeypatch, computed, priority):
    game, doublets = owner.add(opening()), Doublets(priority)
    computed.clear()
    monkeypatch.setattr(registry, "DERIVATIONS", [*registry.DERIVATIONS, doublets])
    monkeypatch.setattr(runner, "KINDS", runner.KINDS.copy())
    refresh.register_jobs()
    assert dict(revalidation.backlog())[doublets] == 1
    assert "Doublets thrown" in keeper.text("/operations/")
    sweeper.sweep()
    work()
    assert (doublets.kept, computed) == ({game.pk: 7}, {})
    owner.edit(game, text=opening(5), base_revision=1)
    assert doublets.kept == {}
    work()
    assert doublets.kept == {game.pk: 1}
    doublets.kept[game.pk] = 2
    assert verification.check_games([game.pk]) == [(game.pk, "doublets")]
    revalidation.start()
    work()
    assert (doublets.kept, registry.stale_games().count()) == ({game.pk: 1}, 0)


@pytest.mark.parametrize(
    ("raised", "remade"),
    [
        ("luck", "luck"),
        ("turns", "turns"),
        ("openings", "openings"),
        ("tallies", "tallies rollups"),
        ("links", "links rollups summaries"),
        ("verdict", " ".join(each.name for each in registry.DERIVATIONS)),
    ],
)
def test_a_new_version_remakes_only_what_depends_on_it(
    owner, monkeypatch, computed, raised, remade
):
    game = owner.add(opening())
    computed.clear()
    (derivation,) = (each for each in registry.DERIVATIONS if each.name == raised)
    monkeypatch.setattr(derivation, "version", derivation.version + 1)
    for _ in range(2):
        sweeper.sweep()
        work()
    assert computed == Counter(remade.split())
    assert verification.check_games([game.pk]) + verification.check_sums() == []


def test_figures_stay_right_while_tallies_move_to_a_new_layout(owner, monkeypatch):
    texts = [SOUMILLE, LEPEINTRE, opening()]
    first, *_ = map(owner.add, texts)
    shifted = counts.Lanes([*SHARED, "jan.new", *reversed(KEYS[len(SHARED) :])], len(SHARED))
    monkeypatch.setattr(counts, "CURRENT", shifted)
    monkeypatch.setattr(counts, "_known", {})
    monkeypatch.setattr(Tallies, "version", Tallies.version + 1)
    queue.enqueue(Job.Kind.JUDGE, Job.Priority.SINGLE, [first.pk])
    runner.run(queue.claim(Q(kind=Job.Kind.JUDGE)))
    assert Tally.objects.values("layout").distinct().count() == 2
    for query in ("", "visibility=public"):  # From the rollups, and from the tallies.
        assert reported(owner.api, query) == recount("\n".join(texts))
    assert figure(Measure("jan.new", "throws"), Selection({}, None)).denominator == 85
    owner.edit(Game.objects.latest("pk"), visibility="private")
    assert reported(owner.api) == recount("\n".join(texts[:2]))
    assert verification.check_sums() == []
