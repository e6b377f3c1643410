"""Gives a class with fit and predict the signature of SPECS["model"].

It also chooses the hyperparameters of a class that fits by gradient descent, and tells
a descent that has not converged from one that is wrong.
"""

from __future__ import annotations

import ast
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from inspect import Parameter
from types import CodeType, SimpleNamespace
from typing import Any, NamedTuple

from ..testing import PropertyFailure
from ..testing.cases import Arguments
from ..testing.error_bounds import MODEL_TOLERANCE
from ..testing.runner import UnsupportedInput
from ..testing.strategies import Matrix, Vector, drop_ones, prepend_ones
from ..testing.suite import fit_and_predict
from . import syntax
from .discovery import Definition, get_fit_name
from .execution import CallError, CallTimeout, CheckSkipped, TracedCall
from .kinds import find_role
from .signatures import (
    Roles,
    get_method_parameters,
    list_required_names,
    match_roles,
)
from .values import (
    format_call,
    format_data,
    is_equal_to_digits,
    list_errors,
    list_leaves,
    read_argument,
    read_value,
    validate_result_type,
)
from .wrappers import LONG_CALL_TIMEOUT_SECONDS, Wrapper

CONSTRUCTOR_ROLES = ["alpha", "steps", "n_features", "tol"]
DESCENT_ROLES = ["alpha", "steps"]
# Convergence is slower with more features, so one feature must reach this error.
CONVERGED_ERROR = 1e-9
# The targets are at most 9, and a wrong formula moves a prediction by about 1.
WRONG_FORMULA_ERROR = 1.0
STATIONARY_DIGITS = 7
# A direct solver runs no line so often in one frame, for six examples of one feature.
MIN_DESCENT_ITERATIONS = 50


class Hyperparameters(NamedTuple):
    alpha: float
    steps: int
    is_per_example: bool = False  # alpha is then divided by m


# On the suite's features, the Hessian's eigenvalues are from 0.6 to 2.1. So each of
# these is stable, and converges, for the gradient that its comment names.
HYPERPARAMETERS = [
    Hyperparameters(0.12, 500, is_per_example=True),  # a sum; stable for the others too
    Hyperparameters(0.1, 400),  # a mean, with 1/m or 2/m
    Hyperparameters(0.2, 4000),  # a mean, on features that it scales to [0, 1]
]


@dataclass(eq=False)
class ModelWrapper(Wrapper):
    hyperparameters: Hyperparameters | None = HYPERPARAMETERS[0]  # None: the defaults

    significant_digits = 4  # a descent only approaches the minimum

    @cached_property
    def constructor_roles(self) -> Roles:
        return match_roles(
            get_constructor_parameters(self.definition), CONSTRUCTOR_ROLES
        )

    @property
    def fit_name(self) -> str:
        return get_fit_name(self.definition.target)

    def __call__(self, *arguments: Any) -> Any:
        return self.call_model(arguments, self.create_traced_call())

    def create_traced_call(self, should_count_iterations: bool = False) -> TracedCall:
        return TracedCall(
            self.definition.package,
            LONG_CALL_TIMEOUT_SECONDS,
            self.callees,
            should_count_iterations,
        )

    def call_model(self, arguments: Arguments, traced_call: TracedCall) -> Any:
        features, _, new_features, previous_fits = arguments
        feature_counts = {len(fit[0][0]) for fit in [*previous_fits, arguments]}
        self.validate_feature_count(max(feature_counts))
        if len(feature_counts) > 1 and "n_features" in self.constructor_roles.values():
            raise UnsupportedInput
        create_model = partial(self.create_model, self.get_settings(features))
        call = partial(fit_and_predict, create_model, *arguments)
        try:
            predictions = self.run_traced(traced_call, call, arguments)
        except CallTimeout as timeout:
            # A `for` loop ends, and a `while` loop may end if its tolerance is not 0.
            if "tol" in self.constructor_roles.values() or not has_while(timeout.code):
                timeout.is_infinite_loop = False
            raise
        value = read_value(to_tuples(predictions), (len(new_features),))
        validate_result_type(value)
        return value

    def get_settings(self, features: Matrix) -> dict[str, float]:
        """Return the keyword arguments of the constructor."""
        values: dict[str, float] = {"n_features": len(features[0]), "tol": 0.0}
        if self.hyperparameters:
            alpha, steps, is_per_example = self.hyperparameters
            values["alpha"] = alpha / len(features) if is_per_example else alpha
            values["steps"] = steps
        roles = self.constructor_roles.items()
        return {name: values[role] for name, role in roles if role in values}

    def create_model(self, settings: dict[str, float]) -> Any:
        """Return a new instance, behind methods that convert their arguments."""
        target = self.definition.target
        try:
            model = target(**settings) if isinstance(target, type) else deepcopy(target)
        except (ValueError, AssertionError) as error:
            if not settings:
                raise
            call = format_call(self.definition.name, settings)
            reason = f"its constructor rejects the call {call}: {error}"
            raise CheckSkipped(reason, needs_adapter=True) from error
        return SimpleNamespace(
            fit=partial(self.call_method, getattr(model, self.fit_name)),
            predict=partial(self.call_method, model.predict),
        )

    def call_method(self, method: Any, features: Matrix, *targets: Vector) -> object:
        """Call fit or predict, and copy its changes back to the arguments."""
        X, *y = self.convert_data(features, *targets)
        result = method(X, *y)
        features[:] = drop_ones(self.convention.layout.restore(read_argument(X)))
        for vector, converted in zip(targets, y):
            vector[:] = list_leaves(read_argument(converted))
        return result

    def convert_data(self, features: Matrix, *targets: Vector) -> list[object]:
        X = self.convention.layout.convert(prepend_ones(features))
        return [self.convention.container.convert(value) for value in [X, *targets]]

    def describe_convention(self) -> str:
        parts = [self.convention.container.name, self.convention.layout.value]
        for name, value in self.get_settings(self.spec.cases[0][0]).items():
            role = self.constructor_roles[name]
            if role == "alpha" and self.hyperparameters == HYPERPARAMETERS[0]:
                parts.append(f"{name}={HYPERPARAMETERS[0].alpha}/m")
            elif role != "n_features":
                parts.append(f"{name}={value:g}")
        return ", ".join(parts)

    def format_call(self, arguments: Arguments) -> str:
        features, y, new_features, previous_fits = arguments
        calls = [format_call(self.definition.name, self.get_settings(features))]
        for fit in [*previous_fits, (features, y)]:
            data = dict(zip(["X", "y"], self.convert_data(*fit)))
            calls.append(format_call(self.fit_name, data))
        calls.append(format_call("predict", {"X": self.convert_data(new_features)[0]}))
        return ", then ".join(calls)

    def format_argument(self, parameter: str, value: object) -> tuple[str, str]:
        names = {"y": "y", "new_features": "X of predict"}
        return names.get(parameter, "X"), format_data(value)


def to_tuples(value: object) -> object:
    """Return nested lists as tuples, so that read_value accepts a column of them."""
    return tuple(map(to_tuples, value)) if isinstance(value, list) else value


def has_while(code: CodeType) -> bool:
    nodes = ast.walk(syntax.parse_object(code))
    return any(isinstance(node, ast.While) for node in nodes)


# Signatures


def get_constructor_parameters(definition: Definition) -> list[Parameter]:
    if not isinstance(definition.target, type):
        return []  # an instance is already configured
    return get_method_parameters(definition.target, "__init__")


def validate_model_signatures(definition: Definition) -> None:
    """Raise CheckSkipped unless the constructor, fit and predict can be called."""
    target = definition.target
    problems = []
    parameters = get_constructor_parameters(definition)
    roles = match_roles(parameters, CONSTRUCTOR_ROLES)
    unknown = [name for name in list_required_names(parameters) if name not in roles]
    if unknown:
        problems.append(f"its constructor needs values for {', '.join(unknown)}")
    cls = target if isinstance(target, type) else type(target)
    for method_name, data in [(get_fit_name(cls), ["X", "y"]), ("predict", ["X"])]:
        parameters = get_method_parameters(cls, method_name)
        data_parameters = parameters[: len(data)]
        extra_names = list_required_names(parameters[len(data) :])
        call = f"{method_name}({', '.join(data)})"
        if len(data_parameters) < len(data) or match_roles(
            data_parameters, DESCENT_ROLES
        ):
            problems.append(f"it has no method {call}")
        elif extra_names:
            problems.append(f"{call} also needs values for {', '.join(extra_names)}")
    if problems:
        reason = f"{', and '.join(problems)}. Add an adapter"
        raise CheckSkipped(reason, needs_adapter=True)


# Convergence


def measure_error(wrapper: ModelWrapper, arguments: Arguments) -> float:
    actual = wrapper.compute_result(arguments)
    return max(list_errors(actual, wrapper.spec.reference(*arguments)))


def select_hyperparameters(wrapper: ModelWrapper) -> Hyperparameters | None:
    """Return the first hyperparameters with which it converges, or else the best."""
    roles = wrapper.constructor_roles
    names = [name for name, role in roles.items() if role in DESCENT_ROLES]
    candidates: list[Hyperparameters | None] = list(HYPERPARAMETERS) if names else []
    required = list_required_names(get_constructor_parameters(wrapper.definition))
    # One of the two may not be a setting of a descent: alpha may be a penalty.
    if len(names) < 2 and set(names).isdisjoint(required):
        candidates.append(None)
    if len(candidates) == 1:
        return candidates[0]
    small_case = wrapper.spec.cases[0]
    large_case = next(iter(wrapper.spec.generate_large_cases(False)))
    errors = {}
    for candidate in candidates:
        tuned = replace(wrapper, hyperparameters=candidate)
        small_error = measure_error(tuned, small_case)
        if small_error > MODEL_TOLERANCE:
            errors[candidate] = (True, small_error)
            continue
        error = max(small_error, measure_error(tuned, large_case))
        if error < CONVERGED_ERROR:
            return candidate
        errors[candidate] = (False, error)
    return min(errors, key=errors.__getitem__)


def validate_convergence(wrapper: ModelWrapper, failure: PropertyFailure) -> None:
    """Raise CheckSkipped if `failure` may be due to an unconverged descent."""
    has_overflowed = isinstance(
        getattr(failure.__cause__, "error", None), OverflowError
    )
    has_wrong_value = failure.kind == "value" or has_overflowed
    if not has_wrong_value or failure.property_name != "matches_reference":
        return
    is_instance = not isinstance(wrapper.definition.target, type)
    if is_instance and not failure.is_large_case:
        return  # the caller chose its settings, for data of this size
    arguments = tuple(failure.arguments.values())
    error = measure_error(wrapper, arguments)
    summary = f"its predictions for {len(arguments[1])} examples are off by {error:.2g}"
    has_settings = set(wrapper.constructor_roles.values()).issuperset(DESCENT_ROLES)
    # A class may take both settings and ignore them, if it has another solver.
    one_step = replace(wrapper, hyperparameters=Hyperparameters(0.01, 1))
    if has_settings and one_step.compute_result(arguments) != failure.actual:
        is_far_off = error > WRONG_FORMULA_ERROR and not failure.is_large_case
        if not is_far_off and not has_wrong_limit(wrapper, failure):
            raise CheckSkipped(
                f"{summary}, but its descent has not converged. It may stop early, or "
                "update theta after each example or batch",
                needs_adapter=True,
            )
    elif has_long_loop(wrapper) or (not has_settings and has_step_count(wrapper)):
        raise CheckSkipped(
            f"{summary}, but its descent may only need another learning rate or more "
            "steps. Give the constructor the parameters alpha and steps, or add an "
            "adapter",
            needs_adapter=True,
        )


def has_wrong_limit(wrapper: ModelWrapper, failure: PropertyFailure) -> bool:
    """Return True if a slower and longer descent gives the same wrong predictions."""
    arguments = tuple(failure.arguments.values())
    for candidate in HYPERPARAMETERS:
        if failure.is_large_case and candidate != wrapper.hyperparameters:
            continue  # to try them all would take too long
        longer = candidate._replace(
            alpha=candidate.alpha / 2, steps=4 * candidate.steps
        )
        result = replace(wrapper, hyperparameters=candidate).compute_result(arguments)
        limit = replace(wrapper, hyperparameters=longer).compute_result(arguments)
        if is_equal_to_digits(result, limit, STATIONARY_DIGITS):
            return wrapper.spec.compare(arguments, limit) is not None
    return False


def has_long_loop(wrapper: ModelWrapper) -> bool:
    traced_call = wrapper.create_traced_call(should_count_iterations=True)
    with suppress(CallError):
        wrapper.call_model(deepcopy(wrapper.spec.cases[0]), traced_call)
    return traced_call.max_iteration_count >= MIN_DESCENT_ITERATIONS


def has_step_count(wrapper: ModelWrapper) -> bool:
    """Return True if the code that has run has a name for the number of steps."""
    codes = [callee for callee in wrapper.callees if isinstance(callee, CodeType)]
    names = [name for code in codes for name in [*code.co_names, *code.co_varnames]]
    return "steps" in map(find_role, names)
