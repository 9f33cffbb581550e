"""Names that are one player or event, and names that only look alike."""

import pytest

from games.catalogue import spellings
from games.migrations._spellings import join_old_spellings
from games.models import Event, Game, Player
from tests.games.results import result


def test_spellings_of_a_name_are_one_player_and_each_game_keeps_its_own(owner, stranger):
    owner.send(result("VALÈRE", "Luc") + result("Valère", "Luc", "12-1"))
    owner.send(result("Valere", "Luc", "12-2"))
    assert [each["name"] for each in stranger.api("players/")["results"]] == ["Luc", "Valère"]
    assert [game.white for game in Game.objects.order_by("pk")] == ["VALÈRE", "Valère", "Valere"]
    alias = Player.objects.get(name="Valere")
    assert len(stranger.ids(f"player_id={alias.pk}")) == 3


def test_spellings_of_an_event_are_one_event(owner, stranger):
    owner.send(result("Anne", "Luc", Event="Coupe d'été"))
    owner.send(result("Luc", "Anne", Event="coupe  d’été"))
    assert [each["name"] for each in stranger.api("events/")["results"]] == ["Coupe d'été"]


def test_two_people_whom_an_editor_separated_stay_apart(owner, editor):
    owner.send(result("René", "Luc") + result("Rene", "Luc"))
    editor.api(f"players/{Player.objects.get(name='Rene').pk}/part/", {})
    owner.send(result("Rene", "Anne") + result("RENE", "Anne"))
    keys = spellings.keys(Player, ["René", "Rene", "RENE", "RENÉ"])
    assert keys["René"] == keys["RENÉ"] != keys["Rene"] == keys["RENE"]


def test_keys_follow_a_merge_and_need_no_stored_entry(owner, editor):
    game = owner.add(result("B. Lefèvre", "Bernard Lefèvre"))
    editor.api(f"players/{game.white_player_id}/merge/", {"alias_of": game.black_player_id})
    keys = spellings.keys(Player, ["b. lefevre", "Bernard Lefèvre", "Zoé", "ZOE", " "])
    assert keys["b. lefevre"] == keys["Bernard Lefèvre"] != keys["Zoé"] == keys["ZOE"]
    assert keys[" "] == ""


def test_an_older_archives_entries_become_aliases_and_keep_their_merges():
    loud, plain, best, nickname, other = (
        Player.objects.create(name=name) for name in ("VALÈRE", "Valere", "Valère", "Val", "Luc")
    )
    Player.objects.filter(pk=nickname.pk).update(alias_of=plain)
    join_old_spellings(Player, Event)
    assert dict(Player.objects.values_list("pk", "alias_of")) == {
        **dict.fromkeys([loud.pk, plain.pk, nickname.pk], best.pk),
        **dict.fromkeys([best.pk, other.pk]),
    }


@pytest.mark.parametrize(
    ("model", "one", "other", "alike"),
    [
        (Player, "B. Lefèvre", "Bernard Lefèvre", True),
        (Player, "Lefèvre Bernard", "Bernard Lefèvre", True),
        (Player, "Lefèvre", "B. Lefèvre", True),
        (Player, "Bernard Lefebvre", "Bernard Lefèvre", True),
        (Player, "M. Le Peintre", "M. Lepeintre", True),
        (Player, "Mme Dupont", "Claire Dupont", True),
        (Player, "A. Lefèvre", "Bernard Lefèvre", False),
        (Player, "Anne Martin", "Jeanne Martin", False),
        (Player, "Luc", "Lux", False),
        (Player, "B.", "Bernard", False),
        (Event, "Coupe d'hivre", "Coupe d'hiver", True),
        (Event, "Coupe 2025", "Coupe 2026", False),
        (Event, "Coupe", "Coupe d'hiver", False),
    ],
)
def test_which_names_look_alike(model, one, other, alike):
    assert spellings.lookalikes(model, [one, other], [one, other]) == (
        {one: [other], other: [one]} if alike else {}
    )


def test_a_near_match_is_suggested_only_to_those_who_may_see_it(owner, colleague):
    owner.add(result("Bernard Lefèvre", "Luc"), visibility="private")
    typed = ["B. Lefèvre", "LUC"]
    assert spellings.near_matches(Player, typed, owner.user) == {"B. Lefèvre": ["Bernard Lefèvre"]}
    assert spellings.near_matches(Player, typed, colleague.user) == {}


def test_an_event_can_say_that_it_plays_to_fewer_trous(owner):
    event = owner.add(result("Anne", "Luc", Event="Blitz")).event
    owner.api(f"events/{event.pk}/", {"trous_to_win": 13}, "patch", 400)
    owner.post(event.get_absolute_url(), {"trous_to_win": 6})
    assert spellings.trous_to_win(["BLITZ", "Other"], owner.user) == {"BLITZ": 6, "Other": 12}
    owner.post(event.get_absolute_url(), {"trous_to_win": ""})
    assert Event.objects.get().trous_to_win == 12


def test_another_spelling_gives_no_right_to_describe_someone_elses_event(owner, colleague):
    owner.add(result("Anne", "Luc", Event="Coupe"))
    alias = colleague.add(result("Luc", "Anne", Event="COUPE")).event
    colleague.api(f"events/{alias.pk}/", {"notes": "Mine"}, "patch", 403)


def test_the_trous_of_an_event_can_be_set_through_any_of_its_spellings(owner):
    owner.add(result("Anne", "Luc", Event="Blitz"))
    alias = owner.add(result("Luc", "Anne", Event="BLITZ")).event
    owner.api(f"events/{alias.pk}/", {"trous_to_win": 6}, "patch")
    assert spellings.trous_to_win(["Blitz"], owner.user) == {"Blitz": 6}
