"""Descent's iterates, its stopping criteria and its errors."""

import random
import statistics
import tracemalloc
from fractions import Fraction
from math import sqrt

import pytest
from pytest import approx

import pure_lr as lr
from pure_lr.testing import reference

from ..problems import X, Y

FEATURES, TARGETS = X, Y


def make_random_data(m, n):
    rng = random.Random(m + n)
    X = [[rng.gauss(0, 1) for _ in range(n)] for _ in range(m)]
    return X, [sum(row) + rng.gauss(0, 1) for row in X]


def compute_reference_scaling(x, scaling, ridge, intercept):
    mean = statistics.fmean(x) * intercept
    sigma = sqrt(sum((value - mean) ** 2 for value in x) / (len(x) - 1))
    centre, divisor = {
        "standard": (mean, sigma),
        "range": (mean, max(x) - min(x)),
        "max": (0, max(map(abs, x))),
        None: (0, 1),
    }[scaling]
    return centre, sqrt(divisor**2 + ridge / len(x)) if scaling else 1


@pytest.mark.parametrize("scaling", ["standard", "range", "max", None])
@pytest.mark.parametrize(("ridge", "intercept"), [(0, True), (3, True), (3, False)])
@pytest.mark.parametrize("m", [2, 5, 20])  # only m = 20 is reduced
def test_descent_iterates_match_reference(scaling, ridge, intercept, m):
    X, Y = FEATURES * 4, TARGETS * 4
    rate, options, calls = (
        0.2 if scaling else 1e-4,
        {"ridge": ridge, "intercept": intercept},
        [],
    )
    model = lr.gradient_descent(
        X[:m],
        Y[:m],
        learning_rate=rate,
        steps=4,
        scaling=scaling,
        **options,
        on_step=lambda *call: calls.append(call),
    )
    units = [
        compute_reference_scaling(x, scaling, ridge, intercept) for x in zip(*X[:m])
    ]
    D = reference.design_matrix(
        [[(x - c) / d for x, (c, d) in zip(row, units)] for row in X[:m]], intercept
    )
    penalties = [0] * intercept + [ridge / d**2 for _, d in units]
    theta = [0.0] * len(penalties)
    assert model.history[0] == approx(reference.cost(D, Y[:m], theta), rel=1e-13, abs=0)
    for step in range(1, 5):
        terms = zip(theta, reference.gradient(D, Y[:m], theta), penalties)
        theta = [t - rate * (g + penalty * t / m) for t, g, penalty in terms]
        slopes = [t / d for t, (_, d) in zip(theta[intercept:], units)]
        unscaled_theta = [
            theta[0] - sum(s * c for s, (c, _) in zip(slopes, units))
        ] * intercept + slopes
        J = lr.cost(X[:m], Y[:m], unscaled_theta, **options)
        assert calls[step - 1] == (
            step,
            approx(unscaled_theta, rel=1e-11, abs=0),
            approx(J, rel=1e-11, abs=0),
        )
    assert model.theta == calls[-1][1] and model.history[1:] == [J for _, _, J in calls]


@pytest.mark.parametrize("ridge", [0, 500])
@pytest.mark.parametrize(("m", "n", "steps"), [(40, 5, 50), (70, 90, 20), (90, 70, 5)])
def test_automatic_rate_is_stable_and_near_optimal(m, n, steps, ridge):
    """The first step, αXᵀy/m, determines α. Power iteration gives the Hessian's largest
    eigenvalue."""
    X, y = make_random_data(m, n)
    calls, options = [], {"ridge": ridge, "intercept": False}
    lr.gradient_descent(
        X, y, steps=steps, scaling=None, on_step=lambda *a: calls.append(a), **options
    )
    rate = calls[0][1][0] / -lr.gradient(X, y, [0] * n, **options)[0]
    v = [1.0] * n
    for _ in range(60):
        v = lr.gradient(X, [0] * m, lr.scale(1 / sqrt(lr.dot(v, v)), v), **options)
    assert 1 / 6 < rate * sqrt(lr.dot(v, v)) <= 1


def test_history_is_accurate_near_zero_cost():
    y, calls = [3 + 2 * a - b for a, b in X], []
    lr.gradient_descent(X, y, on_step=lambda _, theta, J: calls.append((theta, J)))
    for theta, J in calls:
        # Each error h(x) − y is accurate to about 1e-13, and √(2J) is their RMS.
        assert sqrt(2 * J) == approx(
            sqrt(2 * reference.cost(reference.design_matrix(X), y, theta)), abs=1e-12
        )
    assert calls[-1][1] < 1e-22


@pytest.mark.parametrize("intercept", [True, False])
def test_start_is_in_data_units(intercept):
    start = [5, -1, 0.25][not intercept :]
    model = lr.gradient_descent(X, Y, start=start, steps=0, intercept=intercept)
    assert model.theta == approx(start, rel=1e-13, abs=0) and not model.converged
    assert model.history == approx(
        [lr.cost(X, Y, start, intercept=intercept)], rel=1e-13, abs=0
    )
    expected = lr.normal_equation(X, Y, intercept=intercept).theta
    assert lr.gradient_descent(X, Y, start=start, intercept=intercept).theta == approx(
        expected, rel=1e-10, abs=0
    )


def test_converged_reflects_fixed_step_count():
    step_count = len(lr.gradient_descent(X, Y).history) - 1
    for steps, converged in (
        (step_count // 2, False),
        (step_count, True),
        (3 * step_count, True),
    ):
        model = lr.gradient_descent(X, Y, steps=steps)
        assert (len(model.history), model.converged) == (steps + 1, converged)
    assert not lr.gradient_descent(X, Y, learning_rate=1e-30, steps=5).converged


def test_momentum_follows_nesterov_recurrence():
    """J = (θ − 1)²/2 at α = ½: the plain steps reach ½, ¾ and 29/32, with momentum
    coefficients 0, ¼ and ⅖."""
    calls = []
    options = {
        "intercept": False,
        "scaling": None,
        "learning_rate": 0.5,
        "momentum": True,
    }
    lr.gradient_descent(
        [1], [1], steps=6, on_step=lambda _, t, J: calls.append(t[0]), **options
    )
    assert calls[:3] == approx([0.5, 0.8125, 0.96875], rel=1e-15, abs=0)
    assert calls[3] > 1 and calls[4] == approx(
        (1 + calls[3]) / 2, rel=1e-15, abs=0
    )  # a restart


@pytest.mark.parametrize("momentum", [False, True])
def test_descent_diverges_only_above_stability_limit(momentum):
    """H is the identity here, so the limit is α = 2."""
    options = {"scaling": None, "momentum": momentum}
    assert lr.gradient_descent([-1, 1], [1, 5], learning_rate=1.2, **options).converged
    for rate in (2.000001, 1e300):
        with pytest.raises(lr.DivergenceError, match="step 1,"):
            lr.gradient_descent([-1, 1], [1, 5], learning_rate=rate, steps=1, **options)


def test_descent_raises_at_first_cost_increase():
    rate, D = 0.36, reference.design_matrix([[1], [2], [3]])
    y = [9, 2, -3]
    costs = [
        reference.cost(
            D, y, reference.gradient_descent(D, y, [0, 0], Fraction(37, 100), k)
        )
        for k in range(60)
    ]
    first = next(k for k in range(1, 60) if costs[k] > costs[k - 1])
    # Just below the limit, it stops in a 2-cycle: 0.997¹²⁰⁰⁰ is about ε.
    assert (
        len(lr.gradient_descent([1, 2, 3], y, learning_rate=rate, scaling=None).history)
        < 20_000
    )
    with pytest.raises(lr.DivergenceError, match=f"step {first},"):
        lr.gradient_descent([1, 2, 3], y, learning_rate=0.37, scaling=None)


def test_divergence_error_records_history_and_path():
    """J = (θ − 1)²/2, and at α = 3 each step doubles the distance to 1."""
    options = {"intercept": False, "scaling": None, "learning_rate": 3}
    for steps, recorded_count in ((3, 3), (None, 21)):
        with pytest.raises(lr.DivergenceError) as exc_info:
            lr.gradient_descent([1, 1] * 9, [0, 2] * 9, steps=steps, **options)
        assert exc_info.value.history == approx(
            [4**k / 2 + 0.5 for k in range(recorded_count + 1)]
        )
        assert [t for (t,) in exc_info.value.path] == approx(
            [1 - (-2) ** k for k in range(1, recorded_count + 1)]
        )
    with pytest.raises(lr.DivergenceError) as exc_info:
        lr.gradient_descent([1], [1], **{**options, "learning_rate": 1e100})
    assert (exc_info.value.history, exc_info.value.path) == (
        approx([0.5, 5e199]),
        [[approx(1e100)]],
    )


def test_divergence_history_is_in_data_units():
    with pytest.raises(lr.DivergenceError) as exc_info:
        lr.gradient_descent(X, lr.scale(100, Y), learning_rate=2)
    costs = [lr.cost(X, lr.scale(100, Y), theta) for theta in exc_info.value.path]
    assert exc_info.value.history[-21:] == approx(costs)


def test_descent_ignores_cost_increase_within_rounding():
    """Near the minimum, J changes by less than its own rounding error."""
    x = [1e4 + k for k in range(5)]
    start = lr.normal_equation(x, Y).theta
    for scaling in (None, "max"):
        model = lr.gradient_descent(x, Y, start=start, scaling=scaling, steps=200)
        assert model.history[-1] == approx(model.history[0])


def test_convergence_rejects_small_gradient_on_wide_data():
    """Two rows differ by 1e-8, so a start that fits the others leaves almost no
    gradient."""
    X, y = make_random_data(3, 40)
    start = lr.gradient_descent(X, y).theta
    X, y = (
        [*X, [X[0][0] + 1e-8, *X[0][1:]], [X[0][0] - 1e-8, *X[0][1:]]],
        [*y, y[0] + 1, y[0] - 1],
    )
    assert not lr.gradient_descent(
        X, y, start=start, steps=2, learning_rate=1e-30
    ).converged


def test_descent_accepts_max_steps():
    with pytest.raises(lr.DivergenceError):
        lr.gradient_descent(X, Y, steps=10**7, learning_rate=9)


def is_reported_converged(X, y, theta, **options):
    """At this rate θ does not change, so the result is the convergence test's alone."""
    return lr.gradient_descent(
        X, y, start=theta, steps=1, learning_rate=1e-30, **options
    ).converged


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_convergence_tolerance_bounds_each_row(unit):
    """The feature is 1 in a single row, so an error in its θ shows there alone.
    σ(y) is one unit."""
    x, y = [1] + [0] * 99, [unit * sign for sign in [1, -1] * 50]
    expected = lr.normal_equation(x, y).theta
    for error, is_expected_converged in ((1e-6, False), (3e-7, True)):
        assert (
            is_reported_converged(x, y, lr.add(expected, [0, error * unit]))
            == is_expected_converged
        )


def test_convergence_tolerance_for_constant_y():
    y = [0.1] * 4
    assert not is_reported_converged([1, 2, 3, 4], y, [0.1, 1e-14])
    for error, is_expected_converged in ((4e-8, False), (1e-8, True)):
        assert (
            is_reported_converged([1] * 4, y, [0.1 + error], intercept=False)
            == is_expected_converged
        )
    for error, is_expected_converged in (
        (1e-7, False),
        (1e-10, True),
    ):  # an absolute tolerance
        assert (
            is_reported_converged([1, 2], [0, 0], [error, 0]) == is_expected_converged
        )


@pytest.mark.slow
def test_iteration_limit_raises_with_partial_model():
    X, y = make_random_data(60, 29)
    with pytest.raises(lr.ConvergenceError) as exc_info:
        lr.gradient_descent(X, y, learning_rate=1e-9)
    model = exc_info.value.model
    assert f"after {len(model.history) - 1} steps" in str(exc_info.value)
    assert len(model.history) > 1000 and str(model).endswith("*x29  (not converged)")
    assert model.history[-1] == approx(lr.cost(X, y, model.theta), rel=1e-11, abs=0)


def test_momentum_starts_only_with_automatic_options():
    x, y, options = range(1, 11), [1, 4, 2, 8, 5, 7, 12, 9, 14, 20], {"powers": (1, 2)}
    automatic, plain = (
        lr.gradient_descent(x, y, momentum=m, **options) for m in (None, False)
    )
    assert (
        automatic.history[:202] == plain.history[:202]
        and automatic.history[202] < plain.history[202]
    )
    assert 2 * len(automatic.history) < len(plain.history)
    assert (
        lr.gradient_descent(
            x, y, learning_rate=automatic.learning_rate, **options
        ).history
        == plain.history
    )
    assert lr.gradient_descent(x, y, steps=500, **options).history == approx(
        plain.history[:501]
    )


@pytest.mark.parametrize("scaling", ["standard", "range", "max", None])
@pytest.mark.parametrize("intercept", [True, False])
def test_descent_handles_constant_columns_without_reduction(scaling, intercept):
    X, y = make_random_data(4, 40)
    X = [[0.0, 0.1 * 3 if i else 0.3, *row] for i, row in enumerate(X)]
    model = lr.gradient_descent(X, y, scaling=scaling, intercept=intercept)
    assert model.predict(X) == approx(y, abs=1e-10) and abs(model.slopes[1]) < 10


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_convergence_rejects_tiny_steps_on_wide_data(unit):
    X, y = make_random_data(4, 40)
    X = lr.scale(unit, X)
    assert not lr.gradient_descent(
        X, y, scaling=None, learning_rate=1e-40, steps=2
    ).converged
    assert not lr.gradient_descent(X, y, learning_rate=1e-40, steps=2).converged
    assert lr.gradient_descent(X, y, scaling=None, intercept=False).predict(
        X
    ) == approx(y)


def test_descent_converges_to_zero_targets():
    assert lr.gradient_descent(X, [0] * 5, start=[1, 2, 3]).theta == approx(
        [0] * 3, abs=1e-12
    )


def test_descent_fits_collinear_columns_without_intercept():
    X, y = [[x, 2 * x] for x in (1000, 1001, 1003)], [3000, 3003, 3009]
    assert lr.gradient_descent(X, y, intercept=False).predict(X) == approx(
        y, rel=1e-12, abs=0
    )


@pytest.mark.parametrize(("ridge", "unit"), [(0, 1e6), (0.01, 1)])
def test_descent_converges_on_wide_data(ridge, unit):
    X, y = make_random_data(4, 60)
    X = [[unit * row[0], *row[1:]] for row in X]
    model = lr.gradient_descent(X, y, ridge=ridge)
    expected = lr.normal_equation(X, y, ridge=ridge).predict(X) if ridge else y
    assert model.predict(X) == approx(expected, abs=1e-10)


@pytest.mark.slow
def test_convergence_error_advises_ridge_above_term_limit():
    X, y = make_random_data(2, 1001)
    with pytest.raises(lr.ConvergenceError, match="Use a larger ridge"):
        lr.gradient_descent(X, y, learning_rate=1e-9)


def test_descent_memory_is_linear_on_wide_data():
    """A matrix of 1,500² floats would take 70 MB."""
    X, y = make_random_data(4, 1500)
    start = lr.gradient_descent(X, y).theta
    tracemalloc.start()
    model = lr.gradient_descent(X, y, start=start, steps=2)
    summary, peak = lr.summarize(model, X, y), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert summary.rmse < 1e-10 and peak < 10**7


def test_try_learning_rates_runs_each_rate():
    histories = lr.try_learning_rates([iter(row) for row in X], iter(Y), scaling="max")
    assert list(histories) == [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
    assert (
        histories[0.3]
        == lr.gradient_descent(
            X, Y, scaling="max", learning_rate=0.3, steps=100
        ).history
    )
    assert lr.try_learning_rates(X, Y, [0.001], scaling=None) == {0.001: "diverged"}
    assert lr.try_learning_rates([1], [1], [3], steps=2, scaling=None, intercept=False)[
        3
    ].history == [0.5, 2, 8]
    assert lr.try_learning_rates([1, 2], [2, 4], [9], steps=0) == {9: [5]}


def make_timestamp_data(m, other_count):
    """Two times in nanoseconds, whose difference is y, and some unrelated columns."""
    rng = random.Random(m)
    X, y = [], []
    for _ in range(m):
        start, duration = 17 * 10**17 + rng.randrange(10**17), rng.randint(1, 500)
        X.append(
            [start, start + duration] + [rng.randrange(100) for _ in range(other_count)]
        )
        y.append(duration)
    return X, y


@pytest.mark.parametrize(("m", "other_count"), [(12, 2), (38, 29), (60, 29)])
def test_convergence_rejects_stagnation_on_collinear_columns(m, other_count):
    """θ stagnates where ∇J is below rounding error, far from the minimizer."""
    X, y = make_timestamp_data(m, other_count)
    assert lr.normal_equation(X, y).score(X, y) == 1
    independent_columns = [[row[0], *row[2:]] for row in X]
    intercept, first, *slopes = lr.normal_equation(independent_columns, y).theta
    start = [intercept, first, 0, *slopes]
    model = lr.gradient_descent(X, y, start=start, steps=300, momentum=True)
    assert model.score(X, y) < 0.99 and not model.converged


def test_descent_converges_on_inconsistent_wide_data():
    """min J is positive, so only the factor can show that descent has converged."""
    X, y = make_random_data(3, 40)
    model = lr.gradient_descent(X + X[:1], [*y, y[0] + 2])
    assert model.predict(X) == approx([y[0] + 1, *y[1:]], abs=1e-9)
    X, y = make_random_data(2, 1001)  # too many terms to factorize
    start = lr.gradient_descent(X, [y[0] + 1, y[1]]).theta
    model = lr.gradient_descent(X + X[:1], [*y, y[0] + 2], start=start)
    assert model.predict(X) == approx([y[0] + 1, y[1]], abs=1e-9)


@pytest.mark.parametrize(("m", "n"), [(300, 3), (200, 35), (45, 35)])
def test_reduction_preserves_iterates(m, n):
    X, y = make_random_data(m, n)
    for steps in (1, 60):
        model = lr.gradient_descent(X, y, learning_rate=0.1, steps=steps, scaling=None)
        D = lr.textbook.design_matrix(X)
        theta = lr.textbook.gradient_descent(D, y, [0] * (n + 1), 0.1, steps)
        assert model.theta == approx(theta, abs=1e-12)
        assert model.history[-1] == approx(
            lr.textbook.cost(D, y, theta), rel=1e-12, abs=0
        )


def test_try_learning_rates_accepts_descent_options():
    options = {"powers": {"a": (1, 2)}, "names": ["a", "b"], "ridge": 2, "steps": 9}
    options |= {"intercept": False, "momentum": True, "start": [1, 0, 0]}
    calls = []
    histories = lr.try_learning_rates(
        X, Y, [0.1], on_step=lambda step, *_: calls.append(step), **options
    )
    model = lr.gradient_descent(X, Y, learning_rate=0.1, **options)
    assert histories == {0.1: model.history} and calls == list(range(1, 10))


def test_stagnation_raises_with_partial_model():
    """Two rows differ by one nanosecond, which is below the precision of floats."""
    X, y = make_timestamp_data(3, 40)
    X, y = [*X, [X[0][0], X[0][1] + 1, *X[0][2:]]], [*y, y[0] + 1]
    with pytest.raises(lr.ConvergenceError) as exc_info:
        lr.gradient_descent(X, y)
    model = exc_info.value.model
    assert str(exc_info.value).startswith("gradient descent has not converged")
    assert f"{len(model.history) - 1} steps. Use the normal equation" in str(
        exc_info.value
    )
    assert str(model).startswith("h(x) = ") and str(model).endswith(
        "2  (not converged)"
    )


def test_divergence_error_gives_stable_rate():
    houses = [1000, 2000, 3000], [200, 290, 410]
    with pytest.raises(lr.DivergenceError, match="step 1,") as exc_info:
        lr.gradient_descent(*houses, scaling=None, learning_rate=0.01)
    rate = exc_info.value.stable_rate
    assert 1e-7 < rate < 4.29e-7
    history = lr.gradient_descent(
        *houses, scaling=None, learning_rate=rate, steps=50
    ).history
    assert history[-1] < history[0] / 10


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "normal equation"),
        ({"momentum": True}, "normal equation"),
        ({"learning_rate": 0.01}, "equation, or leave learning_rate unset"),
        ({"scaling": "range", "momentum": False}, "leave scaling and momentum unset"),
    ],
)
def test_convergence_error_names_only_options_that_were_set(options, expected):
    X, y = make_timestamp_data(3, 40)
    X, y = [*X, [X[0][0], X[0][1] + 1, *X[0][2:]]], [*y, y[0] + 1]
    with pytest.raises(lr.ConvergenceError, match=f"{expected}$"):
        lr.gradient_descent(X, y, **options)
