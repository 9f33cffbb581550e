"""What a player does in a game. Each action ends in one conditional UPDATE of the game's row.

New dice are stored by the UPDATE that calls for them, and shown only afterwards. An action that
loses a race changes nothing, and nobody ever sees the dice that it threw.
"""

from random import SystemRandom

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.findings import LawError
from engine.importing.turns import read_play
from engine.laws.side import Side
from engine.live import storage
from engine.live.game import Game
from engine.live.turn import Awaited, Decision, NotAllowed, OpenTurn
from engine.notation.folding import fold
from engine.notation.messages import describe
from engine.notation.numbering import OWN
from games.errors import Conflict, Forbidden, Refusal, in_words
from games.live import archiving, seats
from games.models import LiveGame, User
from games.models.live import Seat

_chance = SystemRandom()
_NEVER_CHANGED = ("id", "key", "created", "visitor", "review")


def die() -> int:
    return _chance.randint(1, 6)


def game_of(live: LiveGame) -> Game:
    return storage.from_json(live.state)


def set_game(live: LiveGame, game: Game) -> Game:
    """Put a state in the row, after the computer has done all that falls to it."""
    while game.turn and game.actor is live.computer:
        from engine.live import computer  # Only a game against it pays for loading numpy.

        game = game.apply(computer.decide(game.turn, live.level, _chance), die)
    live.state, live.to_act = storage.to_json(game), game.actor or ""
    return game


def commit(live: LiveGame, game: Game) -> None:
    """Store the row with this state, and archive the game if that is due.

    Raises Conflict, and stores nothing, if the row has changed since it was read.
    """
    game, version = set_game(live, game), live.version
    live.version, live.changed = version + 1, timezone.now()
    with transaction.atomic():
        if archiving.is_due(live, game):
            live.batch = archiving.send(live, game)
        columns = [field.attname for field in LiveGame._meta.concrete_fields]
        changes = {name: getattr(live, name) for name in columns if name not in _NEVER_CHANGED}
        if not LiveGame.objects.filter(pk=live.pk, version=version).update(**changes):
            raise _moved_on()


def _moved_on() -> Conflict:
    return Conflict(_("The game has moved on since you last saw it."), "version")


def _in_progress(live: LiveGame, version: int) -> tuple[Game, OpenTurn]:
    if version != live.version:
        raise _moved_on()
    game = game_of(live)
    if not game.turn:
        raise Conflict(_("The game is over."))
    return game, game.turn


def decide(live: LiveGame, side: Side, version: int, decision: Decision | str) -> None:
    """Mark, play, or answer about an école. A play may be its text, in the side's own numbering."""
    game, turn = _in_progress(live, version)
    if side is not turn.actor:
        raise Forbidden(_("It is not your turn."), "seat")
    try:
        if isinstance(decision, str):
            decision = read_play(fold(decision), OWN, side)
        game = game.apply(decision, die)
    except LawError as error:
        raise Refusal(in_words(error), "play") from None
    except NotAllowed as refused:
        raise _explained(refused, turn) from None
    live.take_back_asked_by = ""
    commit(live, game)


def _explained(refused: NotAllowed, turn: OpenTurn) -> Refusal:
    if refused.finding:
        return Refusal(describe(refused.finding, translate=_), "play")
    if turn.awaited is Awaited.PLAY:
        return Refusal(_("Choose one of the plays that this throw allows."), "play")
    if turn.awaited is Awaited.ECOLE:
        return Refusal(_("First take the école, or let it pass."), "ecole")
    return Refusal(_("First mark your points, even if they are 0."), "marks")


def resign(live: LiveGame, side: Side) -> None:
    game, _turn = _in_progress(live, live.version)
    live.take_back_asked_by = live.invitation = ""
    commit(live, game.resign(side))


def ask_take_back(live: LiveGame, side: Side, version: int) -> None:
    """The computer agrees at once."""
    game, _turn = _in_progress(live, version)
    if game.turn_to_take_back(side) is None:
        raise Refusal(_("You have no turn to take back."))
    if live.computer:
        game = game.take_back(side, die)
    else:
        live.take_back_asked_by = side
    commit(live, game)


def answer_take_back(live: LiveGame, side: Side, version: int, *, accepted: bool) -> None:
    game, _turn = _in_progress(live, version)
    if live.take_back_asked_by != side.other:
        raise Refusal(_("Your opponent has not asked to take a turn back."))
    live.take_back_asked_by = ""
    commit(live, game.take_back(side.other, die) if accepted else game)


def may_claim(live: LiveGame, side: Side) -> bool:
    """Whether signing in would put this side's game under an account."""
    return not live.seat(side).user_id and not live.batch_id


def claim(live: LiveGame, side: Side, user: User) -> None:
    """Put a guest's seat under his account, and archive the game if it is over.

    The seat's secret stops working, so that signing out of a shared computer gives the seat up.
    """
    if may_claim(live, side):
        live.set_seat(side, Seat(seats.account_name(user), user.pk))
        commit(live, game_of(live))
