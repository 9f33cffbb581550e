"""An entry: what one block of a row holds, which is mostly a turn."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from engine.files.cells import UNCOMPUTED, Row, whole_number
from engine.importing.sheets.columns import PLAYED_ROLES, UNREAD_COLUMN, Column
from engine.importing.sheets.headings import is_dice
from engine.notation.folding import fold, tidy
from engine.notation.record import Piece, Tag, Use

_DASHES = "-–— "
TOTAL = re.compile(
    r"(?:(?:sous[- ]|sub)?(?:totals?|totaux|somme|sum)|report|[àa] reporter"
    r"|(?:carried|brought) (?:forward|over)|signatures?)\b",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?:(?:partie|game) (?:n[o°] ?)?[0-9]"
    r"|(?:\w+[iè]{1,2}[mr]e|seconde?|first|third) (?:partie|game)\b)",
    re.IGNORECASE,
)


def row_piece(use: Use, row: Row) -> Piece:
    """Return a row as a piece of a game's source."""
    return Piece(use, row.line, " | ".join(row.cells.values()))


class Cell(NamedTuple):
    address: str
    text: str


@dataclass
class Heading:
    """The rows `above` a row of headings, their `tags`, and those that hold `errors`.

    Headings that come again are `in_doubt` if nothing tells whether a game begins under them.
    """

    first_cell: str
    above: list[Row]
    tags: dict[str, Tag] = field(default_factory=dict)
    errors: list[Cell] = field(default_factory=list)
    in_doubt: bool = False


@dataclass
class Entry:
    """`merged` has the cells that are merged down into this row from above.

    `side` is the label over the entry's block, and `dice_place` the block's column of dice.
    A row of headings is an entry too, and so is a row of tags at the `foot` of a game.
    """

    row: Row
    cells: dict[Column, str] = field(default_factory=dict)
    merged: Mapping[Column, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    side: str = ""
    after_gap: bool = False
    dice_place: int = 0
    heading: Heading | None = None
    foot: tuple[Tag, ...] = ()

    def __getitem__(self, role: str) -> str:
        """Return what the columns of one role hold, on one line. A dash stands for nothing."""
        return self._by_role.get(role, "")

    @cached_property
    def _by_role(self) -> dict[str, str]:
        words: dict[str, list[str]] = {}
        for column, cell in self.cells.items():
            words.setdefault(column.role, []).extend(cell.split())
        texts = {role: " ".join(each) for role, each in words.items()}
        return {role: text for role, text in texts.items() if text.strip(_DASHES)}

    def each(self, role: str) -> list[str]:
        """Return the cells of one role, as they were typed."""
        return [cell for column, cell in self.cells.items() if column.role == role]

    def address(self, role: str) -> str:
        places = (column.place for column in self.cells if column.role == role)
        return self.row.address(next(places, self.dice_place))

    def without_roles(self, columns: Collection[Column]) -> Self:
        """Return the entry as it is if these columns have no role."""
        cells = {c._replace(role="") if c in columns else c: v for c, v in self.cells.items()}
        return replace(self, cells=cells)

    @cached_property
    def others(self) -> dict[Column, str]:
        """The cells that are no part of a turn: tags, comments, and those without a role."""
        return {c: cell for c, cell in self.cells.items() if c.role in ("", "comment") or c.is_tag}

    @cached_property
    def number(self) -> int | None:
        figure = whole_number(fold(tidy(self["turn"])).rstrip(".)"))
        return int(figure) if re.fullmatch("[0-9]{1,6}", figure) else None

    @cached_property
    def is_total(self) -> bool:
        labels = [self[role] for role in ("game", "turn", "side", *PLAYED_ROLES)]
        if not any(self[role] for role in PLAYED_ROLES):
            labels += [*self.comments[:1], *self.others.values()]
        is_played = self["play"][:1].isdigit() or is_dice(self["dice"])
        return not is_played and any(TOTAL.match(label) for label in labels)

    @cached_property
    def is_turn(self) -> bool:
        return any(self[role] for role in (*PLAYED_ROLES, UNREAD_COLUMN)) and not self.is_total

    @property
    def is_unused(self) -> bool:
        """Whether this is a form's row that has its number or its side, and nothing played."""
        if self.is_turn or self.is_total or self.is_title:
            return False
        is_idle = all(self[role] in ("", "0", UNCOMPUTED) for role in ("marks", "gives"))
        is_labelled = self.number is not None or self["turn"] == UNCOMPUTED or bool(self["side"])
        return is_labelled and is_idle

    @property
    def is_title(self) -> bool:
        """Whether this is a row such as `Partie 2`, in whatever column."""
        return not self.is_turn and bool(_TITLE.match(self.row.text))
