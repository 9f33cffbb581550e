"""Judge a position of which the book gives one side only.

The other side is supposed in several ways, and only what holds in all of them is claimed.
"""

from engine.findings import LawError
from engine.laws.board import NO_CHECKERS, Board, checkers
from engine.laws.jans import totals
from engine.notation.record import Action, Turn
from engine.referee.state import State, Terms
from engine.referee.turn import Halt, JudgedTurn, jans_of, judge_turn

# Out of the way; still on the talon; with a full grand jan; and past the grand jan but for the
# coin.
_GRAND_JAN = dict.fromkeys(range(7, 13), 2)
_SUPPOSED: list[dict[int, int]] = [{}, {1: 15}, {1: 3} | _GRAND_JAN, {12: 15}]
_OF_THE_SCORE = ("marked-too-few", "marked-too-many", "wrong-ecole", "score-differs")


def supposed_boards(board: Board) -> list[Board]:
    return [
        Board(board.mine, bytes(0 if own else n for own, n in zip(board.mine, theirs, strict=True)))
        for theirs in (checkers(counts)[::-1] for counts in _SUPPOSED)
    ]


def judge_half_known(state: State, turn: Turn, terms: Terms) -> JudgedTurn:
    """A play is lawful if it may be, and the marks are taken as the book gives them."""
    if state.releve > 1:
        return judge_turn(state, turn, terms)
    if terms.unknown in (turn.side, state.thrower):
        raise Halt("bad-tag", LawError("side-unknown", side=terms.unknown), turn)
    states = [state._replace(board=board) for board in supposed_boards(state.board)]
    scored = [jans_of(each, turn.dice, terms) for each in states]
    jans = tuple(jan for jan in scored[0] if all(jan in others for others in scored))
    marks, gives = turn.clauses.marks, turn.clauses.gives
    if marks is None:
        marks = totals(jans)[0]
        if turn.play is Action.LEAVES:  # He must have completed a trou, with hits or not.
            marks = max(marks, 12 - state.score.of(turn.side).points)
    marked = turn._replace(clauses=turn.clauses._replace(marks=marks, gives=gives or 0))
    halts = []
    for supposed in states:
        try:
            judged = judge_turn(supposed, marked, terms)
        except Halt as halt:
            halts.append(halt)
            continue
        after = judged.after
        if after.releve == 1:
            after = after._replace(board=Board(NO_CHECKERS, after.board.theirs))
        findings = tuple(f for f in judged.findings if f.code not in _OF_THE_SCORE)
        told = judged.turn._replace(clauses=turn.clauses)
        return judged._replace(turn=told, before=state, after=after, jans=jans, findings=findings)
    raise halts[0]
