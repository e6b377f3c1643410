"""Correct implementations in plain loops, into which the tests also plant faults."""

from math import copysign, hypot


def dot(u, v):
    total = 0.0
    for a, b in zip(u, v):
        total += a * b
    return total


def matvec(A, v):
    return [dot(row, v) for row in A]


def matmul(A, B):
    return [tuple(dot(row, column) for column in zip(*B)) for row in A]


def back_substitute(R, b):
    x = []
    for k in reversed(range(len(b))):
        x.insert(0, (b[k] - dot(R[k][k + 1 :], x)) / R[k][k])
    return x


def solve(A, b, pivot_search_limit=None):
    """Solve by Gaussian elimination with partial pivoting."""
    n = len(A)
    M = [[*row, target] for row, target in zip(A, b)]
    for k in range(n):
        candidates = range(k, n)[:pivot_search_limit]
        pivot_row = max(candidates, key=lambda i: abs(M[i][k]))
        M[k], M[pivot_row] = M[pivot_row], M[k]
        for i in range(k + 1, n):
            multiple = M[i][k] / M[k][k]
            M[i] = [a - multiple * p for a, p in zip(M[i], M[k])]
    return back_substitute(M, [row[n] for row in M])


def solve_normal_equation(X, y):
    columns = list(zip(*X))
    return solve(matmul(columns, X), matvec(columns, y))


def solve_by_householder(X, y):
    columns = [list(column) for column in [*zip(*X), y]]
    p = len(X[0])
    for k in range(p):
        v = columns[k][k:]
        v[0] += copysign(hypot(*v), v[0])
        for column in columns[k:]:
            multiple = 2 * dot(v, column[k:]) / dot(v, v)
            column[k:] = [a - multiple * b for a, b in zip(column[k:], v)]
    return back_substitute(list(zip(*columns[:p])), columns[p][:p])


class HouseholderRegression:
    def fit(self, features, y):
        self.theta = solve_by_householder([[1.0, *row] for row in features], y)

    def predict(self, features):
        return [dot([1.0, *row], self.theta) for row in features]
