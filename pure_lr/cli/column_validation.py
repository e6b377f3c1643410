"""Validate the columns of a fit, and report all the invalid ones in one error."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from .checks.values import LITERAL_LEVEL_HINT
from .column_selection import TARGET_HINT, ColumnRoles, format_columns
from .errors import InputError, OptionHint
from .levels import sort_levels
from .options import FitOptions
from .reader.columns import Columns
from .reader.numbers import is_number

MAX_LEVELS = 30  # more are probably identifiers, and each one adds a coefficient
# A digit that does not follow a letter, as in 12 kg or Jan-20, but not in BMW X5.
EMBEDDED_NUMBER = re.compile(r"(?<![^\W\d])\d")
CATEGORY_HINT = "name a column in --categories if it is a category"
SPELLING_HINT = "fix the spelling, or name the column in --categories to keep both"


class ColumnProblem(NamedTuple):
    """Why a column is invalid, and what would allow its use."""

    description: str
    hint: str | OptionHint | None = None


def validate_columns(
    columns: Columns, roles: ColumnRoles, options: FitOptions, drop_missing: bool
) -> None:
    """Raise if any feature, or the target, cannot be fitted."""
    problems = {}
    for j in roles.features:
        problem = _find_feature_problem(columns, j, j in roles.categories, options)
        if problem is None and not drop_missing:
            problem = _find_sparsity_problem(columns, j)
        if problem:
            problems[j] = problem

    hints: list[str | OptionHint] = []
    if 0 < len(problems) < len(roles.features):
        names = format_columns(columns.header, list(problems))
        hints.append(f"pass --without {names} to fit the other features")
    elif problems:
        hints.append("fix the file")

    problem = _find_target_problem(columns, roles.target)
    if problem:
        problems[roles.target] = problem
    if not problems:
        return

    descriptions = []
    for j, (description, hint) in problems.items():
        descriptions.append(f"{columns.header.describe_column(j)} {description}")
        if hint and hint not in hints:
            hints.append(hint)
    if any(
        _has_trailing_number(columns.text[j][0]) for j in problems if j in columns.text
    ):
        purpose = "if spaces separate the columns"
        hints.append(OptionHint("--delimiter space", purpose=purpose))
    raise InputError("; ".join(descriptions), *hints)


def _find_target_problem(columns: Columns, j: int) -> ColumnProblem | None:
    if len(columns.missing[j]) == columns.row_count:
        return ColumnProblem("is the target, but is empty", TARGET_HINT)
    if j in columns.numeric:
        return None
    example = next(filter(None, columns.text[j]))
    description = f"is the target, but holds text, such as {example!r:.40}"
    return ColumnProblem(description, TARGET_HINT)


def _find_feature_problem(
    columns: Columns, j: int, is_declared_category: bool, options: FitOptions
) -> ColumnProblem | None:
    if len(columns.missing[j]) == columns.row_count:
        return ColumnProblem("is empty")

    if j in columns.text:
        problem = _find_category_problem(columns.text[j], is_declared_category)
        if problem is None and not options.intercept:
            description = "is a category, which needs the intercept"
            return ColumnProblem(description, "omit --no-intercept")
        return problem

    # A constant is collinear with the intercept, which only ridge or descent accepts.
    needs_full_rank = not options.ridge and options.solver != "descent"
    minimum, maximum = columns.ranges[j]
    is_constant = (
        minimum == maximum and columns.row_count > 1 and not columns.missing[j]
    )
    if is_constant and options.intercept and needs_full_rank:
        return ColumnProblem(f"holds only {minimum:.10g}")
    return None


def _find_sparsity_problem(columns: Columns, j: int) -> ColumnProblem | None:
    missing_count = len(columns.missing[j])
    if 2 * missing_count <= columns.row_count:
        return None
    description = f"has no value in {missing_count:,} rows of {columns.row_count:,}"
    return ColumnProblem(description, "pass --drop-missing to use the complete rows")


def _find_category_problem(cells: list[str], is_declared: bool) -> ColumnProblem | None:
    """Return the reason why a text column is not a category, if there is one."""
    values = [cell for cell in cells if cell]
    levels = sort_levels(values)
    example = f"{values[0]!r:.40}"
    if len(levels) == 1:
        hint = LITERAL_LEVEL_HINT if len(values) < len(cells) else None
        return ColumnProblem(f"holds only {example}", hint)
    if is_declared:
        return None

    numbered = [level for level in levels if EMBEDDED_NUMBER.search(level)]
    if any(map(is_number, levels)) or 2 * len(numbered) >= len(levels):
        description = f"mixes text and digits, as in {numbered[0]!r:.40}"
        return ColumnProblem(description, CATEGORY_HINT)
    if len(levels) == len(values):
        return ColumnProblem(f"holds different text in every row, such as {example}")
    if len(levels) > min(MAX_LEVELS, len(values) / 2):
        count = f"{len(levels):,} different texts in {len(values):,} rows"
        return ColumnProblem(f"holds {count}, such as {example}", CATEGORY_HINT)
    duplicates = _find_near_duplicate_levels(levels)
    if duplicates:
        description = f"has both {duplicates[0]!r:.40} and {duplicates[1]!r:.40}"
        return ColumnProblem(description, SPELLING_HINT)
    return None


def _has_trailing_number(cell: str) -> bool:
    """Return True if `cell` may be two columns that were not split, as "5 2" may."""
    _, space, last_token = cell.rpartition(" ")
    return bool(space) and is_number(last_token)


def _find_near_duplicate_levels(levels: list[str]) -> tuple[str, str] | None:
    """Return two levels that differ only in case, spacing or a final period.

    >>> _find_near_duplicate_levels(["A+", "A-", "Male", "male"])
    ('Male', 'male')
    """
    levels_by_key: dict[str, str] = {}
    for level in levels:
        folded = unicodedata.normalize("NFKC", level).casefold()
        key = folded.replace(" ", "").removesuffix(".")
        if key in levels_by_key:
            return levels_by_key[key], level
        levels_by_key[key] = level
    return None
