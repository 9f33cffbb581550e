"""Two tabs, no connection, a slow link and a phone lose nothing in the editor."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import on_point
from tests.browser.test_editor import keys_for, text_of
from tests.samples import OPENING_TURNS, opening
from tests.servers import eventually

FAILED = "Failed to load resource"
A_GAME = re.compile(r"/games/\d+/$")


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url, wait_until="networkidle")
    return other


def saved(page):
    expect(page.locator("#saved")).to_have_text("Draft saved")


class SlowLink:
    """Holds back the editor's requests until it is released."""

    def __init__(self, page):
        self.held, self.open = [], False
        page.route(
            "**/api/v1/editor/", lambda r: r.continue_() if self.open else self.held.append(r)
        )

    def release(self):
        self.open = True
        for route in self.held:
            route.continue_()


def test_a_private_game_published_from_two_tabs_stays_one_private_game(site, open_page):
    game = site.add(opening(3, "Two tabs"), visibility="private")
    count = site.api("games/")["count"]
    first = open_page(f"/games/{game}/edit/", signed_in=True, tolerating=FAILED)
    address, second = first.url, second_tab(first)
    text_of(first).fill(opening(4, "Two tabs"))
    first.get_by_role("button", name="Publish").click()
    first.wait_for_url(A_GAME)
    text_of(second).fill(opening(5, "Two tabs"))
    second.get_by_role("button", name="Publish", exact=True).click()
    second.wait_for_url(A_GAME)
    eventually(lambda: site.api(f"games/{game}/")["status"] != "waiting")
    assert site.api("games/")["count"] == count
    (found,) = site.api("games/?q=two+tabs")["results"]
    assert (found["id"], found["revision"], found["visibility"]) == (game, 3, "private")
    assert first.goto(address).url == second.url


def test_when_two_tabs_differ_both_texts_are_kept(site, open_page):
    first = open_page("/editor/", signed_in=True, tolerating=FAILED)
    second = second_tab(first)
    for page, turns in ((first, 2), (second, 3)):
        text_of(page).fill(opening(turns))
        saved(page)
    expect(second.get_by_text("Both texts are kept")).to_be_visible()
    texts = [site.api(f"drafts/{page.url.split('/')[-2]}/")["text"] for page in (first, second)]
    assert texts == [opening(2), opening(3)]


def test_a_second_tab_neither_wipes_the_entry_line_nor_undoes_the_choice_of_private(
    site, open_page
):
    first = open_page("/editor/", signed_in=True, tolerating=FAILED)
    second = second_tab(first)
    first.locator("[name=visibility]").select_option("private")
    first.locator("#entry").fill("32 1-")
    saved(first)
    text_of(second).fill(opening(2))
    expect(second.get_by_text("Both texts are kept")).to_be_visible()
    expect(second.locator("[name=visibility]")).to_have_value("private")
    first.reload()
    expect(first.locator("#entry")).to_have_value("32 1-")


def test_the_next_turn_follows_a_last_line_whose_play_is_omitted(open_page):
    page = open_page("/editor/", signed_in=True)
    text_of(page).fill("1. 65: 1-7 1-6\n2. 32: ?")
    expect(page.locator("#prompt")).to_contain_text("Turn 3")


def test_a_reload_before_a_save_is_answered_keeps_one_copy(open_page):
    page = open_page("/editor/", signed_in=True, tolerating="409 (Conflict)")
    address, unanswered = page.url, []
    page.route("**/api/v1/drafts/*/", lambda route: unanswered.append(route))
    text_of(page).fill(opening(2))
    eventually(lambda: page.wait_for_timeout(50) or unanswered)
    assert unanswered[0].fetch().ok
    text_of(page).fill(opening(3))
    page.route("**/api/v1/drafts/*/", lambda route: route.continue_())
    page.reload(wait_until="networkidle")
    saved(page)
    expect(text_of(page)).to_have_value(opening(3))
    assert (page.url, page.locator("#elsewhere").is_visible()) == (address, False)


def test_another_account_does_not_get_the_text(site, open_page):
    page = open_page("/editor/", signed_in=True, tolerating=FAILED)
    other = page.context.new_page()
    other.goto(site.api("invitations/", {})["url"])
    for field, value in (
        ("username", "other"),
        ("password1", "quines-1738"),
        ("password2", "quines-1738"),
    ):
        other.fill(f"[name={field}]", value)
    other.keyboard.press("Enter")
    other.wait_for_url("/")
    text_of(page).fill(opening(2))
    expect(page.locator("#saved")).to_contain_text("Signed out")
    assert other.request.get("/api/v1/drafts/").json()["count"] == 0


def test_fields_typed_offline_in_a_published_game_outlast_the_tab_and_a_revision(site, open_page):
    game = site.add(opening(3, "Offline"))
    page = open_page(f"/games/{game}/edit/", signed_in=True, tolerating=FAILED)
    context = page.context
    context.set_offline(True)
    page.get_by_label("Comment").fill("Written in a train")
    page.locator("#entry").press_sequentially("641715\n")
    expect(page.locator("#saved")).to_contain_text("No connection")
    page.close()
    site.api(f"games/{game}/", {"text": opening(2, "Offline"), "base_revision": 1}, "PATCH")
    context.set_offline(False)
    page = context.new_page()
    page.goto(f"/games/{game}/edit/")
    page.locator("#unsent a").click()
    expect(text_of(page)).to_have_value(
        re.compile(r"1-2 \{Written in a train\}\n4. White 6-4: 1-7 1-5\n$")
    )


def test_turns_typed_ahead_on_a_slow_link_wait_behind_a_refused_one(open_page):
    page = open_page("/editor/?side=black", signed_in=True)
    link, (one, _, *rest) = SlowLink(page), map(keys_for, OPENING_TURNS[:4])
    page.keyboard.type("".join([one, "329\n", *rest, "22"]))
    link.release()
    expect(page.locator("#trouble")).to_contain_text("That play is against the rules")
    expect(page.locator("#entry")).to_have_value("22")
    refused = page.locator("#waiting [aria-invalid=true]")
    refused.fill("3216")
    refused.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Turn 5")
    page.locator("#entry").fill("22 2-6")
    page.keyboard.press("Control+Enter")
    page.wait_for_url(A_GAME)
    assert page.request.get(f"{page.url}export.ttn").text().splitlines() == OPENING_TURNS[:5]


def test_clicks_in_set_up_mode_outlast_a_slow_link_and_a_turn_ends_the_mode(open_page):
    page = open_page("/editor/", signed_in=True)
    page.get_by_role("button", name="Set up a position").click()
    link = SlowLink(page)
    for point in (7, 7, 8):
        page.mouse.click(*on_point(page, point))
    link.release()
    expect(text_of(page)).to_have_value('[Position "1:12 7:2 8:1 / 1:15"]\n')
    page.locator("#first").select_option("black")
    saved(page)
    page.reload()
    expect(page.locator("#prompt")).to_have_text("Turn 1: Black to throw")
    page.get_by_text("Players, source and rules").click()
    page.get_by_role("button", name="Set up a position").click()
    page.locator("#entry").fill("32")
    expect(page.locator("[data-setup]")).to_be_hidden()


def test_the_next_turn_follows_the_last_line_and_a_bad_score_stays_with_its_error(open_page):
    page = open_page("/editor/", signed_in=True, tolerating=FAILED)
    text_of(page).fill(opening(2).rstrip())
    expect(page.locator("#prompt")).to_contain_text("Turn 3")
    page.locator("#entry").press_sequentially("211312\n")
    expect(text_of(page)).to_have_value(opening(3))
    page.get_by_text("What really happened").click()
    page.get_by_label("The book’s score").fill("four")
    page.get_by_role("button", name="Publish").click()
    expect(page.locator("#annotation .errorlist")).to_be_in_viewport()
    expect(page.get_by_label("The book’s score")).to_have_value("four")


def test_a_whole_turn_is_played_on_a_phone_without_scrolling(open_page):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    page = open_page("/editor/", signed_in=True, **phone)
    text_of(page).fill(opening(16))
    expect(page.locator("#prompt")).to_contain_text("Turn 17")
    page.evaluate("scrollTo(0, 0)")
    for face in "65":
        page.get_by_role("button", name=face, exact=True).tap()
    for part in ("svg.board", ".faces", "#question button", "#plays", "#undo"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for point in (24, 18):
        page.touchscreen.tap(*on_point(page, point))
    expect(page.locator("#entry")).to_have_value("65 1-7")
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#entry")).to_have_value("65")
    page.locator("#question button").tap()
    expect(text_of(page)).to_have_value(opening(17).partition("; score")[0] + "\n")
    assert page.evaluate("scrollY") == 0


PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def tap_dice(page, faces):
    for face in faces:
        page.get_by_role("button", name=face, exact=True).tap()


def test_only_a_turn_that_both_changed_is_asked_about_and_the_question_comes_into_view(
    site, open_page
):
    def noted(*notes):
        lines = opening(3, "Merged").splitlines()
        turns = (f"{line} {note}".strip() for line, note in zip(lines[3:], notes, strict=True))
        return "\n".join([*lines[:3], *turns, ""])

    game = site.add(opening(3, "Merged"))
    page = open_page(f"/games/{game}/edit/", signed_in=True, tolerating=FAILED, **PHONE)
    text_of(page).fill(noted("{mine}", "{mine}", ""))
    theirs = {"text": noted("", "{theirs}", "{theirs}"), "base_revision": 1}
    site.api(f"games/{game}/", theirs, "PATCH")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#conflict legend")).to_have_text(["Turn 2"])
    expect(page.locator("#conflict fieldset")).to_be_in_viewport(ratio=1)
    page.get_by_label("The newer version").check()
    page.get_by_role("button", name="Merge and publish").click()
    page.wait_for_url(A_GAME)
    assert site.api(f"games/{game}/")["text"] == noted("{mine}", "{theirs}", "{theirs}")


def test_a_throw_entered_after_tapping_a_finding_replaces_nothing_unasked(open_page):
    page = open_page("/editor/", signed_in=True, **PHONE)
    faulty = opening(16).replace("6-8; marks 4", "6-8; marks 4; score 1/0 0/0")
    text_of(page).fill(faulty)
    page.locator("#findings button").first.tap()
    expect(page.locator("#again")).to_contain_text("You are looking at turn 13")
    tap_dice(page, "65")
    expect(page.get_by_text("Does this throw replace turn 13")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Add it at the end").tap()
    page.locator("#question button").tap()
    expect(text_of(page)).to_have_value(f"{faulty}17. Black 6-5: leaves; marks 4\n")


def test_dice_tapped_with_no_connection_wait_in_order(open_page):
    page = open_page("/editor/?side=black", signed_in=True, tolerating=FAILED, **PHONE)
    page.context.set_offline(True)
    tap_dice(page, "653221")
    expect(page.locator("#entry")).to_have_value("65")
    expect(page.locator("#throws")).to_contain_text("3-2, 2-1")
    page.context.set_offline(False)
    for play in ("1-7 1-6", "1-6", "1-3 1-2"):
        page.get_by_role("option", name=play, exact=True).tap()
    expect(text_of(page)).to_have_value("\n".join([*OPENING_TURNS[:3], ""]))


def test_a_comment_typed_while_turns_wait_goes_on_the_last_of_them_alone(open_page):
    page = open_page("/editor/?side=black", signed_in=True)
    page.keyboard.type(keys_for(OPENING_TURNS[0]))
    expect(page.locator("#prompt")).to_contain_text("Turn 2")
    link = SlowLink(page)
    page.keyboard.type("".join(map(keys_for, OPENING_TURNS[1:3])))
    expect(page.locator("#waiting li")).to_have_count(2)
    page.get_by_label("Comment on turn 3").press_sequentially("Well")
    link.release()
    expect(page.locator("#waiting li")).to_have_count(0)
    page.keyboard.type(" played")
    expect(text_of(page)).to_have_value("\n".join(OPENING_TURNS[:3]) + " {Well played}\n")


def test_undo_outlasts_a_reload_and_is_inactive_when_there_is_nothing_to_undo(open_page):
    page = open_page("/editor/", signed_in=True)
    page.keyboard.type("651716\n")
    expect(page.locator("#prompt")).to_contain_text("Turn 2")
    saved(page)
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(text_of(page)).to_have_value("")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_on_a_phone_an_invalid_game_opens_at_its_fault_and_an_ecole_takes_two_taps(site, open_page):
    game = site.add(opening(13, "Faulty").replace("3-8 6-8", "3-9 6-8"))
    page = open_page(f"/games/{game}/edit/", signed_in=True, **PHONE)
    expect(page.locator("#prompt")).to_contain_text("Turn 13")
    expect(page.get_by_text("cannot be replayed from turn 13")).to_be_in_viewport()
    page.get_by_role("button", name="Replace turn 13").tap()
    tap_dice(page, "52")
    page.get_by_role("option", name="3-8 6-8", exact=True).tap()
    expect(page.locator("#prompt")).to_contain_text("Turn 14")
    expect(page.locator("#ecoles summary")).to_be_in_viewport(ratio=1)
    page.locator("#ecoles summary").tap()
    page.get_by_role("button", name="Cloris marked 0 instead of 4").tap()
    expect(text_of(page)).to_have_value(re.compile(r"6-8; marks 0; ecole White 4\n$"))
