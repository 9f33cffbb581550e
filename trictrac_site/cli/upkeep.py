"""The work of `revalidate`, `restore` and `verify`."""

from django.db.models import Count, Q

from games.derived import revalidation
from games.jobs.queue import GAMES_A_JOB
from games.models import Game, Job, Revalidation
from games.operations import verification
from trictrac_site.cli import waiting
from trictrac_site.cli.console import counted, say


def revalidate() -> None:
    follow(revalidation.start())


def follow(run: Revalidation, *, and_imports: bool = False) -> None:
    """`and_imports` also waits for the files that a backup caught before they were read."""
    importing = Job.objects.exclude(batch=None).exclude(state=Job.State.SET_ASIDE)

    def poll() -> tuple[int, int, bool]:
        left = revalidation.games_left(run)
        return run.total - left, run.total, not (left or (and_imports and importing.exists()))

    waiting.work_until_done(Q(run=run), poll)
    for change in run.changes.all():
        say(f"Changed: {change}")
    for job in run.jobs.filter(state=Job.State.SET_ASIDE):
        say(f"This work failed, and was set aside: {job}. The error was: {job.error}", error=True)
    waiting.say_verdicts(dict(Game.objects.live().values_list("status").annotate(Count("pk"))))


def verify(*, rebuild: bool) -> bool:
    ids = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    wrong = []
    for start in range(0, len(ids), GAMES_A_JOB):
        for pk, rows in verification.check_games(ids[start : start + GAMES_A_JOB]):
            say(f"What is stored for game {pk} does not match its text. Wrong parts: {rows}.")
            wrong.append(pk)
    sums = verification.check_sums()
    for name in sums:
        say(f"The games do not add up to the stored totals. Wrong part: {name}.")
    say(f"Checked {counted(len(ids), 'game')}: {len(wrong)} wrong.")
    if later := [
        f"{each.name} ({counted(count, 'game')})" for each, count in revalidation.backlog() if count
    ]:
        say(
            f"These parts are not computed yet, so they were not checked: {', '.join(later)}.",
            error=True,
        )
    if not wrong and not sums:
        return True
    if not rebuild:
        say("Run `trictrac verify --rebuild` to mend this.")
        return False
    verification.rebuild_sums()
    follow(revalidation.start(wrong))
    return verify(rebuild=False)
