"""How to cite a game: as a sentence, and in BibTeX, RIS and CSL-JSON.

What is cited is the archive's record, at one revision. Its title and its transcription are the
archive's, so the archive is its author. The book is what it was transcribed from.
"""

import json
from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.notation.dates import read_date
from engine.notation.record import Record
from engine.referee import edition
from games.http.requests import absolute
from games.labels.apparatus import plain_text
from games.models import Game, Revision, Source
from games.models.catalogue import entry_name
from games.models.games import record_title

_TEX = {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
_TEX |= {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"} | {c: f"\\{c}" for c in "#$%&_"}


class Citation(NamedTuple):
    """`origin` says in words where the record comes from, and `record` which revision it is.

    `moment` names the turn that is cited, if any. `cautions` say how far to trust the record.
    """

    key: str
    title: str
    archive: str
    issued: date
    url: str
    origin: str
    record: str
    moment: list[str]
    cautions: list[str]
    book: Source | None
    page: str
    original_year: int | None

    @property
    def note(self) -> str:
        return _sentences(self.record, *self.moment, *self.cautions)

    def __str__(self) -> str:
        return f"{_sentences(self.title, self.origin, *self.cautions, self.record)} {self.url}"


def _sentences(*parts: str) -> str:
    return " ".join(
        part if part.endswith((".", "?", "!")) else f"{part}." for part in parts if part
    )


def on_screen(request: HttpRequest) -> dict[str, str]:
    """Return the options of an address that say what the board shows."""
    names = ("turn", "phase", "branch", "numbering", "flip", "answer")
    return {name: request.GET[name] for name in names if request.GET.get(name)}


def source_of(game: Game, revision: Revision, record: Record) -> Source | None:
    """Return the source that a revision names. A library's former spelling gives the book."""
    if revision.number == game.revision:
        source = game.source
    else:
        source = Source.objects.filter(name=entry_name(record.tag("Source"))).first()
    if source and source.alias_of_id and game.library_key and not source.title:
        return Source.objects.get(pk=source.alias_of_id)
    return source


def place_in_book(record: Record) -> str:
    page = plain_text(record.tag("Page"))
    return _("p. %(page)s") % {"page": page} if page[:1].isdigit() else page


def cite(request: HttpRequest, game: Game, revision: Revision, record: Record) -> Citation:
    book, shown = source_of(game, revision, record), on_screen(request)
    turn = "".join(filter(str.isdecimal, shown.get("turn", "")))
    played = read_date(record.tag("Date")).first
    facts = {"id": game.pk, "revision": revision.number}
    moment = [
        _("Turn %(number)s") % {"number": shown["turn"]} if turn else "",
        _("A variation") if "branch" in shown else "",
    ]
    address = reverse("game", args=[game.pk], query={"rev": str(revision.number)} | shown)
    return Citation(
        key=f"trictrac-{game.pk}-r{revision.number}" + (f"-t{turn}" if turn else ""),
        title=record_title(record),
        archive=_("Trictrac archive"),
        issued=revision.created.date(),
        url=absolute(request, address),
        origin=_origin(game, record, book),
        record=_("Trictrac archive, game %(id)d, revision %(revision)d") % facts,
        moment=list(filter(None, moment)),
        cautions=_cautions(game, record),
        book=book,
        page=plain_text(record.tag("Page")),
        original_year=(book and book.year) or (played.year if played else None),
    )


def _origin(game: Game, record: Record, book: Source | None) -> str:
    """A library's record has the date of its book, which the reference gives already."""
    occasion = [] if game.library_key else [record.tag("Event"), record.tag("Date")]
    passage = ", ".join(filter(None, [str(book or record.tag("Source")), place_in_book(record)]))
    after = _("After %(passage)s") % {"passage": passage} if record.tag("Source") else passage
    return ". ".join(filter(None, [", ".join(filter(None, occasion)), after]))


def added_checkers_note(record: Record) -> str:
    """Return a sentence on the checkers that the source does not give, if there are any."""
    if edition.added_checkers(record) == edition.NONE_ADDED:
        return ""
    if record.tag("Added") == edition.ALL_ADDED:
        return _("The book gives no position here: the archive built this one.")
    return _("The archive added some checkers that the book does not give.")


def _cautions(game: Game, record: Record) -> list[str]:
    cautions = [
        _("Simulated game") if record.tag("Simulated") else "",
        _("The title and the transcription are the archive’s.") if game.library_key else "",
        plain_text(record.tag("Transcription")),
        added_checkers_note(record),
        _("Part of the reading is uncertain.") if edition.has_doubts(record) else "",
    ]
    return list(filter(None, cautions))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def bibtex(citation: Citation) -> str:
    def tex(text: str) -> str:
        return _one_line(text).translate(str.maketrans(_TEX))

    # A second pair of braces keeps a title's capitals, and an institution's name whole.
    fields = {
        "author": f"{{{tex(citation.archive)}}}",
        "title": f"{{{tex(citation.title)}}}",
        "howpublished": tex(citation.origin),
        "pages": tex(citation.page),
        "year": citation.issued.year,
        "origdate": citation.original_year,
        "note": tex(citation.note).removesuffix("."),
        "url": citation.url,
    }
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@misc{{{citation.key},\n{''.join(lines)}}}\n"


def ris(citation: Citation) -> str:
    fields = {
        "TY": "ELEC",
        "ID": citation.key,
        "AU": citation.archive,
        "TI": citation.title,
        "T2": citation.origin,
        "PY": str(citation.issued.year),
        "DA": f"{citation.issued:%Y/%m/%d}/",
        "N1": citation.note,
        "UR": citation.url,
    }
    lines = [f"{tag}  - {_one_line(value)}\r\n" for tag, value in fields.items() if value]
    return "".join(lines) + "ER  - \r\n"


def csl_json(citation: Citation) -> str:
    """Few styles print the `original-` variables, so the book is also the container's title."""
    book, issued, year = citation.book, citation.issued, citation.original_year
    item: dict[str, Any] = {
        "id": citation.key,
        "type": "webpage",
        "author": [{"literal": citation.archive}],
        "title": citation.title,
        "container-title": citation.origin,
        "issued": {"date-parts": [[issued.year, issued.month, issued.day]]},
        "original-author": book and book.author and [{"literal": book.author}],
        "original-title": book and book.title,
        "original-date": year and {"date-parts": [[year]]},
        "note": citation.note,
        "URL": citation.url,
    }
    filled = {name: value for name, value in item.items() if value}
    return json.dumps([filled], ensure_ascii=False, indent=2) + "\n"


class Format(NamedTuple):
    write: Callable[[Citation], str]
    content_type: str


# By the file's extension.
FORMATS = {
    "bib": Format(bibtex, "application/x-bibtex; charset=utf-8"),
    "ris": Format(ris, "application/x-research-info-systems; charset=utf-8"),
    "json": Format(csl_json, "application/vnd.citationstyles.csl+json"),
}
