from playwright.sync_api import expect

from tests.samples import opening

PHONE = {"viewport": {"width": 360, "height": 640}}
SHEET = "Qui;Hasard;Action\nNoir;65;1-7 1-6\nBlanc;32;1-6\n"


def preview(open_page, text, **options):
    page = open_page("/import/", signed_in=True, **options)
    page.locator("[name=text]").fill(text)
    page.locator("main form button.primary").click()
    page.wait_for_url("**/import/*/")
    return page


def test_changing_a_choice_keeps_the_scroll_and_the_focus(open_page):
    page = preview(open_page, SHEET, **PHONE)
    page.get_by_label("B · Hasard").select_option("dice")
    expect(page.locator("#preview-files option[selected][value=dice]")).to_have_count(1)
    last = page.get_by_label("C · Action")
    last.focus()
    page.evaluate("scrollBy(0, 120)")
    before = last.bounding_box()["y"]
    last.select_option("play")
    expect(page.get_by_text("1 game without a fault")).to_be_visible()
    expect(last).to_be_focused()
    assert abs(last.bounding_box()["y"] - before) < 2


def test_a_choice_that_does_not_reach_the_server_says_so(open_page):
    page = preview(open_page, opening(3), tolerating="ERR_INTERNET_DISCONNECTED")
    page.get_by_text("Change how the file is read").click()
    page.context.set_offline(True)
    page.get_by_label("Numbering of the points").select_option("guiton")
    expect(page.get_by_role("alert")).to_contain_text("The site did not answer")
