"""The games or turns behind a figure."""

from itertools import groupby
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from engine.notation.writer import numbering_of
from engine.referee.game import replay
from games.derived.measures import SHARED, occurrences
from games.labels.turns import turn_labels, turn_text
from games.models import Game, Revision
from games.stats.questions import QUESTIONS, TOPICS
from games.stats.selection import Selection

PAGE = 50
_SCAN = 2000
# Each game on a page is replayed.
_MOST_GAMES = 15
_OF_GAMES = {*SHARED, "wins", "losses"} - {"releves", "whole.releves"}


class Item(NamedTuple):
    """`turn` is empty where the whole game is what is counted."""

    game: Game
    turn: str
    text: str
    amount: int

    @property
    def url(self) -> str:
        return reverse(
            "game", args=[self.game.pk], query={"turn": self.turn} if self.turn else None
        )


def items(key: str, selection: Selection, after: int = 0) -> tuple[list[Item], int | None]:
    """A page of whole games, from the one after `after`; and where the next page starts, if any."""
    if not selection[key]:
        return [], None
    chosen, more = _games_with(key, selection, after)
    if key in _OF_GAMES:  # The tallies have said all.
        games = Game.objects.filter(pk__in=chosen).order_by("pk")
        return [Item(game, "", "", 1) for game in games], max(chosen) if more else None
    texts = Revision.objects.current().filter(game__in=chosen).select_related("game")
    found = []
    for revision in texts.order_by("game_id"):
        game = replay(revision.record())
        labels = turn_labels(game)
        sides = selection.sides(revision.game.white_player_id, revision.game.black_player_id)
        for name, side, index, amount in sorted(
            occurrences(game), key=lambda occurrence: occurrence[2]
        ):
            if name == key and side in (sides[:1] if key in SHARED else sides):
                text = turn_text(game.turns[index].turn, numbering_of(game.record))
                found.append(Item(revision.game, labels[index], text, amount))
    return found, max(chosen) if more else None


def _games_with(key: str, selection: Selection, after: int) -> tuple[list[int], bool]:
    """The tallies tell which games to replay, so no turn is scanned."""
    chosen: list[int] = []
    listed = 0
    games = selection.games.order_by("pk")
    while ids := list(
        games.filter(pk__gt=after).values_list("pk", flat=True)[
            : _SCAN if chosen or after else 2 * PAGE
        ]
    ):
        for pk, lanes, own in selection.tallies(Game.objects.filter(pk__in=ids).order_by("pk")):
            if count := sum(
                lanes.count_of(side, key) for side in (own[:1] if key in SHARED else own)
            ):
                if listed >= PAGE or (len(chosen) >= _MOST_GAMES and key not in _OF_GAMES):
                    return chosen, True
                chosen.append(pk)
                listed += count
        after = ids[-1]
    return chosen, False


def merged(found: list[Item]) -> list[Item]:
    """Return one item for each turn, with the amounts of all that it counts for added up."""
    merged_items = []
    for _key, run in groupby(found, key=lambda item: (item.game.pk, item.turn)):
        first, *others = run
        merged_items.append(first._replace(amount=first.amount + sum(o.amount for o in others)))
    return merged_items


class Home(NamedTuple):
    """What the list behind a measure is called, and the question and the page that it is from."""

    title: str
    question: str = ""
    topic: str = ""


def home_of(key: str) -> Home:
    """Name a measure after a cell that counts it or, failing that, after one that is its rate."""
    totals = {
        "games": _("Records with moves"),
        "whole.games": _("Whole games"),
        "fragments": _("Lessons and fragments"),
        "results.only": _("Results without moves"),
        "composed": _("Dice chosen by the author"),
        "simulated": _("Simulated games"),
        "throws": _("Throws"),
        "releves": _("Relevés"),
        "points": _("Points"),
    }
    if key in totals:
        return Home(totals[key])
    if key.startswith("whole."):
        home = home_of(key.removeprefix("whole."))
        return home._replace(title=_("%(title)s, in whole games") % {"title": home.title})
    found = [
        (bool(measure.per), Home(f"{label} · {column}", name, _topic_of(name)))
        for name, question in ((name, ask()) for name, ask in QUESTIONS.items())
        for label, cells in question.rows
        for column, measure in zip(question.columns, cells, strict=True)
        if measure.key == key
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else Home(_("Games"))


def _topic_of(question: str) -> str:
    holding = (name for name, t in TOPICS.items() if name and question in t.leading + t.further)
    return next(holding, "profiles")
