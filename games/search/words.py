"""The search box: a game is found by whatever a list shows of it."""

import re

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext as _

from engine.notation.folding import fold
from games.catalogue import aliases, entries, players
from games.database import WORD_INDEX, has_word_index
from games.labels.titles import KIND_TITLES, RESULTS
from games.models import Description, Event, Member, Player, Source, Verdict, Viewer, Visibility

_NUMBER = re.compile(r"(?:no|n°|#)? ?([0-9]{1,15})")
_TROUS = re.compile(r"([0-9]{1,2}) ?[-–] ?([0-9]{1,2})")


def shown_in_row(text: str, viewer: Viewer) -> Q:
    """Return the condition on games that the search box's text finds.

    Each word must be in the game's tags, or in the name of its source, event, players or
    collections. The whole text may instead be its number, its score or one of its labels.
    """
    shelves = {each.pk: fold(str(each)) for each in entries.collections(viewer)}
    found, only_in_tags = Q(), []
    for word in entries.words_of(text):
        if named := _in_catalogue(word, shelves, viewer):
            found &= in_text("words", [word]) | named
        else:
            only_in_tags.append(word)
    return (found & in_text("words", only_in_tags)) | _labelled(fold(text))


def in_text(column: str, words: list[str]) -> Q:
    """Return the condition on games that have all these words in a column of their description.

    Words of three letters or more are found through the database's index of trigrams.
    """
    has_index = has_word_index(str(connection.settings_dict["NAME"]))
    indexed = [word for word in words if has_index and len(word) > 2]
    found = Q()
    if indexed:
        phrases = " ".join('"{}"'.format(word.replace('"', '""')) for word in indexed)
        found &= Q(
            pk__in=RawSQL(f"SELECT rowid FROM {WORD_INDEX} WHERE {column} MATCH %s", [phrases])
        )
    if others := [Q(**{f"{column}__contains": word}) for word in words if word not in indexed]:
        found &= Q(pk__in=Description.objects.filter(*others).values("pk"))
    return found


def _in_catalogue(word: str, shelves: dict[int, str], viewer: Viewer) -> Q:
    """Return the condition on games whose entries bear the word. It is empty if none does."""
    found, named = Q(), Q(folded__contains=word)
    # A spelling that is merged with no other is in its games' own tags.
    merged = named & (Q(alias_of__isnull=False) | Q(aliases__isnull=False))
    if ids := aliases.matching(Source, named, viewer):
        found |= Q(source__in=ids)
    if ids := aliases.matching(Event, merged, viewer):
        found |= Q(event__in=ids)
    if ids := aliases.matching(Player, merged, viewer):
        found |= players.played_by(ids)
    if ids := [pk for pk, name in shelves.items() if word in name]:
        found |= Q(pk__in=Member.objects.filter(collection__in=ids).values("game"))
    return found


def _labelled(folded: str) -> Q:
    """Return the condition on games whose number, score or label is this text, or an empty one."""
    if match := _NUMBER.fullmatch(folded):
        return Q(pk=int(match[1]))
    if match := _TROUS.fullmatch(folded):
        return Q(score__startswith=f"{match[1]}/", score__contains=f" {match[2]}/")
    labels = [
        *((title, Q(kind=kind)) for kind, title in KIND_TITLES.items()),
        *((title, Q(result=key.replace("unfinished", ""))) for key, title in RESULTS.items()),
        *((title, Q(status=status)) for status, title in Verdict.choices),
        (Visibility.PRIVATE.label, Q(visibility=Visibility.PRIVATE)),
        (_("Simulated"), Q(simulated=True)),
        (_("Against the computer"), Q(computer=True)),
        (_("Dice chosen by the author"), Q(composed=True)),
    ]
    return next((games for title, games in labels if fold(str(title)) == folded), Q())
