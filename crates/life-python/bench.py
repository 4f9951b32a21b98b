"""Times `life_fast.step` on one thread, beside a copy, a numba loop and numpy slices.

Run it with `life-fast` and `numba` installed. The two sides of a row take turns, and a ratio is the
median over those pairs. Each baseline that steps must give the same board.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

import life_fast as life

Bytes = NDArray[np.uint8]
PAIRS = 21


@numba.njit(boundscheck=False)  # type: ignore[untyped-decorator, unused-ignore]
def numba_step(padded: Bytes, spare: Bytes, generations: int) -> None:
    """Steps boards that have a dead border. After an odd count, the result is in `spare`.

    The rows are sliced out and the sum is kept to a byte, so that the inner loop is vectorised.
    """
    boards, height, width = padded.shape
    for board in range(boards):
        now, later = padded[board], spare[board]
        for _ in range(generations):
            for y in range(1, height - 1):
                up, row, down, new = now[y - 1], now[y], now[y + 1], later[y]
                for x in range(width - 2):
                    above = up[x] + up[x + 1] + up[x + 2]
                    below = down[x] + down[x + 1] + down[x + 2]
                    new[x + 1] = (
                        np.uint8(np.uint8(above + row[x] + row[x + 2] + below) | row[x + 1]) == 3
                    )
            now, later = later, now


def numpy_step(cells: NDArray[Any]) -> NDArray[Any]:
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.uint8)
    padded[1:-1, 1:-1] = cells
    up, row, down = padded[:-2], padded[1:-1], padded[2:]
    count = up[:, :-2] + up[:, 1:-1] + up[:, 2:] + row[:, :-2] + row[:, 2:]
    count += down[:, :-2] + down[:, 1:-1] + down[:, 2:]
    result: NDArray[Any] = ((count == 3) | ((count == 2) & (cells == 1))).astype(cells.dtype)
    return result


def seconds(call: Callable[[], object], repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return (time.perf_counter() - start) / repeats


def compare(work: str, ours: Callable[[], object], name: str, theirs: Callable[[], object]) -> None:
    repeats = max(1, int(0.02 / seconds(ours, 3)))
    pairs = [(seconds(ours, repeats), seconds(theirs, repeats)) for _ in range(PAIRS)]
    our_time, their_time = (1e6 * statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(mine / other for mine, other in pairs)
    verdict = f"{ratio:.2f} times as long" if ratio > 1 else f"{1 / ratio:.1f} times as fast"
    print(f"{work:34} {our_time:9.1f} µs   {name:12} {their_time:9.1f} µs   {verdict}")


def large(shape: tuple[int, int, int], generations: int, with_copy: bool) -> None:
    cells = life.soup(shape, seed=1)
    out = np.zeros_like(cells)
    ours = partial(life.step, cells, generations, out=out, threads=1)
    padded = np.pad(cells, ((0, 0), (1, 1), (1, 1)))
    spare = np.zeros_like(padded)
    theirs = partial(numba_step, padded, spare, generations)
    theirs()
    assert np.array_equal(ours(), (spare if generations % 2 else padded)[:, 1:-1, 1:-1])

    work = f"{'x'.join(map(str, shape))}, {generations} generations"
    if with_copy:
        compare(work, ours, "np.copyto", partial(np.copyto, out, cells))
    compare(work, ours, "numba", theirs)


def small(dtype: str) -> None:
    cells = life.soup((10, 10), seed=1, dtype=dtype)
    assert np.array_equal(life.step(cells), numpy_step(cells))
    compare(f"10x10 {dtype}", partial(life.step, cells), "numpy slices", partial(numpy_step, cells))


if __name__ == "__main__":
    for side in (1024, 4096):
        large((1, side, side), 1, with_copy=side == 4096)
        large((1, side, side), 100, with_copy=False)
    large((100_000, 25, 25), 5, with_copy=True)
    for dtype in ("uint8", "bool", "int64"):
        small(dtype)
