"""Runs unittest and writes what happened as JSON. Arguments: REPORT [FILE TEST...]"""

from __future__ import annotations

import importlib
import json
import sys
import unittest
from pathlib import Path


class Result(unittest.TestResult):
    """Also remembers the tests that passed."""

    def __init__(self) -> None:
        super().__init__()
        self.passed: list[str] = []

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed.append(test.id())


def load(file: Path, names: list[str]) -> unittest.TestSuite:
    """Loads tests of one file, or all of them. The file may import its neighbours by their bare names."""
    sys.path.append(str(file.parent.resolve()))
    is_package = (file.parent / "__init__.py").exists()
    module = importlib.import_module(".".join(file.with_suffix("").parts) if is_package else file.stem)
    loader = unittest.TestLoader()
    if not names:
        return loader.loadTestsFromModule(module)
    # The cited test may be inherited, and so run under the names of other classes.
    chosen = unittest.TestSuite()
    for cases in loader.loadTestsFromModule(module):
        for case in cases:
            owners = {f"{owner.__qualname__}.{case.id().rsplit('.', 1)[-1]}" for owner in type(case).__mro__}
            if owners.intersection(names):
                chosen.addTest(case)
    return chosen


def main(report: str, arguments: list[str]) -> None:
    if arguments:
        suite = load(Path(arguments[0]), arguments[1:])
    else:
        own = [f for f in sorted(Path().rglob("test*.py")) if not {"site-packages", "node_modules"} & set(f.parts)]
        suite = unittest.TestSuite(load(file, []) for file in own)
    result = Result()
    suite.run(result)
    failures = [
        {"Test": test.id(), "Message": message_of(trace), "Trace": trace}
        for test, trace in result.failures + result.errors
    ]
    Path(report).write_text(json.dumps({"Passed": result.passed, "Failures": failures}))


def message_of(trace: str) -> str:
    """Gives what follows the last frame of a traceback."""
    lines = trace.rpartition('  File "')[2].splitlines()[1:]
    return "\n".join(line for line in lines if not line.startswith("    "))


main(sys.argv[1], sys.argv[2:])
