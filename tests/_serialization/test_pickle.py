"""Pickles go through the versioned state, and those of earlier releases still load."""

import copy
import json
import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import pytest

import pure_lr as lr
from pure_lr.inference import Inference, infer

from ..problems import X, Y

SAVED = Path(__file__).parents[1] / "saved"
# Each file holds objects, and beside each the values that it gave in that release.
RELEASED_PICKLES = [
    SAVED / f"{release}-protocol-{protocol}.pickle"
    for release in ("0.3.0", "0.4.0")
    for protocol in (0, 4)
]
PROTOCOLS = range(pickle.HIGHEST_PROTOCOL + 1)


class AnnotatedFit(lr.RunningFit):
    pass


@pytest.fixture(params=RELEASED_PICKLES, ids=lambda path: path.stem)
def released(request):
    return pickle.loads(request.param.read_bytes())


def round_trip(value, protocol=None):
    return pickle.loads(pickle.dumps(value, protocol))


def test_released_model_keeps_every_attribute(released):
    for model, saved, predictions, learning_rate in released["models"].values():
        for restored in (model, round_trip(model)):
            assert type(restored) is lr.Model
            assert restored.to_dict() == saved
            assert restored.predict(released["new"]) == predictions
            assert restored.learning_rate == learning_rate
    assert released["models"]["descent"][0].note == "calibrated"


def test_released_fit_keeps_its_state_and_accepts_rows(released):
    for fit, saved in released["fits"].values():
        assert type(fit) is lr.RunningFit
        assert fit.to_dict() == saved
        expected = lr.RunningFit.from_dict(saved)
        for each in (fit, expected):
            each.add(released["X"][:4], released["y"][:4])
        assert fit.model().to_dict() == expected.model().to_dict()
    assert released["fits"]["labelled"][0].note == "shed"


def test_released_summary_and_inference_keep_their_statistics(released):
    summary, standard_errors = released["summary"]
    inference, intervals = released["inference"]
    assert summary.standard_errors == standard_errors
    # The critical value of t has 11 correct digits.
    for each in (inference, Inference(summary)):
        (actual,) = each.prediction_intervals(released["new"])
        assert actual == pytest.approx(intervals[0], rel=1e-11, abs=0)


@pytest.mark.parametrize("path", RELEASED_PICKLES, ids=lambda path: path.stem)
def test_released_pickle_loads_before_pure_lr_is_imported(path):
    script = f"import pickle; pickle.load(open({str(path)!r}, 'rb'))"
    result = subprocess.run([sys.executable, "-c", script], cwd=SAVED.parents[1])
    assert result.returncode == 0


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("window", [None, 3])
def test_pickle_names_only_the_top_level_module(window, protocol):
    fit = lr.RunningFit(window=window)
    fit.add(X, Y)
    for value, name in ((fit, "RunningFit"), (fit.model(), "Model")):
        operations = pickletools.genops(pickle.dumps(value, protocol))
        names = {str(argument) for _, argument, _ in operations}
        assert {n for n in names if "pure_lr" in n} in (
            {"pure_lr"},
            {f"pure_lr {name}"},
        )


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_pickled_model_keeps_every_attribute(protocol):
    model = lr.gradient_descent(X, Y, ridge=2, steps=3, names=["a", "b"])
    model.theta[1] = 0.25
    model.note = "calibrated"
    restored = round_trip(model, protocol)
    assert vars(restored).keys() == vars(model).keys()
    for name in dir(model):
        if not name.startswith("_") and not callable(getattr(model, name)):
            assert getattr(restored, name) == getattr(model, name)
    assert restored.predict(X) == model.predict(X)


def test_pickled_model_keeps_last_bit_of_migrated_theta():
    saved = json.loads((SAVED / "format-1.json").read_text())["timestamps"]["saved"]
    saved.update(theta=[1 / 3 - 3e6, 1.0], centres=[3e6], level=1 / 3 + 1.2e-8)
    assert round_trip(lr.Model.from_dict(saved)).theta == saved["theta"]


def test_pickled_subclass_keeps_type_and_attributes():
    fit = AnnotatedFit(window=4)
    fit.add(X, Y)
    fit.sensor = "north"
    restored = round_trip(fit)
    assert type(restored) is AnnotatedFit
    assert restored.sensor == "north"
    assert restored.to_dict() == fit.to_dict()


def test_pickled_inference_keeps_its_intervals():
    inference = infer(lr.normal_equation(X, Y), X, Y, level=0.5)
    assert round_trip(inference).mean_intervals(X) == inference.mean_intervals(X)


@pytest.mark.parametrize("make_copy", [copy.copy, copy.deepcopy])
def test_model_copy_shares_no_list(make_copy):
    model = lr.gradient_descent(X, Y, steps=2)
    expected = model.to_dict()
    duplicate = make_copy(model)
    duplicate.theta[0] = 0
    duplicate.history.clear()
    assert model.to_dict() == expected
