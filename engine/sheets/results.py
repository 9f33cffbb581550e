"""A club's sheet of results, with a row for each game."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from engine.notation.comments import write_comment
from engine.notation.folding import fold
from engine.notation.markers import write_marker
from engine.notation.reader import read_as_one
from engine.notation.record import Record
from engine.notation.tags import write_tag
from engine.notation.titles import short_names
from engine.sheets.columns import Column, role_named
from engine.sheets.rows import ERROR, Row, whole_number
from engine.sheets.spoilt import TIME, figures_behind

_WHITE, _BLACK = (
    r"(?:white|blancs?|(?:(?:player|joueur) ?)?[1a])",
    r"(?:black|noirs?|(?:(?:player|joueur) ?)?[2b])",
)
_TROUS = r"(?:trous?|score|holes)"
_HEADINGS = {
    "White": rf"{_WHITE}|player|joueur",
    "Black": rf"{_BLACK}|opponent|adversaire",
    "white": rf"{_TROUS} ?(?:des |du )?{_WHITE}|{_WHITE}(?:'s)? {_TROUS}",
    "black": rf"{_TROUS} ?(?:des |du )?{_BLACK}|{_BLACK}(?:'s)? {_TROUS}",
    "Final": rf"{_TROUS}|final|score final|final score",
    "Result": "winner|vainqueur|gagnante?",
    "Event": "event|evenement|tournoi|tournament|competition|rencontre",
    "Round": "round|ronde|tour|manche",
}
_FIGURES = re.compile(r"([0-9]{1,2}) ?[-–:/] ?([0-9]{1,2})")


def result_columns(cells: Mapping[int, str]) -> dict[int, str]:
    """If this row heads results, each column's tag; or `white` and `black` for their trous."""
    if any(role_named(cell) in ("dice", "play") for cell in cells.values()):
        return {}
    columns = {}
    for place, cell in cells.items():
        heading = fold(re.sub("[_()]", " ", cell[:60]))
        known = (name for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, heading))
        columns[place] = next(known, Column(place, cell).tag)
    for name, pair in (("Final", ("white", "black")), ("White", ("White", "Black"))):
        if len(twice := [place for place, tag in columns.items() if tag == name]) == 2:
            columns |= zip(twice, pair, strict=True)
    names = set(columns.values())
    has_trous = {"white", "black"} <= names or names & {"Final", "Result"}
    return columns if has_trous and {"White", "Black"} <= names else {}


def read_results(rows: Iterable[Row]) -> Iterator[Record]:
    """A row with no player, such as a total, is a comment on the next game or else the last."""
    columns: dict[int, str] = {}
    titles: list[str] = []
    held: list[tuple[int, str]] = []
    seen = Counter[int]()
    for row in rows:
        if headed := result_columns(row.cells):
            columns = headed
        elif len(row.cells) < 2 or {"White", "Black"}.isdisjoint(map(columns.get, row.cells)):
            titles += [write_comment(row.text)] if row.cells else []
        else:
            yield from _record(held)
            tags, comments = _tags(row, columns)
            # Two games of one day can end alike, and must not pass for one.
            seen[key := hash(tuple(tags.items()))] += 1
            if seen[key] > 1:
                comments.append(f"№ {seen[key]}")
            lines = [
                *(write_tag(*tag) for tag in tags.items()),
                *titles,
                *map(write_comment, comments),
            ]
            lines += _spoilt(row, columns)
            held, titles = [(row.line, line) for line in lines], []
    yield from _record(held and held + [(held[0][0], title) for title in titles])


def _spoilt(row: Row, columns: Mapping[int, str]) -> Iterator[str]:
    """Name each cell that holds an error, and a score that became a date or a time."""
    for place, cell in row.cells.items():
        if ERROR.fullmatch(cell):
            yield write_marker("error", row.address(place), cell)
        elif (
            columns.get(place) == "Final" and figures_behind(cell) and not _FIGURES.fullmatch(cell)
        ):
            yield write_marker("time" if TIME.fullmatch(cell) else "cell", row.address(place), cell)


def _record(lines: list[tuple[int, str]]) -> Iterator[Record]:
    if lines:
        yield read_as_one((line, part) for line, text in lines for part in text.split("\n"))


def _tags(row: Row, columns: Mapping[int, str]) -> tuple[dict[str, str], list[str]]:
    tags, comments = {"Kind": "result"}, list(row.notes.values())
    for place, cell in row.cells.items():
        name = columns.get(place, "")
        name = (
            "Final"
            if name == "Result" and _FIGURES.fullmatch(cell) and cell not in ("1-0", "0-1")
            else name
        )
        if name and name not in tags and role_named(name) != "comment":
            tags[name] = cell
        else:
            comments.append(cell)
    sides = [name for name in columns.values() if name in ("White", "Black")]
    for name in ("Final", "Result"):  # Two figures stand in the order of the players' columns.
        if sides[0] == "Black" and (figures := _FIGURES.fullmatch(tags.get(name, ""))):
            tags[name] = f"{figures[2]}-{figures[1]}"
    winner = fold(tags.get("Result", ""))
    if len(named := [side for side in sides if winner in short_names(tags.get(side, ""))]) == 1:
        tags["Result"] = named[0]
    if tags.keys() & {"white", "black"}:
        if "Final" in tags:
            comments.append(tags["Final"])
        tags["Final"] = "-".join(whole_number(tags.pop(side, "?")) for side in ("white", "black"))
    return tags, comments
