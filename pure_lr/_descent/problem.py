"""A training set prepared for descent: scaled and, if that is faster, reduced."""

from .._linalg.bigfloat import BigFloat
from .._regression.columns import ExactColumn
from .._regression.design import DesignMatrix
from .._regression.factorization import (
    MAX_TERMS,
    SMALL_PROBLEM_MAX_TERMS,
    CholeskyFactor,
    factorize_gram_matrix,
)
from .._regression.gram import compute_gram_matrix
from .._regression.model import NEGLIGIBLE_TERM, Model, build_model
from .._utils.runtime import collect_garbage
from .._utils.typing import ScalingMethod, Vector
from .objective import build_full_objective, build_reduced_objective
from .scaling import Scaling

# A problem with m − p up to this may be worked by hand. It is not reduced, so that the
# iterates match the textbook's to the last digit.
MAX_UNREDUCED_DF = 8


class ScaledProblem:
    """The `scaling` of a training set, and the `objective` on the scaled data.

    `step_count` is the total that will be taken, or None for a run to convergence.
    """

    def __init__(
        self,
        design: DesignMatrix,
        y: Vector,
        ridge: float,
        method: ScalingMethod,
        step_count: "int | None",
        allow_common_divisor: bool,
    ) -> None:
        self.design = design
        self.y = y
        self.ridge = ridge
        self._factor: CholeskyFactor | None = None
        m = design.row_count
        is_reduced = should_reduce(m, design.terms.coefficient_count, step_count)
        if is_reduced:
            gram = compute_gram_matrix(design, y)
            self.moments = [gram.get_moments(j + 1) for j in range(gram.y_index)]
            self._factor = factorize_gram_matrix(gram, design.terms, ridge)
        else:
            columns = design.get_exact_columns() + [ExactColumn(y)]
            self.moments = [column.compute_moments() for column in columns]

        scaling = Scaling(method, design, self.moments, ridge, allow_common_divisor)
        if is_reduced:
            self.objective = build_reduced_objective(self.get_factor(), m, scaling)
        else:
            self.objective = build_full_objective(columns, scaling, ridge)
        self.scaling = scaling
        self._y_divisor = float(scaling.y_divisor)
        collect_garbage()

    def get_factor(self) -> CholeskyFactor:
        """Return the Cholesky factor, which is computed on first use."""
        if self._factor is None:
            gram = compute_gram_matrix(self.design, self.y)
            self._factor = factorize_gram_matrix(gram, self.design.terms, self.ridge)
        return self._factor

    def unscale_cost(self, J: float) -> float:
        """Return J in the units of the data, given a value from `evaluate`."""
        return (J + self.objective.cost_offset) * self._y_divisor * self._y_divisor

    def build_model(self, scaled_theta: Vector) -> Model:
        """Return the model for a scaled θ."""
        terms = self.design.terms
        theta = self.scaling.unscale_theta(scaled_theta)
        squares = [x.sum_of_squares for x in self.moments[:-1]]
        squares = terms.prepend_intercept(BigFloat(self.design.row_count), squares)
        y = self.moments[-1]
        return build_model(terms, theta, self.ridge, squares, y, NEGLIGIBLE_TERM)


def should_reduce(m: int, p: int, step_count: "int | None") -> bool:
    """Return True if descent should run on the p rows of the factor, not the m of X."""
    if p > MAX_TERMS:
        return False
    if step_count is None:  # for m > p, the convergence test needs the factor anyway
        return p <= SMALL_PROBLEM_MAX_TERMS or m > p
    if m <= p + MAX_UNREDUCED_DF:
        return False
    # Each step saves m − p rows. As measured, computing the factor takes as long as
    # processing p·(m + 3p) / 12 rows.
    return p <= SMALL_PROBLEM_MAX_TERMS or step_count * (m - p) > p * (m + 3 * p) / 12
