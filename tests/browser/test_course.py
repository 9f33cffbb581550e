"""The course on a phone, and the progress that a browser and an account keep."""

from playwright.sync_api import expect

from games.study.course import STEPS
from tests.browser.conftest import on_point, sign_in
from tests.course import ANSWERS

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "fr"}


def give(page, answer):
    """Answer as a finger would."""
    if "decision" in answer:
        return page.locator(f"button[value={answer['decision']}]").tap()
    for move in answer.get("play", "").split():
        for point in move.split("-"):
            if point == "off":
                page.locator(".tray[data-side=white]").tap(force=True)
            else:
                page.touchscreen.tap(*on_point(page, point))
    for name in answer.keys() - {"play"}:
        page.locator(f"[name={name}]").fill(str(answer[name]))
    return page.locator(".bar button.primary").tap()


def assert_on_first_screen(page):
    board, bar = (page.locator(each).bounding_box() for each in ("svg.board", ".bar"))
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
    assert board["y"] + board["height"] <= bar["y"], page.url
    assert bar["y"] + bar["height"] <= 640.5, page.url


def test_the_whole_course_is_done_on_a_phones_first_screen(open_page):
    page = open_page("/learn/", **PHONE)
    page.get_by_role("link", name="Commencer le cours").tap()
    for name, step in STEPS.items():
        page.wait_for_url(step.address)
        assert_on_first_screen(page)
        give(page, ANSWERS[name].right)
        expect(page.locator(".result.right")).to_be_in_viewport()
        page.locator(".bar [rel=next]").tap()
    page.wait_for_url("/learn/first-game/")
    assert_on_first_screen(page)
    page.locator(".bar button").tap()
    page.wait_for_url("/play/*/")
    page.goto("/learn/")
    expect(page.locator("[data-count=solved]")).to_have_text(str(len(STEPS) + 1))


def test_an_illegal_move_on_the_board_is_told_its_law(open_page):
    page = open_page(STEPS["forbidden-jans"].address, **PHONE | {"locale": "en"})
    give(page, ANSWERS["forbidden-jans"].wrong)
    expect(page.locator(".result.wrong")).to_contain_text(ANSWERS["forbidden-jans"].why)


def test_a_reload_counts_nothing_twice(open_page):
    page = open_page("/learn/steps/first-throw/?play=1-5+1-4")
    page.reload()
    page.goto("/learn/")
    expect(page.locator("[data-count=solved]")).to_have_text("1")
    resume = page.get_by_role("link", name="Continue the course")
    expect(resume).to_have_attribute("href", STEPS["both-dice"].address)


def test_a_visitors_progress_joins_his_account_and_follows_it(open_page):
    page = open_page("/learn/steps/hit/?marks=2")
    sign_in(page)
    page.goto("/learn/steps/ways/?marks=4", wait_until="networkidle")
    elsewhere = open_page("/learn/me/", signed_in=True)
    expect(elsewhere.locator("[data-count=solved]")).to_have_text("2")
    page.context.clear_cookies()
    page.goto("/learn/", wait_until="networkidle")
    expect(page.locator("[data-count=solved]")).to_have_text("0")


def test_an_answer_that_the_account_did_not_get_is_sent_later(open_page):
    page = open_page("/learn/", signed_in=True, tolerating="net::ERR_FAILED")
    page.route("**/progress/", lambda route: route.abort())
    page.goto("/learn/steps/sortie/?marks=6", wait_until="networkidle")
    page.unroute("**/progress/")
    page.goto("/learn/", wait_until="networkidle")
    assert page.request.get("/learn/me/progress/").json()["step-sortie"] == "first"
