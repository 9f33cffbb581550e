"""From a game in progress to its record, and from a turn of a record to a game in progress."""

from collections.abc import Iterator, Mapping

from engine.findings import LawError
from engine.laws.board import START
from engine.laws.dice import Dice
from engine.laws.score import Score
from engine.live.game import Die, Ending, Game
from engine.notation.comments import write_comment
from engine.notation.record import Record, Tag
from engine.notation.tags import write_tag
from engine.referee.state import State, playable_position, set_up


def record_text(game: Game, tags: Mapping[str, str]) -> str:
    """The record so far, with these tags first. A partie à écrire has a record for each marqué."""
    return "\n".join(_records(game, tags))


def _records(game: Game, tags: Mapping[str, str]) -> Iterator[str]:
    first, marque = 0, 1
    for ending in (*game.endings, None) if game.turn else game.endings:
        own = {
            **tags,
            "Rules": " ".join(sorted(game.terms.rules)),
            **_marque_tags(game, marque),
            **dict(game.tags),
            "Result": _result(ending),
            "Termination": (ending and ending.termination) or "",
        }
        head = [write_tag(name, value) for name, value in own.items() if value]
        turns = game.past[first : ending.turns if ending else None]
        body = [*map(write_comment, game.comments), *(turn.line for turn in turns)]
        yield "\n".join([*head, "", *body]).rstrip() + "\n"
        first += len(turns)
        # A refait is played again under the same number.
        marque += bool(ending and ending.winner)


def _marque_tags(game: Game, marque: int) -> dict[str, str]:
    if not game.marques:
        return {}
    return {"Variant": "a-ecrire", "Round": str(marque), "Marques": str(game.marques)}


def _result(ending: Ending | None) -> str:
    if ending and ending.winner:
        return ending.winner.title()
    return "Refait" if ending and not ending.termination else "*"


def play_on(game: Game, state: State, number: int, dice: Dice | None, die: Die) -> Game:
    """Begin `game` at turn `number` of another, with that turn's dice if it has any.

    The record starts at this position, so no earlier turn is credited to the new players. The
    game starts from what its own tags say, and so knows no more than its referee will. Raises
    LawError for a position that no tag can give, such as one left by a fausse case.
    """
    if state.over:
        raise LawError("after-end")
    tags = {
        "Position": str(playable_position(str(state.position))) if state.board != START else "",
        "Score": str(state.score) if state.score != Score() else "",
        "TakenOver": str(number),
    }
    _terms, start, _findings = set_up(Record(tuple(Tag(*tag) for tag in tags.items())))
    kept = ((state.thrower, dice),) if dice else ()
    game = game._replace(tags=tuple(tags.items()), kept=kept)
    return game.throw(start.with_thrower(state.thrower), number, die)
