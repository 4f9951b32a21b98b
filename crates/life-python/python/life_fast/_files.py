"""Making a simulation from a file, a text or a name."""

import os
import warnings
from collections.abc import Callable
from typing import Any

from life_fast import _native
from life_fast._simulation import Simulation, limits


def read(
    path: str | os.PathLike[str],
    *,
    rule: str | None = None,
    edges: str | None = None,
    b0: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Simulation:
    """Loads a pattern file, in any format that `life` reads, gzipped or not.

    The format is found from the content: RLE, macrocell, .cells, Life 1.05 and 1.06, PBM, JSON,
    CSV, a text board or an apgcode. The keywords are those of `Simulation`, and a rule or edges
    replace those of the file.

    Raises:
        OSError: If the file cannot be read.
        ValueError: If it is not a pattern, with the line and the reason.
        MemoryError: If the board is too large.
    """
    return _load(_native.read, path, rule, edges, b0, threads, memory)


def parse(
    text: str | bytes | bytearray,
    *,
    rule: str | None = None,
    edges: str | None = None,
    b0: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Simulation:
    """Like `read`, for the content of a file.

    >>> parse("bo$2bo$3o!")
    <Simulation: B3/S23, open edges, generation 0, population 5 in 3x3>
    """
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(
            f"text must be str or bytes, not {type(text).__name__}; for a path, use read"
        )
    content = text.encode() if isinstance(text, str) else text
    return _load(_native.parse, content, rule, edges, b0, threads, memory)


def pattern(
    name: str,
    *,
    rule: str | None = None,
    edges: str | None = None,
    b0: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Simulation:
    """Loads a classic pattern on the open plane.

    Args:
        name: "glider", "lwss", "pulsar", "pentadecathlon", "r-pentomino", "diehard", "acorn",
            "rabbits" or "gosper-gun", or an apgcode such as "xq4_153". The keywords are those of
            `Simulation`.
    """
    return _load(_native.pattern, name, rule, edges, b0, threads, memory)


def _load(
    load: Callable[[Any, Any], tuple[_native.Simulation, str | None]],
    source: object,
    rule: str | None,
    edges: str | None,
    b0: str | None,
    threads: int | None,
    memory: int | None,
) -> Simulation:
    sim = Simulation.__new__(Simulation)
    sim._limits = limits(threads, memory)
    sim._native, warning = load(source, (rule, edges, b0, *sim._limits))
    if warning:
        warnings.warn(warning, stacklevel=3)
    return sim
