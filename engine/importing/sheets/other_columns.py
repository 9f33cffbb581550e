"""Tell by their values what a game's other columns hold: a tag, the side, a score or comments."""

import re
from collections import defaultdict
from collections.abc import Mapping

from engine.files.cells import ERROR, whole_number
from engine.findings import NOTICE, Finding, LawError
from engine.importing.sheets.columns import Column
from engine.importing.sheets.entries import Entry
from engine.laws.score import Score
from engine.notation.folding import fold
from engine.notation.record import Tag
from engine.notation.titles import short_names
from engine.notation.tokens import SIDES, TYPED_SIDES

# The role of the columns `Blanc` and `Noir`, where a cross in one of them gives the side.
CROSS = "cross"
_CROSSES = ("x", "×", "✓", "*")
_CLOSING = ("Result", "Termination")
_NO_NAME = re.compile(r"(?:[-+0-9 /.,]++(?:pts?|points?|trous?|[btp])?)*+[bx]?\W*+", re.IGNORECASE)
DITTO = {'"', "〃", "»", "id.", "idem"}


def is_name(column: Column, value: str) -> bool:
    """Under `Blanc` and `Noir`, points and crosses are no names, unless the column is a tag."""
    return column.is_tag or column.tag not in SIDES or not _NO_NAME.fullmatch(value)


def side_words(tags: Mapping[str, Tag]) -> set[str]:
    """Return what a cell may call a side, folded."""
    players = (tags[colour].value for colour in SIDES if colour in tags)
    return {*TYPED_SIDES, *(name for player in players for name in short_names(player))}


def wrongly_guessed(turns: list[Entry], tags: Mapping[str, Tag]) -> set[Column]:
    """Return the columns whose role was guessed, but which repeat one value that does not fit it.

    So a column `Player` that says `Paris` on every row is a tag.
    """
    if not turns:
        return set()
    first = turns[0]
    names = side_words({**tags, **{c.tag: Tag(c.tag, cell) for c, cell in first.others.items()}})
    sure_roles = {column.role for column in first.cells if not column.guessed}

    def fits(column: Column, cell: str) -> bool:
        if column.role == "side":
            return fold(cell) in names
        if column.role in ("marks", "gives"):
            return whole_number(cell)[:1].isdigit() or not cell.strip("-–— ")
        return column.role not in ("dice", "play") or column.role not in sure_roles

    return {
        column
        for column, cell in first.cells.items()
        if column.guessed and not fits(column, cell) and not ERROR.fullmatch(cell)
        if all(turn.cells.get(column) == cell for turn in turns)
    }


class OtherColumns:
    """The `roles` that one game's other columns turn out to have, and the `tags` that they give.

    `sides` is what a cell of this game may call a side.
    """

    def __init__(self, entries: list[Entry], inherited: Mapping[str, Tag]) -> None:
        self.tags: dict[str, Tag] = {}
        self.roles: dict[Column, str] = {}
        self.notices: list[Finding] = []
        self._entries = entries
        self._used = [entry for entry in entries if entry.is_turn] or entries
        self._holders = self._holders_by_column()
        varying = [column for column in self._holders if not self._take_as_tag(column)]
        self.sides = side_words({**inherited, **self.tags})
        self._named = {fold(entry["side"] or entry.side) for entry in self._used} - {""}
        crossed = [] if self._named else self._crossed_columns()
        for column in varying:
            if column.role != "comment":
                self.roles[column] = CROSS if column in crossed else self._role_of(column)

    def _holders_by_column(self) -> dict[Column, list[Entry]]:
        """Return the entries that have a cell in each column, apart from totals and unused rows."""
        holders = defaultdict(list)
        for entry in self._entries:
            if not entry.is_total and (not entry.is_unused or self._used is self._entries):
                for column in entry.others:
                    holders[column].append(entry)
        return holders

    def _values(self, column: Column) -> set[str]:
        return {entry.others[column] for entry in self._holders[column]} - DITTO

    def _take_as_tag(self, column: Column) -> bool:
        """A column is a tag if it has one value, which is there from the game's first row."""
        holders = self._holders[column]
        value, line = holders[0].others[column], holders[0].row.line
        if column.role == "comment":  # An export repeats such a tag on each row.
            from_start = len(holders) == len(self._entries) > 2 and not column.heading.islower()
        else:
            from_start = line <= self._used[0].row.line or column.is_tag or column.tag in _CLOSING
        if not from_start or len(self._values(column)) != 1 or not _may_be_tag(column, value):
            return False
        if column.tag in self.tags:
            return False
        self.tags[column.tag], self.roles[column] = Tag(column.tag, value, line), "tag"
        return True

    def _role_of(self, column: Column) -> str:
        holders = self._holders[column]
        naming_sides = sum(fold(entry.others[column]) in self.sides for entry in holders)
        if self._named.isdisjoint(self.sides) and 2 * naming_sides > len(holders):
            self._named = self.sides
            self._name_players(column)
            return "side"
        if column.tag == "Score" and all(map(_is_score, self._values(column))):
            return "score"
        varies = LawError("column-varies", recorded=column.heading, column=column.letters)
        self.notices.append(varies.at(NOTICE, holders[0].row.line))
        return "comment"

    def _name_players(self, colours: Column) -> None:
        """Names that always go with one colour are the players'."""
        holders = self._holders[colours]
        pairs = {(TYPED_SIDES.get(fold(e.others[colours])), e["side"]) for e in holders}
        if len(pairs) == len(dict(pairs)) == len({name for _, name in pairs}):
            for side, name in sorted(pairs, key=str, reverse=True):
                if side and name:
                    self.tags.setdefault(side.title(), Tag(side.title(), name, holders[0].row.line))
                    self.sides.add(fold(name))

    def _crossed_columns(self) -> list[Column]:
        """Return the columns `Blanc` and `Noir`, if each turn has a cross in one of them."""
        columns = [column for column in self._holders if column.tag in SIDES]
        for entry in self._used:
            signs = [fold(entry.others[column]) for column in columns if column in entry.others]
            if len(signs) != 1 or signs[0] not in _CROSSES:
                return []
        return columns


def _may_be_tag(column: Column, value: str) -> bool:
    if column.tag == "Score" and not column.is_tag and not _is_score(value):
        return False
    return bool(column.tag) and is_name(column, value) and not ERROR.fullmatch(value)


def _is_score(cell: str) -> bool:
    try:
        Score.parse(cell)
    except LawError:
        return False
    return True
