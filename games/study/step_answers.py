"""A learner's answer to a step of the course, and the facts that show why it is wrong."""

from collections.abc import Iterator

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.laws.board import Checkers
from engine.laws.chances import chances_on
from engine.notation.record import Play
from engine.referee import exercises
from engine.referee.exercises import Judgement, Question
from engine.referee.turn import JudgedTurn
from games.replay.answers import AnswerForm, Result, count_field
from games.study.course import Step
from games.study.weighing import criticism_of_decision

_QUESTIONS = {
    "marks": Question.SCORE,
    "score": Question.SCORE,
    "trous": Question.SCORE,
    "play": Question.PLAY,
    "decision": Question.DECISION,
}


class StepForm(AnswerForm):
    """Asks only for what the step teaches. A result's `line` is the learner's own play."""

    def __init__(self, step: Step, query: QueryDict) -> None:
        self.step = step
        super().__init__(step.timeline(), query, (_QUESTIONS[step.asks],))

    def _fields_asked(self) -> dict[str, forms.Field]:
        if self.step.asks == "trous":
            return {"trous": count_field(_("Trous"), 12)}
        fields = super()._fields_asked()
        if self.step.asks == "marks":
            del fields["gives"]
        return fields

    def _judge(self, play: Play) -> Judgement:
        return exercises.try_play(self.game, play)

    def result(self) -> Result:
        if self.judgement and (played := self.judgement.line):
            return Result(list(self._goals_missed(played)), played)
        if self.step.asks == "decision":
            leaves = self.cleaned_data["decision"] == "leave"
            return Result(criticism_of_decision(self.timeline, leaves=leaves))
        misses = list(self._wrong_counts())
        if misses and self.step.asks == "trous":
            misses.append(self.timeline.narrator.pegging(self.game.turns[0].marks[0]))
        return Result(misses)

    def _right_counts(self) -> dict[str, int]:
        if self.step.asks == "trous":
            return {"trous": self.game.turns[0].marks[0].pegged}
        return super()._right_counts()

    def _goals_missed(self, judged: JudgedTurn) -> Iterator[str]:
        for place, wanted in self.step.goal.items():
            if (count := _count_on(place, judged.before.board.mine, judged.played)) != wanted:
                facts = {"point": place, "count": count, "wanted": wanted}
                yield _goal_missed(place, count) % facts
                return
        if self.step.safe and (
            hits := chances_on(judged.after.board, self.game.terms.rules)["hit"]
        ):
            yield _(
                "That play is legal, but Black would then hit you with %(count)d of the 36 throws."
            ) % {"count": hits}


def _count_on(place: str, before: Checkers, after: Checkers) -> int:
    return sum(before) - sum(after) if place == "off" else after[int(place)]


def _goal_missed(place: str, count: int) -> str:
    if place == "off":
        return _("That play is legal, but it bears off %(count)d of the %(wanted)d checkers.")
    if not count:
        return _("That play is legal, but it brings no checker to %(point)s.")
    return ngettext(
        "That play is legal, but it leaves %(count)d checker on %(point)s, and not %(wanted)d.",
        "That play is legal, but it leaves %(count)d checkers on %(point)s, and not %(wanted)d.",
        count,
    )
