"""Load a table's selected columns, with the data checks that all commands share."""

from __future__ import annotations

from typing import NamedTuple

from .checks.summary_rows import SummaryRowDetector
from .checks.values import check_sentinel_values, drop_incomplete_rows
from .options import DatasetOptions
from .reader.columns import Columns, ColumnSelection
from .reader.parser import parse_columns
from .reader.rows import RowScanner
from .reader.table import Table


class Dataset(NamedTuple):
    """The parsed columns, and what was left out of them. It does not keep the text."""

    columns: Columns
    notes: list[str]  # one for each kind of skipped line, and for each skipped column
    skipped_row_count: int  # comments, remarks, empty rows and summary rows
    empty_row_line_numbers: list[int]
    dropped_row_count: int = 0  # rows with a missing value


def load_dataset(
    table: Table, selection: ColumnSelection, target: int | None, totals: str | None
) -> Dataset:
    """Return the selected columns without summary rows, as --totals directs.

    Sums are looked for only if there is a `target`.
    """
    scanner = RowScanner(table)
    detector = SummaryRowDetector(table)
    if totals == "keep":
        columns = parse_columns(table, scanner, selection)
    else:
        columns = parse_columns(
            table, detector.filter_labelled_rows(scanner), selection
        )
        if target is not None:
            columns = detector.drop_sum_rows(columns, target)
    if totals is None:
        detector.check_none_found()

    skipped_rows = {
        "comment(s)": scanner.comment_line_numbers,
        "remark(s)": scanner.remark_line_numbers,
        "row(s) of totals": sorted(detector.descriptions),
    }
    titles = {"line(s) of title": [title.line_number for title in table.titles]}
    notes = _describe_skipped_lines(table, {**titles, **skipped_rows})
    notes += _describe_skipped_columns(table, selection)
    empty_rows = scanner.empty_row_line_numbers
    skipped_row_count = sum(map(len, skipped_rows.values())) + len(empty_rows)
    return Dataset(columns, notes, skipped_row_count, empty_rows)


def select_complete_rows(dataset: Dataset, options: DatasetOptions) -> Dataset:
    """Return the rows with no missing value, and check them for sentinel values."""
    columns = drop_incomplete_rows(dataset.columns, options.drop_missing)
    if not options.reader.has_literal_values:
        check_sentinel_values(columns)
    dropped_row_count = dataset.columns.row_count - columns.row_count
    return dataset._replace(columns=columns, dropped_row_count=dropped_row_count)


def _describe_skipped_lines(table: Table, skipped: dict[str, list[int]]) -> list[str]:
    notes = []
    for kind, line_numbers in skipped.items():
        if line_numbers:
            first = line_numbers[0]
            example = f"line {first}: {table.lines[first - 1]!r:.60}"
            notes.append(f"skipped {len(line_numbers):,} {kind}, from {example}")
    return notes


def _describe_skipped_columns(table: Table, selection: ColumnSelection) -> list[str]:
    visible_columns = {*table.data_columns, *selection.numeric, *selection.text}
    return [
        f"skipped column {j + 1}, which is empty or only labels the rows"
        for j in range(len(table.header.names))
        if j not in visible_columns
    ]
