"""Hypothesis strategies for small inputs, as lists of floats.

Each meets its premise by construction, without filtering. X includes the column of
ones, and `features` does not.
"""

from __future__ import annotations

from functools import cache
from math import fsum, hypot, inf, sqrt
from operator import mul
from typing import Any, TypeVar

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from . import reference

Vector = list[float]
Matrix = list[Vector]
TrainingSet = tuple[Matrix, Vector]
Array = TypeVar("Array", Vector, Matrix)

MAX_DIMENSION = 4


def scale_array(c: float, array: Array) -> Array:
    """Return the vector or matrix with every entry multiplied by c, in floats."""
    return [
        scale_array(c, item) if isinstance(item, list) else c * item for item in array
    ]


def prepend_ones(features: Matrix) -> Matrix:
    """Return the design matrix X of `features`."""
    return [[1.0, *row] for row in features]


def drop_ones(X: Matrix) -> Matrix:
    """Return the features of the design matrix X."""
    return [row[1:] for row in X]


# Numbers, vectors and matrices


@cache  # building a strategy takes longer than drawing from it
def dimensions() -> SearchStrategy[int]:
    """Lengths from 1 to 4."""
    return st.integers(1, MAX_DIMENSION)


@cache
def magnitudes() -> SearchStrategy[float]:
    """Scale factors from 1e-30 to 1e30, which expose a fixed threshold or a round()."""
    return st.sampled_from([1.0, 1e-9, 1e9, 1e-30, 1e30])


@cache
def numbers(limit: int = 9) -> SearchStrategy[float]:
    """Integers and multiples of 1/97, which floats must round, from −limit to limit."""
    integers = st.integers(-limit, limit).map(float)
    fractions = st.integers(-97 * limit, 97 * limit).map(lambda k: k / 97)
    return integers | fractions


def vectors(
    n: int, elements: SearchStrategy[float] | None = None
) -> SearchStrategy[Vector]:
    """Vectors of length n. The elements are numbers() by default."""
    if elements is None:
        elements = numbers()
    return st.lists(elements, min_size=n, max_size=n)


def matrices(
    m: int, n: int, elements: SearchStrategy[float] | None = None
) -> SearchStrategy[Matrix]:
    """Matrices of m rows and n columns. The elements are numbers() by default."""
    return st.lists(vectors(n, elements), min_size=m, max_size=m)


@st.composite
def conformable_arrays(
    draw: DrawFn, *shapes: str, scales: SearchStrategy[float] | None = None
) -> tuple[Any, ...]:
    """Arrays whose dimensions match where their letters do: ("mn", "n") suits Av.

    Each array is multiplied by its own draw from `scales`.
    """
    sizes = {letter: draw(dimensions()) for letter in sorted(set("".join(shapes)))}
    arrays: list[Vector | Matrix] = []
    for shape in shapes:
        factor = 1.0 if scales is None else draw(scales)
        if len(shape) == 1:
            arrays.append(scale_array(factor, draw(vectors(sizes[shape]))))
        else:
            m, n = (sizes[letter] for letter in shape)
            arrays.append(scale_array(factor, draw(matrices(m, n))))
    return tuple(arrays)


@st.composite
def invertible_matrices(draw: DrawFn, min_size: int = 1) -> Matrix:
    """Diagonally dominant matrices, with the rows shuffled to require pivoting."""
    n = draw(st.integers(min_size, MAX_DIMENSION))
    A = draw(matrices(n, n, numbers() | st.sampled_from([1e-7, 1e-17])))
    for i, row in enumerate(A):
        sign = draw(st.sampled_from([1, -1]))
        row[i] = sign * float(1 + int(2 * sum(map(abs, row))))
    return draw(st.permutations(A))


@st.composite
def singular_matrices(draw: DrawFn) -> Matrix:
    """Square matrices in which one column is an exact multiple of another."""
    A = draw(invertible_matrices(min_size=2))
    multiple = draw(st.sampled_from([1, 0, -1, 0.5]))
    for row in A:
        row[0] = multiple * row[1]
    order = draw(st.permutations(range(len(A))))
    return [[row[j] for j in order] for row in A]


@st.composite
def linear_systems(draw: DrawFn) -> tuple[Matrix, Vector]:
    """An invertible A, and a b of any magnitude."""
    A = draw(invertible_matrices())
    return A, scale_array(draw(magnitudes()), draw(vectors(len(A))))


@st.composite
def nonconstant_vectors(draw: DrawFn, n: int) -> Vector:
    """Vectors of length n ≥ 2 whose second entry exceeds the first by at least 1."""
    v = draw(vectors(n))
    v[1] = v[0] + 1 + abs(v[1])
    return v


@st.composite
def feature_matrices(draw: DrawFn) -> Matrix:
    """Features with σ > 0 in each column, and a magnitude for each column."""
    m = draw(st.integers(2, 5))
    columns = []
    for _ in range(draw(st.integers(1, 3))):
        columns.append(scale_array(draw(magnitudes()), draw(nonconstant_vectors(m))))
    return reference.transpose(columns)


# Training sets


@st.composite
def cost_arguments(
    draw: DrawFn, scales: SearchStrategy[float] | None = None
) -> tuple[Matrix, Vector, Vector]:
    """X of any rank, y and θ. `scales` gives one factor to X, and one to y and θ."""
    m = draw(dimensions())
    n = draw(dimensions())
    x_factor = 1.0 if scales is None else draw(scales)
    y_factor = 1.0 if scales is None else draw(scales)
    X = prepend_ones(scale_array(x_factor, draw(matrices(m, n))))
    y = scale_array(y_factor, draw(vectors(m)))
    return X, y, scale_array(y_factor, draw(vectors(n + 1)))


@st.composite
def training_sets(draw: DrawFn, min_features: int = 1) -> TrainingSet:
    """A well-conditioned X, with up to 3 features from −3 to 3, and y.

    X has full rank, since two rows lie on either side of a centre along each feature.
    """
    n = draw(st.integers(min_features, 3))
    centre = draw(vectors(n, numbers(1)))
    features = []
    for j in range(n):
        for offset in (-2, 2):
            row = list(centre)
            row[j] += offset
            features.append(row)
    features += draw(st.lists(vectors(n, numbers(2)), max_size=3))
    return prepend_ones(features), draw(vectors(len(features)))


@st.composite
def descent_problems(draw: DrawFn) -> tuple[Matrix, Vector, Vector]:
    """X, y and an initial θ. Only y and θ vary in magnitude, so α ≤ 1/28 is stable."""
    X, y = draw(training_sets())
    theta = draw(vectors(len(X[0])))
    factor = draw(magnitudes())
    return X, scale_array(factor, y), scale_array(factor, theta)


@st.composite
def correlated_training_sets(draw: DrawFn, condition_number: float) -> TrainingSet:
    """X and y, where the features have this 2-norm condition number κ ≥ 1.

    There are 2 to 4 features and up to 12 rows. Each feature has μ = 0 and σ = 1, and
    each target is from −1 to 1.
    """
    if not 1 <= condition_number < inf:
        raise ValueError(
            f"condition_number must be finite and at least 1; got {condition_number}"
        )
    n = draw(st.integers(2, 4))
    m = draw(st.integers(n + 1, 12))
    # Make orthonormal columns by Gram-Schmidt. Column j has a 9 in row j and at most 1
    # elsewhere, so it is independent of the ones and of the other columns.
    Q = [[1 / sqrt(m)] * m]
    for j in range(n):
        q = draw(vectors(m, numbers(1)))
        q[j] = 9.0
        for previous in Q:
            projection = fsum(map(mul, q, previous))
            q = [a - projection * b for a, b in zip(q, previous)]
        Q.append(scale_array(1 / hypot(*q), q))
    # Stretch them κ times along their mean: the singular values become κ, 1, …, 1.
    mean = [fsum(row) / n for row in zip(*Q[1:])]
    columns = []
    for q in Q[1:]:
        x = [a + (condition_number - 1) * b for a, b in zip(q, mean)]
        columns.append(scale_array(sqrt(m - 1) / hypot(*x), x))
    return prepend_ones(reference.transpose(columns)), draw(vectors(m, numbers(1)))


@st.composite
def ill_conditioned_training_sets(draw: DrawFn) -> TrainingSet:
    """X with a large offset, mixed scales or nearly collinear columns, and y.

    y is on a plane or near one, since a small residual makes the error bound tight.
    """
    family = draw(st.sampled_from(["offset", "scales", "collinear"]))
    X, noise = draw(training_sets(min_features=2 if family == "collinear" else 1))
    theta = draw(vectors(len(X[0])))
    noise = scale_array(draw(st.sampled_from([0, 1])), noise)
    y = [float(target) for target in reference.add(reference.matvec(X, theta), noise)]
    if family == "offset":
        X = shift_features(X, draw(st.sampled_from([2000, 1e6, 1.7e9])))
    elif family == "scales":
        factors = st.sampled_from([1, 1e3, 1e-3, 1e6, 1e-6, 1e9, 1e-9])
        X = scale_features(X, draw(vectors(len(theta) - 1, factors)))
    else:
        X = make_collinear(X, draw(st.sampled_from([1e-3, 1e-5, 1e-7])))
    return X, y


def shift_features(X: Matrix, offset: float) -> Matrix:
    """Return X with `offset` added to every feature, as in years or timestamps."""
    return prepend_ones([[x + offset for x in row] for row in drop_ones(X)])


def scale_features(X: Matrix, factors: Vector) -> Matrix:
    """Return X with each feature multiplied by its own factor."""
    return prepend_ones([list(map(mul, row, factors)) for row in drop_ones(X)])


def make_collinear(X: Matrix, difference: float) -> Matrix:
    """Return X with the feature x₂ replaced by x₁ + difference·x₂."""
    return [[one, x1, x1 + difference * x2, *rest] for one, x1, x2, *rest in X]
