"""The replay, and the other ways to look at one game."""

import hashlib
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from engine.laws.board import Board
from engine.laws.position import Position
from engine.laws.side import WHITE
from engine.notation.writer import numbering_of, write_turn
from engine.referee.game import RULES_VERSION, replay
from games.board import diagrams, pictures
from games.board.geometry import Table
from games.http import caching
from games.http.requests import numbering_asked, revision_asked, visible_game
from games.http.responses import download
from games.labels.glossary import TERMS
from games.models import Game, Revision, Verdict
from games.replay.alternatives import alternatives
from games.replay.chart import score_chart
from games.replay.details import details, link_preview
from games.replay.telling import Teller
from games.replay.timeline import Timeline

# Any new installation may tell the scenes in other words.
_EDITION = RULES_VERSION, max(f.stat().st_mtime for f in Path(__file__).parent.glob("*.py"))


def _timeline(request: HttpRequest, revision: Revision) -> Timeline:
    judged = replay(revision.record())
    numbering = numbering_asked(request, numbering_of(judged.record))
    return Timeline(judged, numbering, Table(turned=request.GET.get("flip") == "1"))


def _moment_asked(request: HttpRequest, timeline: Timeline) -> int | None:
    label = request.GET.get("turn", "")
    return timeline.find("" if label == "0" else label, request.GET.get("phase", ""))


def _alternatives(timeline: Timeline, index: int) -> dict[str, Any] | None:
    judged = timeline.steps[timeline.moment(index)["step"]].judged
    return judged and alternatives(timeline, judged)


def _viewer(request: HttpRequest, revision: Revision, timeline: Timeline) -> dict[str, Any]:
    """What the replay and the embed both show."""
    asked = _moment_asked(request, timeline)
    index, last, teller = asked or 0, timeline.last, Teller(timeline)
    moment = timeline.moment(index)
    stops = {"first": 0, "back": max(index - 1, 0), "next": min(index + 1, last), "last": last}
    kept = {name: request.GET[name] for name in ("rev", "numbering", "flip") if name in request.GET}
    sides = [
        {"side": side.value, "name": name, "score": moment["score"][n]}
        for n, (side, name) in enumerate(timeline.narrator.names.items())
    ]
    scenes_url = reverse(
        "game-scenes", args=[revision.game_id], query=kept | {"rev": revision.number}
    )
    return {
        "timeline": timeline,
        "moment": moment,
        "step": timeline.steps[moment["step"]],
        "account": teller.step(moment["step"]),
        "no_such_turn": asked is None,
        "board": timeline.board(index),
        "plates": sides if timeline.table.turned else sides[::-1],
        "links": {name: timeline.address(at, kept) for name, at in stops.items()},
        "rows": teller.rows,
        "options": f"&{urlencode(kept)}" if kept else "",
        "data": {"index": index, "scenes": scenes_url},
    }


@caching.of_game
def scenes(request: HttpRequest, pk: int) -> HttpResponse:
    """Every moment of a game, with which the page steps through it by itself."""
    revision = revision_asked(request, visible_game(request, pk))
    # They are the same for every reader who may see the game, and never change.
    asked = pk, revision.created, revision.number, get_language(), request.GET.urlencode()
    etag = f'W/"{hashlib.sha256(repr((asked, _EDITION)).encode()).hexdigest()[:32]}"'
    if unchanged := get_conditional_response(request, etag):
        return unchanged
    timeline = _timeline(request, revision)
    teller = Teller(timeline)
    steps = [
        {"label": step.label, "html": teller.step(n), "events": step.events}
        for n, step in enumerate(timeline.steps)
    ]
    moments = list(map(timeline.moment, range(timeline.last + 1)))
    headers = {"ETag": etag, "Cache-Control": "private, no-cache"}
    return JsonResponse({"moments": moments, "steps": steps}, headers=headers)


@caching.of_game
def game(request: HttpRequest, pk: int) -> HttpResponse:
    if Game.objects.editable_by(request.user).filter(pk=pk).exclude(deleted=None).exists():
        return redirect("manage", pk)
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    if shown.status == Verdict.WAITING and revision.number == shown.revision:
        return render(request, "replay/waiting.html", {"game": shown, "revision": revision})
    timeline = _timeline(request, revision)
    context = _viewer(request, revision, timeline) | details(request, shown, revision, timeline)
    context["link_preview"] = link_preview(request, shown, timeline)
    context["chart"] = score_chart(timeline.game, _("The score over the game"))
    position = Position.of(Board.from_key(context["moment"]["scene"]["board"]), WHITE)
    context["explore"] = urlencode(
        {"position": str(position), "side": context["moment"]["to_throw"]}
    )
    if "analysis" in request.GET:
        context["analysis"] = _alternatives(timeline, context["data"]["index"])
    return render(request, "replay/game.html", context)


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@caching.of_game
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    context = {"game": shown, **_viewer(request, revision, _timeline(request, revision))}
    return render(request, "replay/embed.html", context)


def _at_moment(request: HttpRequest, pk: int) -> tuple[Game, Timeline, int]:
    shown = visible_game(request, pk)
    timeline = _timeline(request, revision_asked(request, shown))
    if (index := _moment_asked(request, timeline)) is None:
        raise Http404
    return shown, timeline, index


@caching.of_game
def analysis(request: HttpRequest, pk: int) -> HttpResponse:
    _shown, timeline, index = _at_moment(request, pk)
    return render(request, "replay/_analysis.html", {"analysis": _alternatives(timeline, index)})


def diagram(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    shown, timeline, index = _at_moment(request, pk)
    name = f"{shown} {request.GET.get('turn', '0')}.svg"
    return download([timeline.board(index, standalone=True)], name, "image/svg+xml")


@caching.of_game
def picture(request: HttpRequest, pk: int) -> HttpResponse:
    _shown, timeline, index = _at_moment(request, pk)
    return HttpResponse(pictures.png(timeline.board(index, standalone=True)), "image/png")


@caching.of_game
def book(request: HttpRequest, pk: int) -> HttpResponse:
    """The game as a book sets it, with a diagram at each trou and each fault."""
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    timeline = _timeline(request, revision)
    turns, teller = [], Teller(timeline)
    for n, judged in enumerate(timeline.game.turns, 1):
        step = timeline.steps[n]
        drawn = {"trou", "fault"}.intersection(step.events)
        turns.append(
            {
                "line": write_turn(judged.turn._replace(comments=()), timeline.numbering),
                "number": judged.turn.number,
                "html": teller.step(n)
                if judged.jans or judged.findings or judged.turn.comments
                else "",
                "releve": judged.before.releve if "releve" in step.events else 0,
                "board": timeline.board(2 * n - 1) if drawn else "",
            }
        )
    context = {
        "timeline": timeline,
        "turns": turns,
        "start": timeline.board(0),
        "stop": timeline.fault and teller.step(len(turns) + 1),
    }
    return render(
        request, "replay/print.html", context | details(request, shown, revision, timeline)
    )


@caching.of_archive
def glossary(request: HttpRequest) -> HttpResponse:
    terms = [(term, diagrams.illustration(term)) for term in TERMS]
    return render(request, "replay/glossary.html", {"terms": terms})
