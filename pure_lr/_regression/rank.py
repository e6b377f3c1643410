"""Numerical rank: which columns are linearly dependent on earlier ones, to rounding.

An area in square feet and the same area in square metres differ by rounding error
alone, and exact arithmetic would fit that error. So each column's squared rounding
error is subtracted from the diagonal of XᵀX. A dependent column then has no pivot in
the Cholesky factorization. For background, see Golub and Van Loan, Matrix Computations,
sections 4.2.8 and 5.4.1.
"""

from .._linalg.bigfloat import BigFloat, to_bigfloat
from .._linalg.cholesky import cholesky
from .._utils.runtime import EPSILON, FLOAT32_BITS, FLOAT64_BITS
from .columns import Moments
from .gram import ONES_INDEX, GramMatrix, get_design_indices
from .terms import Terms, is_exact_power

# Each tolerance is a squared distance, relative to a column's sum of squares.
RANK_TOLERANCE = BigFloat(1, -166)  # 1e-50, which applies even to ints
# 12 digits of the centred column, which allows for a file that saved only 15.
DECIMAL_TOLERANCE = BigFloat(1, -80)
FLOAT_TOLERANCE = to_bigfloat((2 * EPSILON) ** 2)  # two rounding errors

RANK_PRECISION_BITS = 180  # a thousand rounding errors stay below RANK_TOLERANCE

# The screening test runs in short ints. Its tolerance, 2⁻¹⁷, is well above its own
# rounding errors and those of float32 data.
SCREENING_PRECISION_BITS = 29
SCREENING_TOLERANCE_BITS = 17


def find_dependent_columns(
    gram: GramMatrix, terms: Terms, indices: "list[int]", ridge: float
) -> "list[int]":
    """Return those of the `indices` whose columns depend on earlier ones."""
    if is_well_conditioned(gram, indices):
        return []
    polynomial = [
        j for j in indices if j != ONES_INDEX and is_polynomial_term(terms, j - 1)
    ]
    dependent = _find_missing_pivots(gram, indices, terms.intercept, polynomial, ridge)
    if polynomial and min(gram.precision_bits) < FLOAT64_BITS:
        # The error bound of a polynomial term omits the rounding of a narrow dtype.
        # That could hide a dependency between features, so test one term of each.
        first_terms = [
            j for j in indices if j == ONES_INDEX or _is_first_term(terms, j - 1)
        ]
        dependent += _find_missing_pivots(gram, first_terms, terms.intercept, [], ridge)
    return [j for j in indices if j in dependent]


def is_well_conditioned(gram: GramMatrix, indices: "list[int]") -> bool:
    """Return True if a fast test shows that no column is dependent."""
    if min(gram.precision_bits) < FLOAT32_BITS:
        return False
    diagonal = gram.get_diagonal(indices)
    A, _ = gram.equilibrate_submatrix(indices, diagonal, SCREENING_PRECISION_BITS)
    shift = -(1 << (2 * SCREENING_PRECISION_BITS - SCREENING_TOLERANCE_BITS))
    return _count_pivots(A, shift) == len(indices)


def is_polynomial_term(terms: Terms, k: int) -> bool:
    """Return True if term k is an exact power of a feature that has several powers."""
    j, power = terms.pairs[k]
    return len(terms.powers[j]) > 1 and is_exact_power(power)


def bound_squared_rounding_error(
    moments: Moments, is_centred: bool, is_polynomial: bool, ridge: float
) -> BigFloat:
    """Return a bound on the squared norm of the rounding error in a column."""
    error = moments.sum_of_squares * RANK_TOLERANCE
    if moments.precision_bits is None:
        return error
    total_sum_of_squares = moments.compute_total_sum_of_squares(is_centred)
    error = error + total_sum_of_squares * DECIMAL_TOLERANCE
    if ridge:  # ridge prevents θ from growing to fit the last digits
        return error
    if is_polynomial:
        # For timestamps t, t² is within a rounding error of a linear function of t.
        # But the powers are exact, so an error in t changes them all consistently, and
        # is not what distinguishes them. So the bound uses the centred sum of squares.
        return error + total_sum_of_squares * FLOAT_TOLERANCE
    dtype_tolerance = BigFloat(1, 2 * (2 - moments.precision_bits))  # (2ε)²
    return error + moments.sum_of_squares * max(FLOAT_TOLERANCE, dtype_tolerance)


def has_constant_term(gram: GramMatrix, terms: Terms) -> bool:
    """Return True if the column space of X contains the vector of ones."""
    if terms.intercept:
        return True
    indices = get_design_indices(terms) + [ONES_INDEX]
    return ONES_INDEX in find_dependent_columns(gram, terms, indices, 0)


def is_valid_gram_matrix(gram: GramMatrix) -> bool:
    """Return True if the matrix is positive semidefinite, with a rank of at most m.

    Subtracting rows that were never added can violate either condition.
    """
    indices = list(range(len(gram.products)))
    if not all(0 <= count <= gram.row_count for count in gram.float_counts):
        return False
    if not all(gram.products[j][j] >= 0 for j in indices):
        return False
    A, _ = gram.equilibrate_submatrix(
        indices, gram.get_diagonal(indices), RANK_PRECISION_BITS
    )
    # An eigenvalue of 0 gives a pivot if it is shifted up, and none if shifted down.
    shift = 1 << (2 * RANK_PRECISION_BITS + RANK_TOLERANCE.exponent)
    if _count_pivots(A, shift) < len(A):
        return False
    return gram.row_count >= len(A) or _count_pivots(A, -shift) <= gram.row_count


def _is_first_term(terms: Terms, k: int) -> bool:
    j, power = terms.pairs[k]
    return power == terms.powers[j][0]


def _find_missing_pivots(
    gram: GramMatrix,
    indices: "list[int]",
    is_centred: bool,
    polynomial: "list[int]",
    ridge: float,
) -> "list[int]":
    """Subtract each error bound from the diagonal. Return the indices with no pivot."""
    diagonal = []
    for j in indices:
        moments = gram.get_moments(j)
        error = bound_squared_rounding_error(
            moments, is_centred, j in polynomial, ridge
        )
        entry = moments.sum_of_squares - error
        if ridge and j != ONES_INDEX:
            entry = entry + to_bigfloat(ridge)
        diagonal.append(entry)
    A, _ = gram.equilibrate_submatrix(indices, diagonal, RANK_PRECISION_BITS)
    _, pivot_indices = cholesky(A, [])
    return [j for k, j in enumerate(indices) if k not in pivot_indices]


def _count_pivots(A: "list[list[int]]", shift: int) -> int:
    """Return the number of pivots in the Cholesky factorization of A + shift·I."""
    _, pivot_indices = cholesky([row[:-1] + [row[-1] + shift] for row in A], [])
    return len(pivot_indices)
