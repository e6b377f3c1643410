"""Match the columns of a new table to a saved model's: by name, or else by position."""

from __future__ import annotations

from .column_selection import resolve_column, resolve_columns
from .errors import InputError
from .reader.header import Header
from .reader.table import Table
from .schema import INDEX_POSITION, FileLayout, TrainingSchema, Variable


def match_features(
    table: Table, schema: TrainingSchema, features_option: str | None
) -> list[int]:
    """Return the column index of each of the model's features."""
    feature_count = len(schema.features)
    if features_option is not None:
        columns = resolve_columns(table, features_option, "--features")
        if len(columns) != feature_count:
            problem = f"--features names {len(columns)} column(s)"
            raise InputError(f"{problem}, but the model needs {feature_count}")
        return columns

    matches = [_find_variable(table.header, feature) for feature in schema.features]
    columns = [j for j in matches if j is not None]
    if len(set(columns)) == feature_count:
        return columns

    names = [feature.name for feature in schema.features]
    hint = f"give the model's {feature_count} column(s), in its order, with --features"
    if all(names):
        hint = f"give the columns for {names!r:.200} with --features"
    if all(names) and schema.had_header and table.header.records:
        # If no feature is unmatched, then two have matched the same column.
        unmatched = [name for name, j in zip(names, matches) if j is None] or names
        problem = f"line {table.header.line_number} has no column {unmatched[0]!r}"
        raise InputError(problem, hint)

    column_count = len(table.data_columns)
    positions = _infer_feature_positions(column_count, feature_count, schema.layout)
    if positions is None:
        problem = f"cannot tell which of the {column_count} column(s) are the model's"
        raise InputError(problem, hint)
    return [table.data_columns[position] for position in positions]


def _infer_feature_positions(
    column_count: int, feature_count: int, layout: FileLayout | None
) -> list[int] | None:
    """Return positions for the training layout, with or without y, or for X alone."""
    if layout is None:
        return list(range(feature_count)) if column_count == feature_count else None

    positions = layout.feature_positions
    if column_count == layout.data_column_count and INDEX_POSITION not in positions:
        return positions
    # If the model's order was not the file's, the columns could now be in either.
    if column_count == feature_count and positions == sorted(positions):
        return list(range(feature_count))
    lacks_only_target = feature_count < column_count == layout.data_column_count - 1
    target = layout.target_position
    if lacks_only_target and INDEX_POSITION not in [*positions, target]:
        return [each - 1 if each > target else each for each in positions]
    return None


def match_target(
    table: Table, schema: TrainingSchema, features: list[int], target_option: str | None
) -> int:
    """Return the column index of the true values, given those of the `features`."""
    if target_option is None:
        j = _find_variable(table.header, schema.target)
    else:
        j = resolve_column(table, target_option, "--target")

    hint = "give the column of true values with --target"
    if j is None and schema.target.name and schema.had_header and table.header.records:
        problem = (
            f"line {table.header.line_number} has no column {schema.target.name!r}"
        )
        raise InputError(problem, hint)
    if j is None:
        j = _infer_target(table, schema.layout, features)
    if j is None:
        raise InputError("cannot tell which column is the target", hint)
    if j in features:
        column = table.header.describe_column(j)
        raise InputError(f"{column} is a feature, so it cannot be the target", hint)
    return j


def _infer_target(
    table: Table, layout: FileLayout | None, features: list[int]
) -> int | None:
    """Return the column at the target's training position, or the only one left."""
    if layout is not None and len(table.data_columns) == layout.data_column_count:
        positions = [*layout.feature_positions, layout.target_position]
        if INDEX_POSITION not in positions:
            *expected_features, target = [
                table.data_columns[each] for each in positions
            ]
            if expected_features == features:
                return target

    remaining = set(table.data_columns).difference(features)
    used_every_column = layout is None or layout.data_column_count == len(features) + 1
    if len(remaining) == 1 and used_every_column:
        return remaining.pop()
    return None


def _find_variable(header: Header, variable: Variable) -> int | None:
    """Return the column with the variable's name. Either header may add units."""
    expected_parts = set(map(str.casefold, variable.parts))
    for name in [variable.name, *variable.parts]:
        j = header.find_column(name)
        if j is None:
            continue
        actual_parts = set(map(str.casefold, header.parts[j]))
        # "area m2" matches "area", but not "area ft2".
        is_nested = actual_parts <= expected_parts or expected_parts <= actual_parts
        if name == variable.name or is_nested:
            return j
    return None
