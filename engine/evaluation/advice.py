"""Rank the choices after a throw by the states that they lead to."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from engine.evaluation import net
from engine.findings import LawError
from engine.findings.wording import WORDS
from engine.laws.board import NO_CHECKERS, START, Board, nearly_full_jan
from engine.laws.dice import THROWS, Dice
from engine.laws.moves import Moves
from engine.laws.plays import distinct, legal_plays
from engine.laws.scoring import score_throw
from engine.laws.side import WHITE, Side
from engine.laws.tuples import maker
from engine.notation.record import Action, Turn
from engine.notation.writer import write_play
from engine.referee.marking import mark_turn
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn

DEPTHS = (1, 2)
# At depth 2, only so many of the best plays are looked into.
LOOKED_INTO = 12
# In play, the best choice is looked into with at most two others that come this close to it.
_RIVALS, _CLOSE = 2, 0.01

_make_state, _make_board = maker(State), maker(Board)

Outcome = tuple[Moves | Action, State]


class Choice(NamedTuple):
    """`wins` is the thrower's chance of the game, once he has chosen this."""

    play: Moves | Action
    after: State
    wins: float


def check_terms(terms: Terms) -> None:
    if terms.a_ecrire:
        raise LawError("no-advice-ecrire")
    if terms.unknown:
        raise LawError("no-advice-unknown", side=terms.unknown)


def outcomes(state: State, dice: Dice, terms: Terms) -> list[Outcome]:
    """Each legal choice, and the state that it leads to when all is marked by the laws."""
    side, board, _, throws, releve, _, _ = state
    legal = legal_plays(board, dice, terms.rules)
    jans = score_throw(board, dice, legal, nearly_full_jan(board.mine), terms.rules, *state.history)
    score, over = state.score, False
    found: list[Outcome] = []
    if jans:
        marks, _, score, over = mark_turn(score, Turn(0, side, dice, ()), jans, terms)
        if marks[0].reason == "throw" and marks[0].pegged:
            if over and len(marks) == 1:
                return [(Action.END, state._replace(score=score, over=True))]
            left = State(side, START, marks[0].score.without_points(), 0, releve + 1, dice)
            found.append((Action.LEAVES, left))
    other, theirs, throws = side.other, board.theirs[::-1], throws + 1
    for after, moves in {play.after: play.moves for play in legal}.items():
        if after == NO_CHECKERS and not over:
            found.append((moves, State(side, START, score, 0, releve + 1, dice)))
        else:
            turned = _make_board((theirs, after[::-1]))
            found.append((moves, _make_state((other, turned, score, throws, releve, dice, over))))
    return found


def chances(states: Sequence[State], terms: Terms, depth: int = 1) -> list[float]:
    """For each state, the chance of the side about to throw. Depth 2 looks at his 21 throws."""
    going = [state for state in states if not state.over]
    found = net.chances(going) if depth == 1 else [outlook(each, terms).mean for each in going]
    if len(going) == len(states):
        return found
    estimates = iter(found)
    return [_outcome(state) if state.over else next(estimates) for state in states]


def _outcome(state: State) -> float:
    return float(state.score.of(state.thrower).trous > state.score.of(state.thrower.other).trous)


def chances_of(side: Side, states: Sequence[State], terms: Terms, depth: int = 1) -> list[float]:
    """Return this side's chance in each state, whoever is about to throw."""
    pairs = zip(states, chances(states, terms, depth), strict=True)
    return [wins if state.thrower is side else 1 - wins for state, wins in pairs]


class Outlook:
    """Every choice after each of the 21 throws, weighed at depth 1 in one call of the net.

    `best` is the chance of the thrower's best choice after each throw, and `mean` its average.
    """

    def __init__(self, state: State, terms: Terms) -> None:
        self._state, self._terms = state, terms
        self._led_to = {dice: outcomes(state, dice, terms) for dice in THROWS}
        afters = [after for each in self._led_to.values() for _, after in each]
        found = iter(chances_of(state.thrower, afters, terms))
        self._wins = {dice: list(islice(found, len(each))) for dice, each in self._led_to.items()}
        self.best = {dice: max(wins) for dice, wins in self._wins.items()}
        self.mean = sum(dice.chances * wins for dice, wins in self.best.items()) / 36

    def choices(self, dice: Dice) -> list[Choice]:
        """Return what `advise` would at depth 1."""
        return _choices(self._state, dice, self._terms, self._led_to[dice], self._wins[dice])


# A review's second look at a play works out the outlook that the next turn needs for its luck.
outlook = lru_cache(maxsize=16)(Outlook)


def _choices(
    state: State, dice: Dice, terms: Terms, led_to: Sequence[Outcome], wins: Sequence[float]
) -> list[Choice]:
    """Rank the outcomes of a throw, each play in its shortest spelling."""
    legal = legal_plays(state.board, dice, terms.rules)
    shortest = {play.after: play.moves for play in distinct(legal)}
    spelling: dict[Moves | Action, Moves | Action] = {p.moves: shortest[p.after] for p in legal}
    return ranked(
        Choice(spelling.get(play, play), after, chance)
        for (play, after), chance in zip(led_to, wins, strict=True)
    )


def advise(state: State, dice: Dice, terms: Terms = Terms(), depth: int = 1) -> list[Choice]:
    """Every legal choice, the best first. Raises LawError for a game that it cannot judge."""
    check_terms(terms)
    led_to = outcomes(state, dice, terms)
    wins = chances_of(state.thrower, [after for _, after in led_to], terms)
    choices = _choices(state, dice, terms, led_to, wins)
    if depth == 1:
        return choices
    best, rest = choices[:LOOKED_INTO], choices[LOOKED_INTO:]
    deeper = looked_into(state.thrower, best, terms)
    # The others keep their distance from the last that was looked into.
    shift = deeper[-1].wins - best[-1].wins
    shifted = (choice._replace(wins=min(max(choice.wins + shift, 0), 1)) for choice in rest)
    return ranked([*deeper, *shifted])


def looked_into(side: Side, choices: Sequence[Choice], terms: Terms) -> list[Choice]:
    """Return this side's choices in the same order, weighed again at depth 2."""
    deeper = chances_of(side, [choice.after for choice in choices], terms, 2)
    return [choice._replace(wins=wins) for choice, wins in zip(choices, deeper, strict=True)]


def best_choice(state: State, dice: Dice, terms: Terms) -> Choice:
    """The best choice, quickly enough for play: only close ones are compared at depth 2."""
    first, *others = advise(state, dice, terms)
    close = [first, *(each for each in others[:_RIVALS] if first.wins - each.wins < _CLOSE)]
    return first if len(close) == 1 else ranked(looked_into(state.thrower, close, terms))[0]


def leading(choices: Sequence[Choice], count: int, *also: Choice | None) -> list[Choice]:
    """Return the first `count` of these ranked choices, and those in `also`.

    Where the thrower may leave, both leaving and the best way to hold are always among them.
    """
    kept = [*choices[:count], *also, leaving(choices), holding(choices)]
    return [choice for choice in choices if choice in kept]


def leaving(choices: Sequence[Choice]) -> Choice | None:
    return next((choice for choice in choices if choice.play is Action.LEAVES), None)


def holding(choices: Sequence[Choice]) -> Choice:
    """Return the first choice that does not leave. Every throw has one."""
    return next(choice for choice in choices if choice.play is not Action.LEAVES)


def choice_made(judged: JudgedTurn, choices: Sequence[Choice]) -> Choice | None:
    """Return the choice that a turn made. A fausse case, or a play not given, is none of them."""
    if judged.turn.play is Action.LEAVES:
        return leaving(choices)
    if not isinstance(judged.turn.play, tuple):
        return None
    plays = (choice for choice in choices if choice.play is not Action.LEAVES)
    return next((choice for choice in plays if choice.after.board == judged.after.board), None)


def ranked(choices: Iterable[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: -choice.wins)


def advice_json(choices: Sequence[Choice], terms: Terms) -> dict[str, Any]:
    listed = [{"play": write_play(c.play, WHITE), "wins": round(c.wins, 5)} for c in choices]
    return {"choices": listed, **({"note": WORDS["optional-jans"]} if terms.rules else {})}
