"""For editors of texts: a citation to download, and two copies side by side."""

from itertools import zip_longest

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from rapidfuzz.distance import Levenshtein

from engine.notation.record import Turn
from engine.notation.writer import numbering_of
from engine.referee.game import in_moves
from games.archive import copies
from games.http import caching, costly
from games.http.requests import number, revision_asked, visible_game
from games.http.responses import download
from games.labels.turns import turn_text
from games.replay import citations
from games.replay.views import line_asked, main_line


def cite(request: HttpRequest, pk: int, form: str = "bib") -> StreamingHttpResponse:
    """`form` is the file's extension."""
    game = visible_game(request, pk)
    revision = revision_asked(request, game)
    timeline = main_line(request, game, revision, reveal=True)
    if form not in citations.FORMATS or line_asked(request, timeline)[1] is None:
        raise Http404
    citation = citations.cite(request, game, revision, timeline.game.record)
    write, content_type = citations.FORMATS[form]
    return download([write(citation)], f"{citation.key}.{form}", content_type)


@caching.of_archive
@costly.guarded
def compare(request: HttpRequest, pk: int) -> HttpResponse:
    """Turns are paired by what was thrown and played, so that one left out shifts nothing."""
    game = visible_game(request, pk)
    linked = copies.linked(game, request.user)
    other = (
        get_object_or_404(linked.filter(pk=number(request.GET, "with")))
        if "with" in request.GET
        else linked.first()
    )
    rows = []
    if other:
        records = [in_moves(each.current_revision().record()) for each in (game, other)]
        numbering, (own, theirs) = numbering_of(records[0]), (record.turns for record in records)

        def cell(turn: Turn | None) -> tuple[int, str] | None:
            return turn and (turn.number, turn_text(turn, numbering))

        throws = ([hash(turn[1:4]) for turn in turns] for turns in (own, theirs))
        for change in Levenshtein.opcodes(*throws):
            ours, others = (
                own[change.src_start : change.src_end],
                theirs[change.dest_start : change.dest_end],
            )
            for one, two in zip_longest(ours, others):
                rows.append((cell(one), cell(two), not (one and two) or one[1:5] != two[1:5]))
    context = {
        "game": game,
        "other": other,
        "rows": rows,
        "differences": sum(row[2] for row in rows),
    }
    return render(request, "replay/compare.html", context)
