"""The net: two hidden layers, and a table by trous that is added to its logit."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np

from engine.evaluation.inputs import Array, inputs_of
from engine.referee.state import State

# More at once would outgrow the processor's cache.
_BATCH = 512


@cache
def _weights() -> dict[str, Array]:
    with (resources.files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def chances(states: Sequence[State]) -> list[float]:
    """For each state, the chance that the side about to throw wins the game."""
    weights, found = _weights(), []
    for start in range(0, len(states), _BATCH):
        used, values, standing = inputs_of(states[start : start + _BATCH])
        wide = values.T @ weights["first"][used]
        wide += weights["first_bias"]
        np.maximum(wide, 0, out=wide)
        narrow = np.maximum(wide @ weights["second"] + weights["second_bias"], 0)
        logit = narrow @ weights["last"] + weights["table"][standing]
        found += (0.5 + 0.5 * np.tanh(logit / 2)).tolist()
    return found
