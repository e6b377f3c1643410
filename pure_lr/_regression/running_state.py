"""The options and the state of a RunningFit. Both are immutable."""

from .._utils.conversion import convert_to_list
from .._utils.typing import Any, Matrix, Names, Powers, Vector
from .._utils.validation import validate_flag, validate_integer
from .factorization import MAX_TERMS
from .gram import GramMatrix
from .terms import Terms, validate_powers

MAX_WINDOW_SIZE = 10**7  # rows, which take a gigabyte or more


class RunningOptions:
    """The validated arguments of RunningFit."""

    def __init__(
        self, powers: Powers, intercept: bool, names: Names, window_size: "int | None"
    ) -> None:
        self.powers: Vector | dict[int | str, Vector]
        if isinstance(powers, dict):
            self.powers = {
                _validate_key(key): validate_powers(powers[key]) for key in powers
            }
        else:
            self.powers = validate_powers(powers)
        self.intercept = validate_flag("intercept", intercept)
        self.names = None if names is None else convert_to_list("names", names)
        if window_size is not None:
            window_size = validate_integer("window", window_size, 1, MAX_WINDOW_SIZE)
        self.window_size = window_size


class RunningState:
    """The `terms`, the `gram` matrix of the rows in the fit, and any `window`.

    A window is a list of chunks of rows, oldest first. Each row has its y last.
    """

    def __init__(
        self, terms: Terms, gram: GramMatrix, window: "list[Matrix] | None" = None
    ) -> None:
        self.terms = terms
        self.gram = gram
        self.window = window


def _validate_key(key: Any) -> "int | str":
    """Return a key of `powers` as a string or a built-in int, which JSON can hold."""
    if isinstance(key, str):
        return key
    return validate_integer("a key of powers", key, 0, MAX_TERMS)
