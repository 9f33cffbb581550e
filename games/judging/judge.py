"""Judge games from their stored text, and replace their derived rows."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from games.catalogue.naming import catalogue_links
from games.database import insert_rows, lock_games, update_rows
from games.jobs import queue
from games.judging.derive import TURN_COLUMNS, Derived, derive
from games.models import (
    Change,
    Description,
    Finding,
    Game,
    Job,
    Luck,
    Repair,
    Revision,
    Turn,
    Verdict,
)
from games.stats import counted, rollups


def run_job(job: Job) -> None:
    judge_games(job.ids, job.run_id)


def judge_games(ids: Sequence[int], run_id: int | None = None) -> None:
    """Running this twice or late is harmless: only a revision that is still current is stored."""
    store(list(map(derive, Revision.objects.current().filter(game_id__in=ids))), run_id)


def store(results: list[Derived], run_id: int | None = None) -> None:
    links = catalogue_links({result.game_id: result.record for result in results})
    with transaction.atomic():
        lock_games(judging=True)
        linked = counted.with_copies(list(links)).select_for_update(no_key=True)
        games = {game.pk: game for game in linked}
        results = [
            r for r in results if r.game_id in games and games[r.game_id].revision == r.revision
        ]
        if run_id:
            Change.objects.bulk_create(_changes(run_id, games, results))
        ids = [result.game_id for result in results]
        clear_rows([pk for pk in ids if games[pk].status != Verdict.WAITING])
        update_rows(Game, {r.game_id: r.summary | links[r.game_id] for r in results})
        Description.objects.bulk_create(result.description for result in results)
        Finding.objects.bulk_create(finding for result in results for finding in result.findings)
        insert_rows(Turn, TURN_COLUMNS, (row for result in results for row in result.turns))
        rollups.recount(ids, [result.tally for result in results])
        fair = [result.game_id for result in results if not result.summary["composed"]]
        queue.enqueue(Job.Kind.LUCK, Job.Priority.IDLE, fair)


def clear_rows(ids: Sequence[int]) -> None:
    for model in (Turn, Finding, Description, Luck, Repair):
        model.objects.filter(game_id__in=ids).delete()


def _changes(run_id: int, games: dict[int, Game], results: list[Derived]) -> Iterable[Change]:
    for result in results:
        old, status, score = (
            games[result.game_id],
            result.summary["status"],
            result.summary["score"],
        )
        if old.status != Verdict.WAITING and (old.status, old.score) != (status, score):
            yield Change(
                run_id=run_id,
                game=old,
                old_status=old.status,
                new_status=status,
                old_score=old.score,
                new_score=score,
            )
