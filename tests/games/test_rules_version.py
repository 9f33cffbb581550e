"""If this fails, raise RULES_VERSION, so that archives judge their games again, and pin anew."""

import hashlib
import json

import engine
from engine.referee.game import RULES_VERSION
from games.judging.derive import derive
from games.models import Revision
from games.stats.luck import luck_of_game
from games.stats.measures import KEYS
from tests.samples import DATA, LEPEINTRE, SOUMILLE

PINNED = {1: "6511eeecb9c386b6"}


def answers(record):
    found = derive(Revision(game_id=1, number=1, text=record.text))
    summary = {name: value for name, value in found.summary.items() if name != "rules_version"}
    findings = [
        (finding.code, finding.law, finding.line, finding.facts) for finding in found.findings
    ]
    luck = [round(side.total, 6) for side in luck_of_game(1, engine.replay(record))]
    return summary, found.turns, findings, found.tally.white.hex(), found.tally.black.hex(), luck


def test_the_answers_on_the_pinned_games_change_only_with_the_rules_version():
    records = engine.read_games(
        "\n".join([SOUMILLE, LEPEINTRE, (DATA / "pinned.ttn").read_text("utf-8")])
    )
    told = json.dumps([KEYS, *map(answers, records)], default=str)
    assert PINNED.get(RULES_VERSION) == hashlib.sha256(told.encode()).hexdigest()[:16]
