"""Conway's Game of Life, and every other two-state rule of range 1, for numpy.

>>> import life_fast as life
>>> life.step([[1, 0, 1], [0, 1, 0]])
[[0, 1, 0], [0, 1, 0]]
>>> sim = life.pattern("acorn")
>>> sim.advance(5206)
>>> sim.population
633

`step`, `history`, `populations` and `settle` take an array of one board or of many, and `soup`
makes random ones. A `Simulation` keeps a board in the engine between calls, and may lie on the
open plane; `read`, `parse` and `pattern` make one from a file, a text or a name. `identify` and
`census` name objects, and `testing.check` tests a function of your own.
"""

from life_fast import _native, testing
from life_fast._boards import history, populations, settle, soup, step
from life_fast._census import Census, Identity, census, identify
from life_fast._files import parse, pattern, read
from life_fast._simulation import Bounds, Simulation

__version__: str = _native.VERSION

__all__ = [
    "Bounds",
    "Census",
    "Identity",
    "Simulation",
    "census",
    "history",
    "identify",
    "parse",
    "pattern",
    "populations",
    "read",
    "settle",
    "soup",
    "step",
    "testing",
]

# Pickles, `help` and `repr` then give the public names, which stay when the private modules change.
for _name in set(__all__) - {"testing"}:
    globals()[_name].__module__ = __name__
