"""The options of the commands, as typed values."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .reader.options import ReaderOptions

Scaling = Literal["standard", "range", "max", None]


class DatasetOptions(NamedTuple):
    """Which file to read, how to read it, and the answers to the data checks."""

    path: str
    reader: ReaderOptions
    drop_missing: bool
    totals: str | None  # "drop" or "keep"


class DescentOptions(NamedTuple):
    """Keyword arguments of `gradient_descent`, with the same defaults."""

    learning_rate: float | None = None
    steps: int | None = None
    scaling: Scaling = "standard"
    momentum: bool | None = None
    start: list[float] | None = None


class FitOptions(NamedTuple):
    """The options of `fit`. Columns are as typed: names or numbers, with commas."""

    target: str | None
    features: str | None
    without: list[str]
    categories: list[str]
    powers: list[float]
    ridge: float
    intercept: bool
    solver: str  # "normal", "descent" or "both"
    descent: DescentOptions
    plot_directory: str | None
    model_path: str | None
    json: bool


class ApplyOptions(NamedTuple):
    """The options of `predict` and `score`."""

    model_path: str
    features: str | None
    is_scoring: bool
    target: str | None = None
    json: bool = False


def format_option(parameter: str) -> str:
    """Return the option for a parameter, such as --learning-rate for learning_rate."""
    return "--" + parameter.replace("_", "-")
