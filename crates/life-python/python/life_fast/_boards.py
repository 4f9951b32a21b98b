"""The functions on arrays of boards."""

import math
import os
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeGuard, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from life_fast import _native
from life_fast._arrays import (
    BYTE,
    Bytes,
    allocate,
    as_boards,
    as_bytes,
    as_count,
    check_dtype,
    check_memory,
    from_bytes,
    holds_bytes,
)

_Cell = TypeVar("_Cell", bound=np.generic)
_Rows = TypeVar("_Rows", bound=list[Any])
_Settings = tuple[str, str, int | None]


@overload
def step(
    cells: ArrayLike,
    generations: ArrayLike = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    out: NDArray[_Cell],
    threads: int | None = None,
) -> NDArray[_Cell]: ...
@overload
def step(
    cells: NDArray[_Cell],
    generations: ArrayLike = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    out: None = None,
    threads: int | None = None,
) -> NDArray[_Cell]: ...
@overload
def step(
    cells: _Rows,
    generations: ArrayLike = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    out: None = None,
    threads: int | None = None,
) -> _Rows: ...
@overload
def step(
    cells: ArrayLike,
    generations: ArrayLike = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    out: None = None,
    threads: int | None = None,
) -> Any: ...
def step(
    cells: ArrayLike,
    generations: ArrayLike = 1,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    out: NDArray[Any] | None = None,
    threads: int | None = None,
) -> Any:
    """Returns a board, or each board of a batch, after some generations.

    >>> step(np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]]))
    array([[0, 1, 0],
           [0, 1, 0],
           [0, 1, 0]])

    Args:
        cells: Bools, integers or floats of shape (..., rows, columns), where any leading axes are
            a batch. Any value but 0 is alive. It is not changed unless it is `out`.
        generations: How many to step. An array gives each board its own count, and is broadcast
            to the leading axes.
        rule: Such as "B36/S23", "B3/S2-i34q" or "HighLife".
        edges: "dead", "wrap", or another of Golly's finite grids, such as "K40*,30".
        out: An array of the same shape to write the result to. It may be `cells`. After Ctrl-C
            its content is undefined.
        threads: The most threads to use. By default, one for each CPU.

    Returns:
        `out`, or else zeros and ones with the shape and dtype of `cells`. A list gives a list.

    Raises:
        ValueError: For a wrong shape, a NaN, a negative count, or a bad rule or edges.
        TypeError: If the cells are not numbers, or a count is not an integer.
        MemoryError: If the result would not fit in the free memory.
    """
    if out is None and type(generations) is int and _is_small_without_floats(cells):
        # The general way takes longer to check and convert such a board than to step it.
        board, count = cells.astype(bool, "C"), as_count("generations", generations)
        _native.step(None, board.view(BYTE), count, (rule, edges, threads))
        return board.astype(cells.dtype, copy=False)

    boards = as_boards(cells)
    if out is not None:
        _check_out(out, boards.shape)
    source = as_bytes(boards)
    if out is not None and holds_bytes(out):
        target = source if out is boards else as_bytes(out)
        if source is not target and np.may_share_memory(source, target):
            source = source.copy()
        _step_into(source, target, generations, (rule, edges, threads))
        return out

    # Cells that had to be converted are a copy already.
    target = allocate(boards.shape) if holds_bytes(boards) else source
    _step_into(source, target, generations, (rule, edges, threads))
    if out is not None:
        np.copyto(out, target, casting="unsafe")
        return out
    result = from_bytes(target, boards.dtype)
    return result.tolist() if isinstance(cells, list) else result


def _is_small_without_floats(cells: object) -> TypeGuard[NDArray[Any]]:
    if type(cells) is not np.ndarray:
        return False
    return cells.ndim == 2 and cells.size <= 1024 and cells.dtype.kind in "bui"


def _check_out(out: object, shape: tuple[int, ...]) -> None:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a numpy array, not {type(out).__name__}")
    check_dtype(out.dtype)
    if out.shape != shape:
        raise ValueError(f"out has the shape {out.shape}, but the cells have {shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")


def _step_into(source: Bytes, target: Bytes, generations: Any, settings: _Settings) -> None:
    if isinstance(generations, int) or np.ndim(generations) == 0:
        count = as_count("generations", generations)
        _native.step(None if source is target else source, target, count, settings)
        return
    counts = _counts_for(source.shape[:-2], generations)
    # Stepping no boards checks the settings while `target` is still untouched.
    _native.step(None, target[:0], 0, settings)
    np.copyto(target, source)
    _native.step_each(target, counts, settings)


def _counts_for(batch: tuple[int, ...], generations: ArrayLike) -> NDArray[np.uint64]:
    """A count for each board of a batch of this shape, in a row."""
    counts = np.asarray(generations)
    if counts.size:
        if counts.dtype.kind not in "iu":
            raise TypeError(f"generations must be an array of integers, not of {counts.dtype}")
        as_count("generations", counts.min())  # Refuses a negative count.
    check_memory(8 * math.prod(batch))
    try:
        return np.broadcast_to(counts, batch).astype(np.uint64, "C").ravel()
    except ValueError:
        message = f"generations has the shape {counts.shape}, but the batch has {batch}"
        raise ValueError(message) from None


def history(
    cells: ArrayLike,
    generations: SupportsIndex,
    *,
    every: SupportsIndex = 1,
    rule: str = "B3/S23",
    edges: str = "dead",
    threads: int | None = None,
) -> NDArray[Any]:
    """Returns generations 0, `every`, 2 * `every` and so on, up to `generations`.

    >>> history(soup((20, 30)), 100, every=10).shape
    (11, 20, 30)

    The other arguments are those of `step`.

    Returns:
        An array of shape (..., generations // every + 1, rows, columns), with the dtype of `cells`.
    """
    boards, every = as_boards(cells), as_count("every", every, least=1)
    frames = allocate((as_count("generations", generations) // every + 1, *boards.shape))
    _native.history(as_bytes(boards), frames, every, (rule, edges, threads))
    return np.moveaxis(from_bytes(frames, boards.dtype), 0, -3)


def populations(
    cells: ArrayLike,
    generations: SupportsIndex,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Counts the live cells of each board in each generation from 0 to `generations`.

    >>> populations([[1, 1], [1, 0]], 2)
    array([3, 4, 4])

    The other arguments are those of `step`.

    Returns:
        An array of shape (..., generations + 1).
    """
    boards, generations = as_boards(cells), as_count("generations", generations)
    shape = (*boards.shape[:-2], generations + 1)
    check_memory(8 * math.prod(shape))
    counts = _native.populations(as_bytes(boards), generations, (rule, edges, threads))
    return counts.view(np.int64).reshape(shape) if boards.size else np.zeros(shape, np.int64)


def settle(
    cells: ArrayLike,
    limit: SupportsIndex = 10_000,
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    threads: int | None = None,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Finds when each board begins to repeat, cell for cell and in place, and with what period.

    >>> since, period = settle([[[1, 1], [1, 0]], [[1, 1], [1, 1]]])
    >>> since, period
    (array([1, 0]), array([1, 1]))

    Args:
        cells: One board or a batch. This and the keywords are those of `step`.
        limit: The generation by which a board must have repeated an earlier one.

    Returns:
        The first generation of each board's cycle, and its period, as two arrays with the shape of
        the leading axes. Both are -1 for a board whose `since + period` would be over `limit`.
    """
    boards, limit = as_boards(cells), as_count("limit", limit)
    shape = (2, *boards.shape[:-2])
    # For each board, the result takes 16 bytes, and the engine's own list of cycles 24.
    check_memory((16 + 24) * math.prod(boards.shape[:-2]))
    found = np.empty(shape, np.int64)
    _native.settle(as_bytes(boards), limit, found, (rule, edges, threads))
    if not boards.size:
        # A board with no cells never changes.
        found[0], found[1] = (0, 1) if limit else (-1, -1)
    since, period = found
    return since, period


def soup(
    shape: Sequence[SupportsIndex],
    density: float = 0.5,
    seed: SupportsIndex | None = None,
    *,
    dtype: DTypeLike = BYTE,
) -> NDArray[Any]:
    """Returns random boards.

    >>> soup((100, 25, 25), density=0.4, seed=0).shape
    (100, 25, 25)

    Args:
        shape: (..., rows, columns).
        density: The chance that a cell is alive, from 0 to 1.
        seed: The same seed gives the same cells on every machine and in every release, and those
            of `life run --soup`. A batch is one tall soup, cut into boards. `None` is a new seed.
        dtype: A type of bool, integer or float.
    """
    if np.ndim(shape) != 1 or len(shape) < 2:  # type: ignore[arg-type]
        raise ValueError(f"a board has rows and columns, but the shape is {shape!r}")
    sides, dtype = tuple(as_count("a side", side) for side in shape), np.dtype(dtype)
    check_dtype(dtype)
    seed = int.from_bytes(os.urandom(8), "little") if seed is None else as_count("seed", seed)
    boards = allocate(sides)
    _native.soup(boards.reshape(math.prod(sides[:-1]), sides[-1]), density, seed)
    return from_bytes(boards, dtype)
