"""Small, correct submissions for the checker's tests, and helpers to modify them."""

import json
from pathlib import Path

from pure_lr.checker import check
from pure_lr.checker.discovery import discover_path
from pure_lr.checker.options import CheckOptions
from pure_lr.checker.runner import run_checks

DOCS = Path(__file__).parents[2] / "docs"
STARTER = (DOCS / "starter.py").read_text(encoding="utf-8")
REFERENCE_PATH = Path(__file__).with_name("reference_submission.py")
REFERENCE_SUBMISSION = REFERENCE_PATH.read_text(encoding="utf-8")
IMPORT_NUMPY = "import numpy as np"
ONE_VARIABLE = "right for one variable"

COST = """
def computeCost(X, y, theta):
    h = [sum(t * x for t, x in zip(theta, row)) for row in X]
    return sum((a - b) ** 2 for a, b in zip(h, y)) / (2 * len(y))
"""
DESCENT = """
def gradientDescent(X, y, theta, alpha, steps):
    for i in range(steps):
        e = [sum(t * x for t, x in zip(theta, row)) - b for row, b in zip(X, y)]
        g = [sum(a * x for a, x in zip(e, column)) / len(y) for column in zip(*X)]
        theta = [t - alpha * d for t, d in zip(theta, g)]
    return theta
"""
DOT = """
def dot(u, v):
    return sum(a * b for a, b in zip(u, v))
"""
# In the style of the course's newer edition, for one variable.
W_AND_B = """
def compute_gradient(x, y, w, b):
    dj_dw = sum((w * a + b - t) * a for a, t in zip(x, y)) / len(x)
    dj_db = sum(w * a + b - t for a, t in zip(x, y)) / len(x)
    return dj_dw, dj_db

def gradient_descent(x, y, w_in, b_in, cost_function, gradient_function, alpha, iters):
    w, b, J_history = w_in, b_in, []
    for _ in range(iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        J_history.append(cost_function(x, y, w, b))
    return w, b, J_history

def compute_cost(x, y, w, b):
    return sum((w * a + b - t) ** 2 for a, t in zip(x, y)) / (2 * len(x))
"""
DESCENT_CLASS = """
class Line:
    def __init__(self, lr=1e-5, n_iters=10):
        self.lr, self.n_iters = lr, n_iters

    def fit(self, X, y):
        self.w, self.bias = [0.0] * len(X[0]), 0.0
        for _ in range(self.n_iters):
            e = [h - target for h, target in zip(self.predict(X), y)]
            dw = [sum(map(float.__mul__, e, x)) / len(y) for x in zip(*X)]
            db = sum(e) / len(y)
            self.w = [w - self.lr * d for w, d in zip(self.w, dw)]
            self.bias -= self.lr * db

    def predict(self, X):
        return [sum(map(float.__mul__, self.w, row)) + self.bias for row in X]
"""
DIRECT_CLASS = """
from pure_lr import textbook as tb

class Direct:
    def fit(self, X, y):
        self.theta = tb.normal_equation(tb.design_matrix(X), y)
        return self

    def predict(self, X):
        return tb.matvec(tb.design_matrix(X), self.theta)
"""


def patch_source(source, *replacements):
    """Return `source` with each old text replaced by the new one that follows it."""
    for old, new in zip(replacements[::2], replacements[1::2]):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def make_notebook(*sources):
    cells = [{"cell_type": "markdown", "source": ["def cost(:"]}]
    cells += [{"cell_type": "code", "source": s.splitlines(True)} for s in sources]
    return json.dumps({"cells": cells})


def get_report(target, **options):
    """Return check(target), but load a path in this process, which is faster."""
    if isinstance(target, Path):
        return run_checks(discover_path(target), CheckOptions(**options))
    return check(target, **options)


def get_findings(target, **options):
    return {each.name: each for each in get_report(target, **options).functions}


def get_verdicts(target, **options):
    return {name: f.verdict for name, f in get_findings(target, **options).items()}


def get_only_finding(target, **options):
    (finding,) = get_findings(target, **options).values()
    return finding
