"""X, h, J and ∇J for raw features."""

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import pure_lr as lr
from pure_lr.testing import reference

from ..problems import well_conditioned_problems


def test_design_matrix_orders_terms_by_feature_then_power():
    assert lr.design_matrix([[2, 9]], powers=(2, 1)) == [[1, 4, 2, 81, 9]]
    assert lr.design_matrix([[2, 9]], powers={1: (0.5, -1)}, intercept=False) == [
        [2, 3, 1 / 9]
    ]
    assert lr.predict([[-2, 9]], [1, 10, 100], powers={0: (1, 3)}, intercept=False) == [
        818
    ]
    assert lr.cost([2], [0], [1, 1, 1], powers=(1, 2)) == 49 / 2
    assert lr.gradient([2], [0], [1, 1, 1], powers=(1, 2)) == [7, 14, 28]


@given(
    well_conditioned_problems(units=0, offsets=0),
    st.lists(st.integers(-9, 9), min_size=5, max_size=5),
)
def test_gradient_is_derivative_of_ridge_cost(problem, theta):
    theta = theta[: len(problem.build_design_matrix()[0])]
    options = {"ridge": problem.ridge, "intercept": problem.intercept}
    slopes, m = theta[problem.intercept :], len(problem.y)
    J = (
        reference.cost(problem.build_design_matrix(), problem.y, theta)
        + problem.ridge * reference.dot(slopes, slopes) / 2 / m
    )
    assert lr.cost(problem.X, problem.y, theta, **options) == approx(
        J, rel=1e-12, abs=0
    )
    for j, actual in enumerate(lr.gradient(problem.X, problem.y, theta, **options)):
        up, down = (
            [t + sign * (i == j) for i, t in enumerate(theta)] for sign in (1, -1)
        )
        up, down = (lr.cost(problem.X, problem.y, t, **options) for t in (up, down))
        assert actual == approx((up - down) / 2, abs=1e-13 * (up + down))
