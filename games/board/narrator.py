"""A game in words: why each point was scored, what was played, and how the board stands."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.laws.board import COIN, OFF, POINTS, TALON, Checkers, occupied
from engine.laws.jans import CONSERVES, FILLS, Jan, Kind, Route
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.numbering import Numbering
from engine.notation.record import Action, Record
from engine.notation.titles import player_name
from engine.notation.writer import write_play
from engine.referee.marking import Mark
from engine.referee.turn import JudgedTurn
from games.labels.turns import in_readers_words

_LONGEST_NAME = 60


def points_text(points: int) -> str:
    return ngettext("%(count)d point", "%(count)d points", points) % {"count": points}


class Narrator:
    """Sentences are plain text, to be escaped by whoever puts them in a page."""

    def __init__(self, record: Record, numbering: Numbering, unknown: Side | None = None) -> None:
        self.names = {s: player_name(record.tag(s.title()), s, _)[:_LONGEST_NAME] for s in Side}
        self.numbering, self.unknown = numbering, unknown
        self._labels = {side: [numbering.label(p, side) for p in (1, *POINTS)] for side in Side}
        self._stack, self._plays = _("%(count)d on %(point)s"), _("%(name)s plays %(play)s.")
        self._half = lru_cache(maxsize=8)(self._tell_half)

    def jan(
        self, jan: Jan, thrower: Side, beside: Sequence[Jan] = (), *, void: bool = False
    ) -> str:
        """`beside` are the throw's other jans. A `void` one comes too late to be marked."""
        worth, pattern = points_text(jan.points), _pattern(jan)
        if jan.kind in CONSERVES and any(other.kind is Kind.HELPLESS for other in beside):
            pattern = _(
                "%(name)s keeps the jan full, since a die that cannot be played breaks nothing"
            )
        if void:
            worth = _("it comes too late, and nobody marks it")
        elif not jan.pays_thrower:
            worth = _("%(points)s to %(name)s") % {
                "points": worth,
                "name": self.names[thrower.other],
            }
        facts = {
            "name": self.names[thrower],
            "point": self._labels[thrower][jan.target or 0],
            "ways": _("; and ").join(self._way(route, thrower) for route in jan.routes),
        }
        if jan.kind is Kind.FALSE_HIT:
            start, _end, rests = jan.routes[0]
            facts |= {
                "start": self._from(start, thrower),
                "rests": self._points(rests, thrower, _(" and ")),
            }
        return _("%(what)s: %(worth)s.") % {"what": pattern % facts, "worth": worth}

    def _points(self, points: tuple[int, ...], thrower: Side, joint: str) -> str:
        return joint.join(self._labels[thrower][point] for point in points)

    def _from(self, point: int, thrower: Side) -> str:
        if point in (TALON, COIN):
            return _("from the talon") if point == TALON else _("from the coin")
        return _("from %(point)s") % {"point": self._labels[thrower][point]}

    def _way(self, route: Route, thrower: Side) -> str:
        start = self._from(route.start, thrower)
        if not route.rests:
            return _("%(start)s, with the %(die)d") % {
                "start": start,
                "die": route.end - route.start,
            }
        rests = self._points(route.rests, thrower, _(" or "))
        return _("%(start)s, with both dice, resting on %(rests)s") % {
            "start": start,
            "rests": rests,
        }

    def play(self, judged: JudgedTurn) -> str:
        turn = judged.turn
        facts = {
            "name": self.names[turn.side],
            "play": in_readers_words(write_play(turn.play, turn.side, self.numbering)),
        }
        if turn.play is Action.LEAVES:
            return _("%(name)s leaves.") % facts
        if turn.play is Action.END:
            return _("The checkers are not moved.")
        if not turn.play:
            return _("%(name)s plays no die.") % facts
        if any(mark.reason == "throw" and mark.singles + mark.doubles for mark in judged.marks):
            return _("%(name)s holds, and plays %(play)s.") % facts
        return self._plays % facts

    def marking(self, mark: Mark) -> str:
        facts = {"name": self.names[mark.side], "points": points_text(mark.points)}
        if mark.reason == "ecole":
            return _("%(name)s takes an école of %(points)s.") % facts
        return _("%(name)s marks %(points)s.") % facts

    def pegging(self, mark: Mark) -> str:
        facts = {"name": self.names[mark.side], "count": mark.pegged}
        if mark.pegged == 1:
            return _("%(name)s pegs a single trou.") % facts
        if mark.pegged == 2 and mark.doubles:
            return _("%(name)s pegs a double trou, being bredouille.") % facts
        return _("%(name)s pegs %(count)d trous.") % facts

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


def _pattern(jan: Jan) -> str:
    if jan.kind in FILLS:
        if jan.target:
            return _("%(name)s can cover %(point)s, the last open point of the jan, %(ways)s")
        return _("%(name)s can bring in the two checkers that the jan still lacks")
    if jan.kind in CONSERVES:
        return _("%(name)s can play this throw and keep the jan full")
    match jan.kind:
        case Kind.TRUE_HIT:
            return _("%(name)s hits the lone checker on %(point)s %(ways)s")
        case Kind.FALSE_HIT:
            return _(
                "%(name)s would reach the lone checker on %(point)s %(start)s with both dice, "
                "but the way is closed on %(rests)s"
            )
        case Kind.CORNER_HIT:
            return _(
                "%(name)s holds the coin, and two checkers could reach the opponent’s empty coin"
            )
        case Kind.SIX_TABLES:
            return _(
                "On the third throw, %(name)s could have a checker on each of the six points after "
                "the talon"
            )
        case Kind.DEUX_TABLES:
            return _("The only two checkers that %(name)s has brought down could reach both coins")
        case Kind.CONTRE_DEUX_TABLES:
            return _(
                "The only two checkers that %(name)s has brought down could reach both coins, but "
                "the opponent’s is held"
            )
        case Kind.MEZEAS:
            return _(
                "%(name)s took the coin with the first two checkers, and throws an ace at the "
                "opponent’s empty coin"
            )
        case Kind.CONTRE_MEZEAS:
            return _(
                "%(name)s took the coin with the first two checkers and throws an ace, but the "
                "opponent’s coin is held"
            )
        case Kind.HELPLESS:
            return (
                _("%(name)s cannot play either die")
                if jan.ways == 2
                else _("%(name)s cannot play one of the dice")
            )
        case Kind.SORTIE:
            return _("%(name)s can bear off the last checker")
        case Kind.RENCONTRE:
            return _("%(name)s answers the first throw of the game with the same dice")
        case Kind.MARGOT:
            return _("%(name)s would fall on %(point)s, between two lone checkers, %(ways)s")
        case Kind.PILE_MADE:
            return _("%(name)s must pile all fifteen checkers on the coin")
        case Kind.PILE_CONSERVED:
            return _("%(name)s still has all fifteen checkers on the coin")
    raise LookupError(f"The narrator has no sentence for {jan.kind}.")
