"""A French secretary keeps a season, in the browser."""

from playwright.sync_api import expect

from tests import season
from tests.servers import eventually


def standings(page):
    lines = page.request.get("/api/v1/standings/?date_from=2026").json()["standings"]
    return {line["name"]: season.figures(line) for line in lines}


def send(page, week):
    name, content = week.file()
    page.goto("/import/")
    page.locator("[name=files]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    page.locator("main form button.primary").click()
    for question, answer in week.answers.items():
        choice = page.locator(f"[name$='-{question}'][value='{answer}']")
        choice.check()
        expect(choice).to_have_attribute("checked", "")
    page.locator("button[value=store]").click()
    expect(page.get_by_role("button", name="Annuler cet import")).to_be_visible()


def test_the_standings_equal_a_recount_each_week_and_after_an_undo(open_page):
    page = open_page("/import/", signed_in=True, locale="fr")
    weeks = list(season.weeks())
    for week in weeks:
        send(page, week)
        assert standings(page) == week.recount(), f"Week {week.number}"
    page.get_by_role("button", name="Annuler cet import").click()
    expect(page.get_by_role("button", name="Rétablir cet import")).to_be_visible()
    eventually(lambda: standings(page) == weeks[-2].recount())
