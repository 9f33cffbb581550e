"""The strict parser, held to the grammar that the manual prints."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.notation import grammar
from engine.notation.record import Turn
from tests.engine.test_apparatus import EXERCISE
from tests.samples import LEPEINTRE, ROOT, SOUMILLE, as_stored, codes, read_one

PRINTED = (ROOT / "docs/notation.md").read_text("utf-8").split("```ebnf\n")[1].split("```")[0]
RULES = dict(re.findall(r"(\w+) += (.*)", PRINTED))
SIGNS = {"[": "(?:", "]": ")?", "{": "(?:", "}": "){0,3}", "(": "(?:", ")": ")", "|": "|"}


def pattern(rule, rules=RULES):
    """Return a rule as a regular expression. Variations nest only one level deep in it."""
    parts = []
    for text, expression, other in re.findall(r'"(.*?)"(?= |$)|/(.*?)/(?= |$)|(\S+)', rules[rule]):
        if text:
            parts.append(re.escape(text.replace("\\n", "\n")))
        elif expression:
            parts.append(f"(?:{expression})")
        elif other == "variation":
            parts.append(pattern(other, rules | {"entry": 'turn { " " comment }'}))
        else:
            parts.append(SIGNS.get(other) or pattern(other, rules))
    return "(?:{})".format("".join(parts))


def test_the_parser_takes_a_line_as_a_turn_only_if_the_manual_does():
    lines = [line.partition(" {")[0] for line in SOUMILLE.splitlines() if line[:1].isdigit()]
    lines += ["1. White 6-5: ?", "2. Black 2-1: de G en H [?]!; trous White 2; fausse-case"]
    printed, chance, taken = re.compile(pattern("turn").replace("{0,3}", "*")), Random(1), 0
    for _ in range(5000):
        line = chance.choice(lines if chance.random() < 0.7 else lines[-2:])
        at = chance.randrange(len(line))
        line = line[:at] + chance.choice(["", *"09 ;:-/?!b'(."]) + line[at + chance.randint(0, 1) :]
        assert bool(grammar.TURN.fullmatch(line)) == bool(printed.fullmatch(line)), line
        taken += bool(printed.fullmatch(line))
    assert 500 < taken < 4500


MEANINGFUL = RULES | {
    "tag": RULES["tag"].replace('/[^\\s"\\[\\]]+/', "/[A-Z][a-z]{5}/"),
    "turn": RULES["turn"].replace('die "-" die', '"6-" die'),
    "point": "/[1-9]/",
    "words": '"tout à bas" [ " [?]" ]',
    "clauses": RULES["clauses"].replace("[ ecole ] [ ecole ] [ trous ]", "[ ecole ]"),
}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.from_regex(pattern("game", MEANINGFUL), fullmatch=True))
def test_every_game_of_the_manuals_grammar_is_parsed_whole(text):
    names = re.findall(r"^\[(\w+) ", text, re.MULTILINE)
    if len(names) == len(set(names)):
        assert [entry for entry in grammar.parse(text).walk() if not isinstance(entry, Turn)] == []


@pytest.mark.parametrize(
    "line", ["1. Blanc 6-5: 1-7 1-6", "1. White 5-6: 1-7 1-6", "1. White 6-5: T-7 T-6", "65 1-7"]
)
def test_the_strict_grammar_guesses_nothing(line):
    (entry,) = grammar.parse(line).entries
    assert (entry.text, entry.finding.code) == (line, "syntax")


@pytest.mark.parametrize(
    "text",
    [
        SOUMILLE,
        LEPEINTRE,
        EXERCISE,
        "Titre\n1) Noir 65 tout à bas (sic) 2) Blanc 32 de 1 en 6\n4. 7-2: quoi {jamais fermé",
        "1. 65: 1-7 1-6\n(2. 65: 1-12\n(((\n)\n))) {puis}\n(1. 43: 1-8)",
        '[Rules "margot"]\n[Rules "rencontre"]\n1. 65: 1-7 1-6',
    ],
    ids=range(6),
)
def test_a_reading_gives_back_the_same_game_with_the_users_line_numbers(text):
    record = read_one(text)
    assert as_stored(record) == record._replace(source=())


def test_words_that_tell_half_a_doublet_stay_in_doubt_once_they_are_written():
    record = read_one('[Position "1:13 7:2 / 1:15"]\n1. 11: de 7 en 8; du talon en 2')
    written = engine.write_game(record)
    assert "de 7 en 8 [?] {du talon en 2}" in written
    assert codes(engine.replay(read_one(written))) == ["ambiguous-play"]


@pytest.mark.parametrize("odd", ["3. White 5-6: 1-12", "3. White 6-5: 1-12 ", "3. White 6-5: coin"])
def test_an_odd_line_among_plain_turns_leaves_the_others_as_they_are(odd):
    lines = [f"{number}. White 6-5: 1-12" for number in range(1, 7)]
    plain = grammar.parse("\n".join(lines) + "\n").entries
    lines[2] = odd
    entries = grammar.parse("\n".join(lines) + "\n").entries
    assert [turn.line for turn in plain] == [1, 2, 3, 4, 5, 6]
    assert entries[:2] + entries[3:] == plain[:2] + plain[3:]
