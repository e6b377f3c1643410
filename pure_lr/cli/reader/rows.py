"""Separate the rows of a table's body from blank lines, comments and remarks."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import InputError, OptionHint
from .records import LEADING_HASH, Record
from .table import Table


class RowScanner:
    """Iterates over the rows, and records the line number of each record it skips."""

    def __init__(self, table: Table) -> None:
        self.comment_line_numbers: list[int] = []
        self.remark_line_numbers: list[int] = []
        self.empty_row_line_numbers: list[int] = []
        self._table = table
        # Labels such as #1 or #ff0000 do not start comments if every row has one.
        self._has_hash_labels = all(
            LEADING_HASH.match(record.text)
            for record in table.sample
            if table.dialect.is_valid_row(record.cells)
        )

    def __iter__(self) -> Iterator[Record]:
        dialect = self._table.dialect
        drops_remarks = self._table.options.remarks == "drop"
        for record in self._table.iter_body():
            line_number, cells, text = record
            # Substring tests spare an ordinary row the regular expressions.
            may_be_comment = "#" in text or "-----" in text or "=====" in text
            if not any(map(str.strip, cells)):
                if dialect.width == 1 and '"' in text:
                    yield record  # a missing value, as pandas writes it
                elif dialect.width == 1 or len(cells) > 1:
                    self.empty_row_line_numbers.append(line_number)
            elif may_be_comment and self._is_comment(record.strip_cells()):
                self.comment_line_numbers.append(line_number)
            elif drops_remarks and dialect.is_remark(record.strip_cells().cells):
                self.remark_line_numbers.append(line_number)
            else:
                yield record

    def _is_comment(self, record: Record) -> bool:
        """Return True for a comment or a ruled line. Raise if it may also be a row."""
        dialect = self._table.dialect
        remarks = self._table.options.remarks
        if not LEADING_HASH.match(record.text):
            return record.is_comment()
        if self._has_hash_labels and not record.is_comment():
            return dialect.is_remark(record.cells)
        if not dialect.is_valid_row(record.cells):
            return record.last_line_number == record.line_number
        if remarks is None:
            raise InputError(
                f"line {record.line_number} starts with #, unlike other rows",
                OptionHint("--remarks drop", purpose="if such rows are commented out"),
                OptionHint("--remarks keep", purpose="if they are data"),
            )
        return remarks == "drop"
