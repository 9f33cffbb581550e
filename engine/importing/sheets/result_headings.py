"""Propose the roles of the columns of a sheet of results from their headings."""

import re
from collections.abc import Mapping

from engine.importing.sheets.columns import Column, Roles, given_role
from engine.importing.sheets.headings import role_named
from engine.notation.folding import fold

_PLAYER = "(?:(?:player|joueur|joueuse|nom|name|j) ?)?"
_WHITE = f"(?:{_PLAYER}(?:white|blancs?|[1a])|(?:premier|1er|first|1st)(?: joueur| player)?)"
_BLACK = (
    f"(?:{_PLAYER}(?:black|noirs?|[2b])|(?:second|deuxieme|2n?d|2e(?:me)?)(?: joueur| player)?)"
)
_WINNER, _LOSER = "(?:winner|vainqueur|gagnante?)", "(?:loser|perdante?|vaincue?|battue?)"
_TROUS = "(?:trous?|score|holes)"


def _trous_of(player: str) -> str:
    return f"{_TROUS} ?(?:des |du )?{player}|{player}(?:'s)? {_TROUS}"


_PLAINEST_FIRST = {
    "date": ("date", "jour", "day", "soiree"),
    "event": ("event", "evenement", "tournoi", "tournament", "competition", "rencontre"),
    "round": ("round", "ronde", "tour", "manche"),
}
# The first role whose pattern fits a folded heading is the column's.
_HEADINGS = {
    "white": f"{_WHITE}|(?:white|blanc) player|player|joueur",
    "black": f"{_BLACK}|black player|opponent|adversaire",
    "white-trous": _trous_of(_WHITE),
    "black-trous": _trous_of(_BLACK),
    "winner-trous": _trous_of(_WINNER),
    "loser-trous": _trous_of(_LOSER),
    "final": f"{_TROUS}|final|score final|final score",
    "winner": f"{_WINNER}|result|resultat",
    "loser": _LOSER,
    **{role: "|".join(words) for role, words in _PLAINEST_FIRST.items()},
    "match": "match",
    "variant": "variante?",
    "bredouille": "bredouilles?",
    "forfeit": "forfaits?|forfeit",
}
# Where no column gives the colours, the winner is taken as White.
_AS_COLOURS = {"winner-trous": "white-trous", "loser-trous": "black-trous"}
# Headings of the standings that a secretary keeps under the results.
_OF_STANDINGS = re.compile(
    "classement|rang|rank|place|pos|joueurs?|players?|nom|name|victoires?|defaites?|wins|losses"
    "|won|lost|gagnees|perdues|jouees|played|parties|games|pour|contre|for|against|points|pts"
    "|total|trous|diff|v|d|g|p"
)


def propose_result_columns(cells: Mapping[int, str], roles: Roles) -> list[Column]:
    """Return the columns that a row would head, whether or not they make a sheet of results."""
    columns = []
    for place in sorted(cells.keys() | {key for key in roles if isinstance(key, int)}):
        heading = cells.get(place, "")
        role = given_role(roles, place, heading)
        columns.append(Column(place, heading, role or _role_named(heading), guessed=not role))
    for role, pair in (("final", ("white-trous", "black-trous")), ("white", ("white", "black"))):
        twice = [n for n, column in enumerate(columns) if column.role == role and column.guessed]
        if len(twice) == 2:
            for n, own in zip(twice, pair, strict=True):
                columns[n] = columns[n]._replace(role=own)
    columns = _one_column_for_each_role(columns)
    has_colours = any(column.role in ("white", "black") for column in columns)
    return [
        c._replace(role="" if has_colours else _AS_COLOURS[c.role]) if c.role in _AS_COLOURS else c
        for c in columns
    ]


def _one_column_for_each_role(columns: list[Column]) -> list[Column]:
    """Of two headings that claim a role, as `Jour` and `Date` do, the plainer one keeps it."""

    def rank(column: Column) -> tuple[bool, int]:
        words = _PLAINEST_FIRST.get(column.role, ())
        heading = fold(column.heading)
        return column.guessed, words.index(heading) if heading in words else len(words)

    keepers = {column.role: column for column in sorted(columns, key=rank)[::-1]}
    return [
        c._replace(role="")
        if c.role in _PLAINEST_FIRST and c.guessed and keepers[c.role] != c
        else c
        for c in columns
    ]


def result_columns(cells: Mapping[int, str], roles: Roles) -> list[Column]:
    """Return the columns that a row heads, or none unless they make a sheet of results."""
    unassigned = (cell for place, cell in cells.items() if not given_role(roles, place, cell))
    if any(role_named(cell) in ("dice", "play") for cell in unassigned):
        return []
    columns = propose_result_columns(cells, roles)
    found = {column.role for column in columns if column.heading}
    has_outcome = {"white-trous", "black-trous"} <= found or found & {"final", "winner", "loser"}
    has_players = {"white", "black"} <= found or {"winner", "loser"} <= found
    return columns if has_outcome and has_players else []


def heads_standings(cells: Mapping[int, str]) -> bool:
    """Return whether a row holds the headings of a table of standings."""
    words = [fold(cell[:60]).strip(" .:") for cell in cells.values()]
    has_figure = any(word[:1].isdigit() for word in words)
    return not has_figure and sum(bool(_OF_STANDINGS.fullmatch(word)) for word in words) > 1


def _role_named(heading: str) -> str:
    folded = fold(re.sub(r"[^\w'’\u0300-\u036f]|_", " ", heading[:60]))
    known = (role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, folded))
    return next(known, "comment" if role_named(heading) == "comment" else "")
