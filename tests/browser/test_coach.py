"""The review's story, its reasons on the board, and a rollout, in Chromium."""

from playwright.sync_api import expect

from tests.games.test_coach import RACE


def with_opinion(page):
    page.get_by_role("button", name="Computer’s opinion").click()
    expect(page.locator(".rates")).to_be_visible()
    return page


def test_a_turning_point_leads_to_its_turn_where_a_reason_shows_its_throws(open_page):
    page = with_opinion(open_page("/games/2/"))
    page.get_by_role("link", name="Turn 79", exact=True).click()
    reason = page.locator("summary", has_text="Cloris would give Damon 2 to 4 points")
    reason.click()
    page.locator("[open] > p > [data-throw]").filter(has_text="6-5").click()
    expect(page.locator("svg.board .die").first).to_have_attribute("data-face", "6")
    reason.click()
    expect(page.locator("svg.board .die").first).to_have_attribute("data-face", "4")


def test_the_better_play_is_drawn_before_the_checkers_go_back(open_page):
    page = with_opinion(open_page("/games/2/?turn=30&phase=play"))
    expect(page.locator(".marks .better")).to_have_count(0)
    page.get_by_role("button", name="See the better play").click()
    expect(page.locator(".marks .better")).to_have_count(1)
    expect(page.locator('.checker.black[data-point="7"]')).to_have_count(2)


def test_a_signed_in_reader_has_a_turn_played_out(site, open_page):
    page = with_opinion(open_page(f"/games/{site.add(RACE)}/?turn=1", signed_in=True))
    page.get_by_role("button", name="Play it out").click()
    expect(page.locator(".rollout")).to_contain_text("played out 1,296 times")
    page.reload()
    expect(page.locator(".rollout")).to_contain_text("(in the game)")
