"""For each step of the course: the answer that its words teach, a wrong one, and why it is."""

from typing import NamedTuple


class Answers(NamedTuple):
    right: dict
    wrong: dict
    why: str


def _asked(field):
    return lambda right, wrong, why: Answers({field: right}, {field: wrong}, why)


play, marks, trous, decision = map(_asked, ("play", "marks", "trous", "decision"))

ANSWERS = {
    "first-throw": play("1-5 1-4", "1-8", "brings no checker to 4"),
    "both-dice": play("1-9", "1-7 1-3", "brings no checker to 9"),
    "doublet": play("1-6 1-6", "1-11", "brings no checker to 6"),
    "no-capture": play("1-7 9-10", "9-15 1-2", "stands on 15"),
    "hit": marks(2, 4, "15 is in the big table"),
    "ways": marks(4, 2, "there are 2 ways"),
    "third-way": marks(6, 4, "there are 3 ways"),
    "small-table": marks(4, 2, "19 is in the small table"),
    "hit-by-doublet": marks(4, 2, "The throw is a doublet"),
    "false-hit": Answers({"marks": 0, "gives": 4}, {"marks": 4}, "go to Black"),
    "staying-safe": play("1-9", "1-6 1-4", "Black would then hit you with"),
    "corner": play("6-12 7-12", "6-12 1-6", "one checker alone"),
    "puissance": play("7-12 8-12", "7-13 8-13", "opponent’s rest corner"),
    "corner-hit": marks(4, 0, "Corner hit: did you count these 4 points"),
    "six-tables": marks(4, 0, "Jan de six tables: did you count"),
    "deux-tables": marks(4, 0, "Jan de deux tables: did you count"),
    "mezeas": marks(4, 0, "Jan de mézéas: did you count"),
    "contre-jan": Answers({"marks": 0, "gives": 6}, {"marks": 0, "gives": 4}, "is a doublet"),
    "petit-jan": marks(4, 8, "there is only one way"),
    "grand-jan": marks(8, 4, "there are 2 ways"),
    "must-fill": play("5-10 1-3", "1-6 1-3", "could fill the grand jan"),
    "conserving": marks(6, 4, "The throw is a doublet"),
    "en-passant": marks(0, 4, "No legal play of this throw ends with the jan full"),
    "forbidden-jans": play("1-7 1-6", "9-15 1-6", "15 is in the opponent’s grand jan"),
    "passing": play("10-19", "10-15 1-5", "15 is in the opponent’s grand jan"),
    "unplayable": Answers(
        {"marks": 0, "gives": 2}, {"marks": 0, "gives": 4}, "One die can be played"
    ),
    "jan-de-retour": marks(8, 4, "there are 2 ways"),
    "bearing-off": play("21-off 22-off", "21-off 21-24", "bears off 1 of the 2 checkers"),
    "sortie": marks(6, 4, "The throw is a doublet"),
    "ecole": marks(8, 4, "did you count"),
    "trou": trous(1, 2, "With the 10 points marked before, that makes 14"),
    "bredouille": trous(2, 1, "counts double"),
    "leaving": decision("leave", "hold", "It was better to leave."),
    "holding": decision("hold", "leave", "It was better to hold"),
}
