"""Records and helpers that tests of every layer share."""

import json
from pathlib import Path

import engine
from engine.notation.reading import Reading

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SOUMILLE_FILE = DATA / "soumille-1738.ttn"
LEPEINTRE_FILE = DATA / "lepeintre-1818-lesson-1.ttn"
SOUMILLE = SOUMILLE_FILE.read_text(encoding="utf-8")
LEPEINTRE = LEPEINTRE_FILE.read_text(encoding="utf-8")

OPENING_TURNS = SOUMILLE.splitlines()[10:27]


def opening(turns=17, white="Damon", black="Cloris", **tags):
    """The start of Soumille's game, which is valid, under any tags."""
    header = [
        f'[{name} "{value}"]' for name, value in {"White": white, "Black": black, **tags}.items()
    ]
    turns = [line.partition(" {")[0] for line in OPENING_TURNS[:turns]]
    return "\n".join([*header, "", *turns, ""])


def read_one(source):
    (record,) = engine.read_games(source)
    return record


def judge(source):
    return engine.replay(read_one(source))


def canonical(source):
    return engine.write_game(read_one(source))


def as_stored(record):
    """Return a record as an archive gives it back, from its stored reading."""
    return Reading.from_json(json.loads(json.dumps(Reading.of(record).as_json()))).record()


def codes(game):
    return [finding.code for finding in game.findings]
