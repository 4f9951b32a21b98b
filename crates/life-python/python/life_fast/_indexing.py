"""Turning the index of a simulation into the rows and the columns that it picks."""

import operator
from collections.abc import Iterator
from types import EllipsisType
from typing import SupportsIndex

AxisIndex = SupportsIndex | slice
Index = AxisIndex | EllipsisType | tuple[AxisIndex | EllipsisType, ...]

# The open plane reaches this far from the origin.
_PLANE = 2**62
# The most cells to read at once for an index that skips some of them.
_BLOCK_CELLS = 1 << 18


def split(index: Index) -> tuple[AxisIndex, AxisIndex]:
    """The index for the rows and the one for the columns."""
    parts = index if isinstance(index, tuple) else (index,)
    given = [part for part in parts if not isinstance(part, EllipsisType)]
    if len(given) > 2 or len(parts) > len(given) + 1:
        raise IndexError("too many indices: a simulation has rows and columns")
    for part in given:
        is_integer = hasattr(part, "__index__") and not getattr(part, "ndim", 0)
        if isinstance(part, bool) or not (is_integer or isinstance(part, slice)):
            raise IndexError("only integers and slices index a simulation; use np.asarray(sim)")
    whole = [slice(None)] * (2 - len(given))
    rows, columns = [*whole, *given] if parts and parts[0] is ... else [*given, *whole]
    return rows, columns


def on_fixed_axis(index: AxisIndex, length: int) -> range:
    """As in numpy: a negative index counts from the end, and a slice stops at the sides."""
    if isinstance(index, slice):
        return range(length)[index]
    at = operator.index(index)
    if not -length <= at < length:
        raise IndexError(f"index {at} is out of bounds for an axis of size {length}")
    return range(at % length, at % length + 1)


def has_open_end(index: AxisIndex) -> bool:
    return isinstance(index, slice) and (index.start is None or index.stop is None)


def on_endless_axis(index: AxisIndex, live: range) -> range:
    """An index is a coordinate, and may be negative. An open end is that of the `live` cells."""
    if isinstance(index, slice):
        step = 1 if index.step is None else index.step
        ends = live if step > 0 else live[::-1]
        start = ends.start if index.start is None else index.start
        picked = range(start, ends.stop if index.stop is None else index.stop, step)
    else:
        picked = range(index, operator.index(index) + 1)
    covered = span(picked)
    if covered.start < -_PLANE or covered.stop > _PLANE:
        raise IndexError("the plane ends 2**62 cells from the origin")
    return picked


def span(picked: range) -> range:
    """All the coordinates from the lowest that is picked to the highest."""
    if not picked:
        return range(0)
    return range(min(picked[0], picked[-1]), max(picked[0], picked[-1]) + 1)


def count(picked: range) -> int:
    """`len`, which also works for 2**63 coordinates."""
    return (picked[-1] - picked[0]) // picked.step + 1 if picked else 0


def blocks(rows: range, columns: range) -> Iterator[tuple[slice, slice]]:
    """Divides the picked rows and columns into blocks, each of which spans few cells."""
    if not rows or not columns:
        return
    across = max(1, _BLOCK_CELLS // abs(columns.step))
    down = max(1, _BLOCK_CELLS // abs(rows.step) // count(span(columns[:across])))
    for top in range(0, len(rows), down):
        for left in range(0, len(columns), across):
            yield slice(top, top + down), slice(left, left + across)
