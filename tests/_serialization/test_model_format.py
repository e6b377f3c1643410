"""A saved model is restored exactly: from any release, and via other JSON parsers."""

import io
import json
import pickle
from pathlib import Path

import pytest
from pytest import approx

import pure_lr as lr

from ..problems import X, Y

TIMES = [1_799_000_000 + 60 * k for k in range(5)]


def load_fixture(name):
    return json.loads((Path(__file__).parents[1] / "saved" / name).read_text())


# Saved by releases 0.1.0, 0.2.0 and 0.3.0, each with the predictions that it made then.
RELEASED = {version: load_fixture(f"format-{version}.json") for version in (1, 2, 3)}


def round_trip(model):
    return lr.Model.from_dict(json.loads(json.dumps(model.to_dict())))


def get_houses_model(version):
    return RELEASED[version]["houses"]["saved"]


@pytest.mark.parametrize("solver", [lr.normal_equation, lr.gradient_descent])
def test_model_survives_round_trip(solver):
    timestamps = [[1.7e9 + a, b] for a, b in X]
    model = solver(timestamps, Y, powers={1: (1, 0.5)}, ridge=2, names=["t", "b"])
    for restored in (round_trip(model), pickle.loads(pickle.dumps(model))):
        assert restored.predict(timestamps) == model.predict(timestamps)
        assert (restored.to_dict(), str(restored)) == (model.to_dict(), str(model))
        assert (restored.ridge, restored.converged, restored.history) == (
            2,
            True,
            model.history,
        )


def test_to_dict_matches_documented_format():
    saved = lr.normal_equation([0, 4], [-0.75, -0.75]).to_dict()
    assert [float.fromhex(text) for text in saved.pop("unrounded")] == [-0.75, 0]
    assert saved == {
        "format": 3,
        "theta": [-0.75, 0],
        "names": None,
        "aliases": None,
        "powers": [[1]],
        "exact_powers": [["0x1p0"]],
        "intercept": True,
        "ridge": 0,
        "digits": 14,
        "cancellation": 1,
        "converged": True,
        "history": [],
    }


@pytest.mark.parametrize(
    ("version", "name"), [(v, n) for v in RELEASED for n in RELEASED[v]]
)
def test_from_dict_opens_released_model(version, name):
    saved, X, predictions = RELEASED[version][name].values()
    model = lr.Model.from_dict(saved)
    restored = round_trip(model)
    for key in saved.keys() - {"format", "centres", "level", "unrounded"}:
        assert restored.to_dict()[key] == saved[key]
    # Format 1's own predictions of the cubic had 9 digits.
    tolerance = 1e-9 if (version, name) == (1, "cubic in years") else 1e-14
    assert (
        restored.predict(X)
        == model.predict(X)
        == approx(predictions, rel=tolerance, abs=0)
    )


@pytest.mark.parametrize("version", [2, 3])
def test_from_dict_opens_single_precision_model(version):
    old = load_fixture(f"format-{version}-board.json")
    model = lr.Model.from_dict(old["saved"])
    assert model.predict(old["X"]) == approx(old["predictions"], rel=1e-6, abs=0)


@pytest.mark.parametrize("centre", [1.7e15, -1.7e15])
def test_format_1_predicts_level_at_centres(centre):
    """θ₀ has been rounded by 0.1, and the level has not."""
    overrides = {"theta": [7.1 - 3 * centre, 3.0], "centres": [centre], "level": 7.1}
    model = lr.Model.from_dict({**RELEASED[1]["timestamps"]["saved"], **overrides})
    assert model.predict([centre, centre + 1]) == approx([7.1, 10.1], rel=1e-15, abs=0)
    assert model.cancellation == approx(6 * 1.7e15 / 7.1)


@pytest.mark.parametrize("centre", [3.0, 3e6])
def test_format_1_keeps_saved_theta(centre):
    theta = [1 / 3 - centre, 1.0]
    level = 1 / 3 + 4e-15 * centre
    overrides = {"theta": theta[:], "centres": [centre], "level": level}
    model = lr.Model.from_dict({**RELEASED[1]["timestamps"]["saved"], **overrides})
    assert model.theta == theta
    assert round_trip(model).predict([centre]) == model.predict([centre])
    expected = level if centre > 3 else 1 / 3
    assert model.predict([centre]) == approx([expected], rel=1e-15, abs=2e-16)


def test_format_1_from_board_has_seven_digits():
    overrides = {"theta": [0.3333333, 0.6666667], "centres": [4.0], "level": 3.000001}
    saved = {**RELEASED[1]["timestamps"]["saved"], **overrides}
    assert lr.Model.from_dict(saved).predict([4]) == approx([3], rel=1e-6, abs=0)
    with pytest.raises(ValueError, match="edited"):
        lr.Model.from_dict({**saved, "level": 3.000001001})


@pytest.mark.parametrize("version", [1, 2, 3])
def test_from_dict_detects_damage_to_each_key(version):
    saved = get_houses_model(version)
    for key in saved:
        without = {k: v for k, v in saved.items() if k != key}
        for damaged in ({**saved, key: "1"}, without):
            with pytest.raises(ValueError, match="damaged|format"):
                lr.Model.from_dict(damaged)
    key = "centres" if version == 1 else "unrounded"
    for damaged in (saved[key][1:], [[0.5, 2]] * 3, [[1, 0.5]] * 3):
        with pytest.raises(ValueError, match="damaged"):
            lr.Model.from_dict({**saved, key: damaged})


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("j", [0, 1, 2])
def test_from_dict_rejects_edited_theta(version, j):
    saved = get_houses_model(version)
    t = saved["theta"][j]
    for edited in (t * (1 + 1e-7), round(t, 2), 0, -t):
        theta = [edited if i == j else old for i, old in enumerate(saved["theta"])]
        with pytest.raises(ValueError, match="theta has been edited"):
            lr.Model.from_dict({**saved, "theta": theta})


def test_from_dict_rejects_edit_to_round_or_tiny_theta():
    old = RELEASED[2]["round numbers"]["saved"]
    for saved in (old, lr.Model.from_dict(old).to_dict()):
        assert saved["theta"] == [90000, 105]
        with pytest.raises(ValueError, match="edited"):
            lr.Model.from_dict({**saved, "theta": [90000.5, 105]})
    saved = lr.normal_equation([1e12], [1], intercept=False).to_dict()
    for edited in (0, 2e-12, 1.0000001e-12):
        with pytest.raises(ValueError, match="edited"):
            lr.Model.from_dict({**saved, "theta": [edited]})


def test_from_dict_restores_rounded_theta():
    model = lr.normal_equation(X, Y)
    for digits, style in ((5, ".6g"), (14, ".15g"), (14, ".10f")):
        theta = [float(format(t, style)) for t in model.theta]
        saved = {**model.to_dict(), "theta": theta, "digits": digits}
        assert lr.Model.from_dict(saved).theta == model.theta


def test_model_survives_float_only_json_parser():
    """jq and Node read each number as a float, and write 1.0 as 1."""
    model = lr.normal_equation(TIMES, Y, powers=(1, 2))

    def parse_as_javascript(text):
        return int(float(text)) if float(text) % 1 == 0 else float(text)

    text = json.dumps(model.to_dict())
    for read in (float, parse_as_javascript):
        saved = json.loads(text, parse_int=read, parse_float=read)
        assert lr.Model.from_dict(saved).predict(TIMES) == model.predict(TIMES)


@pytest.mark.extras
def test_model_survives_pandas_read_json():
    import pandas

    for x in (TIMES, [a * 1000 for a, _ in X]):
        model = lr.normal_equation(x, Y, powers=(1, 2))
        series = pandas.read_json(
            io.StringIO(json.dumps(model.to_dict())), typ="series"
        )
        assert lr.Model.from_dict(series.to_dict()).predict(x) == model.predict(x)


def test_from_dict_restores_exact_powers_and_rejects_edits():
    years = range(2001, 2006)
    model = lr.normal_equation(years, Y, powers=(1 / 3, 2 / 3, 1))
    saved = {**model.to_dict(), "powers": [[0.3333333333, 0.6666666667, 1]]}
    assert lr.Model.from_dict(saved).predict(years) == model.predict(years)
    for powers in ([[0.333, 2 / 3, 1]], [[1 / 3, 2 / 3]]):
        with pytest.raises(ValueError, match="damaged: powers has been edited"):
            lr.Model.from_dict({**saved, "powers": powers})


@pytest.mark.parametrize(
    ("version", "key", "value", "reason"),
    [
        (1, "centres", 1, "centres must be a list"),
        (1, "centres", [1], "it needs a centre"),
        (1, "centres", [1, None], "centres is None"),
        (1, "level", None, "level is None"),
        (2, "unrounded", [[0.5, 1]] * 3, "unrounded must hold pairs"),
        (3, "unrounded", 1, "unrounded must be a list"),
        (3, "powers", 1, "powers must be a list"),
        (3, "aliases", 1, "aliases must be a list"),
        (3, "history", 1, "history must be a list"),
        (3, "history", [float("nan")], "history is nan"),
        (3, "names", "ab", "names must be a list"),
        (3, "theta", [9], "theta has length 1"),
        (3, "cancellation", float("nan"), "cancellation is nan"),
        (3, "converged", None, "converged must be"),
        (3, "digits", 1, "digits must be .* 5 to 14"),
        (3, "unrounded", ["1"] * 3, "'1' is not a number"),
        (3, "unrounded", ["0x1p999999999"] * 3, "an exponent must be"),
        (3, "unrounded", ["0x1p9999"] * 3, "theta overflows"),
    ],
)
def test_from_dict_error_names_damaged_key(version, key, value, reason):
    with pytest.raises(ValueError, match=f"^the saved model is damaged: {reason}"):
        lr.Model.from_dict({**get_houses_model(version), key: value})


def test_format_1_rejects_cancellation_in_single_precision(monkeypatch):
    """test_board.py shows that the accepted models predict accurately."""
    monkeypatch.setattr(
        "pure_lr._serialization.legacy_formats.IS_SINGLE_PRECISION", True
    )

    def can_open(saved):
        try:
            return bool(lr.Model.from_dict(saved))
        except ValueError as error:
            assert str(error).startswith("this model is of format 1")
            assert "; open it and save it again on a desktop" in str(error)
            return False

    rejected = [name for name, old in RELEASED[1].items() if not can_open(old["saved"])]
    assert rejected == ["timestamps", "nanoseconds", "cubic in years", "descent"]
    assert all(can_open(old["saved"]) for old in RELEASED[2].values())
    without_intercept, with_intercept = (
        RELEASED[1][name]["saved"]
        for name in ("through the origin", "unfinished descent")
    )
    for slopes, is_safe in (([-1, 0.5], False), ([0, 2], True), ([-1, 0], True)):
        assert can_open({**without_intercept, "theta": slopes}) == is_safe
        assert (
            can_open({**with_intercept, "theta": [-5, *slopes], "level": -5}) == is_safe
        )
    with pytest.raises(ValueError, match="^the saved model is damaged: it lacks"):
        lr.Model.from_dict({"format": 1})


@pytest.mark.parametrize("cancellation", [0, 1, 1e37])
@pytest.mark.parametrize("powers", [(1,), (1, 2, 3)])
def test_predictions_ignore_edited_cancellation(powers, cancellation):
    model = lr.normal_equation(TIMES, Y, powers=powers)
    edited = lr.Model.from_dict({**model.to_dict(), "cancellation": cancellation})
    assert edited.predict([0, *TIMES])[1:] == model.predict(TIMES)
    assert edited.residuals(TIMES, Y) == model.residuals(TIMES, Y)
    assert lr.summarize(edited, TIMES, Y).rmse == lr.summarize(model, TIMES, Y).rmse
