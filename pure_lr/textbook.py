"""Linear regression, as in weeks 1 and 2 of Andrew Ng's Machine Learning course.

A vector is a list of numbers, and a matrix is a list of rows. The numbers may be
floats or Fractions. This file needs no other, so you can copy it alone.

    u, v, b   vectors      X       the design matrix: a row for each of m examples
    A, B, M   matrices     y       the m targets
    c         a number     theta   θ, a coefficient for each column of X

>>> X, y = design_matrix([[0], [2]]), [1, 5]  # two points on the line 1 + 2x
>>> normal_equation(X, y)
[1.0, 2.0]
>>> theta = gradient_descent(X, y, [0, 0], alpha=0.5, steps=200)
>>> [round(t, 9) for t in theta]
[1.0, 2.0]
"""

import math

try:
    from operator import mul
except ImportError:  # MicroPython
    mul = lambda a, b: a * b  # noqa: E731

sumprod = getattr(math, "sumprod", None)  # new in Python 3.12

TYPE_CHECKING = False  # true only for a type checker: Python 3.8 cannot run list[float]
if TYPE_CHECKING:
    Vector = list[float]
    Matrix = list[Vector]
else:
    Vector = Matrix = list


# Vectors and matrices


def check_same_length(u: "Vector | Matrix", v: "Vector | Matrix") -> None:
    """Raise if the lengths differ, which zip and map would hide."""
    if len(u) != len(v):
        raise ValueError("the shapes do not fit: lengths %d and %d" % (len(u), len(v)))


def dot(u: Vector, v: Vector) -> float:
    """Return u·v = u₁v₁ + … + uₙvₙ.

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    if sumprod:  # the two lines below, built in
        return sumprod(u, v)  # type: ignore[no-any-return]
    check_same_length(u, v)
    return sum(map(mul, u, v))  # type: ignore[no-any-return]


def add(u: Vector, v: Vector) -> Vector:
    """Return u + v.

    >>> add([1, 2], [10, 20])
    [11, 22]
    """
    check_same_length(u, v)
    return [u[i] + v[i] for i in range(len(u))]


def subtract(u: Vector, v: Vector) -> Vector:
    """Return u − v.

    >>> subtract([10, 20], [1, 2])
    [9, 18]
    """
    check_same_length(u, v)
    return [u[i] - v[i] for i in range(len(u))]


def scale(c: float, v: Vector) -> Vector:
    """Return cv.

    >>> scale(3, [1, 2])
    [3, 6]
    """
    return [c * entry for entry in v]


def transpose(A: Matrix) -> Matrix:
    """Return Aᵀ, whose rows are the columns of A.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    for row in A:
        check_same_length(row, A[0])
    return [[row[j] for row in A] for j in range(len(A[0]))]


def matvec(A: Matrix, v: Vector) -> Vector:
    """Return Av, whose entry i is (row i of A)·v.

    >>> matvec([[1, 2], [3, 4]], [1, 10])
    [21, 43]
    """
    return [dot(row, v) for row in A]


def matmul(A: Matrix, B: Matrix) -> Matrix:
    """Return AB, whose entry i, j is (row i of A)·(column j of B).

    >>> matmul([[1, 2], [3, 4]], [[0, 1], [1, 0]])
    [[2, 1], [4, 3]]
    """
    columns = transpose(B)
    return [[dot(row, column) for column in columns] for row in A]


def identity(n: int) -> Matrix:
    """Return the n × n matrix I, for which AI = IA = A.

    >>> identity(2)
    [[1, 0], [0, 1]]
    """
    return [[1 if i == j else 0 for j in range(n)] for i in range(n)]


# The cost, and gradient descent


def errors(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return Xθ − y: for each example, the hypothesis h(x) = θ·x minus its target.

    >>> errors([[1, 1], [1, 3]], [2, 6], [0, 1])
    [-1, -3]
    """
    return subtract(matvec(X, theta), y)


def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Return J(θ) = Σ(h(x) − y)² / 2m.

    >>> cost([[1, 1], [1, 3]], [2, 6], [0, 1])  # (1 + 9) / (2·2)
    2.5
    """
    m = len(y)
    e = errors(X, y, theta)
    return dot(e, e) / (2 * m)


def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return ∇J = Xᵀ(Xθ − y) / m, whose entry j is ∂J/∂θⱼ = Σ(h(x) − y)·xⱼ / m.

    >>> gradient([[1, 1], [1, 3]], [2, 6], [0, 1])  # (-1 - 3) / 2, (-1·1 - 3·3) / 2
    [-2.0, -5.0]
    """
    m = len(y)
    e = errors(X, y, theta)
    return [dot(column, e) / m for column in transpose(X)]


def update(theta: Vector, grad: Vector, alpha: float) -> Vector:
    """Return θ − α∇J, one step along −∇J. In this new list, every θⱼ changes at once.

    >>> update([0, 1], [-2, -5], 0.25)
    [0.5, 2.25]
    """
    check_same_length(theta, grad)
    return [theta[j] - alpha * grad[j] for j in range(len(theta))]


def gradient_descent(
    X: Matrix, y: Vector, theta: Vector, alpha: float, steps: int
) -> Vector:
    """Return θ after this many steps from the given θ, at the learning rate α.

    >>> gradient_descent([[1, 1], [1, 3]], [2, 6], [0, 1], alpha=0.25, steps=1)
    [0.5, 2.25]
    """
    for _ in range(steps):
        theta = update(theta, gradient(X, y, theta), alpha)
    return theta


# Features


def design_matrix(features: Matrix) -> Matrix:
    """Return X: each example's features after x₀ = 1, which makes θ₀ the intercept.

    >>> design_matrix([[830, 2], [930, 1]])
    [[1, 830, 2], [1, 930, 1]]
    """
    return [[1] + list(row) for row in features]


def standard_deviation(v: Vector) -> float:
    """Return σ = √(Σ(x − μ)² / (m − 1)), as the course has it, for m values x.

    >>> standard_deviation([10, 20, 30])
    10.0
    """
    m = len(v)
    mu = sum(v) / m
    deviations = subtract(v, [mu] * m)
    variance = dot(deviations, deviations) / (m - 1)
    return variance**0.5  # type: ignore[no-any-return]


def divide_columns(A: Matrix, v: Vector) -> Matrix:
    """Return A with each column j divided by vⱼ.

    >>> divide_columns([[2, 10], [4, 30]], [2, 10])
    [[1.0, 1.0], [2.0, 3.0]]
    """
    check_same_length(A[0], v)
    return [[entry / divisor for entry, divisor in zip(row, v)] for row in A]


def normalize_features(features: Matrix) -> "tuple[Matrix, Vector, Vector]":
    """Return every x as (x − μ) / σ, then each feature's mean μ, and each one's σ.

    Scale a new example by the same μ and σ. A constant feature is divided by 1.

    >>> normalize_features([[10], [20], [30]])
    ([[-1.0], [0.0], [1.0]], [20.0], [10.0])
    """
    columns = transpose(features)
    mu = [sum(v) / len(v) for v in columns]
    sigma = [standard_deviation(v) if max(v) > min(v) else 1 for v in columns]
    centred = [subtract(row, mu) for row in features]
    return divide_columns(centred, sigma), mu, sigma


# The inverse, by Gauss-Jordan elimination


class SingularMatrixError(ValueError):
    """The matrix has no inverse."""


def zero_like(A: Matrix) -> float:
    """Return 0, as a Fraction if A has one. Add it to an int, and 1 / 3 stays exact."""
    return 0 * sum(map(sum, A))


def augment(A: Matrix, B: Matrix) -> Matrix:
    """Return [A | B], for a square A.

    >>> augment([[2, 1], [4, 3]], identity(2))
    [[2, 1, 1, 0], [4, 3, 0, 1]]
    """
    check_same_length(A, B)
    for row in A:
        check_same_length(row, A)
    zero = zero_like(list(A) + list(B))
    return [[entry + zero for entry in list(u) + list(v)] for u, v in zip(A, B)]


def clear_column(M: Matrix, k: int) -> None:
    """Change M by row operations, until its column k is column k of the identity.

    >>> M = [[2, 1, 1, 0], [4, 3, 0, 1]]
    >>> clear_column(M, 0)
    >>> M
    [[1.0, 0.75, 0.0, 0.25], [0.0, -0.5, 1, -0.5]]
    """
    # 1. Partial pivoting: swap up the largest entry. A small pivot amplifies rounding.
    pivot_row = k
    for i in range(k + 1, len(M)):
        if abs(M[i][k]) > abs(M[pivot_row][k]):
            pivot_row = i
    M[k], M[pivot_row] = M[pivot_row], M[k]
    pivot = M[k][k]
    if pivot == 0:
        raise SingularMatrixError("A is singular: column %d has no pivot" % k)
    # 2. Divide its row by this pivot.
    M[k] = [entry / pivot for entry in M[k]]
    # 3. Subtract a multiple of that row from each other row. Its zeros change nothing.
    nonzero = [(j, entry) for j, entry in enumerate(M[k]) if entry]
    for row in M[:k] + M[k + 1 :]:
        multiple = row[k]
        for j, entry in nonzero:
            row[j] = row[j] - multiple * entry


def eliminate(A: Matrix, B: Matrix) -> Matrix:
    """Return A⁻¹B: the row operations that turn A into I turn [A | B] into [I | A⁻¹B].

    >>> eliminate([[2, 1], [4, 3]], [[4], [10]])
    [[1.0], [2.0]]
    """
    n = len(A)
    M = augment(A, B)
    for k in range(n):
        clear_column(M, k)
    return [row[n:] for row in M]


def row_sizes(A: Matrix) -> Vector:
    """Return the largest absolute value in each row, or 1 for a row of zeros.

    >>> row_sizes([[1, -2], [0, 0]])
    [2, 1]
    """
    zero = zero_like(A)
    return [zero + (max(map(abs, row)) or 1) for row in A]


def divide_rows(A: Matrix, v: Vector) -> Matrix:
    """Return A with each row i divided by vᵢ."""
    check_same_length(A, v)
    return [[entry / divisor for entry in row] for row, divisor in zip(A, v)]


def norm(A: Matrix) -> float:
    """Return the ∞-norm ‖A‖, the largest sum of absolute values along a row.

    >>> norm([[1, 2], [3, -4]])
    7
    """
    return max([sum(map(abs, row)) for row in A])


def condition_number(A: Matrix, A_inverse: Matrix) -> float:
    """Return ‖A‖‖A⁻¹‖, the factor by which A can amplify a rounding error.

    Each column is first scaled to a size of 1, so its units have no effect.

    >>> condition_number([[1, 0], [0, 1000]], [[1, 0], [0, 0.001]])
    1.0
    """
    sizes = row_sizes(transpose(A))
    B = divide_columns(A, sizes)
    # Dividing a column of A multiplies that row of its inverse.
    B_inverse = [scale(size, row) for size, row in zip(sizes, A_inverse)]
    return norm(B) * norm(B_inverse)


def is_singular_to_rounding(condition: float) -> bool:
    """Return True if this condition number leaves under two correct digits."""
    # Adding 1 does not change a float above 2/ε. NaN fails the comparison too.
    return not 100 * condition + 1 > 100 * condition


def inverse(A: Matrix) -> Matrix:
    """Return A⁻¹, for which A⁻¹A = I, or raise if A is singular to rounding.

    >>> inverse([[2, 1], [4, 3]])
    [[1.5, -0.5], [-2.0, 1.0]]
    """
    # Scale each row to a size of 1, so that its units do not decide the pivots.
    sizes = row_sizes(A)
    B = divide_rows(A, sizes)
    B_inverse = eliminate(B, identity(len(A)))
    # Rounding can turn a pivot of 0 into 1e-16, which gives a huge, false inverse.
    if is_singular_to_rounding(condition_number(B, B_inverse)):
        raise SingularMatrixError("A is singular to rounding, so it has no inverse")
    # Dividing a row of A multiplied that column of its inverse. Undo that.
    return divide_columns(B_inverse, sizes)


# The normal equation


def solve(A: Matrix, b: Vector) -> Vector:
    """Return the x for which Ax = b, by elimination on [A | b].

    >>> solve([[2, 1], [4, 3]], [4, 10])
    [1.0, 2.0]
    """
    inverse(A)  # only to raise if A is singular: A⁻¹ times b would lose more digits
    sizes = row_sizes(A)
    x = eliminate(divide_rows(A, sizes), divide_rows(transpose([b]), sizes))
    return transpose(x)[0]


def check_condition(XtX: Matrix, m: int) -> None:
    """Raise if XᵀX is singular to rounding. Each entry has up to m rounding errors."""
    B = divide_rows(XtX, row_sizes(XtX))
    if is_singular_to_rounding(m * condition_number(B, inverse(B))):
        raise SingularMatrixError("X'X is singular to rounding; normalize the features")


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """Return θ = (XᵀX)⁻¹Xᵀy, the θ at which ∇J = 0.

    >>> normal_equation([[1, -1], [1, 1]], [2, 6])  # XᵀX = 2I, and Xᵀy = [8, 4]
    [4.0, 2.0]
    """
    Xt = transpose(X)
    XtX = matmul(Xt, X)
    check_condition(XtX, len(y))
    return solve(XtX, matvec(Xt, y))
