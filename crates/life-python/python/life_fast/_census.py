"""Identifying a pattern, and counting what soups leave."""

import time
from dataclasses import dataclass
from typing import SupportsIndex

from numpy.typing import ArrayLike

from life_fast import _native
from life_fast._arrays import as_count
from life_fast._simulation import Simulation


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a pattern is, or what becomes of it. A field that does not apply is `None`.

    Attributes:
        kind: "empty", "still life", "oscillator" or "spaceship" if the pattern is periodic from the
            start, and otherwise "settles", "grows" or "unknown".
        period: The generations until it recurs.
        dx: How far it moves to the right in one period.
        dy: How far it moves down.
        speed: Such as "c/4 diagonal".
        apgcode: Its code on Catagolue, such as "xq4_153".
        name: Its common name, such as "glider".
        heat: The mean number of cells that change in a generation.
        mod: The generations until it recurs in any orientation.
        lifespan: The generations that it takes to settle.
        final_population: The live cells at the end of the lifespan.
        census: The objects that it is made of or leaves, counted by apgcode.
    """

    kind: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    heat: float | None = None
    mod: int | None = None
    lifespan: int | None = None
    final_population: int | None = None
    census: dict[str, int] | None = None


@dataclass(frozen=True)
class Census:
    """What some random soups have left.

    Attributes:
        soups: How many soups were run.
        objects: The number of objects with each apgcode.
        samples: For each apgcode, the seeds of the first three soups that leave such an object.
        unresolved: The seeds of the soups that did not settle. Their objects are not counted.
        seconds: How long the search took.
    """

    soups: int
    objects: dict[str, int]
    samples: dict[str, list[str]]
    unresolved: list[str]
    seconds: float


def identify(pattern: Simulation | ArrayLike, limit: SupportsIndex | None = None) -> Identity:
    """Says what a pattern is, or how long it lives and what it leaves.

    >>> identify([[0, 1, 0], [0, 0, 1], [1, 1, 1]]).name
    'glider'

    Args:
        pattern: A simulation, which is not changed, or the cells of one under B3/S23. Its live
            cells are run on the open plane. It must not have joined sides, or a rule with B0.
        limit: The longest lifespan to wait for. By default, as much as a few seconds allow.
    """
    sim = pattern if isinstance(pattern, Simulation) else Simulation(pattern)
    cap = None if limit is None else as_count("limit", limit)
    return Identity(**_native.identify(sim._native, cap))


def census(
    seed: str,
    soups: SupportsIndex,
    *,
    first: SupportsIndex = 0,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    threads: int | None = None,
) -> Census:
    """Runs random soups on the open plane until they settle, and counts the objects they leave.

    >>> census("k_test", 2).objects["xp2_7"]
    32

    Args:
        seed: Any text. A soup's seed is this followed by the soup's number, as in apgsearch.
        soups: How many to run.
        first: The number of the first soup.
        rule: Any rule without B0.
        symmetry: The shape and symmetry of the soups, by apgsearch's name, such as "D8_1".
        threads: The most threads to use. By default, one for each CPU.
    """
    first = as_count("first", first)
    end = as_count("first + soups", first + as_count("soups", soups))
    start = time.perf_counter()
    counts = _native.census(seed, first, end, rule, symmetry, threads)
    return Census(*counts, seconds=time.perf_counter() - start)
