"""The JSON form of verdicts and analyses. It may gain keys, and loses none."""

from collections.abc import Callable
from typing import Any

from engine.analysis import Throw
from engine.findings import Finding
from engine.findings.sentences import Names, worded
from engine.laws.ecrire import value_marque
from engine.laws.jans import Jan
from engine.laws.side import Side
from engine.notation.messages import describe, numbered_facts
from engine.notation.numbering import OWN, Numbering
from engine.notation.writer import numbering_of, write_play
from engine.referee.game import Replay, variations
from engine.referee.turn import JudgedTurn
from engine.repair.search import Repairs

Json = dict[str, Any]


def jan_json(jan: Jan, thrower: Side) -> Json:
    side = thrower if jan.pays_thrower else thrower.other
    data: Json = {
        "kind": jan.kind.value,
        "side": side.value,
        "points": jan.points,
        "ways": jan.ways,
    }
    if jan.target:
        data["target"] = jan.target
    if jan.routes:
        data["routes"] = [
            {"from": r.start, "to": r.end, "rests": list(r.rests)} for r in jan.routes
        ]
    return data


def finding_json(
    finding: Finding,
    numbering: Numbering = OWN,
    translate: Callable[[str], str] = str,
    names: Names | None = None,
) -> Json:
    facts = worded(numbered_facts(finding, numbering))
    return {
        "code": finding.code,
        "turn": finding.turn,
        "line": finding.line,
        "message": describe(finding, numbering, translate, names),
        "law": finding.law,
        "recorded": _first(facts, "recorded", "recorded_play", "recorded_side"),
        "expected": _first(facts, "expected", "expected_play", "expected_side", "plays"),
        **{name: facts[name] for name in ("earliest", "since") if name in facts},
    }


def _first(facts: Any, *names: str) -> Any:
    return next((facts[name] for name in names if name in facts), None)


def turn_json(judged: JudgedTurn, game: Replay) -> Json:
    turn = judged.turn
    return {
        "number": turn.number,
        "side": turn.side.value,
        "dice": list(turn.dice),
        "play": write_play(turn.play, turn.side),
        "judgement": turn.clauses.judgement or None,
        "jans": [jan_json(jan, turn.side) for jan in judged.jans],
        "position": str(judged.after.position),
        "score": str(judged.after.score),
        "comments": list(turn.comments),
        "variations": variations_json(judged, game) if turn.variations else [],
    }


def variations_json(judged: JudgedTurn, game: Replay) -> list[Json]:
    numbering = numbering_of(game.record)
    return [
        {
            "turns": [turn_json(turn, game) for turn in each.turns],
            "findings": [finding_json(finding, numbering) for finding in each.findings],
            "notices": [finding_json(notice, numbering) for notice in each.notices],
        }
        for each in variations(judged, game.terms)
    ]


def replay_json(game: Replay) -> Json:
    numbering = numbering_of(game.record)
    data = {
        "tags": {tag.name: tag.value for tag in game.record.tags},
        "status": game.status.value,
        "winner": game.winner,
        "score": str(game.score),
        "finished": game.finished,
        "grande_bredouille": game.grande_bredouille,
        "pavillon": game.score.pavillon,
        "comments": list(game.record.comments),
        "findings": [finding_json(finding, numbering) for finding in game.findings],
        "notices": [finding_json(notice, numbering) for notice in game.notices],
        "turns": [turn_json(turn, game) for turn in game.turns],
    }
    if game.terms.a_ecrire and game.finished and game.turns:
        data["marque"] = value_marque(game.score)._asdict()
    return data


def repairs_json(repairs: Repairs) -> Json:
    fields = ("turn", "line", "text", "reaches", "printed", "slip", "whole", "findings", "rank")
    return {
        "repairs": [{name: getattr(p, name) for name in fields} for p in repairs.proposals],
        "complete": repairs.complete,
    }


def throw_json(throw: Throw, thrower: Side) -> Json:
    return {
        "dice": list(throw.dice),
        "jans": [jan_json(jan, thrower) for jan in throw.jans],
        "plays": [{"play": str(play), "position": str(play.position)} for play in throw.plays],
    }
