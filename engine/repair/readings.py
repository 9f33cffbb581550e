"""What a printed turn may have been, and how unlikely each slip is."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from engine.findings import Finding, LawError
from engine.importing.remarks import without_comments
from engine.importing.sides import SideNames
from engine.importing.text.shapes import shape_of, split_number
from engine.importing.turns import TurnReader, split_at_play
from engine.laws.board import OFF
from engine.laws.dice import Dice
from engine.laws.moves import Move, Moves, in_order
from engine.laws.plays import distinct, legal_plays
from engine.laws.side import Side
from engine.notation.record import Action, Phrase, Record, Turn
from engine.notation.writer import numbering_of
from engine.referee.phrases import fitting
from engine.referee.state import State, Terms

# The costs of slips, in tenths of one wrong figure.
_FIGURE, _SIDE, _DIE, _OMITTED = 10, 10, 12, 10
_SAME_SLIP_AGAIN, _LEFT_OUT, _SHIFTED, _ADDED, _OTHER_KIND = 3, 15, 16, 25, 30
_FIGURES = "1234567890ABCDEFGHIJKLMNOPQRSTUVXY-"
_LONGEST_TURN = 60


class Reading(NamedTuple):
    turn: Turn
    slip: str
    cost: int


def readings_of_turn(turn: Turn, state: State, terms: Terms) -> Iterator[Reading]:
    """Turns that differ from this one in their side, in a die, or in their play."""
    yield from _other_side(turn)
    for kept in set(turn.dice):
        for face in range(1, 7):
            yield Reading(turn._replace(dice=Dice.of(kept, face)), "die", _DIE)
    if turn.side is not state.thrower:
        return
    if isinstance(phrase := turn.play, Phrase):
        meant = fitting(phrase, state.board, turn.dice, terms.rules)
        for each in distinct(legal_plays(state.board, turn.dice, terms.rules)):
            fits = each.moves in meant
            slip, cost = ("words", 0) if fits else ("play", _OTHER_KIND)
            yield Reading(turn._replace(play=each.moves), slip, cost)
        return
    slip = "omitted" if turn.play is Action.OMITTED else "play"
    plays: list[Moves | Action] = [
        in_order(p.moves) for p in legal_plays(state.board, turn.dice, terms.rules)
    ]
    for play in [*plays, Action.LEAVES, Action.END]:
        yield Reading(turn._replace(play=play), slip, _cost(phrase, play))


def _other_side(turn: Turn) -> Iterator[Reading]:
    other = turn._replace(side=turn.side.other)
    yield Reading(other, "side", _SIDE)
    if isinstance(turn.play, tuple):
        # Fixed letters and numbers name other points once the side is changed.
        mirrored = (Move(*(OFF - p if 0 < p < OFF else p for p in move)) for move in turn.play)
        yield Reading(other._replace(play=in_order(tuple(mirrored))), "side", _SIDE)


def _cost(printed: Moves | Action, meant: Moves | Action) -> int:
    if printed is Action.OMITTED:
        return _OMITTED + (meant is Action.END)
    if isinstance(printed, Action) or isinstance(meant, Action) or len(printed) > 2:
        return _OTHER_KIND
    unpaired = len(meant) - len(printed)
    if unpaired > 0:
        return _LEFT_OUT * unpaired + min(_paired(printed, order) for order in permutations(meant))
    return _ADDED * -unpaired + min(_paired(order, meant) for order in permutations(printed))


def _paired(printed: Moves, meant: Moves) -> int:
    total, seen = 0, set()
    for pair in zip(printed, meant, strict=False):
        one, other = pair
        wrong = (one.start != other.start) + (one.end != other.end)
        if pair in seen and wrong:
            total += _SAME_SLIP_AGAIN
        elif wrong == 2 and one.end - one.start == other.end - other.start:
            total += _SHIFTED
        else:
            total += _FIGURE * wrong
        seen.add(pair)
    return total


def readings_of_line(
    record: Record, text: str, fault: Finding, state: State, terms: Terms
) -> Iterator[Reading]:
    """Turns that an unreadable line would be with one character changed, or with another play."""
    sides = SideNames({side: record.tag(side.title()) for side in Side}, _typed_turns(record))
    reader, number = TurnReader(numbering_of(record), sides), fault.turn or 0
    body = shape_of(without_comments(text), number - 1, sides.names).body
    head, play, clauses = split_at_play(body)

    def read(changed: str) -> Iterator[Turn]:
        with suppress(LawError):
            parts = reader.read_line(changed.strip() + clauses, state.thrower)
            if parts.side is state.thrower:
                yield Turn(
                    number, parts.side, parts.dice, parts.play, parts.clauses, line=fault.line
                )

    throw = head + play
    for changed in _one_character_off(throw) if len(throw) <= _LONGEST_TURN else ():
        for turn in read(changed):
            yield Reading(turn, "figure", _FIGURE)
    for turn in read(f"{head} ?"):
        for reading in readings_of_turn(turn, state, terms):
            yield reading._replace(slip="play", cost=_OTHER_KIND)


def _typed_turns(record: Record) -> list[str]:
    """Return the turns from their side on, since they show whether `B` is Blanc or Black."""
    return [split_number(without_comments(piece.text))[1] for piece in record.entry_pieces]


def _one_character_off(text: str) -> Iterator[str]:
    for at in range(len(text) + 1):
        yield text[:at] + text[at + 1 :]
        for figure in _FIGURES:
            yield text[:at] + figure + text[at + 1 :]
            yield text[:at] + figure + text[at:]
