"""The Gram matrix of [1 X y], accumulated without rounding.

κ(XᵀX) = κ(X)², so forming XᵀX in floats loses twice the digits that QR does (Golub and
Van Loan, Matrix Computations, section 5.3). Exact sums lose none, and they are a
sufficient statistic: θ, J and the standard errors follow from them, without the rows.

Column 0 is the ones, even if the model has no intercept, since it gives the means.
Term k is column k + 1, and y is last.
"""

from .._linalg.bigfloat import (
    ZERO,
    BigFloat,
    align_exponents,
    dot,
    shift_left,
)
from .._utils.runtime import FLOAT64_BITS, collect_garbage
from .._utils.typing import Vector
from .columns import ExactColumn, Moments
from .design import BLOCK_ROWS, DesignMatrix
from .terms import Terms

ONES_INDEX = 0
# As measured, packed dot products are faster only from this size.
MIN_PACKED_COLUMNS = 5
MIN_PACKED_ROWS = 16


class GramMatrix:
    """[1 X y]ᵀ[1 X y], stored as the rows of its lower triangle. It is immutable.

    Entry i, j is products[i][j]·2^(exponents[i] + exponents[j]). For the rank test,
    each column also has a count of its floats, and the lowest precision among them.
    """

    def __init__(
        self,
        products: "list[list[int]]",
        exponents: "list[int]",
        float_counts: "list[int]",
        precision_bits: "list[int]",
    ) -> None:
        self.products = products
        self.exponents = exponents
        self.float_counts = float_counts
        self.precision_bits = precision_bits
        self.row_count = products[ONES_INDEX][ONES_INDEX]
        self.y_index = len(products) - 1

    def get_diagonal(self, indices: "list[int]") -> "list[BigFloat]":
        """Return Σx² for each of these columns."""
        return [BigFloat(self.products[j][j], 2 * self.exponents[j]) for j in indices]

    def get_moments(self, j: int) -> Moments:
        """Return the moments of column j."""
        total = BigFloat(self.products[j][ONES_INDEX], self.exponents[j])
        sum_of_squares = BigFloat(self.products[j][j], 2 * self.exponents[j])
        precision_bits = self.precision_bits[j] if self.float_counts[j] else None
        return Moments(self.row_count, total, sum_of_squares, precision_bits)

    def evaluate_quadratic_form(self, weights: "list[BigFloat]") -> BigFloat:
        """Return ‖[1 X y]·weights‖². For the weights (θ, −1), that is the RSS."""
        pairs = zip(weights, self.exponents)
        v = align_exponents([w * BigFloat(1, exponent) for w, exponent in pairs])
        total = 0
        for i, row in enumerate(self.products):
            off_diagonal = dot(row[:i], v.mantissas[:i])
            total += v.mantissas[i] * (2 * off_diagonal + row[i] * v.mantissas[i])
        return BigFloat(total, 2 * v.exponent)

    def equilibrate_submatrix(
        self, indices: "list[int]", diagonal: "list[BigFloat]", precision_bits: int
    ) -> "tuple[list[list[int]], list[int]]":
        """Return a principal submatrix, with this `diagonal`, in fixed point.

        Each column is scaled by a power of two to a norm just under 1. Also return the
        exponents: column k of the factor is its ints times 2^exponents[k].
        """
        A: list[list[int]] = []
        exponents = []
        shifts: list[int] = []  # from self.exponents to the new exponents
        for i, entry in zip(indices, diagonal):
            exponent = (entry.get_binary_exponent() + 1) // 2 - precision_bits
            row_shift = self.exponents[i] - exponent
            row = []
            for j, shift in zip(indices, shifts):
                product = self.products[i][j] if i > j else self.products[j][i]
                row.append(shift_left(product, row_shift + shift))
            row.append(shift_left(entry.mantissa, entry.exponent - 2 * exponent))
            A.append(row)
            exponents.append(exponent)
            shifts.append(row_shift)
        return A, exponents

    def __add__(self, other: "GramMatrix") -> "GramMatrix":
        exponents = list(map(min, self.exponents, other.exponents))
        rows = zip(self._align_products(exponents), other._align_products(exponents))
        products = [[a + b for a, b in zip(u, v)] for u, v in rows]
        float_counts = [a + b for a, b in zip(self.float_counts, other.float_counts)]
        # Once a column has no floats left, their precision no longer applies.
        columns = zip(float_counts, self.precision_bits, other.precision_bits)
        bits = [min(a, b) if count else FLOAT64_BITS for count, a, b in columns]
        return GramMatrix(products, exponents, float_counts, bits)

    def __sub__(self, other: "GramMatrix") -> "GramMatrix":
        products = [[-entry for entry in row] for row in other.products]
        counts = [-count for count in other.float_counts]
        return self + GramMatrix(products, other.exponents, counts, self.precision_bits)

    def _align_products(self, exponents: "list[int]") -> "list[list[int]]":
        """Return `products` for exponents that are no higher than the present ones."""
        if exponents == self.exponents:
            return self.products
        shifts = [old - new for old, new in zip(self.exponents, exponents)]
        return [
            [entry << (shifts[i] + shifts[j]) for j, entry in enumerate(row)]
            for i, row in enumerate(self.products)
        ]


def compute_gram_matrix(design: DesignMatrix, y: Vector) -> GramMatrix:
    """Return the Gram matrix of [1 X y], as a sum over blocks of rows."""
    gram = _compute_block(design, y, 0)
    for start in range(BLOCK_ROWS, design.row_count, BLOCK_ROWS):
        collect_garbage()
        gram = gram + _compute_block(design, y, start)
    return gram


def _compute_block(design: DesignMatrix, y: Vector, start: int) -> GramMatrix:
    stop = start + BLOCK_ROWS
    columns = design.get_exact_columns(start, stop) + [ExactColumn(y[start:stop])]
    mantissas = [column.mantissas for column in columns]
    # Begin with the column of ones. Its product with another is that column's sum.
    products = [[len(mantissas[0])]]
    exponents = [0]
    float_counts = [0]
    precision_bits = [FLOAT64_BITS]
    for column, row in zip(columns, _compute_lower_triangle(mantissas)):
        products.append([sum(column.mantissas)] + row)
        exponents.append(column.exponent)
        float_counts.append(column.float_count)
        precision_bits.append(column.precision_bits)
    return GramMatrix(products, exponents, float_counts, precision_bits)


def _compute_lower_triangle(columns: "list[list[int]]") -> "list[list[int]]":
    """Return the dot product of each column with itself and with each earlier one."""
    if len(columns) < MIN_PACKED_COLUMNS or len(columns[0]) < MIN_PACKED_ROWS:
        return [[dot(u, v) for v in columns[: i + 1]] for i, u in enumerate(columns)]
    from .._linalg.packed_dot import compute_dot_products  # see loader.py

    return compute_dot_products(columns)


def get_design_indices(terms: Terms) -> "list[int]":
    """Return the indices in [1 X y] of the columns of the design matrix."""
    return terms.prepend_intercept(ONES_INDEX, list(range(1, len(terms.pairs) + 1)))


def get_error_weights(terms: Terms, theta: "list[BigFloat]") -> "list[BigFloat]":
    """Return the w for which [1 X y]·w = Xθ − y."""
    if terms.intercept:
        return theta + [BigFloat(-1)]
    return [ZERO] + theta + [BigFloat(-1)]
