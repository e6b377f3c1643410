"""Validation of scalar arguments, of shapes and labels, and of results.

Each function takes the `name` of the public argument, to use in its error message.
"""

from math import isfinite

from ..errors import RegressionError, ShapeError
from .conversion import convert_to_list, is_collection
from .typing import (
    Any,
    Callable,
    Iterable,
    Label,
    Result,
    Sequence,
    SupportsFloat,
    Vector,
)

OVERFLOW_MESSAGE = "overflows a float; rescale the data to units nearer 1"


def validate_number(
    name: str,
    value: Any,
    row: "int | None" = None,
    column: "int | None" = None,
    option: "str | None" = None,
) -> float:
    """Return the value as an int, a Fraction or a finite float."""
    if hasattr(value, "dtype") and not is_collection(value):
        # NumPy's fixed-width ints would wrap around.
        value = convert_to_list(name, value.reshape(1))[0]
    number: float = value
    if isinstance(number, int) or hasattr(number, "denominator"):
        return number
    try:
        if isfinite(number):
            return float(number)
    except TypeError:
        raise TypeError(f"{name} is {value!r:.40}, not a real number") from None
    problem = f"is {value}, not a finite number"
    raise RegressionError(name, problem, row=row, column=column, option=option)


def make_option_error(name: str, value: object, requirement: str) -> RegressionError:
    """Return the error for an option whose value does not meet its requirement."""
    problem = f"must be {requirement}, not {value!r:.60}"
    return RegressionError(name, problem, option=name)


def validate_float(name: str, value: Any) -> float:
    """Return a numeric option as a finite float."""
    if type(value) is float and isfinite(value):
        return value
    if isinstance(value, bool):
        raise make_option_error(name, value, "a number")
    number = validate_number(name, value, option=name)
    return call_checking_overflow(name, float, number)


def validate_ridge(value: Any) -> float:
    """Return the regularization parameter λ."""
    ridge = validate_float("ridge", value)
    if ridge < 0:
        raise make_option_error("ridge", value, "0 or more")
    return ridge


def validate_integer(name: str, value: Any, minimum: int, maximum: int) -> int:
    """Return a numeric option as an int from `minimum` to `maximum` inclusive."""
    # A single-precision float would round a large int.
    number = value if type(value) is int else validate_float(name, value)
    if number % 1 != 0 or not minimum <= number <= maximum:
        requirement = f"a whole number from {minimum} to {maximum:,}"
        raise make_option_error(name, value, requirement)
    return int(number)


def validate_flag(name: str, value: Any) -> bool:
    """Return a boolean option. bool() alone would accept "no" as True."""
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r:.40}")
    return bool(value)


def check_length(name: str, length: int, other_name: str, expected: int) -> None:
    """Raise if an argument's length differs from that of another."""
    if length != expected:
        problem = f"has length {length} but needs {expected}, to match {other_name}"
        raise ShapeError(name, problem)


def check_labels(
    name: str, labels: "Sequence[Label]", other_name: str, expected: "Sequence[Label]"
) -> None:
    """Raise if two arguments both have labels, and the labels differ."""
    if not labels or not expected or labels == expected:
        return
    if str(labels) == str(expected):  # NaN labels compare unequal
        return
    problem = (
        f"is labelled {labels!r:.60}, but needs {expected!r:.60}, to match {other_name}"
    )
    hint = "; make them agree, or use .to_numpy() to pair by position"
    raise ShapeError(name, problem, hint)


def check_not_empty(name: str, row_count: int) -> None:
    """Raise if an argument has no rows."""
    if row_count == 0:
        raise ShapeError(name, "is empty; it needs at least one row")


def has_finite_sum(vectors: "Iterable[Iterable[Any]]") -> bool:
    """Return True if the entries of all the vectors sum to a finite built-in float.

    This validates every entry at the speed of `sum`. Text, None, NaN, infinity, NumPy
    scalars and ints beyond the range of floats each raise, or change the result.
    """
    total = 0.0
    try:
        for vector in vectors:
            total = sum(vector, total)
    except (TypeError, ValueError, ArithmeticError):
        return False
    return type(total) is float and isfinite(total)


def call_checking_overflow(
    name: str, function: "Callable[..., Result]", *arguments: object
) -> Result:
    """Return function(*arguments), or raise if that overflows."""
    try:
        result = function(*arguments)
    except OverflowError:  # from converting an int beyond the range of floats
        raise RegressionError(name, OVERFLOW_MESSAGE) from None
    if not _is_finite(result):
        raise RegressionError(name, OVERFLOW_MESSAGE)
    return result


def to_floats(values: "Iterable[SupportsFloat]") -> Vector:
    """Return the values as floats."""
    return [float(value) for value in values]


def _is_finite(result: Any) -> bool:
    """Return True if a number, a vector or a matrix has no NaN and no infinity."""
    if not isinstance(result, list):
        return not isinstance(result, float) or isfinite(result)
    is_matrix = bool(result) and isinstance(result[0], list)
    if has_finite_sum(result if is_matrix else [result]):
        return True
    return all(map(_is_finite, result))  # only the sum may have overflowed
