"""Stepping, slicing, editing, saving, pickling and drawing a `Simulation`."""

import copy
import io
import pickle

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from plain import GLIDER, assert_same, plain_step, random_cells

import life_fast as life

ends = st.none() | st.integers(-15, 15)
slices = st.builds(slice, ends, ends, st.sampled_from([None, 1, 2, 5, -1, -3]))
parts = slices | st.integers(-15, 15) | st.just(...)
indices = parts | st.tuples(parts, parts)


@given(plain.boards, plain.settings, st.lists(st.integers(0, 20), max_size=3))
def test_advancing(cells, settings, counts):
    sim = life.Simulation(cells, **settings)
    for count in counts:
        sim.advance(count)
    expected = plain_step(cells, sum(counts), **settings)
    assert_same(np.asarray(sim), expected)
    assert (sim.generation, sim.population) == (sum(counts), expected.sum())
    assert sim.bounds == (0, 0, *cells.shape[::-1])


@given(indices)
def test_a_finite_board_is_indexed_as_an_array_is(index):
    cells = random_cells((11, 13))
    sim = life.Simulation(cells)
    try:
        expected = cells[index]
    except IndexError:
        with pytest.raises(IndexError):
            sim[index]
        return
    assert_same(np.uint8(sim[index]), expected)
    sim[index] = cells[index] = 1 - expected
    assert_same(np.asarray(sim), cells)


def test_on_the_open_plane_an_index_is_a_coordinate():
    cells = np.pad([[0, 1, 1], [1, 1, 0], [0, 1, 0]], (0, 6))
    sim = life.Simulation(cells, edges="open")
    sim.advance(20)
    expected = plain_step(np.pad(cells, 30), 20)
    assert_same(sim[-30:39, -30:39], expected)
    assert_same(sim[5:-5:-2, -1], expected[35:25:-2, 29])
    x, y, width, height = sim.bounds
    assert x < 0
    assert_same(np.asarray(sim), expected[y + 30 : y + 30 + height, x + 30 : x + 30 + width])
    assert_same(sim[::-1, :0], expected[y + 30 : y + 30 + height, x + 30 : 30][::-1])


def test_editing_far_from_the_origin():
    sim, far = life.Simulation([], edges="open"), 2**61
    sim[-far : 3 - far, far : far + 3] = GLIDER * 0.5
    sim.advance(4)
    assert sim.bounds == (far + 1, 1 - far, 3, 3)
    assert_same(np.asarray(sim), GLIDER)
    assert (sim[1 - far, far + 2], sim[0, 0]) == (1, 0)


def test_a_slice_with_a_long_step_does_not_read_the_cells_between():
    sim, far = life.Simulation([], edges="open"), 10**12
    sim[0 : 3 * far : far, 0 : -3 * far : -far] = GLIDER
    assert (sim.population, sim[far, -2 * far]) == (5, 1)
    assert_same(sim[::far, ::-far], GLIDER)
    assert sim[0 : 2**60 : 2, 0:0].shape == (2**59, 0)

    cells = random_cells((700, 1100))
    assert_same(life.Simulation(cells)[::-3, 5::2], cells[::-3, 5::2])


def test_a_tube_has_one_fixed_axis():
    sim = life.Simulation(np.pad(GLIDER, ((0, 0), (0, 5))), edges="T8,0")
    sim.advance(4 * 8 * 1000)
    assert sim.bounds == (0, 8000, 8, 3)
    assert_same(sim[8000:8003, -8:-5], GLIDER)


def test_a_population_beyond_64_bits():
    squares = "".join(f"{level} {n} {n} {n} {n}\n" for n, level in enumerate(range(4, 41), 1))
    sim = life.parse(f"[M2]\n$$$...**$...**$\n{squares}")
    sim.advance(2**20)
    assert sim.population == 4 * 4**37


def test_published_facts_about_named_patterns():
    gun = life.pattern("Gosper-Gun")
    gun.advance(30 * 2**40)
    assert gun.population == 36 + 5 * 2**40
    with pytest.raises(MemoryError):
        np.asarray(gun)
    assert_same(np.asarray(life.pattern("xs4_33")), np.ones((2, 2), np.uint8))


def state(sim):
    return sim.rule, sim.edges, sim.generation, sim.bounds, np.asarray(sim).tolist()


SIMULATIONS = {
    "soup": lambda: life.Simulation(random_cells((70, 65)), rule="HighLife", edges="wrap"),
    "mostly dead": lambda: life.Simulation(np.pad(GLIDER, 60)),
    "open": lambda: life.Simulation(random_cells((20, 20)), rule="tlife", edges="open"),
    "empty": lambda: life.Simulation([], edges="open"),
    "no cells": lambda: life.Simulation(np.zeros((0, 4)), rule="HighLife", edges="wrap"),
    "sphere": lambda: life.Simulation(random_cells((9, 9)), edges="S9"),
    "tube": lambda: life.Simulation(random_cells((9, 9)), edges="T0,9"),
    "Golly's B0": lambda: life.Simulation(random_cells((9, 9)), rule="B03/S23", b0="golly"),
    "literal B0": lambda: life.Simulation(random_cells((9, 9)), rule="B03/S23"),
}


@pytest.mark.parametrize("name", SIMULATIONS)
@pytest.mark.parametrize("copier", [copy.copy, lambda sim: pickle.loads(pickle.dumps(sim))])
def test_a_copy_goes_on_as_the_original_does(name, copier):
    sim = SIMULATIONS[name]()
    sim.advance(7)
    before, duplicate = state(sim), copier(sim)
    sim.advance(5)
    assert state(duplicate) == before
    duplicate.advance(5)
    assert state(duplicate) == state(sim)


def test_a_copy_of_a_subclass_keeps_its_attributes():
    class Named(life.Simulation):
        pass

    sim = Named(GLIDER)
    sim.name = "glider"
    assert copy.copy(sim).name == "glider"


def test_a_pickle_names_only_public_things_and_stays_small():
    gun = life.pattern("gosper-gun")
    gun.advance(2**50)
    pickled = pickle.dumps(gun)
    assert b"_simulation" not in pickled and len(pickled) < 100_000
    assert pickle.loads(pickled).population == gun.population


def test_a_pickle_of_this_release_opens():
    pickled = (
        b"ccopy_reg\n_reconstructor\n(clife_fast\nSimulation\nc__builtin__\nobject\nNtR"
        b"(dVfile\nC\x0abo$2bo$3o!sVthreads\nNsVmemory\nNsVattributes\n(dsb."
    )
    assert_same(np.asarray(pickle.loads(pickled)), GLIDER)


@pytest.mark.parametrize("name", ["soup", "open", "sphere", "tube", "Golly's B0"])
@pytest.mark.parametrize("file", ["a.rle", "a.mc.gz", "a.pbm", "a.cells", "a"])
def test_a_saved_file_opens_as_the_same_board(name, file, tmp_path):
    sim = SIMULATIONS[name]()
    sim.advance(7)
    sim.save(tmp_path / file)
    assert state(life.read(str(tmp_path / file))) == state(sim)


def test_saving_keeps_the_comments_and_warns_of_what_is_lost(tmp_path):
    sim = life.parse("#N Glider\n#O A. N. Author\nbo$2bo$3o!", rule="B36/S23")
    sim.save(tmp_path / "a.rle")
    assert "#O A. N. Author" in (tmp_path / "a.rle").read_text()
    with pytest.warns(UserWarning, match="cannot hold the rule B36/S23"):
        sim.save(tmp_path / "a.json")


def test_a_failed_save_leaves_the_old_file(tmp_path):
    (tmp_path / "a.cells").write_text("old")
    gun = life.pattern("gosper-gun")
    gun.advance(2**50)
    with pytest.raises(ValueError, match="use mc"):
        gun.save(tmp_path / "a.cells")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.cells", "old")]


def test_other_edges_move_a_pattern_to_the_origin():
    sim = life.parse("#CXRLE Pos=-7,-9\nx = 4, y = 3\nbo$2bo$3o!", edges="wrap")
    assert_same(np.asarray(sim), np.pad(GLIDER, ((0, 0), (0, 1))))


def test_a_file_whose_b0_is_ambiguous_needs_a_meaning():
    file = "#CXRLE Pos=-1,-1 Gen=2\nx = 3, y = 3, rule = B0/S:P3,3\no!"
    with pytest.raises(ValueError, match='b0="golly"'):
        life.parse(file)
    sim = life.parse(file, b0="literal")
    sim.advance()
    assert_same(np.asarray(sim), plain_step(np.pad([[1]], (0, 2)), rule="B0/S"))


def test_pictures(tmp_path):
    cells = random_cells((10, 20))
    sim = life.Simulation(cells)
    sim.save(tmp_path / "a.png")
    for png in [sim._repr_png_(), (tmp_path / "a.png").read_bytes()]:
        pixels = np.asarray(Image.open(io.BytesIO(png)))
        zoom = len(pixels) // 10
        assert_same(pixels[zoom // 2 :: zoom, zoom // 2 :: zoom], cells)

    gun = life.pattern("gosper-gun")
    gun.advance(2**50)
    for extreme in [gun, life.Simulation([], edges="open"), life.Simulation([])]:
        assert max(Image.open(io.BytesIO(extreme._repr_png_())).size) <= 512


def test_a_board_that_outgrows_its_memory_stays_whole():
    sim = life.Simulation(random_cells((9, 9)), rule="B2/S", edges="open", memory=1 << 20)
    with pytest.raises(MemoryError):
        sim.advance(10**6)
    again = life.Simulation(random_cells((9, 9)), rule="B2/S", edges="open")
    again.advance(sim.generation)
    assert sim.generation > 0
    assert_same(np.asarray(sim), np.asarray(again))


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "one board", lambda _: life.Simulation([GLIDER])),
        (TypeError, "lose its rule", life.step),
        (TypeError, "lose its rule", life.Simulation),
        (ValueError, "literal or golly", lambda _: life.Simulation(GLIDER, b0="unknown")),
        (ValueError, "did you mean acorn", lambda _: life.pattern("acron")),
        (ValueError, "line 2", lambda _: life.parse("x = 3, y = 3\nbo$2b?!")),
        (FileNotFoundError, "missing.rle", lambda _: life.read("missing.rle")),
        (FileNotFoundError, "missing/a.rle", lambda sim: sim.save("missing/a.rle")),
        (IsADirectoryError, "directory", lambda sim: sim.save(".")),
        (ValueError, "extension", lambda sim: sim.save("a.gif")),
        (ValueError, "extension", lambda sim: sim.save("a.rel")),
        (IndexError, "too many", lambda sim: sim[0, 0, 0]),
        (IndexError, "integers and slices", lambda sim: sim[np.array([0, 1])]),
        (IndexError, "integers and slices", lambda sim: sim[0.5]),
        (IndexError, "plane ends", lambda sim: sim[2**62, 0]),
        (MemoryError, "too large", lambda sim: sim[-(2**62) : 2**62, 0]),
        (ValueError, "NaN", lambda sim: sim.__setitem__((0, 0), np.nan)),
        (ValueError, "broadcast", lambda sim: sim.__setitem__(np.s_[0:2, 0:2], GLIDER)),
        (TypeError, "not iterable", list),
        (ValueError, "at least 0", lambda sim: sim.advance(-1)),
        (OverflowError, "plane ends", lambda sim: [sim.advance(2**64 - 1)]),
    ],
)
def test_bad_input(error, message, call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=message):
        call(life.pattern("glider"))
