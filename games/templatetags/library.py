"""Tags for the pages that list the library's records."""

from django import template

from engine.laws.position import Position
from games.board.thumbnails import thumbnail
from games.catalogue import contents
from games.models import Game

register = template.Library()


@register.simple_tag
def small_board(game: Game, always: object = False) -> str:
    """Draw the position from which a game starts, but that of the talons only if `always`."""
    position = contents.starting_position(game)
    return thumbnail(position or Position()) if position or always else ""
