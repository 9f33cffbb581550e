"""The page "The masters and the machine", from the results of `trictrac masters` that we ship."""

import json
from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from engine import read_games
from engine.evaluation.masters import Outcome
from engine.importing.turns import read_play
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.numbering import OWN
from engine.notation.record import Record
from engine.notation.writer import numbering_of
from engine.referee.edition import NONE_ADDED, added_checkers
from games.board.narrator import Narrator
from games.board.thumbnails import thumbnail
from games.catalogue import books, contents
from games.http import caching

_DISPUTED = {
    Outcome.MASTER: _("The master is right"),
    Outcome.MACHINE: _("The machine is right"),
    Outcome.TOO_CLOSE: _("Too close to call"),
}


class Case(NamedTuple):
    """A dispute as the page tells it. The plays are in the book's numbering."""

    finding: dict[str, Any]
    title: str
    book: str
    thrower: str
    picture: str
    master: str
    machine: str
    gap: float
    has_score: bool
    is_completed: bool
    is_in_archive: bool


@cache
def findings() -> list[dict[str, Any]]:
    """Return a line of the results for each piece of advice in the library."""
    lines = (books.FOLDER / "masters.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


@cache
def _records() -> dict[str, tuple[str, Record]]:
    """Return each disputed record by its Key, after the name of its book."""
    disputed = {each["key"] for each in findings() if each["outcome"] in _DISPUTED}
    return {
        record.tag("Key"): (book.shelf, record)
        for key, book in books.books().items()
        for record in read_games((books.FOLDER / f"{key}.ttn").read_bytes())
        if record.tag("Key") in disputed
    }


@caching.of_archive
def page(request: HttpRequest) -> HttpResponse:
    held = contents.library_games(list(_records()), request.user)
    disputes = [each for each in findings() if each["outcome"] in _DISPUTED]
    cases = [_case(each, each["key"] in held) for each in disputes]
    cases.sort(key=lambda case: -case.gap)
    counts = Counter(each["outcome"] for each in findings())
    context = {
        "total": len(findings()),
        "counts": counts,
        "disputed": len(cases),
        "run": findings()[0],
        "groups": [
            (outcome, title, [case for case in cases if case.finding["outcome"] == outcome])
            for outcome, title in _DISPUTED.items()
        ],
    }
    return render(request, "replay/masters.html", context)


def _case(finding: dict[str, Any], is_in_archive: bool) -> Case:
    (book, record), side = _records()[finding["key"]], Side(finding["side"])
    narrator = Narrator(record, numbering_of(record))
    return Case(
        finding=finding,
        title=(get_language() == "fr" and record.tag("Titre")) or record.tag("Title"),
        book=book,
        thrower=narrator.names[side],
        picture=thumbnail(Position.parse_unchecked(finding["position"])),
        master=narrator.written(read_play(finding["master"], OWN, side), side),
        machine=narrator.written(read_play(finding["machine"], OWN, side), side),
        # From the figures as they are printed, so that the page adds up.
        gap=abs(round(finding["master_wins"], 3) - round(finding["machine_wins"], 3)),
        has_score=bool(record.tag("Score")),
        is_completed=added_checkers(record) != NONE_ADDED,
        is_in_archive=is_in_archive,
    )
