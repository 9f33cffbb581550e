"""The place in a recorded game from which somebody plays on against the computer."""

from typing import NamedTuple

from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.evaluation.advice import check_terms
from engine.findings import LawError
from engine.importing.text.game import read_as_one
from engine.laws.dice import Dice
from engine.laws.side import BLACK, Side
from engine.notation.numbering import NUMBERINGS
from engine.notation.tags import write_tag
from engine.referee.state import State
from engine.referee.turn import Halt, judge_turn
from games.board.drawing import board_svg
from games.board.geometry import Table
from games.board.narrator import Narrator
from games.board.scenes import scene
from games.errors import Refusal, in_words
from games.models import Game
from games.replay.timeline import Timeline


class Place(NamedTuple):
    """The new player takes `side`. Play goes on from `state`, at turn `number`.

    `dice` are that turn's, if the record gives them. `departs` says that the way here left the
    record's main line, by a variation or by turns that he tried.
    """

    side: Side
    state: State
    number: int
    dice: Dice | None
    departs: bool


def place_in(line: Timeline, index: int, tried: str) -> Place:
    """The place at a moment of a replay. `tried` has any turns played in place of that one.

    He takes the side that threw at that moment, whoever is to throw after the turns that he
    tried. Raises Refusal if the game cannot be played on from there.
    """
    game, step = line.game, max(line.moment(index)["step"], 1)
    try:
        check_terms(game.terms)
    except LawError as error:
        raise Refusal(in_words(error)) from None
    if step <= len(game.turns):
        state, turn = game.turns[step - 1].before, game.turns[step - 1].turn
        place = Place(state.thrower, state, turn.number, turn.dice, bool(line.branch))
    else:
        number = game.turns[-1].turn.number + 1 if game.turns else 1
        place = Place(game.end.thrower, game.end, number, None, bool(line.branch))
    if tried.strip():
        place = _after(place, line, tried)
    if place.state.over:
        raise Refusal(_("The game is over."))
    return place


def _after(place: Place, line: Timeline, tried: str) -> Place:
    lines = [write_tag("Numbering", line.numbering.name), "", *tried.splitlines()]
    record, state = read_as_one(enumerate(lines, 1)), place.state
    refusal = Refusal(_("The turns that were tried cannot be played here."), "tried")
    if not record.turns or len(record.turns) != len(record.entries):
        raise refusal
    try:
        for turn in record.turns:
            state = judge_turn(state, turn, line.game.terms).after
    except Halt:
        raise refusal from None
    return Place(place.side, state, place.number + len(record.turns), None, departs=True)


def note(source: Game, place: Place) -> str:
    """The comment that opens the new record, in both languages."""
    parts = []
    for language in ("en", "fr"):
        with translation.override(language):
            if place.departs:
                sentence = _("Played on from turn %(number)d of a variation of “%(game)s”.")
            else:
                sentence = _("Played on from turn %(number)d of “%(game)s”.")
            facts = {"number": place.number, "game": str(source)[:200]}
            parts.append(f"[%{language}]{sentence % facts}")
    return " ".join(parts)


def diagram(line: Timeline, place: Place) -> SafeString:
    """The board as the new player will see it."""
    table, numbering, state = Table(place.side is BLACK), NUMBERINGS[place.side], place.state
    shown = scene(table, state.position, state.thrower, state.score, place.dice)
    words = Narrator(line.game.record, numbering).position(state.position, state.thrower)
    return board_svg(table, shown, numbering, words)
