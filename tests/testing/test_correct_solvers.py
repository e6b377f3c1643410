"""Correct code meets the error bounds, whichever algorithm it uses."""

from types import SimpleNamespace

import pytest

from pure_lr.testing import PropertyFailure, collect_properties

from . import loop_solvers

PLAIN_LOOPS = SimpleNamespace(
    dot=loop_solvers.dot,
    matmul=loop_solvers.matmul,
    solve=loop_solvers.solve,
    normal_equation=loop_solvers.solve_normal_equation,
)
HOUSEHOLDER = SimpleNamespace(
    solve=loop_solvers.solve_by_householder,
    normal_equation=loop_solvers.solve_by_householder,
    LinearRegression=loop_solvers.HouseholderRegression,
)


@pytest.fixture
def numpy_solvers():
    from . import numpy_solvers

    return numpy_solvers


def list_strict_failures(implementation):
    failures = []
    for prop in collect_properties(implementation, strict=True):
        try:
            prop.check()
        except PropertyFailure:
            failures.append(str(prop))
    return failures


@pytest.mark.slow
def test_plain_loops_fail_only_backward_stability():
    assert list_strict_failures(PLAIN_LOOPS) == ["normal_equation-is_backward_stable"]


@pytest.mark.slow
def test_householder_qr_satisfies_strict_suite():
    assert list_strict_failures(HOUSEHOLDER) == []


@pytest.mark.extras
def test_numpy_functions_satisfy_strict_suite(numpy_solvers):
    assert list_strict_failures(numpy_solvers.ALL_FUNCTIONS) == []


@pytest.mark.extras
def test_lstsq_fails_only_backward_stability(numpy_solvers):
    """Its cutoff for small singular values discards a feature on a small scale."""
    lstsq = numpy_solvers.solve_by_lstsq
    failures = list_strict_failures(SimpleNamespace(solve=lstsq, normal_equation=lstsq))
    assert failures == ["normal_equation-is_backward_stable"]


@pytest.mark.extras
def test_lstsq_on_scaled_columns_satisfies_strict_suite(numpy_solvers):
    namespace = SimpleNamespace(normal_equation=numpy_solvers.solve_by_scaled_lstsq)
    assert list_strict_failures(namespace) == []


@pytest.mark.extras
def test_inverse_by_qr_satisfies_strict_suite(numpy_solvers):
    namespace = SimpleNamespace(inverse=numpy_solvers.invert_by_qr)
    assert list_strict_failures(namespace) == []


@pytest.mark.extras
def test_scikit_learn_satisfies_default_suite():
    from sklearn import linear_model

    properties = collect_properties(linear_model)
    assert {prop.function_name for prop in properties} == {"model"}
    for prop in properties:
        prop.check()
