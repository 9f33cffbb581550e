"""What explains a wrong count, and what an exercise needs to have been taught."""

import pytest

from engine import read_games
from engine.referee.game import replay
from engine.referee.miscounts import Slip, miscounts
from engine.referee.topics import Topic, difficulty

ONE_HIT = "1:13 9:2 / 1:14 10:1"
FULL = "1:3 7:2 8:2 9:2 10:2 11:2 12:2 / 1:9 7:2 8:2 12:2"
FALSE_HIT = "1:13 10:2 / 1:10 6:1 10:2 11:2"


def exercise(diagram, dice, play="end", **tags):
    tags = {"Kind": "exercise", "Asks": "score", "Diagram": diagram} | tags
    text = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return replay(next(iter(read_games(f"{text}\n1. White {dice}: {play}\n".encode()))))


@pytest.mark.parametrize(
    ("diagram", "dice", "given", "slips"),
    [
        (ONE_HIT, "6-1", 2, []),
        (ONE_HIT, "6-1", 0, [Slip.JAN_MISSED]),
        (ONE_HIT, "6-1", 4, [Slip.WRONG_WAYS, Slip.WRONG_TABLE]),
        (ONE_HIT, "6-1", 6, [Slip.WRONG_WAYS]),
        (ONE_HIT, "6-1", 17, []),
        (FALSE_HIT, "5-4", 4, [Slip.WRONG_SIDE]),
        (FULL, "3-3", 4, [Slip.DOUBLET_IGNORED]),
        ("7:2 8:2 9:2 10:2 11:3 12:4 / 1:9 7:2 8:2 12:2", "3-2", 4, [Slip.JAN_NOT_FULL]),
        ("1:12 7:1 12:2 / 1:15", "6-1", 4, [Slip.CORNER_NOT_HIT]),
    ],
)
def test_a_count_is_explained_by_the_slips_that_give_it(diagram, dice, given, slips):
    found = miscounts(exercise(diagram, dice).turns[0], given, for_thrower=True)
    assert [miscount.slip for miscount in found] == slips


@pytest.mark.parametrize(
    ("diagram", "dice", "tags", "topic"),
    [
        (ONE_HIT, "6-1", {}, Topic.HITTING),
        (FALSE_HIT, "5-4", {}, Topic.HITTING),
        # It scores nothing, but only the rule of the corner says so.
        ("1:12 7:1 12:2 / 1:15", "6-1", {}, Topic.CORNER),
        ("1:13 12:2 / 1:15", "4-1", {}, Topic.OPENING),
        (FULL, "3-3", {}, Topic.FILLING),
        ("7:2 8:2 9:2 10:2 11:3 12:4 / 1:9 7:2 8:2 12:2", "3-2", {}, Topic.FAR_SIDE),
        ("23:1 24:1 / 22:2 23:2", "2-1", {}, Topic.FAR_SIDE),
        (FULL, "3-3", {"Score": "0/8 0/0", "Asks": "decision"}, Topic.TROUS),
    ],
)
def test_an_exercise_needs_the_latest_topic_that_bears_on_it(diagram, dice, tags, topic):
    assert difficulty(exercise(diagram, dice, **tags)).topic is topic


@pytest.mark.parametrize(
    ("play", "tags"),
    [("1-7 1-2", {"Asks": "play"}), ("end", {"Rules": "margot"}), ("end; marks 4", {})],
)
def test_taste_old_jans_and_disputed_counts_are_beyond_the_topics(play, tags):
    assert difficulty(exercise(ONE_HIT, "6-1", play, **tags)) is None


def test_more_ways_take_more_effort():
    three_ways = exercise("1:12 6:1 10:1 11:1 / 1:14 10:1", "5-4")
    assert difficulty(exercise(ONE_HIT, "6-1")).effort < difficulty(three_ways).effort
