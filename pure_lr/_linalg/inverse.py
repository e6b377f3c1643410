"""The inverse, and the solution of Ax = b, by Gauss-Jordan elimination.

With a Fraction and no float among the entries, the result is exact.
See Higham, Accuracy and Stability of Numerical Algorithms, section 14.4.
"""

from .. import textbook
from .._utils.frames import Frame, convert_matrix, convert_operand, get_aligned_vector
from .._utils.typing import DataLike, Iterator, Matrix, MatrixLike, Vector
from .._utils.validation import call_checking_overflow, check_length
from ..errors import SingularMatrixError
from .equilibration import solve_equilibrated

INVERSE_RTOL = 0.01
BAD_SCALING_MESSAGE = "A's rows differ too much in scale; use inverse(A)"


def inverse(A: MatrixLike) -> Matrix:
    """Return A⁻¹, or raise if it may have fewer than two correct digits."""
    A = _convert_square_matrix(A).get_rows()
    return _solve_system("the inverse", A, textbook.identity(len(A)))


def solve(A: MatrixLike, b: DataLike) -> Vector:
    """Return the x for which Ax = b. It raises for the same matrices as `inverse`."""
    square = _convert_square_matrix(A)
    b = get_aligned_vector(
        "b",
        convert_operand("b", b),
        "the rows of A",
        square.row_count,
        square.row_labels,
    )
    solution = _solve_system("x", square.get_rows(), [[entry] for entry in b])
    return [row[0] for row in solution]


def gauss_jordan_steps(A: MatrixLike) -> "Iterator[Matrix]":
    """Yield [A | I] after each pivot, with no equilibration. The last is [I | A⁻¹]."""
    A = _convert_square_matrix(A).get_rows()
    n = len(A)
    M = call_checking_overflow("[A | I]", textbook.augment, A, textbook.identity(n))
    for k in range(n):
        try:
            M = call_checking_overflow("[A | I]", _eliminate_column, M, k)
        except textbook.SingularMatrixError:
            inverse(A)  # raises if A is singular, and not merely badly scaled
            raise SingularMatrixError(BAD_SCALING_MESSAGE) from None
        if k == n - 1:
            _check_inverse(A, [row[n:] for row in M])
        yield [row[:] for row in M]


def _eliminate_column(M: Matrix, k: int) -> Matrix:
    textbook.clear_column(M, k)
    # Adding this zero converts an int, or -0.0, to the type of the pivot.
    zero = 0 * M[k][k]
    return [[entry + zero for entry in row] for row in M]


def _check_inverse(A: Matrix, actual: Matrix) -> None:
    """Raise if `actual` differs from the equilibrated inverse of A."""
    expected = inverse(A)
    difference = list(map(textbook.subtract, actual, expected))
    if not textbook.norm(difference) / textbook.norm(expected) <= INVERSE_RTOL:
        raise SingularMatrixError(BAD_SCALING_MESSAGE)


def _convert_square_matrix(A: MatrixLike) -> Frame:
    frame = convert_matrix("A", A)
    check_length(
        "each row of A", frame.column_count, "a square matrix", frame.row_count
    )
    return frame


def _solve_system(name: str, A: Matrix, B: Matrix) -> Matrix:
    """Return A⁻¹B. Rational arithmetic does not round, so it needs no error control."""
    method = textbook.eliminate if _is_rational(A + B) else solve_equilibrated
    try:
        return call_checking_overflow(name, method, A, B)
    except textbook.SingularMatrixError as error:
        raise SingularMatrixError(str(error)) from None


def _is_rational(rows: Matrix) -> bool:
    """Return True if the entries include a Fraction, and no float."""
    has_fraction = False
    for row in rows:
        for entry in row:
            if isinstance(entry, float):
                return False
            if type(entry) not in (int, bool):
                has_fraction = True
    return has_fraction
