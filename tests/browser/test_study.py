"""Variations, the evaluator's opinion and the study board, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import on_point
from tests.engine.test_apparatus import EXERCISE
from tests.samples import opening


def test_keys_enter_and_leave_a_variation(site, open_page):
    page = open_page(f"/games/{site.add(EXERCISE)}/?turn=13")
    page.wait_for_selector("[data-replay=ready]")
    page.keyboard.press("v")
    expect(page).to_have_url(re.compile("branch=13-1"))
    expect(page.locator(".account")).to_contain_text("Leaves three checkers")
    expect(page.locator("#citation")).to_contain_text("branch=13-1")
    page.keyboard.press("x")
    expect(page.locator(".account")).to_contain_text("Makes a point")


def test_the_opinion_can_be_turned_on_and_off(open_page):
    page = open_page("/games/2/?turn=79&phase=play")
    page.wait_for_selector("[data-replay=ready]")
    page.keyboard.press("e")
    expect(page.locator(".opinion")).to_contain_text(re.compile("blunder", re.I))
    page.keyboard.press("e")
    expect(page.locator(".opinion")).to_have_count(0)


def test_a_play_is_tried_on_the_board_and_one_key_returns(open_page):
    page = open_page("/games/2/study/?turn=2")
    expect(page.locator("#plays button")).to_have_count(2)
    for point in (1, 4, 1, 3):
        page.mouse.click(*on_point(page, point))
    expect(page.locator(".replies")).to_have_count(2)
    page.reload()
    expect(page.locator("#prompt")).to_contain_text("Turn 3")
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"/games/2/\?turn=2"))


def test_a_guess_is_scored(open_page):
    page = open_page("/games/2/study/?mode=guess")
    page.locator("#plays button", has_text=re.compile("^1-6$")).click()
    expect(page.locator("#tally")).to_contain_text("You matched the record in 1 of 1")


def test_the_study_board_keeps_the_flip_and_the_opinion_off_and_shows_where_a_checker_may_go(
    open_page,
):
    page = open_page("/games/2/?turn=2&flip=1")
    page.wait_for_selector("[data-replay=ready]")
    for _ in ("on", "off"):
        page.keyboard.press("e")
    page.get_by_role("link", name="Try another play").click()
    expect(page.locator("#plays button")).to_have_count(2)
    expect(page.locator("#plays .chance").first).to_be_hidden()
    assert on_point(page, 1)[1] < on_point(page, 24)[1]
    page.mouse.click(*on_point(page, 1))
    expect(page.locator(".point.open")).to_have_count(3)
    page.mouse.click(*on_point(page, 9))
    expect(page.locator("#task")).to_contain_text("No legal play")


def test_a_line_that_was_tried_is_kept_as_a_variation(site, open_page):
    page = open_page(f"/games/{site.add(opening(4, 'Kept'))}/study/?turn=2", signed_in=True)
    page.locator("#plays button", has_text="1-4 1-3").click()
    page.get_by_text("Keep as a variation").click()
    expect(page.locator(".turns .depth-1")).to_contain_text("1-4 1-3")


def test_the_editor_adds_promotes_and_deletes_a_variation(site, open_page):
    page = open_page(f"/games/{site.add(opening(2, 'Edited'))}/edit/", signed_in=True)
    listed = page.locator("#variations")
    listed.get_by_text("Add a variation to turn 2").click()
    expect(listed).to_contain_text("go into this variation")
    page.keyboard.type("32 1-4 1-3\n66\n")
    expect(listed.locator("code")).to_contain_text("2. White 3-2: 1-4 1-3 3. Black 6-6: 1-7 1-7")
    listed.get_by_text("Make it the main line").click()
    expect(listed.locator("code")).to_have_text("2. White 3-2: 1-6")
    listed.get_by_text("Remove").click()
    expect(page.locator("#text")).to_have_value(
        re.compile(r"1-4 1-3\n3. Black 6-6: 1-7 1-7; marks 6\n$")
    )
