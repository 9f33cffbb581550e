"""Tags for the pages that list the library's records."""

from django import template

from games.board.thumbnails import thumbnail
from games.catalogue import contents
from games.models import Game

register = template.Library()


@register.simple_tag
def small_board(game: Game) -> str:
    """Draw the position from which a game starts, unless that is the talons."""
    position = contents.starting_position(game)
    return thumbnail(position) if position else ""
