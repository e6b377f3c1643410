"""Split lines into records as RFC 4180 specifies, and only then recognize comments."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from .numbers import is_number
from .options import ReaderOptions

SAMPLE_SIZE = 500  # the records that decide the dialect, the header and column types

HASH = r"#(?!N/A|[A-Z/0]+[!?])"  # but not that of a spreadsheet's #N/A or #DIV/0!
LEADING_HASH = re.compile(rf"\s*{HASH}")
# A ruled line, or # and whitespace. Without the whitespace, # may start a name.
COMMENT = re.compile(r"\s*#+(\s|$)|(?=[-=+|:\s]*$).*(-----|=====)")
TRAILING_COMMENT = re.compile(rf"(?<=\d) *{HASH}|(?<=[\s,;])#\s")


class Record(NamedTuple):
    """The cells of one line, or of several if a quoted cell contains line breaks."""

    line_number: int  # of the first line
    cells: list[str]
    text: str  # as in the file

    @property
    def last_line_number(self) -> int:
        return self.line_number + self.text.count("\n")

    def is_comment(self) -> bool:
        """Return True if the record has the syntax of a comment or a ruled line."""
        return bool(COMMENT.match(self.text))

    def strip_cells(self) -> Record:
        """Return the record without whitespace around its cells."""
        return self._replace(cells=[cell.strip() for cell in self.cells])


def iter_records(
    lines: list[str], delimiter: str, start: int, width: int | None = None
) -> Iterator[Record]:
    """Yield the records of `lines[start:]`.

    A line with an invalid quote becomes a record of one cell, so that it cannot absorb
    the lines after it. So does a comment that opens a quote, unless the whole record
    can be a row of `width` cells.
    """
    while start < len(lines):
        offset = start
        reader = csv.reader(
            _remove_padding(lines, offset, delimiter),
            delimiter=delimiter,
            skipinitialspace=True,
            strict=True,
        )
        try:
            for cells in reader:
                stop = offset + reader.line_num
                text = lines[start]
                if stop > start + 1:
                    if LEADING_HASH.match(text) and not _can_be_row(cells, width):
                        raise csv.Error("unclosed quote in a comment")
                    text = "\n".join(lines[start:stop])
                yield Record(start + 1, cells, text)
                start = stop
        except csv.Error:
            yield Record(start + 1, [lines[start]], lines[start])
            start += 1


def _can_be_row(cells: list[str], width: int | None) -> bool:
    """Return True if there is a number, and at least `width` cells if that is known."""
    has_number = any(is_number(cell.strip()) for cell in cells)
    return has_number and len(cells) >= (width or 1)


def _remove_padding(lines: list[str], start: int, delimiter: str) -> Iterator[str]:
    """Yield `lines[start:]` without the padding that a strict `csv.reader` rejects."""
    padding_after_quote = re.compile(rf'" +(?={re.escape(delimiter)}|$)')
    for index in range(start, len(lines)):
        line = lines[index]
        if '"' in line:
            line = padding_after_quote.sub('"', line)
        if delimiter == " ":
            line = " ".join(line.split())
        yield line + "\n"


def split_cells(text: str, delimiter: str) -> list[str]:
    """Return the stripped cells of the first record in `text`."""
    return next(iter_records(text.split("\n"), delimiter, 0)).strip_cells().cells


def strip_trailing_comment(record: Record, delimiter: str, width: int | None) -> Record:
    """Return the record without a comment that follows a complete row.

    A # inside quotes, or before the last of `width` cells, is data.

    >>> for text in ["2,4.1 # a guess", '2,"flat 1 #4"', "flat 1 #4,2"]:
    ...     record = Record(1, split_cells(text, ","), text)
    ...     print(strip_trailing_comment(record, ",", width=2).cells)
    ['2', '4.1']
    ['2', 'flat 1 #4']
    ['flat 1 #4', '2']
    """
    if "#" not in record.text or record.is_comment():
        return record
    last_line_start = record.text.rfind("\n") + 1
    for match in TRAILING_COMMENT.finditer(record.text, last_line_start):
        text = record.text[: match.start()]
        # If the match is inside quotes, this is one invalid cell and not a number.
        cells = split_cells(text, delimiter)
        if _can_be_row(cells, width):
            return Record(record.line_number, cells, text)
    return record


def sample_records(
    lines: list[str], delimiter: str, options: ReaderOptions, width: int | None = None
) -> list[Record]:
    """Return the first records that are not blank, with stripped cells.

    Comments are included, but do not count towards SAMPLE_SIZE.
    """
    sample = []
    record_count = 0
    for record in iter_records(lines, delimiter, options.skip, width):
        if options.remarks == "drop":
            record = strip_trailing_comment(record, delimiter, width)
        record = record.strip_cells()
        # pandas writes a missing value as "" if it is the only cell in its row.
        if not any(record.cells) and record.text != '""':
            continue
        sample.append(record)
        if not record.is_comment():
            record_count += 1
        if record_count == SAMPLE_SIZE:
            break
    return sample


def drop_comments(records: list[Record]) -> list[Record]:
    """Return the records that do not have the syntax of a comment."""
    return [record for record in records if not record.is_comment()]


def get_column_cells(records: list[Record], j: int) -> list[str]:
    """Return cell j of each record that has one."""
    return [record.cells[j] for record in records if j < len(record.cells)]


def count_cells(cells: list[str]) -> int:
    """Return the number of cells, excluding empty ones at the end."""
    cell_count = len(cells)
    while cell_count and not cells[cell_count - 1]:
        cell_count -= 1
    return cell_count


def has_width(cells: list[str], width: int) -> bool:
    """Return True if there are `width` cells, followed only by empty ones."""
    return count_cells(cells) <= width <= len(cells)
