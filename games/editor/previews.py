"""Each proposed repair on the board: the turn as printed, and as it would read."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from engine.notation.comments import BRACED
from engine.notation.record import Record
from engine.notation.writer import numbering_of
from engine.referee.game import replay
from games.board.geometry import Table
from games.editor import repairs, texts
from games.labels.turns import in_readers_words
from games.models import Repair
from games.replay.telling import Teller
from games.replay.timeline import Timeline

_SLIPS = {
    "play": _("The play may have been misprinted"),
    "die": _("One die may have been misprinted"),
    "side": _("The turn may have been given to the wrong player"),
    "omitted": _("The source leaves the play out, and this one would fit"),
    "words": _("This play fits the words"),
    "figure": _("One character may have been misprinted"),
}


def _timeline(record: Record) -> Timeline:
    return Timeline(replay(record), numbering_of(record), Table())


def _board(timeline: Timeline, index: int) -> SafeString:
    """The play of the turn at `index`, or the fault if the replay stops there."""
    return timeline.board(min(2 * index + 2, timeline.last))


def previews(repair: Repair) -> dict[str, Any]:
    """Return what the page of repairs shows of a finished search."""
    record, proposals = repairs.printed_record(repair), repair.proposals or []
    printed = _timeline(record)

    def shown(proposal: dict[str, Any]) -> dict[str, Any]:
        mended = _timeline(texts.read(texts.write(repairs.corrected(record, proposal))))
        return proposal | {
            "kind": _SLIPS[proposal["slip"]],
            "before": _board(printed, proposal["at"]),
            "after": _board(mended, proposal["at"]),
            "printed": in_readers_words(BRACED.sub("", proposal["printed"]).strip()),
            "text": in_readers_words(BRACED.sub("", proposal["text"]).strip()),
        }

    return {
        "fault": printed.fault and Teller(printed).finding(printed.fault),
        "fault_turn": printed.fault and printed.fault.turn,
        "proposals": list(map(shown, proposals)),
    }
