"""The JSON format of a Model. docs/api.md lists its keys."""

from .._regression.predictor import LinearPredictor
from .._regression.terms import validate_theta
from .._utils.conversion import convert_to_list
from .._utils.typing import JsonDict, Vector
from .._utils.validation import (
    validate_flag,
    validate_float,
    validate_integer,
    validate_ridge,
)
from .values import (
    DOUBLE_PRECISION_DIGITS,
    FLOAT_DIGITS,
    SINGLE_PRECISION_DIGITS,
    call_deserializer,
    deserialize_terms,
    format_hex_float,
    parse_hex_float,
    round_checked_theta,
    serialize_terms,
)

FORMAT = 3
LEGACY_FORMATS = (1, 2)


def serialize_model(
    predictor: LinearPredictor,
    cancellation: float,
    ridge: float,
    converged: bool,
    history: Vector,
) -> JsonDict:
    """Return the arguments of Model in the current format."""
    saved: JsonDict = {"format": FORMAT, "theta": predictor.theta[:]}
    saved.update(serialize_terms(predictor.terms))
    saved["ridge"] = ridge
    saved["unrounded"] = [format_hex_float(t) for t in predictor.exact_theta]
    saved["digits"] = FLOAT_DIGITS
    saved["cancellation"] = cancellation
    saved["converged"] = converged
    saved["history"] = list(history)
    return saved


def deserialize_model(
    saved: JsonDict, is_trusted: bool = False
) -> "tuple[LinearPredictor, float, float, bool, Vector]":
    """Return the arguments of Model, from any format.

    A dict `is_trusted` if it comes from a pickle, which preserves every float.
    """
    version = saved.get("format") if isinstance(saved, dict) else None
    if version in LEGACY_FORMATS:
        from .legacy_formats import migrate_model  # see loader.py

        # The migration has checked theta, which must keep its saved value.
        saved = migrate_model(saved)
        is_trusted = True
    elif version != FORMAT:
        raise ValueError(
            f"this is not a saved model of format 1, 2 or 3: format={version!r:.40}"
        )
    return call_deserializer("model", _deserialize_current, saved, is_trusted)


def _deserialize_current(
    saved: JsonDict, is_trusted: bool
) -> "tuple[LinearPredictor, float, float, bool, Vector]":
    terms = deserialize_terms(saved)
    theta = validate_theta("theta", saved["theta"], terms)
    texts = convert_to_list("unrounded", saved["unrounded"])
    exact_theta = [parse_hex_float(text) for text in texts]
    digit_count = validate_integer(
        "digits", saved["digits"], SINGLE_PRECISION_DIGITS, DOUBLE_PRECISION_DIGITS
    )
    if not is_trusted:
        theta = round_checked_theta(exact_theta, theta, digit_count)
    history = convert_to_list("history", saved["history"])
    return (
        LinearPredictor(terms, exact_theta, theta),
        validate_float("cancellation", saved["cancellation"]),
        validate_ridge(saved["ridge"]),
        validate_flag("converged", saved["converged"]),
        [validate_float("history", J) for J in history],
    )
