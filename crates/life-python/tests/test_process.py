"""Threads, Ctrl-C and `fork`. Each test that could hang runs in a process of its own."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from plain import assert_same, plain_step, random_cells

import life_fast as life

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or fork")


def run(script):
    imports = "import os, signal, threading, time\nimport numpy as np\nimport life_fast as life\n"
    command = [sys.executable, "-c", imports + "from plain import *\n" + textwrap.dedent(script)]
    subprocess.run(command, check=True, timeout=120, cwd=Path(__file__).parent)


@on_unix
@pytest.mark.parametrize(
    "endless_call",
    [
        "life.step(board, 2**60, **ENDLESS)",
        "life.step([board] * 300, [2**60] * 300, **ENDLESS, threads=1)",
        "life.history(board, 2**60, every=2**60, **ENDLESS)",
        "life.populations(life.soup((4096, 4096)), 10**7, **ENDLESS)",
        "life.settle(board, 2**60, **ENDLESS)",
        "life.settle([board] * 256, 2**60, **ENDLESS)",
        "life.census('a', 2**60)",
        "life.identify(life.Simulation(board, rule='B23/S23', edges='open'), limit=2**60)",
        "life.read(f'/dev/fd/{os.pipe()[0]}')",
        "life.testing.check(life.step, cases=2**60)",
    ],
)
def test_ctrl_c_stops(endless_call):
    # The signal comes from another Python thread, so this also needs the GIL to be released.
    run(f"""
        board = random_cells(ENDLESS_SHAPE)
        try:
            threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
            {endless_call}
        except KeyboardInterrupt:
            assert_same(life.step(board, 9), plain_step(board, 9))
        else:
            raise SystemExit("the call ended by itself")
    """)


@on_unix
def test_a_simulation_is_whole_after_ctrl_c_and_busy_before():
    run("""
        board, refusals = random_cells(ENDLESS_SHAPE), []
        sim = life.Simulation(board, **ENDLESS)

        def interrupt():
            while not refusals:
                try:
                    sim.generation
                except RuntimeError as error:
                    refusals.append(str(error))
            time.sleep(0.05)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt).start()
        try:
            sim.advance(2**60)
        except KeyboardInterrupt:
            assert refusals == ["another call is still using the simulation"]
        assert 0 < sim.generation < 2**60
        assert_same(np.asarray(sim), life.step(board, sim.generation, **ENDLESS))
    """)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_many_tiny_boards_do_not_abort_when_memory_is_short():
    run("""
        import resource
        boards, counts = np.ones((2 * 10**7, 1, 1), "u1"), np.ones(2 * 10**7, "u1")
        life.step(boards[:10**6], threads=1)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (500 << 20),) * 2)
        assert not life.step(boards, counts, threads=1).any()
        try:
            life.settle(boards, threads=1)
        except MemoryError:
            pass
        else:
            raise SystemExit("the result cannot have fitted")
    """)


@on_unix
def test_work_goes_on_after_fork():
    run("""
        board = random_cells((1500, 1500))
        expected, sim = plain_step(board, 2), life.Simulation(board, threads=2)

        def work():
            assert_same(life.step(board, 2, threads=2), expected)
            assert life.census("k_test", 2).objects["xp2_7"] == 32

        work()
        sim.advance()
        for generation_of_children in range(2):
            if child := os.fork():
                raise SystemExit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            signal.alarm(60)
            work()
        sim.advance()
        assert_same(np.asarray(sim), expected)
    """)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_global_pool_is_never_started():
    # It would hang after a fork. Its threads take the name of the thread that starts them.
    run("""
        def threads_named_as_the_main_one():
            tasks = os.listdir("/proc/self/task")
            names = [open(f"/proc/self/task/{task}/comm").read() for task in tasks]
            return names.count(open("/proc/self/comm").read())

        before = threads_named_as_the_main_one()
        for side in [8, 300, 1024, 1200, 3000]:
            board = random_cells((side, side))
            for rule in ["B3/S23", "tlife"]:
                life.step(board, rule=rule)
                life.step(board.reshape(-1, 4, 4), rule=rule)
                for edges in ["wrap", "open"]:
                    sim = life.Simulation(board, rule=rule, edges=edges)
                    for generations in [1, 300, 1, 1]:
                        sim.advance(generations)
                        sim[0, 0] = sim.population % 2
                        sim[:1200, :1200] = sim[:1200, :1200]
                    sim._repr_png_()
        time.sleep(0.1)
        assert threads_named_as_the_main_one() == before
    """)


def test_several_threads_step_parts_of_one_array():
    cells = random_cells((8, 600, 600))
    expected = plain_step(cells, 3)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda part: life.step(part, 3, out=part), cells))
    assert_same(cells, expected)
