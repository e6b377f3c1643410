"""An inverse or a solution has two correct digits, or the call raises."""

import contextlib
import math
import random
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

import pure_lr as lr
from pure_lr.testing import error_bounds, reference
from pure_lr.testing.strategies import invertible_matrices, matrices, vectors

M = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
integers = st.integers(-9, 9)


@given(matrices(3, 3, integers), vectors(3, integers))
def test_inverse_is_exact_with_one_fraction(A, b):
    A[2][1] += Fraction(1, 7)
    if reference.is_singular(A):
        with pytest.raises(lr.SingularMatrixError):
            lr.inverse(A)
    else:
        expected = reference.inverse(A)
        assert lr.inverse(A) == expected
        assert lr.solve(A, b) == reference.matvec(expected, b)
        assert lr.matmul(lr.identity(3), lr.matmul(A, expected)) == lr.identity(3)
        assert list(lr.gauss_jordan_steps(A))[-1] == [
            i + r for i, r in zip(lr.identity(3), expected)
        ]


def test_rational_entries_may_exceed_float_range():
    assert lr.inverse([[Fraction(10**400)]]) == [[Fraction(1, 10**400)]]
    assert lr.dot([10**400], [2]) == 2 * 10**400
    assert lr.solve([[3]], [Fraction(1)]) == [Fraction(1, 3)]
    assert lr.inverse([[Fraction(1, 2), 0.0], [0, True]]) == [[2.0, 0.0], [0.0, 1.0]]


@given(invertible_matrices(), vectors(4))
def test_solve_and_steps_agree_with_inverse(A, b):
    n, expected = len(A), reference.inverse(A)
    tolerance = n * error_bounds.inverse(A) * reference.norm(b)
    assert lr.solve(A, b[:n]) == pytest.approx(
        reference.matvec(expected, b[:n]), rel=0, abs=tolerance
    )
    steps = list(lr.gauss_jordan_steps(A))
    assert len(steps) == n
    for k, M in enumerate(steps, 1):
        assert [row[:k] for row in M] == [row[:k] for row in reference.identity(n)]
    for row, expected_row in zip(steps[-1], expected):
        assert row[n:] == pytest.approx(
            expected_row, rel=0, abs=error_bounds.inverse(A)
        )


@given(
    st.integers(2, 6).flatmap(
        lambda n: st.tuples(matrices(n, n - 1, integers), matrices(n - 1, n, integers))
    )
)
def test_inverse_rejects_rank_deficient_matrix(factors):
    """A product through n − 1 dimensions has rank below n."""
    A = lr.matmul(*factors)
    for function in (
        lr.inverse,
        lambda A: lr.solve(A, A[0]),
        lambda A: list(lr.gauss_jordan_steps(A)),
    ):
        with pytest.raises(lr.SingularMatrixError):
            function(A)


@given(matrices(3, 3), st.integers(8, 18))
def test_inverse_has_two_digits_or_raises(A, digit_count):
    A[2] = [a + b + c / 10**digit_count for a, b, c in zip(*A)]
    try:
        actual = lr.inverse(A)
    except lr.SingularMatrixError:
        assert reference.is_singular(A) or reference.condition_number(A) > 1e10
    else:
        expected = reference.inverse(A)
        assert (
            reference.norm(lr.subtract(actual, expected))
            <= reference.norm(expected) / 100
        )


@given(vectors(3, st.integers(-150, 150)), vectors(3, st.integers(-150, 150)))
@example([0, 0, 0], [-300, 0, 300])
@example([-300, 0, 300], [0, 0, 0])
def test_inverse_is_invariant_to_scaling(rows, columns):
    B = [[2, -1, 1], [1, 3, -1], [-1, 1, 4]]
    A = [[b * 10.0 ** (r + c) for b, c in zip(row, columns)] for row, r in zip(B, rows)]
    for actual, expected in zip(lr.inverse(A), reference.inverse(A)):
        assert actual == pytest.approx(
            expected, rel=error_bounds.inverse(B) * 100, abs=0
        )
    x = lr.solve(A, [10.0**r for r in rows])
    assert x == pytest.approx(
        reference.solve(A, [10.0**r for r in rows]), rel=1e-13, abs=0
    )


def make_wilkinson_matrix(n):
    """On this matrix, partial pivoting doubles the last column at every step."""
    return [
        [1.0 if i == j else -float(j < i) for j in range(n - 1)] + [1.0]
        for i in range(n)
    ]


def test_solve_rejects_element_growth():
    n, rng = 70, random.Random(0)
    A = make_wilkinson_matrix(n)
    with pytest.raises(lr.SingularMatrixError, match="lost its digits"):
        lr.solve(A, [rng.random() for _ in range(n)])
    for row in A:
        row[-1] -= rng.random() / 2
    with pytest.raises(
        lr.SingularMatrixError,
        match="^the elimination of A lost its digits",
    ):
        lr.inverse(A)


def test_solve_has_two_digits_or_raises_under_element_growth():
    rng, solved = random.Random(0), []
    for n in range(44, 60):
        A = make_wilkinson_matrix(n)
        x = [rng.random() for _ in range(n)]
        with contextlib.suppress(lr.SingularMatrixError):
            assert math.dist(lr.solve(A, lr.matvec(A, x)), x) <= 0.01 * math.hypot(*x)
            solved.append(n)
    assert 44 in solved and 59 not in solved


def test_inverse_accepts_largest_floats():
    assert lr.inverse([[1e308, 1e308], [1, 2]])[1] == pytest.approx(
        [-1e-308, 1], rel=1e-15, abs=0
    )


def test_inverse_has_no_negative_zero():
    assert str(lr.inverse([[-2, 0], [0, -4]])) == "[[-0.5, 0.0], [0.0, -0.25]]"
    assert (
        str(list(lr.gauss_jordan_steps([[-2, 0], [0, 1]]))[0][0])
        == "[1.0, 0.0, -0.5, 0.0]"
    )


def make_hilbert_matrix(n, one=1.0):
    return [[one / (i + j + 1) for j in range(n)] for i in range(n)]


@pytest.mark.parametrize(
    "A", [M, lr.scale(0.1, M), lr.scale(1e5 / 7, M), make_hilbert_matrix(14)]
)
def test_inverse_rejects_matrix_singular_to_rounding(A):
    with pytest.raises(lr.SingularMatrixError):
        lr.inverse(A)
    with pytest.raises(lr.SingularMatrixError):
        lr.solve(A, [sum(row) for row in A])


def test_inverse_accepts_badly_scaled_and_hilbert_matrices():
    assert lr.inverse([[1e-20, 0], [0, 1e-20]]) == [[1 / 1e-20, 0], [0, 1 / 1e-20]]
    assert lr.inverse([[1e-10, 0], [0, 1e10]]) == [[1 / 1e-10, 0], [0, 1 / 1e10]]
    for n, error in ((8, 1e-6), (10, 1e-3)):
        for actual, expected in zip(
            lr.inverse(make_hilbert_matrix(n)),
            reference.inverse(make_hilbert_matrix(n, Fraction(1))),
        ):
            assert actual == approx(expected, rel=error, abs=0)


def test_inverse_of_rational_hilbert_matrix_is_exact():
    A = make_hilbert_matrix(14, Fraction(1))
    assert lr.inverse(A) == reference.inverse(A)


def has_two_digits(actual, expected):
    error = reference.norm(lr.subtract(reference.to_fractions(actual), expected))
    return error <= reference.norm(expected) / 100


def test_solve_refines_tiny_column():
    A = [[3e6, 1e-14, 0], [3e9, 0, 0], [1e3, 1e-15, 10]]
    assert lr.solve(A, [0, 0, 1]) == approx([0, 0, 0.1], rel=1e-15, abs=1e-17)
    assert lr.solve(A, [0, 0, 0]) == [0, 0, 0]


def test_solve_avoids_intermediate_underflow():
    x = lr.solve([[1e100, 1e-100], [1e100, 0]], [1e-300, 0])
    assert x == approx([0, 1e-200], rel=1e-15, abs=0)


@pytest.mark.parametrize("decades", [5, 20, 100])
def test_solve_has_two_digits_or_raises_at_any_scale(decades):
    """Where b is a column of A, most of x is 0, so any error there shows."""
    rng, solved = random.Random(decades), 0
    for _ in range(150):
        entries = [
            rng.choice([0, 1, -3]) * 10.0 ** rng.randint(-decades, decades)
            for _ in range(9)
        ]
        A = [entries[:3], entries[3:6], entries[6:]]
        with contextlib.suppress(lr.SingularMatrixError):
            assert has_two_digits(lr.inverse(A), reference.inverse(A))
            assert has_two_digits(lr.solve(A, [row[0] for row in A]), [1, 0, 0])
            solved += 1
    assert solved > 50
