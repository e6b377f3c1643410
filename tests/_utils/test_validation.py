"""Invalid input raises an error that names the argument, the cause and a hint.

Each line of the table has a call, the type of its error, the subject that the message
starts with, and the key terms. "..." matches any text.
"""

import re
from fractions import Fraction

import pytest

import pure_lr

CASES = """
# Vectors and matrices
dot([1, 2], [1]) | ShapeError | v | length 1 ... 2 ... u
dot('12', [1, 2]) | TypeError | u | list
dot(b'12', [1, 2]) | TypeError | u | list
dot([1, 2], {1, 2}) | TypeError | v | list
dot([], []) | ShapeError | u | is empty
dot([[1, 2]], [1]) | ShapeError | each row of u | length 2 ... 1 ... a vector
dot([1, None], [1, 2]) | TypeError | u row 1 | None
dot([1e200], [1e200]) | RegressionError | the product | overflows ... units
dot([10**400], [1.0]) | RegressionError | the product | overflows
matvec([[1, 2]], [1]) | ShapeError | v | the columns of A
matvec([1, 2], [1]) | TypeError | A | matrix
matvec([[1]], [None]) | TypeError | v row 0 | None
matvec([[1]], [[1, 2]]) | ShapeError | each row of v | length
matvec([[1e200]], [1e200]) | RegressionError | the product | overflows
matmul([[1, 2]], [[1, 2]]) | ShapeError | B | the columns of A
matmul([[1]], [1]) | TypeError | B | matrix
matmul([[1], [2, 3]], [[1]]) | ShapeError | A row 1 | row 0
matmul([[1]], [[1, nan]]) | RegressionError | B row 0, column 1 | finite
matmul([[1e200]], [[1, 1e200]]) | RegressionError | the product | overflows
matmul([[1]] * 10**5, [[1] * 10**5]) | ValueError | the product | 10,000,000,000 ... limit
transpose([]) | ShapeError | A | empty
transpose([{0: 1}]) | TypeError | A row 0 | list
transpose(range(10**12)) | ValueError | A | limit
identity(0) | RegressionError | n | 1 to 10,000, not 0
identity(2.5) | RegressionError | n | whole
identity(10**5) | RegressionError | n | 10,000
add([1, 2], [1]) | ShapeError | b | length ... a
add([[1, 2]], [[1]]) | ShapeError | each row of b | length ... each row of a
add({'a': x}, {'b': x}) | ShapeError | each row of b | labelled ... each row of a ... to_numpy
add([1], [[1]]) | ShapeError | a and b | both
add([1, 1e308], [1, 1e308]) | RegressionError | a + b | overflows
add([[1e308]], [[1e308]]) | RegressionError | a + b | overflows
add(1, [1]) | TypeError | a | list
subtract([1], ['1']) | TypeError | b row 0 | real number
subtract([1e308], [-1e308]) | RegressionError | a - b | overflows
scale(1, 1) | TypeError | a | list
scale(1j, [1]) | TypeError | c | real number
scale(1e200, [1e200]) | RegressionError | c * a | overflows
scale(1e200, [[1e200]]) | RegressionError | c * a | overflows

# The inverse
inverse([[1, 2]]) | ShapeError | each row of A | a square matrix
inverse([[inf]]) | RegressionError | A row 0, column 0 | finite
inverse([[1, 2], [2, 4]]) | SingularMatrixError | A | column 1 ... pivot
inverse([[Fraction(1), 2], [2, 4]]) | SingularMatrixError | A | column 1 ... pivot
inverse([[1, 1], [1, 1 + 2**-50]]) | SingularMatrixError | A | rounding
inverse([[1e-320]]) | RegressionError | the inverse | overflows
inverse([[10**400, 1.0], [1, 1]]) | RegressionError | the inverse | overflows
solve([[1]], [1, 2]) | ShapeError | b | the rows of A
solve([[1]], [None]) | TypeError | b row 0 | None
solve([[1e-300]], [1e300]) | RegressionError | x | overflows
solve([[1, 1e-300], [1, 0]], [1e300, 0]) | RegressionError | x | overflows
list(gauss_jordan_steps([[1, 2], [2, 4]])) | SingularMatrixError | A | pivot
list(gauss_jordan_steps([[3, 1e17, 3e17], [1, 2, 2], [3, 1, 2]])) | SingularMatrixError | A's rows | inverse(A)
list(gauss_jordan_steps([[2, 1e17, 1e17], [2, 1, 2], [2, 3, 1]])) | SingularMatrixError | A's rows | inverse(A)
list(gauss_jordan_steps([[1e-200, 1e200], [0, 1]])) | RegressionError | [A ... I] | overflows
list(gauss_jordan_steps([[10**400, 1.0], [0, 1]])) | RegressionError | [A ... I] | overflows

# X and y
normal_equation([], []) | ShapeError | X | empty
normal_equation({}, y) | ShapeError | X | empty
normal_equation({'a': []}, y) | ShapeError | X | empty
normal_equation(None, y) | TypeError | X | list
normal_equation(x, ...) | TypeError | y | list
normal_equation({'a': 1}, y) | TypeError | X column 'a' | list
normal_equation([[1, 2], [3]], [1, 2]) | ShapeError | X row 1 | length
normal_equation({'a': x, 'b': [1]}, y) | ShapeError | X column 'b' | length ... column 'a'
normal_equation([[1], 2], [1, 2]) | TypeError | X row 1 | list
normal_equation([1, [2]], [1, 2]) | TypeError | X row 1 | real number
normal_equation([1, '2', 3], y) | TypeError | X row 1 | one_hot
normal_equation([[1, 'Bad']], [1]) | TypeError | X row 0, column 1 | 'Bad' ... category ... one_hot
normal_equation({'a': x, 'grade': ['Bad'] * 3}, y) | TypeError | X row 0, column 'grade' | one_hot
normal_equation([[1, 2], [3, -inf], [5, 6]], y) | RegressionError | X row 1, column 1 | finite
normal_equation({'a': x, 'b': [1, 2, nan]}, y) | RegressionError | X row 2, column 'b' | finite
normal_equation([[1, 1], [2, 1], [3, -(10**400)]], y) | RegressionError | X row 2 | overflows
normal_equation({1: x, '1': y}, y) | ShapeError | X | two columns named 1
normal_equation([[], [], []], y, intercept=False) | ShapeError | X | nothing to fit
normal_equation(x, [1, 2]) | ShapeError | y | length 2 ... 3 ... X
normal_equation(x, [1, nan, 2]) | RegressionError | y row 1 | finite
normal_equation(x, [1, 10**400, 2]) | RegressionError | y row 1 | overflows
normal_equation([1e-200, 2e-200, 0], y, powers=(2,)) | ValueError | theta | underflows
normal_equation([1e300, 2e300, 4e300], [1e-15, 3e-15, 2e-15]) | ValueError | theta | underflows
normal_equation([1e-300, 2e-300, 4e-300], [1e300, 3e300, 2e300]) | RegressionError | theta | overflows
standardize([]) | ShapeError | x | empty
scale_by_max([10**400]) | RegressionError | x row 0 | overflows

# A θ as an argument
predict(x, [1, 2, 3]) | ShapeError | theta | length 3 ... 2 ... the coefficients
predict([1, 1e200], [0, 1e200]) | RegressionError | h(x) | overflows
cost([[1, 1], [1, 2]], [1, 2], [50, 100]) | ShapeError | theta | ones is added ... intercept=False
cost(x, [1e200, 0, 0], [0, 0]) | RegressionError | J | overflows
cost(x, y, [0, None]) | TypeError | theta row 1 | None
gradient(x, y, [[0, 0]]) | ShapeError | each row of theta | length
gradient([1e200], [1e200], [0, 0]) | RegressionError | the gradient | overflows

# Options
normal_equation(x, y, ridge=-1) | RegressionError | ridge | 0 or more, not -1
normal_equation(x, y, ridge=True) | RegressionError | ridge | a number, not True
normal_equation(x, y, ridge=10**400) | RegressionError | ridge | overflows
normal_equation(x, y, intercept='no') | TypeError | intercept | True or False
normal_equation(x, y, names='x') | TypeError | names | list
normal_equation(x, y, names=[1]) | ShapeError | names | string
normal_equation(x, y, names=['a', 'b']) | ShapeError | names | 1 column
normal_equation([[1, 2]], [1], names=['a', 'a']) | ShapeError | names | different
normal_equation(x, y, powers=2) | TypeError | powers | (1, 2)
normal_equation(x, y, powers={1, 2}) | TypeError | powers | list
normal_equation(x, y, powers=(0, 1)) | RegressionError | powers | none of them 0, not [0, 1]
normal_equation(x, y, powers=(1, 1)) | RegressionError | powers | different
normal_equation(x, y, powers=()) | RegressionError | powers | one or more
normal_equation(x, y, powers=['2']) | TypeError | powers | real number
normal_equation(x, y, powers={1: (1, 2)}) | ValueError | powers | key 1 ... 0 to 0
normal_equation({'a': x}, y, powers={'b': (1, 2)}) | ValueError | powers | key 'b' ... 0 to 0 ... ['a']
normal_equation({'a': x}, y, powers={'a': (1, 2), 0: (1,)}) | ValueError | powers | two keys
normal_equation([1, -4, 9], y, powers=(0.5,)) | RegressionError | X row 1, column 0 | 0.5 is not a real number
normal_equation([1, 0, 9], y, powers=(-1,)) | RegressionError | X row 1, column 0 | not a real number
normal_equation([[1, 2], [2, -1e200]], [1, 2], powers=(3,)) | RegressionError | X row 1, column 1 | power 3 overflows
design_matrix([0.5], powers=(-2000.5,)) | RegressionError | X row 0, column 0 | overflows
design_matrix(range(10**5), powers=range(1, 10**4)) | ValueError | the design matrix | limit

# Dependent features, and too many terms
normal_equation([[1, 2, 3, 4], [3, 5, 1, 1]], [1, 2], names=list('abcd')) | SingularMatrixError | X'X ... column 'b' | of column 'a' ... column 'c', column 'd' ... too few rows
normal_equation([[a, b, c, a - 2 * c] for a, b, c in zip(x * 2, y * 2, range(6))], y * 2) | SingularMatrixError | X'X ... column 3 | function of column 0, column 2. Delete ... ridge
normal_equation([[a, 3 * a, 0] for a in x], y, intercept=False) | SingularMatrixError | X'X ... column 1 | redundant: column 2). Delete
normal_equation([[a / 7e9, b / 7, a / 3e9] for a, b in zip(x * 2, range(6))], y * 2) | SingularMatrixError | X'X ... column 2 | of column 0. Delete
normal_equation([[a * 1e9 / 7, b / 7, a * 1e9 / 3] for a, b in zip(x * 2, range(6))], y * 2) | SingularMatrixError | X'X ... column 2 | of column 0. Delete
normal_equation([[1] * 6] * 9, y * 3) | SingularMatrixError | X'X ... column 0 | is constant ... column 5)
normal_equation([[1] * 7] * 9, y * 3) | SingularMatrixError | X'X ... column 0 | column 5, ...)
normal_equation([[0] * 5] * 9, y * 3, intercept=False) | SingularMatrixError | X'X ... column 0 | is all zeros
normal_equation([[a / 3, a / 3] for a in x], y, ridge=1e-40) | SingularMatrixError | X'X ... column 1 | ridge > 1e-40
normal_equation([0, 1, 1], y, powers=(1, 2)) | SingularMatrixError | X'X ... column 0 to the power 2 | of column 0. Fewer powers ... offset from the column
normal_equation([[a] * 29 for a in x], y) | SingularMatrixError | X'X ... column 1 | of column 0
normal_equation([[1] * 1000] * 20, [1] * 20) | SingularMatrixError | X'X ... column 19 or an earlier one | too few rows ... ridge > 0
normal_equation([[1] * 31] * 30, [1] * 30, intercept=False) | SingularMatrixError | X'X ... column 30 or | too few rows
normal_equation(range(50_000), range(50_000), powers=range(1, 1002)) | ValueError | X'X | 1000 terms
redundant_features([[1] * 1001]) | ValueError | X'X | 1000 terms

# Descent
gradient_descent(x, y, learning_rate=0) | RegressionError | learning_rate | above 0, not 0
gradient_descent(x, y, learning_rate=nan) | RegressionError | learning_rate | finite
gradient_descent(x, y, learning_rate=5) | DivergenceError | learning_rate=5 | too large ... stable rate is 1
gradient_descent(x, y, steps=-1) | RegressionError | steps | from 0
gradient_descent(x, y, steps=10**9) | RegressionError | steps | 10,000,000
gradient_descent(x, y, steps='2') | TypeError | steps | real number
gradient_descent(x, y, start=[0]) | ShapeError | start | length
gradient_descent(x, y, start=[10**400, 0]) | RegressionError | start | overflows
gradient_descent(x, y, scaling='minmax') | RegressionError | scaling | 'standard'
gradient_descent(x, y, momentum=0.9) | TypeError | momentum | True or False
gradient_descent(x, y, on_step=1) | TypeError | on_step | a function of (step, theta, cost)
gradient_descent(x, [1e200, 0, 0]) | RegressionError | the cost J | overflows
gradient_descent([1e200, 0, 0], y, scaling=None) | RegressionError | X'X | overflows
gradient_descent([1e-160, 2e-160], [1, 2], scaling=None, intercept=False) | RegressionError | the learning rate | overflows
try_learning_rates(x, y, 0.1) | TypeError | rates | list

# A model of two features, and its summary
model.predict([1, 2]) | ShapeError | X | needs 2; write one example as one row
model.predict([[1, 2, 3]]) | ShapeError | X | needs 2; the column of ones is added for you
model.predict({1: x, 0: y}) | ShapeError | X | labelled ... the model's columns
model.predict([[0, 0], [1e308, 1.5e308]]) | RegressionError | h(x) | overflows
model.residuals([[1e308, 1.5e308]], [0]) | RegressionError | h(x) | overflows
model.score([[0, 0], [1e308, 0], [0, 1.5e308]], y) | RegressionError | h(x) | overflows
model.score([[1, 2], [3, 4]], [5, 5]) | ValueError | y | constant ... R^2
model.score([[1, 2], [3, 4]], [0, 1e-200]) | RegressionError | R^2 | overflows
model.theta.pop() and model.to_dict() | ShapeError | theta | length
summarize([1, 2], x, y) | TypeError | model | Model
summarize(model, [[0, 1.5e308]], [1]) | RegressionError | the RMSE | overflows
summarize(normal_equation(tiny, wild), tiny, wild) | RegressionError | a standard error | overflows
summarize(normal_equation(x, huge), x, huge) | RegressionError | the residual SD | overflows
Model.from_dict([]) | ValueError | this is not a saved model | format
Model.from_dict({'format': 4}) | ValueError | this is not a saved model | format

# Categories
one_hot('city', ['a'], ['a', 1]) | TypeError | levels | strings and numbers
one_hot('city', ['a', None], ['a']) | TypeError | city row 1 | None ... missing
one_hot('city', 'ab', ['a']) | TypeError | city | list
one_hot('city', ['a'], None) | TypeError | levels | list
one_hot('city', ['a', 'z'], ['b', 'a']) | RegressionError | city row 1 | 'z' ... ['a', 'b']
one_hot('city', ['a'], ['a', nan]) | RegressionError | levels row 1 | nan ... missing
one_hot('city', [1], [1, inf]) | RegressionError | levels row 1 | finite
one_hot('city', ['a'], [' ', 'a']) | RegressionError | levels row 0 | missing
one_hot('id', range(20_000), range(20_000)) | ValueError | the indicator columns | limit

# Running fits
RunningFit().model() | ShapeError | the fit | is empty
RunningFit().remove(1, 2) | RegressionError | cannot remove 1 | the fit has 0
RunningFit().add([1] * 1001, 2) | ValueError | X'X | 1000 terms
RunningFit(intercept='no') | TypeError | intercept | True or False
RunningFit(names='ab') | TypeError | names | list
RunningFit(powers={None: (1,)}) | TypeError | a key of powers | None
RunningFit(window=0) | RegressionError | window | from 1
RunningFit(window=2.5) | RegressionError | window | whole
RunningFit(window=3).remove(1, 2) | RegressionError | a window | remove
RunningFit(window=3) + RunningFit() | RegressionError | a window | added ... rows ... add()
RunningFit() + RunningFit(window=3) | RegressionError | a window | added
RunningFit() + RunningFit(intercept=False) | ShapeError | the two fits | different terms ... and intercept
RunningFit.from_dict(model.to_dict()) | ValueError | this is not a saved RunningFit | format
RunningFit.from_dict({'format': 'running fit 1'}) | ValueError | the saved fit | lacks 'powers'
"""
NAMESPACE = {
    **vars(pure_lr),
    "Fraction": Fraction,
    "nan": float("nan"),
    "inf": float("inf"),
    "x": [1, 2, 4],
    "y": [1, 3, 2],
    "tiny": [-1e-300, 0, 1e-300],
    "wild": [1e10, -1e10, 1e10],
    "huge": [1.7e308, -1.7e308, 1.7e308],
}
ROWS = [line.split(" | ") for line in CASES.splitlines() if " | " in line]


def capture_error(call):
    model = pure_lr.normal_equation([[1, 0], [2, 1], [4, 0]], NAMESPACE["y"])
    with pytest.raises((TypeError, ValueError)) as exc_info:
        eval(call, {**NAMESPACE, "model": model})
    return exc_info.value


def build_pattern(text):
    """Match whole words, so that "column 1" does not match "column 19"."""
    return ".*".join(rf"(?<!\w){re.escape(part)}(?!\w)" for part in text.split(" ... "))


@pytest.mark.parametrize(("call", "error_type", "subject", "key_terms"), ROWS)
def test_error_has_type_subject_and_key_terms(call, error_type, subject, key_terms):
    error = capture_error(call)
    assert type(error).__name__ == error_type
    assert re.match(build_pattern(f"{subject} ... {key_terms}"), str(error))
    assert str(error).isascii()


@pytest.mark.parametrize(
    ("call", "row", "column", "option", "key_term"),
    [
        ("one_hot('c', [1, 2], [1])", 1, None, None, "one of"),
        ("one_hot('c', [1, inf], [1])", 1, None, None, "finite"),
        ("one_hot('c', ['a', ''], ['a'])", 1, None, None, "missing"),
        ("cost([1, 10**400], [1, 2], [0, 0])", 1, None, None, "overflows"),
        ("cost([[1, 10**400]], [1], [0] * 3)", 0, 1, None, "overflows"),
        ("dot([1, nan], [1, 2])", 1, None, None, "finite"),
        ("transpose([[1, 2, 3], [4, 5, inf]])", 1, 2, None, "finite"),
        ("design_matrix([[1, 0]], powers=[-1])", 0, 1, None, "power"),
        (
            "normal_equation([[1, 0]] * 2, y[:2], intercept=False)",
            None,
            1,
            None,
            "zeros",
        ),
        ("cost(x, y, [0, 0], ridge=-1)", None, None, "ridge", "0 or more"),
        ("cost(x, y, [0, 0], ridge=nan)", None, None, "ridge", "finite"),
        ("cost(x, y, [0], powers=[])", None, None, "powers", "one or more"),
        ("gradient_descent(x, y, scaling=1)", None, None, "scaling", "one of"),
        (
            "gradient_descent(x, y, learning_rate=5)",
            None,
            None,
            "learning_rate",
            "large",
        ),
    ],
)
def test_error_has_location_attributes(call, row, column, option, key_term):
    error = capture_error(call)
    assert (error.row, error.column, error.option) == (row, column, option)
    assert key_term in error.problem and f" {error.problem}" in str(error)


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        ("normal_equation(x, ['a'] * 3)", "one_hot"),
        ("normal_equation([None] * 3, y)", "one_hot"),
        ("predict([[1, 2]], [1], intercept=False)", "ones"),
        ("predict([[1, 2]], [1])", "ones"),
        ("model.predict([[1], [2]])", "one row"),
        ("model.predict([1, 2, 3])", "one row"),
        ("model.predict([[1, 2, 3, 4]])", "ones"),
        ("normal_equation(x, y, intercept=False).predict([[1, 2]])", "ones"),
    ],
)
def test_error_omits_inapplicable_hint(call, hint):
    assert hint not in str(capture_error(call))
