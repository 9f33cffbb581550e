"""The evaluator's verdicts and reasons, in words."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.labels.numbers import localised

GRADES = {"?!": _("Doubtful"), "?": _("Mistake"), "??": _("Blunder")}
GRADES_COUNTED = {"?!": _("Doubtful plays"), "?": _("Mistakes"), "??": _("Blunders")}


class Mistake(NamedTuple):
    """`title` names the habit. `reason` compares the throws after the play and the best one."""

    title: str | Promise
    reason: str | Promise = ""


MISTAKES = {
    "left": Mistake(_("Leaving when it was better to hold")),
    "held": Mistake(_("Holding when it was better to leave")),
    "exposed": Mistake(
        _("Exposing lone checkers to a hit"),
        _("%(other)s can now hit with %(chosen)d of the 36 throws, instead of %(best)d."),
    ),
    "coin_exposed": Mistake(
        _("Exposing the rest corner to a hit"),
        _(
            "%(other)s can now hit the rest corner with %(chosen)d of the 36 throws, instead of "
            "%(best)d."
        ),
    ),
    "lets_conserve": Mistake(
        _("Helping the opponent to keep a jan full"),
        _(
            "%(other)s can now keep a jan full with %(chosen)d of the 36 throws, instead of "
            "%(best)d."
        ),
    ),
    "false_hits": Mistake(
        _("Missing chances to draw a false hit"),
        _(
            "%(other)s would now hit falsely, and so give points away, with %(chosen)d of the 36 "
            "throws, instead of %(best)d."
        ),
    ),
    "fill": Mistake(
        _("Keeping too few throws that fill a jan"),
        _("%(name)s can now fill a jan with %(chosen)d of the 36 throws, instead of %(best)d."),
    ),
    "conserve": Mistake(
        _("Keeping too few throws that conserve a jan"),
        _(
            "%(name)s can now keep the jan full with %(chosen)d of the 36 throws, instead of "
            "%(best)d."
        ),
    ),
    "take_corner": Mistake(
        _("Keeping too few throws that take the rest corner"),
        _(
            "%(name)s can now take the rest corner with %(chosen)d of the 36 throws, instead of "
            "%(best)d."
        ),
    ),
    "corner_hit": Mistake(
        _("Keeping too few throws that hit the rest corner"),
        _(
            "%(name)s can now hit the rest corner with %(chosen)d of the 36 throws, instead of "
            "%(best)d."
        ),
    ),
    "hit": Mistake(
        _("Keeping too few throws that hit"),
        _("%(name)s can now hit with %(chosen)d of the 36 throws, instead of %(best)d."),
    ),
    "other": Mistake(_("Other weak placing of the checkers")),
}


def percent(share: float, decimals: int = 1) -> str:
    space = "\u00a0" if get_language() == "fr" else ""
    return localised(100 * share, f"z.{decimals}f") + f"{space}%"
