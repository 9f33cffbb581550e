"""Find a sheet's rows of headings, and the tags and titles that stand above each."""

import re
from collections.abc import Iterable, Iterator

from engine.notation.tags import KNOWN_TAGS, Pairs, read_tags, tag_name
from engine.sheets.columns import Column, Roles, columns_in, is_dice
from engine.sheets.layout import Entry, Layout
from engine.sheets.rows import Row

_SIDES = ("White", "Black")


class Pages:
    """A sheet's entries. A row of headings is one too. Afterwards, `columns` are the first's."""

    def __init__(self, rows: Iterable[Row], roles: Roles) -> None:
        self._rows, self._roles = rows, roles
        self._first: Row | None = None
        self.columns: list[Column] = []

    def __iter__(self) -> Iterator[Entry]:
        layout: Layout | None = None
        page: list[Row] = []
        loose: list[Row] = []  # They hold no turn, and may turn out to stand above headings.
        for row in self._rows:
            in_play = layout and layout.holds_turn(row) and not _tags_in(row)
            if not in_play and (columns := self._headings(row)):
                if layout:
                    kept = _still_of_page(layout, loose)
                    yield from layout.entries(page + loose[:kept])
                    loose = loose[kept:]
                is_data = any(is_dice(c.heading) for c in columns if c.role == "dice")
                if is_data:
                    columns = [
                        Column(c.place, role=self._roles.get(c.place, "comment")) for c in columns
                    ]
                layout = Layout(columns, row, loose[-1] if loose else None)
                self.columns, self._first = self.columns or layout.columns, self._first or row
                yield _heading(row, loose[:-1] if layout.takes_above else loose, columns)
                page, loose = [row] if is_data else [], []
            elif layout and in_play:
                page += [*loose, row]
                loose = []
                if len(layout.blocks) == 1:
                    yield from layout.entries(page)
                    page = []
            else:
                loose.append(row)
        if layout:
            yield from layout.entries(page + loose)

    def _headings(self, row: Row) -> list[Column]:
        """Roles given by letter fit any row, so they make a second heading only of the same."""
        if self._first and row.cells != self._first.cells and not columns_in(row.cells, {}):
            return []
        return columns_in(row.cells, self._roles)


def _still_of_page(layout: Layout, loose: list[Row]) -> int:
    """How many of the rows above new headings end the page before: totals, and unused rows."""
    lines = {
        entry.row.line for entry in layout.entries_down(loose) if entry.is_total or entry.is_unused
    }
    return max(
        (n for n, row in enumerate(loose, 1) if row.line in lines and not _tags_in(row)), default=0
    )


def _heading(row: Row, above: list[Row], columns: list[Column]) -> Entry:
    place = next(column.place for column in columns if column.heading or column.role)
    entry = Entry(row, {"headings": [(place, row.text)]}, after_gap=bool(above))
    entry.tags = {}
    for each in above:
        pairs = _tags_in(each)
        if pairs and entry.tags.keys().isdisjoint(dict(pairs)):
            entry.tags |= {name: (each.line, value) for name, value in pairs}
        elif each.cells:
            entry.comments.append(each.text)
        entry.comments += each.notes.values()
    entry.comments += row.notes.values()
    return entry


def _tags_in(row: Row) -> Pairs:
    """`[White "Damon"]`, `Blanc : Damon`, or names and values in cells of their own."""
    cells = list(row.cells.values())
    if not cells or cells[0][0].isdigit():
        return []
    if cells[0].startswith("["):
        return read_tags(" ".join(cells)) if cells[0].endswith("]") else read_tags(", ".join(cells))
    parts = [part.strip() for cell in cells for part in _split_at_colon(cell) if part.strip()]
    pairs = [
        (tag_name(name[:40]), value) for name, value in zip(parts[::2], parts[1::2], strict=False)
    ]
    is_tags = len(parts) % 2 == 0 and all(
        name in KNOWN_TAGS
        and not (name in _SIDES and (is_dice(value) or tag_name(value[:40]) in _SIDES))
        for name, value in pairs
    )
    return pairs if is_tags else []


def _split_at_colon(cell: str) -> list[str]:
    return cell.split(":", 1) if re.match(r"[^\W\d]++ ?:", cell) else [cell]
