"""Variations, the evaluator's opinion and the study board, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import on_point
from tests.engine.test_apparatus import EXERCISE


def test_keys_enter_and_leave_a_variation(site, open_page):
    page = open_page(f"/games/{site.add(EXERCISE)}/")
    page.get_by_text("Show the answer").click()
    page.wait_for_selector("[data-replay=ready]")
    page.keyboard.press("v")
    expect(page).to_have_url(re.compile("branch=13-1"))
    expect(page.locator(".account")).to_contain_text("Leaves three checkers")
    expect(page.locator("#citation")).to_contain_text("branch=13-1")
    page.keyboard.press("x")
    expect(page.locator(".account")).to_contain_text("Makes a point")


def test_the_opinion_comes_and_can_be_turned_off(open_page):
    page = open_page("/games/2/?turn=79&phase=play")
    expect(page.locator(".opinion")).to_contain_text("Blunder")
    page.keyboard.press("e")
    expect(page.locator(".opinion")).to_have_count(0)


def test_a_play_is_tried_on_the_board_and_one_key_returns(open_page):
    page = open_page("/games/2/study/?turn=2")
    expect(page.locator("#plays button")).to_have_count(2)
    for point in (1, 4, 1, 3):
        page.mouse.click(*on_point(page, point))
    expect(page.locator(".replies")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"/games/2/\?turn=2"))


def test_a_guess_is_scored(open_page):
    page = open_page("/games/2/study/?mode=guess")
    page.locator("#plays button", has_text=re.compile("^1-6$")).click()
    expect(page.locator("#tally")).to_contain_text("As the record: 1 of 1")


def test_the_computer_answers_and_a_reload_keeps_the_throw(open_page):
    page = open_page("/play/")
    page.locator("#throw").click()
    expect(page.locator("#plays")).to_be_visible()
    offered = page.locator("#plays").text_content()
    page.reload()
    expect(page.locator("#plays")).to_have_text(offered)
    page.locator("#plays button").first.click()
    expect(page.locator("#throw")).to_be_visible()
    expect(page.locator("#account")).to_contain_text("Computer")


def test_the_course_remembers_its_step(open_page):
    page = open_page("/learn/")
    page.locator("#steps button").nth(2).click()
    page.locator("#count input").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#task")).to_have_text("Right.")
    page.locator("#next").click()
    page.reload()
    expect(page.locator("#prompt")).to_have_text("Hitting in the small table")
