"""Whole games between two real browsers, and against the computer."""

import json
import re
from functools import partial
from random import Random

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine.laws.side import WHITE
from engine.live.game import Game
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.state import Terms
from tests.browser.conftest import drag, on_point, sign_in

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
OFFLINE = "ERR_"


def hurry(page):
    """Poll many times a second, so that a whole game is quick."""
    script = "setInterval(() => postMessage('tick'), 80)"
    page.context.route(
        "**/ticker.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )


def load_dice(site, page, throws):
    """Start the page's game again with White to throw, and with these throws kept for each side."""
    key = page.url.split("/")[4]
    site.shell(
        "from engine.live.past import read_dice\n"
        "from engine.referee.state import Side, State\n"
        "from games.live import actions\n"
        f"live = LiveGame.objects.get(key='{key}')\n"
        f"kept = tuple((Side(side), read_dice(dice)) for side, dice in {json.dumps(throws)})\n"
        "game = actions.game_of(live)._replace(kept=kept, past=(), draw=(6, 1), take_backs=1)\n"
        "actions.commit(live, game.throw(State(), 1, actions.die))"
    )


def two_players(site, open_page, throws, *, signed_in=False, marking="auto", **guest_options):
    host = open_page("/play/", signed_in=signed_in)
    hurry(host)
    if not signed_in:
        host.get_by_label("Your name").fill("Marie")
    host.locator(f"[name=marking][value={marking}]").check()
    host.get_by_role("button", name="Get a link to send").click()
    link = host.locator("#invitation").text_content()
    load_dice(site, host, throws)
    guest = open_page(link, **guest_options)
    hurry(guest)
    guest.locator("[name=name]").fill("Paul")
    guest.keyboard.press("Enter")
    expect(host).to_have_title(re.compile("^Your turn"))
    guest.wait_for_selector(".live[data-ready]")
    return host, guest


def against_computer(site, open_page, **options):
    page = open_page("/play/", **options)
    page.locator("[value=computer]").check()
    page.locator(".start button").click()
    page.wait_for_selector(".live[data-ready]")
    load_dice(site, page, [("white", "4-3"), ("black", "6-5"), ("white", "2-1")])
    expect(page.locator("#panel > h2")).to_contain_text("4-3")
    expect(page.locator("#rows li")).to_have_count(0)
    return page


def press(page, action, value=None):
    """Press one of the panel's buttons, and wait until the server has taken it."""
    valued = "" if value is None else f"[data-value='{value}']"
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator(f".live:not([aria-busy=true]) [data-action={action}]{valued}").first.click()


def game_with_a_leave_and_a_sortie():
    """The first chance to leave is taken, and otherwise the first play."""
    die = partial(Random(294).randint, 1, 6)
    game, left = Game(Terms(), own_marking=False).begin(die), False
    while game.turn:
        choices = game.turn.choices()
        play = Action.LEAVES if Action.LEAVES in choices and not left else choices[0]
        left = left or play is Action.LEAVES
        game = game.apply(play, die)
    turns = [past.turn() for past in game.past]
    if turns[0].side is not WHITE:
        turns = [turn._replace(side=turn.side.other) for turn in turns]
    return turns


def test_a_whole_game_through_a_leave_and_a_sortie_ends_on_its_replay(site, open_page):
    turns = game_with_a_leave_and_a_sortie()
    throws = [(turn.side, str(turn.dice)) for turn in turns]
    host, guest = two_players(site, open_page, throws, signed_in=True)
    for turn in turns:
        press(host if turn.side is WHITE else guest, "play", write_play(turn.play, turn.side))
    expect(host).to_have_url(re.compile(r"/games/\d+/\?.*numbering=white"))
    expect(guest).to_have_url(re.compile(r"/games/\d+/\?.*numbering=black"))
    pk = host.url.split("/")[4]
    assert site.api(f"games/{pk}/")["status"] == "valid"
    assert ": leaves" in site.request(f"/games/{pk}/export.ttn")[1]
    assert "sortie" in site.request("/games/jans.csv?q=Paul")[1]

    host.get_by_role("link", name="Offer a rematch").click()
    guest.get_by_role("link", name="Accept the rematch").click()
    expect(guest.locator("#panel")).to_contain_text("In the draw")
    expect(host).to_have_url(guest.url)


def test_a_whole_game_with_own_marks_through_ecoles_replays_at_its_link(site, open_page):
    throws = [("white", "6-5"), ("black", "4-3"), ("white", "2-1")]
    host, guest = two_players(site, open_page, throws, marking="own", locale="fr", **PHONE)
    press(host, "marks", 12)
    press(host, "play", "leaves")
    expect(guest.locator("#panel")).to_contain_text("Marie veut s’en aller")
    press(guest, "take-ecole")
    expect(host.locator("#panel")).to_contain_text("the école was taken")
    expect(host.locator("[data-value=leaves]")).to_have_count(0)
    press(host, "play", "1-7 1-6")
    press(guest, "marks", 0)
    expect(host.locator("#told")).to_contain_text("Paul takes 12 points")

    press(guest, "marks", 0)
    for point in (24, 20, 24, 21):
        guest.touchscreen.tap(*on_point(guest, point))
    press(host, "marks", 0)
    host.locator("#panel input").fill("72")
    host.keyboard.press("Enter")
    press(host, "play", "end")
    press(guest, "pass-ecole")
    expect(host.locator("#panel > h2")).to_have_text("Marie wins by 12 trous to 2.")
    expect(guest.locator("#review")).to_contain_text("Paul")

    host.get_by_role("link", name="Sign in to claim this game").click()
    link = guest.url
    sign_in(host)
    host.goto(link)
    host.get_by_role("button", name="Claim this game").click()
    expect(host).to_have_url(re.compile(r"/games/\d+/"))


def test_a_take_back_is_asked_for_and_allowed(site, open_page):
    host, guest = two_players(site, open_page, [("white", "6-5")])
    press(host, "play", "1-7 1-6")
    press(host, "take-back")
    press(guest, "accept")
    expect(host.locator("#panel > h2")).to_have_text("Your turn: play 6-5")
    expect(guest.locator("#rows li")).to_have_count(0)


def test_a_turn_is_played_and_looked_back_at_by_keys_alone(site, open_page):
    page = against_computer(site, open_page)
    page.locator("svg.board").focus()
    for key in ("ArrowRight", "Enter", "Enter", "Backspace"):
        page.keyboard.press(key)
    for key in ("Enter", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#rows li").first).to_contain_text("1-8")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".looking-back #rows [aria-current]")).to_contain_text("6-5")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#told section")).to_have_count(2)


def test_the_page_of_a_game_is_accessible_and_fits_a_phone(site, open_page):
    page = against_computer(site, open_page, **PHONE)
    press(page, "play", "1-8")
    expect(page.locator("#rows li")).to_have_count(2)
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_double_click_plays_once_and_another_tab_follows(site, open_page):
    page = against_computer(site, open_page)
    other = page.context.new_page()
    other.goto(page.url)
    page.locator("#plays button").first.dblclick(delay=200)
    for tab in (page, other):
        expect(tab.locator("#panel > h2")).to_have_text("Your turn: play 2-1")
    page.reload()
    expect(page.locator("#rows li")).to_have_count(2)


def test_a_play_made_without_a_connection_is_sent_when_it_returns(site, open_page):
    page = against_computer(site, open_page, tolerating=OFFLINE)
    page.context.set_offline(True)
    drag(page, 1, 8)
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#rows li")).to_have_count(2)
    expect(page.locator("#trouble")).to_be_hidden()


def test_the_computer_gives_a_hint_and_a_take_back(site, open_page):
    page = against_computer(site, open_page)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#advice")).to_contain_text("The computer would play")
    press(page, "play", "1-8")
    press(page, "take-back")
    expect(page.locator("#panel > h2")).to_have_text("Your turn: play 4-3")


def test_playing_on_after_a_leave_keeps_my_side_and_my_trou(open_page):
    page = open_page("/games/2/study/?turn=17")
    page.locator("#plays button", has_text="leaves").click()
    expect(page.locator("#prompt")).to_contain_text("Turn 18")
    page.locator("#play-on").click()
    page.get_by_label("Your name").fill("Marie")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".plate.black .name")).to_have_text("Marie")
    expect(page.locator(".plate.black [data-trous]")).not_to_have_text("0")
    expect(page.locator("#panel > h2")).to_contain_text("Your turn")
