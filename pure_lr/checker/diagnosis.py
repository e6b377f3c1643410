"""Turns a PropertyFailure into a fault that a learner can act on.

A mistake is named only on evidence. Either its formula gives the code's results, or one
change to the input makes the code's result right.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import copysign, prod
from typing import NamedTuple

from ..testing import PropertyFailure, reference
from ..testing.arrays import format_shape, get_shape
from ..testing.cases import Arguments
from ..testing.strategies import Matrix, Vector, scale_array
from .conventions import Layout
from .execution import CallError, CallTimeout, CheckSkipped
from .kinds import DESCENT, MODEL
from .mistakes import MISTAKES, Mistake
from .report import Fault
from .suite import list_ordinary_cases
from .values import (
    format_call,
    format_data,
    is_equal_to_digits,
    is_large_input,
    list_leaves,
)
from .wrappers import Wrapper, has_stopped_early


class Hint(NamedTuple):
    """A likely mistake that has no formula. An experiment identifies it."""

    id: str
    message: str


LOW_PRECISION = Hint(
    "low_precision",
    "Only the first digits are right: look for round(), float32 or a small constant.",
)
EARLY_STOP = Hint("early_stop", "It stops early: take every step that is asked for.")
PIVOTING = Hint(
    "pivoting",
    "Check the pivoting, since a large, positive diagonal comes out right: swap up the "
    "entry of largest absolute value, in both halves of [A | I].",
)
FIXED_THRESHOLD = Hint(
    "fixed_threshold",
    "Look for a fixed threshold, a round() or a small constant: the same numbers at an "
    "ordinary size come out right.",
)
ZERO_PIVOT_TEST = Hint(
    "zero_pivot_test", "Rounding leaves a pivot near 0, not exactly 0: use a tolerance."
)
SQUARE_ONLY = Hint(
    "square_only", "Rows and columns may be mixed up: square matrices come out right."
)
SIZE_DEPENDENT = Hint(
    "size_dependent",
    "Small inputs come out right: look for a fixed size, or a loop over blocks that "
    "mishandles a later block or the remainder.",
)
ONE_FEATURE_ONLY = Hint(
    "one_feature_only",
    "One feature comes out right: check that each feature meets its own coefficient.",
)
ONES_ADDED_TWICE = Hint(
    "ones_added_twice",
    "It adds the column of ones to an X that already has it. Only design_matrix adds "
    "the ones, and the caller has done that.",
)
LOW_PRECISION_DIGITS = 3
ROUNDING_CONDITION_NUMBER = 1e12  # only a pivot made of rounding error gives more
ORDINARY_MAGNITUDE = 1e3  # an ordinary norm is within this factor of 1
UNSTABLE_FIT = (
    "The fit is not as accurate as a QR solver's. Under --strict it must be one that "
    "survives offsets, mixed units and nearly collinear columns."
)
# What the failure of a property means, where the suite's own reason is too technical.
PROPERTY_PROBLEMS = {
    "discards_previous_fit": "A second fit does not forget the first.",
    "returns_its_statistics": "It must return X, mu and sigma, so that mu and sigma "
    "undo the scaling: x = mu + sigma * z.",
    "is_backward_stable": UNSTABLE_FIT,
    "has_backward_stable_fit": UNSTABLE_FIT,
}


# What went wrong


def describe_failure(
    wrapper: Wrapper, failure: PropertyFailure, mistake: Mistake | Hint | None
) -> Fault:
    if failure.kind == "relation":
        return describe_relation(wrapper, failure)
    arguments = tuple(failure.arguments.values())
    fault_type, problem = describe_problem(wrapper, failure)
    message = mistake.message if mistake else None
    fault = Fault(type=fault_type, problem=problem, mistake=message)
    if isinstance(failure.__cause__, CallError):
        fault["line"] = failure.__cause__.line
    fault["call"] = wrapper.format_call(arguments)
    if failure.kind == "mutation":
        name, value = wrapper.format_argument(str(failure.parameter), failure.actual)
        fault["afterwards"] = f"{name}={value}"
        return fault
    if failure.actual is not None:
        fault["returned"] = wrapper.format_result(failure.actual)
    if failure.expected is not None:
        results = [failure.expected]
        if wrapper.spec.alternative_reference:
            results.append(wrapper.spec.alternative_reference(*arguments))
        texts = dict.fromkeys(map(wrapper.format_result, results))
        fault["expected"] = " or ".join(texts)
    return fault


def describe_problem(wrapper: Wrapper, failure: PropertyFailure) -> tuple[str, str]:
    """Return the fault's type, and a sentence on it."""
    property_problem = PROPERTY_PROBLEMS.get(str(failure.property_name))
    if failure.kind == "exception":
        if not isinstance(failure.__cause__, CallError):  # the wrapper raised it
            raise CheckSkipped(f"its result cannot be read: {failure.__cause__!r}")
        sentences = [property_problem, f"It crashed: {failure.__cause__}"]
        return "crash", " ".join(filter(None, sentences))
    if failure.kind == "mutation":
        name, _ = wrapper.format_argument(str(failure.parameter), failure.actual)
        problem = f"It changes its argument {name}, which the caller still needs."
        return "changed", problem
    if failure.kind == "no_exception":
        return "value", "It inverted a singular matrix: it should raise ValueError."
    if failure.actual is None:
        return "no return", "It returned None: a `return` is missing."
    if failure.kind == "shape" and failure.expected is None:
        problem = "It returned the wrong shape: each column needs a mu and a sigma."
        return "shape", problem
    if failure.kind == "shape":
        shapes = (
            f"{format_shape(failure.actual)}, not a {format_shape(failure.expected)}"
        )
        return "shape", f"It returned the wrong shape: a {shapes}."
    return "value", property_problem or describe_wrong_value(wrapper, failure)


def describe_wrong_value(wrapper: Wrapper, failure: PropertyFailure) -> str:
    problem = f"The answer is not {wrapper.spec.formula}."
    if wrapper.cost_scale != 1:
        problem = "The answer is not the one for J = sum((h(x) - y)^2) / m."
    if failure.index and is_large_input((failure.expected,)):  # which is not printed
        actual, expected = failure.actual, failure.expected
        for i in failure.index:
            actual, expected = actual[i], expected[i]
        subscripts = "".join(f"[{i}]" for i in failure.index)
        values = f"{format_data(actual)}, not {format_data(expected)}"
        return f"{problem} Entry {subscripts} is {values}."
    return problem


def describe_relation(wrapper: Wrapper, failure: PropertyFailure) -> Fault:
    """Describe two sides of an equation, or else the one call that they come from."""
    problem = PROPERTY_PROBLEMS.get(str(failure.property_name), failure.reason)
    fault = Fault(type="value", problem=problem, mistake=None)
    arguments = tuple(failure.arguments.values())
    spec = wrapper.spec
    if tuple(failure.arguments) == spec.parameters and not spec.extra_result_shapes:
        fault["call"] = wrapper.format_call(arguments)
        fault["returned"] = wrapper.format_result(wrapper.compute_result(arguments))
        fault["expected"] = wrapper.format_result(spec.reference(*arguments))
    else:
        fault["call"] = format_call(str(failure.property_name), failure.arguments)
        fault["returned"] = format_data(failure.actual)
        fault["expected"] = format_data(failure.expected)
    return fault


def describe_timeout(timeout: CallTimeout) -> Fault:
    return Fault(
        type="endless",
        problem=f"It was stopped after {timeout.seconds:.0f} s: it may never end.",
        mistake=None,
        line=timeout.line,
        call=timeout.call,
    )


# Why it went wrong


def find_likely_mistake(
    wrapper: Wrapper, failure: PropertyFailure
) -> Mistake | Hint | None:
    arguments = tuple(failure.arguments.values())
    if failure.kind == "no_exception":
        largest_entry = max(map(abs, list_leaves(failure.actual)))
        condition_number = largest_entry * reference.norm(arguments[0])
        return ZERO_PIVOT_TEST if condition_number > ROUNDING_CONDITION_NUMBER else None
    if failure.property_name != "matches_reference":
        return None
    if has_duplicate_ones(wrapper):
        return ONES_ADDED_TWICE
    mistake = find_known_mistake(wrapper, failure)
    if mistake:
        return mistake
    if wrapper.definition.kind is DESCENT:
        if has_stopped_early(arguments, failure.actual):
            return EARLY_STOP
    if wrapper.is_correct(*list_ordinary_cases(wrapper.spec)):
        hint = find_input_dependence(wrapper, failure)
        if hint:
            return hint
    is_close = is_equal_to_digits(
        failure.actual, failure.expected, LOW_PRECISION_DIGITS
    )
    return LOW_PRECISION if is_close and failure.kind == "value" else None


def find_known_mistake(wrapper: Wrapper, failure: PropertyFailure) -> Mistake | None:
    """Return the mistake whose formula gives the code's results, if any does."""
    if failure.actual is None:
        return None
    samples = [*iter_samples(wrapper), (failure.arguments.values(), failure.actual)]
    digits = wrapper.significant_digits
    for mistake in MISTAKES[wrapper.spec.name]:
        if mistake.assumes_half and wrapper.cost_scale != 1:
            continue
        try:
            if all(
                is_equal_to_digits(actual, mistake.formula(*arguments), digits)
                for arguments, actual in samples
            ):
                return mistake
        except (ArithmeticError, ValueError, IndexError):
            continue  # this mistake would have crashed, and the code did not
    return None


def iter_samples(wrapper: Wrapper) -> Iterator[tuple[Arguments, object]]:
    """Yield fixed cases, each with the code's result."""
    cases = list_ordinary_cases(wrapper.spec)
    if "features" in wrapper.spec.parameters and wrapper.definition.kind is not MODEL:
        cases += wrapper.spec.multivariate_cases  # one column hides which are scaled
    for arguments in map(wrapper.prepare_input, cases):
        yield arguments, wrapper.compute_result(arguments)


def has_duplicate_ones(wrapper: Wrapper) -> bool:
    if wrapper.convention.layout is not Layout.WITH_ONES:
        return False
    without_ones = wrapper.replace_convention(layout=Layout.WITHOUT_ONES)
    cases = list_ordinary_cases(wrapper.spec)
    return not wrapper.is_correct(*cases) and without_ones.is_correct(*cases)


def find_input_dependence(wrapper: Wrapper, failure: PropertyFailure) -> Hint | None:
    """Return what it is about the failing input that matters, if a change shows it."""
    arguments = tuple(failure.arguments.values())
    kind = wrapper.definition.kind
    if failure.is_large_case:
        return SIZE_DEPENDENT
    if kind.name == "inverse" and wrapper.is_correct(
        (sort_rows_by_pivot(arguments[0]),)
    ):
        return PIVOTING
    if arguments in wrapper.spec.multivariate_cases and kind.is_regression:
        return ONE_FEATURE_ONLY
    if kind is MODEL:  # whose inputs all have an ordinary magnitude
        return None
    rescaled = tuple(map(rescale_to_ordinary_magnitude, arguments))
    if rescaled != arguments and wrapper.is_correct(rescaled):
        return FIXED_THRESHOLD
    shape = get_shape(failure.arguments.get("A")) or (0, 0)
    if shape[0] != shape[1] and arguments in wrapper.spec.multivariate_cases:
        return SQUARE_ONLY
    return None


def sort_rows_by_pivot(A: Matrix) -> Matrix:
    """Return the rows of A in the order, and with the signs, that need no pivoting."""

    def multiply_diagonal(rows: Sequence[Vector]) -> float:
        return prod(abs(row[i]) for i, row in enumerate(rows))

    rows = max(permutations(A), key=multiply_diagonal)
    return [scale_array(copysign(1, row[i]), row) for i, row in enumerate(rows)]


def rescale_to_ordinary_magnitude(argument: object) -> object:
    if not isinstance(argument, list):
        return argument
    norm = float(reference.norm(argument))
    if norm == 0 or 1 / ORDINARY_MAGNITUDE < norm < ORDINARY_MAGNITUDE:
        return argument
    return scale_array(1 / norm, argument)
