"""The exact facts behind the computer's opinion, in words, each with the throws that it counts."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from engine.evaluation.reasons import COUNTS
from engine.evaluation.stakes import Prospect, Stakes, count, next_throw_of_player, stakes
from engine.laws.board import COIN
from engine.laws.dice import Dice
from engine.laws.score import GAME, TROU
from engine.notation.record import NO_CLAUSES, Play
from engine.referee.claims import throws_by_chance
from engine.referee.state import State
from engine.referee.turn import JudgedTurn, judge_turn
from games.board.sums import points_text
from games.labels.opinions import MISTAKES, percent
from games.replay.throws import throw_address
from games.replay.timeline import Timeline


class Throw(NamedTuple):
    """`address` draws the throw on its board. `points` is 0 where they are not what is counted."""

    dice: Dice
    points: int
    address: str


class Throws(NamedTuple):
    caption: str
    throws: list[Throw]


class Fact(NamedTuple):
    sentence: str
    counted: tuple[Throws, ...] = ()


class Arguments(NamedTuple):
    """The case for holding and the case for leaving. `setting` gives the score that both face."""

    for_holding: list[Fact]
    for_leaving: list[Fact]
    setting: str


class Explainer:
    """Explains one turn, as if it had been rightly marked."""

    def __init__(self, timeline: Timeline, judged: JudgedTurn) -> None:
        self.timeline, self.judged, self.terms = timeline, judged, timeline.game.terms
        self.side, names = judged.turn.side, timeline.narrator.names
        self.players = {"name": names[self.side], "other": names[self.side.other]}

    def play(self, reason: Mapping[str, Any], best: Play) -> Fact | None:
        """Return the count that tells against the play, with its throws after each of the two."""
        if not (counted := COUNTS.get(reason["kind"])):
            return None
        lists = []
        for play in (self.judged.turn.play, best):
            after = self._played(play).after
            state = after if counted.in_reply else next_throw_of_player(after)
            throws = throws_by_chance(state, self.terms)[counted.name]
            lists.append(self._throws(play, state, dict.fromkeys(throws, 0)))
        sentence = str(MISTAKES[reason["kind"]].reason) % {**reason, **self.players}
        return Fact(sentence, tuple(lists))

    def decision(self, best_play: Play) -> Arguments:
        """Return what speaks for holding, with this play, and what speaks for leaving."""
        found = stakes(self._played(best_play), self.terms)
        weighed = [*self._points(found)]
        if found.own and found.reply:
            weighed += self._race(found.own, found.reply)
            weighed += self._own_throw(found, found.own, best_play)
            weighed += self._reply(found.reply, best_play)
        return Arguments(
            [fact for favours_holding, fact in weighed if favours_holding],
            [fact for favours_holding, fact in weighed if not favours_holding],
            self._setting(found.held),
        )

    def _played(self, play: Play) -> JudgedTurn:
        turn = self.judged.turn._replace(play=play, clauses=NO_CLAUSES)
        return judge_turn(self.judged.before, turn, self.terms)

    def _throws(self, play: Play, state: State, points: Mapping[Dice, int]) -> Throws:
        facts = {
            "play": self.timeline.narrator.written(play, self.side),
            "thrower": self.timeline.narrator.names[state.thrower],
        }
        if play:
            caption = _("After %(play)s, if %(thrower)s throws:") % facts
        else:
            caption = _("If %(thrower)s throws:") % facts
        throws = [Throw(d, n, throw_address(self.timeline, state, d)) for d, n in points.items()]
        return Throws(caption, throws)

    def _fact(self, pattern: str, *counted: Throws, **facts: object) -> Fact:
        return Fact(pattern % (self.players | facts), counted)

    def _points(self, found: Stakes) -> Iterator[tuple[bool, Fact]]:
        """Yield what this very throw puts at stake. True marks a fact that favours holding."""
        if found.gift:
            if found.held.over:
                pattern = _("Holding gives %(other)s %(points)s from this throw, and the game.")
            elif found.gift_trous:
                pattern = _(
                    "Holding gives %(other)s %(points)s from this throw, enough for a trou."
                )
            else:
                pattern = _(
                    "Holding gives %(other)s %(points)s from this throw. Leaving gives none."
                )
            yield False, self._fact(pattern, points=points_text(found.gift))
        if found.kept:
            pattern = _("%(name)s keeps %(points)s towards the next trou. Leaving wipes them.")
            yield True, self._fact(pattern, points=points_text(found.kept))
        elif not found.gift_trous:
            yield False, self._fact(_("%(name)s has no points left over, so leaving wipes none."))

    def _own_throw(self, found: Stakes, own: Prospect, play: Play) -> Iterator[tuple[bool, Fact]]:
        """Yield the facts of the thrower's next throw."""
        if own.gives:
            pattern = _(
                "With %(count)d of the 36 next throws, %(name)s would give %(other)s %(points)s."
            )
            yield False, self._counted(pattern, play, own, own.gives)
        if own.marks:
            pattern = _("With %(count)d of the 36 next throws, %(name)s would score %(points)s.")
            yield True, self._counted(pattern, play, own, own.marks)
        else:
            yield False, self._fact(_("%(name)s would score with none of the 36 next throws."))
        if own.trous:
            pattern = _("%(name)s would win another trou at once with %(count)d of the 36 throws.")
            yield True, self._counted(pattern, play, own, own.trous)
        if found.jan_lasts:
            two, three = found.jan_lasts[1:]
            yield found.jan_lasts[0] > 0.5, self._jan(own, play, two, three)
        if own.state.board.mine[COIN] and not found.held.board.mine[COIN]:
            yield True, self._fact(_("%(name)s holds the rest corner, and %(other)s does not."))

    def _race(self, own: Prospect, reply: Prospect) -> Iterator[tuple[bool, Fact]]:
        """Set what each side lacks for a trou beside what the next two throws should bring it."""
        sides = self.side, self.side.other
        my_pace, their_pace = (own.expected(side) + reply.expected(side) for side in sides)
        my_need, their_need = (TROU - own.state.score.of(side).points for side in sides)
        if not (my_pace or their_pace):
            return
        pattern = _(
            "For the next trou, %(name)s needs %(my_need)d points and %(other)s needs "
            "%(their_need)d. After one more throw each, they can expect to gain %(my_pace)s and "
            "%(their_pace)s points."
        )
        paces = {"my_pace": floatformat(my_pace, 1), "their_pace": floatformat(their_pace, 1)}
        is_ahead = my_pace / my_need > their_pace / their_need
        yield is_ahead, self._fact(pattern, my_need=my_need, their_need=their_need, **paces)

    def _jan(self, own: Prospect, play: Play, two: float, three: float) -> Fact:
        if not own.conserves:
            return self._fact(_("The full jan would break at the next throw, whatever the dice."))
        pattern = _(
            "%(name)s would keep the jan full with %(count)d of the 36 next throws. The chance of "
            "keeping it for two throws is %(two)s, and for three %(three)s."
        )
        throws = self._throws(play, own.state, dict.fromkeys(own.conserves, 0))
        chances = {"two": percent(two, 0), "three": percent(three, 0)}
        return self._fact(pattern, throws, count=count(own.conserves), **chances)

    def _reply(self, reply: Prospect, play: Play) -> Iterator[tuple[bool, Fact]]:
        """Yield the facts of the opponent's next throw."""
        if reply.marks:
            pattern = _("With %(count)d of the 36 replies, %(other)s would score %(points)s.")
            yield False, self._counted(pattern, play, reply, reply.marks)
        else:
            yield True, self._fact(_("%(other)s would score with none of the 36 replies."))
        if reply.trous:
            pattern = _("%(other)s would win a trou at once with %(count)d of the 36 replies.")
            yield False, self._counted(pattern, play, reply, reply.trous)
        if reply.gives:
            pattern = _(
                "With %(count)d of the 36 replies, %(other)s would give %(name)s %(points)s."
            )
            yield True, self._counted(pattern, play, reply, reply.gives)

    def _counted(
        self, pattern: str, play: Play, seen: Prospect, throws: dict[Dice, int] | list[Dice]
    ) -> Fact:
        """Fill in how many `throws` there are, and their points. A list means points scored."""
        points = throws if isinstance(throws, dict) else {d: seen.marks[d] for d in throws}
        listed = self._throws(play, seen.state, points)
        return self._fact(pattern, listed, count=count(points), points=_range(points.values()))

    def _setting(self, held: State) -> str:
        if held.over:
            return ""
        needs = {side: GAME - held.score.of(side).trous for side in (self.side, self.side.other)}
        sentences = [_("If %(name)s holds, the score is this.") % self.players]
        sentences.append(self.timeline.narrator.standing(held.score))
        if max(needs.values()) == 1:
            sentences.append(_("Whoever reaches 12 points first wins the game."))
        elif min(needs.values()) == 1:
            leader = self.timeline.narrator.names[min(needs, key=needs.__getitem__)]
            sentences.append(_("One more trou wins the game for %(name)s.") % {"name": leader})
        return " ".join(sentences)


def _range(points: Collection[int]) -> str:
    least, most = min(points), max(points)
    if least == most:
        return points_text(least)
    return _("%(least)d to %(most)d points") % {"least": least, "most": most}
