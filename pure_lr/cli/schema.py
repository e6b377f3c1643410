"""The training schema: the columns that a model uses, and the file they came from."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from .column_selection import ColumnRoles
from .levels import format_code_value, sort_levels, strip_zero_fraction
from .reader.columns import Columns
from .reader.header import make_names_unique
from .reader.numbers import normalize_text
from .reader.table import Table

INDEX_POSITION = -1  # the position of a column that only labels the rows


class Variable(NamedTuple):
    """A column that a model uses."""

    name: str  # "" if it is not known
    parts: list[str]  # of the name, one from each line of the header
    levels: list[str] | None  # of a category, with the baseline first

    @property
    def encoded_width(self) -> int:
        """The number of columns in X: 1, or one for each level but the first."""
        return 1 if self.levels is None else len(self.levels) - 1


class FileLayout(NamedTuple):
    """The layout of the training file. Positions count its data columns from 0."""

    has_header: bool
    names: list[str]
    delimiter: str | None
    decimal: str | None
    data_column_count: int
    feature_positions: list[int]
    target_position: int


class TrainingSchema(NamedTuple):
    """What `predict` and `score` need to read a new file like the training file."""

    features: list[Variable]
    target: Variable
    layout: FileLayout | None  # None if the model was saved from Python
    levels_are_text: bool = True  # False if codes were saved by value, as before 0.4.0

    @property
    def had_header(self) -> bool:
        return self.layout is None or self.layout.has_header

    @property
    def decimal(self) -> str | None:
        return self.layout.decimal if self.layout else None

    @property
    def delimiter(self) -> str | None:
        return self.layout.delimiter if self.layout else None

    def collect_names(self) -> set[str]:
        """Return the names in the training file's header, and their parts."""
        names = set(self.layout.names if self.layout else [])
        for variable in [*self.features, self.target]:
            names.update(variable.parts)
        return names - {""}

    def collect_levels(self) -> frozenset[str]:
        """Return the levels of all the categories."""
        return frozenset(level for each in self.features for level in each.levels or [])

    def is_header(self, cells: list[str]) -> bool:
        """Return True if `cells` has a name, or a part of it, for every feature."""
        names = {normalize_text(cell).casefold() for cell in cells if cell}
        return all(
            not names.isdisjoint(map(str.casefold, [feature.name, *feature.parts]))
            for feature in self.features
        )

    def match_levels(
        self, cells: list[str], levels: list[str], decimal: str | None
    ) -> list[str]:
        """Return `cells`, with each code that equals one of `levels` spelled as it is.

        An exact match takes precedence, since a model may have both 4 and 4.0.
        """
        levels_by_code = defaultdict(list)
        for level in levels:
            levels_by_code[strip_zero_fraction(level, self.decimal)].append(level)
        replacements = {}
        for cell in set(cells).difference(levels):
            if not self.levels_are_text:
                replacements[cell] = format_code_value(cell, decimal)
                continue
            matches = levels_by_code[strip_zero_fraction(cell, decimal)]
            if len(matches) == 1:
                replacements[cell] = matches[0]
        return [replacements.get(cell, cell) for cell in cells]


def describe_layout(
    table: Table, roles: ColumnRoles, decimal: str | None
) -> FileLayout:
    """Return the layout of a training file."""
    positions = {j: position for position, j in enumerate(table.data_columns)}
    return FileLayout(
        has_header=bool(table.header.records),
        names=table.header.names,
        delimiter=table.dialect.delimiter,
        decimal=decimal,
        data_column_count=len(table.data_columns),
        feature_positions=[positions.get(j, INDEX_POSITION) for j in roles.features],
        target_position=positions.get(roles.target, INDEX_POSITION),
    )


def describe_variables(columns: Columns, roles: ColumnRoles) -> dict[int, Variable]:
    """Return the features and then the target, by column index.

    With no name in the header, column N is called xN, and the target is called y.
    """
    header = columns.header
    indices = [*roles.features, roles.target]
    names = [header.names[j] or f"x{j + 1}" for j in roles.features]
    names.append(header.names[roles.target] or "y")

    variables = {}
    for j, name in zip(indices, make_names_unique(names, indices)):
        levels = None
        if j in columns.text:
            levels = sort_levels(columns.text[j], columns.decimal or ".")
        variables[j] = Variable(name, header.parts[j], levels)
    return variables
