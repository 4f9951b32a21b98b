"""Checking what the user passes, and converting it to and from the bytes that the engine takes."""

import math
import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life_fast import _native

Bytes = NDArray[np.uint8]

BYTE = np.dtype(np.uint8)
MOST_COUNT = 2**64 - 1
# Asking how much memory is free takes a while, so it is not done for less than this.
_CHECKED_BYTES = 64 << 20


def as_count(name: str, value: SupportsIndex, least: int = 0) -> int:
    """The argument `name` as an integer that fits in 64 bits."""
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if count < least:
        raise ValueError(f"{name} must be at least {least}, not {count}")
    if count > MOST_COUNT:
        raise OverflowError(f"{name} must be less than 2**64")
    return count


def check_dtype(dtype: np.dtype[Any]) -> None:
    if dtype.kind not in "buif":
        raise TypeError(f"cells must be bools, integers or floats, not {dtype}")


def as_cells(cells: ArrayLike) -> NDArray[Any]:
    """An array of any shape that holds cells. It may be `cells` itself."""
    array = np.asarray(cells)
    check_dtype(array.dtype)
    if array is not cells and hasattr(cells, "mask") and np.ma.is_masked(cells):
        raise ValueError("a masked cell is neither alive nor dead; call filled() first")
    return array


def as_boards(cells: ArrayLike) -> NDArray[Any]:
    """An array of one board or more. It may be `cells` itself."""
    if isinstance(getattr(cells, "_native", None), _native.Simulation):
        raise TypeError(
            "a Simulation would lose its rule and edges here; call its advance(), copy.copy() it, "
            "or pass np.asarray(sim)"
        )
    array = as_cells(cells)
    if array.ndim >= 2:
        return array
    if isinstance(cells, list) and not cells:
        return array.reshape(0, 0)
    raise ValueError(f"a board has rows and columns, but this has the shape {array.shape}")


def holds_bytes(array: NDArray[Any]) -> bool:
    """Whether the engine can work on the array's own memory."""
    return array.itemsize == 1 and array.flags.c_contiguous


def as_bytes(array: NDArray[Any]) -> Bytes:
    """The cells with a byte for each, which is 0 for a dead one. It may share their memory."""
    if holds_bytes(array):
        return array if array.dtype is BYTE else array.view(BYTE)
    alive = allocate(array.shape)
    if array.dtype.kind == "f" and array.size and math.isnan(array.min()):
        raise ValueError("a cell is NaN, which is neither alive nor dead")
    np.copyto(alive.view(array.dtype if array.itemsize == 1 else bool), array, casting="unsafe")
    return alive


def from_bytes(cells: Bytes, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Zeros and ones as another dtype. It may share their memory."""
    if dtype.itemsize == 1:
        return cells if dtype is BYTE else cells.view(dtype)
    check_memory(cells.size * dtype.itemsize)
    return cells.astype(dtype)


def allocate(shape: tuple[int, ...]) -> Bytes:
    """An uninitialised array of bytes, or a `MemoryError` if that much is not free."""
    check_memory(math.prod(shape))
    return np.empty(shape, BYTE)


def check_memory(size: int) -> None:
    """Raises `MemoryError` unless this many bytes are free."""
    if size > _CHECKED_BYTES:
        _native.check_memory(min(size, MOST_COUNT))
