"""The form that adds or edits a game of which only the result is known."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from engine.findings import LawError
from engine.importing.dates import DAY_FIRST, settle_date
from engine.laws.ecrire import bredouille_of, leader, possible_ends
from engine.laws.score import Score
from engine.notation.dates import read_date
from engine.notation.record import Record, Tag
from engine.referee.claims import final_score
from engine.referee.results import FORFEIT, UNFINISHED, is_unfinished, unreached_goal
from engine.referee.state import Terms
from games.catalogue import spellings
from games.errors import in_words
from games.intake import repeats
from games.intake.identity import Names, Result
from games.intake.matching import Kind, Match, compare
from games.models import User

# A marqué may go on well past twelve.
_MOST_TROUS = 99
# The fields that are written as they are, each in the tag of the same name.
_PLAIN = ("white", "black", "date", "event", "round", "variant", "match", "marques", "bredouille")
_ENDINGS = {
    "": _("It was played to the end"),
    f"White {FORFEIT}": _("White won by forfeit"),
    f"Black {FORFEIT}": _("Black won by forfeit"),
    "White": _("White won, and the score is not known"),
    "Black": _("Black won, and the score is not known"),
    UNFINISHED: _("It was not finished, and nobody won"),
}
_VARIANTS = {"": _("Ordinary game"), "a-ecrire": _("Marqué of a partie à écrire")}
_BREDOUILLES = {
    "": _("Not stated"),
    "none": _("No bredouille"),
    "petite": _("Petite bredouille"),
    "grande": _("Grande bredouille"),
}
CORRECT = "correct"


def _name(label: Any, suggestions: str, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": suggestions, "autocomplete": "off"})
    return forms.CharField(label=label, max_length=200, widget=widget, **options)


def _trous(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=_MOST_TROUS, required=False)


class ResultForm(forms.Form):
    """`stored` is the result that is being edited, if any.

    A doubt is a question: a field that is shown only once it has been asked.
    """

    event = _name(_("Event"), "events", required=False)
    date = forms.CharField(
        label=_("Date"), max_length=40, initial=lambda: str(timezone.localdate())
    )
    round = forms.CharField(label=_("Round"), max_length=200, required=False)
    white = _name(_("White’s name"), "players")
    white_trous = _trous(_("White’s trous"))
    black = _name(_("Black’s name"), "players")
    black_trous = _trous(_("Black’s trous"))
    ending = forms.ChoiceField(label=_("How the game ended"), choices=_ENDINGS, required=False)
    bredouille = forms.ChoiceField(
        label=_("Bredouille"),
        choices=_BREDOUILLES,
        required=False,
        help_text=_(
            "The winner is bredouille if the loser took no trou after the winner’s first. It is "
            "grande with 12 trous or more."
        ),
    )
    variant = forms.ChoiceField(label=_("Variant"), choices=_VARIANTS, required=False)
    match = forms.CharField(
        label=_("Name of the match"),
        max_length=200,
        required=False,
        help_text=_("Give all the marqués of a match this same name, and number them as rounds."),
    )
    marques = forms.CharField(label=_("Marqués agreed"), max_length=20, required=False)
    is_short = forms.BooleanField(label=_("Yes, the game ended at this score"), required=False)
    meant = forms.CharField(label=_("What do you mean to do?"), required=False)

    def __init__(self, data: Any, user: User, *, stored: Record | None, initial: Any) -> None:
        super().__init__(data, initial=_values_of(stored) if stored else initial, label_suffix="")
        self._user, self._stored = user, stored
        self.fields["date"].required = not stored
        self.asks_if_short = False
        # The archive's result of the same identity, where there is one.
        self.earlier: Match | None = None

    @property
    def shows_more(self) -> bool:
        """Whether one of the fields that are folded away holds something."""
        return any(self[name].value() for name in ("bredouille", "variant", "match", "marques"))

    def clean_date(self) -> str:
        """French readers put the day first. English ones do not agree, so they are asked."""
        order = DAY_FIRST if get_language() == "fr" else ""
        period = read_date(settle_date(self.cleaned_data["date"], order).text)
        if period.doubt:
            raise forms.ValidationError(_("Write the date as 2026-06-03, or as 3 June 2026."))
        return period.text

    def clean(self) -> None:
        if self.errors:
            return
        result = Result.of(self.record())
        if Names([result]).identify(result).meets_himself:
            self.add_error("black", _("These two names are the same player. Name the opponent."))
        if self._needs_score():
            self._check_score(result)
        if not self.errors and not self._stored:
            self._look_for_earlier(result)

    def _needs_score(self) -> bool:
        typed = self.cleaned_data
        has_figure = typed["white_trous"] is not None or typed["black_trous"] is not None
        return has_figure or typed["ending"] in ("", UNFINISHED)

    def _check_score(self, result: Result) -> None:
        if not (score := result.score):
            raise forms.ValidationError(_("Give both players’ trous, or say how the game ended."))
        try:
            final_score(result.tag("Final"), Terms(a_ecrire=result.tag("Variant") == "a-ecrire"))
        except LawError as error:
            raise forms.ValidationError(in_words(error)) from None
        self._ask_if_short(result, score)
        if result.winner is not leader(score):
            self.add_error("ending", _("The winner that you chose does not have the higher score."))
        if result.tag("Bredouille") not in ("", *map(bredouille_of, possible_ends(score))):
            self.add_error("bredouille", _("This does not fit the score."))

    def _ask_if_short(self, result: Result, score: Score) -> None:
        event = result.tag("Event")
        trous_to_win = spellings.trous_to_win([event], self._user)[event]
        goal = unreached_goal(self.record(), score, trous_to_win)
        is_as_stored = self._stored and Result.of(self._stored).score == score
        self.asks_if_short = bool(goal) and not is_as_stored
        if self.asks_if_short and not self.cleaned_data["is_short"]:
            question = _("Nobody has %(goal)d trous. Did the game really end at %(score)s?")
            self.add_error("is_short", question % {"goal": goal, "score": result.figures})

    def _look_for_earlier(self, result: Result) -> None:
        """The answer counts the results that were there, so sending it twice adds only one."""
        comparison = compare({0: result}, repeats.seen_by(self._user).live(), self._user)
        match = comparison.matches[0]
        if not match.stored or match.kind is Kind.PROBABLE:
            return
        self.earlier = match
        answers = {f"add-{len(comparison.considered)}": _("Add this as another game between them")}
        if match.kind is Kind.CHANGED and match.stored.game.may_be_edited_by(self._user):
            answers = {CORRECT: _("Correct that result"), **answers}
        self.fields["meant"].widget = forms.RadioSelect(choices=list(answers.items()))
        if self.cleaned_data["meant"] not in answers:
            self.add_error(None, _("Nothing was saved. Please answer the question below."))

    def record(self) -> Record:
        """Return the result. A stored one keeps its comments, and the tags that have no field."""
        typed, stored = self.cleaned_data, self._stored or Record()
        tags = {"Kind": "result"} | {tag.name: tag.value for tag in stored.tags}
        tags |= {name.title(): typed.get(name, "") for name in _PLAIN}
        trous = typed["white_trous"], typed["black_trous"]
        tags["Final"] = "" if None in trous else "{}-{}".format(*trous)
        winner, _space, termination = typed["ending"].partition(" ")
        if winner == UNFINISHED:
            winner, termination = "", UNFINISHED
        if termination or Result.of(stored).is_forfeit or is_unfinished(stored):
            tags["Termination"] = termination
        tags |= {"Result": winner, "Loser": ""}
        return Record(tuple(Tag(*tag) for tag in tags.items() if tag[1]), stored.comments)


def _values_of(stored: Record) -> dict[str, Any]:
    result = Result.of(stored)
    values: dict[str, Any] = {name: result.tag(name.title()) for name in _PLAIN}
    if result.score:
        values["white_trous"], values["black_trous"] = (side.trous for side in result.score)
    if values["variant"] not in _VARIANTS:
        values["variant"] = ""
    if is_unfinished(stored):
        values["ending"] = UNFINISHED
    elif result.winner and result.is_forfeit:
        values["ending"] = f"{result.winner.title()} {FORFEIT}"
    elif result.winner and not result.score:
        values["ending"] = result.winner.title()
    return values
