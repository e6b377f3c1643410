"""Find the smallest heap for 100 × 3, the most rows in a Pico's, and a stream's speed.

From the project's root: python3 tests/runtimes/board_limits.py INTERPRETER
"""


def fit_with_both_solvers(m):
    """Fit m × 3 floats by both solvers. This part runs on the board."""
    from pure_lr import gradient_descent, normal_equation

    X = [[i % 7 / 2, i * i % 11 / 4, 100.0 + i * 5 % 13] for i in range(m)]
    y = [7 + 2 * a - 3 * b + c / 2 for a, b, c in X]
    assert normal_equation(X, y).theta == [7, 2, -3, 0.5]
    assert abs(gradient_descent(X, y).theta[1] - 2) < 1e-4


def time_running_fit():
    """Print how long it takes to add one row, and 50, beside a refit of 50."""
    from time import ticks_us

    from pure_lr import RunningFit, normal_equation

    X = [[1799000000 + 60 * i, i % 7 / 3] for i in range(50)]
    y = [i % 11 / 7 for i in range(50)]
    fit = RunningFit()

    def measure_time(call):
        start = ticks_us()
        for _ in range(100):
            call()
        return ticks_us() - start

    refit = measure_time(lambda: normal_equation(X, y))
    one = measure_time(lambda: fit.add(X[1], y[1]))
    block = measure_time(lambda: fit.add(X, y))
    print(f"Of a refit's time, a row takes {one / refit:.2f}, 50 {block / refit:.2f}")


if __name__ == "__main__":
    import subprocess
    import sys

    def run_on_board(call, heap):
        path = "import sys; sys.path.append('tests/runtimes')"
        script = f"{path}; import board_limits; board_limits.{call}"
        command = [sys.argv[1], "-X", f"heapsize={heap}K", "-c", script]
        return subprocess.run(command, capture_output=True, text=True)

    def fits_in_heap(m, heap):
        return run_on_board(f"fit_with_both_solvers({m})", heap).returncode == 0

    heap = next(heap for heap in range(256, 0, -2) if not fits_in_heap(100, heap - 2))
    rows = next(m for m in range(50, 10**5, 50) if not fits_in_heap(m + 50, 200))
    print(f"100 x 3 fits in a heap of {heap} KB, and 200 KB holds {rows} x 3")
    timing = run_on_board("time_running_fit()", 110)
    timing.check_returncode()
    print(timing.stdout, end="")
