"""The Cholesky factor of the normal equation: RᵀR = XᵀX + λL, and Rᵀc = Xᵀy.

L is the identity with 0 for θ₀. The normal equation then reduces to Rθ = c, and the
least RSS is yᵀy − cᵀc. See Golub and Van Loan, Matrix Computations, section 5.3.2.

R has at least 300 fractional bits. The worst-conditioned XᵀX that passes the rank test
loses 166 of them (see rank.RANK_TOLERANCE). All 53 bits of θⱼ are guaranteed even if
θⱼxⱼ is only 10⁻²⁰ of y, which takes 67 more. The other 14 absorb rounding errors.

A column with a wide dynamic range needs more. If one y is 1e60 and the rest are near
10, then an intercept of 10 matters, although it is only 10⁻⁵⁹ of y.
"""

from .._linalg.bigfloat import (
    ONE,
    PRECISION_BITS,
    ZERO,
    BigFloat,
    BlockFloatVector,
    align_exponents,
    bit_length,
    count_significant_bits,
    round_off_bits,
    shift_left,
    to_bigfloat,
)
from .._linalg.cholesky import back_substitute, cholesky, forward_substitute
from .gram import ONES_INDEX, GramMatrix, get_design_indices
from .rank import find_dependent_columns
from .terms import Terms

MAX_TERMS = 1000  # factorization is O(p³): half a minute or more at this size
SMALL_PROBLEM_MAX_TERMS = 30  # up to here, its time is negligible

# Rounding the guard bits off a solution makes a 0 exactly 0, and lets an exact tie
# between two floats round as a tie.
GUARD_BITS = 100
MAX_LOST_BITS = 180  # of θ, in the worst case: 166 + 14
ACCUMULATED_ERROR_BITS = 20  # of a sum of squares: a million rounding errors
EXTRA_PRECISION_BITS = 120  # beyond the last significant bit of any Σx²


class CholeskyFactor:
    """The `columns` of [R c], whose entries have `precision_bits` fractional bits.

    `dependent` holds the indices in θ of the dependent columns. They have no pivot, so
    R has `rank` rows. `min_penalized_rss` is the minimum of ‖Xθ − y‖² + λΣθⱼ².
    """

    def __init__(
        self,
        columns: "list[BlockFloatVector]",
        precision_bits: int,
        dependent: "list[int]",
        min_penalized_rss: BigFloat,
    ) -> None:
        self.columns = columns
        self.precision_bits = precision_bits
        self.dependent = dependent
        self.min_penalized_rss = min_penalized_rss
        self.rank = len(columns[-1].mantissas)

    def solve(self) -> "list[BigFloat]":
        """Return the θ for which Rθ = c. R must have full rank."""
        return self.regress_column(self.rank)

    def regress_column(self, k: int) -> "list[BigFloat]":
        """Return the least-squares coefficients of column k on the earlier columns."""
        regressors = self.columns[:k]
        target = self.columns[k]
        R = [column.mantissas for column in regressors]
        # Shift the right-hand side, so that the solution has the precision of R.
        x = back_substitute(R, [n << self.precision_bits for n in target.mantissas])
        # Drop the guard bits, and undo the equilibration.
        exponent = target.exponent - self.precision_bits + GUARD_BITS
        return [
            BigFloat(round_off_bits(n, GUARD_BITS), exponent - column.exponent)
            for n, column in zip(x, regressors)
        ]

    def solve_transposed(self, x: "list[BigFloat]") -> BlockFloatVector:
        """Return the z for which Rᵀz = x. Then zᵀz = xᵀ(XᵀX)⁻¹x."""
        columns = self.columns[:-1]
        pairs = zip(x, columns)
        b = align_exponents([a * BigFloat(1, -column.exponent) for a, column in pairs])
        # Shift b to twice the precision of R, so that z has the precision of R.
        shift = 2 * self.precision_bits - max(map(bit_length, b.mantissas))
        R = [column.mantissas for column in columns]
        z = forward_substitute(R, [shift_left(n, shift) for n in b.mantissas])
        return BlockFloatVector(z, b.exponent - shift)

    def compute_inverse_row(self, j: int) -> BlockFloatVector:
        """Return row j of R⁻¹. Entry i, j of (XᵀX)⁻¹ is (row i)·(row j)."""
        unit_vector = [ZERO] * self.rank
        unit_vector[j] = ONE
        return self.solve_transposed(unit_vector)

    def get_relative_error_bound(self) -> BigFloat:
        """Return a bound on the rounding error in any ‖θⱼxⱼ‖, relative to ‖y‖."""
        return BigFloat(1, MAX_LOST_BITS - self.precision_bits)

    def round_noise_to_zero(self, square: BigFloat, reference: BigFloat) -> BigFloat:
        """Return a sum of squares, or 0 if it is within the error of `reference`."""
        noise = reference * BigFloat(1, ACCUMULATED_ERROR_BITS - self.precision_bits)
        return square if square > noise else ZERO


class ExactStatistics:
    """The unrounded statistics of a least-squares fit, from which inference proceeds.

    `residual_variance` is s².
    """

    def __init__(
        self,
        row_count: int,
        factor: CholeskyFactor,
        total_sum_of_squares: BigFloat,
        residual_variance: BigFloat,
    ) -> None:
        self.row_count = row_count
        self.factor = factor
        self.total_sum_of_squares = total_sum_of_squares
        self.residual_variance = residual_variance


def factorize_gram_matrix(
    gram: GramMatrix, terms: Terms, ridge: float
) -> CholeskyFactor:
    """Return the factor for the design matrix of `terms`, with λ = `ridge`."""
    design_indices = get_design_indices(terms)
    dependent_in_gram = find_dependent_columns(gram, terms, design_indices, ridge)
    dependent = [design_indices.index(j) for j in dependent_in_gram]  # indices in θ

    indices = design_indices + [gram.y_index]
    diagonal = gram.get_diagonal(indices)
    if ridge:
        for k, j in enumerate(design_indices):
            if j != ONES_INDEX:
                diagonal[k] = diagonal[k] + to_bigfloat(ridge)
    precision_bits = _choose_precision(gram)
    A, exponents = gram.equilibrate_submatrix(indices, diagonal, precision_bits)
    # Bordered with y, the factorization gives c as its last column, without a pivot.
    mantissas, _ = cholesky(A, dependent + [len(design_indices)])
    columns = list(map(BlockFloatVector, mantissas, exponents))

    c = columns[-1]
    min_penalized_rss = max(ZERO, diagonal[-1] - c.dot(c))
    return CholeskyFactor(columns, precision_bits, dependent, min_penalized_rss)


def _choose_precision(gram: GramMatrix) -> int:
    """Return PRECISION_BITS, or more if a column has a wide dynamic range."""
    data_bits = max([count_significant_bits(row[-1]) for row in gram.products])
    return max(PRECISION_BITS, data_bits + EXTRA_PRECISION_BITS)


def check_term_count(terms: Terms) -> None:
    """Raise if there are too many terms to factorize."""
    if len(terms.pairs) > MAX_TERMS:
        raise ValueError(
            f"X'X is limited to {MAX_TERMS} terms, but X and powers give "
            + f"{len(terms.pairs)}; use fewer, or use gradient descent"
        )
