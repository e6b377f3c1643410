"""The JSON formats of a RunningFit. docs/streams.md describes them.

A fit without a window saves its Gram matrix. A window saves its rows, and the Gram
matrix is recomputed from them, so that the two cannot disagree.
"""

from .._linalg.bigfloat import to_bigfloat
from .._regression.factorization import check_term_count
from .._regression.gram import ONES_INDEX, GramMatrix
from .._regression.rank import is_valid_gram_matrix
from .._regression.running_state import (
    RunningOptions,
    RunningState,
)
from .._regression.terms import Terms
from .._regression.window import compute_window_gram, enqueue_rows
from .._utils.conversion import convert_to_list
from .._utils.runtime import FLOAT64_BITS
from .._utils.typing import Any, JsonDict
from .._utils.validation import (
    call_checking_overflow,
    validate_integer,
    validate_number,
)
from .values import (
    call_deserializer,
    deserialize_terms,
    format_hex_float,
    parse_hex_float,
    serialize_terms,
    validate_exponent,
)

GRAM_FORMAT = "running fit 1"
WINDOW_FORMAT = "running window 1"


def serialize_fit(options: RunningOptions, state: "RunningState | None") -> JsonDict:
    """Return the options and the state of a RunningFit in its current format."""
    saved: JsonDict
    if options.window_size is None:
        saved = {"format": GRAM_FORMAT, "sums": None}
    else:
        saved = {"format": WINDOW_FORMAT, "window": options.window_size, "rows": []}
    saved["intercept"] = options.intercept
    saved["names"] = None if options.names is None else options.names[:]
    powers = options.powers
    if isinstance(powers, dict):  # as pairs, since JSON turns keys into strings
        saved["powers"] = [[key, powers[key][:]] for key in powers]
    else:
        saved["powers"] = powers[:]
    if state is None:
        return saved

    gram = state.gram
    saved["terms"] = serialize_terms(state.terms)
    if min(gram.precision_bits) < FLOAT64_BITS:
        saved["precision_bits"] = gram.precision_bits[:]
    if state.window is None:
        saved["sums"] = {
            "products": [[hex(n) for n in row] for row in gram.products],
            "exponents": gram.exponents[:],
            "floats": gram.float_counts[:],
        }
    else:
        rows = [row for chunk in state.window for row in chunk]
        saved["rows"] = [[_format_number(x) for x in row] for row in rows]
    return saved


def deserialize_fit(
    saved: JsonDict, is_trusted: bool = False
) -> "tuple[RunningOptions, RunningState | None]":
    """Return the options and the state that `serialize_fit` wrote.

    A dict `is_trusted` if it comes from a pickle. That skips an O(p³) check.
    """
    version = saved.get("format") if isinstance(saved, dict) else None
    if version not in (GRAM_FORMAT, WINDOW_FORMAT):
        raise ValueError(
            f"this is not a saved RunningFit: format={version!r:.40} is not "
            + f"{GRAM_FORMAT!r} or {WINDOW_FORMAT!r}"
        )
    options = call_deserializer("fit", _deserialize_options, saved)
    state = call_deserializer(
        "fit", _deserialize_state, saved, options.window_size, is_trusted
    )
    return options, state


def _deserialize_options(saved: JsonDict) -> RunningOptions:
    powers: Any = convert_to_list("powers", saved["powers"])
    if all(isinstance(item, list) for item in powers):  # the pairs of a dict, if any
        powers = dict(powers)
    window_size: Any = None
    if saved["format"] == WINDOW_FORMAT:
        window_size = validate_number("window", saved["window"])
    return RunningOptions(powers, saved["intercept"], saved["names"], window_size)


def _deserialize_state(
    saved: JsonDict, window_size: "int | None", is_trusted: bool
) -> "RunningState | None":
    is_empty = saved["sums"] is None if window_size is None else saved["rows"] == []
    if is_empty:
        return None
    terms = deserialize_terms(saved["terms"])
    check_term_count(terms)
    size = len(terms.pairs) + 2  # the columns of [1 X y]
    precision_bits = [
        validate_integer("precision_bits", bits, 1, FLOAT64_BITS)
        for bits in saved.get("precision_bits", [FLOAT64_BITS] * size)
    ]
    if len(precision_bits) != size:
        raise ValueError("its precision_bits do not match its terms")

    if window_size is None:
        gram = _deserialize_gram(saved["sums"], precision_bits)
        if not is_trusted and not is_valid_gram_matrix(gram):
            raise ValueError("no rows have this Gram matrix")
        return RunningState(terms, gram)
    return _deserialize_window(saved["rows"], window_size, terms, precision_bits)


def _deserialize_gram(saved: JsonDict, precision_bits: "list[int]") -> GramMatrix:
    size = len(precision_bits)
    products = [[int(text, 16) for text in row] for row in saved["products"]]
    exponents = [validate_exponent(value) for value in saved["exponents"]]
    float_counts = [int(validate_number("floats", count)) for count in saved["floats"]]
    is_triangular = list(map(len, products)) == list(range(1, size + 1))
    if not is_triangular or len(exponents) != size or len(float_counts) != size:
        raise ValueError("its sums do not match its terms")
    if exponents[ONES_INDEX] != 0:
        raise ValueError("no rows have this Gram matrix")
    return GramMatrix(products, exponents, float_counts, precision_bits)


def _deserialize_window(
    texts: Any, size: int, terms: Terms, precision_bits: "list[int]"
) -> RunningState:
    rows = [[_parse_number(text) for text in row] for row in texts]
    if len(rows) > size or any(len(row) != terms.feature_count + 1 for row in rows):
        raise ValueError("its rows do not match its window and its terms")
    gram = compute_window_gram(terms, rows)
    gram = GramMatrix(gram.products, gram.exponents, gram.float_counts, precision_bits)
    return RunningState(terms, gram, enqueue_rows([], rows, size))


def _format_number(number: float) -> str:
    """Return an int or a float as exact text. MicroPython's JSON rounds floats.

    >>> _format_number(16), _format_number(0.75)
    ('0x10', '0x18p-5')
    """
    if isinstance(number, int):
        return hex(int(number))
    return format_hex_float(to_bigfloat(number))


def _parse_number(text: str) -> float:
    if "p" not in text:
        number: float = int(text, 16)
        call_checking_overflow("a row", float, number)
        return number
    exact = parse_hex_float(text)
    number = call_checking_overflow("a row", float, exact)
    if to_bigfloat(number) - exact:
        raise ValueError(
            f"{text} has more digits than a float has here. "
            + "A board with single precision cannot load this window"
        )
    return number
