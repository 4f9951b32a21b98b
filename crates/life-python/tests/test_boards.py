"""`step`, `history`, `populations`, `settle` and `soup`, against a plain numpy stepper."""

import re
from pathlib import Path

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain import GLIDER, assert_same, plain_step, random_cells

import life_fast as life

DTYPES = ["?", "u1", "i1", "i2", ">u2", "i4", "u8", "i8", "f2", "f4", ">f4", "f8", "g"]
LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "reversed": lambda a: a[..., ::-1, ::-1].copy()[..., ::-1, ::-1],
    "spaced": lambda a: np.repeat(a, 2, axis=-1)[..., ::2],
    "unaligned": lambda a: np.frombuffer(bytearray(b"." + a.tobytes()), a.dtype, a.size, 1).reshape(
        a.shape
    ),
}
arrangements = st.builds(
    lambda dtype, layout: lambda cells: LAYOUTS[layout](cells.astype(dtype)),
    st.sampled_from(DTYPES),
    st.sampled_from(list(LAYOUTS)),
)


@given(plain.batches, arrangements, st.integers(0, 9), plain.settings)
def test_step_keeps_the_dtype_and_leaves_its_input(cells, arrange, generations, settings):
    array = arrange(cells)
    result = life.step(array, generations, **settings)
    assert_same(result, plain_step(cells, generations, **settings).astype(array.dtype))
    assert_same(array, cells.astype(array.dtype))
    assert not np.shares_memory(result, array)


@given(plain.batches, arrangements, arrangements, st.booleans(), plain.settings)
def test_step_writes_to_out(cells, arrange, arrange_out, in_place, settings):
    array = arrange(cells)
    out = array if in_place else arrange_out(np.ones_like(cells))
    assert life.step(array, 3, out=out, **settings) is out
    assert_same(out, plain_step(cells, 3, **settings).astype(out.dtype))
    if not in_place:
        assert_same(array, cells.astype(array.dtype))


@pytest.mark.parametrize("shift", [0, 1, -1])
@pytest.mark.parametrize("generations", [2, [2, 2, 2]])
def test_out_may_overlap_the_input(shift, generations):
    memory = bytearray(random_cells((5, 9, 9)).tobytes())
    cells, out = (np.frombuffer(memory, np.uint8).reshape(5, 9, 9) for _ in range(2))
    expected = plain_step(cells[1:4], 2)
    assert_same(life.step(cells[1:4], generations, out=out[1 + shift : 4 + shift]), expected)


@pytest.mark.parametrize("alive", [255, 256, -1, 2**40, 0.001, np.inf, -np.inf, np.int8(-128)])
def test_any_value_but_zero_is_alive(alive):
    cells = np.where(GLIDER, alive, -np.zeros_like(alive))
    assert_same(life.step(cells), plain_step(GLIDER).astype(cells.dtype))


@pytest.mark.parametrize("kind", [bool, int, float])
def test_a_list_gives_a_list(kind):
    result = life.step([[kind(cell) for cell in row] for row in [[1, 0, 1], [0, 1, 0]]])
    assert result == [[0, 1, 0], [0, 1, 0]]
    assert type(result) is type(result[0]) is list and type(result[0][0]) is kind


@pytest.mark.parametrize("empty", [[], [[]], [[], []]])
def test_an_empty_list_stays_as_it_is(empty):
    assert life.step(empty) == empty


def test_read_only_and_broadcast_input():
    cells = np.broadcast_to(GLIDER, (4, 3, 3))
    assert_same(life.step(cells), plain_step(cells))
    assert_same(life.step(cells[0]), plain_step(GLIDER))


@pytest.mark.parametrize("counts", [np.arange(600).reshape(2, 300) % 7, [[3], [0]], np.uint8(2)])
def test_each_board_has_its_own_count(counts):
    cells = random_cells((2, 300, 7, 9))
    later = np.stack([plain_step(cells, count, edges="wrap") for count in range(7)])
    expected = np.take_along_axis(later, np.broadcast_to(counts, (1, 2, 300))[..., None, None], 0)
    assert_same(life.step(cells, counts, edges="wrap"), expected[0])


@pytest.mark.parametrize("threads", [None, 1, 3])
@pytest.mark.parametrize("shape", [(1500, 1501), (3000, 25, 25)])
def test_large_arrays_on_any_threads(shape, threads):
    cells = random_cells(shape)
    assert_same(life.step(cells, threads=threads), plain_step(cells))


def test_a_huge_count_jumps_over_periods():
    torus = np.pad(GLIDER, (0, 5))
    assert_same(life.step(torus, 2**64 - 28, edges="wrap"), np.roll(torus, (1, 1), (0, 1)))


def test_a_klein_bottle_is_half_of_a_mirrored_torus():
    cells = random_cells((6, 8))
    torus = np.vstack([cells, cells[:, ::-1]])
    assert_same(life.step(cells, 5, edges="K8*,6"), plain_step(torus, 5, edges="wrap")[:6])


@given(plain.batches, st.integers(0, 7), st.integers(1, 3), plain.settings)
def test_history_and_populations(cells, generations, every, settings):
    frames = np.stack([plain_step(cells, n, **settings) for n in range(generations + 1)], axis=-3)
    film = life.history(cells.astype(np.int16) * 3, generations, every=every, **settings)
    assert_same(film, frames[..., ::every, :, :].astype(np.int16))
    counts = frames.sum(axis=(-1, -2), dtype=np.int64)
    assert_same(life.populations(cells, generations, **settings), counts)


def plain_settle(board, limit, **settings):
    seen = {}
    for generation in range(limit + 1):
        since = seen.setdefault(board.tobytes(), generation)
        if since < generation:
            return since, generation - since
        board = plain_step(board, **settings)
    return -1, -1


@pytest.mark.parametrize("limit", [0, 12, 200])
@pytest.mark.parametrize("shape", [(6, 5), (2, 20, 6, 5), (3, 0, 4), (0, 4, 4)])
def test_settle(shape, limit):
    cells = random_cells(shape)
    expected = np.zeros((2, *shape[:-2]), np.int64)
    for board in np.ndindex(shape[:-2]):
        expected[(slice(None), *board)] = plain_settle(cells[board], limit, edges="wrap")
    assert_same(np.array(life.settle(cells, limit, edges="wrap")), expected)


def test_a_soup_is_as_the_manual_defines_it():
    manual = (Path(__file__).parents[3] / "docs/library.md").read_text(encoding="utf-8")
    definition = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], definition)
    tall = [[definition["alive"](7, 0.3, 70, x, y) for x in range(70)] for y in range(6)]
    assert_same(life.soup((6, 70), 0.3, 7), np.array(tall, np.uint8))
    batch = life.soup((2, 3, 70), 0.3, 7, dtype="f4")
    assert_same(batch, np.array(tall, "f4").reshape(2, 3, 70))


def test_a_soup_with_no_seed_is_new():
    assert not np.array_equal(life.soup((16, 16)), life.soup((16, 16)))


HUGE = np.broadcast_to(np.uint8(1), (2**30, 2**30))


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "rows and columns", lambda: life.step([1, 0, 1])),
        (ValueError, "rows and columns", lambda: life.step(1)),
        (ValueError, "inhomogeneous", lambda: life.step([[1, 0], [1]])),
        (ValueError, "NaN", lambda: life.step([[1, np.nan]])),
        (ValueError, "NaN", lambda: life.populations(np.array([[np.nan, 0]], "f2"), 1)),
        (ValueError, "masked", lambda: life.step(np.ma.masked_equal(GLIDER, 0))),
        (TypeError, "bools, integers or floats", lambda: life.step([["0", "1"]])),
        (TypeError, "bools, integers or floats", lambda: life.step([[1j]])),
        (TypeError, "bools, integers or floats", lambda: life.step([[None]])),
        (ValueError, "B9", lambda: life.step(GLIDER, rule="B9/S")),
        (TypeError, "must be a str", lambda: life.step(GLIDER, rule=3)),
        (ValueError, "dead, wrap, open", lambda: life.step(GLIDER, edges="torus")),
        (ValueError, "use a simulation", lambda: life.step(GLIDER, edges="open")),
        (ValueError, "another size", lambda: life.step(GLIDER, edges="S4")),
        (ValueError, "at least 0", lambda: life.step(GLIDER, -1)),
        (ValueError, "at least 0", lambda: life.step([GLIDER], [-1])),
        (TypeError, "integer", lambda: life.step(GLIDER, 1.0)),
        (TypeError, "integers", lambda: life.step([GLIDER], [1.0])),
        (OverflowError, "2\\*\\*64", lambda: life.step(GLIDER, 2**64)),
        (ValueError, "the batch has", lambda: life.step([GLIDER] * 2, [1, 2, 3])),
        (ValueError, "at least 1", lambda: life.step(GLIDER, threads=0)),
        (ValueError, "most threads", lambda: life.step(GLIDER, threads=10**6)),
        (ValueError, "out has the shape", lambda: life.step(GLIDER, out=np.empty((1, 3, 3)))),
        (ValueError, "read-only", lambda: life.step(GLIDER, out=HUGE[:3, :3])),
        (TypeError, "numpy array", lambda: life.step(GLIDER, out=GLIDER.tolist())),
        (ValueError, "at least 1", lambda: life.history(GLIDER, 5, every=0)),
        (ValueError, "density", lambda: life.soup((3, 3), np.nan)),
        (ValueError, "rows and columns", lambda: life.soup(3)),
        (ValueError, "at least 0", lambda: life.soup((3, -3))),
        (MemoryError, "too large", lambda: life.step(HUGE)),
        (MemoryError, "too large", lambda: life.Simulation(HUGE)),
        (MemoryError, "too large", lambda: life.soup((2**40, 2**40))),
        (MemoryError, "too large", lambda: life.history(GLIDER, 2**60)),
        (MemoryError, "too large", lambda: life.populations(GLIDER, 2**64 - 1)),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("generations", [1, [1]])
@pytest.mark.parametrize("bad", [{"rule": "B9/S"}, {"edges": "open"}])
def test_out_is_untouched_after_bad_input(generations, bad):
    out = np.full((1, 3, 3), 7, np.uint8)
    with pytest.raises(ValueError):
        life.step([GLIDER], generations, out=out, **bad)
    assert (out == 7).all()
