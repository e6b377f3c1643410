"""The command `fit`: read a table, check it, solve, write the files, and report."""

from __future__ import annotations

from . import report
from .checks.first_row import check_first_row
from .checks.values import check_index_column
from .column_selection import ColumnRoles, format_columns, select_roles
from .column_validation import CATEGORY_HINT, validate_columns
from .dataset import Dataset, load_dataset, select_complete_rows
from .design import build_design
from .levels import merge_equal_codes
from .model_file import serialize_model
from .options import DatasetOptions, FitOptions
from .progress import show_progress
from .reader.columns import ColumnSelection, infer_numeric_columns
from .reader.dialect import sniff_dialect
from .reader.parser import InvalidNumberError
from .reader.source import read_lines
from .reader.table import locate_table
from .schema import FileLayout, describe_layout, describe_variables
from .solvers import run_solvers


def fit_table(dataset_options: DatasetOptions, options: FitOptions) -> str:
    """Run the command, and return its report."""
    if options.model_path or options.plot_directory:
        from . import output_files  # imported late, so that a plain fit starts sooner
    if options.model_path:
        output_files.check_model_path(options.model_path)  # before a long fit

    written_paths = []
    with show_progress(dataset_options.path) as progress:
        dataset, roles, layout = _read_dataset(dataset_options, options)
        dataset = _check_dataset(dataset, roles, dataset_options, options)
        variables = describe_variables(dataset.columns, roles)
        features = {j: variables[j] for j in roles.features}
        design = build_design(dataset.columns, features)
        y = dataset.columns.numeric[roles.target]
        solution = run_solvers(design, y, options, progress)
        if options.plot_directory:
            progress.status = "plotting"
            target_name = variables[roles.target].name
            pictures = output_files.plot_solution(
                solution, design, y, target_name, options.descent
            )
            written_paths += output_files.save_pictures(
                options.plot_directory, pictures
            )

    if options.model_path:
        text = serialize_model(solution.summary.model, list(variables.values()), layout)
        output_files.save_model(options.model_path, text)
        written_paths.append(options.model_path)

    report.print_notes(dataset)
    if options.json:
        return report.format_fit_json(dataset, variables, solution, options)
    return report.format_fit(dataset, variables, solution, options, written_paths)


def _read_dataset(
    dataset_options: DatasetOptions, options: FitOptions
) -> tuple[Dataset, ColumnRoles, FileLayout]:
    """Read the columns of the fit. The file's text is freed when this returns."""
    reader_options = dataset_options.reader
    lines = read_lines(dataset_options.path, reader_options)
    table = locate_table(lines, sniff_dialect(lines, reader_options), reader_options)
    roles = select_roles(table, options)
    check_first_row(table)

    numeric_columns = infer_numeric_columns(table) - roles.categories
    indices = [*roles.features, roles.target]
    selection = ColumnSelection(
        numeric=[j for j in indices if j in numeric_columns],
        text=[j for j in indices if j not in numeric_columns],
    )
    try:
        dataset = load_dataset(table, selection, roles.target, dataset_options.totals)
    except InvalidNumberError as error:
        if error.column != roles.target:
            error.hints.append(CATEGORY_HINT)
        if error.column != roles.target and len(roles.features) > 1:
            name = format_columns(table.header, [error.column])
            error.hints.append(f"pass --without {name} to fit the other features")
        raise

    columns = dataset.columns
    text = {
        j: merge_equal_codes(columns.text[j], columns.decimal) for j in columns.text
    }
    dataset = dataset._replace(columns=columns._replace(text=text))
    return dataset, roles, describe_layout(table, roles, columns.decimal)


def _check_dataset(
    dataset: Dataset,
    roles: ColumnRoles,
    dataset_options: DatasetOptions,
    options: FitOptions,
) -> Dataset:
    """Return the rows to fit, or raise the error of the first check that fails."""
    drop_missing = dataset_options.drop_missing
    validate_columns(dataset.columns, roles, options, drop_missing)
    complete = select_complete_rows(dataset, dataset_options)
    if complete.dropped_row_count:
        # Dropping rows may have made a column constant.
        validate_columns(complete.columns, roles, options, drop_missing)
    if options.features is None and len(roles.features) > 1:
        check_index_column(
            dataset.columns, roles.features[0], dataset.skipped_row_count
        )
    return complete
