"""A minimal SVG chart: axes, markers, lines, areas, labels and a legend."""

import os
from collections.abc import Iterable, Iterator
from html import escape
from math import ceil, dist

from .axis import Axis, Tick
from .files import save_text

Point = tuple[float, float]

CURVE_SEGMENT_COUNT = 200  # enough for a polyline to look smooth

# Every picture starts with this text. The command line replaces only files that do.
SIGNATURE = '<svg xmlns="http://www.w3.org/2000/svg" class="drawn-by-pure_lr"'

# Okabe and Ito's palette, which colour-blind readers can distinguish.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222")
BLUE, RED, GREEN = PALETTE[:3]
GREY = "#999999"
LIGHT_RED = "#f5d7bf"
GRID_COLOUR = "#e4e4e4"

# In pixels. The origin is the plot area's top left corner, and y increases downwards.
PLOT_WIDTH = 520
PLOT_HEIGHT = 320
TITLE_MARGIN = 38
X_AXIS_MARGIN = 54  # for its ticks and its label
CHAR_WIDTH = 8
LINE_HEIGHT = 20
LABEL_HEIGHT = 11  # of a label on a curve
MIN_LABEL_CLEARANCE = 22  # around the centre of such a label

MAX_TICKS = 9
LEGEND_COLUMN_COUNT = 3
MAX_TEXT_LENGTH = 50
MAX_PATH_POINTS = 2500  # in one line or scatter, which bounds the file size
DENSE_MARKER_COUNT = 300  # from this count on, markers are smaller


class Picture:
    """An SVG image. Jupyter displays it inline, and `svg` is its text."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Write the picture to an SVG file."""
        save_text(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg


class Chart:
    """SVG elements on a pair of axes. `legend` is a list of labels and colours."""

    def __init__(self, title: str, x_axis: Axis, y_axis: Axis) -> None:
        self.title = title
        self.x_axis = x_axis
        self.y_axis = y_axis
        self.legend: list[tuple[str, str]] = []
        self._elements: list[str] = []
        self._occupied_pixels: list[Point] = []  # which a curve's label must avoid

    def draw_markers(
        self,
        points: Iterable[Point],
        colour: str,
        size: float = 6,
        is_square: bool = False,
    ) -> None:
        """Draw a marker at each point, as the line cap of a zero-length segment."""
        rounded = {(round(x), round(y)) for x, y in self._iter_pixels(points)}
        pixels = _downsample_points(rounded)
        if len(pixels) >= DENSE_MARKER_COUNT:
            size = size * 2 / 3
        segment = "h0"
        line_cap = ""
        if is_square:
            segment = "h.1"  # some viewers draw no square cap on a zero length
            line_cap = ' stroke-linecap="square"'
        path_data = "".join(f"M{x} {y}{segment}" for x, y in sorted(pixels))
        self._elements.append(_format_path(path_data, colour, size, line_cap))
        self._occupied_pixels += pixels

    def draw_line(self, points: Iterable[Point], colour: str, width: float = 2) -> None:
        """Draw a polyline through the points."""
        pixels = _downsample_line(self._iter_pixels(points))
        if pixels:
            self._elements.append(_format_path(_format_polyline(pixels), colour, width))

    def fill_polygon(self, vertices: Iterable[Point], colour: str) -> None:
        """Draw a filled polygon."""
        path_data = _format_polyline(self._iter_pixels(vertices))
        self._elements.append(f'<path d="{path_data}Z" fill="{colour}"/>\n')

    def draw_curve_label(self, curve: Iterable[Point], text: str) -> None:
        """Draw `text` on the curve where it has most clearance, if that suffices."""
        x_margin = CHAR_WIDTH * (len(text) + 1) / 2
        y_margin = LINE_HEIGHT / 2
        candidates = [
            (x, y)
            for x, y in self._iter_pixels(curve)
            if x_margin < x < PLOT_WIDTH - x_margin
            and y_margin < y < PLOT_HEIGHT - y_margin
        ]
        if not text or not candidates:
            return
        x, y = max(candidates, key=self._compute_clearance)
        if self._compute_clearance((x, y)) < MIN_LABEL_CLEARANCE:
            return
        self._occupied_pixels += [(x - x_margin, y), (x, y), (x + x_margin, y)]
        # A white box hides the curve behind the text. A stroke on the glyphs would need
        # paint-order, and viewers that lack it paint the stroke over the fill.
        width = CHAR_WIDTH * len(text)
        corner = f'x="{x - width / 2:.1f}" y="{y - LABEL_HEIGHT / 2:.1f}"'
        box = f'<rect {corner} width="{width}" height="{LABEL_HEIGHT}" fill="#fff"/>'
        content = box + _format_text(x, y + 4, text)
        style = f'fill="#555" font-size="{LABEL_HEIGHT}"'
        self._elements.append(f"<g {style}>{content}</g>\n")

    def render(self) -> Picture:
        """Return the chart on a white background, so that it is legible on any page."""
        y_ticks = self.y_axis.compute_ticks(MAX_TICKS - 1)
        y_label_length = max(len(tick.label) for tick in y_ticks)
        densest_x_ticks = self.x_axis.compute_ticks(MAX_TICKS)
        x_label_length = max(len(tick.label) for tick in densest_x_ticks)
        max_x_labels = PLOT_WIDTH // (CHAR_WIDTH * (x_label_length + 2))
        x_ticks = self.x_axis.compute_ticks(min(MAX_TICKS, max_x_labels))

        left_margin = CHAR_WIDTH * y_label_length + 44  # the ticks and the axis label
        right_margin = CHAR_WIDTH * x_label_length // 2 + 12  # half of the last tick
        legend_height = LINE_HEIGHT * ceil(len(self.legend) / LEGEND_COLUMN_COUNT)
        width = left_margin + PLOT_WIDTH + right_margin
        height = TITLE_MARGIN + PLOT_HEIGHT + X_AXIS_MARGIN + legend_height

        lines = [
            f'{SIGNATURE} width="{width}" '
            f'height="{height}" viewBox="0 0 {width} {height}" '
            'font-family="sans-serif" font-size="12" role="img">',
            f"<title>{self.title}</title>",
            '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
            f'<g transform="translate({left_margin} {TITLE_MARGIN})" fill="#222">',
            *_format_grid(x_ticks, y_ticks),
            *self._format_legend(),
            *self._format_plot_area(),
            *self._format_titles(left_margin),
            "</g></svg>\n",
        ]
        return Picture("\n".join(lines))

    def _format_legend(self) -> list[str]:
        elements = []
        for i, (label, colour) in enumerate(self.legend):
            row, column = divmod(i, LEGEND_COLUMN_COUNT)
            x = column * PLOT_WIDTH / LEGEND_COLUMN_COUNT
            y = PLOT_HEIGHT + X_AXIS_MARGIN + LINE_HEIGHT / 2 + row * LINE_HEIGHT
            elements.append(_format_path(f"M{x:.0f} {y - 4:.0f}h16", colour, 3).strip())
            elements.append(_format_text(x + 22, y, label, "start"))
        return elements

    def _format_plot_area(self) -> list[str]:
        """Return the elements in a nested <svg>, which clips them, and its border."""
        size = f'width="{PLOT_WIDTH}" height="{PLOT_HEIGHT}"'
        style = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
        content = "".join(self._elements)
        return [
            f'<svg {size} overflow="hidden" {style}>{content}</svg>',
            f'<rect {size} fill="none" stroke="#555"/>',
        ]

    def _format_titles(self, left_margin: int) -> list[str]:
        title = _format_text(PLOT_WIDTH / 2, -14, self.title)
        x_label_y = PLOT_HEIGHT + 2 * LINE_HEIGHT
        y_label = _format_text(-PLOT_HEIGHT / 2, 22 - left_margin, self.y_axis.label)
        return [
            f'<g font-size="15" font-weight="bold">{title}</g>',
            _format_text(PLOT_WIDTH / 2, x_label_y, self.x_axis.label),
            f'<g transform="rotate(-90)">{y_label}</g>',
        ]

    def _iter_pixels(self, points: Iterable[Point]) -> Iterator[Point]:
        for x, y in points:
            pixel_x = self.x_axis.normalize(x) * PLOT_WIDTH
            pixel_y = (1 - self.y_axis.normalize(y)) * PLOT_HEIGHT
            yield pixel_x, pixel_y

    def _compute_clearance(self, pixel: Point) -> float:
        distances = (dist(pixel, other) for other in self._occupied_pixels)
        return min(distances, default=PLOT_WIDTH)


def _format_grid(x_ticks: list[Tick], y_ticks: list[Tick]) -> list[str]:
    elements = []
    stroke = f'stroke="{GRID_COLOUR}"'
    for position, label in x_ticks:
        x = position * PLOT_WIDTH
        elements.append(f'<path d="M{x:.1f} 0v{PLOT_HEIGHT}" {stroke}/>')
        elements.append(_format_text(x, PLOT_HEIGHT + 18, label))
    for position, label in y_ticks:
        y = (1 - position) * PLOT_HEIGHT
        elements.append(f'<path d="M0 {y:.1f}h{PLOT_WIDTH}" {stroke}/>')
        elements.append(_format_text(-7, y + 4, label, "end"))
    return elements


def _downsample_points(pixels: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return one pixel from each occupied cell of a grid, so no outlier is lost."""
    sample = list(pixels)
    cell_size = 1
    while len(sample) > MAX_PATH_POINTS:
        cell_size += 1
        by_cell = {(x // cell_size, y // cell_size): (x, y) for x, y in pixels}
        sample = list(by_cell.values())
    return sample


def _downsample_line(pixels: Iterable[Point]) -> list[Point]:
    """Return a bounded number of the vertices, at least one pixel apart."""
    vertices: list[Point] = []
    for pixel in pixels:
        if not vertices or dist(pixel, vertices[-1]) >= 1:
            vertices.append(pixel)
    if not vertices:
        return []
    # Descent changes most in its first steps, so only the later ones are sampled.
    head_count = MAX_PATH_POINTS // 2
    stride = len(vertices) // head_count + 1
    return vertices[:head_count] + vertices[head_count::stride] + [pixel]


def _format_polyline(pixels: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in pixels)


def _format_path(data: str, colour: str, width: float, attributes: str = "") -> str:
    stroke = f'stroke="{colour}" stroke-width="{width:g}"'
    return f'<path d="{data}" {stroke}{attributes}/>\n'


def _format_text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    """Return a <text> element, with markup escaped and spaces for control codes."""
    text = "".join(char if char.isprintable() else " " for char in text)
    if len(text) > MAX_TEXT_LENGTH:
        text = text[: MAX_TEXT_LENGTH - 1] + "…"
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'
