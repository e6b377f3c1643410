"""Detect missing values, sentinel values and index columns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..errors import InputError, OptionHint
from ..reader.columns import Columns

SENTINEL = re.compile(r"-9[9.]+|999[9.]+")  # such as -99.99, a logger's missing value
MIN_INDEX_LENGTH = 20  # a shorter 1, 2, 3, … is often a feature, such as the month
LITERAL_LEVEL_HINT = OptionHint("--missing=", purpose="if NA, - or the like is a level")


def drop_incomplete_rows(columns: Columns, drop_missing: bool) -> Columns:
    """Return the complete rows. Raise if there are others, unless `drop_missing`."""
    incomplete = {number for numbers in columns.missing.values() for number in numbers}
    if not incomplete:
        return columns
    line_number = min(incomplete)
    j = min(j for j, numbers in columns.missing.items() if line_number in numbers)
    location = columns.header.describe_cell(line_number, j)
    count = f"{len(incomplete):,} row(s) of {columns.row_count:,}"
    problem = f"{location}: a value is missing, in {count}"

    if len(incomplete) == columns.row_count:
        raise InputError(problem, "fix the file", "select other columns")
    if drop_missing:
        return columns.drop_rows(incomplete)
    hints = [OptionHint("--drop-missing", purpose="to use the other rows")]
    if j in columns.text:
        hints.append(LITERAL_LEVEL_HINT)
    raise InputError(problem, "fix it", *hints)


def check_sentinel_values(columns: Columns) -> None:
    """Raise for a value such as -999 that is an outlier, or the only negative one."""
    for j, values in columns.numeric.items():
        for extreme in columns.ranges[j]:
            text = f"{extreme:.15g}"
            if not SENTINEL.fullmatch(text) or not _is_anomalous(extreme, values):
                continue
            line_number = columns.line_numbers[values.index(extreme)]
            location = columns.header.describe_cell(line_number, j)
            raise InputError(
                f"{location}: {text} may mark a missing value",
                "fix it",
                OptionHint(f"--missing={text}", "--drop-missing", purpose="if it does"),
                OptionHint("--missing=", purpose="if it is data"),
            )


def _is_anomalous(extreme: float, values: Sequence[float]) -> bool:
    others = [value for value in values if value != extreme]
    if len(others) < 2:
        return False
    return is_outlier(extreme, others) or extreme < 0 <= min(others)


def is_outlier(value: float, others: list[float]) -> bool:
    """Return True if the distance from `value` to `others` exceeds their range."""
    minimum = min(others)
    maximum = max(others)
    return max(minimum - value, value - maximum) > maximum - minimum


def check_index_column(columns: Columns, j: int, skipped_row_count: int) -> None:
    """Raise if column j numbers the rows from 0 or 1.

    `columns` must still have its incomplete rows. The numbering may also count up to
    `skipped_row_count` rows that are absent from it, such as commented-out ones.
    """
    if j not in columns.numeric or columns.row_count < MIN_INDEX_LENGTH:
        return
    missing = set(columns.missing[j])
    first = None
    previous = -1.0
    for line_number, value in zip(columns.line_numbers, columns.numeric[j]):
        if line_number in missing:
            continue
        if not isinstance(value, int) or value <= previous:
            return
        if first is None:
            first = min(value, 1)
        previous = value
    if first is not None and previous - first < columns.row_count + skipped_row_count:
        raise InputError(
            f"{columns.header.describe_column(j)} counts the rows, so it may be an ID",
            "name it in --without to exclude it",
            "list it with the others in --features to fit it",
        )
