"""Propose the roles of a score sheet's columns from their headings."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from engine.importing import patterns
from engine.importing.sheets.columns import (
    LONGEST_HEADING,
    UNREAD_COLUMN,
    Column,
    Roles,
    given_role,
)
from engine.notation.folding import fold

# Each role's headings, folded. The first two mean nothing else, and the others are guesses.
_HEADINGS = {
    "game": "game, partie, game no, game number, no partie, no de partie, numero de partie",
    "turn": "turn, tour, no, num, numero, nr, #, turn no, no coup, no du coup, no de coup",
    "side": "side, joueur, player, couleur, colour, color, camp, cote, trait, thrower, joueurs, "
    "players, main",
    "dice": "dice, des, de, die, d, roll, throw, jet, lancer, lance, tirage, coup de des, "
    "des jetes, des lances, jet de des, lancer de des, dice roll, dice thrown",
    "play": "play, jeu, moves, plays, coup joue, coups joues, joue, mouvement, mouvements, "
    "deplacement, deplacements, dame, dames, checker",
    "marks": "marks, marque, marques, mark, marked, points marques, points marked, pts marques, "
    "points gagnes, points pris, points scored",
    "gives": "gives, donne, donnes, given, points donnes, points given, pts donnes",
    "comment": "comment, comments, commentaire, commentaires, note, notes, remarque, remarques, "
    "remark, remarks, observation, observations, annotation, annotations",
    UNREAD_COLUMN: UNREAD_COLUMN,
}
_ROLE_NAMED = {name: role for role, names in _HEADINGS.items() for name in names.split(", ")}
_SURE = {name for names in _HEADINGS.values() for name in names.split(", ")[:2]}
# `Coup` and `Move` head the turn's number in some sheets, and the play in others.
TURN_OR_PLAY = "turn or play"
_ROLE_NAMED |= dict.fromkeys(("coup", "coups", "move"), TURN_OR_PLAY)

_COLOUR = re.compile(r"\(?\b(?:(?<= )(?:des|du) )?(white|black|blanc|noir)(?:'?s)?\b\)?")
_UNIT = re.compile(r"\((?:points|pts?)\)")
# Each die, or each checker, may have a column: `Dé 1`, `2e dé`, `Move 2`.
_HALF = re.compile(r"^(?:1ere?|1re|1st|2n?d|2e(?:me)?) | ?[12]$")
_GOES_ON = re.compile(r"[0-9]|^(?:suite|bis|cont(?:inued|'?d)?)\b", re.IGNORECASE)
_POINTS = ("pts", "pt", "points", "point")
_DICE = re.compile(f"{patterns.DICE}|[1-6]")


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> Column:
    """Return what a heading says by itself: a role, and the colour that it names."""
    if heading.startswith("[") or len(heading) > LONGEST_HEADING:
        return Column(0, heading, "tag" if re.fullmatch(r"\[[\w-]+\]", heading) else "")
    folded = fold(heading.replace("°", "o").replace("_", " ")).strip(" :.*")
    colour = _COLOUR.search(folded)
    plain = " ".join(_UNIT.sub("", _COLOUR.sub(" ", folded)).split()).strip(" -:")
    role, is_guess = _ROLE_NAMED.get(plain, ""), plain not in _SURE
    if not role:
        half = _ROLE_NAMED.get(_HALF.sub("", plain), "").removeprefix("turn or ")
        role, is_guess = half if half in ("dice", "play") else "", False
    return Column(0, heading, role, colour[1].title() if colour else "", is_guess)


def role_named(heading: str) -> str:
    """Return the role that a heading would have on a score sheet, if any."""
    return "" if heading.startswith("[") else _meaning(heading).role


def is_dice(cell: str) -> bool:
    """Return whether a cell holds two dice, or one."""
    return bool(_DICE.fullmatch(fold(cell[:LONGEST_HEADING])))


def propose_columns(cells: Mapping[int, str], roles: Roles) -> list[Column]:
    """Return the columns that a row would head, whether or not they make a score sheet."""
    columns = []
    for place in sorted(cells.keys() | {key for key in roles if isinstance(key, int)}):
        column = _meaning(cells.get(place, ""))._replace(place=place)
        role = given_role(roles, place, column.heading)
        columns.append(column._replace(role=role, guessed=False) if role else column)
    columns = _with_date(_with_play_decided(_with_labels(columns)))
    if any(column.role == UNREAD_COLUMN for column in columns):
        # In our own export these hold names, even for a player who is called `X`.
        names = [c for c in columns if c.heading in ("White", "Black") and not c.role]
        columns = [column._replace(role="tag") if column in names else column for column in columns]
    if not _has_dice_and_play(columns):
        columns = _with_plays_under_sides(columns) or _with_throws_under_sides(columns) or columns
    return columns


def columns_in(cells: Mapping[int, str], roles: Roles) -> list[Column]:
    """Return the columns that a row heads, or none unless they make a score sheet."""
    if not roles and not any(map(_may_be_heading, cells.values())):
        return []
    columns = propose_columns(cells, roles)
    return columns if _has_dice_and_play(columns) else []


def _may_be_heading(cell: str) -> bool:
    return bool(role_named(cell) or _label_in(cell) or fold(cell[:LONGEST_HEADING]) in _POINTS)


def _has_dice_and_play(columns: list[Column]) -> bool:
    roles = {column.role for column in columns if column.heading}
    return "throw" in roles or {"dice", "play"} <= roles


def _label_in(heading: str) -> tuple[str, str] | None:
    """Return the role and the label in a heading such as `Dés Cloris` or `Jeu (suite)`."""
    word, _, label = heading.partition(" ")
    is_short = label and len(heading) <= LONGEST_HEADING
    role = role_named(word).removeprefix("turn or ") if is_short else ""
    return (role, label.strip(" ()")) if role in ("dice", "play") else None


def _with_labels(columns: list[Column]) -> list[Column]:
    """Dice and a play under one label are a block, which is a player's unless it only goes on."""
    found = {c: pair for c in columns if not c.role and (pair := _label_in(c.heading))}
    pairs = set(found.values())
    labelled = {
        column: column._replace(role=role, side="" if _GOES_ON.search(label) else label)
        for column, (role, label) in found.items()
        if {("dice", label), ("play", label)} <= pairs
    }
    return [labelled.get(column, column) for column in columns]


def _with_play_decided(columns: list[Column]) -> list[Column]:
    """`Coup` or `Move` is the play where nothing else is, after the dice. Else it is the number."""
    has_play, decided, after_dice = any(c.role == "play" for c in columns), [], False
    alone = sum(column.role == TURN_OR_PLAY for column in columns) == 1
    for column in columns:
        if column.role == TURN_OR_PLAY:
            is_play = not has_play and (after_dice or (alone and column is not columns[0]))
            column = column._replace(role="play" if is_play else "turn", guessed=False)
        after_dice = column.role == "dice" or (after_dice and column.role != "play")
        decided.append(column)
    return decided


def _with_date(columns: list[Column]) -> list[Column]:
    """`Jour` is the date where no other column is. Beside one, it is the day of the week."""
    if any(column.tag == "Date" for column in columns):
        return columns
    days = [c for c in columns if not c.role and fold(c.heading) in ("jour", "day")]
    return [column._replace(role="date") if column in days else column for column in columns]


def _with_plays_under_sides(columns: list[Column]) -> list[Column]:
    """`Dés | Noir | Dés | Blanc`: each side's plays stand under its name, after its dice."""
    pairs = [(c, after) for c, after in pairwise(columns) if c.role == "dice" and not after.role]
    if len(pairs) != 2 or len({play.heading for _, play in pairs} - {""}) != 2:
        return []
    changed = {}
    for dice, play in pairs:
        changed[dice] = dice._replace(side=play.side or play.heading)
        changed[play] = play._replace(role="play", side=play.side or play.heading)
    return _with_points_of_sides([changed.get(column, column) for column in columns])


def _with_throws_under_sides(columns: list[Column]) -> list[Column]:
    """`Coup | Blanc | Noir`, as in chess: one cell holds both the dice and the play."""
    sides = [column for column in columns if not column.role and column.tag in ("White", "Black")]
    if {column.tag for column in sides} != {"White", "Black"} or len(sides) != 2:
        return []
    found = _with_points_of_sides([c._replace(role="throw") if c in sides else c for c in columns])
    roles = [column.role for column in found]
    is_headed = roles[0] == "turn" or "marks" in roles
    others = set(roles[1:] if roles[0] == "turn" else roles)
    turn_places = [column.place for column in found if column.role not in ("turn", "comment")]
    are_adjacent = turn_places[-1] - turn_places[0] < len(turn_places)
    is_plain = others <= {"throw", "marks", "gives", "comment"}
    return found if is_headed and are_adjacent and is_plain else []


def _with_points_of_sides(columns: list[Column]) -> list[Column]:
    """Points that follow a side's play are what that side marked or gave."""
    found, side = [], ""
    for column in columns:
        is_points = not column.role and fold(column.heading).strip(".") in _POINTS
        if column.role in ("play", "throw"):
            side = column.side
        elif side and (is_points or column.role in ("marks", "gives")):
            column = column._replace(role=column.role or "marks", side=column.side or side)
        found.append(column)
    return found
