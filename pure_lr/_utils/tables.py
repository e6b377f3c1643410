"""Selection and extraction of the columns of a dict, a data frame or an Arrow table."""

import sys

from ..errors import ShapeError
from .conversion import convert_to_list, get_labels, get_precision_bits, is_arrow_table
from .runtime import IS_MICROPYTHON
from .typing import Any, Label, Matrix, Sequence
from .validation import check_labels, check_length

ARE_DICTS_ORDERED = not IS_MICROPYTHON
# Arrow's name for an unnamed index, which outlives the table's pandas metadata.
INDEX_PREFIX = "__index_level_"


def select_columns(
    name: str, table: Any, selections: "Sequence[list[str] | None]"
) -> "tuple[list[Label], list[str]]":
    """Return the keys of the selected columns, and the names of the others.

    The first selection whose names are all in the table applies. If there is none,
    every column is selected, except those that hold an index.
    """
    keys = _get_column_keys(name, table)
    key_by_name = {str(key): key for key in keys}
    for selection in selections:
        if selection and set(selection) <= set(key_by_name):
            selected_keys = [key_by_name[column_name] for column_name in selection]
            break
    else:
        if type(table) is dict and len(keys) > 1 and not ARE_DICTS_ORDERED:
            problem = "is a dict, which has no order here; give its keys as `names`"
            raise ShapeError(name, problem)
        index_columns = _get_index_columns(table)
        selected_keys = [
            key
            for key in keys
            if key not in index_columns and not str(key).startswith(INDEX_PREFIX)
        ]

    if len(key_by_name) < len(keys):
        column_names = [str(key) for key in keys]
        for key in selected_keys:
            if column_names.count(str(key)) > 1:
                raise ShapeError(name, f"has two columns named {key!r}; rename one")
    return selected_keys, sorted(set(key_by_name) - set(map(str, selected_keys)))


def extract_columns(
    name: str, table: Any, keys: "list[Label]"
) -> "tuple[Matrix, list[Label], list[int]]":
    """Return the columns as lists, the row labels, and each column's precision.

    Each column is converted separately, since a common dtype would round ints.
    """
    labels = _get_row_labels(table)
    columns: Matrix = []
    precision_bits = []
    for key in keys:
        location = f"{name} column {key!r}"
        source = table[key]
        columns.append(convert_to_list(location, source))
        check_length(location, len(columns[-1]), f"column {keys[0]!r}", len(columns[0]))
        precision_bits.append(get_precision_bits(source))
        if isinstance(table, dict):  # each of its columns may have its own index
            source_labels = get_labels(source)
            check_labels(location, source_labels, "an earlier column", labels)
            labels = labels or source_labels
    return columns, labels, precision_bits


def _get_column_keys(name: str, table: Any) -> "list[Label]":
    if isinstance(table, dict):
        return list(table)
    if is_arrow_table(table):
        return list(table.column_names)
    if hasattr(type(table), "collect"):  # Polars' LazyFrame
        raise TypeError(f"{name} is a lazy frame; pass {name}.collect()")
    return list(table.columns)


def _get_row_labels(table: Any) -> "list[Label]":
    if isinstance(table, dict):
        return []
    if not is_arrow_table(table):
        return get_labels(table)
    # Labels are compared only with those of pandas objects, so let pandas decode them.
    index_columns = _get_index_columns(table)
    if not index_columns or "pandas" not in sys.modules:
        return []
    return get_labels(table.select(index_columns).to_pandas())


def _get_index_columns(table: Any) -> "list[str]":
    """Return the columns in which an Arrow table stores a pandas index.

    A RangeIndex has no column. Its metadata is not updated when the rows are reordered.
    """
    if not is_arrow_table(table):
        return []
    metadata = getattr(getattr(table, "schema", None), "pandas_metadata", None)
    entries = metadata["index_columns"] if metadata else []
    return [entry for entry in entries if entry in table.column_names]
