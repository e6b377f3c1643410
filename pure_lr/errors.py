"""The exception types. Each is a subclass of ValueError.

ConvergenceError holds a Model, so it is defined in _descent/solver.py.
"""

from ._utils.typing import Matrix, Vector


class RegressionError(ValueError):
    """An error whose message has three parts: a subject, its `problem`, and a hint.

    The cause is at `row` and `column` of the data, counted from 0, or in the `option`
    of that name. A program can build its own message from these attributes.
    """

    def __init__(
        self,
        subject: str,
        problem: str = "",
        hint: str = "",
        *,
        row: "int | None" = None,
        column: "int | None" = None,
        option: "str | None" = None,
    ) -> None:
        super().__init__(f"{subject} {problem}{hint}".strip())
        self.problem = problem
        self.row = row
        self.column = column
        self.option = option


class ShapeError(RegressionError):
    """The lengths or the labels of two arguments do not match."""


class SingularMatrixError(RegressionError):
    """A matrix is singular, or singular to working precision."""


class DivergenceError(RegressionError):
    """The learning rate made J increase. At `stable_rate`, it decreases."""

    stable_rate: float
    history: Vector  # J at each step, until a few steps after it increased
    path: Matrix  # θ at those last steps
