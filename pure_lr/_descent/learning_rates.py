"""A grid search over the learning rate."""

from .._regression.design import DesignMatrix
from .._regression.features import validate_training_features
from .._regression.terms import LINEAR_POWERS
from .._utils.conversion import convert_to_list
from .._utils.typing import (
    DataLike,
    Iterable,
    Names,
    Powers,
    ScalingMethod,
    StepCallback,
    Vector,
)
from ..errors import DivergenceError
from .solver import DescentOptions, prepare_problem, run_descent


class Diverged(str):
    """The string "diverged", with the `history` of J so that it can be plotted."""

    history: Vector


def try_learning_rates(
    X: DataLike,
    y: DataLike,
    rates: "Iterable[float]" = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0),
    *,
    steps: int = 100,
    powers: Powers = LINEAR_POWERS,
    ridge: float = 0.0,
    intercept: bool = True,
    names: Names = None,
    scaling: ScalingMethod = "standard",
    momentum: "bool | None" = None,
    start: "DataLike | None" = None,
    on_step: StepCallback = None,
) -> "dict[float, Vector | str]":
    """Return J's history for each rate, or "diverged". The options are descent's.

    >>> try_learning_rates([-1, 1], [-2, 2], [0.5, 3], steps=2, scaling=None)
    {0.5: [2.0, 0.5, 0.125], 3: 'diverged'}
    """
    rates = convert_to_list("rates", rates)
    runs = [DescentOptions(rate, steps, momentum, on_step) for rate in rates]
    design = DesignMatrix(*validate_training_features(X, powers, intercept, names))
    step_count = None if steps is None else sum([run.step_count or 0 for run in runs])
    problem, theta = prepare_problem(
        design, y, ridge, scaling, start, step_count, is_rate_automatic=False
    )

    histories: dict[float, Vector | str] = {}
    for rate, options in zip(rates, runs):
        try:
            histories[rate] = run_descent(problem, theta, options).history
        except DivergenceError as error:
            diverged = Diverged("diverged")
            diverged.history = error.history
            histories[rate] = diverged
    return histories
