"""Locate the table: its titles, its header, and the line on which its rows start."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError, OptionHint
from .dialect import Dialect
from .header import Header, find_header_records
from .numbers import is_missing, is_word
from .options import ReaderOptions
from .records import (
    Record,
    count_cells,
    drop_comments,
    get_column_cells,
    has_width,
    iter_records,
    sample_records,
    strip_trailing_comment,
)
from .source import MAX_CELLS


class Table(NamedTuple):
    """A file whose dialect and header are known, and whose rows are not yet parsed."""

    lines: list[str]
    options: ReaderOptions
    dialect: Dialect
    header: Header
    titles: list[Record]  # the skipped records above the body, except comments
    body_start: int  # the body is `lines[body_start:]`
    sample: list[Record]  # the first records of the body, except comments
    data_columns: list[int]  # all except unnamed ones that are empty or an index

    def iter_body(self) -> Iterator[Record]:
        """Yield every record of the body. Cells are not stripped."""
        delimiter = self.dialect.delimiter
        width = self.dialect.width
        records = iter_records(self.lines, delimiter, self.body_start, width)
        if self.options.remarks == "drop":
            return map(self.strip_comment, records)
        return records

    def strip_comment(self, record: Record) -> Record:
        """Return `record` without a trailing comment."""
        dialect = self.dialect
        return strip_trailing_comment(record, dialect.delimiter, dialect.width)


def locate_table(lines: list[str], dialect: Dialect, options: ReaderOptions) -> Table:
    """Return the table of this dialect in `lines`."""
    records = sample_records(lines, dialect.delimiter, options, dialect.width)
    first_row_index = _find_first_row(records, dialect)
    preamble = records[:first_row_index]
    rows = drop_comments(records[first_row_index:])
    if (len(lines) - rows[0].line_number) * dialect.width >= MAX_CELLS:
        problem = f"the table is over the limit of {MAX_CELLS:,} cells"
        raise InputError(problem, "use fewer rows")

    header_records = []
    if options.header is not False:
        header_records = find_header_records(preamble, rows, dialect)
    if header_records:
        body_start = _find_header_end(header_records[-1], preamble, dialect)
    else:
        first_record = _find_first_record(preamble, rows[0], dialect, options)
        body_start = first_record.line_number - 1
        if options.header:
            header_records = [first_record]
            body_start = first_record.last_line_number

    header = Header(header_records, dialect.width)
    header_line_numbers = {record.line_number for record in header_records}
    titles = []
    sample = []
    for record in drop_comments(records):
        if record.line_number > body_start:
            sample.append(record)
        elif record.line_number not in header_line_numbers:
            titles.append(record)
    columns = _find_data_columns(header, sample)
    return Table(lines, options, dialect, header, titles, body_start, sample, columns)


def _find_first_row(records: list[Record], dialect: Dialect) -> int:
    """Return the index of the first valid row, or else of the first candidate row."""
    for is_row in (dialect.is_valid_row, dialect.is_candidate_row):
        for i, record in enumerate(records):
            if not record.is_comment() and is_row(record.cells):
                return i
    raise InputError(f"found no row of {dialect.width} cell(s)", "check the quotes")


def _find_header_end(
    last_header_record: Record, preamble: list[Record], dialect: Dialect
) -> int:
    """Return the header's last line number, including unaligned words just below it.

    If whitespace is the delimiter, units for only some columns cannot be aligned.
    """
    end = last_header_record.last_line_number
    for record in drop_comments(preamble):
        if record.line_number != end + 1 or has_width(record.cells, dialect.width):
            continue
        # A row with the wrong delimiter, such as 1;3 between commas, is not a word.
        if all(is_word(cell) or is_missing(cell) for cell in record.cells):
            end = record.line_number
    return end


def _find_first_record(
    preamble: list[Record], first_row: Record, dialect: Dialect, options: ReaderOptions
) -> Record:
    """Return the first record below the titles, in a table with no header of words.

    Records between the last title and `first_row` belong to the table, so that an
    invalid row is reported and not skipped.
    """
    first_record = first_row
    for record in reversed(preamble):
        if record.is_comment():
            if not options.header and dialect.is_valid_row(record.cells):
                first_record = record
        elif dialect.is_free_text(record.cells):
            _check_title(record, first_record, dialect, options)
            break
        else:
            first_record = record
    return first_record


def _check_title(
    title: Record, first_record: Record, dialect: Dialect, options: ReaderOptions
) -> None:
    """Raise if the title above `first_record` may be a header of the wrong width."""
    is_adjacent = title.last_line_number + 1 == first_record.line_number
    if options.header is False or (options.header and not is_adjacent):
        return
    cell_count = count_cells(title.cells)
    is_sentence = dialect.delimiter == " " and cell_count > dialect.width
    if is_sentence and not options.header:
        return
    if cell_count > 1 and not title.cells[0].startswith("#"):
        raise make_header_width_error(title, dialect)


def make_header_width_error(record: Record, dialect: Dialect) -> InputError:
    """Return the error for column names that do not match the rows in number."""
    name_count = count_cells(record.cells)
    return InputError(
        f"line {record.line_number} names {name_count} of {dialect.width} columns",
        "fix it",
        OptionHint("--skip N", purpose="to ignore it"),
        OptionHint("--delimiter", purpose="if the lines are split wrongly"),
    )


def _find_data_columns(header: Header, sample: list[Record]) -> list[int]:
    """Return the named columns, and the non-empty ones after the first name."""
    columns = []
    is_index = bool(header.records)
    for j, name in enumerate(header.names):
        if name:
            is_index = False
            columns.append(j)
        elif not is_index and any(get_column_cells(sample, j)):
            columns.append(j)
    return columns
