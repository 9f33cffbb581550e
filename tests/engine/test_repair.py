import pytest

from engine.repair.search import find_repairs
from tests.samples import LEPEINTRE, SOUMILLE, judge, opening


def proposals(text):
    return find_repairs(judge(text), seconds=600).proposals


@pytest.mark.parametrize(
    ("record", "right", "printed"),
    [
        (LEPEINTRE, "15. White 3-2: A-F", "15. White 3-2: D-F"),
        (SOUMILLE, "42. White 5-5: 6-11 6-11", "42. White 5-5: 5-11 5-11"),
        (SOUMILLE, "25. White 6-2: 1-7 1-3", "25. White 6-2: ?"),
        (SOUMILLE, "44. White 5-3: 1-6 1-4", "44. White 5-2: 1-6 1-4"),
        (SOUMILLE, "44. White 5-3: 1-6 1-4", "44. White 8-3: 1-6 1-4"),
        (SOUMILLE, "44. White 5-3: 1-6 1-4", "44. White 5-3: 1-6 1-"),
        (SOUMILLE, "44. White 5-3: 1-6 1-4", "44. White 5-3: 1-6"),
        (SOUMILLE, "44. White 5-3: 1-6 1-4", "44. Black 5-3: 1-6 1-4"),
        (SOUMILLE, "1. Black 6-5: 1-7 1-6", "1. White 6-5: 1-7 1-6"),
        (LEPEINTRE, "8. Black 4-3: T-P S-P", "8. White 4-3: T-P S-P"),
        (LEPEINTRE, "8. Black 4-3: T-P S-P", "8. Black 4-3: T-P Z-P"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_the_right_line_is_among_the_first_three_with_its_clauses_and_comment(
    record, right, printed
):
    (line,) = (line for line in record.splitlines() if line.startswith(right))
    found = proposals(record.replace(f"\n{right}", f"\n{printed}"))[:3]
    assert (line, len(judge(record).turns)) in [(p.text, p.reaches) for p in found]


def test_the_cause_is_found_well_before_the_turn_that_fails():
    text = SOUMILLE.replace("38. White 5-4: 4-9 5-9", "38. White 5-4: 4-9 1-5")
    assert len(judge(text).turns) > 41
    assert "38. White 5-4: 4-9 5-9" in [p.text for p in proposals(text)[:3]]


def test_readings_that_fit_equally_share_a_rank():
    found = proposals(opening(1) + "2. White 3-2: ?")
    assert [(p.text[14:], p.rank) for p in found[:2]] == [("1-4 1-3", 1), ("1-6", 1)]


def test_several_misprints_are_mended_one_after_another():
    text = SOUMILLE.replace("5-5: 6-11 6-11", "5-5: 5-11 5-11").replace(
        "\n8. White 3-3", "\n8. White 4-3"
    )
    reached = []
    while found := proposals(text):
        reached.append(found[0].reaches)
        text = text.replace(found[0].printed, found[0].text)
    assert (reached, text) == ([41, 85], SOUMILLE)


def test_a_search_out_of_time_says_so():
    assert find_repairs(judge(opening(1) + "2. White 3-2: ?"), seconds=0) == ([], False)
