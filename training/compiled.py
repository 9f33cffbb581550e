"""Compile selfplay.c for this machine, and pass nets to it."""

import ctypes
import os
import platform
import subprocess
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Flat = NDArray[np.float32]

# The fields of a Net in net.h, in order.
SHAPES = {
    "first": (1015, 256),
    "first_bias": (256,),
    "second": (256, 32),
    "second_bias": (32,),
    "last": (32,),
    "table": (144,),
}


def library(folder: Path) -> ctypes.CDLL:
    source, built = Path(__file__).with_name("selfplay.c"), folder / f"selfplay-{os.getpid()}.so"
    flags = ["-O3", "-march=native", "-ffast-math", "-fPIC", "-Wno-psabi", "-c"]
    flags += ["-mprefer-vector-width=512"] if platform.machine() == "x86_64" else []
    compiler, part = os.environ.get("CC", "cc"), built.with_suffix(".o")
    subprocess.run([compiler, *flags, source, "-o", part], check=True)
    # Linked apart, or -ffast-math would change how the whole process rounds small numbers.
    subprocess.run([compiler, "-shared", part, "-o", built, "-lm"], check=True)
    code = ctypes.CDLL(str(built))
    built.unlink()
    part.unlink()
    floats, whole = (np.ctypeslib.ndpointer(kind, flags="C") for kind in (np.float32, np.int32))
    number, seed, real = ctypes.c_int, ctypes.c_uint64, ctypes.c_float
    code.train.argtypes = [floats, floats, ctypes.c_int64, seed, real, real, real]
    code.train.restype = ctypes.c_double
    code.duel.argtypes = [floats, floats, number, seed, floats]
    code.weigh.argtypes = [floats, whole, number, number, floats, whole]
    return code


def aligned(values: Flat) -> Flat:
    """A copy that begins on a cache line."""
    room = np.empty(len(values) + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    copy = room[start : start + len(values)]
    copy[:] = values
    return copy


def parts(net: Flat) -> dict[str, Flat]:
    ends = np.cumsum([prod(shape) for shape in SHAPES.values()])
    pieces = zip(SHAPES.items(), np.split(net, ends[:-1]), strict=True)
    return {name: piece.reshape(shape) for (name, shape), piece in pieces}


def save_weights(net: Flat, path: Path) -> None:
    """Half precision changes a chance by far less than the net's own error."""
    np.savez_compressed(
        path, allow_pickle=False, **{n: p.astype(np.float16) for n, p in parts(net).items()}
    )


def load_weights(path: Path) -> Flat:
    with np.load(path) as stored:
        return aligned(np.concatenate([stored[name].ravel() for name in SHAPES], dtype=np.float32))
