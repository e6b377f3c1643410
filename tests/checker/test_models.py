"""A class is judged by its predictions."""

import pytest

from pure_lr.checker import check

from .submissions import (
    DESCENT_CLASS,
    DIRECT_CLASS,
    IMPORT_NUMPY,
    ONE_VARIABLE,
    get_only_finding,
    patch_source,
)

extras = pytest.mark.extras
slow = pytest.mark.slow
CONVERGENCE_TEST = "* db\n            if max(map(abs, [db, *dw])) < self.tol: break\n"
SUMMED_GRADIENT = ("x)) / len(y)", "x))", "sum(e) / len(y)", "sum(e)")


@slow
def test_constructor_is_given_rate_and_steps(load_module):
    finding = get_only_finding(load_module(DESCENT_CLASS))
    assert (finding.kind, finding.verdict) == ("model", "right")
    assert "lr=0.1, n_iters=400" in finding.convention


CORRECT_VARIANTS = {
    "summed gradient": SUMMED_GRADIENT,
    "doubled gradient": ("[h - target for", "[2 * (h - target) for"),
    "halved gradient": ("[h - target for", "[(h - target) / 2 for"),
    "tolerance": (
        *("n_iters=10):", "n_iters=10, tolerance=1e-3):\n        self.tol = tolerance"),
        *("* db\n", CONVERGENCE_TEST),
    ),
    "n_features": (
        *("n_iters=10):", "n_iters=10, n_features=3):\n        self.n = n_features"),
        *("len(X[0])", "self.n"),
    ),
    "alpha as a penalty": (
        *(
            "self, lr=1e-5, n_iters=10):",
            "self, alpha=0, lr=1, n_iters=10):\n        self.a = alpha",
        ),
        *("self.lr * d for", "self.lr * (d + self.a * w) for"),
    ),
    "rate only": (", n_iters=10", "", "= lr, n_iters", "= lr, 500"),
}


@slow
@pytest.mark.parametrize("name", CORRECT_VARIANTS)
def test_correct_descent_is_right(load_module, name):
    module = load_module(patch_source(DESCENT_CLASS, *CORRECT_VARIANTS[name]))
    assert get_only_finding(module).verdict == "right"


WRONG_VARIANTS = {
    "sign": ("self.bias -=", "self.bias +="),
    "constant bias": ("sum(e) / len(y)", "0"),
    "penalty": ("self.lr * d for", "self.lr * (d + w / 100) for"),
    "first example": ("db = sum(e)", "db = sum(e[1:])"),
    "one step": ("self.lr * db\n", "self.lr * db\n            return\n"),
    "two features": ("zip(self.w, dw)", "zip(self.w, dw[::-1])"),
    "many examples": ("        for _", "        X, y = X[:99], y[:99]\n        for _"),
}


@slow
@pytest.mark.parametrize("name", WRONG_VARIANTS)
def test_wrong_descent_is_wrong(load_module, name):
    module = load_module(patch_source(DESCENT_CLASS, *WRONG_VARIANTS[name]))
    assert get_only_finding(module).verdict == "wrong"


UNCONVERGED_VARIANTS = {
    "fixed tolerance": ("* db\n", CONVERGENCE_TEST.replace("self.tol", "1e-3")),
    "fixed settings": (", lr=1e-5, n_iters=10", "", "= lr, n_iters", "= 1e-5, 10"),
    "ignored settings": ("= lr, n_iters", "= 1e-3, 50"),
    "unstable for many examples": (
        *(", lr=1e-5, n_iters=10", "", "= lr, n_iters", "= 0.05, 200"),
        *SUMMED_GRADIENT,
    ),
    "infinite without its tolerance": (
        *("n_iters=10):", "n_iters=10, tol=1e-3):\n        self.tol = tol"),
        *("for _ in range(self.n_iters)", "while True"),
        *("* db\n", CONVERGENCE_TEST),
    ),
    "rejected tolerance": (
        "n_iters=10):",
        "n_iters=10, tol=1):\n        assert tol > 0",
    ),
}


@slow
@pytest.mark.parametrize("name", UNCONVERGED_VARIANTS)
def test_unconverged_descent_is_not_checked(load_module, name):
    module = load_module(patch_source(DESCENT_CLASS, *UNCONVERGED_VARIANTS[name]))
    finding = get_only_finding(module)
    assert finding.verdict == "not checked"
    assert finding.adapter


@extras
def test_mini_batch_descent_is_not_checked(load_module):
    source = """
        class MiniBatch:
            def __init__(self, lr, epochs):
                self.lr, self.epochs = lr, epochs
            def fit(self, X, y):
                X, self.theta = np.c_[np.ones(len(X)), X], np.zeros(X.shape[1] + 1)
                for _ in range(self.epochs):
                    for i in range(0, len(y), 32):
                        A, b = X[i : i + 32], y[i : i + 32]
                        self.theta -= self.lr * (A @ self.theta - b) @ A / len(b)
            def predict(self, X):
                return self.theta[0] + X @ self.theta[1:]
        """
    assert get_only_finding(load_module(IMPORT_NUMPY, source)).verdict == "not checked"


@slow
def test_instance_keeps_its_settings(load_module):
    module = load_module(DESCENT_CLASS)
    assert check(module.Line(0.1, 500)).passed
    assert get_only_finding(module.Line()).verdict == "wrong"


def test_module_class_and_instance_get_same_finding(load_module):
    module = load_module(DIRECT_CLASS)
    finding = get_only_finding(module)
    assert finding.verdict == "right"
    assert get_only_finding(module.Direct) == finding
    assert get_only_finding(module.Direct()) == finding


def test_lone_alpha_keeps_its_default_if_that_is_better(load_module):
    source = patch_source(
        DIRECT_CLASS,
        *(
            "    def fit",
            "    def __init__(self, alpha=0): self.a = alpha\n    def fit",
        ),
        *("(X), y)", "(X), tb.scale(1 - self.a, y))"),
    )
    assert get_only_finding(load_module(source)).verdict == "right"


def test_class_for_a_vector_is_right_for_one_variable(load_module):
    source = DIRECT_CLASS.replace("matrix(X)", "matrix([[float(x)] for x in X])")
    assert get_only_finding(load_module(source)).verdict == ONE_VARIABLE


def test_second_fit_must_discard_first(load_module):
    source = patch_source(
        DIRECT_CLASS,
        "        self.theta = tb",
        "        X, y = self.data = self.data[0] + X, self.data[1] + y\n"
        "        self.theta = tb",
        *("class Direct:", "class Direct:\n    data = [], []"),
    )
    assert "second fit" in get_only_finding(load_module(source)).fault["problem"]


@pytest.mark.parametrize(
    ("line", "term"),
    [("        return self", "argument X,"), ("        return tb", "X of predict")],
)
def test_modifying_data_is_a_fault(load_module, line, term):
    mutation = f"        X.append(X[0]); X = X[:-1]\n{line}"
    fault = get_only_finding(
        load_module(patch_source(DIRECT_CLASS, line, mutation))
    ).fault
    assert fault["type"] == "changed"
    assert term in fault["problem"]


def test_class_is_given_features_without_ones(load_module):
    source = DIRECT_CLASS.replace("tb.design_matrix(X)", "X")
    assert get_only_finding(load_module(source)).mistake_id == "no_ones"


def test_empty_class_is_not_written(load_module):
    source = "class M:\n    def fit(self, X, y): pass\n    def predict(self, X): ..."
    assert get_only_finding(load_module(source)).verdict == "not written"


@slow
def test_infinite_fit_crashes(load_module):
    source = patch_source(DIRECT_CLASS, "return self", "while True: X = X")
    assert get_only_finding(load_module(source)).fault["type"] == "endless"


@extras
@pytest.mark.parametrize("copy", ["X = X.copy()", "pass"])
def test_frame_may_gain_a_column(load_module, copy):
    source = f"""
        class Regression:
            def fit(self, X, y):
                {copy}
                X.insert(0, "one", 1.0)
                self.theta = np.linalg.lstsq(X.values, y.values, rcond=None)[0]
            def predict(self, X):
                return self.theta[0] + X.values @ self.theta[1:]
        """
    assert get_only_finding(load_module(IMPORT_NUMPY, source)).verdict == "not checked"
    assert check(load_module(IMPORT_NUMPY, "import pandas", source)).passed


@extras
def test_installed_class_is_found_by_name():
    assert check("sklearn.linear_model:LinearRegression").passed
    report = check("sklearn.linear_model:Ridge", require=["model"])
    assert not report.passed
    assert report.functions[0].name == "Ridge"
