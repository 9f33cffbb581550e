"""A table's answer in a sentence that is true as it is read, and the rows to draw."""

from typing import Any, NamedTuple

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.stats.comparison import Series
from games.stats.markup import cell_text, written
from games.stats.sentences import SENTENCES, Sentence
from games.stats.tables import Cell, Row, Table

_MOST_DRAWN = 6
_MOST_TIES_NAMED = 3
# A sentence gives a rate only if it is out of so many, and does not rest on a single event.
_LEAST_CASES = 5


class Answer(NamedTuple):
    """`remarks` say how the figure ranks, and how sure it is."""

    series: Series
    sentence: SafeString | str
    remarks: list[str]


def _cell(table: Table, row: Row, series: Series) -> Cell:
    return row.cells[series.place][table.chart]


def _number(cell: Cell) -> float:
    return cell.value if isinstance(cell.value, int | float) else float("-inf")


def _can_lead(cell: Cell) -> bool:
    if not (found := cell.figure) or found.denominator is None:
        return cell.value is not None
    return found.denominator >= _LEAST_CASES and found.events != 1


def _ranked(table: Table, series: Series) -> list[Row]:
    """Return the rows with the largest first, and last those that rest on too few cases."""

    def rank(row: Row) -> tuple[bool, float]:
        cell = _cell(table, row, series)
        return _can_lead(cell) and cell.value != 0, _number(cell)

    return sorted(table.rows, key=rank, reverse=True)


def drawn_rows(name: str, table: Table, series: Series) -> list[Row]:
    told = SENTENCES[name]
    return _ranked(table, series)[:_MOST_DRAWN] if told.draws_largest else table.rows[told.drawn]


def answer(name: str, table: Table, series: Series) -> Answer | None:
    """Return what a table says of one series, or None if it has nothing to count."""
    told = SENTENCES[name]
    if all(_cell(table, row, series).value is None for row in table.rows):
        return None
    row = _ranked(table, series)[0] if told.row is None else table.rows[told.row]
    cell = _cell(table, row, series)
    if cell.value is None or not (told.gives_counts or _can_lead(cell)):
        return Answer(series, _("There are too few cases here to give a rate."), [])
    if told.row is not None:
        remarks = _reviewed(row, series) if told.is_from_reviews else _doubts(cell)
        return Answer(series, _sentence(told, table, row, series), remarks)
    if cell.value == 0 and not told.if_negative:
        return Answer(series, _("There are too few cases here to give a rate."), [])
    rivals = [(each, _cell(table, each, series)) for each in table.rows if each is not row]
    ties = [each.label for each, rival in rivals if cell_text(rival) == cell_text(cell)]
    if ties and len(ties) == len(rivals) and told.if_level:
        return Answer(series, _sentence(Sentence(told.if_level), table, row, series), [])
    remarks = []
    if len(ties) > _MOST_TIES_NAMED:
        remarks.append(_("%(count)d others have the same figure.") % {"count": len(ties)})
    elif ties:
        others = get_text_list([_("“%(name)s”") % {"name": tie} for tie in ties], _("and"))
        remarks.append(_("It is level with %(others)s.") % {"others": others})
    elif rivals and told.if_first and all(_number(r) < _number(cell) for _row, r in rivals):
        remarks.append(str(told.if_first))
    return Answer(series, _sentence(told, table, row, series), remarks + _doubts(cell))


def _sentence(told: Sentence, table: Table, row: Row, series: Series) -> SafeString:
    """Fill in the sentence, with its figure as a link to the turns or games behind it."""
    cell, words = _cell(table, row, series), told.words
    if series.player and told.of_player:
        words = told.of_player
    if told.if_negative and _number(cell) < 0:
        words, cell = told.if_negative, cell._replace(value=-_number(cell))
    if told.if_zero and cell.value == 0:
        words = told.if_zero

    def linked(text: str) -> str:
        return format_html('<a href="{}">{}</a>', cell.url, text) if cell.url else text

    values: dict[str, Any] = {
        "row": row.label,
        "name": series.player,
        "side": row.cells[series.place][0].value,
        "value": linked(cell_text(cell)),
    }
    if cell.figure:
        values["part"] = linked(written(cell.figure.events))
        values["whole"] = written(cell.figure.denominator)
    escaped = {name: conditional_escape(value) for name, value in values.items()}
    number = cell.figure.denominator if cell.figure else int(_number(cell))
    return SafeString(words % (escaped | {"number": number}))


def _reviewed(row: Row, series: Series) -> list[str]:
    count = int(_number(row.cells[series.place][-1]))
    told = ngettext(
        "This is the computer’s opinion of %(count)d game.",
        "This is the computer’s opinion of %(count)d games.",
        count,
    )
    return [told % {"count": count}]


def _doubts(cell: Cell) -> list[str]:
    if not (found := cell.figure):
        return []
    if found.thin:
        return [_("This comes from few games or few cases, so it may be chance.")]
    if found.low is None:
        return []
    low, high = (cell_text(cell._replace(value=bound)) for bound in (found.low, found.high))
    told = _(
        "With many more such games, the figure would probably be between %(low)s and %(high)s."
    )
    return [told % {"low": low, "high": high}]
