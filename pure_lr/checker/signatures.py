"""Reads a function's parameters through its decorators, and matches them to roles."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from inspect import Parameter
from typing import Any

from .kinds import find_role

Roles = dict[str, str]  # the role of each parameter that is given a value
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def list_layers(function: object) -> list[Any]:
    """Return `function`, then the function that it wraps, and so on."""
    layers = [function]
    inner = get_wrapped_function(function)
    while inner is not None and inner not in layers:
        layers.append(inner)
        inner = get_wrapped_function(inner)
    return layers


def get_wrapped_function(function: object) -> object:
    if isinstance(function, partial):
        return function.func
    if hasattr(function, "__wrapped__"):
        return function.__wrapped__
    # Without functools.wraps, it is in the wrapper's closure or among its attributes.
    variables = getattr(function, "__dict__", {})
    if inspect.isfunction(function):
        variables = inspect.getclosurevars(function).nonlocals
    functions = [value for value in variables.values() if inspect.isfunction(value)]
    return functions[0] if len(functions) == 1 else None


def unwrap_function(function: object) -> Any:
    """Return `function` as it was before its decorators."""
    return list_layers(function)[-1]


def get_parameters(function: object) -> list[Parameter]:
    """Return the named parameters. A wrapper with *args has those of what it wraps."""
    parameters: list[Parameter] = []
    for layer in list_layers(function):
        try:
            signature = inspect.signature(layer, follow_wrapped=False)
        except (TypeError, ValueError):  # it is written in C
            continue
        parameters = list(signature.parameters.values())
        if not any(parameter.kind in VARIADIC for parameter in parameters):
            break
    return [parameter for parameter in parameters if parameter.kind not in VARIADIC]


def get_method_parameters(cls: type, method_name: str) -> list[Parameter]:
    """Return the named parameters of a method, without self."""
    parameters = get_parameters(getattr(cls, method_name))
    method = inspect.getattr_static(cls, method_name)
    if isinstance(method, (staticmethod, classmethod)):
        return parameters
    return parameters[1:]


def list_required_names(parameters: Sequence[Parameter]) -> list[str]:
    return [each.name for each in parameters if each.default is Parameter.empty]


def match_roles(parameters: Sequence[Parameter], roles: Collection[str]) -> Roles:
    """Give each of `roles` to the first parameter that has one of its names.

    >>> match_roles(get_parameters(lambda x, alpha, lr: 0), ["X", "y", "alpha"])
    {'x': 'X', 'lr': 'alpha'}
    """
    names = [parameter.name for parameter in parameters]
    # Beside a learning rate of another name, alpha is a penalty, as in scikit-learn.
    if any(name != "alpha" and find_role(name) == "alpha" for name in names):
        names = [name for name in names if name != "alpha"]
    matched: Roles = {}
    for name in names:
        role = find_role(name)
        if role and role in roles and role not in matched.values():
            matched[name] = role
    return matched


def bind_arguments(
    function: Any, parameters: Sequence[Parameter], arguments: Mapping[str, object]
) -> partial[object]:
    """Bind `arguments` by position, and by keyword after an omitted parameter."""
    positional = []
    keywords = dict(arguments)
    for parameter in parameters:
        if parameter.name not in keywords or parameter.kind == Parameter.KEYWORD_ONLY:
            break
        positional.append(keywords.pop(parameter.name))
    return partial(function, *positional, **keywords)
