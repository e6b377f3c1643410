"""Plot the cost J against the step number."""

from collections.abc import Iterable, Mapping
from typing import SupportsFloat, TypeVar

from .. import Model
from .._utils.typing import VectorLike
from .axis import Axis
from .svg import PALETTE, Chart, Picture, Point
from .validation import validate_trajectory

Key = TypeVar("Key", bound="str | SupportsFloat")  # a label, or a learning rate


def plot_history(
    descents: "Model | VectorLike | Mapping[Key, Iterable[float] | str]",
) -> Picture:
    """Plot J against steps, for a model, a list of J or `try_learning_rates`."""
    if isinstance(descents, Mapping):
        curves = dict(_make_labelled_curve(key, run) for key, run in descents.items())
    else:
        costs = descents.history if isinstance(descents, Model) else descents
        curves = {"": _make_curve(costs)}
        if not curves[""]:
            raise ValueError(
                "there is no history to plot: only gradient descent records one"
            )
    last_step = max([len(curve) - 1 for curve in curves.values()], default=0)

    # A diverging J would flatten the other curves, so it is clipped if there are any.
    decreasing_curves = [curve for curve in curves.values() if _is_decreasing(curve)]
    if decreasing_curves:
        limit = 2 * max(cost for curve in decreasing_curves for _, cost in curve)
        curves = {label: _clip_curve(curve, limit) for label, curve in curves.items()}

    all_costs = [cost for curve in curves.values() for _, cost in curve]
    x_axis = Axis("step", [0, max(last_step, 1)], min_step=1)
    y_axis = Axis("cost J", [0.0, *all_costs])
    chart = Chart("The cost at each step", x_axis, y_axis)
    for i, (label, curve) in enumerate(curves.items()):
        colour = PALETTE[i % len(PALETTE)]
        chart.draw_line(curve, colour)
        if label:
            chart.legend.append((label, colour))
    return chart.render()


def _make_labelled_curve(
    key: "str | SupportsFloat", run: "Iterable[float] | str"
) -> tuple[str, list[Point]]:
    label = key if isinstance(key, str) else f"α = {float(key):g}"
    if isinstance(run, str) and run == "diverged":
        return label + " diverged", _make_curve(getattr(run, "history", []))
    return label, _make_curve(run)


def _make_curve(costs: object) -> list[Point]:
    trajectory = validate_trajectory("history", costs, 1)
    return [(step, cost) for step, (cost,) in enumerate(trajectory)]


def _is_decreasing(curve: list[Point]) -> bool:
    """Return True if the last cost is at most the first."""
    costs = [cost for _, cost in curve]
    return bool(costs) and costs[-1] <= costs[0]


def _clip_curve(curve: list[Point], limit: float) -> list[Point]:
    """Return `curve` up to the interpolated point at which it first exceeds `limit`."""
    for i in range(1, len(curve)):
        step, previous_cost = curve[i - 1]
        _, cost = curve[i]
        if previous_cost > limit:
            return []
        if cost > limit:
            fraction = (limit - previous_cost) / (cost - previous_cost)
            return curve[:i] + [(step + fraction, limit)]
    return curve
