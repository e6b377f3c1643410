"""p-values and intervals, against independently computed values."""

import random

import pytest
from pytest import approx

import pure_lr as lr
from pure_lr.inference import Inference, infer

X, Y = [1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 12]


def fit_and_infer(X, y, level=0.95, **options):
    return infer(lr.normal_equation(X, y, **options), X, y, level)


def test_infer_matches_known_values():
    inference = fit_and_infer(X, Y)
    assert (inference.t_values[1], inference.p_values[1]) == approx(
        (9.341526, 0.00259768), rel=1e-5, abs=0
    )
    assert inference.intervals[1] == approx((1.562595, 3.177405))
    assert (inference.adjusted_r_squared, inference.f_statistic) == approx(
        (0.955686, 87.26411)
    )
    assert inference.f_p_value == approx(inference.p_values[1], rel=1e-14, abs=0)
    assert inference.mean_intervals([6])[0] == approx((10.83214, 16.18786))
    assert inference.prediction_intervals(iter([6]))[0] == approx((9.810004, 17.209996))
    s2 = inference.summary.residual_sd**2
    assert sum(inference.covariance, []) == approx(
        [s2 * k for k in (1.1, -0.3, -0.3, 0.1)]
    )


@pytest.mark.extras
@pytest.mark.parametrize("kind", ["intercept", "origin", "own ones", "all levels"])
@pytest.mark.parametrize("level", [0.5, 0.95])
def test_infer_matches_statsmodels(kind, level):
    import numpy
    from statsmodels.api import OLS

    rng = random.Random(0)
    rows = [[rng.gauss(3, 1) for _ in range(3)] for _ in range(34)]
    y = [1 + a - b / 2 + rng.gauss(0, 1) for a, b, _ in rows[:30]]
    if kind == "own ones":
        rows = [[*row, 1] for row in rows]
    if kind == "all levels":
        rows = [[*row, i % 2, 1 - i % 2] for i, row in enumerate(rows)]
    intercept = kind == "intercept"
    D = numpy.array(lr.design_matrix(rows, intercept=intercept))
    expected_fit = OLS(y, D[:30]).fit()
    new = expected_fit.get_prediction(D[30:])
    inference = fit_and_infer(rows[:30], y, level, intercept=intercept)
    for actual, expected in (
        (inference.covariance, expected_fit.cov_params()),
        (inference.t_values, expected_fit.tvalues),
        (inference.p_values, expected_fit.pvalues),
        (inference.intervals, expected_fit.conf_int(1 - level)),
        (inference.adjusted_r_squared, expected_fit.rsquared_adj),
        (inference.f_statistic, expected_fit.fvalue),
        (inference.f_p_value, expected_fit.f_pvalue),
        (inference.mean_intervals(rows[30:]), new.conf_int(alpha=1 - level)),
        (inference.prediction_intervals(rows[30:]), new.conf_int(True, 1 - level)),
    ):
        numpy.testing.assert_allclose(actual, expected, rtol=1e-9)


@pytest.mark.parametrize("offset", [1_799_000_000, 1.8e9])
def test_intervals_are_shift_invariant(offset):
    x, y = [0, 1, 2, 3, 5, 8, 9], [1, 3, 2, 5, 9, 8, 14]
    near = fit_and_infer(x, y, powers=(1, 2))
    far = fit_and_infer([offset + t for t in x], y, powers=(1, 2))
    for method in ("mean_intervals", "prediction_intervals"):
        actual = getattr(far, method)([offset + 4, offset + 20])
        assert sum(actual, ()) == approx(
            sum(getattr(near, method)([4, 20]), ()), rel=1e-14, abs=0
        )
    assert far.intervals[2] == approx(near.intervals[2], rel=1e-14, abs=0)
    assert far.f_statistic == approx(near.f_statistic, rel=1e-14, abs=0)


def test_infer_requires_standard_errors():
    collinear = [[x, 2 * x] for x in X]
    for model, rows, reason in (
        (lr.normal_equation(X, Y, ridge=1), X, "ridge"),
        (lr.gradient_descent(collinear, Y), collinear, "redundant"),
        (lr.normal_equation(X[:2], Y[:2]), X[:2], "no spare rows"),
        (lr.gradient_descent(X, Y, steps=1, learning_rate=0.1), X, "not the least"),
    ):
        with pytest.raises(lr.RegressionError, match=f"are undefined: .*{reason}"):
            infer(model, rows, Y[: len(rows)])


@pytest.mark.parametrize("level", [0, 1, 95, float("nan")])
def test_level_must_be_between_0_and_1(level):
    with pytest.raises(lr.RegressionError, match="^level "):
        fit_and_infer(X, Y, level)


@pytest.mark.parametrize("y", [[3, 5, 7, 9, 11], [4] * 5, [0] * 5])
def test_perfect_fit_has_no_nan_or_infinity(y):
    inference = fit_and_infer(X, y)
    assert inference.t_values == inference.p_values == [None, None]
    assert inference.f_statistic is inference.f_p_value is None
    assert inference.adjusted_r_squared == (1 if y[0] == 3 else None)
    assert inference.intervals == [(t, t) for t in inference.summary.model.theta]
    assert inference.prediction_intervals([1]) == [(y[0], y[0])]
    assert inference.covariance == [[0, 0], [0, 0]]
    assert "the fit is perfect" in str(inference) and "nan" not in str(inference)


def test_intercept_only_model_has_no_f_statistic():
    inference = fit_and_infer([[]] * 3, [1, 2, 3])
    assert inference.intervals[0] == approx((-0.4841377, 4.4841377))
    assert inference.f_statistic is None and inference.adjusted_r_squared == approx(0)


def test_intervals_agree_across_solvers():
    fit = lr.RunningFit()
    fit.add(X, Y)
    expected = fit_and_infer(X, Y).intervals
    assert Inference(fit.summary()).intervals == expected
    descent = infer(lr.gradient_descent(X, Y), X, Y).intervals
    assert sum(descent, ()) == approx(sum(expected, ()), rel=1e-12, abs=0)


def test_inference_table_fits_100_columns():
    x = [-1e100 * (1e9 + k) / 7 for k in range(200)]
    y = [1e-99 * (k + 1e-9 * (k % 3)) for k in range(200)]
    lines = str(fit_and_infer(x, y, names=["a long name " * 6])).splitlines()
    assert max(map(len, lines)) <= 100 and "<1e-300" in lines[-1]
    assert lines[2] == "a long name " * 6


def test_p_values_ignore_descent_error():
    y = [0.1 * x for x in X]  # the only noise is the rounding
    descent = infer(lr.gradient_descent(X, y), X, y)
    assert (
        descent.p_values == fit_and_infer(X, y).p_values and descent.p_values[0] > 0.05
    )


def test_zero_slope_has_zero_f_statistic():
    inference = fit_and_infer([1, 2, 3], [1, 2, 1])
    assert (
        inference.summary.r_squared,
        inference.f_statistic,
        inference.f_p_value,
    ) == (0, 0, 1)
