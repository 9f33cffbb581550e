"""Patterns for the parts of a turn as people type them, built from the table of tokens.

They are all for folded text: small letters, no accents and single spaces.
"""

from engine.notation.tokens import DICE as THROWS
from engine.notation.tokens import TYPED_FACES, TYPED_SIDES, spellings_of


def any_spelling(*tokens: str) -> str:
    """Return a pattern for every typed spelling of these canonical tokens."""
    return "(?:{})".format("|".join(spellings_of(tokens)))


RESULTS = {"1-0": "White", "0-1": "Black", "*": "*"}

SIDE = any_spelling("White", "Black")
# A side in full. One letter could as well be an initial, or a point.
COLOUR = "(?:{})".format(
    "|".join(sorted((word for word in TYPED_SIDES if len(word) > 1), key=len, reverse=True))
)
FORM_OF_ADDRESS = r"(?:m\.?|mr\.?|mrs\.?|mme|mlle|monsieur|madame) "

_FACE_IN_WORDS = "|".join(TYPED_FACES)
_FACE = rf"(?:[0-9]{{1,2}}|{_FACE_IN_WORDS})"
_DOUBLET = any_spelling(*THROWS)
DICE = (
    rf"(?<![\w'-])(?:(?P<one>{_FACE})(?: ?[-/,x&+] ?|[.:]| et | and | (?={_FACE} ?:))"
    rf"(?P<other>{_FACE})"
    rf"|(?P<digits>[0-9][0-9])|(?P<doublet>{_DOUBLET})|double[ -](?P<double>{_FACE}))"
    r"(?![\w'/-])"
)

_PIP = rf"(?:[1-6]|{_FACE_IN_WORDS})"
_NO_DATE = (
    r"(?! (?:jan[uv]|fe[bv]|mar[cs]|a[pv]r|ma[iy]\b|jui?[nl]|aout|aug|sept|oct|nov|dec|1[0-9]{3}))"
)
# Dice as nothing else is written. `12` or `carmes` alone could as well stand in a title.
SURE_DICE = (
    r"(?<![\w'/.-])(?<!\bp\. )(?<!\bpp\. )(?<!page )(?<!pages )(?<!fig\. )(?<!chap\. )"
    rf"(?:[1-6] ?[-/x&] ?[1-6]|{_PIP} (?:et|and) {_PIP}|double[ -]{_PIP})(?![\w'/-]){_NO_DATE}"
)
# After a number or a side, these can hardly be anything else either.
LIKELY_DICE = (
    rf"(?:{SURE_DICE}|{_DOUBLET}\b|[1-6][1-6](?= ?:| [\w(]){_NO_DATE}|[1-6][ ,][1-6](?=[ :]))"
)

POINT = r"(?:[bn]?[0-9]{1,3}|[a-z])'?"
OFF = any_spelling("off")
ARROW = rf"(?: ?(?:-{{1,9}}>|=>|[-/>→⇒➔➜⟶]) ?| {any_spelling('-')} )"
BETWEEN_MOVES = r"(?:[ ,()\[\]&+.]|\b(?:et|and|puis|then|de|du|from)\b)"
MOVE = rf"{POINT}(?:{ARROW}{POINT}(?![a-z0-9]))*(?:(?:{ARROW}| ){OFF}\b)?"
ACTION = any_spelling("leaves", "none", "end")
PLAY_START = rf"(?:{POINT}{ARROW}(?:{POINT}|{OFF})|{ACTION})\b|\?"
PHRASE_START = (
    r"(?:(?:je|il|elle|on|vous) |j')?(?:tout (?:a bas|d' ?une)|deux dames|du talon|case\b"
    r"|f\w+ (?:la|une) case|abat|(?:re)?prend|couvr|rempli|conserv|romp)"
)

FAUSSE_CASE = any_spelling("fausse-case")
CLAUSE_START = rf"\b{any_spelling('marks', 'gives', 'ecole', 'trous', 'fausse-case', 'score')}\b"
