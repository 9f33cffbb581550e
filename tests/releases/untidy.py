"""Texts and sheets as people type them: the start of Soumille's game, with a few habits each."""

import re
from random import Random
from typing import NamedTuple

from tests.engine.test_reader import SPELLINGS, swap
from tests.samples import opening

PROSE = [
    *("White opens with 6-5", "Cloris a gagné 6-2", "White to play 6-5", "Noir joue 6 et 5"),
    *("Les Blancs commencent par 6 et 5", "Black wins 12-7", "Damon, 6-2 en finale"),
    *("Partie du 3-4 mai", "Blanc a fait sonnez", "Problème 6-5 : que jouer ?", "3-2 pour Damon"),
    *("12. Partie gagnée 6-2", "Leçon II", "Cloris abandonne", "Soumille, pp. 3-4", "Table 21"),
    *("Damon contre Cloris", "Noir commence", "Il marque deux points", "Score final 12-7"),
]
TAGS = [
    '[Kind "lesson"]\n[Diagram "see plate IV"]',
    '[Kind "game"]\n[Final "yes"]',
    '[Kind "game"]\n[Chances "even"]',
    '[Kind "game"]\n[Thrower "the author"]',
    '[Kind "result"]',
    '[Kind "friendly"]\n[Diagram "1:15"]',
    '[Diagram "fig. 3"]\n[Title "A lesson"]',
    '[Date "07/03/2026"]\n[Round "2"]',
    '[Blancs "x"]',
    '[Noirs "y"]',
    '[License "CC0"]\n[Licence "MIT"]',
]
NAMES = [
    *("Le Noir", "Le Blanc", "Les Noirs", "A", "En", "Sur", "To", "Le", "La Tour", "Leblanc"),
    *("Jean Noir", "M. Roll", "Marc", "Mme", "Du Talon", "Case", "O", "De", "Et", "Tout"),
]
HEADINGS = ["turn,side,dice,play,marks", "Coup,Joueur,Dés,Jeu,Marque"]
CONSTANT_HEADINGS = [
    *("Player", "Couleur", "Colour", "Camp", "Main", "Tour", "No", "Notes", "Roll", "Move"),
    *("Lieu", "Event", "Table", "Points", "Score", "Dames", "Date", "Round", "Mark", "Jet"),
]
CONSTANT_VALUES = ["Paris", "rouge", "Jean Dupont", "3", "1738"]


class Sample(NamedTuple):
    text: str
    habits: frozenset[str]


def _prose_at(pattern, template):
    def habit(text, chance):
        return re.sub(pattern, template.format(chance.choice(PROSE)), text, count=1)

    return habit


def _named(text, chance):
    colour, old = chance.choice([("White", "Damon"), ("Black", "Cloris")])
    name = chance.choice(NAMES)
    return text.replace(old, name).replace(f". {colour} ", f". {name} ")


def _numbered(text, chance):
    form = chance.choice([r"\1: ", r"\1 : ", r"\1:", r"\1° ", r"Coup \1. ", r"\1 - ", r"\1.- "])
    return swap(r"^(\d+)\. ", form)(text)


def _tagged(text, chance):
    tags = chance.choice(TAGS)
    return chance.choice([f"{tags}\n{text}", text.replace("]\n\n", f"]\n{tags}\n\n", 1)])


def _wrapped(text, chance):
    return re.sub(r"(?<=[\d;:]) ", lambda _: "\n" if chance.random() < 0.1 else " ", text)


# In the order in which they are applied.
TEXT_HABITS = {
    "odd names": _named,
    "more tags": _tagged,
    "no tags": lambda text, chance: text.partition("\n\n")[2],
    "words": lambda text, chance: text.replace("6-5: 1-7 1-6", "6-5: tout à bas"),
    "remarks": lambda text, chance: text.replace("1-6\n", f"1-6 {{{chance.choice(PROSE)}}}\n"),
    "variation": lambda text, chance: text.replace("\n2. ", "\n(1. Black 6-5: 1-6 1-7)\n2. "),
    "one line": lambda text, chance: re.sub(r"(?<=\d)\n(?=\d)", " ", text),
    "spelling": lambda text, chance: chance.choice([*SPELLINGS.values()])(text),
    "other numbers": _numbered,
    "no numbers": lambda text, chance: SPELLINGS["no numbers"](text),
    "wrapped": _wrapped,
    "title": lambda text, chance: chance.choice(PROSE) + chance.choice(["\n", "\n\n"]) + text,
    "prose below the tags": _prose_at(r"\]\n\n", "]\n\n{}\n"),
    "closing prose": _prose_at(r"\n\Z", "\n\n{}\n"),
}


def _text(chance):
    habits = chance.sample([*TEXT_HABITS], chance.randint(1, 3))
    games = []
    for _ in range(chance.choice([1, 1, 2])):
        text = opening(chance.choice([1, 2, 6, 12, 17]))
        for name, habit in TEXT_HABITS.items():
            text = habit(text, chance) if name in habits else text
        games.append(text)
    return Sample("\n".join(games), frozenset(habits))


def _constant_column(rows, chance):
    value = chance.choice(CONSTANT_VALUES)
    heading, *body = rows
    return [[*heading, chance.choice(CONSTANT_HEADINGS)], *([*row, value] for row in body)]


def _without(place):
    return lambda rows, chance: [row[:place] + row[place + 1 :] for row in rows]


SHEET_HABITS = {
    "two games": lambda rows, chance: rows + rows[1:],
    "a constant column": _constant_column,
    "no column of marks": _without(4),
    "no column of sides": _without(1),
    "no column of numbers": _without(0),
    "dice as figures": lambda rows, chance: [
        [re.sub(r"^6-(\d)$", r"6\1", cell) for cell in row] for row in rows
    ],
    "an empty row": lambda rows, chance: [*rows[:3], [""] * len(rows[0]), *rows[3:]],
    "a title row": lambda rows, chance: [[chance.choice(PROSE).replace(",", "")], *rows],
}


def _sheet(chance):
    habits = chance.sample([*SHEET_HABITS], chance.randint(1, 3))
    turns = re.findall(r"(\d+)\. (\w+) (...): ([^;\n]*)(?:; marks (\d+))?", opening(16))
    rows = [chance.choice(HEADINGS).split(","), *map(list, turns[: chance.choice([2, 6, 16])])]
    for name, habit in SHEET_HABITS.items():
        rows = habit(rows, chance) if name in habits else rows
    delimiter = chance.choice(",;\t")
    return Sample("".join(delimiter.join(row) + "\n" for row in rows), frozenset(habits))


def samples(count):
    """Return the same texts at every run. One in four is a sheet."""
    return [(_text if seed % 4 else _sheet)(Random(seed)) for seed in range(count)]
