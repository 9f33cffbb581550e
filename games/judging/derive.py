"""Work out everything that follows from a revision's text. Nothing here touches the database."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from engine.laws.dice import THROWS
from engine.laws.jans import Jan
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.dates import read_date
from engine.notation.folding import fold
from engine.notation.record import Record
from engine.notation.writer import numbering_of, write_play
from engine.referee.game import RULES_VERSION, Replay, replay
from engine.reports import jan_json
from games.explorer.openings import openings_of
from games.judging import features
from games.models import Description, Finding, Revision, Tally, Turn
from games.stats.counts import count_game

TURN_COLUMNS = (
    *("game_id", "index", "number", "side", "dice", "play"),
    *("before", "after", "score", "shelf", "jans"),
)
FINGERPRINT_THROWS = 8
_DICE = {dice: str(dice) for dice in THROWS}
_SIDES = {side: side.value for side in Side}
_score_text = lru_cache(maxsize=8192)(Score.__str__)


class Derived(NamedTuple):
    """`summary` holds values for the game's own columns, and `turns` rows of TURN_COLUMNS."""

    game_id: int
    revision: int
    record: Record
    summary: dict[str, Any]
    description: Description
    turns: list[tuple[Any, ...]]
    findings: list[Finding]
    tally: Tally


def derive(revision: Revision) -> Derived:
    pk, record = revision.game_id, revision.record()
    game = replay(record)
    turns = list(_turn_rows(pk, game))
    white, black = count_game(game)
    summary = _summary(game)
    openings = openings_of((row[3:8] for row in turns), summary["result"])
    return Derived(
        pk,
        revision.number,
        record,
        summary,
        _description(pk, record),
        turns,
        list(_findings(revision, game)),
        Tally(game_id=pk, white=white, black=black, openings=openings),
    )


def _summary(game: Replay) -> dict[str, Any]:
    record = game.record
    period = read_date(record.tag("Date"))
    return {
        "status": game.status.value,
        "rules_version": RULES_VERSION,
        "white": record.tag("White"),
        "black": record.tag("Black"),
        "date": period.text,
        "first_day": period.first,
        "last_day": period.last,
        "rules": " ".join(sorted(game.terms.rules)),
        "a_ecrire": game.terms.a_ecrire,
        "match": record.tag("Match")[:200] if game.terms.a_ecrire else "",
        "simulated": bool(record.tag("Simulated")),
        "composed": record.tag("Throws") == "composed",
        "result": game.winner.value if game.winner else "refait" if game.finished else "",
        "score": str(game.score),
        "length": len(game.turns),
        "features": features.features(game),
        "fingerprint": _fingerprint(record),
        **{name: feat(game).value for name, feat in features.FEATS.items()},
    }


def _fingerprint(record: Record) -> str:
    """The first throws alone: they outlast other names, misprinted plays and a missing end."""
    return "".join(
        f"{high}{low}" for high, low in (t.dice for t in record.turns[:FINGERPRINT_THROWS])
    )


def _description(pk: int, record: Record) -> Description:
    comments = [*record.comments, *(comment for turn in record.turns for comment in turn.comments)]
    return Description(
        game_id=pk,
        tags=[[tag.name, tag.value] for tag in record.tags],
        words=fold(" ".join(tag.value for tag in record.tags)),
        comments=fold(" ".join(comments)),
    )


@lru_cache(maxsize=4096)
def _jans_text(jans: tuple[Jan, ...], thrower: Side) -> str:
    return json.dumps([jan_json(jan, thrower) for jan in jans], separators=(",", ":"))


def _turn_rows(pk: int, game: Replay) -> Iterator[tuple[Any, ...]]:
    key, score, score_text = game.start.board.key, None, ""
    shelf = pk // Turn.GAMES_A_SHELF
    for index, (turn, _, after, jans, _, _, _) in enumerate(game.turns):
        number, side, dice, play = turn[:4]
        if after.score is not score:
            score, score_text = after.score, _score_text(after.score)
        before, key = key, after.board.key
        seen_by_thrower = key if after.thrower is side else key[::-1].swapcase()
        yield (
            pk, index, number, _SIDES[side], _DICE[dice], write_play(play, side),
            before, seen_by_thrower, score_text, shelf, _jans_text(jans, side) if jans else "[]",
        )  # fmt: skip


def _findings(revision: Revision, game: Replay) -> Iterator[Finding]:
    if not (found := game.findings + game.notices):
        return
    lines = defaultdict(list)
    for number, text in revision.numbered_lines():
        lines[number].append(text)
    for code, law, facts, line, turn, thrower in sorted(found, key=lambda finding: finding.line):
        yield Finding(
            game_id=revision.game_id,
            code=code,
            law=law,
            facts=json.loads(json.dumps(facts)),
            line=line,
            turn=turn,
            thrower=thrower or "",
            numbering=numbering_of(game.record).name,
            text="\n".join(lines[line]),
        )
