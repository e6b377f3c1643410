"""The core in single precision, with a small heap and stack, against exact results.

PURE_LR_BOARD names an interpreter. Run these once for each of the two that
build_board_python.sh makes.
"""

import doctest
import json
import os
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import pure_lr

from ..problems import Problem, compute_std

ROOT = Path(__file__).resolve().parents[2]
BOARD = os.environ.get("PURE_LR_BOARD")
pytestmark = pytest.mark.board


def run_on_board(*arguments, heap=110, directory=ROOT):
    if not BOARD:
        pytest.skip("PURE_LR_BOARD is not set; see docs/runtimes.md")
    command = [BOARD, "-X", f"heapsize={heap}K", *arguments]
    path = {"MICROPYPATH": str(directory)}
    result = subprocess.run(
        command, cwd=directory, env=path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def ulp():
    """Return the board's machine epsilon."""
    bits = run_on_board("-c", "print([b for b in range(60) if 1 + 2.0**-b > 1][-1])")
    return Fraction(1, 2 ** int(bits))


@pytest.fixture(scope="module")
def jobs():
    """Map each job's name to its Problem, and to each solver's result."""
    actual = {}
    for line in run_on_board("tests/runtimes/board_jobs.py", heap=200).splitlines():
        name, label, value = json.loads(
            line, object_hook=lambda n: n["m"] * Fraction(2) ** n["e"]
        )
        if label == "data":
            X, y, powers = value
            X = X if isinstance(X[0], list) else [[x] for x in X]
            actual[name] = Problem(X, y, powers=list(map(int, powers))), {}
        else:
            actual[name][1][label] = value
    assert len(actual) == 26
    return actual


def compute_excess_errors(problem, predictions, ulp):
    expected = problem.predict_exactly()
    return [
        abs(actual - expected) - ulp * abs(expected)
        for actual, expected in zip(predictions, expected)
    ]


def test_normal_equation_is_exact_before_and_after_saving(jobs, ulp):
    for name, (problem, outcomes) in jobs.items():
        theta, predictions, *saved = outcomes["normal"]
        errors = [
            abs(actual - expected) - ulp * abs(expected)
            for actual, expected in zip(theta, problem.solve_exactly())
        ]
        assert (
            max(errors) <= 0
            and max(compute_excess_errors(problem, predictions, ulp)) <= 1e-40
        ), name
        assert saved == [theta, predictions], name


def test_descent_is_accurate_or_raises(jobs, ulp):
    """The tolerance is ε^0.4·σ(y), as on a desktop: 2 or 3 parts in 1,000."""
    for name, (problem, outcomes) in jobs.items():
        for label in ("default", "plain", "momentum", "unscaled", "max"):
            if isinstance(outcomes[label], str):
                assert (
                    "Use the normal equation" in outcomes[label] or label == "unscaled"
                )
            else:
                worst = max(compute_excess_errors(problem, outcomes[label][1], ulp))
                assert worst <= ulp**0.4 * compute_std(problem.y), (name, label)


def test_descent_converges_on_straight_lines(jobs, ulp):
    """Standardized, these have κ = 1, so the error is at most a few dozen ulps."""
    for name, (problem, outcomes) in jobs.items():
        for label in ("default", "plain", "momentum") * (
            len(problem.solve_exactly()) == 2
        ):
            slope = problem.solve_exactly()[1]
            assert abs(outcomes[label][0][1] - slope) <= 64 * ulp * abs(slope), (
                name,
                label,
            )


def test_selfcheck_passes_in_110_kb():
    script = "from pure_lr import selfcheck; selfcheck.main()"
    for arguments in (["-m", "pure_lr.selfcheck"], ["-c", script]):
        assert " 0 failed" in run_on_board(*arguments, heap=110)


def test_desktop_model_predicts_on_board():
    x = [1799000000 + 60 * i for i in range(20)]
    saved = json.dumps(
        pure_lr.normal_equation(x, [20 + i / 4 for i in range(20)]).to_dict()
    )
    script = (
        f"import json, pure_lr; model = pure_lr.Model.from_dict(json.loads({saved!r}))"
    )
    assert (
        run_on_board("-c", f"{script}; print(model.predict({x[:3]}))")
        == "[20.0, 20.25, 20.5]\n"
    )


def test_both_solvers_fit_100_by_3_in_110_kb_from_nested_import(tmp_path):
    shutil.copytree(ROOT / "pure_lr", tmp_path / "pure_lr")
    shutil.copy(ROOT / "tests/runtimes/board_limits.py", tmp_path)
    for name, inner in zip("abcd", [*"bcd", "pure_lr"]):
        (tmp_path / f"{name}.py").write_text(f"import {inner}")
    assert (
        run_on_board(
            "-c",
            "import a, board_limits; board_limits.fit_with_both_solvers(100)",
            directory=tmp_path,
        )
        == ""
    )


def test_textbook_fits_line_in_36_kb(tmp_path):
    shutil.copy(ROOT / "pure_lr/textbook.py", tmp_path)
    script = """
from textbook import *
X, y = design_matrix([[i / 10] for i in range(20)]), [20 + i / 2 for i in range(20)]
print(normal_equation(X, y) + gradient_descent(X, y, [0, 0], 0.5, 1500))"""
    actual = json.loads(run_on_board("-c", script, heap=36, directory=tmp_path))
    assert actual == pytest.approx([20, 5, 20, 5], rel=1e-4, abs=0)


def test_textbook_accepts_ordinary_units():
    """To four digits of the largest y."""
    for x in ([1000, 2000, 3000], [0, 512, 1023], [5e6, 1e7, 6e7]):
        script = f"""
from pure_lr.textbook import *
X = design_matrix([[x] for x in {x}])
print(matvec(X, normal_equation(X, [200, 290, 410])))"""
        expected = pure_lr.normal_equation(x, [200, 290, 410]).predict(x)
        assert json.loads(run_on_board("-c", script)) == pytest.approx(
            expected, abs=0.041
        )


def test_released_model_is_accurate_or_raises():
    opened = set()
    for version in (1, 2, 3):
        fixtures = json.loads((ROOT / f"tests/saved/format-{version}.json").read_text())
        fixtures.pop("nanoseconds", None)  # its x are floats that no board can hold
        for name, old in fixtures.items():
            script = f"""
import json, pure_lr
try:
    model = pure_lr.Model.from_dict(json.loads({json.dumps(old["saved"])!r}))
    print(model.predict({old["X"]}))
except ValueError as error:
    print(error)"""
            output = run_on_board("-c", script)
            if "save it again on a desktop" not in output:
                assert json.loads(output) == pytest.approx(
                    old["predictions"], rel=1e-5, abs=0
                )
                opened.add((version, name))
    assert {(1, "houses"), (2, "cubic in years"), (3, "timestamps")} <= opened


def test_board_model_opens_on_desktop():
    x, y = [1799000000 + 60 * i for i in range(5)], [1, 3, 2, 5, 9]
    script = f"import json, pure_lr; model = pure_lr.normal_equation({x}, {y})"
    saved = json.loads(
        run_on_board("-c", f"{script}; print(json.dumps(model.to_dict()))")
    )
    assert pure_lr.Model.from_dict(saved).theta == pure_lr.normal_equation(x, y).theta


def test_unordered_dict_requires_names():
    script = """
import pure_lr
X, y = {"b": [1, 2, 4], "a": [5, 1, 3]}, [52, 14, 38]
print(pure_lr.normal_equation(X, y, names=["a", "b"]))
try:
    pure_lr.normal_equation(X, y)
except pure_lr.ShapeError as error:
    print(error)"""
    model, error = run_on_board("-c", script).splitlines()
    assert model == "h(x) = 0 + 10*a + 2*b" and "`names`" in error


def test_stream_of_100_000_rows_fits_in_110_kb():
    script = """
import gc, json
from pure_lr import RunningFit
fit = RunningFit()
for i in range(100_000):
    fit.add(1799000000 + 60 * i, 20 + i % 97 / 64 + i / 4096)
    if i in (999, 99_999):
        gc.collect()
        print(gc.mem_alloc())
fit.model()
print(json.dumps(fit.to_dict()))"""
    early, late, saved = map(json.loads, run_on_board("-c", script).splitlines())
    x = [1799000000 + 60 * i for i in range(100_000)]
    y = [20 + i % 97 / 64 + i / 4096 for i in range(100_000)]
    model = pure_lr.RunningFit.from_dict(saved).model()
    assert model.theta == pure_lr.normal_equation(x, y).theta
    assert late - early < 500  # bytes; keeping the rows would take megabytes


def test_remove_restores_fit_exactly():
    script = """
from pure_lr import RunningFit, normal_equation
fit, rows = RunningFit(), []
for i in range(300):
    rows.append(([1799000000 + 60 * i, i % 7 / 3], 1e30 if i == 9 else i % 11 / 7))
    fit.add(*rows[-1])
    if fit.m > 30:
        fit.remove(*rows.pop(0))
refit = normal_equation([x for x, _ in rows], [y for _, y in rows])
print(fit.model().theta == refit.theta)"""
    assert run_on_board("-c", script) == "True\n"


WINDOW = """
import json
from pure_lr import RunningFit, normal_equation
fit = RunningFit(window=60, names=["time"])
def reading(i):
    return 1799000000 + 60 * i, 1.234567e9 if i == 70 else 20.1 + i / 1333 + i % 7 / 90
for i in range({steps}):
    fit.add(*reading(i))
    {between}
rows = [reading(i) for i in range({steps} - 60, {steps})]
refit = normal_equation([t for t, _ in rows], [y for _, y in rows])
print(fit.model().theta == refit.theta)"""


def test_window_of_60_slides_in_110_kb():
    script = WINDOW.format(steps=1000, between="i and fit.model()")
    assert run_on_board("-c", script) == "True\n"


def test_window_of_60_round_trips_in_200_kb():
    sleep = "fit = RunningFit.from_dict(json.loads(json.dumps(fit.to_dict())))"
    script = WINDOW.format(steps=300, between=sleep)
    assert run_on_board("-c", script, heap=200) == "True\n"


def test_board_window_opens_on_desktop():
    script = WINDOW.format(steps=65, between="") + "; print(fit.model().slopes)"
    output = run_on_board("-c", script + "; print(json.dumps(fit.to_dict()))", heap=200)
    slopes, saved = map(json.loads, output.splitlines()[1:])
    fit = pure_lr.RunningFit.from_dict(saved)
    assert fit.m == 60 and fit.model().slopes == pytest.approx(slopes, rel=1e-5, abs=0)


def test_star_import_has_every_public_name():
    script = (
        f"from pure_lr import *; print(all(n in globals() for n in {pure_lr.__all__}))"
    )
    assert run_on_board("-c", script) == "True\n"


@pytest.mark.parametrize(
    ("page", "heading", "heap"),
    [
        ("docs/streams.md", "## A sensor", 200),
        ("docs/runtimes.md", "## On a board", 110),
    ],
)
def test_documented_examples_run_on_board(page, heading, heap):
    section = (
        (ROOT / page).read_text(encoding="utf-8").split(heading)[1].split("\n## ")[0]
    )
    examples = doctest.DocTestParser().get_examples(section.replace("```", ""))
    script = "".join(example.source for example in examples)
    expected = "".join(example.want for example in examples)
    assert expected and run_on_board("-c", script, heap=heap) == expected


def test_both_solvers_fit_450_by_3_in_200_kb():
    script = "import sys; sys.path.append('tests/runtimes'); import board_limits"
    call = "board_limits.fit_with_both_solvers(450)"
    assert run_on_board("-c", f"{script}; {call}", heap=200) == ""


def test_add_is_atomic_under_memory_error():
    """The heap is almost full, with a little more free memory for each attempt."""
    script = """
import gc
from pure_lr import RunningFit
fit = RunningFit(window=60)
for x in range(60):
    fit.add(x, x * x % 7)
ballast = None
try:
    while True:
        ballast = (ballast, bytearray(32))
except MemoryError:
    ballast = ballast[0][0][0]
failure_count = 0
while ballast and failure_count < 400:
    try:
        fit.add(failure_count, 5)
        break
    except MemoryError:
        failure_count += 1
        ballast = ballast[0]
ballast = None
gc.collect()
row_count = fit.m
for x in range(180):
    fit.add(x, 2 * x)
print(failure_count > 3, row_count, fit.m, fit.model().theta)"""
    assert run_on_board("-c", script) == "True 60 60 [0.0, 2.0]\n"


def test_lazily_imported_modules_load_in_110_kb():
    script = """
import pure_lr as lr
X = lr.one_hot("city", list("abab"), list("ab"))
print(lr.normal_equation(X, [1, 3, 1, 3]).predict(X))
print(lr.try_learning_rates([1], [1], [3], steps=1, scaling=None))
print(lr.cost([1], [1], [0, 0]))"""
    expected = "[1.0, 3.0, 1.0, 3.0]\n{3: 'diverged'}\n0.5\n"
    assert run_on_board("-c", script) == expected
