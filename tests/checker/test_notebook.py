"""Notebooks are read as IPython reads them."""

import ast
import json
import sys

import pytest

from pure_lr.checker.notebook import transform_cell

from .submissions import (
    COST,
    DESCENT_CLASS,
    DOT,
    get_only_finding,
    get_report,
    make_notebook,
    patch_source,
)

WRONG_DOT = "def dot(u, v): return 1"
DOT_WITH_FSUM = patch_source(DOT, "sum(", "fsum(")
DEFINITION = "def f():\n    return 1"

# In each of these cells, IPython defines f.
DEFINING_CELLS = {
    "line magic": f"%pwd\n{DEFINITION}",
    "shell command": f"if False:\n    !echo it's (open\n{DEFINITION}",
    "continued command": f"if False:\n    !echo a \\\n  b c\n{DEFINITION}",
    "shell assignment": f"if False:\n    a, b = !ls -l\n{DEFINITION}",
    "magic assignment": f"directory = %pwd\n{DEFINITION}",
    "help suffix": f"len?\nstr.join??\n{DEFINITION}",
    "help prefix": f"?len\n??len\n{DEFINITION}",
    "help on a cell magic": f"%%time?\n{DEFINITION}",
    "autocall": f"/print 1\n,print a b\n;print a b\n{DEFINITION}",
    "uniform indent": "    import math\n    def f():\n        return 1",
    "leading blank lines": f"\n\n%%time\n{DEFINITION}",
    "time": f"%%time\n{DEFINITION}",
    "indented body": "%%time\n  def f():\n      return 1",
    "capture": f"%%capture output\n%pwd\n{DEFINITION}",
    "nested magics": f"%%capture\n%%time\n{DEFINITION}",
    "prun": f"%%prun -q\n{DEFINITION}",
    "not equal": "%pwd\ndef f():\n    return int(1\n        != 2)",
    "remainder": "%pwd\ndef f():\n    return (3\n        % 2)",
    "backslash": "%pwd\ndef f():\n    return 3 \\\n        % 2",
    "text in a string": '%pwd\ndef f():\n    return """\n%%sh\n!ls?\n""".count("!")',
    "text in a comment": "%pwd\ndef f():  # isn't it (1?\n    return 1",
    "keyword argument": "%pwd\ndef f(a=1):\n    return a",
    "classic prompt": ">>> def f():\n...     return 1",
    "ipython prompt": "In [1]: def f():\n   ...:     return 1",
    "windows line endings": "%pwd\r\ndef f():\r\n    return 1\r\n",
}
NON_DEFINING_CELLS = {
    "writefile": f"%%writefile f.py\n{DEFINITION}",
    "markdown": f"%%markdown\n{DEFINITION}",
    "html after blank lines": f"\n%%html\n{DEFINITION}",
    "indented": "  %%latex\n  def f():\n      return 1",
    "nested": f"%%capture\n%%writefile f.py\n{DEFINITION}",
    "unknown": f"%%skip\n{DEFINITION}",
    "after a comment": f"# draft\n%%writefile f.py\n{DEFINITION}",
}
CELLS = {**DEFINING_CELLS, **NON_DEFINING_CELLS}


def run_translated_cell(source):
    """Return f(), or None if the cell does not define f."""
    namespace = {"get_ipython": lambda: None}
    exec(transform_cell(source)[0], namespace)
    return namespace["f"]() if "f" in namespace else None


@pytest.mark.parametrize("name", CELLS)
def test_transform_cell_keeps_only_the_python_that_runs(name):
    assert run_translated_cell(CELLS[name]) == (1 if name in DEFINING_CELLS else None)


@pytest.mark.extras
@pytest.mark.parametrize("name", CELLS)
def test_transform_cell_agrees_with_ipython(name, tmp_path, monkeypatch):
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # restored
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    shell.run_cell(CELLS[name])
    expected = shell.user_ns["f"]() if "f" in shell.user_ns else None
    assert run_translated_cell(CELLS[name]) == expected


def test_transform_cell_preserves_line_numbers():
    source, skipped_lines = transform_cell("\n%%time\n!pip a \\\n b\nx = 1")
    assert ast.parse(source).body[-1].lineno == 5
    assert skipped_lines == ["%%time", "!pip a \\\n b"]


@pytest.fixture
def write_notebook(write_file):
    return lambda *cells: write_file(make_notebook(*cells), name="mine.ipynb")


@pytest.mark.parametrize("magic", ["%%writefile old.py", "%%script false"])
@pytest.mark.parametrize(
    ("active", "skipped", "verdict"),
    [(DOT, WRONG_DOT, "right"), (WRONG_DOT, DOT, "wrong")],
)
def test_skipped_cell_does_not_decide_verdict(
    write_notebook, magic, active, skipped, verdict
):
    path = write_notebook(active, f"{magic}\n{skipped}")
    assert get_only_finding(path).verdict == verdict


def test_display_does_nothing(write_notebook):
    source = patch_source(COST, "    h =", "    display(len(y))\n    h =")
    assert get_report(write_notebook(source)).passed


UNAVAILABLE = {
    "import in a magic": [
        "%time import math",
        patch_source(DOT, "sum(", "math.fsum("),
    ],
    "run": ["%run helpers.py", DOT_WITH_FSUM],
    "shell assignment": ["fsum = !ls", DOT_WITH_FSUM],
    "magic in a function": ["def dot(u, v):\n    s = %time sum(u)\n    return s"],
    "import in an invalid cell": ["from math import fsum\nx = = 1", DOT_WITH_FSUM],
    "last version is invalid": [WRONG_DOT, f"{DOT}\nx = = 1"],
    "invalid class": [patch_source(DESCENT_CLASS, "db =", "db = =")],
}


@pytest.mark.parametrize("name", UNAVAILABLE)
def test_function_needing_skipped_code_is_not_checked(write_notebook, name):
    assert get_only_finding(write_notebook(*UNAVAILABLE[name])).verdict == "not checked"


def test_syntax_error_is_located_and_affects_no_other_cell(write_notebook):
    report = get_report(write_notebook(DOT, "%pwd\ndef inverse(A)\n"))
    assert (report.verdicts["dot"], report.outcome) == ("right", "partly checked")
    assert "mine.ipynb, cell 2, line 2: def inverse(A)" in str(report)


@pytest.mark.parametrize(
    ("content", "term"),
    [
        (json.dumps({"nbformat": 3, "worksheets": [{"cells": []}]}), "format 3"),
        ("[1]", "not a Jupyter notebook"),
        ("{}", "not a Jupyter notebook"),
        ("", "JSONDecodeError"),
    ],
)
def test_unreadable_notebook_gets_message(write_file, content, term):
    report = get_report(write_file(content, name="mine.ipynb"))
    (failure,) = report.parse_failures
    assert report.outcome == "nothing checked"
    assert failure["line"] == "mine.ipynb"
    assert term in failure["problem"]
