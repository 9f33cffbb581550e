"""Why a reader's count of a throw is wrong, in words."""

from django.utils.translation import gettext as _

from engine.laws.board import BIG_TABLE
from engine.laws.jans import FILLS, HITS, Jan, Kind
from engine.referee.miscounts import Miscount, Slip, miscounts
from games.board.sums import points_text
from games.labels.titles import JAN_TITLES
from games.replay.timeline import Timeline


def miscounts_told(timeline: Timeline, marks: int, gives: int | None) -> list[str]:
    """Return the facts of the first turn that these counts overlook. `gives` may not be asked."""
    judged = timeline.game.turns[0]
    found = miscounts(judged, marks, for_thrower=True)
    if gives is not None:
        found += miscounts(judged, gives, for_thrower=False)
    # Points given to the wrong side are missing on the other, and that is one slip.
    misplaced = [each.jan for each in found if each.slip is Slip.WRONG_SIDE]
    found = [each for each in found if each.slip is Slip.WRONG_SIDE or each.jan not in misplaced]
    return [_told(timeline, miscount) for miscount in dict.fromkeys(found)]


def _told(timeline: Timeline, miscount: Miscount) -> str:
    if miscount.jan:
        return _of_jan(timeline, miscount.slip, miscount.jan)
    if miscount.slip is Slip.DOUBLET_IGNORED:
        return _("The throw is a doublet, so each way is worth 2 points more.")
    if miscount.slip is Slip.JAN_NOT_FULL:
        return _("No legal play of this throw ends with the jan full, so the jan scores nothing.")
    return _(
        "The corner is not hit. That takes two checkers, one for each die, and the two that hold "
        "the thrower’s own corner do not count."
    )


def _of_jan(timeline: Timeline, slip: Slip, jan: Jan) -> str:
    thrower = timeline.game.start.thrower
    facts = {
        "jan": JAN_TITLES[jan.kind],
        "scorer": timeline.narrator.names[thrower if jan.pays_thrower else thrower.other],
        "points": points_text(jan.points),
        "each": points_text(jan.points // jan.ways),
        "count": jan.ways,
        "point": timeline.numbering.label(jan.target, thrower) if jan.target else "",
    }
    if jan.kind in HITS:
        facts["jan"] = _("%(jan)s on %(point)s") % facts
    return _pattern(slip, jan) % facts


def _pattern(slip: Slip, jan: Jan) -> str:
    if slip is Slip.WRONG_SIDE:
        return _("%(jan)s: these %(points)s go to %(scorer)s, and not to the other player.")
    if slip is Slip.JAN_MISSED:
        return _("%(jan)s: did you count these %(points)s for %(scorer)s?")
    if slip is Slip.WRONG_TABLE and jan.target in BIG_TABLE:
        return _(
            "The checker on %(point)s is in the big table, so each way to hit it is worth only "
            "%(each)s."
        )
    if slip is Slip.WRONG_TABLE:
        return _(
            "The checker on %(point)s is in the small table, so each way to hit it is worth "
            "%(each)s."
        )
    if jan.kind is Kind.HELPLESS:
        return _("One die can be played.") if jan.ways == 1 else _("Neither die can be played.")
    if jan.kind is Kind.FALSE_HIT:
        return _("%(jan)s: a false hit counts only once for each checker.")
    if jan.kind in FILLS and not jan.target:
        return _("The jan lacks two checkers, and bringing both is only one way.")
    if jan.ways == 1:
        return _("%(jan)s: there is only one way. A die counts once, and so does the sum.")
    return _("%(jan)s: there are %(count)d ways. Try each die, and then their sum.")
