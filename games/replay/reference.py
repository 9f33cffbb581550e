"""The pages for looking things up: the glossary and the rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.board import diagrams
from games.http import caching
from games.labels.glossary import TERMS


@caching.of_archive
def glossary(request: HttpRequest) -> HttpResponse:
    terms = [(term, diagrams.illustration(term)) for term in TERMS]
    return render(request, "replay/glossary.html", {"terms": terms})


def term(request: HttpRequest, anchor: str) -> HttpResponse:
    """One entry of the glossary, for a page to show in place."""
    found = next((each for each in TERMS if each.anchor == anchor), None)
    if not found:
        raise Http404
    context = {"term": found, "drawn": diagrams.illustration(found)}
    return render(request, "replay/_term.html", context)
