"""Rollouts on the site: asking for one, the job that plays it out, and how it is shown."""

from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.evaluation import advice, rollouts
from engine.importing.turns import read_play
from engine.notation.numbering import OWN
from engine.notation.writer import write_play
from engine.referee.game import replay
from engine.referee.state import THROWS_WITH_HISTORY, Terms
from engine.referee.turn import JudgedTurn
from games.database import lock
from games.errors import Conflict, Forbidden, Refusal, TooFast
from games.jobs import queue
from games.jobs.runner import Steps
from games.models import Game, Job, Revision, Rollout, User, Viewer
from games.replay.opinion import obstacle
from games.replay.timeline import Timeline

TRIALS = rollouts.TRIALS
# Each takes a worker for up to half a minute.
_MOST_FOR_ONE_USER = 2


def question(judged: JudgedTurn, terms: Terms) -> str:
    """Return all that a turn's rollout depends on."""
    before, turn = judged.before, judged.turn
    history = before.throws if before.throws <= max(THROWS_WITH_HISTORY) else "later"
    thrown = f"{turn.side} {turn.dice}: {write_play(turn.play, turn.side)}"
    return (
        f"{before.position}; {before.score}; {history}; {thrown}; {' '.join(sorted(terms.rules))}"
    )


def under_way() -> set[int]:
    """Return the ids of the rollouts that have a job. One that crashed or was restored has none."""
    jobs = Job.objects.filter(kind=Job.Kind.ROLLOUT).exclude(state=Job.State.SET_ASIDE)
    return {pk for ids in jobs.values_list("ids", flat=True) for pk in ids}


@transaction.atomic
def ask(game: Game, revision: Revision, timeline: Timeline, step: int, user: Viewer) -> None:
    """Start the rollout of a turn, unless it is finished or under way. Raises Refusal."""
    if not isinstance(user, User):
        raise Forbidden(_("Sign in to have this turn played out."))
    if revision.number != game.revision:
        raise Conflict(_("This game has been edited since you opened it. Reload the page."))
    if reason := obstacle(timeline.game):
        raise Refusal(reason)
    judged, terms = timeline.game.turns[step - 1], timeline.game.terms
    if len(advice.outcomes(judged.before, judged.turn.dice, terms)) == 1:
        raise Refusal(_("This throw leaves no choice, so there is nothing to compare."))
    lock("rollouts")
    asked, running = question(judged, terms), under_way()
    found = game.rollouts.filter(question=asked).first()
    if found and (found.choices or found.pk in running):
        return
    if Rollout.objects.filter(pk__in=running, asked_by=user).count() >= _MOST_FOR_ONE_USER:
        raise TooFast(_("Two of your turns are still being played out. Wait for one to finish."))
    start = {"revision": game.revision, "index": step - 1, "trials": TRIALS, "done": 0}
    found = game.rollouts.update_or_create(question=asked, defaults=start | {"asked_by": user})[0]
    queue.enqueue(Job.Kind.ROLLOUT, Job.Priority.ASKED, [found.pk])


def run(job: Job) -> Steps:
    """Play a rollout out. The job's place is the trials so far, so it can give way and go on."""
    row = Rollout.objects.filter(pk__in=job.ids)
    if not (rollout := row.first()) or rollout.choices:
        return
    game = replay(rollout.game.revisions.get(number=rollout.revision).record())
    judged = game.turns[rollout.index]
    side = judged.turn.side
    choices = advice.advise(judged.before, judged.turn.dice, game.terms, depth=2)
    chosen = advice.choice_made(judged, choices)
    leading = advice.leading(choices, rollouts.LEADING, chosen)
    played: list[rollouts.Trial] = job.place or []
    for trials in rollouts.rounds(side, leading, game.terms, rollout.trials, 0, len(played)):
        played += trials
        row.update(done=len(played))
        yield played
    results = rollouts.results(leading, played)
    marked = [
        told | {"chosen": chosen is not None and result.play == chosen.play}
        for result, told in zip(results, rollouts.results_json(results), strict=True)
    ]
    row.update(choices=marked)


def address(game: Game, timeline: Timeline, step: int) -> str:
    label, numbering = timeline.steps[step].label, timeline.numbering.name
    query = {"turn": label, "numbering": numbering, "rev": str(game.revision)}
    return reverse("game-rollout", args=[game.pk], query=query)


def panel(
    request: HttpRequest, game: Game, timeline: Timeline, step: int, rollout: Rollout | None
) -> str:
    """Return the HTML of a turn's rollout: its results, its progress, or the way to ask for it."""
    side, label = timeline.game.turns[step - 1].turn.side, timeline.steps[step].label
    choices = [
        choice
        | {
            "play": timeline.narrator.written(read_play(choice["play"], OWN, side), side),
            "too_close": choice["behind"] <= choice["behind_margin"],
        }
        for choice in (rollout.choices if rollout else ())
    ]
    context = {
        "rollout": rollout,
        "choices": choices,
        "running": rollout and not choices and rollout.pk in under_way(),
        "name": timeline.narrator.names[side],
        "signed_in": request.user.is_authenticated,
        "address": address(game, timeline, step),
        "back": reverse("game", args=[game.pk], query={"turn": label}),
    }
    return render_to_string("replay/_rollout.html", context)
