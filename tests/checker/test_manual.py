"""The starter has exactly what is judged, and the manual has the code's tables."""

import ast
import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pure_lr import textbook
from pure_lr.checker import check, kinds, notebook, selection, syntax, templates
from pure_lr.testing import SPECS

from .submissions import (
    COST,
    DESCENT,
    DESCENT_CLASS,
    DOCS,
    REFERENCE_SUBMISSION,
    STARTER,
    get_verdicts,
    patch_source,
)

MANUAL = (DOCS / "check-your-code.md").read_text(encoding="utf-8")
slow = pytest.mark.slow


def find_example(term):
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    (example,) = [example for example in examples if term in example]
    return example


def test_starter_has_stub_for_each_function_kind():
    nodes = ast.parse(STARTER).body
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    assert {f.name for f in functions} == {kind.name for kind in kinds.FUNCTION_KINDS}
    for function in functions:
        parameters = tuple(argument.arg for argument in function.args.args)
        assert parameters == SPECS[function.name].parameters
        assert ast.get_docstring(function)
        body = [ast.unparse(statement) for statement in function.body[1:]]
        assert body == ["raise NotImplementedError"]


def test_untouched_starter_does_not_pass(load_module):
    report = check(load_module(STARTER))
    assert [finding.verdict for finding in report.functions] == ["not written"] * 18
    assert (report.outcome, report.not_judged) == ("nothing checked", [])


@slow
def test_filled_starter_is_right(write_file):
    report = check(write_file(STARTER, REFERENCE_SUBMISSION), require=["all"])
    assert [finding.verdict for finding in report.functions] == ["right"] * 18
    assert (report.outcome, report.not_judged) == ("passed", [])


@slow
def test_textbook_is_right():
    assert list(get_verdicts(Path(textbook.__file__)).values()) == ["right"] * 18


def test_week_1_inverse_is_right(load_module):
    lesson = (DOCS / "week-1.md").read_text(encoding="utf-8")
    sources = [each.source for each in doctest.DocTestParser().get_examples(lesson)]
    (inverse,) = [source for source in sources if source.startswith("def inverse")]
    imports = "from pure_lr import textbook\nfrom pure_lr.textbook import identity"
    assert check(load_module(imports, inverse)).verdicts["inverse"] == "right"


def test_manual_has_tables_of_names():
    aliases = {kind.name: kind.aliases for kind in kinds.FUNCTION_KINDS}
    for name, other_names in {**aliases, **kinds.ROLES}.items():
        cell = ", ".join(f"`{other_name}`" for other_name in other_names)
        assert re.search(rf"\| `{name}[`(][^|]*\| {cell} ?\|", MANUAL), name


def test_manual_has_lists_of_terms():
    terms = [
        *syntax.CONSTANT_CALLS,
        *syntax.NUMPY_MATRIX_NAMES,
        *kinds.OTHER_MODEL_TERMS,
        *selection.FRAME_ATTRIBUTES,
        *[f"%%{name}" for name in notebook.PYTHON_CELL_MAGICS],
    ]
    assert [term for term in terms if f"`{term}`" not in MANUAL] == []


def test_manual_has_cost_template():
    assert templates.format_template(kinds.KINDS["cost"]) in MANUAL


@slow
@pytest.mark.parametrize(
    ("term", "source"),
    [
        (
            "my_cost(",
            patch_source(COST, "computeCost(X, y, theta)", "my_cost(theta, X, y)"),
        ),
        ("WithOnes", patch_source(DESCENT_CLASS, "sum(e) / len(y)", "0.0")),
    ],
)
def test_manual_adapter_makes_submission_pass(load_module, term, source):
    assert not check(load_module(source)).passed
    assert check(load_module(source, find_example(term))).passed


@slow
def test_manual_pytest_file_marks_each_part(write_file, tmp_path):
    write_file(find_example("import pytest"), name="test_ex1.py")
    write_file(COST, patch_source(DESCENT, "t - alpha", "t + alpha"), name="ex1.py")
    search_path = f"pythonpath='{DOCS.parent.as_posix()}'"
    command = [sys.executable, "-m", "pytest", "-o", search_path]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert b"2 failed, 1 passed" in result.stdout
