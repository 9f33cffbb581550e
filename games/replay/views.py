"""The replay, and the other ways to look at one game."""

from typing import Any

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from engine.notation.writer import numbering_of, write_turn
from engine.referee.game import replay
from games.archive.details import details
from games.models import Game, Revision, Verdict
from games.replay import diagrams
from games.replay.alternatives import alternatives
from games.replay.chart import score_chart
from games.replay.geometry import Table
from games.replay.glossary import TERMS
from games.replay.story import Story
from games.web.requests import numbering_asked, revision_asked, visible_game
from games.web.responses import download


def _story(request: HttpRequest, revision: Revision) -> Story:
    judged = replay(revision.record())
    numbering = numbering_asked(request, numbering_of(judged.record))
    return Story(judged, numbering, Table(turned=request.GET.get("flip") == "1")).tell()


def _moment_asked(request: HttpRequest, story: Story) -> int | None:
    label = request.GET.get("turn", "")
    return story.find("" if label == "0" else label, request.GET.get("phase", ""))


def _alternatives(story: Story, index: int) -> dict[str, Any] | None:
    step = story.moments[index]["step"]
    return (
        alternatives(story, story.game.turns[step - 1])
        if 0 < step <= len(story.game.turns)
        else None
    )


def _viewer(request: HttpRequest, story: Story) -> dict[str, Any]:
    """What the replay and the embed both show."""
    asked = _moment_asked(request, story)
    index, last = asked or 0, len(story.moments) - 1
    moment = story.moments[index]
    stops = {"first": 0, "back": max(index - 1, 0), "next": min(index + 1, last), "last": last}
    kept = {name: request.GET[name] for name in ("rev", "numbering", "flip") if name in request.GET}
    sides = [
        {"side": side.value, "name": name, "score": moment["score"][n]}
        for n, (side, name) in enumerate(story.narrator.names.items())
    ]
    return {
        "story": story,
        "moment": moment,
        "step": story.steps[moment["step"]],
        "no_such_turn": asked is None,
        "board": diagrams.of_moment(story, index),
        "plates": sides if story.table.turned else sides[::-1],
        "links": {name: story.address(at, kept) for name, at in stops.items()},
        "turn_list": story.turn_list(moment["step"], kept),
        "data": {
            "index": index,
            "moments": story.moments,
            "steps": [{"label": s.label, "html": s.html, "events": s.events} for s in story.steps],
        },
    }


def game(request: HttpRequest, pk: int) -> HttpResponse:
    if Game.objects.editable_by(request.user).filter(pk=pk).exclude(deleted=None).exists():
        return redirect("manage", pk)
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    if shown.status == Verdict.WAITING and revision.number == shown.revision:
        return render(request, "replay/waiting.html", {"game": shown, "revision": revision})
    story = _story(request, revision)
    context = _viewer(request, story) | details(request, shown, revision, story)
    context["chart"] = score_chart(story.game, _("The score over the game"))
    context["explore"] = story.explorer_query(context["moment"])
    if "analysis" in request.GET:
        context["analysis"] = _alternatives(story, context["data"]["index"])
    return render(request, "replay/game.html", context)


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    shown = visible_game(request, pk)
    story = _story(request, revision_asked(request, shown))
    return render(request, "replay/embed.html", {"game": shown, **_viewer(request, story)})


def _at_moment(request: HttpRequest, pk: int) -> tuple[Game, Story, int]:
    shown = visible_game(request, pk)
    story = _story(request, revision_asked(request, shown))
    if (index := _moment_asked(request, story)) is None:
        raise Http404
    return shown, story, index


def analysis(request: HttpRequest, pk: int) -> HttpResponse:
    _shown, story, index = _at_moment(request, pk)
    return render(request, "replay/_analysis.html", {"analysis": _alternatives(story, index)})


def diagram(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    shown, story, index = _at_moment(request, pk)
    name = f"{shown} {request.GET.get('turn', '0')}.svg"
    return download([diagrams.of_moment(story, index, standalone=True)], name, "image/svg+xml")


def book(request: HttpRequest, pk: int) -> HttpResponse:
    """The game as a book sets it, with a diagram at each trou and each fault."""
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    story = _story(request, revision)
    turns = []
    for step, judged in zip(story.steps[1:], story.game.turns, strict=False):
        drawn = {"trou", "fault"}.intersection(step.events)
        turns.append(
            {
                "line": write_turn(judged.turn._replace(comments=()), story.numbering),
                "number": judged.turn.number,
                "html": step.html if judged.jans or judged.findings or judged.turn.comments else "",
                "releve": judged.before.releve if "releve" in step.events else 0,
                "board": diagrams.of_moment(story, story.find(step.label) or 0) if drawn else "",
            }
        )
    context = {"story": story, "turns": turns, "start": diagrams.of_moment(story, 0)}
    return render(request, "replay/print.html", context | details(request, shown, revision, story))


def glossary(request: HttpRequest) -> HttpResponse:
    terms = [(term, diagrams.illustration(term)) for term in TERMS]
    return render(request, "replay/glossary.html", {"terms": terms})
