"""Lets `life verify` and `life bench` talk to a Python function that makes the next generation:

    life verify --command 'python3 adapter.py FILE [--function step_board] [--cells bool|int|numpy]'

The function takes a list of rows, or a 2D uint8 array, and returns the next one or changes it.
Whatever it prints goes to stderr.
"""

import argparse
import importlib.util
import json
import os
import sys
import time
from typing import Any


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("file")
    parser.add_argument("--function", default="step_board")
    parser.add_argument("--cells", choices=["bool", "int", "numpy"], default="bool")
    flags = parser.parse_args()

    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout, sys.argv = sys.stderr, [flags.file]
    sys.path.insert(0, os.path.dirname(os.path.abspath(flags.file)))
    name = os.path.splitext(os.path.basename(flags.file))[0]
    spec: Any = importlib.util.spec_from_file_location(name, flags.file)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    step = getattr(module, flags.function, None)
    if step is None:
        sys.exit(f"{flags.file} defines no function {flags.function}; name yours with --function")

    for line in sys.stdin:
        request = json.loads(line)
        board: Any = request["board"]
        if flags.cells == "int":
            board = [[int(cell) for cell in row] for row in board]
        elif flags.cells == "numpy":
            board = importlib.import_module("numpy").array(board, dtype="uint8")
            board = board.reshape(request["height"], request["width"])
        start = time.perf_counter()
        for _ in range(request["generations"]):
            stepped = step(board)
            board = board if stepped is None else stepped
        reply = {"board": board, "seconds": time.perf_counter() - start}
        print(json.dumps(reply, default=lambda array: array.tolist()), file=replies, flush=True)


if __name__ == "__main__":
    main()
