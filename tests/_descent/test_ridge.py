"""Under ridge the minimizer is unique, and descent converges only if it finds it."""

import pytest
from pytest import approx

import pure_lr as lr

from ..problems import Y
from .test_solver import is_reported_converged, make_random_data


def test_ridge_descent_converges_with_dominant_column():
    X, y = make_random_data(4, 60)
    X = [[1e6 * row[0], *row[1:]] for row in X]
    expected = lr.normal_equation(X, y, ridge=300).theta
    assert lr.gradient_descent(X, y, ridge=300).theta == approx(
        expected, rel=1e-9, abs=0
    )


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("scaling", ["standard", "max", None])
def test_ridge_convergence_requires_minimizer(scaling, intercept):
    X, y = make_random_data(5, 40)
    options = {"ridge": 3, "intercept": intercept}
    expected = lr.normal_equation(X, y, **options).theta
    for j in (0, 7):
        for error, is_expected_converged in ((1e-5, False), (1e-11, True)):
            theta = [t + error * (i == j) for i, t in enumerate(expected)]
            actual = is_reported_converged(X, y, theta, scaling=scaling, **options)
            assert actual == is_expected_converged


def solve_dual_ridge(X, y, ridge):
    """For a centred A with few rows, the slopes are Aᵀ(AAᵀ + λI)⁻¹y."""
    At = [[value - sum(x) / len(x) for value in x] for x in zip(*X)]
    system = lr.add(
        lr.matmul(lr.transpose(At), At), lr.scale(ridge, lr.identity(len(y)))
    )
    return lr.matvec(At, lr.solve(system, [value - sum(y) / len(y) for value in y]))


@pytest.mark.parametrize(("m", "n"), [(50, 200), (5, 1100)])
@pytest.mark.parametrize("ridge", [0.001, 1])
def test_ridge_descent_step_count_on_wide_data(m, n, ridge):
    X, y = make_random_data(m, n)
    model = lr.gradient_descent(X, y, ridge=ridge)
    assert model.slopes == approx(solve_dual_ridge(X, y, ridge), abs=1e-9)
    assert len(model.history) < 400


@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_descent_finds_unique_theta_in_large_units(intercept):
    X, y = [[1e9, 1e7, 5e8], [3e9, 2e7, -4e8]], [10, 20]
    options = {"ridge": 1, "intercept": intercept}
    expected = lr.normal_equation(X, y, **options).theta
    assert lr.gradient_descent(X, y, **options).theta == approx(
        expected, rel=1e-9, abs=0
    )


@pytest.mark.parametrize("n", [2, 40, 1001])
def test_ridge_convergence_rejects_interpolating_theta(n):
    """This start fits both rows with a tiny ∇J, but it is not the minimizer."""
    X, y = [[1e9] + [1e7] * (n - 1), [3e9] + [2e7] * (n - 1)], [10, 20]
    with pytest.raises(lr.ConvergenceError) as exc_info:
        lr.gradient_descent(X, y, ridge=1, start=[0] * n + [1e-6])
    assert exc_info.value.model.predict(X) == approx(y)


@pytest.mark.parametrize("unit", [1, 1e6])
@pytest.mark.parametrize("repeats", [1, 20])  # only 20 is reduced
def test_ridge_convergence_bounds_each_slope(repeats, unit):
    """The columns are equal, so opposite errors in the slopes change no prediction."""
    X, y = [[-1e4, -1e4], [1e4, 1e4]] * repeats, [-unit, unit] * repeats
    expected = lr.normal_equation(X, y, ridge=1).theta
    for error, is_expected_converged in ((1e-6, False), (2e-7, True)):
        theta = lr.add(expected, lr.scale(error * unit / 1e4, [0, 1, -1]))
        assert is_reported_converged(X, y, theta, ridge=1) == is_expected_converged


def test_ridge_descent_rejects_negligible_ridge():
    with pytest.raises(lr.ConvergenceError):
        lr.gradient_descent([[a / 3, a / 3] for a in range(5)], Y, ridge=1e-40)


@pytest.mark.parametrize(
    ("m", "unit", "ridge", "is_common"),
    [
        (3, 16, 1e-9, True),
        (3, 128, 1e-9, False),
        (4, 16, 1e-9, False),
        (3, 16, 0, False),
    ],
)
def test_scaling_uses_common_divisor_on_wide_data(m, unit, ridge, is_common):
    """From θ = 0, the first step makes θⱼ = α·(xⱼ·y) / m·dⱼ², which determines dⱼ."""
    X = [[-unit, -1, -1], [0, 0, 0], [unit, 1, 1], [0, 0, 0]][:m]
    y = [-1, 0, 1, 0][:m]
    model = lr.gradient_descent(X, y, ridge=ridge, steps=1)
    products = lr.matvec(lr.transpose(X), y)
    squares = [model.learning_rate * p / m / t for p, t in zip(products, model.slopes)]
    variances = [2 * size**2 / (m - 1) for size in (unit, 1, 1)]
    assert squares == approx([sum(variances) / m] * 3 if is_common else variances)


@pytest.mark.parametrize("j", [1, 2, 3])
def test_ridge_convergence_checks_every_slope(j):
    """The columns are equal, so opposite errors in two slopes change no prediction."""
    X = [[-1e4] * 4, [1e4] * 4] * 20
    X = [[(-1) ** (i // 2), *row] for i, row in enumerate(X)]
    y = [-1, 1] * 20
    theta = lr.normal_equation(X, y, ridge=1).theta
    assert is_reported_converged(X, y, theta, ridge=1)
    theta[j + 1] += 1e-9
    theta[j + 2] -= 1e-9
    assert not is_reported_converged(X, y, theta, ridge=1)
