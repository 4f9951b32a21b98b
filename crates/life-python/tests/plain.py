"""A plain numpy stepper, which shares nothing with the engine, and boards to try it on."""

import numpy as np
from hypothesis import strategies as st

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)
# Under this rule, a soup on a torus of this shape repeats only after very many generations.
ENDLESS = {"rule": "B1357/S02468", "edges": "wrap"}
ENDLESS_SHAPE = (53, 59)


def plain_step(cells, generations=1, rule="B3/S23", edges="dead"):
    births, survivals = ([int(digit) for digit in half[1:]] for half in rule.split("/"))
    alive = np.asarray(cells) != 0
    *batch, height, width = alive.shape
    for _ in range(generations if alive.size else 0):
        margins = [(0, 0)] * len(batch) + [(1, 1)] * 2
        padded = np.pad(alive, margins, "wrap" if edges == "wrap" else "constant").astype(np.uint8)
        block = sum(padded[..., y : y + height, x : x + width] for y in range(3) for x in range(3))
        alive = np.where(alive, np.isin(block - alive, survivals), np.isin(block, births))
    return alive.astype(np.uint8)


def random_cells(shape, seed=0):
    return (np.random.default_rng(seed).random(shape) < 0.4).astype(np.uint8)


def assert_same(actual, expected):
    """The shape, the dtype and every cell."""
    np.testing.assert_array_equal(actual, expected, strict=True)


_digits = st.sets(st.sampled_from("012345678")).map(lambda digits: "".join(sorted(digits)))
_rules = st.just("B3/S23") | st.builds("B{}/S{}".format, _digits, _digits)
_sides = st.integers(0, 12) | st.sampled_from([63, 64, 65, 130])
_batches = st.sampled_from([(), (), (0,), (1,), (2, 3), (70,)])
_seeds = st.integers(0, 2**32)

settings = st.fixed_dictionaries({"rule": _rules, "edges": st.sampled_from(["dead", "wrap"])})
boards = st.builds(random_cells, st.tuples(_sides, _sides), _seeds)
batches = st.builds(
    lambda batch, rows, columns, seed: random_cells((*batch, rows, columns), seed),
    *(_batches, _sides, _sides, _seeds),
)
