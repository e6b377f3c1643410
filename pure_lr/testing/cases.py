"""Fixed inputs. Each case is a tuple of one function's arguments.

The small cases are integers, on which a wrong formula is easiest to read. The large
cases expose faults that need size, such as a wrong remainder in a blocked loop. Their
entries are pseudorandom, and the same in every run.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from .reference import transpose
from .strategies import (
    Matrix,
    Vector,
    make_collinear,
    prepend_ones,
    scale_array,
    scale_features,
    shift_features,
)

Arguments = tuple[Any, ...]

# Small cases

U = [1.0, 2.0, 3.0]
V = [4.0, 5.0, 7.0]
VECTOR_PAIRS = [(U, V), ([2.0, -3.0], [5.0, 4.0])]
VECTOR_2 = [5.0, 7.0]
VECTOR_3 = [2.0, -1.0, 3.0]
SQUARE_2 = [[4.0, 1.0], [2.0, 3.0]]
OTHER_SQUARE_2 = [[5.0, 6.0], [7.0, 9.0]]
SQUARE_3 = [[5.0, 1.0, -2.0], [3.0, 7.0, 2.0], [-1.0, 4.0, 8.0]]
WIDE = SQUARE_3[:2]
TALL = [[2.0, 1.0], [4.0, -3.0], [5.0, 6.0]]

# These are well conditioned once their rows are swapped.
SMALL_PIVOT_MATRICES = [
    [[pivot, upper], [lower, 1.0]]
    for pivot in (0.0, 1e-7, 1e-17)
    for upper, lower in [(1.0, 1.0), (0.7, -3.0)]
]
# Rounding leaves all but the first a pivot near 1e-16, in place of 0.
SINGULAR_MATRICES = [
    [[0.0]],
    [[0.1, 0.3], [0.3, 0.9]],
    [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]],
    [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]],
]


def _make_problem(features: Matrix, y: Vector, theta: Vector) -> Arguments:
    X = prepend_ones(features)
    return scale_array(1.0, X), scale_array(1.0, y), scale_array(1.0, theta)


# X, y and θ. No two common mistakes give the same result on these, as they can on zeros
# and ones. m differs from p, so the shape of a result identifies it.
UNIVARIATE_PROBLEMS = [
    _make_problem([[1], [2], [4], [-1]], [2, 9, 7, 1], [3, 5]),
    _make_problem([[3], [-2], [1]], [-1, 4, 8], [-2, 3]),
]
MULTIVARIATE_PROBLEMS = [
    _make_problem(
        [[1, 3], [2, -1], [4, 1], [-1, 2], [3, 6]], [2, 3, 7, 1, -2], [2, 5, -3]
    )
]

# Gradient descent converges quickly on these. No column has μ = 0 or σ = 1, which would
# hide a fault in a model's own scaling.
_X1 = [-1.0, 0.0, 2.0, 1.0, -1.0, 2.0, 0.0]
_X2 = [1.0, -2.0, 1.0, -1.0, 0.0, 0.0, 2.0]
_X3 = [1.0, 1.0, 0.0, -1.0, -2.0, 1.0, -1.0]
WELL_SCALED_FEATURES = [
    transpose([_X1[:-1]]),
    transpose([_X1, _X2]),
    transpose([_X1, _X2, _X3]),
]


def _make_fit(y: Vector, new_features: Matrix, *previous_fits: Arguments) -> Arguments:
    features = WELL_SCALED_FEATURES[len(new_features[0]) - 1]
    y = scale_array(1.0, y)
    return features, y, scale_array(1.0, new_features), [*map(list, previous_fits)]


UNIVARIATE_FITS = [_make_fit([1, 5, 9, 2, -1, 8], [[0], [1], [3], [-2]])]
MULTIVARIATE_FITS = [
    _make_fit([3, 8, 4, 9, 0, 6, -2], [[0, 1], [1, 2], [2, -1], [-1, 0]]),
    _make_fit([3, 8, 4, 9, 0, 6, -2], [[0, 1, 2], [2, -1, 1]]),
]
# The second fit has other targets, and the same shape, a larger one or a smaller one.
REFITS = [
    _make_fit([7, 3, -4, 1, 5, -2], [[0], [1]], UNIVARIATE_FITS[0][:2]),
    _make_fit([7, 3, -4, 1, 5, -2, 0], [[0, 1], [1, 2]], UNIVARIATE_FITS[0][:2]),
    _make_fit([7, 3, -4, 1, 5, -2], [[0], [1]], MULTIVARIATE_FITS[0][:2]),
]

# y = 5 + 2x₁ − 3x₂, before X is made ill conditioned.
_X = prepend_ones(WELL_SCALED_FEATURES[1])
_Y = [5 + 2 * x1 - 3 * x2 for _, x1, x2 in _X]
ILL_CONDITIONED_TRAINING_SETS = [
    (prepend_ones([[2021.0], [2022.0], [2023.0]]), [5.0, 8.0, 11.0]),
    (shift_features(_X, 1.7e9), _Y),
    (scale_features(_X, [1e9, 1e-9]), _Y),
    (make_collinear(_X, 1e-7), _Y),
]

# Large cases

# 131 and 1,031 are primes just past a power of two, so every smaller block size leaves
# full blocks and a remainder. 47 leaves a long remainder, and 128 leaves none.
LENGTH = 131
STRICT_LENGTH = 1031
OTHER_LENGTHS = [47, 128]
PRODUCT_DIMENSION = 35
STRICT_PRODUCT_DIMENSION = 67
# An inverse by cofactor expansion takes n! operations, so these default to 6.
INVERSE_SIZES = [5, 6]
STRICT_INVERSE_SIZES = [16, 19]
FEATURE_COUNT = 6
STRICT_FEATURE_COUNT = 11


def _make_matrix(m: int, n: int, seed: int = 0, limit: int = 9) -> Matrix:
    """Return an m × n matrix of nonzero multiples of 1/97, from −limit to limit."""
    # Of its methods, only random() is guaranteed to be the same in every Python.
    random = Random(f"{m} {n} {seed}").random
    rows = [[int((2 * random() - 1) * 97 * limit) for _ in range(n)] for _ in range(m)]
    return [[(k or 1) / 97 for k in row] for row in rows]


def _make_vector(n: int, seed: int = 0) -> Vector:
    return _make_matrix(1, n, seed)[0]


def _make_features(m: int, n: int, seed: int = 0) -> Matrix:
    """Return features with μ near 0.25 and σ near 1.15, like WELL_SCALED_FEATURES."""
    return [[x + 0.25 for x in row] for row in _make_matrix(m, n, seed, limit=2)]


def _list_lengths(strict: bool) -> list[int]:
    lengths = [LENGTH, *OTHER_LENGTHS]
    if strict:
        lengths.append(STRICT_LENGTH)
    return lengths


def _list_matrix_shapes(strict: bool) -> list[tuple[int, int]]:
    shapes = [(PRODUCT_DIMENSION, PRODUCT_DIMENSION)]
    for length in _list_lengths(strict):
        shapes += [(length, 3), (3, length)]
    return shapes


def _list_fit_shapes(strict: bool) -> list[tuple[int, int]]:
    """Return the numbers of rows and features, for code that may invert XᵀX."""
    shapes = [(LENGTH, 1), (LENGTH, FEATURE_COUNT)]
    shapes += [(length, 2) for length in OTHER_LENGTHS]
    if strict:
        shapes += [(LENGTH, STRICT_FEATURE_COUNT), (STRICT_LENGTH, 3)]
    return shapes


def _list_feature_shapes(strict: bool) -> list[tuple[int, int]]:
    """Return the numbers of rows and features, for code that inverts nothing."""
    return [*_list_fit_shapes(strict), (PRODUCT_DIMENSION, PRODUCT_DIMENSION)]


def generate_vector_pairs(strict: bool) -> Iterator[Arguments]:
    for n in _list_lengths(strict):
        yield _make_vector(n), _make_vector(n, seed=1)


def generate_scale_cases(strict: bool) -> Iterator[Arguments]:
    for n in _list_lengths(strict):
        yield -2.7, _make_vector(n)


def generate_update_cases(strict: bool) -> Iterator[Arguments]:
    for theta, grad in generate_vector_pairs(strict):
        yield theta, grad, 0.3


def generate_identity_cases(strict: bool) -> Iterator[Arguments]:
    yield (PRODUCT_DIMENSION,)
    yield (LENGTH,)


def generate_matrices(strict: bool) -> Iterator[Arguments]:
    for m, n in _list_matrix_shapes(strict):
        yield (_make_matrix(m, n),)


def generate_matvec_cases(strict: bool) -> Iterator[Arguments]:
    for m, n in _list_matrix_shapes(strict):
        yield _make_matrix(m, n), _make_vector(n)


def generate_matmul_cases(strict: bool) -> Iterator[Arguments]:
    shapes = [(PRODUCT_DIMENSION,) * 3]
    for length in _list_lengths(strict):
        shapes += [(length, 2, 3), (2, length, 3), (2, 3, length)]
    if strict:
        shapes.append((STRICT_PRODUCT_DIMENSION,) * 3)
    for m, n, p in shapes:
        yield _make_matrix(m, n), _make_matrix(n, p, seed=1)


def _make_invertible_matrix(n: int, background_scale: float) -> Matrix:
    """Return a matrix with a dominant antidiagonal, so that it needs pivoting."""
    A = scale_array(background_scale, _make_matrix(n, n))
    for i, row in enumerate(A):
        row[n - 1 - i] = (-1) ** i * (1 + 2 * sum(map(abs, row)))
    return A


def generate_invertible_matrices(strict: bool) -> Iterator[Arguments]:
    sizes = INVERSE_SIZES + STRICT_INVERSE_SIZES if strict else INVERSE_SIZES
    for n in sizes:
        yield (_make_invertible_matrix(n, background_scale=1),)
    # Here any pivot but the largest loses most of the digits.
    yield (_make_invertible_matrix(sizes[-1], background_scale=2.0**-40),)


def generate_linear_systems(strict: bool) -> Iterator[Arguments]:
    for (A,) in generate_invertible_matrices(strict):
        yield A, _make_vector(len(A))


def generate_feature_matrices(strict: bool) -> Iterator[Arguments]:
    for m, n in _list_feature_shapes(strict):
        yield (_make_features(m, n),)


def generate_cost_cases(strict: bool) -> Iterator[Arguments]:
    for m, n in _list_feature_shapes(strict):
        yield prepend_ones(_make_features(m, n)), _make_vector(m), _make_vector(n + 1)


def generate_descent_cases(strict: bool) -> Iterator[Arguments]:
    for X, y, theta in generate_cost_cases(strict):
        yield X, y, theta, 1 / 64, 3
    # The number of steps is a size too. At this α, θ is still moving at the end.
    X, y, _ = UNIVARIATE_PROBLEMS[0]
    yield X, y, [300.0, 500.0], 1 / 8192, STRICT_LENGTH


def generate_training_sets(strict: bool) -> Iterator[Arguments]:
    for m, n in _list_fit_shapes(strict):
        yield prepend_ones(_make_features(m, n)), _make_vector(m)


def generate_fits(strict: bool) -> Iterator[Arguments]:
    for m, n in _list_fit_shapes(strict):
        yield _make_features(m, n), _make_vector(m), _make_features(m, n, seed=1), []


def generate_refits() -> Iterator[Arguments]:
    """Yield a fit that follows one with more rows, which may linger in a buffer."""
    previous_fit = [_make_features(LENGTH, 1), _make_vector(LENGTH)]
    yield (*UNIVARIATE_FITS[0][:3], [previous_fit])


def generate_stability_cases(strict: bool) -> Iterator[Arguments]:
    """Yield the well-conditioned training sets, and then ill-conditioned ones."""
    yield from generate_training_sets(strict)
    X = prepend_ones(_make_features(LENGTH, 3))
    y = [5 + 2 * x1 - 3 * x2 + x3 for _, x1, x2, x3 in X]
    yield shift_features(X, 1e6), y
    yield shift_features(X, 1.7e9), y
    yield scale_features(X, [1e9, 1, 1e-9]), y
    yield make_collinear(X, 1e-7), y
