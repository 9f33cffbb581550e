"""Each proposed repair on the board: the turn as printed, and as it would read."""

from collections import Counter
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from engine.notation.editing import read_spread, replace_statements, spread
from engine.notation.writer import numbering_of
from engine.referee.game import replay
from games.board.geometry import Table
from games.models import Repair
from games.replay.telling import Teller
from games.replay.timeline import Timeline

_SLIPS = {
    "play": _("A slip in the play"),
    "die": _("A wrong die"),
    "side": _("The wrong side"),
    "omitted": _("An omitted play"),
    "words": _("A play that fits the words"),
    "figure": _("A wrong character"),
}


def _timeline(text: str) -> Timeline:
    record = read_spread(text)
    return Timeline(replay(record), numbering_of(record), Table())


def _board(timeline: Timeline, index: int) -> SafeString:
    """The play of the turn at `index`, or the fault if the replay stops there."""
    return timeline.board(min(2 * index + 2, timeline.last))


def previews(repair: Repair) -> dict[str, Any]:
    text = spread(repair.game.revisions.get(number=repair.revision).text)
    printed, proposals = _timeline(text), repair.proposals or []
    ranks = Counter(proposal["rank"] for proposal in proposals)

    def shown(proposal: dict[str, Any]) -> dict[str, Any]:
        statement = printed.game.record.entry_statements[proposal["at"]]
        mended = _timeline(replace_statements(text, {statement: proposal["text"]}))
        return proposal | {
            "kind": _SLIPS[proposal["slip"]],
            "equals": ranks[proposal["rank"]],
            "before": _board(printed, proposal["at"]),
            "after": _board(mended, proposal["at"]),
        }

    return {
        "fault": printed.fault and Teller(printed).finding(printed.fault),
        "proposals": list(map(shown, proposals)),
    }
