"""Small fits with known solutions. test_accuracy.py has the general properties."""

import pytest
from pytest import approx

import pure_lr as lr

from ..problems import Y, parametrize_solver

HOUSES = [[1000], [2000], [3000]], [200, 290, 410]


def test_normal_equation_rounds_fractional_and_huge_powers():
    x = [1 + k / 1000 for k in range(5)]
    for power in (0.5, 101, 10**5):
        raised = [v**power for v in x]
        assert (
            lr.normal_equation(x, Y, powers=[power]).theta
            == lr.normal_equation(raised, Y).theta
        )


def test_normal_equation_returns_exact_zero():
    assert (
        str(lr.normal_equation([1, 2, 3, 7], [2, 4, 6, 14], powers=(1, 2)).theta)
        == "[0.0, 2.0, 0.0]"
    )


@parametrize_solver
def test_solver_fits_mean_without_features(solver):
    model = lr.Model.from_dict(solver([[], [], []], [1, 2, 6]).to_dict())
    assert model.theta == approx([3]) and model.predict([[], []]) == approx([3, 3])


@pytest.mark.parametrize("scaling", ["standard", "range", "max"])
def test_solver_returns_theta_in_data_units(scaling):
    for model in (
        lr.normal_equation(*HOUSES),
        lr.gradient_descent(*HOUSES, scaling=scaling),
    ):
        assert model.theta == approx([90, 0.105], rel=1e-11, abs=0)
        assert model.predict([[2500]]) == approx([352.5], rel=1e-12, abs=0)
        assert model.predict([[0], [2500], [9000]])[1] == model.predict([[2500]])[0]


@parametrize_solver
def test_solver_fits_timestamps(solver):
    X, y = [1_700_000_000 + k for k in range(4)], [5, 8, 11, 14]
    assert solver(X, y).theta == approx([-5099999995, 3], rel=1e-13, abs=0)
    assert solver(X, y).predict(X) == approx(y, rel=1e-13, abs=0)
    assert lr.normal_equation(X, [5, 6, 9, 14], powers=(1, 2)).predict(X) == [
        5,
        6,
        9,
        14,
    ]


@parametrize_solver
def test_ridge_excludes_intercept(solver):
    assert solver([0, 1, 2], [100, 102, 104], ridge=1).theta == approx(
        [302 / 3, 4 / 3], rel=1e-13, abs=0
    )
