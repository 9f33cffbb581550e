"""Find where each game of a score sheet begins and ends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from engine import limits
from engine.findings import UnreadableFile
from engine.importing.choices import Choices, Survey
from engine.importing.sheets.columns import UNREAD_COLUMN
from engine.importing.sheets.dates import SheetDates
from engine.importing.sheets.entries import Entry
from engine.importing.sheets.game import SheetGame
from engine.importing.sheets.other_columns import is_name
from engine.importing.starts import Start, Starts, replays
from engine.importing.text.splitting import may_end_releve, too_long, too_many_turns
from engine.notation.record import Record, Tag
from engine.notation.tags import KNOWN_TAGS

# Another value for one of these suggests another game.
_TELLING_TAGS = ("White", "Black", "Date", "Round")
# Any other known tag above a game's headings holds for the games below it too.
_OF_ONE_GAME = ("Result", "Termination", "Position", "Score", "Round")


class _Sign(Enum):
    """What suggests that a run of entries begins a game."""

    SURE = auto()  # Another game's name, or turn 1.
    LIKELY = auto()  # Other players, or headings after an empty row.
    HEADINGS = auto()
    GAP = auto()


@dataclass
class _Run:
    sign: _Sign = _Sign.SURE
    entries: list[Entry] = field(default_factory=list)

    @property
    def line(self) -> int:
        return next((e for e in self.entries if e.is_turn), self.entries[0]).row.line


class Games:
    """The games of a sheet's entries."""

    def __init__(self, choices: Choices, survey: Survey, dates: SheetDates) -> None:
        self._survey, self._dates = survey, dates
        self._starts = Starts(choices.starts, survey)
        numbering = Tag("Numbering", choices.numbering, 1)
        self._inherited = {numbering.name: numbering} if numbering.value else {}

    def read(self, entries: Iterable[Entry]) -> Iterator[Record]:
        game: list[Entry] = []
        for run in _Runs(self._starts.lines).of(_in_order(entries)):
            start = self._start_of(run, game)
            if start is Start.YES:
                yield from self._finish(game)
                game = run.entries
            elif start is Start.NO:
                game += run.entries
            else:
                game += _with_headings_in_doubt(run.entries)
            _check_length(game)
        yield from self._finish(game)

    def _start_of(self, run: _Run, game: list[Entry]) -> Start:
        if run.sign is _Sign.SURE:
            return Start.YES
        inherited = self._inherited

        def both() -> Record:
            return SheetGame(game + run.entries, inherited).record

        alone = SheetGame(run.entries, inherited | _tags_above(game[:1])).record
        if run.sign is _Sign.HEADINGS:
            return self._starts.after_headings(run.line, alone, both)
        if run.sign is _Sign.LIKELY:
            begins = replays(alone) or run.line in self._starts.lines
        else:
            begins = self._starts.after_gap(
                run.line, lambda: SheetGame(game, inherited).record, alone, both
            )
        return Start.YES if begins else Start.NO

    def _finish(self, entries: list[Entry]) -> Iterator[Record]:
        """Rows that are all unused are an empty form, and no game."""
        _check_turns(entries)
        if any(entry.is_turn or (entry.others and not entry.is_unused) for entry in entries):
            game = SheetGame(entries, self._inherited, self._dates)
            self._survey.add_roles(game.others.roles)
            self._survey.notices += game.others.notices
            if game.record.entries or game.record.tags:
                yield game.record
        self._inherited = self._inherited | _tags_above(entries)
        self._starts.begin_game()


def _tags_above(entries: list[Entry]) -> dict[str, Tag]:
    """Return the tags above these entries' headings that hold for later games too."""
    tags = (tag for entry in entries if entry.heading for tag in entry.heading.tags.values())
    return {
        tag.name: tag for tag in tags if tag.name in KNOWN_TAGS and tag.name not in _OF_ONE_GAME
    }


def _with_headings_in_doubt(entries: list[Entry]) -> list[Entry]:
    return [
        replace(entry, heading=replace(entry.heading, in_doubt=True)) if entry.heading else entry
        for entry in entries
    ]


def _check_length(entries: list[Entry]) -> None:
    if len(entries) > limits.GAME_LINES:
        _check_turns(entries)
        raise too_long(entries[-1].row.line)


def _check_turns(entries: list[Entry]) -> None:
    turns = [entry for entry in entries if entry.is_turn]
    if len(turns) > limits.GAME_TURNS:
        raise too_many_turns(turns[limits.GAME_TURNS].row.line)


def _in_order(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Refuse a sheet that was sorted by turn, or upside down, since it would fall into scraps."""
    reached: dict[str, int] = {}
    name, numbers = "", (0, 0, 0)
    for entry in entries:
        if entry.is_turn and entry.number is not None:
            is_same_game = entry["game"] in ("", name)
            name, numbers = entry["game"] or name, (*numbers[1:], entry.number)
            is_resumed = not is_same_game and reached.get(name) == entry.number - 1
            if is_resumed or (is_same_game and numbers == (3, 2, 1)):
                raise UnreadableFile("rows-out-of-order", line=entry.row.line)
            reached[name] = entry.number
        yield entry


class _Runs:
    """Cuts the entries wherever a game could begin, and on the lines that the user chose."""

    def __init__(self, chosen: set[int]) -> None:
        self._chosen, self._run = chosen, _Run()
        # Headings and titles wait, since they go with the turn that follows them.
        self._waiting: list[Entry] = []
        self._name = ""
        self._told: dict[str, str] = {}
        self._last_turn: Entry | None = None

    def of(self, entries: Iterable[Entry]) -> Iterator[_Run]:
        for entry in entries:
            name = "" if entry.is_total else entry["game"]
            is_renamed = bool(name and self._name and name != self._name)
            if entry.is_turn or is_renamed:
                yield from self._add_turn(entry, name, is_renamed)
            else:
                self._add_other(entry, name)
            _check_length(self._run.entries)
        self._run.entries += self._waiting
        yield self._run

    def _add_other(self, entry: Entry, name: str) -> None:
        stands_apart = entry.after_gap and not (entry.is_total or entry.is_unused)
        if name and not self._last_turn:  # A game may have a name, and no turn at all.
            self._name = name
            self._run.entries += [*self._waiting, entry]
            self._waiting = []
        elif self._waiting or entry.heading or entry.is_title or stands_apart:
            self._waiting.append(entry)
        else:
            self._run.entries.append(entry)

    def _add_turn(self, entry: Entry, name: str, is_renamed: bool) -> Iterator[_Run]:
        telling = _telling_tags(self._waiting, entry)
        if sign := _Sign.SURE if is_renamed else self._sign_of(entry, telling):
            yield self._run
            self._run = _Run(sign)
            if sign is not _Sign.GAP:
                self._told, self._last_turn = {}, None
            if sign is _Sign.SURE:
                self._name = ""
        self._run.entries += [*self._waiting, entry]
        self._name, self._told, self._waiting = name or self._name, telling | self._told, []
        if entry.is_turn and not entry[UNREAD_COLUMN]:
            self._last_turn = entry

    def _sign_of(self, entry: Entry, telling: dict[str, str]) -> _Sign | None:
        if not (last := self._last_turn):
            return None
        has_changed = any(self._told.get(tag, value) != value for tag, value in telling.items())
        is_titled = any(each.is_title and not each.heading for each in self._waiting)
        is_headed = is_titled or any(each.heading for each in self._waiting)
        is_apart = is_titled or any(each.after_gap for each in (*self._waiting, entry))
        if entry.number == 1:
            goes_on = self._goes_on_at_one(last, is_headed, is_apart)
            return None if goes_on and not has_changed else _Sign.SURE
        if entry.number is None and (sign := self._unnumbered(has_changed, is_headed, is_apart)):
            return sign
        return _Sign.SURE if entry.row.line in self._chosen - {last.row.line} else None

    def _goes_on_at_one(self, last: Entry, is_headed: bool, is_apart: bool) -> bool:
        """Turn 1 comes again in a game that is numbered in pairs, or by relevés."""
        if last.number == 1 and not is_headed:
            return True
        is_same_game = bool(self._name) or not (is_apart or is_headed)
        return is_same_game and may_end_releve(last["play"] + last["throw"])

    def _unnumbered(self, has_changed: bool, is_headed: bool, is_apart: bool) -> _Sign | None:
        if has_changed:
            return _Sign.LIKELY
        if self._name:
            return None
        if is_headed:
            return _Sign.LIKELY if is_apart else _Sign.HEADINGS
        return _Sign.GAP if is_apart else None


def _telling_tags(above: list[Entry], turn: Entry) -> dict[str, str]:
    headings = (entry.heading for entry in above if entry.heading)
    tags = {tag.name: tag.value for heading in headings for tag in heading.tags.values()}
    tags |= {column.tag: cell for column, cell in turn.others.items() if is_name(column, cell)}
    return {name: tags[name] for name in _TELLING_TAGS if name in tags}
