"""A live game's record, and its way into the archive, which is that of any imported file."""

from io import BytesIO

from django.http import Http404
from django.shortcuts import get_object_or_404

from engine.laws.side import Side
from engine.live.game import Game as Playing
from engine.live.records import record_text
from games.intake import uploads
from games.models import Game, Import, LiveGame, Verdict, Visibility

# A game that stops before this many turns was only called off.
FEWEST_TURNS = 2


def tags(live: LiveGame, game: Playing) -> dict[str, str]:
    """Who played, and when. Empty values are left out of the record."""
    seats = {side: live.seat(side) for side in Side}
    guests = [
        side.title()
        for side, seat in seats.items()
        if seat.name and not seat.user_id and side is not live.computer
    ]
    day, time = f"{live.created:%Y-%m-%d}", f"{live.created:%H:%M:%S} UTC"
    return {
        **{side.title(): seat.name for side, seat in seats.items()},
        "Guest": " ".join(guests),
        "Computer": live.computer.title() if live.computer else "",
        "Level": str(live.level or ""),
        "Date": day,
        "Time": time,
        "Match": f"{live}, {day} {time}" if game.marques else "",
    }


def text(live: LiveGame, game: Playing) -> str:
    return record_text(game, tags(live, game))


def owner_id(live: LiveGame) -> int | None:
    """The host's account, or else the guest's."""
    host = Side(live.host)
    return live.seat(host).user_id or live.seat(host.other).user_id


def is_due(live: LiveGame, game: Playing) -> bool:
    """Whether the game is over, should be in the archive, and has not been sent there."""
    played = not game.turn and len(game.past) >= FEWEST_TURNS
    return played and not live.batch_id and owner_id(live) is not None


def send(live: LiveGame, game: Playing) -> Import:
    """Store the record, and queue it to be read, judged and reviewed."""
    visibility = Visibility.PRIVATE if live.private else Visibility.PUBLIC
    batch = Import(owner_id=owner_id(live), visibility=visibility)
    file = "played-on-the-site.ttn", BytesIO(text(live, game).encode())
    return uploads.receive(batch, [file], limited=False)


def archived(batch_id: int | None) -> Game | None:
    """The game in the archive, or the first marqué of the match, once all of it is judged.

    Raises Http404 if it has been deleted from the archive, since its link must then close too.
    """
    if not batch_id:
        return None
    games = list(Game.objects.filter(entries__upload__batch=batch_id).order_by("pk"))
    if any(game.deleted for game in games):
        raise Http404
    return games[0] if games and all(game.status != Verdict.WAITING for game in games) else None


def find(key: str) -> LiveGame:
    """Raises Http404 for a game that does not exist, has expired, or was deleted."""
    live = get_object_or_404(LiveGame, key=key)
    archived(live.batch_id)
    return live
