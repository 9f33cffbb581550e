"""A throw of two dice."""

from typing import NamedTuple


class Dice(NamedTuple):
    """Two dice, the higher first. `Dice.of` takes them in either order and checks them."""

    high: int
    low: int

    @classmethod
    def of(cls, one: int, other: int) -> "Dice":
        if not (1 <= one <= 6 and 1 <= other <= 6):
            raise ValueError(f"A die shows 1 to 6, so {one}-{other} is not a throw.")
        return cls(max(one, other), min(one, other))

    @property
    def is_doublet(self) -> bool:
        return self.high == self.low

    @property
    def chances(self) -> int:
        """How many of the 36 equally likely throws show these dice."""
        return 1 if self.is_doublet else 2

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


THROWS = tuple(Dice(high, low) for high in range(6, 0, -1) for low in range(high, 0, -1))
