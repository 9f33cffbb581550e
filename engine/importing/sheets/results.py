"""A club's sheet of results, with a row for each game."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from engine.files.cells import ERROR, Row
from engine.files.text import NUL_SIGN
from engine.findings import NOTICE, LawError
from engine.importing.builder import GameBuilder
from engine.importing.choices import NONE, Choices, Survey
from engine.importing.dates import DAY_FIRST
from engine.importing.header import FoundTag, Header
from engine.importing.sheets import endings
from engine.importing.sheets.columns import TAG_FOR, Column
from engine.importing.sheets.date_cells import figures_behind, score_behind, spoilt
from engine.importing.sheets.dates import SheetDates
from engine.importing.sheets.entries import TOTAL, row_piece
from engine.importing.sheets.other_columns import DITTO
from engine.importing.sheets.outcomes import FIGURES, SCORE_FORMS, settle_outcome, without_remark
from engine.importing.sheets.result_headings import heads_standings, result_columns
from engine.importing.tags import canonical_value
from engine.laws.ecrire import leader
from engine.notation.record import Record, Tag, Use
from engine.notation.tags import on_one_line

# These are often typed once for a whole evening.
_OF_AN_EVENING = ("Date", "Event", "Site", "Round", "Match")
# Under `Résultat`, these say who won, as in chess.
_WINS = ("1-0", "0-1")
_FIGURE = re.compile(r"[0-9]++(?:[.,][0-9]++)?(?:e|er|\.)?")


@dataclass
class _Result:
    """A row that holds a result, and the rows of titles that go with it."""

    row: Row
    columns: dict[int, Column]
    above: list[Row]
    below: list[Row] = field(default_factory=list)
    # The cells, with those that the rows above give it.
    cells: dict[int, str] = field(default_factory=dict)
    is_bye: bool = False


def read_results(rows: Iterable[Row], choices: Choices, survey: Survey) -> Iterator[Record]:
    """Yield a record for each row that holds a result."""
    tables = _Tables(choices, survey).read(rows)
    for table in tables:
        _fill_down(table, choices.fill, survey)
    results = [result for table in tables for result in table]
    typed = (
        cell
        for each in results
        for place, cell in each.cells.items()
        if _tag(each, place) == "Date"
    )
    dates, seen = SheetDates(typed, choices.dates, survey), Counter[int]()
    for result in _without_byes(results, survey):
        yield _ResultReader(result, dates).record(seen)


def _without_byes(results: list[_Result], survey: Survey) -> list[_Result]:
    """Return the games. The titles beside a bye go to the next game, or else to the last."""
    games, titles = list[_Result](), list[Row]()
    for result in results:
        if result.is_bye:
            titles += result.above + result.below
        else:
            result.above, titles = titles + result.above, []
            games.append(result)
    if games:
        games[-1].below += titles
    if byes := [result.row.line for result in results if result.is_bye]:
        survey.notice(byes[0], "bye", recorded=", ".join(f"№ {line}" for line in byes))
    return games


def _tag(result: _Result, place: int) -> str:
    """Return the tag that a column gives, or nothing if its cells are comments."""
    column = result.columns.get(place)
    return column.tag if column and (column.is_tag or not column.role) else ""


class _Tables:
    """Sorts a sheet's rows into tables of results. Each table has its own row of headings."""

    def __init__(self, choices: Choices, survey: Survey) -> None:
        self._roles, self._chosen_row, self._survey = choices.roles, choices.headings, survey
        self._tables: list[list[_Result]] = []
        self._heading = Row(0, {})
        self._columns: dict[int, Column] = {}
        self._titles: list[Row] = []
        self._in_standings = False

    def read(self, rows: Iterable[Row]) -> list[list[_Result]]:
        """A row with no player, such as a total, is a comment on the next game or else the last."""
        for row in rows:
            is_heading = self._begin_table(row)
            if row.cells and not is_heading:
                self._add(row)
        if last := next((table[-1] for table in reversed(self._tables) if table), None):
            last.below = self._titles
        return self._tables

    def _begin_table(self, row: Row) -> bool:
        """Begin a table if this row can. Return whether the row holds its headings."""
        is_first = not self._tables
        if is_first and self._chosen_row.isdecimal() and row.line != int(self._chosen_row):
            return False
        # Roles given by letter fit any row, so they make a second heading only of the same.
        roles = self._roles if is_first or row.cells == self._heading.cells else {}
        if not (columns := result_columns(row.cells, roles)):
            return False
        is_result = self._chosen_row == NONE or (not self._chosen_row and _holds_score(columns))
        if is_result := is_result and is_first:
            columns = [Column(c.place, role=self._roles.get(c.place, "comment")) for c in columns]
        else:
            self._heading = row
        if not self._survey.is_sheet:
            self._survey.is_sheet, self._survey.columns = True, columns
            self._survey.heading_line = 0 if is_result else row.line
        if not any(column.role == "white" for column in columns):
            self._survey.notice(row.line, "winner-as-white")
        self._columns, self._in_standings = {column.place: column for column in columns}, False
        self._tables.append([])
        return not is_result

    def _add(self, row: Row) -> None:
        players = self._players(row)
        if not self._in_standings and self._tables and self._is_standing(row, players):
            self._in_standings = True
            self._survey.notice(row.line, "second-table", recorded=row.line)
        is_total = any(map(TOTAL.match, players if len(players) == 2 else row.cells.values()))
        is_result = len(row.cells) > 1 and players and not is_total
        if self._in_standings and not (is_result and self._is_whole_result(row, players)):
            return
        if is_result:
            is_bye = endings.is_bye(players, row.cells.values())
            self._tables[-1].append(_Result(row, self._columns, self._titles, is_bye=is_bye))
            self._titles, self._in_standings = [], False
        elif row.hidden:
            self._survey.notice(row.line, "row-hidden", recorded=row.line)
        else:
            self._titles.append(row)

    def _players(self, row: Row) -> list[str]:
        roles = {column.role for column in self._columns.values()}
        wanted = ("white", "black") if "white" in roles else ("winner", "loser")
        places = [place for place, column in self._columns.items() if column.role in wanted]
        return [row.cells[place] for place in places if place in row.cells]

    def _is_standing(self, row: Row, players: list[str]) -> bool:
        """A row of standings has headings of its own, or a figure where one player should be."""
        figures = sum(bool(_FIGURE.fullmatch(player)) for player in players)
        is_mixed = len(players) == 2 and figures == 1
        return bool(self._tables[-1]) and (is_mixed or heads_standings(row.cells))

    def _is_whole_result(self, row: Row, players: list[str]) -> bool:
        """Return whether the results go on, after some standings, with two players' names."""
        are_names = len(players) == 2 and not any(map(_FIGURE.fullmatch, players))
        return are_names and not heads_standings(row.cells)


def _holds_score(columns: list[Column]) -> bool:
    """Return whether what was taken for headings is the first result of a sheet that has none."""
    roles = ("final", "white-trous", "black-trous", "date")
    return any(c.role in roles and not c.guessed and c.heading[:1].isdigit() for c in columns)


def _fill_down(table: list[_Result], choice: str, survey: Survey) -> None:
    """Give each result the cells that are merged down to it, or typed once above it."""
    for result in table:
        result.cells = {**result.row.merged, **result.row.cells}
    for place, column in table[0].columns.items() if table else ():
        if _tag(table[0], place) in _OF_AN_EVENING:
            gaps = _fill_column(table, place, choice)
            survey.has_gaps = survey.has_gaps or bool(gaps)
            if gaps and not choice:
                survey.notice(
                    gaps[0], "filled-down", column=column.letters, recorded=column.heading
                )


def _fill_column(table: list[_Result], place: int, choice: str) -> list[int]:
    """Fill a column's ditto marks and gaps from above, and return the rows of the gaps.

    Where the column repeats a value on the next row, an empty cell is meant to be empty. It is
    then no gap, unless the user has made a choice.
    """
    typed = [result.cells.get(place) for result in table]
    may_have_gaps = bool(choice) or not any(one and one == other for one, other in pairwise(typed))
    gaps = []
    for above, result in pairwise(table):
        if not (value := above.cells.get(place)):
            continue
        cell = result.cells.get(place)
        if is_gap := may_have_gaps and not cell:
            gaps.append(result.row.line)
        if cell in DITTO or (is_gap and choice != NONE):
            result.cells[place] = value
    return gaps


class _ResultReader:
    def __init__(self, result: _Result, dates: SheetDates) -> None:
        self._result, self._dates, self._line = result, dates, result.row.line
        self._builder = GameBuilder(())
        self._source = [row_piece(Use.COMMENT, row) for row in result.above]
        self._source.append(row_piece(Use.TAG, result.row))
        self._tags, self._comments = {"Kind": "result"}, list(result.row.notes.values())

    def record(self, seen: Counter[int]) -> Record:
        """`seen` counts the results so far, since two games of one day can end alike."""
        result, builder = self._result, self._builder
        for place, cell in sorted(result.cells.items()):
            self._read_cell(place, cell)
        tags = self._settled_tags()
        seen[key := hash(tuple(tags.items()))] += 1
        count = [f"№ {seen[key]}"] if seen[key] > 1 else []
        above, below = ([row.text for row in rows] for rows in (result.above, result.below))
        builder.add_comments([*above, *self._comments, *count, *below])
        if any(NUL_SIGN in text for text in (*result.cells.values(), *above, *below)):
            builder.remarks.append(LawError("nul").at("syntax", self._line))
        found = []
        for name, value in tags.items():
            tag, notices = self._dates.settled(Tag(name, on_one_line(value), self._line))
            found.append(FoundTag(tag, 0))
            builder.remarks += notices
        self._source += (row_piece(Use.COMMENT, row) for row in result.below)
        return builder.record(Header(found))._replace(source=tuple(self._source), from_sheet=True)

    def _read_cell(self, place: int, cell: str) -> None:
        name, column = _tag(self._result, place), self._result.columns.get(place)
        if column and column.role == "ignore":
            return
        if ERROR.fullmatch(cell):
            self._refuse(place, cell)
        elif name in ("Final", "Result") and not FIGURES.fullmatch(cell) and figures_behind(cell):
            if not score_behind(cell, "") and score_behind(cell, DAY_FIRST):
                self._dates.ask_about(cell, self._line)
            if score := score_behind(cell, self._dates.order):
                cell = score
            else:
                self._refuse(place, cell)
            name = "Final"
        if name == "Result" and (figures := FIGURES.fullmatch(without_remark(cell)[0])):
            if (win := "-".join(figures.groups())) in _WINS:
                self._comments += without_remark(cell)[1]
                cell = win
            else:
                name = "Final"
        if name and name not in self._tags:
            self._tags[name] = cell
        else:
            self._comments.append(cell)

    def _refuse(self, place: int, cell: str) -> None:
        address = self._result.row.address(place)
        if fault := spoilt(address, cell):
            if fault.law == "spreadsheet-date":
                fault = LawError("score-as-date", **fault.facts)
            self._builder.add_unread(f"{address}: {cell}", fault.at("syntax", self._line))
            self._source.append(row_piece(Use.FINDING, self._result.row))

    def _settled_tags(self) -> dict[str, str]:
        """Return the tags, with all that the cells say of the outcome in its usual form."""
        for name, pattern in SCORE_FORMS.items():
            if name in self._tags:
                self._tags[name], remarks = without_remark(self._tags[name], pattern)
                self._comments += remarks
        typed_score = self._tags.get("Final", "")
        self._put_white_first()
        endings.take_forfeit(self._tags, self._comments)
        tags, remarks = settle_outcome(self._tags)
        self._comments += remarks
        if typed_score and TAG_FOR["white-trous"] not in self._tags:
            self._follow_winner(tags, typed_score)
        endings.settle_forfeit(tags)
        endings.settle_variant(tags)
        has_column = any(column.role == "bredouille" for column in self._result.columns.values())
        endings.settle_bredouille(tags, self._comments, has_column=has_column)
        return tags

    def _follow_winner(self, tags: dict[str, str], typed_score: str) -> None:
        """A score in one cell may be typed winner first, so a named winner settles its order."""
        score, named = endings.score_of(tags), canonical_value("Result", tags.get("Result", ""))
        if score and (ahead := leader(score)) and named == ahead.other.title():
            tags["Final"] = f"{score.black.trous}-{score.white.trous}"
            notice = LawError(
                "score-winner-first", winner=tags.get(named, named), recorded=typed_score
            )
            self._builder.remarks.append(notice.at(NOTICE, self._line))

    def _put_white_first(self) -> None:
        """Two figures stand in the order of the players' columns, and are stored White's first."""
        tags, roles = self._tags, [column.role for column in self._result.columns.values()]
        if "white" not in roles:
            _take_winner_as_white(tags)
        elif roles.index("black") < roles.index("white"):
            for name in ("Final", "Result"):
                if figures := FIGURES.fullmatch(tags.get(name, "")):
                    tags[name] = f"{figures[2]}-{figures[1]}"


def _take_winner_as_white(tags: dict[str, str]) -> None:
    """The higher figure of the score is the winner's, in whichever order it was typed."""
    tags["White"], tags["Black"] = tags.pop("Result", ""), tags.pop(TAG_FOR["loser"], "")
    tags["Result"] = "White"
    if figures := FIGURES.fullmatch(tags.get("Final", "")):
        tags["Final"] = "-".join(sorted(figures.groups(), key=int, reverse=True))
