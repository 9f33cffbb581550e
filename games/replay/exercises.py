"""An exercise's own page: the question, the board, and the answer once the reader has given his.

The answer is sent in the address and judged by engine.referee.exercises.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.laws.dice import Dice
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee import edition, exercises
from engine.referee.exercises import Chance, Question, Verdict
from engine.referee.game import replay
from engine.referee.turn import JudgedTurn
from games.board.marks import Marks
from games.labels.apparatus import Comment, comments_shown
from games.labels.titles import OPTION_TITLES
from games.labels.turns import in_readers_words
from games.models import Game, Revision
from games.replay import posing
from games.replay.answers import CHANCE_QUESTIONS, AnswerForm, Result
from games.replay.details import details, link_preview, told_finding
from games.replay.timeline import Timeline

# The options of the address that outlast an answer.
_KEPT = ("rev", "numbering", "flip", "in", "n")
_LINE_TITLES = {
    Verdict.RIGHT: gettext_lazy("The book’s choice"),
    Verdict.WRONG: gettext_lazy("A mistake"),
    Verdict.PLAYABLE: gettext_lazy("Also in the book"),
    Verdict.UNLAWFUL: gettext_lazy("Against the rules"),
}


class Series(NamedTuple):
    """The exercises among which this one is shown. `previous` and `next` may be empty.

    `drills` are those on which the reader's score is shown. Each has a `question` and an
    `address`.
    """

    title: str
    address: str
    chapter: str
    previous: str
    next: str
    drills: Sequence[Any] = ()


class Line(NamedTuple):
    """A way of playing the throw that the book discusses."""

    play: str
    verdict: Verdict
    title: str
    comments: list[Comment]
    is_readers: bool


def has_own_page(request: HttpRequest, game: Game, revision: Revision) -> bool:
    """An address that names a turn or a variation asks for the replay instead."""
    if game.kind != "exercise" or {"turn", "branch"} & request.GET.keys():
        return False
    return bool(exercises.questions(replay(revision.record())))


def page(
    request: HttpRequest,
    game: Game,
    revision: Revision,
    timeline: Timeline,
    series: Series | None = None,
) -> HttpResponse:
    """`timeline` is the whole record's, answer included. The series is by default its shelf."""
    context = details(request, game, revision, timeline)
    asked = exercises.questions(timeline.game)
    form = AnswerForm(timeline, request.GET)
    result = form.result() if form.is_valid() else None
    revealed = result is not None or ("answer" in request.GET and not form.is_bound)
    kept = {name: request.GET[name] for name in _KEPT if name in request.GET}
    comments = timeline.game.record.comments
    shown = posing.opening_scene(timeline, asked, _arrows(timeline, asked) if revealed else "")
    context |= {
        "timeline": timeline,
        "link_preview": link_preview(request, game, timeline),
        "series": series or _shelf(context["place"]),
        "question": posing.question(timeline, asked),
        "options": [OPTION_TITLES[option] for option in sorted(timeline.game.terms.rules)],
        "preamble": comments_shown([c for c in comments if not _is_answer(c)], timeline.facsimile),
        "board": posing.board(timeline, shown),
        "plates": posing.plates(timeline),
        "whose_numbering": timeline.narrator.whose_numbering(timeline.game.start.thrower),
        "form": form,
        "kept": kept,
        "result": result,
        "answer": _answer(timeline, asked, result) if revealed else None,
    }
    if not revealed and "play" in form.fields:
        # Where the question is which plays are lawful, the board must not guide the reader.
        guided = Question.LEGAL not in asked
        context["board_input"] = posing.board_input(timeline, shown, guided=guided)
    return render(request, "replay/exercise.html", context)


def _is_answer(comment: str) -> bool:
    return "[%answer]" in comment


def _shelf(place: Any) -> Series | None:
    if not place:
        return None
    shelf, query = place.collection, {"in": place.collection.pk}
    previous, following = (
        reverse("game", args=[pk], query=query) if pk else "" for pk in (place.previous, place.next)
    )
    return Series(str(shelf), shelf.get_absolute_url(), place.chapter, previous, following)


def _arrows(timeline: Timeline, asked: tuple[Question, ...]) -> str:
    """What the answer draws on the board: what scores, or the right play."""
    if Question.CHANCES in asked:
        return ""
    game = timeline.game
    drawing, marks = Marks(timeline.table, game.start.board, game.start.thrower), ""
    if Question.SCORE in asked or Question.DECISION in asked:
        marks += drawing.of_jans(game.turns[0].jans)
    lines = exercises.book_lines(game)
    right = [x for x in lines if exercises.verdict_of_line(game, x) is Verdict.RIGHT]
    if {Question.PLAY, Question.LEGAL} & set(asked) and right:
        play = right[0].turn.play
        marks += drawing.of_moves(play) if isinstance(play, tuple) else ""
    return marks


def _answer(
    timeline: Timeline, asked: tuple[Question, ...], result: Result | None
) -> dict[str, Any]:
    game, names = timeline.game, timeline.narrator.names
    kept_back = filter(_is_answer, game.record.comments)
    answer: dict[str, Any] = {"comments": comments_shown(list(kept_back), timeline.facsimile)}
    if Question.CHANCES in asked:
        return answer | {"chances": list(map(_chance_grid, exercises.chances_asked(game)))}
    first = game.turns[0]
    kind = edition.fault_kind(first.turn.comments)
    answer |= {
        "lines": list(_lines(timeline, asked, result)),
        "disputes": [told_finding(finding, kind, timeline) for finding in first.findings],
        "goes_on": len(game.turns) > 1 or bool(first.turn.variations),
        "first_turn": timeline.steps[1].label,
        "jans": posing.jans_told(timeline),
        "is_choice": Question.PLAY in asked or Question.DECISION in asked,
    }
    if Question.SCORE in asked:
        marks, gives = exercises.points_scored(game)
        answer["score"] = {
            "name": names[first.turn.side],
            "marks": marks,
            "opponent": names[first.turn.side.other],
            "gives": gives,
        }
    if Question.DECISION in asked:
        answer["stakes"] = posing.stakes(timeline)
    if Question.LEGAL in asked:
        answer["legal"] = [
            in_readers_words(write_play(moves, first.turn.side, timeline.numbering))
            for moves in exercises.legal_plays(game)
        ]
    return answer


def _lines(
    timeline: Timeline, asked: tuple[Question, ...], result: Result | None
) -> Iterator[Line]:
    """Yield the book's lines. A throw that is only counted has a comment, but no play."""
    lines = exercises.book_lines(timeline.game)
    readers = result.line if result else None
    is_choice = len(lines) > 1 or bool({Question.PLAY, Question.DECISION} & set(asked))
    is_decision = Question.DECISION in asked or any(x.turn.play is Action.LEAVES for x in lines)
    for line in lines:
        verdict = exercises.verdict_of_line(timeline.game, line)
        play = _play_told(timeline, line, is_decision=is_decision)
        title = str(_LINE_TITLES[verdict]) if is_choice or verdict is not Verdict.RIGHT else ""
        comments = comments_shown(line.turn.comments, timeline.facsimile)
        yield Line(play, verdict, title if play else "", comments, line == readers)


def _play_told(timeline: Timeline, line: JudgedTurn, *, is_decision: bool) -> str:
    """Say that the thrower holds only where the book weighs that against leaving."""
    turn = line.turn
    facts = {"name": timeline.narrator.names[turn.side]}
    if turn.play is Action.END:
        return _("%(name)s chooses to hold.") % facts if is_decision else ""
    if is_decision or not turn.play:
        return timeline.narrator.play(line)
    facts["play"] = in_readers_words(write_play(turn.play, turn.side, timeline.numbering))
    return _("%(name)s plays %(play)s.") % facts


def _chance_grid(chance: Chance) -> dict[str, Any]:
    """The 36 throws as six rows of six, each with whether it counts."""
    faces, throws = range(1, 7), chance.throws
    rows = [
        [(f"{one}-{other}", Dice.of(one, other) in throws) for other in faces]
        for one in faces
        if throws is not None
    ]
    return {"chance": chance, "title": CHANCE_QUESTIONS[chance.name], "rows": rows}
