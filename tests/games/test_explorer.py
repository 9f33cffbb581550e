from urllib.parse import urlencode

from games.operations import verification
from tests.samples import LEPEINTRE, SOUMILLE, judge, opening


def explore(visitor, position="", side="white", **more):
    return visitor.api(f"explorer/?{urlencode({'position': position, 'side': side, **more})}")


def test_the_talons_list_every_releve_with_either_colour(owner, soumille):
    owner.add(LEPEINTRE)
    found = explore(owner)
    assert sorted(turn["turn"] for turn in found["turns"]) == [1, 1, 18, 31]
    assert {(c["dice"], c["play"], c["turns"], c["won"], c["lost"]) for c in found["choices"]} == {
        ("6-5", "1-7 1-6", 1, 1, 0),
        ("5-4", "1-6 1-5", 1, 1, 0),
        ("6-6", "1-7 1-7", 1, 1, 0),
        ("2-1", "1-3 1-2", 1, 0, 0),
    }


def test_every_turn_is_found_from_its_position(stranger, soumille):
    for judged in judge(SOUMILLE).turns:
        found = explore(stranger, str(judged.before.position), judged.turn.side)
        assert judged.turn.number in [turn["turn"] for turn in found["turns"]]
        assert found["count"] == len(found["turns"])


def test_a_choice_leads_to_the_next_position_and_opens_its_turns(owner):
    owner.add(opening(2))
    owner.add(opening(2, "Another").replace("3-2: 1-6", "3-2: 1-4-6"))
    (first,) = explore(owner)["choices"]
    (second,) = explore(owner, first["position"], first["thrower"])["choices"]
    assert (second["play"], second["turns"]) == ("1-6", 2)
    assert (
        len(
            explore(owner, first["position"], first["thrower"], dice="3-2", after=second["after"])[
                "turns"
            ]
        )
        == 2
    )


def test_chances_are_given_for_both_sides(stranger):
    chances = explore(stranger, "1:13 7:1 9:1 / 1:13 12:2")["chances"]
    assert (chances["white"]["take_corner"], chances["black"]["take_corner"]) == (2, 0)
    assert chances["black"]["hit"] > 0 == chances["white"]["hit"]


def test_an_impossible_position_gets_the_reason(stranger):
    assert "a side has 15" in stranger.text("/explorer/?position=1:16/1:15", 400)
    assert "one checker on the rest corner" in stranger.text("/explorer/?position=1:14+12:1/1:15")


def test_one_play_that_ends_one_game_and_not_another_is_counted_for_both(owner):
    fragment = '[Position "1:13 12:2 / 1:15"]\n[Score "{}/8 0/2"]\n1. White 2-1: leaves\n'
    owner.send(fragment.format(0) + fragment.format(11))
    (choice,) = explore(owner, "1:13 12:2 / 1:15")["choices"]
    assert (choice["turns"], choice["won"]) == (2, 1)
    assert verification.check_sums() == []


def test_a_chance_that_neither_side_has_is_not_shown(stranger):
    page = stranger.text("/explorer/?position=1:13 7:1 9:1 / 1:13 12:2")
    assert ("To hit<" in page, "To conserve" in page) == (True, False)


def test_an_empty_pattern_search_says_so(stranger):
    assert "Nothing was searched for" not in stranger.text("/explorer/patterns/")
    assert "Nothing was searched for" in stranger.text("/explorer/patterns/?search=1")


def test_the_chance_of_winning_follows_the_score(stranger):
    level, ahead = (
        stranger.text(f"/explorer/?numbering=guiton&score={score}") for score in ("", "11/0 1/0")
    )
    assert 'T-6 T-5</a></td><td class="figure">5' in level
    assert 'T-6 T-5</a></td><td class="figure">9' in ahead
