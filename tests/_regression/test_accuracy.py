"""Both solvers against the exact solution: the result is accurate, or they raise."""

import random
from fractions import Fraction
from math import sqrt, ulp

import pytest
from hypothesis import event, example, given
from hypothesis import strategies as st

from pure_lr import (
    Model,
    SingularMatrixError,
    gradient_descent,
    normal_equation,
    redundant_features,
    summarize,
)
from pure_lr.testing import reference
from pure_lr.testing.strategies import numbers, vectors

from ..problems import (
    Problem,
    compute_std,
    ill_conditioned_problems,
    powers_of_ten,
    well_conditioned_problems,
)

CORNERS = [(0, 0), (1, 5), (4, 1), (7, 6), (3, 3)]
TIMES = [[1_799_000_000 + 60 * k] for k in range(7)]
NOISY_Y = [1, 3, 2, 5, 9, 8, 14]


def try_fit(problem, solver, **options):
    try:
        model = problem.fit(solver, **options)
    except ValueError as error:
        assert isinstance(error, SingularMatrixError) or "flows a" in str(error)
        event("raised")
        return None
    event("solved")
    assert Model.from_dict(model.to_dict()).predict(problem.X) == model.predict(
        problem.X
    )
    return model


def is_exact(problem, theta):
    """Return True if each θⱼ is within 1 ulp, or its term is under 1e-20 of max|y|."""
    size = Fraction(max(map(abs, problem.y))) / 10**20
    return all(
        abs(Fraction(actual) - expected) <= ulp(actual)
        or max(abs(Fraction(actual)), abs(expected)) * max(map(abs, x)) <= size
        for actual, expected, x in zip(
            theta, problem.solve_exactly(), zip(*problem.build_design_matrix())
        )
    )


def is_redundant(problem):
    try:
        problem.fit(normal_equation)
    except SingularMatrixError:
        return True
    return False


def are_slopes_accurate(problem, model):
    """|Δθⱼ|·σ(xⱼ) ≤ 1e-8·σ(y), where y is known to its last digit at best."""
    tolerance = 1e-8 * compute_std(problem.y) + 4 * ulp(max(map(abs, problem.y)))
    slopes = zip(
        model.slopes, problem.solve_exactly()[problem.intercept :], zip(*problem.X)
    )
    return all(
        abs(Fraction(a) - b) * Fraction(compute_std(x)) <= tolerance
        for a, b, x in slopes
    )


@given(well_conditioned_problems(units=100, offsets=13))
@example(Problem([[22017490.39], [22017495.04], [22017495.65]], [1, 4, 6], powers=(2,)))
@example(
    Problem([[0.1 * k] for k in range(1, 30)], [0.3 * k + 1e-5 for k in range(1, 30)])
)
@example(
    Problem(
        [[1e7 + a, 1e7 + b] for a, b in CORNERS], [(a - b) / 3 + 1 for a, b in CORNERS]
    )
)
@example(Problem([[-1], [0], [1]], [-1, 1e-19, 1], powers=(3,)))  # tiny, but not noise
@example(
    Problem([[17 * 10**17 + k] for k in (0, 900, 2100, 3000)], [1, 2, 4, 3])
)  # beyond 2**53
@example(Problem([[1], [2], [4]], [2**60 + 1, 2**60 + 2, 2**60 + 5]))
@example(Problem([[2**60 + 1], [2.0**60 + 2**20], [2**60 - 2**21]], [1, 2, 4]))
@example(Problem(TIMES, NOISY_Y, powers=(1, 2, 3)))
@example(Problem([[1.8e9 + 60 * k] for k in range(7)], NOISY_Y, powers=(1, 2)))
@example(Problem([[1.8e9 + k] for k in range(7)], NOISY_Y, powers=(1, 2)))
@example(
    Problem(
        [[1e-30, 1.0], [1.0, 3e-30], [2.0, 0.0], [5e-324, 0.3]], [1e-25, 2.0, 4.0, 0.1]
    )
)
@example(Problem([[3.0**k] for k in range(7)], NOISY_Y, powers=(-9, -1)))
@example(Problem([[300 + k / 7] for k in range(7)], NOISY_Y, powers=(-2, -1, 1)))
@example(Problem([[-1_700_000_000 - k] for k in range(7)], NOISY_Y, powers=(-1, 1)))
@example(Problem([[1e300], [2e300], [4e300]], [1e200, 3e200, 2e200]))
@example(Problem([[1e-160], [2e-160], [4e-160]], [1e-170, 3e-170, 2e-170]))
@example(Problem([[3.0]], [6.0], intercept=False))
@example(Problem([[3.0, 1.0]], [6.0], ridge=1))
@example(Problem([[1e20]] * 3, [1, 2, 6], ridge=1))
def test_normal_equation_returns_rounded_exact_solution(problem):
    """Without this property, a solver that always raised would satisfy the next."""
    model = problem.fit(normal_equation)
    assert is_exact(problem, model.theta)
    assert problem.is_accurate(model)


@given(ill_conditioned_problems())
@example(
    Problem([[1e300], [2e300], [4e300]], [1e-300, 3e-300, 2e-300])
)  # the slope underflows
@example(Problem([[1e-200], [2e-200], [4e-200]], [1e-300, 3e-300, 2e-300], powers=(2,)))
@example(Problem([[177827941003892.28]] * 8, [0] * 7 + [1], ridge=1, powers=(1, 2)))
@example(
    Problem([[5], [-6], [7], [-7], [-3], [4]], [5, -6, 7, -7, -3, 4], powers=(1, 2, 3))
)
def test_normal_equation_is_exact_or_raises_when_ill_conditioned(problem):
    model = try_fit(problem, normal_equation)
    assert model is None or (
        is_exact(problem, model.theta) and problem.is_accurate(model)
    )


@given(well_conditioned_problems(units=100, offsets=0), powers_of_ten(-10, -2))
def test_normal_equation_is_exact_on_nearly_collinear_columns(problem, perturbation):
    """The new column equals the first, except in row 0."""
    size = max(abs(row[0]) for row in problem.X)
    X = [
        [*row, row[0] + perturbation * size * (i == 0)]
        for i, row in enumerate(problem.X * 2)
    ]
    problem = problem._replace(X=X, y=problem.y * 2, ridge=0)
    model = problem.fit(normal_equation)
    assert is_exact(problem, model.theta) and problem.is_accurate(model)
    assert redundant_features(X, intercept=problem.intercept) == []


@pytest.mark.parametrize("powers", [(1,), (1, 2)])
def test_normal_equation_ignores_row_order_and_repetition(powers):
    X = [[k % 7 - 3.1, k * k % 11 / 3] for k in range(77)]
    y = [5 + 2 * a - b + k % 2 for k, (a, b) in enumerate(X)]
    theta = normal_equation(X, y, powers=powers).theta
    assert normal_equation(X[::-1] * 120, y[::-1] * 120, powers=powers).theta == theta


@given(
    well_conditioned_problems(), st.sampled_from(["standard", "range"]), st.booleans()
)
def test_descent_converges_in_each_slope(problem, scaling, momentum):
    model = problem.fit(gradient_descent, scaling=scaling, momentum=momentum)
    assert (
        model.converged
        and are_slopes_accurate(problem, model)
        and problem.is_accurate(model)
    )


@given(
    well_conditioned_problems(units=0, offsets=0),
    st.sampled_from(["max", None]),
    st.booleans(),
)
def test_descent_converges_without_centring(problem, scaling, momentum):
    model = problem.fit(gradient_descent, scaling=scaling, momentum=momentum)
    assert are_slopes_accurate(problem, model) and problem.is_accurate(model)


@given(well_conditioned_problems(units=100, offsets=13))
@example(Problem([[1.0], [2.0], [4.0]], [0.1, 0.1, 0.1]))
@example(Problem([[1.0], [2.0], [4.0]], [0.1, 0.1, 0.1], intercept=False))
@example(Problem([[1.0], [2.0], [4.0]], [0.0, 0.0, 0.0]))
@example(Problem([[0.0], [0.0]], [1.0, 2.0], intercept=False))
@example(Problem([[3.0, 1.0]], [6.0]))
@example(Problem([[1, 2, 3, 5], [2, 0, 1, 1]], [1.0, 4.0]))
@example(Problem([[1e-300], [2e-300], [4e-300]], [1e-200, 3e-200, 2e-200]))
@example(Problem([[1.7e15 + k] for k in range(4)], [5, 8, 11, 15]))
@example(Problem([[17 * 10**17 + k] for k in range(4)], [5, 8, 11, 15]))
@example(Problem([[1, 1], [1, 2], [1, 4]], [1e12, 1e12 + 1, 1e12 + 5], 0, False))
@example(
    Problem([[k] for k in range(1, 21)], NOISY_Y * 2 + NOISY_Y[1:], powers=(1, 2, 3, 4))
)
@example(Problem([[k] for k in range(2000, 2021)], NOISY_Y * 3, powers=(1, 2)))
def test_default_descent_converges_in_any_units(problem):
    assert problem.is_accurate(problem.fit(gradient_descent))


@given(
    ill_conditioned_problems(),
    st.sampled_from(["standard", "standard", "range", "max", None]),
    st.booleans(),
)
@example(
    Problem([[1e12, 7e9], [1e12 + 1, 7e9], [1e12, 7e9 + 1]], [5, 6, 4], 0, False),
    "range",
    False,
)
@example(Problem([[1e15 + k] for k in (0, 5, 9)], [1, 3, 2]), "max", False)
@example(Problem(TIMES, NOISY_Y), None, True)
@example(Problem(TIMES, NOISY_Y, powers=(1, 2)), "standard", True)
@example(
    Problem([[0], [6e76], [6e76], [-3e77]], [-1, 0, 0, -6], powers=(1, 2, 3)),
    None,
    False,
)
@example(Problem([[1e281], [-2e281], [3e281]], [1, 3, 2]), None, True)
def test_descent_is_accurate_if_converged(problem, scaling, momentum):
    """For columns that are dependent to rounding, it does not fit the rounding."""
    model = try_fit(
        problem, gradient_descent, scaling=scaling, momentum=momentum, steps=800
    )
    if model is not None and model.converged:
        assert problem.is_accurate(model) or is_redundant(problem)


@given(well_conditioned_problems(units=3, offsets=7), vectors(4, numbers(3)))
@example(Problem([[1e7 + k * k / 7] for k in range(5)], [1, 5, 2, 4, 3]), [0.09290304])
def test_dependent_column_error_and_hints(problem, weights):
    full_rank = problem._replace(X=problem.X * 2, y=problem.y * 2, ridge=0)
    X = [[*row, weights[0] * row[0]] for row in full_rank.X]
    problem, last = full_rank._replace(X=X), len(X[0]) - 1
    with pytest.raises(SingularMatrixError, match=f"column {last} is.*Delete.*ridge"):
        problem.fit(normal_equation)
    assert redundant_features(X, intercept=problem.intercept) == [last]
    ridged = problem._replace(ridge=compute_std([row[0] for row in X]) ** 2)
    assert ridged.is_accurate(ridged.fit(normal_equation))
    descent_predictions = problem.fit(gradient_descent).predict(X)
    tolerance = 1e-6 * compute_std(full_rank.y) + 8 * ulp(max(map(abs, full_rank.y)))
    assert descent_predictions == pytest.approx(
        full_rank.fit(normal_equation).predict(full_rank.X), rel=0, abs=tolerance
    )


@given(ill_conditioned_problems())
def test_redundant_features_restore_full_rank(problem):
    redundant = redundant_features(problem.X, intercept=problem.intercept)
    X = [[x for j, x in enumerate(row) if j not in redundant] for row in problem.X]
    if X[0] or problem.intercept:
        y = [0] * len(X)
        assert normal_equation(X, y, intercept=problem.intercept).predict(X) == y


def test_coefficient_is_exact_beside_nearly_collinear_columns():
    X = [[0.9, 0.89999999998], [0.9, 0.9], [3e-10, 3.2e-10], [6e-12, 3.6e-11]]
    y = [2.7, 2.7, 9e-10, 1.8000000000000002e-11]
    assert normal_equation(X, y).theta[2] == 7.576573513957357e-16


@given(st.integers(3, 8), st.integers(0, 2**32), st.sampled_from([0, 3, 250]))
@example(14, 0, 0)
def test_packed_products_are_exact(n, seed, max_exponent):
    """With this many rows and columns, the dot products are packed."""
    rng = random.Random(seed)

    def number():
        return (
            rng.choice([-1, 1])
            * rng.uniform(1, 2)
            * 2.0 ** rng.randint(0, max_exponent)
        )

    X = [[number() for _ in range(n)] for _ in range(16)]
    X += [[2.0**max_exponent * (i == j) for j in range(n)] for i in range(n)] + [
        [0] * n
    ]
    problem = Problem(X, [number() for _ in X])
    assert is_exact(problem, problem.fit(normal_equation).theta)


def test_packed_fields_do_not_overflow():
    max_entry = 2**20 - 1
    X = [
        [max_entry * (-1) ** j - (i == j) * (-1) ** j for j in range(6)]
        for i in range(31)
    ]
    problem = Problem(X, [max_entry] * 30 + [max_entry - 1])
    assert is_exact(problem, problem.fit(normal_equation).theta)


def test_rounded_power_is_dependent_to_rounding():
    x = [1e9 + k for k in range(7)]
    for powers in ((1, 0.5), (1, -0.5)):
        with pytest.raises(SingularMatrixError):
            normal_equation(x, NOISY_Y, powers=powers)


def test_normal_equation_is_exact_with_huge_column():
    X = [
        [-5.3e99, -1.5, 0],
        [5.3e99, 1.5, 5.3e99],
        [0, -3, 0],
        [0, 3, 0],
        [-5.3e99, -1.5, -5.3e99],
    ]
    y = [0, 1, 0, 0, 0]
    assert normal_equation(X, y, intercept=False).theta[1] == 0


@pytest.mark.parametrize("outlier", [1e22, 1e30, 10**45, 1e100, 1e300])
@pytest.mark.parametrize(
    "y", [[11.1, 11.9, 13.2, 13.8], [11, 12, 13, 14], [0, 0, 0, 0]]
)
def test_outlier_row_does_not_zero_intercept(y, outlier):
    problem = Problem([[1], [2], [3], [4], [outlier]], [*y, outlier])
    model = problem.fit(normal_equation)
    assert model.theta == [float(t) for t in problem.solve_exactly()]
    rmse = sqrt(
        2
        * reference.cost(
            problem.build_design_matrix(), problem.y, problem.solve_exactly()
        )
    )
    actual = summarize(model, problem.X, problem.y).rmse
    assert actual == pytest.approx(rmse, rel=1e-15, abs=1e-15)


def test_negligible_underflowing_term_is_zero():
    assert normal_equation([0, 1, 2], [5e-324, 1, 2]).theta == [0, 1]
    assert normal_equation([0, 1], [3e-308, 1e-290]).theta[0] == 3e-308
