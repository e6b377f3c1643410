"""Sniff the decimal separator."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import InputError, OptionHint
from .columns import ColumnSelection
from .numbers import find_decimal_separators, is_number, split_currency
from .table import Table

DECIMAL_BY_DELIMITER = {",": ".", ";": ","}
# PowerShell parses a bare comma as an operator.
DECIMAL_ARGUMENTS = {".": "--decimal .", ",": '--decimal ","'}


class AmbiguousCell(NamedTuple):
    """A cell such as 1.250, whose `separator` may mark decimals or thousands."""

    line_number: int
    column: int
    text: str
    separator: str


def sniff_decimal(table: Table, selection: ColumnSelection) -> str | None:
    """Return the separator of the first number that fits only one, such as 0,5 or 1.25.

    Return None if nothing in the file or the options indicates either separator.
    """
    if table.options.decimal:
        return table.options.decimal

    selected = {*selection.numeric, *selection.text}
    unselected = [j for j in table.dialect.value_columns if j not in selected]
    columns = selection.numeric + unselected
    ambiguous_cells: dict[tuple[int, str], AmbiguousCell] = {}
    for record in table.iter_body():
        cells = record.cells
        if not _has_separator("".join(cells)) or record.is_comment():
            continue
        for j in columns:
            if j >= len(cells) or not _has_separator(cells[j]):
                continue
            text = cells[j].strip()
            _, amount = split_currency(text)
            decimals = find_decimal_separators(amount)
            if len(decimals) == 1:
                return decimals[0]
            if decimals and j in selected:
                separator = "," if "," in text else "."
                cell = AmbiguousCell(record.line_number, j, text, separator)
                ambiguous_cells.setdefault((j, separator), cell)
    return _get_default_decimal(table, list(ambiguous_cells.values()))


def _has_separator(text: str) -> bool:
    return "." in text or "," in text


def _get_default_decimal(
    table: Table, ambiguous_cells: list[AmbiguousCell]
) -> str | None:
    """Return `default_decimal`, or else the separator that the delimiter implies."""
    if table.options.default_decimal:
        return table.options.default_decimal

    implied_decimal = None
    if table.dialect.width > 1:
        implied_decimal = DECIMAL_BY_DELIMITER.get(table.dialect.delimiter)
    for cell in ambiguous_cells:
        if cell.separator != implied_decimal or _has_thousands_evidence(cell, table):
            location = table.header.describe_cell(cell.line_number, cell.column)
            problem = f"{cell.text!r} may have a decimal or a thousands separator"
            raise InputError(
                f"{location}: {problem}",
                OptionHint(DECIMAL_ARGUMENTS["."], purpose="for decimal points"),
                OptionHint(DECIMAL_ARGUMENTS[","], purpose="for decimal commas"),
            )
    if ambiguous_cells or implied_decimal == ".":
        return implied_decimal
    return None


def _has_thousands_evidence(cell: AmbiguousCell, table: Table) -> bool:
    """Return True if there is evidence against the delimiter's implied decimal."""
    symbol, _ = split_currency(cell.text)
    if symbol:
        return True  # amounts of money rarely have three decimals
    if cell.separator == ".":
        return False
    if table.options.expected_decimal == ".":
        return True
    # Beside 850, the cell 1,200 is probably over a thousand.
    j = cell.column
    return any(
        j < len(cells) and is_number(cells[j].strip()) and "," not in cells[j]
        for _, cells, _ in table.iter_body()
    )
