"""Tests a Game of Life function of your own on the cases of `life verify`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from life_fast import _native
from life_fast._arrays import BYTE, Bytes, as_boards, as_bytes, as_count, check_dtype

__all__ = ["Report", "check"]


@dataclass(frozen=True)
class Report:
    """How many cases the function got right, and how many it declined or the options left out."""

    passed: int
    skipped: int


def check(
    step: Callable[[Any], Any],
    *,
    rule: str = "B3/S23",
    edges: str = "dead",
    dtype: DTypeLike = BYTE,
    lists: bool = False,
    shape: tuple[int, int] | None = None,
    max_shape: tuple[int, int] | None = None,
    skip: str | Iterable[str] = (),
    cases: int = 0,
    seed: int = 0,
) -> Report:
    """Checks a function against the reference, on some 700 boards that are aimed at the usual bugs.

    Call it in a test. If the function is wrong, the board is shrunk, and the message draws it
    beside the expected and the actual result, and names the mistake if it is a well-known one.

    Args:
        step: Takes a board, and returns its next generation, or changes it and returns `None`. It
            may raise `NotImplementedError` to decline a board.
        rule: The rule that it should follow. This and `edges` are not passed to `step`.
        edges: The edges that it should have: "dead", "wrap" or a finite grid.
        dtype: The type of the cells that `step` gets.
        lists: Whether it gets a list of lists in place of an array.
        shape: The rows and columns of every board, if it takes only one size.
        max_shape: The most rows and columns, if it is slow on large boards.
        skip: The kinds of case to leave out, such as "empty boards".
        cases: How many random boards to add.
        seed: Chooses the random boards.

    Raises:
        AssertionError: If `step` gives a wrong board, raises an exception, or declines every board.
    """
    __tracebackhide__ = True  # pytest then shows the line of the test that failed.
    check_dtype(np.dtype(dtype))
    if not callable(step):
        raise TypeError(f"step must be a function, not {type(step).__name__}")

    def advance(cells: Bytes, generations: int) -> Bytes | str:
        later = cells
        # A case of 0 generations calls `step` too, or one that declines every board would pass it.
        for _ in range(max(generations, 1)):
            board = later.astype(dtype).tolist() if lists else later.astype(dtype)
            result = step(board)
            try:
                later = _as_board(board if result is None else result)
            except (TypeError, ValueError) as error:
                return str(error)
        return later if generations else cells

    kinds = [skip] if isinstance(skip, str) else list(skip)
    numbers = as_count("seed", seed), as_count("cases", cases)
    return Report(
        *_native.check(advance, rule, edges, *numbers, _size(shape), _size(max_shape), kinds)
    )


def _as_board(result: Any) -> Bytes:
    board = as_boards(result)
    if board.ndim != 2 or not ((board == 0) | (board == 1)).all():
        raise ValueError("it is not one board of zeros and ones, or of bools")
    return as_bytes(board)


def _size(shape: tuple[int, int] | None) -> tuple[int, int] | None:
    """The width and the height."""
    if shape is None:
        return None
    rows, columns = shape
    return as_count("columns", columns), as_count("rows", rows)
