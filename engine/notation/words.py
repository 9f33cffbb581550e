"""The words of a turn in English and French, as patterns over folded text."""

from engine.laws.side import BLACK, WHITE

SIDES = dict.fromkeys(("white", "blanc", "blancs", "w", "b"), WHITE) | dict.fromkeys(
    ("black", "noir", "noirs", "n"), BLACK
)
FACES = {"as": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "six": 6}
DOUBLETS = {
    **dict.fromkeys(("bezet", "beset", "bezas", "besas", "ambesas", "ambezas"), 1),
    **dict.fromkeys(("ternes", "terne"), 3),
    **dict.fromkeys(("carmes", "carme", "quarnes", "quarne", "quaternes"), 4),
    **dict.fromkeys(("quines", "quine"), 5),
    **dict.fromkeys(("sonnez", "sonnes", "sonnet", "sanne", "sannes"), 6),
}
LEAVES = ("leaves", "s'en va", "s'en aller", "sen va", "s en va")
NONE = ("none", "rien")
END = ("end", "fin")
OFF = ("off", "sortie", "sort")

_FACE = rf"(?:[0-9]{{1,2}}|{'|'.join(FACES)})"
DICE = (
    rf"(?<![\w'-])(?:(?P<one>{_FACE})(?: ?[-/,x&+] ?|[.:]| et | and | (?={_FACE} ?:))"
    rf"(?P<other>{_FACE})"
    rf"|(?P<digits>[0-9][0-9])|(?P<doublet>{'|'.join(DOUBLETS)})|double[ -](?P<double>{_FACE}))"
    r"(?![\w'/-])"
)
POINT = r"(?:[bn]?[0-9]{1,3}|[a-z])'?"
ARROW = r" ?(?:-+>|=>|[-/>→⇒➔➜⟶]) ?"
MOVE = rf"{POINT}(?:{ARROW}{POINT}(?![a-z0-9]))*(?:(?:{ARROW}| )(?:{'|'.join(OFF)})\b)?"
PLAY_START = rf"(?:{POINT}{ARROW}(?:{POINT}|{'|'.join(OFF)})|{'|'.join(LEAVES + NONE + END)})\b|\?"
CLAUSE_START = r"\b(?:marks?|marque|gives?|donne|ecole|trous?|fausse[ -]case|score)\b"
