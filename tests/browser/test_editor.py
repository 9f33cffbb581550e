import re

from playwright.sync_api import expect

from tests.browser.conftest import drag, on_point, sign_in
from tests.samples import LEPEINTRE, OPENING_TURNS, opening


def text_of(page):
    return page.get_by_label("The text of the game")


def keys_for(line):
    dice, play = re.match(r"\d+\. \w+ (\d-\d): ([^;]*)", line).groups()
    return re.sub(r"\W", "", dice + play.replace("leaves", "0")) + "\n"


def test_soumilles_opening_is_entered_by_keyboard_alone_across_a_reload(site, open_page):
    page = open_page("/editor/", signed_in=True)
    expect(page.locator("#prompt")).to_contain_text("Turn 1")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("".join(map(keys_for, OPENING_TURNS[:9])))
    expect(page.locator("#prompt")).to_have_text("Turn 10: White to throw")
    expect(page.locator("#saved")).to_have_text("Draft saved")
    page.reload()
    expect(page.locator("#prompt")).to_have_text("Turn 10: White to throw")
    page.keyboard.type("".join(map(keys_for, OPENING_TURNS[9:16])) + "65")
    expect(page.get_by_text("Hold or leave?")).to_be_visible()
    page.keyboard.type("0\n")
    page.keyboard.press("Control+Enter")
    page.wait_for_url(re.compile(r"/games/\d+/$"))
    exported = page.request.get(f"{page.url}export.ttn").text()
    assert exported.splitlines() == [line.partition("; score")[0] for line in OPENING_TURNS]


def test_checkers_are_dragged_or_clicked_and_undo_takes_a_turn_back(open_page):
    page = open_page("/editor/", signed_in=True)
    for face in "65":
        page.get_by_role("button", name=face, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_text("1-7 1-6")
    drag(page, 1, 6)
    expect(page.locator(".checker.white[data-point='6']")).to_have_count(1)
    drag(page, 1, 7)
    expect(page.locator("#prompt")).to_contain_text("Turn 2")
    page.locator("#entry").fill("32")
    expect(page.get_by_role("listbox")).to_be_visible()
    for point in (24, 19):
        page.mouse.click(*on_point(page, point))
    expect(text_of(page)).to_have_value("1. White 6-5: 1-7 1-6\n2. Black 3-2: 1-6\n")
    page.keyboard.press("Control+z")
    expect(text_of(page)).to_have_value("1. White 6-5: 1-7 1-6\n")
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("#prompt")).to_contain_text("Turn 3")


def test_the_board_follows_the_text_and_the_forms_write_into_it(open_page):
    page = open_page("/editor/", signed_in=True)
    text_of(page).fill(opening(13) + "14. White 7-2: 1-8")
    expect(page.locator("#findings")).to_contain_text("7-2 is not a throw")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#account")).to_contain_text("Turn 13: Cloris throws 5-2")
    page.get_by_text("What really happened").click()
    page.get_by_label("Points marked").fill("0")
    page.get_by_label("École taken by White").fill("4")
    page.get_by_label("Event").fill("Café")
    page.keyboard.press("Tab")
    expect(text_of(page)).to_have_value(
        re.compile(r'\[Event "Café"\].*marks 0; ecole White 4\n14', re.S)
    )


def test_a_position_is_set_up_on_the_board(open_page):
    page = open_page("/editor/", signed_in=True)
    page.get_by_role("button", name="Set up a position").click()
    for position in ("1:14 12:1", "1:13 12:2"):
        drag(page, 1, 12)
        expect(text_of(page)).to_have_value(f'[Position "{position} / 1:15"]\n')
    page.goto("/explorer/")
    page.mouse.click(*on_point(page, 7))
    drag(page, 24, 17)
    page.get_by_role("button", name="Explore this position").click()
    expect(page.get_by_label("Position", exact=False).last).to_have_value("1:14 7:1 / 1:14 8:1")
    expect(page.get_by_role("row", name="To hit", exact=False).first).to_be_visible()


def test_a_lost_connection_an_expired_sign_in_and_a_closed_tab_lose_nothing(site, open_page):
    page = open_page("/editor/", signed_in=True, tolerating="Failed to load resource")
    address, context = page.url, page.context
    context.set_offline(True)
    text_of(page).fill(opening(2))
    expect(page.locator("#saved")).to_contain_text("No connection")
    context.clear_cookies()
    context.set_offline(False)
    expect(page.locator("#saved")).to_contain_text("Signed out")
    page.close()
    page = context.new_page()
    sign_in(page)
    page.goto(address)
    expect(page.locator("#saved")).to_have_text("Draft saved")
    assert site.api(f"drafts/{address.split('/')[-2]}/")["text"] == opening(2)


def test_a_pasted_game_with_a_misprint_is_mended(open_page):
    page = open_page("/import/", signed_in=True)
    page.get_by_label("Or paste the text").fill(LEPEINTRE.replace("3-2: A-F", "3-2: D-F"))
    page.get_by_role("button", name="See how it is read").click()
    expect(page.locator(".understood")).to_contain_text("15. White 3-2: D-F")
    page.get_by_role("button", name="Add to the archive").click()
    page.get_by_role("button", name="Look for the misprint").click()
    best = page.locator(".proposal").first
    expect(best.locator("summary")).to_contain_text("15. White 3-2: A-F")
    expect(best.locator(".board")).to_have_count(2)
    best.get_by_role("button", name="Make this correction").click()
    expect(page.locator(".game-heading")).to_contain_text("3 faults")
    expect(page.locator(".turns")).to_contain_text("Printed as: 15. White 3-2: D-F")


def test_a_field_still_being_typed_in_and_the_choice_of_marks_are_kept(open_page):
    page = open_page("/editor/", signed_in=True)
    page.get_by_label("Write down the points").uncheck()
    page.get_by_label("Place").fill("Avignon")
    expect(page.locator("#saved")).to_have_text("Draft saved")
    page.reload()
    expect(page.get_by_label("Write down the points")).not_to_be_checked()
    page.get_by_text("Players, source and rules").click()
    page.get_by_label("Page", exact=True).press_sequentially("47")
    page.keyboard.press("Control+Enter")
    page.wait_for_url(re.compile(r"/games/\d+/$"))
    assert page.request.get(f"{page.url}export.ttn").text() == '[Site "Avignon"]\n[Page "47"]\n'


def test_a_comment_is_one_tab_from_the_turn(open_page):
    page = open_page("/editor/", signed_in=True)
    page.keyboard.type("651716\n")
    expect(page.locator("#prompt")).to_contain_text("Turn 2")
    page.keyboard.press("Tab")
    page.keyboard.type("Forced")
    page.keyboard.press("Escape")
    page.keyboard.type("3216\n")
    expect(text_of(page)).to_have_value("1. White 6-5: 1-7 1-6 {Forced}\n2. Black 3-2: 1-6\n")


def test_typed_text_takes_the_canonical_form_on_leaving_it(open_page):
    page = open_page("/editor/", signed_in=True)
    text_of(page).fill("1. noir 56 1/7 1/6")
    page.locator("#entry").focus()
    expect(text_of(page)).to_have_value("1. Black 6-5: 1-7 1-6\n")


def test_marks_are_shown_before_they_are_rewritten_and_kept_faults_stay(open_page):
    page = open_page("/games/1/edit/", signed_in=True)
    expect(page.locator("#prompt")).to_contain_text("Turn 24")
    expect(page.locator("#upset")).to_be_hidden()
    before = text_of(page).input_value()
    changed = before.replace("23. White 4-4: leaves", "23. White 2-1: end")
    text_of(page).fill(changed)
    expect(page.locator("#rewrites del")).to_contain_text(["23. White 2-1: end; marks 6"])
    page.get_by_role("button", name="Correct these points").click()
    expect(page.locator("#upset")).to_be_hidden()
    after = text_of(page).input_value()
    assert "23. White 2-1: end; marks 6" not in after
    assert before[before.index("1. White") : before.index("23. White")] in after


def test_turns_reached_by_the_arrow_keys_are_replaced_one_after_another(open_page):
    page = open_page("/editor/", signed_in=True)
    page.keyboard.type("651716\n3216\n2114\n")
    for number in (4, 3, 2):
        expect(page.locator("#prompt")).to_contain_text(f"Turn {number}")
        page.keyboard.press("ArrowUp")
    expect(page.locator("#again")).to_contain_text("replaces turn 1")
    page.keyboard.type("4318\n4116\n")
    expect(text_of(page)).to_have_value("1. White 4-3: 1-8\n2. Black 4-1: 1-6\n3. White 2-1: 1-4\n")


def test_a_variation_is_entered_and_made_the_main_line(open_page):
    page = open_page("/editor/", signed_in=True)
    page.keyboard.type("3216\n")
    page.get_by_role("button", name="Add a variation to turn 1").click()
    page.keyboard.type("321413\n2114\n")
    line = "1. White 3-2: 1-4 1-3"
    expect(text_of(page)).to_have_value(f"1. White 3-2: 1-6\n({line}\n 2. Black 2-1: 1-4)\n")
    page.get_by_role("button", name="Make it the main line").click()
    expect(text_of(page)).to_have_value(f"{line}\n(1. White 3-2: 1-6)\n2. Black 2-1: 1-4\n")


def test_a_pasted_game_takes_the_canonical_form_at_once(open_page):
    page = open_page("/editor/", signed_in=True)
    page.get_by_label("Event").fill("1. noir 56 1/7 1/6 2. 32 1>6")
    for key in ("Control+a", "Control+x"):
        page.keyboard.press(key)
    text_of(page).focus()
    for key in ("Control+a", "Control+v"):
        page.keyboard.press(key)
    expect(text_of(page)).to_have_value("1. Black 6-5: 1-7 1-6\n2. White 3-2: 1-6\n")
