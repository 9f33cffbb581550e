"""What is said of each step of a game. replay/_account.html sets it out."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.findings import Finding, LawError
from engine.laws.dice import Dice
from engine.laws.jans import Jan, totals
from engine.laws.side import Side
from engine.notation.record import Action, Record
from engine.notation.writer import numbering_of, write_lines
from engine.referee.claims import claimed_chances
from engine.referee.edition import fault_kind
from engine.referee.marking import Mark
from engine.referee.turn import JudgedTurn
from engine.reports import Json, finding_json
from games.labels.apparatus import Comment, comments_shown, told_of_the_book
from games.labels.glossary import glossary_term
from games.labels.titles import CHANCE_TITLES, JAN_TITLES
from games.replay.terms import TermLinker
from games.replay.timeline import Timeline

_JUDGEMENTS = {
    "!": gettext_lazy("The record calls this a good play."),
    "!!": gettext_lazy("The record calls this an excellent play."),
    "!?": gettext_lazy("The record calls this an interesting play."),
    "?!": gettext_lazy("The record calls this a doubtful play."),
    "?": gettext_lazy("The record calls this a poor play."),
    "??": gettext_lazy("The record calls this a very poor play."),
}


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
        self._link_terms = TermLinker(self.narrator.names.values())

    def _render(self, template: str, values: dict[str, Any]) -> SafeString:
        with self._context.push(values):
            return (
                Engine.get_default().get_template(f"replay/{template}.html").render(self._context)
            )

    def step(self, index: int) -> SafeString:
        if judged := self.timeline.steps[index].judged:
            return self.turn(
                judged, self.timeline.branches(index) if judged.turn.variations else ()
            )
        if index and (fault := self.timeline.fault):
            unplayed = Record(entries=self.game.record.entries[len(self.game.turns) :])
            rest = write_lines(unplayed, numbering_of(self.game.record))
            return self._render("_stop", {"finding": self.finding(fault), "rest": "\n".join(rest)})
        first = self.narrator.names[self.game.start.thrower]
        record, parent = self.game.record, self.timeline.parent
        start = {
            "name": first,
            "comments": self._comments(record.comments),
            "replaces": parent and parent[0].steps[parent[1]].label,
            "has_turns": bool(self.game.turns),
            "is_question": record.kind == "exercise",
            "claims": [(CHANCE_TITLES[name], count) for name, count in claims(record).items()],
        }
        return self._render("_start", start)

    def _comments(self, comments: Sequence[str]) -> list[Comment]:
        return comments_shown(comments, self.timeline.facsimile) if comments else []

    def throw(self, number: int, side: Side, dice: Dice, jans: Sequence[Jan]) -> SafeString:
        """A throw that has not been played yet."""
        return self._render("_account", self._thrown(number, side, dice, jans))

    def turn(self, judged: JudgedTurn, branches: Sequence[Timeline] = ()) -> SafeString:
        turn, due = judged.turn, totals(judged.jans)[0]
        at_throw, at_play = list[Remark](), list[Remark]()
        for mark in judged.marks:
            if mark.reason == "throw":
                at_throw += self._mark(mark, told=mark.points != due)
            else:
                at_play += self._mark(mark, told=True)
        played = {
            "at_throw": at_throw,
            "play": self._link_terms(self.narrator.play(judged)),
            "at_play": [*at_play, *self._ending(judged)],
            "findings": [self.finding(finding, turn.comments) for finding in judged.findings],
            "comments": self._comments(turn.comments),
            "judged_as": _JUDGEMENTS.get(turn.clauses.judgement),
            "branches": [(each.branch, _opening(each)) for each in branches],
        }
        leaves = turn.play is Action.LEAVES
        thrown = self._thrown(turn.number, turn.side, turn.dice, judged.jans, judged.void, leaves)
        return self._render("_account", thrown | played)

    def finding(self, finding: Finding, comments: Sequence[str] = ()) -> Json:
        """The finding under the players' names. Its turn's `comments` may blame it on the book."""
        told = finding_json(finding, self.timeline.numbering, _, names=self.narrator.names)
        return told | told_of_the_book(finding, fault_kind(comments), self.narrator.names)

    def _thrown(
        self,
        number: int,
        side: Side,
        dice: Dice,
        jans: Sequence[Jan],
        void: Sequence[Jan] = (),
        leaves: bool = False,
    ) -> dict[str, Any]:
        facts = {"number": number, "name": self.narrator.names[side], "dice": dice}
        return {
            "heading": self._heading % facts,
            "jans": [self._jan(jan, side, jans, jan in void, leaves) for jan in jans],
            "totals": self.narrator.totals([jan for jan in jans if jan not in void], side),
        }

    def _jan(
        self, jan: Jan, thrower: Side, beside: Sequence[Jan], void: bool, leaves: bool
    ) -> Remark:
        title, style = str(JAN_TITLES[jan.kind]), "gain" if jan.pays_thrower else "gift"
        sentence = self.narrator.jan(jan, thrower, beside, void=void, leaves=leaves)
        return Remark(self._link_terms(sentence), title, glossary_term(jan.kind), style)

    def _mark(self, mark: Mark, *, told: bool) -> Iterator[Remark]:
        if mark.reason == "ecole":
            yield Remark(self.narrator.marking(mark), _("École"), "ecole")
        elif told and mark.points:
            yield Remark(self.narrator.marking(mark))
        if mark.pegged:
            yield Remark(self._link_terms(self.narrator.pegging(mark)), _("Trou"), "trou")

    def _ending(self, judged: JudgedTurn) -> Iterator[Remark]:
        game, names = self.game, self.narrator.names
        if judged is game.turns[-1] and game.finished:
            if not game.winner:
                yield Remark(
                    _("This marqué is a tie, so it is played again."), _("Refait"), "refait"
                )
            elif game.grande_bredouille:
                yield Remark(
                    _("%(name)s wins, with twelve trous or more in a row.")
                    % {"name": names[game.winner]},
                    _("Grande bredouille"),
                    "grande-bredouille",
                )
            else:
                yield Remark(
                    _("%(name)s wins.") % {"name": names[game.winner]}, _("The end"), "trou"
                )
        elif judged.after.releve != judged.before.releve:
            if judged.turn.play is Action.LEAVES:
                sentence = _(
                    "The checkers go back to the talons, both players’ points go back to zero, "
                    "and %(name)s throws again."
                )
            else:
                sentence = _(
                    "The checkers go back to the talons, both players keep their points, "
                    "and %(name)s throws again."
                )
            yield Remark(sentence % {"name": names[judged.turn.side]}, _("New relevé"), "releve")


def claims(record: Record) -> dict[str, int]:
    """A Chances tag that cannot be read is among the findings."""
    try:
        return claimed_chances(record)
    except LawError:
        return {}


def _opening(branch: Timeline) -> str:
    turns = branch.game.record.turns
    return branch.narrator.line(turns[0]) if turns else "…"
