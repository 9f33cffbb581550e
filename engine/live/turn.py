"""One turn, from its throw until the referee can judge it.

With automatic marking only the play is awaited. Players who mark their own points go through
the thrower's marks, his play, the opponent's marks, and then any école.

Every question is put to the referee, on the turn as it would be written. So a played game and
its record cannot disagree.
"""

from enum import StrEnum
from typing import Any, NamedTuple

from engine.findings import Finding
from engine.laws.dice import Dice
from engine.laws.jans import Jan, totals
from engine.laws.moves import Moves
from engine.laws.plays import distinct, legal_plays
from engine.laws.score import GAME, Score
from engine.laws.side import Side
from engine.notation.record import Action, Turn
from engine.referee import ecoles
from engine.referee.marking import Mark, points_due
from engine.referee.state import State, Terms
from engine.referee.turn import Halt, JudgedTurn, jans_of, judge_turn

# More than any throw can score.
MOST_POINTS = 200


class Awaited(StrEnum):
    MARKS = "marks"  # The thrower marks what his throw scores.
    PLAY = "play"  # He leaves, if he may, or holds and plays.
    GIFT = "gift"  # The opponent marks what the throw gave him.
    ECOLE = "ecole"  # A side takes an école, or lets it pass.


class Marks(NamedTuple):
    points: int


class Ecole(NamedTuple):
    taken: bool


Decision = Marks | Ecole | Moves | Action


class NotAllowed(Exception):
    """A decision that cannot be made now. `finding` names the law, if a play breaks one."""

    def __init__(self, finding: Finding | None = None) -> None:
        super().__init__(finding)
        self.finding = finding


class OpenTurn(NamedTuple):
    """`turn` holds what has been decided so far, and `actor` decides next.

    The sides in `passed` have let an école pass.
    """

    terms: Terms
    own_marking: bool
    before: State
    turn: Turn
    awaited: Awaited
    actor: Side
    passed: tuple[Side, ...] = ()

    @classmethod
    def thrown(
        cls, before: State, number: int, dice: Dice, terms: Terms, *, own_marking: bool = False
    ) -> "OpenTurn":
        turn = Turn(number, before.thrower, dice, Action.OMITTED)
        awaited = Awaited.MARKS if own_marking else Awaited.PLAY
        return cls(terms, own_marking, before, turn, awaited, before.thrower)

    @property
    def jans(self) -> tuple[Jan, ...]:
        """What the throw scores by the laws, whatever is marked."""
        return jans_of(self.before, self.turn.dice, self.terms)

    @property
    def score(self) -> Score:
        """The score as it stands on the table: with the thrower's marks, once he has made them."""
        mark = self._throwers_mark()
        return mark.score if mark else self.before.score

    def choices(self) -> list[Moves | Action]:
        """The legal plays, one for each position, and then `leaves` if the thrower may leave.

        A throw that wins has only `end`. There is no choice unless a play is awaited.
        """
        if self.awaited is not Awaited.PLAY:
            return []
        mark = self._throwers_mark()
        if mark and not self.terms.a_ecrire and mark.score.of(mark.side).trous >= GAME:
            return [Action.END]
        legal = legal_plays(self.before.board, self.turn.dice, self.terms.rules)
        plays: list[Moves | Action] = [play.moves for play in distinct(legal)]
        # A record can hold no école beside a leave, so one that is taken forbids leaving.
        may_leave = mark and mark.singles + mark.doubles and not self.turn.clauses.ecoles
        return [*plays, Action.LEAVES] if may_leave else plays

    def count_of(self, side: Side) -> ecoles.Ecole:
        """The points that a side has marked from this throw, and those that the laws give it."""
        due, gift = totals(self.jans)
        clauses = self.turn.clauses
        marked, due = (clauses.marks, due) if side is self.turn.side else (clauses.gives, gift)
        return ecoles.Ecole(side, due if marked is None else marked, due)

    def apply(self, decision: Decision) -> "OpenTurn | JudgedTurn":
        """The turn after the actor's decision, judged if nothing more is awaited.

        Raises NotAllowed if that kind of decision is not awaited, or if the laws forbid it.
        """
        match self.awaited, decision:
            case Awaited.MARKS, Marks(points) if 0 <= points <= MOST_POINTS:
                return self._with(marks=points)._awaiting(Awaited.PLAY, self.turn.side)
            case Awaited.GIFT, Marks(points) if 0 <= points <= MOST_POINTS:
                return self._with(gives=points)._offer_ecole()
            case Awaited.ECOLE, Ecole(True):
                return self._take_ecole()
            case Awaited.ECOLE, Ecole(False):
                return self._replace(passed=(*self.passed, self.actor))._offer_ecole()
        if self.awaited is not Awaited.PLAY or isinstance(decision, Marks | Ecole):
            raise NotAllowed
        return self._play(decision)

    def _play(self, play: Moves | Action) -> "OpenTurn | JudgedTurn":
        played = self._with_play(self._as_listed(play))
        if not self.own_marking:
            return played._close()
        if isinstance(play, Action):  # The opponent marks nothing after a leave or a win.
            return played._offer_ecole()
        return played._awaiting(Awaited.GIFT, self.turn.side.other)

    def _as_listed(self, play: Moves | Action) -> Moves | Action:
        """The one of the choices that a play comes to, however it is spelt."""
        choices = self.choices()
        if play in choices:
            return play
        if isinstance(play, Action) or choices == [Action.END]:
            raise NotAllowed
        try:
            played = self._with_play(play)._judged().played
        except Halt as halt:
            raise NotAllowed(halt.finding) from None
        legal = legal_plays(self.before.board, self.turn.dice, self.terms.rules)
        return next(each.moves for each in distinct(legal) if each.after == played)

    def _offer_ecole(self) -> "OpenTurn | JudgedTurn":
        """Ask the next side that has an école to take, or else close the turn."""
        answered = {*self.passed, *dict(self.turn.clauses.ecoles)}
        for side in (self.turn.side.other, self.turn.side):
            if side not in answered and self._may_take_ecole(side):
                return self._awaiting(Awaited.ECOLE, side)
        return self._close()

    def _may_take_ecole(self, side: Side) -> bool:
        count = self.count_of(side.other)
        if not count.points:
            return False
        if not isinstance(self.turn.play, Action):
            # It comes too late if an earlier mark of the turn has won the game.
            return self._with_ecole(side)._judged().after.score != self._judged().after.score
        # After a leave or a win, the only fault that counts is a trou that was not earned.
        rightly = self._with(marks=count.due)
        return rightly.score.of(side.other).trous < self.score.of(side.other).trous

    def _take_ecole(self) -> "OpenTurn | JudgedTurn":
        taken = self._with_ecole(self.actor)
        if isinstance(self.turn.play, Action):  # The leave or the win is cancelled.
            return taken._with_play(Action.OMITTED)._awaiting(Awaited.PLAY, self.turn.side)
        return taken._offer_ecole()

    def _close(self) -> JudgedTurn:
        """The judged turn. It states each side's marks, unless none were made and none due."""
        judged, clauses = self._judged(), self.turn.clauses
        due, gift = points_due(self.turn, judged.jans)
        made = {mark.reason: mark.points for mark in judged.marks}
        marks = clauses.marks if clauses.marks not in (None, due) else made.get("throw")
        gives = clauses.gives if clauses.gives not in (None, gift) else made.get("gift")
        return judged._replace(turn=self._with(marks=marks, gives=gives).turn)

    def _throwers_mark(self) -> Mark | None:
        if self.awaited is Awaited.MARKS:
            return None
        marks = self._with_play(Action.END)._judged().marks
        return next((mark for mark in marks if mark.reason == "throw"), None)

    def _judged(self) -> JudgedTurn:
        return judge_turn(self.before, self.turn, self.terms)

    def _awaiting(self, awaited: Awaited, actor: Side) -> "OpenTurn":
        return self._replace(awaited=awaited, actor=actor)

    def _with_play(self, play: Moves | Action) -> "OpenTurn":
        return self._replace(turn=self.turn._replace(play=play))

    def _with_ecole(self, side: Side) -> "OpenTurn":
        clauses = ecoles.with_ecole(self.turn.clauses, self.turn.side, self.count_of(side.other))
        return self._with(**clauses._asdict())

    def _with(self, **clauses: Any) -> "OpenTurn":
        return self._replace(turn=self.turn._replace(clauses=self.turn.clauses._replace(**clauses)))
