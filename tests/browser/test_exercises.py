"""Solving an exercise in a browser."""

from playwright.sync_api import expect

from tests.browser.conftest import drag
from tests.games.small_library import exercise


def add(site, key, turn, **tags):
    site.run("import", "-", stdin=exercise(key, turn, **tags))
    return max(game["id"] for game in site.api("games/?kind=exercise")["results"])


def test_a_play_made_on_the_board_is_judged_and_remembered(site, open_page):
    address = f"/games/{add(site, 'play', 'White 2-1: 9-11 1-2', Asks='play')}/"
    page = open_page(address)
    drag(page, 9, 10)
    page.get_by_role("button", name="Put the checkers back").click()
    drag(page, 1, 2)
    drag(page, 9, 11)
    page.get_by_role("button", name="Check my answer").click()
    expect(page.get_by_role("status")).to_have_text("Right.")
    page.goto(address)
    expect(page.get_by_text("Solved")).to_be_visible()


def test_an_unlawful_play_is_explained_and_can_be_tried_again(site, open_page):
    page = open_page(f"/games/{add(site, 'legal', 'White 3-1: end', Asks='legal')}/")
    drag(page, 9, 12)
    drag(page, 1, 2)
    page.get_by_role("button", name="Check my answer").click()
    expect(page.locator("#id_play_error")).to_contain_text("corner")
    expect(page.get_by_label("Your play")).to_have_value("9-12 1-2")
    expect(page.get_by_text("Solved")).to_be_hidden()


def test_enter_in_the_count_does_not_choose_to_hold(site, open_page):
    game = add(site, "hold", "White 6-1: leaves", Asks="score decision", Score="0/10 0/0")
    page = open_page(f"/games/{game}/")
    page.get_by_label("Points for White").fill("2")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_role("status")).to_have_text("Right.")
