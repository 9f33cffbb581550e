"""What the computer holds against a learner's choice, in words."""

from engine.evaluation.advice import advise, holding
from engine.evaluation.review import review_json, review_turn
from engine.notation.record import Action, Play
from engine.referee.exercises import Judgement, try_play
from engine.referee.turn import JudgedTurn
from games.replay import opinion
from games.replay.answers import AnswerForm, Result
from games.replay.timeline import Timeline


def criticism(timeline: Timeline, judged: JudgedTurn) -> list[str]:
    """Return what a review would say against this turn, which is nothing if it is sound."""
    (row,) = review_json([review_turn(judged, timeline.game.terms)])["turns"]
    return opinion.sentences(timeline, judged, row) if row["grade"] else []


def criticism_of_decision(timeline: Timeline, *, leaves: bool) -> list[str]:
    """Criticise leaving on the first turn, or else holding with its best play."""
    game = timeline.game
    choices = advise(game.start, game.turns[0].turn.dice, game.terms)
    judged = try_play(game, Action.LEAVES if leaves else holding(choices).play).line
    assert judged, "The throw must give the right to leave."
    return criticism(timeline, judged)


class ChoiceForm(AnswerForm):
    """Takes a play, or leaving. Any choice is right that a review would not criticise."""

    def _judge(self, play: Play) -> Judgement:
        return try_play(self.game, play)

    def result(self) -> Result:
        played = self.judgement.line if self.judgement else None
        assert played, "The form must be valid."
        return Result(criticism(self.timeline, played), played)
