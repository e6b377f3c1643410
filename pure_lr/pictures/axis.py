"""A linear axis, with ticks at round numbers."""

from collections.abc import Sequence
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

RELATIVE_MARGIN = 1 / 25  # of the range of the values, on each side
MIN_RELATIVE_MARGIN = 1e-13  # of their magnitude, so that ticks are distinct floats
MIN_MARGIN = 1e-300


class Tick(NamedTuple):
    """A tick's position along its axis, from 0 to 1, and its label."""

    position: float
    label: str


class Axis:
    """A labelled interval around `values`, with ticks at least `min_step` apart."""

    def __init__(
        self, label: str, values: Sequence[float], min_step: float = 0
    ) -> None:
        minimum = min(values)
        maximum = max(values)
        magnitude = max(abs(minimum), abs(maximum))
        if maximum > minimum:
            margin = RELATIVE_MARGIN * (maximum - minimum)
            margin = max(margin, MIN_RELATIVE_MARGIN * magnitude, MIN_MARGIN)
        elif magnitude:
            margin = max(magnitude / 10, MIN_MARGIN)
        else:
            margin = 1
        self.label = label
        self.min_step = min_step
        self.start = minimum - margin
        self.span = maximum - minimum + 2 * margin
        if not isfinite(self.start + self.span):
            raise ValueError(
                f"the range of {label} overflows a float; choose units nearer 1"
            )

    def normalize(self, value: float) -> float:
        """Return the position of `value` along the axis, from 0 to 1."""
        return (value - self.start) / self.span

    def compute_ticks(self, max_intervals: int) -> list[Tick]:
        """Return ticks whose step is at least the span divided by `max_intervals`."""
        step = _round_step(max(self.span / max_intervals, self.min_step))
        first = ceil(self.start / step)
        last = floor((self.start + self.span) / step)
        values = [multiple * step for multiple in range(first, last + 1)]
        spec = _select_format_spec(step, max([step, *map(abs, values)]))
        return [Tick(self.normalize(value), format(value, spec)) for value in values]


def _round_step(step: float) -> float:
    """Round `step` up to 1, 2 or 5 times a power of ten."""
    power = 10.0 ** floor(log10(step))
    for multiple in (1, 2, 5):
        if multiple * power >= step:
            return multiple * power
    return 10 * power


def _select_format_spec(step: float, max_magnitude: float) -> str:
    """Return a format specification with just enough digits to distinguish ticks."""
    max_exponent = floor(log10(max_magnitude))
    step_exponent = floor(log10(step))
    if -5 < max_exponent < 10:
        return f",.{max(-step_exponent, 0)}f"
    return f".{max_exponent - step_exponent + 1}g"
