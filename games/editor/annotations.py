"""A turn's clauses and comments as the fields of a form, and back."""

from typing import Any

from engine.findings import LawError
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.record import Clauses, Turn
from games.errors import Refusal, in_words

FIGURES = (
    "marks",
    "gives",
    *(f"{clause}_{side}" for clause in ("ecole", "trous") for side in Side),
)
_BETWEEN_COMMENTS = "\n\n"


def as_fields(clauses: Clauses) -> dict[str, Any]:
    return {
        **dict.fromkeys(FIGURES),
        "marks": clauses.marks,
        "gives": clauses.gives,
        **{f"ecole_{side}": points for side, points in clauses.ecoles},
        **{f"trous_{side}": trous for side, trous in clauses.trous},
        "judgement": clauses.judgement,
        "fausse_case": clauses.fausse_case,
        "score": str(clauses.score or ""),
    }


def _as_clauses(fields: dict[str, Any]) -> Clauses:
    def by_side(clause: str) -> tuple[tuple[Side, int], ...]:
        return tuple((side, n) for side in Side if (n := fields[f"{clause}_{side}"]) is not None)

    try:
        score = Score.parse(fields["score"]) if fields["score"] else None
    except LawError as error:
        raise Refusal(in_words(error), "score") from None
    return Clauses(
        fields["marks"],
        fields["gives"],
        by_side("ecole"),
        by_side("trous"),
        fields["fausse_case"],
        score,
    )


def comment_field(turn: Turn) -> str:
    """Return all the turn's comments, with a blank line between them."""
    return _BETWEEN_COMMENTS.join(turn.comments)


def annotated(turn: Turn, fields: dict[str, Any]) -> Turn:
    """Return the turn as the fields describe it. A judgement left out is kept."""
    judgement = fields.get("judgement", turn.clauses.judgement)
    turn = turn._replace(clauses=_as_clauses(fields)._replace(judgement=judgement))
    if fields["comment"] == comment_field(turn).strip():
        return turn
    comments = map(str.strip, fields["comment"].split(_BETWEEN_COMMENTS))
    return turn._replace(comments=tuple(filter(None, comments)))
