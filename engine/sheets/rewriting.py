"""Rewrite one game's entries as the lines of a record, each line keeping its row's number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from engine.findings import NOTICE, Finding, LawError
from engine.laws.breaches import fits_dice
from engine.laws.score import Score
from engine.notation import words
from engine.notation.comments import write_comment
from engine.notation.feed import Line
from engine.notation.folding import fold
from engine.notation.markers import write_marker
from engine.notation.reader import read_as_one
from engine.notation.record import Record, Turn
from engine.notation.tags import write_tag
from engine.notation.titles import short_names
from engine.notation.turns import read_dice
from engine.referee.game import replay
from engine.sheets.columns import UNREAD_COLUMN, Column
from engine.sheets.layout import Entry
from engine.sheets.rows import ERROR, UNCOMPUTED, whole_number
from engine.sheets.spoilt import TIME, figures_behind

Tags = dict[str, tuple[int, str]]

# Each trial replays the game so far, so the turns replayed for one game are bounded.
MOST_REPLAYED = 20_000
_CLOSING = ("Result", "Termination")
_FIGURES = re.compile(r"[0-9][0-9 /.,b-]*+")
_NO_NAME = re.compile(r"(?:[-+0-9 /.,]++(?:pts?|points?|trous?|[btp])?)*+[bx]?\W*+", re.IGNORECASE)
_DITTO = {'"', "〃", "»", "id.", "idem"}


def is_name(column: Column, value: str) -> bool:
    """Under `Blanc` and `Noir`, points and crosses are no names, unless the column is a tag."""
    return (
        column.role == "tag"
        or column.tag not in ("White", "Black")
        or not _NO_NAME.fullmatch(value)
    )


def replays(record: Record) -> bool:
    return len(replay(record).turns) == len(record.entries)


class Rewriting:
    """`inherited` are the tags that the game has unless it gives its own."""

    def __init__(self, entries: list[Entry], inherited: Tags) -> None:
        self.tags: Tags = {}
        self.notices: list[Finding] = []
        self.roles: dict[Column, str] = {}
        self.sides: set[str] = set()  # What a row may call a side, folded.
        self.lines: list[Line] = []
        self.replayed = 0
        headings = [pair for entry in entries for pair in (entry.tags or {}).items()]
        self._sort_columns(
            [entry for entry in entries if entry.tags is None], inherited | dict(headings)
        )
        own = [*self.tags.items(), *headings]
        given = dict(own)
        own += [pair for pair in inherited.items() if pair[0] not in given]
        self.head = [(line, write_tag(name, value)) for name, (line, value) in own]
        last_turn = max((n for n, entry in enumerate(entries) if entry.is_turn), default=-1)
        for n, entry in enumerate(entries):
            for text in self._lines_of(entry, in_play=n < last_turn):
                self.lines += [(entry.row.line, part) for part in text.split("\n")]

    def record(self) -> Record:
        record = read_as_one([*self.head, *self.lines])
        return record._replace(remarks=(*record.remarks, *self.notices))

    def _sort_columns(self, entries: list[Entry], inherited: Tags) -> None:
        """A column is a tag only if it has one value, which is there from the first row."""
        cells: dict[Column, list[Entry]] = defaultdict(list)
        used = [entry for entry in entries if entry.is_turn] or entries
        for entry in entries:
            if not entry.is_total and (not entry.is_unused or used is entries):
                for column in entry.others:
                    cells[column].append(entry)
        varying = []
        for column, holders in cells.items():
            values = {e.others[column] for e in holders if e.others[column] not in _DITTO}
            value, line = holders[0].others[column], holders[0].row.line
            from_start = line <= used[0].row.line or column.role == "tag" or column.tag in _CLOSING
            if column.role == "comment":  # Unless it is a tag that an export repeats on each row.
                from_start = len(holders) == len(entries) > 2 and not column.heading.islower()
            is_tag = len(values) == 1 and from_start and column.tag and column.tag not in self.tags
            if column.tag == "Score" and column.role != "tag" and not _is_score(value):
                is_tag = False
            if is_tag and is_name(column, value) and not ERROR.fullmatch(value):
                self.tags[column.tag], self.roles[column] = (line, value), "tag"
            elif column.role != "comment":
                varying.append((column, values, line))
        players = (dict(inherited) | self.tags).get
        self.sides = {
            *words.SIDES,
            *(n for s in ("White", "Black") for n in short_names(players(s, (0, ""))[1])),
        }
        named = {fold(entry["side"] or entry.side) for entry in used} - {""}
        crossed = [] if named else _crossed(cells, used)
        for column, values, line in varying:
            sides = [fold(entry.others[column]) in self.sides for entry in cells[column]]
            if column in crossed:
                self.roles[column] = "cross"
            elif named.isdisjoint(self.sides) and 2 * sum(sides) > len(sides):
                self.roles[column], named = "side", self.sides
                self._name_players(column, cells[column])
            elif column.tag == "Score" and all(map(_is_score, values)):
                self.roles[column] = "score"
            else:
                self.roles[column] = "comment"
                varies = LawError("column-varies", recorded=column.heading, column=column.letters)
                self.notices.append(varies.at(NOTICE, line))

    def _name_players(self, colours: Column, entries: list[Entry]) -> None:
        """Names that always go with one colour are the players'."""
        pairs = {(words.SIDES.get(fold(e.others[colours])), e["side"]) for e in entries}
        if len(pairs) == len(dict(pairs)) == len({name for _, name in pairs}):
            for side, name in sorted(pairs, key=str, reverse=True):
                if side and name:
                    self.tags.setdefault(side.title(), (entries[0].row.line, name))
                    self.sides.add(fold(name))

    def _lines_of(self, entry: Entry, *, in_play: bool) -> Iterator[str]:
        yield from (write_tag(*tag) for tag in entry.foot)
        yield from (_cell_marker(*error) for error in entry.errors)
        if entry.is_total:
            yield write_comment(entry.row.text)
            return
        if entry["headings"] and entry.tags is None:
            yield _marker("headings", entry, "headings")
        if stray := entry.stray_dice:
            yield write_marker("unheaded", entry.row.address(stray.place), entry.others[stray])
        comments, given = [], {}
        for column, cell in entry.others.items():
            role = self.roles.get(column)
            if entry.is_unused and column.role != "comment" and _FIGURES.fullmatch(cell):
                continue  # A running total, carried down the form.
            if ERROR.fullmatch(cell):
                yield _cell_marker(entry.row.address(column.place), cell)
            elif role in ("side", "score") and entry.is_turn:
                given[role] = cell
            elif role == "cross" and entry.is_turn:
                given["side"] = column.tag
            elif role in (None, "comment") or not (role == "tag" or entry.is_unused):
                comments.append(cell if column.role == "comment" else f"{column.heading}: {cell}")
        for role in ("game", "turn") if entry.is_turn else ("turn", "side"):
            is_prefilled = entry[role] == UNCOMPUTED and role != "game"
            if ERROR.fullmatch(entry[role]) and not is_prefilled:
                yield _marker("error", entry, role)
        side = "" if ERROR.fullmatch(entry["side"]) else entry["side"]
        has_side = fold(side) in self.sides and (entry.number is not None or not entry["turn"])
        is_told = ("side" not in given or fold(side) in self.sides) if entry.is_turn else has_side
        if side and not is_told:
            comments.insert(0, side)
        if entry.is_turn and not (side or given.get("side")) and fold(entry["turn"]) in self.sides:
            given["side"] = entry["turn"]  # `Tour` is also whose turn it is.
        elif entry["turn"] and entry.number is None and not ERROR.fullmatch(entry["turn"]):
            comments.insert(0, entry["turn"])
        parts = [write_comment(comment) for comment in comments + entry.comments]
        stray_marks = not entry.is_unused and (entry["marks"] or entry["gives"])
        if entry[UNREAD_COLUMN]:
            parts.insert(0, entry.cells[UNREAD_COLUMN][0][1])
        elif stray_marks and not (entry.is_turn or in_play or entry.number):  # A sum with no label.
            parts = [write_comment(entry.row.text)]
        elif entry.is_turn or stray_marks or (in_play and entry.is_unused and has_side):
            parts.insert(0, self._turn(entry, given))
        if parts:
            yield " ".join(parts)

    def _turn(self, entry: Entry, given: dict[str, str]) -> str:
        cells = {
            role: _marker("error", entry, role) if ERROR.fullmatch(entry[role]) else entry[role]
            for role in ("side", "play", "throw", "marks", "gives", "score")
        }
        side = given.get("side") or cells["side"] or entry.side
        start = " ".join(filter(None, ["" if entry.number is None else f"{entry.number}.", side]))
        score = cells["score"] or given.get("score")
        clauses = "".join(
            f"; {role} {whole_number(cells[role])}" for role in ("marks", "gives") if cells[role]
        )
        clauses += f"; score {score}" if score else ""
        if cells["throw"]:
            return f"{start} {cells['throw']}{clauses}"
        throws, plays = _throws(entry), _plays(entry) or [cells["play"]]
        if not throws:
            kind = _kind_of_fault(entry["dice"], otherwise="dice")
            return f"{start} {_marker(kind, entry, 'dice')}: {cells['play']}{clauses}".lstrip()
        readings = [f"{dice}: {play}" for dice in throws for play in plays]
        if len(readings) > 1 or _plays(entry):
            # The first test needs no position, and usually settles the matter.
            readings = [each for each in readings if self._fits(each)]
        if len(readings) > 1 and self.replayed < MOST_REPLAYED:
            self.replayed += len(readings) * len(self.lines)
            so_far = [*self.head, *self.lines]
            readings = [r for r in readings if replays(read_as_one([*so_far, (0, f"{start} {r}")]))]
        if len(readings) != 1:
            role = "dice" if len(throws) > 1 else "play"
            marker = _marker(_kind_of_fault(entry[role], otherwise="cell"), entry, role)
            readings = [
                f"{marker}: {entry['play']}" if role == "dice" else f"{throws[0]}: {marker}"
            ]
        return f"{start} {readings[0]}{clauses}".lstrip()

    def _fits(self, reading: str) -> bool:
        numbering = [line for line in self.head[:100] if line[1].startswith("[Numbering ")]
        for side in ("White", "Black"):
            turn = read_as_one([*numbering, (0, f"1. {side} {reading}")]).entries[-1]
            if isinstance(turn, Turn) and (
                not isinstance(turn.play, tuple) or fits_dice(turn.play, turn.dice)
            ):
                return True
        return False


def _crossed(cells: dict[Column, list[Entry]], turns: list[Entry]) -> list[Column]:
    """The columns `Blanc` and `Noir`, if each turn has a cross in one of them."""
    columns = [column for column in cells if column.tag in ("White", "Black")]
    signs = ([fold(e.others[c]) for c in columns if c in e.others] for e in turns)
    return columns if all(each in (["x"], ["×"], ["✓"], ["*"]) for each in signs) else []


def _is_score(cell: str) -> bool:
    try:
        Score.parse(cell)
    except LawError:
        return False
    return True


def _throws(entry: Entry) -> list[str]:
    """What the dice may be: as typed or, if they became a date or a time, each reading of it."""
    typed = "-".join(
        whole_number(" ".join(cell.split())) for _, cell in entry.cells.get("dice", ())
    )
    readings = ["-".join(map(str, run)) for run in figures_behind(typed)]
    throws = {}
    for reading in readings or [typed]:
        with suppress(LawError):
            dice = read_dice(reading)
            throws[dice] = str(dice) if readings else typed
    return list(throws.values())


def _plays(entry: Entry) -> list[str]:
    """Each reading of a play that became a date or a time. None if it did not."""
    cells = [cell for _, cell in entry.cells.get("play", ())][:2]
    runs = [figures_behind(cell) for cell in cells]
    moves = [
        ["-".join(map(str, run)) for run in own] or [cell]
        for own, cell in zip(runs, cells, strict=True)
    ]
    return [" ".join(play) for play in product(*moves)] if any(runs) else []


def _kind_of_fault(cell: str, otherwise: str) -> str:
    if ERROR.fullmatch(cell):
        return "error"
    return "time" if TIME.fullmatch(cell) else "cell" if figures_behind(cell) else otherwise


def _marker(kind: str, entry: Entry, role: str) -> str:
    place = entry.cells[role][0][0] if role in entry.cells else entry.dice_place
    address = entry.row.address(place)
    return (
        _cell_marker(address, entry[role])
        if kind == "error"
        else write_marker(kind, address, entry[role])
    )


def _cell_marker(address: str, error: str) -> str:
    return write_marker("formula" if error == UNCOMPUTED else "error", address, error)
