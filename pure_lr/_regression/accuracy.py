"""The error tolerance of a prediction, relative to the standard deviation of y."""

from math import sqrt

from .._linalg.bigfloat import ONE, BigFloat
from .._utils.runtime import EPSILON
from .columns import Moments

# The manual guarantees 1e-6. This is 5e-7 in double precision, and 2e-3 in single.
PREDICTION_RTOL: float = EPSILON**0.4
FLOAT_EVALUATION_RTOL = 1e-13


def is_float_precision_sufficient(cancellation: float) -> bool:
    """Return True if evaluating h(x) in floats meets FLOAT_EVALUATION_RTOL."""
    return cancellation * EPSILON < FLOAT_EVALUATION_RTOL


def compute_reference_variance(y: Moments) -> BigFloat:
    """Return the variance of y. For a constant y return y², and for y = 0 return 1."""
    sum_of_squares = y.compute_total_sum_of_squares() or y.sum_of_squares
    return sum_of_squares / BigFloat(y.row_count) if sum_of_squares else ONE


def compute_rms_tolerance(y: Moments, intercept: bool) -> float:
    """Return a tolerance for the RMS difference from the least-squares predictions.

    Within it, each row meets PREDICTION_RTOL, plus a few rounding errors of y.
    """
    rounding_error = 2 * EPSILON * float(y.compute_mean_square().sqrt())
    if not y.sum_of_squares or (intercept and not y.compute_total_sum_of_squares()):
        return rounding_error  # the model can fit a constant exactly
    scale = float(compute_reference_variance(y).sqrt())
    return PREDICTION_RTOL * scale / sqrt(y.row_count) + rounding_error
