"""The commands `predict` and `score`, which apply a saved model to a new table."""

from __future__ import annotations

from collections.abc import Sequence

from .. import Model, RegressionError, summarize
from . import report
from .checks.skipped_rows import check_empty_rows, check_skipped_records
from .column_matching import match_features, match_target
from .dataset import Dataset, load_dataset, select_complete_rows
from .design import Design, build_design
from .errors import InputError
from .model_file import load_model
from .options import ApplyOptions, DatasetOptions
from .progress import show_progress
from .reader.columns import Columns, ColumnSelection
from .schema import TrainingSchema, Variable
from .table_matching import check_first_row_against_schema, read_matching_table


def apply_model(dataset_options: DatasetOptions, options: ApplyOptions) -> str:
    """Return one prediction for each row or, if `options.is_scoring`, the scores."""
    model, schema = load_model(options.model_path)
    if not schema.features:
        raise InputError("the model has no features, so there are no columns to read")

    with show_progress(dataset_options.path) as progress:
        dataset, features, target = _read_dataset(schema, dataset_options, options)
        dataset = select_complete_rows(dataset, dataset_options)
        progress.status = "applying the model"
        design = _build_model_design(model, schema, dataset.columns, features)
        try:
            if target is None:
                output = "\n".join(map(repr, model.predict(design.X)))
            else:
                score = _compute_score(model, design, dataset.columns.numeric[target])
                if options.json:
                    output = report.format_score_json(dataset, score)
                else:
                    output = report.format_score(dataset, target, score)
        except RegressionError as error:
            raise InputError(design.describe_error(error)) from None
    report.print_notes(dataset)
    return output


def _read_dataset(
    schema: TrainingSchema, dataset_options: DatasetOptions, options: ApplyOptions
) -> tuple[Dataset, dict[int, Variable], int | None]:
    """Return the dataset, its features by column index, and the target if scoring."""
    table = read_matching_table(dataset_options, schema, options.is_scoring)
    if not options.is_scoring:
        check_skipped_records(table, schema, options.features)
    indices = match_features(table, schema, options.features)
    features = dict(zip(indices, schema.features))

    # Each column has the type that it had in the fit, whatever it looks like here.
    numeric = [j for j, feature in features.items() if feature.levels is None]
    text = [j for j, feature in features.items() if feature.levels is not None]
    target = None
    if options.is_scoring:
        target = match_target(table, schema, indices, options.target)
        numeric.append(target)
    check_first_row_against_schema(table, schema)

    selection = ColumnSelection(numeric, text)
    dataset = load_dataset(table, selection, target, dataset_options.totals)
    if not options.is_scoring:
        check_empty_rows(dataset.empty_row_line_numbers, dataset.columns)
    return dataset, features, target


def _build_model_design(
    model: Model,
    schema: TrainingSchema,
    columns: Columns,
    features: dict[int, Variable],
) -> Design:
    """Return X with the model's levels, and with its column names if it has any."""
    text = {}
    for j, feature in features.items():
        if feature.levels is not None:
            text[j] = schema.match_levels(
                columns.text[j], feature.levels, columns.decimal
            )
    # A model that was saved from Python may have no names.
    renamed = {j: feature._replace(name=f"x{j + 1}") for j, feature in features.items()}
    design = build_design(columns._replace(text=text), renamed)
    if model.names:
        return design._replace(X=dict(zip(model.names, design.X.values())))
    return design


def _compute_score(model: Model, design: Design, y: Sequence[float]) -> report.Score:
    """Return the RMSE, and R² about the mean of y."""
    summary = summarize(model, design.X, y)
    if summary.is_centred:
        return report.Score(summary.r_squared, summary.rmse)
    if min(y) == max(y):
        return report.Score(None, summary.rmse)
    return report.Score(model.score(design.X, y), summary.rmse)
