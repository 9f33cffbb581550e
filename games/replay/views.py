"""The replay, and the other ways to look at one game."""

import hashlib
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from engine.laws.board import Board
from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from engine.notation.record import Record
from engine.notation.writer import numbering_of
from engine.referee.edition import NONE_ADDED, added_checkers
from engine.referee.game import RULES_VERSION, replay
from games.board import pictures
from games.board.geometry import Table
from games.catalogue.players import meets_himself
from games.derived import reviews
from games.errors import Refusal
from games.http import caching, costly
from games.http.requests import numbering_asked, revision_asked, visible_game
from games.http.responses import download
from games.models import Game, Review, Revision, Verdict
from games.replay import exercises, opinion, rollouts
from games.replay.alternatives import alternatives
from games.replay.chart import score_graph
from games.replay.details import details, link_preview
from games.replay.listing import turn_list
from games.replay.telling import Teller
from games.replay.timeline import Timeline

# Any new installation may tell the scenes in other words.
_EDITION = RULES_VERSION, max(f.stat().st_mtime for f in Path(__file__).parent.glob("*.py"))


_KEPT = ("rev", "numbering", "flip", "answer", "in")


def is_hidden(request: HttpRequest, record: Record) -> bool:
    """An exercise keeps its answer until an address asks for it, or for a turn."""
    return record.kind == "exercise" and not {"answer", "turn", "branch"} & request.GET.keys()


def main_line(
    request: HttpRequest, game: Game, revision: Revision, *, reveal: bool = False
) -> Timeline:
    record = revision.record()
    judged = replay(record)
    if hidden := is_hidden(request, record) and not reveal:
        tags = tuple(tag for tag in record.tags if tag.name not in ("Chances", "Result"))
        posed = record._replace(tags=tags, entries=())
        judged = judged._replace(record=posed, turns=(), findings=(), notices=())
    numbering, table = (
        numbering_asked(request, numbering_of(record)),
        Table(request.GET.get("flip") == "1"),
    )
    timeline = Timeline(judged, numbering, table, game.source.facsimile_at if game.source else None)
    timeline.posed = record.turns[0].dice if hidden and record.turns else None
    if (added := added_checkers(record)) != NONE_ADDED:
        timeline.added = added
    return timeline


def line_asked(request: HttpRequest, main: Timeline) -> tuple[Timeline, int | None]:
    """The variation or the main line that the address names, and the moment in it, if any."""
    if not (line := main.branch_named(request.GET.get("branch", ""))):
        return main, None
    if "turn" not in request.GET and (line.branch or "show" in request.GET):
        return line, min(1, line.last)
    label = request.GET.get("turn", "")
    return line, line.find("" if label == "0" else label, request.GET.get("phase", ""))


def _alternatives(timeline: Timeline, index: int) -> dict[str, Any] | None:
    judged = timeline.steps[timeline.moment(index)["step"]].judged
    return judged and alternatives(timeline, judged)


def _viewer(request: HttpRequest, revision: Revision, main: Timeline) -> dict[str, Any]:
    """What the replay and the embed both show."""
    timeline, asked = line_asked(request, main)
    index, last = asked or 0, timeline.last
    moment, record = timeline.moment(index), main.game.record
    stops = {"first": 0, "back": max(index - 1, 0), "next": min(index + 1, last), "last": last}
    kept = {name: request.GET[name] for name in _KEPT if name in request.GET}
    if record.kind == "exercise" and not is_hidden(request, record):
        kept["answer"] = "1"
    in_branch = kept | ({"branch": timeline.branch} if timeline.branch else {})
    sides = [
        {"side": side.value, "name": name, "score": moment["score"][n]}
        for n, (side, name) in enumerate(timeline.narrator.names.items())
    ]
    pinned = kept | {"rev": str(revision.number)}
    return {
        "timeline": timeline,
        "main": main,
        "moment": moment,
        "step": timeline.steps[moment["step"]],
        "account": Teller(timeline).step(moment["step"]),
        "no_such_turn": asked is None,
        "hidden": is_hidden(request, record),
        "kept": kept,
        "answer_link": "?" + urlencode(kept | {"answer": "1"}) + "&show=1",
        "board": timeline.board(index),
        "numberings": {side.value: timeline.narrator.whose_numbering(side) for side in Side},
        "plates": sides if timeline.table.turned else sides[::-1],
        "links": {name: timeline.address(at, in_branch) for name, at in stops.items()},
        "rows": lambda: turn_list(
            main, f"&{urlencode(kept)}" if kept else "", (timeline.branch, moment["step"])
        ),
        "data": {
            "index": index,
            "branch": timeline.branch,
            "answer": "answer" in kept,
            "scenes": reverse("game-scenes", args=[revision.game_id], query=pinned),
        },
    }


@caching.of_game_for_all
def scenes(request: HttpRequest, pk: int) -> HttpResponse:
    """Every moment of a game or a variation, with which the page steps through it by itself."""
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    # They are the same for every reader who may see the game, and never change.
    asked = pk, revision.created, revision.number, get_language(), request.GET.urlencode()
    edition = _EDITION, shown.source and shown.source.facsimile_at("1")
    etag = f'W/"{hashlib.sha256(repr((asked, edition)).encode()).hexdigest()[:32]}"'
    if unchanged := get_conditional_response(request, etag):
        return unchanged
    timeline = line_asked(request, main_line(request, shown, revision))[0]
    teller, parent = Teller(timeline), timeline.parent
    steps = [
        {"label": step.label, "html": teller.step(n), "events": step.events}
        for n, step in enumerate(timeline.steps)
    ]
    line = {
        "moments": list(map(timeline.moment, range(timeline.last + 1))),
        "steps": steps,
        "parent": parent and {"branch": parent[0].branch, "step": parent[1]},
    }
    return JsonResponse(line, headers={"ETag": etag, "Cache-Control": "private, no-cache"})


@csrf_exempt  # Anyone may ask, and it changes only the order of the work.
def review(request: HttpRequest, pk: int) -> HttpResponse:
    """The evaluator's opinion of each step. While there is none, POST asks for it."""
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    timeline = main_line(request, shown, revision)
    if revision.number != shown.revision or opinion.obstacle(timeline.game):
        return JsonResponse({})
    if found := reviews.stored(shown):
        told = _told(request, timeline, found, revision)
        _add_rollouts(request, shown, timeline, found, told["steps"])
        return JsonResponse(told | {"token": request.user.is_authenticated and get_token(request)})
    if request.method == "POST":
        reviews.ask(shown)
    return JsonResponse({}, status=202)


def _told(
    request: HttpRequest, timeline: Timeline, found: Review, revision: Revision
) -> dict[str, Any]:
    """Return the review in words. Counting the throws of its reasons is slow, so it is shared."""

    def tell() -> dict[str, Any]:
        costly.admit(request)
        return opinion.of_game(timeline, found)

    view = get_language(), timeline.numbering.name, timeline.table, len(timeline.steps)
    asked = "review", revision.pk, revision.created, found.white, found.black, view
    return caching.until_games_change(asked, tell)


def _add_rollouts(
    request: HttpRequest, shown: Game, timeline: Timeline, found: Review, steps: list[Any]
) -> None:
    """Give each turn its kept rollout, or the offer of one. Only an error invites to sign in."""
    kept = {each.question: each for each in shown.rollouts.all()}
    for step, (judged, row) in enumerate(zip(timeline.game.turns, found.turns, strict=False), 1):
        rollout = kept.get(rollouts.question(judged, timeline.game.terms)) if kept else None
        if rollout or row["grade"] or (request.user.is_authenticated and not row["forced"]):
            steps[step]["rollout"] = rollouts.panel(request, shown, timeline, step, rollout)
            steps[step]["rolloutAddress"] = rollouts.address(shown, timeline, step)


@require_http_methods(["GET", "POST"])
def rollout(request: HttpRequest, pk: int) -> HttpResponse:
    """A turn's rollout, as a part of the replay. A signed-in reader asks for it with POST."""
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    timeline = main_line(request, shown, revision, reveal=True)
    step = ((timeline.find(request.GET.get("turn", "")) or 0) + 1) // 2
    if not (judged := timeline.steps[step].judged):
        raise Http404
    if request.method == "POST":
        try:
            rollouts.ask(shown, revision, timeline, step, request.user)
        except Refusal as refusal:
            return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    found = shown.rollouts.filter(question=rollouts.question(judged, timeline.game.terms)).first()
    return JsonResponse({"html": rollouts.panel(request, shown, timeline, step, found)})


@caching.of_game
def game(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        shown = visible_game(request, pk)
    except Http404:  # Whoever may bring back a deleted game is shown how.
        if Game.objects.editable_by(request.user).filter(pk=pk).exists():
            return redirect("manage", pk)
        raise
    revision = revision_asked(request, shown)
    if shown.status == Verdict.WAITING and revision.number == shown.revision:
        return render(request, "replay/waiting.html", {"game": shown, "revision": revision})
    if exercises.has_own_page(request, shown, revision):
        timeline = main_line(request, shown, revision, reveal=True)
        return exercises.page(request, shown, revision, timeline)
    timeline = main_line(request, shown, revision)
    context = _viewer(request, revision, timeline) | details(request, shown, revision, timeline)
    context["meets_himself"] = meets_himself(shown)
    if timeline.game.record.kind == "result":
        return render(request, "replay/result.html", context)
    context["obstacle"] = opinion.obstacle(timeline.game)
    context["reviewed"] = not context["obstacle"] and revision.number == shown.revision
    context["link_preview"] = link_preview(request, shown, timeline)
    context["graph"] = timeline.last > 2 and score_graph(timeline.game)
    position = Position.of(Board.from_key(context["moment"]["scene"]["board"]), WHITE)
    side, score = context["moment"]["to_throw"], context["moment"]["standing"]
    explored = {"position": position, "side": side, "score": score}
    context["explore"] = urlencode(explored | {"numbering": timeline.numbering.name, "game": pk})
    if "analysis" in request.GET:
        context["analysis"] = _alternatives(context["timeline"], context["data"]["index"])
    return render(request, "replay/game.html", context)


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@caching.of_game_for_all
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    context = {"game": shown, **_viewer(request, revision, main_line(request, shown, revision))}
    return render(request, "replay/embed.html", context)


def _at_moment(request: HttpRequest, pk: int) -> tuple[Game, Timeline, int]:
    shown = visible_game(request, pk)
    timeline, index = line_asked(request, main_line(request, shown, revision_asked(request, shown)))
    if index is None:
        raise Http404
    return shown, timeline, index


@caching.of_game_for_all
@costly.guarded
def analysis(request: HttpRequest, pk: int) -> HttpResponse:
    _shown, timeline, index = _at_moment(request, pk)
    return render(request, "replay/_analysis.html", {"analysis": _alternatives(timeline, index)})


def diagram(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    shown, timeline, index = _at_moment(request, pk)
    name = f"{shown} {request.GET.get('turn', '0')}.svg"
    return download([timeline.board(index, standalone=True)], name, "image/svg+xml")


@caching.of_game_for_all
@costly.guarded
def picture(request: HttpRequest, pk: int) -> HttpResponse:
    _shown, timeline, index = _at_moment(request, pk)
    return HttpResponse(pictures.png(timeline.board(index, standalone=True)), "image/png")
