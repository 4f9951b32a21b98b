"""What a type checker sees of the package. mypy checks this file, and nothing runs it."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import life_fast as life


def uses(floats: NDArray[np.float32], bools: NDArray[np.bool_], rows: list[list[bool]]) -> None:
    assert_type(life.step(floats, 3, edges="wrap"), NDArray[np.float32])
    assert_type(life.step(floats, out=bools), NDArray[np.bool_])
    assert_type(life.step(rows), list[list[bool]])
    sim = life.Simulation(bools)
    sim[0:3, -1] = 1
    assert_type(sim.bounds.width, int)
    assert_type(life.identify(sim).period, int | None)
    life.step(floats, rule=3)  # type: ignore[call-overload]
