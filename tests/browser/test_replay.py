import re
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PIECES = """() => [...document.querySelectorAll('.board .checker, .board .pieces > g')]
    .map((g) => [g.classList, g.getAttribute('transform'), g.dataset.face, g.textContent].join())
    .sort()"""


def heading(page):
    return page.locator(".account h2")


def address(page):
    """`page.url` is a copy, which learns of a step some time after the page has taken it."""
    return page.evaluate("location.href")


def test_the_main_job_from_the_command_to_the_statistics(site, open_page):
    assert site.imported.endswith("2 games: 0 valid, 2 irregular, 0 invalid\n")
    page = open_page("/games/")
    expect(page.get_by_role("row", name="Damon")).to_contain_text("5 faults")
    page.get_by_role("link", name="Damon – Cloris").click()
    expect(page.locator("[data-replay]")).to_have_attribute("data-replay", "ready")
    page.wait_for_load_state("networkidle")
    requests = []
    page.on(
        "request", lambda request: request.resource_type != "font" and requests.append(request.url)
    )
    for _ in range(25):
        page.keyboard.press("ArrowRight")
    expect(heading(page)).to_have_text("Turn 13: Cloris throws 5-2")
    expect(page.locator("[data-announce]")).to_contain_text("hits the lone checker on 19")
    expect(page.locator(".board .way .head")).to_have_count(1)
    assert address(page).endswith("/games/2/?turn=13")
    page.keyboard.press("End")
    expect(page.locator(".plate.black [data-trous]")).to_have_text("12")
    assert requests == []
    page.get_by_role("main").get_by_role("link", name="Statistics").click()
    page.get_by_role("link", name="Jans", exact=True).click()
    page.locator("section:has(#frequency) summary").click()
    page.get_by_role("row", name="Jan de six tables").get_by_role(
        "link", name="1", exact=True
    ).click()
    page.get_by_role("link", name="Damon – Cloris").last.click()
    expect(heading(page)).to_have_text("Turn 22: Cloris throws 6-2")


def test_stepping_leaves_the_pieces_where_the_server_draws_them(open_page):
    stepped = open_page("/games/2/?flip=1", reduced_motion="reduce")
    drawn = open_page("/", java_script_enabled=False)
    for key in [
        "t",
        "ArrowRight",
        "r",
        "r",
        "f",
        "f",
        "f",
        "ArrowRight",
        "End",
        "ArrowLeft",
        "Home",
    ]:
        stepped.keyboard.press(key)
        drawn.goto(address(stepped))
        assert stepped.evaluate(PIECES) == drawn.evaluate(PIECES), address(stepped)


def test_without_javascript_the_buttons_are_links(open_page):
    page = open_page("/games/2/?turn=54&phase=play", java_script_enabled=False)
    page.get_by_role("link", name="Next", exact=True).click()
    expect(heading(page)).to_have_text("Turn 55: Cloris throws 4-3")


def test_jumps_the_chart_autoplay_help_and_the_other_plays(open_page):
    page = open_page("/games/2/")
    page.get_by_role("button", name="Next broken rule").click()
    expect(heading(page)).to_contain_text("Turn 35")
    page.get_by_role("link", name="List every play and throw").click()
    expect(page.locator(".throws button")).to_have_count(21)
    page.locator(".throws button", has_text="6-6").hover()
    expect(page.locator(".die-low")).to_have_attribute("data-face", "6")
    graph = page.locator(".graph .ground")
    graph.click(position={"x": graph.bounding_box()["width"] * 84.5 / 86, "y": 50})
    expect(heading(page)).to_contain_text("Turn 84")
    expect(page.locator(".turns [aria-current]")).to_be_in_viewport()
    page.get_by_text("Settings").click()
    page.get_by_label("Speed of the autoplay").select_option("4")
    page.get_by_role("button", name="Autoplay").click()
    page.wait_for_url(re.compile("turn=85&phase=play"))
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("[data-view] select").select_option("lepeintre")
    expect(page.locator(".turns a").first).to_contain_text("Y-R Y-S")
    expect(heading(page)).to_contain_text("Turn 85")


def test_another_site_may_frame_the_embed_and_keys_go_to_the_one_in_focus(
    site, open_page, tmp_path
):
    frames = "".join(
        f'<iframe src="{site.url}/games/2/embed/?turn={n}" width=900 height=500></iframe>'
        for n in (13, 60)
    )
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frames}')
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        page = open_page(f"http://localhost:{host.server_port}/")
        host.shutdown()
    first, second = (frame.content_frame for frame in page.locator("iframe").all())
    assert first.locator(".board").bounding_box()["width"] > 450
    second.locator(".board").click()
    page.keyboard.press("ArrowDown")
    expect(heading(second)).to_contain_text("Turn 61")
    expect(heading(first)).to_contain_text("Turn 13")


def test_a_phone_shows_board_score_controls_and_comment_and_takes_a_swipe(open_page):
    page = open_page("/games/2/?turn=25", **PHONE)
    for part in (".board", ".plate.white", ".plate.black", ".controls", ".jumps", ".account h2"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    touch = page.context.new_cdp_session(page)
    for kind, x in (
        ("touchStart", 280),
        ("touchMove", 200),
        ("touchMove", 100),
        ("touchEnd", None),
    ):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x, "y": 300}] if x else []},
        )
    page.wait_for_url(re.compile("turn=25&phase=play"))


def test_french_by_the_browser_and_english_and_dark_by_the_switches(open_page):
    page = open_page("/games/2/?turn=12&phase=play", locale="fr-FR")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".account")).to_contain_text("Cloris bat la dame découverte en 19")
    page.get_by_role("button", name="English").click()
    page.get_by_role("link", name="Dark theme").click()
    expect(heading(page)).to_have_text("Turn 13: Cloris throws 5-2")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_arrow_keys_still_step_after_a_speed_is_chosen(open_page):
    page = open_page("/games/2/?turn=12&phase=play")
    page.get_by_text("Settings").click()
    speed = page.get_by_label("Speed of the autoplay")
    speed.focus()
    speed.select_option("2")
    page.keyboard.press("ArrowRight")
    expect(heading(page)).to_contain_text("Turn 13")
    expect(speed).to_have_value("2")


def test_the_evaluator_is_off_until_asked_for_and_then_remembered(open_page):
    page = open_page("/games/2/?turn=13")
    expect(page.get_by_role("img", name="Trous won, turn by turn")).to_be_visible()
    expect(page.locator(".opinion")).to_have_count(0)
    page.get_by_role("button", name="Computer’s opinion").click()
    page.reload()
    expect(page.get_by_role("img", name="Damon’s chance of winning")).to_be_visible()


def test_worst_play_goes_to_a_blunder_and_then_to_the_next_worst(open_page):
    page = open_page("/games/2/")
    page.get_by_role("button", name="Worst play").click()
    expect(page.locator(".opinion")).to_contain_text("Blunder")
    worst = heading(page).text_content()
    page.get_by_role("button", name="Worst play").click()
    expect(heading(page)).not_to_have_text(worst)
    expect(page.locator(".opinion")).to_contain_text("It was better to")


def test_a_term_opens_in_place(open_page):
    page = open_page("/games/2/?turn=13")
    page.get_by_role("link", name="rest corner").click()
    expect(page.get_by_role("dialog")).to_contain_text("twelfth point")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowDown")
    expect(heading(page)).to_contain_text("Turn 14")


def test_share_cites_the_turn_on_the_board(open_page):
    page = open_page("/games/2/?turn=12&phase=play")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#citation")).to_contain_text("turn=13")
    expect(page.locator("#embed")).to_contain_text("turn=13")
    expect(page.get_by_role("link", name="Print as a booklet")).to_be_visible()


def test_a_failed_request_says_so_until_one_succeeds(open_page):
    page = open_page("/games/2/?turn=13", tolerating="Failed to load")
    page.route("**/analysis/**", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="List every play and throw").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.get_by_role("link", name="List every play and throw").click()
    expect(page.locator(".throws button")).to_have_count(21)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_replay_recovers_when_its_scenes_fail_to_load(open_page):
    page = open_page("/games/2/?turn=13", tolerating="Failed to load")
    page.route("**/scenes/**", lambda route: route.fulfill(status=503))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.unroute("**/scenes/**")
    expect(page.locator("[data-replay=ready]")).to_be_visible()


def test_the_embed_fits_a_narrow_frame(open_page):
    page = open_page("/games/2/embed/?turn=54", viewport={"width": 320, "height": 600})
    for part in (".board", ".controls", ".account"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
