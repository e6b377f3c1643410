"""`plot_contours`."""

from math import dist

import pytest
from pytest import approx

import pure_lr as lr
from pure_lr.pictures import plot_contours
from pure_lr.pictures.svg import GREEN, GREY, PLOT_HEIGHT, PLOT_WIDTH, RED

from .helpers import LINEAR_Y, NOISY_Y, X, find_elements, get_paths, get_texts


def test_path_runs_from_contour_to_minimum():
    picture = plot_contours(X, NOISY_Y, scaling=None, ridge=2)
    path = get_paths(picture, RED)[0]
    ((minimum,),) = get_paths(picture, GREEN)
    assert path[-1] == approx(minimum, rel=0, abs=0.6)

    start_x, start_y = path[0]
    contour = get_paths(picture, GREY)[5]
    crossings = [
        y0 + (start_x - x0) * (y1 - y0) / (x1 - x0)
        for (x0, y0), (x1, y1) in zip(contour, contour[1:])
        if min(x0, x1) <= start_x < max(x0, x1)
    ]
    assert min(abs(y - start_y) for y in crossings) < 1


def test_contour_label_is_cost():
    picture = plot_contours(X, NOISY_Y, scaling=None, ridge=2)
    assert f"{lr.cost(X, NOISY_Y, [0, 0]):.3g}" in get_texts(picture)


def test_contour_label_needs_no_paint_order():
    """A viewer without paint-order would paint a stroke over the glyphs."""
    picture = plot_contours(X, NOISY_Y)
    labels = find_elements(picture, ".//{*}svg/{*}g")
    assert labels and "paint-order" not in picture.svg
    for label in labels:
        box, text = label
        assert box.get("fill") == "#fff" and text.text
        assert "stroke" not in {**label.attrib, **text.attrib}


def test_plot_contours_needs_one_term():
    with pytest.raises(lr.ShapeError, match="one feature"):
        plot_contours(X, LINEAR_Y, powers=(1, 2))


@pytest.mark.parametrize(("rate", "label"), [(0.02, "4 steps"), (0.12, "diverging")])
def test_steps_lie_on_parabola(rate, label):
    options = {"scaling": None, "learning_rate": rate, "steps": 4}
    picture = plot_contours(X, LINEAR_Y, intercept=False, **options)
    (parabola,) = get_paths(picture, GREY)
    _, steps = get_paths(picture, RED)
    ((minimum,),) = get_paths(picture, GREEN)
    assert label in get_texts(picture) and len(steps) == 5
    assert minimum[1] == approx(max(y for _, y in parabola), rel=0, abs=1)
    assert all(min(dist(step, point) for point in parabola) < 4 for step in steps)
    overshoots = min(steps) < minimum < max(steps)
    assert overshoots == (label == "diverging")


@pytest.mark.parametrize("rate", [0.12, 1, 1e200])
def test_diverging_path_stays_in_plot_area(rate):
    picture = plot_contours(X, LINEAR_Y, learning_rate=rate, scaling=None)
    path = get_paths(picture, RED)[0]
    assert all(0 <= x <= PLOT_WIDTH and 0 <= y <= PLOT_HEIGHT for x, y in path)


def test_path_argument_matches_descent():
    path = [[0, 0]]
    options = {"scaling": None, "learning_rate": 0.01, "steps": 9}
    lr.gradient_descent(
        X, LINEAR_Y, **options, on_step=lambda step, theta, cost: path.append(theta)
    )
    expected = plot_contours(X, LINEAR_Y, **options).svg
    assert plot_contours(X, LINEAR_Y, path=path).svg == expected
    parabola = plot_contours(X, LINEAR_Y, path=[0, 1, 2], intercept=False)
    assert "2 steps" in get_texts(parabola)


def test_path_argument_is_validated():
    with pytest.raises(TypeError, match="steps"):
        plot_contours(X, LINEAR_Y, path=[[0, 0]], steps=3)
    for path in ([], [[1, 2, 3]]):
        with pytest.raises(ValueError, match="path"):
            plot_contours(X, LINEAR_Y, path=path)


def test_plot_contours_selects_column_by_name():
    frame = {"note": list("abcd"), "area": X}
    expected = plot_contours(X, LINEAR_Y).svg
    assert plot_contours(frame, LINEAR_Y, names=["area"]).svg == expected
