"""The reader's result: the values of the selected columns."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from .header import Header
from .numbers import MAX_EXACT_INTEGER
from .records import get_column_cells
from .table import Table


class ColumnSelection(NamedTuple):
    """The indices of the columns to parse, by type."""

    numeric: list[int]
    text: list[int]


class Columns(NamedTuple):
    """Parsed columns, keyed by their index in the file."""

    header: Header
    decimal: str | None
    line_numbers: Sequence[int]  # of each row
    numeric: dict[int, Sequence[float]]  # a missing value is stored as 0
    text: dict[int, list[str]]  # a missing value is stored as ""
    missing: dict[int, list[int]]  # the line numbers of the missing values
    ranges: dict[int, tuple[float, float]]  # min and max of each numeric column

    @property
    def row_count(self) -> int:
        return len(self.line_numbers)

    def drop_rows(self, line_numbers: set[int]) -> Columns:
        """Return the columns without the rows on these lines. One row must remain."""
        if not line_numbers:
            return self
        mask = [number not in line_numbers for number in self.line_numbers]
        numeric = {}
        for j, values in self.numeric.items():
            numeric[j] = pack_numbers(list(compress(values, mask)))
        missing = {}
        for j, missing_line_numbers in self.missing.items():
            missing[j] = sorted(set(missing_line_numbers) - line_numbers)
        return self._replace(
            line_numbers=array("l", compress(self.line_numbers, mask)),
            numeric=numeric,
            text={j: list(compress(cells, mask)) for j, cells in self.text.items()},
            missing=missing,
            ranges=compute_ranges(numeric),
        )


def infer_numeric_columns(table: Table) -> set[int]:
    """Return the columns in which at least half of the distinct values are numbers.

    A typo among numbers is therefore an error, and never turns the column into text.
    """
    dialect = table.dialect
    rows = [record for record in table.sample if len(record.cells) >= dialect.width]
    columns = set(dialect.value_columns)
    for j in set(range(len(table.header.names))) - columns:
        distinct_cells = set(get_column_cells(rows, j)) - table.options.missing_values
        if dialect.is_value_column(distinct_cells):
            columns.add(j)
    return columns


def pack_numbers(values: Sequence[float]) -> Sequence[float]:
    """Return `values` in the smallest exact container, as ints if all are integers.

    An array takes 8 bytes for a value, and a list 40. Only a list holds any int.
    """
    if all(map(_is_exact_integer, values)):
        if max(map(abs, values), default=0) < MAX_EXACT_INTEGER:
            return array("q", map(int, values))
        return list(map(int, values))
    if isinstance(values, array) or any(map(is_large_integer, values)):
        return values
    return array("d", values)


def _is_exact_integer(value: float) -> bool:
    """Return False for a float such as 6.02e23, which rounding has made an integer."""
    if isinstance(value, int):
        return True
    return value.is_integer() and abs(value) < MAX_EXACT_INTEGER


def is_large_integer(value: float) -> bool:
    """Return True if `value` is an int that conversion to float may round."""
    return isinstance(value, int) and abs(value) >= MAX_EXACT_INTEGER


def compute_ranges(
    numeric: dict[int, Sequence[float]],
) -> dict[int, tuple[float, float]]:
    """Return the minimum and the maximum of each column."""
    return {j: (min(values), max(values)) for j, values in numeric.items()}
