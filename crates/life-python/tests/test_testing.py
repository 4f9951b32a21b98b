"""`life_fast.testing.check`, on right functions and on wrong ones."""

import numpy as np
import pytest
from plain import plain_step

import life_fast as life
from life_fast.testing import check

SMALL = {"max_shape": (40, 40)}


def test_right_functions_pass():
    def in_place(cells):
        cells[...] = life.step(cells)

    def on_lists(rows):
        assert isinstance(rows, list) and all(type(cell) is bool for row in rows for cell in row)
        return life.step(rows)

    whole = check(life.step)
    assert whole.passed > 600 and whole.skipped == 0
    assert check(life.step, cases=10).passed == whole.passed + 10
    assert check(in_place, dtype=float, **SMALL).skipped > 0
    check(on_lists, dtype=bool, lists=True, **SMALL)
    settings = {"rule": "B36/S23", "edges": "wrap"}
    check(lambda cells: plain_step(cells, **settings), **settings, **SMALL)


def test_a_shape_is_rows_and_then_columns():
    shapes = set()
    check(lambda cells: shapes.add(cells.shape) or life.step(cells), shape=(5, 9))
    assert shapes == {(5, 9)}


def test_a_wrong_function_gets_a_shrunk_picture():
    with pytest.raises(AssertionError) as failure:
        check(lambda cells: plain_step(cells, edges="wrap"))
    for part in ["wrapped edges", "The board is 1x2", "start   expected   actual"]:
        assert part in str(failure.value)


def test_an_exception_is_the_cause():
    def step(cells):
        cells[0, 0]
        return life.step(cells)

    with pytest.raises(AssertionError, match="IndexError") as failure:
        check(step, **SMALL)
    assert isinstance(failure.value.__cause__, IndexError)
    check(step, skip="empty boards", **SMALL)


@pytest.mark.parametrize(
    ("message", "step"),
    [
        ("zeros and ones", lambda cells: life.step(cells) * 2),
        ("rows and columns", lambda cells: life.step(cells).ravel()),
        ("Its answer is", lambda cells: np.pad(life.step(cells), 1)),
        ("wrong", lambda cells: None),
    ],
)
def test_a_result_that_is_not_the_board(message, step):
    with pytest.raises(AssertionError, match=message):
        check(step, **SMALL)


def test_declining_some_boards_passes_and_declining_all_fails():
    def step(cells, most):
        if cells.size > most:
            raise NotImplementedError
        return life.step(cells)

    assert check(lambda cells: step(cells, 100)).skipped > 0
    with pytest.raises(AssertionError, match="declined every case"):
        check(lambda cells: step(cells, -1))


def test_ctrl_c_is_no_fault_of_the_function():
    calls = []

    def step(cells):
        calls.append(cells)
        if len(calls) > 1:
            raise KeyboardInterrupt
        raise ValueError

    with pytest.raises(KeyboardInterrupt):
        check(step)
    assert len(calls) == 2


@pytest.mark.parametrize("bad", [{"edges": "open"}, {"skip": "no such kind"}, {"rule": "?"}])
def test_bad_options(bad):
    with pytest.raises(ValueError):
        check(life.step, **bad)
