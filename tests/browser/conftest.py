"""Real Chromium, against the real server and its worker."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.samples import LEPEINTRE_FILE, SOUMILLE_FILE
from tests.servers import PASSWORD, Archive, program

expect.set_options(timeout=30_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """An archive with two games: Lepeintre's is 1, and Soumille's 2."""
    archive = Archive(tmp_path_factory.mktemp("site"))
    try:
        archive.serve()
        archive.add_owner()
        archive.imported = archive.run("import", LEPEINTRE_FILE, SOUMILLE_FILE).stdout
        yield archive
    finally:
        archive.close()


@pytest.fixture
def open_page(browser, site):
    """Opens pages, and fails the test if any wrote an error to its console."""
    contexts, errors = [], []

    def open_(path, *, signed_in=False, tolerating=None, **options):
        contexts.append(browser.new_context(base_url=site.url, **{"locale": "en"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))

        def note(message):
            if message.type == "error" and not (tolerating and tolerating in message.text):
                errors.append(f"{page.url}: {message.text}")

        page.on("console", note)
        if signed_in:
            sign_in(page)
        page.goto(path, wait_until="networkidle")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


def sign_in(page):
    page.goto("/account/login/")
    page.get_by_label("Username").or_(page.get_by_label("utilisateur")).fill("owner")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("/")


def on_point(page, point):
    """Where to put the pointer for one of White's points."""
    board = page.locator("svg.board").first
    board.scroll_into_view_if_needed()
    box = board.locator(f".point[data-point='{point}']").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*on_point(page, start))
    page.mouse.down()
    page.mouse.move(*on_point(page, end), steps=3)
    page.mouse.up()
