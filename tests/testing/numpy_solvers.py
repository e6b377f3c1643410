"""Correct implementations that share no algorithm with the textbook."""

from types import SimpleNamespace

import pytest

np = pytest.importorskip("numpy")  # --doctest-modules imports this file


def check_nonsingular(A):
    if np.linalg.matrix_rank(A, tol=1e-12 * np.abs(A).max()) < len(A):
        raise np.linalg.LinAlgError("A is singular")


def inverse(A):
    check_nonsingular(A)
    return np.linalg.inv(A)


def invert_by_qr(A):
    check_nonsingular(A)
    return solve_by_qr(A, np.eye(len(A)))


def normalize_features(features):
    mu = np.mean(features, axis=0)
    sigma = np.std(features, axis=0)
    return (features - mu) / sigma, mu, sigma


def errors(X, y, theta):
    return np.dot(X, theta) - y


def gradient(X, y, theta):
    return errors(X, y, theta) @ X / len(y)


def gradient_descent(X, y, theta, alpha, steps):
    X = np.array(X)
    for _ in range(steps):
        theta = theta - alpha * gradient(X, y, theta)
    return theta


def solve_by_qr(X, y):
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)


def solve_by_lstsq(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


def solve_by_scaled_lstsq(X, y):
    norms = np.linalg.norm(X, axis=0)
    return solve_by_lstsq(X / norms, y) / norms


def design_matrix(features):
    return np.insert(features, 0, 1, axis=1)


class LinearRegression:
    def fit(self, features, y):
        self.theta = solve_by_qr(design_matrix(features), y)
        return self

    def predict(self, features):
        return design_matrix(features) @ self.theta


ALL_FUNCTIONS = SimpleNamespace(
    dot=np.dot,
    add=np.add,
    subtract=np.subtract,
    scale=np.multiply,
    transpose=np.transpose,
    identity=np.eye,
    matvec=np.dot,
    matmul=np.matmul,
    inverse=inverse,
    solve=np.linalg.solve,
    design_matrix=design_matrix,
    normalize_features=normalize_features,
    errors=errors,
    cost=lambda X, y, theta: np.mean(errors(X, y, theta) ** 2) / 2,
    gradient=gradient,
    update=lambda theta, grad, alpha: theta - alpha * np.array(grad),
    gradient_descent=gradient_descent,
    normal_equation=solve_by_qr,
    LinearRegression=LinearRegression,
)
