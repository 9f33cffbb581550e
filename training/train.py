"""Make the weights: python -m training.train FOLDER [--millions N] [--seed S]

Run it again to resume. FOLDER gets the weights at each step of the curve, and `weights.npz`,
which belongs in engine/evaluation. On one compiler and processor, a seed gives the same weights.
"""

import argparse
import time
from math import prod
from pathlib import Path

import numpy as np

from training.compiled import SHAPES, Flat, aligned, library, parts, save_weights

MILLION = 1_000_000
# The rate and lambda fall over so many million turns. The shipped net stopped at 240.
SCHEDULE = 300
CURVE = (1, 3, 10, 30, 60, 100, 140, 200)
RATES, LAMBDAS = (0.012, 0.0008), (0.85, 0.5)


def new_net(seed: int) -> Flat:
    net = aligned(np.zeros(sum(map(prod, SHAPES.values())), np.float32))
    chance, layers = np.random.default_rng(seed), parts(net)
    for name, spread in (("first", 0.07), ("second", 0.09), ("last", 0.15)):
        layers[name][:] = chance.normal(0, spread, SHAPES[name])
    trous = np.arange(12)
    layers["table"][:] = 0.25 * (trous[:, None] - trous).ravel()
    return net


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--millions", type=int, default=240, help="of turns")
    parser.add_argument("--seed", type=int, default=1738)
    options = parser.parse_args()
    folder, total = options.folder, options.millions
    folder.mkdir(parents=True, exist_ok=True)
    code, saved = library(folder), folder / f"checkpoint-{options.seed}.npz"
    net, average, done = new_net(options.seed), new_net(options.seed), 0
    if saved.exists():
        with np.load(saved) as state:
            net, average, done = (
                aligned(state["net"]),
                aligned(state["average"]),
                int(state["done"]),
            )
    for million in range(done + 1, total + 1):
        started, share = time.process_time(), min(million / SCHEDULE, 1)
        rate = RATES[0] * (RATES[1] / RATES[0]) ** share
        trace = LAMBDAS[0] + (LAMBDAS[1] - LAMBDAS[0]) * share**0.5
        follow = min(0.5 / million, 0.1) + 0.001  # The average is over the last twentieth or so.
        error = code.train(net, average, MILLION, options.seed << 32 | million, rate, trace, follow)
        np.savez(part := folder / "part.npz", net=net, average=average, done=million)
        part.replace(saved)
        save_weights(average, folder / "weights.npz")
        if million in CURVE:
            save_weights(average, folder / f"after-{million}.npz")
        speed = MILLION / (time.process_time() - started)
        print(f"{million} million turns: error {error:.5f}, {speed:,.0f} turns/s", flush=True)


if __name__ == "__main__":
    main()
