"""Conversion of an array-like argument to a Frame of validated numbers.

Labels are kept, and two labelled arguments must agree. Ignoring the labels would pair
the wrong rows or columns in silence.
"""

from ..errors import RegressionError
from .conversion import (
    convert_to_list,
    get_labels,
    get_precision_bits,
    is_collection,
    is_table,
)
from .runtime import FLOAT64_BITS
from .typing import Any, Item, Label, Matrix, Sequence, Vector
from .validation import (
    OVERFLOW_MESSAGE,
    check_labels,
    check_length,
    check_not_empty,
    has_finite_sum,
    validate_number,
)

ROW_TYPES = (list, tuple)


class Frame:
    """A matrix, with its labels and the precision of each column's original dtype.

    `vectors` are its rows or its columns, whichever the caller passed. They may be the
    caller's own lists, so they are never modified.
    """

    row_labels: "Sequence[Label]" = ()
    column_labels: "Sequence[Label]" = ()
    unselected_names: "Sequence[str]" = ()  # of the table's other columns
    is_1d = False  # True if the argument was one-dimensional

    def __init__(self, vectors: Matrix, is_row_major: bool) -> None:
        self.vectors = vectors
        self.is_row_major = is_row_major
        if is_row_major:
            self.row_count = len(vectors)
            self.column_count = len(vectors[0])
        else:
            self.row_count = len(vectors[0])
            self.column_count = len(vectors)
        self.precision_bits = [FLOAT64_BITS] * self.column_count

    def get_rows(self, start: int = 0, stop: "int | None" = None) -> Matrix:
        """Return the rows from `start` to `stop`. Each is a list or a tuple."""
        if self.is_row_major:
            return self.vectors[start:stop]
        return transpose_columns(self.get_columns(start, stop))

    def get_column(self, j: int) -> Vector:
        """Return column j, which may be the caller's own list."""
        if self.is_row_major:
            return [row[j] for row in self.vectors]
        return self.vectors[j]

    def get_columns(self, start: int = 0, stop: "int | None" = None) -> Matrix:
        """Return the columns of the rows from `start` to `stop`, as new lists."""
        if not self.is_row_major:
            return [column[start:stop] for column in self.vectors]
        # zip(*rows) would overflow CircuitPython's call stack.
        rows = self.vectors[start:stop]
        return [[row[j] for row in rows] for j in range(self.column_count)]


def transpose_columns(columns: "list[list[Item]]") -> "list[list[Item]]":
    """Return the rows, as tuples, of columns that are known to have one length."""
    return list(zip(*columns))  # type: ignore[arg-type]


def convert_to_frame(
    name: str,
    value: Any,
    selections: "Sequence[list[str] | None]" = (),
    allow_large_ints: bool = False,
) -> Frame:
    """Return a list of rows, a table of columns or a flat list as a validated Frame.

    Each selection is a list of column names. A table is reduced to the first selection
    that it contains. Large ints are those beyond the range of floats.
    """
    if type(value) is list:
        frame = _convert_list(name, value)
    elif is_table(value):
        frame = _convert_table(name, value, selections)
    else:
        frame = _convert_array(name, value)
    if not has_finite_sum(frame.vectors):
        _validate_entries(name, frame, allow_large_ints)
    return frame


def convert_operand(name: str, value: Any) -> Frame:
    """Return a vector or a matrix as a Frame. Its ints may have any size."""
    return convert_to_frame(name, value, allow_large_ints=True)


def convert_matrix(name: str, value: Any) -> Frame:
    """Return a two-dimensional operand as a Frame."""
    frame = convert_operand(name, value)
    if frame.is_1d:
        raise TypeError(
            f"{name} must be a matrix, which is a list of rows, not {value!r:.40}"
        )
    return frame


def get_vector(name: str, frame: Frame) -> Vector:
    """Return the entries of a flat list, or of a single column such as [[1], [2]]."""
    if frame.column_count != 1:
        check_length(f"each row of {name}", frame.column_count, "a vector", 1)
    return frame.get_column(0)


def get_aligned_vector(
    name: str, frame: Frame, other_name: str, length: int, labels: "Sequence[Label]"
) -> Vector:
    """Return a vector that has the length and the labels of another argument."""
    vector = get_vector(name, frame)
    check_length(name, frame.row_count, other_name, length)
    check_labels(name, frame.row_labels, other_name, labels)
    return vector


def _convert_list(name: str, items: "list[Any]") -> Frame:
    """Convert a list of rows, or of numbers."""
    check_not_empty(name, len(items))
    if _is_rectangular(items):
        return Frame(items, is_row_major=True)
    if is_collection(items[0]):
        return _convert_rows(name, items)
    frame = Frame([items], is_row_major=False)
    frame.is_1d = True
    return frame


def _is_rectangular(items: "list[Any]") -> bool:
    """Return True if all the items are built-in lists or tuples of one length."""
    if type(items[0]) not in ROW_TYPES:
        return False
    length = len(items[0])
    for item in items:
        if type(item) not in ROW_TYPES or len(item) != length:
            return False
    return True


def _convert_array(name: str, array: Any) -> Frame:
    """Convert a container that has one dtype, such as an array or a Series."""
    frame = _convert_list(name, convert_to_list(name, array))
    frame.row_labels = get_labels(array)
    if frame.is_1d and getattr(array, "name", None) not in (None, ""):
        frame.column_labels = [array.name]
    _limit_precision(frame, get_precision_bits(array))
    return frame


def _convert_rows(name: str, items: "list[Any]") -> Frame:
    """Convert each row separately. A Series or a named tuple labels the columns."""
    rows: Matrix = []
    labels: Sequence[Label] = ()
    for i, item in enumerate(items):
        location = f"{name} row {i}"
        rows.append(convert_to_list(location, item))
        check_length(location, len(rows[i]), "row 0", len(rows[0]))
        row_labels = get_labels(item)
        check_labels(location, row_labels, "an earlier row", labels)
        labels = labels or row_labels
    frame = Frame(rows, is_row_major=True)
    frame.column_labels = labels
    _limit_precision(frame, min(map(get_precision_bits, items)))
    return frame


def _limit_precision(frame: Frame, precision_bits: int) -> None:
    frame.precision_bits = [min(bits, precision_bits) for bits in frame.precision_bits]


def _convert_table(
    name: str, table: Any, selections: "Sequence[list[str] | None]"
) -> Frame:
    from . import tables  # see loader.py

    keys, unselected_names = tables.select_columns(name, table, selections)
    columns, row_labels, precision_bits = tables.extract_columns(name, table, keys)
    row_count = len(columns[0]) if columns else len(table)
    check_not_empty(name, row_count)
    if columns:
        frame = Frame(columns, is_row_major=False)
    else:
        frame = Frame([[]] * row_count, is_row_major=True)
    frame.row_labels = row_labels
    frame.column_labels = keys
    frame.unselected_names = unselected_names
    frame.precision_bits = precision_bits
    return frame


def _validate_entries(name: str, frame: Frame, allow_large_ints: bool) -> None:
    """Give the frame new vectors of built-in numbers, or raise for an invalid entry."""
    vectors = []
    for k, vector in enumerate(frame.vectors):
        if not has_finite_sum([vector]):
            vector = list(vector)
            for index, value in enumerate(vector):
                i, j = (k, index) if frame.is_row_major else (index, k)
                bits = min(frame.precision_bits[j], get_precision_bits(value))
                frame.precision_bits[j] = bits
                vector[index] = _validate_entry(
                    name, frame, i, j, value, allow_large_ints
                )
        vectors.append(vector)
    frame.vectors = vectors


def _validate_entry(
    name: str, frame: Frame, i: int, j: int, value: Any, allow_large_ints: bool
) -> float:
    location = f"{name} row {i}"
    if frame.column_labels:
        location += f", column {frame.column_labels[j]!r}"
    elif not frame.is_1d:
        location += f", column {j}"
    if name == "X" and isinstance(value, str):
        raise TypeError(
            f"{location} is {value!r:.40}, not a real number. "
            + "If the column is a category, turn it into numbers with one_hot"
        )
    column = None if frame.is_1d else j
    number = validate_number(location, value, i, column)
    if not allow_large_ints and not has_finite_sum([[number]]):
        raise RegressionError(location, OVERFLOW_MESSAGE, row=i, column=column)
    return number
