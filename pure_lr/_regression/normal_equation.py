"""Least squares by the normal equation, θ = (XᵀX + λL)⁻¹Xᵀy, in extended precision.

X is the m × p design matrix, λ is `ridge`, and L is the identity with 0 for θ₀. The
method forms XᵀX exactly, takes its Cholesky factor R, and back-substitutes in Rθ = c,
where Rᵀc = Xᵀy. The result is the exact θ, rounded once.
See Golub and Van Loan, Matrix Computations, section 5.3.2.
"""

from .._utils.typing import DataLike, Names, Powers, Vector
from .._utils.validation import validate_ridge
from .design import DesignMatrix
from .factorization import (
    SMALL_PROBLEM_MAX_TERMS,
    CholeskyFactor,
    check_term_count,
    factorize_gram_matrix,
)
from .features import validate_training_features
from .gram import GramMatrix, compute_gram_matrix, get_design_indices
from .model import Model, build_model
from .rank import find_dependent_columns
from .terms import LINEAR_POWERS, Terms


def normal_equation(
    X: DataLike,
    y: DataLike,
    *,
    powers: Powers = LINEAR_POWERS,
    ridge: float = 0.0,
    intercept: bool = True,
    names: Names = None,
) -> Model:
    """Return the model that minimizes ‖Xθ − y‖² + λΣθⱼ², where θ₀ is not penalized.

    >>> print(normal_equation([1, 2, 3], [5, 7, 9]))
    h(x) = 3 + 2*x1
    """
    ridge = validate_ridge(ridge)
    features, terms = validate_training_features(X, powers, intercept, names)
    check_term_count(terms)
    check_row_count(features.row_count, terms, ridge)
    design = DesignMatrix(features, terms)

    gram = compute_gram_matrix(design, design.validate_targets(y))
    factor = factorize_gram_matrix(gram, terms, ridge)
    return solve_normal_equation(gram, factor, terms, ridge)


def solve_normal_equation(
    gram: GramMatrix, factor: CholeskyFactor, terms: Terms, ridge: float
) -> Model:
    """Return the model whose θ solves Rθ = c, or raise if R is rank deficient."""
    if factor.dependent:
        from .diagnostics import make_dependency_error  # see loader.py

        raise make_dependency_error(gram, factor, terms, ridge)
    theta = factor.solve()
    squared_norms = gram.get_diagonal(get_design_indices(terms))
    y_moments = gram.get_moments(gram.y_index)
    relative_error = factor.get_relative_error_bound()
    return build_model(terms, theta, ridge, squared_norms, y_moments, relative_error)


def check_row_count(row_count: int, terms: Terms, ridge: float) -> None:
    """Raise early for an underdetermined problem that would be slow to factorize."""
    p = terms.coefficient_count
    if row_count < p and not ridge and p > SMALL_PROBLEM_MAX_TERMS:
        from .diagnostics import make_row_count_error  # see loader.py

        raise make_row_count_error(row_count, terms, ridge)


def redundant_features(X: DataLike, *, intercept: bool = True) -> "list[int]":
    """Return the indices of the columns to delete from X so that XᵀX has an inverse.

    >>> redundant_features([[1, 10, 5], [2, 20, 5], [4, 40, 5]])  # the first is kept
    [1, 2]
    """
    features, terms = validate_training_features(X, LINEAR_POWERS, intercept, None)
    check_term_count(terms)
    y: Vector = [0] * features.row_count  # the rank of X does not depend on y
    gram = compute_gram_matrix(DesignMatrix(features, terms), y)
    dependent = find_dependent_columns(gram, terms, get_design_indices(terms), 0)
    return [j - 1 for j in dependent]
