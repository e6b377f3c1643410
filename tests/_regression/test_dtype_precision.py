"""The rank test allows for the rounding of each column's own dtype."""

import json
import pickle
from array import array

import pytest

import pure_lr as lr

FEET = [1.1, 2.3, 3.7, 4.9, 7.3, 8.2, 9.9]
Y = [1, 3, 2, 5, 4, 8, 7]


def make_float32_table(offset=0):
    feet = array("f", [offset + length for length in FEET])
    return {"feet": feet, "metres": array("f", [0.3048 * length for length in feet])}


def test_float32_unit_conversion_is_dependent():
    table = make_float32_table()
    assert lr.redundant_features(table) == [1]
    assert lr.redundant_features({name: list(table[name]) for name in table}) == []
    assert max(map(abs, lr.gradient_descent(table, Y).slopes)) < 2


@pytest.mark.parametrize("offset", [0, 500])
@pytest.mark.parametrize("powers", [(1,), (1, 2), {0: (1, 2)}, {1: (1, 2)}, (0.5,)])
def test_float32_dependency_is_found_under_powers(powers, offset):
    with pytest.raises(lr.SingularMatrixError, match="'metres'"):
        lr.normal_equation(make_float32_table(offset), Y, powers=powers)


def test_float32_polynomial_is_not_dependent_on_itself():
    years = range(2000, 2007)
    expected = lr.normal_equation(years, Y, powers=(1, 2, 3, 4))
    actual = lr.normal_equation(array("f", years), Y, powers=(1, 2, 3, 4))
    assert actual.theta == expected.theta


@pytest.mark.parametrize("window", [None, 7])
def test_running_fit_keeps_precision_when_saved(window):
    fit = lr.RunningFit(window=window)
    fit.add(make_float32_table(), Y)
    fit.add([0.0, 0.0], 0)
    saved = json.loads(json.dumps(fit.to_dict()))
    for each in (fit, lr.RunningFit.from_dict(saved), pickle.loads(pickle.dumps(fit))):
        with pytest.raises(lr.SingularMatrixError):
            each.model()
    for precision_bits in ([24], [53, 0, 24, 53]):
        with pytest.raises(ValueError, match="damaged: .*precision_bits"):
            lr.RunningFit.from_dict({**saved, "precision_bits": precision_bits})


def test_running_fit_forgets_precision_of_removed_floats():
    table = make_float32_table()
    lists = {name: list(table[name]) for name in table}
    fit = lr.RunningFit()
    fit.add(table, Y)
    fit.remove(lists, Y)
    fit.add(lists, Y)
    assert fit.model().theta == lr.normal_equation(lists, Y).theta


@pytest.mark.extras
@pytest.mark.parametrize("dtype", ["float32", "float16"])
def test_precision_is_read_from_every_container(dtype):
    import numpy
    import pandas
    import polars
    import pyarrow

    feet = numpy.array(FEET, dtype)
    columns = {"feet": feet, "metres": feet * feet.dtype.type(0.3048)}
    matrix = numpy.column_stack(list(columns.values()))
    frame = pandas.DataFrame(columns)
    containers = [
        columns,
        matrix,
        list(matrix),
        list(zip(*columns.values())),
        frame,
        frame.assign(count=[3, 1, 4, 1, 5, 9, 2]),
        pyarrow.table(columns),
    ]
    if dtype == "float32":
        containers += [polars.DataFrame(columns), frame.astype("Float32")]
        containers += [frame.astype("float32[pyarrow]")]
    for X in containers:
        assert lr.redundant_features(X) == [1]
    assert lr.redundant_features(matrix.astype("float64")) == []
