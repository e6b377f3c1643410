"""The options that `check` and `pure-lr check` share."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec

from .kinds import FUNCTION_KINDS, KINDS

INPUT_LIBRARIES = {"matrix": "numpy", "frame": "pandas"}
ALL_FUNCTIONS = "all"


@dataclass(frozen=True)
class CheckOptions:
    strict: bool = False
    require: Sequence[str] = ()  # keys of KINDS
    inputs: Sequence[str] = ()  # keys of INPUT_LIBRARIES
    mse: bool = False


def validate_options(
    strict: bool, require: Iterable[str], inputs: Iterable[str], mse: bool
) -> CheckOptions:
    """Return the options, or raise ValueError or ModuleNotFoundError."""
    required_kinds = parse_choices("require", require, [*KINDS, ALL_FUNCTIONS])
    if ALL_FUNCTIONS in required_kinds:
        names = {*required_kinds, *(kind.name for kind in FUNCTION_KINDS)}
        required_kinds = [name for name in KINDS if name in names]
    input_types = parse_choices("inputs", inputs, INPUT_LIBRARIES)
    if not find_spec("hypothesis"):
        raise ModuleNotFoundError(
            "the checker needs Hypothesis: "
            'pip install ".[check]" in a clone of pure_lr',
            name="hypothesis",
        )
    for input_type in input_types:
        library = INPUT_LIBRARIES[input_type]
        if not find_spec(library):
            message = f"inputs={input_type} needs {library}, which is not installed"
            raise ModuleNotFoundError(message, name=library)
    return CheckOptions(strict, required_kinds, input_types, mse)


def parse_choices(
    option: str, values: str | Iterable[str], choices: Collection[str]
) -> list[str]:
    """Split `values` at commas and spaces, and return each choice once.

    >>> parse_choices("inputs", ["frame,matrix", "frame"], INPUT_LIBRARIES)
    ['frame', 'matrix']
    """
    text = values if isinstance(values, str) else ",".join(values)
    selected = text.replace(",", " ").split()
    for value in selected:
        if value not in choices:
            raise ValueError(
                f"{option} cannot be {value}: choose from {', '.join(choices)}"
            )
    return list(dict.fromkeys(selected))
