"""Which functions and classes are judged, and as which kind."""

import ast

import pytest

from pure_lr.checker import check
from pure_lr.checker.kinds import find_kind, find_role
from pure_lr.checker.syntax import detect_input_types

from .submissions import (
    COST,
    DIRECT_CLASS,
    DOT,
    get_only_finding,
    get_verdicts,
    patch_source,
)

FUNCTION_NAMES = {
    "cost": "computecost compute_cost computeCostMulti costFunction cost_adapter_2",
    "gradient_descent": "GradientDescentMulti multi_gradient_descent grad_descent",
    "normal_equation": "normalEqn normal_eqn computeNormalEquations",
    "normalize_features": "featureNormalize zscore_normalize_features",
    "matmul": "multiply matrixMultiply mat_mul multiply_matrix",
}


@pytest.mark.parametrize("kind", FUNCTION_NAMES)
def test_find_kind_ignores_case_underscores_and_affixes(kind):
    assert {find_kind(name).name for name in FUNCTION_NAMES[kind].split()} == {kind}


def test_find_role_knows_aliases():
    names = ["epoch", "initial_w", "initialB", "tolerance", "momentum"]
    assert list(map(find_role, names)) == ["steps", "w", "b", "tol", None]


def test_ambiguous_name_needs_starter_parameters(load_module):
    report = check(
        load_module("def scale(X, low): return X", "def add(u, v): return u")
    )
    assert report.not_judged == ["scale"]
    assert report.verdicts["add"] == "wrong"


def test_unrecognised_definitions_are_listed_and_counted(load_module):
    report = check(load_module(DOT, "def plot(): pass", "class SGD:\n    step = 1"))
    assert report.passed
    assert "Not judged: plot, SGD" in str(report)
    assert str(report).splitlines()[-1] == "1 right, 2 not judged."


def test_function_of_any_name_is_judged_as_the_required_kind(load_module):
    function = load_module(patch_source(COST, "computeCost", "mine")).mine
    assert check(function).not_judged == ["mine"]
    assert check(function, require=["cost"]).passed


def test_train_counts_as_fit(load_module):
    module = load_module(patch_source(DIRECT_CLASS, "def fit", "def train"))
    assert get_only_finding(module).verdict == "right"


ZERO_PREDICTIONS = "    def predict(self, X): return [0.0] * len(X)"


@pytest.mark.parametrize(
    "name", ["Ridge", "LogisticRegression", "MyPolynomial", "kNN_classifier"]
)
def test_other_model_is_not_judged_unless_required(load_module, name):
    module = load_module(DIRECT_CLASS, f"class {name}(Direct):\n{ZERO_PREDICTIONS}")
    assert check(getattr(module, name)).not_judged == [name]
    assert check(getattr(module, name), require=["model"]).verdicts["model"] == "wrong"


@pytest.mark.slow
@pytest.mark.parametrize(
    "base",
    [
        "class Base:\n    def fit(self, X, y): self.solve(X, y)",
        "class Base:\n    def fit(self, X, y): raise NotImplementedError",
        "class Base(abc.ABC):\n    @abc.abstractmethod\n    def fit(self, X, y): 1 / 0",
    ],
)
def test_failing_base_class_is_not_judged(load_module, base):
    subclass = patch_source(DIRECT_CLASS, "class Direct", "class Linear(Base)")
    ridge = "class Ridge(Base): pass"
    report = check(
        load_module("import abc", f"{base}\n{ZERO_PREDICTIONS}", subclass, ridge)
    )
    assert report.passed
    assert sorted(report.not_judged) == ["Base", "Ridge"]


def test_wrong_subclass_is_judged_beside_right_base(load_module):
    module = load_module(DIRECT_CLASS, f"class Zero(Direct):\n{ZERO_PREDICTIONS}")
    assert get_verdicts(module) == {"Direct": "right", "Zero": "wrong"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import numpy as np\nX = np.matrix(X)", ["matrix"]),
        ("import numpy\ndef f(X): return numpy.asmatrix(X)", ["matrix"]),
        ("from numpy import mat", ["matrix"]),
        ("from numpy import *\nX = mat(X)", ["matrix"]),
        ("from numpy import *\nmatrix = array(X)", []),
        ("import numpy as np\nself.matrix = 'np.matrix'  # np.mat", []),
        ("import numpy as np\nnp.linalg.matrix_rank(X)", []),
        ("def f():\n    from pandas import read_csv", ["frame"]),
        ("pandas = 'import pandas'", []),
    ],
)
def test_detect_input_types_reads_code_only(source, expected):
    assert detect_input_types([ast.parse(source)]) == expected


def test_check_rejects_invalid_arguments():
    with pytest.raises(ValueError, match="require cannot be costs"):
        check(sum, require=["costs"])
    with pytest.raises(ValueError, match="inputs cannot be tensor"):
        check(sum, inputs="tensor")
    with pytest.raises(TypeError, match="not a function"):
        check(3)
