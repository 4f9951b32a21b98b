"""`identify` and `census`, against published facts."""

import pytest
from plain import GLIDER

import life_fast as life


def test_a_spaceship():
    assert life.identify(GLIDER) == life.Identity(
        kind="spaceship",
        period=4,
        dx=1,
        dy=1,
        speed="c/4 diagonal",
        apgcode="xq4_153",
        name="glider",
        heat=4,
        mod=2,
        census={"xq4_153": 1},
    )
    lwss = life.identify(life.pattern("lwss"))
    assert (lwss.dx, lwss.dy) == (2, 0)


def test_a_methuselah_and_a_gun():
    sim = life.pattern("r-pentomino")
    found = life.identify(sim)
    assert (found.kind, found.lifespan, found.final_population) == ("settles", 1103, 116)
    assert (found.census["xq4_153"], found.period, sim.generation) == (6, None, 0)
    assert life.identify(sim, limit=1000).kind == "unknown"
    assert life.identify(life.pattern("gosper-gun")).kind == "grows"


def test_a_census_is_the_sum_of_its_parts():
    both, parts = life.census("k_test", 2), [life.census("k_test", 1, first=i) for i in (0, 1)]
    assert (both.soups, both.objects["xp2_7"], both.unresolved) == (2, 32, [])
    assert both.samples["xp2_7"] == ["k_test0", "k_test1"]
    assert sum(part.objects["xp2_7"] for part in parts) == 32
    assert life.census("k_test", 2, symmetry="D8_1").objects != both.objects
    assert life.census("k_test", 2, rule="HighLife").objects != both.objects


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("D8_1", lambda: life.census("a", 1, symmetry="round")),
        ("B0", lambda: life.census("a", 1, rule="B0/S")),
        ("wrap", lambda: life.identify(life.Simulation(GLIDER, edges="wrap"))),
    ],
)
def test_bad_input(message, call):
    with pytest.raises(ValueError, match=message):
        call()
