"""The Cholesky factorization A = RᵀR, and triangular solves, in fixed point.

R is upper triangular, and is stored by columns, each down to its diagonal entry. A is
symmetric, and is stored as the rows of its lower triangle. If the entries of R are ints
with b fractional bits, those of A have 2b. The caller equilibrates A, so that no entry
of R exceeds 1. See Golub and Van Loan, Matrix Computations, sections 3.1 and 4.2.
"""

from .bigfloat import dot, isqrt


def cholesky(
    A: "list[list[int]]", skipped: "list[int]"
) -> "tuple[list[list[int]], list[int]]":
    """Return the columns of R, and the indices of those that have a pivot.

    A column has no pivot if its Schur complement is not positive, or if its index is in
    `skipped`. It then adds no row to R.

    >>> cholesky([[9], [6, 20]], skipped=[])
    ([[3], [2, 4]], [0, 1])
    """
    columns = []
    R: list[list[int]] = []  # the columns that have a pivot
    pivot_indices: list[int] = []
    for k, row in enumerate(A):
        column = forward_substitute(R, [row[j] for j in pivot_indices])
        schur_complement = row[k] - dot(column, column)
        if schur_complement > 0 and k not in skipped:
            column.append(isqrt(schur_complement))
            R.append(column)
            pivot_indices.append(k)
        columns.append(column)
    return columns, pivot_indices


def forward_substitute(R: "list[list[int]]", b: "list[int]") -> "list[int]":
    """Return the z for which Rᵀz = b.

    >>> forward_substitute([[3], [2, 4]], [6, 16])  # 3·2, and 2·2 + 4·3
    [2, 3]
    """
    z: list[int] = []
    for column, entry in zip(R, b):
        z.append((entry - dot(column[:-1], z)) // column[-1])
    return z


def back_substitute(R: "list[list[int]]", b: "list[int]") -> "list[int]":
    """Return the x for which Rx = b.

    >>> back_substitute([[3], [2, 4]], [7, 8])  # 3·1 + 2·2, and 4·2
    [1, 2]
    """
    x = []
    for column in reversed(R):
        x_k = b[-1] // column[-1]
        x.append(x_k)
        b = [entry - x_k * r for entry, r in zip(b[:-1], column)]
    x.reverse()
    return x
