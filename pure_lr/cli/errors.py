"""Errors in the user's input. Each states a problem, and has hints on what may help."""

from __future__ import annotations

from collections.abc import Iterable


class OptionHint:
    """A hint to pass command-line arguments, such as `--remarks drop`.

    The arguments are kept apart from the text, so that `arguments.filter_hints` can
    omit those that the command does not accept or that were already given.
    """

    def __init__(self, *arguments: str, purpose: str = "") -> None:
        self.arguments = arguments
        self.purpose = purpose

    def __str__(self) -> str:
        return " ".join(["pass", *self.arguments, self.purpose]).rstrip()


class InputError(ValueError):
    """A file or an option cannot be used."""

    def __init__(self, problem: str, *hints: str | OptionHint) -> None:
        super().__init__(problem)
        self.problem = problem
        self.hints = list(hints)

    def __str__(self) -> str:
        return format_error(self.problem, self.hints)


def format_error(problem: str, hints: Iterable[str | OptionHint]) -> str:
    """Return the problem and its alternative hints on one line.

    >>> format_error("line 7 has 1 cell", ["fix it", OptionHint("--until 6")])
    'line 7 has 1 cell; fix it, or pass --until 6'
    """
    alternatives = ", or ".join(map(str, hints))
    if not alternatives:
        return problem
    return f"{problem}; {alternatives}"
