"""One mistake fails one function."""

import pytest

from pure_lr.checker import check

from .submissions import (
    COST,
    DESCENT,
    DOT,
    IMPORT_NUMPY,
    ONE_VARIABLE,
    REFERENCE_SUBMISSION,
    W_AND_B,
    get_findings,
    get_verdicts,
    patch_source,
)

extras = pytest.mark.extras
slow = pytest.mark.slow
WRONG_DOT = "def dot(u, v): return u[0] * v[0]"
MATVEC = "def matvec(A, v): return [dot(row, v) for row in A]"


def test_caller_is_checked_with_textbook_function(load_module):
    module = load_module(WRONG_DOT, MATVEC)
    original_dot = module.dot
    findings = get_findings(module)
    assert (findings["dot"].verdict, findings["matvec"].verdict) == ("wrong", "right")
    assert findings["matvec"].note == "checked with the textbook's dot"
    assert module.dot is original_dot


def test_caller_with_own_mistake_is_wrong(load_module):
    module = load_module(WRONG_DOT, patch_source(MATVEC, "in A", "in A[::-1]"))
    assert get_verdicts(module) == {"dot": "wrong", "matvec": "wrong"}


def test_callee_may_come_later_in_the_table(load_module):
    source = """
        def dot(u, v): return matvec([u], v)[0]
        def matvec(A, v): return [row[0] * v[0] for row in A]
        """
    assert get_verdicts(load_module(source)) == {"dot": "right", "matvec": "wrong"}


def test_callee_is_replaced_in_importing_file(write_file):
    write_file(WRONG_DOT, name="vectors.py")
    path = write_file("from vectors import dot", MATVEC)
    assert get_verdicts(path) == {"dot": "wrong", "matvec": "right"}


def test_caller_that_compensates_for_callee_is_right(load_module):
    source = """
        def subtract(u, v): return [b - a for a, b in zip(u, v)]
        def update(theta, grad, alpha):
            return subtract([alpha * g for g in grad], theta)
        """
    assert get_verdicts(load_module(source)) == {"subtract": "wrong", "update": "right"}


def test_call_that_textbook_rejects_is_not_checked(load_module):
    module = load_module(WRONG_DOT, patch_source(MATVEC, "(row, v)", "(row, [*v, 0])"))
    assert get_findings(module)["matvec"].note == "it calls dot: fix dot first"


def test_callee_of_same_kind_is_not_replaced(load_module):
    caller = "def computeCostMulti(X, y, theta): return computeCost(X, y, theta)"
    module = load_module(patch_source(COST, "** 2", "** 4"), caller)
    assert list(get_verdicts(module).values()) == ["wrong", "not checked"]


@extras
@pytest.mark.parametrize("mse", [False, True])
@pytest.mark.parametrize("statement", ["pass", "assert theta.shape[1] == 1"])
def test_replacement_returns_arrays_to_numpy_caller(load_module, statement, mse):
    source = f"""
        def gradient(X, y, theta): return X.T @ (X @ theta + y)
        def gradient_descent(X, y, theta, alpha, steps):
            {statement}
            for _ in range(steps):
                theta = theta - alpha * gradient(X, y, theta)
            return theta
        """
    verdicts = get_verdicts(load_module(IMPORT_NUMPY, source), mse=mse)
    assert verdicts == {"gradient": "wrong", "gradient_descent": "right"}


@slow
def test_caller_of_other_signature_waits_for_callee(load_module):
    source = patch_source(
        W_AND_B, "* a for a, t in zip(x, y))", "for a, t in zip(x, y))"
    )
    findings = get_findings(load_module(source))
    assert findings["compute_gradient"].verdict == "wrong"
    assert findings["gradient_descent"].verdict == "not checked"
    assert "fix compute_gradient first" in findings["gradient_descent"].note


@slow
def test_wrong_cost_history_does_not_fail_descent(load_module):
    module = load_module(patch_source(W_AND_B, "/ (2 * len(x))", "/ 2 * len(x)"))
    assert list(get_verdicts(module).values()) == ["wrong", ONE_VARIABLE, ONE_VARIABLE]


@pytest.mark.parametrize("body", ["pass", "raise NotImplementedError"])
def test_caller_of_unwritten_function_is_not_checked(load_module, body):
    findings = get_findings(load_module(f"def dot(u, v): {body}", MATVEC))
    assert findings["dot"].verdict == "not written"
    assert findings["matvec"].verdict == "not checked"
    assert "write dot first" in findings["matvec"].note


@slow
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("dot", "range(len(u))", "range(len(u) - 1)"),
        ("transpose", "range(len(A[0]))", "range(len(A))"),
        ("identity", "[[0.0] * n for _ in range(n)]", "[[0.0] * n] * n"),
        ("inverse", "if i != k", "if i > k"),
        ("gradient", "scale(1 / len(y)", "scale(1"),
    ],
)
def test_starter_with_one_mistake_has_17_right(load_module, name, old, new):
    verdicts = get_verdicts(load_module(patch_source(REFERENCE_SUBMISSION, old, new)))
    assert verdicts.pop(name) in ("wrong", "crashes")
    assert list(verdicts.values()) == ["right"] * 17


@slow
def test_verdicts_has_every_kind(load_module):
    report = check(load_module(COST, patch_source(DESCENT, "t - alpha", "t + alpha")))
    assert not report.passed
    assert report.verdicts["cost"] == "right"
    assert report.verdicts["gradient_descent"] == "wrong"
    assert report.verdicts["normal_equation"] == "not written"


def test_required_kind_must_be_right(load_module):
    module = load_module(DOT, "def cost(X, y, theta): pass")
    assert check(module, require=["dot"]).passed
    report = check(module, require=["dot", "cost", "gradient"])
    assert not report
    assert "Required, and not right: cost, gradient." in str(report)


def test_require_all_means_every_function_of_starter(load_module):
    unmet = check(load_module(DOT), require=["all"]).unmet
    assert len(unmet) == 17
    assert not {"dot", "model"} & set(unmet)
