"""textbook.py stands alone, is exact on Fractions, and the package runs it."""

import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import pure_lr
from pure_lr import textbook
from pure_lr.testing import reference
from pure_lr.testing.strategies import (
    drop_ones,
    invertible_matrices,
    matrices,
    training_sets,
)

from .problems import Problem, X, Y, compute_std


def test_textbook_runs_when_copied_alone(tmp_path):
    (tmp_path / "copy_of_it.py").write_bytes(Path(textbook.__file__).read_bytes())
    command = [sys.executable, "-S", "-m", "doctest", "copy_of_it.py"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0


@given(training_sets(), invertible_matrices())
def test_textbook_is_exact_on_fractions(data, A):
    D, y = reference.to_fractions(data)
    features = drop_ones(D)
    X = textbook.design_matrix(features)
    theta = textbook.gradient_descent(X, y, [0] * len(X[0]), Fraction(1, 32), 3)
    assert theta == reference.gradient_descent(
        D, y, [0] * len(D[0]), Fraction(1, 32), 3
    )
    assert textbook.cost(X, y, theta) == reference.cost(D, y, theta)
    assert textbook.normal_equation(X, y) == reference.normal_equation(D, y)
    assert textbook.inverse(reference.to_fractions(A)) == reference.inverse(A)


def test_normalize_features_matches_standardize():
    scaled, mu, sigma = textbook.normalize_features([[*row, 5] for row in X])
    assert (mu, sigma) == ([4.4, 40, 5], pytest.approx([9.3**0.5, 1000**0.5, 1]))
    assert (
        textbook.normalize_features([[0.1]] * 3)[0]
        == [[pytest.approx(0, abs=1e-16)]] * 3
    )
    for row, public in zip(scaled, pure_lr.standardize(X)):
        assert row == pytest.approx([*public, 0], rel=1e-15, abs=1e-15)


def test_inverse_condition_threshold():
    """That of [[1, 1], [1, 1 + d]] is about 4/d, and 100 times it must stay
    below 2⁵³."""
    assert textbook.inverse([[1, 1], [1, 1 + 2.0**-43]])[1] == pytest.approx(
        [-(2**43), 2**43], rel=0.01, abs=0
    )
    assert textbook.inverse([[1.0]]) == [[1]]
    tenths = [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]
    for A in ([[1, 1], [1, 1 + 2.0**-45]], tenths):
        with pytest.raises(textbook.SingularMatrixError, match="^A is singular"):
            textbook.inverse(A)


def scale_matrix(A, rows, columns):
    return [[a * r * c for a, c in zip(row, columns)] for row, r in zip(A, rows)]


units = st.lists(st.integers(-30, 30).map(lambda k: 10.0**k), min_size=6, max_size=6)


@st.composite
def sparse_singular_matrices(draw):
    """A product through n − 1 dimensions has a rank below n. Most entries are 0."""
    n = draw(st.integers(2, 6))
    entries = st.just(0) | st.just(0) | st.integers(-30, 30)
    B, C = draw(matrices(n, n - 1, entries)), draw(matrices(n - 1, n, entries))
    return textbook.matmul(B, C)


@given(sparse_singular_matrices(), units, units)
@example([[-11, -24, -27], [7, 0, 0], [2, 0, 0]], [1] * 3, [1] * 3)
def test_inverse_rejects_singular_matrix_in_any_units(A, rows, columns):
    for matrix in (A, scale_matrix(A, rows, columns)):
        with pytest.raises(textbook.SingularMatrixError):
            textbook.inverse(matrix)


@given(units, units)
def test_inverse_accepts_invertible_matrix_in_any_units(rows, columns):
    """Scaled, it has a condition number under 100, so 1e-13 is a few roundings."""
    A = scale_matrix([[2, -1, 1], [1, 3, -1], [-1, 1, 4]], rows, columns)
    for actual, expected in zip(textbook.inverse(A), reference.inverse(A)):
        assert actual == pytest.approx(expected, rel=1e-13, abs=0)


def test_normal_equation_accepts_large_features():
    X = textbook.design_matrix([[5e6], [1e7], [6e7]])
    assert textbook.normal_equation(X, [8, 13, 63]) == pytest.approx([3, 1e-6])


def test_gradient_descent_diverges_at_large_rate():
    assert textbook.gradient_descent([[1]], [1], [0], 3, 10) == [1 - 2**10]


@pytest.mark.parametrize("sumprod", [textbook.sumprod, None])
@pytest.mark.parametrize(
    "call",
    [
        "dot([1], [1, 2])",
        "add([1], [1, 2])",
        "subtract([1], [1, 2])",
        "transpose([[1], [1, 2]])",
        "matmul([[1, 2]], [[1, 2]])",
        "inverse([[1, 2]])",
        "eliminate([[1]], [[1], [2]])",
        "solve([[1]], [1, 2])",
        "cost([[1]], [1, 2], [1])",
        "update([1], [1, 2], 1)",
        "divide_columns([[1]], [1, 2])",
    ],
)
def test_shape_mismatch_raises(call, sumprod, monkeypatch):
    monkeypatch.setattr(
        textbook, "sumprod", sumprod
    )  # before Python 3.12 there is none
    with pytest.raises(
        ValueError, match="^the shapes do not fit: lengths . and .$|same length"
    ):
        eval(call, vars(textbook))
    assert textbook.dot([1, 2], [3, 4]) == 11


def negate_result(function):
    def negate(value):
        return [negate(item) for item in value] if isinstance(value, list) else -value

    return lambda *arguments: negate(function(*arguments))


SQUARE = [[2, 1], [4, 3]]
TALL, WIDE = (X * 9, Y * 9), ([row * 20 for row in X], Y)
CALLS = {
    "dot": [lambda: pure_lr.dot([1], [2])],
    "matmul": [lambda: pure_lr.matmul(SQUARE, SQUARE)],
    "eliminate": [lambda: pure_lr.inverse(SQUARE)],
    "errors": [lambda: pure_lr.normal_equation(X, Y).predict(X)],
    "cost": [
        lambda: pure_lr.cost(X, Y, [0] * 3),
        lambda: pure_lr.gradient_descent(X, Y).history,
    ],
    **dict.fromkeys(
        ["gradient", "update"],
        [
            lambda d=d: pure_lr.gradient_descent(*d, steps=9).theta
            for d in ((X, Y), TALL, WIDE)
        ],
    ),
}


@pytest.mark.parametrize(
    ("name", "call"), [(name, c) for name in CALLS for c in CALLS[name]]
)
def test_public_function_calls_textbook(name, call, monkeypatch):
    expected = call()
    monkeypatch.setattr(textbook, name, negate_result(getattr(textbook, name)))
    try:
        actual = call()
    except (ValueError, TypeError):
        actual = None
    assert actual != expected


def test_inverse_is_exact_with_one_fraction():
    A = [[3, 1], [1, Fraction(2, 7)]]
    assert textbook.inverse(A) == reference.inverse(A)
    assert textbook.eliminate([[3]], [[Fraction(1)]]) == [[Fraction(1, 3)]]


def compute_worst_error(x, y, degree):
    """Return the largest prediction error over σ(y), or None if the fit raises."""
    powers = range(1, degree + 1)
    D = textbook.design_matrix([[value**k for k in powers] for value in x])
    try:
        theta = textbook.normal_equation(D, y)
    except textbook.SingularMatrixError:
        return None
    expected = Problem([[value] for value in x], y, powers=powers).predict_exactly()
    errors = reference.subtract(textbook.matvec(D, theta), expected)
    return reference.norm(errors) / compute_std(y)


@pytest.mark.parametrize("degree", [1, 2, 3, 4, 5])
def test_normal_equation_is_accurate_or_raises(degree):
    """κ(XᵀX) grows as (offset / range)^(2·degree), so these offsets reach κ = 1e16."""
    rng = random.Random(degree)
    errors = []
    for _ in range(100):
        m = rng.choice([degree + 2, 12, 30, 200])
        step = rng.choice([1, 60, 0.1])
        offset = round(step * m * 10 ** rng.uniform(-1, 8 / degree))
        y_offset = rng.choice([0, 1e3, 1e6])
        x = [offset + step * i for i in range(m)]
        y = [y_offset + 3 * i / m + rng.gauss(0, 1) for i in range(m)]
        errors.append(compute_worst_error(x, y, degree))
    solved = [error for error in errors if error is not None]
    assert max(solved) <= 0.01
    assert 20 <= len(solved) < len(errors)


def test_normal_equation_on_years_and_timestamps_is_accurate_or_raises():
    y = [1012, 1015, 1013, 1014, 1016]
    timestamps = [1_799_000_000 + 60 * i for i in range(30)]
    assert (compute_worst_error(range(2020, 2025), y, 2) or 0) <= 0.01
    assert (compute_worst_error(timestamps, y * 6, 1) or 0) <= 0.01
    assert compute_worst_error(range(1995, 2025), y * 6, 2) <= 0.01


def test_solve_has_small_residual_for_ill_conditioned_matrix():
    """Multiplying by the inverse would leave a residual near κε, which is 1e-5 here."""
    A = [[1 / (i + j + 1) for j in range(9)] for i in range(9)]
    b = textbook.matvec(A, [1] * 9)
    residual = reference.subtract(reference.matvec(A, textbook.solve(A, b)), b)
    assert reference.norm(residual) < 1e-13


@given(sparse_singular_matrices(), units, units)
def test_solve_rejects_singular_matrix_in_any_units(A, rows, columns):
    A = scale_matrix(A, rows, columns)
    with pytest.raises(textbook.SingularMatrixError):
        textbook.solve(A, [sum(row) for row in A])


def test_check_condition_tightens_with_row_count():
    """κ is about 4·2³⁶, and 100·m·κ must stay below 2⁵³: that allows m up to 327."""
    XtX = [[1, 1], [1, 1 + 2.0**-36]]
    textbook.check_condition(XtX, 300)
    with pytest.raises(textbook.SingularMatrixError, match="^X'X is singular"):
        textbook.check_condition(XtX, 350)
