"""Find a sheet's rows of headings, and the tags and titles that stand above each."""

import re
from collections.abc import Generator, Iterable, Iterator
from itertools import takewhile

from engine.notation.tags import KNOWN_TAGS, Pairs, canonical_value, read_tags, tag_name
from engine.sheets.columns import Column, Roles, columns_in, is_dice
from engine.sheets.layout import Entry, Layout
from engine.sheets.rows import ERROR, Row

_SIDES = ("White", "Black")
_CLOSING = ("Result", "Termination")
_LABEL = re.compile(r"(?:joueur (?=blanc|noir))?([^\W\d]++\s?:)", re.IGNORECASE)
_SECOND_PLAYER = re.compile(r"\b(?:white|black|blancs?|noirs?)\s?:", re.IGNORECASE)


class Pages:
    """A sheet's entries. A row of headings is one too. Afterwards, `columns` are the first's."""

    def __init__(self, rows: Iterable[Row], roles: Roles) -> None:
        self._rows, self._roles = rows, roles
        self._first: Row | None = None
        self.columns: list[Column] = []

    def __iter__(self) -> Iterator[Entry]:
        layout: Layout | None = None
        heading = Row(0, {})
        page: list[Row] = []
        loose: list[Row] = []  # They hold no turn, and may turn out to stand above headings.
        for row in self._rows:
            in_play = layout and layout.holds_turn(row) and not _tags_in(row)
            if not in_play and (columns := self._headings(row)):
                if layout:
                    loose = yield from _end_of_page(layout, page, loose)
                is_data = any(is_dice(c.heading) for c in columns if c.role == "dice")
                if is_data:
                    columns = [
                        Column(c.place, role=self._roles.get(c.place, "comment")) for c in columns
                    ]
                before, layout = layout, Layout(columns, row, loose)
                if before and row.cells == heading.cells and not any(layout.sides):
                    layout.sides = before.sides
                self.columns, self._first = self.columns or layout.columns, self._first or row
                yield _heading(row, loose[: len(loose) - layout.rows_taken], layout)
                heading, page, loose = row, [row] if is_data else [], []
            elif layout and in_play:
                if any(name in _SIDES for each in loose for name, _ in _tags_in(each)):
                    loose = yield from _end_of_page(layout, page, loose)
                    yield _heading(heading._replace(line=row.line, notes={}), loose, layout)
                    page, loose = [], []
                page += [*loose, row]
                loose = []
                if len(layout.blocks) == 1:
                    yield from layout.entries(page)
                    page = []
            else:
                loose.append(row)
        if layout:
            yield from layout.entries(page + [row for row in loose if not _foot_tags(row)])
            yield from (Entry(row, foot=tags) for row in loose if (tags := _foot_tags(row)))

    def _headings(self, row: Row) -> list[Column]:
        """Roles given by letter fit any row, so they make a second heading only of the same."""
        if self._first and row.cells != self._first.cells and not columns_in(row.cells, {}):
            return []
        return columns_in(row.cells, self._roles)


def _end_of_page(
    layout: Layout, page: list[Row], loose: list[Row]
) -> Generator[Entry, None, list[Row]]:
    """Yield a page's entries, with its totals, unused rows and foot. Return the rows left over."""
    lines = {
        entry.row.line for entry in layout.entries_down(loose) if entry.is_total or entry.is_unused
    }
    kept = max(
        (n for n, row in enumerate(loose, 1) if row.line in lines and not _tags_in(row)), default=0
    )
    yield from layout.entries(page + loose[:kept])
    foot = list(takewhile(_foot_tags, loose[kept:]))
    below = loose[kept + len(foot) :]
    if (below and below[0].cells) or not below:  # No empty row sets them apart from the next game.
        foot = list(takewhile(lambda row: _foot_tags(row)[0][0] in _CLOSING, foot))
    yield from (Entry(row, foot=_foot_tags(row)) for row in foot)
    return loose[kept + len(foot) :]


def _foot_tags(row: Row) -> Pairs:
    """Under a game, `Score` is no starting score, and `Résultat 12-7` names no winner."""

    def fits(name: str, value: str) -> bool:
        if name == "Result":
            return canonical_value(name, value) in (*_SIDES, "Refait", "*")
        return name not in (*_SIDES, "Score", "Position") and not ERROR.fullmatch(value)

    pairs = _tags_in(row)
    return pairs if not row.notes and all(fits(*pair) for pair in pairs) else ()


def _heading(row: Row, above: list[Row], layout: Layout) -> Entry:
    place = next(column.place for column in layout.columns if column.heading or column.role)
    entry = Entry(row, {"headings": [(place, row.text)]}, after_gap=bool(above))
    entry.tags = {}
    for each in above:
        pairs = _tags_in(each)
        if errors := [(p, cell) for p, cell in each.cells.items() if ERROR.fullmatch(cell)]:
            entry.errors += [(each.address(place), cell) for place, cell in errors if pairs]
        if pairs and not errors and entry.tags.keys().isdisjoint(dict(pairs)):
            entry.tags |= {name: (each.line, value) for name, value in pairs}
        elif each.cells:
            entry.comments.append(each.text)
        entry.comments += each.notes.values()
    entry.tags = layout.players | entry.tags
    entry.comments += [*layout.titles, *row.notes.values()]
    return entry


def _tags_in(row: Row) -> Pairs:
    """`[White "Damon"]`, `Blanc : Damon`, or names and values in cells of their own."""
    cells = list(row.cells.values())
    if not cells or cells[0][0].isdigit():
        return ()
    if cells[0].startswith("["):
        return read_tags(" ".join(cells)) if cells[0].endswith("]") else read_tags(", ".join(cells))
    parts = [part.strip() for cell in cells for part in _split_after_colon(cell) if part.strip()]
    # A label that the next one follows was left blank.
    parts = [
        part
        for part, following in zip(parts, [*parts[1:], ":"], strict=True)
        if not (part.endswith(":") and following.endswith(":"))
    ]
    names, values = [tag_name(name[:40].rstrip(": \xa0")) for name in parts[::2]], parts[1::2]
    known = sum(name in KNOWN_TAGS for name in names)
    is_tags = (
        len(names) == len(values)
        and (known == len(names) or (known >= 2 and all(map(str.isalpha, names))))
        and not any(
            name in _SIDES and (is_dice(value) or tag_name(value[:40]) in _SIDES)
            for name, value in zip(names, values, strict=True)
        )
    )
    return tuple(zip(names, values, strict=True)) if is_tags else ()


def _split_after_colon(cell: str) -> list[str]:
    """Both players may be in one cell: `Blanc : Damon - Noir : Cloris`."""
    if not (label := _LABEL.match(cell)):
        return [cell]
    if other := _SECOND_PLAYER.search(cell, label.end()):
        value = cell[label.end() : other.start()].rstrip(" \xa0-–—,;/")
        return [label[1], value, other[0], cell[other.end() :]]
    return [label[1], cell[label.end() :]]
