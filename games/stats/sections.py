"""A question as a page shows it: its answers, its chart, its table and its files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from engine.laws.jans import HITS
from games.labels.glossary import TERMS_BY_ANCHOR, Term
from games.labels.titles import JAN_TITLES
from games.stats import answers, charts, rankings, reviews
from games.stats.answers import Answer
from games.stats.comparison import COLOURS, Comparison, Series
from games.stats.sentences import REMINDERS, SENTENCES
from games.stats.tables import Table

# The simulated games have no fault and no marqué, so they cannot answer these for the archive.
_NOT_IN_BASELINE = ("overlooked", "ecoles", "marques")


@dataclass
class Section:
    """The table has cells for each of the `series`. Those of `answering` also get a sentence."""

    name: str
    table: Table
    series: Sequence[Series]
    answering: Sequence[Series]

    @property
    def anchor(self) -> str:
        """A ranking has a section for each series, and the second needs an anchor of its own."""
        return self.name if self.series[0].colour == COLOURS[0] else f"{self.name}-2"

    @property
    def is_shared(self) -> bool:
        """Whether its chart is the same for the whole page, and not one series' own."""
        return self.name not in rankings.RANKINGS

    @property
    def has_files(self) -> bool:
        return self.name in rankings.TABLE_NAMES

    @property
    def term(self) -> Term | None:
        return TERMS_BY_ANCHOR.get(SENTENCES[self.name].term)

    @property
    def reminder(self) -> str:
        """What the question's term means, in a line."""
        return str(REMINDERS.get(SENTENCES[self.name].term, ""))

    @property
    def has_bars(self) -> bool:
        """Whether the chart would show anything."""
        chart = self.table.chart
        return any(cells[chart].value for row in self.table.rows for cells in row.cells)

    @cached_property
    def answers(self) -> list[Answer]:
        found = (answers.answer(self.name, self.table, series) for series in self.answering)
        return list(filter(None, found))

    def chart(self, *, standalone: bool = False) -> SafeString:
        leading = self.answers[0].series if self.answers else self.series[0]
        rows = answers.drawn_rows(self.name, self.table, leading)
        series = [leading, *(each for each in self.series if each is not leading)]
        return charts.bar_chart(self.table, rows, series, standalone=standalone)

    def heat_maps(self) -> Iterator[tuple[str, SafeString]]:
        """Yield a caption and a board for each kind of hit, if the question is where hits fall."""
        for answer in self.answers if self.name == "hits" else ():
            for kind in sorted(HITS, reverse=True):
                title = " · ".join(filter(None, [answer.series.name, str(JAN_TITLES[kind])]))
                yield title, charts.heat_map(kind, answer.series.selection, title)


def sections(names: Iterable[str], shown: Comparison) -> Iterator[Section]:
    """Yield a section for each table. A ranking of games or players has one for each series."""
    reviewed: dict[str, Table] = {}
    for name in names:
        if name not in rankings.TABLE_NAMES:
            reviewed = reviewed or reviews.tables(shown.selections)
            yield Section(name, reviewed[name], shown.series, shown.answering)
        elif name in rankings.RANKINGS:
            for series in shown.series:
                table = rankings.RANKINGS[name](series.selection)
                alone = [series._replace(place=0)]
                yield Section(name, table, alone, alone)
        elif shown.leads_with_baseline and name in _NOT_IN_BASELINE:
            own = shown.series[:1]
            yield Section(name, rankings.table(name, [shown.first]), own, own)
        else:
            yield Section(
                name, rankings.table(name, shown.selections), shown.series, shown.answering
            )
