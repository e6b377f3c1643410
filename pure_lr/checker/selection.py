"""Tries each calling convention on the spec's small cases, and selects the best."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from importlib.util import find_spec
from itertools import product

from ..testing import SPECS, PropertyFailure
from ..testing.cases import Arguments
from . import conventions, models
from .conventions import LISTS, Container, Convention, Layout, ResultOrder
from .diagnosis import find_known_mistake
from .discovery import Definition, Submission
from .execution import (
    CallError,
    CallTimeout,
    CheckSkipped,
    get_package_name,
    get_undefined_name,
)
from .kinds import CALLBACK_KINDS, DESCENT, MODEL
from .options import CheckOptions
from .signatures import Roles, get_parameters, list_required_names, match_roles
from .suite import list_ordinary_cases
from .values import is_equal_to_digits, list_errors, list_leaves
from .wrappers import DescentWrapper, FunctionWrapper, Wrapper

ROLE_DESCRIPTIONS = {
    "X": "the features (X)",
    "y": "the targets (y)",
    "theta": "the coefficients (theta, or w and b)",
    "alpha": "the learning rate (alpha)",
    "steps": "the number of steps (steps)",
}
FRAME_ATTRIBUTES = (
    "iloc loc iterrows itertuples columns values to_numpy insert assign drop".split()
)
MAX_RESULT_OFFSET = 2
ERROR_ABOUT_LIST = re.compile("'list'|not tuple")
# Recent versions of NumPy raise this where older ones convert an array of one entry.
SCALAR_CONVERSION_ERROR = "only 0-dimensional arrays"


class MatchLevel(IntEnum):
    """How well a convention fits the code, from worst to best."""

    CRASHES = 1
    WRONG_SHAPE = 2
    SKIPPED = 3
    WRONG_VALUE = 4
    KNOWN_MISTAKE = 5
    UNIVARIATE_MATRIX = 6  # right for m × 1; fails on m × 2, or ignores a feature
    UNIVARIATE_VECTOR = 7
    WRONG_FOR_TWO_FEATURES = 8
    CORRECT = 9


@dataclass(frozen=True)
class ConventionMatch:
    wrapper: Wrapper
    level: MatchLevel
    tiebreaker: tuple[float, ...] = ()  # the greater is the better, within a level
    failure: PropertyFailure | CheckSkipped | None = None


def select_calling_convention(
    definition: Definition,
    submission: Submission,
    options: CheckOptions,
    callees: set[object],
) -> ConventionMatch:
    """Return the best match for `definition`, or raise CheckSkipped."""
    containers = conventions.list_containers(options.inputs, submission.input_types)
    if definition.kind is MODEL:
        matches = match_model(definition, containers, callees)
    else:
        if definition.kind.is_ambiguous and not has_numpy_import(definition):
            containers = [LISTS]  # for which `u + v` is wrong
        wrappers = iter_wrappers(definition, submission, options, containers, callees)
        matches = match_wrappers(wrappers)
    best = get_best_match(matches)
    if isinstance(best.failure, CheckSkipped):
        raise best.failure
    # A known mistake in the values is evidence that the convention is the right one.
    has_wrong_shape = best.failure is not None and best.failure.kind == "shape"
    if best.level < MatchLevel.KNOWN_MISTAKE or has_wrong_shape:
        validate_frame_support(best, matches)
        validate_numpy_version(best, matches)
        if not submission.uses_starter_convention():
            validate_convention_support(best, matches)
    validate_scalar_slope(best, matches)
    is_vector = best.wrapper.convention.layout is Layout.VECTOR
    best.wrapper.is_univariate = is_vector or best.level == MatchLevel.UNIVARIATE_MATRIX
    return best


# Candidates


def match_model(
    definition: Definition, containers: Sequence[Container], callees: set[object]
) -> list[ConventionMatch]:
    """Find the container, then the hyperparameters, and then the layout."""
    models.validate_model_signatures(definition)
    layouts = [Layout.WITHOUT_ONES, Layout.VECTOR]
    wrappers = [
        models.ModelWrapper(definition, Convention(container, layout), callees, 1)
        for container, layout in product(containers, layouts)
    ]
    matches = match_wrappers(wrappers)
    best = get_best_match(matches)
    if best.level < MatchLevel.WRONG_VALUE:
        return matches
    wrapper = wrappers[matches.index(best)]
    hyperparameters = models.select_hyperparameters(wrapper)
    if hyperparameters == wrapper.hyperparameters or not wrapper.constructor_roles:
        return matches
    return match_wrappers(replace(w, hyperparameters=hyperparameters) for w in wrappers)


def iter_wrappers(
    definition: Definition,
    submission: Submission,
    options: CheckOptions,
    containers: Sequence[Container],
    callees: set[object],
) -> Iterator[FunctionWrapper]:
    kind = definition.kind
    roles = resolve_roles(definition, submission)
    wrapper_class = DescentWrapper if kind is DESCENT else FunctionWrapper
    cost_scale = 2 if options.mse and kind.depends_on_cost_scale else 1
    for container, layout, order, callbacks in product(
        containers,
        list_layouts(definition, roles, submission),
        list_result_orders(definition, roles),
        list_callbacks(definition, roles, submission),
    ):
        convention = Convention(container, layout, order)
        yield wrapper_class(
            definition, convention, callees, cost_scale, roles, callbacks
        )


def has_numpy_import(definition: Definition) -> bool:
    return "numpy" in map(get_package_name, definition.namespace.values())


def resolve_roles(definition: Definition, submission: Submission) -> Roles:
    """Return the role of each parameter that gets a value, or raise CheckSkipped."""
    needed_roles = SPECS[definition.kind.name].parameters
    parameters = get_parameters(definition.target)
    names = [parameter.name for parameter in parameters]
    required_names = list_required_names(parameters)
    if not definition.kind.takes_design_matrix:
        roles = dict(zip(names or needed_roles, needed_roles))
    else:
        roles = match_roles(parameters, needed_roles)
        if "theta" in needed_roles and "theta" not in roles.values():
            w_and_b = match_roles(parameters, ["w", "b"])
            all_of_theta = dict.fromkeys(match_roles(parameters, ["w"]), "theta")
            roles.update(w_and_b if len(w_and_b) == 2 else all_of_theta)
    if definition.kind is DESCENT:
        for name, role in match_roles(parameters, CALLBACK_KINDS).items():
            if submission.list_callable(CALLBACK_KINDS[role]):
                roles[name] = role

    covered_roles = set(roles.values())
    if "w" in covered_roles or definition.kind is DESCENT:  # which may choose its own
        covered_roles.add("theta")
    missing_roles = [role for role in needed_roles if role not in covered_roles]
    unknown_names = [name for name in required_names if name not in roles]
    if "alpha" in missing_roles and len(roles) == len(names) > 0:
        # No adapter can change a learning rate that is fixed inside the function.
        raise CheckSkipped(
            f"it has no parameter for {describe_roles(missing_roles)}. Add what is "
            "missing, and use it in place of a fixed number or a global variable"
        )
    if missing_roles or unknown_names:
        reason = describe_mismatch(definition, missing_roles, unknown_names)
        raise CheckSkipped(reason, needs_adapter=True)
    return {name: roles[name] for name in names or roles if name in roles}


def describe_mismatch(
    definition: Definition, missing_roles: list[str], unknown_names: list[str]
) -> str:
    problems = []
    if unknown_names:
        problems.append(f"does not know what to pass as {', '.join(unknown_names)}")
    if missing_roles:
        problems.append(f"finds no parameter for {describe_roles(missing_roles)}")
    parameters = ", ".join(SPECS[definition.kind.name].parameters)
    return (
        f"the checker {', and '.join(problems)}. Change its parameters to "
        f"({parameters}), or add an adapter"
    )


def describe_roles(roles: list[str]) -> str:
    return " or ".join(ROLE_DESCRIPTIONS.get(role, role) for role in roles)


def list_layouts(
    definition: Definition, roles: Roles, submission: Submission
) -> list[Layout]:
    if not definition.kind.takes_design_matrix:
        return [Layout.WITHOUT_ONES]
    layouts = [Layout.WITHOUT_ONES]
    if "b" not in roles.values():  # b takes the part of the ones
        if submission.uses_starter_convention():
            return [Layout.WITH_ONES]
        layouts.insert(0, Layout.WITH_ONES)
    if can_be_univariate(definition):
        layouts.append(Layout.VECTOR)
    return layouts


def can_be_univariate(definition: Definition) -> bool:
    return definition.kind.is_regression and "multi" not in definition.name.lower()


def list_result_orders(
    definition: Definition, roles: Roles
) -> list[ResultOrder | None]:
    if not definition.kind.returns_coefficients or "theta" in roles.values():
        return [None]
    if "w" in roles.values():
        return [*ResultOrder]
    return [None, *ResultOrder]


def list_callbacks(
    definition: Definition, roles: Roles, submission: Submission
) -> list[dict[str, Definition]]:
    """Return each choice of the submission's cost and gradient, to pass by role."""
    callback_roles = [role for role in roles.values() if role in CALLBACK_KINDS]
    choices = []
    for role in callback_roles:
        candidates = submission.list_callable(CALLBACK_KINDS[role])
        in_same_file = [c for c in candidates if c.namespace is definition.namespace]
        choices.append(in_same_file or candidates)
    return [dict(zip(callback_roles, choice)) for choice in product(*choices)]


# Ranking


def match_wrappers(wrappers: Iterable[Wrapper]) -> list[ConventionMatch]:
    """Return the match of each wrapper, up to the first that is correct."""
    matches = []
    for wrapper in wrappers:
        try:
            matches.append(match_wrapper(wrapper))
        except CheckSkipped as skip:
            matches.append(ConventionMatch(wrapper, MatchLevel.SKIPPED, failure=skip))
        if matches[-1].level == MatchLevel.CORRECT:
            break
    return matches


def get_best_match(matches: Sequence[ConventionMatch]) -> ConventionMatch:
    return max(matches, key=lambda match: (match.level, match.tiebreaker))


def match_wrapper(wrapper: Wrapper) -> ConventionMatch:
    failures = map(wrapper.find_failure, list_ordinary_cases(wrapper.spec))
    failure = next(filter(None, failures), None)
    if failure is None:
        return match_multivariate_cases(wrapper)
    crash = failure.__cause__
    if isinstance(crash, CallError):
        # The further it ran, the likelier it is that it expects these inputs.
        is_about_list = bool(ERROR_ABOUT_LIST.search(str(crash.error)))
        tiebreaker = crash.covered_line_count, not is_about_list
        return ConventionMatch(wrapper, MatchLevel.CRASHES, tiebreaker, failure)
    if find_known_mistake(wrapper, failure):
        return ConventionMatch(wrapper, MatchLevel.KNOWN_MISTAKE, (), failure)
    if failure.kind != "value":
        return ConventionMatch(wrapper, MatchLevel.WRONG_SHAPE, (), failure)
    return ConventionMatch(
        wrapper, MatchLevel.WRONG_VALUE, score_value(failure), failure
    )


def score_value(failure: PropertyFailure) -> tuple[int, float]:
    """Return the number of right entries, and the negated largest error."""
    errors = list_errors(failure.actual, failure.expected)
    right_count = sum(error <= (failure.tolerance or 0) for error in errors)
    # Six digits, so that rounding alone does not decide between two conventions.
    return right_count, -float(f"{max(errors):.6g}")


def match_multivariate_cases(wrapper: Wrapper) -> ConventionMatch:
    """Return the match of a wrapper that is correct on the one-feature cases."""
    if wrapper.convention.layout is Layout.VECTOR:
        return ConventionMatch(wrapper, MatchLevel.UNIVARIATE_VECTOR)
    cases = wrapper.spec.multivariate_cases
    for case in cases:
        failure = wrapper.find_failure(case)
        if failure is None:
            continue
        if case is cases[0] and can_be_univariate(wrapper.definition):
            if failure.kind != "value" or is_univariate_formula(wrapper, case):
                return ConventionMatch(wrapper, MatchLevel.UNIVARIATE_MATRIX)
        level = MatchLevel.WRONG_FOR_TWO_FEATURES
        return ConventionMatch(wrapper, level, score_value(failure))
    return ConventionMatch(wrapper, MatchLevel.CORRECT)


def is_univariate_formula(wrapper: Wrapper, case: Arguments) -> bool:
    return uses_first_feature_only(wrapper, case) or is_broadcast_vector_formula(
        wrapper, case
    )


def uses_first_feature_only(wrapper: Wrapper, case: Arguments) -> bool:
    """Return True if the result for two features is that for the first alone."""
    spec = wrapper.spec
    returns_coefficients = wrapper.definition.kind.returns_coefficients
    values = dict(zip(spec.parameters, case))
    if returns_coefficients and "theta" in values:  # its h(x) may use all of θ
        values["theta"] = [*values["theta"][:-1], 0.0]
    arguments = wrapper.prepare_input(tuple(values.values()))
    actual = wrapper.compute_result(arguments)

    values = dict(zip(spec.parameters, arguments))
    for name in values.keys() & {"X", "features", "new_features"}:
        values[name] = [row[:-1] for row in values[name]]
    if "theta" in values:
        values["theta"] = values["theta"][:-1]
    expected = list_leaves(spec.reference(*values.values()))
    if returns_coefficients:
        expected.append(0.0)
    return is_equal_to_digits(actual, expected, wrapper.significant_digits)


def is_broadcast_vector_formula(wrapper: Wrapper, case: Arguments) -> bool:
    """Return True for code such as θ₀ + θ₁x, which is right if x is a vector.

    NumPy broadcasts it over two columns without an error, but it never reads θ₂.
    """
    values = dict(zip(wrapper.spec.parameters, case))
    if "theta" not in values or wrapper.convention.layout is not Layout.WITHOUT_ONES:
        return False
    results = []
    for last_coefficient in (0.0, 1.0):
        values["theta"] = [*values["theta"][:-1], last_coefficient]
        entries = list_leaves(wrapper.compute_result(tuple(values.values())))
        if wrapper.definition.kind is DESCENT and entries[-1] == last_coefficient:
            entries.pop()
        results.append(entries)
    for_vector = wrapper.replace_convention(layout=Layout.VECTOR)
    return results[0] == results[1] and for_vector.is_correct(
        *list_ordinary_cases(wrapper.spec)
    )


# A failure that may come from the way the code is called is no verdict.


def get_crash(match: ConventionMatch) -> CallError | None:
    cause = match.failure.__cause__ if match.failure else None
    return cause if isinstance(cause, CallError) else None


def iter_furthest_crashes(
    best: ConventionMatch, matches: Sequence[ConventionMatch]
) -> Iterator[tuple[Container, CallError]]:
    """Yield the crashes, except those that come earlier in the code than the best's."""
    best_crash = get_crash(best)
    line_count = best_crash.covered_line_count if best_crash else 0
    for match in matches:
        crash = get_crash(match)
        if crash and crash.covered_line_count >= line_count:
            yield match.wrapper.convention.container, crash


def validate_frame_support(
    best: ConventionMatch, matches: Sequence[ConventionMatch]
) -> None:
    """Raise CheckSkipped if the code uses a DataFrame, and was not given one."""
    containers = [match.wrapper.convention.container for match in matches]
    if best.level != MatchLevel.CRASHES or conventions.FRAMES in containers:
        return
    for container, crash in iter_furthest_crashes(best, matches):
        if container == LISTS or not isinstance(crash.error, AttributeError):
            continue
        attribute = get_undefined_name(crash.error)
        if attribute in FRAME_ATTRIBUTES:
            advice = "add `import pandas`" if find_spec("pandas") else "install pandas"
            raise CheckSkipped(
                f"it uses .{attribute}, which a DataFrame has and an array lacks "
                f"({crash.line}). If it is meant for DataFrames, {advice}"
            )


def validate_numpy_version(
    best: ConventionMatch, matches: Sequence[ConventionMatch]
) -> None:
    """Raise CheckSkipped if the code may be right with an older NumPy."""
    if best.level == MatchLevel.KNOWN_MISTAKE:  # such as a sum that is left out
        return
    for _, crash in iter_furthest_crashes(best, matches):
        if SCALAR_CONVERSION_ERROR in f"{crash.error} {crash.error.__cause__}":
            raise CheckSkipped(
                f"it stops at {crash.line}. This version of NumPy does not convert an "
                "array to a number. If the array has one entry, get it with .item()"
            )


def validate_scalar_slope(
    best: ConventionMatch, matches: Sequence[ConventionMatch]
) -> None:
    """Raise CheckSkipped if wrong values for two features may come of a scalar w."""
    wrapper = best.wrapper
    takes_w = isinstance(wrapper, FunctionWrapper) and "w" in wrapper.roles.values()
    levels = [match.level for match in matches]
    if takes_w and best.level == MatchLevel.WRONG_FOR_TWO_FEATURES:
        if MatchLevel.UNIVARIATE_VECTOR in levels:
            raise CheckSkipped(
                "it is right if x is a vector and w is a number, but wrong for two "
                "features. Fix that, or add an adapter that passes one feature",
                needs_adapter=True,
            )


def validate_convention_support(
    best: ConventionMatch, matches: Sequence[ConventionMatch]
) -> None:
    """Raise CheckSkipped if the code is right in a convention outside the rules."""
    if not best.wrapper.definition.kind.takes_design_matrix:
        return
    cases = list_ordinary_cases(best.wrapper.spec)
    with suppress(CallTimeout):
        for wrapper, description in iter_unsupported_wrappers(best, matches):
            if wrapper.is_correct(*cases):
                raise CheckSkipped(
                    "it seems to be written for a calling convention that the checker "
                    f"does not support: {description}",
                    needs_adapter=True,
                )


def iter_unsupported_wrappers(
    best: ConventionMatch, matches: Sequence[ConventionMatch]
) -> Iterator[tuple[Wrapper, str]]:
    for wrapper in (match.wrapper for match in matches):
        if wrapper.convention.container == conventions.FLAT_ARRAYS:
            for container in conventions.UNSUPPORTED_CONTAINERS:
                yield wrapper.replace_convention(container=container), container.name
        if wrapper.convention.container == best.wrapper.convention.container:
            for offset in range(1, MAX_RESULT_OFFSET + 1):
                description = "it returns another value first"
                yield wrapper.replace_convention(result_offset=offset), description
