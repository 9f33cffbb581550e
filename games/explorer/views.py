"""The explorer's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from engine.analysis import Play
from engine.laws.dice import THROWS
from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from engine.notation.order import next_thrower
from games.board import diagrams
from games.board.geometry import Table
from games.board.scenes import scene
from games.errors import Refusal, in_words
from games.explorer.forms import PositionForm
from games.explorer.lookup import PositionReport, look_up
from games.http import caching
from games.http.requests import number
from games.http.responses import download
from games.labels.titles import jan_titles

_CHANCES = {
    "hit": _("To hit"),
    "false_hit": _("To hit falsely"),
    "corner_hit": _("To hit the coin"),
    "fill": _("To fill"),
    "conserve": _("To conserve"),
    "take_corner": _("To take the coin"),
}


@caching.of_archive
def explorer(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    if not form.is_valid():
        context = {
            "form": form,
            "board": diagrams.of_position(Position(), WHITE),
            "scene": scene(Table(), Position()),
        }
        return render(request, "explorer/explorer.html", context, status=400)
    page = max(number(request.GET, "page", 1), 1)
    found = look_up(form.cleaned_data, page)
    context = {
        "form": form,
        "report": found,
        "board": diagrams.of_position(found.position, found.side),
        "scene": scene(Table(), found.position, found.side),
        "flaw": found.flaw and in_words(found.flaw),
        "chances": [
            (title, [found.chances[s][name] for s in Side])
            for name, title in _CHANCES.items()
            if found.chances
        ],
        "throws": _throws(
            found, {name: form.cleaned_data[name] for name in ("simulated", "rules")}
        ),
        "page": page,
    }
    return render(request, "explorer/explorer.html", context)


def _throws(found: PositionReport, kept: dict[str, Any]) -> list[dict[str, Any]]:
    """For each throw: what it scores, the plays chosen in the archive, and the other legal ones."""
    path, checkers = reverse("explorer", query=kept), sum(found.position.seen_by(found.side).mine)

    def link(position: Position, side: Side) -> str:
        stacks = str(position).replace(" ", "+")  # Figures, colons and a slash need no escaping.
        return f"{path}&side={side}&position={stacks}"

    def onward(play: Play) -> tuple[str, str]:
        side = next_thrower(found.side, play.moves, checkers)
        return link(Position() if side is found.side else play.position, side), str(play)

    rows, analysed = [], {throw.dice: throw for throw in found.throws}
    for dice in THROWS:
        throw, choices = analysed.get(dice), found.choices.get(str(dice), [])
        here, seen = (
            f"{link(found.position, found.side)}&dice={dice}",
            {c.position for c in choices},
        )
        others = [play for play in (throw.plays if throw else ()) if play.position not in seen]
        rows.append(
            {
                "dice": str(dice),
                "throw": throw,
                "jans": jan_titles(throw.jans) if throw else "",
                "choices": [
                    (c, link(c.position, c.thrower), f"{here}&after={c.after}#games")
                    for c in choices
                ],
                "others": format_html_join(" ", '<a href="{}">{}</a>', map(onward, others)),
            }
        )
    return rows


def diagram(request: HttpRequest) -> StreamingHttpResponse:
    if not (form := PositionForm(request.GET)).is_valid():
        raise Refusal.of_form(form)
    svg = diagrams.of_position(
        form.cleaned_data["position"], form.cleaned_data["side"], standalone=True
    )
    return download([svg], "position.svg", "image/svg+xml")
