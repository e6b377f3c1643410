"""The JSON encoding of numbers and terms, which both formats share.

Other programs read a JSON number as a float, and some round it further. So an exact
value is saved as hexadecimal text, and a float beside it is only checked against that.
"""

from .._linalg.bigfloat import BigFloat, to_bigfloat
from .._regression.terms import Terms, build_terms
from .._utils.conversion import convert_to_list
from .._utils.runtime import IS_SINGLE_PRECISION
from .._utils.typing import Any, Callable, Item, JsonDict, Vector
from .._utils.validation import call_checking_overflow, to_floats, validate_integer

MAX_SAVED_EXPONENT = 500_000  # above that of a product of two floats to the power 100
# The significant digits of a float that survive a round trip through JSON.
DOUBLE_PRECISION_DIGITS = 14
SINGLE_PRECISION_DIGITS = 5
FLOAT_DIGITS = (
    SINGLE_PRECISION_DIGITS if IS_SINGLE_PRECISION else DOUBLE_PRECISION_DIGITS
)
PANDAS_DECIMALS = (10, 15)  # pandas truncates to 10 decimals on writing, 15 on reading


def format_hex_float(number: BigFloat) -> str:
    """Return a number exactly, in the notation that `float.fromhex` reads.

    >>> format_hex_float(BigFloat(-3 * 16, -6))
    '-0x3p-2'
    """
    if not number:
        return "0x0p0"
    digits = hex(number.mantissa)
    stripped = digits.rstrip("0")
    exponent = number.exponent + 4 * (len(digits) - len(stripped))
    return f"{stripped}p{exponent}"


def parse_hex_float(text: Any) -> BigFloat:
    """Return the number that `format_hex_float` wrote."""
    if not isinstance(text, str) or text.count("p") != 1:
        raise ValueError(f"{text!r:.40} is not a number such as '0x3p-2'")
    mantissa, exponent = text.split("p")
    return BigFloat(int(mantissa, 16), validate_exponent(int(exponent)))


def validate_exponent(value: Any) -> int:
    """Return a binary exponent that is small enough to compute with."""
    limit = MAX_SAVED_EXPONENT
    return validate_integer("an exponent", value, -limit, limit)


def serialize_terms(terms: Terms) -> JsonDict:
    """Return the terms, in new lists."""
    saved = {
        "names": None if terms.names is None else terms.names[:],
        "aliases": None if terms.aliases is None else terms.aliases[:],
        "powers": [powers[:] for powers in terms.powers],
        # Where terms cancel, the last digit of a power such as ⅓ matters too.
        "exact_powers": [
            [format_hex_float(to_bigfloat(power)) for power in powers]
            for powers in terms.powers
        ],
        "intercept": terms.intercept,
    }
    if terms.dropped_indicators:
        saved["dropped_indicators"] = list(terms.dropped_indicators)
    return saved


def deserialize_terms(saved: JsonDict) -> Terms:
    """Return the terms that `serialize_terms` wrote."""
    rounded = build_saved_terms(saved, saved["powers"], None)
    exact_powers = [
        [float(parse_hex_float(text)) for text in row] for row in saved["exact_powers"]
    ]
    terms = build_saved_terms(saved, exact_powers, saved["aliases"])
    actual = sum(rounded.powers, [])
    if not matches_round_trip(actual, sum(terms.powers, []), SINGLE_PRECISION_DIGITS):
        raise ValueError("powers has been edited, and disagrees with exact_powers")
    return terms


def build_saved_terms(saved: JsonDict, powers: Any, aliases: Any) -> Terms:
    """Return the terms for these powers and aliases, and the other saved options."""
    powers_by_index = dict(enumerate(convert_to_list("powers", powers)))
    names = saved["names"]
    if names is not None:
        names = convert_to_list("names", names)
    if aliases is not None:
        aliases = convert_to_list("aliases", aliases)
    dropped = convert_to_list("dropped_indicators", saved.get("dropped_indicators", []))
    feature_count = len(powers_by_index)
    return build_terms(
        feature_count, powers_by_index, saved["intercept"], names, aliases, dropped
    )


def call_deserializer(
    subject: str, function: "Callable[..., Item]", *arguments: object
) -> Item:
    """Return function(*arguments), and report any damaged value as a ValueError."""
    try:
        return function(*arguments)
    except KeyError as error:
        raise ValueError(f"the saved {subject} is damaged: it lacks {error}") from None
    except (TypeError, ValueError, ArithmeticError) as error:
        raise ValueError(f"the saved {subject} is damaged: {error}") from None


def round_checked_theta(
    exact_theta: "list[BigFloat]", saved_theta: Vector, digit_count: int
) -> Vector:
    """Return `exact_theta` in floats, or raise if `saved_theta` disagrees with it."""
    theta = call_checking_overflow("theta", to_floats, exact_theta)
    if not matches_round_trip(saved_theta, theta, min(digit_count, FLOAT_DIGITS)):
        raise ValueError("theta has been edited, and disagrees with the unrounded one")
    return theta


def matches_round_trip(actual: Vector, expected: Vector, digit_count: int) -> bool:
    """Return True if a round trip through JSON could turn `expected` into `actual`."""
    if len(actual) != len(expected):
        return False
    return all(_is_rounded_copy(a, b, digit_count) for a, b in zip(actual, expected))


def _is_rounded_copy(actual: float, expected: float, digit_count: int) -> bool:
    difference = abs(actual - expected)
    tolerance = abs(actual) / 10**digit_count
    if difference <= tolerance:
        return True
    if actual == 0:
        return False  # truncation to 0 cannot be told from an edit to 0
    for decimals in PANDAS_DECIMALS:
        is_truncated = abs(actual - round(actual, decimals)) <= tolerance
        if is_truncated and difference < 1 / 10**decimals:
            return True
    return False
