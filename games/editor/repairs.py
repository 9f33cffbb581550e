"""Repairs on the site: searched for in a job, and accepted only when asked."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine.notation.comments import BRACED, write_comment
from engine.notation.editing import read_spread, replace_statements, spread
from engine.referee.game import replay
from engine.repair.search import find_repairs
from games.archive import revisions
from games.errors import Refusal
from games.jobs import queue
from games.models import Game, Job, Repair, User

SECONDS = 10


@transaction.atomic
def request(game: Game) -> Repair:
    repair, new = Repair.objects.get_or_create(game=game, revision=game.revision)
    if new:
        queue.enqueue(Job.Kind.REPAIR, Job.Priority.SINGLE, [repair.pk])
    return repair


def search(job: Job) -> None:
    (repair_id,) = job.ids
    if not (repair := Repair.objects.filter(pk=repair_id).first()):
        return
    text = repair.game.revisions.get(number=repair.revision).text
    found = find_repairs(replay(read_spread(spread(text))), SECONDS)
    proposals = [p._asdict() | {"position": str(p.position)} for p in found.proposals]
    Repair.objects.filter(pk=repair_id).update(proposals=proposals, complete=found.complete)


@transaction.atomic
def accept(game: Game, base: int, choice: int, author: User) -> None:
    """Make a revision of the proposal at index `choice`, with the printed reading in a comment."""
    repair = game.repairs.filter(revision=base).first()
    proposals: list[dict[str, Any]] = (repair and repair.proposals) or []
    if not 0 <= choice < len(proposals):
        raise Refusal(_("That proposal is no longer on offer: the game has changed."), "proposal")
    proposal, text = proposals[choice], spread(game.revisions.get(number=base).text)
    printed = " ".join(BRACED.sub("", proposal["printed"]).split())
    comment = write_comment(_("Printed as: %(line)s") % {"line": printed})
    statement = read_spread(text).entry_statements[proposal["at"]]
    mended = replace_statements(text, {statement: f"{proposal['text']} {comment}"})
    revisions.revise(game, mended, author, base, _("Repair of turn %(turn)d") % proposal)
    if not proposal["whole"]:  # Another misprint remains.
        request(game)
