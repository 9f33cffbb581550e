"""The explorer's page."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from engine.evaluation.advice import Choice, Outlook
from engine.findings import LawError
from engine.findings.wording import WORDS
from engine.laws.dice import THROWS
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import WHITE, Side
from engine.notation.writer import write_play
from engine.referee.state import State, Terms, state_at
from games.board import diagrams
from games.board.geometry import Table
from games.board.scenes import scene
from games.errors import Refusal, in_words
from games.explorer import queries
from games.explorer.forms import PositionForm
from games.explorer.lookup import PositionReport, look_up
from games.http import caching, costly
from games.http.requests import number
from games.http.responses import download
from games.labels.opinions import percent
from games.labels.titles import CHANCE_TITLES, jan_titles
from games.labels.turns import in_readers_words
from games.models import Game

_PLAY_LINK = '<a href="{}">{} <small>{}</small></a>'


class Onward(NamedTuple):
    """A play, the address of the position that it leads to, and its chance of winning."""

    url: str
    play: str
    chance: str


class PlayRow(NamedTuple):
    """A line of the table. `made` and `games_url` are empty for a play that nobody made."""

    onward: Onward
    made: queries.Choice | None = None
    games_url: str = ""


@caching.of_archive
@costly.guarded
def explorer(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    if not form.is_valid():
        context = {
            "form": form,
            "board": diagrams.of_position(Position(), WHITE),
            "scene": scene(Table(), Position()),
        }
        return render(request, "explorer/explorer.html", context, status=400)
    page, asked = max(number(request.GET, "page", 1), 1), form.cleaned_data
    found = look_up(asked, page)
    state, unranked = None, ""
    try:
        state = state_at(str(found.position), found.side, asked["score"])
    except LawError as error:
        unranked = "" if found.flaw else in_words(error)
    left = Game.objects.visible_to(request.user).filter(pk=number(request.GET, "game", 0)).first()
    lifted = ("simulated",) if asked["simulated"] != "exclude" else ()
    context = {
        "form": form,
        "report": found,
        "board": diagrams.of_position(found.position, found.side, asked["numbering"]),
        "scene": scene(Table(), found.position, found.side, state.score if state else Score()),
        "flaw": in_words(found.flaw) if found.flaw else unranked,
        "note": _(WORDS["optional-jans"]) if asked["rules"] else "",
        "chances": [
            (title, [found.chances[s][name] for s in Side])
            for name, title in CHANCE_TITLES.items()
            if any(own[name] for own in found.chances.values())
        ],
        "throws": _throws(found, state, asked),
        "turns": queries.occurrences(found.turns, asked["numbering"]),
        "left_out": left if left and not left.is_counted(*lifted) else None,
        "page": page,
    }
    return render(request, "explorer/explorer.html", context)


def _throws(
    found: PositionReport, state: State | None, asked: dict[str, Any]
) -> list[dict[str, Any]]:
    """For each throw: what it scores, the plays made in the archive, the best, and the others."""
    numbering, side, terms = asked["numbering"], found.side, Terms(frozenset(asked["rules"]))
    kept = {"simulated": asked["simulated"], "rules": asked["rules"], "numbering": numbering.name}
    path = reverse("explorer", query=kept)

    def link(position: Position, thrower: Side, score: object = asked["score"]) -> str:
        # Figures, colons and slashes need no escaping.
        return f"{path}&side={thrower}&position={position}&score={score}".replace(" ", "+")

    def onward(choice: Choice) -> tuple[Position, Onward]:
        after, play = choice.after, in_readers_words(write_play(choice.play, side, numbering))
        url = link(position := after.position, after.thrower, after.score)
        return position, Onward(url, play, percent(choice.wins))

    outlook = Outlook(state, terms) if state else None
    rows, analysed = [], {throw.dice: throw for throw in found.throws}
    for dice in THROWS:
        throw, chosen = analysed.get(dice), found.choices.get(str(dice), [])
        ranked = dict(map(onward, outlook.choices(dice) if outlook else ()))
        here = f"{link(found.position, side)}&dice={dice}"
        best, plays = next(iter(ranked), None), []
        for made in chosen:
            spelt = queries.spelt(made.play, side, numbering)
            unranked = Onward(link(made.position, made.thrower), spelt, "")
            games_url = f"{here}&after={made.after}#games"
            plays.append(PlayRow(ranked.pop(made.position, unranked), made, games_url))
        if best in ranked:
            plays.append(PlayRow(ranked.pop(best)))
        if len(ranked) == 1:  # Folding it away would save no room.
            plays.append(PlayRow(ranked.popitem()[1]))
        rows.append(
            {
                "dice": str(dice),
                "throw": throw,
                "jans": jan_titles(throw.jans) if throw else "",
                "plays": plays,
                "others": format_html_join(" ", _PLAY_LINK, ranked.values()),
                "other_count": len(ranked),
            }
        )
    return rows


def diagram(request: HttpRequest) -> StreamingHttpResponse:
    if not (form := PositionForm(request.GET)).is_valid():
        raise Refusal.of_form(form)
    svg = diagrams.of_position(
        *(form.cleaned_data[name] for name in ("position", "side", "numbering")), standalone=True
    )
    return download([svg], "position.svg", "image/svg+xml")
