"""The suite, run on the textbook and on pure_lr's public functions."""

from types import SimpleNamespace

import pytest

import pure_lr
from pure_lr import textbook
from pure_lr.testing import SPECS, PropertyFailure, collect_properties
from pure_lr.testing.strategies import drop_ones


def run_descent(X, y, theta, alpha, steps):
    options = {"start": theta, "learning_rate": alpha, "steps": steps, "scaling": None}
    return pure_lr.gradient_descent(drop_ones(X), y, **options).theta


def normalize_features(features):
    """standardize does not return μ and σ, so they are the textbook's."""
    _, mu, sigma = textbook.normalize_features(features)
    return pure_lr.standardize(features), mu, sigma


class RunningRegression:
    """Refits one RunningFit, so a row that `remove` leaves behind fails the suite."""

    running_fit = None

    def fit(self, features, y):
        if self.running_fit is None or len(features[0]) != len(self.features[0]):
            self.running_fit = pure_lr.RunningFit()
        else:
            self.remove_previous_rows()
        self.running_fit.add(features, y)
        self.features = features
        self.y = y

    def remove_previous_rows(self):
        self.running_fit.remove(self.features, self.y)

    def predict(self, features):
        return self.running_fit.model().predict(features)


class AccumulatingRegression(RunningRegression):
    def remove_previous_rows(self):
        pass


PUBLIC_FUNCTIONS = SimpleNamespace(
    dot=pure_lr.dot,
    add=pure_lr.add,
    subtract=pure_lr.subtract,
    scale=pure_lr.scale,
    transpose=pure_lr.transpose,
    identity=pure_lr.identity,
    matvec=pure_lr.matvec,
    matmul=pure_lr.matmul,
    inverse=pure_lr.inverse,
    solve=pure_lr.solve,
    design_matrix=pure_lr.design_matrix,
    normalize_features=normalize_features,
    cost=lambda X, y, theta: pure_lr.cost(drop_ones(X), y, theta),
    gradient=lambda X, y, theta: pure_lr.gradient(drop_ones(X), y, theta),
    gradient_descent=run_descent,
    normal_equation=lambda X, y: pure_lr.normal_equation(drop_ones(X), y).theta,
    LinearRegression=RunningRegression,
)


def find_property(implementation, property_id):
    properties = collect_properties(implementation, strict=True)
    return next(prop for prop in properties if str(prop) == property_id)


@pytest.mark.parametrize("prop", collect_properties(textbook), ids=str)
def test_textbook_satisfies_property(prop):
    prop.check()


@pytest.mark.parametrize(
    "prop", collect_properties(PUBLIC_FUNCTIONS, strict=True), ids=str
)
def test_public_functions_satisfy_strict_property(prop):
    prop.check()


def test_descent_bound_allows_centred_targets():
    """gradient_descent holds θ₀ − mean(y), so a tiny θ₀ has the rounding error of y."""
    arguments = [[1.0, -2.0], [1.0, 2.0]], [0.0, 1.0], [0.0, 0.0], 1e-9, 1
    spec = SPECS["gradient_descent"]
    assert spec.compare(arguments, run_descent(*arguments)) is None
    assert spec.compare(arguments, [0.0, 1e-9]).index == (0,)


def test_textbook_normal_equation_is_not_backward_stable():
    """It forms XᵀX in floats."""
    namespace = SimpleNamespace(normal_equation=textbook.normal_equation)
    with pytest.raises(PropertyFailure):
        find_property(namespace, "normal_equation-is_backward_stable").check()


def test_running_fit_without_remove_fails_refit_property():
    namespace = SimpleNamespace(LinearRegression=AccumulatingRegression)
    find_property(namespace, "model-matches_reference").check()
    with pytest.raises(PropertyFailure) as caught:
        find_property(namespace, "model-discards_previous_fit").check()
    assert caught.value.kind == "value"
    assert len(caught.value.arguments["previous_fits"]) == 1
