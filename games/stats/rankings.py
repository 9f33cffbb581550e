"""Tables whose rows are games, players or periods: luck, records and profiles."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.laws.side import Side
from engine.notation.titles import player_name
from games.catalogue import players
from games.derived import summaries
from games.derived.features import FEATS
from games.labels.titles import RESULTS
from games.models import Game, Luck, Player
from games.search.filters import Query
from games.stats.periods import Span, scale_for
from games.stats.questions import QUESTIONS
from games.stats.selection import Selection, main_spellings
from games.stats.tables import Cell, Row, Table, answer, list_url

_ROWS = 10
_MANY_GAMES = 2000


def _title(game: Game) -> str:
    """A feat in a game that was not really played is labelled so."""
    if game.simulated:
        return "{} ({})".format(game, _("simulated"))
    return "{} ({})".format(game, _("dice chosen by the author")) if game.composed else str(game)


def _turn_url(game: Game, label: str) -> str:
    return reverse("game", args=[game.pk], query={"turn": label})


def _luckiest(selection: Selection, most: int) -> QuerySet[Luck]:
    games = selection.games.filter(composed=False)
    if selection["games"] > _MANY_GAMES:
        # Going down from the best luck of the archive soon finds enough of these games.
        rows = Luck.objects.filter(Exists(games.filter(pk=OuterRef("game"))))
    else:
        rows = Luck.objects.filter(game__in=games.values("pk"))
    if (ids := selection.player_ids) is not None:
        as_white = Q(side="white", game__white_player__in=ids)
        rows = rows.filter(as_white | Q(side="black", game__black_player__in=ids))
    return rows.select_related("game").order_by("-total", "pk")[:most]


def _luck_note() -> str:
    return _(
        "A throw’s luck is what it scores, less what it gives away, compared with the average of "
        "the 36 possible throws. What a throw does for the position is not counted. Games whose "
        "dice were chosen by an author are left out. A new game may take a few minutes to appear."
    )


def _luck_unit() -> str:
    return _("Points above what average dice would give")


def luck_by_game(selection: Selection) -> Table:
    rows = []
    for luck in _luckiest(selection, 2 * _ROWS):
        game, url = luck.game, luck.game.get_absolute_url()
        name = player_name(getattr(game, luck.side), Side(luck.side), _)
        best = [
            Cell(f"{dice} (+{gain:.0f})", _turn_url(game, label)) for label, dice, gain in luck.best
        ]
        best += [Cell(None)] * (3 - len(best))
        rows.append(
            Row(
                _title(game),
                [[Cell(name), Cell(luck.total, url), Cell(luck.throws, url), *best]],
                url,
                _("%(name)s, in “%(game)s”") % {"name": name, "game": _title(game)},
            )
        )
    columns = [_("Player"), _("Luck"), _("Throws"), _("Luckiest throw"), _("Second"), _("Third")]
    return Table(
        _("In which games were the dice kindest?"), _luck_note(), columns, rows, 1, _luck_unit()
    )


def luck_by_player(selection: Selection) -> Table:
    games = selection.summaries
    spellings, mains = games["players"], main_spellings(games["players"])
    is_between_two = mains[:, 0] != mains[:, 1]
    sides = (games["has_luck"] & is_between_two)[:, None] & (mains > 0)
    if (ids := selection.player_ids) is not None:
        sides &= np.isin(spellings, list(ids))
    spellings, mains = spellings[sides], mains[sides]
    played = np.bincount(mains)
    luck, thrown = (np.bincount(mains, games[name][sides]) for name in ("luck", "throws"))
    ranked = sorted(np.flatnonzero(played).tolist(), key=lambda main: -luck[main])[: 2 * _ROWS]
    # Only a spelling that these games bear is sure to be one that the viewer may see.
    borne = {main: spellings[mains == main] for main in ranked}
    shown = {main: main if main in own else int(own.min()) for main, own in borne.items()}
    names = Player.objects.in_bulk(shown.values())
    lines = []
    for main in ranked:
        player, total, throws = names[shown[main]], float(luck[main]), int(thrown[main])
        url = reverse("stats", args=["luck"], query=selection.query | {"player_id": str(player.pk)})
        cells = [
            Cell(total, url),
            Cell(100 * total / (throws or 1), url),
            Cell(throws, url),
            Cell(int(played[main]), url),
        ]
        lines.append(Row(player.name, [cells], player.get_absolute_url()))
    columns = [_("Luck"), _("Per 100 throws"), _("Throws"), _("Games")]
    return Table(_("Who had the best dice?"), _luck_note(), columns, lines, unit=_luck_unit())


def _own_feats(feat: str, ids: set[int] | None) -> list[tuple[str, Q]]:
    """The columns that hold a player's own feats, and in which games. A relevé is both sides'."""
    if ids is None or feat == "longest_releve":
        return [(feat, Q())]
    own = {side: Q(**{f"{side}_player__in": ids}) for side in Side}
    if feat == "comeback":
        return [(feat, own[side] & Q(result=side)) for side in Side]
    return [(f"{side}_throw", own[side]) for side in Side]


def _record(feat: str, selection: Selection) -> Table:
    title, note, column = {
        "biggest_throw": (
            _("Which throws scored most?"),
            _("The most that one throw scored for the thrower, in each game."),
            _("Points"),
        ),
        "longest_releve": (
            _("Which relevés lasted longest?"),
            _("Only the longest relevé of each game is listed."),
            _("Throws"),
        ),
        "comeback": (
            _("Who came back from furthest behind?"),
            _("How far the winner was once behind."),
            _("Trous"),
        ),
    }[feat]
    found = []
    for name, own in _own_feats(feat, selection.player_ids):
        for game in selection.games.filter(own, **{f"{name}__gt": 0}).order_by(f"-{name}", "-pk")[
            :_ROWS
        ]:
            label = dict(zip(FEATS, game.feat_turns.split(), strict=False)).get(name, "0")
            found.append((getattr(game, name), game, _turn_url(game, label)))
    found.sort(key=lambda row: (-row[0], -row[1].pk))
    rows = [
        Row(_title(game), [[Cell(value, url), Cell(game.date)]], url)
        for value, game, url in found[:_ROWS]
    ]
    return Table(title, note, [column, _("Date")], rows)


def head_to_head(selection: Selection) -> Table:
    rows, profiles = [], reverse("stats", args=["profiles"], query=selection.query)
    for rival in players.head_to_head(selection.player_ids or (), selection.games):
        is_chosen = "opponent_id" in selection.query
        opponent = "" if is_chosen else f"&opponent_id={rival.opponent.pk}"
        counts = {"results": rival.games, "wins": rival.wins, "losses": rival.losses}
        cells = [Cell(n, list_url(key, selection) + opponent) for key, n in counts.items()]
        rows.append(Row(rival.opponent.name, [cells], profiles + opponent))
    note = _("The chosen player’s results against each opponent, the most often met first.")
    return Table(
        _("What are the results against each opponent?"),
        note,
        [_("Games"), _("Won"), _("Lost")],
        rows,
    )


def outcomes(selection: Selection) -> Table:
    found = np.bincount(selection.summaries["result"]).tolist()
    counts = dict(zip(summaries.RESULTS, found, strict=False))
    rows = []
    for result, title in RESULTS.items():
        if count := counts.get("" if result == "unfinished" else result):
            query = selection.query | {"measure": "results", "result": result}
            rows.append(Row(str(title), [[Cell(count, reverse("stats-list", query=query))]]))
    note = _("Choose a player to see that player’s wins and losses.")
    return Table(_("How do the games end?"), note, [_("Games")], rows)


def periods(selections: Sequence[Selection]) -> Table:
    """Count the games by period. Selections that are compared share the same periods."""
    days = [each.summaries["days"] for each in selections]
    dated = [own.compress(own[:, 0] > 0, axis=0) for own in days]
    scale = scale_for(np.concatenate(dated))
    counts: dict[Span, list[int]] = defaultdict(lambda: [0] * len(selections))
    for place, own in enumerate(dated):
        for span, count in scale.games_in(own).items():
            counts[span][place] = count
    rows = []
    for span, games in sorted(counts.items()):
        queries = [_within(span, selection) for selection in selections]
        if any(queries):
            cells = [
                [Cell(n, reverse("stats-list", query={"measure": "results", **query}))]
                if query
                else [Cell(0)]
                for n, query in zip(games, queries, strict=True)
            ]
            rows.append(
                Row(span.label, cells, reverse("stats", args=["profiles"], query=queries[0]))
            )
    note = _(
        "Games without a date are left out. A game whose date could fall in two periods is counted "
        "in both."
    )
    return Table(_("When were the games played?"), note, [_("Games")], rows)


def _within(span: Span, selection: Selection) -> Query:
    """Return the selection's filters, narrowed to a period. They are empty if it lies outside."""
    asked = selection.asked
    first = max(span.first, asked["date_from"].first) if "date_from" in asked else span.first
    last = min(span.last, asked["date_to"].last) if "date_to" in asked else span.last
    narrowed: Query = {"date_from": str(first), "date_to": str(last)}
    return selection.query | narrowed if first <= last else {}


# Each of these has rows of its own for each selection.
RANKINGS: dict[str, Callable[[Selection], Table]] = {
    "luck-by-game": luck_by_game,
    "luck-by-player": luck_by_player,
    **{
        feat.replace("_", "-"): partial(_record, feat)
        for feat in ("biggest_throw", "longest_releve", "comeback")
    },
    "head-to-head": head_to_head,
    "outcomes": outcomes,
}
TABLE_NAMES = (*QUESTIONS, *RANKINGS, "periods")


def table(name: str, selections: Sequence[Selection]) -> Table:
    """Return any of the TABLE_NAMES. One of the RANKINGS is of the first selection only."""
    if name in QUESTIONS:
        return answer(QUESTIONS[name](), selections)
    return RANKINGS[name](selections[0]) if name in RANKINGS else periods(selections)
