from playwright.sync_api import expect

from tests.browser.conftest import on_point

PHONE = {"viewport": {"width": 360, "height": 740}}


def test_on_a_phone_choosing_a_play_keeps_the_scroll(open_page):
    page = open_page("/explorer/", **PHONE)
    play = page.locator("[data-plays] tbody").nth(8).get_by_role("link").first
    play.evaluate("link => link.scrollIntoView({block: 'end'})")
    scrolled = page.evaluate("scrollY")
    play.click()
    expect(page.get_by_role("heading", name="Black to throw")).to_be_attached()
    page.wait_for_load_state()
    assert page.evaluate("scrollY") == scrolled > 0
    expect(page.locator("svg.board")).to_be_in_viewport()


def test_the_download_follows_the_position_that_is_set_up(open_page):
    page = open_page("/explorer/")
    page.mouse.click(*on_point(page, 7))
    address = page.get_by_role("link", name="SVG").get_attribute("href")
    assert "position=1%3A14+7%3A1" in address


def test_on_a_phone_the_explorer_is_two_taps_from_any_page(open_page):
    page = open_page("/games/", **PHONE)
    page.locator(".masthead summary").click()
    page.get_by_role("link", name="Position explorer").click()
    expect(page).to_have_url("/explorer/")
