"""What is said of each step of a game. replay/_account.html and _turns.html set it out."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.findings import Finding
from engine.laws.dice import Dice
from engine.laws.jans import Jan, totals
from engine.laws.side import Side
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.marking import Mark
from engine.referee.turn import JudgedTurn
from engine.reports import Json, finding_json
from games.labels.glossary import glossary_term
from games.labels.titles import JAN_TITLES
from games.replay.timeline import Timeline


class Remark(NamedTuple):
    """A sentence, perhaps under a title that links to a term of the glossary."""

    sentence: str
    title: str = ""
    term: str = ""
    style: str = ""


class Teller:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.game, self.narrator = timeline, timeline.game, timeline.narrator
        self._heading = _("Turn %(number)d: %(name)s throws %(dice)s")
        self._context = Context(
            {"glossary": reverse("glossary"), "nothing": _("The throw scores nothing.")}
        )

    def _render(self, template: str, values: dict[str, Any]) -> SafeString:
        with self._context.push(values):
            return (
                Engine.get_default().get_template(f"replay/{template}.html").render(self._context)
            )

    def step(self, index: int) -> SafeString:
        if judged := self.timeline.steps[index].judged:
            return self.turn(judged)
        if index and (fault := self.timeline.fault):
            rest = [text for _kind, at, text, *_rest in self.game.record.source if at >= fault.line]
            return self._render("_stop", {"finding": self.finding(fault), "rest": "\n".join(rest)})
        first = self.narrator.names[self.game.start.thrower]
        return self._render("_start", {"name": first, "comments": self.game.record.comments})

    def throw(self, number: int, side: Side, dice: Dice, jans: Sequence[Jan]) -> SafeString:
        """A throw that has not been played yet."""
        return self._render("_account", self._thrown(number, side, dice, jans))

    def turn(self, judged: JudgedTurn) -> SafeString:
        turn, due = judged.turn, totals(judged.jans)[0]
        at_throw, at_play = list[Remark](), list[Remark]()
        for mark in judged.marks:
            if mark.reason == "throw":
                at_throw += self._mark(mark, told=mark.points != due)
            else:
                at_play += self._mark(mark, told=True)
        played = {
            "at_throw": at_throw,
            "play": self.narrator.play(judged),
            "at_play": [*at_play, *self._ending(judged)],
            "findings": [self.finding(finding) for finding in judged.findings],
            "comments": turn.comments,
        }
        return self._render(
            "_account", self._thrown(turn.number, turn.side, turn.dice, judged.jans) | played
        )

    def finding(self, finding: Finding) -> Json:
        return finding_json(finding, self.timeline.numbering, _)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """The list of turns, in the order in which _turns.html unpacks it."""
        actions = {"leaves": _("leaves"), "end": _("end"), "none": _("none")}
        for n, (label, judged, events) in enumerate(self.timeline.steps):
            if judged:
                turn, (white, black) = judged.turn, judged.after.score
                play = write_play(turn.play, turn.side, self.timeline.numbering)
                gain, gift = (str(points or "") for points in totals(judged.jans))
                yield (
                    *(
                        str(n),
                        label,
                        events,
                        str(turn.number),
                        turn.side.value,
                        self.narrator.names[turn.side],
                    ),
                    *(str(turn.dice), actions.get(play, play), gain, gift),
                    *(f"{white.trous}–{black.trous}" if "trou" in events else "", turn.comments),
                )

    def _thrown(self, number: int, side: Side, dice: Dice, jans: Sequence[Jan]) -> dict[str, Any]:
        facts = {"number": number, "name": self.narrator.names[side], "dice": dice}
        return {"heading": self._heading % facts, "jans": [self._jan(jan, side) for jan in jans]}

    def _jan(self, jan: Jan, thrower: Side) -> Remark:
        title, style = str(JAN_TITLES[jan.kind]), "gain" if jan.pays_thrower else "gift"
        return Remark(self.narrator.jan(jan, thrower), title, glossary_term(jan.kind), style)

    def _mark(self, mark: Mark, *, told: bool) -> Iterator[Remark]:
        if mark.reason == "ecole":
            yield Remark(self.narrator.marking(mark), _("École"), "ecole")
        elif told and mark.points:
            yield Remark(self.narrator.marking(mark))
        if mark.pegged:
            yield Remark(self.narrator.pegging(mark), _("Trou"), "trou")

    def _ending(self, judged: JudgedTurn) -> Iterator[Remark]:
        game, names = self.game, self.narrator.names
        if judged is game.turns[-1] and game.finished:
            if not game.winner:
                yield Remark(
                    _("The marqué is tied, and is played again."), _("Refait"), "partie-a-ecrire"
                )
            elif game.grande_bredouille:
                yield Remark(
                    _("%(name)s wins.") % {"name": names[game.winner]},
                    _("Grande bredouille"),
                    "bredouille",
                )
            else:
                yield Remark(
                    _("%(name)s wins.") % {"name": names[game.winner]}, _("The end"), "trou"
                )
        elif judged.after.releve != judged.before.releve:
            if judged.turn.play is Action.LEAVES:
                sentence = _(
                    "The checkers go back to the talons, all points are wiped, and %(name)s throws "
                    "again."
                )
            else:
                sentence = _(
                    "The checkers go back to the talons, the points stay, and %(name)s throws "
                    "again."
                )
            yield Remark(sentence % {"name": names[judged.turn.side]}, _("New relevé"), "releve")
