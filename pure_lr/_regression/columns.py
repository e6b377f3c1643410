"""One column of data in exact form, its moments, and its scaling.

The one-pass formula for the variance, Σx² − (Σx)²/m, is unstable in floats, but it is
safe in exact arithmetic. See Higham, Accuracy and Stability of Numerical Algorithms,
section 1.9.
"""

from .._linalg.bigfloat import (
    BigFloat,
    BlockFloatVector,
    convert_floats_to_block,
    to_bigfloat,
    to_block_float,
)
from .._utils.frames import Frame
from .._utils.runtime import EPSILON, FLOAT64_BITS
from .._utils.typing import ScalingMethod, Vector
from .._utils.validation import to_floats

INTEGER_TYPES = {int, bool}
FLOAT_TYPES = {float}
CENTRING_METHODS = ("standard", "range")


class Moments:
    """A column's m, Σx and Σx².

    `precision_bits` is the precision to which its values were rounded before the fit.
    It is None if they are all ints.
    """

    def __init__(
        self,
        row_count: int,
        total: BigFloat,
        sum_of_squares: BigFloat,
        precision_bits: "int | None",
    ) -> None:
        self.row_count = row_count
        self.total = total
        self.sum_of_squares = sum_of_squares
        self.precision_bits = precision_bits

    def compute_mean(self) -> BigFloat:
        """Return μ."""
        return self.total / BigFloat(self.row_count)

    def compute_mean_square(self) -> BigFloat:
        """Return Σx² / m."""
        return self.sum_of_squares / BigFloat(self.row_count)

    def compute_total_sum_of_squares(self, is_centred: bool = True) -> BigFloat:
        """Return Σ(x − μ)² or, if not `is_centred`, Σx²."""
        if not is_centred:
            return self.sum_of_squares
        m = BigFloat(self.row_count)
        return (m * self.sum_of_squares - self.total * self.total) / m


class ExactColumn(BlockFloatVector):
    """The values to an integer `power`, in block floating point.

    `float_count` of the values were floats, of `precision_bits` bits.
    """

    def __init__(
        self, values: Vector, power: int = 1, precision_bits: int = FLOAT64_BITS
    ) -> None:
        types = set(map(type, values))
        if types == FLOAT_TYPES:
            self.float_count = len(values)
            vector = convert_floats_to_block(values)
        elif types <= INTEGER_TYPES:
            self.float_count = 0
            vector = BlockFloatVector(values, 0)  # type: ignore[arg-type]
        else:
            self.float_count = len([x for x in values if not isinstance(x, int)])
            vector = _convert_mixed_values(values)
        if power != 1:
            vector = vector.raise_to_power(power)
        self.mantissas = vector.mantissas
        self.exponent = vector.exponent
        self.precision_bits = precision_bits

    def compute_moments(self) -> Moments:
        """Return m, Σx and Σx²."""
        total = BigFloat(sum(self.mantissas), self.exponent)
        precision_bits = self.precision_bits if self.float_count else None
        return Moments(len(self.mantissas), total, self.dot(self), precision_bits)

    def scale(self, is_centred: bool, divisor: BigFloat) -> Vector:
        """Return (x − μ) / divisor or, if not `is_centred`, x / divisor."""
        if not is_centred:
            return self.divide_to_floats(divisor)
        # x − μ is (mx − Σx) / m. Subtracting in ints avoids cancellation error.
        m = len(self.mantissas)
        total = sum(self.mantissas)
        deviations = [m * n - total for n in self.mantissas]
        centred = BlockFloatVector(deviations, self.exponent)
        return centred.divide_to_floats(BigFloat(m) * divisor)


def _convert_mixed_values(values: Vector) -> BlockFloatVector:
    if max(map(abs, values)) * EPSILON < 1:  # each int is exactly a float
        return convert_floats_to_block(to_floats(values))
    return to_block_float(values)


def compute_squared_divisor(
    method: ScalingMethod, frame: Frame, j: int, moments: Moments, is_centred: bool
) -> BigFloat:
    """Return the square of σ, of max − min or of max|x|, for column j of the frame."""
    if method == "standard":
        degrees_of_freedom = BigFloat(max(moments.row_count - 1, 1))
        return moments.compute_total_sum_of_squares(is_centred) / degrees_of_freedom
    values = frame.get_column(j)
    if method == "range":
        divisor = to_bigfloat(max(values)) - to_bigfloat(min(values))
    else:
        divisor = to_bigfloat(max(map(abs, values)))
    return divisor * divisor
