"""The course's own exercise, and NIST's certified values."""

import pytest
from pytest import approx

from pure_lr import (
    cost,
    gradient_descent,
    normal_equation,
    redundant_features,
    standardize,
    summarize,
    textbook,
)

from . import nist

pytestmark = pytest.mark.data


def load_course_data(data_directory, name):
    lines = (data_directory / "course" / name).read_text().split()
    rows = [list(map(float, line.split(","))) for line in lines]
    return [row[:-1] for row in rows], [row[-1] for row in rows]


def test_course_food_trucks(reference_data):
    X, y = load_course_data(reference_data, "ex1data1.txt")
    assert round(cost(X, y, [0, 0]), 4) == 32.0727
    assert round(cost(X, y, [-1, 2]), 4) == 54.2425
    model = gradient_descent(X, y, learning_rate=0.01, steps=1500, scaling=None)
    assert [round(t, 4) for t in model.theta] == [-3.6303, 1.1664]
    assert model.history[-1] == approx(4.483388256587726, rel=1e-12, abs=0)
    assert not model.converged


def test_course_houses_after_400_steps(reference_data):
    X, y = load_course_data(reference_data, "ex1data2.txt")
    model = gradient_descent(
        standardize(X), y, learning_rate=0.01, steps=400, scaling=None
    )
    assert [round(t) for t in model.theta] == [334302, 100087, 3674]


@pytest.mark.parametrize("solver", [normal_equation, gradient_descent])
def test_course_house_price_prediction(reference_data, solver):
    (price,) = solver(*load_course_data(reference_data, "ex1data2.txt")).predict(
        [[1650, 3]]
    )
    assert round(price, 2) == 293_081.46


def test_textbook_fits_quadratic_in_area(reference_data):
    X, y = load_course_data(reference_data, "ex1data2.txt")
    D = textbook.design_matrix([[area, area**2] for area, _ in X])
    expected = [65108.45, 140.2153, -0.00113006]
    assert textbook.normal_equation(D, y) == approx(expected, rel=1e-5, abs=0)


@pytest.mark.parametrize("name", nist.NAMES)
def test_nist_certified_values(reference_data, name):
    X, y, options, certified = nist.load_dataset(reference_data, name)
    model = normal_equation(X, y, **options)
    assert nist.count_correct_digits(model.theta, certified["theta"]) >= 13
    assert model.theta == [float(t) for t in nist.fit_exactly(X, y, **options)]
    summary = summarize(model, X, y)
    assert (
        nist.count_correct_digits(summary.standard_errors, certified["standard_errors"])
        >= 12
    )
    assert (
        nist.count_correct_digits([summary.r_squared], [certified["r_squared"]]) >= 12
    )
    assert (
        nist.count_correct_digits([summary.residual_sd], [certified["residual_sd"]])
        >= 12
    )
    repeated = normal_equation(X[::-1] * 20, y[::-1] * 20, **options)
    assert nist.count_correct_digits(repeated.theta, certified["theta"]) >= 13


def test_nist_filip_has_full_rank(reference_data):
    X = nist.load_dataset(reference_data, "Filip")[0]
    assert redundant_features([[x**p for p in range(1, 11)] for (x,) in X]) == []
