from math import inf, nan, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pure_lr.testing import assert_allclose, reference, strategies


@given(st.floats(1, 1000), st.data())
def test_correlated_training_sets_have_requested_condition_number(kappa, data):
    """A correlation matrix with r off its diagonal has the eigenvalues 1 + (n − 1)r and
    1 − r. Their ratio is κ²."""
    X, _ = data.draw(strategies.correlated_training_sets(kappa))
    columns = reference.transpose(strategies.drop_ones(X))
    n = len(columns)
    r = reference.dot(columns[0], columns[1]) / (len(X) - 1)
    for i, u in enumerate(columns):
        correlations = [reference.dot(u, v) / (len(X) - 1) for v in columns]
        expected = [1 if j == i else r for j in range(n)]
        assert_allclose(correlations, expected, atol=1e-12)
        assert_allclose(reference.mean(u), 0, atol=1e-12)
    assert_allclose(sqrt((1 + (n - 1) * r) / (1 - r)), kappa, rtol=1e-6)


@pytest.mark.parametrize("kappa", [0.5, inf, nan])
@given(st.data())
def test_correlated_training_sets_reject_invalid_condition_number(kappa, data):
    with pytest.raises(ValueError, match="condition_number"):
        data.draw(strategies.correlated_training_sets(kappa))


@given(strategies.training_sets() | strategies.ill_conditioned_training_sets())
def test_training_sets_have_ones_and_full_rank(training_set):
    X, y = training_set
    assert [row[0] for row in X] == [1] * len(y)
    assert not reference.is_singular(reference.hessian(X))
