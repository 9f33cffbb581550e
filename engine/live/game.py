"""A whole game in progress, or a whole partie à écrire.

Nothing here replays the game. Each past turn keeps the state before it, so a decision, a
take-back or a look at an old turn reads only the turns that it concerns.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from engine import limits
from engine.laws.dice import Dice
from engine.laws.ecrire import leader
from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE, Side
from engine.live.past import PastTurn
from engine.live.turn import Awaited, Decision, NotAllowed, OpenTurn
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn

# Gives a number from 1 to 6.
Die = Callable[[], int]

TAKEN_BACK = (
    "[%en]This turn was taken back, and played again with the same dice. "
    "[%fr]Ce tour a été repris, puis rejoué avec les mêmes dés."
)


class Termination(StrEnum):
    RESIGNED = "resigned"
    ABANDONED = "abandoned"


class Ending(NamedTuple):
    """How the game or one of its marqués ended. `turns` counts from the start of the match."""

    turns: int
    score: Score
    winner: Side | None
    termination: Termination | None = None


class Game(NamedTuple):
    """`turn` is None once the game is over. `marques` is the agreed number, in a partie à écrire.

    `tags` and `comments` open the record. `kept` are throws that a take-back has undone: each
    is its side's next throw, in order. `draw` is White's and Black's die in the draw to start.
    """

    terms: Terms
    own_marking: bool
    marques: int = 0
    turn: OpenTurn | None = None
    past: tuple[PastTurn, ...] = ()
    endings: tuple[Ending, ...] = ()
    kept: tuple[tuple[Side, Dice], ...] = ()
    take_backs: int = 0
    draw: tuple[int, ...] = ()
    tags: tuple[tuple[str, str], ...] = ()
    comments: tuple[str, ...] = ()

    def begin(self, die: Die) -> "Game":
        """Each side throws one die, until one is higher. That side then throws both afresh."""
        white = black = 0
        while white == black:
            white, black = die(), die()
        starter = WHITE if white > black else BLACK
        return self._replace(draw=(white, black)).throw(State(starter), 1, die)

    def throw(self, state: State, number: int, die: Die) -> "Game":
        """Open a turn. The dice are thrown only if none are kept for that side."""
        kept = list(self.kept)
        if own := [each for each in kept if each[0] is state.thrower]:
            kept.remove(own[0])
        dice = own[0][1] if own else Dice.of(die(), die())
        turn = OpenTurn.thrown(state, number, dice, self.terms, own_marking=self.own_marking)
        return self._replace(turn=turn, kept=tuple(kept))

    @property
    def actor(self) -> Side | None:
        return self.turn.actor if self.turn else None

    def apply(self, decision: Decision, die: Die) -> "Game":
        """The game after the actor's decision. If it closes the turn, the next is thrown.

        Raises NotAllowed.
        """
        if not self.turn:
            raise NotAllowed
        after = self.turn.apply(decision)
        if isinstance(after, OpenTurn):
            return self._replace(turn=after)
        game = self._replace(turn=None, past=(*self.past, PastTurn.of(after)))
        return game._go_on(after, die)

    def _go_on(self, last: JudgedTurn, die: Die) -> "Game":
        state = last.after
        if state.over:
            game = self._ended(state.score, leader(state.score))
            if sum(ending.winner is not None for ending in game.endings) >= self.marques:
                return game
            # Whoever left throws again, as after any leave.
            state, number = State(state.thrower), 1
        else:
            game, number = self, last.turn.number + 1
        if len(game.past) >= limits.GAME_TURNS:  # A longer record could not be read back.
            return game._ended(state.score, None, Termination.ABANDONED)
        return game.throw(state, number, die)

    def _ended(
        self, score: Score, winner: Side | None, termination: Termination | None = None
    ) -> "Game":
        ending = Ending(len(self.past), score, winner, termination)
        return self._replace(turn=None, endings=(*self.endings, ending))

    def resign(self, side: Side) -> "Game":
        """In a partie à écrire this gives up the marqué, and no other is played."""
        if not self.turn:
            raise NotAllowed
        return self._ended(self.turn.before.score, side.other, Termination.RESIGNED)

    def abandon(self) -> "Game":
        """End the game with no winner."""
        if not self.turn:
            raise NotAllowed
        return self._ended(self.turn.before.score, None, Termination.ABANDONED)

    def turn_to_take_back(self, side: Side) -> int | None:
        """The index of the side's latest turn in this marqué, if it has acted in one.

        The open turn's index is the number of past turns.
        """
        if not self.turn:
            return None
        first_step = Awaited.MARKS if self.own_marking else Awaited.PLAY
        if self.turn.turn.side is side and self.turn.awaited is not first_step:
            return len(self.past)
        first = self.endings[-1].turns if self.endings else 0
        latest_first = reversed(range(first, len(self.past)))
        return next((n for n in latest_first if self.past[n].state().thrower is side), None)

    def take_back(self, side: Side, die: Die) -> "Game":
        """Go back to the throw of the side's latest turn. Every throw made since is kept.

        Raises NotAllowed if the side has no turn to take back.
        """
        if not self.turn or (index := self.turn_to_take_back(side)) is None:
            raise NotAllowed
        undone = [*(past.turn() for past in self.past[index:]), self.turn.turn]
        before = self.past[index].state() if index < len(self.past) else self.turn.before
        game = self._replace(
            past=self.past[:index],
            kept=(*((turn.side, turn.dice) for turn in undone), *self.kept),
            take_backs=self.take_backs + 1,
        ).throw(before, undone[0].number, die)
        assert game.turn
        noted = game.turn.turn._replace(comments=(TAKEN_BACK,))
        return game._replace(turn=game.turn._replace(turn=noted))
