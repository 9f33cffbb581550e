"""Judge one turn: the throw, the marks, the play, and who throws next."""

from typing import NamedTuple

from engine.findings import NOTICE, Finding, LawError
from engine.laws.board import NO_CHECKERS, START, TALON, Board, Checkers, nearly_full_jan
from engine.laws.breaches import breach, carry_out
from engine.laws.dice import Dice
from engine.laws.ecrire import leaving_ends_marque
from engine.laws.jans import Jan
from engine.laws.plays import Plays
from engine.laws.position import Position
from engine.laws.score import GAME
from engine.laws.scoring import score_throw
from engine.laws.shortcuts import plain_play, telling_plays
from engine.laws.side import OPPONENT
from engine.laws.tuples import maker
from engine.notation.record import NO_CLAUSES, Action, Phrase, Turn
from engine.referee.marking import Mark, mark_turn
from engine.referee.phrases import only_play
from engine.referee.state import THROWS_WITH_HISTORY, State, Terms


class JudgedTurn(NamedTuple):
    """A turn that could be replayed.

    `jans` are what the laws give, whatever was marked, and `marks` what was marked. `played`
    is the thrower's checkers after the play, before any return to the talons.
    """

    turn: Turn
    before: State
    after: State
    jans: tuple[Jan, ...]
    marks: tuple[Mark, ...]
    findings: tuple[Finding, ...]
    played: Checkers

    @property
    def void(self) -> tuple[Jan, ...]:
        """The opponent's jans that he never marks, since the thrower has left or has won."""
        won = self.after.over and self.after.score.of(self.turn.side).trous >= GAME
        too_late = won and all(mark.reason == "throw" and mark.pegged for mark in self.marks)
        left = self.turn.play is Action.LEAVES
        return tuple(jan for jan in self.jans if (left or too_late) and not jan.pays_thrower)

    @property
    def position_played(self) -> Position:
        return Position.of(Board(self.played, self.before.board.theirs), self.turn.side)


class Halt(Exception):
    """The replay cannot go past this turn."""

    def __init__(self, code: str, error: LawError, turn: Turn) -> None:
        self.finding = error.at(code, turn.line, turn.number, turn.side)


_make_judged, _make_state, _make_board = maker(JudgedTurn), maker(State), maker(Board)
_LEAVES, _END = Action.LEAVES, Action.END


def jans_of(state: State, dice: Dice, terms: Terms) -> tuple[Jan, ...]:
    """What a throw would score now."""
    near = nearly_full_jan(state.board.mine)
    legal = telling_plays(state.board, dice, terms.rules, near)
    return score_throw(state.board, dice, legal, near, terms.rules, *state.history)


def judge_turn(state: State, turn: Turn, terms: Terms) -> JudgedTurn:
    """Raises Halt if the turn cannot have happened."""
    thrower, board, score, throws, releve, _, over = state
    _, side, dice, play, clauses, _, _, _ = turn
    mine, theirs = board
    rules = terms.rules
    if over:
        raise Halt("after-end", LawError("after-end"), turn)
    if side is not thrower:
        law = "wrong-side" if throws else "throws-again"
        raise Halt("wrong-side", LawError(law, recorded_side=side, expected_side=thrower), turn)

    if type(play) is tuple:
        plain = plain_play(board, dice, play)
    elif isinstance(play, Phrase):
        return judge_turn(state, _in_moves(turn, play, board, terms), terms)
    else:
        plain = None
    near = nearly_full_jan(mine)
    legal: Plays
    if plain and mine[TALON] and not (near or rules):  # No duty can bind.
        legal = (plain,)
    else:
        legal = telling_plays(board, dice, rules, near, plain)
    findings: tuple[Finding, ...] = ()
    if plain and (plain is legal[0] or plain in legal) and not clauses.fausse_case:
        played = plain.after
    else:
        played, findings = _judge_play(board, turn, legal, terms)

    if throws in THROWS_WITH_HISTORY:
        jans = score_throw(board, dice, legal, near, rules, *state.history)
    else:
        jans = score_throw(board, dice, legal, near, rules)
    marks: tuple[Mark, ...] = ()
    if jans or clauses is not NO_CLAUSES:
        marks, faults, score, over = mark_turn(score, turn, jans, terms)
        findings = faults + findings

    if play is _LEAVES and not over:
        if not any(mark.reason == "throw" and mark.singles + mark.doubles for mark in marks):
            raise Halt(
                "cannot-leave", LawError("cannot-leave", points_held=score.of(side).points), turn
            )
        score = score.without_points()
        over = terms.a_ecrire and leaving_ends_marque(score)
        after = State(side, START, score, 0, releve + 1, dice, over)
    elif played == NO_CHECKERS and not over:
        after = State(side, START, score, 0, releve + 1, dice, False)
    else:
        turned = _make_board((theirs[::-1], played[::-1]))
        over = over or play is _END
        after = _make_state((OPPONENT[side], turned, score, throws + 1, releve, dice, over))

    if clauses.score and not clauses.score.agrees_with(score):
        differs = LawError("score-differs", recorded=clauses.score.figures, expected=score.figures)
        findings += (differs.at("score-differs", turn.line, turn.number, side),)
    return _make_judged((turn, state, after, jans, marks, findings, played))


def _in_moves(turn: Turn, phrase: Phrase, board: Board, terms: Terms) -> Turn:
    """The words are kept as a comment."""
    try:
        moves = only_play(phrase, board, turn.dice, terms.rules)
    except LawError as error:
        raise Halt(
            "ambiguous-play" if "plays" in error.facts else "illegal-play", error, turn
        ) from None
    return turn._replace(play=moves, comments=(phrase.text, *turn.comments))


def _judge_play(
    board: Board, turn: Turn, telling: Plays, terms: Terms
) -> tuple[Checkers, tuple[Finding, ...]]:
    """Judge a play that is not plainly legal. Returns the thrower's checkers after it."""
    moves = turn.play
    if moves is Action.OMITTED:
        raise Halt("missing-play", LawError("missing-play", dice=str(turn.dice)), turn)
    if not isinstance(moves, tuple):
        return board.mine, (_needless_fausse_case(turn),) if turn.clauses.fausse_case else ()
    try:
        played = carry_out(board, moves)
    except LawError as error:
        raise Halt("illegal-play", error, turn) from None
    broken = breach(board, turn.dice, moves, played, telling, terms.rules)
    if not turn.clauses.fausse_case:
        if broken:
            raise Halt("illegal-play", broken, turn)
        return played, ()
    if broken:
        return played, (broken.at("fausse-case", turn.line, turn.number, turn.side),)
    return played, (_needless_fausse_case(turn),)


def _needless_fausse_case(turn: Turn) -> Finding:
    return LawError("needless-fausse-case").at(NOTICE, turn.line, turn.number, turn.side)
