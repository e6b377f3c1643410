"""Gives each definition its verdict, so that one mistake fails only one function."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import wraps
from inspect import signature
from typing import Any

from .. import textbook
from ..testing import PropertyFailure
from ..testing.arrays import get_shape, to_nested_list
from . import diagnosis, models
from .conventions import COLUMN_ARRAYS, FLAT_ARRAYS, LISTS, Layout
from .discovery import Definition, Submission
from .execution import (
    PLOTTING_PACKAGES,
    CallTimeout,
    CheckSkipped,
    PlottingStub,
    ReplacementError,
    get_package_name,
    patch_namespace,
)
from .kinds import DESCENT, FIT_METHOD_NAMES, KINDS, MODEL
from .mistakes import Mistake
from .options import CheckOptions
from .report import (
    CRASHES,
    FAILING,
    NOT_CHECKED,
    NOT_WRITTEN,
    PASSING,
    RIGHT,
    RIGHT_FOR_ONE_VARIABLE,
    WRONG,
    Finding,
    Report,
)
from .selection import ConventionMatch, get_crash, select_calling_convention
from .suite import find_property_failure
from .templates import format_template, select_templates
from .values import list_leaves, multiply_leaves
from .wrappers import Wrapper

STARTER_NOTE = "X has the ones because the submission has the starter's design_matrix"
VECTOR_PARAMETERS = {"u", "v", "b", "y", "theta", "grad"}


@dataclass(eq=False)
class Result:
    """A finding, with the evidence that other findings depend on."""

    definition: Definition
    finding: Finding
    wrapper: Wrapper | None = None
    mistake: Mistake | diagnosis.Hint | None = None
    callees: set[object] = field(default_factory=set)  # trace keys
    replaced_callees: list[Definition] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return self.finding.verdict

    def has_called(self, other: Definition) -> bool:
        key = other.trace_key
        return key != self.definition.trace_key and key in self.callees


def create_finding(definition: Definition, verdict: str, **fields: Any) -> Finding:
    kind = definition.kind.name
    return Finding(kind, definition.name, definition.location, verdict, **fields)


def create_timeout_finding(definition: Definition, timeout: CallTimeout) -> Finding:
    if timeout.is_infinite_loop:
        fault = diagnosis.describe_timeout(timeout)
        return create_finding(definition, CRASHES, fault=fault)
    note = (
        f"{timeout.call} was stopped after {timeout.seconds:.0f} s, at {timeout.line}"
    )
    # An adapter can give a class settings with which it is faster.
    template = format_template(MODEL) if definition.kind is MODEL else None
    return create_finding(definition, NOT_CHECKED, note=note, adapter=template)


def run_checks(
    submission: Submission,
    options: CheckOptions,
    on_progress: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Return the report. `on_progress` gets the report so far, before each verdict."""
    runner = Runner(submission, options, on_progress)
    for definition in runner.definitions:
        runner.check_definition(definition)
    return runner.build_report()


class Runner:
    def __init__(
        self,
        submission: Submission,
        options: CheckOptions,
        on_progress: Callable[[Report], None],
    ) -> None:
        self.submission = submission
        self.options = options
        self.on_progress = on_progress
        order = list(KINDS.values())
        self.definitions = sorted(
            submission.definitions, key=lambda definition: order.index(definition.kind)
        )
        self.started: set[Definition] = set()
        self.results: list[Result] = []  # a failing callee comes before its callers

    # One definition

    def check_definition(self, definition: Definition) -> None:
        if definition in self.started:
            return
        self.started.add(definition)
        self.on_progress(self.build_report())
        replaced = self.list_replaceable(definition)
        result = self.evaluate(definition, self.options, replaced)
        if result.verdict not in PASSING:
            for callee in filter(result.has_called, self.definitions):
                self.check_definition(callee)
            if self.list_replaceable(definition) != replaced:
                replaced = self.list_replaceable(definition)
                result = self.evaluate(definition, self.options, replaced)
        if result.replaced_callees and result.verdict not in PASSING:
            # It may rely on its own version of a callee, such as a gradient that sums.
            as_written = self.evaluate(definition, self.options, [])
            if as_written.verdict in PASSING or not is_conclusive(result):
                result = as_written
                replaced = []
        self.add_mse_note(result, replaced)
        self.results.append(result)

    def list_replaceable(self, caller: Definition) -> list[Definition]:
        """Return the failed functions that the textbook's replace, for `caller`.

        One of its own kind stays, or the caller would pass by delegating to it.
        """
        return [
            result.definition
            for result in self.results
            if result.verdict in FAILING
            and result.definition.has_starter_signature()
            and result.definition.kind is not caller.kind
        ]

    def add_mse_note(self, result: Result, replaced: Sequence[Definition]) -> None:
        if result.verdict != WRONG or not result.definition.kind.depends_on_cost_scale:
            return
        if isinstance(result.mistake, Mistake) and not result.mistake.assumes_half:
            return  # no factor of 2 explains it
        options = replace(self.options, mse=not self.options.mse)
        if self.evaluate(result.definition, options, replaced).verdict in PASSING:
            note = f"it is right {'with' if options.mse else 'without'} --mse"
            result.finding = replace(result.finding, note=note)

    def evaluate(
        self,
        definition: Definition,
        options: CheckOptions,
        replaced: Sequence[Definition],
    ) -> Result:
        """Return the result, with the textbook's functions in place of `replaced`."""
        result = Result(definition, create_finding(definition, NOT_WRITTEN))
        if definition.missing_reason:
            note = f"it is not defined. {definition.missing_reason}"
            result.finding = create_finding(definition, NOT_CHECKED, note=note)
            return result
        if definition.is_stub():
            return result
        try:
            with self.patch_globals(replaced, options, result.replaced_callees):
                result.finding = self.find_verdict(result, options, replaced)
        except CheckSkipped as skip:
            template = format_template(definition.kind) if skip.needs_adapter else None
            result.finding = create_finding(
                definition, NOT_CHECKED, note=str(skip), adapter=template
            )
        except CallTimeout as timeout:
            result.finding = create_timeout_finding(definition, timeout)
        except Exception as error:  # a result can be any object, however malformed
            note = f"its result cannot be read: {error!r}"
            result.finding = create_finding(definition, NOT_CHECKED, note=note)
        return result

    def find_verdict(
        self, result: Result, options: CheckOptions, replaced: Sequence[Definition]
    ) -> Finding:
        definition = result.definition
        match = select_calling_convention(
            definition, self.submission, options, result.callees
        )
        if is_not_implemented(match):
            return create_finding(definition, NOT_WRITTEN)
        wrapper = result.wrapper = match.wrapper
        # A replacement could change what another function returns.
        verified = [] if replaced else self.list_verified_wrappers()
        failure = find_property_failure(wrapper, verified, options.strict)
        if failure:
            result.mistake = diagnosis.find_likely_mistake(wrapper, failure)
            return self.create_failure_finding(wrapper, failure, result.mistake)
        notes = list(wrapper.remarks.values())
        if result.replaced_callees:
            names = dict.fromkeys(each.kind.name for each in result.replaced_callees)
            notes.append(f"checked with the textbook's {', '.join(names)}")
        return create_finding(
            definition,
            RIGHT_FOR_ONE_VARIABLE if wrapper.is_univariate else RIGHT,
            convention=wrapper.describe_convention(),
            note="; ".join(notes) or None,
        )

    def list_verified_wrappers(self) -> list[Wrapper]:
        return [
            result.wrapper
            for result in self.results
            if result.wrapper
            and result.verdict == RIGHT
            and not result.replaced_callees
        ]

    def create_failure_finding(
        self,
        wrapper: Wrapper,
        failure: PropertyFailure,
        mistake: Mistake | diagnosis.Hint | None,
    ) -> Finding:
        is_explained = isinstance(mistake, Mistake)
        if isinstance(wrapper, models.ModelWrapper) and not is_explained:
            models.validate_convergence(wrapper, failure)
        has_ones = wrapper.convention.layout is Layout.WITH_ONES
        is_starter = has_ones and self.submission.uses_starter_convention()
        return create_finding(
            wrapper.definition,
            CRASHES if failure.kind == "exception" else WRONG,
            convention=wrapper.describe_convention(),
            note=STARTER_NOTE if is_starter else None,
            fault=diagnosis.describe_failure(wrapper, failure, mistake),
            mistake_id=mistake.id if mistake else None,
        )

    @contextmanager
    def patch_globals(
        self,
        replaced: Sequence[Definition],
        options: CheckOptions,
        called: list[Definition],
    ) -> Iterator[None]:
        """Replace failed functions, and plotting libraries that a module imported."""
        replacements = {
            id(definition.target): make_replacement(definition, options.mse, called)
            for definition in replaced
        }
        namespaces = {id(each.namespace): each.namespace for each in self.definitions}
        with ExitStack() as stack:
            for namespace in namespaces.values():
                values: dict[str, object] = {}
                for name, value in namespace.items():
                    if id(value) in replacements:
                        values[name] = replacements[id(value)]
                    elif get_package_name(value) in PLOTTING_PACKAGES:
                        values[name] = PlottingStub()
                stack.enter_context(patch_namespace(namespace, values))
            yield

    # All definitions together

    def build_report(self) -> Report:
        note = "the check stopped before its verdict"
        findings = {
            definition: create_finding(definition, NOT_CHECKED, note=note)
            for definition in self.definitions
        }
        not_judged = list(self.submission.not_judged)
        judged: list[Result] = []
        for result in self.results:
            if self.is_superseded(result):
                not_judged.append(result.definition.name)
                del findings[result.definition]
            else:
                findings[result.definition] = resolve_cascading_failure(result, judged)
                judged.append(result)
        return Report(
            self.submission.name,
            self.options.require,
            functions=list(findings.values()),
            not_judged=list(dict.fromkeys(not_judged)),
            templates={} if findings else select_templates(self.submission.not_judged),
            parse_failures=self.submission.parse_failures,
        )

    def is_superseded(self, result: Result) -> bool:
        """Return True if an adapter or a subclass is judged in place of `result`."""
        definition = result.definition
        if result.verdict in PASSING:
            return False
        if any(is_subclass(other, definition) for other in self.definitions):
            return True
        return any(
            caller.definition.kind is definition.kind
            and caller.has_called(definition)
            and (caller.verdict in PASSING or result.finding.adapter)
            for caller in self.results
        )


def is_subclass(child: Definition, parent: Definition) -> bool:
    if not isinstance(child.target, type) or child.kind is not MODEL:
        return False
    return any(base is parent.target for base in child.target.__mro__[1:])


def resolve_cascading_failure(result: Result, earlier: Sequence[Result]) -> Finding:
    """Return the finding, or "not checked" if it fails after a callee that has."""
    if result.verdict in FAILING:
        for callee in earlier:
            is_broken = callee.verdict in FAILING or callee.verdict == NOT_WRITTEN
            if is_broken and result.has_called(callee.definition):
                name = callee.definition.name
                verb = "write" if callee.verdict == NOT_WRITTEN else "fix"
                note = f"it calls {name}: {verb} {name} first"
                return create_finding(result.definition, NOT_CHECKED, note=note)
    return result.finding


def is_conclusive(result: Result) -> bool:
    """Return True if a failure beside the textbook's functions is the caller's own.

    NumPy code may depend on the type or the shape that its own callee returns.
    """
    if result.verdict not in FAILING:
        return False
    takes_lists = not result.wrapper or result.wrapper.convention.container == LISTS
    return takes_lists or isinstance(result.mistake, Mistake)


def is_not_implemented(match: ConventionMatch) -> bool:
    """Return True if the code raises it on the first case. For a helper, skip."""
    crash = get_crash(match)
    if not crash or not isinstance(crash.error, NotImplementedError):
        return False
    *_, (frame, _) = traceback.walk_tb(crash.error.__traceback__)
    definition = match.wrapper.definition
    name = frame.f_code.co_name
    if frame.f_code is definition.trace_key or name in [*FIT_METHOD_NAMES, "predict"]:
        return True
    if frame.f_globals.get("__name__", "").partition(".")[0] == definition.package:
        raise CheckSkipped(f"it calls {name}: write {name} first")
    return False


def make_replacement(
    definition: Definition, mse: bool, called: list[Definition]
) -> Callable[..., object]:
    """Return the textbook's function, for callers that pass lists or arrays."""
    kind = definition.kind
    function = getattr(textbook, kind.name)
    bind = signature(function).bind
    cost_scale = 2 if mse and kind.depends_on_cost_scale else 1

    @wraps(function)
    def call_textbook(*arguments: object, **keywords: object) -> object:
        if definition not in called:
            called.append(definition)
        container = LISTS
        try:
            values = bind(*arguments, **keywords).arguments
            for name, value in values.items():
                values[name] = to_nested_list(value)
                if hasattr(value, "ndim") and value.ndim and container == LISTS:
                    container = FLAT_ARRAYS
                if name in VECTOR_PARAMETERS and len(get_shape(values[name]) or ()) > 1:
                    container = COLUMN_ARRAYS
                    values[name] = list_leaves(values[name])
            if kind is DESCENT:
                values["alpha"] *= cost_scale
                return container.convert(function(**values))
            return container.convert(multiply_leaves(cost_scale, function(**values)))
        except Exception as error:
            raise ReplacementError(f"Fix {definition.name} first") from error

    return call_textbook
