"""How well a game was played: its chances turn by turn, its errors and its luck."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from engine.evaluation.advice import advise, best_by_throw, chances, check_terms, mean
from engine.evaluation.reasons import Reason, reason
from engine.laws.moves import Moves
from engine.laws.score import GAME
from engine.laws.side import WHITE, Side
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.game import Replay
from engine.referee.state import Terms
from engine.referee.turn import JudgedTurn

# The least loss of a doubtful play, a mistake and a blunder.
GRADES = {"?!": 0.015, "?": 0.04, "??": 0.08}


class Reviewed(NamedTuple):
    """`loss` and `luck` are the thrower's.

    `holds` and `leaves` are set where he had that choice.
    """

    number: int
    side: Side
    white_wins: float
    best: Moves | Action
    loss: float
    luck: float
    forced: bool
    holds: float | None
    leaves: float | None
    reason: Reason | None


def review(game: Replay, depth: int = 1) -> Iterator[Reviewed]:
    """Raises LawError for a game that it cannot judge."""
    check_terms(game.terms)
    return (review_turn(judged, game.terms, depth) for judged in game.turns)


def review_turn(judged: JudgedTurn, terms: Terms, depth: int = 1) -> Reviewed:
    """A choice is judged as if all were rightly marked, and the chance after it as it really
    was.
    """
    turn, before, after = judged.turn, judged.before, judged.after
    choices = advise(before, turn.dice, terms, depth)
    leaves = next((c for c in choices if c.play is Action.LEAVES), None)
    plays = [choice for choice in choices if choice is not leaves]
    chosen = leaves if turn.play is Action.LEAVES else None
    if isinstance(turn.play, tuple):  # A fausse case is none of the choices.
        chosen = next((c for c in plays if c.after.board == after.board), None)

    won = max(side.trous for side in after.score) >= GAME
    if turn.play is Action.END and not won:
        wins = choices[0].wins
    elif chosen and chosen.after == after:
        wins = chosen.wins
    else:
        (wins,) = chances([after._replace(over=won)], terms, depth)
        wins = wins if after.thrower is turn.side else 1 - wins
    loss = choices[0].wins - chosen.wins if chosen else 0.0
    by_throw = best_by_throw(before, terms)
    return Reviewed(
        *(turn.number, turn.side, wins if turn.side is WHITE else 1 - wins, choices[0].play),
        loss=loss,
        luck=by_throw[turn.dice] - mean(by_throw),
        forced=len(choices) == 1 or not chosen or all(c.after.over for c in choices),
        holds=plays[0].wins if leaves else None,
        leaves=leaves.wins if leaves else None,
        reason=reason(chosen, choices[0], terms) if chosen and grade(loss) else None,
    )


def grade(loss: float) -> str:
    return next((sign for sign, least in reversed(GRADES.items()) if loss >= least), "")


def summary(turns: Sequence[Reviewed], side: Side) -> dict[str, Any]:
    """`mistakes` has the chance that each kind of them cost."""
    own = [turn for turn in turns if turn.side is side]
    losses = [turn.loss for turn in own if not turn.forced]
    mistakes: dict[str, float] = defaultdict(float)
    for turn in own:
        if turn.reason:
            mistakes[turn.reason.kind] += turn.loss
    return {
        "mistakes": {kind: round(loss, 4) for kind, loss in mistakes.items()},
        "error_rate": round(fmean(losses), 5) if losses else 0.0,
        "luck": round(sum(turn.luck for turn in own), 4),
        "choices": len(losses),
    }


def review_json(turns: Sequence[Reviewed]) -> dict[str, Any]:
    def row(turn: Reviewed) -> dict[str, Any]:
        told = turn._asdict() | {
            "best": write_play(turn.best, turn.side),
            "grade": grade(turn.loss),
        }
        told["reason"] = turn.reason and turn.reason._asdict()
        return {name: round(v, 4) if isinstance(v, float) else v for name, v in told.items()}

    return {"turns": list(map(row, turns)), **{side.value: summary(turns, side) for side in Side}}
