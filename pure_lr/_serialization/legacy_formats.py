"""Migration of a saved Model from format 1 or 2 to the keys of the current format."""

from .._linalg.bigfloat import ONE, ZERO, BigFloat, sum_products, to_bigfloat
from .._regression.accuracy import is_float_precision_sufficient
from .._regression.terms import Terms, validate_theta
from .._utils.conversion import convert_to_list
from .._utils.runtime import IS_SINGLE_PRECISION
from .._utils.typing import JsonDict, Vector
from .._utils.validation import validate_float
from .values import (
    DOUBLE_PRECISION_DIGITS,
    FLOAT_DIGITS,
    SINGLE_PRECISION_DIGITS,
    build_saved_terms,
    call_deserializer,
    format_hex_float,
    matches_round_trip,
    round_checked_theta,
    serialize_terms,
)

LEGACY_DIGITS = 10  # in these formats, theta agrees with the other keys only this far
MAX_DECIMAL_DENOMINATOR = 2**150  # the largest power of two from a 90-digit Decimal
MAX_SINGLE_PRECISION_CANCELLATION = 100


def migrate_model(saved: JsonDict) -> JsonDict:
    """Return a model of format 1 or 2 with the current keys, and its theta checked."""
    if call_deserializer("model", _needs_double_precision, saved):
        raise ValueError(
            "this model is of format 1, and needs double precision, which this runtime "
            + "lacks; open it and save it again on a desktop"
        )
    return call_deserializer("model", _migrate_keys, saved)


def _migrate_keys(saved: JsonDict) -> JsonDict:
    terms = build_saved_terms(saved, saved["powers"], None)
    saved_theta = validate_theta("theta", saved["theta"], terms)
    if saved["format"] == 1:
        exact_theta, cancellation, digit_count = _parse_format_1(
            saved, saved_theta, terms
        )
    else:
        exact_theta, digit_count = _parse_format_2(saved)
        cancellation = validate_float("cancellation", saved["cancellation"])

    theta = round_checked_theta(exact_theta, saved_theta, digit_count)
    if saved_theta != theta and matches_round_trip(
        saved_theta, theta, DOUBLE_PRECISION_DIGITS
    ):
        theta = saved_theta  # it was not rounded in transit, so keep its last bit
        if is_float_precision_sufficient(cancellation):
            exact_theta = [to_bigfloat(t) for t in theta]

    migrated = dict(saved)
    migrated.update(serialize_terms(terms))
    migrated["theta"] = theta
    migrated["unrounded"] = [format_hex_float(t) for t in exact_theta]
    migrated["digits"] = FLOAT_DIGITS
    migrated["cancellation"] = cancellation
    return migrated


def _parse_format_2(saved: JsonDict) -> "tuple[list[BigFloat], int]":
    """Return the exact θ, and the digits of `theta` that must agree with it.

    Each θⱼ is saved as a numerator and a denominator.
    """
    exact_theta = []
    digit_count = LEGACY_DIGITS
    for numerator, denominator in saved["unrounded"]:
        if not isinstance(numerator, int) or not isinstance(denominator, int):
            raise ValueError("unrounded must hold pairs of ints")
        exact_theta.append(BigFloat(numerator) / BigFloat(denominator))
        # A desktop saved Decimals, so 5 divides any of its large denominators.
        if denominator > MAX_DECIMAL_DENOMINATOR and denominator % 5 != 0:
            digit_count = SINGLE_PRECISION_DIGITS
    return exact_theta, digit_count


def _parse_format_1(
    saved: JsonDict, theta: Vector, terms: Terms
) -> "tuple[list[BigFloat], float, int]":
    """Return an exact θ, its cancellation, and the digits of `theta` that must agree.

    θ is saved rounded, with one value of h: it equals `level` at the `centres`.
    """
    items = convert_to_list("centres", saved["centres"])
    if len(items) != len(terms.pairs):
        raise ValueError("it needs a centre for each term")
    centres = [validate_float("centres", item) for item in items]
    level = validate_float("level", saved["level"])
    x = terms.prepend_intercept(ONE, [to_bigfloat(centre) for centre in centres])
    rounded = [to_bigfloat(t) for t in theta]

    # Perturb every θⱼ by the same relative amount, so that h(x) = level.
    directions = [t if t * x_j > ZERO else -t for t, x_j in zip(rounded, x)]
    absolute_sum = sum_products(directions, x)  # Σ|θⱼxⱼ|
    residual = to_bigfloat(level) - sum_products(rounded, x)
    step = residual / absolute_sum if absolute_sum else ZERO
    exact_theta = [t + step * direction for t, direction in zip(rounded, directions)]

    cancellation = float(absolute_sum / to_bigfloat(abs(level) or 1))
    values = theta + centres + [level]
    is_single_precision = all(float(f"{value:.7g}") == value for value in values)
    digit_count = SINGLE_PRECISION_DIGITS if is_single_precision else LEGACY_DIGITS
    return exact_theta, cancellation, digit_count


def _needs_double_precision(saved: JsonDict) -> bool:
    """Return True if this runtime has single precision, and the terms may cancel.

    Format 1 holds only floats, of which such a runtime has parsed only 7 digits.
    """
    if saved["format"] != 1 or not IS_SINGLE_PRECISION:
        return False
    centres = saved["centres"]
    slopes = saved["theta"][1:] if saved["intercept"] else saved["theta"]
    if not any(centres):  # the sizes of the terms are unknown, so use their signs
        return bool(slopes) and bool(min(slopes) < 0 < max(slopes))
    absolute_sum = sum([abs(slope * centre) for slope, centre in zip(slopes, centres)])
    return bool(absolute_sum > MAX_SINGLE_PRECISION_CANCELLATION * abs(saved["level"]))
