import pytest
from axe_playwright_python.sync_playwright import Axe

from engine.referee.state import Terms
from games.stats.questions import TOPICS
from tests.engine.test_apparatus import EXERCISE
from tests.recount import simulated
from tests.samples import LEPEINTRE


@pytest.fixture(scope="module")
def paths(site):
    flawed = site.add(LEPEINTRE.replace("3-2: A-F", "3-2: D-F"))
    site.api(f"games/{flawed}/repair/", {})
    marque = site.add(simulated(3, terms=Terms(a_ecrire=True)))
    site.api("games/1/", {"text": LEPEINTRE + "{The end.}", "base_revision": 1}, "PATCH")
    site.api("collections/", {"name": "Lessons"})
    site.api("revalidations/", {})
    of_soumille = ("?turn=55&analysis=1", "embed/?turn=46", "print/", "manage/", "edit/")
    return [
        *("/", "/games/", "/games/?player=damon", "/games/1/history/", "/glossary/", "/explorer/"),
        *(f"/games/2/{page}" for page in of_soumille),
        *(f"/games/{flawed}/?turn=15", f"/games/{flawed}/repair/", f"/games/{marque}/match/"),
        *(
            f"/{kind}/{pk}"
            for kind in ("players", "sources", "events", "collections")
            for pk in ("", "1/")
        ),
        *(f"/stats/{topic}/?b-simulated=only".replace("//", "/") for topic in TOPICS),
        *("/stats/list/?measure=jan.true_hit", "/import/", "/import/2/", "/editor/", "/account/"),
        *("/stats/profiles/?player=damon&b-player=cloris", "/library/", "/laws/"),
        *("/standings/", "/library/masters/"),
        *("/learn/", "/play/", "/games/2/study/?turn=13", "/import/result/", "/stats/"),
        *("/explorer/patterns/?own_coin=1", f"/games/{site.add(EXERCISE)}/?branch=13-1"),
        *("/account/login/", "/account/password/", "/operations/", "/operations/revalidations/1/"),
    ]


@pytest.mark.parametrize(
    "options",
    [{}, {"color_scheme": "dark", "locale": "fr", "viewport": {"width": 360, "height": 740}}],
    ids=["light English desktop", "dark French phone"],
)
def test_no_page_has_a_serious_fault_of_access_or_runs_off_the_screen(open_page, paths, options):
    page, faults = open_page("/", signed_in=True, **options), []
    for path in paths:
        assert page.goto(path, wait_until="networkidle").ok
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((path, "too wide"))
        for found in Axe().run(page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                faults.append((path, found["id"], found["nodes"][0]["html"][:120]))
    assert faults == []


def test_the_api_docs_work_offline_under_the_policy(site, open_page):
    page = open_page("/")
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.startswith((site.url, "data:"))))
    page.goto("/api/v1/docs/", wait_until="networkidle")
    page.get_by_text("/api/v1/stats/jans/").first.wait_for()
    violations = Axe().run(page).response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []
    assert hosts == {True}
