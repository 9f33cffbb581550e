"""What stands below a replay: where the game comes from, its findings, and how to cite it."""

from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.notation.record import Record
from engine.reports import finding_json
from games.archive import copies
from games.archive.search import RESULTS
from games.models import Game, Revision, Verdict, Visibility
from games.replay.story import Story

TAG_TITLES = {
    "White": gettext_lazy("White"),
    "Black": gettext_lazy("Black"),
    "Event": gettext_lazy("Event"),
    "Site": gettext_lazy("Place"),
    "Date": gettext_lazy("Date"),
    "Source": gettext_lazy("Source"),
    "Page": gettext_lazy("Page"),
    "Transcription": gettext_lazy("Transcription"),
    "Licence": gettext_lazy("Licence"),
    "Result": gettext_lazy("Result"),
    "Termination": gettext_lazy("Termination"),
    "Throws": gettext_lazy("Throws"),
    "Rules": gettext_lazy("Rules"),
    "Variant": gettext_lazy("Variant"),
    "Match": gettext_lazy("Match"),
    "Round": gettext_lazy("Round"),
    "Numbering": gettext_lazy("Numbering"),
    "Position": gettext_lazy("Position"),
    "Score": gettext_lazy("Score"),
    "Simulated": gettext_lazy("Simulated"),
}
_TAG_VALUES = {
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


def absolute(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def title(record: Record) -> str:
    return " – ".join([record.tag("White") or _("White"), record.tag("Black") or _("Black")])


def citation(request: HttpRequest, game: Game, revision: Revision, record: Record) -> str:
    described = game.source if revision.number == game.revision else None
    page = _("p. %(page)s") % {"page": record.tag("Page")} if record.tag("Page") else ""
    facts = {"id": game.pk, "revision": revision.number}
    parts = [
        ", ".join(filter(None, [title(record), record.tag("Event"), record.tag("Date")])),
        _("Simulated game") if record.tag("Simulated") else "",
        ", ".join(filter(None, [str(described or record.tag("Source")), page])),
        _("Trictrac archive, game %(id)d, revision %(revision)d") % facts,
        absolute(request, reverse("game", args=[game.pk], query={"rev": revision.number})),
    ]
    return ". ".join(filter(None, parts))


def _tags(game: Game, record: Record, *, linked: bool) -> list[tuple[Any, str, str]]:
    """Each tag's title, its value, and the address of its page in the catalogue."""
    rows = []
    for name, value, _line in record.tags:
        route, column = _ENTRIES.get(name, ("", ""))
        pk = getattr(game, column, None) if linked else None
        shown = _TAG_VALUES.get((name, value), value)
        rows.append(
            (TAG_TITLES.get(name, name), str(shown), reverse(route, args=[pk]) if pk else "")
        )
    return rows


def _own_statistics(game: Game) -> dict[str, Any]:
    """The filters that count this one game, even if it is left out as a rule."""
    exceptions = {
        "status": game.status == Verdict.INVALID and game.status,
        "visibility": game.visibility == Visibility.PRIVATE and game.visibility,
        "simulated": game.simulated and "include",
        "copies": game.shadowed and "include",
    }
    return {"game_id": game.pk} | {name: value for name, value in exceptions.items() if value}


def details(request: HttpRequest, game: Game, revision: Revision, story: Story) -> dict[str, Any]:
    judged, current = story.game, revision.number == game.revision
    record = judged.record
    labels = {turn.turn.line: label for turn, label in zip(judged.turns, story.labels, strict=True)}
    if story.fault:
        labels[story.fault.line] = story.steps[-1].label
    found = sorted(judged.findings + judged.notices, key=lambda finding: finding.line)
    facsimile = game.source.facsimile if game.source and current else ""
    return {
        "game": game,
        "revision": revision,
        "title": title(record),
        "date": record.tag("Date"),
        "verdict": Verdict(judged.status),
        "tags": _tags(game, record, linked=current),
        "findings": [
            finding_json(f, story.numbering, _) | {"label": labels.get(f.line)} for f in found
        ],
        "missing_credits": [
            TAG_TITLES[name] for name in ("Transcription", "Licence") if not record.tag(name)
        ],
        "export_query": {} if current else {"rev": revision.number},
        "stats_query": _own_statistics(game),
        "facsimile": facsimile.replace("{page}", quote(record.tag("Page"), safe="")),
        "citation": citation(request, game, revision, record),
        "embed_url": absolute(request, reverse("embed", args=[game.pk])),
        "may_edit": game.may_be_edited_by(request.user),
        "linked_copies": copies.linked(game, request.user),
        "probable_copies": copies.probable(game, request.user),
        "luck": game.luck.order_by("-side") if current else (),
    }
