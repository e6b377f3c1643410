"""What a learner is allowed, what is a fault, and what --mse and --strict change."""

from types import ModuleType

import pytest

from pure_lr import textbook
from pure_lr.checker import check

from .submissions import (
    COST,
    DESCENT,
    DIRECT_CLASS,
    get_findings,
    get_only_finding,
    get_verdicts,
    patch_source,
)

extras = pytest.mark.extras
slow = pytest.mark.slow
AS_NORMAL_EQUATION = {"require": ["normal_equation"]}

# Exemptions


@slow
def test_crash_with_few_steps_is_a_remark(load_module):
    progress = "range(steps):\n        if i % (steps // 100) == 0: print(i)"
    source = patch_source(DESCENT, "range(steps):", progress)
    finding = get_only_finding(load_module(source))
    assert finding.verdict == "right"
    assert "fewer than 100 steps" in finding.note
    module = load_module(patch_source(source, "t - alpha", "t + alpha"))
    assert get_only_finding(module).verdict == "wrong"


def test_crash_on_one_row_is_a_remark(load_module):
    source = """
        def transpose(A):
            if len(A) == 1:
                raise ValueError("too small")
            return list(zip(*A))
        """
    finding = get_only_finding(load_module(source))
    assert finding.verdict == "right"
    assert "too small" in finding.note
    module = load_module(patch_source(source, "len(A) == 1", "len(A) == 2"))
    assert get_only_finding(module).verdict == "crashes"


@slow
@pytest.mark.parametrize(
    "condition", ["max(map(abs, g)) < 1e-6", "alpha * max(map(abs, g)) < 1e-2"]
)
def test_convergence_test_is_a_remark(load_module, condition):
    source = patch_source(
        DESCENT, "    return", f"        if {condition}: break\n    return"
    )
    finding = get_only_finding(load_module(source))
    assert finding.verdict == "right"
    assert "stops early" in finding.note
    module = load_module(patch_source(source, "    for i", "    y = y[:99]\n    for i"))
    assert get_only_finding(module).verdict == "wrong"


@extras
def test_normalizer_mutation_is_a_remark(load_module):
    source = "def featureNormalize(X):\n X -= X.mean(0)\n X /= X.std(0)\n return X"
    finding = get_only_finding(load_module(source))
    assert finding.verdict == "right"
    assert "in place" in finding.note


# Faults


@pytest.mark.parametrize(
    ("old", "new", "verdict", "fault_type", "term"),
    [
        ("len(y)", "m", "crashes", "crash", "NameError: name 'm' is not defined"),
        ("return", "J =", "wrong", "no return", "`return` is missing"),
        ("return sum(", "return h + h # ", "wrong", "shape", "not a number"),
        ("return", "raise SystemExit\n    return", "crashes", "crash", "SystemExit"),
        ("return", "input()\n    return", "crashes", "crash", "EOFError"),
        ("    h =", "    y.sort(); y[:] = y[::-1]; h =", "wrong", "value", "answer"),
        ("return", "theta.clear(); return", "wrong", "changed", "argument theta"),
    ],
)
def test_fault_has_type_and_problem(load_module, old, new, verdict, fault_type, term):
    finding = get_only_finding(load_module(patch_source(COST, old, new)))
    assert (finding.verdict, finding.fault["type"]) == (verdict, fault_type)
    assert term in finding.fault["problem"]


def test_inserting_ones_into_argument_is_a_fault(load_module):
    source = patch_source(
        COST, "    h =", "    for row in X: row.insert(0, 1.0)\n    h ="
    )
    fault = get_only_finding(load_module(source)).fault
    assert fault["type"] == "changed"
    assert fault["afterwards"] == "X=[[1, 1], [1, 2], [1, 4], [1, -1]]"


@pytest.mark.parametrize(
    "result",
    ["10**400", "float('nan')", "1j", "'text'", "[]", "()", "{}", "[None]", "iter(u)"],
)
def test_malformed_result_fails_only_its_function(load_module, result):
    module = load_module(f"def dot(u, v): return {result}", "def transpose(A): pass")
    expected = "not checked" if result == "{}" else "wrong"
    assert get_verdicts(module) == {"dot": expected, "transpose": "not written"}


@slow
def test_infinite_recursion_crashes(write_file):
    """This uses a subprocess, since a garbage collection so deep can crash pytest."""
    report = check(write_file("def dot(u, v): return dot(u, v)"))
    assert report.verdicts["dot"] == "crashes"


def test_not_implemented_for_some_inputs_crashes(load_module):
    source = """
        def identity(n):
            if n > 3:
                raise NotImplementedError
            return [[float(i == j) for j in range(n)] for i in range(n)]
        """
    assert get_only_finding(load_module(source)).verdict == "crashes"


def test_crash_shows_call_and_submitted_line(load_module):
    source = "import statistics\ndef dot(u, v):\n    return statistics.mean([])"
    fault = get_only_finding(load_module(source)).fault
    assert fault["line"] == "mine.py, line 3: return statistics.mean([])"
    assert fault["call"] == "dot(u=[1, 2, 3], v=[4, 5, 7])"


@extras
def test_crash_in_array_code_is_shown_on_arrays(load_module):
    module = load_module("def cost(X, y, theta): return X.T.dot(X, theta)")
    assert "arrays" in get_only_finding(module).convention


@slow
def test_infinite_loop_is_located_in_the_caller(load_module):
    source = """
        def pause():
            for _ in range(9999): pass
        def dot(u, v):
            while True: pause()
        """
    finding = get_only_finding(load_module(source))
    assert (finding.verdict, finding.fault["type"]) == ("crashes", "endless")
    assert finding.fault["line"].endswith("while True: pause()")


def test_check_has_no_side_effects(load_module, capsys):
    noisy = patch_source(
        COST, "    h =", "    print(random.random()); plt.plot(y); h ="
    )
    module = load_module("import random", noisy)
    plotted = []
    module.plt = ModuleType("matplotlib.pyplot")
    module.plt.plot = plotted.append
    random_state = module.random.getstate()
    assert check(module.computeCost).passed
    assert (plotted, module.random.getstate()) == ([], random_state)
    assert capsys.readouterr() == ("", "")
    assert module.plt.plot == plotted.append


# Faults that need size

SIZE_DEPENDENT_FAULTS = {
    "dot": """
        def dot(u, v):
            total, end = 0.0, len(u) // 4 * 4
            for i in range(0, end, 4):
                total = sum(u[k] * v[k] for k in range(i, i + 4))
            return total + sum(u[k] * v[k] for k in range(end, len(u)))
        """,
    "matmul": """
        def matmul(A, B):
            C = [[0.0] * len(B[0]) for _ in A]
            for start in range(0, len(B), 4):
                tile = range(start, min(start + 4, len(B)))
                for i, row in enumerate(C):
                    for j in range(len(row)):
                        row[j] = sum(A[i][k] * B[k][j] for k in tile)
            return C
        """,
    "model": patch_source(
        DIRECT_CLASS,
        "        self.theta =",
        "        m = len(y) // 16 * 16 or len(y)\n"
        "        X, y = X[:m], y[:m]\n"
        "        self.theta =",
    ),
}


@pytest.mark.parametrize("kind", SIZE_DEPENDENT_FAULTS)
def test_large_case_exposes_blocked_loop(load_module, kind):
    finding = get_only_finding(load_module(SIZE_DEPENDENT_FAULTS[kind]))
    assert (finding.verdict, finding.mistake_id) == ("wrong", "size_dependent")
    assert len(finding.fault["call"]) < 200


# --mse

MSE_COST = patch_source(COST, "(2 * len(y))", "len(y)")
MSE_DESCENT = patch_source(DESCENT, "g = [sum", "g = [2 * sum")


@slow
def test_mse_option_is_suggested_if_it_makes_code_right(load_module):
    module = load_module(MSE_COST, MSE_DESCENT)
    for finding in get_findings(module).values():
        assert (finding.verdict, finding.note) == ("wrong", "it is right with --mse")
    assert check(module, mse=True).passed
    finding = get_only_finding(load_module(COST), mse=True)
    assert (finding.verdict, finding.note) == ("wrong", "it is right without --mse")


@slow
def test_mse_option_excuses_no_other_mistake(load_module):
    module = load_module(patch_source(MSE_DESCENT, "(steps)", "(1, steps)"))
    finding = get_only_finding(module, mse=True)
    assert (finding.mistake_id, finding.note) == ("missing_step", None)


# --strict


@slow
def test_strict_rejects_textbook_normal_equation():
    assert check(textbook.normal_equation).passed
    assert not check(textbook.normal_equation, strict=True).passed


@slow
def test_strict_rejects_class_that_forms_gram_matrix(load_module):
    fault = get_only_finding(load_module(DIRECT_CLASS), strict=True).fault
    assert "QR solver" in fault["problem"]


@slow
def test_strict_accepts_pure_lr():
    assert check("pure_lr:normal_equation", strict=True).passed


@extras
def test_strict_rejects_singular_value_cutoff():
    import numpy as np

    def solve_with_cutoff(X, y):
        return np.linalg.pinv(X.T @ X, rcond=1e-8) @ X.T @ y

    assert check(solve_with_cutoff, **AS_NORMAL_EQUATION).passed
    fault = get_only_finding(solve_with_cutoff, strict=True, **AS_NORMAL_EQUATION).fault
    assert "2021], [1, 2022], [1, 2023]], y=[5, 8, 11]" in fault["call"]
    assert fault["expected"] == "[-6058, 3]"


@extras
def test_strict_accepts_qr_and_rejects_centring_alone():
    import numpy as np
    from scipy.linalg import solve_triangular

    def solve_by_qr(X, y):
        Q, R = np.linalg.qr(X)
        return solve_triangular(R, Q.T @ y)

    def solve_by_centring(X, y):
        Z = X - X.mean(axis=0)
        slopes = np.linalg.solve(Z.T @ Z, Z.T @ (y - y.mean()))
        return np.r_[y.mean() - X.mean(axis=0) @ slopes, slopes]

    assert check(solve_by_qr, strict=True, **AS_NORMAL_EQUATION).passed
    assert check(solve_by_centring, **AS_NORMAL_EQUATION).passed
    assert not check(solve_by_centring, strict=True, **AS_NORMAL_EQUATION).passed
