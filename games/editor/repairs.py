"""Repairs on the site: searched for in a job, and accepted only when asked."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine.importing.remarks import comments_in
from engine.notation.comments import BRACED
from engine.notation.record import Record, Turn
from engine.referee.game import replay
from engine.repair.search import find_repairs
from games.archive import revisions
from games.editor import texts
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
    found = find_repairs(replay(printed_record(repair)), SECONDS)
    proposals = [p._asdict() | {"position": str(p.position)} for p in found.proposals]
    Repair.objects.filter(pk=repair_id).update(proposals=proposals, complete=found.complete)


def printed_record(repair: Repair) -> Record:
    """Return the record under repair, as read from its canonical text."""
    return texts.read(texts.of_revision(repair.game.revisions.get(number=repair.revision)))


def corrected(record: Record, proposal: dict[str, Any], *notes: str) -> Record:
    """Return the record with a proposal in place. `notes` are added to the turn's comments."""
    old, lines = record.entries[proposal["at"]], proposal["text"]
    if not isinstance(old, Turn):  # Its variations are in its text, below the misprinted line.
        lines += "".join(old.text.partition("\n(")[1:])
    turn, *others = texts.read_entries(record, lines)
    assert isinstance(turn, Turn)
    kept = old.comments if isinstance(old, Turn) else comments_in(old.text.partition("\n(")[0])
    turn = turn._replace(comments=tuple(dict.fromkeys((*turn.comments, *kept, *notes))))
    if isinstance(old, Turn):
        turn = turn._replace(variations=old.variations)
    return texts.with_entries(record, proposal["at"], (turn, *others))


@transaction.atomic
def accept(game: Game, base: int, choice: int, author: User) -> None:
    """Make a revision of the proposal at index `choice`, with the printed reading in a comment."""
    repair = game.repairs.filter(revision=base).first()
    if not repair or not 0 <= choice < len(repair.proposals or ()):
        raise Refusal(_("That proposal is no longer on offer: the game has changed."), "proposal")
    proposal = (repair.proposals or [])[choice]
    printed = " ".join(BRACED.sub("", proposal["printed"]).split())
    note = _("Printed as: %(line)s") % {"line": printed}
    text = texts.write(corrected(printed_record(repair), proposal, note))
    revisions.revise(game, text, author, base, _("Repair of turn %(turn)d") % proposal)
    if not proposal["whole"]:  # Another misprint remains.
        request(game)
