"""What is at stake in holding or leaving. These are exact counts, which need no net."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.laws.board import Board, is_full, nearly_full_jan
from engine.laws.dice import THROWS, Dice
from engine.laws.jans import CONSERVES, totals
from engine.laws.options import Rules
from engine.laws.plays import legal_plays
from engine.laws.score import TROU
from engine.laws.side import Side
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn, jans_of

# How many throws ahead a full jan is followed.
HORIZON = 3


class Prospect(NamedTuple):
    """What the 21 throws would do in `state`.

    `marks` and `gives` hold the throws that score for the thrower and for his opponent, each with
    its points. The throws in `trous` complete a trou for the thrower.
    """

    state: State
    marks: dict[Dice, int]
    gives: dict[Dice, int]
    trous: list[Dice]
    conserves: list[Dice]

    def expected(self, side: Side) -> float:
        """Return the points that this throw brings `side`, on average."""
        points = self.marks if side is self.state.thrower else self.gives
        return sum(dice.chances * each for dice, each in points.items()) / 36


class Stakes(NamedTuple):
    """What holding leads to, with the best play.

    `kept` is the thrower's points beyond his trou, which leaving wipes. `gift` is what this throw
    gives the opponent if he holds, and `gift_trous` the trous that it makes. `reply` is the
    opponent's next throw, and `own` the thrower's, with the opponent's checkers where they stand.
    Both are None if holding ends the game or the relevé. `jan_lasts` is the chance of keeping a
    full jan through one more throw, then two, up to HORIZON. It is empty if no jan is full.
    """

    held: State
    kept: int
    gift: int
    gift_trous: int
    reply: Prospect | None = None
    own: Prospect | None = None
    jan_lasts: tuple[float, ...] = ()


def count(throws: Iterable[Dice]) -> int:
    """Return how many of the 36 throws these are."""
    return sum(dice.chances for dice in throws)


def stakes(held: JudgedTurn, terms: Terms) -> Stakes:
    """`held` is a turn on which the thrower pegs a trou and holds, rightly marked."""
    side, after = held.turn.side, held.after
    gifts = [mark for mark in held.marks if mark.reason == "gift"]
    found = Stakes(
        held=after,
        kept=after.score.of(side).points,
        gift=sum(mark.points for mark in gifts),
        gift_trous=sum(mark.pegged for mark in gifts),
    )
    if after.over or after.releve != held.before.releve:
        return found
    own = next_throw_of_player(after)
    near = nearly_full_jan(own.board.mine)
    lasts: tuple[float, ...] = ()
    if near and not near[1]:
        lasts = tuple(_keeps(own.board, near[0], terms.rules, n + 1) for n in range(HORIZON))
    return found._replace(reply=prospect(after, terms), own=prospect(own, terms), jan_lasts=lasts)


def next_throw_of_player(after: State) -> State:
    """Return the state in which the side that just played throws again, if nothing has moved."""
    return after.with_thrower(after.thrower.other)._replace(throws=after.throws + 1)


def prospect(state: State, terms: Terms) -> Prospect:
    found = Prospect(state, {}, {}, [], [])
    for dice in THROWS:
        jans = jans_of(state, dice, terms)
        marks, gives = totals(jans)
        if marks:
            found.marks[dice] = marks
        if gives:
            found.gives[dice] = gives
        if state.score.of(state.thrower).points + marks >= TROU:
            found.trous.append(dice)
        if any(jan.kind in CONSERVES for jan in jans):
            found.conserves.append(dice)
    return found


def _keeps(board: Board, jan: range, rules: Rules, throws: int) -> float:
    """Return the chance that the jan stays full for so many throws, if he plays only for that."""
    options = _keeping_plays(board, jan, rules)
    if throws == 1:
        return count(options) / 36
    boards = {after for afters in options.values() for after in afters}
    later = {after: _keeps(after, jan, rules, throws - 1) for after in boards}
    return sum(d.chances * max(later[a] for a in afters) for d, afters in options.items()) / 36


@lru_cache(maxsize=512)
def _keeping_plays(board: Board, jan: range, rules: Rules) -> dict[Dice, set[Board]]:
    """Return the throws that keep the jan full, each with the boards that it may lead to."""
    found = {}
    for dice in THROWS:
        afters = {play.after for play in legal_plays(board, dice, rules)}
        if full := {Board(after, board.theirs) for after in afters if is_full(after, jan)}:
            found[dice] = full
    return found
