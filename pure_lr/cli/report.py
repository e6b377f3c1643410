"""Format the reports, as text and as JSON: what was read, and then the results.

In `variables`, the features come first and the target is last.
"""

from __future__ import annotations

import json
import sys
import textwrap
from typing import NamedTuple

from .. import Model, Summary
from .._regression.model import format_model
from ..inference import Inference
from .dataset import Dataset
from .options import FitOptions
from .reader.columns import Columns
from .schema import Variable
from .solvers import Solution

PAGE_WIDTH = 100


class Score(NamedTuple):
    """The accuracy of a model on a test set."""

    r_squared: float | None  # None if the target is constant
    rmse: float


def print_notes(dataset: Dataset) -> None:
    """Print what the reader skipped to standard error."""
    for note in dataset.notes:
        print(f"pure-lr: note: {note}", file=sys.stderr)


def format_fit(
    dataset: Dataset,
    variables: dict[int, Variable],
    solution: Solution,
    options: FitOptions,
    written_paths: list[str],
) -> str:
    """Return the text report of a fit."""
    summary, descent = solution
    *_, target = variables.values()
    input_lines = _format_rows(dataset) + _format_variables(dataset.columns, variables)
    paragraphs = [
        "\n".join(input_lines),
        format_model(summary.model, target.name),
        str(_make_inference(summary) or summary),
    ]
    if descent is not None:
        outcome = format_descent(descent, options.descent.scaling)
        if options.solver == "both":
            outcome = f"{format_comparison(summary.model, descent)}\n{outcome}"
        paragraphs.append(outcome)
    if written_paths:
        paragraphs.append(f"Wrote {', '.join(written_paths)}")
    return "\n\n".join(paragraphs)


def _make_inference(summary: Summary) -> Inference | None:
    if summary.standard_errors is None:
        return None
    return Inference(summary)


def _format_rows(dataset: Dataset) -> list[str]:
    columns = dataset.columns
    line_range = f"{columns.line_numbers[0]} to {columns.line_numbers[-1]}"
    rows = f"{columns.row_count:,} rows, on lines {line_range}"
    if columns.header.line_number is None:
        lines = [f"{rows}; no header, so xN is column N"]
    else:
        lines = [f"{rows}; the names are on line {columns.header.line_number}"]
    if dataset.dropped_row_count:
        count = f"{dataset.dropped_row_count:,} row(s)"
        lines.append(f"{count} with a missing value were dropped")
    return lines


def _format_variables(columns: Columns, variables: dict[int, Variable]) -> list[str]:
    name_width = max(len(variable.name) for variable in variables.values())
    lines = []
    for j, variable in variables.items():
        prefix = f"  column {j + 1:<3} {variable.name:<{name_width}}  "
        if variable.levels is None:
            minimum, maximum = columns.ranges[j]
            lines.append(f"{prefix}from {minimum:.10g} to {maximum:.10g}")
        else:
            baseline, *other_levels = variable.levels
            lines += textwrap.wrap(
                f"levels {baseline} (the baseline), {', '.join(other_levels)}",
                max(PAGE_WIDTH, 2 * len(prefix)),
                initial_indent=prefix,
                subsequent_indent=" " * len(prefix),
            )
    return lines


def format_comparison(normal: Model, descent: Model) -> str:
    """Return the θ of both solvers side by side, and their relative difference."""
    width = max(map(len, normal.labels))
    lines = [f"{'theta':<{width}} {'normal equation':>18} {'gradient descent':>18}"]
    for label, a, b in zip(normal.labels, normal.theta, descent.theta):
        lines.append(f"{label:<{width}} {a:>18.10g} {b:>18.10g}")
    difference = max(abs(a - b) for a, b in zip(normal.theta, descent.theta))
    relative = difference / (max(map(abs, normal.theta)) or 1)
    lines.append(f"They agree to within {relative:.0e} of the largest coefficient.")
    return "\n".join(lines)


def format_descent(model: Model, scaling: str | None) -> str:
    """Return the outcome of a descent, with its learning rate and scaling."""
    step_count = len(model.history) - 1
    if model.converged:
        outcome = f"converged in {step_count} steps"
    else:
        outcome = f"has NOT converged after {step_count} steps"
    if scaling:
        features = f"features under {scaling} scaling"
    else:
        features = "unscaled features"
    costs = f"J went from {model.history[0]:.6g} to {model.history[-1]:.6g}"
    rate = f"The learning rate was {model.learning_rate:.3g}"
    return f"Gradient descent {outcome}; {costs}.\n{rate}, on {features}."


def format_score(dataset: Dataset, target: int, score: Score) -> str:
    """Return the text report of `score`, whose true values are in column `target`."""
    lines = _format_rows(dataset)
    column = dataset.columns.header.describe_column(target)
    lines.append(f"The true values are in {column}.")
    if score.r_squared is None:
        lines.append("R^2 is undefined, since they are all the same")
    else:
        lines.append(f"R^2 = {score.r_squared:.6g}")
    lines.append(f"RMSE = {score.rmse:.6g}")
    return "\n".join(lines)


def format_fit_json(
    dataset: Dataset,
    variables: dict[int, Variable],
    solution: Solution,
    options: FitOptions,
) -> str:
    """Return the JSON report of a fit."""
    summary, descent = solution
    *_, target = variables.values()
    inference = _make_inference(summary)
    document: dict[str, object] = {
        "theta": summary.model.theta,
        "terms": summary.model.labels,
        "target": target.name,
        "solver": options.solver,
        "converged": summary.model.converged,
        **_serialize_rows(dataset),
        "columns": [
            _serialize_variable(dataset.columns, j, variable)
            for j, variable in variables.items()
        ],
        "r_squared": summary.r_squared,
        "rmse": summary.rmse,
        "residual_sd": summary.residual_sd,
        "standard_errors": summary.standard_errors,
        "notes": summary.notes,
        "t_values": inference and inference.t_values,
        "p_values": inference and inference.p_values,
        "intervals": inference and inference.intervals,
        "adjusted_r_squared": inference and inference.adjusted_r_squared,
        "f_statistic": inference and inference.f_statistic,
        "f_p_value": inference and inference.f_p_value,
    }
    if descent is not None:
        document["descent"] = {
            "theta": descent.theta,
            "converged": descent.converged,
            "steps": len(descent.history) - 1,
            "cost": descent.history[-1],
            "learning_rate": descent.learning_rate,
            "scaling": options.descent.scaling,
        }
    return json.dumps(document)


def format_score_json(dataset: Dataset, score: Score) -> str:
    """Return the JSON report of `score`."""
    document = {"r_squared": score.r_squared, "rmse": score.rmse}
    return json.dumps({**document, **_serialize_rows(dataset)})


def _serialize_rows(dataset: Dataset) -> dict[str, object]:
    columns = dataset.columns
    return {
        "rows": columns.row_count,
        "lines": [columns.line_numbers[0], columns.line_numbers[-1]],
        "header_line": columns.header.line_number,
        "dropped": dataset.dropped_row_count,
    }


def _serialize_variable(
    columns: Columns, j: int, variable: Variable
) -> dict[str, object]:
    identity = {"name": variable.name, "column": j + 1}
    if variable.levels is not None:
        return {**identity, "min": None, "max": None, "levels": variable.levels}
    minimum, maximum = columns.ranges[j]
    return {**identity, "min": float(minimum), "max": float(maximum)}
