"""The design matrix: a column of ones, and a column for each term."""

import math

from .. import textbook
from .._utils.conversion import check_size
from .._utils.frames import Frame, convert_to_frame, get_aligned_vector
from .._utils.runtime import IS_MICROCONTROLLER
from .._utils.typing import DataLike, Matrix, Names, Vector
from .._utils.validation import OVERFLOW_MESSAGE
from ..errors import RegressionError
from .columns import ExactColumn
from .features import validate_training_features
from .terms import LINEAR_POWERS, Terms, format_power, is_exact_power

BLOCK_ROWS = 8 if IS_MICROCONTROLLER else 1024  # processed at a time, to bound memory


class DesignMatrix:
    """The `terms`, evaluated on the rows of `features`.

    `term_values` has a column for each term, in which a power is rounded to a float.
    """

    def __init__(self, features: Frame, terms: Terms) -> None:
        self.row_count = features.row_count
        check_size("the design matrix", self.row_count * terms.coefficient_count)
        self.features = features
        self.terms = terms
        if terms.is_linear:
            self.term_values = features
        else:
            columns = features.get_columns()
            powers = [_compute_powers(columns[j], j, power) for j, power in terms.pairs]
            self.term_values = Frame(powers, is_row_major=False)

    def validate_targets(self, y: DataLike) -> Vector:
        """Return y as a flat list, which has the length and the labels of X."""
        frame = convert_to_frame("y", y)
        labels = self.features.row_labels
        return get_aligned_vector("y", frame, "X", self.row_count, labels)

    def get_rows(self, start: int = 0, stop: "int | None" = None) -> Matrix:
        """Return the rows from `start` to `stop`, with the ones if there are any."""
        rows = self.term_values.get_rows(start, stop)
        return textbook.design_matrix(rows) if self.terms.intercept else rows

    def get_exact_columns(
        self, start: int = 0, stop: "int | None" = None
    ) -> "list[ExactColumn]":
        """Return each term's column, from row `start` to `stop`, without the ones."""
        features = self.features.get_columns(start, stop)
        precision_bits = self.features.precision_bits
        if self.terms.is_linear:
            return list(map(ExactColumn, features, [1] * len(features), precision_bits))
        columns = []
        for k, (j, power) in enumerate(self.terms.pairs):
            if is_exact_power(power):
                columns.append(ExactColumn(features[j], int(power), precision_bits[j]))
            else:
                rounded_powers = self.term_values.vectors[k][start:stop]
                columns.append(ExactColumn(rounded_powers, 1, precision_bits[j]))
        return columns


def read_data(
    X: DataLike, y: DataLike, *, names: Names = None
) -> "tuple[Matrix, Vector, list[str] | None]":
    """Return X as a list of rows, y as a flat list, and the names, all validated.

    >>> read_data({"area": (50, 60)}, [[100], [150]])
    ([[50], [60]], [100, 150], ['area'])
    """
    features, terms = validate_training_features(X, LINEAR_POWERS, True, names)
    rows, targets = copy_to_lists(DesignMatrix(features, terms), y)
    return rows, targets, terms.names


def copy_to_lists(design: DesignMatrix, y: DataLike) -> "tuple[Matrix, Vector]":
    """Return the rows of the features, and the validated y, as new lists."""
    rows = [list(row) for row in design.features.get_rows()]
    return rows, design.validate_targets(y)[:]


def _compute_powers(column: Vector, j: int, power: float) -> Vector:
    """Return feature j to a power, in floats unless the power is 1."""
    if power == 1:
        return column
    powers = []
    for i, x in enumerate(column):
        try:
            powers.append(math.pow(x, power))
        except (OverflowError, ValueError):
            is_undefined = x == 0 or (x < 0 and power % 1 != 0)
            reason = "is not a real number" if is_undefined else OVERFLOW_MESSAGE
            problem = f"is {x!r:.40}, which to the power {format_power(power)} {reason}"
            location = f"X row {i}, column {j}"
            raise RegressionError(location, problem, row=i, column=j) from None
    return powers
