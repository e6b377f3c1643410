"""A RunningFit equals the normal equation on its current rows, bit for bit."""

import json
import pickle
import random
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

import pure_lr as lr

from ..problems import X, Y

numbers = (
    st.integers(1, 9)
    | st.floats(0.1, 9)
    | st.integers(1_799_000_000, 1_799_000_999)
    | st.sampled_from([1e30, 1e-30, 1.8e9 + 0.5])
)
rows = st.tuples(st.tuples(numbers, numbers), numbers | numbers.map(lambda y: -y))


def make_fit(X, y, **options):
    fit = lr.RunningFit(**options)
    fit.add(X, y)
    return fit


def capture_outcome(call):
    """Return the public state of a summary and its model, or else the error."""
    try:
        summary = call()
    except ValueError as error:
        return type(error), str(error)
    statistics = {key: value for key, value in vars(summary).items() if key[0] != "_"}
    return statistics.pop("model").to_dict(), statistics


class RunningFitMachine(RuleBasedStateMachine):
    @initialize(
        powers=st.sampled_from([(1,), (1, 2), {1: (0.5, -1)}]),
        intercept=st.booleans(),
        ridge=st.sampled_from([0, 0, 0.5]),
    )
    def initialize_fit(self, powers, intercept, ridge):
        self.options = {"powers": powers, "intercept": intercept}
        self.ridge = ridge
        self.fit = lr.RunningFit(**self.options)
        self.rows = []

    @rule(row=rows)
    def add_one(self, row):
        self.fit.add(*row)
        self.rows.append(row)

    @rule(more=st.lists(rows, min_size=1, max_size=6), first=st.booleans())
    def merge(self, more, first):
        other = make_fit(*zip(*more), **self.options)
        self.fit = other + self.fit if first else self.fit + other
        self.rows += more

    @precondition(lambda self: self.rows)
    @rule(index=st.integers(0, 99), count=st.integers(1, 3))
    def remove(self, index, count):
        start = index % len(self.rows)
        self.fit.remove(*zip(*self.rows[start : start + count]))
        del self.rows[start : start + count]

    @rule()
    def round_trip(self):
        saved = json.loads(json.dumps(self.fit.to_dict()), parse_int=float)
        self.fit = pickle.loads(pickle.dumps(lr.RunningFit.from_dict(saved)))

    @invariant()
    def check_matches_normal_equation(self):
        assert self.fit.m == len(self.rows)
        if self.rows:
            X, y = zip(*self.rows)

            def refit():
                model = lr.normal_equation(X, y, ridge=self.ridge, **self.options)
                return lr.summarize(model, X, y)

            assert capture_outcome(
                lambda: self.fit.summary(self.ridge)
            ) == capture_outcome(refit)


TestRunningFitMachine = RunningFitMachine.TestCase
TestRunningFitMachine.settings = settings(stateful_step_count=15)


def test_running_fit_does_not_drift():
    rng = random.Random(0)
    x = [1_799_000_000 + 60 * i for i in range(600)]
    y = [1e30 if i == 77 else rng.gauss(20, 1) for i in range(600)]
    fit = make_fit(x[:10], y[:10])
    for i in range(10, 600):
        fit.add(x[i], y[i])
        fit.remove(x[i - 10], y[i - 10])
    assert fit.model().to_dict() == lr.normal_equation(x[-10:], y[-10:]).to_dict()


def test_running_fit_size_is_logarithmic_in_rows():
    """A thousand times the rows make each of the 10 sums 10 bits longer."""
    sizes = [len(pickle.dumps(make_fit(X * k, Y * k))) for k in (1, 1000)]
    assert sizes[1] - sizes[0] <= 10 * 4


def test_add_accepts_single_example_of_any_type():
    House = namedtuple("House", "a b")
    fit = lr.RunningFit(powers={"b": (1, 2)})
    fit.add({"a": 1, "b": 20}, 3)
    fit.add({"b": 10, "note": "new", "a": 2}, 1)
    fit.add(House(4, 50), 7)
    fit.add(iter([7, 30]), 9)
    fit.add([[8, 90]], [12])
    model = lr.normal_equation(X, Y, names=["a", "b"], powers={"b": (1, 2)})
    assert fit.model().to_dict() == model.to_dict()
    assert repr(fit) == "<RunningFit of 5 row(s)>"


def test_running_fit_matches_solver_under_ridge():
    wide = [[(i * j) % 7 + i for j in range(40)] for i in range(5)]
    fit, model = make_fit(wide, Y), lr.normal_equation(wide, Y, ridge=2)
    assert fit.model(2).theta == model.theta
    assert capture_outcome(lambda: fit.summary(2)) == capture_outcome(
        lambda: lr.summarize(model, wide, Y)
    )
    assert capture_outcome(fit.model) == capture_outcome(
        lambda: lr.normal_equation(wide, Y)
    )
    with pytest.raises(lr.RegressionError, match="^ridge must be 0 or more"):
        fit.model(-1)


@pytest.mark.parametrize("method", ["add", "remove"])
@pytest.mark.parametrize(
    ("rows", "targets"),
    [
        ([[1, 20], [2, float("nan")]], [3, 1]),
        ([[1, 20], [2, 10]], [3]),
        ([1, 20, 3], 3),
        ([1, 20], None),
        ([1, "20"], 3),
        ([1, 0], 3),
        ({"a": 1, "c": 20}, 3),
    ],
)
def test_invalid_row_leaves_fit_unchanged(method, rows, targets):
    fit = make_fit(X, Y, names=["a", "b"], powers=(-1,))
    before = fit.to_dict()
    with pytest.raises((ValueError, TypeError)):
        getattr(fit, method)(rows, targets)
    assert fit.to_dict() == before


def test_invalid_first_row_leaves_terms_unset():
    fit = lr.RunningFit()
    with pytest.raises(ValueError):
        fit.add([1, 2, 3], float("inf"))
    fit.add(X, Y)
    assert fit.model().theta == lr.normal_equation(X, Y).theta


@pytest.mark.parametrize(
    ("x", "y", "removed"),
    [
        ([1, 2, 3], [1, 3, 2], (9, 2)),  # Σx² would be negative
        ([11, 12, 13], [1, 3, 2], (15, 2)),  # and here the variance
        ([1, 2, 3, 4, 5], [2, 4, 6, 8, 10], (3, 7)),  # and here the RSS
        ([1, 5], [1, 5], (3, 3)),  # one row would have a variance
        ([1], [1], (1, 0)),  # no rows would have a sum
        ([1, 2, 3], [1, 3, 2], (1.0, 1)),  # the fit has no floats
        ([1.0, 2.0, 3.0], [1, 3, 2], (1, 1)),  # three floats would be in two rows
    ],
)
def test_remove_rejects_impossible_rows(x, y, removed):
    fit = make_fit(x, y)
    before = fit.to_dict()
    message = r"^these rows were not all added.* Remove each as it was added"
    with pytest.raises(lr.RegressionError, match=message):
        fit.remove(*removed)
    assert fit.to_dict() == before


def test_emptied_fit_has_no_model():
    fit = make_fit(X, Y)
    with pytest.raises(
        lr.RegressionError, match=r"^cannot remove 10 row.s.: the fit has 5"
    ):
        fit.remove(X * 2, Y * 2)
    fit.remove(X, Y)
    with pytest.raises(lr.ShapeError, match="is empty"):
        fit.model()


@pytest.mark.parametrize(
    "options", [{"powers": (1, 2)}, {"intercept": False}, {"names": ["a", "b"]}]
)
def test_merge_rejects_different_terms(options):
    for a in (lr.RunningFit(), make_fit(X, Y)):
        for b in (lr.RunningFit(**options), make_fit(X, Y, **options)):
            if (a.m, b.m, *options) == (0, 5, "names"):  # an empty fit takes any names
                assert (a + b).model().names == ["a", "b"]
                continue
            for left, right in ((a, b), (b, a)):
                with pytest.raises(lr.ShapeError, match="different terms"):
                    left + right


def test_merge_rejects_different_widths_and_types():
    for other in (make_fit([1, 2], [1, 2]), lr.RunningFit(names=["a"])):
        with pytest.raises(lr.ShapeError, match="different terms"):
            make_fit(X, Y) + other
    with pytest.raises(TypeError):
        make_fit(X, Y) + 1


def test_merge_returns_new_fit():
    options = {"powers": {"a": (1, 2)}, "names": ["a", "b"], "intercept": False}
    a, empty = make_fit(X, Y, **options), lr.RunningFit(**options)
    for total in (a + empty, empty + a, a + a, empty + empty):
        total.add(X, Y)
        assert total.model().theta == a.model().theta
    assert (a.m, empty.m) == (5, 0)


def test_empty_fit_options_survive_json():
    options = {"powers": {"a": (1, 2)}, "names": ["a", "b"], "intercept": False}
    saved = json.loads(json.dumps(lr.RunningFit(**options).to_dict()))
    fit = lr.RunningFit.from_dict(saved)
    fit.add(X, Y)
    assert fit.model().to_dict() == lr.normal_equation(X, Y, **options).to_dict()


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("products", [["0x5"]], "its sums"),
        ("exponents", [0], "its sums"),
        ("floats", [None], "floats is None"),
        ("floats", [0], "its sums"),
        ("floats", [0, 9, 0, 0], "no rows"),
        ("exponents", [1, 0, 0, 0], "no rows"),
    ],
)
def test_from_dict_rejects_damaged_sums(key, value, reason):
    saved = make_fit(X, Y).to_dict()
    saved["sums"][key] = value
    with pytest.raises(ValueError, match=f"^the saved fit is damaged: {reason}"):
        lr.RunningFit.from_dict(saved)


def test_merge_rejects_different_aliases():
    a, b = zip(*X)
    fits = [
        make_fit(t, Y, names=["p", "q"]) for t in ({"a": a, "b": b}, {"b": b, "a": a})
    ]
    with pytest.raises(lr.ShapeError, match="different terms"):
        fits[0] + fits[1]
    restored = lr.RunningFit.from_dict(fits[0].to_dict())
    assert restored.model().predict({"b": b, "a": a}) == fits[0].model().predict(X)
    assert (fits[0] + fits[0] + make_fit(X, Y, names=["p", "q"])).m == 15


def test_names_cannot_reorder_named_tuple():
    with pytest.raises(lr.ShapeError, match=r"^X is labelled \['a', 'b'\].* names;"):
        make_fit(namedtuple("House", "a b")(1, 2), 3, names=["b", "a"])


@pytest.mark.parametrize(
    "row", [{"rooms": 2, "Area": 50}, {" ROOMS": 2, "size": 50}, {"rooms": 2, "x": 50}]
)
def test_names_cannot_contradict_labels(row):
    with pytest.raises(lr.ShapeError, match="^X is labelled"):
        make_fit(row, 170, names=["area", "rooms"])
    with pytest.raises(lr.ShapeError, match="^X is labelled"):
        lr.read_data({key: [row[key]] for key in row}, [170], names=["area", "rooms"])


def test_names_rename_columns_in_order():
    a, b = zip(*X)
    for table in ({"Area": a, "rooms": b}, {"area": a, "beds": b}):
        model = make_fit(table, Y, names=["area", "rooms"]).model()
        assert model.theta == lr.normal_equation(X, Y).theta


def test_unnamed_fit_keeps_first_labels():
    unlabelled, fit = make_fit(X[0], Y[0]), make_fit(X[1], Y[1])
    fit.add({"a": 4, "b": 50}, 7)
    for total in (fit + unlabelled, unlabelled + fit):
        total = lr.RunningFit.from_dict(total.to_dict())
        total.add({"b": [30, 90], "a": [7, 8]}, [9, 12])
        assert total.model().theta == lr.normal_equation(X, Y).theta
        with pytest.raises(lr.ShapeError, match="^X is labelled"):
            total.add({"b": 30, "c": 7}, 9)


# Saved by release 0.3.0, each with the rows that it held.
RELEASED_FITS = json.loads(
    (Path(__file__).parents[1] / "saved/running-fit-1.json").read_text()
)


@pytest.mark.parametrize("name", RELEASED_FITS)
def test_from_dict_opens_released_fit(name):
    saved, options, X, y = RELEASED_FITS[name].values()
    fit = lr.RunningFit.from_dict(saved)
    assert fit.to_dict()["sums"] == saved["sums"] and fit.m == len(y)
    if not y:
        X, y = [1, 2, 4], [1, 3, 2]
        fit.add(X, y)
    assert fit.model().to_dict() == lr.normal_equation(X, y, **options).to_dict()


@given(
    st.integers(1, 6),
    st.lists(st.lists(rows, min_size=1, max_size=8), max_size=6),
    st.booleans(),
)
def test_window_matches_normal_equation(window, blocks, should_round_trip):
    options = {"powers": {1: (1, 0.5)}}
    fit, expected_rows = lr.RunningFit(window=window, **options), []
    for block in blocks:
        if should_round_trip:
            saved = json.loads(json.dumps(fit.to_dict()), parse_int=float)
            fit = pickle.loads(pickle.dumps(lr.RunningFit.from_dict(saved)))
        fit.add(*zip(*block))
        expected_rows = (expected_rows + block)[-window:]
        refit = make_fit(*zip(*expected_rows), **options)
        assert fit.m == len(expected_rows)
        assert capture_outcome(lambda f=fit: f.summary(0.5)) == capture_outcome(
            lambda f=refit: f.summary(0.5)
        )


def test_window_copies_rows_and_rejects_invalid_ones():
    row = [1, 20]
    fit = make_fit(row, 3, window=2)
    row[0] = 99
    with pytest.raises(lr.RegressionError, match="^y row 0"):
        fit.add(X, [float("nan"), 1, 2, 3, 4])
    assert fit.to_dict() == {
        "powers": [1],
        "intercept": True,
        "names": None,
        "format": "running window 1",
        "window": 2,
        "rows": [["0x1", "0x14", "0x3"]],
        "terms": make_fit(X, Y).to_dict()["terms"],
    }


@pytest.mark.parametrize(
    ("key", "value", "key_term"),
    [
        ("window", 2, "its rows"),
        ("window", None, "window is None"),
        ("rows", [["0x1", "0x2"]], "its rows"),
        ("rows", [["0x1", "0x2", "0x1p9999"]], "a row overflows"),
        ("rows", [["0x1", "0x2", hex(10**400)]], "a row overflows"),
        ("rows", [["0x1", "0x2", "0x20000000000001p0"]], "digits.* A board"),
        ("rows", [[1, 2, 3]], ""),
        ("rows", None, ""),
    ],
)
def test_from_dict_rejects_damaged_window(key, value, key_term):
    saved = {**make_fit(X, Y, window=5).to_dict(), key: value}
    with pytest.raises(ValueError, match=f"^the saved fit .*{key_term}"):
        lr.RunningFit.from_dict(saved)


RELEASED_WINDOWS = json.loads(
    (Path(__file__).parents[1] / "saved/running-window-1.json").read_text()
)


@pytest.mark.parametrize("name", RELEASED_WINDOWS)
def test_from_dict_opens_released_window(name):
    saved, options, X, y = RELEASED_WINDOWS[name].values()
    fit = lr.RunningFit.from_dict(saved)
    assert (fit.m, fit.to_dict()) == (len(y), saved)
    if y:
        assert fit.model().to_dict() == lr.normal_equation(X, y, **options).to_dict()


@pytest.mark.parametrize("size", [9, 26])
def test_window_evicts_oldest_rows_across_chunks(size):
    rng = random.Random(size)
    fit = lr.RunningFit(window=size)
    row_count = 0
    for _ in range(60):
        x = range(row_count, row_count + rng.choice([1, 1, 2, 5, size + 3]))
        fit.add(x, x)
        row_count = x.stop
        expected = range(max(row_count - size, 0), row_count)
        assert [int(x, 16) for x, _ in fit.to_dict()["rows"]] == list(expected)
        assert fit.m == len(expected)


def test_merge_error_names_option_and_values():
    with pytest.raises(lr.ShapeError, match="intercept=True differs .*=False"):
        make_fit(X, Y) + make_fit(X, Y, intercept=False)
