"""Clear away the games in which nothing has happened for a long time."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.errors import Conflict
from games.live import actions, archiving
from games.models import LiveGame

_GAMES_A_SWEEP = 50


def expires(live: LiveGame) -> datetime:
    """When the game expires, unless it changes or is archived first."""
    return live.changed + timedelta(days=settings.LIVE_GAME_DAYS)


def expire() -> None:
    """Archive an idle game as abandoned if a player has an account, and otherwise delete it."""
    oldest_kept = timezone.now() - timedelta(days=settings.LIVE_GAME_DAYS)
    for live in LiveGame.objects.filter(batch=None, changed__lt=oldest_kept)[:_GAMES_A_SWEEP]:
        game = actions.game_of(live)
        game = game.abandon() if game.turn else game
        if archiving.is_due(live, game):
            with suppress(Conflict):  # Somebody has just played.
                actions.commit(live, game)
        else:
            LiveGame.objects.filter(pk=live.pk, version=live.version).delete()
