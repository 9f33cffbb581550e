"""The words of a turn, each defined once.

The strict grammar knows only the canonical spelling of a token. `engine.importing` also reads
the others, so a new spelling is one more entry in `SPELLINGS`.
"""

from collections.abc import Iterable

from engine.laws.dice import THROWS
from engine.laws.moves import Moves
from engine.laws.side import Side
from engine.notation.record import Action

# Each canonical token, and how people may type it: in small letters and without accents.
SPELLINGS = {
    "White": ("white", "blanc", "blancs", "les blancs", "le blanc", "w", "b"),
    "Black": ("black", "noir", "noirs", "les noirs", "le noir", "n"),
    # The faces of a die.
    "1": ("as",),
    "2": ("deux",),
    "3": ("trois",),
    "4": ("quatre",),
    "5": ("cinq",),
    "6": ("six",),
    # The doublets that have a name.
    "1-1": ("bezet", "beset", "bezas", "besas", "ambesas", "ambezas"),
    "3-3": ("ternes", "terne"),
    "4-4": ("carmes", "carme", "quarnes", "quarne", "quaternes"),
    "5-5": ("quines", "quine"),
    "6-6": ("sonnez", "sonnes", "sonnet", "sanne", "sannes"),
    # Plays.
    "-": ("to", "a", "en", "vers", "sur"),
    "off": ("off", "sortie", "sort"),
    "leaves": (
        *("leaves", "s'en va", "s'en aller", "sen va", "s en va"),
        *("il s'en va", "je m'en vais"),
    ),
    "none": ("none", "rien"),
    "end": ("end", "fin"),
    # Clauses.
    "marks": ("marks", "mark", "marque"),
    "gives": ("gives", "give", "donne"),
    "ecole": ("ecole",),
    "trous": ("trous", "trou"),
    "fausse-case": ("fausse-case", "fausse case"),
    "score": ("score",),
}

# What the canonical tokens mean.
SIDES = {side.title(): side for side in Side}
FACES = {str(face): face for face in range(1, 7)}
DICE = {str(dice): dice for dice in THROWS}
ACTIONS: dict[str, Moves | Action] = {"none": (), **{action.value: action for action in Action}}

END_OF_GAME = "[End]"
# It follows words that tell only a part of a play.
PARTIAL = " [?]"


def spellings_of(tokens: Iterable[str]) -> dict[str, str]:
    """Return each typed spelling of these canonical tokens, with the token that it spells."""
    return {typed: token for token in tokens for typed in SPELLINGS.get(token, ())}


TYPED_SIDES = {typed: SIDES[token] for typed, token in spellings_of(SIDES).items()}
TYPED_FACES = {typed: FACES[token] for typed, token in spellings_of(FACES).items()}
