"""Migration of the pickles of releases 0.3.0 and 0.4.0.

Those pickles hold each object's attributes, and name private modules that no longer
exist. An entry in `sys.modules` lets `pickle` find a class under such a name.
"""

import sys

from .._linalg.bigfloat import PRECISION_BITS, BigFloat, BlockFloatVector
from .._regression.factorization import CholeskyFactor, ExactStatistics
from .._regression.gram import GramMatrix
from .._regression.predictor import LinearPredictor
from .._regression.running_state import RunningOptions, RunningState
from .._regression.terms import Terms
from .._utils.runtime import FLOAT64_BITS
from .._utils.typing import Any, JsonDict
from .model_format import serialize_model
from .running_format import serialize_fit


class LegacyObject:
    """The attributes of an instance of a class that no longer exists."""


def register_legacy_modules(model: type, running_fit: type, summary: type) -> None:
    """Add the modules that old pickles name, given the three public classes."""
    classes_by_module: dict[str, dict[str, type]] = {
        "api": {},
        "api.model": {"Model": model},
        "api.running": {"RunningFit": running_fit, "_Held": LegacyObject},
        "api.summary": {"Summary": summary},
        "safeguards": {},
        "safeguards.factor": {"Factor": LegacyObject},
        "safeguards.sums": {"Sums": LegacyObject},
        "safeguards.terms": {"Terms": LegacyObject},
        "safeguards.wide": {"Wide": BigFloat, "WideVector": LegacyObject},
    }
    for name, classes in classes_by_module.items():
        module = type(sys)("pure_lr." + name)
        vars(module).update(classes)
        sys.modules[module.__name__] = module


def migrate_model_state(state: Any) -> "tuple[JsonDict, dict[str, Any]]":
    """Return what `Model.__getstate__` returns now, given the state of any release."""
    if not isinstance(state, dict):
        return state  # type: ignore[no-any-return]
    attributes = dict(state)
    predictor = LinearPredictor(
        _migrate_terms(attributes.pop("_terms")),
        attributes.pop("_unrounded"),
        attributes.pop("_theta_as_fitted"),
    )
    saved = serialize_model(
        predictor,
        state["cancellation"],
        state["ridge"],
        state["converged"],
        state["history"],
    )
    return saved, attributes


def migrate_fit_state(state: Any) -> "tuple[JsonDict, dict[str, Any]]":
    """Return what `RunningFit.__getstate__` returns now, given any release's state."""
    if not isinstance(state, dict):
        return state  # type: ignore[no-any-return]
    attributes = dict(state)
    options = RunningOptions(
        attributes.pop("_powers"),
        attributes.pop("_intercept"),
        attributes.pop("_names"),
        attributes.pop("_window", None),
    )
    rows = attributes.pop("_rows", [])
    old_state = attributes.pop("_held")
    if old_state is None:
        return serialize_fit(options, None), attributes

    sums = old_state.sums
    precision_bits = [FLOAT64_BITS] * len(sums.products)
    gram = GramMatrix(sums.products, sums.exponents, sums.floats, precision_bits)
    window = None if options.window_size is None else [rows]
    new_state = RunningState(_migrate_terms(old_state.terms), gram, window)
    return serialize_fit(options, new_state), attributes


def migrate_summary_state(state: "dict[str, Any]") -> "dict[str, Any]":
    """Return the attributes of a Summary, given those of any release."""
    if "_statistics" in state:
        return state
    attributes = dict(state)
    row_count = attributes.pop("_m")
    factor = attributes.pop("_factor")
    total_sum_of_squares = attributes.pop("_variation")
    variance = attributes.pop("_variance")
    attributes["_statistics"] = None
    if state["standard_errors"] is not None:
        attributes["_statistics"] = ExactStatistics(
            row_count, _migrate_factor(factor), total_sum_of_squares, variance
        )
    return attributes


def _migrate_factor(factor: Any) -> CholeskyFactor:
    columns = [BlockFloatVector(old.ints, old.exponent) for old in factor.columns]
    precision_bits = getattr(factor, "places", PRECISION_BITS)  # fixed in 0.3.0
    return CholeskyFactor(columns, precision_bits, factor.redundant, factor.least_rss)


def _migrate_terms(terms: Any) -> Terms:
    return Terms(terms.powers, terms.intercept, terms.names, terms.aliases)
