"""Sniff the dialect: the first delimiter that splits most lines with digits alike."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from ..errors import InputError, OptionHint
from .numbers import is_missing, is_number, is_word, normalize_text, split_currency
from .options import ReaderOptions
from .records import Record, count_cells, drop_comments, has_width, sample_records

LEADING_DIGIT = re.compile(r"\b\d")  # not one inside a name, such as x1
ZERO_PADDED_NUMBER = re.compile(r"(^|\s)0\d")
YEAR_BEFORE_COMMA = re.compile(r"\s(19|20)\d\d,")
ONE_COLUMN_HINT = OptionHint("--delimiter tab", purpose="if there is only one column")


class Dialect(NamedTuple):
    """The delimiter, the number of cells in a row, and which of them are values.

    A value is a number, or one of `text_values` in a table that need have no numbers.
    """

    delimiter: str
    width: int
    value_columns: list[int]
    text_values: frozenset[str]

    def is_value(self, cell: str) -> bool:
        return is_number(cell) or normalize_text(cell) in self.text_values

    def is_value_column(self, distinct_cells: set[str]) -> bool:
        """Return True if at least half of the cells that are not missing are values."""
        cells = [cell for cell in distinct_cells if not is_missing(cell)]
        return 2 * sum(map(self.is_value, cells)) >= len(cells)

    def is_candidate_row(self, cells: list[str]) -> bool:
        """Return True if `cells` has the width of a row, and at least one value."""
        return has_width(cells, self.width) and any(map(self.is_value, cells))

    def is_valid_row(self, cells: list[str]) -> bool:
        """Return True if the value columns hold values, and otherwise only gaps."""
        if not has_width(cells, self.width):
            return False
        present = [cells[j] for j in self.value_columns if not is_missing(cells[j])]
        return bool(present) and all(map(self.is_value, present))

    def is_header_like(self, cells: list[str]) -> bool:
        """Return True if the value columns hold at least one word, and no value."""
        is_sentence = self.delimiter == " " and len(cells) > self.width
        if len(cells) < self.width or is_sentence:
            return False
        names = [cells[j] for j in self.value_columns]
        return any(map(is_word, names)) and not any(map(self.is_value, names))

    def is_free_text(self, cells: list[str]) -> bool:
        """Return True if `cells` has the wrong width, and more words than values."""
        if count_cells(cells) == self.width:
            return False
        return sum(map(is_word, cells)) > sum(map(self.is_value, cells))

    def is_remark(self, cells: list[str]) -> bool:
        """Return True for text between the rows, such as a logger's BUTTON PRESSED."""
        if not any(map(self.is_value, cells)):
            # A line that is too short for a row may start with a time: 12:00 restart.
            has_letters = any(map(str.isalpha, "".join(cells)))
            return (len(cells) < self.width and has_letters) or any(map(is_word, cells))
        # If whitespace is the delimiter, a number in a sentence is a cell of its own.
        if self.delimiter != " " or not self.is_free_text(cells):
            return False
        return sum(map(self.is_value, cells)) < len(self.value_columns)

    def matches_majority(self, records: list[Record]) -> bool:
        """Return True if most of the records that have digits are candidate rows."""
        match_count = 0
        mismatch_count = 0
        for record in records:
            if self.is_candidate_row(record.cells):
                match_count += 1
            elif any(map(LEADING_DIGIT.search, record.cells)):
                mismatch_count += 1
        return bool(self.value_columns) and match_count > mismatch_count


def sniff_dialect(lines: list[str], options: ReaderOptions) -> Dialect:
    """Return the dialect of the declared delimiter, or of the first that matches."""
    if options.delimiter:
        sample = drop_comments(sample_records(lines, options.delimiter, options))
        dialect = infer_dialect(sample, options.delimiter, options)
        if not dialect.value_columns:
            raise _make_no_table_error(lines, options)
        return dialect

    single_column_dialect = None
    for delimiter in options.candidate_delimiters:
        sample = drop_comments(sample_records(lines, delimiter, options))
        dialect = infer_dialect(sample, delimiter, options)
        if not dialect.matches_majority(sample):
            continue
        if dialect.width == 1:
            single_column_dialect = single_column_dialect or dialect
            continue
        if delimiter == ",":
            # This includes a header such as x,y, which decides in favour of the comma.
            rows = [each for each in sample if has_width(each.cells, dialect.width)]
            if _has_decimal_commas(rows):
                continue
            _check_split_amounts(rows)
        return dialect
    if single_column_dialect is None:
        raise _make_no_table_error(lines, options)
    return single_column_dialect


def infer_dialect(
    records: list[Record], delimiter: str, options: ReaderOptions
) -> Dialect:
    """Return the dialect of the most common length among the records with a value."""
    text_values = options.text_values if options.is_text_table else frozenset()
    dialect = Dialect(delimiter, width=0, value_columns=[], text_values=text_values)
    rows = [cells for _, cells, _ in records if any(map(dialect.is_value, cells))]
    if not rows:
        return dialect

    length_counts = Counter(map(len, rows))
    modal_length = max(length_counts, key=lambda n: (length_counts[n], n))
    rows = [cells for cells in rows if len(cells) == modal_length]
    value_columns = []
    for j, column in enumerate(zip(*rows)):
        if any(map(dialect.is_value, column)) and dialect.is_value_column(set(column)):
            value_columns.append(j)
    width = max(map(count_cells, rows))
    return dialect._replace(width=width, value_columns=value_columns)


def _has_decimal_commas(rows: list[Record]) -> bool:
    """Return True if `rows`, split at commas, are whitespace-delimited as 1,5 2,5 is.

    Raise if both delimiters are plausible, as for 100 200,5 or 01 Jan 2024,10.
    """
    texts = [row.text for row in rows]
    if not all(map(_are_commas_inside_numbers, texts)):
        return False

    joins_numbers = any(_is_number_list(cell) for row in rows for cell in row.cells)
    has_padding = any(map(ZERO_PADDED_NUMBER.search, texts))
    may_be_dates = has_padding or all(map(YEAR_BEFORE_COMMA.search, texts))
    if may_be_dates or not joins_numbers:
        raise make_ambiguous_delimiter_error(texts[-1])
    return True


def _are_commas_inside_numbers(text: str) -> bool:
    """Return True if whitespace separates several numbers, which hold every comma."""
    numbers = [token for token in text.split() if is_number(token)]
    return len(numbers) > 1 and "".join(numbers).count(",") == text.count(",")


def _is_number_list(cell: str) -> bool:
    """Return True if `cell` is several numbers, as 5 2 is and 5 200 need not be."""
    tokens = cell.split()
    return len(tokens) > 1 and all(map(is_number, tokens)) and not is_number(cell)


def _check_split_amounts(rows: list[Record]) -> None:
    """Raise if a comma in every row may be inside an unquoted amount, as in $1,100."""
    for row in rows:
        pairs = map(",".join, zip(row.cells, row.cells[1:]))
        amounts = [
            text for text in pairs if is_number(text) and split_currency(text)[0]
        ]
        if not amounts:
            return
    raise InputError(
        f"line {rows[-1].line_number} has {amounts[0]!r:.40}, which may be one amount",
        "put such amounts in quotes",
        OptionHint('--delimiter ","', purpose="if the comma separates two columns"),
        ONE_COLUMN_HINT,
    )


def make_ambiguous_delimiter_error(text: str) -> InputError:
    """Return the error for a table whose lines, such as `text`, have two readings."""
    return InputError(
        f"lines such as {text.strip()!r:.40} can be split in two ways",
        OptionHint("--delimiter", purpose="with the character between the columns"),
        ONE_COLUMN_HINT,
    )


def _make_no_table_error(lines: list[str], options: ReaderOptions) -> InputError:
    problem = "found no table of numbers"
    hint = "write plain numbers, with no unit or stray quotes"
    if options.is_text_table:
        problem = f"found no table of the values {sorted(options.text_values)!r:.100}"
        hint = "check their spelling"

    sample = drop_comments(sample_records(lines, "\t", options))
    if not sample:
        return InputError(f"{problem}: there are only blank lines and comments to read")
    return InputError(
        f"{problem}: line {sample[-1].line_number} is {sample[-1].text!r:.60}",
        hint,
        OptionHint("--skip N", purpose="if lines above the table outnumber its rows"),
        OptionHint("--until N", purpose="if lines below the table outnumber its rows"),
        OptionHint("--delimiter"),
    )
