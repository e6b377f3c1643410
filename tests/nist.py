"""NIST's certified regressions. To print the table: python -m tests.nist DIRECTORY"""

import json
import shutil
import subprocess
import sys
from math import isnan, log10
from pathlib import Path

import pure_lr
from pure_lr.testing import reference

NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NAMES += [f"Wampler{k}" for k in range(1, 6)]


def load_dataset(data_directory, name):
    """Return X, y, the model's options and the certified values."""
    certified = json.loads((data_directory / "nist/certified.json").read_text())[name]
    lines = (data_directory / f"nist/{name}.csv").read_text().split()[1:]
    rows = [list(map(float, line.split(","))) for line in lines]
    options = {
        "powers": range(1, certified["degree"] + 1),
        "intercept": certified["intercept"],
    }
    return [row[:-1] for row in rows], [row[-1] for row in rows], options, certified


def count_correct_digits(actual, certified):
    """Return the fewest correct digits, of NIST's 15. Against a zero they are
    decimal places."""
    assert len(actual) == len(certified)
    errors = [abs(a - b) / (abs(b) or 1) for a, b in zip(actual, map(float, certified))]
    return 0 if any(map(isnan, errors)) else max(0, -log10(max(*errors, 1e-15)))


def fit_exactly(X, y, **options):
    return reference.normal_equation(reference.design_matrix(X, **options), y)


def fit_with_numpy(X, y, **options):
    import numpy

    return numpy.linalg.lstsq(pure_lr.design_matrix(X, **options), y, rcond=None)[0]


def fit_with_sklearn(X, y, powers, intercept):
    from sklearn.linear_model import LinearRegression

    terms = pure_lr.design_matrix(X, powers=powers, intercept=False)
    model = LinearRegression(fit_intercept=intercept).fit(terms, y)
    return [model.intercept_] * intercept + list(model.coef_)


def fit_with_r(X, y, powers, intercept):
    terms = pure_lr.design_matrix(X, powers=powers, intercept=False)
    table = "\n".join(
        " ".join(v.hex() for v in [target, *row]) for row, target in zip(terms, y)
    )
    fit = f"lm(V1 ~ . + {int(intercept)}, read.table('stdin'))"
    command = ["Rscript", "-e", f"cat(sprintf('%.17g', coef({fit})))"]
    output = subprocess.check_output(command, input=table + "\n", text=True)
    return list(map(float, output.replace("NA", "nan").split()))


if __name__ == "__main__":
    tools = {
        "pure_lr": lambda X, y, **options: (
            pure_lr.normal_equation(X, y, **options).theta
        ),
        "exact": fit_exactly,
        "NumPy": fit_with_numpy,
        "scikit-learn": fit_with_sklearn,
        **({"R": fit_with_r} if shutil.which("Rscript") else {}),
    }
    print("| Set |", " | ".join(tools), "|\n" + "| --- " * (len(tools) + 1) + "|")
    for name in NAMES:
        X, y, options, certified = load_dataset(Path(sys.argv[1]), name)
        row = [
            f"{count_correct_digits(fit(X, y, **options), certified['theta']):.1f}"
            for fit in tools.values()
        ]
        print(f"| {name} |", " | ".join(row), "|")
