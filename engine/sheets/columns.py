"""What each column of a score sheet holds: by its heading, or because the user says so."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.findings import UnreadableFile
from engine.notation import words
from engine.notation.folding import fold
from engine.notation.tags import tag_name
from engine.sheets.rows import column_index, column_letters

# An exported sheet keeps in this column the lines that have no place in another.
UNREAD_COLUMN = "unreadable"
# The first headings are those that an export uses, and win over the others.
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
_TURN_OR_PLAY = ("coup", "coups", "move")
_SIDE_WORD = re.compile(r"\(?\b(?:(?<= )(?:des|du) )?(white|black|blanc|noir)(?:'?s)?\b\)?")
_UNIT = re.compile(r"\((?:points|pts?)\)")
_GOES_ON = re.compile(r"[0-9]|^(?:suite|bis|cont(?:inued|'?d)?)\b", re.IGNORECASE)
_LONGEST_HEADING = 40

ROLES = (*(role for role in _HEADINGS if role != UNREAD_COLUMN), "score", "tag", "ignore")
# Roles that the user gives: by a column's index, or by its folded heading.
Roles = Mapping[int | str, str]


class Column(NamedTuple):
    """One without a `role` is a tag in a game where it has one value, and comments elsewhere."""

    place: int
    heading: str = ""
    role: str = ""
    side: str = ""

    @property
    def letters(self) -> str:
        return column_letters(self.place)

    @property
    def tag(self) -> str:
        return tag_name("_".join(re.findall(r"\w[\w-]*", self.heading))[:200])


def read_roles(text: str) -> Roles:
    """Read `C=dice,Notes=comment`, or a role for each column in order: `turn,side,dice,play`."""
    roles: dict[int | str, str] = {}
    for place, part in enumerate(text.split(",") if text.strip() else ()):
        name, equals, role = (each.strip() for each in part.rpartition("="))
        if role.lower() not in ROLES and name.lower() in ROLES:
            name, role = role, name
        if (role or equals) and role.lower() not in ROLES:
            raise UnreadableFile("no-such-role", recorded=part.strip(), expected=", ".join(ROLES))
        if role:
            is_letters = re.fullmatch("[A-Z]{1,2}", name)
            roles[column_index(name) if is_letters else fold(name) if name else place] = (
                role.lower()
            )
    return roles


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> tuple[str, str]:
    """A heading's role, and the side that it names."""
    folded = fold(heading.replace("°", "o").replace("_", " ")).strip(" :.*")
    side = _SIDE_WORD.search(folded)
    plain = " ".join(_UNIT.sub("", _SIDE_WORD.sub(" ", folded)).split()).strip(" -:")
    if plain in _TURN_OR_PLAY:
        role = "turn or play"
    elif not (role := _ROLE_NAMED.get(plain, "")):
        # Each die, or each checker, may have a column: `Dé 1`, `2e dé`, `Move 2`.
        half = re.sub(r"^(?:1ere?|1re|1st|2n?d|2e(?:me)?) | ?[12]$", "", plain)
        role = "play" if half in _TURN_OR_PLAY else _ROLE_NAMED.get(half, "")
        role = role if role in ("dice", "play") else ""
    return role, side[1].title() if side else ""


def role_named(heading: str) -> str:
    return _meaning(heading)[0] if len(heading) <= _LONGEST_HEADING else ""


def is_dice(cell: str) -> bool:
    return bool(re.fullmatch(f"{words.DICE}|[1-6]", fold(cell[:_LONGEST_HEADING])))


def columns_in(cells: Mapping[int, str], roles: Roles) -> list[Column]:
    """The columns that a row heads, if they make a score sheet."""
    named = {place: cell for place, cell in cells.items() if len(cell) <= _LONGEST_HEADING}
    found = {place: _meaning(cell) for place, cell in named.items() if not cell.startswith("[")}
    if not roles and not any(role or _labelled(named[n]) for n, (role, _) in found.items()):
        return []
    columns = []
    for place in sorted(cells.keys() | {key for key in roles if isinstance(key, int)}):
        role, side = found.get(place, ("", ""))
        heading = cells.get(place, "")
        forced = "tag" if re.fullmatch(r"\[[\w-]+\]", heading) else ""
        role = roles.get(place) or roles.get(fold(named.get(place, ""))) or forced or role
        columns.append(Column(place, heading, role, side))
    columns = _with_play_decided(_with_labels(columns))
    if {"dice", "play"} <= {column.role for column in columns if column.heading}:
        return columns
    return _a_column_for_each_side(columns)


def _labelled(heading: str) -> tuple[str, str] | None:
    """The role and the label in a heading such as `Dés Cloris` or `Jeu (suite)`."""
    word, _, label = heading.partition(" ")
    role = role_named(word).removeprefix("turn or ") if label else ""
    return (role, label.strip(" ()")) if role in ("dice", "play") else None


def _with_labels(columns: list[Column]) -> list[Column]:
    """Dice and a play under one label are a block, which is a player's unless it only goes on."""
    found = {c: pair for c in columns if not c.role and (pair := _labelled(c.heading))}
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
    alone = sum(column.role == "turn or play" for column in columns) == 1
    for column in columns:
        if column.role == "turn or play":
            is_play = not has_play and (after_dice or (alone and column is not columns[0]))
            column = column._replace(role="play" if is_play else "turn")
        after_dice = column.role == "dice" or (after_dice and column.role != "play")
        decided.append(column)
    return decided


def _a_column_for_each_side(columns: list[Column]) -> list[Column]:
    """`Coup | Blanc | Noir`, as in chess: a cell holds both the dice and the play."""
    first, *sides = columns[:3] or [Column(0)]
    if (
        first.role == "turn"
        and {column.tag for column in sides} == {"White", "Black"}
        and sides[1].place == sides[0].place + 1
        and all(column.role == "comment" for column in columns[3:])
    ):
        return [first, *(column._replace(role="throw") for column in sides), *columns[3:]]
    return []
