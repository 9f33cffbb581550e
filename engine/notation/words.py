"""The words of a turn in English and French, as patterns over folded text."""

from engine.laws.side import BLACK, WHITE

SIDES = {
    **dict.fromkeys(("white", "blanc", "blancs", "les blancs", "le blanc", "w", "b"), WHITE),
    **dict.fromkeys(("black", "noir", "noirs", "les noirs", "le noir", "n"), BLACK),
}
FACES = {"as": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "six": 6}
DOUBLETS = {
    **dict.fromkeys(("bezet", "beset", "bezas", "besas", "ambesas", "ambezas"), 1),
    **dict.fromkeys(("ternes", "terne"), 3),
    **dict.fromkeys(("carmes", "carme", "quarnes", "quarne", "quaternes"), 4),
    **dict.fromkeys(("quines", "quine"), 5),
    **dict.fromkeys(("sonnez", "sonnes", "sonnet", "sanne", "sannes"), 6),
}
LEAVES = ("leaves", "s'en va", "s'en aller", "sen va", "s en va", "il s'en va", "je m'en vais")
NONE = ("none", "rien")
END = ("end", "fin")
RESULTS = {"1-0": "White", "0-1": "Black", "*": "*"}
OFF = ("off", "sortie", "sort")

_FACE = rf"(?:[0-9]{{1,2}}|{'|'.join(FACES)})"
DICE = (
    rf"(?<![\w'-])(?:(?P<one>{_FACE})(?: ?[-/,x&+] ?|[.:]| et | and | (?={_FACE} ?:))"
    rf"(?P<other>{_FACE})"
    rf"|(?P<digits>[0-9][0-9])|(?P<doublet>{'|'.join(DOUBLETS)})|double[ -](?P<double>{_FACE}))"
    r"(?![\w'/-])"
)
POINT = r"(?:[bn]?[0-9]{1,3}|[a-z])'?"
ARROW = r"(?: ?(?:-{1,9}>|=>|[-/>→⇒➔➜⟶]) ?| (?:to|a|en|vers|sur) )"
BETWEEN_MOVES = r"(?:[ ,()\[\]&+.]|\b(?:et|and|puis|then|de|du|from)\b)"
MOVE = rf"{POINT}(?:{ARROW}{POINT}(?![a-z0-9]))*(?:(?:{ARROW}| )(?:{'|'.join(OFF)})\b)?"
PLAY_START = rf"(?:{POINT}{ARROW}(?:{POINT}|{'|'.join(OFF)})|{'|'.join(LEAVES + NONE + END)})\b|\?"
PHRASE_START = (
    r"(?:(?:je|il|elle|on|vous) |j')?(?:tout (?:a bas|d' ?une)|deux dames|du talon|case\b"
    r"|f\w+ (?:la|une) case|abat|(?:re)?prend|couvr|rempli|conserv|romp)"
)
CLAUSE_START = r"\b(?:marks?|marque|gives?|donne|ecole|trous?|fausse[ -]case|score)\b"

# Dice as nothing else is written. `12` or `carmes` alone could as well stand in a title.
_PIP = rf"(?:[1-6]|{'|'.join(FACES)})"
_NO_DATE = (
    r"(?! (?:jan[uv]|fe[bv]|mar[cs]|a[pv]r|ma[iy]\b|jui?[nl]|aout|aug|sept|oct|nov|dec|1[0-9]{3}))"
)
SURE_DICE = (
    r"(?<![\w'/.-])(?<!\bp\. )(?<!\bpp\. )(?<!page )(?<!pages )(?<!fig\. )(?<!chap\. )"
    rf"(?:[1-6] ?[-/x&] ?[1-6]|{_PIP} (?:et|and) {_PIP}|double[ -]{_PIP})(?![\w'/-]){_NO_DATE}"
)
# After a number or a side, these can hardly be anything else either.
LIKELY_DICE = (
    rf"(?:{SURE_DICE}|(?:{'|'.join(DOUBLETS)})\b|[1-6][1-6](?= ?:| [\w(]){_NO_DATE}"
    r"|[1-6][ ,][1-6](?=[ :]))"
)
