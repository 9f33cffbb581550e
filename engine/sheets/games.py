"""Find where each game of a score sheet begins and ends."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from engine import limits
from engine.findings import UnreadableFile
from engine.notation.record import Record
from engine.notation.splitting import may_end_releve
from engine.notation.tags import KNOWN_TAGS
from engine.sheets.columns import UNREAD_COLUMN, Column
from engine.sheets.layout import Entry
from engine.sheets.rewriting import MOST_REPLAYED, Rewriting, Tags, is_name, replays

_TELLING_TAGS = ("White", "Black", "Date", "Round")
_OF_ONE_GAME = ("Result", "Termination", "Position", "Score", "Round")


class _Start(Enum):
    """How surely a run of entries begins a game."""

    SURE = auto()
    LIKELY = auto()
    POSSIBLE = auto()


def read_entries(
    entries: Iterable[Entry], numbering: str, roles: dict[Column, str]
) -> Iterator[Record]:
    """Where neither names nor numbers tell whether a new game begins, the laws are asked.

    `roles` is given what each column without a role was first taken for.
    """
    game: list[Entry] = []
    inherited: Tags = {"Numbering": (1, numbering)} if numbering else {}
    replayed = 0
    for start, run in _runs(_in_order(entries)):
        if start is not _Start.SURE and not replays(
            Rewriting(run, inherited | _above(game[:1])).record()
        ):
            game += run
        elif start is _Start.POSSIBLE and (
            (replayed := replayed + len(game)) > MOST_REPLAYED
            or replays(Rewriting(game + run, inherited).record())
        ):
            heading = next(entry for entry in run if entry.tags is not None)
            game += [Entry(heading.row, heading.cells), *run]
        else:
            yield from _record(game, inherited, roles)
            inherited |= _above(game)
            game, replayed = run, 0
        _check_length(game)
    yield from _record(game, inherited, roles)


def _above(game: list[Entry]) -> Tags:
    """The tags above a game's headings that hold for the games below it too."""
    tags = (pair for entry in game for pair in (entry.tags or {}).items())
    return {name: tag for name, tag in tags if name in KNOWN_TAGS and name not in _OF_ONE_GAME}


def _check_length(game: list[Entry]) -> None:
    if len(game) > limits.GAME_LINES:
        _check_turns(game)
        facts = {"lines": limits.GAME_LINES, "limit": limits.GAME_LENGTH}
        raise UnreadableFile("game-too-long", line=game[-1].row.line, **facts)


def _check_turns(game: list[Entry]) -> None:
    turns = [entry for entry in game if entry.is_turn]
    if len(turns) > limits.GAME_TURNS:
        line = turns[limits.GAME_TURNS].row.line
        raise UnreadableFile("too-many-turns", line=line, limit=limits.GAME_TURNS)


def _record(game: list[Entry], inherited: Tags, roles: dict[Column, str]) -> Iterator[Record]:
    """Rows that are all unused are an empty form, and no game."""
    _check_turns(game)
    if any(entry.is_turn or (entry.others and not entry.is_unused) for entry in game):
        rewriting = Rewriting(game, inherited)
        roles |= rewriting.roles | roles
        record = rewriting.record()
        if record.entries or record.tags:
            yield record


def _in_order(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Refuse a sheet that was sorted by turn, or upside down: it would fall into scraps."""
    reached: dict[str, int] = {}
    name, numbers = "", (0, 0, 0)
    for entry in entries:
        if entry.is_turn and entry.number is not None:
            is_same = entry["game"] in ("", name)
            name, numbers = entry["game"] or name, (*numbers[1:], entry.number)
            if numbers == (3, 2, 1) if is_same else reached.get(name) == entry.number - 1:
                raise UnreadableFile("rows-out-of-order", line=entry.row.line)
            reached[name] = entry.number
        yield entry


def _runs(entries: Iterable[Entry]) -> Iterator[tuple[_Start, list[Entry]]]:
    start, run = _Start.SURE, list[Entry]()
    waiting: list[Entry] = []  # Headings and titles, which go with the turn that follows them.
    name, told, last = "", dict[str, str](), None
    for entry in entries:
        named = "" if entry.is_total else entry["game"]
        renamed = bool(named and name and named != name)
        if not entry.is_turn and not renamed:
            is_title = entry.is_title or (
                entry.after_gap and not (entry.is_total or entry.is_unused)
            )
            (waiting if waiting or is_title or entry.tags is not None else run).append(entry)
            name = name or (named if not last else "")
            _check_length(run)
            continue
        telling = _telling_tags([*waiting, entry])
        changed = any(told.get(tag, value) != value for tag, value in telling.items())
        begins = (
            _Start.SURE if renamed else last and _begins(entry, last, waiting, changed, bool(name))
        )
        if begins:
            yield start, run
            start, run, told, last = begins, [], {}, None
            name = name if begins is not _Start.SURE else ""
        run += [*waiting, entry]
        name, told, waiting = named or name, telling | told, []
        last = entry if entry.is_turn and not entry[UNREAD_COLUMN] else last
        _check_length(run)
    yield start, run + waiting


def _telling_tags(entries: list[Entry]) -> dict[str, str]:
    tags = {name: value for entry in entries for name, (_, value) in (entry.tags or {}).items()}
    tags |= {c.tag: cell for c, cell in entries[-1].others.items() if is_name(c, cell)}
    return {name: tags[name] for name in _TELLING_TAGS if name in tags}


def _begins(
    entry: Entry, last: Entry, above: list[Entry], changed: bool, named: bool
) -> _Start | None:
    titled = any(each.is_title and each.tags is None for each in above)
    headed = titled or any(each.tags is not None for each in above)
    apart = titled or entry.after_gap or any(each.after_gap for each in above)
    if entry.number == 1:
        in_pair = last.number == 1 and not headed
        goes_on = in_pair or (
            may_end_releve(last["play"] + last["throw"]) and (named or not (apart or headed))
        )
        return None if goes_on and not changed else _Start.SURE
    if entry.number is not None:
        return None
    if changed or (headed and apart and not named):
        return _Start.LIKELY
    return _Start.POSSIBLE if headed and not named else None
