"""Regression problems for the tests: one small, and two strategies."""

from collections import namedtuple
from fractions import Fraction
from math import sqrt, ulp

import pytest
from hypothesis import strategies as st

import pure_lr
from pure_lr.testing import reference
from pure_lr.testing.strategies import numbers, vectors

X = [[1, 20], [2, 10], [4, 50], [7, 30], [8, 90]]
Y = [3, 1, 7, 9, 12]
parametrize_solver = pytest.mark.parametrize(
    "solver", [pure_lr.normal_equation, pure_lr.gradient_descent]
)


class Problem(
    namedtuple("Problem", "X y ridge intercept powers", defaults=(0, True, (1,)))
):
    def fit(self, solver, **options):
        options.update(ridge=self.ridge, intercept=self.intercept, powers=self.powers)
        return solver(self.X, self.y, **options)

    def build_design_matrix(self):
        return reference.design_matrix(self.X, self.intercept, self.powers)

    def solve_exactly(self):
        D = self.build_design_matrix()
        return reference.normal_equation(D, self.y, self.ridge, self.intercept)

    def predict_exactly(self):
        return reference.matvec(self.build_design_matrix(), self.solve_exactly())

    def is_accurate(self, model):
        """Return True if each prediction is within 1e-6·σ(y), plus 8 ulps of y.

        For a constant y and no intercept, |y| takes the place of σ(y).
        """
        max_y = max(map(abs, self.y))
        scale = compute_std(self.y) or (0 if self.intercept else max_y)
        tolerance = 1e-6 * scale + 8 * ulp(max_y)
        pairs = zip(model.predict(self.X), self.predict_exactly())
        return all(abs(Fraction(a) - b) <= tolerance for a, b in pairs)


def compute_std(values):
    """Return the population σ, without overflow or underflow."""
    mean = reference.mean(values)
    deviations = [Fraction(value) - mean for value in values]
    scale = max(map(abs, deviations))
    if scale == 0:
        return 0
    return float(scale) * sqrt(sum((d / scale) ** 2 for d in deviations) / len(values))


@st.composite
def powers_of_ten(draw, low, high):
    exponents = st.just(0) | st.integers(4 * low, 4 * high)
    return 10 ** (draw(exponents) / 4)


@st.composite
def well_conditioned_problems(draw, units=6, offsets=9):
    """Points on the axes make the columns independent. Each column is then mixed with
    half of the previous one, shifted and rescaled. Without an intercept a shift would
    make the columns nearly parallel, so there is none."""
    n = draw(st.integers(1, 4))
    intercept = draw(st.booleans())
    Z = [[sign * (i == j) for j in range(n)] for i in range(n) for sign in (-3.0, 3.0)]
    Z += draw(st.lists(vectors(n, numbers(2)), max_size=6))
    Z = [[z + (row[j - 1] / 2 if j else 0) for j, z in enumerate(row)] for row in Z]
    slopes = draw(vectors(n))
    noise = draw(st.sampled_from([1, 0, 1e-6, 100]))
    y = [float(reference.dot(row, slopes)) + noise * draw(numbers(1)) for row in Z]

    def shift_and_scale(column):
        offset = draw(powers_of_ten(0, offsets)) * draw(st.integers(-1, 1)) * intercept
        unit = draw(powers_of_ten(-units, units))
        return [(value + offset) * unit for value in column]

    X = reference.transpose([shift_and_scale(column) for column in zip(*Z)])
    ridge = draw(st.sampled_from([0, 0, 0.1, 10]))
    return Problem(X, shift_and_scale(y), ridge, intercept)


@st.composite
def ill_conditioned_problems(draw):
    """Any shape, near collinearity, huge offsets, extreme units, perfect fits and
    constant columns."""
    m = draw(st.integers(1, 9))
    n = draw(st.integers(1, 3))
    Z = [draw(vectors(m)) for _ in range(n)]
    if n > 1 and draw(st.booleans()):
        multiple = draw(numbers())
        perturbation = draw(powers_of_ten(-18, 0))
        Z[-1] = [multiple * a + perturbation * b for a, b in zip(Z[0], Z[-1])]
    slopes = draw(vectors(n))
    noise = draw(st.sampled_from([1, 0, 1e-9]))
    y = [float(reference.dot(row, slopes)) + noise * draw(numbers()) for row in zip(*Z)]

    def shift_and_scale(column):
        offset = draw(st.just(0) | powers_of_ten(0, 17))
        unit = draw(powers_of_ten(-100, 100))
        return [(value + offset) * unit for value in column]

    X = reference.transpose(list(map(shift_and_scale, Z)))
    ridge = draw(st.just(0) | st.just(0) | powers_of_ten(-30, 30))
    powers = draw(st.sampled_from([(1,), (1,), (1,), (1, 2), (2,), (1, 2, 3)]))
    intercept = draw(st.sampled_from([True, True, False]))
    return Problem(X, shift_and_scale(y), ridge, intercept, powers)
