"""The verdict: a game's own columns, its findings, and its words for the search."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from engine.notation.dates import read_date
from engine.notation.folding import fold
from engine.notation.record import Record, Turn
from engine.notation.writer import numbering_of
from engine.referee.edition import related_faults
from engine.referee.game import RULES_VERSION, Replay
from games.derived.derivation import Derivation, Row, Text
from games.labels.apparatus import without_marks
from games.models import Description, Finding, Repair

FINGERPRINT_THROWS = 8


class Judged(NamedTuple):
    summary: dict[str, Any]
    description: Row
    findings: list[Row]


class Verdicts(Derivation[Judged]):
    name, title, version = "verdict", _("Verdict"), RULES_VERSION
    tables = {
        Description: ("tags", "words", "comments"),
        Finding: ("code", "law", "facts", "line", "turn", "thrower", "numbering", "text"),
    }

    def compute(self, text: Text) -> Judged:
        return Judged(_summary(text.game), _description(text.record), list(_findings(text)))

    def columns(self, results: Mapping[int, Judged]) -> dict[int, dict[str, Any]]:
        return {pk: judged.summary for pk, judged in results.items()}

    def rows(self, table: type[Model], pk: int, result: Judged) -> list[Row]:
        return [
            (pk, *row) for row in (result.findings if table is Finding else [result.description])
        ]

    def clear(self, ids: Sequence[int]) -> None:
        super().clear(ids)
        Repair.objects.filter(game_id__in=ids).delete()


def _summary(game: Replay) -> dict[str, Any]:
    record = game.record
    period = read_date(record.tag("Date"))
    return {
        "status": game.status.value,
        "kind": record.kind,
        "title": record.tag("Title"),
        "french_title": record.tag("Titre"),
        "faults": related_faults(game),
        "computer": record.tag("Computer") in ("White", "Black"),
        "white": record.tag("White"),
        "black": record.tag("Black"),
        "date": period.text,
        "first_day": period.first,
        "last_day": period.last,
        "rules": " ".join(sorted(game.terms.rules)),
        "a_ecrire": game.terms.a_ecrire,
        "match": fold(record.tag("Match"))[:200],
        "simulated": bool(record.tag("Simulated")),
        "composed": record.tag("Throws") == "composed",
        "result": game.winner.value if game.winner else "refait" if game.finished else "",
        "score": str(game.score),
        "length": len(game.turns),
        "fingerprint": _fingerprint(record) if record.kind in ("game", "lesson") else "",
    }


def _fingerprint(record: Record) -> str:
    """The first throws alone: they outlast other names, misprinted plays and a missing end."""
    return "".join(
        f"{high}{low}" for high, low in (t.dice for t in record.turns[:FINGERPRINT_THROWS])
    )


def _description(record: Record) -> Row:
    turns = (entry for entry in record.walk() if isinstance(entry, Turn))
    comments = [*record.comments, *(comment for turn in turns for comment in turn.comments)]
    return (
        json.dumps([[tag.name, tag.value] for tag in record.tags]),
        fold(without_marks(" ".join(tag.value for tag in record.tags))),
        fold(without_marks(" ".join(comments))),
    )


def findings_of(text: Text) -> list[Finding]:
    """As they would be stored, for a text that is no longer the game's."""
    rows = (dict(zip(Verdicts.tables[Finding], row, strict=True)) for row in _findings(text))
    return [Finding(**row | {"facts": json.loads(row["facts"])}) for row in rows]


def _findings(text: Text) -> Iterator[Row]:
    if not (found := text.game.findings + text.game.notices):
        return
    lines, numbering = defaultdict(list), numbering_of(text.record).name
    for number, typed in text.revision.numbered_lines():
        lines[number].append(typed)
    for code, law, facts, line, turn, thrower in sorted(found, key=lambda finding: finding.line):
        typed = "\n".join(lines[line])
        yield code, law, json.dumps(facts), line, turn, str(thrower or ""), numbering, typed
