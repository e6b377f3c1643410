"""A model as text: its equation, and a table of its coefficients."""

from math import ceil, floor, log

from .._linalg.bigfloat import BigFloat, round_off_bits
from .._utils.runtime import IS_SINGLE_PRECISION
from .terms import Terms

DEFAULT_DIGIT_COUNT = 7 if IS_SINGLE_PRECISION else 10
MAX_IGNORED_CANCELLATION = 500  # up to here, 10 digits of θ give 7 digits of σ(y)
MAX_TABLE_WIDTH = 100


def choose_digit_count(cancellation: float) -> int:
    """Return the default count, plus the digits that cancel in evaluating h(x)."""
    if cancellation < MAX_IGNORED_CANCELLATION:
        return DEFAULT_DIGIT_COUNT
    return DEFAULT_DIGIT_COUNT + ceil(_log10(cancellation))


def format_decimal(number: BigFloat, digit_count: int) -> str:
    """Return a number in the format "g", with any count of significant digits.

    >>> format_decimal(BigFloat(1) / BigFloat(3), 20)
    '0.33333333333333333333'
    >>> format_decimal(BigFloat(-3, -20), 3)
    '-2.86e-06'
    """
    if not number:
        return "0"
    if number.mantissa < 0:
        return "-" + format_decimal(-number, digit_count)
    # Scale by a power of ten, so that the significant digits are the integer part.
    shift = digit_count - 1 - floor(_log10(float(number)))
    if shift >= 0:
        scaled = number * BigFloat(10**shift)
    else:
        scaled = number / BigFloat(10**-shift)
    if scaled.exponent >= 0:
        digits = str(scaled.mantissa << scaled.exponent)
    else:
        digits = str(round_off_bits(scaled.mantissa, -scaled.exponent))

    decimal_exponent = len(digits) - 1 - shift
    if not -4 <= decimal_exponent < digit_count:
        return _insert_decimal_point(digits, 1) + f"e{decimal_exponent:+03d}"
    if decimal_exponent < 0:
        return _insert_decimal_point("0" * -decimal_exponent + digits, 1)
    return _insert_decimal_point(digits, decimal_exponent + 1)


def format_sum(terms: Terms, coefficients: "list[str]") -> str:
    """Return θ₀ + θ₁*x1 + …, given each θⱼ as text."""
    suffixes = ["*" + label for label in terms.drop_intercept(terms.get_labels())]
    suffixes = terms.prepend_intercept("", suffixes)
    summands = [t + suffix for t, suffix in zip(coefficients, suffixes)]
    text = summands[0]
    for summand in summands[1:]:
        if summand.startswith("-"):
            text += " - " + summand[1:]
        else:
            text += " + " + summand
    return text


def format_table(labels: "list[str]", rows: "list[list[str]]") -> "list[str]":
    """Return a line for each label and its row, or two lines if the label is long.

    >>> format_table(["term", "x1"], [["theta"], ["2"]])
    ['term  theta', 'x1        2']
    """
    widths = [max([len(row[j]) for row in rows]) + 2 for j in range(len(rows[0]))]
    label_width = min(max(map(len, labels)), MAX_TABLE_WIDTH - sum(widths))
    label_width = max(label_width, len(labels[0]))  # the header stays on one line
    lines = []
    for label, row in zip(labels, rows):
        if len(label) > label_width:
            lines.append(label)
            label = ""
        cells = [f"{cell:>{width}}" for cell, width in zip(row, widths)]
        lines.append(f"{label:<{label_width}}" + "".join(cells))
    return lines


def _log10(x: float) -> float:
    return log(x) / log(10)  # CircuitPython has no math.log10


def _insert_decimal_point(digits: str, index: int) -> str:
    fraction = digits[index:].rstrip("0")
    if not fraction:
        return digits[:index]
    return digits[:index] + "." + fraction
