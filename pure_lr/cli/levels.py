"""The levels of a categorical column: their order, and which spellings are equal."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .reader.numbers import NUMBER, find_decimal_separators, parse_number

INTEGER_WITH_ZERO_FRACTION = re.compile(r"(?P<integer>[-+]?\d+)(?P<decimal>[.,])0+")


def sort_levels(values: Iterable[str], decimal: str = ".") -> list[str]:
    """Return the distinct values in order, which is numeric if all are numbers.

    >>> sort_levels(["b", "a", "b"]), sort_levels(["10", "9", "09"])
    (['a', 'b'], ['09', '9', '10'])
    """
    levels = sorted(set(values))
    if all(map(NUMBER[decimal].fullmatch, levels)):
        levels.sort(key=lambda level: parse_number(level, decimal))
    return levels


def strip_zero_fraction(cell: str, decimal: str | None) -> str:
    """Return 4 for 4.0, which pandas writes if a column of codes has a missing value.

    >>> [strip_zero_fraction(cell, ".") for cell in ["4.0", "3.10", "07", "1,000"]]
    ['4', '3.10', '07', '1,000']
    """
    match = INTEGER_WITH_ZERO_FRACTION.fullmatch(cell)
    if match and match["decimal"] == _select_decimal(cell, decimal):
        return match["integer"]
    return cell


def format_code_value(cell: str, decimal: str | None) -> str:
    """Return a number as models without `levels_are_text` spell it. Text is unchanged.

    >>> [format_code_value(cell, None) for cell in ["4.0", "2,50", "1e1", "a"]]
    ['4', '2.5', '10', 'a']
    """
    decimal = _select_decimal(cell, decimal)
    if decimal is None:
        return cell
    return repr(parse_number(cell, decimal)).removesuffix(".0")


def _select_decimal(cell: str, preferred: str | None) -> str | None:
    """Return a separator with which `cell` is a number, or None if it is not one."""
    decimals = find_decimal_separators(cell)
    if preferred in decimals:
        return preferred
    return decimals[0] if decimals else None


def merge_equal_codes(cells: list[str], decimal: str | None) -> list[str]:
    """Return `cells` with each code in the shortest of the spellings that it has there.

    >>> merge_equal_codes(["4.0", "4", "6.0"], ".")
    ['4', '4', '6.0']
    """
    spellings_by_code: dict[str, str] = {}
    replacements = {}
    for cell in sorted(set(cells), key=lambda cell: (len(cell), cell)):
        code = strip_zero_fraction(cell, decimal)
        replacements[cell] = spellings_by_code.setdefault(code, cell)
    return [replacements[cell] for cell in cells]
