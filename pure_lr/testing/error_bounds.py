"""Bounds on the absolute error in each entry of a correct float64 result.

They follow from one fact: in any order, a sum of k products errs by at most kε times
the sum of their magnitudes (Higham, Accuracy and Stability of Numerical Algorithms,
section 3.1). They assume that nothing overflows or underflows. The symbols are those of
`reference`, and each function has the name of the result that it bounds. A norm is the
∞-norm unless it is marked.
"""

from __future__ import annotations

import sys
from math import hypot, prod, sqrt

from . import reference
from .arrays import flatten
from .reference import Matrix, Vector

EPSILON = sys.float_info.epsilon
# LAPACK's SVD drops off-diagonal entries up to this relative size (TOL in dbdsqr).
SVD_DEFLATION_TOLERANCE = 50 * EPSILON
# A model may fit by an iteration that it stops itself, so this one is chosen and not
# derived. The targets of its inputs are of the order of 10.
MODEL_TOLERANCE = 1e-4


def _compute_norm(array: Vector | Matrix) -> float:
    return float(reference.norm(array))


def _find_max_abs(array: Vector | Matrix) -> float:
    return max(abs(float(entry)) for entry in flatten(array))


def product(*factors: Vector | Matrix) -> float:
    """Bound u·v, Av, AB or ABC. An inner dimension k gives k terms and k roundings."""
    inner_dimensions = [len(factor) for factor in factors[1:]]
    magnitude = prod(inner_dimensions) * prod(map(_find_max_abs, factors))
    return sum(inner_dimensions) * EPSILON * magnitude


def add(u: Vector, v: Vector) -> float:
    """Bound u + v or u − v. Each entry is rounded once."""
    return EPSILON * (_find_max_abs(u) + _find_max_abs(v))


def scale(c: float, v: Vector) -> float:
    """Bound cv. Each entry is rounded once."""
    return EPSILON * abs(c) * _find_max_abs(v)


def update(theta: Vector, grad: Vector, alpha: float) -> float:
    """Bound θ − α∇J. The product is rounded, and then the difference."""
    return scale(alpha, grad) + add(theta, reference.scale(alpha, grad))


def _bound_elimination_backward_error(n: int) -> float:
    """Each entry meets 2n roundings, and partial pivoting lets it grow 2ⁿ⁻¹-fold."""
    return n * 2.0**n * EPSILON


def _bound_orthogonal_backward_error(m: int, p: int) -> float:
    """Bound Householder QR or an SVD. Each of p reflections takes 4m roundings."""
    return 4 * m * p * EPSILON + SVD_DEFLATION_TOLERANCE


def inverse(A: Matrix) -> float:
    """Bound A⁻¹. Any usual method inverts a perturbed A, and κ magnifies that."""
    n = len(A)
    backward_error = _bound_elimination_backward_error(n)
    backward_error += _bound_orthogonal_backward_error(n, n)
    inverse_norm = _compute_norm(reference.inverse(A))
    condition_number = _compute_norm(A) * inverse_norm
    return backward_error * condition_number * inverse_norm


def solve(A: Matrix, b: Vector) -> float:
    """Bound A⁻¹b. Each entry adds the errors of n entries of A⁻¹, and is rounded."""
    return len(A) * inverse(A) * _find_max_abs(b) + product(reference.inverse(A), b)


def standardize(features: Matrix) -> float:
    """Bound (x − μ) / σ.

    With r = max|x| / σ, μ errs by mεrσ. Even as mean(x²) − μ², σ has a relative error
    of at most 3mεr², and it divides numbers that are at most √m·σ.
    """
    m = len(features)
    columns = reference.transpose(features)
    r = max(_find_max_abs(x) / reference.standard_deviation(x, ddof=0) for x in columns)
    return (m + 2) * EPSILON * (r + 3 * sqrt(m) * r**2)


def _bound_residual_terms(X: Matrix, y: Vector, theta: Vector) -> float:
    """Return a bound on the entries of |X||θ| + |y|."""
    return _compute_norm(X) * _find_max_abs(theta) + _find_max_abs(y)


def errors(X: Matrix, y: Vector, theta: Vector) -> float:
    """Bound Xθ − y. A term meets at most m + 2p + 4 roundings here, in J or in ∇J."""
    rounding_count = len(y) + 2 * len(theta) + 4
    return rounding_count * EPSILON * _bound_residual_terms(X, y, theta)


def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Bound J, a mean of residuals times residuals."""
    return errors(X, y, theta) * _bound_residual_terms(X, y, theta)


def gradient(X: Matrix, y: Vector, theta: Vector) -> float:
    """Bound ∇J, a mean of residuals times entries of X."""
    return errors(X, y, theta) * _find_max_abs(X)


def gradient_descent(
    X: Matrix, y: Vector, theta: Vector, alpha: float, steps: int
) -> float:
    """Bound θ after k steps, if α ≤ 2/λ for every eigenvalue λ of H = XᵀX / m.

    Such a step does not magnify an earlier error, so the errors of the steps add. Along
    an eigenvector, k steps multiply y by |1 − (1 − αλ)ᵏ| / √(mλ) ≤ √(2kα / m). So ‖θ‖₂
    stays under its initial value plus √(2kα)·rms(y). Code that centres y holds θ₀ less
    the mean of y, which adds at most rms(y). The magnitudes of the terms of ∇J sum to
    at most trace(H)·‖θ‖₂ + √trace(H)·rms(y).
    """
    m = len(y)
    trace = hypot(*flatten(X)) ** 2 / m
    y_rms = hypot(*y) / sqrt(m)
    theta_norm = hypot(*theta) + (sqrt(2 * steps * alpha) + 1) * y_rms
    gradient_magnitude = trace * theta_norm + sqrt(trace) * y_rms
    rounding_count = m + len(theta) + 4
    return steps * rounding_count * EPSILON * (theta_norm + alpha * gradient_magnitude)


def normal_equation(X: Matrix, y: Vector) -> float:
    """Bound θ, from the normal equation or from any more accurate method.

    H = XᵀX / m and Xᵀy / m take m roundings, and elimination perturbs H further. κ(H)
    magnifies both. H⁻¹ then multiplies Xᵀy / m, whose entries are under ‖X‖‖y‖.
    """
    H = reference.hessian(X)
    backward_error = len(y) * EPSILON + _bound_elimination_backward_error(len(H))
    inverse_norm = _compute_norm(reference.inverse(H))
    condition_number = _compute_norm(H) * inverse_norm
    theta_magnitude = inverse_norm * _compute_norm(X) * _find_max_abs(y)
    return backward_error * condition_number * theta_magnitude


def fitted_values(X: Matrix, y: Vector) -> float:
    """Bound Xθ, for a θ from a backward stable solver such as Householder QR.

    That θ is exact for data in which y and each column of X have moved by the backward
    error, relative to their own 2-norms (Higham, section 20.2). To first order, Xθ then
    moves by P(Δy − ΔXθ) for a projection P, and by X⁺ᵀΔXᵀr for the residual r. Row j of
    the pseudoinverse X⁺ has the 2-norm √((XᵀX)⁻¹ⱼⱼ). Scaling a column changes nothing.
    """
    theta = reference.normal_equation(X, y)
    residual_norm = hypot(*reference.errors(X, y, theta))
    columns = reference.transpose(X)
    gram_inverse = reference.inverse(reference.matmul(columns, X))
    magnitude = hypot(*y)
    for j, column in enumerate(columns):
        sensitivity = abs(theta[j]) + residual_norm * sqrt(gram_inverse[j][j])
        magnitude += hypot(*column) * sensitivity
    return _bound_orthogonal_backward_error(len(y), len(theta)) * magnitude
