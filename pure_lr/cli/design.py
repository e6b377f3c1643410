"""Encode columns as the library's X, and map the library's errors back to the file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .. import RegressionError, one_hot
from .errors import InputError
from .options import format_option
from .reader.columns import Columns
from .reader.source import MAX_CELLS
from .schema import Variable


class Design(NamedTuple):
    """The columns of X, in the model's order, and where each came from."""

    X: dict[str, Sequence[float]]
    source: Columns
    source_indices: list[int]  # for each column of X, its column in the file

    def describe_error(self, error: RegressionError) -> str:
        """Return the problem, located by line, column and option and not by X."""
        locations = []
        if error.row is not None:
            locations.append(f"line {self.source.line_numbers[error.row]}")
        if error.column is not None:
            j = self.source_indices[error.column]
            locations.append(self.source.header.describe_column(j))
        if error.option is not None:
            locations.append(format_option(error.option))
        if not locations:
            return str(error)
        return f"{', '.join(locations)} {error.problem}"


def build_design(columns: Columns, features: dict[int, Variable]) -> Design:
    """Return the features, with each category one-hot encoded."""
    feature_count = sum(variable.encoded_width for variable in features.values())
    if columns.row_count * feature_count > MAX_CELLS:
        size = f"{columns.row_count:,} rows of {feature_count:,} features"
        problem = f"{size} are over the limit of {MAX_CELLS:,} cells"
        raise InputError(problem, "use fewer rows or categories")

    X: dict[str, Sequence[float]] = {}
    source_indices = []
    for j, variable in features.items():
        for name, values in _encode_variable(columns, j, variable):
            if name in X:
                raise InputError(f"two features are called {name!r}", "rename a column")
            X[name] = values
            source_indices.append(j)
    return Design(X, columns, source_indices)


def _encode_variable(
    columns: Columns, j: int, variable: Variable
) -> list[tuple[str, Sequence[float]]]:
    """Return the name and the values of each column of X that column j becomes."""
    name, _, levels = variable
    if levels is None:
        return [(name, columns.numeric[j])]

    # Integer codes keep the order of `levels`. As text, "10" would sort before "9".
    codes_by_level = {level: code for code, level in enumerate(levels)}
    codes = []
    for line_number, cell in zip(columns.line_numbers, columns.text[j]):
        if cell not in codes_by_level:
            location = columns.header.describe_cell(line_number, j)
            problem = f"{cell!r:.40} is a level that the model has not seen"
            raise InputError(f"{location}: {problem}", f"use one of {levels!r:.200}")
        codes.append(codes_by_level[cell])
    indicators = one_hot(name, codes, range(len(levels)))
    names = [f"({name} is {level})" for level in levels[1:]]
    return list(zip(names, indicators.values()))
