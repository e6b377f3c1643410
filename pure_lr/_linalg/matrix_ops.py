"""Matrix products, sums and transposition: textbook.py's, with validated arguments.

Entries that are ints or Fractions stay exact.
"""

from .. import textbook
from .._utils.conversion import check_size
from .._utils.frames import (
    Frame,
    convert_matrix,
    convert_operand,
    get_aligned_vector,
    get_vector,
)
from .._utils.typing import (
    Any,
    Callable,
    DataLike,
    Matrix,
    MatrixLike,
    SupportsFloat,
    Vector,
    VectorLike,
)
from .._utils.validation import (
    call_checking_overflow,
    check_labels,
    check_length,
    validate_integer,
    validate_number,
)
from ..errors import ShapeError

MAX_IDENTITY_SIZE = 10_000  # the square root of conversion.MAX_ENTRIES


def dot(u: VectorLike, v: VectorLike) -> float:
    """Return u₁v₁ + … + uₙvₙ."""
    left = convert_operand("u", u)
    right = convert_operand("v", v)
    v = get_aligned_vector("v", right, "u", left.row_count, left.row_labels)
    return call_checking_overflow("the product", textbook.dot, get_vector("u", left), v)


def matvec(A: MatrixLike, v: DataLike) -> Vector:
    """Return Av."""
    left = convert_matrix("A", A)
    right = convert_operand("v", v)
    v = get_aligned_vector(
        "v", right, "the columns of A", left.column_count, left.column_labels
    )
    return call_checking_overflow("the product", textbook.matvec, left.get_rows(), v)


def matmul(A: MatrixLike, B: MatrixLike) -> Matrix:
    """Return AB."""
    left = convert_matrix("A", A)
    right = convert_matrix("B", B)
    check_length("B", right.row_count, "the columns of A", left.column_count)
    check_labels("B", right.row_labels, "the columns of A", left.column_labels)
    check_size("the product", left.row_count * right.column_count)
    return call_checking_overflow(
        "the product", textbook.matmul, left.get_rows(), right.get_rows()
    )


def transpose(A: MatrixLike) -> Matrix:
    """Return Aᵀ."""
    return textbook.transpose(convert_matrix("A", A).get_rows())


def identity(n: int) -> Matrix:
    """Return the n × n identity matrix."""
    return textbook.identity(validate_integer("n", n, 1, MAX_IDENTITY_SIZE))


def add(a: DataLike, b: DataLike) -> "list[Any]":
    """Return a + b, for two vectors or two matrices."""
    return _apply_elementwise("a + b", textbook.add, a, b)


def subtract(a: DataLike, b: DataLike) -> "list[Any]":
    """Return a − b, for two vectors or two matrices."""
    return _apply_elementwise("a - b", textbook.subtract, a, b)


def scale(c: SupportsFloat, a: DataLike) -> "list[Any]":
    """Return ca, for a vector or a matrix."""
    scalar = validate_number("c", c)
    frame = convert_operand("a", a)
    scaled = call_checking_overflow(
        "c * a", lambda: [textbook.scale(scalar, v) for v in _get_vectors(frame)]
    )
    return scaled[0] if frame.is_1d else scaled


def _get_vectors(frame: Frame) -> Matrix:
    """Return the rows of a matrix, or a list that holds just the one vector."""
    return frame.get_columns() if frame.is_1d else frame.get_rows()


def _apply_elementwise(
    name: str, operation: "Callable[[Vector, Vector], Vector]", a: DataLike, b: DataLike
) -> "Vector | Matrix":
    left = convert_operand("a", a)
    right = convert_operand("b", b)
    if left.is_1d != right.is_1d:
        raise ShapeError("a and b must both be vectors or both be matrices")
    check_length("b", right.row_count, "a", left.row_count)
    check_labels("b", right.row_labels, "a", left.row_labels)
    if not left.is_1d:
        a_row, b_row = "each row of a", "each row of b"
        check_length(b_row, right.column_count, a_row, left.column_count)
        check_labels(b_row, right.column_labels, a_row, left.column_labels)
    result = call_checking_overflow(
        name, lambda: list(map(operation, _get_vectors(left), _get_vectors(right)))
    )
    return result[0] if left.is_1d else result
