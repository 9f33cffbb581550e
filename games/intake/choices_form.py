"""The form with which the preview asks how a file is to be read."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from engine.importing.choices import ABOUT_STORING, ALL, FILL_DOWN, FINISHED, NONE, Choices, Survey
from engine.importing.dates import DAY_FIRST, MONTH_FIRST
from engine.importing.sheets.columns import given_role
from engine.referee.results import UNFINISHED
from games.intake.decisions import declined
from games.intake.results_preview import MOST_ROWS, Group, ResultsPreview
from games.labels.titles import NUMBERING_TITLES
from games.models import Upload

_OF_A_TURN = {
    "turn": _("Turn number"),
    "side": _("Who throws"),
    "dice": _("Dice"),
    "play": pgettext_lazy("column", "Play"),
    "throw": _("Dice and play together"),
    "marks": _("Points marked"),
    "gives": _("Points given"),
    "score": _("Running score"),
}
_OF_A_GAME = {
    "game": _("Game number"),
    "white": _("White’s name"),
    "black": _("Black’s name"),
    "winner": _("Winner"),
    "loser": _("Loser"),
    "white-trous": _("White’s trous"),
    "black-trous": _("Black’s trous"),
    "final": _("Final score"),
    "date": _("Date"),
    "event": _("Event"),
    "round": _("Round"),
    "match": _("Name of the match"),
    "variant": _("Variant"),
    "bredouille": _("Bredouille"),
    "forfeit": _("Forfeit"),
    "tag": _("Another detail of the game"),
}
_OTHER = {"comment": _("Comment"), "ignore": _("Leave out")}
_ROLE_TITLES = _OF_A_TURN | _OF_A_GAME | _OTHER
_ROLE_CHOICES = [
    (_("About a turn"), list(_OF_A_TURN.items())),
    (_("About a game"), list(_OF_A_GAME.items())),
    *_OTHER.items(),
]
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "cp437": "MS-DOS 437",
    "iso8859-15": "ISO 8859-15",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "koi8-r": "KOI8-R",
}
_DATE_ORDERS = [(DAY_FIRST, _("The day comes first")), (MONTH_FIRST, _("The month comes first"))]
_FILLS = [(FILL_DOWN, _("The same as in the row above")), (NONE, _("Nothing: leave them empty"))]
_STARTS = [(ALL, _("A new game begins there")), (NONE, _("The same game goes on"))]
_CORRECTIONS = [
    (ALL, _("Correct the archive")),
    (NONE, _("Leave the archive, and add another game")),
]
_SHORT = [
    (FINISHED, _("Yes: the higher score wins, and equal scores are a draw (refait)")),
    (UNFINISHED, _("No: keep the score, with no winner")),
]
_MOST_COLUMNS, _MOST_HEADING_ROWS, _MOST_STARTS = 60, 20, 40


def _prefix(upload: Upload) -> str:
    return f"file-{upload.pk}"


class SentChoices(forms.Form):
    """The choices for one file as they are sent back, whichever of them the page offered."""

    encoding = forms.ChoiceField(choices=_ENCODINGS, required=False)
    numbering = forms.ChoiceField(choices=NUMBERING_TITLES, required=False)
    headings = forms.RegexField(rf"^(?:[1-9][0-9]{{0,6}}|{NONE})$", required=False)
    dates = forms.ChoiceField(choices=_DATE_ORDERS, required=False)
    fill = forms.ChoiceField(choices=_FILLS, required=False)
    starts = forms.ChoiceField(choices=_STARTS, required=False)
    update = forms.ChoiceField(choices=_CORRECTIONS, required=False)
    correct = forms.ChoiceField(choices=_CORRECTIONS, required=False)
    short = forms.ChoiceField(choices=_SHORT, required=False)

    def __init__(self, upload: Upload, data: Any) -> None:
        super().__init__(data, prefix=_prefix(upload))
        for name in data:
            if column := re.fullmatch(f"{self.prefix}-([A-Z]{{1,2}})", name):
                self.fields[column[1]] = forms.ChoiceField(choices=_ROLE_TITLES, required=False)

    @property
    def was_sent(self) -> bool:
        return any(self.add_prefix(name) in self.data for name in self.fields)

    def chosen(self) -> Choices:
        said = self.cleaned_data
        columns = ",".join(
            f"{name}={role}" for name, role in said.items() if name.isupper() and role
        )
        others = {name: said[name] for name in Choices._fields if name != "columns"}
        rows = (row for row in self._ticked("start_rows") if re.fullmatch("[1-9][0-9]{0,6}", row))
        return Choices(columns=columns, **others)._replace(
            starts=",".join(rows) or said["starts"],
            update=self._for_each_result("update"),
            correct=self._for_each_result("correct"),
        )

    def _ticked(self, name: str) -> list[str]:
        return list(self.data.getlist(self.add_prefix(name)))  # type: ignore[attr-defined]

    def _for_each_result(self, name: str) -> str:
        """Return an answer for each stored result that the page listed, and for no other."""
        said, ticked = self.cleaned_data[name], set(self._ticked(f"{name}_games"))
        listed = self.data.get(self.add_prefix(f"{name}_listed"), "").split(",")
        versions = [each for each in listed if said and re.fullmatch(r"[0-9]+\.[0-9]+", each)]
        return ",".join(v if said == ALL or v in ticked else declined(v) for v in versions)


class ChoicesForm(forms.Form):
    """The choices for one file. Each list begins with what the importer proposes.

    `questions` are about what has two readings, and `unanswered` says whether one is still open.
    """

    def __init__(
        self,
        upload: Upload,
        survey: Survey,
        results: ResultsPreview | None,
        *,
        offers_columns: bool,
    ) -> None:
        super().__init__(prefix=_prefix(upload), label_suffix="", use_required_attribute=False)
        self._choices, self._survey = Choices(**upload.choices), survey
        self.unanswered = False
        self._ask_questions()
        self.questions = list(self)
        self._offer_settings(offers_columns)
        self.settings = list(self)[len(self.questions) :]
        if offers_columns:
            self._offer_columns()
        self.columns = list(self)[len(self.questions) + len(self.settings) :]
        if results:
            self._ask_about_results(results)
        self.about_results = {name: self[name] for name in ABOUT_STORING & self.fields.keys()}

    def _ask(self, name: str, label: Any, answers: list[Any], answer: str) -> None:
        self.unanswered = self.unanswered or not answer
        self.fields[name] = forms.ChoiceField(
            label=label, choices=answers, initial=answer, widget=forms.RadioSelect
        )

    def _ask_questions(self) -> None:
        survey, choices = self._survey, self._choices
        if survey.ambiguous_date:
            label = _("In “%(date)s”, which comes first?") % {"date": survey.ambiguous_date}
            self._ask("dates", label, _DATE_ORDERS, choices.dates or survey.date_order)
        if survey.has_gaps:
            question = _("Some rows have no date or no event. What do their empty cells mean?")
            self._ask("fill", question, _FILLS, choices.fill or FILL_DOWN)
        if rows := list(dict.fromkeys(survey.doubtful_starts)):
            self._ask_about_starts(rows, choices.starts)

    def _ask_about_starts(self, rows: list[int], answer: str) -> None:
        """The first answer is for all the rows. After it, each can be ticked by itself."""
        if answer and 1 < len(rows) <= _MOST_STARTS:
            self.fields["starts"] = forms.CharField(initial=NONE, widget=forms.HiddenInput)
            self.fields["start_rows"] = forms.MultipleChoiceField(
                label=_("Tick the lines on which a new game begins."),
                choices=[(row, _("Line %(line)d") % {"line": row}) for row in rows],
                initial=rows if answer == ALL else answer.split(","),
                widget=forms.CheckboxSelectMultiple,
            )
            return
        label = ngettext(
            "Does a new game begin on line %(lines)s? The turns are lawful either way.",
            "Do new games begin on lines %(lines)s? The turns are lawful either way.",
            len(rows),
        )
        listed = ", ".join(map(str, rows[:_MOST_STARTS])) + "…" * (len(rows) > _MOST_STARTS)
        self._ask(
            "starts",
            label % {"lines": listed},
            _STARTS,
            answer and (NONE if answer == NONE else ALL),
        )

    def _ask_about_results(self, results: ResultsPreview) -> None:
        self._ask_about_corrections("update", results.changed)
        self._ask_about_corrections("correct", results.probable)
        if count := len(results.short.rows):
            label = ngettext(
                "Did this game really end so?", "Did these games really end so?", count
            )
            self._ask("short", label, _SHORT, self._choices.short)

    def _ask_about_corrections(self, name: str, group: Group) -> None:
        """The first answer is for all the rows. After it, the page has a box to tick for each."""
        rows = group.editable
        is_open = any(row.answer is None and not row.is_ticked for row in rows)
        has_boxes = not is_open and len(rows) > 1 and len(group.rows) <= MOST_ROWS
        if has_boxes or not rows:
            self.fields[name] = forms.CharField(initial=NONE, widget=forms.HiddenInput)
            return
        label = ngettext(
            "What should be done with this row?", "What should be done with these rows?", len(rows)
        )
        answers = _CORRECTIONS
        if not any(row.match.may_be_another_game for row in rows):
            answers = [_CORRECTIONS[0], (NONE, _("Leave the archive as it is"))]
        answer = ALL if any(row.is_ticked for row in rows) else NONE
        self._ask(name, label, answers, "" if is_open else answer)

    def _offer(self, name: str, label: Any, found: Any, options: list[Any], chosen: str) -> None:
        """What was found comes first, since a phone cuts the label short."""
        automatic = (
            _("%(found)s (automatic)") % {"found": found}
            if found and not chosen
            else _("Automatic")
        )
        self.fields[name] = forms.ChoiceField(
            label=label, choices=[("", automatic), *options], initial=chosen, required=False
        )

    def _offer_settings(self, offers_columns: bool) -> None:
        survey, choices = self._survey, self._choices
        numberings = list(NUMBERING_TITLES.items())
        self._offer("numbering", _("Numbering of the points"), "", numberings, choices.numbering)
        if survey.form not in ("xlsx", "ods"):
            label = _("Encoding, if accents look wrong")
            self._offer("encoding", label, survey.form, list(_ENCODINGS.items()), choices.encoding)
        if offers_columns:
            titles = {NONE: _("There are none")} | {
                str(row.line): _("Row %(line)d") % {"line": row.line}
                for row in survey.rows[:_MOST_HEADING_ROWS]
                if len(row.cells) > 1
            }
            found = titles.get(str(survey.heading_line or NONE)) if survey.is_sheet else ""
            self._offer("headings", _("Headings"), found, list(titles.items()), choices.headings)

    def _offer_columns(self) -> None:
        survey, roles = self._survey, self._choices.roles
        below = [
            row for row in survey.rows if row.line > survey.heading_line and len(row.cells) > 1
        ]
        for column in survey.columns[:_MOST_COLUMNS]:
            heading = column.heading[:40]
            found = _ROLE_TITLES.get(survey.roles.get(column, column.role))
            label = f"{column.letters} · {heading}" if heading else column.letters
            self._offer(
                column.letters,
                label,
                found,
                _ROLE_CHOICES,
                given_role(roles, column.place, heading),
            )
            values = [row.cells[column.place][:20] for row in below if column.place in row.cells]
            self.fields[column.letters].help_text = ", ".join(values[:2])
