"""Detect a first row of integers that may be column names, or the table's size."""

from __future__ import annotations

import re

from ..errors import InputError, OptionHint
from ..reader.numbers import (
    find_decimal_separators,
    is_number,
    parse_number,
    split_currency,
)
from ..reader.records import Record
from ..reader.table import Table
from .values import is_outlier

YEAR = re.compile(r"(18|19|20)\d\d")
MIN_ROWS_FOR_OUTLIER = 10  # with fewer, any row may lie far from the others
MIN_ROWS_FOR_SIZE = 5  # with fewer, any small integer may equal the row count


def check_first_row(table: Table) -> None:
    """Raise if there is no header, and the first row is integers unlike those below."""
    if table.header.records or table.options.header is False:
        return
    first_row, *other_rows = table.sample
    width = len(first_row.cells)
    rows = [row.cells for row in other_rows if len(row.cells) == width]
    indices = [j for j, cell in enumerate(first_row.cells) if is_number(cell)]
    integers = [first_row.cells[j] for j in indices]
    if width < 2 or not rows or not "".join(integers).isdecimal():
        return

    columns = [[cells[j] for cells in rows] for j in indices]
    row_count = sum(map(bool, table.lines[first_row.line_number :]))
    if (
        _are_year_names(integers, columns)
        or _are_increasing_names(integers, columns)
        or _are_default_names(integers, columns)
        or _is_table_size(integers, row_count, width)
        or any(map(_is_column_outlier, integers, columns))
    ):
        raise make_first_row_error(first_row)


def make_first_row_error(row: Record) -> InputError:
    """Return the error for a first row that may be a header, a title or data."""
    return InputError(
        f"line {row.line_number} ({', '.join(row.cells[:3])}) may not be data",
        OptionHint("--header", purpose="if it names the columns"),
        OptionHint("--skip N", purpose="to ignore it"),
        OptionHint("--no-header", purpose="if it is data"),
    )


def _are_year_names(integers: list[str], columns: list[list[str]]) -> bool:
    """Return True for 2019,2020 above values that are not all years."""
    if not all(map(YEAR.fullmatch, integers)):
        return False
    return not all(YEAR.fullmatch(cell) for column in columns for cell in column)


def _are_increasing_names(integers: list[str], columns: list[list[str]]) -> bool:
    """Return True for the wavelengths 400,410 above values that are never integers."""
    is_increasing = integers == sorted(set(integers), key=float)
    has_integer = any(cell.isdecimal() for column in columns for cell in column)
    return is_increasing and not has_integer


def _are_default_names(integers: list[str], columns: list[list[str]]) -> bool:
    """Return True for pandas' 0,1,2 if a column has no integer of its name's length."""
    if integers[:2] != ["0", "1"]:
        return False
    for name, column in zip(integers, columns):
        if not any(cell.isdecimal() and len(cell) == len(name) for cell in column):
            return True
    return False


def _is_table_size(integers: list[str], row_count: int, width: int) -> bool:
    """Return True for 12,2 above 12 rows that have 2 columns, or 2 features."""
    if row_count < MIN_ROWS_FOR_SIZE:
        return False
    sizes = ([str(row_count), str(width)], [str(row_count), str(width - 1)])
    return integers in sizes or integers[::-1] in sizes


def _is_column_outlier(integer: str, column: list[str]) -> bool:
    """Return True for a station's code above its measurements."""
    values = []
    for cell in filter(is_number, column):
        _, amount = split_currency(cell)
        values.append(parse_number(amount, find_decimal_separators(amount)[0]))
    # The range of a binary column says nothing about a third value.
    if len(values) < MIN_ROWS_FOR_OUTLIER or len(set(values)) <= 2:
        return False
    return is_outlier(float(integer), values)
