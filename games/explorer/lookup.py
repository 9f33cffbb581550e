"""A position as the explorer shows it: the engine's chances, and the archive's games."""

from typing import Any, NamedTuple

from engine import analysis
from engine.analysis import Throw
from engine.findings import LawError
from engine.laws.position import Position
from engine.laws.side import Side
from engine.referee.state import playable_position
from games.explorer import queries
from games.explorer.queries import Choice
from games.models import Turn

PAGE = 20


class PositionReport(NamedTuple):
    """`flaw` says why the laws have nothing to say here; a fausse case can still lead to it."""

    position: Position
    side: Side
    flaw: LawError | None
    throws: list[Throw]
    chances: dict[Side, dict[str, int]]
    choices: dict[str, list[Choice]]
    total: int
    turns: list[Turn]
    more: bool


def look_up(asked: dict[str, Any], page: int) -> PositionReport:
    """`asked` is the cleaned data of a PositionForm."""
    position, side, simulated = asked["position"], asked["side"], asked["simulated"]
    flaw, throws = None, {}
    try:
        playable_position(str(position))
        throws = {s: analysis.analyse(position, s, frozenset(asked["rules"])) for s in Side}
    except LawError as error:
        flaw = error
    board = position.seen_by(side)
    choices = queries.choices(board, side, simulated)
    listed = [
        choice
        for dice, made in choices.items()
        for choice in made
        if asked["dice"] in ("", dice) and asked["after"] in ("", choice.after)
    ]
    total = sum(choice.turns for choice in listed)
    start = (max(page, 1) - 1) * PAGE
    narrowed = {name: asked[name] for name in ("dice", "after") if asked[name]}
    turns = queries.turns_at(board, simulated).filter(**narrowed).select_related("game")
    return PositionReport(
        *(position, side, flaw, throws.get(side, [])),
        chances={s: analysis.chances(own) for s, own in throws.items()},
        choices=choices,
        total=total,
        turns=list(turns[start : min(start + PAGE, total)]) if start < total else [],
        more=start + PAGE < total,
    )
