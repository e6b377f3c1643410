"""Parse rows into columns, and report the first row that is invalid."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, MutableSequence
from itertools import islice
from math import isfinite
from sys import intern

from ..errors import InputError, OptionHint
from .columns import (
    Columns,
    ColumnSelection,
    compute_ranges,
    is_large_integer,
    pack_numbers,
)
from .decimal import DECIMAL_ARGUMENTS, sniff_decimal
from .numbers import (
    FORMULA_ERROR,
    OTHER_SEPARATOR,
    NumberFormat,
    find_decimal_separators,
    is_missing,
    is_number,
    normalize_text,
    parse_number,
    split_currency,
)
from .records import Record, get_column_cells
from .table import Table

BATCH_SIZE = 200  # rows for each call of the fast path
REMARK_HINT = OptionHint("--remarks drop", purpose="if it is a remark")


class InvalidNumberError(InputError):
    """A row has numbers, but not in the numeric column with the index `column`."""

    def __init__(self, column: int, problem: str, *hints: str | OptionHint) -> None:
        super().__init__(problem, *hints)
        self.column = column


def parse_columns(
    table: Table, rows: Iterable[Record], selection: ColumnSelection
) -> Columns:
    """Return the selected columns of `rows`, which are records of the table's body."""
    parser = _ColumnParser(table, selection)
    row_iterator = iter(rows)
    while batch := list(islice(row_iterator, BATCH_SIZE)):
        parser.append_rows(batch)
    return parser.build_columns()


class _ColumnParser:
    """Accumulates the selected columns, one batch of rows at a time."""

    def __init__(self, table: Table, selection: ColumnSelection) -> None:
        self._table = table
        self._decimal = sniff_decimal(table, selection)
        self._format = NumberFormat(self._decimal or ".", table.options.missing_values)
        self._currencies = {j: _sniff_currency(table, j) for j in selection.numeric}
        self._has_currency = any(self._currencies.values())

        self._line_numbers = array("l")
        self._previous_row: Record | None = None
        self._text: dict[int, list[str]] = {j: [] for j in selection.text}
        self._missing: dict[int, list[int]] = {j: [] for j in selection.numeric}
        self._numeric: dict[int, MutableSequence[float]] = {}
        for j in selection.numeric:
            # Preallocated, because arrays that grow side by side fragment the heap.
            self._numeric[j] = array("d", [0]) * (len(table.lines) - table.body_start)

        # 1,605 is ambiguous until its column has a number such as 1,100.25.
        self._first_ambiguous_rows: dict[int, Record] = {}
        self._columns_with_thousands: set[int] = set()

    def append_rows(self, rows: list[Record]) -> None:
        """Append the selected cells of `rows` to the columns."""
        start = len(self._line_numbers)
        self._line_numbers.extend([row.line_number for row in rows])
        if self._try_store_floats(rows, start):
            self._previous_row = rows[-1]
        else:
            rows = [self._store_row(row, i) for i, row in enumerate(rows, start)]
        for j, cells in self._text.items():
            if self._table.options.remarks is None:
                _check_trailing_comments(rows, j, self._table)
            # Interning stores each level once, however many rows have it.
            cells += [intern(row.cells[j]) for row in rows]

    def build_columns(self) -> Columns:
        """Return the columns, after the last call of `append_rows`."""
        line_numbers = self._line_numbers
        if not line_numbers:
            raise InputError("there are no rows of data")
        self._check_ambiguous_numbers()

        numeric = {}
        for j in list(self._numeric):
            values = self._numeric.pop(j)  # so that each is freed once it is packed
            del values[len(line_numbers) :]
            numeric[j] = pack_numbers(values)
        text = {}
        missing = self._missing
        for j, cells in self._text.items():
            normalized = {cell: self._parse_text(cell) for cell in set(cells)}
            text[j] = [normalized[cell] for cell in cells]
            missing[j] = [n for n, cell in zip(line_numbers, text[j]) if not cell]
        return Columns(
            header=self._table.header,
            decimal=self._decimal,
            line_numbers=line_numbers,
            numeric=numeric,
            text=text,
            missing=missing,
            ranges=compute_ranges(numeric),
        )

    def _try_store_floats(self, rows: list[Record], start: int) -> bool:
        """Store the numbers from index `start`, or return False if any is not plain."""
        column_count = len(self._table.header.names)
        cells_by_row = [row.cells for row in rows]
        if self._has_currency or set(map(len, cells_by_row)) != {column_count}:
            return False
        indices = list(self._numeric)
        texts = [cells[j] for cells in cells_by_row for j in indices]
        values = self._format.try_parse_floats(texts)
        if values is None:
            return False
        for k, column in enumerate(self._numeric.values()):
            column[start : start + len(rows)] = array("d", values[k :: len(indices)])
        return True

    def _store_row(self, row: Record, i: int) -> Record:
        """Store the numbers at index i, and return the row with one cell per column."""
        row = self._normalize_width(row)
        if not self._try_store_floats([row], i):
            for j in self._numeric:
                value = self._parse_number(row, j)
                if value is None:
                    self._missing[j].append(row.line_number)
                    continue
                if is_large_integer(value) and not isinstance(self._numeric[j], list):
                    self._numeric[j] = list(self._numeric[j])  # an array would round it
                self._numeric[j][i] = value
        self._previous_row = row
        return row

    def _normalize_width(self, row: Record) -> Record:
        """Add or remove empty cells at the end. Raise if the width is wrong."""
        line_number, cells, text = row
        width = self._table.dialect.width
        column_count = len(self._table.header.names)
        if len(cells) < width or "".join(cells[column_count:]).strip():
            raise InputError(
                f"line {line_number} has {len(cells)} cell(s), but a row has {width}",
                "fix it or its quotes",
                *self._get_line_hints(row),
            )
        padding = [""] * (column_count - len(cells))
        return Record(line_number, cells[:column_count] + padding, text)

    def _parse_number(self, row: Record, j: int) -> float | None:
        """Return the number in cell j, or None if it is missing."""
        cell = row.cells[j].strip()
        if self._format.is_declared_missing(cell) or is_missing(cell):
            return None
        decimal = self._format.decimal
        currency, amount = split_currency(cell)
        valid_decimals = find_decimal_separators(amount)
        if not valid_decimals:
            raise self._make_invalid_number_error(row, j)
        if decimal not in valid_decimals:
            raise self._make_separator_error(row, j)
        if currency != self._currencies[j]:
            expected = self._currencies[j] or "no currency symbol"
            problem = f"{self._format_cell(row, j)} is among numbers with {expected}"
            raise InvalidNumberError(j, problem, "fix it")

        if OTHER_SEPARATOR[decimal] in amount:
            if len(valid_decimals) == 1:
                self._columns_with_thousands.add(j)
            else:
                self._first_ambiguous_rows.setdefault(j, row)
        value = parse_number(amount, decimal)
        if not isfinite(value):
            raise self._make_invalid_number_error(row, j)
        return value

    def _parse_text(self, cell: str) -> str:
        """Return the normalized text of a cell, or "" if it is missing."""
        options = self._table.options
        text = normalize_text(cell)
        if self._format.is_declared_missing(text) or FORMULA_ERROR.fullmatch(text):
            return ""
        # Among words, "none" is an ordinary answer, and R reads it so.
        is_literal = text.casefold() == "none" or text in options.text_values
        if is_missing(text) and not is_literal and not options.has_literal_values:
            return ""
        return text

    def _check_ambiguous_numbers(self) -> None:
        """Raise for 2.104 among numbers like 1,5, since it may be a typo for 2,104."""
        decimal = self._format.decimal
        options = self._table.options
        if decimal in (options.decimal, options.expected_decimal):
            return
        for j, row in self._first_ambiguous_rows.items():
            if j not in self._columns_with_thousands:
                purpose = f"if {OTHER_SEPARATOR[decimal]!r} separates thousands"
                hint = OptionHint(DECIMAL_ARGUMENTS[decimal], purpose=purpose)
                raise self._make_separator_error(row, j, hint)

    def _make_separator_error(
        self, row: Record, j: int, *hints: OptionHint
    ) -> InputError:
        problem = f"does not fit the decimal separator {self._format.decimal!r}"
        return InputError(f"{self._format_cell(row, j)} {problem}", "fix it", *hints)

    def _format_cell(self, row: Record, j: int) -> str:
        location = self._table.header.describe_cell(row.line_number, j)
        return f"{location}: {row.cells[j].strip()!r:.40}"

    def _make_invalid_number_error(self, row: Record, j: int) -> InputError:
        hints = []
        if not self._table.header.records and self._previous_row is None:
            hints.append(OptionHint("--header", purpose="if this line has the names"))
        is_remark = self._table.dialect.is_remark(row.strip_cells().cells)
        hints += self._get_line_hints(row)
        purpose = "if it marks a missing value"
        hints.append(OptionHint("--missing=MARK", "--drop-missing", purpose=purpose))
        problem = f"{self._format_cell(row, j)} is not a finite number"
        if is_remark:
            return InputError(problem, "fix it", *hints)
        return InvalidNumberError(j, problem, "fix it", *hints)

    def _get_line_hints(self, row: Record) -> list[OptionHint]:
        """Return the options that would exclude an invalid row, or its comment."""
        is_remark = self._table.dialect.is_remark(row.strip_cells().cells)
        hints = []
        if self._previous_row is not None:
            # A typo does not show where the table ends, but a line of text may.
            end = self._previous_row.last_line_number if is_remark else "N"
            purpose = "if the table ends above this line"
            hints.append(OptionHint(f"--until {end}", purpose=purpose))
        if is_remark or self._table.strip_comment(row) != row:
            hints.append(REMARK_HINT)
        hints.append(OptionHint("--skip N", purpose="if the table starts further down"))
        return hints


def _sniff_currency(table: Table, j: int) -> str:
    """Return the most common currency symbol, or "", among the numbers in column j."""
    numbers = filter(is_number, get_column_cells(table.sample, j))
    symbol_counts = Counter(split_currency(cell)[0] for cell in numbers)
    return max(symbol_counts, key=symbol_counts.__getitem__, default="")


def _check_trailing_comments(rows: list[Record], j: int, table: Table) -> None:
    """Raise if a cell of text column j may end in a comment, as b # a guess does."""
    for row in rows:
        if "#" not in row.cells[j]:
            continue
        cell = row.cells[j].strip()
        if cell not in table.strip_comment(row).strip_cells().cells:
            raise InputError(
                f"line {row.line_number} ends in {cell!r:.40}",
                OptionHint("--remarks drop", purpose="if # starts a remark"),
                OptionHint("--remarks keep", purpose="if it is data"),
            )
