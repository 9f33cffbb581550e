"""The editor's page, and the page of repairs."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from engine.notation.tags import write_tag
from games.board import diagrams
from games.catalogue import entries
from games.editor import drafts, previews, repairs, wording
from games.http.requests import choice, editable_game, number, signed_in, visible_game
from games.labels.titles import TAG_TITLES
from games.models import Draft, Event, Job, Player, Source, Verdict, Visibility

_SUGGESTIONS = 2000


@never_cache
@login_required
def new_draft(request: HttpRequest) -> HttpResponse:
    """Each visit gets a draft of its own."""
    position = request.GET.get("position", "")[:400]
    text = f"{write_tag('Position', position)}\n" if position else ""
    first = choice(request.GET, "side", list(map(str, Side)), "white")
    return redirect(signed_in(request).drafts.create(text=text, form={"first": first}))


@never_cache
@login_required
def edit_game(request: HttpRequest, pk: int) -> HttpResponse:
    """A result opens in its own form, unless its text is asked for."""
    game = editable_game(request, pk)
    if game.kind == "result" and "text" not in request.GET:
        return redirect(reverse("add-result", query={"game": game.pk}))
    return redirect(drafts.of_game(game, signed_in(request)))


@never_cache
@login_required
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    shown = get_object_or_404(user.drafts.select_related("game"), pk=pk)
    if shown.closed:
        return redirect(
            f"{shown.batch.get_absolute_url()}?open" if shown.batch else shown.game or "account"
        )
    if shown.game and shown.game.may_be_edited_by(user) and drafts.close_if_outdated(shown):
        return redirect("edit", shown.game_id)
    known = {
        "White": entries.seen(Player, user, listed=True),
        "Source": entries.seen(Source, user),
        "Event": entries.seen(Event, user),
    }
    suggestions: dict[str, Any] = {
        tag: rows.values_list("name", flat=True)[:_SUGGESTIONS] for tag, rows in known.items()
    }
    hints = wording.tag_hints()
    context = {
        "draft": shown,
        "moved_on": drafts.moved_on_notice(shown),
        "board": diagrams.of_position(Position(), WHITE),
        "tags": [
            (name, title, hints.get(name))
            for name, title in TAG_TITLES.items()
            if name not in ("Numbering", "Simulated")
        ],
        "suggestions": suggestions,
        "tag_choices": wording.tag_choices(),
        "judgements": wording.judgements(),
        "plates": [{"side": "black"}, {"side": "white"}],
        "visibilities": Visibility.choices,
        "other_drafts": Draft.objects.open_of(user)
        .exclude(version=0)
        .exclude(pk=pk)
        .select_related("game")[:5],
        "data": {
            "id": shown.pk,
            "user": user.pk,
            "text": shown.text,
            "form": shown.form,
            "version": shown.version,
            "game": shown.game_id,
            "words": wording.script_words(),
        },
    }
    return render(request, "editor/editor.html", context)


@login_required
def repair(request: HttpRequest, pk: int) -> HttpResponse:
    editable_game(request, pk)
    game = visible_game(request, pk)
    if request.method == "POST":
        if "proposal" in request.POST:
            base, proposal = number(request.POST, "base"), number(request.POST, "proposal")
            repairs.accept(game, base, proposal, signed_in(request))
        elif game.status == Verdict.INVALID:
            repairs.request(game)
        return redirect("repair", pk)
    if game.status in (Verdict.VALID, Verdict.IRREGULAR):
        return redirect(game)
    search = game.repairs.filter(revision=game.revision).first()
    crashed = (
        search
        and Job.objects.filter(
            kind=Job.Kind.REPAIR, state=Job.State.SET_ASIDE, ids=[search.pk]
        ).exists()
    )
    context = {
        "game": game,
        "repair": search,
        "searching": game.status == Verdict.WAITING
        or (search and search.proposals is None and not crashed),
        **(previews.previews(search) if search and search.proposals is not None else {}),
    }
    return render(request, "editor/repair.html", context)
