"""Tags and filters that every template may use."""

from importlib import resources
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from django import template
from django.forms import BoundField, ChoiceField
from django.templatetags.static import static
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from games.http.requests import absolute
from games.labels import apparatus, opinions
from games.labels.titles import FINDING_TITLES, KIND_TITLES, NUMBERING_TITLES, RESULTS
from games.labels.turns import in_readers_words
from games.models import FEATURE_BITS, Game, Verdict
from games.stats import markup

_FAVICON = (resources.files("games") / "static/favicon.svg").read_text().strip()
_FILTERS: dict[tuple[object, ...], str] = {}

register = template.Library()
register.simple_tag(markup.table_html, name="stats_table")
register.filter("figure", markup.written)
register.filter("percent", opinions.percent)
register.filter("played", in_readers_words)


@register.simple_tag
def favicon() -> str:
    """Inline, since a browser would fetch it again each time that the address follows a turn."""
    return f"data:image/svg+xml,{quote(_FAVICON)}"


@register.simple_tag(takes_context=True)
def canonical_link(context: template.Context) -> str:
    """A turn, a filter or a position is only a view of the page without it."""
    if context.get("bare") or not (request := context.get("request")):
        return ""
    return format_html(
        '<link rel="canonical" href="{}">', absolute(request, escape_uri_path(request.path))
    )


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, text: str) -> SafeString:
    url, request = reverse(route), context.get("request")
    here = "page" if request and request.path.startswith(url) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, here, text)


@register.simple_tag(takes_context=True)
def querystring_with(context: template.Context, changes: dict[str, str | None]) -> str:
    """Like `querystring`, for changes whose names are not known to the template."""
    query = context["request"].GET.copy()
    for name, value in changes.items():
        query.setlist(name, [] if value is None else [value])
    return f"?{query.urlencode()}"


@register.filter
def kept_markup(field: BoundField) -> str:
    """Return a filter's markup, which is slow to draw, and is kept unless it holds typed text."""
    value = field.value() or ""
    if field.errors or (value and not isinstance(field.field, ChoiceField)):
        return str(field.as_field_group())
    # Choices that are repeated, or in another order, must not make an entry of their own.
    chosen = frozenset(value) if isinstance(value, list) else str(value)
    key = get_language(), type(field.form), field.html_name, chosen
    if key not in _FILTERS:
        _FILTERS[key] = field.as_field_group()
    return _FILTERS[key]


@register.inclusion_tag("_options.html")
def numbering_options(chosen: str) -> dict[str, Any]:
    return {"options": NUMBERING_TITLES, "chosen": chosen}


@register.filter
def as_query(values: dict[str, Any]) -> str:
    return f"?{urlencode(values, doseq=True)}" if values else ""


@register.inclusion_tag("_hidden.html")
def hidden_fields(values: dict[str, Any]) -> dict[str, Any]:
    """Carry a query through a form. A list gives a field for each of its values."""
    return {"pairs": parse_qsl(urlencode(values or {}, doseq=True), keep_blank_values=True)}


@register.filter
def verdict(game: Game) -> Any:
    """An irregular game is a true record of faults that were made."""
    if game.status != Verdict.IRREGULAR:
        return Verdict(game.status).label
    if not game.faults:
        return gettext("The book departs from the rules")
    if game.source_id:
        told = ngettext(
            "The book records %(count)d fault", "The book records %(count)d faults", game.faults
        )
    else:
        told = ngettext(
            "%(count)d fault at the table", "%(count)d faults at the table", game.faults
        )
    return told % {"count": game.faults}


@register.filter
def kind(game: Game) -> Any:
    return KIND_TITLES[game.kind]


@register.filter
def edited(text: str) -> SafeString:
    """A note in the reader's language, with its editor's marks."""
    return apparatus.as_html(apparatus.in_language(text)[0])


@register.filter
def outcome(game: Game) -> Any:
    return RESULTS[game.result or "unfinished"]


@register.filter
def who_won(game: Game) -> Any:
    """Like `outcome`, but with the winner's name where the game gives one."""
    if game.result == "refait":
        return gettext("Drawn (refait)")
    if not (name := {"white": game.white, "black": game.black}.get(game.result)):
        return outcome(game)
    if game.features & FEATURE_BITS["forfeit"]:
        return gettext("%(name)s wins by forfeit") % {"name": name}
    return gettext("%(name)s wins") % {"name": name}


@register.filter
def trous(game: Game) -> str:
    return "–".join(standing.partition("/")[0] for standing in game.score.split())


@register.filter
def finding_title(code: str) -> Any:
    return FINDING_TITLES[code]
