"""The guard on costly work for callers who have no account."""

import threading
from contextlib import ExitStack

import pytest
from django.http import HttpResponse
from django.urls import path
from rest_framework.authtoken.models import Token
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.base import Costly
from games.http import costly
from tests.samples import opening
from trictrac_site import urls


class Judge(APIView):
    authentication_classes = permission_classes = []
    throttle_classes = [Costly]

    def post(self, request):
        costly.limit_text(request, request.data["text"])
        return Response({})


@costly.guarded
def page(request):
    costly.limit_turns(request, int(request.GET.get("turns", 0)))
    return HttpResponse()


urlpatterns = [path("api/v1/judge/", Judge.as_view()), path("page/", page), *urls.urlpatterns]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture(autouse=True)
def _new_share(monkeypatch, settings):
    threads = settings.COSTLY_THREADS
    monkeypatch.setattr(costly, "share", costly.Share(threads, at_once=threads))


@pytest.fixture
def all_threads_taken(settings):
    with ExitStack() as places:
        for n in range(settings.COSTLY_THREADS):
            places.enter_context(costly.share.enter(f"visitor {n}"))
        yield


def test_a_visitor_may_not_send_a_long_text(stranger):
    text = "x" * costly.MOST_CHARACTERS
    stranger.api("judge/", {"text": text})
    assert "40000 characters" in stranger.api("judge/", {"text": text + "x"}, status=413)["text"][0]


def test_a_large_request_is_refused_before_it_is_parsed(stranger):
    assert "256 kB" in stranger.api("judge/", "{" * 300_000, status=413)["detail"]


def test_a_visitor_is_told_that_a_game_is_too_long(stranger, owner):
    assert "601 turns" in stranger.text("/page/?turns=601", status=413)
    assert owner.get("/page/?turns=601").status_code == 200


def test_an_account_lifts_the_guard(owner, stranger, all_threads_taken):
    long = {"text": "x" * 300_000}
    assert owner.api("judge/", long) == {}
    stranger.defaults["HTTP_AUTHORIZATION"] = f"Token {Token.objects.create(user=owner.user)}"
    assert stranger.api("judge/", long) == {}


def test_a_wrong_token_is_no_account(stranger, all_threads_taken):
    stranger.defaults["HTTP_AUTHORIZATION"] = "Token wrong"
    assert "busy" in stranger.api("judge/", {"text": ""}, status=429)["detail"]


def test_ordinary_pages_answer_while_the_share_is_taken(stranger, soumille, all_threads_taken):
    refused = stranger.get("/page/")
    assert (refused.status_code, refused["Retry-After"]) == (429, "2")
    for address in ("/", "/healthz", "/games/", soumille.get_absolute_url()):
        assert stranger.get(address).status_code == 200


def test_any_page_of_a_long_text_is_costly(stranger, owner, all_threads_taken):
    game = owner.add(opening() + "\n{" + "A long comment. " * 1000 + "}\n")
    assert stranger.get(game.get_absolute_url()).status_code == 429


def test_one_address_cannot_take_the_whole_share(stranger, settings):
    with ExitStack() as places:
        for _ in range(settings.COSTLY_THREADS * 2 // 3):
            places.enter_context(costly.share.enter("127.0.0.1"))
        assert stranger.get("/page/").status_code == 429
        assert stranger.get("/page/", REMOTE_ADDR="192.0.2.1").status_code == 200


def test_a_request_gives_up_when_its_turn_does_not_come(stranger, monkeypatch):
    monkeypatch.setattr(costly, "share", costly.Share(12, at_once=1))
    monkeypatch.setattr(costly, "_LONGEST_WAIT_SECONDS", 0)
    with costly.share.enter("another"):
        assert stranger.get("/page/").status_code == 429
    assert stranger.get("/page/").status_code == 200


def test_a_request_that_fails_gives_its_place_back(stranger):
    statuses = {stranger.get("/page/?turns=601").status_code for _ in range(20)}
    assert statuses == {413}


@pytest.mark.parametrize("address", ["/games/", "/games/1234/", "/standings/"])
def test_a_page_gives_back_its_place_for_drawing(stranger, monkeypatch, address):
    monkeypatch.setattr(costly, "_drawing", places := threading.BoundedSemaphore(1))
    stranger.get(address)
    assert places.acquire(blocking=False)


def test_a_page_is_drawn_even_if_no_place_comes_free(stranger, monkeypatch):
    monkeypatch.setattr(costly, "_drawing", places := threading.Semaphore(0))
    monkeypatch.setattr(costly, "_LONGEST_PAGE_WAIT_SECONDS", 0)
    assert stranger.get("/games/").status_code == 200
    assert not places.acquire(blocking=False)


def test_an_address_has_an_allowance_each_minute(stranger, settings, monkeypatch):
    class Clock:
        now, worked = 6015, 0

        def time(self):
            return self.now

        def thread_time(self):
            self.worked += 20
            return self.worked

    settings.COSTLY_SECONDS_A_MINUTE = 30
    monkeypatch.setattr(costly, "time", clock := Clock())
    answers = [stranger.get("/page/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[-1]["Retry-After"] == "45"
    assert stranger.get("/page/", REMOTE_ADDR="192.0.2.1").status_code == 200
    clock.now += 45
    assert stranger.get("/page/").status_code == 200


@pytest.mark.parametrize("address", ["/account/login/", "/admin/login/"])
def test_passwords_are_checked_in_a_share_of_their_own(
    stranger, monkeypatch, all_threads_taken, address
):
    monkeypatch.setattr(costly, "sign_in_share", costly.Share(1, at_once=1))
    form = {"username": "marie", "password": "wrong"}
    assert stranger.post(address, form).status_code == 200
    with costly.sign_in_share.enter("another"):
        assert stranger.post(address, form).status_code == 429


COSTLY_PAGES = [
    *(f"/games/{{}}/{part}" for part in ("print/", "board.png", "analysis/", "compare/")),
    *("/games/{}/history/", "/games/export.csv", "/stats/", "/stats/jans.csv", "/stats/list/"),
    *("/explorer/", "/explorer/patterns/", "/api/v1/schema/", "/api/v1/explorer/"),
    *("/api/v1/games/{}/turns/", "/api/v1/games/{}/review/", "/api/v1/games/export/"),
    *("/api/v1/stats/jans/", "/api/v1/advice/"),
    *("/standings/", "/standings.csv", "/api/v1/standings/"),
]


def test_every_costly_route_is_guarded(soumille, stranger, all_threads_taken):
    answers = {page: stranger.get(page.format(soumille.pk)) for page in COSTLY_PAGES}
    answers |= {route: stranger.post(route) for route in ("/api/v1/editor/", "/api/v1/study/")}
    assert [route for route, answer in answers.items() if answer.status_code != 429] == []
