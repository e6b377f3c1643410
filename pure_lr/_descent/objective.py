"""The objective that descent minimizes: least squares on a scaled X and y, in floats.

J depends on the rows only through their Gram matrix. So the m rows of [X y] can be
reduced to the p rows of the triangular factor [R c], with the same gradient.
See Golub and Van Loan, Matrix Computations, section 5.3.3.
"""

from math import sqrt

from .. import textbook
from .._linalg.bigfloat import ONE, BigFloat, BlockFloatVector, to_bigfloat
from .._regression.columns import ExactColumn
from .._regression.factorization import CholeskyFactor
from .._utils.typing import Matrix, Vector
from .._utils.validation import call_checking_overflow, to_floats
from .scaling import Scaling

NORM_BLOCK_SIZE = 64  # vectors in each block of the bound on the Hessian's norm


class LeastSquaresObjective:
    """J(θ) = cost(X, y, θ) + Σ penaltyⱼ·θⱼ² / 2 + cost_offset, given [X y]'s columns.

    `penalties` are λ/m for each scaled θⱼ, or empty if X needs none added. If the
    objective `is_reduced` to triangular form, then the minimum of `cost` is 0.
    """

    def __init__(
        self, columns: Matrix, penalties: Vector, cost_offset: float, is_reduced: bool
    ) -> None:
        self.X = textbook.transpose(columns[:-1])
        self.y = columns[-1]
        self.penalties = penalties
        self.cost_offset = cost_offset
        self.is_reduced = is_reduced
        self.column_rms = [sqrt(textbook.dot(x, x) / len(x)) for x in columns[:-1]]

    def evaluate(self, theta: Vector) -> "tuple[float, Vector]":
        """Return J − cost_offset, and ∇J."""
        J = textbook.cost(self.X, self.y, theta)
        gradient = textbook.gradient(self.X, self.y, theta)
        if not self.penalties:
            return J, gradient
        penalty, penalty_gradient = compute_ridge_penalty(theta, self.penalties)
        return J + penalty, textbook.add(gradient, penalty_gradient)

    def compute_stable_rate(self) -> float:
        """Return α = 1/L, where L bounds the largest eigenvalue of the Hessian XᵀX/m.

        Every step decreases J if α < 2/L. No eigenvalue exceeds the matrix's ∞-norm.
        """
        # XXᵀ has the same nonzero eigenvalues, so use whichever is smaller.
        vectors = self.X
        if len(self.X) >= len(self.X[0]):
            vectors = textbook.transpose(self.X)
        # For a positive semidefinite matrix, the sum of its diagonal blocks' bounds is
        # a bound too.
        L = 0.0
        for start in range(0, len(vectors), NORM_BLOCK_SIZE):
            A = vectors[start : start + NORM_BLOCK_SIZE]
            At = textbook.transpose(A)
            block = call_checking_overflow("X'X", textbook.matmul, A, At)
            L += textbook.norm(block) / len(self.X)
        L += max(self.penalties, default=0.0)
        return call_checking_overflow("the learning rate", float, 1 / L if L else 1.0)


def build_full_objective(
    columns: "list[ExactColumn]", scaling: Scaling, ridge: float
) -> LeastSquaresObjective:
    """Return the objective with a row for each example, from the columns of [X y]."""
    terms = scaling.terms
    m = len(columns[-1].mantissas)
    X = [
        column.scale(scaling.is_centred, divisor)
        for column, divisor in zip(columns, scaling.divisors)
    ]
    X = terms.prepend_intercept([1.0] * m, X)
    y = columns[-1].scale(terms.intercept, scaling.y_divisor)
    penalties = []
    if ridge:  # λ applies to the unscaled slopes
        exact = [to_bigfloat(ridge) / (BigFloat(m) * d * d) for d in scaling.divisors]
        penalties = terms.prepend_intercept(0.0, to_floats(exact))
    return LeastSquaresObjective(X + [y], penalties, 0.0, is_reduced=False)


def build_reduced_objective(
    factor: CholeskyFactor, m: int, scaling: Scaling
) -> LeastSquaresObjective:
    """Return the same objective on the rows of [R c], which include the penalty."""
    terms = scaling.terms
    row_count = max(factor.rank, 1)
    row_weight = (BigFloat(m) / BigFloat(row_count)).sqrt()  # cost divides by row_count
    divisors = terms.prepend_intercept(ONE, scaling.divisors) + [scaling.y_divisor]
    centring = [scaling.is_centred] * len(scaling.divisors)
    centring = terms.prepend_intercept(False, centring) + [terms.intercept]

    columns = []
    for column, divisor, is_centred in zip(factor.columns, divisors, centring):
        mantissas = column.mantissas + [0] * (row_count - len(column.mantissas))
        if is_centred:
            mantissas[0] = 0  # R's first row is the projection onto the ones
        padded = BlockFloatVector(mantissas, column.exponent)
        columns.append(padded.divide_to_floats(divisor * row_weight))
    y_divisor = scaling.y_divisor
    min_cost = factor.min_penalized_rss / (BigFloat(2 * m) * y_divisor * y_divisor)
    return LeastSquaresObjective(columns, [], float(min_cost), is_reduced=True)


def compute_ridge_penalty(theta: Vector, penalties: Vector) -> "tuple[float, Vector]":
    """Return Σ penaltyⱼ·θⱼ² / 2, and its gradient."""
    gradient = [penalty * t for penalty, t in zip(penalties, theta)]
    return textbook.dot(gradient, theta) / 2, gradient
