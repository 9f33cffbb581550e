"""From a page's rows to its entries in the order of play, however its columns are laid out."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise

from engine import limits
from engine.findings import UnreadableFile
from engine.notation import words
from engine.notation.folding import fold, tidy
from engine.notation.tags import KNOWN_TAGS, Pairs
from engine.sheets.columns import UNREAD_COLUMN, Column, is_dice, role_named
from engine.sheets.labels import Label, read_labels
from engine.sheets.rows import UNCOMPUTED, Row, whole_number

_DASHES = "-–— "
_TOTAL = re.compile(
    r"(?:(?:sous[- ]|sub)?(?:totals?|totaux|somme|sum)|report|[àa] reporter"
    r"|(?:carried|brought) (?:forward|over)|signatures?)\b",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?:(?:partie|game) (?:n[o°] ?)?[0-9]"
    r"|(?:\w+[iè]{1,2}[mr]e|seconde?|first|third) (?:partie|game)\b)",
    re.IGNORECASE,
)
_MOVE = re.compile(rf"{words.POINT}{words.ARROW}\w+'?")
_PLAYED = ("dice", "play", "throw")
_OF_A_GAME = set(KNOWN_TAGS) - {"Score"}


@dataclass
class Entry:
    """What one block of a row holds: mostly a turn.

    `tags` are those above a row of headings, and `foot` those of a row under a game. `errors`
    are the addresses and values of spoilt tags.
    """

    row: Row
    cells: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    others: dict[Column, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    side: str = ""
    after_gap: bool = False
    dice_place: int = 0
    tags: dict[str, tuple[int, str]] | None = None
    foot: Pairs = ()
    errors: list[tuple[str, str]] = field(default_factory=list)

    def __getitem__(self, role: str) -> str:
        """A dash stands for an empty cell."""
        text = " ".join(" ".join(cell for _, cell in self.cells.get(role, ())).split())
        return text if text.strip(_DASHES) else ""

    @cached_property
    def number(self) -> int | None:
        figure = whole_number(fold(tidy(self["turn"])).rstrip(".)"))
        return int(figure) if re.fullmatch("[0-9]{1,6}", figure) else None

    @cached_property
    def is_total(self) -> bool:
        labels = [self[role] for role in ("game", "turn", "side", *_PLAYED)]
        if not any(self[role] for role in _PLAYED):
            labels += [*self.comments[:1], *self.others.values()]
        return (
            not is_dice(self["dice"])
            and not self["play"][:1].isdigit()
            and any(map(_TOTAL.match, labels))
        )

    @property
    def stray_dice(self) -> Column | None:
        """The column of any dice that stand, with their play, under no heading."""
        cells = {column: cell for column, cell in self.others.items() if not column.heading}
        for (column, cell), (_, play) in pairwise(cells.items()):
            if is_dice(cell) and _MOVE.match(fold(play[:20])):
                return column
        return None

    @cached_property
    def is_turn(self) -> bool:
        return any(self[role] for role in (*_PLAYED, UNREAD_COLUMN)) and not self.is_total

    @property
    def is_unused(self) -> bool:
        """A form's row that has its number or its side, and nothing played."""
        idle = all(self[role] in ("", "0", UNCOMPUTED) for role in ("marks", "gives"))
        labelled = self.number is not None or self["turn"] == UNCOMPUTED or bool(self["side"])
        return labelled and idle and not (self.is_turn or self.is_total or self.is_title)

    @property
    def is_title(self) -> bool:
        """A row such as `Partie 2`, in whatever column."""
        return not self.is_turn and bool(_TITLE.match(self.row.text))


class Layout:
    """The columns under a row of headings, in one block for each set of dice and play."""

    def __init__(self, columns: list[Column], heading: Row, above: list[Row]) -> None:
        """The last `rows_taken` of the rows `above` turn out to be part of the headings.

        `players` are the tags that those give, and `titles` their other words.
        """
        self.line = heading.line
        self.blocks = _blocks(columns)
        if len(self.blocks) > limits.SHEET_BLOCKS:
            raise UnreadableFile("too-many-blocks", line=self.line, limit=limits.SHEET_BLOCKS)
        self.sides = [
            next((c.side for c in block if c.role in _PLAYED), "") for block in self.blocks
        ]
        self.rows_taken, self.players = 0, dict[str, tuple[int, str]]()
        self.titles: list[str] = []
        if len(self.blocks) == 2 and not any(self.sides):
            self._label(above)
        self.columns = sorted({column for block in self.blocks for column in block})
        self._headed = {column.place for column in self.columns}
        self._played = {c.place for c in self.columns if c.role in (*_PLAYED, UNREAD_COLUMN)}
        self._starts = [min(c.place for c in b if c.role in _PLAYED) for b in self.blocks]
        self._starts.append(sys.maxsize)
        self._places = [{column.place: column for column in block} for block in self.blocks]

    def _label(self, above: list[Row]) -> None:
        """Take the sides from the rows above, and any heading that was merged down from them."""
        spans = [{c.place for c in block if c.role in _PLAYED} for block in self.blocks]
        numbers = [{c.place for c in block if c.role == "turn"} for block in self.blocks]
        rows = [(count, row) for count, row in enumerate(reversed(above[-3:]), 1) if row.cells]
        texts, found, rest = ["", ""], list[Label](), list[tuple[int, str]]()
        for count, row in rows:
            cells = {place: text for place, text in row.cells.items() if not role_named(text)}
            over = [
                s & cells.keys() or n & cells.keys() for s, n in zip(spans, numbers, strict=True)
            ]
            texts = [
                " ".join([*map(cells.__getitem__, sorted(places)), text]).strip()
                for places, text in zip(over, texts, strict=True)
            ]
            labels = read_labels(texts) if all(over) else []
            if not labels or (found and not labels[0].name):
                break
            found, self.rows_taken = labels, count
            rest += [cell for cell in row.cells.items() if cell[0] not in over[0] | over[1]]
        if found:
            self.sides = [label.side for label in found]
            self.players = {side: (self.line, name) for side, name in found if name}
        headed = {column.place for block in self.blocks for column in block}
        for place, text in rest:
            if place not in headed:
                self.blocks[0].append(
                    Column(place, text, role_named(text).removesuffix(" or play"))
                )
            elif not role_named(text):
                self.titles.append(text)

    def holds_turn(self, row: Row) -> bool:
        cells = (cell for place, cell in row.cells.items() if place in self._played)
        return any(re.search("[0-9]", cell) or is_dice(cell) for cell in cells)

    def entries_down(self, rows: list[Row]) -> Iterator[Entry]:
        for which in range(len(self.blocks)):
            yield from self._block(which, rows)

    def entries(self, rows: list[Row]) -> Iterator[Entry]:
        blocks = [list(self._block(n, rows)) for n in range(len(self.blocks))]
        if len(blocks) > 1 and self._reads_across(blocks):
            for entries in zip(*blocks, strict=True):
                for entry in entries:
                    if entry.is_turn and "turn" not in entry.cells and "turn" in entries[0].cells:
                        entry.cells["turn"] = entries[0].cells["turn"]
                    if entry is not entries[0]:
                        entry.after_gap = entry.after_gap and not entries[0].is_turn
                yield from (e for e in entries if not e.is_unused or e.comments)
        else:
            for block in blocks:
                if block is not blocks[0] and block and block[0].number == 1:
                    block[0].after_gap = True
                yield from block

    def _reads_across(self, blocks: list[list[Entry]]) -> bool:
        """Whether a row holds a turn of each side. If not, each block is read down in turn."""
        left, right = ([entry for entry in block if entry.is_turn][:2] for block in blocks[:2])
        has_number = [any(c.role == "turn" for c in block) for block in self.blocks]
        if any(self.sides) or has_number[0] > has_number[1] or not left or not right:
            return True
        if left[0].number and right[0].number:
            if right[0].number == left[0].number and left[0]["side"]:
                return left[0]["side"] == left[-1]["side"]
            if right[0].number != left[0].number:
                return right[0].number < (left[-1].number or 0)
        elif left[0]["side"]:
            return left[0]["side"] == left[-1]["side"]
        raise UnreadableFile("blocks-unclear", line=self.line)

    def _block(self, which: int, rows: list[Row]) -> Iterator[Entry]:
        columns, gap = self._places[which], False
        dice_place, end = self._starts[which : which + 2]
        first = dice_place if which else 0

        def is_mine(place: int) -> bool:
            return place in columns if place in self._headed else first <= place < end

        for row in rows:
            if not row.cells and not row.notes:
                gap = True
                continue
            entry = Entry(row, side=self.sides[which], after_gap=gap, dice_place=dice_place)
            for place, cell in row.cells.items():
                if is_mine(place):
                    column = columns.get(place) or _unheaded(place, cell, columns, row, dice_place)
                    _put(entry, column, cell)
            entry.comments += [note for place, note in row.notes.items() if is_mine(place)]
            gap = False
            yield entry


def _put(entry: Entry, column: Column, cell: str) -> None:
    if column.role in ("", "tag", "comment"):
        entry.others[column] = cell
    elif column.role != "ignore":
        entry.cells.setdefault(column.role, []).append((column.place, cell))


def _unheaded(
    place: int, cell: str, columns: dict[int, Column], row: Row, dice_place: int
) -> Column:
    """Numbers and sides need no heading, and one merged over two columns is in the first alone."""
    roles = {column.role for column in islice(columns.values(), 50)}
    if place < dice_place and "turn" not in roles and re.fullmatch(r"[0-9]{1,4}\.?", cell):
        return Column(place, role="turn")
    if place < dice_place and "side" not in roles and fold(cell[:20]) in words.SIDES:
        return Column(place, role="side")
    role = left.role if (left := columns.get(place - 1)) else ""
    if role == "dice" and all(
        re.fullmatch("[1-6]", each) for each in (cell, row.cells.get(place - 1, ""))
    ):
        return Column(place, role=role)
    return Column(
        place, role=role if role == "play" and _MOVE.fullmatch(fold(cell[:20])) else "comment"
    )


def _blocks(columns: list[Column]) -> list[list[Column]]:
    sides = list(dict.fromkeys(c.side for c in columns if c.role in _PLAYED))
    blocks: list[list[Column]] = [[]]
    if len(sides) == 2 and all(sides):
        blocks = [[c for c in columns if c.role and c.side == side] for side in sides]
        blocks[0] += [c for c in columns if not c.role or c.side not in sides]
    else:
        to_come, held = Counter(column.role for column in columns), dict[str, None]()
        for column in columns:
            opener = next((role for role in held if role in _PLAYED), "")
            opens = column.role == opener or (
                column.role in held and column.role in ("turn", "side", "game")
            )
            if opens and {"dice", "play"} <= held.keys() and to_come["dice"] and to_come["play"]:
                blocks.append([])
                held = {}
            # In a row for each turn, `Marque Blanc` does not say what the thrower marked.
            is_sided = column.side and column.role not in _PLAYED
            blocks[-1].append(
                column._replace(role="") if is_sided and column.role != "tag" else column
            )
            held[column.role] = None
            to_come[column.role] -= 1
    times = Counter(column.tag for column in columns)
    shared = [
        column
        for column in columns
        if times[column.tag] == 1
        and (column.role in ("game", "tag") or (not column.role and column.tag in _OF_A_GAME))
    ]
    return [_each_role_once([*block, *(c for c in shared if c not in block)]) for block in blocks]


def _each_role_once(block: list[Column]) -> list[Column]:
    """A second column for the same thing is judged by its values. An export's own heading wins."""
    seen, kept, has_own = set(), [], {c.role for c in block if c.heading == c.role}
    for column in block:
        again = column.role in seen and column.role in ("game", "turn", "side", "marks", "gives")
        displaced = column.role in has_own - {"comment"} and column.heading != column.role
        if again or displaced:
            column = column._replace(role="")
        seen.add(column.role)
        kept.append(column)
    return kept
