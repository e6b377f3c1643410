"""Feature scaling and one-hot encoding, as public functions."""

from math import isnan

from .. import textbook
from .._linalg.bigfloat import ONE
from .._utils.conversion import LabelledList, check_size, convert_to_list, get_labels
from .._utils.frames import Frame, convert_to_frame
from .._utils.typing import (
    Any,
    DataLike,
    Iterable,
    Level,
    Matrix,
    ScalingMethod,
    Vector,
)
from .._utils.validation import validate_number
from ..errors import RegressionError
from .column_names import LEVEL_SEPARATOR
from .columns import CENTRING_METHODS, ExactColumn, compute_squared_divisor

MISSING_LEVEL_MESSAGE = "and a missing value is not a level"


def scale_by_max(x: DataLike) -> "list[Any]":
    """Return x / max|x|, for one feature or each column. This is scaling="max".

    >>> scale_by_max([1, 2, 4])
    [0.25, 0.5, 1.0]
    """
    return _scale_features(x, "max")


def scale_by_range(x: DataLike) -> "list[Any]":
    """Return (x − μ) / (max − min), for one feature or each column: scaling="range".

    >>> scale_by_range([10, 20, 30])
    [-0.5, 0.0, 0.5]
    """
    return _scale_features(x, "range")


def standardize(x: DataLike) -> "list[Any]":
    """Return (x − μ) / σ, for one feature or each column. This is scaling="standard".

    >>> standardize([[10, 1], [20, 3], [30, 2]])  # σ has the divisor m − 1
    [[-1.0, -1.0], [0.0, 1.0], [1.0, 0.0]]
    """
    return _scale_features(x, "standard")


def one_hot(
    name: str, values: "Iterable[Level]", levels: "Iterable[Level]"
) -> "dict[str, list[int]]":
    """Return an indicator column for each level, except the first in sorted order.

    That is the reference level, which the intercept represents. Pass the same `levels`
    for training rows and for new rows. Duplicates among them are ignored.

    >>> one_hot("city", ["b", "a", "c"], levels=["a", "b", "c"])
    {'(city is b)': [1, 0, 0], '(city is c)': [0, 0, 1]}
    """
    row_labels = get_labels(values)
    values = _validate_levels(name, values)
    if isinstance(levels, set):  # convert_to_list rejects a set, as it has no order
        levels = list(levels)
    level_set = set(_validate_levels("levels", levels))
    if len({isinstance(level, str) for level in level_set}) > 1:
        raise TypeError("levels has both strings and numbers; make them all one type")
    sorted_levels = sorted(level_set)
    check_size("the indicator columns", len(values) * len(sorted_levels))
    for i, value in enumerate(values):
        if value not in level_set:
            problem = f"is {value!r:.40}, which is not one of {sorted_levels!r:.200}"
            raise RegressionError(f"{name} row {i}", problem, row=i)

    columns = {}
    for level in sorted_levels[1:]:
        column = [1 if value == level else 0 for value in values]
        if row_labels:
            column = LabelledList(column)
            column.labels = row_labels
        columns[f"({name}{LEVEL_SEPARATOR}{level})"] = column
    return columns


def _scale_features(x: DataLike, method: ScalingMethod) -> "Vector | Matrix":
    frame = convert_to_frame("x", x)
    if frame.column_count == 0:
        return [list(row) for row in frame.get_rows()]
    columns = [_scale_column(frame, j, method) for j in range(frame.column_count)]
    return columns[0] if frame.is_1d else textbook.transpose(columns)


def _scale_column(frame: Frame, j: int, method: ScalingMethod) -> Vector:
    column = ExactColumn(frame.get_column(j))
    moments = column.compute_moments()
    square = compute_squared_divisor(method, frame, j, moments, is_centred=True)
    divisor = square.sqrt() if square else ONE  # a constant column is divided by 1
    return column.scale(method in CENTRING_METHODS, divisor)


def _validate_levels(name: str, items: "Iterable[Level]") -> "list[Level]":
    """Return the items as strings and finite numbers, or raise for a missing one."""
    values = convert_to_list(name, items)
    for i, value in enumerate(values):
        location = f"{name} row {i}"
        if value is None:
            raise TypeError(f"{location} is None, {MISSING_LEVEL_MESSAGE}")
        is_blank = isinstance(value, str) and not value.strip()
        if is_blank or (isinstance(value, float) and isnan(value)):
            problem = f"is {value!r}, {MISSING_LEVEL_MESSAGE}"
            raise RegressionError(location, problem, row=i)
        if not isinstance(value, str):
            values[i] = validate_number(location, value, row=i)
    return values
