"""The commands that need no database."""

import json
import resource

import pytest
from click.testing import CliRunner

from tests.samples import DATA, LEPEINTRE, LEPEINTRE_FILE, SOUMILLE, SOUMILLE_FILE, opening
from trictrac_site.cli import main


def trictrac(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def lines_of_json(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_check_gives_the_known_verdicts_of_both_records():
    games = lines_of_json(trictrac("check", SOUMILLE_FILE, LEPEINTRE_FILE, "--json"))
    assert [
        (
            g["status"],
            g["winner"],
            g["score"],
            len(g["turns"]),
            sorted({f["turn"] for f in g["findings"]}),
        )
        for g in games
    ] == [
        ("irregular", "black", "11/0 12/2b", 85, [35, 37, 55, 60, 83]),
        ("irregular", None, "6/0 0/0", 23, [13, 18, 22]),
    ]


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ("", 2, "Line 1: the file is empty"),
        ("Once upon a time.", 2, "Line 1: no game found"),
        (opening(1) + "2. White 7-2: 1-8", 1, "line 5, turn 2: syntax: 7-2 is not a throw"),
        (
            opening(1) + "2. White 3-2: 4-9",
            1,
            "line 5, turn 2: illegal-play: You have no checker on 4",
        ),
    ],
)
def test_check_names_the_cause_and_the_line(text, status, message):
    assert message in trictrac("check", "-", stdin=text, status=status).output


def test_a_record_cannot_send_commands_to_the_terminal():
    assert "\x1b" not in trictrac("check", "-", stdin=opening(1, "\x1b[2J")).output


def test_fmt_leaves_a_canonical_record_alone_and_renumbers_another():
    assert trictrac("fmt", SOUMILLE_FILE).stdout == SOUMILLE
    assert "2. Black 4-3: 1-5 1-4\n" in trictrac("fmt", LEPEINTRE_FILE).stdout


def test_analyse_gives_the_21_throws_for_people_and_for_programs():
    (start,) = lines_of_json(trictrac("analyse", "-", "--json", stdin="1:15 / 1:15\n"))
    assert len(start["throws"]) == 21
    assert start["throws"][1]["plays"] == [{"play": "1-7 1-6", "position": "1:13 6:1 7:1 / 1:15"}]
    assert "mezeas" in trictrac("analyse", "1:13 12:2 / 1:15").stdout
    assert "a side has 15" in trictrac("analyse", "1:16 / 1:15", status=2).output


def test_simulate_is_repeatable_and_valid():
    text = trictrac("simulate", "--games", 2, "--seed", 7).stdout
    assert text == trictrac("simulate", "--games", 2, "--seed", 7).stdout
    assert "2 games: 2 valid" in trictrac("check", "-", stdin=text).stdout


def test_repair_answers_in_the_records_own_numbering():
    (game,) = lines_of_json(
        trictrac("repair", "-", "--json", stdin=LEPEINTRE.replace("3-2: A-F", "3-2: D-F"))
    )
    best = game["repairs"][0]
    assert (best["turn"], best["line"], best["reaches"], best["text"][:18]) == (
        15,
        25,
        23,
        "15. White 3-2: A-F",
    )


def test_these_commands_do_not_load_django(new_archive):
    loaded = new_archive(PYTHONPROFILEIMPORTTIME="1").run("check", SOUMILLE_FILE).stderr
    assert ("engine.referee" in loaded, "django" in loaded) == (True, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"x" * 300 * 2**20, "longer than the limit of 50000 characters"),
        (lambda: b"6-5: 1-7 1-6\n" * 10**7, "limit of 5000 turns"),
        (lambda: b"dice,play\n" + b"65,1-7 1-6\n" * 10**7, "limit of 5000 turns"),
        (lambda: b"prose\n" * 10**7, "limit of 20000 lines"),
        (lambda: b"{\n" * 10**7, "limit of 20000 lines"),
    ],
    ids=["line", "turns", "rows", "prose", "comments"],
)
def test_input_past_a_limit_is_refused_under_caps_on_memory_and_time(archive, content, message):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    (path := archive.folder / "huge").write_bytes(content())
    assert message in archive.run("check", path, status=2, preexec_fn=cap).stderr
    path.unlink()


def test_the_encoding_and_the_columns_can_be_named(archive):
    file = DATA / "awkward/encoding-cp1251.txt"
    assert "Ветлугин" in archive.run("fmt", file, "--encoding", "cp1251").stdout
    assert "not an encoding" in archive.run("check", file, "--encoding", "klingon", status=2).stderr
    sheet = archive.run("fmt", "-", "--columns", "A=dice,B=play", stdin="Hasard;Action\n65;1-7 1-6")
    assert sheet.stdout == "1. White 6-5: 1-7 1-6\n"
