"""Classify and parse one cell: a number, a missing value or a word."""

from __future__ import annotations

import re
import unicodedata
from math import hypot, inf

MAX_EXACT_INTEGER = 2**53  # of a float; nanoseconds since 1970 exceed it
SIGNS = ("-", "+", "−")
OTHER_SEPARATOR = {".": ",", ",": "."}
THOUSANDS_SEPARATORS = {
    decimal: re.compile(rf"[{other}\s'’]") for decimal, other in OTHER_SEPARATOR.items()
}
# With a decimal comma, a point becomes a character that float() rejects.
COMMA_TO_POINT = str.maketrans(",.", ".?")


def _compile_number_pattern(decimal: str) -> re.Pattern[str]:
    sign = f"[{''.join(SIGNS)}]?"
    thousands = THOUSANDS_SEPARATORS[decimal].pattern
    integer = rf"(?:\d+|[1-9]\d{{0,2}}(?:{thousands}\d{{3}})+)"
    significand = rf"(?:{integer}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    exponent = rf"(?:[eE]{sign}\d+)?"
    no_trailing_comma = "(?<!,)"  # "5," is a number and a delimiter
    return re.compile(sign + significand + exponent + no_trailing_comma)


NUMBER = {decimal: _compile_number_pattern(decimal) for decimal in OTHER_SEPARATOR}
MISSING = re.compile(r"(?i)|#?n/?a|<na>|nan|null|none|missing|\?+|\*+|-+|\.+")
FORMULA_ERROR = re.compile(r"#\S+[!?]")
# Text that is closer to a number than to a name: 12 kg, <5, inf, #DIV/0!
NUMBER_LIKE = re.compile(rf"(?i)\W*(\d.*|inf(inity)?)|{FORMULA_ERROR.pattern}")


def split_currency(cell: str) -> tuple[str, str]:
    """Return the currency symbol at either end of `cell`, or "", and the remainder.

    >>> split_currency("-$5"), split_currency("1,50 £"), split_currency("5%")
    (('$', '-5'), ('£', '1,50'), ('', '5%'))
    """
    sign = cell[0] if cell.startswith(SIGNS) else ""
    unsigned = cell.removeprefix(sign)
    if unsigned and unicodedata.category(unsigned[0]) == "Sc":
        return unsigned[0], sign + unsigned[1:].lstrip()
    if unsigned and unicodedata.category(unsigned[-1]) == "Sc":
        return cell[-1], cell[:-1].rstrip()
    return "", cell


def find_decimal_separators(text: str) -> list[str]:
    """Return the decimal separators with which `text` is a number.

    >>> [find_decimal_separators(text) for text in ["0,5", "1,234", "one"]]
    [[','], ['.', ','], []]
    """
    return [decimal for decimal in NUMBER if NUMBER[decimal].fullmatch(text)]


def is_number(cell: str) -> bool:
    """Return True if `cell` is a number or an amount, with either decimal separator."""
    _, amount = split_currency(cell)
    return bool(NUMBER["."].fullmatch(amount) or NUMBER[","].fullmatch(amount))


def is_missing(cell: str) -> bool:
    """Return True if `cell` is empty, or is a default marker for a missing value."""
    return bool(MISSING.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Return True if `cell` could be a column name, and could not be a value."""
    return not is_missing(cell) and not NUMBER_LIKE.fullmatch(cell)


def is_row_index(cells: list[str]) -> bool:
    """Return True if `cells` are consecutive integers from 0 or from 1."""
    integers = [str(i) for i in range(len(cells) + 1)]
    return cells in (integers[:-1], integers[1:])


def parse_number(text: str, decimal: str) -> float:
    """Return the value of `text`, which must be a number with this decimal separator.

    >>> parse_number("1.234,5", ","), parse_number("1700000000000000001", ".")
    (1234.5, 1700000000000000001)
    """
    literal = THOUSANDS_SEPARATORS[decimal].sub("", text)
    literal = literal.replace(decimal, ".").replace("−", "-")
    value = float(literal)
    if MAX_EXACT_INTEGER <= abs(value) < inf:
        integer, _, fraction = literal.partition(".")
        if integer.lstrip("+-").isdecimal() and not fraction.strip("0"):
            return int(integer)
    return value


def normalize_text(text: str) -> str:
    """Return `text` in NFC, with single spaces for whitespace and control codes."""
    text = unicodedata.normalize("NFC", text)
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    return " ".join(text.split())


class NumberFormat:
    """A file's decimal separator, and its declared markers for missing values."""

    def __init__(self, decimal: str, missing_values: frozenset[str]) -> None:
        self.decimal = decimal
        self._missing_texts = missing_values
        self._missing_numbers = set()  # so that --missing=-999 also matches -999.0
        for text in missing_values:
            if NUMBER[decimal].fullmatch(text):
                self._missing_numbers.add(parse_number(text, decimal))
            elif NUMBER["."].fullmatch(text):
                self._missing_numbers.add(parse_number(text, "."))

    def is_declared_missing(self, cell: str) -> bool:
        """Return True if a declared marker has the text or the value of `cell`."""
        if cell in self._missing_texts:
            return True
        if not self._missing_numbers:
            return False
        _, amount = split_currency(cell)
        if not NUMBER[self.decimal].fullmatch(amount):
            return False
        return parse_number(amount, self.decimal) in self._missing_numbers

    def try_parse_floats(self, cells: list[str]) -> list[float] | None:
        """Return the values if float() parses every cell correctly, or else None.

        This fast path avoids a regular expression for each cell.
        """
        if self.decimal == ",":
            cells = [cell.translate(COMMA_TO_POINT) for cell in cells]
        try:
            values = list(map(float, cells))
        except ValueError:
            return None
        # float() also accepts 1_0, nan and inf, and it rounds large integers. The
        # norm bounds every value, and is NaN or infinite if any of them is.
        if "_" in "".join(cells) or not hypot(*values) < MAX_EXACT_INTEGER:
            return None
        if self._missing_numbers and not self._missing_numbers.isdisjoint(values):
            return None
        return values
