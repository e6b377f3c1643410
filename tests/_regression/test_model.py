"""A model's predictions, residuals and score."""

from math import sqrt

import pytest
from pytest import approx

import pure_lr as lr

from ..problems import X, Y


@pytest.mark.parametrize("offset", [0, 10**12])
def test_predict_handles_many_blocks(offset):
    x, y = [offset + k for k in range(9000)], [3 + 2 * k for k in range(9000)]
    assert lr.normal_equation(x[:9], y[:9]).predict(x) == y


def test_cancellation_is_term_size_over_std():
    model = lr.normal_equation([1, 7], [-3, 3])  # h(x) = −4 + x
    assert (
        model.cancellation == approx(sqrt(4**2 + (1 + 49) / 2) / 3)
        and model.learning_rate is None
    )
    for constant in (0.1, 0.3, 0.7, 1 / 3, 1e9 / 7):  # σ(y) = 0, so |y| is the scale
        assert lr.normal_equation(X, [constant] * 5).cancellation == approx(1)
        assert lr.gradient_descent(X, [constant] * 5).predict(X) == [constant] * 5


@pytest.mark.parametrize("x", [[1, 2, 4], [1e9 + 1, 1e9 + 2, 1e9 + 4]])
def test_predict_uses_edited_theta(x):
    model = lr.normal_equation(x, [3 + 2 * v for v in [1, 2, 4]])
    model.theta[0] = 100
    assert (
        model.predict([0, 1])
        == lr.Model.from_dict(model.to_dict()).predict([0, 1])
        == [100, 102]
    )
    assert str(model).replace(".0", "") == "h(x) = 100 + 2*x1"
    model.theta = [1, -1]
    assert model.predict([5]) == [-4]


def test_score_is_r_squared():
    model = lr.normal_equation([0, 1], [0, 1])
    assert model.score([0, 1, 2], [0, 1, 5]) == approx(1 - 9 / 14)


def test_residuals_are_exact_under_cancellation():
    x, y = [10**18 + k for k in range(3)], [10**18, 10**18 + 3, 10**18]
    assert lr.normal_equation(x, y).residuals(x, y) == [-1, 2, -1]
    assert str(lr.normal_equation([0, 1], [0, 1]).residuals([2], [2])) == "[0.0]"


def test_model_properties_return_copies():
    model = lr.normal_equation(X, Y, names=["a", "b"], intercept=False)
    before = model.to_dict()
    for items in (model.names, model.powers[0], model.slopes, model.to_dict()["names"]):
        items.clear()
    assert model.to_dict() == before and not model.intercept


@pytest.mark.parametrize("start", [1_700_000_000 * 10**9, 10**12, 10**60])
@pytest.mark.parametrize("blocks", [1, 300])
def test_residuals_are_exact_beside_large_y(start, blocks):
    x = [start + i * (start // 170) for i in range(4)] * blocks
    residuals = [20, -20, -20, 20] * blocks
    y = lr.add(x, residuals)
    assert lr.normal_equation(x, y).residuals(x, y) == residuals


def test_predict_recomputes_only_cancelling_rows():
    model = lr.normal_equation([1, 4, 7], [0, 1, 2])  # h(x) = (x − 1) / 3
    x = [4.1, 1 + 2**-40, 7.3, 1, 5.9] * 300
    in_floats = lr.predict(x, model.theta)
    expected = [in_floats[0], 2**-40 / 3, in_floats[2], 0, in_floats[4]] * 300
    assert model.predict(x) == expected


def test_residuals_are_zero_for_perfect_fit():
    x, y = [1, 4, 7], [0, 1, 2]
    assert lr.normal_equation(x, y).residuals(x, y) == [0, 0, 0]
