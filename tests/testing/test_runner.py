"""What Property.check raises, and which settings it obeys."""

import pickle
from dataclasses import replace
from itertools import count
from math import inf, nan
from time import sleep
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings

from pure_lr import textbook
from pure_lr.testing import PropertyFailure, collect_properties
from pure_lr.testing.runner import UnsupportedInput


def get_property(property_name="matches_reference", **functions):
    properties = collect_properties(SimpleNamespace(**functions))
    return next(prop for prop in properties if prop.name == property_name)


def get_failure(property_name="matches_reference", **functions):
    with pytest.raises(PropertyFailure) as caught:
        get_property(property_name, **functions).check()
    assert caught.value.property_name == property_name
    return caught.value


def test_check_reports_call_expected_actual_and_tolerance():
    failure = get_failure(subtract=textbook.add)
    assert isinstance(failure, AssertionError)
    assert (failure.kind, failure.function_name) == ("value", "subtract")
    assert failure.arguments == {"u": [1, 2, 3], "v": [4, 5, 7]}
    assert failure.expected == [-3, -3, -4]
    assert failure.actual == [5, 7, 10]
    assert 0 < failure.tolerance < 1e-14
    assert "subtract(u=[1.0, 2.0, 3.0], v=[4.0, 5.0, 7.0])" in str(failure)
    assert "expected: [-3.0, -3.0, -4.0]" in str(failure)
    assert "actual: [5.0, 7.0, 10.0]" in str(failure)
    assert f"tolerance: {failure.tolerance:.3g}" in str(failure)


def test_failure_survives_pickling():
    failure = get_failure(subtract=textbook.add)
    assert vars(pickle.loads(pickle.dumps(failure))) == vars(failure)


@pytest.mark.parametrize("entry", [nan, inf, -inf, 10**400], ids=range(4))
@pytest.mark.parametrize("name", ["matches_reference", "has_orthogonal_residual"])
def test_check_rejects_nonfinite_or_huge_result(name, entry):
    failure = get_failure(name, normal_equation=lambda X, y: [entry] * len(X[0]))
    assert failure.index == (0,)
    assert "first wrong entry: [0]" in str(failure)


@pytest.mark.parametrize(
    ("result", "description"),
    [
        (None, "None"),
        (1.0, "number"),
        ([], "vector of length 0"),
        ([[5.0], [7.0], [10.0]], "3 x 1 matrix"),
        ([5.0, [7.0], 10.0], "ragged"),
        (["5", "7", "10"], "non-numeric"),
        ([5j, 7j, 10j], "non-numeric"),
        (iter([5.0, 7.0, 10.0]), "list_iterator"),
    ],
)
def test_check_rejects_wrong_shape(result, description):
    failure = get_failure(add=lambda u, v: result)
    assert failure.kind == "shape"
    assert failure.expected == [5, 7, 10]
    assert description in failure.reason


@pytest.mark.parametrize("count", [1, 2])
def test_check_requires_mu_and_sigma(count):
    def normalize(features):
        return textbook.normalize_features(features)[:count]

    failure = get_failure(normalize_features=normalize)
    assert failure.kind == "shape"
    assert "3 values" in failure.reason


@pytest.mark.parametrize("error", [ZeroDivisionError("no rows"), NotImplementedError()])
def test_check_wraps_exception(error):
    def dot(u, v):
        raise error

    failure = get_failure(dot=dot)
    assert failure.kind == "exception"
    assert failure.__cause__ is error
    assert failure.expected == 35
    assert type(error).__name__ in str(failure)


def test_check_propagates_keyboard_interrupt():
    def dot(u, v):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        get_property(dot=dot).check()


def test_check_raises_one_failure_for_several_faults():
    def scale(c, v):
        if len(v) == 1:
            raise IndexError
        return textbook.scale(c, v[:3])

    with pytest.raises(PropertyFailure):
        get_property(scale=scale).check(settings(report_multiple_bugs=True))


def test_check_reports_failure_that_does_not_repeat():
    call_numbers = count()

    def dot(u, v):
        return nan if next(call_numbers) == 10 else textbook.dot(u, v)

    assert get_failure(dot=dot).kind == "value"


def test_check_fails_if_every_input_is_skipped():
    def dot(u, v):
        raise UnsupportedInput

    assert get_failure(dot=dot).kind == "no_input"


def test_check_fails_if_settings_leave_no_input():
    prop = get_property("is_associative", matmul=textbook.matmul)
    with pytest.raises(PropertyFailure) as caught:
        prop.check(settings(phases=[Phase.explicit]))
    assert caught.value.kind == "no_input"


@pytest.mark.parametrize("max_examples", [3, 20])
def test_check_uses_active_profile(max_examples):
    calls = []

    def dot(u, v):
        calls.append((u, v))
        return textbook.dot(u, v)

    prop = replace(get_property(dot=dot), cases=(), large_cases=())
    settings.register_profile("temporary", settings(), max_examples=max_examples)
    settings.load_profile("temporary")
    try:
        prop.check()
    finally:
        settings.load_profile("pure_lr")
    assert len(calls) == max_examples


def test_check_ignores_deadline():
    def identity(n):
        sleep(0.005)
        return textbook.identity(n)

    prop = replace(get_property(identity=identity), large_cases=())
    prop.check(settings(deadline=1))


def test_preserves_arguments_names_modified_parameter():
    def add(u, v):
        v[:] = textbook.add(u, v)
        return v

    get_property(add=add).check()
    failure = get_failure("preserves_arguments", add=add)
    assert (failure.kind, failure.parameter) == ("mutation", "v")
    assert failure.arguments["v"] == failure.expected == [4, 5, 7]
    assert failure.actual == [5, 7, 10]


def test_preserves_arguments_allows_descent_to_update_theta():
    def descend(X, y, theta, alpha, steps):
        theta[:] = textbook.gradient_descent(X, y, theta, alpha, steps)
        return theta

    get_property("preserves_arguments", gradient_descent=descend).check()


def test_rejects_singular_matrix_fails_without_exception():
    def invert(A):
        return textbook.identity(len(A))

    assert get_failure("rejects_singular_matrix", inverse=invert).kind == "no_exception"


def test_rejects_singular_matrix_requires_value_error():
    failure = get_failure("rejects_singular_matrix", inverse=lambda A: [[1 / A[0][0]]])
    assert isinstance(failure.__cause__, ZeroDivisionError)
    assert "ValueError" in failure.reason


def multiply_with_offset(A, B):
    return [[entry + 1 for entry in row] for row in textbook.matmul(A, B)]


def normalize_returning_variance(features):
    Z, mu, sigma = textbook.normalize_features(features)
    return Z, mu, [s * s for s in sigma]


def fit_half_of_y(X, y):
    return textbook.normal_equation(X, textbook.scale(0.5, y))


@pytest.mark.parametrize(
    ("property_name", "faulty_functions"),
    [
        ("is_associative", {"matmul": multiply_with_offset}),
        ("is_distributive", {"matmul": multiply_with_offset}),
        ("has_identity_element", {"matmul": multiply_with_offset}),
        (
            "transposes_in_reverse_order",
            {"transpose": lambda A: textbook.transpose(A)[::-1]},
        ),
        ("multiplies_to_identity", {"inverse": lambda A: A}),
        (
            "returns_its_statistics",
            {"normalize_features": normalize_returning_variance},
        ),
        ("is_derivative_of_cost", {"cost": lambda *point: 2 * textbook.cost(*point)}),
        ("converges_to_minimum", {"gradient_descent": lambda X, y, theta, *_: theta}),
        ("agrees_with_normal_equation", {"normal_equation": fit_half_of_y}),
        ("has_orthogonal_residual", {"normal_equation": fit_half_of_y}),
    ],
)
def test_theorem_fails_for_faulty_function(property_name, faulty_functions):
    prop = get_property(property_name, **{**vars(textbook), **faulty_functions})
    with pytest.raises(PropertyFailure) as caught:
        prop.check(
            settings(max_examples=300, phases=[Phase.generate], derandomize=True)
        )
    assert caught.value.kind == "relation"
    assert caught.value.function_name == prop.function_name
    assert list(caught.value.arguments) == prop.parameters
    assert str(caught.value).isascii()
