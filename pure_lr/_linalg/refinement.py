"""Iterative refinement: repeat x := x + A⁻¹(b − Ax), with an approximate A⁻¹.

The residual is exact, so each iteration adds as many digits to x as the inverse has.
See Higham, Accuracy and Stability of Numerical Algorithms, chapter 12.
"""

from .. import textbook
from .._utils.runtime import EPSILON
from .._utils.typing import Matrix, Vector
from .bigfloat import (
    ZERO,
    BigFloat,
    BlockFloatVector,
    align_exponents,
    to_bigfloat,
    to_block_float,
)

MAX_ITERATIONS = 400  # at 2 digits an iteration, enough for the whole range of floats


def solve_with_refinement(
    A: Matrix,
    B: Matrix,
    scaled_inverse: Matrix,
    row_exponents: "list[int]",
    column_exponents: "list[int]",
) -> Matrix:
    """Return A⁻¹B, given the inverse of A equilibrated by these powers of two."""
    exact_A = [to_block_float(row) for row in A]
    inverse = []
    for row, c in zip(scaled_inverse, column_exponents):
        pairs = zip(row, row_exponents)
        unscaled = [to_bigfloat(x) * BigFloat(1, -r - c) for x, r in pairs]
        inverse.append(align_exponents(unscaled))
    solutions = [_refine_solution(exact_A, inverse, b) for b in textbook.transpose(B)]
    return textbook.transpose(solutions)


def _refine_solution(
    A: "list[BlockFloatVector]", inverse: "list[BlockFloatVector]", b: Vector
) -> Vector:
    """Return the x for which Ax = b."""
    x = align_exponents([ZERO] * len(b))
    for _ in range(MAX_ITERATIONS):
        residual = align_exponents(
            [to_bigfloat(entry) - row.dot(x) for entry, row in zip(b, A)]
        )
        correction = align_exponents([row.dot(residual) for row in inverse])
        pairs = zip(x.to_bigfloats(), correction.to_bigfloats())
        x = align_exponents([entry + change for entry, change in pairs])
        tolerance = _compute_max_norm(x) * to_bigfloat(EPSILON)
        if not _compute_max_norm(correction) > tolerance:
            return [entry + 0.0 for entry in x.to_floats()]
    raise textbook.SingularMatrixError("iterative refinement did not converge for A")


def _compute_max_norm(v: BlockFloatVector) -> BigFloat:
    return BigFloat(max(map(abs, v.mantissas)), v.exponent)
