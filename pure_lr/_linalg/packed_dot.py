"""Exact dot products of integer columns, several at once, by Kronecker substitution.

Most of the time that Python takes to multiply two ints is overhead. So several columns
are packed into one, in bit fields wide enough that no sum carries into the next. In
decimal, 3·2004 = 6012 holds both 3·2 and 3·4. One dot product then gives several.
See von zur Gathen and Gerhard, Modern Computer Algebra, section 8.4.
"""

from .bigfloat import bit_length, dot, isqrt

MAX_FIELD_BITS = 400  # as measured, longer ints gain nothing from packing


def compute_dot_products(columns: "list[list[int]]") -> "list[list[int]]":
    """Return the lower triangle of AᵀA, by rows, for the matrix A of these columns.

    >>> compute_dot_products([[1, 2], [3, 4]])
    [[5], [11, 25]]
    """
    field_bits = _compute_field_bits(columns)
    # More fields need fewer products, but take longer to pack. This balances the two.
    max_fields = isqrt(2 * len(columns)) + 2 if field_bits <= MAX_FIELD_BITS else 1
    packed_columns: list[list[int]] = []  # these hold columns 0 to i
    triangle = []
    for i, column in enumerate(columns):
        if i % max_fields == 0:
            packed_columns.append(column)
        else:
            pairs = zip(packed_columns[-1], column)
            packed_columns[-1] = [(high << field_bits) + low for high, low in pairs]
        row: list[int] = []
        for packed_column in packed_columns:
            field_count = min(max_fields, i + 1 - len(row))
            row += _unpack_fields(dot(column, packed_column), field_count, field_bits)
        triangle.append(row)
    return triangle


def _compute_field_bits(columns: "list[list[int]]") -> int:
    """Return enough bits for any of the dot products, including a sign bit."""
    entry_bits = max([max(map(bit_length, column)) for column in columns])
    return 2 * entry_bits + bit_length(len(columns[0])) + 1


def _unpack_fields(packed: int, field_count: int, field_bits: int) -> "list[int]":
    """Return the signed fields of an int, most significant first."""
    half = 1 << (field_bits - 1)
    fields = []
    for _ in range(field_count):
        # A negative field has borrowed 1 from the next. Rounding to nearest undoes it.
        high = (packed + half) >> field_bits
        fields.append(packed - (high << field_bits))
        packed = high
    fields.reverse()
    return fields
