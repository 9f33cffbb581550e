"""Go down a score sheet page by page. A page is a row of headings and the rows under it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from engine.files.cells import ERROR, Row
from engine.importing.choices import NONE, Choices, Survey
from engine.importing.sheets.columns import Column
from engine.importing.sheets.entries import Cell, Entry, Heading
from engine.importing.sheets.headings import columns_in, is_dice
from engine.importing.sheets.layout import Layout
from engine.importing.sheets.tag_rows import foot_tags, tags_in
from engine.notation.tokens import SIDES

_CLOSING = ("Result", "Termination")


class Pages:
    """The entries of a sheet, in the order of play."""

    def __init__(self, rows: Iterable[Row], choices: Choices, survey: Survey) -> None:
        self._rows, self._survey = rows, survey
        self._roles, self._chosen_row = choices.roles, choices.headings
        self._layout: Layout | None = None
        self._first_heading = self._heading = Row(0, {})
        self._page: list[Row] = []
        # These rows hold no turn, and may turn out to stand above the next headings.
        self._loose: list[Row] = []

    def __iter__(self) -> Iterator[Entry]:
        for row in self._rows:
            if self._layout and self._layout.holds_turn(row) and not tags_in(row):
                yield from self._add_turns(self._layout, row)
            elif columns := self._columns_headed_by(row):
                yield from self._begin_page(row, columns)
            elif row.hidden:
                self._survey.notice(row.line, "row-hidden", recorded=row.line)
            else:
                self._loose.append(row)
        if self._layout:
            rest = [row for row in self._loose if not foot_tags(row)]
            yield from self._layout.entries(self._page + rest)
            yield from (Entry(row, foot=tags) for row in self._loose if (tags := foot_tags(row)))

    def _columns_headed_by(self, row: Row) -> list[Column]:
        """Roles given by letter fit any row, so they make a second heading only of the same."""
        if not self._layout and self._chosen_row.isdecimal() and row.line != int(self._chosen_row):
            return []
        if (
            self._layout
            and row.cells != self._first_heading.cells
            and not columns_in(row.cells, {})
        ):
            return []
        return columns_in(row.cells, self._roles)

    def _begin_page(self, row: Row, columns: list[Column]) -> Iterator[Entry]:
        before = self._layout
        if before:
            yield from self._end_page(before)
        is_turn = (not before and self._chosen_row == NONE) or _holds_dice(columns)
        if is_turn:
            columns = [Column(c.place, role=self._roles.get(c.place, "comment")) for c in columns]
        layout = self._layout = Layout(columns, row, self._loose)
        if before and row.cells == self._heading.cells and not any(layout.sides):
            layout.sides = before.sides
        if not before:
            self._first_heading = row
        if not self._survey.is_sheet:
            self._survey.is_sheet, self._survey.columns = True, layout.columns
            self._survey.heading_line = 0 if is_turn else row.line
        yield _heading_entry(row, self._loose[: len(self._loose) - layout.rows_taken], layout)
        self._heading, self._page, self._loose = row, [row] if is_turn else [], []

    def _add_turns(self, layout: Layout, row: Row) -> Iterator[Entry]:
        """A player's tag between two turns begins a page, as if the headings came again."""
        if any(tag.name in SIDES for each in self._loose for tag in tags_in(each)):
            yield from self._end_page(layout)
            heading = self._heading._replace(line=row.line, notes={})
            yield _heading_entry(heading, self._loose, layout)
            self._loose = []
        self._page += [*self._loose, row]
        self._loose = []
        if len(layout.blocks) == 1:  # Only blocks side by side need the whole page.
            yield from layout.entries(self._page)
            self._page = []

    def _end_page(self, layout: Layout) -> Iterator[Entry]:
        """Yield a page's entries, with its totals, its unused rows and its foot."""
        loose = self._loose
        own = {e.row.line for e in layout.entries_down(loose) if e.is_total or e.is_unused}
        ends = (n for n, row in enumerate(loose, 1) if row.line in own and not tags_in(row))
        end = max(ends, default=0)
        yield from layout.entries(self._page + loose[:end])
        foot = list(takewhile(foot_tags, loose[end:]))
        below = loose[end + len(foot) :]
        if not below or below[0].cells:  # No empty row sets these tags apart from the next game.
            foot = list(takewhile(lambda row: foot_tags(row)[0].name in _CLOSING, foot))
        yield from (Entry(row, foot=foot_tags(row)) for row in foot)
        self._page, self._loose = [], loose[end + len(foot) :]


def _holds_dice(columns: list[Column]) -> bool:
    """Return whether what was taken for headings is the first turn of a sheet that has none."""
    dice = [column.heading for column in columns if column.role == "dice"]
    dice += (column.heading.partition(":")[0] for column in columns if column.role == "throw")
    return any(is_dice(cell.strip()) for cell in dice)


def _heading_entry(row: Row, above: list[Row], layout: Layout) -> Entry:
    heading = Heading(row.address(layout.columns[0].place), above)
    comments: list[str] = []
    for each in above:
        tags = {tag.name: tag for tag in tags_in(each)}
        errors = [
            Cell(each.address(p), cell) for p, cell in each.cells.items() if ERROR.fullmatch(cell)
        ]
        if tags and errors:
            heading.errors += errors
        if tags and not errors and heading.tags.keys().isdisjoint(tags):
            heading.tags |= tags
        elif each.cells:
            comments.append(each.text)
        comments += each.notes.values()
    heading.tags = layout.players | heading.tags
    comments += [*layout.titles, *row.notes.values()]
    return Entry(row, comments=comments, after_gap=bool(above), heading=heading)
