"""The form in which a reader answers an exercise, and what he is told of his answer."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine import read_games
from engine.findings import UnreadableFile
from engine.notation.record import Action, Play
from engine.notation.tags import write_tag
from engine.referee import exercises
from engine.referee.exercises import Judgement, Question, Verdict
from engine.referee.turn import JudgedTurn
from engine.reports import finding_json
from games.replay.miscounts import miscounts_told
from games.replay.timeline import Timeline

CHANCE_QUESTIONS = {
    "hit": gettext_lazy("Throws that hit a checker"),
    "false_hit": gettext_lazy("Throws that make a false hit"),
    "corner_hit": gettext_lazy("Throws that hit the rest corner (coin)"),
    "fill": gettext_lazy("Throws that fill the jan"),
    "fill_two_ways_or_more": gettext_lazy("Throws that fill the jan in two ways or more"),
    "conserve": gettext_lazy("Throws that keep the jan full"),
    "take_corner": gettext_lazy("Throws that take the rest corner (coin)"),
}
_PLAY_VERDICTS = {
    Verdict.WRONG: gettext_lazy("The book calls your choice a mistake."),
    Verdict.PLAYABLE: gettext_lazy("The book also considers your choice, but prefers another."),
    Verdict.UNLISTED: gettext_lazy("Your play is lawful, but the book prefers another."),
}


class Result(NamedTuple):
    """`misses` has a sentence for each part that is not right. `line` is the book's, if any."""

    misses: list[str]
    line: JudgedTurn | None = None


def count_field(label: Any, most: int, *, required: bool = True) -> forms.IntegerField:
    field = forms.IntegerField(label=label, min_value=0, max_value=most, required=required)
    field.widget.attrs |= {"inputmode": "numeric"} | ({} if required else {"placeholder": "0"})
    return field


class AnswerForm(forms.Form):
    """Has a field for each thing that the exercise asks. It is bound once any of them is sent.

    A play that cannot be read, or that breaks a rule, is an error: the reader may try again.
    """

    def __init__(
        self, timeline: Timeline, query: QueryDict, asked: tuple[Question, ...] = ()
    ) -> None:
        """By default, what is `asked` is what the record asks."""
        self.timeline, self.game = timeline, timeline.game
        self.asked = asked or exercises.questions(self.game)
        self.judgement: Judgement | None = None
        fields = self._fields_asked()
        super().__init__(query if fields.keys() & query.keys() else None, label_suffix="")
        self.fields.update(fields)

    def _fields_asked(self) -> dict[str, forms.Field]:
        game, names, thrower = self.game, self.timeline.narrator.names, self.game.start.thrower
        fields: dict[str, forms.Field] = {}
        if Question.CHANCES in self.asked:
            for chance in exercises.chances_asked(game):
                fields[chance.name] = count_field(CHANCE_QUESTIONS[chance.name], 36)
        if Question.SCORE in self.asked:
            label = _("Points for %(name)s")
            fields["marks"] = count_field(label % {"name": names[thrower]}, 200)
            may_leave = Question.DECISION in self.asked or game.turns[0].turn.play is Action.LEAVES
            if not (may_leave or game.terms.unknown):
                fields["gives"] = count_field(
                    label % {"name": names[thrower.other]}, 200, required=False
                )
        if Question.DECISION in self.asked:
            choices = {"hold": _("Hold"), "leave": _("Leave")}
            fields["decision"] = forms.ChoiceField(choices=choices, widget=forms.HiddenInput)
        if Question.PLAY in self.asked or Question.LEGAL in self.asked:
            fields["play"] = self._play_field()
        return fields

    def _play_field(self) -> forms.Field:
        labels = [self.timeline.numbering.label(p, self.game.start.thrower) for p in (1, 7, 6)]
        example = "{0}-{1} {0}-{2}".format(*labels)
        attributes = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        return forms.CharField(
            label=_("Your play"),
            help_text=_("Move the checkers on the board, or type the moves, as in “%(example)s”.")
            % {"example": example},
            max_length=100,
            widget=forms.TextInput(attributes),
        )

    def plays_without_a_move(self) -> dict[str, str]:
        """Return the label of a button for each answer that cannot be made on the board."""
        if Question.LEGAL in self.asked:
            return {"none": _("No die can be played")}
        if Question.PLAY in self.asked and exercises.may_leave(self.game):
            return {"leaves": _("Leave")}
        return {}

    def clean_play(self) -> str:
        typed: str = self.cleaned_data["play"]
        self.judgement = self._judge(self._read_play(typed))
        if fault := self.judgement.fault:
            told = finding_json(fault, self.timeline.numbering, _, self.timeline.narrator.names)
            raise forms.ValidationError(told["message"])
        return typed

    def _judge(self, play: Play) -> Judgement:
        question = Question.LEGAL if Question.LEGAL in self.asked else Question.PLAY
        return exercises.judge_play(self.game, play, question)

    def _read_play(self, typed: str) -> Play:
        turn = self.game.turns[0].turn
        numbering = write_tag("Numbering", self.timeline.numbering.name)
        text = f"{numbering}\n1. {turn.side.title()} {turn.dice}: {' '.join(typed.split())}\n"
        try:
            turns = next(iter(read_games(text.encode()))).turns
        except UnreadableFile:
            turns = []
        if len(turns) != 1 or turns[0].play in (Action.END, Action.OMITTED):
            raise forms.ValidationError(_("We could not read this as a play."))
        return turns[0].play

    def result(self) -> Result:
        """Judge the answer. The form must be valid."""
        misses = list(self._wrong_counts())
        judgement = self.judgement
        if decision := self.cleaned_data.get("decision"):
            judgement = exercises.judge_decision(self.game, leaves=decision == "leave")
        if not judgement:
            return Result(misses)
        if judgement.verdict is not Verdict.RIGHT:
            misses.append(self._why_not(judgement, decision))
        return Result(misses, judgement.line)

    def _wrong_counts(self) -> Iterator[str]:
        """Yield a sentence for each wrong count, and then what may have led to them."""
        for name, right in self._right_counts().items():
            if name in self.fields and (given := self.cleaned_data[name] or 0) != right:
                facts = {"what": self.fields[name].label, "given": given, "right": right}
                yield _("%(what)s: you said %(given)d, and the answer is %(right)d.") % facts
        if "marks" in self.fields and not self.game.terms.unknown:
            gives = self.cleaned_data["gives"] or 0 if "gives" in self.fields else None
            yield from miscounts_told(self.timeline, self.cleaned_data["marks"], gives)

    def _right_counts(self) -> dict[str, int]:
        if Question.CHANCES in self.asked:
            return {chance.name: chance.answer for chance in exercises.chances_asked(self.game)}
        marks, gives = exercises.points_scored(self.game)
        return {"marks": marks, "gives": gives}

    def _why_not(self, judgement: Judgement, decision: str | None) -> str:
        if decision == "hold":
            return _("You would hold, but the book leaves.")
        if decision == "leave":
            return _("You would leave, but the book holds.")
        return str(_PLAY_VERDICTS.get(judgement.verdict, _PLAY_VERDICTS[Verdict.UNLISTED]))
