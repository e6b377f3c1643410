"""The three scalings."""

import pytest

import pure_lr as lr

from ..problems import X, Y


@pytest.mark.parametrize(
    "scaling", [lr.standardize, lr.scale_by_range, lr.scale_by_max]
)
def test_scaling_applies_to_each_column(scaling):
    assert scaling(X) == lr.transpose([scaling(column) for column in zip(*X)])
    assert scaling([[v] for v in Y]) == [[v] for v in scaling(Y)]


def test_scaling_has_no_column_limit():
    assert lr.scale_by_max([[2] * 1500]) == [[1] * 1500]


def test_standardize_preserves_large_ints():
    assert lr.standardize([2**60, 2**60 + 1, 2**60 + 2]) == [-1, 0, 1]


def test_scaling_divides_constant_column_by_one():
    assert lr.standardize([0.1] * 3) == lr.scale_by_range([0.1] * 3) == [0, 0, 0]
    assert lr.scale_by_max([0, 0]) == [0, 0] and lr.scale_by_max([-4, -4]) == [-1, -1]
    assert lr.standardize([5]) == [0] and lr.standardize([[], []]) == [[], []]
    assert lr.standardize([1e15, 1e15 + 0.125, 1e15 + 0.25]) == [-1, 0, 1]


def test_scaling_accepts_extreme_floats():
    assert lr.scale_by_range([1e308, -1e308]) == [0.5, -0.5]
    assert lr.scale_by_max([1e-300, 4, 5e-324]) == [2.5e-301, 1, 0]
