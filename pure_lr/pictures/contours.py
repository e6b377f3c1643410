"""Plot the cost J against θ, with the path of a descent."""

from math import ceil, cos, hypot, inf, log10, pi, sin, sqrt
from statistics import fmean
from typing import Any

from .. import (
    DivergenceError,
    Model,
    ShapeError,
    design_matrix,
    gradient_descent,
    normal_equation,
    read_data,
)
from .._utils.typing import DataLike, Matrix, MatrixLike, Vector, VectorLike
from .axis import Axis
from .svg import (
    CURVE_SEGMENT_COUNT,
    GREEN,
    GREY,
    PLOT_HEIGHT,
    PLOT_WIDTH,
    RED,
    Chart,
    Picture,
    Point,
)
from .validation import validate_trajectory

MODEL_OPTIONS = ("powers", "ridge", "intercept", "names")
# Relative to the radius of the initial θ.
CONTOUR_RADII = (0.03, 0.1, 0.25, 0.5, 0.75, 1, 1.3, 1.65, 2, 2.5)
MAX_PATH_RADIUS = 3  # a diverging path is truncated once it exceeds this
MAX_STEP_MARKERS = 30  # later steps are too short to distinguish
PATH_MARGIN_FACTOR = 1.3  # the extent of the axes, relative to that of the path
PARABOLA_MARGIN_FACTOR = 1.1
MAX_ASPECT_RATIO = 10  # of the path's extent, for the axes to get equal scales


def plot_contours(
    X: DataLike,
    y: DataLike,
    *,
    path: "MatrixLike | VectorLike | None" = None,
    **options: Any,
) -> Picture:
    """Plot the contours of J(θ₀, θ₁) or, with intercept=False, the parabola J(θ₁).

    The plot shows the θs of `gradient_descent(X, y, **options)`, or those in `path`.
    """
    rows, y, options["names"] = read_data(X, y, names=options.get("names"))
    model_options = {key: options[key] for key in MODEL_OPTIONS if key in options}
    model = normal_equation(rows, y, **model_options)
    if len(model.slopes) != 1:
        raise ShapeError(
            f"J can be plotted only for one feature to one power, "
            f"not for {len(model.slopes)} terms"
        )
    cost = QuadraticCost(model, rows, y)

    if path is None:
        thetas, is_diverging = _trace_descent(rows, y, options)
    else:
        descent_options = sorted(options.keys() - model_options.keys())
        thetas = _validate_path(path, len(model.theta), descent_options)
        is_diverging = False
    visible_thetas = _truncate_path(thetas, cost)
    if is_diverging or len(visible_thetas) < len(thetas):
        path_label = "diverging"
    else:
        path_label = f"{len(visible_thetas) - 1:,} steps"

    if model.intercept:
        return _plot_level_sets(cost, visible_thetas, path_label)
    return _plot_parabola(cost, visible_thetas, path_label)


class QuadraticCost:
    """J(θ) for one term, whose mean is μ and whose standard deviation is σ.

    At Δθ from the minimizer, J exceeds its minimum by ((Δθ₀ + μΔθ₁)² + (σΔθ₁)²) / 2.
    That is half of a squared radius, so each contour is an affine image of a circle.
    """

    def __init__(self, model: Model, rows: Matrix, y: Vector) -> None:
        terms = design_matrix(rows, powers=model.powers[0], intercept=False)
        x = [row[0] for row in terms]
        sqrt_m = sqrt(len(x))
        sqrt_ridge = sqrt(model.ridge)
        self.minimizer = model.theta
        self.mu = fmean(x) if model.intercept else 0.0
        self.sigma = hypot(sqrt_ridge, *[value - self.mu for value in x]) / sqrt_m
        if self.sigma == 0:  # nanoseconds since 1970 may differ only as ints
            raise ValueError("the values of X are equal as floats; subtract an offset")
        residuals = model.residuals(rows, y)
        rms_error = hypot(sqrt_ridge * model.theta[-1], *residuals) / sqrt_m
        self.minimum = rms_error * rms_error / 2

    def compute_radius(self, theta: Vector) -> float:
        """Return the RMS difference between the predictions of θ and the minimizer."""
        delta_slope = theta[-1] - self.minimizer[-1]
        delta_intercept = theta[0] - self.minimizer[0] if len(theta) == 2 else 0.0
        return hypot(delta_intercept + self.mu * delta_slope, self.sigma * delta_slope)

    def evaluate(self, radius: float) -> float:
        """Return J at this radius."""
        return self.minimum + radius * radius / 2

    def compute_contour(self, radius: float) -> list[Point]:
        """Return the closed curve of the θs at this radius."""
        intercept, slope = self.minimizer
        points = []
        for i in range(CURVE_SEGMENT_COUNT + 1):
            angle = 2 * pi * i / CURVE_SEGMENT_COUNT
            delta_slope = radius * sin(angle) / self.sigma
            delta_intercept = radius * cos(angle) - self.mu * delta_slope
            points.append((intercept + delta_intercept, slope + delta_slope))
        return points


def _trace_descent(
    rows: Matrix, y: Vector, options: dict[str, Any]
) -> tuple[Matrix, bool]:
    """Return every θ of a descent, and whether it diverges."""
    thetas = [gradient_descent(rows, y, **{**options, "steps": 0}).theta]

    def record_theta(step: int, theta: Vector, cost: float) -> None:
        thetas.append(theta)

    try:
        gradient_descent(rows, y, **options, on_step=record_theta)
    except DivergenceError as error:
        return thetas + error.path, True
    return thetas, False


def _validate_path(path: object, length: int, descent_options: list[str]) -> Matrix:
    if descent_options:
        raise TypeError(
            f"path is given, so there is no descent to take options {descent_options}"
        )
    thetas = validate_trajectory("path", path, length)
    if not thetas:
        raise ValueError("path is empty; it needs at least the initial theta")
    return thetas


def _truncate_path(thetas: Matrix, cost: QuadraticCost) -> Matrix:
    """Return `thetas` up to the first that exceeds MAX_PATH_RADIUS."""
    limit = MAX_PATH_RADIUS * cost.compute_radius(thetas[0])
    for i, theta in enumerate(thetas):
        if cost.compute_radius(theta) > limit > 0:
            return thetas[: i + 1]
    return thetas


def _plot_level_sets(cost: QuadraticCost, thetas: Matrix, path_label: str) -> Picture:
    path_radii = [cost.compute_radius(theta) for theta in thetas]
    unit_radius = max(path_radii[0], max(path_radii) / CONTOUR_RADII[-1]) or 1
    x_axis, y_axis = _make_theta_axes(cost, thetas, unit_radius)
    chart = Chart("Contours of J(θ₀, θ₁) and the path of the descent", x_axis, y_axis)
    radii = [factor * unit_radius for factor in CONTOUR_RADII]
    contours = {radius: cost.compute_contour(radius) for radius in radii}
    for contour in contours.values():
        chart.draw_line(contour, GREY, width=1)
    steps = [(theta[0], theta[1]) for theta in thetas]
    minimum = (cost.minimizer[0], cost.minimizer[1])
    _draw_path(chart, steps, minimum, "equal J, with its value", path_label)
    for radius, contour in contours.items():
        chart.draw_curve_label(contour, _format_cost(cost, radius))
    return chart.render()


def _make_theta_axes(
    cost: QuadraticCost, thetas: Matrix, unit_radius: float
) -> tuple[Axis, Axis]:
    """Return axes centred on the minimizer that contain the path and some contours."""
    intercept, slope = cost.minimizer
    half_width = PATH_MARGIN_FACTOR * max(abs(theta[0] - intercept) for theta in thetas)
    half_height = PATH_MARGIN_FACTOR * max(abs(theta[1] - slope) for theta in thetas)
    half_width = max(half_width, unit_radius / 2)
    half_height = max(half_height, unit_radius / 2 / hypot(cost.mu, cost.sigma))
    # Equal scales show the true shape of the contours, but can hide the path.
    if 1 / MAX_ASPECT_RATIO < half_width / half_height < MAX_ASPECT_RATIO:
        half_height = max(half_height, half_width * PLOT_HEIGHT / PLOT_WIDTH)
        half_width = half_height * PLOT_WIDTH / PLOT_HEIGHT
    x_axis = Axis("θ₀", [intercept - half_width, intercept + half_width])
    y_axis = Axis("θ₁", [slope - half_height, slope + half_height])
    return x_axis, y_axis


def _format_cost(cost: QuadraticCost, radius: float) -> str:
    """Return J on a contour, with enough digits to distinguish it from the minimum."""
    value = cost.evaluate(radius)
    excess = value - cost.minimum
    if not 0 < excess < inf:
        return ""
    digits = max(2 + ceil(log10(value / excess)), 3)
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.{max(digits, 7)}g}"


def _plot_parabola(cost: QuadraticCost, thetas: Matrix, path_label: str) -> Picture:
    (slope,) = cost.minimizer
    max_radius = PARABOLA_MARGIN_FACTOR * (max(map(cost.compute_radius, thetas)) or 1)
    curve = []
    for i in range(CURVE_SEGMENT_COUNT + 1):
        radius = max_radius * (2 * i / CURVE_SEGMENT_COUNT - 1)
        curve.append((slope + radius / cost.sigma, cost.evaluate(radius)))
    x_axis = Axis("θ₁", [point[0] for point in curve])
    y_axis = Axis("cost J", [0, cost.evaluate(max_radius)])
    chart = Chart("The cost J(θ₁) and the steps of the descent", x_axis, y_axis)
    chart.draw_line(curve, GREY)
    steps = [(theta[0], cost.evaluate(cost.compute_radius(theta))) for theta in thetas]
    _draw_path(chart, steps, (slope, cost.minimum), "J", path_label)
    return chart.render()


def _draw_path(
    chart: Chart, steps: list[Point], minimum: Point, cost_label: str, path_label: str
) -> None:
    chart.draw_line(steps, RED, width=1.5)
    chart.draw_markers(steps[:MAX_STEP_MARKERS] + steps[-1:], RED, size=5)
    chart.draw_markers([minimum], GREEN, size=9)
    chart.legend = [(cost_label, GREY), (path_label, RED), ("minimum", GREEN)]
