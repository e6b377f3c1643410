"""The terms of the model: the intercept, then each feature to each of its powers.

The term (j, power) is xⱼ^power. θ has a coefficient for each term, after θ₀ if there
is an intercept.
"""

from .._utils.conversion import convert_to_list, is_collection
from .._utils.frames import convert_to_frame, get_vector
from .._utils.typing import Any, Item, Matrix, Sequence, Vector
from .._utils.validation import (
    check_labels,
    check_length,
    make_option_error,
    to_floats,
    validate_flag,
    validate_float,
)
from ..errors import ShapeError

# Beyond this, the exact power of a float would have thousands of digits.
MAX_EXACT_POWER = 100
LINEAR_POWERS = (1,)  # the default of `powers`


class Terms:
    """Each feature's `powers`, whether there is an `intercept`, and the `names`.

    `aliases` are the training frame's own column names, if `names` replaced them.
    `dropped_indicators` are its one-hot columns that `names` did not select.
    """

    def __init__(
        self,
        powers: Matrix,
        intercept: bool,
        names: "list[str] | None",
        aliases: "list[str] | None",
        dropped_indicators: "Sequence[str]" = (),
    ) -> None:
        self.powers = powers
        self.intercept = intercept
        self.names = names
        self.aliases = aliases
        self.dropped_indicators = dropped_indicators
        self.feature_count = len(powers)
        self.pairs = [(j, power) for j, row in enumerate(powers) for power in row]
        self.coefficient_count = len(self.pairs) + 1 if intercept else len(self.pairs)
        self.is_linear = powers == [[1]] * len(powers)  # each term is a raw feature

    def prepend_intercept(self, first: Item, items: "list[Item]") -> "list[Item]":
        """Return a list indexed like θ, given one item for each term."""
        return [first] + items if self.intercept else items

    def drop_intercept(self, items: "list[Item]") -> "list[Item]":
        """Return a list with one item for each term, given a list indexed like θ."""
        return items[1:] if self.intercept else items[:]

    def get_labels(self) -> "list[str]":
        """Return each coefficient's name. As in the course, the first feature is x1."""
        labels = []
        for j, power in self.pairs:
            name = self.names[j] if self.names else f"x{j + 1}"
            labels.append(name if power == 1 else name + "^" + format_power(power))
        return self.prepend_intercept("intercept", labels)


def is_exact_power(power: float) -> bool:
    """Return True if this power is computed in ints. Others are rounded to floats."""
    return power % 1 == 0 and abs(power) <= MAX_EXACT_POWER


def format_power(power: float) -> str:
    """Return a power with all its digits: 2, 0.5 or 0.3333333333333333."""
    text = repr(power)
    return text[: -len(".0")] if text.endswith(".0") else text


def build_terms(
    feature_count: int,
    powers: Any,
    intercept: Any,
    names: "list[str] | None",
    aliases: "list[str] | None",
    dropped_indicators: "Sequence[str]" = (),
) -> Terms:
    """Validate the options, and return their terms for this many features."""
    for column_names in (names, aliases):
        if column_names is not None:
            _check_names(column_names, feature_count)
    if isinstance(powers, dict):
        powers = _expand_power_dict(feature_count, powers, names or [], aliases or [])
    else:
        powers = [validate_powers(powers)] * feature_count
    intercept = validate_flag("intercept", intercept)
    if feature_count == 0 and not intercept:
        raise ShapeError(
            "X has no columns and intercept is False, so there is nothing to fit"
        )
    return Terms(powers, intercept, names, aliases, dropped_indicators)


def validate_powers(powers: Any) -> Vector:
    """Return one feature's powers as floats."""
    if powers is LINEAR_POWERS:
        return [1.0]
    if not is_collection(powers):
        raise TypeError(
            f"powers must list every power, as in (1, 2) for x and x^2, not {powers!r}"
        )
    items = convert_to_list("powers", powers)
    floats = [validate_float("powers", item) for item in items]
    if not floats or 0 in floats or len(set(floats)) < len(floats):
        requirement = "one or more different numbers, none of them 0"
        raise make_option_error("powers", items, requirement)
    return floats


def validate_theta(name: str, theta: Any, terms: Terms) -> Vector:
    """Return a float for each coefficient. A Series must have the terms' labels."""
    frame = convert_to_frame(name, theta)
    values = get_vector(name, frame)
    if terms.intercept and len(values) == len(terms.pairs):
        problem = f"has length {len(values)} but needs {terms.coefficient_count}"
        hint = (
            ". A column of ones is added to X for you, so theta starts with the "
            + "intercept. If X already has the ones, pass intercept=False"
        )
        raise ShapeError(name, problem, hint)
    check_length(name, len(values), "the coefficients", terms.coefficient_count)
    if terms.names and hasattr(theta, "keys"):
        check_labels(name, frame.row_labels, "the coefficients", terms.get_labels())
    return to_floats(values)


def _check_names(names: "list[str]", feature_count: int) -> None:
    distinct_strings = {name for name in names if isinstance(name, str)}
    if len(names) != feature_count or len(distinct_strings) != feature_count:
        raise ShapeError(
            f"names must be a different string for each of X's {feature_count} "
            + f"column(s), not {names!r:.60}"
        )


def _expand_power_dict(
    feature_count: int, powers: Any, names: "list[str]", aliases: "list[str]"
) -> Matrix:
    """Return each feature's powers, given a dict whose keys are indices or names."""
    index_by_name = {name: j for j, name in enumerate(aliases)}
    index_by_name.update({name: j for j, name in enumerate(names)})
    powers_by_index = {}
    for key in powers:
        if key in index_by_name:
            j = index_by_name[key]
        elif not isinstance(key, str) and key in range(feature_count):
            j = int(key)
        else:
            columns = f"0 to {feature_count - 1}"
            if names:
                columns += f", named {names!r:.200}"
            raise ValueError(f"powers has the key {key!r}, but X has columns {columns}")
        if j in powers_by_index:
            raise ValueError(f"powers has two keys for column {j}")
        powers_by_index[j] = validate_powers(powers[key])
    return [powers_by_index.get(j, [1.0]) for j in range(feature_count)]
