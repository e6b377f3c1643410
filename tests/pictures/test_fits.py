"""`plot_fit` and `plot_residuals`."""

import re

import pytest
from pytest import approx

import pure_lr as lr
from pure_lr.inference import infer
from pure_lr.pictures import plot_fit, plot_residuals
from pure_lr.pictures.svg import BLUE, GREEN, GREY, RED

from .helpers import LINEAR_Y, NOISY_Y, X, find_elements, get_paths, get_texts

MODEL = lr.normal_equation(X, LINEAR_Y)


def test_plot_fit_line_passes_through_exact_data():
    picture = plot_fit(MODEL, X, LINEAR_Y)
    (markers,) = get_paths(picture, BLUE)
    (line,) = get_paths(picture, RED)
    assert len(markers) == 4
    assert markers[0][1] > markers[-1][1]  # in SVG, y increases downwards
    assert markers[0] + markers[-1] == approx(line[0] + line[-1], rel=0, abs=0.6)


def test_plot_fit_splits_curve_at_pole():
    x = [-2, -1, 1, 2]
    model = lr.normal_equation(x, LINEAR_Y, powers=(-1,))
    assert len(get_paths(plot_fit(model, x, LINEAR_Y), RED)) == 2


def test_plot_fit_accepts_theta():
    assert plot_fit([1, 2], X, LINEAR_Y).svg == plot_fit(MODEL, X, LINEAR_Y).svg
    (horizontal_line,) = get_paths(plot_fit([9, 0], X, LINEAR_Y), RED)
    assert len({y for _, y in horizontal_line}) == 1


def test_plot_fit_without_model_shows_only_data():
    picture = plot_fit(None, X, LINEAR_Y)
    assert get_paths(picture, BLUE) == get_paths(plot_fit(MODEL, X, LINEAR_Y), BLUE)
    assert get_paths(picture, RED) == []
    with pytest.raises(lr.ShapeError, match="2 columns"):
        plot_fit(None, [[1, 2]], [1])


def test_plot_fit_distinguishes_test_set():
    picture = plot_fit(MODEL, X, LINEAR_Y, test=([3, 9], [8, 18]))
    (training_markers,) = get_paths(picture, BLUE)
    (test_markers,) = get_paths(picture, GREEN)
    (line,) = get_paths(picture, RED)
    assert (len(training_markers), len(test_markers)) == (4, 2)
    assert {"training set", "test set"} <= set(get_texts(picture))
    assert line[-1][0] == approx(test_markers[-1][0], rel=0, abs=1)

    rows = [[1, 5], [2, 1], [4, 3], [7, 2]]
    picture = plot_fit([0, 1, 1], rows, LINEAR_Y, test=(rows[:1], LINEAR_Y[:1]))
    assert len(get_paths(picture, GREEN)[0]) == 1


def test_plot_fit_band_matches_mean_interval():
    model = lr.normal_equation(X, NOISY_Y)
    picture = plot_fit(model, X, NOISY_Y, level=0.9)
    (band,) = find_elements(picture, ".//{*}svg/*[@fill]")
    band_y = [float(y) for y in re.findall(r" ([-\d.]+)", band.get("d"))]
    (markers,) = get_paths(picture, BLUE)
    pixels_per_unit = (markers[1][1] - markers[2][1]) / (NOISY_Y[2] - NOISY_Y[1])
    ((lower, upper),) = infer(model, X, NOISY_Y, 0.9).mean_intervals([1])
    band_width = (band_y[-1] - band_y[0]) / pixels_per_unit
    assert band_width == approx(upper - lower, rel=0.02, abs=0)
    assert "90% band for the line" in get_texts(picture)
    with pytest.raises(ValueError, match="level=0.9"):
        plot_fit([1, 2], X, NOISY_Y, level=0.9)


def test_plot_fit_selects_columns_by_name():
    frame = {"note": list("abcd"), "area": X}
    model = lr.normal_equation(frame, LINEAR_Y, names=["area"])
    assert plot_fit(model, frame, LINEAR_Y).svg == plot_fit(model, X, LINEAR_Y).svg
    assert "area" in get_texts(plot_fit(iter([1, 2]), {"area": X}, LINEAR_Y))


def test_plot_residuals_shows_curvature():
    x = [-2, -1, 0, 1, 2]
    y = [2, 0, 0, 2, 6]  # x² + x, so the residuals are x² − 2
    picture = plot_residuals(lr.normal_equation(x, y), iter(x), iter(y), target="cost")
    (markers,) = get_paths(picture, BLUE)
    (zero_line,) = get_paths(picture, GREY)
    heights = [zero_line[0][1] - pixel_y for _, pixel_y in markers]
    residuals = [2 * height / heights[0] for height in heights]
    assert residuals == approx([2, -1, -2, -1, 2], rel=0, abs=0.02)
    assert "predicted cost" in get_texts(picture)


@pytest.mark.extras
@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_series_name_labels_axis(library):
    Series = pytest.importorskip(library).Series
    x = Series(X).rename("area")
    y = Series(LINEAR_Y).rename("price")
    for model in (None, [1, 2], MODEL, lr.normal_equation(x, y)):
        assert {"area", "price"} <= set(get_texts(plot_fit(model, x, y)))
    assert "predicted price" in get_texts(plot_residuals(MODEL, x, y))
    assert "actual price" in get_texts(plot_fit([0, 1, 1], list(zip(X, LINEAR_Y)), y))
    assert "cost" in get_texts(plot_fit(None, x, y, target="cost"))
    assert {"x", "y"} <= set(get_texts(plot_fit(MODEL, Series(X), Series(LINEAR_Y))))
