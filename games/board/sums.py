"""The sum behind a jan's points, in words: what one way is worth, why, and who gets them."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.laws.board import BIG_TABLE
from engine.laws.dice import Dice
from engine.laws.jans import FILLS, HITS, Jan, Kind, priced

_PLAIN_THROW = Dice(2, 1)


def points_text(points: int) -> str:
    return ngettext("%(count)d point", "%(count)d points", points) % {"count": points}


def price_sentence(jan: Jan) -> str:
    """Say what one way of the jan is worth, with the table and the doublet that decide it."""
    each = jan.points // jan.ways
    plain = priced(jan.kind, _PLAIN_THROW, target=jan.target).points
    worth = points_text(each)
    if each != plain:
        worth = _("%(each)d points with a doublet (%(plain)d without)") % {
            "each": each,
            "plain": plain,
        }
    return _price_pattern(jan) % {"worth": worth}


def sum_text(jan: Jan) -> str:
    """Return the jan's points, as `3 × 4 = 12 points` if it has several ways."""
    total = points_text(jan.points)
    return f"{jan.ways} × {jan.points // jan.ways} = {total}" if jan.ways > 1 else total


def _price_pattern(jan: Jan) -> str:
    if jan.kind in HITS and jan.target in BIG_TABLE:
        return _("In the big table, each way of hitting is worth %(worth)s.")
    if jan.kind in HITS:
        return _("In the small table, each way of hitting is worth %(worth)s.")
    if jan.kind in FILLS or jan.kind is Kind.MARGOT:
        return _("Each way is worth %(worth)s.")
    if jan.kind is Kind.HELPLESS:
        return _("Each die that cannot be played is worth %(worth)s.")
    return _("That is worth %(worth)s.")
