"""How a function is called, and how its result is read."""

import pytest

from pure_lr.checker import check

from .submissions import (
    COST,
    DESCENT,
    IMPORT_NUMPY,
    ONE_VARIABLE,
    REFERENCE_SUBMISSION,
    W_AND_B,
    get_findings,
    get_only_finding,
    get_verdicts,
    make_notebook,
    patch_source,
)

extras = pytest.mark.extras
slow = pytest.mark.slow

# The course's exercises

CLASSIC_EXERCISE = [
    """
def computeCost(X, y, theta):
    m = y.size
    return np.sum((X @ theta - y) ** 2) / (2 * m)
""",
    """
def gradientDescent(X, y, theta, alpha, num_iters):
    J_history = []
    for i in range(num_iters):
        theta -= alpha / len(y) * X.T @ (X @ theta - y)
        J_history.append(computeCost(X, y, theta))
    return theta, J_history
""",
    """
def featureNormalize(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
    return (X - mu) / sigma, mu, sigma
""",
    "def normalEqn(X, y): return np.linalg.pinv(X.T @ X) @ X.T @ y",
]
NEWER_EXERCISE = [
    "import copy, math",
    """
def compute_cost(X, y, w, b):
    return sum((np.dot(X[i], w) + b - y[i]) ** 2 for i in range(len(y))) / (2 * len(y))
""",
    """
def compute_gradient(X, y, w, b):
    m, n = X.shape
    e = X @ w + b - y
    return e.mean(), X.T @ e / m
""",
    """
def gradient_descent(X, y, w_in, b_in, cost_function, gradient_function, alpha, iters):
    w, b, J_history = copy.deepcopy(w_in), b_in, []
    for i in range(iters):
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        J_history.append(cost_function(X, y, w, b))
        if i % math.ceil(iters / 10) == 0:
            print(f"{i:4d}: {J_history[-1]:8.2f}")
    return w, b, J_history
""",
]
SCRIPT = "data = np.loadtxt('absent.txt')\nX, y = data[:, :1], data[:, 1]"


@extras
@pytest.mark.parametrize("is_notebook", [False, True])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (CLASSIC_EXERCISE, ["right"] * 4),
        (NEWER_EXERCISE, ["right"] * 3),
        ([W_AND_B], [ONE_VARIABLE] * 3),
    ],
    ids=["classic", "newer", "newer for one variable"],
)
def test_course_solution_passes_unchanged(write_file, is_notebook, cells, expected):
    path = write_file(IMPORT_NUMPY, SCRIPT, *cells)
    if is_notebook:
        content = make_notebook(f"%matplotlib inline\n{IMPORT_NUMPY}", SCRIPT, *cells)
        path = write_file(content, name="mine.ipynb")
    assert list(get_verdicts(path).values()) == expected


SUPPORTED_CONVENTIONS = {
    "columns": """
        def computeCost(X, y, theta):
            return ((X @ theta - y).T @ (X @ theta - y))[0, 0] / (2 * len(y))
        """,
    "other order and a default": """
        def gradient_descent(theta, features, target, epoch=5, verbose=True, *, lr=1):
            for _ in range(epoch):
                e = features @ theta - target
                theta = theta - lr * features.T @ e / len(e)
            return [theta, epoch]
        """,
    "own random start": """
        def gradientDescent(X, y, alpha, iterations):
            w, b = np.random.randn(X.shape[1]), 0
            for _ in range(iterations):
                e = X @ w + b - y
                w, b = w - alpha * X.T @ e / len(y), b - alpha * e.mean()
            return w, b
        """,
    "w without b": "def cost(X, y, w): return np.mean((X @ w - y) ** 2) / 2",
    "operator on arrays": "def subtract(u, v): return u - v",
}


@extras
@pytest.mark.parametrize("name", SUPPORTED_CONVENTIONS)
def test_supported_convention_is_right(load_module, name):
    module = load_module(IMPORT_NUMPY, SUPPORTED_CONVENTIONS[name])
    assert get_only_finding(module).verdict == "right"


UNSUPPORTED_CONVENTIONS = {
    "y flat, theta a column": """
        def cost(X, y, theta):
            return ((X.dot(theta) - np.transpose([y])) ** 2).sum(axis=0) / (2 * len(y))
        """,
    "theta a row": """
        def gradient(X, y, theta):
            return ((X @ theta.T)[:, 0] - y) @ X / len(y)
        """,
    "X transposed": "def cost(X, y, theta): return np.mean((theta @ X - y) ** 2) / 2",
    "another value first": """
        def gradient(X, y, theta):
            return np.mean((X @ theta - y) ** 2), X.T @ (X @ theta - y) / len(y)
        """,
    "dict": "def normal_equation(X, y): return {'theta': np.linalg.pinv(X) @ y}",
    "after every step": """
        def gradient_descent(X, y, theta, alpha, steps):
            history = [theta]
            for _ in range(steps):
                history.append(history[-1] - alpha * (X @ history[-1] - y) @ X / len(y))
            return history
        """,
}


@extras
@pytest.mark.parametrize("term", UNSUPPORTED_CONVENTIONS)
def test_unsupported_convention_is_not_checked(load_module, term):
    finding = get_only_finding(load_module(IMPORT_NUMPY, UNSUPPORTED_CONVENTIONS[term]))
    assert finding.verdict == "not checked"
    assert term in finding.note
    assert finding.adapter


def test_wrong_b_does_not_change_result_order(load_module):
    source = patch_source(W_AND_B, ")) / len(x)\n    return", "))\n    return")
    finding = get_only_finding(load_module(source).compute_gradient)
    assert finding.verdict == "wrong"
    assert "returns w, b" in finding.convention


# The starter's convention


@pytest.mark.parametrize("defines_design_matrix", [True, False])
def test_design_matrix_makes_starter_convention_binding(
    load_module, defines_design_matrix
):
    source = patch_source(
        COST, "    h =", "    X = [[1.0] + row for row in X]\n    h ="
    )
    if defines_design_matrix:
        source += "def design_matrix(features): raise NotImplementedError"
    finding = get_findings(load_module(source))["computeCost"]
    if defines_design_matrix:
        assert (finding.verdict, finding.mistake_id) == ("wrong", "ones_added_twice")
        assert "design_matrix" in finding.note
    else:
        assert finding.verdict == "right"
        assert finding.convention == "lists, X without the ones"


@slow
def test_starter_cost_that_adds_ones_is_the_only_failure(load_module):
    source = patch_source(
        REFERENCE_SUBMISSION, "e in errors(X, y", "e in errors(design_matrix(X), y"
    )
    verdicts = get_verdicts(load_module(source))
    assert verdicts.pop("cost") == "wrong"
    assert list(verdicts.values()) == ["right"] * 17


# np.matrix and frames

MATRIX_COST = """
def computeCost(X, y, theta):
    return np.sum(np.power(X * theta.T - y, 2)) / (2 * len(X))
"""
FRAME_NORMALIZER = "def featureNormalize(X): return (X - X.mean()) / X.std()"


@extras
@pytest.mark.parametrize(
    ("source", "mention", "input_type"),
    [
        (MATRIX_COST, "theta = np.asmatrix([0, 0])", "matrix"),
        (FRAME_NORMALIZER, "import pandas as pd", "frame"),
    ],
)
def test_optional_container_is_tried_if_named_or_forced(
    write_file, load_module, source, mention, input_type
):
    assert get_only_finding(load_module(IMPORT_NUMPY, source)).verdict == "wrong"
    assert check(load_module(IMPORT_NUMPY, source), inputs=input_type).passed
    assert check(load_module(IMPORT_NUMPY, source, mention)).passed
    path = write_file(IMPORT_NUMPY, source, mention)
    assert get_only_finding(path).verdict == "right"


@extras
def test_elementwise_inverse_is_wrong_without_np_matrix(load_module):
    source = "def normalEqn(X, y): return (X.T @ X) ** -1 @ X.T @ y"
    finding = get_only_finding(load_module(IMPORT_NUMPY, source))
    assert (finding.verdict, finding.mistake_id) == ("wrong", "elementwise")
    assert finding.note is None


@extras
def test_frame_code_without_pandas_import_is_not_checked(load_module):
    source = "def normalEqn(X, y): return np.linalg.pinv(X.values) @ y.values"
    finding = get_only_finding(load_module(IMPORT_NUMPY, source))
    assert finding.verdict == "not checked"
    assert "import pandas" in finding.note
    assert check(load_module(IMPORT_NUMPY, "import pandas", source)).passed


@extras
@pytest.mark.parametrize(
    "result",
    ["float(e.T @ e)", "(np.mat(e).T * np.mat(e))[0, 0]", "np.float(sum(e * e)[0])"],
)
def test_code_for_older_numpy_does_not_fail(load_module, result):
    source = f"""
        def cost(X, y, theta):
            e = X @ theta - y.reshape(-1, 1)
            return {result} / (2 * len(y))
        """
    finding = get_only_finding(load_module(IMPORT_NUMPY, source))
    assert finding.verdict == "right" or "NumPy" in finding.note
    assert finding.fault is None


# One variable


def test_first_feature_only_is_wrong_if_name_has_multi(load_module):
    source = patch_source(COST, "zip(theta, row)", "zip(theta[:2], row)")
    assert get_only_finding(load_module(source)).verdict == ONE_VARIABLE
    module = load_module(patch_source(source, "Cost", "CostMulti"))
    assert get_only_finding(module).verdict == "wrong"


def test_wrong_values_for_two_features_are_wrong(load_module):
    source = patch_source(COST, "zip(theta, row)", "zip(theta, row[:1] + row[:0:-1])")
    finding = get_only_finding(load_module(source))
    assert (finding.verdict, finding.mistake_id) == ("wrong", "one_feature_only")


@extras
def test_accepting_a_vector_does_not_excuse_two_features(load_module):
    source = """
        class Scaled:
            def fit(self, X, y):
                X = np.reshape(X, (len(y), -1))
                mu, sd = X.mean(axis=0), X.std(axis=0)
                w = np.linalg.pinv((X - mu) / sd) @ np.reshape(y, (-1, 1))
                self.w = (w / sd)[:, 0]
                self.b = np.mean(y) - mu @ self.w
            def predict(self, X):
                return np.reshape(X, (len(X), -1)) @ self.w + self.b
        """
    assert get_only_finding(load_module(IMPORT_NUMPY, source)).verdict == "wrong"


@extras
@pytest.mark.parametrize(
    "source",
    [
        "def cost(x, y, theta): return np.mean((theta[0] + theta[1] * x - y) ** 2) / 2",
        """
        def gradient_descent(x, y, theta, alpha, steps):
            for _ in range(steps):
                e = theta[0] + theta[1] * x - y
                theta[0] -= alpha * np.mean(e)
                theta[1] -= alpha * np.mean(e * x)
            return theta
        """,
    ],
)
def test_vector_formula_that_broadcasts_is_right_for_one_variable(load_module, source):
    assert get_only_finding(load_module(IMPORT_NUMPY, source)).verdict == ONE_VARIABLE


@extras
def test_scalar_slope_that_broadcasts_is_not_checked(load_module):
    source = """
        def cost(x, y, w, b):
            return np.mean([(w * x[i] + b - y[i]) ** 2 for i in range(len(y))]) / 2
        """
    finding = get_only_finding(load_module(IMPORT_NUMPY, source))
    assert finding.verdict == "not checked"
    assert "two features" in finding.note


# θ from a descent

WITH_HISTORY = patch_source(
    DESCENT,
    *("    for i in", "    history = []\n    for i in"),
    *("    return theta", "        history.append(sum(e))\n    return theta"),
)
MUTATING_DESCENT = patch_source(WITH_HISTORY, "theta = [t -", "theta[:] = [t -")
THETA_LOCATIONS = {
    "second": patch_source(WITH_HISTORY, "return theta", "return history, theta"),
    "second in a list": patch_source(
        WITH_HISTORY, "return theta", "return [history, theta]"
    ),
    "third": patch_source(WITH_HISTORY, "return theta", "return steps, history, theta"),
    "in place, with a history": patch_source(
        MUTATING_DESCENT, "return theta", "return history"
    ),
    "in place, with no result": patch_source(
        MUTATING_DESCENT, "return theta", "return"
    ),
}


@slow
@pytest.mark.parametrize("name", THETA_LOCATIONS)
def test_theta_is_found_in_result_or_argument(load_module, name):
    assert get_only_finding(load_module(THETA_LOCATIONS[name])).verdict == "right"
    module = load_module(patch_source(THETA_LOCATIONS[name], "t - alpha", "t + alpha"))
    assert get_only_finding(module).mistake_id == "wrong_sign"


@slow
@pytest.mark.parametrize("result", ["history", "None"])
def test_descent_that_loses_theta_is_wrong(load_module, result):
    source = patch_source(WITH_HISTORY, "return theta", f"return {result}")
    assert get_only_finding(load_module(source)).verdict == "wrong"
