"""The print view: a game as a book sets it, with a diagram at each trou and each fault."""

from collections.abc import Iterator
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.referee.turn import JudgedTurn
from games.http import caching, costly
from games.http.requests import revision_asked, visible_game
from games.labels.apparatus import Comment, comments_shown
from games.replay.details import details
from games.replay.telling import Teller
from games.replay.timeline import Timeline
from games.replay.views import main_line

# A diagram weighs about 13 kB, so a longer game is printed in parts.
TURNS_IN_A_PART = 300


class VariationLine(NamedTuple):
    text: str
    comments: list[Comment]


class PrintedTurn(NamedTuple):
    """A turn as the booklet sets it. A part that it does not have is empty.

    `score` is the score after the turn, if the turn changed it. `releve` is the number of the
    relevé that it opens.
    """

    number: int
    line: str
    account: str
    score: str
    variations: list[VariationLine]
    releve: int
    board: str
    numbering: str


@caching.of_game_for_all
@costly.guarded
def booklet(request: HttpRequest, pk: int) -> HttpResponse:
    shown = visible_game(request, pk)
    revision = revision_asked(request, shown)
    timeline = main_line(request, shown, revision)
    teller, game = Teller(timeline), timeline.game
    steps = list(enumerate(game.turns, 1))
    part = Paginator(steps, TURNS_IN_A_PART).get_page(request.GET.get("part"))
    context = {
        "timeline": timeline,
        "part": part,
        "turns": [_printed(teller, step, judged) for step, judged in part],
        "start": timeline.board(0),
        "start_score": timeline.narrator.standing(game.start.score),
        "start_numbering": timeline.narrator.whose_numbering(game.start.thrower),
        "comments": comments_shown(game.record.comments, timeline.facsimile),
        "stop": timeline.fault and not part.has_next() and teller.step(len(steps) + 1),
    }
    return render(
        request, "replay/print.html", context | details(request, shown, revision, timeline)
    )


def _printed(teller: Teller, step: int, judged: JudgedTurn) -> PrintedTurn:
    timeline, narrator, turn = teller.timeline, teller.narrator, judged.turn
    events = timeline.steps[step].events
    is_told = judged.jans or judged.marks or judged.findings or turn.comments
    is_drawn = "trou" in events or "fault" in events
    return PrintedTurn(
        number=turn.number,
        line=narrator.line(turn),
        account=teller.turn(judged) if is_told else "",
        score=narrator.standing(judged.after.score) if judged.marks else "",
        variations=list(_variation_lines(timeline, step)),
        releve=judged.before.releve if "releve" in events else 0,
        board=timeline.board(2 * step - 1) if is_drawn else "",
        numbering=narrator.whose_numbering(turn.side),
    )


def _variation_lines(line: Timeline, step: int) -> Iterator[VariationLine]:
    """Yield the turns of each variation of a step, between brackets."""
    for branch in line.branches(step):
        last = len(branch.game.turns)
        for n, judged in enumerate(branch.game.turns, 1):
            opens, closes = "(" if n == 1 else "", ")" if n == last else ""
            yield VariationLine(
                opens + line.narrator.line(judged.turn) + closes,
                comments_shown(judged.turn.comments, line.facsimile),
            )
            yield from _variation_lines(branch, n)
