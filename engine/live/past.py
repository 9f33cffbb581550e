"""A turn that has been played, kept as two short texts and read only when it is wanted."""

from typing import NamedTuple

from engine.laws.board import Board
from engine.laws.dice import Dice
from engine.laws.ecrire import leader
from engine.laws.score import GAME, Score, Standing
from engine.laws.side import Side
from engine.notation.grammar import parse
from engine.notation.record import Action, Turn
from engine.notation.writer import write_turn
from engine.referee.game import Replay
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn, judge_turn


class PastTurn(NamedTuple):
    """`line` is the turn as the record has it, and `before` the state in which it was thrown."""

    line: str
    before: str

    @classmethod
    def of(cls, judged: JudgedTurn) -> "PastTurn":
        return cls(write_turn(judged.turn), write_state(judged.before))

    def turn(self) -> Turn:
        (turn,) = parse(self.line).turns
        return turn

    def state(self) -> State:
        return read_state(self.before)

    def judged(self, terms: Terms) -> JudgedTurn:
        return judge_turn(self.state(), self.turn(), terms)


def followed_by(game: Replay, *turns: JudgedTurn) -> Replay:
    """A replay with more turns, for showing and telling them. Its record is left as it was."""
    last = turns[-1]
    score = last.after.score
    if game.terms.a_ecrire:
        finished = last.after.over and last.turn.play is Action.LEAVES
    else:
        finished = max(side.trous for side in score) >= GAME
    winner = leader(score) if finished else None
    return game._replace(turns=(*game.turns, *turns), finished=finished, winner=winner)


def write_score(score: Score) -> str:
    """Unlike a record's Score tag, this keeps both bredouilles: `2,10,1,0/4,0,0,1`."""
    return "/".join(",".join(str(int(part)) for part in standing) for standing in score)


def read_score(text: str) -> Score:
    def standing(half: str) -> Standing:
        trous, points, bredouille, unbroken = map(int, half.split(","))
        return Standing(trous, points, bool(bredouille), bool(unbroken))

    return Score(*map(standing, text.split("/")))


def write_state(state: State) -> str:
    """A state in which a throw is still to be made."""
    score, last_dice = write_score(state.score), state.last_dice or "-"
    return f"{state.thrower} {state.board.key} {score} {state.throws} {state.releve} {last_dice}"


def read_state(text: str) -> State:
    thrower, board, score, throws, releve, last_dice = text.split()
    return State(
        Side(thrower),
        Board.from_key(board),
        read_score(score),
        int(throws),
        int(releve),
        None if last_dice == "-" else read_dice(last_dice),
    )


def read_dice(text: str) -> Dice:
    return Dice.of(*map(int, text.split("-")))
