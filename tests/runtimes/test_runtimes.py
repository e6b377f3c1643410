"""Results do not depend on the optional features of a runtime."""

import math
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pure_lr
from pure_lr import selfcheck
from pure_lr._linalg import bigfloat
from pure_lr._utils import runtime

ROOT = Path(pure_lr.__file__).parent.parent
FITS = """
import pure_lr as lr
x, y = [1.8e9 + i for i in range(60)], [20 + 0.25 * i for i in range(60)]
assert lr.normal_equation(x, y).slopes == [0.25]
X = [[(i * j % 11 - 5) / 7 + (i == j) for j in range(6)] for i in range(60)]
print(lr.summarize(lr.normal_equation(X, y), X, y).standard_errors)
print(lr.normal_equation(x, [v * v for v in y], powers=(1, 2)).to_dict())
"""


def run_script(script):
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)


@pytest.mark.parametrize(
    "change",
    [
        "math.sumprod = lambda u, v: sum(a * b for a, b in zip(u, v))",  # as in PyPy
        "vars(math).pop('sumprod', None); del math.isqrt",  # as in MicroPython
    ],
)
def test_fit_is_identical_without_math_builtins(change):
    assert run_script(f"import math\n{change}\n{FITS}") == run_script(FITS)


@given(st.integers(0, 9), st.integers(0, 700), st.integers(-1, 1))
def test_integer_fallbacks_match_builtins(k, shift, offset):
    n = abs((k * k << shift) + offset)
    assert bigfloat.count_bits(n) == bigfloat.count_bits(-n) == n.bit_length()
    assert bigfloat.compute_isqrt(n) == math.isqrt(n)


def test_runtime_detects_epsilon_and_heap(monkeypatch):
    assert runtime.compute_machine_epsilon() == sys.float_info.epsilon
    assert runtime.get_heap_bytes() == math.inf
    monkeypatch.setattr("gc.mem_free", lambda: 7, raising=False)
    monkeypatch.setattr("gc.mem_alloc", lambda: 2, raising=False)
    assert runtime.get_heap_bytes() == 9


def simulate_heap(size):
    script = f"""
import gc, re
gc.mem_free, gc.mem_alloc = lambda: {size} - 1000, lambda: 1000
import pure_lr as lr
try:
    lr.gradient_descent([1, 2, 4], [1, 3, 2], learning_rate=1e-9)
except lr.ConvergenceError as error:
    history = error.model.history
    print(re.search(r"(\\d+) steps", str(error))[1], len(history))
    assert abs(history[-1] - lr.cost([1, 2, 4], [1, 3, 2], error.model.theta)) < 1e-12
assert all(callable(getattr(lr, name)) for name in lr.__all__)
assert lr.one_hot("a", [1], levels=[1]) == {{}} and lr.inverse([[2]]) == [[0.5]]
"""
    return run_script(script).split()


def test_microcontroller_limits_depend_on_heap():
    assert simulate_heap(110_000) == simulate_heap(999_000) == ["2000", "64"]
    assert simulate_heap(2_000_000) == ["10000", "10001"]


def test_core_imports_no_optional_module_under_python_O():
    script = """
import sys, pure_lr
optional = {"numpy", "typing", "fractions", "decimal", "hypothesis"}
for name in "cli pictures inference testing checker".split():
    optional.add("pure_lr." + name)
print(optional & set(sys.modules))
try: pure_lr.dot([1], [1, 2])
except pure_lr.ShapeError: print("raised")
"""
    output = subprocess.check_output(
        [sys.executable, "-O", "-S", "-c", script], text=True, cwd=ROOT
    )
    assert output.split() == ["set()", "raised"]


def test_core_uses_only_circuitpython_math():
    names = """acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod
    frexp isfinite isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc"""
    script = f"""
import json, math, sys, types
names = {names.split()}
sys.modules["math"] = types.SimpleNamespace(**{{n: getattr(math, n) for n in names}})
from pure_lr import normal_equation, selfcheck
print(normal_equation([1e9, 1e9 + 1], [1, 3]))
selfcheck.main()"""
    assert run_script(script).endswith(" 0 failed\n")


def test_selfcheck_detects_wrong_result(monkeypatch):
    monkeypatch.setattr("pure_lr.solve", lambda A, b: [1, 2.001])
    with pytest.raises(RuntimeError, match="solve"):
        selfcheck.main()
