"""Spellings that are one player, source or event."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from engine.notation.folding import fold
from games.catalogue import spellings
from games.catalogue.entries import seen
from games.database import lock
from games.errors import Refusal
from games.models import Event, Player, Source, Stamp, Viewer
from games.models.catalogue import entry_name

Entry = Player | Source | Event
_MOST_LOOKALIKES = 10


def _of_mains(model: Any, mains: set[int]) -> list[int]:
    return list(
        model.objects.filter(Q(pk__in=mains) | Q(alias_of__in=mains)).values_list("pk", flat=True)
    )


def matching(model: Any, condition: Q, viewer: Viewer) -> list[int]:
    """The ids of the spellings that meet `condition`, and of all that are merged with them."""
    found = seen(model, viewer).filter(condition).values_list("pk", "alias_of")
    return _of_mains(model, {main or pk for pk, main in found})


def merged_with(model: Any, pk: int, viewer: Viewer) -> list[int]:
    """A main spelling still stands for its aliases when no game bears it any longer."""
    return matching(model, Q(pk=pk) | Q(alias_of=pk), viewer)


def family(model: Any, pk: int, viewer: Viewer) -> list[Any]:
    """The spellings of an entry that the viewer may see, the main one first."""
    found = seen(model, viewer).filter(pk__in=merged_with(model, pk, viewer))
    return sorted(found, key=lambda each: (each.alias_of_id is not None, each.pk))


def lookalikes(entry: Entry, viewer: Viewer) -> QuerySet[Any]:
    """Return the other entries whose names resemble this one's."""
    model, main = type(entry), entry.alias_of_id or entry.pk
    others = seen(model, viewer).exclude(pk=main).exclude(alias_of=main)
    alike = spellings.lookalikes(model, [entry.name], others.values_list("name", flat=True))
    return others.filter(name__in=alike.get(entry.name, [])[:_MOST_LOOKALIKES])


def spelt(entry: Entry, typed: str, viewer: Viewer) -> Any:
    """The other spelling that a user means. Case and accents may differ if that leaves no doubt."""
    name, visible = entry_name(typed.replace("\0", "")), seen(type(entry), viewer)
    if exact := visible.filter(name=name).first():
        return exact
    near = visible.filter(folded__startswith=fold(name)).exclude(pk=entry.pk)[:200]
    if len(found := [each for each in near if fold(each.name) == fold(name)]) != 1:
        raise Refusal(_("Nothing in this list is spelt “%(name)s”.") % {"name": name}, "name")
    return found[0]


@transaction.atomic
def merge(alias: Entry, entry: Entry) -> None:
    """Join all the spellings of the two, under the main spelling of `entry`.

    What the main spelling's description lacks is taken from the other's.
    """
    lock("aliases")
    for each in (alias, entry):
        each.refresh_from_db()
    main, other = entry.alias_of_id or entry.pk, alias.alias_of_id or alias.pk
    if main == alias.pk:
        raise Refusal(_("These are already merged."), "alias_of")
    type(entry).objects.filter(Q(pk=other) | Q(alias_of=other)).exclude(pk=main).update(
        alias_of=main
    )
    _keep_description(type(entry).objects.get(pk=other), type(entry).objects.get(pk=main))
    Stamp.renew()


def _keep_description(merged: Entry, main: Entry) -> None:
    """Nothing is taken from an entry that only private games name, since it would become public."""
    if not seen(type(merged), AnonymousUser()).filter(pk=merged.pk).exists():
        return
    for field in main._meta.fields:
        if field.editable and getattr(main, field.name) == field.get_default():
            setattr(main, field.name, getattr(merged, field.name))
    if merged.notes not in main.notes:
        main.notes = f"{main.notes}\n\n{merged.notes}"
    main.save()


@transaction.atomic
def part(alias: Entry) -> None:
    type(alias).objects.filter(pk=alias.pk).update(alias_of=None)
    Stamp.renew()
