"""Gauss-Jordan elimination with equilibration and an estimate of the forward error.

See Higham, Accuracy and Stability of Numerical Algorithms, chapters 7 and 14, and
LAPACK's dgeequb, which also scales by powers of two.
"""

from math import frexp, ldexp, sin, sqrt

from .. import textbook
from .._utils.runtime import EPSILON, MAX_EXPONENT
from .._utils.typing import Matrix

SQRT_EPSILON = sqrt(EPSILON)
MAX_RELATIVE_ERROR = 0.001  # of the estimate, to guarantee 0.01 in the result
MIN_NORMAL_FLOAT = ldexp(2, -MAX_EXPONENT)


def solve_equilibrated(A: Matrix, B: Matrix) -> Matrix:
    """Return A⁻¹B, or raise if its normwise relative error may exceed 0.01."""
    # Powers of two scale without rounding. Applying the row's and the column's in one
    # operation avoids an intermediate underflow.
    row_exponents, column_exponents = _compute_exponents(A)
    scaled_A = []
    scaled_B = []
    for A_row, B_row, r in zip(A, B, row_exponents):
        scaled_A.append([ldexp(x, -r - c) for x, c in zip(A_row, column_exponents)])
        scaled_B.append([ldexp(x, -r) for x in B_row])
    Z, error = _solve_estimating_error(scaled_A, scaled_B)
    # Undo the column scaling. Adding 0.0 turns -0.0 into 0.0.
    solution = [
        [ldexp(z, -c) + 0.0 for z in row] for row, c in zip(Z, column_exponents)
    ]

    # The error is relative to ‖Z‖, and may be in any row. At worst it is in the row
    # that unscaling amplifies most, so measure the solution at that row's scale.
    scaled_norm = textbook.norm(Z) + MIN_NORMAL_FLOAT
    solution_norm = ldexp(textbook.norm(solution), min(column_exponents))
    if error * scaled_norm < SQRT_EPSILON * solution_norm:
        return solution

    inverse = textbook.inverse(scaled_A)  # raises if A is singular to working precision
    if not error < MAX_RELATIVE_ERROR:  # element growth, in a well-conditioned matrix
        raise textbook.SingularMatrixError(
            "the elimination of A lost its digits to element growth"
        )
    # The estimate may be low by chance. The condition number gives a bound.
    error = max(error, EPSILON * textbook.condition_number(scaled_A, inverse))
    if error * scaled_norm < MAX_RELATIVE_ERROR * solution_norm:
        return solution

    # Z is accurate, but unscaling amplifies its error beyond the tolerance.
    from .refinement import solve_with_refinement  # see loader.py

    return solve_with_refinement(A, B, inverse, row_exponents, column_exponents)


def _solve_estimating_error(A: Matrix, B: Matrix) -> "tuple[Matrix, float]":
    """Return A⁻¹B and an estimate of its relative error. This appends a column to B.

    The estimate is the error for one more right-hand side, whose solution is known.
    That solution is pseudorandom, so that no structure in A makes its error vanish.
    """
    expected = [1 + sin(i * i + 1) / 2 for i in range(len(A))]
    for row, b in zip(B, textbook.matvec(A, expected)):
        row.append(b)
    solution = textbook.eliminate(A, B)
    actual = [row.pop() for row in solution]
    error = max(map(abs, textbook.subtract(actual, expected)))
    return solution, error + EPSILON  # any solution may have one rounding error


def _compute_exponents(A: Matrix) -> "tuple[list[int], list[int]]":
    """Return the largest exponent in each row, and then in each row-scaled column."""
    row_exponents = [frexp(max(map(abs, row)))[1] for row in A]
    column_exponents = []
    for column in zip(*A):
        exponents = [frexp(x)[1] - r for x, r in zip(column, row_exponents) if x]
        column_exponents.append(max(exponents) if exponents else 0)
    return row_exponents, column_exponents
