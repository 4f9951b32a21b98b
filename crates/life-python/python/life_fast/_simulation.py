"""A board that stays in the engine between calls."""

import os
import warnings
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from life_fast import _native
from life_fast._arrays import Bytes, allocate, as_boards, as_bytes, as_cells, as_count
from life_fast._indexing import (
    Index,
    blocks,
    count,
    has_open_end,
    on_endless_axis,
    on_fixed_axis,
    span,
    split,
)


class Bounds(NamedTuple):
    """A rectangle of cells. `x` is its first column, and `y` its first row."""

    x: int
    y: int
    width: int
    height: int


class Simulation:
    """A board that is loaded once, and then stepped, read and edited in place.

    >>> sim = Simulation([[0, 1, 0], [0, 0, 1], [1, 1, 1]], edges="open")
    >>> sim.advance(2**40)
    >>> sim.population, sim.bounds
    (5, Bounds(x=274877906944, y=274877906944, width=3, height=3))

    It is indexed as `sim[row, column]`, by integers and slices. Reading gives a `uint8` copy.
    On a board with sides, an index means what it does in numpy. On the open plane it is a
    coordinate, which may be negative, and a slice with an open end stops at the `bounds`.
    `np.asarray(sim)` is `sim[:, :]`.

    A simulation can be copied and pickled, and draws itself in a notebook. Several threads may read
    it together, but if a change overlaps any other use, the later call raises `RuntimeError`.

    Args:
        cells: Bools, integers or floats of shape (rows, columns), which are copied. Any value but 0
            is alive. The first cell is at (0, 0).
        rule: Such as "B36/S23", "B3/S2-i34q" or "HighLife".
        edges: "dead", "wrap", "open", or another of Golly's grids, such as "K40*,30".
        b0: What the cells mean under a rule with B0: "literal" or "golly". By default they are
            literal on a finite board, and as in Golly on any other.
        threads: The most threads to use. By default, one for each CPU.
        memory: The most bytes that the board may grow to. By default, what is free now.
    """

    __slots__ = ("__weakref__", "_limits", "_native")

    def __init__(
        self,
        cells: ArrayLike,
        *,
        rule: str = "B3/S23",
        edges: str = "dead",
        b0: str | None = None,
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        board = as_boards(cells)
        if board.ndim != 2:
            raise ValueError(f"a simulation is one board, but this has the shape {board.shape}")
        self._limits = limits(threads, memory)
        self._native = _native.Simulation(as_bytes(board), (rule, edges, b0, *self._limits))

    def advance(self, generations: SupportsIndex = 1) -> None:
        """Steps the board. One long call is faster than many short ones.

        After Ctrl-C or a `MemoryError`, the board is whole, at the `generation` it has reached.
        """
        self._native.advance(as_count("generations", generations))

    @property
    def generation(self) -> int:
        """The number of the present generation."""
        return self._native.generation

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._native.population

    @property
    def bounds(self) -> Bounds:
        """The board's rectangle. On the open plane, the smallest that holds the live cells."""
        return Bounds(*self._native.bounds)

    @property
    def rule(self) -> str:
        """The rule, as Golly writes it."""
        return self._native.rule

    @property
    def edges(self) -> str:
        """What lies beyond the sides: "dead", "wrap", "open", or one of Golly's grids."""
        return self._native.edges

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the board to a file, which is replaced whole or not at all.

        Args:
            path: Its extension gives the format: .rle, .mc, .cells, .pbm, .lif, .life106, .json,
                .csv, .tsv or .txt, any of them followed by .gz, or .png. With none, it is RLE.
                Only .mc holds a board of any size.

        Warns:
            UserWarning: If the format cannot hold the rule or the edges.
        """
        if warning := _native.save(self._native, path):
            warnings.warn(warning, stacklevel=2)

    def __getitem__(self, index: Index) -> Any:
        rows, columns, kept = self._pick(index)
        if rows.step == columns.step == 1:
            cells = self._read_span(rows, columns)
        else:
            cells = allocate((count(rows), count(columns)))
            for down, across in blocks(rows, columns):
                block = self._read_span(rows[down], columns[across])
                cells[down, across] = block[:: rows.step, :: columns.step]
        return int(cells[kept]) if kept == (0, 0) else cells[kept]

    def __setitem__(self, index: Index, value: ArrayLike) -> None:
        rows, columns, kept = self._pick(index)
        cells = allocate((count(rows), count(columns)))
        cells[kept] = as_bytes(as_cells(value))
        if rows.step == columns.step == 1:
            self._write_span(rows, columns, cells)
            return
        for down, across in blocks(rows, columns):
            block = self._read_span(rows[down], columns[across])
            block[:: rows.step, :: columns.step] = cells[down, across]
            self._write_span(rows[down], columns[across], block)

    # Without this, Python would iterate by index, which never ends on the open plane.
    __iter__ = None

    def _pick(self, index: Index) -> tuple[range, range, tuple[int | slice, ...]]:
        """The rows and the columns, and an index that drops each axis that an integer picks."""
        down, across = split(index)
        width, height = self._native.size
        # Finding the live cells takes far longer than reading a few.
        needs_bounds = has_open_end(down) or has_open_end(across)
        live = self.bounds if needs_bounds else Bounds(0, 0, 0, 0)
        rows = (
            on_endless_axis(down, range(live.y, live.y + live.height))
            if height is None
            else on_fixed_axis(down, height)
        )
        columns = (
            on_endless_axis(across, range(live.x, live.x + live.width))
            if width is None
            else on_fixed_axis(across, width)
        )
        kept = tuple(slice(None) if isinstance(part, slice) else 0 for part in (down, across))
        return rows, columns, kept

    def _read_span(self, rows: range, columns: range) -> Bytes:
        rows, columns = span(rows), span(columns)
        cells = allocate((count(rows), count(columns)))
        self._native.read(columns.start, rows.start, cells)
        return cells

    def _write_span(self, rows: range, columns: range, cells: Bytes) -> None:
        if cells.size:
            self._native.write(span(columns).start, span(rows).start, cells)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError(
                "a simulation's cells are packed, so they cannot be had without a copy"
            )
        return np.asarray(self[:, :], dtype)

    def __getstate__(self) -> dict[str, Any]:
        threads, memory = self._limits
        state = {"threads": threads, "memory": memory, "attributes": getattr(self, "__dict__", {})}
        if 0 in self._native.size:
            # No format holds both a side of 0 and these settings.
            return state | {"empty": (self._native.size, self.rule, self.edges, self.generation)}
        return state | {"file": _native.dump(self._native)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._limits = (state["threads"], state["memory"])
        getattr(self, "__dict__", {}).update(state["attributes"])
        if "file" in state:
            self._native, _ = _native.parse(state["file"], (None, None, None, *self._limits))
            return
        (width, height), rule, edges, generation = state["empty"]
        options = (rule, edges, None, *self._limits)
        self._native = _native.Simulation(allocate((height, width)), options)
        self._native.advance(generation)

    def __repr__(self) -> str:
        _, _, width, height = self.bounds
        return (
            f"<Simulation: {self.rule}, {self.edges} edges, generation {self.generation}, "
            f"population {self.population} in {width}x{height}>"
        )

    def _repr_png_(self) -> bytes:
        return _native.draw(self._native)


def limits(threads: int | None, memory: int | None) -> tuple[int | None, int | None]:
    """The `threads` and `memory` arguments, in the form that the engine takes."""
    return threads, None if memory is None else as_count("memory", memory)
