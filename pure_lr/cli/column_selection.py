"""Resolve the columns that --target, --features, --without and --categories name."""

from __future__ import annotations

import shlex
from typing import NamedTuple

from .errors import InputError, OptionHint
from .options import FitOptions
from .reader.header import Header
from .reader.table import Table

TARGET_HINT = "choose the target with --target"


class ColumnRoles(NamedTuple):
    """The columns of a fit, by their index in the file."""

    features: list[int]
    target: int
    categories: set[int]  # those in --categories; other text columns may also qualify


def select_roles(table: Table, options: FitOptions) -> ColumnRoles:
    """Return the roles. By default the last column is the target of all the others."""
    if options.target is None:
        target = table.data_columns[-1]
    else:
        target = resolve_column(table, options.target, "--target")

    if options.features is None:
        features = [j for j in table.data_columns if j != target]
    else:
        features = resolve_columns(table, options.features, "--features")
    if not features:
        problem = "the table has one column, and a fit needs two"
        raise InputError(problem, "check its quotes", OptionHint("--delimiter"))

    categories = _resolve_repeated_option(table, options.categories, "--categories")
    excluded = _resolve_repeated_option(table, options.without, "--without")
    for option, columns in [
        ("--features", features),
        ("--categories", categories),
        ("--without", excluded),
    ]:
        if target in columns:
            column = table.header.describe_column(target)
            raise InputError(f"{column} is the target, but is in {option}", TARGET_HINT)

    features = [j for j in features if j not in excluded]
    if not features:
        raise InputError("--without leaves no features")
    return ColumnRoles(features, target, categories)


def _resolve_repeated_option(table: Table, values: list[str], option: str) -> set[int]:
    return {j for value in values for j in resolve_columns(table, value, option)}


def resolve_columns(table: Table, value: str, option: str) -> list[int]:
    """Return the indices of the comma-separated columns in the value of `option`."""
    if "," in value and table.header.find_column(value) is not None:
        return [resolve_column(table, value, option)]
    columns = [resolve_column(table, name, option) for name in value.split(",")]
    if len(set(columns)) < len(columns):
        raise InputError(f"{option} {value} names a column twice")
    return columns


def resolve_column(table: Table, name: str, option: str) -> int:
    """Return the index of the column with this name, or else with this number."""
    header = table.header
    j = header.find_column(name)
    if j is not None:
        return j
    name = name.strip()
    column_count = len(header.names)
    if name.isdecimal() and 1 <= int(name) <= column_count:
        return int(name) - 1

    problem = f"there is no column {name!r}"
    if any(name in parts for parts in header.parts):
        problem = f"several columns are called {name!r}"
    numbers = f"a number from 1 to {column_count}"
    if header.records:
        names = f"{header.names!r:.200}"
        raise InputError(problem, f"{option} takes one of {names} or {numbers}")

    error = InputError(
        f"{problem}, as the table has no header", f"give {option} {numbers}"
    )
    first_row = table.sample[0]
    if Header([first_row], column_count).find_column(name) is not None:
        purpose = f"if line {first_row.line_number} has the names"
        error.hints.insert(0, OptionHint("--header", purpose=purpose))
    raise error


def format_columns(header: Header, columns: list[int]) -> str:
    """Return a shell word that `resolve_columns` resolves to `columns`."""
    names = []
    for j in columns:
        name = header.names[j]
        if not name or "," in name or name.startswith("-"):
            name = str(j + 1)
            while header.find_column(name) is not None:
                name = "0" + name  # 2 would select a column whose name is 2
        names.append(name)
    return shlex.quote(",".join(names))
