"""An update of a RunningFit is all or nothing, and does not affect a copy."""

import copy
import sys
from itertools import count

import pytest

import pure_lr as lr

from ..problems import X, Y


def call_with_fault(function, line_count):
    """Raise MemoryError at that executed line. Return False if the call ends first."""
    line_numbers = count()

    def trace(frame, event, argument):
        if event == "line" and next(line_numbers) == line_count:
            raise MemoryError
        return trace

    previous_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        function()
    except MemoryError:
        return True
    finally:
        sys.settrace(previous_trace)
    return False


@pytest.mark.parametrize(
    ("method", "window"), [("add", None), ("add", 5), ("add", 9), ("remove", None)]
)
def test_update_is_atomic_at_every_line(method, window):
    fit = lr.RunningFit(window=window)
    fit.add(X, Y)
    expected = fit.to_dict()
    theta = fit.model().theta
    line_count = 0
    while call_with_fault(lambda: getattr(fit, method)(X[:2], Y[:2]), line_count):
        assert (fit.m, fit.to_dict()) == (5, expected)
        assert line_count % 50 or fit.model().theta == theta
        line_count += 1
    assert line_count > 50
    assert fit.to_dict() != expected


@pytest.mark.parametrize("make_copy", [copy.copy, copy.deepcopy])
@pytest.mark.parametrize("window", [None, 1, 10])
def test_copy_is_independent_of_original(window, make_copy):
    fit = lr.RunningFit(window=window, intercept=False)
    fit.add(range(1, 11), range(1, 11))
    duplicate = make_copy(fit)
    duplicate.add(5, 9)
    expected = duplicate.to_dict()
    for x in range(1, 101):
        fit.add(x, x)
    assert fit.model().theta == [1]
    assert duplicate.to_dict() == expected
