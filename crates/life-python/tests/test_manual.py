"""Runs the Python examples of the manual and of the docstrings."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest

import life_fast as life

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    names = {}
    for example in examples:
        exec(example, names)
    for test in [name for name in names if name.startswith("test_")]:
        names[test]()


def test_the_examples_of_the_docstrings():
    failed, tried = doctest.testmod(life, extraglobs={"np": np})
    assert failed == 0 and tried > 10
