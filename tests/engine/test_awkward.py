"""Ordinary files that are easy to misread. Each is the start of Soumille's game, or results."""

import json

import pytest

import engine
from engine.importing.choices import Choices
from engine.importing.file import GameFile
from engine.importing.remarks import comments_in
from tests.samples import DATA, SOUMILLE, as_stored, judge

FOLDER = DATA / "awkward"
CASES = [json.loads(line) for line in (FOLDER / "expected.jsonl").read_text("utf-8").splitlines()]
REFUSALS = {"chess.pgn": "not a trictrac record", "error-cell.xlsx": "Cell E16 holds the spread"}


def played(turns):
    return [(*t.turn[1:4], t.after.position, t.after.score) for t in turns]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_an_awkward_file_is_read_as_it_was_meant(case):
    with (FOLDER / case["name"]).open("rb") as file:
        encoding = case.get("with", "").removeprefix("--encoding ")
        records = list(GameFile(file, Choices(encoding, **case.get("choices", {}))))
    games = list(map(engine.replay, records))
    if "games" not in case["expect"]:
        (game,) = games
        assert game.status == "invalid"
        assert REFUSALS[case["name"]] in engine.describe(game.findings[0])
        return
    for game, expected in zip(games, case["expect"]["games"], strict=True):
        record = game.record
        assert game.findings == ()
        assert played(game.turns) == played(judge(SOUMILLE).turns[: expected["turns"]])
        assert {name: record.tag(name) for name in expected["tags"]} == expected["tags"]
        assert [name for name in expected["absent"] if record.tag(name)] == []
        written = engine.write_game(record)
        kept = " ".join(comments_in(written))
        assert [comment for comment in expected["comments"] if comment not in kept] == []
        assert engine.write_game(as_stored(record)) == written
        assert engine.write_game(judge(written).record) == written
