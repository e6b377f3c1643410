"""Lists the functions and classes of a submission, and identifies the kind of each."""

from __future__ import annotations

import ast
import inspect
import linecache
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, get_origin

from ..testing import SPECS
from . import syntax
from .execution import get_package_name
from .kinds import FIT_METHOD_NAMES, KINDS, MODEL, OTHER_MODEL_TERMS, Kind, find_kind
from .loader import DEFINED_BY_SCRIPT, PACKAGE_NAME, Loader, LoadError, SourceFile
from .report import ParseFailure
from .signatures import get_parameters, unwrap_function


@dataclass(frozen=True, eq=False)
class Definition:
    """A function, a class or an instance that is judged, under one of its names."""

    name: str
    kind: Kind
    target: Any  # None if it could not be defined
    location: str | None
    package: str  # whose code counts as the submission's
    namespace: dict[str, Any] = field(repr=False)
    missing_reason: str | None = None

    @property
    def trace_key(self) -> object:
        """What a TracedCall adds to its callees when this is called."""
        if self.kind is MODEL:
            return self.target
        return getattr(unwrap_function(self.target), "__code__", None)

    def is_stub(self) -> bool:
        functions = [self.target]
        if self.kind is MODEL:
            functions = [get_fit_method(self.target), self.target.predict]
        return any(syntax.has_empty_body(unwrap_function(f)) for f in functions)

    def has_starter_signature(self) -> bool:
        names = tuple(parameter.name for parameter in get_parameters(self.target))
        return self.kind is not MODEL and names == SPECS[self.kind.name].parameters


@dataclass
class Submission:
    """What was discovered in a path or an object."""

    name: str
    definitions: list[Definition] = field(default_factory=list)
    not_judged: dict[str, object] = field(default_factory=dict)  # the rest, by name
    input_types: Sequence[str] = ()  # those that its source names
    parse_failures: Sequence[ParseFailure] = ()

    def list_callable(self, kind_name: str) -> list[Definition]:
        return [
            definition
            for definition in self.definitions
            if definition.kind.name == kind_name and definition.target is not None
        ]

    def uses_starter_convention(self) -> bool:
        """Return True if it defines design_matrix(features), so that X has the ones."""
        return any(
            definition.name == "design_matrix" and definition.has_starter_signature()
            for definition in self.definitions
        )


# Paths


def discover_path(path: Path) -> Submission:
    loader = Loader(path)
    files = loader.load_all()
    submission = Submission(
        str(path),
        input_types=syntax.detect_input_types(t for file in files for t in file.trees),
        parse_failures=loader.parse_failures,
    )
    for file in files:
        add_file(submission, file)
    return submission


def add_file(submission: Submission, file: SourceFile) -> None:
    for name, (location, text) in file.blocks.items():
        target = file.namespace.get(name)
        missing_reason = None
        if is_type_alias(target):
            continue
        if target is None:
            kind = classify_source(name, text)
            missing_reason = file.missing_names.get(name, DEFINED_BY_SCRIPT)
        else:
            kind = classify_object(name, target)
        if kind:
            submission.definitions.append(
                Definition(
                    name,
                    kind,
                    target,
                    location,
                    PACKAGE_NAME,
                    file.namespace,
                    missing_reason,
                )
            )
        else:
            submission.not_judged[name] = target


def is_type_alias(target: object) -> bool:
    """Return True for the value of a line such as `Vector = list[float]`."""
    if get_origin(target) is not None:
        return True
    is_from_typing = get_package_name(target) in ("builtins", "typing")
    return is_from_typing and not inspect.isroutine(target)


# Objects


def discover_import_name(name: str, required_kinds: Sequence[str]) -> Submission:
    """Return what there is to check in package.module:Name."""
    try:
        return discover_object(resolve_name(name), required_kinds)
    except Exception as error:  # importing a module runs it
        raise LoadError(f"it cannot be imported: {error}") from error


def discover_object(target: object, required_kinds: Sequence[str]) -> Submission:
    """Return what there is to check in a module, a function, a class or an instance."""
    submission = Submission(getattr(target, "__name__", type(target).__name__))
    if isinstance(target, ModuleType):
        for name, value in list(vars(target).items()):
            # What it imports from another package is not its own.
            if callable(value) and is_defined_in(value, target):
                add_object(submission, name, value, classify_object(name, value))
    elif callable(target) or is_model(target):
        kind = classify_object(submission.name, target)
        kind = kind or get_required_kind(target, required_kinds)
        add_object(submission, submission.name, target, kind)
    else:
        raise TypeError(f"{target!r} is not a function, a class, a module or a path")
    submission.input_types = syntax.detect_input_types(iter_trees(submission))
    return submission


def is_defined_in(value: object, module: ModuleType) -> bool:
    return get_package_name(unwrap_function(value)) == get_package_name(module)


def get_required_kind(target: object, required_kinds: Sequence[str]) -> Kind | None:
    """Return the kind that the caller declares for `target`, by requiring only it."""
    if len(required_kinds) != 1:
        return None
    kind = KINDS[required_kinds[0]]
    if is_model(target) or isinstance(target, type):
        return kind if kind is MODEL and is_model(target) else None
    return None if kind is MODEL else kind


def add_object(
    submission: Submission, name: str, target: object, kind: Kind | None
) -> None:
    if kind is None:
        submission.not_judged[name] = target
        return
    function = unwrap_function(get_fit_method(target) if kind is MODEL else target)
    location = None
    if hasattr(function, "__code__"):
        location = Path(function.__code__.co_filename).name
    package = get_package_name(function)
    namespace = getattr(function, "__globals__", {})
    definition = Definition(name, kind, target, location, package, namespace)
    submission.definitions.append(definition)


def iter_trees(submission: Submission) -> Iterator[ast.AST]:
    """Yield the source of the objects' modules, or what a live session has of it."""
    paths = set()
    for definition in submission.definitions:
        if "__file__" in definition.namespace:
            paths.add(definition.namespace["__file__"])
            continue
        yield syntax.parse_object(unwrap_function(definition.target))
        for name, value in definition.namespace.items():
            if isinstance(value, ModuleType):
                yield ast.Import([ast.alias(value.__name__, name)])
    for path in paths:
        yield syntax.parse_source("".join(linecache.getlines(path)))


# Kinds


def get_fit_name(model: object) -> str:
    return next(name for name in FIT_METHOD_NAMES if hasattr(model, name))


def get_fit_method(model: object) -> object:
    return getattr(model, get_fit_name(model))


def is_model(target: object) -> bool:
    """Return True if a class, or an instance's class, has fit or train, and predict."""
    cls = target if isinstance(target, type) else type(target)
    has_fit = any(hasattr(cls, name) for name in FIT_METHOD_NAMES)
    return has_fit and hasattr(cls, "predict")


def classify_object(name: str, target: object) -> Kind | None:
    if is_model(target):
        return None if inspect.isabstract(target) else classify_model(name)
    if isinstance(target, type):
        return None
    return classify_function(name, [each.name for each in get_parameters(target)])


def classify_source(name: str, text: str) -> Kind | None:
    """Return the kind of a function or a class that could not be defined."""
    if re.search(r"(?m)^class ", text):
        methods = set(re.findall(r"def +(\w+)", text))
        has_methods = "predict" in methods and methods.intersection(FIT_METHOD_NAMES)
        return classify_model(name) if has_methods else None
    heading = re.search(r"def +\w+ *(\([^)]*)", text)
    parameter_names = re.findall(r"[(,]\s*(\w+)", heading[1]) if heading else []
    return classify_function(name, parameter_names)


def classify_model(name: str) -> Kind | None:
    is_other_model = any(term in name.lower() for term in OTHER_MODEL_TERMS)
    return None if is_other_model else MODEL


def classify_function(name: str, parameter_names: Sequence[str]) -> Kind | None:
    kind = find_kind(name)
    if kind and kind.is_ambiguous:
        return kind if tuple(parameter_names) == SPECS[kind.name].parameters else None
    return kind
