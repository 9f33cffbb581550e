"""A game in progress as JSON. Databases and backups hold this form, so it may only grow."""

from typing import Any

from engine.laws.side import Side
from engine.live.game import Ending, Game, Termination
from engine.live.past import PastTurn, read_dice, read_score, write_score, write_state
from engine.live.turn import Awaited, OpenTurn
from engine.notation.writer import write_turn
from engine.referee.state import Terms

Json = dict[str, Any]


def to_json(game: Game) -> Json:
    return {
        "rules": sorted(game.terms.rules),
        "own_marking": game.own_marking,
        "marques": game.marques,
        "turn": game.turn and _turn_json(game.turn),
        "past": game.past,
        "endings": [e._asdict() | {"score": write_score(e.score)} for e in game.endings],
        "kept": [(side, str(dice)) for side, dice in game.kept],
        "take_backs": game.take_backs,
        "draw": game.draw,
        "tags": game.tags,
        "comments": game.comments,
    }


def _turn_json(turn: OpenTurn) -> Json:
    return {
        "line": write_turn(turn.turn),
        "before": write_state(turn.before),
        "awaited": turn.awaited,
        "actor": turn.actor,
        "passed": turn.passed,
    }


def from_json(stored: Json) -> Game:
    terms = Terms(frozenset(stored["rules"]), a_ecrire=stored["marques"] > 0)
    return Game(
        terms,
        stored["own_marking"],
        stored["marques"],
        turn=stored["turn"] and _open_turn(stored["turn"], terms, stored["own_marking"]),
        past=tuple(map(PastTurn._make, stored["past"])),
        endings=tuple(map(_ending, stored["endings"])),
        kept=tuple((Side(side), read_dice(dice)) for side, dice in stored["kept"]),
        take_backs=stored["take_backs"],
        draw=tuple(stored["draw"]),
        tags=tuple((name, value) for name, value in stored["tags"]),
        comments=tuple(stored["comments"]),
    )


def _open_turn(stored: Json, terms: Terms, own_marking: bool) -> OpenTurn:
    so_far = PastTurn(stored["line"], stored["before"])
    return OpenTurn(
        terms,
        own_marking,
        so_far.state(),
        so_far.turn()._replace(line=0),
        Awaited(stored["awaited"]),
        Side(stored["actor"]),
        tuple(map(Side, stored["passed"])),
    )


def _ending(stored: Json) -> Ending:
    return Ending(
        stored["turns"],
        read_score(stored["score"]),
        stored["winner"] and Side(stored["winner"]),
        stored["termination"] and Termination(stored["termination"]),
    )
