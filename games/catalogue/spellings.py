"""Which typed names are one player or event, and which only look alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.notation.folding import fold
from games.catalogue.entries import seen, shown_spellings
from games.database import lock
from games.models import Event, Player, Viewer
from games.models.catalogue import USUAL_TROUS, Named, entry_name

Model = type[Player] | type[Event]

# Near matches are looked for, at one time, for no more than so many names.
MOST_COMPARED = 200
_MOST_SUGGESTED = 3
_MOST_WORDS = 8
_SHORTEST_MISTYPED = 5
_TITLES = re.compile(r"^(?:mr|mme|mlle|monsieur|madame|abbe|le sieur)\b\.? ")


class _Spelling(NamedTuple):
    name: str
    main: int


def _entries_of(model: Model, names: Iterable[str]) -> dict[str, int]:
    """Return the id of the main spelling that each name belongs with, for those that have one.

    Where an editor has separated two spellings that fold alike, a name goes with the closer one.
    """
    stored = {name: entry_name(name) for name in names}
    folded = {fold(name) for name in stored.values()}
    alike = defaultdict(list)
    rows = model.objects.filter(folded__in=folded).order_by("pk")
    for pk, name, key, main in rows.values_list("pk", "name", "folded", "alias_of"):
        alike[key].append(_Spelling(name, main or pk))

    def closest(name: str, spellings: list[_Spelling]) -> _Spelling:
        return max(spellings, key=lambda s: (s.name == name, s.name.casefold() == name.casefold()))

    return {
        typed: closest(name, spellings).main
        for typed, name in stored.items()
        if (spellings := alike.get(fold(name)))
    }


def keys(model: Model, names: Collection[str]) -> dict[str, str]:
    """Return a key for each name. Names of one entry, stored or still to come, have one key.

    A blank name has the empty key. Keys are only to be compared, and only within one answer.
    """
    mains = _entries_of(model, names)
    # A folded name has no capitals, so it cannot be taken for the key of an entry.
    return {n: f"Entry {mains[n]}" if n in mains else fold(entry_name(n)) for n in names}


def entry_ids(model: Model, names: Collection[str]) -> list[int]:
    """Return the ids of every spelling of the entries that these names stand for."""
    mains = set(_entries_of(model, names).values())
    spellings = model.objects.filter(Q(pk__in=mains) | Q(alias_of__in=mains))
    return list(spellings.values_list("pk", flat=True))


def add(model: Model, names: Collection[str]) -> None:
    """Store new spellings. One that folds like another becomes its alias. Needs a transaction."""
    lock("aliases")
    waiting = _best_spelt_first(names)
    # The first pass stores the main spellings, and the second their aliases.
    while waiting:
        mains = _entries_of(model, waiting)
        founders = {fold(name): name for name in reversed(waiting) if name not in mains}
        ready = sorted([*mains, *founders.values()])
        new = [model(name=name, folded=fold(name), alias_of_id=mains.get(name)) for name in ready]
        model.objects.bulk_create(new, ignore_conflicts=True)  # type: ignore[arg-type]
        waiting = _best_spelt_first(set(waiting).difference(ready))


def _best_spelt_first(names: Iterable[str]) -> list[str]:
    """Sort spellings of one name: `Valère` comes before `Valere`, and both before `VALÈRE`."""
    return sorted(names, key=lambda n: (n.isupper() or n.islower(), n.isascii(), n))


def trous_to_win(events: Collection[str], viewer: Viewer) -> dict[str, int]:
    """Return the trous that win a game at each of these events, as far as the viewer may know."""
    mains = _entries_of(Event, events)
    ids = set(mains.values())
    spellings = seen(Event, viewer).filter(Q(pk__in=ids) | Q(alias_of__in=ids))
    said = {main: event.trous_to_win for main, event in shown_spellings(spellings).items()}
    return {name: said.get(mains.get(name, 0), USUAL_TROUS) for name in events}


def near_matches(model: Model, names: Collection[str], viewer: Viewer) -> dict[str, list[str]]:
    """Return, for each name that is new to the viewer, the other names that it may be meant for.

    Those are names that he may see in the archive, or others among `names`.
    """
    known = list(seen(model, viewer, listed=True).only("name", "folded", "alias_of"))
    shown = shown_spellings(known)
    known_folded = {each.folded for each in known}
    new = list({fold(name): name for name in names if fold(name) not in known_folded}.values())
    suggested_as = {each.name: shown[each.main_id].name for each in known}
    suggested_as |= {name: name for name in new}
    return {
        name: sorted({suggested_as[other] for other in others})[:_MOST_SUGGESTED]
        for name, others in lookalikes(model, new, suggested_as).items()
    }


def lookalikes(
    model: type[Named], names: Sequence[str], among: Iterable[str]
) -> dict[str, list[str]]:
    """Return, for each of the first MOST_COMPARED names, those of `among` that resemble it.

    Names resemble each other if their words agree in any order, but for one wrong letter in a
    long word. A player's name may also lack a title or a first name, or shorten one to an initial.
    """
    words = {name: _words(name) for name in among}
    # The names that bear each word, kept apart by their figures.
    by_figures: dict[tuple[str, ...], dict[str, list[str]]] = defaultdict(dict)
    for name, own in words.items():
        bearing = by_figures[_figures(name)]
        for word in {*own, "".join(own)}:
            bearing.setdefault(word, []).append(name)
    vocabularies = {figures: list(bearing) for figures, bearing in by_figures.items()}
    found = {}
    for name in names[:MOST_COMPARED]:
        own, figures = _words(name), _figures(name)
        bearing, vocabulary = by_figures[figures], vocabularies.get(figures, [])
        candidates = {
            other
            for word in {*own, "".join(own)}
            if len(word) > 1
            for close, _distance, _place in process.extract(
                word, vocabulary, scorer=OSA.distance, score_cutoff=1, limit=None
            )
            for other in bearing[close]
        }
        alike = [
            other
            for other in candidates - {name}
            if _resemble(own, words[other], may_be_shortened=model is Player)
        ]
        if alike:
            found[name] = sorted(alike)
    return found


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", _TITLES.sub("", fold(name)))[:_MOST_WORDS]


def _figures(name: str) -> tuple[str, ...]:
    """Another figure is no slip: `Coupe 2025` is not `Coupe 2026`."""
    return tuple(re.findall("[0-9]+", name))


def _resemble(one: list[str], other: list[str], *, may_be_shortened: bool) -> bool:
    if "".join(one) == "".join(other):
        return True
    shorter, longer = sorted((Counter(one), Counter(other)), key=Counter.total)
    if shorter.total() != longer.total() and not may_be_shortened:
        return False
    unmatched = list((longer - shorter).elements())
    for word in (shorter - longer).elements():
        fitting = [
            each
            for each in unmatched
            if _is_mistyped(word, each) or (may_be_shortened and _is_initial(word, each))
        ]
        if not fitting:
            return False
        unmatched.remove(fitting[0])
    return True


def _is_mistyped(one: str, other: str) -> bool:
    return max(len(one), len(other)) >= _SHORTEST_MISTYPED and OSA.distance(one, other) == 1


def _is_initial(one: str, other: str) -> bool:
    return one == other[0] or other == one[0]
