"""The study board's pages. Each gives the one template and script a mode and a start."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.laws.position import Position
from engine.laws.side import WHITE
from engine.notation.record import Clauses, Record, Turn
from engine.notation.tags import write_tag
from engine.notation.writer import write_clauses, write_lines, write_play, write_turn
from games.archive import revisions
from games.board import diagrams
from games.editor import variations
from games.editor.transcription import Transcription
from games.errors import Refusal
from games.http.requests import (
    choice,
    editable_game,
    number,
    revision_asked,
    signed_in,
    visible_game,
)
from games.replay.timeline import Timeline
from games.replay.views import line_asked, main_line

# The tags that the laws need, and the players' names.
_TAGS = ("White", "Black", "Rules", "Variant", "Position", "Score")


def _words() -> dict[str, str]:
    return {
        "unreachable": _("The server cannot be reached. Nothing is lost: try again in a moment."),
        "choose": _("Move the checkers, or choose a play."),
        "throwDice": _("Choose the dice, or throw them."),
        "marks": _("How many points does the throw score?"),
        "right": _("Right."),
        "wrong": _("Not quite: the answer is {points} points."),
        "illegal": _("No legal play of these dice has that move."),
        "otherDice": _("Other dice"),
        "throw": _("Throw the dice"),
        "asBook": _("You played as the record does."),
        "notBook": _("The record has another play."),
        "tally": _(
            "You matched the record in {same} of {count} plays. On average, your plays lower the "
            "chance of winning by {mine}, and the record’s by {theirs}."
        ),
        "finished": _("That was the last one."),
    }


def _page(request: HttpRequest, title: str, data: dict[str, Any], **more: Any) -> HttpResponse:
    context = {
        "title": title,
        "board": diagrams.of_position(Position(), WHITE),
        "plates": [{"side": "black"}, {"side": "white"}],
        "mode": data["mode"],
        "data": data | {"words": _words()},
    }
    return render(request, "study/study.html", context | more)


def _text(main: Timeline, turns: list[Turn]) -> str:
    """A bare record of these turns, with any Diagram as a Position."""
    record, start = main.game.record, main.game.start
    tags = {name: record.tag(name) for name in _TAGS} | {"Numbering": main.numbering.name}
    tags["Position"] = str(start.position) if start.throws else ""
    bare = Record(entries=tuple(turn._replace(comments=(), variations=()) for turn in turns))
    lines = [write_tag(*tag) for tag in tags.items() if tag[1]]
    return "\n".join([*lines, "", *write_lines(bare, main.numbering), ""])


def study_game(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _keep_variation(request, pk)
    game = visible_game(request, pk)
    revision = revision_asked(request, game)
    main = main_line(request, game, revision, reveal=True)
    line, index = line_asked(request, main)
    if index is None or main.game.terms.unknown:
        raise Http404
    mode = choice(request.GET, "mode", ("try", "guess"), "try")
    step = max(line.moment(index)["step"], 1)
    turns = [judged.turn for judged in line.game.turns[step - 1 :]]
    kept = {name: value for name, value in request.GET.items() if name != "mode"}
    data = {
        "mode": mode,
        "text": _text(main, line.turns_before(step)),
        "first": main.game.start.thrower,
        "book": [
            {
                "dice": str(turn.dice),
                "side": turn.side,
                "play": write_play(turn.play, turn.side, main.numbering)
                + write_clauses(Clauses(fausse_case=turn.clauses.fausse_case)),
                "line": write_turn(turn._replace(comments=()), main.numbering),
            }
            for turn in turns[: None if mode == "guess" else 1]
        ],
        "flip": main.table.turned,
        "key": f"{mode}-{pk}-{revision.number}",
    }
    may_keep = game.may_be_edited_by(request.user) and turns and not line.branch
    back = reverse("game", args=[pk], query=kept)
    return _page(
        request,
        _("Guess the play") if mode == "guess" and len(turns) > 1 else _("Try it"),
        data,
        game=game,
        back=back,
        play_on=not main.game.terms.a_ecrire and reverse("play-on", args=[pk], query=kept),
        keep=may_keep and {"base": revision.number, "index": step - 1},
    )


def _keep_variation(request: HttpRequest, pk: int) -> HttpResponse:
    """The sent text goes on from the turn at `index` of the revision `base`."""
    game, base = editable_game(request, pk), number(request.POST, "base")
    work, index = Transcription(game.current_revision().text), number(request.POST, "index")
    line = Transcription(request.POST.get("text", ""))
    work.index = index
    if index >= min(len(work.lines), len(line.game.turns)) or not work.subject:
        raise Refusal(_("Play a turn first."))
    kept = variations.keep(work, len(work.subject.variations), line)
    revisions.revise(game, kept.text, signed_in(request), base, _("A variation"))
    messages.success(request, _("Saved."))
    return redirect(reverse("game", args=[pk], query={"turn": work.subject.number}))
