"""The loader runs the definitions in scripts and directories, as they are written."""

import os
from pathlib import Path

import pytest

from .submissions import (
    COST,
    DESCENT_CLASS,
    DOT,
    get_only_finding,
    get_verdicts,
    patch_source,
)

slow = pytest.mark.slow
DOT_WITH_FSUM = patch_source(DOT, "sum(", "fsum(")
MEAN_SQUARED_ERROR = patch_source(COST, "2 * len", "len")
WRONG_DOT = "def dot(u, v): return 1"


def test_loader_skips_script_and_missing_libraries(write_file, tmp_path):
    marker_path = tmp_path / "marker"
    script = f"""
        import course_utils, math
        import matplotlib.pyplot as plt
        from absent import *
        TWO = math.sqrt(4)
        data = course_utils.load()
        log = open({str(marker_path)!r}, "w")
        if __name__ == "__main__":
            open({str(marker_path)!r}, "w")
        """
    function = patch_source(COST, "2 * len(y)", "TWO * len(y)")
    rebinding = "computeCost = computeCost(X, y)\ncomputeCost = 0\nwhile True: pass"
    path = write_file(script, function, rebinding)
    assert get_verdicts(path) == {"computeCost": "right"}
    assert not marker_path.exists()


def test_plotting_does_nothing(write_file):
    source = """
        import matplotlib.pyplot as plt
        def dot(u, v):
            figure, (left, middle, right) = plt.subplots(1, 3)
            with plt.style.context("ggplot"):
                line, = left.plot(u, v)
            return sum(a * b for a, b in zip(u, v))
        """
    assert get_only_finding(write_file(source)).verdict == "right"


DECORATOR = """
def halve(function):
    def wrapper(*arguments):
        return function(*arguments) / 2
    return wrapper
"""
DECORATOR_WITH_WRAPS = "from functools import wraps" + patch_source(
    DECORATOR, "    def wrapper", "    @wraps(function)\n    def wrapper"
)
DECORATOR_CLASS = """
class halve:
    def __init__(self, function): self.function = function
    def __call__(self, *arguments): return self.function(*arguments) / 2
"""
CORRECT_AS_RUN = {
    "decorator": [DECORATOR, f"@halve{MEAN_SQUARED_ERROR}"],
    "wraps": [DECORATOR_WITH_WRAPS, f"@halve{MEAN_SQUARED_ERROR}"],
    "decorator class": [DECORATOR_CLASS, f"@halve{MEAN_SQUARED_ERROR}"],
    "decorator call": [
        DECORATOR,
        MEAN_SQUARED_ERROR,
        "computeCost = halve(computeCost)",
    ],
    "alias": [patch_source(COST, "computeCost", "mine"), "cost = mine"],
    "lambda": ["dot = lambda u, v: sum(a * b for a, b in zip(u, v))"],
    "redefinition": [WRONG_DOT, DOT],
    "false condition": [DOT, f"DEBUG = False\nif DEBUG:\n    {WRONG_DOT}"],
    "true condition": [WRONG_DOT, "if True:" + DOT.replace("\n", "\n    ")],
    "failed import": [
        "try:\n    from absent import fsum\nexcept ImportError:\n    fsum = sum",
        DOT_WITH_FSUM,
    ],
    "successful import": [
        "try:\n    from math import fsum\nexcept ImportError:\n    fsum = None",
        DOT_WITH_FSUM,
    ],
    "type aliases": [
        "from typing import Callable\nCost = Callable[[list], float]\nVector = list",
        DOT,
    ],
}


@slow
@pytest.mark.parametrize("name", CORRECT_AS_RUN)
def test_loader_keeps_the_definition_that_python_would(write_file, name):
    assert get_only_finding(write_file(*CORRECT_AS_RUN[name])).verdict == "right"


def test_decorator_can_make_function_wrong(write_file):
    assert get_only_finding(write_file(DECORATOR, f"@halve{COST}")).verdict == "wrong"


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig"])
def test_loader_decodes_as_python_does(tmp_path, encoding):
    declaration = "# -*- coding: latin-1 -*-\n" if encoding == "latin-1" else ""
    path = tmp_path / "mine.py"
    source = declaration + "café = sum" + patch_source(DOT, "sum", "café")
    path.write_text(source, encoding=encoding)
    assert get_only_finding(path).verdict == "right"


@slow
@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("from sums import total", "total"),
        ("import sums as s", "s.total"),
        ("from .sums import *", "total"),
        ("from . import sums", "sums.total"),
        ("import ex1.sums", "ex1.sums.total"),
    ],
)
def test_import_of_sibling_skips_its_script(write_file, tmp_path, statement, name):
    write_file("def total(v): return sum(v)\nraise SystemExit", name="ex1/sums.py")
    write_file(statement, patch_source(DOT, "sum(", f"{name}("), name="ex1/mine.py")
    assert get_verdicts(tmp_path) == {"dot": "right"}
    assert get_verdicts(tmp_path / "ex1") == {"dot": "right"}


@pytest.mark.parametrize(
    ("statement", "name"),
    [("import sums", "sums.total"), ("from sums import *", "total")],
)
@pytest.mark.parametrize("sibling", ["def total(v): print v", "total = load()"])
def test_name_missing_from_sibling_is_not_checked(write_file, statement, name, sibling):
    write_file(sibling, name="sums.py")
    path = write_file(statement, patch_source(DOT, "sum(", f"{name}("))
    finding = get_only_finding(path)
    assert finding.verdict == "not checked"
    assert "total is not defined" in finding.note


def test_import_is_case_sensitive_on_any_file_system(write_file, monkeypatch):
    def is_file_ignoring_case(path):
        names = os.listdir(path.parent) if path.parent.is_dir() else []
        return path.name.lower() in map(str.lower, names) and not path.is_dir()

    write_file("def fmean(v): return 0", name="Statistics.py")
    source = "def dot(u, v): return len(u) * statistics.fmean(map(mul, u, v))"
    path = write_file("import statistics\nfrom operator import mul", source)
    monkeypatch.setattr(Path, "is_file", is_file_ignoring_case)
    assert get_only_finding(path).verdict == "right"


MISSING_DEPENDENCIES = {
    "No module named 'absent'": ["from absent import fsum", DOT_WITH_FSUM],
    "Only the script": ["fsum = 1\nfsum = load()", DOT_WITH_FSUM],
    "needs a library": [patch_source(DOT, "return", "import absent; return")],
    "name 'timed'": [WRONG_DOT, f"@timed{DOT}"],
    "script is not run": [DOT, f"if input():\n    {WRONG_DOT}"],
    "name 'Base'": [patch_source(DESCENT_CLASS, "Line", "Line(Base)")],
    "cannot parse": [DOT, "print 'Python 2'"],
}


@pytest.mark.parametrize("term", MISSING_DEPENDENCIES)
def test_function_with_missing_dependency_is_not_checked(write_file, term):
    finding = get_only_finding(write_file(*MISSING_DEPENDENCIES[term]))
    assert finding.verdict == "not checked"
    assert term in finding.note
