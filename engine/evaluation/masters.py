"""Find the advice that a book gives, and play it out where the evaluator disagrees."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from engine.evaluation.advice import Choice, advise, check_terms, choice_made, leaving
from engine.evaluation.rollouts import roll_out
from engine.findings import LawError
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.exercises import Question, Verdict, judge_decision, questions
from engine.referee.game import Replay, variations
from engine.referee.turn import JudgedTurn

_GOOD, _POOR = ("!", "!!"), ("?", "??")
# The authors repeat each other, so one dispute may come several times.
_played_out = lru_cache(maxsize=256)(roll_out)


class Outcome(StrEnum):
    MASTER = "master"
    MACHINE = "machine"
    TOO_CLOSE = "too-close"
    AGREED = "agreed"
    # It is a partie à écrire, the book gives one side only, or its play is unlawful.
    UNJUDGED = "unjudged"


class Advice(NamedTuple):
    """A turn on which a book advises. `question` is None where it only praises or blames a play."""

    game: Replay
    judged: JudgedTurn
    question: Question | None

    def describe(self) -> dict[str, Any]:
        """Return what identifies the advice, and all that its outcome depends on."""
        before, turn = self.judged.before, self.judged.turn
        return {
            "key": self.game.record.tag("Key"),
            "turn": turn.number,
            "position": str(before.position),
            "score": str(before.score),
            "side": turn.side.value,
            "dice": str(turn.dice),
            "book": [
                write_play(line.turn.play, turn.side) + (line.turn.clauses.judgement or "")
                for line in _lines(self.game, self.judged)
            ],
        }


def advice_in(game: Replay) -> Iterator[Advice]:
    """Yield the turn that an exercise asks to play or decide, and each turn with a ! or a ?."""
    asked = [each for each in questions(game) if each in (Question.PLAY, Question.DECISION)]
    for judged in game.turns:
        if asked and judged is game.turns[0]:
            yield Advice(game, judged, asked[0])
        elif any(line.turn.clauses.judgement in _GOOD + _POOR for line in _lines(game, judged)):
            yield Advice(game, judged, None)


def _lines(game: Replay, judged: JudgedTurn) -> list[JudgedTurn]:
    """Return a turn, and the book's other ways to play the same throw."""
    others = [each.turns[0] for each in variations(judged, game.terms) if each.turns]
    return [judged, *(other for other in others if other.turn.dice == judged.turn.dice)]


def settle(advice: Advice, trials: int, seed: int) -> dict[str, Any]:
    """Return the outcome. For a dispute, add both plays and their chances when played out.

    `lead` is how far the master's play came out ahead, and `expected` is the same figure as the
    evaluator gave it beforehand, at depth 2. A lead within its `margin` is too close to call.
    """
    before, turn, terms = advice.judged.before, advice.judged.turn, advice.game.terms
    try:
        check_terms(terms)
    except LawError:
        return {"outcome": Outcome.UNJUDGED}
    choices = _at_issue(advice, advise(before, turn.dice, terms, depth=2))
    if not (approved := _approved(advice, choices)):
        return {"outcome": Outcome.UNJUDGED}
    master, machine = approved[0], choices[0]
    if master.wins == machine.wins:
        return {"outcome": Outcome.AGREED}

    first, second = _played_out(turn.side, (master, machine), terms, trials, seed)
    lines = _lines(advice.game, advice.judged)
    allowed = [choice_made(n, choices) for n in lines if n.turn.clauses.judgement in ("", "!?")]
    master_leads = first.play == master.play
    outcome = Outcome.MASTER if master_leads else Outcome.MACHINE
    his, its = (first, second) if master_leads else (second, first)
    return {
        "outcome": outcome if second.behind > second.behind_margin else Outcome.TOO_CLOSE,
        "master": write_play(master.play, turn.side),
        "machine": write_play(machine.play, turn.side),
        "master_wins": round(his.wins, 5),
        "machine_wins": round(its.wins, 5),
        "lead": round(his.wins - its.wins, 5),
        "margin": round(second.behind_margin, 5),
        "book_allows_both": advice.question is not Question.DECISION and machine in allowed,
        "expected": round(master.wins - machine.wins, 5),
    }


def _at_issue(advice: Advice, choices: list[Choice]) -> list[Choice]:
    """Leave out leaving where the book speaks only of how to play the checkers."""
    lines = _lines(advice.game, advice.judged)
    if advice.question is Question.DECISION or any(n.turn.play is Action.LEAVES for n in lines):
        return choices
    return [choice for choice in choices if choice is not leaving(choices)]


def _approved(advice: Advice, choices: Sequence[Choice]) -> list[Choice]:
    """Return the choices that follow the advice. If it only blames, they are all the others."""
    if advice.question is Question.DECISION:
        leaves = judge_decision(advice.game, leaves=True).verdict is Verdict.RIGHT
        return [choice for choice in choices if (choice.play is Action.LEAVES) == leaves]
    praised, blamed = [], []
    for line in _lines(advice.game, advice.judged):
        sign = line.turn.clauses.judgement
        if sign in _POOR:
            blamed.append(choice_made(line, choices))
        elif sign in _GOOD or line is advice.judged:
            praised.append(choice_made(line, choices))
    if praised:
        return [choice for choice in choices if choice in praised]
    return [choice for choice in choices if choice not in blamed]
