"""Join the spellings that earlier releases kept apart, on an upgrade or from an old backup."""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from engine.notation.folding import fold


def join_old_spellings(*models: Any) -> None:
    """Make one entry of the names that differ only by case, accents, apostrophes or spaces.

    Every spelling keeps its id and its notes. What editors have merged stays merged.
    """
    for model in models:
        alike = defaultdict(list)
        for pk, name, folded in list(model.objects.values_list("pk", "name", "folded")):
            alike[fold(name)].append(pk)
            if folded != fold(name):
                model.objects.filter(pk=pk).update(folded=fold(name))
        for ids in alike.values():
            if len(ids) > 1:
                _join(model, ids)


def _join(model: Any, ids: list[int]) -> None:
    mains = {each.alias_of_id or each.pk for each in model.objects.filter(pk__in=ids)}
    named = dict(model.objects.filter(pk__in=mains).values_list("name", "pk"))
    # The main spelling is one with both cases and its accents, if there is one.
    main = named[min(named, key=lambda n: (n.isupper() or n.islower(), n.isascii(), n))]
    spellings = model.objects.filter(Q(pk__in=mains) | Q(alias_of__in=mains))
    spellings.exclude(pk=main).update(alias_of=main)
