"""The known mistakes, each with the formula that the mistaken code computes.

A formula takes the arguments of its kind's FunctionSpec, so X includes the ones.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from statistics import fmean
from typing import Any

from .. import textbook
from ..testing import reference
from ..testing.reference import matmul, matvec, transpose
from ..testing.strategies import Matrix, Vector, drop_ones, prepend_ones, scale_array

Formula = Callable[..., Any]
Gradient = Callable[[Matrix, Vector, Vector], Vector]
Statistic = Callable[[Vector, Vector], float]  # of a column, and of all entries of X


@dataclass(frozen=True)
class Mistake:
    id: str
    message: str
    formula: Formula
    assumes_half: bool = False  # the message is true only if J has the divisor 2m


PLACEHOLDER_MESSAGE = "the template's placeholder is still there. Replace it."
ALWAYS_ZERO = f"The answer is always 0, so {PLACEHOLDER_MESSAGE}"
NO_INTERCEPT = "The intercept is forgotten: h(x) = theta0 + theta1 * x1 + ..."
NO_ONES = "The intercept is forgotten: add the column of ones."
# Each slice holds the terms that a faulty loop sums.
PARTIAL_SUMS = [
    ("skips_first", "The first {} is left out: indices start at 0.", slice(1, None)),
    ("skips_last", "The last {} is left out: the loop stops one short.", slice(-1)),
    (
        "last_only",
        "Only the last {} counts: add to the total, with +=.",
        slice(-1, None),
    ),
    ("first_only", "Only the first {} counts: is `return` inside the loop?", slice(1)),
]


def list_partial_sums(term: str, formula: Formula) -> list[Mistake]:
    """Return a mistake for each of PARTIAL_SUMS. `formula` takes the slice first."""
    return [
        Mistake(identifier, message.format(term), partial(formula, terms))
        for identifier, message, terms in PARTIAL_SUMS
    ]


# Products and the inverse


def multiply_elementwise(u: Vector, v: Vector) -> Vector:
    return [a * b for a, b in zip(u, v)]


def invert_elementwise(A: reference.Matrix) -> reference.Matrix:
    return [[1 / entry for entry in row] for row in A]


DOT_MISTAKES = [
    *list_partial_sums("term", lambda k, u, v: reference.dot(u[k], v[k])),
    Mistake("not_summed", "The products are not summed.", multiply_elementwise),
]
ADD_MISTAKES = [
    Mistake(
        "concatenation",
        "u + v joins two lists: add them entry by entry.",
        lambda u, v: u + v,
    ),
    Mistake("wrong_sign", "This is u - v.", reference.subtract),
]
SUBTRACT_MISTAKES = [
    Mistake(
        "swapped_operands",
        "This is v - u: the operands are swapped.",
        lambda u, v: reference.subtract(v, u),
    ),
    Mistake("wrong_sign", "This is u + v.", reference.add),
]
MATVEC_MISTAKES = [
    *list_partial_sums("term", lambda k, A, v: matvec([row[k] for row in A], v[k])),
    Mistake(
        "transposed_a",
        "This is A'v: rows and columns are mixed up.",
        lambda A, v: matvec(transpose(A), v),
    ),
]
MATMUL_MISTAKES = [
    *list_partial_sums("term", lambda k, A, B: matmul([row[k] for row in A], B[k])),
    Mistake(
        "swapped_operands",
        "This is BA: the operands are swapped.",
        lambda A, B: matmul(B, A),
    ),
    Mistake(
        "transposed_b",
        "This is AB': it takes rows of B, not columns.",
        lambda A, B: matmul(A, transpose(B)),
    ),
    Mistake(
        "transposed_a",
        "This is A'B: it takes columns of A, not rows.",
        lambda A, B: matmul(transpose(A), B),
    ),
    Mistake(
        "transposed_result",
        "This is the transpose of AB.",
        lambda A, B: transpose(matmul(A, B)),
    ),
    Mistake(
        "first_column_only",
        "Only column 0 of B is used: entry i, j needs column j.",
        lambda A, B: matmul(A, [[row[0]] * len(row) for row in B]),
    ),
    Mistake(
        "elementwise",
        "This multiplies entry by entry.",
        lambda A, B: list(map(multiply_elementwise, A, B)),
    ),
    Mistake(
        "aliased_rows",
        "The rows are one shared list: [[0] * n] * m repeats it.",
        lambda A, B: [list(map(sum, transpose(matmul(A, B))))] * len(A),
    ),
]
IDENTITY_MISTAKES = [
    Mistake(
        "aliased_rows",
        "The rows are one shared list: [[0] * n] * n repeats it.",
        lambda n: [[1] * n] * n,
    )
]
INVERSE_MISTAKES = [
    Mistake(
        "transposed_result",
        "This is the transpose of the inverse.",
        lambda A: reference.inverse(transpose(A)),
    ),
    Mistake(
        "elementwise",
        "This is 1 / each entry, which is not the matrix inverse.",
        invert_elementwise,
    ),
]
SOLVE_MISTAKES = [
    Mistake("not_inverted", "This is Ab: A is not inverted.", matvec),
    Mistake(
        "transposed_a",
        "This solves A'x = b: rows and columns are mixed up.",
        lambda A, b: reference.solve(transpose(A), b),
    ),
]


# Features

DESIGN_MATRIX_MISTAKES = [
    Mistake(
        "ones_last",
        "The 1 goes first in each row, not last.",
        lambda features: [[*row, 1] for row in features],
    ),
    Mistake("no_ones", "The column of ones is not added.", lambda features: features),
]


def make_scaling(centre: Statistic, spread: Statistic) -> Formula:
    """Return the formula (x − centre) / spread, for each column."""

    def scale_features(features: Matrix) -> Matrix:
        entries = [entry for row in features for entry in row]
        columns = []
        for x in transpose(features):
            columns.append([(a - centre(x, entries)) / spread(x, entries) for a in x])
        return transpose(columns)

    return scale_features


def get_column_mean(x: Vector, entries: Vector) -> float:
    return fmean(x)


def get_overall_mean(x: Vector, entries: Vector) -> float:
    return fmean(entries)


def get_column_range(x: Vector, entries: Vector) -> float:
    return max(x) - min(x)


def list_sigma_mistakes(ddof: int) -> list[Mistake]:
    """Return the mistakes that involve σ, for the divisor m − ddof."""

    def get_sigma(x: Vector, entries: Vector) -> float:
        return float(reference.standard_deviation(x, ddof))

    def get_overall_sigma(x: Vector, entries: Vector) -> float:
        return get_sigma(entries, entries)

    def skip_first_column(features: Matrix) -> object:
        scaled = reference.standardize(features, ddof)
        return [[row[0], *z[1:]] for row, z in zip(features, scaled)]

    hint = "each column needs its own, as axis=0 gives."
    return [
        Mistake(
            "not_centred",
            "The mean is not subtracted.",
            make_scaling(lambda *data: 0, get_sigma),
        ),
        Mistake(
            "variance",
            "It divides by the variance: sigma is its square root.",
            make_scaling(get_column_mean, lambda *data: get_sigma(*data) ** 2),
        ),
        Mistake(
            "precedence",
            "x - mu / sigma divides first: write (x - mu) / sigma.",
            make_scaling(
                lambda *data: get_column_mean(*data) / get_sigma(*data), lambda *data: 1
            ),
        ),
        Mistake(
            "overall_sigma",
            f"One sigma is used for all of X: {hint}",
            make_scaling(get_column_mean, get_overall_sigma),
        ),
        Mistake(
            "overall_mean",
            f"One mean is used for all of X: {hint}",
            make_scaling(get_overall_mean, get_sigma),
        ),
        Mistake(
            "overall_statistics",
            f"One mean and one sigma are used for all of X: {hint}",
            make_scaling(get_overall_mean, get_overall_sigma),
        ),
        Mistake(
            "first_column_skipped",
            "Column 0 is not scaled, though X comes without the ones here.",
            skip_first_column,
        ),
    ]


NORMALIZATION_MISTAKES = [
    Mistake(
        "placeholder",
        f"X comes back unchanged, so {PLACEHOLDER_MESSAGE}",
        lambda features: features,
    ),
    *list_sigma_mistakes(ddof=0),
    *list_sigma_mistakes(ddof=1),
    Mistake(
        "not_scaled",
        "It does not divide by sigma.",
        make_scaling(get_column_mean, lambda *data: 1),
    ),
    Mistake(
        "range_scaling",
        "It divides by the range. That scales too, but the exercise asks for sigma.",
        make_scaling(get_column_mean, get_column_range),
    ),
    Mistake(
        "min_max_scaling",
        "It scales to between 0 and 1. The exercise asks for the mean and sigma.",
        make_scaling(lambda x, entries: min(x), get_column_range),
    ),
    Mistake(
        "no_mean",
        "The 1/m is lost from sigma.",
        make_scaling(
            get_column_mean,
            lambda x, entries: reference.standard_deviation(x, 0) * sqrt(len(x)),
        ),
    ),
]


# The cost


def make_cost(total: Callable[[Vector], float]) -> Formula:
    """Return the formula total(errors) / 2m."""
    return lambda X, y, theta: total(textbook.errors(X, y, theta)) / (2 * len(y))


def make_scaled_cost(factor: Callable[[int], float]) -> Formula:
    return lambda X, y, theta: factor(len(y)) * textbook.cost(X, y, theta)


def remove_intercept(function: Formula) -> Formula:
    """Return `function` of X, y and θ, evaluated with θ₀ = 0."""
    return lambda X, y, theta: function(X, y, [0.0, *theta[1:]])


def compute_partial_cost(rows: slice, X: Matrix, y: Vector, theta: Vector) -> float:
    return textbook.cost(X[rows], y[rows], theta) * len(y[rows]) / len(y)


ERRORS_MISTAKES = [
    Mistake(
        "wrong_sign",
        "The sign is wrong: the error is h(x) - y.",
        lambda X, y, theta: scale_array(-1, textbook.errors(X, y, theta)),
    ),
    Mistake("no_intercept", NO_INTERCEPT, remove_intercept(textbook.errors)),
]
COST_SCALE_MISTAKES = [
    Mistake("no_half", "The 1/2 is lost: divide by 2m.", make_scaled_cost(lambda m: 2)),
    Mistake("no_mean", "The 1/m is lost: divide by 2m.", make_scaled_cost(lambda m: m)),
    Mistake(
        "no_divisor", "The 1/m and the 1/2 are lost.", make_scaled_cost(lambda m: 2 * m)
    ),
    Mistake(
        "precedence",
        "1 / 2 * m multiplies by m: write 1 / (2 * m).",
        make_scaled_cost(lambda m: m * m),
    ),
    Mistake(
        "divisor_minus_one",
        "It divides by 2(m - 1), not 2m.",
        make_scaled_cost(lambda m: m / (m - 1)),
    ),
]
NOT_SQUARED = "The errors are not squared."
COST_MISTAKES = [
    *[replace(mistake, assumes_half=True) for mistake in COST_SCALE_MISTAKES],
    Mistake("double_mean", "It divides by m twice.", make_scaled_cost(lambda m: 1 / m)),
    Mistake("no_intercept", NO_INTERCEPT, remove_intercept(textbook.cost)),
    Mistake("placeholder", ALWAYS_ZERO, lambda X, y, theta: 0),
    Mistake("not_squared", NOT_SQUARED, make_cost(sum)),
    Mistake("not_squared", NOT_SQUARED, make_cost(lambda errors: -sum(errors))),
    Mistake(
        "absolute_errors",
        "It sums absolute errors, not squares.",
        make_cost(lambda errors: sum(map(abs, errors))),
    ),
    Mistake(
        "squared_sum",
        "Square each error, not their sum.",
        make_cost(lambda errors: sum(errors) ** 2),
    ),
    *list_partial_sums("example", compute_partial_cost),
    Mistake(
        "not_summed",
        "The squared errors are not summed.",
        lambda X, y, theta: [
            e * e / (2 * len(y)) for e in textbook.errors(X, y, theta)
        ],
    ),
]


# The gradient and descent


def make_scaled_gradient(factor: Callable[[int], float]) -> Gradient:
    return lambda X, y, theta: scale_array(
        factor(len(y)), textbook.gradient(X, y, theta)
    )


def compute_partial_gradient(
    entries: slice, rows: slice, X: Matrix, y: Vector, theta: Vector
) -> Vector:
    """Return a gradient in which `entries` are summed over `rows` only."""
    partial_sum = textbook.gradient(X[rows], y[rows], theta)
    gradient = textbook.gradient(X, y, theta)
    gradient[entries] = scale_array(len(y[rows]) / len(y), partial_sum[entries])
    return gradient


# A descent can make any of these too.
GRADIENT_FORMULA_MISTAKES = [
    Mistake(
        "wrong_sign",
        "The sign is wrong: the error is h(x) - y, and a step subtracts the gradient.",
        make_scaled_gradient(lambda m: -1),
    ),
    Mistake(
        "doubled",
        "The gradient is twice too large: the 1/2 in J cancels the 2.",
        make_scaled_gradient(lambda m: 2),
        assumes_half=True,
    ),
    Mistake(
        "halved",
        "The gradient is half the size: divide by m, not 2m.",
        make_scaled_gradient(lambda m: 0.5),
        assumes_half=True,
    ),
    Mistake(
        "no_mean",
        "The 1/m is lost: the gradient is a mean.",
        make_scaled_gradient(lambda m: m),
    ),
    Mistake(
        "double_mean", "It divides by m twice.", make_scaled_gradient(lambda m: 1 / m)
    ),
    Mistake(
        "times_m",
        "It multiplies by m, where it should divide.",
        make_scaled_gradient(lambda m: m * m),
    ),
    Mistake(
        "divisor_minus_one",
        "It divides by m - 1, not m.",
        make_scaled_gradient(lambda m: m / (m - 1)),
    ),
    Mistake("no_intercept", NO_INTERCEPT, remove_intercept(textbook.gradient)),
    Mistake(
        "no_feature_factor",
        "Each error must be multiplied by x[j].",
        lambda X, y, theta: textbook.gradient(X, y, theta)[:1] * len(theta),
    ),
    Mistake(
        "swapped_derivatives",
        "The derivatives for the intercept and the slope are swapped.",
        lambda X, y, theta: textbook.gradient(X, y, theta)[::-1],
    ),
    Mistake(
        "zero_intercept_derivative",
        "The intercept's derivative is left at 0.",
        lambda X, y, theta: [0.0, *textbook.gradient(X, y, theta)[1:]],
    ),
    *list_partial_sums(
        "example in the sum", partial(compute_partial_gradient, slice(None))
    ),
    *list_partial_sums(
        "example in the intercept's sum", partial(compute_partial_gradient, slice(1))
    ),
    *list_partial_sums(
        "example in the slope's sum", partial(compute_partial_gradient, slice(1, None))
    ),
]


def run_descent(
    gradient: Gradient, X: Matrix, y: Vector, theta: Vector, alpha: float, steps: int
) -> Vector:
    for _ in range(steps):
        theta = textbook.update(theta, gradient(X, y, theta), alpha)
    return theta


def make_miscounted_descent(count_steps: Callable[[int], int]) -> Formula:
    return lambda X, y, theta, alpha, steps: textbook.gradient_descent(
        X, y, theta, alpha, count_steps(steps)
    )


def run_sequential_descent(
    X: Matrix, y: Vector, theta: Vector, alpha: float, steps: int
) -> Vector:
    theta = list(theta)
    for _ in range(steps):
        for j in range(len(theta)):
            theta[j] -= alpha * textbook.gradient(X, y, theta)[j]
    return theta


def run_accumulating_descent(
    X: Matrix, y: Vector, theta: Vector, alpha: float, steps: int
) -> Vector:
    total = [0.0] * len(theta)
    for _ in range(steps):
        total = textbook.add(total, textbook.gradient(X, y, theta))
        theta = textbook.update(theta, total, alpha)
    return theta


GRADIENT_MISTAKES = [
    *GRADIENT_FORMULA_MISTAKES,
    Mistake("placeholder", ALWAYS_ZERO, lambda X, y, theta: [0] * len(theta)),
]
UPDATE_MISTAKES = [
    Mistake(
        "wrong_sign",
        "The sign is wrong: a step subtracts the gradient.",
        lambda theta, grad, alpha: reference.update(theta, grad, -alpha),
    ),
    Mistake(
        "no_alpha",
        "The gradient is not multiplied by alpha.",
        lambda theta, grad, alpha: reference.subtract(theta, grad),
    ),
]
DESCENT_MISTAKES = [
    Mistake(
        "placeholder",
        "Theta comes back as it started: the template's placeholder is still there, "
        "or the new theta is not stored.",
        make_miscounted_descent(lambda steps: 0),
    ),
    Mistake(
        "one_step",
        "It takes one step only: is `return` inside the loop?",
        make_miscounted_descent(lambda steps: 1),
    ),
    Mistake(
        "extra_step",
        "It takes a step too many.",
        make_miscounted_descent(lambda steps: steps + 1),
    ),
    Mistake(
        "missing_step",
        "It takes a step too few.",
        make_miscounted_descent(lambda steps: steps - 1),
    ),
    Mistake(
        "sequential_update",
        "The update is sequential: find the whole gradient before changing theta.",
        run_sequential_descent,
    ),
    Mistake(
        "stale_gradient",
        "The gradient is stale: compute it anew in each step.",
        lambda X, y, theta, alpha, steps: textbook.gradient_descent(
            X, y, theta, alpha * steps, 1
        ),
    ),
    Mistake(
        "accumulated_gradient",
        "The gradient's sums are not set back to 0 in each step.",
        run_accumulating_descent,
    ),
    *[
        replace(mistake, formula=partial(run_descent, mistake.formula))
        for mistake in GRADIENT_FORMULA_MISTAKES
    ],
    Mistake(
        "ignored_theta",
        "It starts from 0, and not from the theta that it is given.",
        lambda X, y, theta, alpha, steps: textbook.gradient_descent(
            X, y, [0.0] * len(theta), alpha, steps
        ),
    ),
    Mistake(
        "no_ones",
        NO_ONES,
        lambda X, y, theta, alpha, steps: [
            theta[0],
            *textbook.gradient_descent(drop_ones(X), y, theta[1:], alpha, steps),
        ],
    ),
]


# The normal equation and models


def make_solver(invert: Callable[[reference.Matrix], reference.Matrix]) -> Formula:
    """Return the formula invert(XᵀX) Xᵀy."""
    return lambda X, y: matvec(invert(matmul(transpose(X), X)), matvec(transpose(X), y))


def solve_with_intercept_last(X: Matrix, y: Vector) -> reference.Vector:
    intercept, *slopes = reference.normal_equation(X, y)
    return [*slopes, intercept]


def solve_without_ones(X: Matrix, y: Vector) -> reference.Vector:
    return [0, *reference.normal_equation(drop_ones(X), y)]


def make_model(solver: Callable[[Matrix, Vector], reference.Vector]) -> Formula:
    return lambda features, y, new_features, previous_fits: matvec(
        prepend_ones(new_features), solver(prepend_ones(features), y)
    )


SOLVER_MISTAKES = [
    Mistake(
        "intercept_last",
        "The intercept comes first in theta, not last.",
        solve_with_intercept_last,
    ),
    Mistake("placeholder", ALWAYS_ZERO, lambda X, y: [0] * len(X[0])),
    Mistake("not_inverted", "X'X is not inverted.", make_solver(lambda A: A)),
    Mistake(
        "elementwise",
        "X'X is inverted entry by entry, which is not the matrix inverse.",
        make_solver(invert_elementwise),
    ),
    *list_partial_sums(
        "example", lambda rows, X, y: reference.normal_equation(X[rows], y[rows])
    )[:2],
]
MODEL_MISTAKES = [
    Mistake(
        "no_ones",
        f"{NO_ONES} If the class expects its caller to, add an adapter that does.",
        make_model(solve_without_ones),
    ),
    *[replace(each, formula=make_model(each.formula)) for each in SOLVER_MISTAKES],
    Mistake(
        "no_intercept",
        "predict leaves out the intercept.",
        make_model(lambda X, y: [0, *reference.normal_equation(X, y)[1:]]),
    ),
]

MISTAKES = {
    "dot": DOT_MISTAKES,
    "add": ADD_MISTAKES,
    "subtract": SUBTRACT_MISTAKES,
    "scale": [Mistake("unchanged", "This is v itself.", lambda c, v: v)],
    "transpose": [Mistake("unchanged", "This is A itself.", lambda A: A)],
    "matvec": MATVEC_MISTAKES,
    "matmul": MATMUL_MISTAKES,
    "identity": IDENTITY_MISTAKES,
    "inverse": INVERSE_MISTAKES,
    "solve": SOLVE_MISTAKES,
    "design_matrix": DESIGN_MATRIX_MISTAKES,
    "normalize_features": NORMALIZATION_MISTAKES,
    "errors": ERRORS_MISTAKES,
    "cost": COST_MISTAKES,
    "gradient": GRADIENT_MISTAKES,
    "update": UPDATE_MISTAKES,
    "normal_equation": [
        Mistake("no_ones", NO_ONES, solve_without_ones),
        *SOLVER_MISTAKES,
    ],
    "gradient_descent": DESCENT_MISTAKES,
    "model": MODEL_MISTAKES,
}
