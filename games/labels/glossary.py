"""The game's terms. docs/glossary.md repeats the English, and a test keeps the two alike."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.laws.jans import Kind


class Term(NamedTuple):
    """If it has a `position`, the engine draws what White's `dice` score there."""

    anchor: str
    title: str | Promise
    meaning: str | Promise
    position: str = ""
    dice: tuple[int, int] | None = None
    score: str = "0/0 0/0"


TERMS = (
    Term(
        "talon",
        _("Talon"),
        _("The first point of each side, where its fifteen checkers start."),
        "1:15 / 1:15",
    ),
    Term(
        "coin",
        _("Coin"),
        _(
            "The rest corner, a side’s twelfth point. It is taken, and left, by two checkers at "
            "once. No checker ever stops on the opponent’s coin."
        ),
        "1:11 8:2 12:2 / 1:13 12:2",
    ),
    Term(
        "puissance",
        _("Par puissance"),
        _(
            "While both coins are empty, dice that would carry two checkers to the opponent’s coin "
            "may take one’s own instead."
        ),
    ),
    Term(
        "jan",
        _("Jan"),
        _(
            "Any event that scores. Also a quarter of the board: the petit jan is points 1 to 6, "
            "the grand jan 7 to 12, and the jan de retour 19 to 24."
        ),
    ),
    Term(
        "true-hit",
        _("True hit"),
        _(
            "The dice could carry a checker onto a lone opposing one. Nothing moves. Each way is "
            "worth 2 points in the big table and 4 in the small, and 2 more by a doublet."
        ),
        "1:9 7:2 9:2 12:2 / 1:9 6:1 7:3 12:2",
        (5, 2),
    ),
    Term(
        "false-hit",
        _("False hit"),
        _(
            "Only the sum of the dice reaches a lone checker, and both resting points are closed "
            "by two opposing checkers or more. The points go to the opponent."
        ),
        "1:11 8:2 12:2 / 1:8 6:1 8:2 11:2 12:2",
        (5, 2),
    ),
    Term(
        "corner-hit",
        _("Coin hit"),
        _(
            "A side that holds its coin could bring two other checkers to the opponent’s empty "
            "coin: 4 points, or 6 by a doublet."
        ),
        "1:11 7:1 9:1 12:2 / 1:13 7:2",
        (6, 4),
    ),
    Term(
        "filling",
        _("Filling"),
        _(
            "Completing a jan, so that each of its six points has two checkers. Each way is worth "
            "4 points, or 6 by a doublet. A jan that can be filled must be."
        ),
        "4:1 5:1 7:3 8:2 9:3 10:2 11:1 12:2 / 1:11 7:2 12:2",
        (4, 2),
    ),
    Term(
        "conserving",
        _("Conserving"),
        _(
            "Playing a throw without breaking a full jan: 4 points, or 6 by a doublet. It is "
            "compulsory too."
        ),
        "3:1 5:2 7:2 8:2 9:2 10:2 11:2 12:2 / 1:11 7:2 12:2",
        (3, 1),
    ),
    Term(
        "helpless",
        _("Helpless dice"),
        _("Each die that cannot be played gives the opponent 2 points."),
        "7:3 8:2 9:2 10:3 11:2 12:3 / 7:3 8:3 9:3 10:2 11:2 12:2",
        (6, 6),
    ),
    Term(
        "six-tables",
        _("Jan de six tables"),
        _(
            "On its third throw, a side could have one checker on each of the six points after its "
            "talon: 4 points. It need not play them."
        ),
        "1:11 2:1 3:1 4:1 7:1 / 1:11 7:2 8:2",
        (5, 4),
    ),
    Term(
        "deux-tables",
        _("Jan de deux tables"),
        _(
            "With only two checkers off the talon, the dice could carry one to each coin: 4 "
            "points, or 6 by a doublet. If the opponent’s coin is held, it is a contre-jan and "
            "pays the opponent."
        ),
        "1:13 7:1 10:1 / 1:13 7:2",
        (5, 3),
    ),
    Term(
        "mezeas",
        _("Jan de mézéas"),
        _(
            "With only the two checkers of its coin off the talon, a side throws an ace: 4 points, "
            "or 6 by a doublet. If the opponent’s coin is held, it is a contre-jan and pays the "
            "opponent."
        ),
        "1:13 12:2 / 1:13 7:2",
        (3, 1),
    ),
    Term(
        "sortie",
        _("Sortie"),
        _(
            "Bearing off one’s last checker: 4 points, or 6 by a doublet. A new relevé follows, "
            "and both sides keep their points."
        ),
        "23:1 24:1 / 19:3 20:3 22:2",
        (4, 2),
    ),
    Term(
        "rencontre",
        _("Jan de rencontre"),
        _(
            "An old jan: the second throw of the game repeats the first. 4 points, or 6 by a "
            "doublet."
        ),
    ),
    Term(
        "margot",
        _("Margot la fendue"),
        _(
            "An old jan: the dice could carry a checker to an empty point between two lone "
            "opposing ones. Each way gives the opponent 2 points, or 4 by a doublet."
        ),
        "1:13 12:2 / 1:13 7:1 9:1",
        (5, 3),
    ),
    Term(
        "pile-de-misere",
        _("Pile de misère"),
        _(
            "An old jan: all fifteen checkers are on the coin and none can pass it. 4 points, or 6 "
            "by a doublet, for as long as it lasts."
        ),
        "12:15 / 7:2 8:2 9:2 10:2 11:2 12:5",
        (4, 3),
    ),
    Term(
        "trou",
        _("Trou"),
        _(
            "Twelve points make a trou, which wipes the opponent’s points. Twelve trous win the "
            "game. Points are shown by jetons, and trous by a fichet pegged in the rail."
        ),
        "1:13 7:2 / 1:13 8:2",
        None,
        "3/4 5/8b",
    ),
    Term(
        "bredouille",
        _("Bredouille"),
        _(
            "Twelve points marked without the opponent marking any make a double trou. Twelve "
            "trous in one unbroken run are a grande bredouille."
        ),
    ),
    Term(
        "pavillon",
        _("Pavillon"),
        _("The flag of the side that pegged second, for as long as its run of trous is unbroken."),
    ),
    Term(
        "leaving",
        _("Holding and leaving"),
        _(
            "A side whose own throw completes a trou may hold and play on, or leave: all checkers "
            "go back to the talons, all points are wiped, and it throws again."
        ),
    ),
    Term(
        "releve",
        _("Relevé"),
        _("One run of play from the talons, until a side leaves or bears off its last checker."),
    ),
    Term(
        "ecole",
        _("École"),
        _("Marking too few points or too many. The opponent may take the difference."),
    ),
    Term(
        "fausse-case",
        _("Fausse case"),
        _("A play against the laws. If the opponent lets it stand, the game goes on from it."),
    ),
    Term(
        "partie-a-ecrire",
        _("Partie à écrire"),
        _(
            "A match of marqués, settled on paper. A marqué ends when a side leaves while either "
            "has six trous or more. A tie is a refait."
        ),
    ),
)


def glossary_term(kind: Kind) -> str:
    """The anchor of the entry that explains a jan."""
    if kind.startswith("pile"):
        return "pile-de-misere"
    if kind.endswith(("_filled", "_conserved")):
        return "filling" if kind.endswith("_filled") else "conserving"
    return kind.removeprefix("contre_").replace("_", "-")
