"""The panel beside the board: what is asked of the player, or how the game ended."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypedDict

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.laws.ecrire import settle
from engine.laws.side import BLACK, WHITE, Side
from engine.live.game import Termination
from engine.live.turn import MOST_POINTS, OpenTurn
from engine.notation.record import Action
from games.board.choices import ChoicesJson
from games.http.requests import absolute
from games.live import actions, archiving, expiry, review, starting
from games.live.screen import Picture, Screen
from games.models import Game, Visibility

_USUAL_MARKS = range(0, 14, 2)


class PageState(TypedDict):
    """All that js/live/main.js shows.

    `step` changes when another decision is awaited, and `version` with any change at all.
    `rows` is the list of turns from index `first_row`. Only a take-back changes earlier rows.
    `replay` and `rematch` are addresses to which a player is taken as soon as they appear.
    """

    version: int
    step: str
    title: str
    names: dict[Side, str]
    picture: Picture
    choices: ChoicesJson | None
    panel: str
    tools: str
    first_row: int
    rows: str
    take_backs: int
    finished: bool
    reviewable: bool
    replay: str
    rematch: str


class Debt(NamedTuple):
    payer: str
    payee: str
    amount: int


def page_state(request: HttpRequest, screen: Screen, first_row: int) -> PageState:
    live, game, side, turn = screen.live, screen.game, screen.side, screen.turn
    archived, choices = archiving.archived(live.batch_id), screen.plays()
    # A public game is replayed and reviewed in the archive, and any other here.
    is_public = archived.visibility == Visibility.PUBLIC if archived else not live.private
    goes_to_archive = is_public and live.batch_id is not None
    lands_on_replay = side and archived and is_public
    context = _context(request, screen, archived) | {"plays": choices and choices["plays"]}
    title = " – ".join(screen.names.values())
    if turn and turn.actor is side:
        title = _("Your turn: %(game)s") % {"game": title}
    awaited = f"{turn.awaited} {turn.actor} {len(turn.turn.clauses.ecoles)}" if turn else ""
    first_row = min(first_row, len(game.past))
    return {
        "version": live.version,
        "step": f"{game.take_backs} {len(game.past)} {awaited}",
        "title": title,
        "names": screen.names,
        "picture": screen.present(),
        "choices": choices,
        "panel": render_to_string("live/_panel.html", context),
        "tools": render_to_string("live/_tools.html", context),
        "first_row": first_row,
        "rows": screen.rows(first_row),
        "take_backs": game.take_backs,
        "finished": live.finished,
        "reviewable": review.is_possible(game) and not goes_to_archive,
        "replay": reverse("live-replay", args=[live.key]) if lands_on_replay else "",
        "rematch": reverse("live", args=[live.rematch_key]) if side and live.rematch_key else "",
    }


def _context(request: HttpRequest, screen: Screen, archived: Game | None) -> dict[str, Any]:
    live, game, side = screen.live, screen.game, screen.side
    context = {
        "live": live,
        "game": game,
        "side": side,
        "names": screen.names,
        "opponent": side and screen.names[side.other],
        "signed_in": request.user.is_authenticated,
        "may_claim": side and actions.may_claim(live, side),
        "may_take_back": side and game.turn_to_take_back(side) is not None,
        "marques": _marques_played(screen),
    }
    if turn := screen.turn:
        return context | _asked(screen, turn)
    if not live.finished:
        link = reverse("live-join", args=[live.key, live.invitation])
        return context | {"invitation": absolute(request, link) if side else ""}
    is_seen = archived and Game.objects.visible_to(request.user).filter(pk=archived.pk).exists()
    return context | {
        "result": result(screen),
        "debt": _debt(screen),
        "archived": archived,
        "archive_link": archived and is_seen and address_in_archive(screen, archived),
        "called_off": len(game.past) < archiving.FEWEST_TURNS,
        "expires": expiry.expires(live),
        "may_offer_rematch": side and starting.may_offer_rematch(live),
    }


def _asked(screen: Screen, turn: OpenTurn) -> dict[str, Any]:
    thrower, play = turn.turn.side, turn.turn.play
    return {
        "turn": turn.turn,
        "dice": str(turn.turn.dice),
        "awaited": turn.awaited,
        "is_actor": turn.actor is screen.side,
        "actor": screen.names[turn.actor],
        "thrower": screen.names[thrower],
        "throw_told": screen.throw_told(),
        "played": screen.written(play, thrower) if isinstance(play, tuple) else "",
        "may_leave": Action.LEAVES in screen.choices,
        "wins": Action.END in screen.choices,
        "usual_marks": _USUAL_MARKS,
        "most_points": MOST_POINTS,
        "fault": turn.count_of(turn.actor.other),
        "draw": _draw(screen),
        "headlines": list(_headlines(screen)),
    }


def _headlines(screen: Screen) -> Iterator[str]:
    """What must not be missed of the recent turns, whose whole story may be out of sight."""
    for judged in reversed(screen.recent):
        for mark in judged.marks:
            facts = {"name": screen.names[mark.side], "points": mark.points, "trous": mark.pegged}
            if mark.reason == "ecole":
                yield (
                    ngettext(
                        "%(name)s took an école of %(points)d point.",
                        "%(name)s took an école of %(points)d points.",
                        mark.points,
                    )
                    % facts
                )
            if mark.pegged:
                yield (
                    ngettext(
                        "%(name)s made %(trous)d trou.",
                        "%(name)s made %(trous)d trous.",
                        mark.pegged,
                    )
                    % facts
                )
        thrower = {"name": screen.names[judged.turn.side]}
        if judged.turn.play is Action.LEAVES:
            yield _("%(name)s left, so the checkers went back to the talons.") % thrower
        elif judged.after.releve != judged.before.releve:
            yield _("%(name)s bore off first, so the checkers went back to the talons.") % thrower


def _draw(screen: Screen) -> str:
    """The draw to start is told until each side has played."""
    game = screen.game
    if not game.draw or len(game.past) > 1:
        return ""
    starter = WHITE if game.draw[0] > game.draw[1] else BLACK
    sentence = _(
        "In the draw, %(starter)s threw %(high)d and %(other)s %(low)d, so %(starter)s starts."
    )
    return sentence % {
        "starter": screen.names[starter],
        "other": screen.names[starter.other],
        "high": max(game.draw),
        "low": min(game.draw),
    }


def _marques_played(screen: Screen) -> list[str]:
    """Each finished marqué's trous, White's first."""
    endings = screen.game.endings if screen.game.marques else ()
    return [f"{e.score.white.trous}–{e.score.black.trous}" for e in endings if not e.termination]


def result(screen: Screen) -> str:
    """How a finished game ended, as a sentence."""
    _turns, score, winner, termination = screen.game.endings[-1]
    if len(screen.game.past) < archiving.FEWEST_TURNS and termination:
        return _("The game was called off.")
    if not winner:
        return _("The game was abandoned.")
    names = {"winner": screen.names[winner], "loser": screen.names[winner.other]}
    if termination is Termination.RESIGNED:
        return _("%(loser)s resigns.") % names
    if screen.game.marques:
        return _("The match is over.")
    trous = {"won": score.of(winner).trous, "lost": score.of(winner.other).trous}
    return _("%(winner)s wins by %(won)d trous to %(lost)d.") % (names | trous)


def _debt(screen: Screen) -> Debt | None:
    """What a partie à écrire comes to, if it was played to its end."""
    game = screen.game
    if not game.marques or game.endings[-1].termination:
        return None
    settlement = settle((ending.score for ending in game.endings), game.terms.rules)
    payee, payer = sorted(Side, key=settlement.total)
    amount = settlement.total(payer) - settlement.total(payee)
    return Debt(screen.names[payer], screen.names[payee], amount)


def address_in_archive(screen: Screen, archived: Game) -> str:
    """The score sheet of a match, or else the replay at its last turn, from this person's side."""
    if screen.game.marques:
        return reverse("match", args=[archived.pk])
    query = {"turn": str(screen.game.past[-1].turn().number), "phase": "play"}
    if screen.side:
        query["numbering"] = screen.numbering.name
    if screen.table.turned:
        query["flip"] = "1"
    return reverse("game", args=[archived.pk], query=query)
