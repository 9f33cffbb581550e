"""The evaluator's verdicts and reasons, in words."""

from django.utils.formats import number_format
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

GRADES = {"?!": _("Doubtful"), "?": _("Mistake"), "??": _("Blunder")}

# Each kind of mistake's title, and how its counts of throws are told.
MISTAKES = {
    "left": (_("Leaving too soon"), ""),
    "held": (_("Holding too long"), ""),
    "exposed": (
        _("Lone checkers left to be hit"),
        _("It leaves %(chosen)d throws that hit, against %(best)d."),
    ),
    "coin_exposed": (
        _("The coin left to be hit"),
        _("It leaves %(chosen)d throws that hit the coin, against %(best)d."),
    ),
    "lets_conserve": (
        _("Helping the opponent to conserve"),
        _("It lets the opponent conserve with %(chosen)d throws, against %(best)d."),
    ),
    "false_hits": (
        _("Too few false hits invited"),
        _("It makes %(chosen)d of the opponent’s throws hit falsely, against %(best)d."),
    ),
    "fill": (
        _("Too few throws to fill"),
        _("It leaves %(chosen)d throws to fill, against %(best)d."),
    ),
    "conserve": (
        _("Too few throws to conserve"),
        _("It leaves %(chosen)d throws to conserve, against %(best)d."),
    ),
    "take_corner": (
        _("Too few throws to take the coin"),
        _("It leaves %(chosen)d throws to take the coin, against %(best)d."),
    ),
    "corner_hit": (
        _("Too few throws to hit the coin"),
        _("It keeps %(chosen)d throws to hit the coin, against %(best)d."),
    ),
    "hit": (_("Too few throws to hit"), _("It keeps %(chosen)d throws to hit, against %(best)d.")),
    "other": (_("The shape of the game"), ""),
}


def percent(share: float, decimals: int = 1) -> str:
    space = "\u00a0" if get_language() == "fr" else ""
    return f"{number_format(round(100 * share, decimals), decimals)}{space}%"
