"""Detect summary rows, such as totals and means, by their label or by their values."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from math import isclose

from ..errors import InputError, OptionHint
from ..reader.columns import Columns
from ..reader.numbers import is_missing, is_number
from ..reader.records import Record
from ..reader.table import Table

FOOTER_ROW_COUNT = 5  # statistics and sums are looked for only in the last rows
MAX_REPORTED_ROWS = 10
# Short data often ends in a sum by chance: 0, 1, 2, 3 and 1, 2, 3, 6.
MIN_LABELLED_SUM_TERMS = 3
MIN_UNLABELLED_SUM_TERMS = 4
# A sum of measurements is often rounded separately from its terms. Integers must add up
# exactly, since 1024 is within this tolerance of 1 + 2 + 4 + ... + 512.
SUM_RTOL = 1e-3

TOTAL_LABEL = re.compile(
    r"(?i)\W*((\S+ ){0,2}(sub-?)?totals?|(sub-?)?totals?\b.*)\W*",
)
STATISTIC_LABEL = re.compile(
    r"(?i)\W*((all|overall|sum|mean|average|median|std)s?\b.*"
    r"|avg|count|(min|max)(imum)?|s\.?d|st\.? ?dev|standard dev.*|variance"
    r"|summe|gesamt|somme)\W*"
)


class SummaryRowDetector:
    """Finds the summary rows of one table.

    Labelled rows are filtered out before parsing, because the label may be in a numeric
    column or in one that is not selected. Sums are found afterwards, in the columns.
    """

    def __init__(self, table: Table) -> None:
        self.descriptions: dict[int, str] = {}  # of each summary row, by line number
        self._footer_rows: list[Record] = []
        self._cell_counts = Counter(
            cell for record in table.sample for cell in set(record.cells)
        )
        # A label marks no summary if most rows have it, or if it is known to be data.
        half = max(1, len(table.sample) / 2)
        common = {cell for cell, count in self._cell_counts.items() if count > half}
        self._data_labels = common | table.options.text_values

    def filter_labelled_rows(self, rows: Iterable[Record]) -> Iterator[Record]:
        """Yield the rows that do not have the label of a summary."""
        pending: deque[Record] = deque()
        for next_row in rows:
            pending.append(next_row)
            if len(pending) <= FOOTER_ROW_COUNT:
                continue
            row = pending.popleft()
            # The substring test is much faster than a pattern on each cell.
            if "total" in row.text.lower() and self._record_label(row, TOTAL_LABEL):
                continue
            yield row
        for row in pending:
            if self._record_label(row, TOTAL_LABEL):
                continue
            if not self._record_label(row, STATISTIC_LABEL):
                self._footer_rows.append(row.strip_cells())
                yield row

    def _record_label(self, row: Record, pattern: re.Pattern[str]) -> bool:
        """Record the row as a summary and return True, if a cell matches `pattern`."""
        for label in filter(pattern.fullmatch, row.strip_cells().cells):
            if label not in self._data_labels:
                self.descriptions[row.line_number] = f"is labelled {label!r:.40}"
                return True
        return False

    def drop_sum_rows(self, columns: Columns, target: int) -> Columns:
        """Return `columns` without the footer rows that sum the rows above them."""
        line_numbers = set()
        start = columns.row_count - len(self._footer_rows)
        for i, row in enumerate(self._footer_rows, start):
            min_terms = self._get_min_sum_terms(row, columns)
            if min_terms and _is_sum_row(columns, i, target, min_terms):
                line_numbers.add(row.line_number)
                self.descriptions[row.line_number] = "is the sum of the rows above it"
        return columns.drop_rows(line_numbers)

    def _get_min_sum_terms(self, row: Record, columns: Columns) -> int | None:
        """Return how many rows `row` must sum, or None if its labels mark data."""
        cells = row.cells[: len(columns.header.names)]
        labels = [each for each in cells if not (is_number(each) or is_missing(each))]
        if any(self._cell_counts[label] <= 1 for label in labels):
            return MIN_LABELLED_SUM_TERMS
        codes = [cell for j, cell in enumerate(cells) if j in columns.text]
        has_repeated_code = any(self._cell_counts[code] > 1 for code in codes)
        if (labels or has_repeated_code) and not any(map(is_missing, cells)):
            return None
        return MIN_UNLABELLED_SUM_TERMS

    def check_none_found(self) -> None:
        """Raise if any summary row has been found."""
        if not self.descriptions:
            return
        findings = []
        for line_number in sorted(self.descriptions)[:MAX_REPORTED_ROWS]:
            findings.append(f"line {line_number} {self.descriptions[line_number]}")
        if len(self.descriptions) > MAX_REPORTED_ROWS:
            findings.append(f"and {len(self.descriptions) - MAX_REPORTED_ROWS:,} more")
        raise InputError(
            ", ".join(findings),
            OptionHint("--totals drop", purpose="if such rows are totals"),
            OptionHint("--totals keep", purpose="if they are data"),
        )


def _is_sum_row(columns: Columns, i: int, target: int, min_terms: int) -> bool:
    """Return True if the target and most numbers in row i sum their columns."""
    if target not in columns.numeric:
        return False
    if not _is_prefix_sum(columns.numeric[target], i, min_terms):
        return False
    line_number = columns.line_numbers[i]
    are_sums = [
        _is_prefix_sum(values, i, min_terms)
        for j, values in columns.numeric.items()
        if line_number not in columns.missing[j]
    ]
    return 2 * sum(are_sums) > len(are_sums)


def _is_prefix_sum(values: Sequence[float], i: int, min_terms: int) -> bool:
    """Return True if `values[i]` sums `values[:i]`, of which `min_terms` are nonzero.

    >>> _is_prefix_sum([3, 5.5, 9, 17.5], 3, 3), _is_prefix_sum([0, 1, 2, 3], 3, 3)
    (True, False)
    """
    total = values[i]
    terms = values[:i]
    if isinstance(total, int):
        is_sum = sum(terms) == total
    else:
        is_sum = isclose(sum(terms), total, rel_tol=SUM_RTOL)
    return is_sum and total != 0 and len(terms) - terms.count(0) >= min_terms
