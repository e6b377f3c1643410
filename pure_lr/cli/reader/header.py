"""Detect the header: the records of words above the columns of numbers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from .dialect import Dialect
from .numbers import is_row_index, is_word, normalize_text
from .records import Record, count_cells, get_column_cells, has_width, split_cells

MAX_COMMENT_HEADER_DISTANCE = 3  # in lines: names, units and an empty comment


class Header:
    """The column names. A column with no name has "", as all do if `records` is empty.

    >>> records = [Record(1, ["area", "price"], ""), Record(2, ["m2", ""], "")]
    >>> header = Header(records, width=2)
    >>> header.names, header.find_column("M2")
    (['area m2', 'price'], 0)
    """

    def __init__(self, records: list[Record], width: int) -> None:
        self.records = records
        self.line_number = records[0].line_number if records else None
        column_count = max([width] + [count_cells(cells) for _, cells, _ in records])
        # For each column, its text in each of the records.
        self.parts: list[list[str]] = [[] for _ in range(column_count)]
        for record in records:
            for parts, text in zip(self.parts, map(normalize_text, record.cells)):
                if text:
                    parts.append(text)
        names = [" ".join(parts) for parts in self.parts]
        self.names = make_names_unique(names, range(column_count))

        # In order of precedence, so case matters only where it distinguishes columns.
        self._indexes = [
            (fold_case, _build_index(keys, fold_case))
            for keys in ([[name] for name in self.names], self.parts)
            for fold_case in (str, str.casefold)
        ]

    def find_column(self, name: str) -> int | None:
        """Return the only column with this name, or else with it as a part."""
        name = normalize_text(name)
        for fold_case, index in self._indexes:
            columns = index.get(fold_case(name), set())
            if name and len(columns) == 1:
                return min(columns)
        return None

    def describe_column(self, j: int) -> str:
        """Return the number and the name of column j, for a message."""
        if self.names[j]:
            return f"column {j + 1} ({self.names[j]!r})"
        return f"column {j + 1}"

    def describe_cell(self, line_number: int, j: int) -> str:
        """Return the location of a cell, for a message."""
        return f"line {line_number}, {self.describe_column(j)}"


def _build_index(
    keys_by_column: list[list[str]], fold_case: Callable[[str], str]
) -> dict[str, set[int]]:
    index = defaultdict(set)
    for j, keys in enumerate(keys_by_column):
        for key in keys:
            index[fold_case(key)].add(j)
    return index


def make_names_unique(names: list[str], columns: Iterable[int]) -> list[str]:
    """Append its column number to each name that occurs more than once."""
    name_counts = Counter(names)
    unique_names = []
    for name, j in zip(names, columns):
        if name and name_counts[name] > 1:
            name = f"{name} (column {j + 1})"
        unique_names.append(name)
    return unique_names


def find_header_records(
    preamble: list[Record], rows: list[Record], dialect: Dialect
) -> list[Record]:
    """Return the records of `preamble` that name the columns of `rows`."""
    header = _select_header(_align_records(preamble, rows, dialect), dialect)
    if not header:
        comments = _parse_comment_records(preamble, rows[0].line_number, dialect)
        header = _select_header(comments, dialect)

    for i in range(1, len(header)):
        if _has_row_label(header[i].cells, rows, dialect):
            return header[:i]
    return header


def _select_header(candidates: list[Record], dialect: Dialect) -> list[Record]:
    """Return the last record that could be names, with its adjacent lines of words."""
    top = None
    for i, record in enumerate(candidates):
        if _can_be_names(record.cells, dialect):
            top = i
    if top is None:
        return []

    for i in reversed(range(top)):
        cells = candidates[i].cells
        if candidates[i].last_line_number + 1 != candidates[i + 1].line_number:
            break
        if not has_width(cells, dialect.width) or not dialect.is_header_like(cells):
            break
        is_padded_title = dialect.width > 1 and sum(map(bool, cells)) == 1
        if cells[dialect.value_columns[-1]] and not is_padded_title:
            top = i
    # A lower record may have a word for only one column, as units often do.
    return [each for each in candidates[top:] if dialect.is_header_like(each.cells)]


def _can_be_names(cells: list[str], dialect: Dialect) -> bool:
    """Return True if `cells` is header-like, and is not a padded title: Houses;;;"""
    if not dialect.is_header_like(cells):
        return False
    names_last_column = bool(cells[dialect.value_columns[-1]])
    return names_last_column or len(set(cells) - {""}) > 1


def _has_row_label(cells: list[str], rows: list[Record], dialect: Dialect) -> bool:
    """Return True if `cells` shares a label with a row, as Oslo,unknown may."""
    valid_rows = [row for row in rows if dialect.is_valid_row(row.cells)]
    for j in set(range(dialect.width)).difference(dialect.value_columns):
        if is_word(cells[j]) and cells[j] in get_column_cells(valid_rows, j):
            return True
    return False


def _align_records(
    preamble: list[Record], rows: list[Record], dialect: Dialect
) -> list[Record]:
    """Return the records that are not comments, with cell j above column j."""
    aligned: list[Record] = []
    for record in preamble:
        if record.is_comment() and not _has_hash_name(record, rows, dialect):
            continue
        cells = record.cells
        follows_names = bool(aligned) and dialect.is_header_like(aligned[-1].cells)
        is_remark = len(cells) == 1 and follows_names
        if len(cells) == dialect.width - 1 and not is_remark:
            if _has_unnamed_index(record, rows, dialect):
                cells = ["", *cells]
        if is_word(cells[0]) and cells[0].lstrip("#"):
            cells = [cells[0].lstrip("#"), *cells[1:]]
        aligned.append(record._replace(cells=cells))
    return aligned


def _has_hash_name(record: Record, rows: list[Record], dialect: Dialect) -> bool:
    """Return True if the # that starts `record` is the name of the first column."""
    if record.cells[0] != "#" or dialect.width == 1:
        return False
    if count_cells(record.cells) != dialect.width:
        return False
    if not dialect.is_header_like(record.cells):
        return False
    # Split at whitespace, any comment with the right number of words gets this far.
    return dialect.delimiter != " " or is_row_index(get_column_cells(rows, 0))


def _has_unnamed_index(record: Record, rows: list[Record], dialect: Dialect) -> bool:
    """Return True if `record` is one cell short because the rows start with an index.

    R and pandas write a label before each row, with no name above it.
    """
    tokens = split_cells(record.text.replace(dialect.delimiter, " "), " ")
    if len(tokens) == dialect.width:
        return False  # a space may have been typed for a delimiter
    if 0 not in dialect.value_columns:
        return True

    labels = [row.cells[0] for row in rows if dialect.is_valid_row(row.cells)]
    if is_row_index(labels):
        return True

    is_indented = dialect.delimiter == " " and record.text.startswith(" ")
    if is_indented and "".join(labels).isdecimal():
        return True

    # R quotes the labels, even if they are numbers, and does not quote numeric data.
    _, cells, text = rows[0]
    has_unquoted_cell = text.count('"') < 2 * count_cells(cells)
    return text.lstrip().startswith('"') and has_unquoted_cell


def _parse_comment_records(
    preamble: list[Record], first_row_line_number: int, dialect: Dialect
) -> list[Record]:
    """Return the comments just above the first row that have a cell for each column."""
    records = []
    for record in preamble:
        distance = first_row_line_number - record.line_number
        if distance > MAX_COMMENT_HEADER_DISTANCE or not record.is_comment():
            continue
        # NumPy's header may be delimited by spaces, whatever delimits the rows.
        for delimiter in (dialect.delimiter, " "):
            cells = split_cells(record.text.lstrip("# \t"), delimiter)
            if count_cells(cells) == dialect.width:
                records.append(record._replace(cells=cells))
                break
    return records
