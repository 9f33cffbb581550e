"""Find the legal plays that a phrase fits."""

from itertools import permutations

from engine.findings import LawError
from engine.laws.board import COIN, JAN_NAMES, OFF, POINTS, TALON, Board, Checkers, is_full
from engine.laws.dice import Dice
from engine.laws.moves import Candidate, Move, Moves
from engine.laws.options import Rules
from engine.laws.plays import distinct, legal_plays
from engine.notation.record import Leg, Phrase


def fitting(phrase: Phrase, board: Board, dice: Dice, rules: Rules) -> list[Moves]:
    """One play for each position that the words could mean."""
    plays = [
        play
        for play in legal_plays(board, dice, rules)
        if all(_has(effect, point, board.mine, play, dice) for effect, point in phrase.effects)
        and all(_travels(legs, board.mine, play, dice) for legs in phrase.groups)
    ]
    return [play.moves for play in distinct(plays)]


def only_play(phrase: Phrase, board: Board, dice: Dice, rules: Rules) -> Moves:
    """Raises LawError if no play fits, or several."""
    plays = fitting(phrase, board, dice, rules)
    if len(plays) > 1 and (twice := _twice(phrase, dice)) in plays:
        return twice
    if phrase.moves and (not plays or phrase.moves in plays):
        return phrase.moves
    if len(plays) > 1:
        raise LawError("ambiguous-play", recorded=phrase.text, plays=plays)
    if not plays:
        raise LawError("no-play-fits", recorded=phrase.text, dice=str(dice))
    return plays[0]


def _twice(phrase: Phrase, dice: Dice) -> Moves:
    """With a doublet, the books tell two checkers that go together as one journey."""
    match phrase.groups:
        case [[(start, end, 0)]] if start and dice.is_doublet and end - start == dice.high:
            may_be_one = phrase.partial or ("alone", 0) in phrase.effects
            return () if may_be_one else (Move(start, end),) * 2
    return ()


def _by_puissance(play: Candidate, dice: Dice) -> bool:
    to_coin = [COIN - move.start for move in play.moves if move.end == COIN]
    return len(to_coin) == 2 and sum(to_coin) == sum(dice) - 2


def _has(effect: str, point: int, before: Checkers, play: Candidate, dice: Dice) -> bool:
    after, points = play.after, [point] if point else POINTS
    jans = [(is_full(before, jan), is_full(after, jan)) for jan in JAN_NAMES]
    return {
        "from_talon": before[TALON] - after[TALON] == 2,
        "one_checker": len(play.moves) == 1 and play.dice_played == 2,
        "alone": True,  # `Une dame` only keeps a journey from being taken for two.
        "takes_coin": not before[COIN] and after[COIN] > 0,
        "puissance": _by_puissance(play, dice),
        "makes": any(before[p] < 2 <= after[p] for p in points),
        "covers": any(before[p] == 1 < after[p] for p in points),
        "fills": (False, True) in jans,
        "conserves": (True, True) in jans,
        "breaks": (True, False) in jans,
    }[effect]


def _travels(legs: tuple[Leg, ...], before: Checkers, play: Candidate, dice: Dice) -> bool:
    def fits(leg: Leg, move: Move) -> bool:
        length = move.end - move.start + _by_puissance(play, dice)
        by_die = leg.die in dice and (leg.die == length or (move.end == OFF and leg.die > length))
        # A checker that only takes the place of one that left has gone nowhere worth naming.
        arrives = move.end == OFF or play.after[move.end] > before[move.end]
        return (
            leg.start in (0, move.start)
            and leg.end in (0, move.end)
            and (not leg.die or by_die)
            and (arrives or len(legs) > 1 or not leg.end)
        )

    return any(all(map(fits, legs, moves)) for moves in permutations(play.moves, len(legs)))
