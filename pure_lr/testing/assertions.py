"""Compares a result with its expected value, and describes the failure."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from math import fabs
from typing import Any, Literal

from .arrays import (
    Index,
    enumerate_entries,
    flatten,
    format_shape,
    format_value,
    get_shape,
    is_finite,
    to_nested_list,
)
from .reference import Number

FailureKind = Literal[
    "value",  # an entry of the result is wrong, NaN or infinite
    "shape",  # the result has the wrong shape, or is not numeric
    "exception",  # the function raised the failure's __cause__
    "no_exception",  # it returned, where it should raise ValueError
    "mutation",  # it modified the argument that `parameter` names
    "relation",  # two quantities that should be equal are not
    "no_input",  # the property ran on no input
]


@dataclass(eq=False, repr=False)
class PropertyFailure(AssertionError):
    """A property does not hold. The message is made from the fields.

    `arguments` are those of the failing call. For a relation, they are the property's
    inputs, and `actual` and `expected` are the two sides of its equation.
    """

    kind: FailureKind
    reason: str
    expected: Any = None
    actual: Any = None
    tolerance: float | None = None  # absolute
    index: Index | None = None  # of the first wrong entry
    parameter: str | None = None
    function_name: str | None = None
    property_name: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    is_large_case: bool = False

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.kind, self.reason), vars(self)

    def __str__(self) -> str:
        details = {}
        if self.arguments:
            label = "inputs" if self.kind == "relation" else "call"
            details[label] = self._format_arguments()
        if self.expected is not None:
            details["expected"] = format_value(self.expected, self.is_large_case)
        if self.kind not in ("exception", "no_input"):
            details["actual"] = format_value(self.actual, self.is_large_case)
        if self.index:
            details["first wrong entry"] = self._format_entry(self.index)
        if self.tolerance is not None:
            details["tolerance"] = f"{self.tolerance:.3g}"
        lines = [f"  {label}: {text}" for label, text in details.items()]
        return "\n".join([self.reason, *lines])

    def _format_arguments(self) -> str:
        text = ", ".join(
            f"{name}={format_value(value, self.is_large_case)}"
            for name, value in self.arguments.items()
        )
        return text if self.kind == "relation" else f"{self.function_name}({text})"

    def _format_entry(self, index: Index) -> str:
        actual = self.actual
        expected = self.expected
        for i in index:
            actual = actual[i]
            expected = expected[i]
        subscripts = "".join(f"[{i}]" for i in index)
        return f"{subscripts} is {format_value(actual)}, not {format_value(expected)}"


def _is_close(actual: Number, expected: Number, tolerance: Number) -> bool:
    if not (is_finite(actual) and is_finite(expected)):
        return False
    if actual == expected:  # which is much faster than the subtraction
        return True
    return abs(Fraction(actual) - Fraction(expected)) <= tolerance


def find_mismatch(
    actual: object, expected: object, *, rtol: Number = 0, atol: Number = 0
) -> PropertyFailure | None:
    """Return the failure that assert_allclose would raise, or None."""
    if not (rtol >= 0 and atol >= 0):
        raise ValueError(f"tolerances must be at least 0: rtol={rtol}, atol={atol}")
    actual_array = to_nested_list(actual)
    expected_array = to_nested_list(expected)
    if get_shape(expected_array) is None:
        shape = format_shape(expected_array)
        raise TypeError(f"expected must be a number, vector or matrix; got {shape}")
    if get_shape(actual_array) != get_shape(expected_array):
        shapes = f"{format_shape(expected_array)}, got {format_shape(actual_array)}"
        reason = f"wrong shape: expected a {shapes}"
        return PropertyFailure("shape", reason, expected_array, actual_array)
    pairs = zip(enumerate_entries(actual_array), flatten(expected_array))
    for (index, actual_entry), expected_entry in pairs:
        tolerance = atol
        if rtol:  # an exact expected value may be too large for a float
            tolerance += rtol * fabs(expected_entry)
        if not _is_close(actual_entry, expected_entry, tolerance):
            reason = "actual differs from expected"
            return PropertyFailure(
                "value", reason, expected_array, actual_array, float(tolerance), index
            )
    return None


def assert_allclose(
    actual: object, expected: object, *, rtol: Number = 0, atol: Number = 0
) -> None:
    """Raise PropertyFailure unless |actual − expected| ≤ atol + rtol·|expected|.

    Each argument is a number, or a list, tuple or array of any depth. The shapes must
    be equal: nothing is broadcast. NaN and infinity are close to nothing.

    >>> assert_allclose((1.0, 2.05), [1, 2], atol=0.1)
    """
    __tracebackhide__ = True
    failure = find_mismatch(actual, expected, rtol=rtol, atol=atol)
    if failure:
        raise failure
