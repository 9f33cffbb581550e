"""Bring games' derivations up to date with their texts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.database import lock_games, update_rows
from games.derived import population, registry
from games.derived.derivation import Text
from games.jobs import queue, runner
from games.jobs.runner import Steps
from games.models import ChangedVerdict, Game, Job, Revision, Stamp, Verdict


class Computed(NamedTuple):
    """`results` has an entry for each derivation that was computed, by its name."""

    game_id: int
    revision: int
    results: dict[str, Any]


def register_jobs() -> None:
    runner.register(Job.Kind.JUDGE, _("Judge games"), judge)
    for each in registry.DERIVATIONS:
        if registry.job_kind(each) != Job.Kind.JUDGE:
            runner.register(each.name, each.title, derive_later)


def judge(job: Job) -> None:
    """Running this twice or late is harmless: only what is still wanted is stored."""
    store([compute(revision, job.kind) for revision in _texts(job.ids)], job.run_id, job.priority)


def derive_later(job: Job) -> Steps:
    """Slow work, a game at a time. The stamps keep its place."""
    for count, revision in enumerate(_texts(job.ids), 1):
        if (computed := compute(revision, job.kind)).results:
            store([computed])
            yield count


def _texts(ids: Sequence[int]) -> Iterable[Revision]:
    return Revision.objects.current().filter(game_id__in=ids).select_related("game")


def compute(revision: Revision, kind: str = Job.Kind.JUDGE) -> Computed:
    """What the game lacks, of the derivations that this kind of job makes."""
    text, lacking = Text(revision), registry.lacking(revision.game.stamp)
    names = {each.name for each in lacking if registry.job_kind(each) != kind}
    results = {}
    for each in lacking:
        if names.intersection([each.name, *each.needs]):
            names.add(each.name)  # It is another job's, or waits for one that is.
        else:
            results[each.name] = each.compute(text)
    return Computed(revision.game_id, revision.number, results)


@transaction.atomic
def store(
    computed: Sequence[Computed], run_id: int | None = None, priority: int = Job.Priority.SINGLE
) -> None:
    lock_games(judging=True)
    linked = population.with_copies([each.game_id for each in computed])
    games = {game.pk: game for game in linked.select_for_update(no_key=True)}
    results: dict[str, dict[int, Any]] = defaultdict(dict)
    columns: dict[int, dict[str, Any]] = {}
    for pk, revision, found in computed:
        if (game := games.get(pk)) and game.revision == revision:
            done = [each for each in registry.lacking(game.stamp) if each.name in found]
            for each in done:
                results[each.name][pk] = found[each.name]
            if done:
                columns[pk] = {"stamp": registry.stamped(game.stamp, done)}
    stored = [each for each in registry.DERIVATIONS if each.name in results]

    for each in stored:
        for pk, values in each.columns(results[each.name]).items():
            columns[pk].update(values)
    for each in reversed(stored):  # A game that waits for its verdict has no rows yet.
        if old := [pk for pk in results[each.name] if games[pk].status != Verdict.WAITING]:
            each.clear(old)
    update_rows(Game, columns)
    for each in stored:
        each.store(results[each.name])
    if run_id:
        ChangedVerdict.objects.bulk_create(_changed_verdicts(run_id, games, columns))
    if any(registry.job_kind(each) == Job.Kind.JUDGE for each in stored):
        population.recount(list(columns), change_by(priority))
        queue_later_work({pk: values["stamp"] for pk, values in columns.items()})
    else:
        Stamp.renew(Stamp.Change.EXTRAS)


def change_by(priority: int) -> str:
    return Stamp.Change.EDITS if priority == Job.Priority.SINGLE else Stamp.Change.ADDITIONS


def queue_later_work(stamps: Mapping[int, str]) -> None:
    """Queue what these games lack of the derivations that have jobs of their own."""
    lacking = {stamp: registry.lacking(stamp) for stamp in set(stamps.values())}
    for each in registry.DERIVATIONS:
        if registry.job_kind(each) != Job.Kind.JUDGE:
            ids = [pk for pk, stamp in stamps.items() if each in lacking[stamp]]
            queue.enqueue(each.name, each.priority, ids)


def forget(game: Game) -> None:
    """Clear all that was derived from a text that has just been replaced."""
    for each in reversed(registry.DERIVATIONS):
        each.clear([game.pk])
    game.stamp, game.status = "", Verdict.WAITING
    game.save(update_fields=["stamp", "status"])
    population.recount([game.pk])


def _changed_verdicts(
    run_id: int, games: Mapping[int, Game], columns: Mapping[int, Mapping[str, Any]]
) -> Iterable[ChangedVerdict]:
    for pk, values in columns.items():
        old = games[pk]
        status, score = values.get("status", old.status), values.get("score", old.score)
        if old.status != Verdict.WAITING and (old.status, old.score) != (status, score):
            yield ChangedVerdict(
                run_id=run_id,
                game=old,
                old_status=old.status,
                new_status=status,
                old_score=old.score,
                new_score=score,
            )
