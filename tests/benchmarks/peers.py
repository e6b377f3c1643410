"""The other tools, each taking lists and returning lists."""

import larzmatrix
import matrixa
import my_linalg_package as linearean
import numpy
from mpmath import fp
from statsmodels.regression.linear_model import OLS


def prepend_ones(X):
    return [[1.0, *row] for row in X]


MATMUL = {
    "larzmatrix": lambda A, B: (larzmatrix.Matrix(A) * larzmatrix.Matrix(B)).rows,
    "matrixa": lambda A, B: (matrixa.Matrix(A) @ matrixa.Matrix(B)).data,
    "linearean": lambda A, B: (linearean.Matrix(A) @ linearean.Matrix(B)).to_list(),
    "mpmath.fp": lambda A, B: (fp.matrix(A) * fp.matrix(B)).tolist(),
}
INVERSE = {
    "larzmatrix": lambda A: larzmatrix.Matrix(A).inverse().rows,
    "matrixa": lambda A: matrixa.Matrix(A).inverse().data,
    "linearean": lambda A: linearean.Matrix(A).inverse().to_list(),
    "mpmath.fp": lambda A: fp.inverse(fp.matrix(A)).tolist(),
}


def fit_with_larzmatrix(X, y):
    D = larzmatrix.Matrix(prepend_ones(X))
    Dt = D.T
    return (Dt * D).solve((Dt * larzmatrix.Matrix(zip(y))).col(0))


def fit_with_matrixa(X, y):
    D = matrixa.Matrix(prepend_ones(X))
    Dt = D.transpose()
    return (Dt @ D).solve(Dt @ matrixa.Matrix([[target] for target in y])).flatten()


def fit_with_linearean(X, y):
    D = linearean.Matrix(prepend_ones(X))
    Dt = D.T
    return (Dt @ D).solve(Dt @ linearean.Vector(y)).to_list()


def fit_with_mpmath(X, y):
    D = fp.matrix(prepend_ones(X))
    Dt = D.T
    return list(fp.lu_solve(Dt * D, Dt * fp.matrix(y)))


FIT = {
    "larzmatrix": fit_with_larzmatrix,
    "matrixa": fit_with_matrixa,
    "linearean": fit_with_linearean,
    "mpmath.fp": fit_with_mpmath,
}


def fit_with_mpmath_qr(X, y):
    return list(fp.qr_solve(fp.matrix(prepend_ones(X)), fp.matrix(y))[0])


def build_numpy_design(X):
    return numpy.column_stack([numpy.ones(len(X)), numpy.array(X)])


def fit_with_numpy(X, y):
    return numpy.linalg.lstsq(build_numpy_design(X), numpy.array(y), rcond=None)[
        0
    ].tolist()


def solve_wide_ridge(X, y, ridge):
    """Return the slopes, which are Aᵀ(AAᵀ + λI)⁻¹y for a centred A and y."""
    A, y = X - numpy.mean(X, axis=0), y - numpy.mean(y)
    return A.T @ numpy.linalg.solve(A @ A.T + ridge * numpy.identity(len(y)), y)


def run_numpy_descent(X, y, rate, steps):
    """The course's vectorised loop. One set of errors gives both J and ∇J."""
    D, y, m = build_numpy_design(X), numpy.array(y), len(y)
    theta, history = numpy.zeros(D.shape[1]), []
    for _ in range(steps):
        errors = D @ theta - y
        history.append(errors @ errors / (2 * m))
        theta -= rate / m * (D.T @ errors)
    return theta.tolist()


def compute_standard_errors(X, y, theta):
    D = build_numpy_design(X)
    errors = D @ theta - y
    variance = errors @ errors / (D.shape[0] - D.shape[1])
    return numpy.sqrt(variance * numpy.linalg.inv(D.T @ D).diagonal()).tolist()


def compute_statsmodels_intervals(X, y):
    return OLS(numpy.array(y), build_numpy_design(X)).fit().conf_int().tolist()
