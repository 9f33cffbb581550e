"""How a file is to be read. The importer proposes each choice that the user does not make."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.files.cells import Row, column_index
from engine.files.text import checked_encoding
from engine.findings import NOTICE, Finding, LawError, UnreadableFile
from engine.importing.dates import DAY_FIRST, MONTH_FIRST
from engine.importing.sheets.columns import ROLES, TAG_FOR, Column, Roles
from engine.notation.folding import fold
from engine.referee.results import UNFINISHED

ALL, NONE = "all", "none"
FILL_DOWN = "down"
FINISHED = "finished"
SHORT_ENDINGS = (FINISHED, UNFINISHED)
DATE_ORDERS = (DAY_FIRST, MONTH_FIRST)

# These notices tell of what the importer left out of a file, or chose for it.
NOTICES_ON_FILE = (
    *("sheet-hidden", "sheet-skipped", "column-hidden", "row-hidden", "second-table"),
    *("column-varies", "date-as-year", "dates-unsettled", "filled-down", "game-may-begin"),
    *("winner-as-white", "bye"),
)

_ROLE_FOR_TAG = {tag: role for role, tag in TAG_FOR.items()}
_ROW = "[1-9][0-9]{0,6}"
_GAME = "[1-9][0-9]{0,15}"
_GAMES = (f"{_GAME}(?:,{_GAME})*|{ALL}|{NONE}", f"41,57, {ALL}, {NONE}")
_FORMS = {
    "headings": (f"{_ROW}|{NONE}", f"3, {NONE}"),
    "dates": ("|".join(DATE_ORDERS), ", ".join(DATE_ORDERS)),
    "starts": (f"{_ROW}(?:,{_ROW})*|{ALL}|{NONE}", f"9,15, {ALL}, {NONE}"),
    "fill": (f"{FILL_DOWN}|{NONE}", f"{FILL_DOWN}, {NONE}"),
    "update": _GAMES,
    "correct": _GAMES,
    "short": ("|".join(SHORT_ENDINGS), ", ".join(SHORT_ENDINGS)),
}
# These say what an archive is to do with a file's results. They do not change how it is read.
ABOUT_STORING = frozenset({"update", "correct", "short"})


class Choices(NamedTuple):
    """What the user says of a file, as the options of the commands spell it.

    encoding: the name of a text's encoding.
    columns: the roles of a sheet's columns, such as `C=dice,Notes=comment`.
    numbering: the numbering of the games that name none.
    headings: the number of the row that holds a sheet's headings, or `none`.
    dates: `day-first` or `month-first`, for dates such as 07/03/2026.
    starts: the rows or lines on which a game begins. It may be `all` or `none` of those in doubt.
    fill: `down` if an empty date or event in a sheet of results repeats the one above, or `none`.
    update: the ids of the stored results whose score the file may change, or `all` or `none`.
    correct: the same, for those of which a row is a probable correction.
    short: `finished` or `unfinished`, for results in which nobody has the trous that end a game.
    """

    encoding: str = ""
    columns: str = ""
    numbering: str = ""
    headings: str = ""
    dates: str = ""
    starts: str = ""
    fill: str = ""
    update: str = ""
    correct: str = ""
    short: str = ""

    @property
    def roles(self) -> Roles:
        return _read_roles(self.columns)

    def as_json(self) -> dict[str, str]:
        """Return the choices that were made, as an upload keeps them."""
        return {name: value for name, value in self._asdict().items() if value}


def check_choice(name: str, value: str) -> None:
    """Raises UnreadableFile if a field of `Choices` cannot have this value."""
    if name == "encoding":
        checked_encoding(value)
    elif name == "columns":
        _read_roles(value)
    elif name in _FORMS and not re.fullmatch(_FORMS[name][0], value):
        raise UnreadableFile("no-such-choice", recorded=value, expected=_FORMS[name][1])


def _read_roles(text: str) -> Roles:
    """Read `C=dice,Notes=comment`, or a role for each column in order: `turn,side,dice,play`."""
    roles: dict[int | str, str] = {}
    for place, part in enumerate(text.split(",") if text.strip() else ()):
        name, equals, role = (each.strip() for each in part.rpartition("="))
        is_reversed = name in ROLES and role not in ROLES
        if is_reversed or (name.lower() in ROLES and role.lower() not in ROLES):
            name, role = role, name
        if (role or equals) and role.lower() not in ROLES:
            raise UnreadableFile("no-such-role", recorded=part.strip(), expected=", ".join(ROLES))
        if re.fullmatch("[A-Z]{1,2}", name):
            roles[column_index(name)] = role.lower()
        elif role:
            roles[fold(name) or place] = role.lower()
    return roles


@dataclass
class Survey:
    """What the importer found in a file as it read it, and so what it proposes and asks.

    form: the encoding of a text, or the kind of a workbook.
    rows, columns, heading_line: the first rows of the first table, and how it is headed.
    is_sheet: whether that table was read as one, and not as lines of text.
    roles: what the columns without a known heading turned out to hold.
    date_order: the order of day and month that the dates themselves show.
    ambiguous_date: the first date that could be read in either order.
    doubtful_starts: the rows on which a game could either begin or go on.
    has_gaps: whether a date or an event is typed once above several results.
    notices: remarks on the file, which are no part of any game.
    """

    form: str = ""
    rows: list[Row] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    heading_line: int = 0
    is_sheet: bool = False
    roles: dict[Column, str] = field(default_factory=dict)
    date_order: str = ""
    ambiguous_date: str = ""
    doubtful_starts: list[int] = field(default_factory=list)
    has_gaps: bool = False
    notices: list[Finding] = field(default_factory=list)

    def notice(self, line: int, law: str, **facts: object) -> None:
        self.notices.append(LawError(law, **facts).at(NOTICE, line))

    def ask_about_date(self, text: str, line: int, order: str) -> None:
        """Note a date that depends on the order of day and month, which may still be unknown."""
        if not self.ambiguous_date and not order:
            self.notice(line, "dates-unsettled", recorded=text)
        self.ambiguous_date = self.ambiguous_date or text

    def take_notices(self) -> list[Finding]:
        """Return the notices since the last call."""
        taken, self.notices = self.notices, []
        return taken

    def add_roles(self, roles: Mapping[Column, str]) -> None:
        """Note what columns hold. The first game settles what is shown."""
        for column, role in roles.items():
            shown = _ROLE_FOR_TAG.get(column.tag, role) if role == "tag" else role
            self.roles.setdefault(column, shown)
