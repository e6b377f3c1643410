"""Derive the reader's options from a training schema, and locate the table."""

from __future__ import annotations

from .checks.first_row import check_first_row, make_first_row_error
from .options import DatasetOptions
from .reader.dialect import (
    Dialect,
    infer_dialect,
    make_ambiguous_delimiter_error,
    sniff_dialect,
)
from .reader.numbers import (
    find_decimal_separators,
    is_row_index,
    normalize_text,
    split_currency,
)
from .reader.options import DELIMITERS, UNAMBIGUOUS_DELIMITERS, ReaderOptions
from .reader.records import Record, drop_comments, has_width, sample_records
from .reader.source import read_lines
from .reader.table import Table, locate_table, make_header_width_error
from .schema import TrainingSchema


def read_matching_table(
    dataset_options: DatasetOptions, schema: TrainingSchema, has_target: bool
) -> Table:
    """Return the file's table, with the training file's conventions as defaults."""
    has_numbers = has_target or any(each.levels is None for each in schema.features)
    options = dataset_options.reader._replace(
        candidate_delimiters=_rank_delimiters(schema.delimiter),
        expected_decimal=schema.decimal,
        text_values=schema.collect_levels(),
        is_text_table=not has_numbers,
    )
    lines = read_lines(dataset_options.path, options)
    if options.delimiter:
        dialect = sniff_dialect(lines, options)
    else:
        dialect = _select_dialect(lines, schema, options, has_target)
    if dialect.width == 1 or dialect.delimiter == schema.delimiter:
        options = options._replace(default_decimal=schema.decimal)

    table = locate_table(lines, dialect, options)
    if table.header.records or options.header is False:
        return table
    if _is_training_header(table.sample[0], schema, dialect):
        return locate_table(lines, dialect, options._replace(header=True))
    if table.titles and schema.collect_names().intersection(table.titles[-1].cells):
        raise make_header_width_error(table.titles[-1], dialect)
    return table


def check_first_row_against_schema(table: Table, schema: TrainingSchema) -> None:
    """Raise if the table has no header, and its first row may be one."""
    if table.header.records or table.options.header is False:
        return
    if schema.collect_names().issuperset(table.sample[0].cells):
        raise make_first_row_error(table.sample[0])
    if schema.had_header:
        check_first_row(table)


def _rank_delimiters(training_delimiter: str | None) -> tuple[str, ...]:
    """Return the candidates, with the training file's before comma and whitespace."""
    if training_delimiter is None:
        return DELIMITERS
    with_repeats = [*UNAMBIGUOUS_DELIMITERS, training_delimiter, *DELIMITERS]
    return tuple(dict.fromkeys(with_repeats))


def _select_dialect(
    lines: list[str], schema: TrainingSchema, options: ReaderOptions, has_target: bool
) -> Dialect:
    """Return the dialect in which a line has the model's names, or else sniff it."""
    candidates = options.candidate_delimiters
    for i, delimiter in enumerate(options.candidate_delimiters):
        sample = drop_comments(sample_records(lines, delimiter, options))
        dialect = _infer_dialect_below_names(sample, delimiter, schema, options)
        if dialect is not None:
            return dialect
        # If the training file had cells such as 1,5 or Class 1, do not split them now.
        has_splittable_cells = schema.decimal == "," or options.is_text_table
        if delimiter == schema.delimiter and has_splittable_cells:
            dialect = infer_dialect(sample, delimiter, options)
            if dialect.width == 1 and dialect.matches_majority(sample):
                candidates = candidates[: i + 1]

    dialect = sniff_dialect(lines, options._replace(candidate_delimiters=candidates))
    if dialect.width > 1 and len(schema.features) == 1 and not has_target:
        _check_split_numbers(lines, dialect, schema, options)
    return dialect


def _infer_dialect_below_names(
    sample: list[Record], delimiter: str, schema: TrainingSchema, options: ReaderOptions
) -> Dialect | None:
    """Return the dialect of the rows below the model's names, if a record has those."""
    for i, record in enumerate(sample):
        if not schema.is_header(record.cells):
            continue
        rows = sample[i + 1 :]
        dialect = infer_dialect(rows, delimiter, options)
        if not has_width(record.cells, dialect.width):
            return None
        if not dialect.matches_majority(rows):
            return None
        if dialect.width == 1:
            _check_hidden_index([row.cells[0] for row in rows], schema)
        return dialect
    return None


def _check_hidden_index(cells: list[str], schema: TrainingSchema) -> None:
    """Raise for 1 850 and 2 120 under one name, which may be rows that R numbered."""
    for separator in {",", " "} - {schema.decimal}:
        if all(separator in cell for cell in cells):
            if is_row_index([cell.partition(separator)[0] for cell in cells]):
                raise make_ambiguous_delimiter_error(cells[0])


def _check_split_numbers(
    lines: list[str], dialect: Dialect, schema: TrainingSchema, options: ReaderOptions
) -> None:
    """Raise if every row may instead be one number, as 1,200 may."""
    sample = drop_comments(sample_records(lines, dialect.delimiter, options))
    rows = [record for record in sample if has_width(record.cells, dialect.width)]
    for row in rows:
        _, amount = split_currency(row.text.strip())
        decimals = find_decimal_separators(amount)
        if not decimals or (schema.decimal and schema.decimal not in decimals):
            return
    raise make_ambiguous_delimiter_error(rows[-1].text)


def _is_training_header(
    record: Record, schema: TrainingSchema, dialect: Dialect
) -> bool:
    """Return True if `record` has the model's names, although some are numbers."""
    if schema.is_header(record.cells) and not dialect.is_valid_row(record.cells):
        return True
    names = set(map(normalize_text, record.cells)) - {""}
    return bool(names) and names == schema.collect_names()
