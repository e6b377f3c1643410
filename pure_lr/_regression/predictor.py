"""The linear predictor h(x) = θ·x, evaluated in adaptive precision.

Each row is evaluated in floats, with an error bound. If the bound is too large relative
to the result, the row is evaluated again exactly. See Shewchuk, Adaptive Precision
Floating-Point Arithmetic and Fast Robust Geometric Predicates, section 3.

As in the course, an error is h(x) − y: the negated residual.
"""

from .. import textbook
from .._linalg.bigfloat import BigFloat, BlockFloatVector, align_exponents, dot
from .._utils.frames import transpose_columns
from .._utils.runtime import EPSILON
from .._utils.typing import Vector
from .columns import ExactColumn
from .design import BLOCK_ROWS, DesignMatrix
from .gram import get_error_weights
from .terms import Terms

ERROR_RTOL = 1e-10  # of a result in floats
NOISE_BITS = 64  # this far below the last bit of the data, only θ's own error is left


class LinearPredictor:
    """The `terms` and their coefficients: `exact_theta`, and `theta` in floats."""

    def __init__(
        self, terms: Terms, exact_theta: "list[BigFloat]", theta: Vector
    ) -> None:
        self.terms = terms
        self.exact_theta = exact_theta
        self.theta = theta
        self.abs_theta = list(map(abs, theta))

    def compute_errors(
        self, design: DesignMatrix, y: Vector, use_floats: bool
    ) -> Vector:
        """Return h(x) − y for each row. Unless `use_floats`, every row is exact."""
        errors = []
        for start in range(0, design.row_count, BLOCK_ROWS):
            stop = start + BLOCK_ROWS
            if use_floats:
                errors += self._compute_adaptive_errors(design, y, start, stop)
            else:
                errors += self.compute_exact_errors(design, y, start, stop).to_floats()
        return errors

    def compute_exact_errors(
        self, design: DesignMatrix, y: Vector, start: int, stop: int
    ) -> BlockFloatVector:
        """Return h(x) − y for the rows from `start` to `stop`, without rounding."""
        targets = ExactColumn(y[start:stop])
        ones = ExactColumn([1] * len(targets.mantissas))
        columns = [ones] + design.get_exact_columns(start, stop) + [targets]
        # With each column's exponent moved into its weight, the products are integer.
        pairs = zip(get_error_weights(self.terms, self.exact_theta), columns)
        weights = align_exponents([w * BigFloat(1, x.exponent) for w, x in pairs])
        rows = transpose_columns([column.mantissas for column in columns])
        errors = [dot(row, weights.mantissas) for row in rows]
        # A θⱼ such as ⅓ is inexact in binary, so a perfect fit has errors near 1e-60.
        # Each weight is now the effect of one unit in the last bit of its column.
        noise = min([abs(w) for w in weights.mantissas if w]) >> NOISE_BITS
        mantissas = [error if abs(error) > noise else 0 for error in errors]
        return BlockFloatVector(mantissas, weights.exponent)

    def _compute_adaptive_errors(
        self, design: DesignMatrix, y: Vector, start: int, stop: int
    ) -> Vector:
        rows = design.get_rows(start, stop)
        errors = textbook.errors(rows, y[start:stop], self.theta)
        # The rounding error is about ε·Σ|θⱼxⱼ|. If h(x) and y are near 1e18, that is
        # 200, which hides a residual of 20.
        inexact = []
        for i, row in enumerate(rows):
            error_bound = EPSILON * textbook.dot(list(map(abs, row)), self.abs_theta)
            if error_bound > ERROR_RTOL * abs(errors[i]):
                inexact.append(i)
        if inexact:
            first = inexact[0]
            stop = start + inexact[-1] + 1
            exact = self.compute_exact_errors(
                design, y, start + first, stop
            ).to_floats()
            for i in inexact:
                errors[i] = exact[i - first]
        return errors
