"""`plot_history`."""

import pytest

import pure_lr as lr
from pure_lr.pictures import plot_history
from pure_lr.pictures.svg import PLOT_HEIGHT, PLOT_WIDTH, RED

from .helpers import LINEAR_Y, X, get_paths, get_texts

MODEL = lr.gradient_descent(X, LINEAR_Y, steps=9)


def test_plot_history_labels_each_run():
    texts = get_texts(plot_history(lr.try_learning_rates(X, LINEAR_Y, [0.1, 5])))
    assert {"α = 0.1", "α = 5 diverged"} <= set(texts)
    assert "α = 5 diverged" in get_texts(plot_history({5: "diverged"}))
    assert "mine" in get_texts(plot_history({"mine": MODEL.history}))


def test_plot_history_rejects_normal_equation():
    with pytest.raises(ValueError, match="no history"):
        plot_history(lr.normal_equation(X, LINEAR_Y))


@pytest.mark.parametrize("rate", [0.12, 1, 1e200])
def test_plot_history_clips_diverging_run(rate):
    runs = lr.try_learning_rates(X, LINEAR_Y, [0.01, rate], scaling=None)
    line = get_paths(plot_history(runs), RED)[0]
    assert all(0 <= x <= PLOT_WIDTH and 0 <= y <= PLOT_HEIGHT for x, y in line)
    overflows_at_first_step = rate > 1e100
    assert line[-1][1] < line[0][1] or overflows_at_first_step


def test_plot_history_accepts_nested_costs_until_overflow():
    expected = plot_history(MODEL).svg
    assert plot_history(MODEL.history).svg == expected
    assert plot_history([[J] for J in MODEL.history] + [float("nan")]).svg == expected


@pytest.mark.extras
def test_plot_history_accepts_arrays():
    np = pytest.importorskip("numpy")
    expected = plot_history(MODEL).svg
    assert plot_history(np.array(MODEL.history)).svg == expected
    assert plot_history([np.array(J) for J in MODEL.history]).svg == expected
    matrices = [np.array([[J]]) for J in [*MODEL.history, np.inf]]
    assert plot_history(matrices).svg == expected
