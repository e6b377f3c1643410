"""Dependent columns are found and named, even where rounding perturbs them."""

import pytest
from pytest import approx

import pure_lr as lr


def test_constant_column_is_dependent_only_with_intercept():
    X = [[5, 1], [5, 2]]
    assert (lr.redundant_features(X), lr.redundant_features(X, intercept=False)) == (
        [0],
        [],
    )


@pytest.mark.parametrize("x", [[0.1, 0.1, 0.1], [0.3, 0.1 + 0.2, 0.3]])
def test_constant_to_rounding_is_dependent(x):
    with pytest.raises(lr.SingularMatrixError, match="column 0 is constant"):
        lr.normal_equation(x, [1, 2, 4])
    assert lr.normal_equation(x, [1, 2, 4], ridge=1).theta == approx(
        [7 / 3, 0], abs=1e-14
    )
    for ridge in (0, 1):
        assert lr.gradient_descent(x, [1, 2, 4], ridge=ridge).theta == approx(
            [7 / 3, 0], abs=1e-13
        )


def test_unit_conversion_is_dependent():
    with pytest.raises(lr.SingularMatrixError, match="column 1 is.* of column 0"):
        lr.normal_equation(
            [[a, 0.09290304 * a] for a in (1000, 1234, 2750, 3100)], [1, 2, 4, 3]
        )


def test_dependency_is_found_despite_rounding_in_other_columns():
    """Each end is rounded by 1e-7, which is much beside a duration but not
    beside a timestamp."""
    durations = [0.1, 0.7, 0.3, 0.9, 0.2, 0.6]
    X = [[1.8e9 + k * k, 1.8e9 + k * k + d, d] for k, d in enumerate(durations)]
    with pytest.raises(
        lr.SingularMatrixError, match="column 2 is.* of column 0, column 1"
    ):
        lr.normal_equation(X, durations)


def test_dependency_tolerance_covers_15_digit_text():
    for digits, redundant in ((15, [1]), (9, [])):
        X = [
            [a / 7, float(f"{a / 7 * 0.09290304:.{digits}g}")]
            for a in (1000, 1234, 2750, 3100)
        ]
        assert lr.redundant_features(X) == redundant


def test_negligible_ridge_is_rejected():
    with pytest.raises(lr.SingularMatrixError, match="ridge > 1e-80"):
        lr.normal_equation([0.5] * 3, [1, 2, 4], ridge=1e-80)


def test_full_one_hot_encoding_is_dependent():
    X, y = [[1, 0], [1, 0], [0, 1], [0, 1]], [10, 12, 20, 24]
    with pytest.raises(lr.SingularMatrixError, match="column 1 is"):
        lr.normal_equation(X, y)
    assert lr.normal_equation(X, y, ridge=1).theta == approx(
        [33 / 2, -11 / 3, 11 / 3], rel=1e-14, abs=0
    )
    assert lr.gradient_descent(X, y).predict(X) == approx(
        [11, 11, 22, 22], rel=1e-12, abs=0
    )


def test_column_of_ones_is_dependent():
    with pytest.raises(
        lr.SingularMatrixError, match="column 0 .* the intercept is added already"
    ):
        lr.normal_equation([[1, 1], [1, 2], [1, 4]], [1, 2, 3])
