"""The stopping criteria: divergence, stagnation, convergence and the iteration limit.

A small step or a small gradient does not imply a small error if the Hessian is
ill-conditioned. So convergence is decided by a bound on the RMS difference from the
least-squares predictions. θ, J and ∇J are scaled, so σ(y) is about 1.
See Boyd and Vandenberghe, Convex Optimization, section 9.1.2.
"""

from math import sqrt

from .. import textbook
from .._linalg.bigfloat import BigFloat, sum_products, to_bigfloat
from .._regression.accuracy import PREDICTION_RTOL, compute_rms_tolerance
from .._regression.factorization import MAX_TERMS
from .._utils.runtime import EPSILON, HEAP_BYTES, IS_MICROCONTROLLER
from .._utils.typing import Vector
from .objective import LeastSquaresObjective, build_reduced_objective
from .problem import ScaledProblem

STEP_RTOL = 16 * EPSILON  # a generous bound on the rounding errors in one step
GRADIENT_TOLERANCE = EPSILON ** (2 / 3)

# The iteration limit.
MAX_OPERATIONS = 10**8  # entries of X processed, which takes a few seconds
LOOP_OVERHEAD = 10  # starting a row or a column costs as much as this many entries
MIN_ITERATIONS = 1000
MIN_RIDGE_ITERATIONS = 10_000  # for p > m, some eigenvalues are as small as λ/m
MICROCONTROLLER_ITERATIONS = 2000
HISTORY_BYTES_PER_STEP = 200  # of heap, including what a list needs to grow


def has_cost_increased(
    objective: LeastSquaresObjective, theta: Vector, J: float, previous_J: float
) -> bool:
    """Return True if J is NaN, or has increased by more than its rounding error."""
    term_rms = [t * rms for t, rms in zip(theta, objective.column_rms)]
    rounding_error = STEP_RTOL * (previous_J + 1 + textbook.dot(term_rms, term_rms))
    return not J - previous_J < rounding_error


def has_stagnated(
    theta: Vector, gradient: Vector, alpha: float, second_previous_theta: Vector
) -> bool:
    """Return True if the next step is below rounding error, or θ is in a 2-cycle.

    Rounding can cause such a cycle when α is near its stability limit.
    """
    step_size = alpha * max(map(abs, gradient))
    is_negligible = step_size <= STEP_RTOL * (1 + max(map(abs, theta)))
    return is_negligible or theta == second_previous_theta


def get_max_iterations(objective: LeastSquaresObjective) -> int:
    """Return the iteration limit for a descent to convergence."""
    if IS_MICROCONTROLLER:
        return MICROCONTROLLER_ITERATIONS
    X = objective.X
    operations_per_step = (len(X) + LOOP_OVERHEAD) * (len(X[0]) + LOOP_OVERHEAD)
    time_limit = MAX_OPERATIONS / operations_per_step
    memory_limit = HEAP_BYTES / HISTORY_BYTES_PER_STEP
    minimum = MIN_RIDGE_ITERATIONS if objective.penalties else MIN_ITERATIONS
    return max(int(min(time_limit, memory_limit)), minimum)


def bound_error_from_cost(J: float) -> float:
    """Return √(2J), a bound on the RMS error of the predictions.

    The squared error is at most 2(J − min J), and min J ≥ 0. A reduced objective has
    min J = 0, so the bound is tight there.
    """
    return sqrt(2 * J)


def bound_error_from_gradient(
    objective: LeastSquaresObjective, gradient: Vector
) -> float:
    """Return a bound on the same error under ridge, from strong convexity.

    The curvature along θⱼ is at least penaltyⱼ, so 2(J − min J) ≤ Σ gⱼ² / penaltyⱼ.
    """
    penalties = objective.penalties
    if 0 in penalties[1:]:  # a penalty has underflowed
        return float("inf")
    # The intercept has no penalty, but the column of ones gives it a curvature of 1.
    has_intercept = penalties[0] == 0
    g0 = abs(gradient[0]) if has_intercept else 0.0
    bounds = [g0]
    for g, rms, penalty in zip(gradient, objective.column_rms, penalties):
        if penalty:
            # Minimizing over the intercept changes g by at most g₀·rms, and rounding
            # by about ε·rms.
            bounds.append((abs(g) + (g0 + EPSILON) * rms) / sqrt(penalty))
    return sqrt(textbook.dot(bounds, bounds))


class ConvergenceTest:
    """The tolerances for one problem, and the tests that apply them."""

    def __init__(self, problem: ScaledProblem) -> None:
        self.problem = problem
        self.objective = problem.objective
        intercept = problem.design.terms.intercept
        tolerance = to_bigfloat(compute_rms_tolerance(problem.moments[-1], intercept))
        # For y = 0 a relative tolerance is 0, so use an absolute one.
        self.tolerance = float(tolerance / problem.scaling.y_divisor) or sqrt(EPSILON)
        if problem.ridge:
            # Under ridge the minimizer is unique, so the slopes must converge too. The
            # error in each is weighted by its term's Σ(x − μ)² + λ.
            ridge = to_bigfloat(problem.ridge)
            self.slope_weights = [
                x.compute_total_sum_of_squares(intercept) + ridge
                for x in problem.moments[:-1]
            ]
            # The squared bound is at least λΣΔθⱼ² / m. So if λ is small relative to
            # a weight, the tolerance must be smaller in proportion.
            ratio = float(ridge / max([ridge] + self.slope_weights))
            self.ridge_tolerance = min(self.tolerance, PREDICTION_RTOL * sqrt(ratio))

    def should_stop(self, J: float, gradient: Vector) -> bool:
        """Return True if more iterations cannot reduce the error bound enough.

        This applies to a θ that has stagnated. It does not factorize.
        """
        if self._is_within_bound(J, gradient):
            return True
        if self.objective.is_reduced:
            return False
        if self.problem.ridge:
            # More steps can reduce ∇J to its rounding error. If that would meet the
            # bound, continue, since the steps are faster than a factorization.
            min_gradient = textbook.scale(EPSILON, self.objective.column_rms)
            if self._is_within_bound(J, min_gradient):
                return False
        return self._is_stationary(gradient)

    def has_converged(self, theta: Vector, J: float, gradient: Vector) -> bool:
        """Return True if θ is the minimizer, to tolerance. This may factorize."""
        problem = self.problem
        objective = self.objective
        if not objective.is_reduced:
            if self._is_within_bound(J, gradient):
                return True
            if not self._is_stationary(gradient):
                return False
            if len(problem.design.terms.pairs) > MAX_TERMS:
                # There is no factor, so accept a stationary θ. Under ridge, however,
                # ∇J is often tiny far from the minimizer.
                return not problem.ridge
            # ∇J is also tiny between nearly collinear columns, such as a start and an
            # end in nanoseconds. Only the reduced objective gives a tight bound.
            m = problem.design.row_count
            objective = build_reduced_objective(
                problem.get_factor(), m, problem.scaling
            )
        excess_cost = textbook.cost(objective.X, objective.y, theta)
        if not bound_error_from_cost(excess_cost) <= self.tolerance:
            return False
        return not problem.ridge or self._are_slopes_accurate(theta)

    def _is_within_bound(self, J: float, gradient: Vector) -> bool:
        """Return True if the error bound from J or from ∇J meets its tolerance."""
        if not self.objective.penalties:
            return bound_error_from_cost(J) <= self.tolerance
        return (
            bound_error_from_gradient(self.objective, gradient) < self.ridge_tolerance
        )

    def _is_stationary(self, gradient: Vector) -> bool:
        """Return True if each entry of ∇J is tiny relative to its column's RMS."""
        # After scaling, an RMS far below 1 is the rounding error of a constant column.
        min_rms = 0.0 if self.problem.scaling.method is None else 1.0
        pairs = zip(gradient, self.objective.column_rms)
        return all(abs(g) <= GRADIENT_TOLERANCE * max(rms, min_rms) for g, rms in pairs)

    def _are_slopes_accurate(self, theta: Vector) -> bool:
        """Return True if the slopes match those of the normal equation."""
        factor = self.problem.get_factor()
        if factor.dependent:
            return False  # λ is so small that the normal equation raises
        scaling = self.problem.scaling
        pairs = zip(scaling.unscale_theta(theta), factor.solve())
        errors = scaling.terms.drop_intercept(
            [actual - exact for actual, exact in pairs]
        )
        total = sum_products([error * error for error in errors], self.slope_weights)
        rms_error = (total / BigFloat(self.problem.design.row_count)).sqrt()
        return float(rms_error / scaling.y_divisor) <= PREDICTION_RTOL
