"""Turn what a sheet's columns say of a game's outcome into the tags Result and Final."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.files.cells import whole_number
from engine.importing.sheets.columns import TAG_FOR
from engine.notation.folding import fold
from engine.notation.titles import short_names
from engine.notation.tokens import SIDES, TYPED_SIDES

FIGURES = re.compile(r"([0-9]{1,2})(?: ?[-–:/] ?| (?:à|a|to) )([0-9]{1,2})")
_REMARK = r"[\s,;:–—-]*+[(\[]?(?P<remark>\*++|[^\W\d].*?)[)\]]?"
_SCORE_AND_REMARK = re.compile(
    rf"(?P<score>[0-9]{{1,2}}(?: ?[-–:/] ?| (?:à|a|to) )[0-9]{{1,2}}+){_REMARK}", re.DOTALL
)
_TROUS_AND_REMARK = re.compile(rf"(?P<score>[0-9]{{1,2}}+){_REMARK}", re.DOTALL)
# The tags that hold trous, and how each may have a remark beside them.
SCORE_FORMS = {
    "Final": _SCORE_AND_REMARK,
    TAG_FOR["white-trous"]: _TROUS_AND_REMARK,
    TAG_FOR["black-trous"]: _TROUS_AND_REMARK,
}
_UNIT = re.compile("trous?|holes?", re.IGNORECASE)


class Outcome(NamedTuple):
    """A game's tags, and the remarks that stood beside its score."""

    tags: dict[str, str]
    comments: list[str]


def without_remark(
    cell: str, pattern: re.Pattern[str] = _SCORE_AND_REMARK
) -> tuple[str, list[str]]:
    """Return the score in a cell such as `12-0 (forfait)`, and the remark if it has one."""
    if not (match := pattern.fullmatch(cell)):
        return cell, []
    return match["score"], [] if _UNIT.fullmatch(match["remark"]) else [match["remark"]]


def side_of(name: str, tags: Mapping[str, str]) -> str:
    """Return the colour of the one player who goes by this name, if there is one.

    A player's whole name means him, even if it is also a part of his opponent's.
    """
    sides = [colour for colour in SIDES if fold(name) in short_names(tags.get(colour, ""))]
    if len(sides) > 1:
        sides = [colour for colour in sides if fold(tags[colour]) == fold(name)]
    return sides[0] if len(sides) == 1 else ""


def settle_outcome(given: Mapping[str, str]) -> Outcome:
    """Return the tags with a side for the winner's name, and one Final for both sides' trous."""
    tags, comments = dict(given), list[str]()
    if "Final" in tags:
        tags["Final"], comments = without_remark(tags["Final"])
    if winner := side_of(tags.get("Result", ""), tags):
        tags["Result"] = winner
    elif tags.get("Result") and all(fold(tags.get(c, "")) == fold(tags["Result"]) for c in SIDES):
        tags["Result"] = "*" if tags.keys() & SCORE_FORMS.keys() else "White"  # He meets himself.
    loser = tags.get(TAG_FOR["loser"], "")
    if "Result" not in tags and (
        side := SIDES.get(side_of(loser, tags), TYPED_SIDES.get(fold(loser)))
    ):
        tags["Result"] = side.other.title()
        del tags[TAG_FOR["loser"]]
    names = [TAG_FOR["white-trous"], TAG_FOR["black-trous"]]
    if tags.keys() & names:
        comments += [tags["Final"]] if "Final" in tags else []
        cells = [without_remark(whole_number(tags.pop(n, "?")), _TROUS_AND_REMARK) for n in names]
        tags["Final"] = "-".join(trous for trous, _ in cells)
        comments += [remark for _, remarks in cells for remark in remarks]
    return Outcome(tags, comments)
