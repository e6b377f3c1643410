from array import array
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import pytest

from pure_lr.testing import PropertyFailure, assert_allclose


def get_failure(actual, expected, **tolerances):
    with pytest.raises(PropertyFailure) as caught:
        assert_allclose(actual, expected, **tolerances)
    return caught.value


@pytest.mark.parametrize(
    "actual", [(1, 2.5), array("d", [1, 2.5]), [Decimal(1), Fraction(5, 2)]], ids=repr
)
def test_assert_allclose_accepts_any_sequence_of_numbers(actual):
    assert_allclose(actual, [1, 2.5])
    assert get_failure(actual, [1, 2]).index == (1,)


@pytest.mark.extras
def test_assert_allclose_accepts_arrays_and_their_scalars():
    import numpy as np
    import pandas as pd

    rows = [[1, 2], [3, 4]]
    for convert in (np.array, np.float32, np.longdouble, pd.DataFrame):
        assert_allclose(convert(rows), rows)
        assert_allclose(rows, convert(rows))
    assert_allclose([np.int64(1), np.float32(2), np.array(3.0)], pd.Series([1, 2, 3]))
    assert get_failure(np.ones((2, 1)), [1, 1]).kind == "shape"
    assert get_failure(np.complex128(1 + 1j), 1).kind == "shape"
    assert get_failure(np.float64(nan), 1).kind == "value"


def test_assert_allclose_adds_absolute_and_relative_tolerance():
    assert_allclose(-9.5, -8, rtol=0.125, atol=0.5)
    assert get_failure(-9.75, -8, rtol=0.125, atol=0.5).tolerance == 1.5


def test_assert_allclose_is_exact_by_default():
    assert get_failure(1 / 3, Fraction(1, 3)).tolerance == 0


@pytest.mark.parametrize("value", [nan, inf])
def test_assert_allclose_rejects_nonfinite_entry(value):
    assert get_failure(value, 1, atol=inf).kind == "value"
    assert get_failure(value, value).kind == "value"


def test_assert_allclose_abbreviates_large_arrays():
    message = str(get_failure([0] * 99 + [1], [0] * 100))
    assert "actual: <vector of length 100>" in message
    assert "[99] is 1, not 0" in message


@pytest.mark.parametrize("tolerances", [{"atol": -1}, {"rtol": nan}])
def test_assert_allclose_rejects_invalid_tolerance(tolerances):
    with pytest.raises(ValueError, match="tolerances"):
        assert_allclose(1, 1, **tolerances)


def test_assert_allclose_rejects_nonnumeric_expected_value():
    with pytest.raises(TypeError, match="expected"):
        assert_allclose(None, None)
