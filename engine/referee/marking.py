"""The marks of a turn as they were made: the thrower's, the opponent's, then the écoles."""

from typing import Literal, NamedTuple

from engine.findings import NOTICE, Finding, LawError
from engine.laws.jans import Jan, totals
from engine.laws.score import GAME, Score
from engine.laws.side import OPPONENT, Side
from engine.laws.tuples import maker
from engine.notation.record import Action, Turn
from engine.referee.state import Terms

Reason = Literal["throw", "gift", "ecole"]


class Mark(NamedTuple):
    """Points marked, the twelves they completed, the trous pegged, and the score they left."""

    side: Side
    reason: Reason
    points: int
    singles: int
    doubles: int
    pegged: int
    score: Score


_make_mark = maker(Mark)

# The marks made, the findings on them, the score they leave, and whether they won the game.
Marking = tuple[tuple[Mark, ...], tuple[Finding, ...], Score, bool]


def points_due(turn: Turn, jans: tuple[Jan, ...]) -> tuple[int, int]:
    """What the thrower and the opponent should mark. A thrower who leaves gives nothing."""
    due, gift = totals(jans)
    return due, 0 if gift and turn.play is Action.LEAVES else gift


def mark_turn(score: Score, turn: Turn, jans: tuple[Jan, ...], terms: Terms) -> Marking:
    due, gift = points_due(turn, jans)
    marks, gives, ecoles, trous, _, _, _ = turn.clauses
    if ecoles or trous or marks not in (None, due) or gives not in (None, gift):
        return _FaultyMarking(score, turn, terms, due, gift).judge()

    made = []
    steps: tuple[tuple[Side, Reason, int], ...]
    steps = (turn.side, "throw", due), (OPPONENT[turn.side], "gift", gift)
    for side, reason, points in steps:
        if points:
            score, singles, doubles = score.mark(side, points)
            if earned := singles + 2 * doubles:
                score = score.peg(side, earned)
            made.append(_make_mark((side, reason, points, singles, doubles, earned, score)))
            if earned and _wins(score, side, terms):
                return tuple(made), (), score, True
    return tuple(made), (), score, False


def _wins(score: Score, side: Side, terms: Terms) -> bool:
    return not terms.a_ecrire and score.of(side).trous >= GAME


class _FaultyMarking:
    """A turn whose clauses say something other than what the laws give."""

    def __init__(self, score: Score, turn: Turn, terms: Terms, due: int, gift: int) -> None:
        self.score, self.turn, self.terms = score, turn, terms
        thrower, opponent, clauses = turn.side, turn.side.other, turn.clauses
        self.due = {thrower: due, opponent: gift}
        self.marked = {
            thrower: due if clauses.marks is None else clauses.marks,
            opponent: gift if clauses.gives is None else clauses.gives,
        }
        self.ecoles = {side: points for side, points in clauses.ecoles if points}
        self.to_peg = dict(clauses.trous)
        self.marks: list[Mark] = []
        self.findings: list[Finding] = []

    def judge(self) -> Marking:
        thrower, opponent = self.turn.side, self.turn.side.other
        if self.turn.play is Action.LEAVES:
            self.refuse_marks_after_leaving()
        steps: list[tuple[Side, Reason]] = [(thrower, "throw"), (opponent, "gift")]
        steps += [(side, "ecole") for side in self.ecoles]
        won = False
        for index, (side, reason) in enumerate(steps):
            if won:
                if reason == "ecole" or self.turn.clauses.gives:
                    self.report(NOTICE, "marks-after-win", side=side)
                continue
            points = self.ecole_taken(side) if reason == "ecole" else self.points_marked(side)
            is_last = all(later is not side for later, _ in steps[index + 1 :])
            self.mark(side, reason, points, is_last)
            won = _wins(self.score, side, self.terms)
        self.check_pegging()
        return tuple(self.marks), tuple(self.findings), self.score, won

    def report(self, code: str, law: str, **facts: object) -> None:
        turn = self.turn
        self.findings.append(LawError(law, **facts).at(code, turn.line, turn.number, turn.side))

    def refuse_marks_after_leaving(self) -> None:
        opponent = self.turn.side.other
        if gives := self.marked[opponent]:
            self.report(
                "marked-too-many", "gift-after-leaving", side=opponent, recorded=gives, expected=0
            )
        for side, points in self.ecoles.items():
            self.report(
                "wrong-ecole", "ecole-after-leaving", side=side, recorded=points, expected=0
            )
        self.marked[opponent], self.ecoles = 0, {}

    def points_marked(self, side: Side) -> int:
        marked, due = self.marked[side], self.due[side]
        if marked != due:
            code = "marked-too-few" if marked < due else "marked-too-many"
            law = code if side is self.turn.side else f"gift-{code}"
            self.report(code, law, side=side, recorded=marked, expected=due)
        # An excess that is taken as an école counts as never marked.
        return min(marked, due) if side.other in self.ecoles else marked

    def ecole_taken(self, side: Side) -> int:
        taken, fault = self.ecoles[side], abs(self.marked[side.other] - self.due[side.other])
        if taken != fault:
            law = "ecole-amount" if fault else "ecole-unfounded"
            self.report("wrong-ecole", law, side=side, recorded=taken, expected=fault)
        return taken

    def mark(self, side: Side, reason: Reason, points: int, is_last: bool) -> None:
        score, singles, doubles = self.score.mark(side, points)
        pegged = singles + 2 * doubles
        if side in self.to_peg:
            # The clause gives the whole turn's trous; any beyond those earned come last.
            pegged = self.to_peg[side] if is_last else min(pegged, self.to_peg[side])
            self.to_peg[side] -= pegged
        self.score = score.peg(side, pegged)
        if points or pegged:
            self.marks.append(Mark(side, reason, points, singles, doubles, pegged, self.score))

    def check_pegging(self) -> None:
        for side, pegged in self.turn.clauses.trous:
            earned = sum(m.singles + 2 * m.doubles for m in self.marks if m.side is side)
            if pegged != earned:
                self.report(
                    "wrong-trous", "wrong-trous", side=side, recorded=pegged, expected=earned
                )
