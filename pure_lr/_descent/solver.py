"""Batch gradient descent, θ := θ − α∇J, with optional Nesterov momentum.

`iterate_descent` is the textbook's loop, and `run_descent` applies the stopping
criteria to it. For the momentum and its gradient restart, see O'Donoghue and Candès,
Adaptive Restart for Accelerated Gradient Schemes (2015), section 3.2.
"""

from array import array

from .. import textbook
from .._regression.design import DesignMatrix
from .._regression.factorization import MAX_TERMS
from .._regression.features import validate_training_features
from .._regression.model import Model
from .._regression.terms import LINEAR_POWERS, validate_theta
from .._utils.runtime import IS_MICROCONTROLLER
from .._utils.typing import (
    Any,
    DataLike,
    Iterator,
    Names,
    Powers,
    ScalingMethod,
    StepCallback,
    Vector,
)
from .._utils.validation import (
    call_checking_overflow,
    make_option_error,
    to_floats,
    validate_flag,
    validate_float,
    validate_integer,
    validate_ridge,
)
from ..errors import DivergenceError, RegressionError
from .convergence import (
    ConvergenceTest,
    get_max_iterations,
    has_cost_increased,
    has_stagnated,
)
from .objective import LeastSquaresObjective
from .problem import ScaledProblem
from .scaling import SCALING_METHODS

MAX_STEPS = 10**7  # J's history then takes 400 MB
MOMENTUM_START_STEP = 200  # if the caller sets no rate, steps or momentum
MICROCONTROLLER_HISTORY_LENGTH = 64  # a longer list may not fit in a fragmented heap
STEPS_AFTER_DIVERGENCE = 20  # enough for a plot to show the oscillation
MAX_RECORDED_COST = 1e300


class ConvergenceError(RegressionError):
    """A descent stopped before it converged. `model` holds its last iterate."""

    __module__ = "pure_lr"  # the public path, which pickle records

    model: Model


def gradient_descent(
    X: DataLike,
    y: DataLike,
    *,
    powers: Powers = LINEAR_POWERS,
    ridge: float = 0.0,
    intercept: bool = True,
    names: Names = None,
    learning_rate: "float | None" = None,
    steps: "int | None" = None,
    scaling: ScalingMethod = "standard",
    momentum: "bool | None" = None,
    start: "DataLike | None" = None,
    on_step: StepCallback = None,
) -> Model:
    """Return the model that descent reaches from θ = 0, or from `start`.

    It takes exactly `steps` steps or, if that is None, runs until it converges.
    `learning_rate` is α on the scaled features, and None selects a stable one. After
    each step it calls on_step(step, theta, cost). Every θ that is passed or returned is
    in the units of the data.

    >>> print(gradient_descent([1, 2, 3], [5, 7, 9]))
    h(x) = 3 + 2*x1
    >>> gradient_descent([1, 3], [2, 6], learning_rate=1/8, steps=1, scaling=None).theta
    [0.5, 1.25]
    """
    options = DescentOptions(learning_rate, steps, momentum, on_step)
    design = DesignMatrix(*validate_training_features(X, powers, intercept, names))
    # A caller's learning rate assumes a separate divisor for each term.
    is_rate_automatic = learning_rate is None
    problem, theta = prepare_problem(
        design, y, ridge, scaling, start, options.step_count, is_rate_automatic
    )
    return run_descent(problem, theta, options)


class DescentOptions:
    """The validated options of one descent. None means automatic."""

    def __init__(
        self, learning_rate: Any, steps: Any, momentum: Any, on_step: StepCallback
    ) -> None:
        self.learning_rate = None
        if learning_rate is not None:
            self.learning_rate = validate_float("learning_rate", learning_rate)
            if not self.learning_rate > 0:
                raise make_option_error("learning_rate", learning_rate, "above 0")

        self.step_count = None
        if steps is not None:
            self.step_count = validate_integer("steps", steps, 0, MAX_STEPS)

        self.momentum = None
        if momentum is not None:
            self.momentum = validate_flag("momentum", momentum)
            self.momentum_start = 0 if self.momentum else MAX_STEPS
        elif learning_rate is None and steps is None:
            self.momentum_start = MOMENTUM_START_STEP
        else:
            self.momentum_start = MAX_STEPS

        if on_step is not None and not callable(on_step):
            requirement = "a function of (step, theta, cost)"
            raise TypeError(f"on_step must be {requirement}, not {on_step!r:.40}")
        self.on_step = on_step


def iterate_descent(
    objective: LeastSquaresObjective, theta: Vector, alpha: float, momentum_start: int
) -> "Iterator[tuple[Vector, float, Vector, bool]]":
    """Yield θ, J, ∇J and whether the last step had momentum, from the initial θ on."""
    k = 0  # the steps since momentum was last restarted
    previous = theta
    step = 0
    while True:
        J, gradient = objective.evaluate(theta)
        yield theta, J, gradient, k > 1

        step += 1
        theta = textbook.update(theta, gradient, alpha)
        if step > momentum_start:
            velocity = textbook.subtract(theta, previous)
            previous = theta
            should_restart = textbook.dot(velocity, gradient) > 0
            k = 1 if should_restart else k + 1
            theta = textbook.add(theta, textbook.scale((k - 1) / (k + 2), velocity))


def run_descent(
    problem: ScaledProblem, theta: Vector, options: DescentOptions
) -> Model:
    """Descend from a scaled θ until a stopping criterion holds. Return the model."""
    objective = problem.objective
    test = ConvergenceTest(problem)
    alpha = options.learning_rate or objective.compute_stable_rate()
    runs_to_convergence = options.step_count is None
    max_steps = options.step_count
    if max_steps is None:
        max_steps = get_max_iterations(objective)
    iterates = iterate_descent(objective, theta, alpha, options.momentum_start)

    theta, J, gradient, _ = next(iterates)
    # In a list, each J would be a separate object, allocated among its step's garbage.
    # That would fragment MicroPython's heap.
    initial_cost = call_checking_overflow("the cost J", problem.unscale_cost, J)
    history = array("d", [initial_cost])
    max_J = J  # at a stable α, J stays below its value after the last plain step
    previous: Vector = []
    second_previous: Vector = []
    step = 0
    while step < max_steps:
        if runs_to_convergence:
            is_stagnant = has_stagnated(theta, gradient, alpha, second_previous)
            if is_stagnant and test.should_stop(J, gradient):
                break
        step += 1
        second_previous = previous
        previous = theta
        theta, J, gradient, has_momentum = next(iterates)
        if not J <= max_J and has_cost_increased(objective, theta, J, max_J):
            error = _make_divergence_error(objective, alpha, step, list(history))
            _record_divergence(error, problem, iterates, theta, J, max_steps - step)
            raise error
        if not has_momentum:
            max_J = J

        if IS_MICROCONTROLLER and len(history) == MICROCONTROLLER_HISTORY_LENGTH:
            history[-1] = problem.unscale_cost(J)
        else:
            history.append(problem.unscale_cost(J))
        if options.on_step:
            unscaled_theta = to_floats(problem.scaling.unscale_theta(theta))
            options.on_step(step, unscaled_theta, history[-1])

    model = problem.build_model(theta)
    model.history = list(history)
    model.learning_rate = alpha
    if runs_to_convergence:  # even at the iteration limit, θ may be within tolerance
        model.converged = test.has_converged(theta, J, gradient)
        if not model.converged:
            raise _make_convergence_error(model, step, problem, options)
    else:
        is_stagnant = has_stagnated(theta, gradient, alpha, second_previous)
        model.converged = is_stagnant and test.has_converged(theta, J, gradient)
    return model


def prepare_problem(
    design: DesignMatrix,
    y: DataLike,
    ridge: float,
    method: ScalingMethod,
    start: "DataLike | None",
    step_count: "int | None",
    is_rate_automatic: bool,
) -> "tuple[ScaledProblem, Vector]":
    """Validate these arguments, and return the problem and its scaled initial θ."""
    targets = design.validate_targets(y)
    ridge = validate_ridge(ridge)
    if method not in SCALING_METHODS:
        raise make_option_error("scaling", method, f"one of {SCALING_METHODS}")
    theta = [0.0] * design.terms.coefficient_count
    if start is not None:
        theta = validate_theta("start", start, design.terms)
    problem = ScaledProblem(
        design, targets, ridge, method, step_count, is_rate_automatic
    )
    return problem, problem.scaling.scale_theta(theta)


def _make_divergence_error(
    objective: LeastSquaresObjective, alpha: float, step: int, history: Vector
) -> DivergenceError:
    rate = objective.compute_stable_rate()
    error = DivergenceError(
        f"learning_rate={alpha:g}",
        f"is too large: J increased at step {step}, and a stable rate is {rate:.3g}",
        option="learning_rate",
    )
    error.stable_rate = rate
    error.history = history
    error.path = []
    return error


def _record_divergence(
    error: DivergenceError,
    problem: ScaledProblem,
    iterates: "Iterator[tuple[Vector, float, Vector, bool]]",
    theta: Vector,
    J: float,
    remaining_steps: int,
) -> None:
    """Append the diverging iterate to the error, and a few more unless J overflows."""
    for _ in range(min(remaining_steps, STEPS_AFTER_DIVERGENCE) + 1):
        if not problem.unscale_cost(J) < MAX_RECORDED_COST:
            return
        error.history.append(problem.unscale_cost(J))
        error.path.append(to_floats(problem.scaling.unscale_theta(theta)))
        theta, J, _, _ = next(iterates)


def _make_convergence_error(
    model: Model, step_count: int, problem: ScaledProblem, options: DescentOptions
) -> ConvergenceError:
    if len(model.slopes) <= MAX_TERMS:
        hint = ". Use the normal equation"
    else:  # too many terms for that, but ridge improves the condition number
        hint = ". Use a larger ridge, or standardize X"
    overridden = []
    if options.learning_rate is not None:
        overridden.append("learning_rate")
    if problem.scaling.method != "standard":
        overridden.append("scaling")
    if options.momentum is False:
        overridden.append("momentum")
    if overridden:
        hint += ", or leave " + " and ".join(overridden) + " unset"
    problem_text = f"has not converged after {step_count} steps"
    error = ConvergenceError("gradient descent", problem_text, hint)
    error.model = model
    return error
