"""Replay a whole record and give its verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.findings import INVALID_CODES, NOTICE, Finding, LawError, Status
from engine.laws.ecrire import leader, leaving_ends_marque
from engine.laws.score import GAME, Score
from engine.laws.side import Side
from engine.notation.record import Action, Phrase, Record, Turn, Unreadable
from engine.referee import claims
from engine.referee.half_known import judge_half_known
from engine.referee.results import is_unfinished
from engine.referee.state import State, Terms, set_up
from engine.referee.turn import Halt, JudgedTurn, judge_turn

# Raise this whenever a stored text could get another verdict or score: archives then
# judge their games again.
RULES_VERSION = 3

_RESULTS = ("White", "Black", "Refait", "*")


class Replay(NamedTuple):
    """The turns of a record that could be replayed, and all that was found on the way.

    `finished` says that the game was played out. An unfinished one has a `winner` only if
    its tags say how it ended.
    """

    record: Record
    terms: Terms
    start: State
    turns: tuple[JudgedTurn, ...]
    findings: tuple[Finding, ...]
    notices: tuple[Finding, ...]
    finished: bool
    winner: Side | None

    @property
    def status(self) -> Status:
        if any(finding.code in INVALID_CODES for finding in self.findings):
            return Status.INVALID
        return Status.IRREGULAR if self.findings else Status.VALID

    @property
    def end(self) -> State:
        return self.turns[-1].after if self.turns else self.start

    @property
    def score(self) -> Score:
        return self.end.score

    @property
    def grande_bredouille(self) -> bool:
        """Whether the winner took twelve trous or more in one unbroken run."""
        won = self.score.of(self.winner) if self.finished and self.winner else None
        return won is not None and won.unbroken and won.trous >= GAME


def replay(record: Record) -> Replay:
    """Judge a record. A flawed one is replayed up to its fault; nothing is raised."""
    terms, start, found = set_up(record)
    sound = all(finding.code == NOTICE for finding in found)
    if sound and record.book_tag("Chances"):
        found += claims.check_chances(record, start, terms)
    turns = _judge_turns(record, start, terms, found, sound=sound)
    score = turns[-1].after.score if turns else start.score
    finished = _is_finished(turns, score, terms)
    told = record.kind == "result" and not record.entries
    final = _final_score(record, terms, found, told=told)
    if final and told:
        start, score = start._replace(score=final, over=True), final
        finished = not is_unfinished(record)
    elif final and finished:
        found += _check_final(record, final, score)
    if record.tag("Kind") == "result" and record.turns:
        found.append(LawError("result-with-turns").at(NOTICE, claims.line_of(record, "Kind")))

    winner = leader(score) if finished else None
    found += _check_result(record, finished, winner, len(turns) == len(record.entries) and not told)
    ended = (told or record.tag("Termination")) and not is_unfinished(record)
    if not finished and ended and record.tag("Result") in ("White", "Black"):
        winner = Side(record.tag("Result").lower())
    return Replay(record, terms, start, tuple(turns), *_sorted(found), finished, winner)


def _final_score(record: Record, terms: Terms, found: list[Finding], *, told: bool) -> Score | None:
    """Return the score in the Final tag. If it is bad or lacking, a finding is added to `found`."""
    if record.book_tag("Final"):
        try:
            return claims.final_score(record.tag("Final"), terms)
        except LawError as error:
            found.append(error.at("bad-tag", claims.line_of(record, "Final")))
    elif told and record.tag("Result") in ("", "*"):
        found.append(LawError("result-untold").at("bad-tag", claims.line_of(record, "Kind")))
    return None


def _check_final(record: Record, final: Score, played: Score) -> Iterator[Finding]:
    if [side.trous for side in played] != [side.trous for side in final]:
        expected = f"{played.white.trous}-{played.black.trous}"
        differs = LawError("final-differs", recorded=record.tag("Final"), expected=expected)
        yield differs.at("result-differs", claims.line_of(record, "Final"))


def variations(judged: JudgedTurn, terms: Terms) -> list[Replay]:
    """Each variation of a turn, replayed from the state before it."""
    replays = []
    for record in judged.turn.variations:
        found: list[Finding] = []
        turns = _judge_turns(record, judged.before, terms, found)
        score = turns[-1].after.score if turns else judged.before.score
        finished = _is_finished(turns, score, terms)
        outcome = finished, leader(score) if finished else None
        replays.append(
            Replay(record, terms, judged.before, tuple(turns), *_sorted(found), *outcome)
        )
    return replays


def all_variations(game: Replay) -> Iterator[Replay]:
    for judged in [each for each in game.turns if each.turn.variations]:
        for variation in variations(judged, game.terms):
            yield variation
            yield from all_variations(variation)


def in_moves(record: Record) -> Record:
    """The record with each play in words as its moves, wherever the laws can tell them."""

    def of(game: Replay) -> Record:
        turns = [
            judged.turn._replace(variations=tuple(map(of, variations(judged, game.terms))))
            for judged in game.turns
        ]
        return game.record._replace(entries=(*turns, *game.record.entries[len(turns) :]))

    has_words = any(isinstance(e, Turn) and isinstance(e.play, Phrase) for e in record.walk())
    return of(replay(record)) if has_words else record


def _judge_turns(
    record: Record, state: State, terms: Terms, found: list[Finding], *, sound: bool = True
) -> list[JudgedTurn]:
    """The turns that replay. What is found on the way is added to `found`."""
    turns, judge, faulty = [], judge_half_known if terms.unknown else judge_turn, False
    try:
        for entry in record.entries if sound else ():
            if not isinstance(entry, Turn):
                break
            judged = judge(state, entry, terms)
            turns.append(judged)
            state = judged.after
            if judged.findings:
                faulty = True
    except Halt as halt:
        found.append(halt.finding)
    if faulty:
        turns = list(claims.with_origins(turns))
        found[:0] = (finding for judged in turns for finding in judged.findings)
    found += (e.finding for e in record.entries[len(turns) :] if isinstance(e, Unreadable))
    found += record.remarks
    return turns


def _sorted(found: list[Finding]) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    """The findings, and the notices."""
    found.sort(key=lambda finding: finding.line)
    return tuple(f for f in found if f.code != NOTICE), tuple(f for f in found if f.code == NOTICE)


def _is_finished(turns: list[JudgedTurn], score: Score, terms: Terms) -> bool:
    if terms.a_ecrire:
        return bool(turns) and turns[-1].turn.play is Action.LEAVES and leaving_ends_marque(score)
    return max(score.white.trous, score.black.trous) >= GAME


def _check_result(
    record: Record, finished: bool, winner: Side | None, whole: bool
) -> Iterator[Finding]:
    for name, result, line in record.tags:
        if name != "Result" or result in ("", "*"):
            continue
        expected = winner.title() if winner else "Refait"
        if result not in _RESULTS:
            error = LawError("tag-choice", tag=name, recorded=result, expected=", ".join(_RESULTS))
            yield error.at("bad-tag", line)
        elif finished and result != expected:
            error = LawError("result-differs", recorded=result, expected=expected)
            yield error.at("result-differs", line)
        elif whole and not finished and not record.tag("Termination"):
            error = LawError("result-unfinished", recorded=result, expected="*")
            yield error.at("result-differs", line)
