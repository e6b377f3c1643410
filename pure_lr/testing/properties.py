"""The properties. Each takes an Implementation and one input, and raises on failure.

The first two apply to any FunctionSpec. The others are theorems of the course. A
failure quotes the first paragraph of the docstring, which therefore is ASCII and has
the form `actual = expected`.
"""

from __future__ import annotations

from math import ceil, hypot, log

from . import error_bounds, reference
from .assertions import PropertyFailure, assert_allclose, find_mismatch
from .runner import Implementation, select_main_result
from .specs import SPECS, FunctionSpec
from .strategies import Matrix, Vector, drop_ones

# The distance of a converged θ from the minimum, relative to its initial distance.
CONVERGENCE_RTOL = 1e-9


def matches_reference(
    spec: FunctionSpec, implementation: Implementation, *arguments: object
) -> None:
    """The result is within the error bound of the exact result."""
    try:
        result = implementation.call(spec.name, *arguments)
    except PropertyFailure as failure:
        if failure.kind == "exception":
            failure.expected = spec.reference(*arguments)
        raise
    spec.assert_correct(arguments, select_main_result(spec, arguments, result))


def preserves_arguments(
    spec: FunctionSpec, implementation: Implementation, *arguments: object
) -> None:
    """The arguments are unchanged after the call."""
    _, copies = implementation.call_on_copies(spec.name, *arguments)
    for parameter, before, after in zip(spec.parameters, arguments, copies):
        if after == before or parameter in spec.mutable_parameters:
            continue
        reason = f"{spec.name} modified its argument {parameter}"
        failure = PropertyFailure(
            "mutation", reason, before, after, parameter=parameter
        )
        if mismatch := find_mismatch(after, before):
            failure.index = mismatch.index
        raise spec.attach_call(failure, arguments)


# Products


def is_associative(
    implementation: Implementation, A: Matrix, B: Matrix, C: Matrix
) -> None:
    """(AB)C = A(BC).

    Both sides sum the same triple products.
    """
    matmul = implementation.matmul
    tolerance = 2 * error_bounds.product(A, B, C)
    assert_allclose(matmul(matmul(A, B), C), matmul(A, matmul(B, C)), atol=tolerance)


def is_distributive(
    implementation: Implementation, A: Matrix, B: Matrix, C: Matrix
) -> None:
    """A(B + C) = AB + AC.

    Each entry of AB is linear in B. Each side has its products' errors and one sum's.
    """
    matmul = implementation.matmul
    left = matmul(A, [[b + c for b, c in zip(u, v)] for u, v in zip(B, C)])
    right = list(map(reference.add, matmul(A, B), matmul(A, C)))
    tolerance = 2 * (error_bounds.product(A, B) + error_bounds.product(A, C))
    assert_allclose(left, right, atol=tolerance)


def has_identity_element(implementation: Implementation, A: Matrix) -> None:
    """AI = IA = A.

    This is exact, since a product with 0 or 1 is not rounded.
    """
    assert_allclose(implementation.matmul(A, implementation.identity(len(A[0]))), A)
    assert_allclose(implementation.matmul(implementation.identity(len(A)), A), A)


def transposes_in_reverse_order(
    implementation: Implementation, A: Matrix, B: Matrix
) -> None:
    """(AB)' = B'A'.

    Row i of A is column i of Aᵀ.
    """
    matmul = implementation.matmul
    transpose = implementation.transpose
    left = transpose(matmul(A, B))
    right = matmul(transpose(B), transpose(A))
    assert_allclose(left, right, atol=2 * error_bounds.product(A, B))


# The inverse


def multiplies_to_identity(implementation: Implementation, A: Matrix) -> None:
    """A inverse(A) = inverse(A) A = I.

    Multiplying by A magnifies an error by at most n‖A‖.
    """
    B = implementation.inverse(A)
    identity = reference.identity(len(A))
    tolerance = len(A) * reference.norm(A) * error_bounds.inverse(A)
    assert_allclose(reference.matmul(A, B), identity, atol=tolerance)
    assert_allclose(reference.matmul(B, A), identity, atol=tolerance)


def rejects_singular_matrix(implementation: Implementation, A: Matrix) -> None:
    """inverse(A) raises ValueError for a singular A.

    A maps some v ≠ 0 to 0, and no matrix maps 0 back to v.
    """
    try:
        result, _ = implementation.call_on_copies("inverse", A)
    except PropertyFailure as failure:
        if isinstance(failure.__cause__, ValueError):
            return
        failure.reason += "; for a singular matrix it must raise ValueError"
        raise
    reason = "inverse must raise ValueError, since A is singular to working precision"
    no_exception = PropertyFailure("no_exception", reason, actual=result)
    raise SPECS["inverse"].attach_call(no_exception, (A,))


# Feature scaling


def returns_its_statistics(implementation: Implementation, features: Matrix) -> None:
    """mu + sigma * z = x, for each column.

    So the μ and σ that are returned are the ones to scale a new example by.
    """
    Z, mu, sigma = implementation.normalize_features(features)
    relative_tolerance = 2 * error_bounds.standardize(features)
    for j, x in enumerate(reference.transpose(features)):
        restored = [mu[j] + sigma[j] * row[j] for row in Z]
        tolerance = relative_tolerance * reference.standard_deviation(x)
        assert_allclose(restored, x, atol=tolerance)


# The cost and its gradient


def is_derivative_of_cost(
    implementation: Implementation, X: Matrix, y: Vector, theta: Vector
) -> None:
    """gradient(X, y, theta) = the central differences of cost(X, y, theta).

    J is quadratic, so a central difference is exact, even with a step of 1.
    """
    cost = implementation.cost
    differences = []
    difference_error = 0.0
    for j in range(len(theta)):
        above = list(theta)
        above[j] += 1
        below = list(theta)
        below[j] -= 1
        differences.append((cost(X, y, above) - cost(X, y, below)) / 2)
        error = error_bounds.cost(X, y, above) + error_bounds.cost(X, y, below)
        difference_error = max(difference_error, error)
    tolerance = difference_error + error_bounds.gradient(X, y, theta)
    assert_allclose(implementation.gradient(X, y, theta), differences, atol=tolerance)


# The solvers


def run_to_convergence(
    implementation: Implementation, X: Matrix, y: Vector, theta: Vector
) -> tuple[Vector, float]:
    """Return θ from a long descent, and a bound on its distance from the minimum.

    No eigenvalue of H exceeds its trace or is below 1/‖H⁻¹‖. So at α = 1/trace(H), each
    step multiplies the distance by at most 1 − α/‖H⁻¹‖.
    """
    H = reference.hessian(X)
    alpha = 1 / float(sum(H[j][j] for j in range(len(H))))
    inverse_norm = reference.norm(reference.inverse(H))
    steps = ceil(-log(CONVERGENCE_RTOL) * inverse_norm / alpha)
    initial_distance = hypot(*reference.normal_equation(X, y)) + hypot(*theta)
    rounding_error = error_bounds.gradient_descent(X, y, theta, alpha, steps)
    result = implementation.gradient_descent(X, y, theta, alpha, steps)
    return result, CONVERGENCE_RTOL * initial_distance + rounding_error


def converges_to_minimum(
    implementation: Implementation, X: Matrix, y: Vector, theta: Vector
) -> None:
    """theta after a long descent at alpha = m / trace(X'X) = the least-squares theta.

    J is strictly convex, so descent reaches its one minimum from any initial θ.
    """
    actual, tolerance = run_to_convergence(implementation, X, y, theta)
    assert_allclose(actual, reference.normal_equation(X, y), atol=tolerance)


def agrees_with_normal_equation(
    implementation: Implementation, X: Matrix, y: Vector, theta: Vector
) -> None:
    """theta after a long descent at alpha = m / trace(X'X) = normal_equation(X, y).

    One iterates towards ∇J = 0, and the other solves for it.
    """
    expected = implementation.normal_equation(X, y)
    actual, tolerance = run_to_convergence(implementation, X, y, theta)
    tolerance += error_bounds.normal_equation(X, y)
    assert_allclose(actual, expected, atol=tolerance)


def has_orthogonal_residual(
    implementation: Implementation, X: Matrix, y: Vector
) -> None:
    """X'(X theta - y) / m = 0.

    This is the normal equation itself. An error e in θ changes the left side by He.
    """
    theta = implementation.normal_equation(X, y)
    hessian_norm = reference.norm(reference.hessian(X))
    tolerance = hessian_norm * error_bounds.normal_equation(X, y)
    assert_allclose(reference.gradient(X, y, theta), [0] * len(theta), atol=tolerance)


def is_backward_stable(implementation: Implementation, X: Matrix, y: Vector) -> None:
    """X theta = the exact fitted values, to the accuracy of Householder QR. Forming
    X'X loses that accuracy, and so does a cutoff for small singular values.

    θ itself is too sensitive to rounding to be compared, but Xθ is not.
    """
    actual = reference.matvec(X, implementation.normal_equation(X, y))
    expected = reference.matvec(X, reference.normal_equation(X, y))
    assert_allclose(actual, expected, atol=error_bounds.fitted_values(X, y))


def has_backward_stable_fit(
    implementation: Implementation, X: Matrix, y: Vector
) -> None:
    """fitted values = the exact ones, to the accuracy of Householder QR. Forming X'X
    loses that accuracy, and so does a cutoff for small singular values.

    The bound also covers the p roundings of each prediction.
    """
    features = drop_ones(X)
    actual = implementation.model(features, y, features, [])
    expected = reference.fit_predict(features, y, features)
    assert_allclose(actual, expected, atol=error_bounds.fitted_values(X, y))
