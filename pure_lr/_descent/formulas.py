"""X, h, J and ∇J: textbook.py's formulas, for raw features and any θ."""

from .. import textbook
from .._regression.design import DesignMatrix
from .._regression.features import validate_training_features
from .._regression.terms import LINEAR_POWERS, validate_theta
from .._utils.typing import DataLike, Matrix, Powers, Vector
from .._utils.validation import call_checking_overflow, to_floats, validate_ridge
from .objective import compute_ridge_penalty


def design_matrix(
    X: DataLike, *, powers: Powers = LINEAR_POWERS, intercept: bool = True
) -> Matrix:
    """Return the course's X: a row for each example, with x₀ = 1 and then the terms.

    >>> design_matrix([4, 9], powers=(1, 0.5))
    [[1.0, 4.0, 2.0], [1.0, 9.0, 3.0]]
    """
    return [to_floats(row) for row in _build_design(X, powers, intercept).get_rows()]


def predict(
    X: DataLike,
    theta: DataLike,
    *,
    powers: Powers = LINEAR_POWERS,
    intercept: bool = True,
) -> Vector:
    """Return h(x) for each row.

    >>> predict([1, 2], [10, 3])  # 10 + 3x
    [13.0, 16.0]
    """
    design = _build_design(X, powers, intercept)
    theta = validate_theta("theta", theta, design.terms)
    return call_checking_overflow("h(x)", textbook.matvec, design.get_rows(), theta)


def cost(
    X: DataLike,
    y: DataLike,
    theta: DataLike,
    *,
    powers: Powers = LINEAR_POWERS,
    ridge: float = 0.0,
    intercept: bool = True,
) -> float:
    """Return J(θ) = (Σ(h(x) − y)² + λ Σⱼ≥₁ θⱼ²) / 2m.

    >>> cost([1, 2], [2, 4], [0, 0])  # (4 + 16) / (2·2)
    5.0
    """
    design = _build_design(X, powers, intercept)
    y = design.validate_targets(y)
    theta = validate_theta("theta", theta, design.terms)
    J = textbook.cost(design.get_rows(), y, theta)
    penalty, _ = compute_ridge_penalty(theta, _get_penalties(design, ridge))
    return call_checking_overflow("J", float, J + penalty)


def gradient(
    X: DataLike,
    y: DataLike,
    theta: DataLike,
    *,
    powers: Powers = LINEAR_POWERS,
    ridge: float = 0.0,
    intercept: bool = True,
) -> Vector:
    """Return ∇J = (Xᵀ(Xθ − y) + λLθ) / m, where L is the identity with 0 for θ₀.

    >>> gradient([1, 2], [2, 4], [0, 0])  # (-2 - 4) / 2 and (-2·1 - 4·2) / 2
    [-3.0, -5.0]
    """
    design = _build_design(X, powers, intercept)
    y = design.validate_targets(y)
    theta = validate_theta("theta", theta, design.terms)
    cost_gradient = textbook.gradient(design.get_rows(), y, theta)
    _, penalty_gradient = compute_ridge_penalty(theta, _get_penalties(design, ridge))
    return call_checking_overflow(
        "the gradient", textbook.add, cost_gradient, penalty_gradient
    )


def _build_design(X: DataLike, powers: Powers, intercept: bool) -> DesignMatrix:
    return DesignMatrix(*validate_training_features(X, powers, intercept, None))


def _get_penalties(design: DesignMatrix, ridge: float) -> Vector:
    """Return λ/m for each slope, and 0 for θ₀."""
    penalty = validate_ridge(ridge) / design.row_count
    return design.terms.prepend_intercept(0.0, [penalty] * len(design.terms.pairs))
