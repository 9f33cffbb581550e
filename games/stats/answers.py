"""A table's answer in one sentence, and the rows of it that are worth drawing."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.stats.markup import cell_text, written
from games.stats.tables import Row, Table

_MOST_DRAWN = 8


class Answer(NamedTuple):
    """The `sentence` tells of the `row` at this index, or of the largest.

    `term` is the glossary's.
    """

    sentence: Any
    term: str = ""
    row: int | None = None
    ranked: bool = True


_LARGEST = Answer(gettext_lazy("%(row)s comes first, with %(value)s."))
_ANSWERS = {
    "points": Answer(
        gettext_lazy("The largest source is “%(row)s”, with %(value)s of all points."), "true-hit"
    ),
    "frequency": Answer(
        gettext_lazy("The commonest jan is “%(row)s”: %(value)s in 100 throws."), "true-hit"
    ),
    "ways": Answer(
        gettext_lazy("“%(row)s” owes most to doublets, which make %(value)s of them."), "true-hit"
    ),
    "earliness": Answer(
        gettext_lazy("“%(row)s” comes earliest: %(value)s within a side’s first five throws."),
        "releve",
    ),
    "conservation": Answer(
        gettext_lazy("Of the grands jans that are filled, %(value)s are never conserved."),
        row=0,
        ranked=False,
    ),
    "hits": Answer(
        gettext_lazy("Point %(row)s is hit most, with %(value)s of the true hits."), "true-hit"
    ),
    "gifts": Answer(
        gettext_lazy("In 100 throws, a side gives away %(value)s points."),
        "false-hit",
        row=0,
        ranked=False,
    ),
    "trous": Answer(
        gettext_lazy("A game has %(value)s double trous."), "trou", row=1, ranked=False
    ),
    "carried": Answer(
        gettext_lazy("A bredouille of 6 points reaches the trou %(value)s of the time."),
        "bredouille",
        row=2,
        ranked=False,
    ),
    "breakers": Answer(
        gettext_lazy("“%(row)s” breaks the most bredouilles: %(value)s."), "bredouille"
    ),
    "runs": Answer(
        gettext_lazy("The commonest run is of %(row)s, at %(value)s."), "trou", ranked=False
    ),
    "marques": Answer(gettext_lazy("“%(row)s” ends %(value)s of the marqués."), "partie-a-ecrire"),
    "choices": Answer(
        gettext_lazy("One to three trous ahead, a player leaves %(value)s of the time."),
        "releve",
        row=3,
        ranked=False,
    ),
    "next-trou": Answer(
        gettext_lazy(
            "One to three trous ahead, a player who holds takes the next trou %(value)s of "
            "the time."
        ),
        "releve",
        row=3,
        ranked=False,
    ),
    "leads": Answer(
        gettext_lazy("A side that gets three trous ahead wins %(value)s of its games."),
        "trou",
        row=2,
        ranked=False,
    ),
    "overlooked": Answer(
        gettext_lazy("“%(row)s” is overlooked most: %(value)s of the time."), "ecole"
    ),
    "ecoles": Answer(
        gettext_lazy("In a game, %(value)s points are left unmarked."), "ecole", row=0, ranked=False
    ),
    "results": Answer(gettext_lazy("Of these games, %(value)s were won."), row=0, ranked=False),
    "outcomes": Answer(gettext_lazy("The commonest end is “%(row)s”. Games: %(value)s.")),
    "periods": Answer(
        gettext_lazy("The busiest period is %(row)s. Games: %(value)s."), ranked=False
    ),
    "head-to-head": Answer(gettext_lazy("The opponent met most is %(row)s. Games: %(value)s.")),
    "luck-by-game": Answer(gettext_lazy("The dice were kindest in “%(row)s”: %(value)s points.")),
    "luck-by-player": Answer(gettext_lazy("%(row)s is the luckiest, by %(value)s points.")),
    "biggest-throw": Answer(gettext_lazy("One throw scored %(value)s points, in “%(row)s”.")),
    "longest-releve": Answer(
        gettext_lazy("A relevé lasted %(value)s throws, in “%(row)s”."), "releve"
    ),
    "comeback": Answer(
        gettext_lazy("The winner was %(value)s trous behind, in “%(row)s”."), "trou"
    ),
    "mistakes": Answer(gettext_lazy("“%(row)s” costs most: %(value)s%% in a game.")),
}


def _value(table: Table, row: Row, series: int) -> float:
    value = row.cells[series][table.chart].value
    return value if isinstance(value, int | float) else float("-inf")


def drawn_rows(name: str, table: Table, series: int = 0) -> list[Row]:
    if not _ANSWERS.get(name, _LARGEST).ranked:
        return table.rows
    return sorted(table.rows, key=lambda row: -_value(table, row, series))[:_MOST_DRAWN]


def term(name: str) -> str:
    return _ANSWERS.get(name, _LARGEST).term


def sentence(name: str, table: Table, series: int = 0) -> tuple[str, str]:
    """The answer, and how sure it is. Both are empty if there is nothing to count."""
    told = _ANSWERS.get(name, _LARGEST)
    rows = table.rows if told.row is None else table.rows[told.row : told.row + 1]
    row = max(rows, key=lambda row: _value(table, row, series), default=None)
    if not row or (cell := row.cells[series][table.chart]).value is None:
        return "", ""
    doubt = ""
    if (found := cell.figure) and found.thin:
        doubt = _("The sample is thin.")
    elif found and found.low is not None:
        bounds = {"low": written(found.low), "high": written(found.high)}
        doubt = _("The 95%% interval runs from %(low)s to %(high)s.") % bounds
    return told.sentence % {"row": row.label, "value": cell_text(cell)}, doubt
