"""Read a play told in words. The vocabulary is closed, so that nothing is ever guessed."""

import re
from dataclasses import dataclass, field, replace

from engine.findings import LawError
from engine.laws.board import COIN, OFF, TALON
from engine.laws.moves import Move, Moves, in_order
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.notation.numbering import Numbering
from engine.notation.record import Leg, Phrase
from engine.notation.tokens import TYPED_FACES

# Of the imperfect, the future and the conditional; and of any tense of a verb in -er.
_LATER = "(?:ai|ais|ait|aient|as|a|ons|ez|ont|ions|iez)"
_ENDINGS = rf"(?:e|es|ent|er|ant|ee|ees|ames|ates|erent|(?:er)?{_LATER})"
_POSSESSIVE = "(?:le|son|mon|ton|notre|votre|leur)"
_PASSED_OVER = (
    r"je|j'|tu|il|elle|on|nous|vous|ils|elles|me|m'|se|s'|lui|la|les|une|mon|ma|mes|ton|ta|tes"
    r"|son|sa|ses|notre|nos|votre|vos|leurs?|dames?|fleches?|pour"
    rf"|met(?:s|tre|tent|tant|tr?{_LATER})?|mi(?:se?s?|t|rent)|jou{_ENDINGS}"
)
_PARTICIPLE = "(?:(?:re)?pris|fait|case|abattu|couvert|rempli|conserve|rompu|joue|mis)"
# Each token's name and pattern. The first that fits is taken.
_TOKENS = {
    "from_talon": r"(?:tout|deux dames|2 dames) a bas"
    rf"|abat(?:s|tre|tent|tant|tu|tit|tirent|tr?{_LATER})?"
    r"(?: (?:les |ses |mes )?(?:deux|2) dames)?",
    "one_checker": r"tout d' ?une",
    "two": r"(?:deux|2) dames",
    "one": r"une dame|une(?= d[eu] )",
    "takes_coin": rf"(?:re)?pr(?:ends?|endre|ennent?|enne|enant|i[st]|irent|en(?:dr)?{_LATER})"
    rf"(?: (?:{_POSSESSIVE} )?coin|(?= par puissance))",
    "puissance": rf"par puissance(?: {_POSSESSIVE} coin)?",
    "diable": r"du diable",
    "ecolier": r"de l' ?ecolier",
    "makes": rf"(?:f(?:ai[st]|aire|aites|ont|aisant|i[st]|irent|(?:ais|er){_LATER})"
    rf" (?:la |une |sa |ma |votre )?)?cas{_ENDINGS}",
    "covers": rf"couv(?:re|res|rent|rir|rant|erte?|ri[st]|rirent|r(?:ir)?{_LATER})",
    "fills": rf"rempli(?:s|t|r|rent|sse|ssent|ssant|(?:ss|r){_LATER})?",
    "conserves": rf"conserv{_ENDINGS}",
    "breaks": rf"romp(?:s|t|re|e|ent|ant|u|i[st]|irent|r?{_LATER})",
    "passed": rf"{_PASSED_OVER}|(?:ai|a|avons|avez|ont)(?= {_PARTICIPLE}\b)",
    "article": r"le|l'|un",
    "to": r"en|sur|dans|aux?",
    "origin": r"de|du|des|d'",
    "join": r"et|puis|,",
    "face": "|".join(TYPED_FACES),
    "point": r"talon|coin|bande|premiere?|seconde?|[-a-z]++(?<=ieme)"
    r"|[0-9]{1,2}(?:e|eme|ieme|re|ere|er)|[bn]?[0-9]{1,2}'?|[a-z]'?",
}
_TOKEN = re.compile(
    "[ .]*+(?:{})(?:(?<=[',])|(?![\\w'-]))[ .]*+".format(
        "|".join(f"(?P<{name}>{pattern})" for name, pattern in _TOKENS.items())
    )
)
_UNITS = "un deux trois quatr cinqu six sept huit neuv dix onz douz treiz quatorz quinz seiz"
_RANKS = [*_UNITS.split(), "dix-sept", "dix-huit", "dix-neuv", "vingt", "vingt-et-un"]
_RANKS += ["vingt-deux", "vingt-trois", "vingt-quatr"]
_ORDINALS = {f"{stem}ieme": str(n) for n, stem in enumerate(_RANKS, 1)}
_ORDINALS |= {"premier": "1", "premiere": "1", "second": "2", "seconde": "2"}
_NAMED = {"talon": TALON, "coin": COIN, "bande": OFF}
_COUNTS = {"one": 1, "two": 2}
_CASES = {"diable": 8, "ecolier": 11}
_PLAIN_EFFECTS = {"from_talon", "one_checker", "takes_coin", "puissance"}
_PLAIN_EFFECTS |= {"fills", "conserves", "breaks"}
# These may be followed by the point that they are about.
_NAMING_EFFECTS = {"makes", "covers"}
# Words such as `de 1 en 7 et de 1 en 6` are moves too, whether or not the laws allow them.
_FROM_TO = re.compile(
    r"[ ,.]*+(?:(?:et|puis|de|du)[ ,.]++)*+(\w++'?)(?: (?:a|en|sur) (\w++'?))?? (?:a|en|sur) "
    r"(\w++'?)(?! (?:a|en|sur) )"
)


def read_phrase(text: str, numbering: Numbering, thrower: Side) -> Phrase:
    """Return what some words say of a play. Raises LawError if they cannot tell one."""
    folded = fold(text)
    phrase = _Parser(folded, numbering, thrower).phrase(text)
    if folded.startswith(("de ", "du ")):
        return replace(phrase, moves=_as_moves(folded, numbering, thrower))
    return phrase


def _as_moves(folded: str, numbering: Numbering, thrower: Side) -> Moves | None:
    """Return the moves, if the words do nothing but go from one point to another."""
    moves, end = [], 0
    while match := _FROM_TO.match(folded, end):
        points = [numbering.point(label, thrower) or 0 for label in match.groups() if label]
        if not all(points):
            return None
        moves.append(Move(points[0], points[-1], *points[1:-1]))
        end = match.end()
    return None if folded[end:].strip(" ,.") else in_order(tuple(moves))


@dataclass
class _Journey:
    die: int = 0
    count: int = 1
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    told_backwards: bool = False


class _Parser:
    def __init__(self, text: str, numbering: Numbering, thrower: Side) -> None:
        self.text, self.numbering, self.thrower = text, numbering, thrower
        self.effects: list[tuple[str, int]] = []
        self.journeys = [_Journey()]
        # What the next point is: an "origin", a place to go "to", or what is made or covered.
        self.awaited = ""
        self.joined = ""  # Any `et` or comma since the last point or die.

    def tokens(self) -> list[tuple[str, str]]:
        found, at = [], 0
        while at < len(self.text):
            if not (match := _TOKEN.match(self.text, at)):
                word = self.text[at:].split()[0].strip(",.")
                raise LawError("unknown-word", recorded=word)
            name, at = match.lastgroup or "", match.end()
            if name != "passed":
                found.append((name, match[name]))
        return found

    def phrase(self, typed: str) -> Phrase:
        tokens = self.tokens()
        names = ["", *(name for name, _ in tokens), ""]
        for n, (name, word) in enumerate(tokens, 1):
            before, after = names[n - 1], names[n + 1]
            # Without its accent, `à` is spelt like Lepeintre's point A.
            if word == "a" and before not in ("origin", "to") and after in ("point", "article"):
                name = names[n] = "to"
            if name in ("to", "origin") and after in ("", "join", "to", "origin"):
                raise LawError("unreadable-phrase", recorded=self.text)
            # In `sur le 6` and `aux flèches cinq et six`, no die is meant.
            goes_to = self.awaited == "to" and not self.journeys[-1].die
            leads = before == "to" or names[n - 2 : n] == ["to", "article"]
            if goes_to and name in ("face", "point") and (leads or before == "join"):
                self.place(self.point(str(TYPED_FACES.get(word, word))))
            else:
                self.take(name, word, before, after)
        groups = self.groups()
        if not (self.effects or groups) or {"one", "from_talon"} <= set(names):
            raise LawError("unreadable-phrase", recorded=self.text)
        alone = [("alone", 0)] if "one" in names else []
        return Phrase(typed, (*self.effects, *alone), groups)

    def take(self, name: str, word: str, before: str, after: str) -> None:
        """A checker's origin, destination and die come in any order, but each of them once."""
        if name in _PLAIN_EFFECTS or name in _NAMING_EFFECTS:
            self.effects.append((name, 0))
            self.awaited = name if name in _NAMING_EFFECTS else ""
        elif name in _CASES:
            if self.awaited != "makes":
                raise LawError("unreadable-phrase", recorded=self.text)
            self.place(_CASES[name])
        elif name == "join":
            self.joined = word
        elif name in _COUNTS:
            self.go_on(anew=bool(self.joined) or self.has_told(after)).count = _COUNTS[name]
        elif name == "origin":
            self.await_origin()
        elif name == "to":
            self.await_destination()
        elif name == "face" or (name == "point" and self.is_die(word, before)):
            anew = bool(self.joined or self.journeys[-1].die) or self.has_told(after)
            self.go_on(anew=anew).die = TYPED_FACES.get(word) or int(word)
        elif name == "point":
            self.place(self.point(word))

    def await_origin(self) -> None:
        if self.awaited in _NAMING_EFFECTS and not self.effects[-1][1]:
            return  # In `la case de F`, the point is the one that is made.
        last = self.journeys[-1]
        is_over = (last.ends or last.die) if self.joined else last.ends and last.starts
        journey = self.go_on(anew=bool(is_over), awaited="origin")
        journey.told_backwards = bool(journey.ends)

    def await_destination(self) -> None:
        if self.awaited in _NAMING_EFFECTS:
            return
        last = self.journeys[-1]
        is_parted = self.joined and (self.joined != "," or last.ends)
        self.go_on(anew=last.told_backwards or bool(last.die and is_parted), awaited="to")

    def has_told(self, name: str) -> bool:
        journey = self.journeys[-1]
        return bool({"origin": journey.starts, "to": journey.ends}.get(name))

    def go_on(self, *, anew: bool, awaited: str = "") -> _Journey:
        if anew:
            self.journeys.append(_Journey())
        self.awaited, self.joined = awaited, ""
        return self.journeys[-1]

    def is_die(self, word: str, before: str) -> bool:
        follows_die = before == "join" and self.journeys[-1].die
        return word in [*"123456"] and bool(not self.awaited or before == "article" or follows_die)

    def point(self, word: str) -> int:
        label = _ORDINALS.get(word) or re.sub(r"(?<=[0-9])[a-z]+", "", word)
        if point := _NAMED.get(word) or self.numbering.point(label, self.thrower):
            return point
        raise LawError("no-such-point", recorded=word.upper(), numbering=self.numbering.name)

    def place(self, point: int) -> None:
        self.joined = ""
        if self.awaited in _NAMING_EFFECTS:
            self.effects.append((self.awaited, point))
        elif self.awaited:
            journey = self.journeys[-1]
            (journey.starts if self.awaited == "origin" else journey.ends).append(point)
        else:
            raise LawError("unreadable-phrase", recorded=self.text)

    def groups(self) -> tuple[tuple[Leg, ...], ...]:
        legs, apart = list[Leg](), list[tuple[Leg, ...]]()
        for each in self.journeys:
            count = max(each.count, len(each.starts), len(each.ends))
            starts, ends = ((p or [0]) * count for p in (each.starts, each.ends))
            if len(each.starts) > 1 and len(each.ends) > 1:  # It does not say which went where.
                apart.append(tuple(Leg(end=end) for end in each.ends))
                ends = [0] * count
            told = (Leg(starts[n], ends[n], each.die) for n in range(count))
            legs += (leg for leg in told if any(leg) or count > 1)
        return tuple(filter(None, [tuple(legs), *apart]))
