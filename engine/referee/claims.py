"""Check what a source claims beside its turns: chances, a final score, and running scores."""

import re
from collections.abc import Iterator, Sequence

from engine.findings import NOTICE, Finding, LawError
from engine.laws import chances
from engine.laws.board import Board, nearly_full_jan
from engine.laws.dice import THROWS, Dice
from engine.laws.options import Rules
from engine.laws.plays import legal_plays
from engine.laws.score import GAME, TROU, Score, Standing
from engine.laws.scoring import score_throw
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.notation.record import Record
from engine.referee.half_known import supposed_boards
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn

_NEED_THE_OPPONENT = ("hit", "false_hit", "corner_hit")


def claimed_chances(record: Record) -> dict[str, int]:
    """Raises LawError if the Chances tag cannot be read."""
    claims: dict[str, int] = {}
    for claim in filter(str.strip, re.split("[;,]", fold(record.book_tag("Chances")))):
        match = re.fullmatch(r"([a-z_ -]{1,40}?)[ :=]+([0-9]{1,2})(?: ?/ ?36)?", claim.strip())
        name = re.sub("[ -]", "_", match[1]) if match else ""
        if not match or name not in chances.NAMES or name in claims or int(match[2]) > 36:
            raise LawError(
                "chances-form", recorded=claim.strip(), expected=", ".join(chances.NAMES)
            )
        claims[name] = int(match[2])
    return claims


def check_chances(record: Record, start: State, terms: Terms) -> Iterator[Finding]:
    line = line_of(record, "Chances")
    try:
        claims = claimed_chances(record)
    except LawError as error:
        yield error.at("bad-tag", line)
        return
    found = throws_by_chance(start, terms)
    for name, count in claims.items():
        if name not in found:
            yield LawError("claim-unchecked", claim=name).at(NOTICE, line)
        elif count != (expected := sum(dice.chances for dice in found[name])):
            differs = LawError("claim-differs", claim=name, recorded=count, expected=expected)
            yield differs.at("claim-differs", line)


def throws_by_chance(start: State, terms: Terms) -> dict[str, tuple[Dice, ...]]:
    """Return the throws that hit, fill and so on, by the names of the Chances tag.

    A name is left out if its throws depend on a side that the book does not give.
    """
    if not terms.unknown:
        return _throws_on(start.board, terms.rules)
    if terms.unknown is start.thrower:
        return {}
    first, *others = (_throws_on(board, terms.rules) for board in supposed_boards(start.board))
    return {
        name: throws
        for name, throws in first.items()
        if name not in _NEED_THE_OPPONENT and all(other[name] == throws for other in others)
    }


def _throws_on(board: Board, rules: Rules) -> dict[str, tuple[Dice, ...]]:
    near, counts = nearly_full_jan(board.mine), {}
    for dice in THROWS:
        legal = legal_plays(board, dice, rules)
        jans = score_throw(board, dice, legal, near, rules)
        counts[dice] = chances.counted([(dice, jans, chances.takes_coin(board, legal))])
    return {name: tuple(d for d in THROWS if counts[d][name]) for name in chances.NAMES}


def line_of(record: Record, name: str) -> int:
    return next(tag.line for tag in record.tags if tag.name == name)


def final_score(text: str, terms: Terms) -> Score:
    match = re.fullmatch(r"([0-9]{1,2}) ?(?:[-:/]|a|to) ?([0-9]{1,2})", fold(text))
    if not match or (min(map(int, match.groups())) >= GAME and not terms.a_ecrire):
        raise LawError("final-form", recorded=text)
    return Score(*(Standing(int(trous)) for trous in match.groups()))


def with_origins(turns: Sequence[JudgedTurn]) -> Iterator[JudgedTurn]:
    """Tell each `score-differs` between which turns the difference first arose."""
    unchecked: list[JudgedTurn] = []
    origin: dict[str, int] = {}
    for judged in turns:
        unchecked.append(judged)
        if claimed := judged.turn.clauses.score:
            if claimed.agrees_with(judged.after.score):
                origin = {}
            else:
                origin = origin or _origin(unchecked, claimed)
            unchecked = []
        findings = (
            f._replace(facts={**f.facts, **origin}) if f.code == "score-differs" else f
            for f in judged.findings
        )
        yield judged._replace(findings=tuple(findings))


def _origin(unchecked: list[JudgedTurn], claimed: Score) -> dict[str, int]:
    """The turn whose points are just what the source lacks, or else all those that scored."""
    found = unchecked[-1].after.score
    lacking = {
        side: TROU * (found.of(side).trous - claimed.of(side).trous)
        + (found.of(side).points - claimed.of(side).points)
        for side in Side
    }
    scoring = [judged for judged in unchecked if judged.jans or judged.marks]
    exact = [t for t in scoring if any(m.points == lacking[m.side] for m in t.marks)]
    suspects = exact or [*scoring, unchecked[-1]]
    return {"earliest": suspects[0].turn.number, "since": suspects[-1].turn.number}
