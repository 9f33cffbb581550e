"""How well a game was played: its chances turn by turn, its errors, its écoles and its luck."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from engine.evaluation import advice
from engine.evaluation.advice import Choice, choice_made, holding, leaving
from engine.evaluation.reasons import Reason, reason
from engine.laws.moves import Moves
from engine.laws.score import GAME
from engine.laws.side import WHITE, Side
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.edition import FaultKind, fault_kind
from engine.referee.game import Replay
from engine.referee.marking import mark_turn
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn

# The least loss of a doubtful play, a mistake and a blunder.
GRADES = {"?!": 0.015, "?": 0.04, "??": 0.08}
# Before a choice is criticised, it is compared at depth 2 with so many of the best.
_SECOND_LOOK = 3


class CostedEcole(NamedTuple):
    """`side` marked `marked` points where `due` were due. `taken` says that the other claimed them.

    `cost` is the chance that `side` lost by it. An excess that passes unseen has a negative cost.
    """

    side: Side
    marked: int
    due: int
    taken: bool
    cost: float


class Reviewed(NamedTuple):
    """One turn. Only `white_wins` is White's, and only it follows the marks as they were made.

    The other figures are the thrower's, as if all had been rightly marked. `wins` is his chance
    after his choice, and `loss` is how far that falls below `best_wins`. The loss has two parts:
    `decision_loss` for holding or leaving, and `play_loss` against `best_play`, the best way to
    move the checkers. `best` and `reason` speak of the main error. `holds` and `leaves` are set
    where he had that choice.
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
    wins: float
    best_wins: float
    best_play: Moves | Action
    decision_loss: float
    play_loss: float
    play_reason: Reason | None
    depth: int
    ecoles: tuple[CostedEcole, ...]


def review(game: Replay, depth: int | None = None) -> Iterator[Reviewed]:
    """Raises LawError for a game that it cannot judge."""
    advice.check_terms(game.terms)
    return (review_turn(judged, game.terms, depth) for judged in game.turns)


def review_turn(judged: JudgedTurn, terms: Terms, depth: int | None = None) -> Reviewed:
    """With no `depth`, judge at depth 1, and again at depth 2 if the choice would be graded."""
    turn, outlook = judged.turn, advice.outlook(judged.before, terms)
    allowed = _allowed(judged, outlook.choices(turn.dice))
    choices, depth = _weighed(judged, allowed, terms, depth)
    chosen, leaves, holds = choice_made(judged, choices), leaving(choices), holding(choices)
    wins = (chosen or choices[0]).wins

    play_loss = holds.wins - wins if chosen and chosen is not leaves else 0.0
    loss = choices[0].wins - wins
    decision_loss = loss - play_loss
    # Where holding cost next to nothing, the advice is to play better, and not to leave.
    play_is_main = play_loss > decision_loss
    best = holds if play_is_main and not grade(decision_loss) else choices[0]
    play_reason = main_reason = None
    if chosen and grade(loss):
        if play_is_main or grade(play_loss):
            play_reason = reason(chosen.after, holds.after, terms)
        main_reason = play_reason if play_is_main else Reason(_decision(turn.play))

    really = _real_chance(judged, choices, terms, depth)
    return Reviewed(
        number=turn.number,
        side=turn.side,
        white_wins=really if turn.side is WHITE else 1 - really,
        best=best.play,
        loss=loss,
        luck=outlook.best[turn.dice] - outlook.mean,
        forced=len(allowed) == 1 or not chosen or all(c.after.over for c in allowed),
        holds=holds.wins if leaves else None,
        leaves=leaves.wins if leaves else None,
        reason=main_reason,
        wins=wins,
        best_wins=choices[0].wins,
        best_play=holds.play,
        decision_loss=decision_loss,
        play_loss=play_loss,
        play_reason=play_reason,
        depth=depth,
        ecoles=tuple(_ecoles(judged, terms, depth)),
    )


def _decision(play: object) -> str:
    return "left" if play is Action.LEAVES else "held"


def _allowed(judged: JudgedTurn, choices: list[Choice]) -> list[Choice]:
    """Return the choices without leaving, if the thrower's own wrong mark took that right away."""
    if any(mark.reason == "throw" and mark.singles + mark.doubles for mark in judged.marks):
        return choices
    return [choice for choice in choices if choice.play is not Action.LEAVES]


def _weighed(
    judged: JudgedTurn, choices: list[Choice], terms: Terms, depth: int | None
) -> tuple[list[Choice], int]:
    """Return the choices that the verdict rests on, the best first, and the depth of each."""
    chosen = choice_made(judged, choices)
    is_suspect = chosen is not None and grade(choices[0].wins - chosen.wins)
    if depth == 1 or (depth is None and not is_suspect):
        return choices, 1
    rivals = advice.leading(choices, advice.LOOKED_INTO if depth else _SECOND_LOOK, chosen)
    return advice.ranked(advice.looked_into(judged.turn.side, rivals, terms)), 2


def _is_won(state: State) -> bool:
    return max(side.trous for side in state.score) >= GAME


def _real_chance(judged: JudgedTurn, choices: Sequence[Choice], terms: Terms, depth: int) -> float:
    """Return the thrower's chance after the turn as it was played and marked, faults included."""
    after, chosen = judged.after, choice_made(judged, choices)
    if judged.turn.play is Action.END and not _is_won(after):
        return choices[0].wins
    if chosen and chosen.after == after:
        return chosen.wins
    ended = after._replace(over=_is_won(after))
    return advice.chances_of(judged.turn.side, [ended], terms, depth)[0]


def _ecoles(judged: JudgedTurn, terms: Terms, depth: int) -> Iterator[CostedEcole]:
    """Yield each player's wrong count. A book's own slip or silence is no player's."""
    turn, clauses = judged.turn, judged.turn.clauses
    wrong = [f for f in judged.findings if f.code in ("marked-too-few", "marked-too-many")]
    if not wrong or fault_kind(turn.comments) is not FaultKind.RELATED:
        return
    for finding in wrong:
        side: Side = finding.facts["side"]
        others = tuple(taken for taken in clauses.ecoles if taken[0] is not side.other)
        mended = clauses._replace(ecoles=others, trous=())
        mended = mended._replace(marks=None) if side is turn.side else mended._replace(gives=None)
        score = mark_turn(judged.before.score, turn._replace(clauses=mended), judged.jans, terms)[2]
        if turn.play is Action.LEAVES:
            score = score.without_points()
        states = [judged.after._replace(score=each) for each in (score, judged.after.score)]
        ended = [state._replace(over=_is_won(state)) for state in states]
        right, really = advice.chances_of(side, ended, terms, depth)
        marked, due = finding.facts["recorded"], finding.facts["expected"]
        yield CostedEcole(side, marked, due, others != clauses.ecoles, right - really)


def grade(loss: float) -> str:
    return next((sign for sign, least in reversed(GRADES.items()) if loss >= least), "")


def summary(turns: Sequence[Reviewed], side: Side) -> dict[str, Any]:
    """`mistakes` has the chance that each kind of them cost. Écoles are counted apart."""
    own = [turn for turn in turns if turn.side is side]
    losses = [turn.loss for turn in own if not turn.forced]
    ecoles = [ecole for turn in turns for ecole in turn.ecoles if ecole.side is side]
    mistakes: dict[str, float] = defaultdict(float)
    for turn in own:
        if turn.play_reason and grade(turn.decision_loss):
            mistakes["held"] += turn.decision_loss
            mistakes[turn.play_reason.kind] += turn.play_loss
        elif turn.reason:
            mistakes[turn.reason.kind] += turn.loss
    return {
        "mistakes": {kind: round(loss, 4) for kind, loss in mistakes.items()},
        "error_rate": round(fmean(losses), 5) if losses else 0.0,
        "luck": round(sum(turn.luck for turn in own), 4),
        "choices": len(losses),
        "ecoles": len(ecoles),
        "ecole_cost": round(sum(ecole.cost for ecole in ecoles), 4),
    }


def review_json(turns: Sequence[Reviewed]) -> dict[str, Any]:
    def rounded(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: round(v, 4) if isinstance(v, float) else v for name, v in fields.items()}

    def row(turn: Reviewed) -> dict[str, Any]:
        return rounded(turn._asdict()) | {
            "best": write_play(turn.best, turn.side),
            "best_play": write_play(turn.best_play, turn.side),
            "grade": grade(turn.loss),
            "reason": turn.reason and turn.reason._asdict(),
            "play_reason": turn.play_reason and turn.play_reason._asdict(),
            "ecoles": [rounded(ecole._asdict()) for ecole in turn.ecoles],
        }

    return {"turns": list(map(row, turns)), **{side.value: summary(turns, side) for side in Side}}
