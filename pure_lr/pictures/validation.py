"""Validate a caller's own sequence of costs or of θ, which may end in overflow."""

from collections.abc import Iterable, Mapping, Set
from math import isfinite
from typing import Any

from .. import RegressionError, ShapeError, design_matrix
from .._utils.typing import Matrix, Vector

OVERFLOW_FACTOR = 4  # an axis is wider than its values, and must not overflow either


def validate_trajectory(name: str, steps: object, length: int) -> Matrix:
    """Return `length` floats for each of `steps`, up to the first that overflowed."""
    is_unordered = isinstance(steps, (str, bytes, Mapping, Set))
    if is_unordered or not isinstance(steps, Iterable):
        raise TypeError(f"{name} must be a sequence, not {steps!r:.40}")
    trajectory = []
    for i, step in enumerate(steps):
        try:
            values = _flatten_step(step)
        except ShapeError:
            values = []
        except RegressionError:  # a value is NaN or infinite
            break
        if len(values) != length:
            raise ShapeError(f"{name}[{i}]", f"must hold {length} number(s)")
        if not all(isfinite(OVERFLOW_FACTOR * value) for value in values):
            break
        trajectory.append(values)
    return trajectory


def _flatten_step(step: Any) -> Vector:
    """Return the floats in a scalar or an array, or in nested lists of those."""
    if isinstance(step, (int, float)):
        return [float(step)]
    if isinstance(step, (list, tuple)):
        return [value for item in step for value in _flatten_step(item)]
    try:
        rows = design_matrix(step, intercept=False)
    except TypeError:  # a scalar of another type
        rows = design_matrix([step], intercept=False)
    return [float(value) for row in rows for value in row]
