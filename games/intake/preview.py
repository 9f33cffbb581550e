"""A file as it is understood, shown before any of it is stored."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.files import Choices, GameFile
from engine.findings import LawError, Status
from engine.notation.messages import describe
from engine.notation.record import Turn, Use
from engine.notation.tags import split_tag_line
from engine.notation.writer import numbering_of, write_turn
from engine.referee.game import Replay, all_variations, replay
from engine.sheets.columns import Column
from games.errors import in_words
from games.labels.titles import TAG_TITLES
from games.models import Upload, Verdict

# The page is made while the sender waits, so it reads and shows only so much of a file.
_LINES_READ, _LINES_SHOWN, _GAMES_SHOWN, _COLUMNS_SHOWN = 20_000, 600, 20, 60
_WORKBOOK_BYTES = 2**20

_USES = {
    Use.TURN: gettext_lazy("Turn"),
    Use.TAG: gettext_lazy("Tag"),
    Use.COMMENT: gettext_lazy("Comment"),
    Use.VARIATION: gettext_lazy("Variation"),
    Use.FINDING: gettext_lazy("Not read"),
}


class Line(NamedTuple):
    """What was typed on a line or a row, and what it gave. A message is (is a notice, text)."""

    number: int
    typed: str
    use: str
    title: Any
    result: str
    messages: list[tuple[bool, str]]


class Preview:
    def __init__(self, upload: Upload) -> None:
        self.upload, self.problem, self.cut_short = upload, "", False
        self.verdicts = Counter[Status]()
        games: list[tuple[int, Replay]] = []
        with tempfile.SpooledTemporaryFile(max_size=2**22) as copy:
            copy.writelines(upload.content())
            copy.seek(0)
            self.too_large = upload.size > _WORKBOOK_BYTES and copy.read(2) == b"PK"
            file = GameFile(copy, Choices(**upload.choices))
            try:
                games += () if self.too_large else enumerate(self._judged(file), 1)
            except LawError as error:
                self.problem, games = in_words(error), []
                self.verdicts.clear()
        self.form, self._rows = file.form, {row.line: row for row in file.rows}
        self.columns = _columns(file)
        # The games that most need a look come first.
        games.sort(key=lambda pair: (pair[1].status is not Status.INVALID, not pair[1].notices))
        self.games = list(
            self._shown(sorted(games[:_GAMES_SHOWN], key=lambda pair: pair[0]), len(games))
        )
        self.hidden_games = len(games) - len(self.games)

    @property
    def is_clean(self) -> bool:
        return not (self.problem or self.verdicts[Status.INVALID])

    @property
    def totals(self) -> list[tuple[Verdict, int]]:
        return [
            (Verdict(status), self.verdicts[status]) for status in Status if self.verdicts[status]
        ]

    def _judged(self, file: GameFile) -> Iterator[Replay]:
        lines = 0
        for record in file:
            if lines > _LINES_READ:
                self.cut_short = True
                return
            lines += len(record.source)
            game = replay(record)
            self.verdicts[game.status] += 1
            yield game

    def _shown(self, games: list[tuple[int, Replay]], count: int) -> Iterator[dict[str, Any]]:
        room, last_line = _LINES_SHOWN, 0
        for number, game in games:
            if room <= 0:
                return
            # Only the first sheet's rows are at hand, and on the next the numbers start again.
            if game.record.source[-1][1] <= last_line:
                self._rows = {}
            last_line = game.record.source[-1][1]
            lines = list(self._lines(game))
            kept = [line for n, line in enumerate(lines) if n < room or line.messages][
                : 2 * _LINES_SHOWN
            ]
            room -= len(kept)
            yield {
                "number": number,
                "title": game.record.title(_),
                "verdict": Verdict(game.status),
                "turns": len(game.record.turns),
                "lines": kept,
                "hidden_lines": len(lines) - len(kept),
                "open": count == 1 or game.status is Status.INVALID or number == 1,
            }

    def _lines(self, game: Replay) -> Iterator[Line]:
        record, numbering = game.record, numbering_of(game.record)
        messages = defaultdict(list)
        for variation in all_variations(game):
            for finding in variation.findings + variation.notices:
                messages[finding.line].append((True, describe(finding, numbering, _)))
        for finding in game.findings + game.notices:
            messages[finding.line].append(
                (finding.code == "notice", describe(finding, numbering, _))
            )
        entries, shown = iter(record.entries), set()
        for (_kind, line, text, _number, _body), use in zip(
            record.source, record.uses, strict=True
        ):
            if use is Use.LAYOUT:
                continue
            entry = next(entries) if use in (Use.TURN, Use.FINDING) else None
            if isinstance(entry, Turn):
                result = write_turn(entry, numbering)
            elif use is Use.TAG:
                pairs = split_tag_line(text)[0]
                result = " · ".join(
                    f"{TAG_TITLES.get(name, name)} → {value}" for name, value in pairs
                )
            else:
                result = text.strip() if use is Use.COMMENT and line in self._rows else ""
            if row := self._rows.get(line):
                text = "" if line in shown else " | ".join(row.cells.values())
                shown.add(line)
            yield Line(line, text, use.value, _USES[use], result, messages.pop(line, []))
        for line, rest in messages.items():
            yield Line(line, "", "", "", "", rest)


def _columns(file: GameFile) -> list[tuple[Column, str]]:
    """Each column with what it was taken for. Without known headings, those of the widest row."""
    if not file.columns and file.rows:
        widest = max(file.rows[:20], key=lambda row: len(row.cells))
        return [(Column(*cell), "") for cell in widest.cells.items()][:_COLUMNS_SHOWN]
    return [(c, file.roles.get(c, c.role)) for c in file.columns[:_COLUMNS_SHOWN]]
