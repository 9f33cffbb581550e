"""A throw that was never made, drawn on its board to show what it would score."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from engine.findings import LawError
from engine.importing.turns import read_dice
from engine.laws.dice import Dice
from engine.laws.options import OPTIONS
from engine.laws.side import Side
from engine.notation.record import Record
from engine.referee.state import THROWS_WITH_HISTORY, State, Terms, state_at
from engine.referee.turn import jans_of
from games.board.drawing import board_svg
from games.board.geometry import Table
from games.board.marks import Marks
from games.board.narrator import Narrator
from games.board.scenes import scene
from games.errors import Refusal, in_words
from games.http.requests import numbering_asked
from games.replay.timeline import Timeline


class ThrowForm(forms.Form):
    """`throw` is which of the side's throws in the relevé this is, where that can matter."""

    position = forms.CharField(max_length=400)
    side = forms.ChoiceField(choices=[(side.value, side.value) for side in Side])
    dice = forms.CharField(max_length=30)
    score = forms.CharField(max_length=30, required=False)
    throw = forms.IntegerField(min_value=1, required=False)
    rules = forms.MultipleChoiceField(choices=[(name, name) for name in OPTIONS], required=False)
    flip = forms.BooleanField(required=False)


def throw_address(timeline: Timeline, state: State, dice: Dice) -> str:
    query: dict[str, str | list[str]] = {
        "position": str(state.position),
        "side": state.thrower.value,
        "dice": str(dice),
        "score": str(state.score),
        "numbering": timeline.numbering.name,
        "rules": sorted(timeline.game.terms.rules),
    }
    if state.throws in THROWS_WITH_HISTORY:
        query["throw"] = str(state.history[0])
    if timeline.table.turned:
        query["flip"] = "1"
    return reverse("throw", query=query)


def throw(request: HttpRequest) -> HttpResponse:
    """Answer with a picture or, if the address has `scene`, with what a page's board needs."""
    if not (form := ThrowForm(request.GET)).is_valid():
        raise Refusal.of_form(form)
    asked, side = form.cleaned_data, Side(form.cleaned_data["side"])
    try:
        state = state_at(asked["position"], side, asked["score"], asked["throw"] or 0)
        dice = read_dice(asked["dice"])
    except LawError as error:
        raise Refusal(in_words(error)) from None
    table, numbering = Table(asked["flip"]), numbering_asked(request)
    jans = jans_of(state, dice, Terms(frozenset(asked["rules"])))
    marks = Marks(table, state.board, side).of_jans(jans)
    shown = scene(table, state.position, side, state.score, dice, marks=marks)
    words = Narrator(Record(), numbering).position(state.position, side)
    if "scene" in request.GET:
        score = [standing[:3] for standing in state.score]
        return JsonResponse({"scene": shown, "score": score, "words": words})
    return HttpResponse(board_svg(table, shown, numbering, words, standalone=True), "image/svg+xml")
