"""Rank the choices after a throw by the states that they lead to."""

from collections.abc import Iterable, Sequence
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
from engine.laws.side import WHITE
from engine.notation.record import Action, Turn
from engine.notation.writer import write_play
from engine.referee.marking import mark_turn
from engine.referee.state import State, Terms

DEPTHS = (1, 2)
# At depth 2, only so many of the best plays are looked into.
_LOOKED_INTO = 12
# In play, the best choice is looked into with at most two others that come this close to it.
_RIVALS, _CLOSE = 2, 0.01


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


def outcomes(state: State, dice: Dice, terms: Terms) -> list[tuple[Moves | Action, State]]:
    """Each legal choice, and the state that it leads to when all is marked by the laws."""
    side, board, _, throws, releve, _, _ = state
    legal = legal_plays(board, dice, terms.rules)
    jans = score_throw(board, dice, legal, nearly_full_jan(board.mine), terms.rules, *state.history)
    score, over = state.score, False
    found: list[tuple[Moves | Action, State]] = []
    if jans:
        marks, _, score, over = mark_turn(score, Turn(0, side, dice, ()), jans, terms)
        if marks[0].reason == "throw" and marks[0].pegged:
            if over and len(marks) == 1:
                return [(Action.END, state._replace(score=score, over=True))]
            left = State(side, START, marks[0].score.without_points(), 0, releve + 1, dice)
            found.append((Action.LEAVES, left))
    other, theirs = side.other, board.theirs[::-1]
    for after, moves in {play.after: play.moves for play in legal}.items():
        if after == NO_CHECKERS and not over:
            found.append((moves, State(side, START, score, 0, releve + 1, dice)))
        else:
            turned = Board(theirs, after[::-1])
            found.append((moves, State(other, turned, score, throws + 1, releve, dice, over)))
    return found


def chances(states: Sequence[State], terms: Terms, depth: int = 1) -> list[float]:
    """For each state, the chance of the side about to throw. Depth 2 looks at his 21 throws."""
    going = [state for state in states if not state.over]
    if depth == 1:
        found = iter(net.chances(going))
    else:
        found = (mean(best_by_throw(state, terms)) for state in going)
    return [_outcome(state) if state.over else next(found) for state in states]


def _outcome(state: State) -> float:
    return float(state.score.of(state.thrower).trous > state.score.of(state.thrower.other).trous)


def _thrower_chances(
    state: State, afters: Sequence[State], terms: Terms, depth: int
) -> list[float]:
    pairs = zip(afters, chances(afters, terms, depth), strict=True)
    return [wins if after.thrower is state.thrower else 1 - wins for after, wins in pairs]


def best_by_throw(state: State, terms: Terms) -> dict[Dice, float]:
    """The chance of the thrower's best choice after each throw, at depth 1."""
    led_to = {dice: [after for _, after in outcomes(state, dice, terms)] for dice in THROWS}
    afters = [after for each in led_to.values() for after in each]
    found = iter(_thrower_chances(state, afters, terms, 1))
    return {dice: max(islice(found, len(each))) for dice, each in led_to.items()}


def mean(by_throw: dict[Dice, float]) -> float:
    return sum(dice.chances * wins for dice, wins in by_throw.items()) / 36


def advise(state: State, dice: Dice, terms: Terms = Terms(), depth: int = 1) -> list[Choice]:
    """Every legal choice, the best first. Raises LawError for a game that it cannot judge."""
    check_terms(terms)
    legal = legal_plays(state.board, dice, terms.rules)
    shortest = {play.after: play.moves for play in distinct(legal)}
    spelling = {play.moves: shortest[play.after] for play in legal}
    plays, afters = zip(*outcomes(state, dice, terms), strict=True)
    spelt = [spelling.get(play, play) for play in plays]
    ranked = _ranked(map(Choice, spelt, afters, _thrower_chances(state, afters, terms, 1)))
    if depth == 1:
        return ranked
    best, rest = ranked[:_LOOKED_INTO], ranked[_LOOKED_INTO:]
    deeper = _thrower_chances(state, [choice.after for choice in best], terms, 2)
    # The others keep their distance from the last that was looked into.
    shift = deeper[-1] - best[-1].wins
    return _ranked(
        [
            *(choice._replace(wins=wins) for choice, wins in zip(best, deeper, strict=True)),
            *(choice._replace(wins=min(max(choice.wins + shift, 0), 1)) for choice in rest),
        ]
    )


def best_choice(state: State, dice: Dice, terms: Terms) -> Choice:
    """The best choice, quickly enough for play: only close ones are compared at depth 2."""
    first, *others = advise(state, dice, terms)
    close = [first, *(each for each in others[:_RIVALS] if first.wins - each.wins < _CLOSE)]
    if len(close) == 1:
        return first
    deeper = _thrower_chances(state, [choice.after for choice in close], terms, 2)
    return _ranked(c._replace(wins=wins) for c, wins in zip(close, deeper, strict=True))[0]


def _ranked(choices: Iterable[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: -choice.wins)


def advice_json(choices: Sequence[Choice], terms: Terms) -> dict[str, Any]:
    listed = [{"play": write_play(c.play, WHITE), "wins": round(c.wins, 5)} for c in choices]
    return {"choices": listed, **({"note": WORDS["optional-jans"]} if terms.rules else {})}
