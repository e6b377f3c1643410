"""Selects the properties that apply to an implementation, and gives each its inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from inspect import signature
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from . import cases, properties, strategies
from .cases import Arguments
from .runner import Function, Implementation, Property
from .specs import SPECS, FunctionSpec
from .strategies import Matrix, TrainingSet, Vector, conformable_arrays

MODEL_CLASS_NAME = "LinearRegression"
# Of max_examples, for a property that is slow, or that faulty code fails on nearly any
# input. Most theorems follow from matches_reference, which does the full search.
REDUCED_EXAMPLE_FRACTION = 0.15
# Descent takes about κ² steps, so the agreement property keeps κ small.
AGREEMENT_CONDITION_NUMBERS = [1, 2, 3]


class Regressor(Protocol):
    def fit(self, features: Matrix, y: Vector, /) -> object: ...

    def predict(self, features: Matrix, /) -> object: ...


@dataclass(frozen=True)
class Theorem:
    """A property that is not generic, with its inputs."""

    function_name: str
    predicate: Callable[..., None]
    strategy: SearchStrategy[Arguments]
    cases: Sequence[Arguments] = ()
    generate_large_cases: Callable[[bool], Iterator[Arguments]] | None = None
    requires: str | None = None  # another function that the predicate calls
    example_fraction: float = REDUCED_EXAMPLE_FRACTION
    is_strict: bool = False


@st.composite
def agreement_arguments(draw: DrawFn) -> Arguments:
    condition_number = draw(st.sampled_from(AGREEMENT_CONDITION_NUMBERS))
    X, y = draw(strategies.correlated_training_sets(condition_number))
    return X, y, draw(strategies.vectors(len(X[0])))


THEOREMS = [
    Theorem("matmul", properties.is_associative, conformable_arrays("mn", "np", "pq")),
    Theorem("matmul", properties.is_distributive, conformable_arrays("mn", "np", "np")),
    Theorem(
        "matmul",
        properties.has_identity_element,
        conformable_arrays("mn"),
        requires="identity",
    ),
    Theorem(
        "matmul",
        properties.transposes_in_reverse_order,
        conformable_arrays("mn", "np"),
        requires="transpose",
    ),
    Theorem(
        "inverse",
        properties.multiplies_to_identity,
        st.tuples(strategies.invertible_matrices()),
    ),
    Theorem(
        "inverse",
        properties.rejects_singular_matrix,
        st.tuples(strategies.singular_matrices()),
        cases=[(A,) for A in cases.SINGULAR_MATRICES],
        example_fraction=1,
    ),
    Theorem(
        "normalize_features",
        properties.returns_its_statistics,
        st.tuples(strategies.feature_matrices()),
        generate_large_cases=cases.generate_feature_matrices,
    ),
    Theorem(
        "gradient",
        properties.is_derivative_of_cost,
        strategies.cost_arguments(),
        requires="cost",
    ),
    Theorem(
        "gradient_descent",
        properties.converges_to_minimum,
        strategies.descent_problems(),
    ),
    Theorem(
        "gradient_descent",
        properties.agrees_with_normal_equation,
        agreement_arguments(),
        requires="normal_equation",
    ),
    Theorem(
        "normal_equation",
        properties.has_orthogonal_residual,
        strategies.training_sets(),
    ),
    Theorem(
        "normal_equation",
        properties.is_backward_stable,
        strategies.ill_conditioned_training_sets(),
        cases=cases.ILL_CONDITIONED_TRAINING_SETS,
        generate_large_cases=cases.generate_stability_cases,
        example_fraction=1,
        is_strict=True,
    ),
    Theorem(
        "model",
        properties.has_backward_stable_fit,
        strategies.ill_conditioned_training_sets(),
        cases=cases.ILL_CONDITIONED_TRAINING_SETS,
        generate_large_cases=cases.generate_stability_cases,
        example_fraction=1,
        is_strict=True,
    ),
]


def collect_properties(
    implementation: object, *, strict: bool = False
) -> list[Property]:
    """Return the properties of the functions that a module or namespace has.

    The functions have the names and signatures of docs/starter.py. A class named
    LinearRegression is tested through its `fit` and `predict`. `strict` adds larger
    cases and ill-conditioned fits. Raises ValueError if there is nothing to test.
    """
    names = [name for name in SPECS if name != "model"]
    functions = {}
    for name in [*names, MODEL_CLASS_NAME]:
        function = getattr(implementation, name, None)
        if callable(function):
            functions[name] = function
    if not functions:
        raise ValueError(
            f"implementation={implementation!r} has no function to test; it needs an "
            f"attribute with one of these names: {', '.join(names)}, {MODEL_CLASS_NAME}"
        )
    if MODEL_CLASS_NAME in functions:
        functions["model"] = partial(fit_and_predict, functions.pop(MODEL_CLASS_NAME))
    return build_properties(functions, strict=strict)


def fit_and_predict(
    create_model: Callable[[], Regressor],
    features: Matrix,
    y: Vector,
    new_features: Matrix,
    previous_fits: Sequence[TrainingSet],
) -> object:
    """Use a class as the function that SPECS["model"] describes."""
    __tracebackhide__ = True
    model = create_model()
    for previous_features, previous_y in previous_fits:
        model.fit(deepcopy(previous_features), previous_y)
        model.predict(previous_features)  # which may fill a cache
    model.fit(features, y)
    return model.predict(new_features)


def build_properties(
    functions: Mapping[str, Function], *, strict: bool = False
) -> list[Property]:
    """Return the properties of `functions`, whose keys are keys of SPECS."""
    implementation = Implementation(functions)
    collected: list[Property] = []
    for name, spec in SPECS.items():
        if name in functions:
            collected += build_generic_properties(spec, implementation, strict)
            collected += build_theorem_properties(name, implementation, strict)
    return collected


def build_generic_properties(
    spec: FunctionSpec, implementation: Implementation, strict: bool
) -> Iterator[Property]:
    matches_reference = Property(
        spec.name,
        "matches_reference",
        partial(properties.matches_reference, spec),
        spec.parameters,
        implementation,
        cases=[*spec.cases, *spec.multivariate_cases, *spec.edge_cases],
        strategy=spec.strategy,
        large_cases=list(spec.generate_large_cases(strict)),
        example_fraction=REDUCED_EXAMPLE_FRACTION if spec.is_slow else 1,
    )
    yield matches_reference
    yield replace(
        matches_reference,
        name="preserves_arguments",
        predicate=partial(properties.preserves_arguments, spec),
        example_fraction=REDUCED_EXAMPLE_FRACTION,
    )
    if spec.name == "model":
        yield replace(
            matches_reference,
            name="discards_previous_fit",
            cases=cases.REFITS,
            strategy=None,
            large_cases=list(cases.generate_refits()),
        )


def build_theorem_properties(
    function_name: str, implementation: Implementation, strict: bool
) -> Iterator[Property]:
    for theorem in THEOREMS:
        if theorem.function_name != function_name:
            continue
        if theorem.is_strict and not strict:
            continue
        if theorem.requires and theorem.requires not in implementation.functions:
            continue
        generate = theorem.generate_large_cases
        yield Property(
            function_name,
            theorem.predicate.__name__,
            theorem.predicate,
            list(signature(theorem.predicate).parameters)[1:],
            implementation,
            cases=theorem.cases,
            strategy=theorem.strategy,
            large_cases=list(generate(strict)) if generate else (),
            example_fraction=theorem.example_fraction,
        )
