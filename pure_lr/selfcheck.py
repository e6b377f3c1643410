"""A check of this runtime that needs nothing installed: python3 -m pure_lr.selfcheck

Every expected value is exact, so runtimes that pass give the same answers, to rounding.
"""

import json
import sys
from math import sqrt

import pure_lr as lr

from ._utils.runtime import EPSILON, HAS_SMALL_HEAP, collect_garbage
from ._utils.typing import Callable, Iterator, Vector
from .textbook import subtract

THETA = [7.0, 2.0, -3.0, 0.5]
RTOL = 1000 * EPSILON  # of the largest value, for a condition number near 50


def is_close(actual: Vector, expected: Vector) -> bool:
    """Return True if the vectors differ by rounding error alone."""
    errors = subtract(actual, expected)
    return max(map(abs, errors)) <= RTOL * max(map(abs, expected))


def raises_error(
    error_type: "type[Exception]", function: "Callable[[], object]"
) -> bool:
    """Return True if calling the function raises `error_type`."""
    try:
        function()
    except error_type:
        return True
    return False


def check_serialization() -> "Iterator[tuple[str, bool]]":
    """A model survives a round trip through JSON."""
    model = lr.normal_equation([1, 2, 4], [1, 3, 2])
    loaded = lr.Model.from_dict(json.loads(json.dumps(model.to_dict())))
    yield "a saved model", loaded.predict([7]) == model.predict([7])


def check_large_integers() -> "Iterator[tuple[str, bool]]":
    """No 32-bit float holds these times, or the cubes of these readings."""
    times = [1799000000 + 60 * i for i in range(20)]
    temperatures = [20 + i / 4 for i in range(20)]
    model = lr.normal_equation(times, temperatures)
    yield "a timestamp", model.predict(times) == temperatures
    model = lr.gradient_descent(times, temperatures)
    yield "descent on a timestamp", is_close(model.slopes, [1 / 240])

    counts = range(500, 3501, 250)
    cubes = [(count - 2001) ** 3 for count in counts]
    model = lr.normal_equation(counts, cubes, powers=(1, 2, 3))
    yield "a cubic", is_close(model.slopes[1:], [-6003, 1])
    yield "a cubic's predictions", model.predict([1999, 2002]) == [-8, 1]


def check_running_fit() -> "Iterator[tuple[str, bool]]":
    """Removing one row of a block restores the fit without it, exactly."""
    times = [1799000000 + 60 * i for i in range(8)]
    readings = [20.1 + i / 10 for i in range(8)]
    readings[2] = 1.234567e9
    fit = lr.RunningFit()
    fit.add(times, readings)
    fit.remove(times.pop(2), readings.pop(2))
    expected = lr.normal_equation(times, readings).theta
    yield "a running fit", fit.model().theta == expected


def check_small_examples() -> "Iterator[tuple[str, bool]]":
    """The expected values can be computed by hand."""
    first_row, second_row = lr.inverse([[0, 2], [4, 1]])
    yield "the inverse", is_close(first_row + second_row, [-0.125, 0.25, 0.5, 0])
    yield "solve", is_close(lr.solve([[2, 1], [4, 3]], [4, 10]), [1, 2])
    model = lr.gradient_descent(
        [1, 2, 3], [2, 3, 5], learning_rate=0.1, steps=1, scaling=None
    )
    yield "one simultaneous step", is_close(model.theta, [1 / 3, 23 / 30])
    model = lr.normal_equation([0, 1, 2], [100, 102, 104], ridge=1)
    yield "ridge", is_close(model.theta, [302 / 3, 4 / 3])
    model = lr.normal_equation([-1, 0, 1, 2], [2, 1, 2, 5], powers=(1, 2))
    yield "powers", is_close(model.theta, [1, 0, 1])
    tenths = [[1, 0.1], [2, 0.2], [7, 0.7]]
    yield "redundant features", lr.redundant_features(tenths) == [1]


def check_errors() -> "Iterator[tuple[str, bool]]":
    """Invalid and singular inputs raise."""
    x = [1, 2, 3]
    fit = lr.normal_equation
    singular = lr.SingularMatrixError
    A = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    yield "a singular matrix", raises_error(singular, lambda: lr.inverse(A))
    yield "a constant feature", raises_error(singular, lambda: fit([0.1, 0.1, 0.1], x))
    yield "ragged rows", raises_error(lr.ShapeError, lambda: fit([[1], [2, 3], [4]], x))
    yield "NaN", raises_error(ValueError, lambda: fit([1, float("nan"), 3], x))
    text = json.loads('[1, "2", 3]')
    yield "text", raises_error(TypeError, lambda: fit(text, x))
    huge = [1e30, 2e30, 4e30]
    yield "overflow", raises_error(ValueError, lambda: fit(huge, x, powers=(20,)))
    diverges = raises_error(
        lr.DivergenceError, lambda: lr.gradient_descent(x, x, learning_rate=9)
    )
    yield "divergence", diverges


def check_solvers() -> "Iterator[tuple[str, bool]]":
    """100 × 3. Each row occurs twice with opposite errors, so the solution is THETA."""
    X = [[i % 7, i * i % 11, 100.0 + i * 5 % 13] for i in range(50)]
    y = [7 + 2 * a - 3 * b + c / 2 for a, b, c in X]
    X = X + X
    y = [h + 1 for h in y] + [h - 1 for h in y]
    model = lr.normal_equation(X, y)
    yield "the normal equation", is_close(model.theta, THETA)
    residual_sd = lr.summarize(model, X, y).residual_sd or 0
    yield "the summary", is_close([residual_sd], [sqrt(100 / 96)])
    yield "gradient descent", is_close(lr.gradient_descent(X, y).theta, THETA)
    yield "momentum", is_close(lr.gradient_descent(X, y, momentum=True).theta, THETA)


def unload_modules(kept_names: "list[str]") -> None:
    """Remove every module that is not in `kept_names`, to free its memory."""
    for name in sorted(sys.modules, reverse=True):  # a package after its modules
        if name not in kept_names and name.startswith("pure_lr."):
            del sys.modules[name]
            package, attribute = name.rsplit(".", 1)
            delattr(sys.modules[package], attribute)


def main() -> None:
    """Print the counts, and raise if any check fails."""
    passed_count = 0
    failed_names = []
    loaded_modules = list(sys.modules)
    for run_checks in (
        check_solvers,
        check_running_fit,
        check_serialization,
        check_large_integers,
        check_small_examples,
        check_errors,
    ):
        collect_garbage()
        for name, has_passed in run_checks():
            if has_passed:
                passed_count += 1
            else:
                failed_names.append(name)
        if HAS_SMALL_HEAP:  # it cannot hold all the lazily imported modules at once
            unload_modules(loaded_modules)
    runtime = sys.implementation.name
    print(f"{runtime}: {passed_count} passed, {len(failed_names)} failed")
    if failed_names:
        raise RuntimeError("failed on this runtime: " + ", ".join(failed_names))


if __name__ == "__main__":
    main()
