"""Any fit gives a well-formed and small SVG file."""

import os
import random
import re

import pytest
from hypothesis import given

import pure_lr as lr
from pure_lr.pictures import Picture, plot_contours, plot_fit, plot_history
from pure_lr.pictures.axis import Axis
from pure_lr.pictures.svg import BLUE

from ..problems import well_conditioned_problems
from .helpers import LINEAR_Y, X, get_paths, get_texts


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0, 0.3], ["0.0", "0.1", "0.2", "0.3"]),
        ([1.7e9, 1.7e9 + 3], [f"1,700,000,00{i}" for i in range(4)]),
        ([1e-20, 4e-20], ["1e-20", "2e-20", "3e-20", "4e-20"]),
    ],
)
def test_ticks_are_round_and_distinct(values, expected):
    assert [tick.label for tick in Axis("x", values).compute_ticks(5)] == expected


@given(well_conditioned_problems(units=60, offsets=13))
def test_coordinates_are_finite(problem):
    model = problem.fit(lr.gradient_descent, steps=5)
    pictures = [plot_fit(model, problem.X, problem.y), plot_history(model)]
    if len(model.theta) == 2 and problem.intercept:
        pictures.append(plot_contours(problem.X, problem.y, steps=5))
    for picture in pictures:
        assert len(get_texts(picture)) >= 7
        assert not re.search(r"\b(nan|inf)\b", picture.svg)


def test_downsampling_bounds_size_and_keeps_outlier():
    rng = random.Random(0)
    x = [rng.random() for _ in range(50_000)] + [1.5]
    y = [rng.random() for _ in x]
    picture = plot_fit(lr.normal_equation(x, y), x, y)
    assert len(picture.svg) < 50_000
    assert get_paths(picture, BLUE)[0][-1][0] > 495
    assert len(plot_history({1: y}).svg) < 50_000


def test_labels_are_escaped(tmp_path):
    name = '</text><script>&"'
    model = lr.normal_equation(X, LINEAR_Y, names=[name])
    picture = plot_fit(model, X, LINEAR_Y, target="a\x00b")
    assert {name, "a b"} <= set(get_texts(picture))
    picture.save(tmp_path / "fit.svg")
    assert (tmp_path / "fit.svg").read_text(encoding="utf-8") == picture._repr_svg_()


@pytest.mark.skipif(os.name != "posix", reason="Windows resolves .. lexically")
@pytest.mark.parametrize(
    "path", ["t.csv/", "t.csv/.", "t.csv//", "out/../t.csv", "t.csv/../t.csv"]
)
def test_save_rejects_unresolvable_path(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_bytes(b"1,2")
    with pytest.raises(OSError):
        Picture("<svg/>").save(path)
    assert os.listdir() == ["t.csv"] and (tmp_path / "t.csv").read_bytes() == b"1,2"
