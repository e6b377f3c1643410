"""Each mistake that is planted in a correct submission is caught and named."""

import pytest

from .submissions import (
    IMPORT_NUMPY,
    REFERENCE_SUBMISSION,
    get_only_finding,
    patch_source,
)

UPDATE = "theta = update(theta, gradient(X, y, theta), alpha)"
SEQUENTIAL = "for j in range(len(theta)): theta[j] -= alpha * gradient(X, y, theta)[j]"
PIVOT = "max(range(k, n), key=lambda i: abs(M[i][k]))"
SOLVERS = ["gradient_descent", "normal_equation"]
SOLVE = "return solve("
AUGMENT = "M = [row + unit for row, unit in zip(A, identity(n))]"

# For each function: the right text, the wrong text, and the mistake's identifier.
# If no mistake may be named, the last is the type of the fault.
PLANTED_MISTAKES = {
    "dot": [
        ("range(len(u))", "range(len(u) - 1)", "skips_last"),
        ("total += u", "total = u", "last_only"),
        (
            "u[i] * v[i]",
            "u[i] * v[i] if abs(u[i] * v[i]) > 1e-7 else 0",
            "fixed_threshold",
        ),
        ("u[i] * v[i]", "min(u[i] * v[i], 1e15)", "fixed_threshold"),
        ("u[i] * v[i]", "u[i] + v[i]", "value"),
        ("return total", "return [total]", "shape"),
    ],
    "add": [
        ("[a + b for a, b in zip(u, v)]", "u + v", "concatenation"),
        ("a + b for", "a - b for", "wrong_sign"),
    ],
    "subtract": [
        ("a - b for", "b - a for", "swapped_operands"),
        (
            "return [a - b for a, b in zip(u, v)]",
            "u[:] = [a - b for a, b in zip(u, v)]; return u",
            "changed",
        ),
    ],
    "scale": [("c * entry", "entry", "unchanged"), ("c * entry", "c + entry", "value")],
    "transpose": [("range(len(A[0]))", "range(len(A))", "square_only")],
    "identity": [("[[0.0] * n for _ in range(n)]", "[[0.0] * n] * n", "aliased_rows")],
    "matvec": [
        ("dot(row, v) for row in A", "dot(row, v) for row in zip(*A)", "transposed_a")
    ],
    "matmul": [
        ("def matmul(A, B)", "def matmul(B, A)", "swapped_operands"),
        ("column in transpose(B)", "column in B", "transposed_b"),
        (
            "[dot(row, column) for column in transpose(B)] for row in A",
            "[a * b for a, b in zip(*rows)] for rows in zip(A, B)",
            "elementwise",
        ),
        (
            "[dot(row, column) for",
            "[round(dot(row, column), 12) for",
            "low_precision fixed_threshold",  # by which input fails first
        ),
    ],
    "inverse": [
        (PIVOT, "k", "pivoting"),
        (
            PIVOT,
            "next((i for i in range(k, n) if abs(M[i][k]) > 1e-12), k)",
            "pivoting",
        ),
        ("i: abs(M[i][k])", "i: M[i][k]", "pivoting"),
        (
            "M[k], M[p] = M[p], M[k]",
            "M[k][:n], M[p][:n] = M[p][:n], M[k][:n]",
            "pivoting",
        ),
        ("if i != k", "if i > k", "value"),
        ("< 1e-12", "< 1e-3", "fixed_threshold"),
        ("abs(M[p][k]) < 1e-12", "M[p][k] == 0", "zero_pivot_test"),
        ('raise ValueError("singular")', "return A", "value"),
        (AUGMENT, f"{AUGMENT}; A[:] = M", "changed"),
    ],
    "solve": [
        ("matvec(inverse(A), b)", "matvec(A, b)", "not_inverted"),
        ("inverse(A), b", "inverse(transpose(A)), b", "transposed_a"),
    ],
    "design_matrix": [
        ("[1.0] + row", "row + [1.0]", "ones_last"),
        ("[1.0] + row", "row", "no_ones"),
    ],
    "errors": [
        (
            "subtract(matvec(X, theta), y)",
            "subtract(y, matvec(X, theta))",
            "wrong_sign",
        ),
        ("matvec(X, theta)", "matvec(X, [0] + theta[1:])", "no_intercept"),
    ],
    "update": [
        ("scale(-alpha", "scale(alpha", "wrong_sign"),
        ("scale(-alpha", "scale(-1", "no_alpha"),
    ],
    "normalize_features": [
        ("(m - 1)) ** 0.5", "(m - 1))", "variance"),
        ("for row in centred]", "for row in features]", "not_centred"),
        ("[x / s for", "[x / (s + 1e-8) for", "low_precision"),
        (
            "[x / s for x, s in zip(row, sigma)] for row in centred",
            "row for row in features",
            "placeholder",
        ),
        (
            "[x / s for x, s in zip(row, sigma)] for row in centred",
            "x[:1] + [a / s for a, s in zip(z, sigma)][1:] "
            "for x, z in zip(features, centred)",
            "first_column_skipped",
        ),
        ("centred], mu, sigma", "centred], sigma[:], mu[:]", "value"),
    ],
    "cost": [
        ("/ (2 * len(y))", "/ len(y)", "no_half"),
        ("/ (2 * len(y))", "/ 2", "no_mean"),
        ("/ (2 * len(y))", "/ 2 * len(y)", "precedence"),
        ("/ (2 * len(y))", "/ (len(y) + 2)", "value"),
        ("sum(e * e for", "sum(e for", "not_squared"),
        ("sum(e * e for", "sum(0 for", "placeholder"),
        (
            "e in errors(X, y, theta)",
            "e in errors(X, y, [0] + theta[1:])",
            "no_intercept",
        ),
    ],
    "gradient": [
        ("scale(1 / len(y)", "scale(1", "no_mean"),
        ("scale(1 / len(y)", "scale(2 / len(y)", "doubled"),
        ("scale(1 / len(y)", "scale(-1 / len(y)", "wrong_sign"),
    ],
    "gradient_descent": [
        (UPDATE, SEQUENTIAL, "sequential_update"),
        ("range(steps)", "range(steps + 1)", "extra_step"),
        ("range(steps)", "range(1, steps)", "missing_step"),
        ("range(steps)", "range(min(steps, 100))", "early_stop"),
        ("theta), alpha)", "theta), -alpha)", "wrong_sign"),
        (
            f"for _ in range(steps):\n        {UPDATE}",
            "for g in [gradient(X, y, theta)] * steps: theta = update(theta, g, alpha)",
            "stale_gradient",
        ),
    ],
    "normal_equation": [
        (SOLVE, f"X = [row[1:] + row[:1] for row in X]; {SOLVE}", "intercept_last"),
        ("solve(matmul", "matvec(matmul", "not_inverted"),
        (
            SOLVE,
            f"X[:] = [[1.0] + row for row in X]; {SOLVE}",
            "changed",
        ),
    ],
}


def iter_planted_mistakes():
    """Yield each as parameters. The default run has one for each fast function."""
    for name, rows in PLANTED_MISTAKES.items():
        for index, row in enumerate(rows):
            marks = [pytest.mark.slow] if index or name in SOLVERS else []
            yield pytest.param(name, *row, id=f"{name}-{index}", marks=marks)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"), list(iter_planted_mistakes())
)
def test_planted_mistake_is_identified(load_module, name, old, new, expected):
    module = load_module(patch_source(REFERENCE_SUBMISSION, old, new))
    finding = get_only_finding(getattr(module, name))
    assert (finding.mistake_id or finding.fault["type"]) in expected.split()


@pytest.mark.extras
@pytest.mark.parametrize(
    "source",
    [
        "def computeCost(X, y, theta):\n    J = 0\n    return J",
        "def compute_gradient(x, y, w, b):\n    dw = db = 0\n    return dw, db",
        "def normalEqn(X, y): return np.zeros(X.shape[1])",
        "def gradientDescent(X, y, theta, alpha, iters): return theta.copy(), []",
        """
        def featureNormalize(X):
            return X.copy(), np.zeros(X.shape[1]), np.zeros(X.shape[1])
        """,
    ],
)
def test_course_template_placeholder_is_identified(load_module, source):
    finding = get_only_finding(load_module(IMPORT_NUMPY, source))
    assert (finding.verdict, finding.mistake_id) == ("wrong", "placeholder")
    assert "placeholder" in finding.fault["mistake"]


@pytest.mark.extras
def test_missing_axis_is_identified(load_module):
    source = "def featureNormalize(X): return (X - np.mean(X, 0)) / np.std(X)"
    finding = get_only_finding(load_module(IMPORT_NUMPY, source))
    assert finding.mistake_id == "overall_sigma"
