"""Games played on the site: the API, the seats, the way into the archive, and the limits."""

from datetime import timedelta
from itertools import chain
from random import Random

import pytest
from django.utils import timezone

from engine.laws.side import WHITE
from games.api.live import LiveGameSerializer, LiveSeatSerializer
from games.errors import Conflict
from games.live import actions
from games.models import Game, LiveGame, Luck, Player, Review, Stamp
from games.operations.sweeper import sweep
from tests.games.conftest import Visitor, work

FORM = {"opponent": "friend", "name": "Marie", "level": 1, "marking": "auto", "marques": 0}


@pytest.fixture(autouse=True)
def _known_dice(monkeypatch):
    """White wins the draw and throws 6-5. The other dice are seeded."""
    chance = Random(1738)
    faces = chain((6, 1, 6, 5), iter(lambda: chance.randint(1, 6), 0))
    monkeypatch.setattr(actions, "die", faces.__next__)


class Table:
    """Two programs at one game, or one against the computer."""

    def __init__(self, host, guest=None, names=("Marie", "Paul"), **options):
        opponent = "friend" if guest else "computer"
        started = host.api("live/", {"opponent": opponent, "name": names[0], **options}, status=201)
        self.client, self.key, self.started = Visitor(), started["id"], started
        self.seats = {started["side"]: started["seat"]}
        if guest:
            asked = {"invitation": started["invitation"], "name": names[1]}
            joined = guest.api(f"live/{self.key}/join/", asked)
            self.seats[joined["side"]] = joined["seat"]

    @property
    def state(self):
        return self.client.api(f"live/{self.key}/")

    def send(self, route, side, status=None, **fields):
        sent = {"seat": self.seats[side], "version": self.state["version"], **fields}
        return self.client.api(f"live/{self.key}/{route}/", sent, status=status)

    def play(self, turns=5000):
        """Each side leaves when it may."""
        state = self.state
        for _ in range(turns):
            if state["finished"]:
                break
            sent = {"seat": self.seats[state["thrower"]], "version": state["version"]}
            play = "leaves" if "leaves" in state["choices"] else state["choices"][0]
            state = self.client.api(f"live/{self.key}/turns/", sent | {"play": play})
        return state

    def finish_early(self):
        self.play(4)
        self.send("resign", "black")
        work()
        return Game.objects.filter(pk=self.state["game"]).first()


def in_browser(visitor, path="/play/", **fields):
    """Fill a form that gives a seat, and return the game."""
    visitor.get(path)
    answer = visitor.post(path, FORM | fields)
    assert answer.status_code == 302, answer.content
    return LiveGame.objects.get(key=answer.url.split("/")[2])


def act(visitor, live, action, value=""):
    live.refresh_from_db()
    sent = {"action": action, "value": value, "version": live.version}
    return visitor.post(f"/play/{live.key}/state/", sent)


def invitation(live):
    return f"/play/{live.key}/join/{live.invitation}/"


def grow_old(days):
    LiveGame.objects.update(changed=timezone.now() - timedelta(days=days))


def test_a_whole_game_is_archived_for_the_host_and_counts_with_its_luck(owner, stranger):
    table = Table(owner, stranger)
    end = table.play()
    assert (end["finished"], end["choices"], end["game"]) == (True, [], None)
    work()
    game = Game.objects.get(pk=table.state["game"])
    assert (game.owner, game.status, game.current_revision().text) == (
        owner.user,
        "valid",
        end["text"],
    )
    assert (stranger.api("stats/jans/")["games"], Luck.objects.exists()) == (1, True)


def test_an_archived_game_is_reviewed(owner, stranger):
    assert len(Review.objects.get(game=Table(owner, stranger).finish_early()).turns) == 4


def test_the_game_is_the_guests_if_only_he_has_an_account(stranger, colleague):
    assert Table(stranger, colleague).finish_early().owner == colleague.user


def test_a_guests_name_joins_no_players_record(owner, stranger):
    Player.objects.create(name="Paul", folded="paul")
    game = Table(owner, stranger).finish_early()
    assert (game.black, game.black_player, game.white_player.name) == ("Paul", None, "owner")


def test_an_account_plays_as_the_player_to_whom_it_is_tied(owner, stranger):
    owner.user.player = Player.objects.create(name="Marie Curie", folded="marie curie")
    owner.user.save()
    assert Table(owner, stranger).finish_early().white_player == owner.user.player


@pytest.mark.parametrize(
    "names",
    [("Black", "White"), ("Jack Black", "Le Blanc"), ('"] [Result "x', "{\\"), ("A", "a")],
)
def test_any_names_give_a_valid_record_with_the_same_turns(owner, stranger, names):
    owner.user.player = Player.objects.create(name=names[0], folded=names[0].lower())
    owner.user.save()
    game = Table(owner, stranger, names).finish_early()
    turns = game.current_revision().record().turns
    assert (game.status, game.white, turns[0].side) == ("valid", names[0], WHITE)


def test_a_private_game_replays_only_at_its_link(owner, stranger):
    table = Table(owner, stranger, private=True)
    game = table.finish_early()
    stranger.text(game.get_absolute_url(), status=404)
    assert "archived as private" in stranger.text(f"/play/{table.key}/")
    assert len(stranger.post(f"/play/{table.key}/review/").json()["grades"]) == 4
    assert "opinion" in stranger.get(f"/play/{table.key}/turns/0/").json()["account"]


def test_deleting_the_archived_game_closes_its_link(owner, stranger):
    table = Table(owner, stranger)
    owner.api(f"games/{table.finish_early().pk}/", method="delete")
    stranger.text(f"/play/{table.key}/", status=404)
    stranger.api(f"live/{table.key}/", status=404)


def test_a_partie_a_ecrire_becomes_a_match_with_the_same_debt(owner, stranger):
    table = Table(owner, stranger, marques=2)
    table.play()
    work()
    debt = stranger.text(f"/play/{table.key}/").split('<p class="lead">')[1].split(" jeton")[0]
    assert " owes " in debt
    assert debt in stranger.text(f"/games/{table.state['game']}/match/")


def test_a_match_resigned_between_marques_keeps_them_and_states_no_debt(owner, stranger):
    table = Table(owner, stranger, marques=2)
    while '[Round "2"]' not in table.play(1)["text"]:
        pass
    table.send("resign", "black")
    work()
    assert {game.status for game in Game.objects.all()} == {"valid"}
    assert " owes " not in stranger.text(f"/games/{table.state['game']}/match/")


def test_the_computer_has_replied_when_the_post_answers(stranger):
    after = Table(stranger, level=4).send("turns", "white", play="1-7 1-6")
    assert (after["thrower"], "2. Black" in after["text"]) == ("white", True)


def test_a_game_against_the_computer_stays_apart(owner, stranger):
    table = Table(owner, level=1)
    table.play(2)
    table.send("resign", "white")
    work()
    assert [stranger.api(f"stats/jans/{q}")["games"] for q in ("", "?computer=include")] == [0, 1]


def test_the_computer_does_not_play_the_partie_a_ecrire(stranger):
    assert "marques" in stranger.api("live/", {"opponent": "computer", "marques": 4}, status=400)


@pytest.mark.parametrize(
    ("side", "fields", "status"),
    [
        ("white", {"play": "1-9"}, 400),
        ("white", {"play": "leaves"}, 400),
        ("white", {"play": "?"}, 400),
        ("white", {"play": ""}, 400),
        ("white", {"play": "1-7 1-6; marks 12"}, 400),
        ("white", {"marks": 4}, 400),
        ("white", {}, 400),
        ("black", {"play": "1-7 1-6"}, 403),
        ("white", {"play": "1-7 1-6", "seat": "guess"}, 403),
        ("white", {"play": "1-7 1-6", "seat": ""}, 403),
        ("white", {"play": "1-7 1-6", "version": 1}, 409),
    ],
)
def test_a_refused_turn_changes_nothing(stranger, side, fields, status):
    table = Table(stranger, stranger)
    before = table.state
    table.send("turns", side, status, **fields)
    assert table.state == before


def test_the_answers_have_the_shape_that_the_schema_gives(stranger):
    table = Table(stranger, stranger)
    table.finish_early()
    for shape, answer in ((LiveSeatSerializer, table.started), (LiveGameSerializer, table.state)):
        described = shape(data=answer)
        assert set(answer) == set(described.fields)
        described.is_valid()
        assert set(described.errors) <= {"url", "invitation_url"}  # The test site has no domain.


def test_a_play_sent_twice_is_made_once(stranger):
    table = Table(stranger, stranger)
    sent = {"play": "1-6 1-7", "version": table.state["version"]}
    after = table.send("turns", "white", **sent)
    table.send("turns", "white", 409, **sent)
    assert table.state == after


def test_of_two_racing_actions_one_is_stored_and_the_game_is_archived_once(owner, stranger):
    Table(owner, stranger).play(2)
    one, other = LiveGame.objects.get(), LiveGame.objects.get()
    actions.resign(one, WHITE)
    with pytest.raises(Conflict):
        actions.resign(other, WHITE.other)
    work()
    assert Game.objects.get().result == "black"


def test_polling_costs_one_query_until_the_game_changes(stranger, django_assert_num_queries):
    table = Table(stranger, stranger)
    path = f"/api/v1/live/{table.key}/"
    seen = {"If-None-Match": stranger.get(path)["ETag"]}
    with django_assert_num_queries(1):
        assert stranger.get(path, headers=seen).status_code == 304
    table.play(1)
    assert stranger.get(path, headers=seen).status_code == 200


def test_the_etag_changes_when_the_game_reaches_the_archive(owner, stranger):
    table = Table(owner, stranger)
    table.play(2)
    table.send("resign", "white")
    path = f"/api/v1/live/{table.key}/"
    seen = {"If-None-Match": stranger.get(path)["ETag"]}
    work()
    assert stranger.get(path, headers=seen).json()["game"] == Game.objects.get().pk


def test_playing_leaves_the_page_cache_alone(owner, stranger):
    before = list(Stamp.objects.values())
    Table(owner, stranger).play(10)
    assert (list(Stamp.objects.values()), Game.objects.count()) == (before, 0)


def test_an_invitation_works_once(stranger):
    table = Table(stranger, stranger)
    for token in (table.started["invitation"], "wrong"):
        stranger.api(f"live/{table.key}/join/", {"invitation": token, "name": "Eve"}, status=403)


def test_no_secret_is_stored_or_shown(stranger):
    table = Table(stranger, stranger)
    shown = f"{table.state} {stranger.text(f'/play/{table.key}/')} {LiveGame.objects.values()[0]}"
    assert [secret for secret in table.seats.values() if secret in shown] == []


def test_only_the_host_sees_the_invitation_and_opening_it_does_not_spend_it(stranger):
    live = in_browser(stranger)
    assert live.invitation not in Visitor().text(live.get_absolute_url())
    assert live.invitation in stranger.text(invitation(live))


def test_a_watcher_cannot_act(stranger):
    assert act(Visitor(), in_browser(stranger), "resign").status_code == 403


@pytest.mark.parametrize(
    ("private", "words"), [("on", "This game is private"), ("", "This game is public")]
)
def test_the_guest_is_told_before_joining_whether_the_game_is_public(owner, private, words):
    assert words in Visitor().text(invitation(in_browser(owner, private=private)))


def test_my_page_lists_my_games_and_says_whose_turn_it_is(stranger):
    guest = Visitor()
    live = in_browser(guest, invitation(in_browser(stranger)), name="Paul")
    pages = [each.text("/play/") for each in (stranger, guest, Visitor())]
    assert [(live.key in page, "Your turn" in page) for page in pages] == [
        (True, True),
        (True, False),
        (False, False),
    ]


def test_an_accounts_seat_follows_the_account_and_not_the_browser(owner):
    live, elsewhere = in_browser(owner, opponent="computer"), Visitor()
    elsewhere.force_login(owner.user)
    owner.post("/account/logout/")
    assert [act(each, live, "resign").status_code for each in (owner, elsewhere)] == [403, 200]


def test_blacks_board_is_numbered_from_his_side_in_the_game_and_in_its_replay(owner, stranger):
    live = in_browser(stranger, invitation(in_browser(owner)), name="Paul")
    act(owner, live, "play", "1-7 1-6")
    state = stranger.get(f"/play/{live.key}/state/").json()
    assert "24-18 24-19" in state["rows"]
    act(stranger, live, "play", state["choices"]["plays"][0]["play"])
    act(owner, live, "resign")
    work()
    landing = stranger.get(f"/play/{live.key}/replay/").url
    assert landing.endswith("?turn=2&phase=play&numbering=black&flip=1")
    assert "Offer a rematch" in stranger.text(landing)


def test_a_hint_is_given_only_against_the_computer(stranger):
    alone, with_friend = in_browser(stranger, opponent="computer"), in_browser(stranger)
    in_browser(Visitor(), invitation(with_friend), name="Paul")
    assert "1-7 1-6" in stranger.get(f"/play/{alone.key}/hint/").json()["sentence"]
    assert stranger.get(f"/play/{with_friend.key}/hint/").status_code == 403
    assert stranger.post(f"/play/{with_friend.key}/review/").status_code == 400


def test_own_marking_asks_each_side_in_turn_and_records_the_ecole(stranger):
    table = Table(stranger, stranger, marking="own")
    steps = [("white", {"marks": 2}), ("white", {"play": "1-7 1-6"}), ("black", {"marks": 0})]
    awaited = [table.send("turns", side, **fields)["awaited"] for side, fields in steps]
    assert awaited == ["play", "gift", "ecole"]
    text = table.send("turns", "black", ecole=True)["text"]
    assert text.endswith("1. White 6-5: 1-7 1-6; marks 2; ecole Black 2\n")


def test_a_take_back_needs_consent_and_keeps_the_dice(stranger):
    table = Table(stranger, stranger)
    blacks_dice = table.play(1)["dice"]
    table.send("take-back", "white")
    table.send("take-back", "white", 400, accept=True)
    assert table.send("take-back", "black", accept=False)["thrower"] == "black"
    table.send("take-back", "white")
    assert table.send("take-back", "black", accept=True)["dice"] == "6-5"
    after = table.play(1)
    assert (after["dice"], "taken back" in after["text"]) == (blacks_dice, True)


def test_a_rematch_needs_both_and_keeps_the_seats_and_terms(stranger):
    table = Table(stranger, stranger, rules=["margot"])
    table.send("rematch", "white", 400)
    table.finish_early()
    assert [table.send("rematch", "white")["rematch"] for _ in range(2)] == [None, None]
    table.key = table.send("rematch", "black")["rematch"]
    assert '[Rules "margot"]' in table.play(2)["text"]


def test_a_game_without_accounts_is_not_published_but_can_be_downloaded(stranger):
    table = Table(stranger, stranger)
    assert table.finish_early() is None
    assert stranger.text(f"/play/{table.key}/record.ttn") == table.state["text"]


def test_a_game_is_claimed_by_signing_in(stranger, colleague):
    live = in_browser(stranger, opponent="computer")
    act(stranger, live, "play", "1-7 1-6")
    act(stranger, live, "resign")
    assert act(colleague, live, "claim").status_code == 403
    stranger.force_login(colleague.user)
    act(stranger, live, "claim")
    work()
    assert (Game.objects.get().owner, Game.objects.get().white) == (colleague.user, "colleague")


def test_a_claimed_seat_is_given_up_by_signing_out(stranger, colleague):
    live = in_browser(stranger, opponent="computer")
    cookie = stranger.cookies["seat"].value
    stranger.force_login(colleague.user)
    act(stranger, live, "claim")
    assert act(stranger, live, "play", "1-7 1-6").status_code == 200
    stranger.logout()
    stranger.cookies["seat"] = cookie
    assert act(stranger, live, "resign").status_code == 403


def test_an_account_cannot_play_under_a_typed_name(owner, colleague):
    state = Table(owner, colleague, ("Damon", "Cloris")).state
    assert (state["white"], state["black"]) == ("owner", "colleague")


def test_a_game_that_was_only_called_off_is_not_archived(owner):
    Table(owner).send("resign", "white")
    work()
    assert not Game.objects.exists()


def test_an_idle_game_is_deleted_unless_an_account_keeps_it(owner, stranger):
    for host in (owner, stranger):
        Table(host, stranger).play(2)
    grow_old(29)
    sweep()
    assert LiveGame.objects.exclude(to_act="").count() == 2
    grow_old(31)
    sweep()
    work()
    assert LiveGame.objects.count() == 1
    assert '[Termination "abandoned"]' in Game.objects.get().current_revision().text


@pytest.mark.parametrize(
    "limit", ["VISITOR_GAMES_A_MINUTE", "VISITOR_GAMES_AN_ADDRESS", "VISITOR_GAMES"]
)
def test_visitors_games_are_limited_and_accounts_are_not(settings, owner, stranger, limit):
    setattr(settings, limit, 2)
    for client, status in ((stranger, 201), (stranger, 201), (stranger, 429), (owner, 201)):
        client.api("live/", {"opponent": "friend"}, status=status)


def test_play_can_be_turned_off_for_visitors(settings, owner, stranger):
    settings.VISITORS_MAY_PLAY = False
    started = owner.api("live/", {"opponent": "friend"})
    stranger.api("live/", {"opponent": "computer"}, status=403)
    stranger.api(f"live/{started['id']}/join/", {"invitation": started["invitation"]}, status=403)
    assert "you must sign in to play" in stranger.text("/play/")


def test_playing_on_after_a_leave_keeps_my_side_and_my_trou(soumille, stranger):
    path = f"/games/{soumille.pk}/play-on/?turn=17&tried=17. Black 6-5: leaves"
    live = in_browser(stranger, path)
    state = stranger.api(f"live/{live.key}/")
    left = actions.game_of(live).turn.before.score
    assert (state["black"], state["thrower"]) == ("Marie", "black")
    assert (left.white.trous, left.black.trous > 0) == (0, True)


def test_playing_on_credits_no_earlier_turn_and_says_where_i_took_over(soumille, stranger):
    live = in_browser(stranger, f"/games/{soumille.pk}/play-on/?turn=17")
    act(stranger, live, "play", "leaves")
    text = stranger.api(f"live/{live.key}/")["text"]
    assert ("\n16. " in text, "\n17. Black 6-5: leaves" in text) == (False, True)
    assert "Played on from turn 17 of" in text


def test_a_leave_stays_in_the_headlines_until_i_act(soumille, stranger):
    live = in_browser(stranger, f"/games/{soumille.pk}/play-on/?turn=17")
    assert "Marie left, so" in act(stranger, live, "play", "leaves").json()["panel"]
    state = stranger.get(f"/play/{live.key}/state/").json()
    assert "Marie left, so" in state["panel"]
    after = act(stranger, live, "play", state["choices"]["plays"][0]["play"]).json()
    assert "Marie left, so" not in after["panel"]


def test_playing_on_from_a_private_game_needs_the_right_to_see_it(soumille, stranger):
    Game.objects.update(visibility="private")
    stranger.text(f"/games/{soumille.pk}/play-on/", status=404)


@pytest.mark.parametrize("tried", ["17. Black 6-5: 1-2", "nonsense"])
def test_turns_that_cannot_have_been_tried_are_refused(soumille, stranger, tried):
    stranger.text(f"/games/{soumille.pk}/play-on/?turn=17&tried={tried}", status=400)


@pytest.mark.parametrize("path", ["/play/", "/games/{pk}/play-on/?turn=17"])
def test_a_start_form_sent_twice_starts_one_game(soumille, stranger, path):
    path = path.format(pk=soumille.pk)
    form_id = stranger.get(path).context["form_id"]
    first, second = (in_browser(stranger, path, form_id=form_id) for _ in range(2))
    assert list(LiveGame.objects.all()) == [first] == [second]


def test_another_form_or_person_or_choice_starts_another_game(stranger):
    in_browser(stranger, form_id="a")
    in_browser(stranger, form_id="b")
    in_browser(stranger, form_id="a", marking="own")
    in_browser(Visitor(), form_id="a")
    assert LiveGame.objects.count() == 4
