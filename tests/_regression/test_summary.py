"""R², the residuals' size and the standard errors, and when each is undefined."""

from math import sin, sqrt

from hypothesis import example, given
from pytest import approx

import pure_lr as lr
from pure_lr.testing import reference

from ..problems import Problem, X, Y, compute_std, well_conditioned_problems


@given(well_conditioned_problems(units=50))
@example(Problem([[1], [2], [4]], [1e15, 1e15, 1e15 + 1]))
@example(
    Problem([[2000 + k] for k in range(7)], [1, 3, 2, 5, 9, 8, 14], powers=(1, 2, 3))
)
def test_summary_matches_exact_arithmetic(problem):
    problem = problem._replace(X=problem.X * 2, y=problem.y * 2, ridge=0)
    model, D, y = (
        problem.fit(lr.normal_equation),
        problem.build_design_matrix(),
        reference.to_fractions(problem.y),
    )
    summary = lr.summarize(model, problem.X, problem.y)
    rss, df = (
        2 * len(y) * reference.cost(D, y, problem.solve_exactly()),
        len(y) - len(D[0]),
    )
    # A residual under 1e-22 of y counts as a perfect fit.
    sd = sqrt(rss / df)
    assert summary.residual_sd == approx(sd, rel=1e-15, abs=1e-21 * max(map(abs, y)))
    assert summary.rmse == approx(
        sd * sqrt(df / len(y)), rel=1e-12, abs=1e-12 * (compute_std(y) or abs(y[0]))
    )
    inverse = reference.inverse(reference.matmul(reference.transpose(D), D))
    errors = [summary.residual_sd * sqrt(row[j]) for j, row in enumerate(inverse)]
    assert summary.standard_errors == approx(errors, rel=1e-15, abs=0)
    total = sum((v - sum(y) / len(y) * summary.is_centred) ** 2 for v in y)
    assert summary.r_squared == (approx(1 - rss / total, abs=1e-11) if total else None)


def test_r_squared_is_centred_with_constant_term():
    x, y = [1, 2, 3, 4], [101, 99, 102, 100]
    model = lr.normal_equation(x, y, intercept=False)
    summary = lr.summarize(model, x, y)
    assert model.score(x, y) == approx(-1346.7) and summary.r_squared == approx(
        0.8332, abs=1e-4
    )
    assert "\nR^2 (uncentred: about 0, not about the mean) = 0.83323\n" in str(summary)
    # The column space of each contains the ones.
    for D in (lr.design_matrix(x), [[1, 0], [0, 1], [0, 1], [1, 0]]):
        model = lr.normal_equation(D, y, intercept=False)
        assert model.score(D, y) == 0
        assert "\nR^2 = 0\n" in str(lr.summarize(model, D, y))


def test_residual_sd_uses_rank():
    X, y = [[1, 2], [2, 4], [3, 6], [4, 8]], [1, 3, 2, 5]
    assert lr.summarize(lr.gradient_descent(X, y), X, y).residual_sd == approx(
        sqrt(2.7 / 2)
    )
    model = lr.normal_equation(X, y, ridge=9)
    assert lr.summarize(model, X, y).residual_sd == approx(
        sqrt(8 * lr.cost(X, y, model.theta))
    )


def test_residual_sd_requires_ridge_minimizer():
    model = lr.normal_equation(X, Y, ridge=50)
    model.theta = lr.normal_equation(X, Y).theta
    assert lr.summarize(model, X, Y).residual_sd is None


def test_summary_on_test_set_has_no_standard_errors():
    summary = lr.summarize(
        lr.normal_equation([0, 1], [0, 1]), [0, 1, 2, 3], [3, 1, 2, 7]
    )
    assert (summary.rmse, summary.residual_sd, summary.standard_errors) == (
        2.5,
        None,
        None,
    )
    slope, r_squared, rmse = str(summary).splitlines()[2:5]
    assert slope.split() == ["x1", "1", "undefined"]
    assert (r_squared, rmse) == ("R^2 = -0.204819", "RMSE = 2.5")


def test_notes_explain_undefined_statistics():
    def undefined(model, X, y):
        summary = lr.summarize(model, X, y)
        keys = ("r_squared", "residual_sd", "standard_errors")
        assert {key for key in keys if getattr(summary, key) is None} == set(
            summary.notes
        )
        assert all(
            f"undefined ({reason})" in str(summary) for reason in summary.notes.values()
        )
        assert str(summary).isascii()
        return summary.notes

    both, collinear = ["residual_sd", "standard_errors"], [[a, 2 * a] for a, _ in X]
    wide = [[sin(i * j) for j in range(40)] for i in range(5)]
    assert undefined(lr.gradient_descent(X, Y), X, Y) == {}
    assert undefined(lr.normal_equation(X[:4], Y[:4]), X[:4], Y[:4]) == {}
    assert undefined(lr.normal_equation(X, [5] * 5), X, [5] * 5) == {
        "r_squared": "y is constant"
    }
    for model, rows, keys, reason in (
        (
            lr.normal_equation(X[:3], Y[:3]),
            X[:3],
            both,
            "no spare rows: 3 rows for 3 coefficients",
        ),
        (
            lr.gradient_descent(X, Y, steps=20),
            X,
            both,
            "theta is not the least-squares fit to these rows",
        ),
        (lr.gradient_descent(wide, Y), wide, both, "there are too many terms"),
        (
            lr.normal_equation(X, Y, ridge=1),
            X,
            both[1:],
            "ridge biases theta, so the usual formula fails",
        ),
        (
            lr.gradient_descent(collinear, Y),
            collinear,
            both[1:],
            "X'X has no inverse: features are redundant",
        ),
    ):
        assert undefined(model, rows, Y[: len(rows)]) == dict.fromkeys(keys, reason)


def test_perfect_fit_has_zero_residual_sd():
    x = [k + 100 for k in (1, 2, 4, 7, 8, 13, 14)]
    for unit in (2.0**-300, 1, 3, 7, 11, 2.0**300):
        y = [unit * (1 + v + v * v) for v in x]
        summary = lr.summarize(lr.normal_equation(x, y, powers=(1, 2)), x, y)
        assert (summary.residual_sd, summary.standard_errors) == (0, [0, 0, 0])


def test_summary_of_many_terms_has_rmse_and_r_squared():
    wide = [[sin(i * j) for j in range(40)] for i in range(3)]
    for intercept, tss in ((True, 14), (False, 41)):
        model = lr.gradient_descent(wide, [1, 2, 6], steps=0, intercept=intercept)
        summary = lr.summarize(model, wide, [1, 2, 6])
        assert summary.rmse == approx(sqrt(41 / 3)) and summary.is_centred == intercept
        assert summary.r_squared == approx(1 - 41 / tss)


def test_rmse_is_accurate_beside_huge_y():
    x, y = [1, 2, 3, 4, 1e30], [2.1, 3.9, 6.2, 7.8, 2e30]
    summary = lr.summarize(lr.normal_equation(x, y), x, y)
    assert (summary.rmse, summary.residual_sd) == approx((sqrt(0.1 / 5), sqrt(0.1 / 3)))


def test_perfect_fit_survives_cancellation():
    x, y = [1_799_000_000 + 7 * k for k in range(7)], [k * k for k in range(7)]
    summary = lr.summarize(lr.normal_equation(x, y, powers=(1, 2)), x, y)
    assert (summary.rmse, summary.residual_sd, summary.r_squared) == (0, 0, 1)


def test_summary_table_aligns_and_wraps_long_names():
    model = lr.normal_equation(X, Y, names=["a" * 69, "b" * 70])
    header, intercept, a, b, b_figures = str(lr.summarize(model, X, Y)).splitlines()[:5]
    assert [len(line) for line in (header, intercept, a, b_figures)] == [100] * 4
    assert a.startswith("a" * 69 + "  ") and b == "b" * 70
    assert b_figures.split()[0] == model.coefficients()[2]
