"""Exactness on Fractions. tests/testing runs the property suite on these functions."""

from hypothesis import given
from hypothesis import strategies as st

import pure_lr as lr
from pure_lr.testing import reference
from pure_lr.testing.strategies import conformable_arrays


@given(conformable_arrays("mn", "mn", "n"), st.fractions(max_denominator=9))
def test_add_and_scale_are_exact_on_fractions(arrays, c):
    A, B, v = reference.to_fractions(arrays)
    assert lr.add(A, B) == [[a + b for a, b in zip(*rows)] for rows in zip(A, B)]
    assert lr.subtract(lr.add(A, B), B) == A
    assert lr.scale(c, lr.add(A, B)) == lr.add(lr.scale(c, A), lr.scale(c, B))
    assert lr.matvec(lr.scale(c, A), v) == lr.scale(c, reference.matvec(A, v))
    assert lr.subtract(lr.add(v, v), v) == v
