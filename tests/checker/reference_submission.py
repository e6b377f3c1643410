"""The starter, filled in with plain loops. The tests plant mistakes in it."""


def dot(u, v):
    total = 0.0
    for i in range(len(u)):
        total += u[i] * v[i]
    return total


def add(u, v):
    return [a + b for a, b in zip(u, v)]


def subtract(u, v):
    return [a - b for a, b in zip(u, v)]


def scale(c, v):
    return [c * entry for entry in v]


def transpose(A):
    return [[A[i][j] for i in range(len(A))] for j in range(len(A[0]))]


def matvec(A, v):
    return [dot(row, v) for row in A]


def matmul(A, B):
    return [[dot(row, column) for column in transpose(B)] for row in A]


def identity(n):
    rows = [[0.0] * n for _ in range(n)]
    for i in range(n):
        rows[i][i] = 1.0
    return rows


def inverse(A):
    n = len(A)
    M = [row + unit for row, unit in zip(A, identity(n))]
    for k in range(n):
        p = max(range(k, n), key=lambda i: abs(M[i][k]))
        if abs(M[p][k]) < 1e-12:
            raise ValueError("singular")
        M[k], M[p] = M[p], M[k]
        M[k] = scale(1 / M[k][k], M[k])
        for i in range(n):
            if i != k:
                M[i] = subtract(M[i], scale(M[i][k], M[k]))
    return [row[n:] for row in M]


def solve(A, b):
    return matvec(inverse(A), b)


def design_matrix(features):
    return [[1.0] + row for row in features]


def normalize_features(features):
    m = len(features)
    mu = [sum(column) / m for column in transpose(features)]
    centred = [subtract(row, mu) for row in features]
    sigma = [(dot(column, column) / (m - 1)) ** 0.5 for column in transpose(centred)]
    return [[x / s for x, s in zip(row, sigma)] for row in centred], mu, sigma


def errors(X, y, theta):
    return subtract(matvec(X, theta), y)


def cost(X, y, theta):
    return sum(e * e for e in errors(X, y, theta)) / (2 * len(y))


def gradient(X, y, theta):
    return scale(1 / len(y), matvec(transpose(X), errors(X, y, theta)))


def update(theta, grad, alpha):
    return add(theta, scale(-alpha, grad))


def gradient_descent(X, y, theta, alpha, steps):
    for _ in range(steps):
        theta = update(theta, gradient(X, y, theta), alpha)
    return theta


def normal_equation(X, y):
    return solve(matmul(transpose(X), X), matvec(transpose(X), y))
