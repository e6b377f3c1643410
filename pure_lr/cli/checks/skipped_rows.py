"""Detect a row that the reader skipped, where the output needs a line for every row."""

from __future__ import annotations

from ..errors import InputError, OptionHint
from ..reader.columns import Columns
from ..reader.numbers import normalize_text
from ..reader.parser import REMARK_HINT
from ..reader.records import Record, count_cells, has_width
from ..reader.table import Table
from ..schema import TrainingSchema


def check_skipped_records(
    table: Table, schema: TrainingSchema, features_option: str | None
) -> None:
    """Raise if a record that was read as a header or a title may be an invalid row."""
    titles = table.titles
    if table.options.remarks == "drop":
        titles = [each for each in titles if not table.dialect.is_remark(each.cells)]
    header_line_number = table.header.line_number
    if header_line_number is None:
        if titles:
            _check_title(titles[-1], table)
        return

    if not table.options.header:
        _check_header_names(table, schema, features_option)
    # Between spaces, a short line of words is units for only some of the columns.
    may_be_units = table.dialect.delimiter == " " and not table.options.text_values
    for record in titles:
        if record.line_number > header_line_number and not may_be_units:
            count = f"{count_cells(record.cells)} cell(s)"
            problem = f"line {record.line_number} has {count}, and is not a valid row"
            raise InputError(problem, "fix it", REMARK_HINT)


def _check_title(title: Record, table: Table) -> None:
    cells = map(normalize_text, title.cells)
    has_level = not table.options.text_values.isdisjoint(cells)
    if has_level or has_width(title.cells, table.dialect.width):
        raise InputError(
            f"line {title.line_number} is not a valid row: {title.text!r:.60}",
            "fix it",
            OptionHint("--skip N", purpose="if it is a title"),
        )


def _check_header_names(
    table: Table, schema: TrainingSchema, features_option: str | None
) -> None:
    """Raise unless the header's last record has a name from the model or --features."""
    record = table.header.records[-1]
    if record.is_comment() or schema.is_header(record.cells):
        return
    known_names = schema.collect_names()
    if features_option is not None:
        known_names.update([features_option, *features_option.split(",")])
    folded_names = {normalize_text(name).casefold() for name in known_names} - {""}
    if not any(
        normalize_text(cell).casefold() in folded_names for cell in record.cells
    ):
        cells = f"{record.cells!r:.60}"
        raise InputError(
            f"line {record.line_number} has {cells}, which are not the model's names "
            "or valid values",
            "fix it",
            OptionHint("--header", purpose="if it is part of the header"),
        )


def check_empty_rows(line_numbers: list[int], columns: Columns) -> None:
    """Raise if any of the empty rows on `line_numbers` comes before the last row."""
    if line_numbers and line_numbers[0] < columns.line_numbers[-1]:
        problem = f"line {line_numbers[0]} is empty, so it has no prediction"
        raise InputError(problem, "fix or delete it")
