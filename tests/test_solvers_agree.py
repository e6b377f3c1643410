"""The headline property: gradient descent converges to the θ of the normal equation.

J is convex. The normal equation finds its minimum by solving ∇J = 0, and descent finds
it by iteration. If the features are independent the minimum is unique, so they must
agree. Correlated features slow descent down: the contours of J become ellipses, κ times
as long as they are wide. κ is the condition number of the standardised features.
"""

from fractions import Fraction
from math import e, log, sqrt

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import pure_lr
from pure_lr import textbook
from pure_lr.testing import assert_allclose
from pure_lr.testing.strategies import correlated_training_sets, drop_ones


@st.composite
def problems(draw, min_kappa=1):
    """X, y and κ, for up to 4 standardised features and up to 12 examples."""
    kappa = draw(st.integers(min_kappa, 30))
    X, y = draw(correlated_training_sets(condition_number=kappa))
    return X, y, kappa


@settings(max_examples=10)  # plain descent takes thousands of steps for a large κ
@given(problems())
def test_textbook_solvers_agree(problem):
    """For n features, J's curvature is between 1/2κ² and n. At α = 1/n, each step
    multiplies the distance to the minimum by at most 1 − 1/2nκ², so 2nκ² steps divide
    it by e. The initial distance is under 2κ."""
    X, y, kappa = problem
    n = len(X[0]) - 1
    steps = round(2 * n * kappa**2 * log(2 * kappa / 1e-6))
    theta = textbook.gradient_descent(X, y, [0] * (n + 1), alpha=1 / n, steps=steps)
    assert_allclose(theta, textbook.normal_equation(X, y), atol=1e-6)


@pytest.mark.parametrize("scaling", ["standard", "range", "max", None])
@given(problems(), st.sampled_from([0, 0.01, 1, 100]), st.data())
def test_public_solvers_agree_in_any_units(scaling, problem, ridge, data):
    """Descent stops when α∇J is 16ε of a θ under 2κ. α times the least curvature is at
    least 1/2nκ², or a twelfth of that if x is divided by its range. So θ is then
    within 16ε·2κ·24nκ² ≤ 3e-8, in the units of σ."""
    X, y, _ = problem
    standardized = drop_ones(X)
    units = [data.draw(st.floats(1e-6, 1e6)) if scaling else 1 for _ in standardized[0]]
    offset = data.draw(st.floats(-1e4, 1e4)) if scaling in ("standard", "range") else 0
    rows = [
        [(z + offset) * unit for z, unit in zip(row, units)] for row in standardized
    ]
    expected = pure_lr.normal_equation(rows, y, ridge=ridge)
    options = {"ridge": ridge, "scaling": scaling}
    cold = pure_lr.gradient_descent(rows, y, **options)
    warm = pure_lr.gradient_descent(rows, y, start=expected.theta, steps=9, **options)
    for actual in (cold, warm):
        assert_allclose(actual.predict(rows), expected.predict(rows), atol=3e-8)
        for slope, expected_slope, unit in zip(actual.slopes, expected.slopes, units):
            assert_allclose(slope * unit, expected_slope * unit, atol=3e-8)


@given(problems(min_kappa=20))
def test_momentum_steps_grow_linearly_with_kappa(problem):
    """Plain descent takes about κ² steps. Momentum starts after 200 of them, and then
    divides the distance by e every e·√8·κ steps (O'Donoghue and Candès, 2015). It must
    divide it by e³⁶ ≈ 1/ε."""
    X, y, kappa = problem
    steps = len(pure_lr.gradient_descent(drop_ones(X), y).history) - 1
    assert steps <= 200 + 36 * e * sqrt(8) * kappa


@given(problems())
# In these two, the slope is midway between two floats.
@example(([[1.0, 0.0], [1.0, 1.0]], [-(2.0**-53), 1.0], 1))
@example(([[1.0, 0.0], [1.0, 1.0]], [-3 * 2.0**-53, 1.0], 1))
def test_normal_equation_equals_rounded_textbook_on_fractions(problem):
    """The textbook is the specification. On Fractions it does not round at all.

    Rounded, its θ is ours to the last bit, except for a term that is under 1e-20 of y.
    """
    X, y, _ = problem
    exact_X = [[Fraction(x) for x in row] for row in X]
    exact_theta = textbook.normal_equation(exact_X, [Fraction(target) for target in y])
    expected = [float(coefficient) for coefficient in exact_theta]
    actual = pure_lr.normal_equation(drop_ones(X), y).theta
    assert_allclose(actual, expected, atol=1e-20)
