"""The two sides."""

from enum import StrEnum


class Side(StrEnum):
    """White or Black. The laws treat the two alike."""

    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Side":
        return OPPONENT[self]


WHITE, BLACK = Side.WHITE, Side.BLACK
OPPONENT = {WHITE: BLACK, BLACK: WHITE}
