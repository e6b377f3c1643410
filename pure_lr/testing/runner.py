"""Calls the functions under test, and runs one property on its inputs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis.errors import Flaky
from hypothesis.strategies import SearchStrategy

from .arrays import flatten, get_shape, is_finite, to_nested_list
from .assertions import PropertyFailure
from .cases import Arguments
from .specs import SPECS, FunctionSpec

Function = Callable[..., object]


class UnsupportedInput(Exception):
    """Raised by a function under test to skip an input that it need not handle."""


class Implementation:
    """The functions under test, as attributes that return validated nested lists."""

    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in SPECS:
            raise AttributeError(name)
        return partial(self.call, name)

    def call(self, name: str, *arguments: object) -> Any:
        """Return the result, or raise if it has the wrong shape, a NaN or infinity."""
        spec = SPECS[name]
        result, _ = self.call_on_copies(name, *arguments)
        main_result = select_main_result(spec, arguments, result)
        is_well_shaped = get_shape(main_result) == spec.result_shape(*arguments)
        if not (is_well_shaped and all(map(is_finite, flatten(main_result)))):
            spec.assert_correct(arguments, main_result)  # raises, with `expected`
        return result

    def call_on_copies(self, name: str, *arguments: object) -> tuple[Any, Any]:
        """Return the unvalidated result, and the copies of `arguments` afterwards."""
        __tracebackhide__ = True
        copies = to_nested_list(arguments)
        try:
            result = to_nested_list(self.functions[name](*copies))
        except UnsupportedInput:
            raise
        except Exception as error:
            reason = f"{name} raised {type(error).__name__}: {error}"
            failure = PropertyFailure("exception", reason)
            raise SPECS[name].attach_call(failure, arguments) from error
        return result, to_nested_list(copies)


def select_main_result(spec: FunctionSpec, arguments: Arguments, result: Any) -> Any:
    """Return the value that `spec` describes, after checking those that follow it."""
    if spec.extra_result_shapes is None:
        return result
    shapes = spec.extra_result_shapes(*arguments)
    values = result if isinstance(result, list) else [result]
    if [get_shape(value) for value in values[1:]] != shapes:
        reason = (
            f"{spec.name} must return {1 + len(shapes)} values, of the shapes "
            f"{[spec.result_shape(*arguments), *shapes]}"
        )
        failure = PropertyFailure("shape", reason, actual=result)
        raise spec.attach_call(failure, arguments)
    return values[0]


@dataclass(frozen=True, repr=False)
class Property:
    """A predicate about one function, with its implementation and its inputs."""

    function_name: str
    name: str
    predicate: Callable[..., None]  # takes the implementation, and then one input
    parameters: Sequence[str]  # the names of the values in one input
    implementation: Implementation
    cases: Sequence[Arguments] = ()
    strategy: SearchStrategy[Arguments] | None = None
    large_cases: Sequence[Arguments] = ()
    example_fraction: float = 1  # of the caller's max_examples

    def __str__(self) -> str:
        return f"{self.function_name}-{self.name}"

    def __repr__(self) -> str:
        return f"<Property {self}>"

    def check(self, settings: hypothesis.settings | None = None) -> None:
        """Raise PropertyFailure if the property fails on an input, or runs on none.

        The order is the small cases, the generated inputs, and then the large cases.
        `settings` defaults to the active Hypothesis profile.
        """
        __tracebackhide__ = True
        try:
            checked_count = self._check_cases(self.cases)
            checked_count += self._check_generated_inputs(settings)
            checked_count += self._check_cases(self.large_cases, is_large=True)
            if checked_count == 0:
                raise PropertyFailure("no_input", f"{self} ran on no input")
        except PropertyFailure as failure:
            failure.function_name = failure.function_name or self.function_name
            failure.property_name = self.name
            # The frames of the suite say nothing of the fault, and hold whole inputs.
            raise failure.with_traceback(None) from failure.__cause__

    def _check_cases(self, cases: Sequence[Arguments], is_large: bool = False) -> int:
        """Return the number of cases that were checked and not skipped."""
        checked_count = 0
        for arguments in cases:
            try:
                self.predicate(self.implementation, *arguments)
            except UnsupportedInput:
                continue
            except PropertyFailure as failure:
                failure.is_large_case = is_large
                if failure.function_name is None:
                    self._describe_relation(failure, arguments)
                raise
            checked_count += 1
        return checked_count

    def _describe_relation(
        self, failure: PropertyFailure, arguments: Arguments
    ) -> None:
        summary = (self.predicate.__doc__ or self.name).split("\n\n")[0]
        failure.kind = "relation"
        failure.reason = f"{self.function_name} violates: {' '.join(summary.split())}"
        failure.arguments = dict(zip(self.parameters, arguments))

    def _check_generated_inputs(self, settings: hypothesis.settings | None) -> int:
        """Return the number of inputs that were checked and not skipped."""
        parent = settings or hypothesis.settings()
        if self.strategy is None or Phase.generate not in parent.phases:
            return 0
        checked_count = 0
        last_failure = None

        def check_input(arguments: Arguments) -> None:
            nonlocal checked_count, last_failure
            try:
                checked_count += self._check_cases([arguments])
            except PropertyFailure as failure:
                last_failure = failure
                raise

        # Hypothesis derives the database key and the derandomized seed from the name.
        check_input.__name__ = f"{self.function_name}_{self.name}"
        own_settings = hypothesis.settings(
            parent,
            max_examples=ceil(self.example_fraction * parent.max_examples),
            # Timing would measure the exact arithmetic, more than the code under test.
            deadline=None,
            suppress_health_check=[
                *parent.suppress_health_check,
                HealthCheck.too_slow,
            ],
            report_multiple_bugs=False,  # which would raise an ExceptionGroup
            # The explain phase would point at the suite's own comparison.
            phases=[phase for phase in parent.phases if phase is not Phase.explain],
        )
        try:
            own_settings(hypothesis.given(self.strategy)(check_input))()
        except Flaky:
            # A result that depends on earlier calls or on chance was still wrong once.
            if last_failure is None:
                raise
        if last_failure is not None:
            raise last_failure
        return checked_count
