"""A template gives no verdict until its body is written, and then a true one."""

import re

import pytest

from pure_lr.checker import check

from .submissions import (
    COST,
    DESCENT,
    DESCENT_CLASS,
    DIRECT_CLASS,
    DOT,
    ONE_VARIABLE,
    get_only_finding,
    get_verdicts,
    patch_source,
)

slow = pytest.mark.slow
STUB = "raise NotImplementedError"
RENAMED_COST = patch_source(
    COST,
    "computeCost(X, y, theta):",
    "cost(rows, ys, t):\n    X, y, theta = rows, ys, t",
)
STEP_ON_POINTS = """
def gradient_descent(m_now, b_now, points, L):
    dm = sum((m_now * x + b_now - y) * x for x, y in points) / len(points)
    db = sum(m_now * x + b_now - y for x, y in points) / len(points)
    return m_now - L * dm, b_now - L * db
"""
OWN_START = patch_source(
    DESCENT,
    "theta, alpha, steps):",
    "a, n):\n    theta, alpha, steps = [0] * len(X[0]), a, n",
)
POLYNOMIAL = patch_source(
    DIRECT_CLASS, "Direct:", "Poly:\n    def __init__(self, degree): pass"
)
SETTINGS_IN_FIT = patch_source(
    DESCENT_CLASS,
    *("__init__(self, lr=1e-5", "fit(self, X, y, lr=1e-5"),
    *("\n    def fit(self, X, y):\n", ""),
)
PREDICT = "return self.model.predict(X)"

# The source, the bodies that its author would write, and the true verdict.
ADAPTED_SUBMISSIONS = {
    "other names": (RENAMED_COST, ["return cost(X, y, theta)"], "right"),
    "wrong code": (
        patch_source(RENAMED_COST, "** 2", "** 4"),
        ["return cost(X, y, theta)"],
        "wrong",
    ),
    "one step on points": (
        STEP_ON_POINTS,
        [
            "points, (b, m) = [(x, t) for (_, x), t in zip(X, y)], theta\n"
            "    for _ in range(steps): m, b = gradient_descent(m, b, points, alpha)\n"
            "    return [b, m]"
        ],
        ONE_VARIABLE,
    ),
    "own start": (OWN_START, ["return gradientDescent(X, y, alpha, steps)"], "right"),
    "polynomial": (POLYNOMIAL, ["self.model = Poly(1).fit(X, y)", PREDICT], "right"),
    "settings in fit": (
        SETTINGS_IN_FIT,
        ["self.model = Line(); self.model.fit(X, y, self.alpha, self.steps)", PREDICT],
        "right",
    ),
}


def extract_templates(report):
    return re.findall(r"(?m)^(?:def|class) .*(?:\n    .*)+", str(report))


@slow
@pytest.mark.parametrize("name", ADAPTED_SUBMISSIONS)
def test_unedited_template_gives_no_verdict(load_module, name):
    source, _, _ = ADAPTED_SUBMISSIONS[name]
    (template,) = extract_templates(check(load_module(source)))
    report = check(load_module(source, template))
    assert report.outcome == "nothing checked"
    assert report.functions[-1].verdict == "not written"


def test_unedited_template_does_not_hide_function(load_module):
    (template,) = extract_templates(check(load_module(STEP_ON_POINTS)))
    assert check(load_module(DOT, STEP_ON_POINTS, template)).outcome == "partly checked"


@slow
@pytest.mark.parametrize("name", ADAPTED_SUBMISSIONS)
def test_written_template_gives_true_verdict(load_module, name):
    source, bodies, verdict = ADAPTED_SUBMISSIONS[name]
    (template,) = extract_templates(check(load_module(source)))
    for body in bodies:
        template = template.replace(STUB, body, 1)
    assert list(get_verdicts(load_module(source, template)).values()) == [verdict]


def test_fixed_learning_rate_gets_no_template(load_module):
    source = patch_source(DESCENT, "alpha, steps", "steps", "alpha * d", "0.01 * d")
    finding = get_only_finding(load_module(source))
    assert (finding.verdict, finding.adapter) == ("not checked", None)
    assert "no parameter for the learning rate" in finding.note


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        ("class Line:\n    def learn(self, X, y): pass", ["model"]),
        ("def mat_inverse(A): pass", ["transpose", "matmul", "inverse"]),
        ("class Matrix:\n    def det(self): pass", ["transpose", "matmul", "inverse"]),
        ("class Diverged(Exception): pass\ndef loss(w): pass", ["cost"]),
        ("x = 1", ["cost"]),
    ],
)
def test_template_suits_unrecognised_file(load_module, source, kinds):
    report = check(load_module(source))
    functions = report.as_dict()["functions"]
    assert [function["kind"] for function in functions if function["adapter"]] == kinds
    assert len(extract_templates(report)) == len(kinds)
