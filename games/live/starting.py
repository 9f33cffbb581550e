"""Start a game, join one, and play again."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from engine.laws.options import Rules
from engine.laws.side import WHITE, Side
from engine.live.game import Game
from engine.referee.state import Terms
from games.database import lock
from games.errors import Forbidden, Refusal, TooFast
from games.live import actions
from games.live.seats import Person
from games.models.live import LiveGame, Seat

DEFAULT_LEVEL = 2
MOST_MARQUES = 24
# A visitor's finished games also take room, until they expire or are claimed.
_KEPT_FOR_EACH_IN_PROGRESS = 5


def new_game(rules: Rules, *, own_marking: bool, marques: int = 0) -> Game:
    """A game on these terms, in which no die has been thrown."""
    return Game(Terms(rules, a_ecrire=marques > 0), own_marking, marques)


def start(
    person: Person,
    name: str,
    game: Game,
    *,
    level: int,
    private: bool,
    side: Side = WHITE,
    key: str = "",
) -> LiveGame:
    """Seat the host. With `level` 0, the other seat waits for a friend.

    The draw to start is made here, unless `game` is already under way. If a game with this
    `key` exists, it is returned instead of a new one. Without a key, the game gets a random one.
    """
    if level and game.marques:
        message = _("The computer cannot play the partie à écrire yet. Play it with a friend.")
        raise Refusal(message, "marques")
    live = LiveGame(key=key, host=side, level=level, private=private)
    live.set_seat(side, person.seat(name))
    if level:
        live.set_seat(side.other, Seat(_("Computer")))
    else:
        live.invitation = secrets.token_urlsafe(18)
    return _store(live, game, None if person.user else person.address)


def _store(live: LiveGame, game: Game, visitors_address: str | None) -> LiveGame:
    live.key = live.key or secrets.token_urlsafe(12)
    with transaction.atomic():
        lock(f"live game {live.key}")
        if started := LiveGame.objects.filter(key=live.key).first():
            return started
        if visitors_address is not None:
            live.visitor = salted_hmac("live game", visitors_address).hexdigest()
            _check_visitors_limits(live.visitor)
        actions.set_game(live, game if game.turn else game.begin(actions.die))
        live.save()
    return live


def check_visitors_may_play() -> None:
    if not settings.VISITORS_MAY_PLAY:
        raise Forbidden(_("On this site, you must sign in to play."))


def _check_visitors_limits(visitor: str) -> None:
    check_visitors_may_play()
    lock("visitors' games")
    kept = LiveGame.objects.filter(batch=None).exclude(visitor="")
    own = kept.filter(visitor=visitor)
    lately = own.filter(created__gte=timezone.now() - timedelta(minutes=1))
    if lately.count() >= settings.VISITOR_GAMES_A_MINUTE:
        message = _("Without an account, you may start %(limit)d games a minute. Wait a moment.")
        raise TooFast(message % {"limit": settings.VISITOR_GAMES_A_MINUTE})
    most = settings.VISITOR_GAMES_AN_ADDRESS
    if own.exclude(to_act="").count() >= most:
        message = _(
            "Without an account, you may have %(limit)d games in progress. Finish or resign one, "
            "or sign in."
        )
        raise TooFast(message % {"limit": most})
    if own.count() >= most * _KEPT_FOR_EACH_IN_PROGRESS or kept.count() >= settings.VISITOR_GAMES:
        raise TooFast(_("There is no room for more games without an account. Sign in to play."))


def is_invitation(live: LiveGame, token: str) -> bool:
    return bool(live.invitation) and constant_time_compare(live.invitation, token)


def join(live: LiveGame, token: str, person: Person, name: str) -> Side:
    """Give the free seat to whoever presents the invitation first."""
    if not is_invitation(live, token):
        raise Forbidden(_("This invitation is wrong, or has already been used."), "invitation")
    host = Side(live.host)
    if not person.user:
        check_visitors_may_play()
    elif person.user.pk == live.seat(host).user_id:
        person = person._replace(user=None)  # One account cannot play both sides.
    seat = person.seat(name)
    if seat.name.casefold() == live.seat(host).name.casefold():
        seat = seat._replace(name=f"{seat.name} (2)")
    live.set_seat(host.other, seat)
    live.invitation = ""
    actions.commit(live, actions.game_of(live))
    return host.other


def may_offer_rematch(live: LiveGame) -> bool:
    return live.finished and all(live.seat(side).name for side in Side)


@transaction.atomic
def offer_rematch(live: LiveGame, side: Side, address: str) -> None:
    """Offer a rematch, or accept the other side's offer. The computer always accepts.

    The new game has the same terms and the same seats, held by the same secrets and accounts.
    """
    if not may_offer_rematch(live):
        raise Refusal(_("A rematch can be offered once the game is over."))
    if live.rematch_key or live.rematch_offered_by == side:
        return
    game = actions.game_of(live)
    if live.computer or live.rematch_offered_by:
        people = [live.seat(each) for each in Side if each is not live.computer]
        if not all(seat.user_id for seat in people):
            check_visitors_may_play()
        again = LiveGame(host=live.host, level=live.level, private=live.private)
        for each in Side:
            again.set_seat(each, live.seat(each))
        fresh = Game(game.terms, game.own_marking, game.marques)
        has_account = any(seat.user_id for seat in people)
        live.rematch_key = _store(again, fresh, None if has_account else address).key
    else:
        live.rematch_offered_by = side
    actions.commit(live, game)
