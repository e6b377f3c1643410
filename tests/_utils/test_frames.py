"""Conversion from arrays and tables preserves values, labels and precision."""

import copy
import importlib
import json
from array import array
from collections import OrderedDict, namedtuple
from decimal import Decimal
from fractions import Fraction

import pytest

import pure_lr as lr

X = [[1, 5], [2, 1], [4, 3], [7, 2]]
Y = [1 + 2 * a + 10 * b for a, b in X]
THETA = [1, 2, 10]


@pytest.fixture
def pandas():
    import pandas

    return pandas


@pytest.fixture
def F(pandas):
    return pandas.DataFrame(X, columns=["a", "b"])


@pytest.mark.parametrize("solver", [lr.normal_equation, lr.gradient_descent])
def test_solver_accepts_any_sequence_without_modifying_it(solver):
    before = copy.deepcopy((X, Y))
    expected = solver(X, Y).theta
    assert (X, Y) == before
    for container in (tuple, iter, lambda row: array("i", row)):
        assert solver(map(container, X), container(Y)).theta == expected
    for number in (Fraction, Decimal, float):
        assert (
            solver([list(map(number, row)) for row in X], map(number, Y)).theta
            == expected
        )
    assert (
        solver(range(4), Y).theta
        == solver([[k] for k in range(4)], [[v] for v in Y]).theta
    )
    assert solver(X, Y, names=iter("ab")).score(iter(X), iter(Y)) == pytest.approx(1)


def test_matrix_accepts_tuple_rows():
    assert lr.inverse([(2, 1), (4, 3)]) == [[1.5, -0.5], [-2, 1]]
    assert lr.solve(((Fraction(2), 1), (4, 3)), (4, 10)) == [1, 2]


@pytest.mark.filterwarnings("ignore:overflow")  # from summing NumPy scalars
@pytest.mark.extras
def test_solver_accepts_numpy_arrays_and_scalars():
    import numpy

    for dtype in ("int8", "float32", "float64"):
        table = numpy.array(X, dtype)
        for rows in (table, list(table), [list(row) for row in table]):
            assert lr.normal_equation(rows, numpy.array(Y, dtype)).theta == THETA
    with pytest.warns(
        PendingDeprecationWarning
    ):  # each row of a numpy.matrix is a matrix again
        assert lr.normal_equation(numpy.matrix(X), Y).theta == THETA
    assert lr.dot([numpy.int64(2**62)], [numpy.int64(4)]) == 2**64
    assert (
        lr.gradient_descent(X, Y, steps=numpy.int64(2), momentum=numpy.True_).history[2]
        > 0
    )


@pytest.mark.extras
def test_conversion_rejects_non_real_data(pandas, F):
    import numpy

    days = numpy.arange(4).astype("datetime64[D]").astype("datetime64[ns]")
    for invalid in (
        days,
        days - days[0],
        list(days),
        list(days - days[0]),
        F.assign(b=days),
        pandas.Series(days).dt.tz_localize("UTC"),
        F.assign(b=F.b + 1j),
        F.to_records(index=False),
        F.astype("Int64").where(F != 2),
        numpy.ma.masked_equal(X, 2),
        numpy.ones((4, 2, 2)),
    ):
        with pytest.raises(
            TypeError, match="not numbers|not a real number|must be a list"
        ):
            lr.normal_equation(invalid, Y)
    with pytest.raises(TypeError, match="^X row 0, column 'b' is 'Bad'.* one_hot"):
        lr.normal_equation(F.assign(b="Bad").b, Y)
    with pytest.raises(
        TypeError, match="^X column 'b' holds datetime64.ns., not numbers; convert"
    ):
        lr.normal_equation(F.assign(b=days), Y)


@pytest.mark.extras
def test_conversion_rejects_sparse_matrix():
    from scipy import sparse

    for container in (sparse.csr_matrix, sparse.csc_array, sparse.dok_matrix):
        with pytest.raises(TypeError, match="a dense array"):
            lr.normal_equation(container(X), Y)


@pytest.mark.parametrize(
    ("module", "make"), [("pyarrow", "table"), ("polars", "DataFrame")]
)
@pytest.mark.extras
def test_arrow_and_polars_columns_match_by_name(module, make):
    import datetime

    make = getattr(importlib.import_module(module), make)
    table = make({"b": [row[1] for row in X], "a": [row[0] for row in X], "y": Y})
    model = lr.normal_equation(table, table["y"], names=["a", "b"])
    assert model.theta == THETA and model.predict(table) == Y
    assert lr.transpose(make({"a": [1, 2], "b": [3, 4]})) == [[1, 2], [3, 4]]
    with pytest.raises(TypeError, match="not a real number"):
        lr.normal_equation(make({"a": [0.5], "t": [datetime.date(2020, 1, 1)]}), [1])


@pytest.mark.extras
def test_frame_preserves_ints_beside_floats(F):
    assert lr.normal_equation(F.assign(a=F.a + 2**60, b=F.b / 2), Y).slopes == [2, 20]


@pytest.mark.extras
def test_frame_columns_match_by_name(pandas, F):
    model = lr.normal_equation(F, pandas.Series(Y))
    assert (
        model.names == ["a", "b"]
        and lr.normal_equation(pandas.DataFrame(X), Y).names is None
    )
    shuffled = F.assign(note="text")[["note", "b", "a"]]
    assert (
        model.predict(shuffled)
        == model.predict(pandas.DataFrame(X))
        == model.predict(X)
        == Y
    )
    assert str(lr.summarize(model, shuffled, Y)) == str(lr.summarize(model, X, Y))
    assert (
        lr.normal_equation(X, Y).predict(F) == Y
    )  # this model has no names to contradict
    assert lr.normal_equation(F, Y, names=["b", "a"]).theta == [1, 10, 2]
    renamed = lr.normal_equation(F, Y, names=["c", "d"])
    assert renamed.names == ["c", "d"] and renamed.predict(F) == Y
    assert lr.normal_equation(F[[]], Y).theta == [35.5]
    numbered = pandas.DataFrame(X)
    assert lr.normal_equation(numbered[[1, 0]], Y).predict(numbered) == Y
    assert (
        lr.normal_equation(F.a, Y).names == ["a"]
        and not lr.normal_equation(F.a.rename(""), Y).names
    )


def test_named_tuple_fields_must_match():
    House, Other = namedtuple("House", "a b"), namedtuple("Other", "b a")
    model = lr.normal_equation([House(*row) for row in X], Y)
    assert model.names == ["a", "b"] and model.predict([House(1, 2)]) == [23]
    with pytest.raises(
        lr.ShapeError, match=r"^X is labelled \['b', 'a'\].* the model's columns;"
    ):
        model.predict([Other(2, 1)])
    with pytest.raises(
        lr.ShapeError, match=r"^X row 2 is labelled \['b', 'a'\].* an earlier row;"
    ):
        model.predict([[1, 2], House(1, 2), Other(2, 1)])
    with pytest.raises(TypeError, match="^X row 0, column 'b' is 'Bad'"):
        model.predict([House(1, "Bad")])


MISMATCHES = [
    "model.predict(F.set_axis(['B', 'A'], axis=1))",
    "model.predict(F.rename(columns={'a': 'c'}))",
    "model.predict(F.set_axis([1, 0], axis=1))",
    "model.predict([F.iloc[0][::-1]])",
    "normal_equation(X, Y).predict(F.set_axis([1, 0], axis=1))",
    "normal_equation(F.a, Y).predict(F.b)",
    "normal_equation(F.sort_values('b'), Series(Y))",
    "normal_equation(F.a[::-1], Series(Y))",
    "gradient_descent(F, Series(Y)[::-1].to_frame())",
    "try_learning_rates(F[::-1], Series(Y))",
    "model.score(F, Series(Y, index=list('wxyz')))",
    "summarize(model, F[::-1], Series(Y))",
    "cost(F[::-1], Series(Y), [0, 0, 0])",
    "predict(F, Series({'intercept': 1, 'b': 10, 'a': 2}))",
    "dot(F.a, F.b[::-1])",
    "matvec(F, Series({'b': 1, 'a': 2}))",
    "matmul(F.T, F[::-1])",
    "add(F, F[::-1])",
    "subtract(F, F[['b', 'a']])",
    "solve(F[:2], F.a[1::-1])",
]


@pytest.mark.parametrize("call", MISMATCHES)
@pytest.mark.extras
def test_mismatched_labels_raise(call, pandas, F):
    namespace = {**vars(lr), "F": F, "X": X, "Y": Y, "Series": pandas.Series}
    with pytest.raises(
        lr.ShapeError,
        match=r"labelled .*; make them agree.*to_numpy",
    ):
        eval(call, {**namespace, "model": lr.normal_equation(F, Y)})


@pytest.mark.extras
def test_matching_labels_are_accepted(pandas, F):
    y = pandas.Series(Y)
    assert lr.normal_equation(F[::-1], y[::-1]).theta == THETA
    index = [1, 2, float("nan"), 4]
    assert lr.normal_equation(F.set_axis(index), y.set_axis(index)).theta == THETA
    assert lr.normal_equation(F.set_axis(list("wxyz")), y.to_numpy()).theta == THETA
    assert lr.predict(F, pandas.Series({"intercept": 1, "a": 2, "b": 10})) == Y
    assert lr.predict(X, pandas.Series(THETA)) == lr.predict(F, THETA) == Y
    assert lr.matmul(F.T, F) == [[70, 33], [33, 39]] and lr.add(F.a, F.b) == [
        6,
        3,
        7,
        9,
    ]


def test_dict_of_columns_acts_as_frame():
    table = {"b": [b for _, b in X], "a": (a for a, _ in X), "note": list("wxyz")}
    model = lr.normal_equation(table, Y, names=["a", "b"])
    assert model.theta == THETA and model.predict({"b": [1], "a": [0]}) == [11]
    assert lr.transpose({"a": [1, 2], "b": [3, 4]}) == [[1, 2], [3, 4]]
    assert lr.read_data({"a": [1], "b": [2]}, [[3]]) == ([[1, 2]], [3], ["a", "b"])
    assert lr.read_data({"a": [1], "b": [2]}, [3], names=["b"]) == ([[2]], [3], ["b"])
    assert model.read({"b": [1], "a": [0]}, (5,)) == ([[0, 1]], [5])


def test_powers_accept_column_names():
    table = {"a": [1, 2, 4, 7], "b": [5, 1, 3, 2]}
    for key, names in (("b", None), (1, None), ("b", ["c", "d"]), ("d", ["c", "d"])):
        model = lr.normal_equation(table, Y, powers={key: (1, 2)}, names=names)
        assert model.powers == [[1], [1, 2]]


def test_aliases_match_after_round_trip():
    table = {"a": [1, 2, 4, 7], "b": [5, 1, 3, 2]}
    fitted = lr.normal_equation(table, Y, names=["area", "beds"])
    for model in (fitted, lr.Model.from_dict(json.loads(json.dumps(fitted.to_dict())))):
        assert model.predict(table) == Y
        assert model.predict({"b": [1], "z": [9], "a": [0]}) == [11]
        assert model.predict({"beds": [1], "area": [0]}) == [11]
        with pytest.raises(lr.ShapeError, match="is labelled"):
            model.predict({"a": [0], "c": [1]})


@pytest.mark.extras
def test_dict_columns_must_share_index(pandas, F):
    with pytest.raises(
        lr.ShapeError, match="^X column 'b' is labelled .* an earlier column;"
    ):
        lr.normal_equation({"a": F.a, "b": F.b[::-1]}, Y)
    with pytest.raises(lr.ShapeError, match="^y is labelled"):
        lr.normal_equation({"a": list(F.a), "b": F.b[::-1]}, pandas.Series(Y))


@pytest.mark.parametrize(
    "name", ["column_names", "columns", "_fields", "ndim", "dtype"]
)
@pytest.mark.extras
def test_label_may_equal_attribute_name(name, pandas, F):
    assert lr.normal_equation(F.set_axis([name, "b"], axis=1), Y).theta == THETA
    y = pandas.Series(Y, index=[name, "x", "y", "z"])
    assert lr.normal_equation(X, y).theta == THETA


@pytest.mark.extras
def test_duplicate_column_raises_if_selected(pandas, F):
    import pyarrow

    duplicated = pyarrow.table([F.a, F.b, F.b], names=["a", "b", "b"])
    for table in (duplicated, F[["a", "b", "b"]]):
        with pytest.raises(lr.ShapeError, match="^X has two columns named 'b'"):
            lr.normal_equation(table, Y)
        assert lr.normal_equation(table, Y, names=["a"]).names == ["a"]


@pytest.mark.extras
@pytest.mark.parametrize(
    ("call", "names"),
    [
        ("matmul(F.T, F[::-1])", "B .* the columns of A"),
        ("add(F, F[::-1])", "b .* a"),
        ("normal_equation(F[[]][::-1], F.a)", "y .* X"),
    ],
)
def test_label_error_names_both_arguments(call, names, F):
    with pytest.raises(lr.ShapeError, match=f"^{names};"):
        eval(call, {**vars(lr), "F": F})


def test_unordered_dict_requires_names(monkeypatch):
    monkeypatch.setattr("pure_lr._utils.tables.ARE_DICTS_ORDERED", False)
    table = {"a": [1, 2, 4, 7], "b": [5, 1, 3, 2]}
    assert lr.normal_equation(table, Y, names=["a", "b"]).theta == THETA
    assert lr.normal_equation(OrderedDict(table), Y).theta == THETA
    assert lr.normal_equation({"a": table["a"]}, Y).names == ["a"]
    message = "^X is a dict.* `names`"
    with pytest.raises(lr.ShapeError, match=message):
        lr.normal_equation(table, Y)


@pytest.mark.extras
@pytest.mark.parametrize(
    "reindex",
    [
        lambda F: F.iloc[[2, 0, 3, 1]],
        lambda F: F.set_axis([0.5, float("nan"), 2, 3]),
        lambda F: F.set_axis(F.a.astype("datetime64[s]").dt.to_period("s").rename("t")),
        lambda F: F.set_axis(list("wxyz")).rename_axis("id"),
        lambda F: F.set_index([F.a * 2, F.b * 3]).rename_axis(["i", "j"]),
    ],
)
def test_arrow_index_labels_rows_and_is_not_fitted(reindex, F):
    import pyarrow

    frame = reindex(F.assign(y=Y))
    y = frame.pop("y")
    table = pyarrow.table(frame)
    model = lr.normal_equation(table, y)
    assert (model.names, model.theta) == (["a", "b"], THETA)
    assert lr.normal_equation(table.slice(1), list(y)[1:]).theta == THETA
    assert lr.normal_equation(table.select(["a", "b"]), y).theta == THETA
    with pytest.raises(lr.ShapeError, match="^y is labelled"):
        lr.normal_equation(table, y[::-1])


@pytest.mark.extras
def test_arrow_range_index_does_not_label_rows(pandas, F):
    import pyarrow

    y = pandas.Series(Y)[F.sort_values("b").index]
    assert lr.normal_equation(pyarrow.table(F).sort_by("b"), y).theta == THETA


def test_unnamed_index_column_is_not_fitted_without_metadata():
    table = {"__index_level_0__": [2, 0, 3, 1], "a": [1, 2, 4, 7]}
    assert lr.normal_equation(table, Y).names == ["a"]


@pytest.mark.extras
def test_lazy_frame_error_names_collect():
    import polars

    with pytest.raises(TypeError, match=r"^X .* X\.collect\(\)"):
        lr.normal_equation(polars.LazyFrame({"a": [1, 2, 4, 7]}), Y)


def test_ints_and_floats_in_one_column_stay_exact():
    y = [2**53 + 1, 2**53 + 3, 2.0**53 + 8]
    assert lr.normal_equation([1, 3.0, 8], y).slopes == [1]
    assert lr.normal_equation(
        [Fraction(1, 10**400), 2**-60, 1], [0, 2**-60, 1]
    ).theta == [0, 1]


def test_read_data_returns_copies():
    rows, targets, _ = lr.read_data(X, Y)
    assert (rows, targets) == (X, Y)
    assert rows[0] is not X[0] and targets is not Y
