"""Gives a submitted function the starter's signature, under one calling convention."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from inspect import Parameter
from typing import Any, ClassVar

from .. import textbook
from ..testing import SPECS, FunctionSpec, PropertyFailure, cases, properties
from ..testing.arrays import Shape, get_shape, is_finite, to_nested_list
from ..testing.cases import Arguments
from ..testing.runner import Implementation, UnsupportedInput
from ..testing.strategies import Matrix, Vector, scale_array
from .conventions import Convention, Layout, ResultOrder
from .discovery import Definition
from .execution import CallError, CallTimeout, CheckSkipped, TracedCall
from .signatures import Roles, bind_arguments, get_parameters
from .values import (
    format_call,
    format_data,
    has_shape,
    is_equal_to_digits,
    is_large_input,
    list_leaves,
    multiply_leaves,
    read_argument,
    read_value,
    validate_result_type,
)

CALL_TIMEOUT_SECONDS = 2.0  # for an input of a few dozen numbers
STEP_TIMEOUT_SECONDS = 0.01  # more, for each step of a descent
LONG_CALL_TIMEOUT_SECONDS = 10.0  # for a large input, or a class
# A loop may print at every `steps // 100`, which is 0 for fewer steps.
MIN_ORDINARY_STEPS = 100
ITERATE_DIGITS = 12  # a result that agrees so far with an iterate is that iterate
_X, _y, _theta = cases.UNIVARIATE_PROBLEMS[0]
PROBE_SHAPE = (len(_theta),)
# Every step is large here, so a convergence test does not stop it.
STEEP_DESCENT = _X, scale_array(1000.0, _y), _theta, 1 / 8192, 2000


@dataclass(eq=False)
class Wrapper(ABC):
    """Submitted code, as the function that its FunctionSpec describes."""

    definition: Definition
    convention: Convention
    callees: set[object]  # the trace keys of what it has called, in any convention
    cost_scale: int  # its J, as a multiple of the course's
    is_univariate: bool = field(default=False, init=False)
    remarks: dict[str, str] = field(default_factory=dict, init=False)  # by topic

    # A result that agrees with a formula to this many digits follows that formula.
    significant_digits: ClassVar[int] = 9

    @property
    def spec(self) -> FunctionSpec:
        return SPECS[self.definition.kind.name]

    @abstractmethod
    def __call__(self, *arguments: Any) -> Any:
        """Return the result as lists, or raise CallError.

        If the code modifies its data, the same change is made to `arguments`.
        """

    @abstractmethod
    def format_call(self, arguments: Arguments) -> str:
        """Return the call as the submitted code receives it."""

    @abstractmethod
    def describe_convention(self) -> str: ...

    @abstractmethod
    def format_argument(self, parameter: str, value: object) -> tuple[str, str]:
        """Return the code's own name and value for one of the spec's parameters."""

    def format_result(self, result: object) -> str:
        """Return a result of the spec's form as the submitted code would give it."""
        return format_data(result)

    def replace_convention(self, **changes: Any) -> Wrapper:
        return replace(self, convention=replace(self.convention, **changes))

    def validate_feature_count(self, feature_count: int) -> None:
        if self.is_univariate and feature_count > 1:
            raise UnsupportedInput

    def prepare_input(self, arguments: Arguments) -> Arguments:
        """Return the input to use in place of a property's `arguments`."""
        return arguments

    def compute_result(self, arguments: Arguments) -> Any:
        """Return the value that the spec's reference describes, or None if none."""
        try:
            result = self(*to_nested_list(arguments))
        except (CallError, CheckSkipped, UnsupportedInput):
            return None
        return result[0] if self.spec.extra_result_shapes else result

    def find_failure(self, arguments: Arguments) -> PropertyFailure | None:
        """Return the failure if the result for `arguments` is not the reference's."""
        implementation = Implementation({self.spec.name: self})
        try:
            prepared = self.prepare_input(arguments)
            properties.matches_reference(self.spec, implementation, *prepared)
        except PropertyFailure as failure:
            return failure
        except UnsupportedInput:
            pass
        return None

    def is_correct(self, *inputs: Arguments) -> bool:
        try:
            return not any(map(self.find_failure, inputs))
        except CheckSkipped:
            return False

    def run_traced(
        self, traced_call: TracedCall, function: Callable[[], object], inputs: Arguments
    ) -> Any:
        """Return function(). `inputs` are the spec's arguments, for a message."""
        try:
            return traced_call.run(function)
        except CallTimeout as timeout:
            timeout.call = self.format_call(inputs)
            timeout.is_infinite_loop = not is_large_input(inputs)
            raise


@dataclass(eq=False)
class FunctionWrapper(Wrapper):
    roles: Roles
    callbacks: Mapping[str, Definition]  # the functions that are passed, by role

    @cached_property
    def parameters(self) -> list[Parameter]:
        return get_parameters(self.definition.target)

    @property
    def result_scale(self) -> int:
        return self.cost_scale

    def __call__(self, *arguments: Any) -> Any:
        result = self.call_target(arguments)
        value = self.read_result(result, self.spec.result_shape(*arguments))
        if self.spec.extra_result_shapes:
            return [value, *self.read_statistics(result, len(arguments[0][0]))]
        return multiply_leaves(Fraction(1, self.result_scale), value)

    # Arguments

    def call_target(self, arguments: Arguments) -> Any:
        """Return the code's own result, and copy its changes back to `arguments`."""
        if self.definition.kind.takes_design_matrix:
            self.validate_feature_count(len(arguments[0][0]) - 1)
        values = self.convert_arguments(arguments)
        named_values = {name: values[role] for name, role in self.roles.items()}
        if self.parameters:
            call = bind_arguments(self.definition.target, self.parameters, named_values)
        else:  # it takes *args, or is written in C
            call = partial(self.definition.target, *named_values.values())
        timeout = self.get_timeout(arguments)
        traced_call = TracedCall(self.definition.package, timeout, self.callees)
        result = self.run_traced(traced_call, call, arguments)
        self.copy_back_arguments(values, arguments)
        return result

    def get_timeout(self, arguments: Arguments) -> float:
        if is_large_input(arguments):
            return LONG_CALL_TIMEOUT_SECONDS
        return CALL_TIMEOUT_SECONDS

    def convert_arguments(self, arguments: Arguments) -> dict[str, object]:
        """Return a value for each role, from the spec's `arguments`."""
        values = dict(zip(self.spec.parameters, arguments))
        coefficient_roles = []
        if self.definition.kind.takes_design_matrix:
            coefficient_roles = ["theta", "w"]
            values["X"] = self.convention.layout.convert(values["X"])
        if "w" in self.roles.values():
            values["b"], values["w"] = self.split_theta(values.pop("theta"))
        if "alpha" in values:  # a steeper J takes the same steps at a lower rate
            values["alpha"] /= self.cost_scale
        converted = {
            role: self.convention.container.convert(value, role in coefficient_roles)
            for role, value in values.items()
        }
        for role, callback in self.callbacks.items():
            # This may be the textbook's function, if the submission's has failed.
            converted[role] = callback.namespace.get(callback.name, callback.target)
        return converted

    def split_theta(self, theta: list[Any]) -> tuple[object, object]:
        """Return b and w. If x is a vector, w is a number."""
        if self.convention.layout is Layout.VECTOR:
            return theta[0], theta[1]
        return theta[0], theta[1:]

    def copy_back_arguments(
        self, values: Mapping[str, object], arguments: Arguments
    ) -> None:
        """Make `arguments` hold what the converted `values` now hold."""
        for role, argument in zip(self.spec.parameters, arguments):
            if not isinstance(argument, list):
                continue
            if role not in values:  # θ was passed as w and b
                argument[1:] = list_leaves(read_argument(values["w"]))
            elif role == "X":
                rows = read_argument(values[role])
                argument[:] = self.convention.layout.restore(rows)
            elif isinstance(argument[0], list):
                argument[:] = read_argument(values[role])
            else:
                argument[:] = list_leaves(read_argument(values[role]))

    # Results

    def read_result(self, result: object, shape: Shape) -> object:
        """Return the value that the spec describes, in `shape` if it can have it."""
        is_whole = not self.convention.result_order and has_shape(result, shape)
        if is_whole or not self.has_several_values(result):
            value = read_value(result, shape)
        else:
            value = self.read_value_at(result, self.convention.result_offset, shape)
        validate_result_type(value)
        return value

    def has_several_values(self, result: object) -> bool:
        if isinstance(result, tuple):
            return True
        value = read_value(result)
        if not isinstance(value, list):
            return False
        return get_shape(value) is None or "w" in self.roles.values()

    def read_value_at(self, result: Any, index: int, shape: Shape) -> object:
        """Return one of several returned values, or θ from w and b if there are two."""
        values = list(result)[index:]
        order = self.convention.result_order
        if not order and values:
            return read_value(values[0], shape)
        if len(values) < 2:
            return read_value(result)
        first, second = map(read_value, values[:2])
        if order is ResultOrder.W_FIRST:
            return list_leaves([second, first])
        return list_leaves([first, second])

    def read_statistics(self, result: Any, feature_count: int) -> list[object]:
        """Return μ and σ. Zeros stand for them if the code does not return three."""
        if not self.has_statistics(result):
            return [[0.0] * feature_count] * 2
        return [read_value(value, (feature_count,)) for value in result[1:]]

    def has_statistics(self, result: Any) -> bool:
        if not self.has_several_values(result) or len(result) != 3:
            return False
        return len(get_shape(read_value(result[0])) or ()) == 2  # and not three rows

    # Text

    def describe_convention(self) -> str:
        parts = [self.convention.container.name]
        if self.definition.kind.takes_design_matrix:
            parts.append(self.convention.layout.value)
        if self.convention.result_order:
            parts.append(self.convention.result_order.value)
        if self.cost_scale != 1:
            parts.append("J = the mean squared error")
        return ", ".join(parts)

    def format_call(self, arguments: Arguments) -> str:
        values = self.convert_arguments(arguments)
        named_values = {name: values[role] for name, role in self.roles.items()}
        return format_call(self.definition.name, named_values)

    def format_argument(self, parameter: str, value: Any) -> tuple[str, str]:
        names = {role: name for name, role in self.roles.items()}
        if parameter not in names:  # θ was passed as w and b
            return names["w"], format_data(value[1:])
        if parameter == "X" and self.convention.layout is not Layout.WITH_ONES:
            value = Layout.WITHOUT_ONES.convert(value)
        return names[parameter], format_data(value)

    def format_result(self, result: object) -> str:
        value = multiply_leaves(self.result_scale, to_nested_list(result))
        order = self.convention.result_order
        if not order or not isinstance(value, list) or len(value) < 2:
            return format_data(value)
        b, w = map(format_data, self.split_theta(value))
        return f"{w}, {b}" if order is ResultOrder.W_FIRST else f"{b}, {w}"


class DescentWrapper(FunctionWrapper):
    """A descent may choose its initial θ, stop early, or not return θ first."""

    @property
    def result_scale(self) -> int:
        return 1

    @cached_property
    def takes_theta(self) -> bool:
        if {"theta", "w"}.isdisjoint(self.roles.values()):
            return False
        if "adapter" not in self.definition.name.lower():
            return True
        # The template has the parameter, even if the code that it calls does not.
        first, repeated, from_zeros = (
            self.compute_result((_X, _y, theta, 0.0, MIN_ORDINARY_STEPS))
            for theta in (_theta, _theta, [0.0, 0.0])
        )
        return first is None or first == repeated != from_zeros

    def __call__(self, *arguments: Any) -> Any:
        original_arguments = to_nested_list(arguments)
        theta = self.run_descent(arguments)
        if has_stopped_early(original_arguments, theta) and self.takes_every_large_step:
            self.remarks["early stop"] = "it stops early, once a step changes little"
            raise UnsupportedInput
        return theta

    def run_descent(self, arguments: Arguments) -> Any:
        shape = (len(arguments[2]),)
        result = self.call_target(arguments)
        if self.theta_index is not None and isinstance(result, (tuple, list)):
            return self.read_value_at(result, self.theta_index, shape)
        if self.mutates_theta:
            return arguments[2]
        if self.returns_theta_history:
            raise CheckSkipped(
                "it returns theta after every step, but not the last theta by itself",
                needs_adapter=True,
            )
        return self.read_result(result, shape)

    def get_timeout(self, arguments: Arguments) -> float:
        steps: int = arguments[4]
        return super().get_timeout(arguments) + STEP_TIMEOUT_SECONDS * steps

    @cached_property
    def probe_results(self) -> list[tuple[Any, bool]]:
        """The results at two step counts, each with whether θ was modified."""
        results = []
        for steps in (MIN_ORDINARY_STEPS, 2 * MIN_ORDINARY_STEPS):
            arguments = to_nested_list([_X, _y, _theta, 1 / 256, steps])
            with suppress(CallError):
                result = self.call_target(arguments)
                results.append((result, arguments[2] != _theta))
        return results

    @cached_property
    def theta_index(self) -> int | None:
        """The index of the first of several returned values that has θ's shape."""
        results = [result for result, _ in self.probe_results]
        if not results or not all(map(self.has_several_values, results)):
            return None
        for index in range(self.convention.result_offset, min(map(len, results))):
            values = [self.read_value_at(each, index, PROBE_SHAPE) for each in results]
            if all(get_shape(value) == PROBE_SHAPE for value in values):
                return index
        return None

    @cached_property
    def mutates_theta(self) -> bool:
        """True if it does not return θ, but modifies its argument."""
        if "theta" not in self.roles.values() or not self.probe_results:
            return False
        results, modifications = zip(*self.probe_results)
        returns_theta = all(has_shape(result, PROBE_SHAPE) for result in results)
        return all(modifications) and not returns_theta

    @cached_property
    def returns_theta_history(self) -> bool:
        """True if a returned value has a θ for each step."""
        lengths = set()
        for result, _ in self.probe_results:
            for value in result if self.has_several_values(result) else [result]:
                history = read_value(value)
                if isinstance(history, list) and history:
                    if len(list_leaves(history[-1])) == len(_theta):
                        lengths.add(len(history))
        return len(lengths) > 1

    @cached_property
    def takes_every_large_step(self) -> bool:
        """True if an early stop comes from a convergence test, not a step limit."""
        arguments = self.prepare_input(STEEP_DESCENT)
        try:
            theta = self.run_descent(to_nested_list(arguments))
        except CallError:
            return False
        return self.spec.compare(arguments, theta) is None

    def prepare_input(self, arguments: Arguments) -> Arguments:
        """Replace θ by the code's own initial θ, if it takes none."""
        X, y, _, *other_arguments = arguments
        if self.takes_theta:
            return arguments
        return X, y, self.find_initial_theta(X, y), *other_arguments

    def find_initial_theta(self, X: Matrix, y: Vector) -> Vector:
        """Return the result at α = 0, or zeros if there is none."""
        zeros = [0.0] * len(X[0])
        arguments = X, y, zeros, 0.0, MIN_ORDINARY_STEPS
        try:
            theta: Vector = self.run_descent(to_nested_list(arguments))
        except CallError:
            return zeros
        if get_shape(theta) != (len(zeros),) or not all(map(is_finite, theta)):
            return zeros
        if any(theta) and theta != self.run_descent(to_nested_list(arguments)):
            raise CheckSkipped(
                "it starts from a different random theta in each call, so its steps "
                "cannot be compared. Give it a parameter theta, and start from that"
            )
        return theta

    def describe_convention(self) -> str:
        description = super().describe_convention()
        if self.mutates_theta and self.theta_index is None:
            return f"{description}, updates theta in place"
        return description if self.takes_theta else f"{description}, its own start"


def has_stopped_early(arguments: Arguments, result: object) -> bool:
    """Return True if `result` is an iterate of the descent, but not the last."""
    X, y, theta, alpha, steps = arguments
    if is_equal_to_digits(
        result, textbook.gradient_descent(*arguments), ITERATE_DIGITS
    ):
        return False
    for _ in range(steps):
        if is_equal_to_digits(result, theta, ITERATE_DIGITS):
            return True
        theta = textbook.gradient_descent(X, y, theta, alpha, 1)
    return False
