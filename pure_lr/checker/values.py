"""Reads, compares and formats the values that submitted code returns."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import Any

from .. import Model
from ..testing.arrays import (
    MAX_PRINTED_ENTRIES,
    NUMBER_TYPES,
    Shape,
    format_value,
    get_shape,
    to_nested_list,
)
from ..testing.cases import Arguments
from .execution import CheckSkipped

MAX_EXACT_INT = 2**53  # of a float64


def read_value(value: object, shape: Shape | None = None) -> Any:
    """Return a returned value as lists, reshaped to `shape` if that is allowed.

    An array of one row or column is accepted for a vector, and one of one entry for a
    number. Lists are not reshaped, since a caller would index them.

    >>> read_value((2,), ()), read_value([2], ())
    (2, [2])
    """
    nested = to_nested_list(value.theta if isinstance(value, Model) else value)
    if shape is None or len(shape) == 2 or count_list_levels(value) > len(shape):
        return nested
    leaves = list_leaves(nested)
    if get_shape(leaves) != (shape or (1,)):
        return nested
    return leaves if shape else leaves[0]


def validate_result_type(value: object) -> None:
    """Raise CheckSkipped for a dict or an object, which may hold a right result."""
    if isinstance(value, Mapping) or hasattr(value, "__dict__"):
        raise CheckSkipped(
            f"it returns a {type(value).__name__} object, and the checker reads only "
            "numbers, lists, tuples and arrays",
            needs_adapter=True,
        )


def read_argument(argument: Any) -> Any:
    """Return an argument as lists, without any named column that a frame has gained."""
    if hasattr(argument, "columns"):
        labels = [label for label in argument.columns if not isinstance(label, str)]
        argument = argument[labels]
    return to_nested_list(argument)


def has_shape(value: object, shape: Shape) -> bool:
    return get_shape(read_value(value, shape)) == shape


def count_list_levels(value: object) -> int:
    if not isinstance(value, list):
        return 0
    return 1 + max(map(count_list_levels, value), default=0)


def list_leaves(value: object) -> list[Any]:
    """Flatten nested lists, which unlike an array may be ragged or non-numeric."""
    if isinstance(value, list):
        return [leaf for item in value for leaf in list_leaves(item)]
    return [value]


def multiply_leaves(factor: Fraction | int, value: object) -> Any:
    """Return nested lists with each number multiplied by `factor`."""
    if factor == 1:
        return value
    if isinstance(value, list):
        return [multiply_leaves(factor, item) for item in value]
    return factor * value if isinstance(value, NUMBER_TYPES) else value


def is_large_input(arguments: Arguments) -> bool:
    return any(len(list_leaves(each)) > MAX_PRINTED_ENTRIES for each in arguments)


# Comparison


def list_errors(actual: object, expected: object) -> list[float]:
    """Return each entry's absolute error, or [inf] if the two cannot be compared."""
    actual_entries = list_leaves(actual)
    expected_entries = list_leaves(expected)
    if len(actual_entries) != len(expected_entries):
        return [inf]
    if not all(map(is_in_float_range, actual_entries + expected_entries)):
        return [inf]
    return [abs(float(a) - float(e)) for a, e in zip(actual_entries, expected_entries)]


def is_in_float_range(value: object) -> bool:
    limit = sys.float_info.max
    return isinstance(value, NUMBER_TYPES) and -limit <= value <= limit


def is_equal_to_digits(actual: object, expected: object, digits: int) -> bool:
    """Return True if the entries agree, to `digits` digits of the largest expected.

    >>> is_equal_to_digits([100.01, 0], [100, 0], 3), is_equal_to_digits(None, 1, 3)
    (True, False)
    """
    error = max(list_errors(actual, expected), default=inf)
    if error == inf:
        return False
    return bool(error <= max(map(abs, list_leaves(expected))) * 10.0**-digits)


# Text


def format_data(value: object) -> str:
    """Return `value` as source text, with whole numbers written as ints."""
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    return format_value(convert_whole_numbers(to_nested_list(value)))


def convert_whole_numbers(value: object) -> object:
    if isinstance(value, list):
        return [convert_whole_numbers(item) for item in value]
    if isinstance(value, NUMBER_TYPES) and -MAX_EXACT_INT < value < MAX_EXACT_INT:
        return int(value) if value == int(value) else value
    return value


def format_call(name: str, arguments: Mapping[str, object]) -> str:
    parts = [f"{key}={format_data(value)}" for key, value in arguments.items()]
    return f"{name}({', '.join(parts)})"
