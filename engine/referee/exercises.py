"""What an exercise asks about its first turn, and the verdict on an answer."""

from enum import StrEnum
from typing import NamedTuple

from engine.findings import Finding, Status
from engine.laws import chances, plays
from engine.laws.dice import Dice
from engine.laws.jans import totals
from engine.laws.moves import Moves
from engine.notation.record import NO_CLAUSES, Action, Play, Record
from engine.referee.claims import claimed_chances, throws_by_chance
from engine.referee.game import Replay, variations
from engine.referee.half_known import judge_half_known
from engine.referee.state import Terms
from engine.referee.turn import Halt, JudgedTurn, judge_turn


class Question(StrEnum):
    """The values of the Asks tag."""

    SCORE = "score"
    PLAY = "play"
    LEGAL = "legal"
    DECISION = "decision"
    CHANCES = "chances"


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    # The book names this play, and neither recommends nor condemns it.
    PLAYABLE = "playable"
    # The play is lawful, but the book does not name it.
    UNLISTED = "unlisted"
    UNLAWFUL = "unlawful"


class Judgement(NamedTuple):
    """`line` is the book's turn that the answer matches, and `fault` why it is unlawful."""

    verdict: Verdict
    line: JudgedTurn | None = None
    fault: Finding | None = None


class Chance(NamedTuple):
    """A count out of 36. `throws` is None if it depends on checkers that the book leaves out."""

    name: str
    in_book: int
    throws: tuple[Dice, ...] | None

    @property
    def answer(self) -> int:
        """The count by the laws, or the book's where the laws cannot tell."""
        return self.in_book if self.throws is None else sum(d.chances for d in self.throws)


_GOOD, _POOR = ("!", "!!"), ("?", "??")


def questions(game: Replay) -> tuple[Question, ...]:
    """Return what a record asks, or nothing if it cannot be put as an exercise.

    Without an Asks tag that the record can answer, it asks what its content suggests.
    """
    if game.record.kind != "exercise" or game.status is Status.INVALID:
        return ()
    possible = _possible_questions(game)
    named = game.record.tag("Asks").split()
    asked = tuple(question for question in Question if question in named)
    others = [question for question in asked if question is not Question.SCORE]
    if asked and len(asked) == len(named) and len(others) <= 1 and set(asked) <= set(possible):
        return asked
    return tuple(possible[:1])


def _possible_questions(game: Replay) -> list[Question]:
    """The one that the record most likely means comes first."""
    possible = [Question.CHANCES] if chances_asked(game) else []
    if not game.turns:
        return possible
    first = game.turns[0]
    if first.turn.play is Action.LEAVES:
        possible.append(Question.DECISION)
    if isinstance(first.turn.play, tuple) and first.turn.play:
        possible.append(Question.PLAY)
    possible += [Question.SCORE, Question.LEGAL]
    if may_leave(game):
        possible.append(Question.DECISION)
    return possible


def posed(record: Record, terms: Terms, judged: JudgedTurn) -> Replay:
    """Return a replay of this one turn, so that any turn of any game can be asked about."""
    return Replay(record, terms, judged.before, (judged,), (), (), finished=False, winner=None)


def may_leave(game: Replay) -> bool:
    """Return whether the first throw gives the right to leave."""
    return try_play(game, Action.LEAVES).verdict is not Verdict.UNLAWFUL


def points_scored(game: Replay) -> tuple[int, int]:
    """Return what the first throw is worth to the thrower and to his opponent, by the laws.

    The opponent gets nothing if the thrower leaves or wins first.
    Where the book gives one side only, the laws cannot count everything, and its totals stand.
    """
    first = game.turns[0]
    marks, gives = totals(tuple(jan for jan in first.jans if jan not in first.void))
    if game.terms.unknown:
        return first.turn.clauses.marks or marks, first.turn.clauses.gives or gives
    return marks, gives


def legal_plays(game: Replay) -> list[Moves]:
    """Return one play of the first throw for each position that it can lawfully lead to."""
    first = game.turns[0]
    legal = plays.legal_plays(first.before.board, first.turn.dice, game.terms.rules)
    return [play.moves for play in plays.distinct(legal)]


def chances_asked(game: Replay) -> list[Chance]:
    claims = claimed_chances(game.record) if game.status is not Status.INVALID else {}
    found = throws_by_chance(game.start, game.terms) if claims else {}
    return [Chance(name, claims[name], found.get(name)) for name in chances.NAMES if name in claims]


def book_lines(game: Replay) -> list[JudgedTurn]:
    """Return the first turn, then the first turn of each variation with the same dice."""
    first = game.turns[0]
    others = [each.turns[0] for each in variations(first, game.terms) if each.turns]
    return [first, *(other for other in others if other.turn.dice == first.turn.dice)]


def verdict_of_line(game: Replay, line: JudgedTurn) -> Verdict:
    """The main line is right unless it is marked poor. A variation is right if marked good."""
    sign = line.turn.clauses.judgement
    if any(finding.code == "fausse-case" for finding in line.findings):
        return Verdict.UNLAWFUL
    if sign in _POOR:
        return Verdict.WRONG
    return Verdict.RIGHT if sign in _GOOD or line is game.turns[0] else Verdict.PLAYABLE


def judge_decision(game: Replay, *, leaves: bool) -> Judgement:
    """Judge the choice to hold or to leave. How the throw is then played does not matter."""
    lines = book_lines(game)
    alike = [line for line in lines if (line.turn.play is Action.LEAVES) == leaves]
    if not alike:
        main_is_poor = verdict_of_line(game, lines[0]) is Verdict.WRONG
        return Judgement(Verdict.RIGHT if main_is_poor else Verdict.WRONG)
    best = next((line for line in alike if verdict_of_line(game, line) is Verdict.RIGHT), alike[0])
    verdict = verdict_of_line(game, best)
    if verdict is Verdict.PLAYABLE and not best.turn.clauses.judgement:
        verdict = Verdict.WRONG
    return Judgement(verdict, best)


def judge_play(game: Replay, play: Play, question: Question) -> Judgement:
    """Judge a play by the position that it leaves, so the order of its moves does not matter."""
    tried = try_play(game, play)
    if tried.line is None:
        return tried
    lines = {_outcome(line): line for line in reversed(book_lines(game))}
    line = lines.get(_outcome(tried.line))
    if question is Question.LEGAL:
        return Judgement(Verdict.RIGHT, line)
    return Judgement(verdict_of_line(game, line), line) if line else Judgement(Verdict.UNLISTED)


def _outcome(judged: JudgedTurn) -> object:
    return judged.played if isinstance(judged.turn.play, tuple) else judged.turn.play


def try_play(game: Replay, play: Play) -> Judgement:
    """Return the first turn as this play would make it, or the law that it breaks."""
    first = game.turns[0]
    turn = first.turn._replace(play=play, clauses=NO_CLAUSES, comments=(), variations=())
    judge = judge_half_known if game.terms.unknown else judge_turn
    try:
        return Judgement(Verdict.UNLISTED, judge(first.before, turn, game.terms))
    except Halt as halt:
        return Judgement(Verdict.UNLAWFUL, fault=halt.finding)
