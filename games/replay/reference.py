"""The pages for looking things up: the glossary and the rules."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from engine.laws.board import COIN, TALON
from engine.laws.dice import Dice
from engine.laws.jans import PAYS_OPPONENT, Kind, priced
from engine.notation.folding import fold
from games.board.diagrams import illustration
from games.catalogue import contents
from games.http import caching
from games.labels import laws as text
from games.labels.glossary import GROUPS, TERMS, TERMS_BY_ANCHOR, glossary_term

# The rows of the table of values: a title, a jan of that kind, and a point that it may hit.
_VALUED = (
    (_("Hitting a lone checker in the big table, for each way"), Kind.TRUE_HIT, COIN),
    (_("Hitting a lone checker in the small table, for each way"), Kind.TRUE_HIT, TALON),
    (_("Hitting the rest corner"), Kind.CORNER_HIT, None),
    (_("Filling a jan, for each way"), Kind.GRAND_JAN_FILLED, None),
    (_("Keeping a jan full"), Kind.GRAND_JAN_CONSERVED, None),
    (_("Jan de six tables"), Kind.SIX_TABLES, None),
    (_("Jan de deux tables"), Kind.DEUX_TABLES, None),
    (_("Jan de mézéas"), Kind.MEZEAS, None),
    (_("Bearing off the last checker"), Kind.SORTIE, None),
    (_("A false hit in the big table"), Kind.FALSE_HIT, COIN),
    (_("A false hit in the small table"), Kind.FALSE_HIT, TALON),
    (_("Contre-jan"), Kind.CONTRE_MEZEAS, None),
    (_("Each die that cannot be played"), Kind.HELPLESS, None),
)


class Value(NamedTuple):
    """A row of the table of values. `doublet` is None for a jan that no doublet can make."""

    title: str
    term: str
    plain: int
    doublet: int | None
    pays_opponent: bool


@caching.of_archive
def glossary(request: HttpRequest) -> HttpResponse:
    context = {
        "groups": [(group, [(t, illustration(t)) for t in group.terms]) for group in GROUPS],
        "index": sorted(TERMS, key=lambda each: fold(each.title)),
    }
    return render(request, "replay/glossary.html", context)


def term(request: HttpRequest, anchor: str) -> HttpResponse:
    """One entry of the glossary, for a page to show in place."""
    if not (found := TERMS_BY_ANCHOR.get(anchor)):
        raise Http404
    return render(request, "replay/_term.html", {"term": found, "drawn": illustration(found)})


@caching.of_archive
def laws(request: HttpRequest) -> HttpResponse:
    """The rules, and how they changed. An example is linked only if this archive holds it."""
    disputes = text.disputes()
    keys = [example.key for dispute in disputes for example in dispute.examples]
    held = contents.library_games(keys, request.user)
    context = {
        "rules": [
            (rule, illustration(TERMS_BY_ANCHOR[rule.diagram]) if rule.diagram else None)
            for rule in text.rules()
        ],
        "values": _values(),
        "disputes": [
            (dispute, [example for example in dispute.examples if example.key in held])
            for dispute in disputes
        ],
    }
    return render(request, "replay/laws.html", context)


def _values() -> list[Value]:
    values = []
    for title, kind, target in _VALUED:
        plain = priced(kind, Dice(2, 1), target=target).points
        doublet = None if kind is Kind.SIX_TABLES else priced(kind, Dice(1, 1), 1, target).points
        values.append(Value(str(title), glossary_term(kind), plain, doublet, kind in PAYS_OPPONENT))
    return values
