"""Plot a fit against its data, and its residuals."""

from collections.abc import Callable, Iterator, Sequence

from .. import Model, ShapeError, predict, read_data
from .._utils.typing import DataLike, Matrix, Vector, VectorLike
from .axis import Axis
from .svg import (
    BLUE,
    CURVE_SEGMENT_COUNT,
    GREEN,
    GREY,
    LIGHT_RED,
    RED,
    Chart,
    Picture,
    Point,
)


def plot_fit(
    model: "Model | VectorLike | None",
    X: DataLike,
    y: DataLike,
    *,
    target: "str | None" = None,
    level: "float | None" = None,
    test: "tuple[DataLike, DataLike] | None" = None,
) -> Picture:
    """Plot the data with h(x) or, for several features, predicted against actual y.

    `model` may also be a θ with the intercept first, or None for the data alone.
    `level`, such as 0.95, adds the confidence band of the mean. `test` is an X and a y
    to plot in another colour. `target` labels y, and defaults to the name of `y`.
    """
    if isinstance(model, Model):
        rows, actual = model.read(X, y)
        names = model.names
        test_rows, test_y = model.read(*test) if test else ([], [])
    else:
        rows, actual, names = read_data(X, y)
        test_rows, test_y, _ = read_data(*test, names=names) if test else ([], [], None)
    if target is None:
        target = _get_column_name(y, "y")
    h = _make_hypothesis(model, rows, names)
    feature_count = len(rows[0])
    if test_rows and len(test_rows[0]) != feature_count:
        problem = f"has {len(test_rows[0])} column(s), but X has {feature_count}"
        raise ShapeError("test", problem)
    if level is not None and not (feature_count == 1 and isinstance(model, Model)):
        raise ValueError(f"level={level!r} needs a fitted model of one feature")

    if feature_count != 1:
        if h is None:
            problem = f"has {feature_count} columns; to plot the data alone, give one"
            raise ShapeError("X", problem)
        test_points = _make_points(test_y, h(test_rows)) if test else []
        return _plot_predictions(_make_points(actual, h(rows)), test_points, target)

    points = _make_points([row[0] for row in rows], actual)
    test_points = _make_points([row[0] for row in test_rows], test_y)
    has_pole = isinstance(model, Model) and min(model.powers[0]) < 0
    grids = _make_grids([x for x, _ in points + test_points], has_pole)
    curves = [] if h is None else [_make_points(grid, h(grid)) for grid in grids]
    bands = []
    if isinstance(model, Model) and level is not None:
        bands = _compute_confidence_bands(model, rows, actual, level, grids)

    all_points = points + test_points + sum(curves + bands, [])
    feature_name = names[0] if names else _get_column_name(X, "x")
    x_axis = Axis(feature_name, [point[0] for point in all_points])
    y_axis = Axis(target, [point[1] for point in all_points])
    title = "The data and the hypothesis" if curves else "The data"
    chart = Chart(title, x_axis, y_axis)
    for band in bands:
        chart.fill_polygon(band, LIGHT_RED)
    _draw_examples(chart, points, test_points, "data" if curves else "")
    for curve in curves:
        chart.draw_line(curve, RED)
    if curves:
        chart.legend.append(("h(x)", RED))
    if level is not None:
        chart.legend.append((f"{100 * level:g}% band for the line", LIGHT_RED))
    return chart.render()


def plot_residuals(
    model: Model, X: DataLike, y: DataLike, *, target: "str | None" = None
) -> Picture:
    """Plot the residuals y − h(x) against the predictions h(x)."""
    if not isinstance(model, Model):
        raise TypeError(
            f"model must be a Model, as the solvers return, not {model!r:.40}"
        )
    rows, actual = model.read(X, y)
    if target is None:
        target = _get_column_name(y, "y")
    predictions = model.predict(rows)
    residuals = model.residuals(rows, actual)
    max_residual = max(map(abs, residuals))
    x_axis = Axis(f"predicted {target}", predictions)
    y_axis = Axis("residual: actual − predicted", [-max_residual, max_residual])
    chart = Chart("What the fit misses", x_axis, y_axis)
    chart.draw_line([(x_axis.start, 0), (x_axis.start + x_axis.span, 0)], GREY)
    chart.draw_markers(_make_points(predictions, residuals), BLUE)
    return chart.render()


def _get_column_name(column: DataLike, default: str) -> str:
    """Return the name of a Series or of a frame's only column, or else `default`."""
    if isinstance(column, (Sequence, Iterator)):
        return default  # neither has a name, and an iterator is exhausted by now
    _, _, names = read_data(column, column)
    return names[0] if names else default


def _make_hypothesis(
    model: "Model | VectorLike | None", rows: Matrix, names: "list[str] | None"
) -> "Callable[[Vector | Matrix], Vector] | None":
    """Return h as a function of X, or None if there is no model."""
    if model is None:
        return None
    if isinstance(model, Model):
        return model.predict
    theta = list(model) if isinstance(model, Iterator) else model
    if names:  # this raises if θ has labels that differ from `names`
        predict({name: [x] for name, x in zip(names, rows[0])}, theta)
    return lambda X: predict(X, theta)


def _plot_predictions(
    points: list[Point], test_points: list[Point], target: str
) -> Picture:
    """Plot points of (actual, predicted), and the identity line."""
    values = [value for point in points + test_points for value in point]
    limits = [min(values), max(values)]
    x_axis = Axis(f"actual {target}", limits)
    y_axis = Axis(f"predicted {target}", limits)
    chart = Chart("Predicted against actual", x_axis, y_axis)
    _draw_examples(chart, points, test_points, "examples")
    chart.draw_line(_make_points(limits, limits), RED)
    chart.legend.append(("a perfect prediction", RED))
    return chart.render()


def _draw_examples(
    chart: Chart, points: list[Point], test_points: list[Point], label: str
) -> None:
    chart.draw_markers(points, BLUE)
    if test_points:
        chart.draw_markers(test_points, GREEN, is_square=True)
        chart.legend += [("training set", BLUE), ("test set", GREEN)]
    elif label:
        chart.legend.append((label, BLUE))


def _make_grids(x: Vector, has_pole: bool) -> Matrix:
    """Return a uniform grid over x, or one on each side of a pole at 0."""
    branches = [x]
    if has_pole and min(x) < 0 < max(x):
        negative = [value for value in x if value < 0]
        positive = [value for value in x if value > 0]
        branches = [negative, positive]
    grids = []
    for branch in branches:
        start = min(branch)
        stop = max(branch)
        indices = range(CURVE_SEGMENT_COUNT)
        grid = [start + (stop - start) * i / CURVE_SEGMENT_COUNT for i in indices]
        grids.append(grid + [stop])
    return grids


def _compute_confidence_bands(
    model: Model, rows: Matrix, y: Vector, level: float, grids: Matrix
) -> list[list[Point]]:
    """Return a polygon for each grid: the upper edge, then the lower in reverse."""
    from ..inference import infer  # it imports `decimal`, which no other plot needs

    inference = infer(model, rows, y, level)
    polygons = []
    for grid in grids:
        intervals = inference.mean_intervals(grid)
        upper_edge = _make_points(grid, [upper for _, upper in intervals])
        lower_edge = _make_points(grid, [lower for lower, _ in intervals])
        polygons.append(upper_edge + lower_edge[::-1])
    return polygons


def _make_points(xs: Vector, ys: Vector) -> list[Point]:
    return [(float(x), float(y)) for x, y in zip(xs, ys)]
