"""The games that an account has played, and what their reviews say of its play."""

from typing import Any, NamedTuple

from django.db.models import F, Q

from engine.laws.side import Side
from games.models import Game, ImportEntry, LiveGame, Review, User, Verdict

MOST_GAMES = 50


class OwnGame(NamedTuple):
    """`summary` is the review's, for the user's side. It is empty until the game is reviewed."""

    game: Game
    side: Side
    summary: dict[str, Any] = {}

    @property
    def opponent(self) -> str:
        return str(getattr(self.game, self.side.other))

    @property
    def error_rate(self) -> float | None:
        """The chance of winning that he lost at each choice, on average."""
        return self.summary["error_rate"] if self.summary.get("choices") else None


def own_games(user: User) -> list[OwnGame]:
    """Return his latest games, the newest first.

    They are those that he played on this site, and those of the player tied to his account.
    """
    sides_played = _sides_on_the_site(user)
    mine = Q(pk__in=sides_played)
    if user.player_id:
        mine |= Q(white_player=user.player_id) | Q(black_player=user.player_id)
    games = Game.objects.visible_to(user).filter(
        mine, length__gt=0, shadowed=False, status__in=(Verdict.VALID, Verdict.IRREGULAR)
    )
    latest = list(games.order_by(F("last_day").desc(nulls_last=True), "-pk")[:MOST_GAMES])
    # As in `reviews.stored`: an older review has not confirmed its criticisms.
    current = Review.objects.filter(white__has_key="ecoles")
    reviews = current.defer("turns").in_bulk([game.pk for game in latest])
    found = []
    for game in latest:
        by_name = Side.WHITE if game.white_player_id == user.player_id else Side.BLACK
        side = sides_played.get(game.pk, by_name)
        found.append(OwnGame(game, side, getattr(reviews.get(game.pk), side, {})))
    return found


def _sides_on_the_site(user: User) -> dict[int, Side]:
    """Return the side that he played in each of his latest live games, by its number here."""
    seated = LiveGame.objects.filter(Q(white_user=user) | Q(black_user=user)).exclude(batch=None)
    white_users = dict(seated.order_by("-changed").values_list("batch", "white_user")[:MOST_GAMES])
    entries = ImportEntry.objects.filter(upload__batch__in=white_users).exclude(game=None)
    return {
        game_id: Side.WHITE if white_users[batch] == user.pk else Side.BLACK
        for game_id, batch in entries.values_list("game", "upload__batch")
    }
