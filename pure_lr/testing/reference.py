"""The exact result of each function, on Fractions.

Arguments may hold ints, floats or Fractions. A float stands for its exact binary value.

    u, v, b   vectors      X          an m × p design matrix, which includes the ones
    A, B      matrices     features   the same rows without the ones
    c         a number     y, theta   the m targets, and the p coefficients

Long computations run on ints over a common denominator, since every operation on a
Fraction takes a greatest common divisor.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm, sqrt
from numbers import Integral
from operator import mul
from typing import TypeVar, Union

Number = Union[float, Fraction]
Vector = Sequence[Number]
Matrix = Sequence[Vector]
Array = Union[Number, Sequence["Array"]]
ExactVector = list[Fraction]
ExactMatrix = list[ExactVector]
Entry = TypeVar("Entry")


def _to_ratio(number: Number) -> tuple[int, int]:
    if isinstance(number, Integral):  # NumPy's fixed-width ints would overflow
        return int(number), 1
    return number.as_integer_ratio()


def _to_fraction(number: Number) -> Fraction:
    return Fraction(*_to_ratio(number))


def _clear_denominators(v: Iterable[Number]) -> tuple[list[int], int]:
    """Return the ints n and the least positive int d for which v = n / d."""
    ratios = [_to_ratio(entry) for entry in v]
    common = lcm(*[q for _, q in ratios])
    return [p * (common // q) for p, q in ratios], common


def _check_same_length(u: Sequence[object], v: Sequence[object]) -> None:
    if len(u) != len(v):
        raise ValueError(f"the shapes do not match: lengths {len(u)} and {len(v)}")


def to_fractions(array: Array) -> Array:
    """Return a number, vector or matrix with every entry as a Fraction."""
    if isinstance(array, Iterable):
        return [to_fractions(item) for item in array]
    return _to_fraction(array)


# Vectors and matrices


def dot(u: Vector, v: Vector) -> Fraction:
    """Return u·v."""
    return matvec([u], v)[0]


def add(u: Vector, v: Vector) -> ExactVector:
    """Return u + v."""
    _check_same_length(u, v)
    return [_to_fraction(a) + _to_fraction(b) for a, b in zip(u, v)]


def subtract(u: Vector, v: Vector) -> ExactVector:
    """Return u − v."""
    return add(u, scale(-1, v))


def scale(c: Number, v: Vector) -> ExactVector:
    """Return cv."""
    factor = _to_fraction(c)
    return [factor * _to_fraction(entry) for entry in v]


def transpose(A: Sequence[Sequence[Entry]]) -> list[list[Entry]]:
    """Return Aᵀ. The entries keep their type."""
    for row in A:
        _check_same_length(row, A[0])
    return [list(column) for column in zip(*A)]


def matvec(A: Matrix, v: Vector) -> ExactVector:
    """Return Av."""
    return [row[0] for row in matmul(A, [[entry] for entry in v])]


def matmul(A: Matrix, B: Matrix) -> ExactMatrix:
    """Return AB."""
    columns = [_clear_denominators(column) for column in transpose(B)]
    product = []
    for row in A:
        _check_same_length(row, B)
        u, c = _clear_denominators(row)
        product.append([Fraction(sum(map(mul, u, v)), c * d) for v, d in columns])
    return product


def identity(n: int) -> ExactMatrix:
    """Return the n × n identity matrix."""
    return [[Fraction(i == j) for j in range(n)] for i in range(n)]


def norm(array: Vector | Matrix) -> Fraction:
    """Return the ∞-norm: a vector's largest |entry|, or a matrix's largest row sum."""
    row_sums = []
    for item in array:
        row = item if isinstance(item, Iterable) else [item]
        numerators, denominator = _clear_denominators(row)
        row_sums.append(Fraction(sum(map(abs, numerators)), denominator))
    return max(row_sums)


# Linear systems


def _solve_system(A: Matrix, B: Matrix) -> tuple[ExactMatrix, int]:
    """Return a solution of AZ = B whose free rows are 0, and the rank of a square A.

    This is fraction-free elimination (Bareiss, 1968). Every intermediate entry is a
    minor of [A | B], so the division by the previous pivot has no remainder.
    """
    _check_same_length(A, B)
    for coefficients in A:
        _check_same_length(coefficients, A)
    n = len(A)
    rows = [_clear_denominators([*a, *b])[0] for a, b in zip(A, B)]
    pivot_rows: dict[int, int] = {}  # by column
    previous_pivot = 1
    for j in range(n):
        unused_rows = (i for i in range(n) if i not in pivot_rows.values())
        k = next((i for i in unused_rows if rows[i][j]), None)
        if k is None:
            continue
        pivot_rows[j] = k
        pivot = rows[k][j]
        for i, row in enumerate(rows):
            if i != k:
                pairs = zip(row, rows[k])
                rows[i] = [(pivot * a - row[j] * b) // previous_pivot for a, b in pairs]
        previous_pivot = pivot
    solution = [[Fraction(0)] * len(B[0]) for _ in range(n)]
    for j, k in pivot_rows.items():
        solution[j] = [Fraction(entry, rows[k][j]) for entry in rows[k][n:]]
    return solution, len(pivot_rows)


def is_singular(A: Matrix) -> bool:
    """Return True if the square matrix A has no inverse, in exact arithmetic."""
    _, rank = _solve_system(A, [[] for _ in A])
    return rank < len(A)


def inverse(A: Matrix) -> ExactMatrix:
    """Return A⁻¹, or raise ValueError if A is exactly singular."""
    A_inverse, rank = _solve_system(A, identity(len(A)))
    if rank < len(A):
        raise ValueError(f"A is singular: it has {len(A)} rows and rank {rank}")
    return A_inverse


def solve(A: Matrix, b: Vector) -> ExactVector:
    """Return the x for which Ax = b, or raise ValueError if A is exactly singular."""
    return matvec(inverse(A), b)


def condition_number(A: Matrix) -> Fraction:
    """Return κ = ‖A‖‖A⁻¹‖, in the ∞-norm."""
    return norm(A) * norm(inverse(A))


# Features


def design_matrix(
    features: Matrix, intercept: bool = True, powers: Sequence[int] = (1,)
) -> ExactMatrix:
    """Return X: a 1 if there is an intercept, and then the powers of each feature."""
    ones = [Fraction(1)] if intercept else []
    return [
        ones + [_to_fraction(x) ** k for x in row for k in powers] for row in features
    ]


def mean(v: Vector) -> Fraction:
    """Return μ = Σx / m."""
    return dot(v, [1] * len(v)) / len(v)


def standard_deviation(v: Vector, ddof: int = 1) -> Fraction:
    """Return σ = √(Σ(x − μ)² / (m − ddof)). The square root is rounded to a float."""
    deviations = subtract(v, [mean(v)] * len(v))
    return Fraction(sqrt(dot(deviations, deviations) / (len(v) - ddof)))


def standardize(features: Matrix, ddof: int = 1) -> ExactMatrix:
    """Return (x − μ) / σ for each column: the first result of normalize_features."""
    columns = []
    for column in transpose(features):
        deviations = subtract(column, [mean(column)] * len(column))
        columns.append(scale(1 / standard_deviation(column, ddof), deviations))
    return transpose(columns)


# Linear regression


def errors(X: Matrix, y: Vector, theta: Vector) -> ExactVector:
    """Return Xθ − y."""
    return subtract(matvec(X, theta), y)


def cost(X: Matrix, y: Vector, theta: Vector) -> Fraction:
    """Return J(θ) = ‖Xθ − y‖² / 2m."""
    e = errors(X, y, theta)
    return dot(e, e) / (2 * len(y))


def gradient(X: Matrix, y: Vector, theta: Vector) -> ExactVector:
    """Return ∇J = Xᵀ(Xθ − y) / m."""
    return scale(Fraction(1, len(y)), matvec(transpose(X), errors(X, y, theta)))


def hessian(X: Matrix) -> ExactMatrix:
    """Return H = XᵀX / m, the matrix of J's second derivatives."""
    return [scale(Fraction(1, len(X)), row) for row in matmul(transpose(X), X)]


def update(theta: Vector, grad: Vector, alpha: Number) -> ExactVector:
    """Return θ − α∇J."""
    return subtract(theta, scale(alpha, grad))


def gradient_descent(
    X: Matrix, y: Vector, theta: Vector, alpha: Number, steps: int
) -> ExactVector:
    """Return θ after `steps` updates.

    ∇J(θ) = Hθ + ∇J(0), so a step is one product: θ := [I − αH | −α∇J(0)] [θ, 1].
    """
    p = len(theta)
    gradient_at_zero = gradient(X, y, [0] * p)
    entries = []
    for unit_row, hessian_row, g in zip(identity(p), hessian(X), gradient_at_zero):
        entries += update([*unit_row, 0], [*hessian_row, g], alpha)
    flat, step_denominator = _clear_denominators(entries)
    step_matrix = [flat[i : i + p + 1] for i in range(0, len(flat), p + 1)]

    numerators, denominator = _clear_denominators(theta)
    for _ in range(steps):
        extended = [*numerators, denominator]
        numerators = [sum(map(mul, row, extended)) for row in step_matrix]
        denominator *= step_denominator
    return [Fraction(numerator, denominator) for numerator in numerators]


def normal_equation(
    X: Matrix, y: Vector, ridge: Number = 0, intercept: bool = True
) -> ExactVector:
    """Return a θ that minimises ‖Xθ − y‖² + ridge·‖θ‖².

    An intercept θ₀ is not penalised. A column that depends on earlier ones gets 0.
    """
    Xt = transpose(X)
    gram = matmul(Xt, X)
    first_slope = 1 if intercept else 0
    for j in range(first_slope, len(gram)):
        gram[j][j] += _to_fraction(ridge)
    solution, _ = _solve_system(gram, [[entry] for entry in matvec(Xt, y)])
    return [row[0] for row in solution]


def fit_predict(features: Matrix, y: Vector, new_features: Matrix) -> ExactVector:
    """Return the predictions for new_features of the least-squares fit to y."""
    theta = normal_equation(design_matrix(features), y)
    return matvec(design_matrix(new_features), theta)
