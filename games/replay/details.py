"""What stands below a replay: where the game comes from, its findings, and how to cite it."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from engine.findings import Finding
from engine.laws.side import Side
from engine.notation.record import Record
from engine.referee import edition
from engine.referee.edition import FaultKind
from engine.reports import finding_json
from games.archive import copies
from games.catalogue import books, contents
from games.derived.features import biggest_throw
from games.http.requests import absolute, number
from games.labels.apparatus import plain_text, told_of_the_book
from games.labels.titles import (
    CHANCE_TITLES,
    FINDING_TITLES,
    KIND_TITLES,
    NUMBERING_TITLES,
    OPTION_TITLES,
    RESULTS,
    TAG_TITLES,
)
from games.models import Game, Revision, Verdict
from games.models.games import record_title
from games.replay import citations
from games.replay.telling import claims
from games.replay.timeline import Timeline

_TAG_VALUES = {
    **{("Kind", kind): title for kind, title in KIND_TITLES.items()},
    **{("Numbering", name): title for name, title in NUMBERING_TITLES.items()},
    **{("Thrower", side): TAG_TITLES[side] for side in ("White", "Black")},
    ("Throws", "composed"): gettext_lazy("Composed"),
    ("Result", "White"): RESULTS["white"],
    ("Result", "Black"): RESULTS["black"],
    ("Result", "*"): RESULTS["unfinished"],
}
# These are shown in other ways, or only serve the library itself.
_LIBRARY_TAGS = ("Key", "Chapter", "Titre", "Title", "Asks", "Added", "Figure", "Same", "Passage")
_ENTRIES = {
    "White": ("player", "white_player_id"),
    "Black": ("player", "black_player_id"),
    "Event": ("event", "event_id"),
    "Source": ("source", "source_id"),
}


class InBook(NamedTuple):
    """Where a record stands in its book, and the library's records that go with it."""

    passage: str
    place: str
    transcription: str
    added: str
    figure: list[Game]
    other_books: list[Game]


def citation(request: HttpRequest, game: Game, revision: Revision, record: Record) -> str:
    return str(citations.cite(request, game, revision, record))


def link_preview(request: HttpRequest, game: Game, timeline: Timeline) -> dict[str, str]:
    """What a forum or a search engine shows of a game: a sentence, and its biggest throw."""
    judged, record = timeline.game, timeline.game.record
    facts = {
        "turns": len(judged.turns),
        "score": "–".join(str(side.trous) for side in judged.score),
    }
    summary = ngettext(
        "A game of Grand Trictrac in %(turns)d turn, at %(score)s, with every point explained",
        "A game of Grand Trictrac in %(turns)d turns, at %(score)s, with every point explained",
        len(judged.turns),
    )
    told = [
        _("An exercise in Grand Trictrac") if record.kind == "exercise" else summary % facts,
        _("Simulated game") if record.tag("Simulated") else "",
        *map(record.tag, ("Event", "Date", "Source")),
    ]
    turn = request.GET.get("turn", "")
    if record.kind == "exercise":
        turn = ""
    elif not turn or timeline.find(turn) is None:
        turn = timeline.steps[min(biggest_throw(judged).at + 1, len(judged.turns))].label
    query = {"turn": turn} if turn else {}
    return {
        "description": Truncator(". ".join(filter(None, told))).chars(300),
        "image": absolute(request, reverse("game-picture", args=[game.pk], query=query)),
    }


def _tags(game: Game, record: Record, *, linked: bool) -> list[tuple[Any, str, str]]:
    """Each tag's title, its value, and the address of its page in the catalogue."""
    rows = []
    own = _LIBRARY_TAGS if game.library_key else ("Title",)
    for name, value, _line in (tag for tag in record.tags if tag.name not in own):
        route, column = _ENTRIES.get(name, ("", ""))
        pk = getattr(game, column, None) if linked else None
        address = reverse(route, args=[pk]) if pk else ""
        shown = _TAG_VALUES.get((name, value), plain_text(value))
        if name == "Chances" and (claimed := claims(record)):
            shown = " · ".join(f"{CHANCE_TITLES[key]} {count}" for key, count in claimed.items())
        elif name == "Rules":
            shown = " · ".join(str(OPTION_TITLES.get(option, option)) for option in value.split())
            address = reverse("laws", fragment="changes")
        rows.append((TAG_TITLES.get(name, name), str(shown), address))
    return rows


def told_finding(finding: Finding, kind: FaultKind, timeline: Timeline) -> dict[str, Any]:
    """Return a finding with its `title` and `message`, in the names that the page uses."""
    names = timeline.narrator.names
    told = finding_json(finding, timeline.numbering, _, names)
    return told | {"title": FINDING_TITLES[finding.code]} | told_of_the_book(finding, kind, names)


def _in_book(request: HttpRequest, game: Game, record: Record) -> InBook:
    """The library's own link to the passage also serves a revision that was made without one."""
    key = game.library_key
    shelved = books.shelved().get(key) if key else None
    figure, others = (books.on_the_same_figure(key), books.in_other_books(key)) if key else ([], [])
    related = contents.library_games([*figure, *others], request.user)
    return InBook(
        passage=shelved.passage if shelved else "",
        place=citations.place_in_book(record),
        transcription=plain_text(record.tag("Transcription")),
        added=citations.added_checkers_note(record),
        figure=[related[each] for each in figure if each in related],
        other_books=[related[each] for each in others if each in related],
    )


def _own_statistics(game: Game) -> dict[str, Any]:
    """The filters that count this one game, even if it is left out as a rule."""
    lifted = {"status": game.status, "visibility": game.visibility, "kind": game.kind}
    return {"game_id": game.pk} | {
        name: lifted.get(name, "include") for name in sorted(game.left_out_by())
    }


def details(
    request: HttpRequest, game: Game, revision: Revision, timeline: Timeline
) -> dict[str, Any]:
    judged, current = timeline.game, revision.number == game.revision
    pinned = {} if current else {"rev": str(revision.number)}
    embed = reverse("embed", args=[game.pk], query=pinned | citations.on_screen(request))
    record = judged.record
    labels = {step.judged.turn.line: step.label for step in timeline.steps if step.judged}
    if timeline.fault:
        labels[timeline.fault.line] = timeline.steps[-1].label
    found = sorted(judged.findings + judged.notices, key=lambda finding: finding.line)
    luck = game.luck.order_by("-side") if current else ()
    kinds = edition.kinds_by_line(judged)
    cited = citations.cite(request, game, revision, record)
    place = contents.place_of(game, request.user, number(request.GET, "in", 0))
    return {
        "game": game,
        "revision": revision,
        "title": record_title(record),
        "date": record.tag("Date"),
        "verdict": Verdict(judged.status),
        "tags": _tags(game, record, linked=current),
        "findings": [
            told_finding(finding, kinds.get(finding.line, FaultKind.RELATED), timeline)
            | {"label": labels.get(finding.line)}
            for finding in found
        ],
        "missing_credits": [
            TAG_TITLES[name] for name in ("Transcription", "Licence") if not record.tag(name)
        ],
        "export_query": pinned,
        "stats_query": _own_statistics(game),
        "facsimile": cited.book and cited.book.facsimile_at(cited.page),
        "citation": cited,
        "embed_url": absolute(request, embed),
        "cite_query": {"rev": str(revision.number)} | citations.on_screen(request),
        "in_book": _in_book(request, game, record),
        "place": place,
        "collections": game.collections.all() if place else (),
        "may_edit": game.may_be_edited_by(request.user),
        "linked_copies": copies.linked(game, request.user),
        "probable_copies": copies.probable(game, request.user),
        "luck": [(timeline.narrator.names[Side(side.side)], side) for side in luck],
    }
