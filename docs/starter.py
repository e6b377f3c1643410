"""The textbook's functions, with their bodies left out.

Copy this file, fill in any of them, and check it as you go:

    pure-lr check mine.py

A good order is dot, subtract, scale, transpose and matvec. Then write errors, cost,
gradient, update and gradient_descent. The inverse is the hardest, so leave it for last.
You may add helper functions of your own.

A vector is a list of numbers, and a matrix is a list of rows. X is the design matrix,
with a row for each of m examples and x₀ = 1 first. So θ has the intercept first.
Only design_matrix adds the ones: every X that a function is given already has them.
A function must not change its arguments.
"""

Vector = list[float]
Matrix = list[Vector]


def dot(u: Vector, v: Vector) -> float:
    """Return u·v = u₁v₁ + … + uₙvₙ."""
    raise NotImplementedError


def add(u: Vector, v: Vector) -> Vector:
    """Return u + v."""
    raise NotImplementedError


def subtract(u: Vector, v: Vector) -> Vector:
    """Return u − v."""
    raise NotImplementedError


def scale(c: float, v: Vector) -> Vector:
    """Return cv."""
    raise NotImplementedError


def transpose(A: Matrix) -> Matrix:
    """Return Aᵀ, whose rows are the columns of A."""
    raise NotImplementedError


def matvec(A: Matrix, v: Vector) -> Vector:
    """Return Av, whose entry i is (row i of A)·v."""
    raise NotImplementedError


def matmul(A: Matrix, B: Matrix) -> Matrix:
    """Return AB, whose entry i, j is (row i of A)·(column j of B)."""
    raise NotImplementedError


def identity(n: int) -> Matrix:
    """Return the n × n matrix I, for which AI = IA = A."""
    raise NotImplementedError


def inverse(A: Matrix) -> Matrix:
    """Return A⁻¹, or raise ValueError if there is none.

    Rounding can leave a singular matrix a tiny pivot, such as 1e-16 in place of 0, so
    a test for exactly 0 is not enough: you need a tolerance. One that will do is
    to reject a pivot that is under 1e-12 of the largest entry of A.
    """
    raise NotImplementedError


def solve(A: Matrix, b: Vector) -> Vector:
    """Return the x for which Ax = b, which is A⁻¹b."""
    raise NotImplementedError


def design_matrix(features: Matrix) -> Matrix:
    """Return X: each example's features, with x₀ = 1 put first."""
    raise NotImplementedError


def normalize_features(features: Matrix) -> "tuple[Matrix, Vector, Vector]":
    """Return every x as (x − μ) / σ, then each feature's mean μ, then each one's σ.

    For the m values x of one feature, σ = √(Σ(x − μ)² / (m − 1)).
    """
    raise NotImplementedError


def errors(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return Xθ − y: for each example, the hypothesis h(x) = θ·x minus its target."""
    raise NotImplementedError


def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Return J(θ) = Σ(h(x) − y)² / 2m."""
    raise NotImplementedError


def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return ∇J = Xᵀ(Xθ − y) / m, whose entry j is ∂J/∂θⱼ = Σ(h(x) − y)·xⱼ / m."""
    raise NotImplementedError


def update(theta: Vector, grad: Vector, alpha: float) -> Vector:
    """Return θ − α∇J, one step downhill, as a new list."""
    raise NotImplementedError


def gradient_descent(
    X: Matrix, y: Vector, theta: Vector, alpha: float, steps: int
) -> Vector:
    """Return θ after this many steps from the given θ, at the learning rate α."""
    raise NotImplementedError


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """Return θ = (XᵀX)⁻¹Xᵀy, the θ at which ∇J = 0."""
    raise NotImplementedError
