"""Runs pure_lr.testing on one wrapper, with the exemptions that a learner is given."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, configuration, settings

from ..testing import FunctionSpec, Property, PropertyFailure
from ..testing.arrays import get_shape, to_nested_list
from ..testing.cases import Arguments
from ..testing.runner import Implementation, UnsupportedInput
from ..testing.strategies import drop_ones
from ..testing.suite import build_generic_properties, build_theorem_properties
from .wrappers import MIN_ORDINARY_STEPS, FunctionWrapper, Wrapper

# Every run draws the same inputs, so that a verdict can be reproduced.
SETTINGS = settings(
    max_examples=25,
    derandomize=True,
    database=None,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)


def find_property_failure(
    wrapper: Wrapper, verified: Sequence[Wrapper], strict: bool
) -> PropertyFailure | None:
    """Return the first failure. Some properties also call one of `verified`."""
    functions = {each.spec.name: each for each in [*verified, wrapper]}
    with redirect_hypothesis_storage():
        for prop in iter_properties(wrapper, Implementation(functions), strict):
            predicate = partial(check_input, wrapper, prop.name, prop.predicate)
            try:
                replace(prop, predicate=predicate).check(SETTINGS)
            except PropertyFailure as failure:
                if failure.kind != "no_input":  # as when every input has two features
                    return failure
    return None


def iter_properties(
    wrapper: Wrapper, implementation: Implementation, strict: bool
) -> Iterator[Property]:
    spec = wrapper.spec
    for prop in build_generic_properties(spec, implementation, strict):
        if spec.is_slow and prop.name == "preserves_arguments":
            prop = replace(prop, large_cases=())
        yield prop
    for prop in build_theorem_properties(spec.name, implementation, strict):
        if prop.name != "returns_its_statistics" or has_statistics_result(wrapper):
            yield prop


def has_statistics_result(wrapper: Wrapper) -> bool:
    if not isinstance(wrapper, FunctionWrapper):
        return False
    result = wrapper.call_target(to_nested_list(wrapper.spec.cases[0]))
    return wrapper.has_statistics(result)


def check_input(
    wrapper: Wrapper,
    property_name: str,
    predicate: Callable[..., None],
    implementation: Implementation,
    *arguments: Any,
) -> None:
    """Run `predicate` on one input, or raise UnsupportedInput if it is exempt."""
    try:
        predicate(implementation, *wrapper.prepare_input(arguments))
    except PropertyFailure as failure:
        if is_exempt(wrapper, property_name, failure):
            raise UnsupportedInput from None
        raise


def is_exempt(wrapper: Wrapper, property_name: str, failure: PropertyFailure) -> bool:
    """Return True if a learner is allowed `failure`, and record any remark on it."""
    spec = wrapper.spec
    if failure.function_name not in (None, spec.name):
        return True  # the property's second function, which has its own verdict
    if property_name == "rejects_singular_matrix":
        # Any error, or any result but a matrix, is a way to reject it.
        return get_shape(failure.actual) != get_shape(failure.arguments["A"])
    if failure.kind == "mutation" and spec.name == "normalize_features":
        # The course's template has X_norm = X, which in Python makes no copy.
        if spec.compare(tuple(failure.arguments.values()), failure.actual):
            return False
        name, _ = wrapper.format_argument("features", failure.actual)
        wrapper.remarks["in place"] = f"it works in place, so it overwrites {name}"
        return True
    if failure.kind not in ("exception", "shape"):
        return False
    degeneracies = list_degeneracies(failure.arguments)
    if len(degeneracies) == 1:  # with more, the cause is unknown
        cause = failure.__cause__ or "it returns the wrong shape"
        remark = f"it fails with {degeneracies[0]}: {cause}"
        wrapper.remarks.setdefault(degeneracies[0], remark)
    return bool(degeneracies)


def list_degeneracies(arguments: Mapping[str, Any]) -> list[str]:
    """Return each way in which a function's `arguments` are degenerate."""
    if "X" not in arguments and "features" not in arguments:
        dimensions = [n for value in arguments.values() for n in get_shape(value) or ()]
        is_degenerate = 1 in dimensions or arguments.get("n") == 1
        return ["a dimension of 1"] if is_degenerate else []
    features = drop_ones(arguments["X"]) if "X" in arguments else arguments["features"]
    columns = list(zip(*features))
    if "y" in arguments:
        columns.append(arguments["y"])
    degeneracies = []
    if len(features) <= len(features[0]) + 1:
        degeneracies.append("no more examples than coefficients")
    elif any(len(set(column)) == 1 for column in columns):
        degeneracies.append("a constant column")
    if arguments.get("steps", MIN_ORDINARY_STEPS) < MIN_ORDINARY_STEPS:
        degeneracies.append(f"fewer than {MIN_ORDINARY_STEPS} steps")
    return degeneracies


def list_ordinary_cases(spec: FunctionSpec) -> list[Arguments]:
    """Return the spec's one-feature or square cases that are not degenerate."""
    return [
        case
        for case in spec.cases
        if not list_degeneracies(dict(zip(spec.parameters, case)))
    ]


@contextmanager
def redirect_hypothesis_storage() -> Iterator[None]:
    """Keep out of ./.hypothesis, where Hypothesis has a cache even with no database."""
    # It has no public getter for the directory, which the caller may have set.
    original_directory = getattr(configuration, "__hypothesis_home_directory", None)
    with TemporaryDirectory() as directory:
        configuration.set_hypothesis_home_dir(directory)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(original_directory)
