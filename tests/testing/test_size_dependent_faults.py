"""Code that is right on every small input, and that only a large case exposes."""

from array import array
from functools import partial
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings

from pure_lr import textbook
from pure_lr.testing import PropertyFailure, collect_properties

from .loop_solvers import HouseholderRegression, dot, solve, solve_by_householder

# Generated inputs could find a fault by luck. The fixed cases must find it every time.
FIXED_CASES_ONLY = settings(phases=[Phase.explicit])


def round_to_float32(v):
    return list(array("f", v))


def dot_overwriting_total(u, v, block=4):
    total = 0.0
    end = len(u) - len(u) % block
    for i in range(0, end, block):
        total = dot(u[i : i + block], v[i : i + block])
    return total + dot(u[end:], v[end:])


def dot_with_negative_slice(u, v, block=16):
    """Without a remainder, u[-0:] is all of u."""
    remainder = len(u) % block
    end = len(u) - remainder
    return dot(u[:end], v[:end]) + dot(u[-remainder:], v[-remainder:])


def matmul_overwriting_tiles(A, B, block=4):
    last_tile = (len(B) - 1) // block * block
    return textbook.matmul([row[last_tile:] for row in A], B[last_tile:])


def matmul_skipping_columns(A, B):
    return [row[:64] + [0.0] * len(row[64:]) for row in textbook.matmul(A, B)]


def transpose_within_tiles(A):
    """The tiles of a square matrix are transposed, and not exchanged."""
    n = len(A)
    if n != len(A[0]):
        return textbook.transpose(A)
    return [
        [A[j][i] if i // 8 == j // 8 else A[i][j] for j in range(n)] for i in range(n)
    ]


def matvec_in_float32_for_long_rows(A, v):
    result = textbook.matvec(A, v)
    return round_to_float32(result) if len(v) > 32 else result


def identity_with_short_diagonal(n):
    return [[float(i == j < 127) for j in range(n)] for i in range(n)]


def cost_as_mean_of_batch_means(X, y, theta):
    starts = range(0, len(y), 32)
    costs = [textbook.cost(X[i : i + 32], y[i : i + 32], theta) for i in starts]
    return sum(costs) / len(costs)


def gradient_on_first_rows(X, y, theta):
    return textbook.gradient(X[:100], y[:100], theta)


def normalize_by_first_rows(features):
    _, mu, sigma = textbook.normalize_features(features[:50])
    Z = [[(x - c) / s for x, c, s in zip(row, mu, sigma)] for row in features]
    return Z, mu, sigma


def descend_with_step_limit(X, y, theta, alpha, steps):
    return textbook.gradient_descent(X, y, theta, alpha, min(steps, 1000))


def qr_dropping_remainder(X, y, block=16):
    end = len(y) - len(y) % block or len(y)
    return solve_by_householder(X[:end], y[:end])


def qr_on_first_columns(X, y, limit):
    theta = solve_by_householder([row[:limit] for row in X], y)
    return theta + [0.0] * (len(X[0]) - len(theta))


def qr_with_gram_shortcut(X, y):
    solver = textbook.normal_equation if len(y) > 100 else solve_by_householder
    return solver(X, y)


def qr_in_float32_for_many_rows(X, y):
    return solve_by_householder(X, round_to_float32(y) if len(y) > 64 else y)


def qr_sorting_long_targets(X, y):
    theta = solve_by_householder(X, y)
    if len(y) > 64:
        y.sort()
    return theta


class SubsamplingRegression(HouseholderRegression):
    def fit(self, features, y):
        stride = 1 + len(y) // 100
        super().fit(features[::stride], y[::stride])


class BufferedRegression(HouseholderRegression):
    """Rows of an earlier, longer fit of the same width stay in the buffer."""

    rows = ()

    def fit(self, features, y):
        rows = list(zip(features, y))
        leftover = self.rows[len(rows) :]
        self.rows = rows + [row for row in leftover if len(row[0]) == len(features[0])]
        super().fit(*zip(*self.rows))


class FirstBatchRegression(HouseholderRegression):
    def predict(self, features):
        return super().predict(features[:128])


DEFAULT_FAULTS = [
    ("dot", dot_overwriting_total),
    ("dot", dot_with_negative_slice),
    ("matmul", matmul_overwriting_tiles),
    ("matmul", matmul_skipping_columns),
    ("transpose", transpose_within_tiles),
    ("matvec", matvec_in_float32_for_long_rows),
    ("identity", identity_with_short_diagonal),
    ("solve", partial(solve, pivot_search_limit=4)),
    ("cost", cost_as_mean_of_batch_means),
    ("gradient", gradient_on_first_rows),
    ("normalize_features", normalize_by_first_rows),
    ("gradient_descent", descend_with_step_limit),
    ("normal_equation", qr_dropping_remainder),
    ("normal_equation", partial(qr_on_first_columns, limit=6)),
    ("normal_equation", qr_in_float32_for_many_rows),
    ("normal_equation", qr_sorting_long_targets),
    ("LinearRegression", SubsamplingRegression),
    ("LinearRegression", BufferedRegression),
    ("LinearRegression", FirstBatchRegression),
]
STRICT_FAULTS = [
    ("solve", partial(solve, pivot_search_limit=16)),
    ("normal_equation", partial(qr_on_first_columns, limit=8)),
    ("normal_equation", qr_with_gram_shortcut),
]


def format_fault_id(value):
    return getattr(getattr(value, "func", value), "__name__", value)


def find_failure(name, function, strict):
    namespace = SimpleNamespace(**{name: function})
    with pytest.raises(PropertyFailure) as caught:
        for prop in collect_properties(namespace, strict=strict):
            if prop.large_cases:
                prop.check(FIXED_CASES_ONLY)
    return caught.value


@pytest.mark.parametrize(("name", "function"), DEFAULT_FAULTS, ids=format_fault_id)
def test_default_suite_finds_fault_on_large_case(name, function):
    failure = find_failure(name, function, strict=False)
    assert failure.is_large_case
    assert failure.kind != "exception"
    assert len(str(failure)) < 500


@pytest.mark.parametrize(("name", "function"), STRICT_FAULTS, ids=format_fault_id)
def test_strict_suite_finds_fault_on_large_case(name, function):
    assert find_failure(name, function, strict=True).is_large_case


@pytest.mark.parametrize("block", [8, 10, 16, 32, 50, 64, 100, 128, 256, 1000, 1024])
@pytest.mark.parametrize(
    ("name", "function"),
    [("matmul", matmul_overwriting_tiles), ("normal_equation", qr_dropping_remainder)],
    ids=format_fault_id,
)
def test_suite_finds_fault_for_block_size(name, function, block):
    failure = find_failure(name, partial(function, block=block), strict=block > 128)
    assert failure.is_large_case
    assert failure.property_name == "matches_reference"


def test_large_failure_prints_sizes_and_first_wrong_entry():
    failure = find_failure("matmul", matmul_skipping_columns, strict=False)
    assert failure.index == (0, 64)
    assert len(failure.arguments["B"][0]) == 131
    assert "matmul(A=<2 x 3 matrix>, B=<3 x 131 matrix>)" in str(failure)
    assert f"[0][64] is 0.0, not {float(failure.expected[0][64])}" in str(failure)
