"""A game in words: why each point was scored, what was played, and how the board stands."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.laws.board import COIN, OFF, POINTS, TALON, Checkers, occupied
from engine.laws.jans import CONSERVES, FILLS, HITS, Jan, Kind, Route
from engine.laws.position import Position
from engine.laws.score import GAME, TROU, Score
from engine.laws.side import Side
from engine.notation.numbering import Numbering
from engine.notation.record import Action, Play, Record, Turn
from engine.notation.titles import player_name
from engine.notation.writer import write_play
from engine.referee.marking import Mark
from engine.referee.turn import JudgedTurn
from games.board.sums import points_text, price_sentence, sum_text
from games.labels.turns import in_readers_words

_LONGEST_NAME = 60
# What the numberings call the talon from which they count.
_FIRST_LABELS = ("1", "T", "A")


class Narrator:
    """Sentences are plain text, to be escaped by whoever puts them in a page."""

    def __init__(self, record: Record, numbering: Numbering, unknown: Side | None = None) -> None:
        self.names = {
            side: _spoken(player_name(record.tag(side.title()), side, _)) for side in Side
        }
        self.numbering, self.unknown = numbering, unknown
        self._labels = {side: [numbering.label(p, side) for p in (1, *POINTS)] for side in Side}
        self._stack, self._plays = _("%(count)d on %(point)s"), _("%(name)s plays %(play)s.")
        self._half = lru_cache(maxsize=8)(self._tell_half)

    def jan(
        self,
        jan: Jan,
        thrower: Side,
        beside: Sequence[Jan] = (),
        *,
        void: bool = False,
        leaves: bool = False,
    ) -> str:
        """Say how the jan is made, what each way is worth, and who scores the sum.

        `beside` are the throw's other jans. A `void` jan is the opponent's, and is never marked,
        because the thrower `leaves` or else has won.
        """
        facts = {
            "name": self.names[thrower],
            "other": self.names[thrower.other],
            "scorer": self.names[thrower if jan.pays_thrower else thrower.other],
            "point": self._labels[thrower][jan.target or 0],
            "count": _ways_counted(jan.ways),
            "ways": _("; ").join(self._way(route, thrower) for route in jan.routes),
            "sum": sum_text(jan),
        }
        if jan.kind in HITS and jan.target:
            facts["point"] = self._opposing_point(jan.target, thrower)
        if jan.kind is Kind.FALSE_HIT:
            route = jan.routes[0]
            facts["start"] = self._from(route.start, thrower)
            facts["rests"] = self._points(route.rests, thrower, _(" and "))
        made = _pattern(jan, beside) % facts
        price = price_sentence(jan)
        earlier = takewhile(lambda other: other != jan, beside)
        if void and leaves:
            worth = [_("That would give %(other)s %(sum)s, but %(name)s leaves first.") % facts]
        elif void:
            worth = [_("That would give %(other)s %(sum)s, but %(name)s has already won.") % facts]
        elif jan.kind in HITS and price in map(price_sentence, earlier):
            worth = [_("At the same rate, %(scorer)s scores %(sum)s.") % facts]
        elif not jan.pays_thrower:
            worth = [price, _("It goes to the opponent, so %(scorer)s scores %(sum)s.") % facts]
        elif jan.ways > 1:
            worth = [price, _("So %(scorer)s scores %(sum)s.") % facts]
        else:
            worth = [price]
        return " ".join([made, *worth])

    def totals(self, jans: Sequence[Jan], thrower: Side) -> list[str]:
        """Add up the points of each side that has several jans from one throw."""
        sentences = []
        for side in (thrower, thrower.other):
            points = [jan.points for jan in jans if jan.pays_thrower == (side is thrower)]
            if len(points) > 1:
                total = f"{' + '.join(map(str, points))} = {points_text(sum(points))}"
                facts = {"name": self.names[side], "sum": total}
                sentences.append(_("In all, the throw is worth %(sum)s to %(name)s.") % facts)
        return sentences

    def _opposing_point(self, point: int, thrower: Side) -> str:
        """Name a point as the board labels it now and, if that differs, as the opponent does."""
        label, his = self._labels[thrower][point], self._labels[thrower.other][OFF - point]
        if label == his:
            return label
        facts = {"point": label, "other": self.names[thrower.other], "his": his}
        return _("%(point)s (%(other)s’s %(his)s)") % facts

    def _points(self, points: tuple[int, ...], thrower: Side, joint: str) -> str:
        return joint.join(self._labels[thrower][point] for point in points)

    def _from(self, point: int, thrower: Side) -> str:
        if point in (TALON, COIN):
            return _("from the talon") if point == TALON else _("from the rest corner")
        return _("from %(point)s") % {"point": self._labels[thrower][point]}

    def _way(self, route: Route, thrower: Side) -> str:
        start = self._from(route.start, thrower)
        if not route.rests:
            die = route.end - route.start
            return _("%(start)s with the %(die)d") % {"start": start, "die": die}
        rests = self._points(route.rests, thrower, _(" or "))
        return _("%(start)s with both dice, by way of %(rests)s") % {
            "start": start,
            "rests": rests,
        }

    def written(self, play: Play, side: Side) -> str:
        """Write a play in the page's numbering and the reader's language."""
        return in_readers_words(write_play(play, side, self.numbering))

    def line(self, turn: Turn) -> str:
        """Write a turn on one line, under its player's name: `13. Cloris 5-2: 1-8`."""
        play = self.written(turn.play, turn.side)
        return f"{turn.number}. {self.names[turn.side]} {turn.dice}: {play}{turn.clauses.judgement}"

    def play(self, judged: JudgedTurn) -> str:
        turn = judged.turn
        facts = {
            "name": self.names[turn.side],
            "play": self.written(turn.play, turn.side),
        }
        if turn.play is Action.LEAVES:
            return _("%(name)s chooses to leave.") % facts
        if turn.play is Action.END and judged.after.score.of(turn.side).trous >= GAME:
            return _("The throw does not need to be played.")
        if turn.play is Action.END:
            return _("The record ends before this throw is played.")
        holds = any(mark.reason == "throw" and mark.singles + mark.doubles for mark in judged.marks)
        if holds and not turn.play:
            return _("%(name)s chooses to hold, and moves no checker.") % facts
        if not turn.play:
            return _("%(name)s moves no checker.") % facts
        if holds:
            return _("%(name)s chooses to hold, and plays %(play)s.") % facts
        return self._plays % facts

    def marking(self, mark: Mark) -> str:
        facts = {"name": self.names[mark.side], "points": points_text(mark.points)}
        if mark.reason == "ecole":
            return _("%(name)s takes %(points)s, as a penalty for wrong marking.") % facts
        return _("%(name)s marks %(points)s.") % facts

    def pegging(self, mark: Mark) -> str:
        """Say how many trous were pegged and, if the points earn just those, why."""
        facts = {"name": self.names[mark.side], "count": mark.pegged}
        if mark.pegged != mark.singles + 2 * mark.doubles:
            pattern = ngettext(
                "%(name)s pegs %(count)d trou.", "%(name)s pegs %(count)d trous.", mark.pegged
            )
        elif mark.pegged == 1:
            pattern = _("%(name)s reaches 12 points, and pegs 1 trou.")
        elif mark.pegged == 2:
            pattern = _(
                "%(name)s has marked 12 points in a row. That is a bredouille, so the trou counts "
                "double: 2 trous."
            )
        else:
            pattern = _(
                "%(name)s pegs %(count)d trous. Every 12 points make a trou, which counts double "
                "if they were marked in a row (bredouille)."
            )
        total = TROU * (mark.singles + mark.doubles) + mark.score.of(mark.side).points
        if total <= mark.points:
            return pattern % facts
        added = _("With the %(had)d points marked before, that makes %(total)d.")
        return f"{added % {'had': total - mark.points, 'total': total}} {pattern % facts}"

    def standing(self, score: Score) -> str:
        """Say how many trous and points each side has."""
        sentences = []
        for side, name in self.names.items():
            own = score.of(side)
            trous = ngettext("%(count)d trou", "%(count)d trous", own.trous) % {"count": own.trous}
            facts = {"name": name, "trous": trous, "points": points_text(own.points)}
            sentences.append(_("%(name)s has %(trous)s and %(points)s.") % facts)
        return " ".join(sentences)

    def whose_numbering(self, thrower: Side) -> str:
        """Say from whose side the board's labels count while `thrower` has the dice."""
        labels = self._labels[thrower]
        if labels[TALON] in _FIRST_LABELS:
            facts = {"name": self.names[thrower], "first": labels[TALON]}
        else:
            facts = {"name": self.names[thrower.other], "first": labels[OFF - TALON]}
        sentence = _("The board is numbered from %(name)s’s talon (%(first)s).") % facts
        if "'" in labels[OFF - TALON]:
            primes = _("The points on %(name)s’s side have a prime (').")
            return f"{sentence} {primes % {'name': self.names[thrower.other]}}"
        return sentence

    def position(self, position: Position, thrower: Side) -> str:
        """The board in words, with the points named as they are labelled at this turn."""
        white, black = position
        return f"{self._half(white, Side.WHITE, thrower)} {self._half(black, Side.BLACK, thrower)}"

    def _tell_half(self, own: Checkers, side: Side, thrower: Side) -> str:
        labels = self._labels[thrower]
        stacks = [
            self._stack % {"count": own[p], "point": labels[p if side is thrower else OFF - p]}
            for p in occupied(own)
        ]
        nothing = "?" if side is self.unknown else "0"
        return f"{self.names[side]}: {', '.join(stacks) or nothing}."


def _spoken(name: str) -> str:
    """Turn "Surname, Given" round, since in a sentence it would read as two people."""
    return " ".join(reversed(name.split(", ")) if name.count(",") == 1 else [name])[:_LONGEST_NAME]


def _ways_counted(ways: int) -> str:
    return {1: _("in one way"), 2: _("in two ways"), 3: _("in three ways")}[ways]


def _pattern(jan: Jan, beside: Sequence[Jan]) -> str:
    """Return the sentence that says how the jan is made, with its facts left to fill in."""
    if jan.kind in FILLS:
        if jan.target:
            return _(
                "%(name)s can fill the jan %(count)s, by bringing a checker to %(point)s: %(ways)s."
            )
        return _("%(name)s can fill the jan in one way, with the two checkers that it lacks.")
    if jan.kind in CONSERVES:
        if any(other.kind is Kind.HELPLESS for other in beside):
            return _(
                "%(name)s keeps the jan full, since a die that cannot be played breaks nothing."
            )
        return _("%(name)s can play this throw and keep the jan full.")
    match jan.kind:
        case Kind.TRUE_HIT:
            return _("%(name)s hits the lone checker on %(point)s %(count)s: %(ways)s.")
        case Kind.FALSE_HIT:
            return _(
                "%(name)s would reach the lone checker on %(point)s %(start)s with both dice, "
                "but %(other)s blocks the way on %(rests)s."
            )
        case Kind.CORNER_HIT:
            return _(
                "%(name)s holds the rest corner, and two more checkers could reach the opposite "
                "corner, which %(other)s has left empty."
            )
        case Kind.SIX_TABLES:
            return _(
                "On the third throw, %(name)s could have a checker on each of the six points after "
                "the talon."
            )
        case Kind.DEUX_TABLES:
            return _(
                "%(name)s has moved only two checkers, and the dice could carry one to each rest "
                "corner."
            )
        case Kind.CONTRE_DEUX_TABLES:
            return _(
                "%(name)s has moved only two checkers, and the dice could carry one to each rest "
                "corner. But %(other)s already holds the opposite corner."
            )
        case Kind.MEZEAS:
            return _(
                "%(name)s took the rest corner with the first two checkers, and now throws a 1 "
                "while the opposite corner is empty."
            )
        case Kind.CONTRE_MEZEAS:
            return _(
                "%(name)s took the rest corner with the first two checkers, and now throws a 1. "
                "But %(other)s already holds the opposite corner."
            )
        case Kind.HELPLESS if jan.ways == 2:
            return _("%(name)s cannot play either die.")
        case Kind.HELPLESS:
            return _("%(name)s cannot play one of the dice.")
        case Kind.SORTIE:
            return _("%(name)s can bear off the last checker.")
        case Kind.RENCONTRE:
            return _("%(name)s answers the first throw of the game with the same dice.")
        case Kind.MARGOT:
            return _(
                "%(name)s could reach %(point)s, between two lone checkers, %(count)s: %(ways)s."
            )
        case Kind.PILE_MADE:
            return _("%(name)s must pile all fifteen checkers on the rest corner.")
        case Kind.PILE_CONSERVED:
            return _("%(name)s still has all fifteen checkers on the rest corner.")
    raise LookupError(f"The narrator has no sentence for {jan.kind}.")
