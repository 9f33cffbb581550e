"""A column of a sheet, and the roles that it can have."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.files.cells import column_letters
from engine.importing.tags import tag_name
from engine.notation.folding import fold

# What a column may say of a turn. A `throw` is the dice and the play in one cell.
TURN_ROLES = ("game", "turn", "side", "dice", "play", "throw", "marks", "gives", "comment", "score")
PLAYED_ROLES = ("dice", "play", "throw")
# What a column may say of a whole game, and the tag that holds it.
TAG_FOR = {
    "white": "White",
    "black": "Black",
    "winner": "Result",
    "loser": "Loser",
    "white-trous": "White_trous",
    "black-trous": "Black_trous",
    "final": "Final",
    "date": "Date",
    "event": "Event",
    "round": "Round",
    "match": "Match",
    "variant": "Variant",
    "bredouille": "Bredouille",
    "forfeit": "Forfeit",
}
ROLES = (*TURN_ROLES, *TAG_FOR, "tag", "ignore")
# An exported sheet keeps in this column the lines that have no place in another.
UNREAD_COLUMN = "unreadable"
LONGEST_HEADING = 40

# Roles that the user gives: by a column's index, or by its folded heading.
Roles = Mapping[int | str, str]


class Column(NamedTuple):
    """`side` is the label of the player whose column it is, where each has his own.

    A column without a `role` is a tag in a game where it has one value, and comments elsewhere.
    A role is `guessed` if it comes from a heading that could mean something else.
    """

    place: int
    heading: str = ""
    role: str = ""
    side: str = ""
    guessed: bool = False

    @property
    def letters(self) -> str:
        return column_letters(self.place)

    @property
    def is_tag(self) -> bool:
        return self.role == "tag" or self.role in TAG_FOR

    @property
    def tag(self) -> str:
        """The name of the tag that this column would give."""
        words = re.findall(r"\w[\w-]*", self.heading)
        return TAG_FOR.get(self.role) or tag_name("_".join(words)[:200])


def given_role(roles: Roles, place: int, heading: str) -> str:
    """Return the role that the user gives a column, if any."""
    by_heading = roles.get(fold(heading), "") if len(heading) <= LONGEST_HEADING else ""
    return roles.get(place) or by_heading
