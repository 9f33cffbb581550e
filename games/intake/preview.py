"""A file as it is understood, shown before any of it is stored."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.findings import NOTICE, Finding, LawError, Status
from engine.importing.choices import Choices, Survey
from engine.importing.file import GameFile
from engine.notation.comments import write_comment
from engine.notation.messages import describe
from engine.notation.record import Record, Turn, Use
from engine.notation.writer import numbering_of
from engine.referee.game import Replay, all_variations, replay
from games.errors import in_words
from games.intake import repeats, storing
from games.intake.choices_form import ChoicesForm
from games.intake.identity import VALUE_TITLES
from games.intake.results_preview import ResultsPreview
from games.labels.titles import TAG_TITLES
from games.labels.turns import turn_text
from games.models import Game, Upload, Verdict

# The page is made while the sender waits, so it reads and shows only so much of a file.
_LINES_READ, _LINES_SHOWN, _GAMES_SHOWN = 20_000, 600, 20
_WORKBOOK_BYTES = 2**20
# The page asks about these, so it does not repeat them as notices.
_ASKED = ("game-may-begin", "filled-down", "dates-unsettled", "date-ambiguous")
_BADGES = {
    Use.COMMENT: gettext_lazy("Comment"),
    Use.VARIATION: gettext_lazy("Variation"),
    Use.FINDING: gettext_lazy("Not read"),
}


class Message(NamedTuple):
    text: str
    is_notice: bool


@dataclass
class Line:
    """What was typed on a line or a row, and all that it gave."""

    number: int
    typed: list[str] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.typed)

    @property
    def badges(self) -> list[tuple[Use, Any]]:
        return [(use, title) for use, title in _BADGES.items() if use in self.uses]


@dataclass
class ShownGame:
    """`number` counts the games of the file. `stored` is the archived game that it repeats."""

    number: int
    game: Replay
    stored: Game | None = None
    lines: list[Line] = field(default_factory=list)
    hidden_lines: int = 0

    @property
    def title(self) -> str:
        return self.game.record.title(_)

    @property
    def has_messages(self) -> bool:
        return bool(self.game.findings or _notices(self.game))

    @property
    def is_result(self) -> bool:
        return self.game.record.kind == "result"

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.game.status)


class Preview:
    def __init__(self, upload: Upload) -> None:
        self.upload, self.problem = upload, ""
        self.cut_short = self.too_large = False
        games, survey = self._read()
        self.verdicts = Counter(each.verdict for each in games)
        self.is_clean = not (self.problem or self.verdicts[Verdict.INVALID])
        results = {each.number - 1: each.game.record for each in games if each.is_result}
        is_compared = results and not upload.batch.replaces
        self.results = ResultsPreview(upload, results) if is_compared else None
        self.has_only_results = bool(self.results) and len(results) == len(games)
        offers_columns = bool(survey.columns) and (survey.is_sheet or not self.is_clean)
        self.form = ChoicesForm(upload, survey, self.results, offers_columns=offers_columns)
        notices = (describe(each, translate=_) for each in survey.notices if each.law not in _ASKED)
        self.notices = [text for text in dict.fromkeys(notices) if text != self.problem][:20]
        self._find_stored(games)
        self.count, self.already_stored = len(games), sum(bool(each.stored) for each in games)
        self.games = _with_lines(games)
        self.hidden_games = len(games) - len(self.games)

    @property
    def unfolded(self) -> list[ShownGame]:
        return [each for each in self.games if not self._is_folded(each)]

    @property
    def folded(self) -> list[ShownGame]:
        return [each for each in self.games if self._is_folded(each)]

    def _is_folded(self, shown: ShownGame) -> bool:
        """Results have their own lists, so only one with a message shows its lines at once."""
        return bool(self.results) and shown.is_result and not shown.has_messages

    @property
    def shows_choices(self) -> bool:
        """Whether the choices begin unfolded: something may be misread, or one was made."""
        is_chosen = self.upload.choices.keys() & {"columns", "numbering", "headings"}
        return bool(is_chosen or not self.is_clean or (self.notices and not self.has_only_results))

    @property
    def totals(self) -> list[tuple[Verdict, int]]:
        return [(verdict, self.verdicts[verdict]) for verdict in Verdict if self.verdicts[verdict]]

    def _read(self) -> tuple[list[ShownGame], Survey]:
        with tempfile.SpooledTemporaryFile(max_size=2**22) as copy:
            copy.writelines(self.upload.content())
            copy.seek(0)
            self.too_large = self.upload.size > _WORKBOOK_BYTES and copy.read(2) == b"PK"
            file = GameFile(copy, Choices(**self.upload.choices))
            try:
                games = [] if self.too_large else list(self._judged(file))
            except LawError as error:
                games, self.problem = [], in_words(error)
        return games, file.survey

    def _judged(self, file: GameFile) -> Iterator[ShownGame]:
        lines = 0
        for number, found in enumerate(file.split(), 1):
            if lines > _LINES_READ:
                self.cut_short = True
                return
            record = file.read(found)
            lines += len(record.source)
            yield ShownGame(number, replay(record))

    def _find_stored(self, games: list[ShownGame]) -> None:
        """Bytes that were sent before give the games that they gave then. Results are apart."""
        batch = self.upload.batch
        if batch.replaces:
            return
        credits = storing.credits_of(batch)
        played = [each for each in games if not each.is_result]
        sent = [storing.as_sent(self.upload, each.game.record, credits) for each in played]
        for each, known in zip(played, storing.already_stored(batch, sent), strict=True):
            each.stored = known.game if known else None
        twin = repeats.twins(batch, [self.upload]).get(self.upload.pk)
        for each, entry in zip(
            games, twin.entries.select_related("game")[: len(games)] if twin else (), strict=False
        ):
            each.stored = None if each.is_result else entry.game


def _notices(game: Replay) -> list[Finding]:
    return [notice for notice in game.notices if notice.law not in _ASKED]


def _with_lines(games: list[ShownGame]) -> list[ShownGame]:
    """Return, in order, the games that most need a look, with the lines that there is room for."""

    def urgency(each: ShownGame) -> tuple[bool, bool, bool]:
        return each.game.status is not Status.INVALID, not _notices(each.game), bool(each.stored)

    chosen = sorted(sorted(games, key=urgency)[:_GAMES_SHOWN], key=lambda each: each.number)
    shown, room = [], _LINES_SHOWN
    for each in chosen:
        if room <= 0:
            break
        lines = _lines(each.game)
        kept = [line for n, line in enumerate(lines) if n < room or line.messages]
        each.lines = kept[: 2 * _LINES_SHOWN]
        each.hidden_lines, room = len(lines) - len(each.lines), room - len(each.lines)
        shown.append(each)
    return shown


def _lines(game: Replay) -> list[Line]:
    """Return what became of each line of a game, in the order of the file."""
    record, numbering = game.record, numbering_of(game.record)
    lines: dict[int, Line] = {}

    def line(number: int) -> Line:
        return lines.setdefault(number, Line(number))

    for piece in record.source:
        if piece.use is not Use.LAYOUT:
            line(piece.line).uses.append(piece.use)
            if not (record.from_sheet and line(piece.line).typed):
                line(piece.line).typed.append(piece.text)
    for number, tags in _tags_by_line(record).items():
        line(number).results.append(" · ".join(tags))
    for entry in record.entries:
        if isinstance(entry, Turn):
            line(entry.line).results.append(_turn_in_words(entry, record))
    aside = [
        each
        for variation in all_variations(game)
        for each in variation.findings + variation.notices
    ]
    for finding in (*aside, *game.findings, *_notices(game)):
        is_notice = finding.code == NOTICE or finding not in game.findings
        line(finding.line).messages.append(Message(describe(finding, numbering, _), is_notice))
    return [lines[number] for number in sorted(lines)]


def _tags_by_line(record: Record) -> dict[int, list[str]]:
    tags = defaultdict(list)
    for name, value, line in record.tags:
        if (name, value) != ("Kind", "result"):
            shown = _(value) if name == "Result" else VALUE_TITLES.get((name, value), value)
            tags[line].append(f"{TAG_TITLES.get(name, name)} → {shown}")
    return tags


def _turn_in_words(turn: Turn, record: Record) -> str:
    return " ".join([turn_text(turn, numbering_of(record)), *map(write_comment, turn.comments)])
