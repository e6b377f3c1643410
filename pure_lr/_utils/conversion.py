"""Conversion from the containers of NumPy, pandas, Polars and Arrow.

No library is imported: each is recognised by its attributes. A conversion to lists
would drop the labels and the dtype, so this module extracts those too.
"""

from .runtime import FLOAT32_BITS, FLOAT64_BITS
from .typing import Any, Label

MAX_ENTRIES = 10**8  # in a list or a matrix that a call builds: about a gigabyte
NON_NUMERIC_KINDS = ("M", "m", "V")  # NumPy's dates, durations and records
# The significand bits of the narrow float types, by their names in NumPy, pandas,
# Polars and PyTorch; in Arrow; and in `array`.
DTYPE_BITS = {
    "float32": FLOAT32_BITS,
    "float16": 11,
    "bfloat16": 8,
    "float": FLOAT32_BITS,
    "halffloat": 11,
    "f": FLOAT32_BITS,
}


class LabelledList(list):  # type: ignore[type-arg]
    """A list that keeps the index of the Series from which it was computed."""

    labels: "list[Label]"


def is_collection(value: Any) -> bool:
    """Return True if the value is iterable, and is not text."""
    if isinstance(value, (int, float, str, bytes, bytearray)):
        return False
    try:
        iter(value)
    except TypeError:
        return False
    return True


def check_size(name: str, entry_count: int) -> None:
    """Raise before an allocation of more than MAX_ENTRIES."""
    if entry_count > MAX_ENTRIES:
        raise ValueError(
            f"{name} would have {entry_count:,} entries; the limit is {MAX_ENTRIES:,}"
        )


def convert_to_list(name: str, values: Any) -> "list[Any]":
    """Return a new list of the items of an ordered collection."""
    if type(values) in (list, tuple):
        return list(values)
    # tolist() would turn NumPy's dates and durations into ints of an unstated unit.
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", "") in NON_NUMERIC_KINDS:
        raise TypeError(
            f"{name} holds {dtype}, not numbers; convert it to numbers first"
        )
    for method in ("tolist", "to_list", "to_pylist"):  # NumPy and pandas, Polars, Arrow
        if hasattr(values, method):
            values = getattr(values, method)()
    is_unordered = hasattr(values, "keys") or hasattr(values, "union")  # a dict, a set
    is_sparse = hasattr(values, "shape")  # a dense array is a list by now
    if is_unordered or is_sparse or not is_collection(values):
        raise TypeError(
            f"{name} must be a list, a dense array or the like, not {values!r:.40}"
        )
    if isinstance(values, range):
        check_size(name, len(values))
    return list(values)


def get_precision_bits(values: Any) -> int:
    """Return the significand bits of the dtype of an array, a column or a scalar."""
    for attribute in ("dtype", "type", "typecode"):
        if hasattr(type(values), attribute):
            dtype = getattr(values, attribute)
            name = str(getattr(dtype, "name", dtype)).lower()
            # As in "torch.float32" and "float[pyarrow]".
            return DTYPE_BITS.get(name.split("[")[0].split(".")[-1], FLOAT64_BITS)
    return FLOAT64_BITS


def is_table(value: Any) -> bool:
    """Return True for a dict of columns, or a table of pandas, Polars or Arrow."""
    if isinstance(value, dict):
        return not hasattr(value, "shape")  # SciPy's dok_matrix is a dict too
    if is_arrow_table(value):
        return True
    # Test the type first, since a LazyFrame computes its `columns` on access.
    has_columns = hasattr(type(value), "columns") or hasattr(value, "columns")
    return has_columns and getattr(value, "ndim", 2) == 2


def is_arrow_table(value: Any) -> bool:
    """Return True for an Arrow Table or RecordBatch."""
    # Test the type, since pandas exposes an object's own labels as attributes.
    return hasattr(type(value), "column_names")


def get_labels(value: Any) -> "list[Label]":
    """Return the index of a Series or a table, or the fields of a named tuple."""
    if isinstance(value, LabelledList):
        return value.labels
    if isinstance(value, tuple):
        return list(getattr(value, "_fields", ()))
    index = getattr(value, "index", ())
    if callable(index):  # list.index
        return []
    return list(index)
