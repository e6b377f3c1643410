"""Run the selected solvers, and give their errors command-line hints."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .. import (
    ConvergenceError,
    Model,
    RegressionError,
    RunningFit,
    SingularMatrixError,
    Summary,
    gradient_descent,
    summarize,
)
from .._regression.factorization import MAX_TERMS
from .design import Design
from .errors import InputError
from .options import DescentOptions, FitOptions, format_option
from .progress import Progress

BATCH_SIZE = 2000  # rows for each call of `RunningFit.add`


class Solution(NamedTuple):
    """The summary of the model to report, and the result of descent if it ran."""

    summary: Summary
    descent: Model | None


def run_solvers(
    design: Design, y: Sequence[float], options: FitOptions, progress: Progress
) -> Solution:
    """Return the solution. If both solvers run, the normal equation is summarized."""
    try:
        descent = None
        if options.solver != "normal":
            descent = _run_descent(design, y, options, progress)
        progress.status = f"fitting {len(y):,} rows"
        if descent is not None and options.solver == "descent":
            return Solution(summarize(descent, design.X, y), descent)
        return Solution(_solve_normal_equation(design, y, options), descent)
    except ConvergenceError as error:
        hints = _get_convergence_hints(error.model, options)
        raise InputError(f"gradient descent {error.problem}", *hints) from None
    except SingularMatrixError as error:
        hints = [_get_ridge_hint(options)]
        if len(set(design.source_indices)) > 1:
            hints.insert(0, "choose a column to exclude with --without")
        raise InputError(design.describe_error(error), *hints) from None
    except RegressionError as error:
        raise InputError(design.describe_error(error)) from None


def _solve_normal_equation(
    design: Design, y: Sequence[float], options: FitOptions
) -> Summary:
    """Accumulate the rows in batches, so that the data is never copied whole."""
    powers = _get_powers(design, options)
    running_fit = RunningFit(
        powers=powers, intercept=options.intercept, names=list(design.X)
    )
    for start in range(0, len(y), BATCH_SIZE):
        batch = slice(start, start + BATCH_SIZE)
        try:
            running_fit.add({name: x[batch] for name, x in design.X.items()}, y[batch])
        except RegressionError as error:
            if error.row is not None:
                error.row += start
            raise
    return running_fit.summary(ridge=options.ridge)


def _run_descent(
    design: Design, y: Sequence[float], options: FitOptions, progress: Progress
) -> Model:
    def update_status(step: int, theta: list[float], cost: float) -> None:
        progress.status = f"step {step:,}, J = {cost:.9g}"

    progress.status = "running gradient descent"
    return gradient_descent(
        design.X,
        y,
        powers=_get_powers(design, options),
        ridge=options.ridge,
        intercept=options.intercept,
        names=list(design.X),
        on_step=update_status if progress.is_visible else None,
        **options.descent._asdict(),
    )


def _get_powers(
    design: Design, options: FitOptions
) -> list[float] | dict[int, list[float]]:
    """Return the `powers` argument. A binary feature stays linear, since x² = x."""
    if options.powers == [1]:
        return options.powers
    powers = {}
    for j, values in enumerate(design.X.values()):
        if any(value not in (0, 1) for value in values):
            powers[j] = options.powers
    return powers


def _get_convergence_hints(model: Model, options: FitOptions) -> list[str]:
    hints = []
    given = []
    for name, value in options.descent._asdict().items():
        if value != DescentOptions._field_defaults[name]:
            given.append(format_option(f"no_{name}" if value is False else name))
    if given:
        hints.append(f"omit {' and '.join(given)}")
    if len(model.slopes) <= MAX_TERMS:
        hints.append("use only the normal equation, which is --solver normal")
    return [*hints, _get_ridge_hint(options)]


def _get_ridge_hint(options: FitOptions) -> str:
    return "use a larger --ridge" if options.ridge else "use --ridge"
