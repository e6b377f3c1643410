"""A printed equation has enough digits to reproduce the model's predictions."""

import re
from fractions import Fraction
from math import sin, sqrt

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

import pure_lr as lr

from ..problems import Y, parametrize_solver


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 2, 3, 4])
def test_equation_reproduces_predictions(degree, intercept):
    years = range(1960, 2021)
    ppm = [316 + 0.8 * (t - 1960) + 0.013 * (t - 1960) ** 2 + sin(t) for t in years]
    model = lr.normal_equation(
        years, ppm, powers=range(1, degree + 1), intercept=intercept
    )
    formula = str(model).removeprefix("h(x) = ").replace("^", "**")
    assert [eval(formula, {"x1": t}) for t in years] == approx(
        model.predict(years), rel=1e-8, abs=0
    )
    assert all(
        text in str(lr.summarize(model, years, ppm)) for text in model.coefficients()
    )


@parametrize_solver
def test_equation_includes_names_and_powers(solver):
    x = [1, 4, 9, 16]
    model = solver(
        x, [-2 + 3 * v - 5 * sqrt(v) for v in x], powers=(1, 0.5), names=["size"]
    )
    assert model.predict([25]) == approx([48], rel=1e-10, abs=0)
    assert str(model) == "h(x) = -2 + 3*size - 5*size^0.5"
    assert repr(solver([1, 2], [3, 6], intercept=False)) == "<Model h(x) = 3*x1>"
    assert str(solver([0, 4], [0.5, 1.5])) == "h(x) = 0.5 + 0.25*x1"
    assert str(solver([0, 4], [0, 0])) == "h(x) = 0 + 0*x1"


def evaluate_equation_exactly(model, x):
    formula = str(model).removeprefix("h(x) = ").split("  (")[0].replace("^", "**")
    formula = re.sub(r"(?<![x*\d])\d[\d.]*(e[-+]\d+)?", r"F('\g<0>')", formula)
    return [float(eval(formula, {"F": Fraction, "x1": value})) for value in x]


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_equation_digits_grow_with_cancellation(degree):
    x, y = [1_700_000_000 + 100 * i for i in range(5)], [1, 4, 2, 8, 5]
    model = lr.normal_equation(x, y, powers=range(1, degree + 1))
    assert evaluate_equation_exactly(model, x) == approx(model.predict(x), abs=1e-8)
    warning = "  (floats have too few digits to work this out: use predict)"
    assert str(model).endswith(warning) == (degree > 1)


def test_labels_show_all_digits_of_power():
    model = lr.normal_equation([1, 8, 27, 64], Y[:4], powers=(1 / 3, -2))
    assert model.labels == ["intercept", "x1^0.3333333333333333", "x1^-2"]


@given(st.floats(1e-280, 1e280), st.sampled_from([1, -1]))
@example(9.99999999996, 1)
@example(0.0001, 1)
@example(0.00001, 1)
@example(1e10, 1)
@example(2.0**40, 1)
@example(123456789.5, 1)
@example(1234567891.0, -1)
def test_coefficients_match_general_format(size, sign):
    model = lr.normal_equation([1], [sign * size], intercept=False)
    assert model.coefficients() == [f"{sign * size:.10g}"]
