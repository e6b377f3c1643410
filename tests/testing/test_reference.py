"""The references run on ints, so they are checked against their definitions."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pure_lr.testing import reference, strategies


@given(strategies.invertible_matrices())
def test_inverse_multiplies_to_identity(A):
    assert reference.matmul(A, reference.inverse(A)) == reference.identity(len(A))
    assert not reference.is_singular(A)


@given(strategies.singular_matrices())
def test_inverse_rejects_singular_matrix(A):
    assert reference.is_singular(A)
    with pytest.raises(ValueError, match="singular"):
        reference.inverse(A)


@given(strategies.cost_arguments(), st.integers(0, 4))
def test_gradient_descent_repeats_update(arguments, steps):
    X, y, theta = arguments
    expected = theta
    for _ in range(steps):
        expected = reference.update(expected, reference.gradient(X, y, expected), 0.01)
    assert reference.gradient_descent(X, y, theta, 0.01, steps) == expected


@given(strategies.cost_arguments(), st.sampled_from([0, 3]), st.booleans())
def test_normal_equation_zeroes_gradient_at_any_rank(arguments, ridge, intercept):
    X, y, _ = arguments
    theta = reference.normal_equation(X, y, ridge, intercept)
    expected = reference.scale(Fraction(-ridge, len(y)), theta)
    if intercept:
        expected[0] = 0
    assert reference.gradient(X, y, theta) == expected


def test_design_matrix_expands_powers():
    assert reference.design_matrix([[2, 3]], powers=(1, 2)) == [[1, 2, 4, 3, 9]]
    assert reference.design_matrix([[2, 3]], intercept=False) == [[2, 3]]


@pytest.mark.parametrize("function", [reference.dot, reference.add])
def test_reference_rejects_unequal_lengths(function):
    with pytest.raises(ValueError, match="lengths 2 and 1"):
        function([1, 2], [1])


@pytest.mark.extras
def test_dot_does_not_overflow_on_numpy_integers():
    import numpy as np

    v = np.array([2**62, 1])
    assert reference.dot(v, v) == 2**124 + 1
