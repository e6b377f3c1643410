"""Time pure_lr beside its peers, and check every answer.

    python -m tests.benchmarks.speed [FILTER]

Each time is the best of five rounds, in which the implementations alternate. FILTER
selects rows by name.
"""

import compileall
import gc
import itertools
import json
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

import numpy

import pure_lr
from pure_lr import textbook
from pure_lr.inference import infer

from . import peers

FILTER = sys.argv[1] if len(sys.argv) > 1 else ""
rng = random.Random(0)


def make_matrix(m, n):
    return [[rng.gauss(0, 1) for _ in range(n)] for _ in range(m)]


def make_data(m, n, collinear=False):
    X, slopes = make_matrix(m, n), [rng.uniform(-5, 5) for _ in range(n)]
    if collinear:
        X = [[*row[:-1], row[0] + 1e-7 * row[-1]] for row in X]
    return X, [3 + h + rng.gauss(0, 1) for h in pure_lr.matvec(X, slopes)]


def format_duration(seconds):
    unit, size = next(u for u in (("s", 1), ("ms", 1e-3), ("µs", 0)) if seconds >= u[1])
    return f"{seconds / (size or 1e-6):.3g} {unit}"


def compare_speed(work, implementation, peer_functions, *arguments, tolerance=1e-9):
    """Print one row: our time, the fastest peer's, and the ratio of the two."""
    if FILTER not in work:
        return
    calls = {
        name: partial(f, *arguments)
        for name, f in {"": implementation, **peer_functions}.items()
    }
    answer = numpy.array(calls[""]())
    for name, call in calls.items():
        if not abs(numpy.array(call()) - answer).max() <= tolerance * abs(answer).max():
            sys.exit(f"{work}: {name} and pure_lr disagree")
    counts = {
        name: int(0.05 / timeit.timeit(f, number=1)) + 1 for name, f in calls.items()
    }
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(5):
        for name, call in calls.items():
            time = timeit.timeit(
                call, "gc.enable()", number=counts[name], globals={"gc": gc}
            )
            best[name] = min(best[name], time / counts[name])
    time, peer = best.pop(""), min(best, key=best.get)
    ratio = best[peer] / time
    row = (
        work,
        format_duration(time),
        f"{peer}, {format_duration(best[peer])}",
        f"{ratio:.3g}×",
    )
    print("|", " | ".join(row), "|", flush=True)


def fit_exactly(X, y):
    return pure_lr.normal_equation(X, y).theta


def fit_with_textbook(X, y):
    return textbook.normal_equation(textbook.design_matrix(X), y)


def run_descent(X, y, rate, steps):
    return pure_lr.gradient_descent(
        X, y, learning_rate=rate, steps=steps, scaling=None
    ).theta


def run_process(*arguments):
    return json.loads(subprocess.check_output([sys.executable, *arguments]))


def time_linear_algebra():
    for n in (4, 20, 100):
        A, B = make_matrix(n, n), make_matrix(n, n)
        compare_speed(f"matmul, {n}²", pure_lr.matmul, peers.MATMUL, A, B)
    for n in (4, 20, 100):
        compare_speed(
            f"inverse, {n}²", pure_lr.inverse, peers.INVERSE, make_matrix(n, n)
        )
    for n in (4, 100):
        A, B, Matrix = make_matrix(n, n), make_matrix(n, n), peers.larzmatrix.Matrix
        for f, peer, *arguments in (
            (pure_lr.solve, lambda A, b, M=Matrix: M(A).solve(b), A, B[0]),
            (pure_lr.matvec, lambda A, v, M=Matrix: (M(A) * M(zip(v))).col(0), A, B[0]),
            (pure_lr.add, lambda A, B, M=Matrix: (M(A) + M(B)).rows, A, B),
            (pure_lr.transpose, lambda A, M=Matrix: M(A).T.rows, A),
        ):
            compare_speed(f"{f.__name__}, {n}²", f, {"larzmatrix": peer}, *arguments)


def time_fitting():
    compare_speed("normal_equation, 47 × 2", fit_exactly, peers.FIT, *make_data(47, 2))
    compare_speed(
        "normal_equation, 2,000 × 10", fit_exactly, peers.FIT, *make_data(2000, 10)
    )
    X = [
        [(x + 3) * 10.0 ** (j % 5 - 1) for j, x in enumerate(row)]
        for row in make_matrix(2000, 10)
    ]
    # θ₀ is tiny beside the other terms, and linearean gets no digit of it.
    y = [1 + sum(row) + rng.gauss(0, 1) for row in X]
    accurate = {name: f for name, f in peers.FIT.items() if name != "linearean"}
    compare_speed(
        "normal_equation, 2,000 × 10, mixed units", fit_exactly, accurate, X, y
    )
    qr, hard = (
        {"mpmath.fp.qr_solve": peers.fit_with_mpmath_qr},
        make_data(2000, 10, collinear=True),
    )
    compare_speed(
        "normal_equation, nearly collinear", fit_exactly, qr, *hard, tolerance=1e-6
    )
    lstsq = {"NumPy": peers.fit_with_numpy}
    compare_speed(
        "normal_equation, 10,000 × 10", fit_exactly, lstsq, *make_data(10000, 10)
    )
    fastest_peers = {name: peers.FIT[name] for name in ("matrixa", "larzmatrix")}
    for m, n in ((1000, 30), (500, 100), (1000, 300)):
        compare_speed(
            f"normal_equation, {m:,} × {n}",
            fit_exactly,
            fastest_peers,
            *make_data(m, n),
        )
    for m, n in ((47, 2), (2000, 10), (500, 100)):
        compare_speed(
            f"textbook.normal_equation, {m:,} × {n}",
            fit_with_textbook,
            fastest_peers,
            *make_data(m, n),
        )
    X, y = make_data(30000, 1)
    line = {"statistics": lambda x, y: statistics.linear_regression(x, y)[::-1]}
    compare_speed(
        "normal_equation, 30,000 × 1", fit_exactly, line, [row[0] for row in X], y
    )

    loop = {"NumPy": peers.run_numpy_descent}
    for m, n in ((97, 1), (1000, 5), (10000, 10)):
        compare_speed(
            f"1,500 steps, {m:,} × {n}", run_descent, loop, *make_data(m, n), 0.01, 1500
        )
    compare_speed(
        "100 steps, 50 × 2,000", run_descent, loop, *make_data(50, 2000), 0.001, 100
    )
    X, y = make_data(10000, 10)
    implementation = lambda X, y: pure_lr.gradient_descent(X, y).theta  # noqa: E731
    compare_speed("descent to convergence, 10,000 × 10", implementation, lstsq, X, y)


def predict_with_loop(X, model):
    """The plain loop over θ, which validates nothing."""
    intercept, *slopes = model.theta
    predictions = []
    for row in X:
        h = intercept
        for slope, x in zip(slopes, row):
            h += slope * x
        predictions.append(h)
    return predictions


def time_model_methods():
    X, y = make_data(47, 2)
    compare_speed(
        "predict, one row",
        lambda X, model: model.predict(X),
        {"a plain loop": predict_with_loop},
        X[:1],
        pure_lr.normal_equation(X, y),
    )
    for m, n in ((47, 2), (10000, 10)):
        X, y = make_data(m, n)
        model, size = pure_lr.normal_equation(X, y), f"{m:,} × {n}"
        for name, implementation, peer in (
            (
                "predict",
                lambda X, y, model: model.predict(X),
                lambda X, y, model: (
                    peers.build_numpy_design(X) @ model.theta
                ).tolist(),
            ),
            (
                "cost",
                lambda X, y, model: pure_lr.cost(X, y, model.theta),
                lambda X, y, model: (
                    ((peers.build_numpy_design(X) @ model.theta - y) ** 2).mean() / 2
                ),
            ),
            (
                "summarize",
                lambda X, y, model: pure_lr.summarize(model, X, y).standard_errors,
                lambda X, y, model: peers.compute_standard_errors(X, y, model.theta),
            ),
        ):
            compare_speed(
                f"{name}, {size}", implementation, {"NumPy": peer}, X, y, model
            )


def time_running_fit():
    """Each peer is a refit, which is the work that a stream avoids."""
    X, y = make_data(50, 2)
    running_fit = pure_lr.RunningFit()
    running_fit.add(X, y)

    def add_and_remove(X, y):
        running_fit.add(X[0], y[0])
        running_fit.remove(X[0], y[0])
        return running_fit.model().theta

    # The rows repeat in a cycle, so the window always holds the same 50.
    window = pure_lr.RunningFit(window=50)
    window.add(X, y)
    rows = itertools.cycle(zip(X, y))

    def slide(X, y):
        window.add(*next(rows))
        return window.model().theta

    def add_block(X, y):
        running = pure_lr.RunningFit()
        running.add(X, y)
        return running.model().theta

    refit = {"normal_equation": fit_exactly}
    compare_speed(
        "RunningFit, add a row, remove it and solve", add_and_remove, refit, X, y
    )
    compare_speed("RunningFit, slide a window of 50 × 2 and solve", slide, refit, X, y)
    compare_speed(
        "RunningFit, a block of 2,000 × 10", add_block, refit, *make_data(2000, 10)
    )

    # A row that lies on the fitted line leaves θ as it is, so it can be added for ever.
    theta = fit_exactly(X, y)
    fitted_value = running_fit.model().predict(X[:1])[0]

    def add_one(X, y):
        running_fit.add(X[0], fitted_value)
        return theta

    compare_speed("RunningFit, add one row to 50 × 2", add_one, refit, X, y)
    numpy.testing.assert_allclose(running_fit.model().theta, theta)


def time_inference():
    def implementation(X, y):
        return infer(pure_lr.normal_equation(X, y), X, y).intervals

    for m, n in ((47, 2), (2000, 10)):
        peer = {"statsmodels": peers.compute_statsmodels_intervals}
        compare_speed(
            f"fit and infer, {m:,} × {n}", implementation, peer, *make_data(m, n)
        )


def time_many_features():
    """Print the times that grow with the cube of the features."""
    print(
        "\n| Rows × features | Descent | 100 steps | try_learning_rates | summarize |"
    )
    print("| --- " * 5 + "|")
    for m, n in ((1000, 200), (1000, 300), (100, 300)):
        X, y = make_data(m, n)
        model = pure_lr.gradient_descent(X, y)
        calls = [
            partial(pure_lr.gradient_descent, X, y),
            partial(pure_lr.gradient_descent, X, y, steps=100),
            partial(pure_lr.try_learning_rates, X, y),
            partial(pure_lr.summarize, model, X, y),
        ]
        times = [min(timeit.repeat(call, number=1, repeat=2)) for call in calls]
        print(
            f"| {m:,} × {n} |", " | ".join(map(format_duration, times)), "|", flush=True
        )


def time_wide_ridge():
    """Print the time of a descent to convergence, with more features than rows."""
    ridges = (0.001, 0.03, 1)
    print("\n| Rows × features |", " | ".join(f"ridge={r}" for r in ridges), "|")
    print("| --- " * 4 + "|")
    for n in (200, 2000):
        X, y = make_data(50, n)
        times = []
        for ridge in ridges:
            call = partial(pure_lr.gradient_descent, X, y, ridge=ridge)
            best = peers.solve_wide_ridge(X, y, ridge)
            numpy.testing.assert_allclose(call().slopes, best, atol=1e-8)
            times.append(min(timeit.repeat(call, number=1, repeat=3)))
        print(
            f"| 50 × {n:,} |", " | ".join(map(format_duration, times)), "|", flush=True
        )


def time_processes(directory):
    compileall.compile_dir(pure_lr.__path__[0], quiet=1)  # as for the peers
    setup_code = "X, y = {}, {}\n".format(*make_data(47, 2))
    implementation = partial(
        run_process,
        "-c",
        setup_code + "import pure_lr as p; print(p.normal_equation(X, y).theta)",
    )
    lstsq = (
        "import numpy as n; print(n.linalg.lstsq([[1, *x] for x in X], y)[0].tolist())"
    )
    sklearn = (
        "from sklearn.linear_model import LinearRegression as L; f = L().fit(X, y)\n"
        "print([float(f.intercept_), *f.coef_.tolist()])"
    )
    for name, code in (("NumPy", lstsq), ("scikit-learn", sklearn)):
        peer = {name: partial(run_process, "-c", setup_code + code)}
        compare_speed("new process, 47 × 2", implementation, peer)

    script = (
        "import sys, numpy as n; T = n.loadtxt(sys.argv[1], delimiter=',')\n"
        "print(n.linalg.lstsq(n.c_[n.ones(len(T)), T[:, :-1]], T[:, -1])[0].tolist())"
    )
    for m in (47, 100_000):
        path = write_table(directory, m)
        compare_speed(
            f"command line, {m:,} rows",
            fit_from_command_line,
            {"NumPy": partial(run_process, "-c", script)},
            path,
        )


def fit_from_command_line(path):
    return run_process("-m", "pure_lr", "fit", path, "--json")["theta"]


def write_table(directory, m):
    path = Path(directory, f"{m}.csv")
    X, y = make_data(m, 9)
    numpy.savetxt(path, numpy.column_stack([X, y]), fmt="%.6f", delimiter=",")
    return str(path)


def print_growth_row(work, m, time, peak):
    print(f"| {work} | {m:,} | {format_duration(time)} | {peak / 1e6:.1f} MB |")


def measure_growth(directory):
    """Print time and peak memory at two sizes, ten times apart."""
    print("\n| Work | Rows | Time | Peak memory |\n| --- | --- | --- | --- |")
    for m in (10_000, 100_000):
        X, y = make_data(m, 10)
        for solver in (pure_lr.normal_equation, pure_lr.gradient_descent):
            time = min(timeit.repeat(partial(solver, X, y), number=1, repeat=5))
            tracemalloc.start()
            theta = solver(X, y).theta
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            numpy.testing.assert_allclose(theta, peers.fit_with_numpy(X, y), atol=1e-9)
            print_growth_row(solver.__name__, m, time, peak)
    # Linux's VmHWM starts afresh in a new program, where ru_maxrss would inherit ours.
    script = (
        "import sys; from pure_lr.cli import main\n"
        "main(['fit', sys.argv[1], '--json'])\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    for m in (100_000, 1_000_000):
        path, start = write_table(directory, m), timeit.default_timer()
        output = subprocess.check_output(
            [sys.executable, "-c", script, path], text=True
        )
        time = timeit.default_timer() - start
        report, peak = output.rsplit(maxsplit=1)
        table = numpy.loadtxt(path, delimiter=",")
        expected = peers.fit_with_numpy(table[:, :-1], table[:, -1])
        numpy.testing.assert_allclose(json.loads(report)["theta"], expected, atol=1e-9)
        print_growth_row("command line", m, time, int(peak) * 1024)


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, NumPy {numpy.__version__}\n")
    print("| Work | pure_lr | Fastest peer | Our speed |\n" + "| --- " * 4 + "|")
    with tempfile.TemporaryDirectory() as directory:
        time_linear_algebra()
        time_fitting()
        time_model_methods()
        time_running_fit()
        time_inference()
        time_processes(directory)
        if FILTER in "many features":
            time_many_features()
        if FILTER in "wide ridge":
            time_wide_ridge()
        if FILTER in "growth":
            measure_growth(directory)
