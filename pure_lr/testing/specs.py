"""One FunctionSpec for each function that the suite tests."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from . import cases, error_bounds, reference, strategies
from .arrays import Shape
from .assertions import PropertyFailure, find_mismatch
from .cases import Arguments
from .reference import Array
from .strategies import conformable_arrays, drop_ones, magnitudes, scale_array


@dataclass(frozen=True)
class FunctionSpec:
    """What a function must compute, and the inputs on which it is tested.

    `reference`, `error_bound` and `result_shape` take the function's own arguments.
    """

    name: str
    parameters: tuple[str, ...]
    formula: str
    reference: Callable[..., Array]
    error_bound: Callable[..., float]
    result_shape: Callable[..., Shape]
    strategy: SearchStrategy[Arguments]
    generate_large_cases: Callable[[bool], Iterable[Arguments]]  # takes `strict`
    cases: Sequence[Arguments]  # with one feature, or with square matrices
    multivariate_cases: Sequence[Arguments] = ()  # with more, or not square
    edge_cases: Sequence[Arguments] = ()  # with extreme magnitudes or small pivots
    alternative_reference: Callable[..., Array] | None = None  # also accepted
    # If the function returns a tuple, the shapes of the values after the first. The
    # other fields describe the first value.
    extra_result_shapes: Callable[..., list[Shape]] | None = None
    mutable_parameters: tuple[str, ...] = ()  # may be updated in place
    is_slow: bool = False  # one call may take thousands of iterations

    def compare(self, arguments: Arguments, actual: object) -> PropertyFailure | None:
        """Return the failure if `actual` is a wrong result for `arguments`."""
        tolerance = self.error_bound(*arguments)
        failure = find_mismatch(actual, self.reference(*arguments), atol=tolerance)
        if failure is None:
            return None
        if self.alternative_reference:
            alternative = self.alternative_reference(*arguments)
            if find_mismatch(actual, alternative, atol=tolerance) is None:
                return None
        if failure.kind == "value":
            failure.reason = f"the result of {self.name} is not {self.formula}"
        return self.attach_call(failure, arguments)

    def assert_correct(self, arguments: Arguments, actual: object) -> None:
        """Raise PropertyFailure if `actual` is a wrong result for `arguments`."""
        failure = self.compare(arguments, actual)
        if failure:
            raise failure

    def attach_call(
        self, failure: PropertyFailure, arguments: Arguments
    ) -> PropertyFailure:
        """Record in `failure` that it comes from this function, and return it."""
        failure.function_name = self.name
        failure.arguments = dict(zip(self.parameters, arguments))
        return failure


# Strategies for whole argument lists

LEARNING_RATES = st.sampled_from([1 / 32, 0.01, 1e-9])
VECTOR_PAIRS = conformable_arrays("n", "n", scales=magnitudes())
MATRICES = conformable_arrays("mn", scales=magnitudes())
COST_ARGUMENTS = strategies.cost_arguments(scales=magnitudes())


@st.composite
def scale_arguments(draw: DrawFn) -> Arguments:
    (v,) = draw(conformable_arrays("n", scales=magnitudes()))
    return draw(strategies.numbers()), v


@st.composite
def inverse_arguments(draw: DrawFn) -> Arguments:
    # The smallest factor leaves room for the usual test of a pivot against 1e-12.
    factor = draw(st.sampled_from([1.0, 1e-4, 1e-7, 1e9, 1e30]))
    return (scale_array(factor, draw(strategies.invertible_matrices())),)


@st.composite
def update_arguments(draw: DrawFn) -> Arguments:
    return (*draw(VECTOR_PAIRS), draw(LEARNING_RATES))


@st.composite
def descent_arguments(draw: DrawFn) -> Arguments:
    X, y, theta = draw(strategies.descent_problems())
    return X, y, theta, draw(LEARNING_RATES), draw(st.integers(1, 12))


@st.composite
def normal_equation_arguments(draw: DrawFn) -> Arguments:
    X, y = draw(strategies.training_sets())
    return X, scale_array(draw(magnitudes()), y)


@st.composite
def model_arguments(draw: DrawFn) -> Arguments:
    features = draw(st.sampled_from(cases.WELL_SCALED_FEATURES))
    y = draw(strategies.nonconstant_vectors(len(features)))
    new_features = draw(strategies.matrices(4, len(features[0]), strategies.numbers(2)))
    return features, y, new_features, []


_SPECS = [
    FunctionSpec(
        name="dot",
        parameters=("u", "v"),
        formula="the sum of u[i] * v[i]",
        reference=reference.dot,
        error_bound=error_bounds.product,
        result_shape=lambda u, v: (),
        strategy=VECTOR_PAIRS,
        generate_large_cases=cases.generate_vector_pairs,
        cases=cases.VECTOR_PAIRS,
        edge_cases=[([1e-30] * 2, [1e-30] * 2), ([1e30] * 2, [1e30] * 2)],
    ),
    FunctionSpec(
        name="add",
        parameters=("u", "v"),
        formula="u[i] + v[i] for each i",
        reference=reference.add,
        error_bound=error_bounds.add,
        result_shape=lambda u, v: (len(u),),
        strategy=VECTOR_PAIRS,
        generate_large_cases=cases.generate_vector_pairs,
        cases=cases.VECTOR_PAIRS,
    ),
    FunctionSpec(
        name="subtract",
        parameters=("u", "v"),
        formula="u[i] - v[i] for each i",
        reference=reference.subtract,
        error_bound=error_bounds.add,
        result_shape=lambda u, v: (len(u),),
        strategy=VECTOR_PAIRS,
        generate_large_cases=cases.generate_vector_pairs,
        cases=cases.VECTOR_PAIRS,
    ),
    FunctionSpec(
        name="scale",
        parameters=("c", "v"),
        formula="c * v[i] for each i",
        reference=reference.scale,
        error_bound=error_bounds.scale,
        result_shape=lambda c, v: (len(v),),
        strategy=scale_arguments(),
        generate_large_cases=cases.generate_scale_cases,
        cases=[(3.0, cases.V), (-0.5, [2.0, -3.0])],
    ),
    FunctionSpec(
        name="transpose",
        parameters=("A",),
        formula="the matrix whose rows are the columns of A",
        reference=reference.transpose,
        error_bound=lambda A: 0.0,
        result_shape=lambda A: (len(A[0]), len(A)),
        strategy=MATRICES,
        generate_large_cases=cases.generate_matrices,
        cases=[(cases.SQUARE_2,), (cases.SQUARE_3,)],
        multivariate_cases=[(cases.WIDE,), (cases.TALL,)],
    ),
    FunctionSpec(
        name="identity",
        parameters=("n",),
        formula="the n x n matrix with 1 where i = j, and 0 elsewhere",
        reference=reference.identity,
        error_bound=lambda n: 0.0,
        result_shape=lambda n: (n, n),
        strategy=st.tuples(strategies.dimensions()),
        generate_large_cases=cases.generate_identity_cases,
        cases=[(2,), (3,)],
    ),
    FunctionSpec(
        name="matvec",
        parameters=("A", "v"),
        formula="the vector whose entry i is (row i of A) . v",
        reference=reference.matvec,
        error_bound=error_bounds.product,
        result_shape=lambda A, v: (len(A),),
        strategy=conformable_arrays("mn", "n", scales=magnitudes()),
        generate_large_cases=cases.generate_matvec_cases,
        cases=[(cases.SQUARE_2, cases.VECTOR_2), (cases.SQUARE_3, cases.VECTOR_3)],
        multivariate_cases=[(cases.WIDE, cases.VECTOR_3), (cases.TALL, cases.VECTOR_2)],
    ),
    FunctionSpec(
        name="matmul",
        parameters=("A", "B"),
        formula="the matrix whose entry i, j is (row i of A) . (column j of B)",
        reference=reference.matmul,
        error_bound=error_bounds.product,
        result_shape=lambda A, B: (len(A), len(B[0])),
        strategy=conformable_arrays("nn", "nn", scales=magnitudes())
        | conformable_arrays("mn", "np", scales=magnitudes()),
        generate_large_cases=cases.generate_matmul_cases,
        cases=[
            (cases.SQUARE_2, cases.OTHER_SQUARE_2),
            (cases.SQUARE_3, cases.SQUARE_3[::-1]),
        ],
        multivariate_cases=[
            (cases.WIDE, cases.TALL),
            (cases.TALL, cases.SQUARE_2),
            (cases.SQUARE_2, cases.WIDE),
        ],
    ),
    FunctionSpec(
        name="inverse",
        parameters=("A",),
        formula="the matrix whose product with A is the identity",
        reference=reference.inverse,
        error_bound=error_bounds.inverse,
        result_shape=lambda A: (len(A), len(A)),
        strategy=inverse_arguments(),
        generate_large_cases=cases.generate_invertible_matrices,
        cases=[(cases.SQUARE_2,), (cases.SQUARE_3,)],
        edge_cases=[(A,) for A in cases.SMALL_PIVOT_MATRICES],
    ),
    FunctionSpec(
        name="solve",
        parameters=("A", "b"),
        formula="the x for which Ax = b",
        reference=reference.solve,
        error_bound=error_bounds.solve,
        result_shape=lambda A, b: (len(b),),
        strategy=strategies.linear_systems(),
        generate_large_cases=cases.generate_linear_systems,
        cases=[(cases.SQUARE_2, cases.VECTOR_2), (cases.SQUARE_3, cases.VECTOR_3)],
        edge_cases=[(A, [1.0, 2.0]) for A in cases.SMALL_PIVOT_MATRICES],
    ),
    FunctionSpec(
        name="design_matrix",
        parameters=("features",),
        formula="each row of features with a 1 put first",
        reference=reference.design_matrix,
        error_bound=lambda features: 0.0,
        result_shape=lambda features: (len(features), len(features[0]) + 1),
        strategy=MATRICES,
        generate_large_cases=cases.generate_feature_matrices,
        cases=[(drop_ones(X),) for X, _, _ in cases.UNIVARIATE_PROBLEMS],
        multivariate_cases=[(drop_ones(X),) for X, _, _ in cases.MULTIVARIATE_PROBLEMS],
    ),
    FunctionSpec(
        name="normalize_features",
        parameters=("features",),
        formula="(x - mu) / sigma, with a mu and a sigma for each column",
        reference=reference.standardize,
        alternative_reference=partial(reference.standardize, ddof=0),
        error_bound=error_bounds.standardize,
        result_shape=lambda features: (len(features), len(features[0])),
        extra_result_shapes=lambda features: [(len(features[0]),)] * 2,
        strategy=st.tuples(strategies.feature_matrices()),
        generate_large_cases=cases.generate_feature_matrices,
        cases=[(drop_ones(X),) for X, _, _ in cases.UNIVARIATE_PROBLEMS],
        multivariate_cases=[(drop_ones(X),) for X, _, _ in cases.MULTIVARIATE_PROBLEMS],
    ),
    FunctionSpec(
        name="errors",
        parameters=("X", "y", "theta"),
        formula="h(x) - y for each example",
        reference=reference.errors,
        error_bound=error_bounds.errors,
        result_shape=lambda X, y, theta: (len(y),),
        strategy=COST_ARGUMENTS,
        generate_large_cases=cases.generate_cost_cases,
        cases=cases.UNIVARIATE_PROBLEMS,
        multivariate_cases=cases.MULTIVARIATE_PROBLEMS,
    ),
    FunctionSpec(
        name="cost",
        parameters=("X", "y", "theta"),
        formula="sum((h(x) - y)^2) / 2m",
        reference=reference.cost,
        error_bound=error_bounds.cost,
        result_shape=lambda X, y, theta: (),
        strategy=COST_ARGUMENTS,
        generate_large_cases=cases.generate_cost_cases,
        cases=cases.UNIVARIATE_PROBLEMS,
        multivariate_cases=cases.MULTIVARIATE_PROBLEMS,
    ),
    FunctionSpec(
        name="gradient",
        parameters=("X", "y", "theta"),
        formula="sum((h(x) - y) * x[j]) / m for each j, where x[0] = 1",
        reference=reference.gradient,
        error_bound=error_bounds.gradient,
        result_shape=lambda X, y, theta: (len(theta),),
        strategy=COST_ARGUMENTS,
        generate_large_cases=cases.generate_cost_cases,
        cases=cases.UNIVARIATE_PROBLEMS,
        multivariate_cases=cases.MULTIVARIATE_PROBLEMS,
    ),
    FunctionSpec(
        name="update",
        parameters=("theta", "grad", "alpha"),
        formula="theta[j] - alpha * grad[j] for each j",
        reference=reference.update,
        error_bound=error_bounds.update,
        result_shape=lambda theta, grad, alpha: (len(theta),),
        strategy=update_arguments(),
        generate_large_cases=cases.generate_update_cases,
        cases=[(theta, grad, 0.25) for theta, grad in cases.VECTOR_PAIRS],
    ),
    FunctionSpec(
        name="gradient_descent",
        parameters=("X", "y", "theta", "alpha", "steps"),
        formula="what theta := theta - alpha * gradient gives, in that many steps",
        reference=reference.gradient_descent,
        error_bound=error_bounds.gradient_descent,
        result_shape=lambda X, y, theta, alpha, steps: (len(theta),),
        strategy=descent_arguments(),
        generate_large_cases=cases.generate_descent_cases,
        # The long descents have so small an α that θ is still moving at the end.
        cases=[
            (*cases.UNIVARIATE_PROBLEMS[0], 1 / 8, 1),
            (*cases.UNIVARIATE_PROBLEMS[0], 1 / 8, 2),
            (*cases.UNIVARIATE_PROBLEMS[0], 1 / 256, 100),
            (*cases.UNIVARIATE_PROBLEMS[1], 1 / 512, 200),
        ],
        multivariate_cases=[(*cases.MULTIVARIATE_PROBLEMS[0], 1 / 256, 100)],
        mutable_parameters=("theta",),
    ),
    FunctionSpec(
        name="normal_equation",
        parameters=("X", "y"),
        formula="inverse(X'X) X'y",
        reference=reference.normal_equation,
        error_bound=error_bounds.normal_equation,
        result_shape=lambda X, y: (len(X[0]),),
        strategy=normal_equation_arguments(),
        generate_large_cases=cases.generate_training_sets,
        cases=[(X, y) for X, y, _ in cases.UNIVARIATE_PROBLEMS],
        multivariate_cases=[(X, y) for X, y, _ in cases.MULTIVARIATE_PROBLEMS],
    ),
    # A class is tested as one function, which fits a new instance to each [features, y]
    # of previous_fits, then to features and y, and predicts new_features.
    FunctionSpec(
        name="model",
        parameters=("features", "y", "new_features", "previous_fits"),
        formula="what the least-squares fit predicts",
        reference=lambda features, y, new_features, _: reference.fit_predict(
            features, y, new_features
        ),
        error_bound=lambda *arguments: error_bounds.MODEL_TOLERANCE,
        result_shape=lambda features, y, new_features, _: (len(new_features),),
        strategy=model_arguments(),
        generate_large_cases=cases.generate_fits,
        cases=cases.UNIVARIATE_FITS,
        multivariate_cases=cases.MULTIVARIATE_FITS,
        is_slow=True,
    ),
]
SPECS = {spec.name: spec for spec in _SPECS}
