"""What stands below a replay: where the game comes from, its findings, and how to cite it."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from engine.notation.dates import read_date
from engine.notation.record import Record
from engine.reports import finding_json
from games.archive import copies
from games.catalogue import contents
from games.derived.features import biggest_throw
from games.http.requests import absolute, number
from games.labels.titles import CHANCE_TITLES, KIND_TITLES, NUMBERING_TITLES, RESULTS, TAG_TITLES
from games.models import Game, Revision, Source, Verdict
from games.models.catalogue import entry_name
from games.models.games import record_title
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
_ENTRIES = {
    "White": ("player", "white_player_id"),
    "Black": ("player", "black_player_id"),
    "Event": ("event", "event_id"),
    "Source": ("source", "source_id"),
}


def _source(game: Game, revision: Revision, record: Record) -> Source | None:
    """An earlier revision may name another source than the game now does."""
    if revision.number == game.revision:
        return game.source
    return Source.objects.filter(name=entry_name(record.tag("Source"))).first()


def on_screen(request: HttpRequest) -> dict[str, str]:
    """The options of an address that say what the board shows."""
    names = ("turn", "phase", "branch", "numbering", "flip", "answer")
    return {name: request.GET[name] for name in names if request.GET.get(name)}


def cited_address(request: HttpRequest, game: Game, revision: Revision) -> str:
    query = {"rev": str(revision.number)} | on_screen(request)
    return absolute(request, reverse("game", args=[game.pk], query=query))


def bibliography(
    request: HttpRequest, game: Game, revision: Revision, record: Record
) -> dict[str, str]:
    """BibTeX's fields, from which the page also makes its own metadata."""
    source, turn = _source(game, revision, record), request.GET.get("turn", "")
    year = read_date(record.tag("Date")).first
    facts = {"id": game.pk, "revision": revision.number}
    notes = [
        _("Trictrac archive, game %(id)d, revision %(revision)d") % facts,
        _("Turn %(number)s") % {"number": turn} if turn else "",
        _("A variation") if request.GET.get("branch") else "",
        _("Simulated game") if record.tag("Simulated") else "",
        record.tag("Transcription"),
    ]
    fields = {
        "title": record_title(record),
        "author": source.author if source else "",
        "howpublished": str(source or record.tag("Source")),
        "pages": record.tag("Page"),
        "year": str(year.year) if year else "",
        "note": ". ".join(filter(None, notes)),
        "url": cited_address(request, game, revision),
    }
    return {name: value for name, value in fields.items() if value}


def citation(request: HttpRequest, game: Game, revision: Revision, record: Record) -> str:
    described = _source(game, revision, record)
    page = record.tag("Page")
    page = _("p. %(page)s") % {"page": page} if page[:1].isdigit() else page
    facts = {"id": game.pk, "revision": revision.number}
    parts = [
        ", ".join(filter(None, [record_title(record), record.tag("Event"), record.tag("Date")])),
        _("Simulated game") if record.tag("Simulated") else "",
        ", ".join(filter(None, [str(described or record.tag("Source")), page])),
        _("Trictrac archive, game %(id)d, revision %(revision)d") % facts,
        cited_address(request, game, revision),
    ]
    return ". ".join(filter(None, parts))


def link_preview(request: HttpRequest, game: Game, timeline: Timeline) -> dict[str, str]:
    """What a forum or a search engine shows of a game: a sentence, and its biggest throw."""
    judged, record = timeline.game, timeline.game.record
    facts = {
        "turns": len(judged.turns),
        "score": "–".join(str(side.trous) for side in judged.score),
    }
    told = [
        ngettext(
            "A game of Grand Trictrac in %(turns)d turn, at %(score)s, with every point explained",
            "A game of Grand Trictrac in %(turns)d turns, at %(score)s, with every point explained",
            len(judged.turns),
        )
        % facts,
        _("Simulated game") if record.tag("Simulated") else "",
        *map(record.tag, ("Event", "Date", "Source")),
    ]
    turn = request.GET.get("turn", "")
    if record.kind == "exercise":
        turn = ""
    elif not turn or timeline.find(turn) is None:
        turn = timeline.steps[min(biggest_throw(judged).at + 1, len(judged.turns))].label
    return {
        "description": Truncator(". ".join(filter(None, told))).chars(300),
        "image": absolute(request, reverse("game-picture", args=[game.pk], query={"turn": turn})),
    }


def _tags(game: Game, record: Record, *, linked: bool) -> list[tuple[Any, str, str]]:
    """Each tag's title, its value, and the address of its page in the catalogue."""
    rows = []
    own = ("Key", "Chapter", "Titre", "Title") if game.library_key else ("Title",)
    for name, value, _line in (tag for tag in record.tags if tag.name not in own):
        route, column = _ENTRIES.get(name, ("", ""))
        pk = getattr(game, column, None) if linked else None
        shown = _TAG_VALUES.get((name, value), value)
        if name == "Chances" and (claimed := claims(record)):
            shown = " · ".join(f"{CHANCE_TITLES[key]} {count}" for key, count in claimed.items())
        elif name == "Transcription" and game.library_key and get_language() != "en":
            told = _("Transcribed by a model, and not compared with the print.")
            shown = f"{told} ({value})"
        rows.append(
            (TAG_TITLES.get(name, name), str(shown), reverse(route, args=[pk]) if pk else "")
        )
    return rows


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
    embed = reverse("embed", args=[game.pk], query=pinned | on_screen(request))
    record = judged.record
    labels = {step.judged.turn.line: step.label for step in timeline.steps if step.judged}
    if timeline.fault:
        labels[timeline.fault.line] = timeline.steps[-1].label
    found = sorted(judged.findings + judged.notices, key=lambda finding: finding.line)
    source = _source(game, revision, record)
    return {
        "game": game,
        "revision": revision,
        "title": record_title(record),
        "date": record.tag("Date"),
        "verdict": Verdict(judged.status),
        "tags": _tags(game, record, linked=current),
        "findings": [
            finding_json(f, timeline.numbering, _) | {"label": labels.get(f.line)} for f in found
        ],
        "missing_credits": [
            TAG_TITLES[name] for name in ("Transcription", "Licence") if not record.tag(name)
        ],
        "export_query": pinned,
        "stats_query": _own_statistics(game),
        "facsimile": source and source.facsimile_at(record.tag("Page")),
        "citation": citation(request, game, revision, record),
        "embed_url": absolute(request, embed),
        "bibliography": bibliography(request, game, revision, record),
        "place": contents.place_of(game, request.user, number(request.GET, "in", 0)),
        "may_edit": game.may_be_edited_by(request.user),
        "linked_copies": copies.linked(game, request.user),
        "probable_copies": copies.probable(game, request.user),
        "luck": game.luck.order_by("-side") if current else (),
    }
