"""Arbitrary-precision binary floating point, and block floating point, on Python ints.

Every float is an int times a power of two: 0.75 is 3·2⁻². Python's ints are unbounded,
so in that form sums and products neither round nor overflow.
See Brent and Zimmermann, Modern Computer Arithmetic, chapter 3.
"""

import math

from .. import textbook
from .._utils.runtime import FLOAT_BITS, MAX_EXPONENT
from .._utils.typing import Callable, Vector

# The precision of a quotient or a square root. factorization.py derives this number.
PRECISION_BITS = 300


def count_bits(n: int) -> int:
    """Return the number of binary digits in |n|."""
    n = abs(n)
    bit_count = 0
    for shift in (256, 64, 16, 4, 1):
        while n >> (shift - 1):
            n >>= shift
            bit_count += shift
    return bit_count


def compute_isqrt(n: int) -> int:
    """Return ⌊√n⌋, by Newton's method from an overestimate."""
    root = 1 << ((bit_length(n) + 1) // 2)
    while root * root > n:
        root = (root + n // root) // 2
    return root


# MicroPython lacks these two. The fallbacks return the same ints.
bit_length: "Callable[[int], int]" = getattr(int, "bit_length", count_bits)
isqrt: "Callable[[int], int]" = getattr(math, "isqrt", compute_isqrt)
# On ints, the textbook's dot product is exact.
dot: "Callable[[list[int], list[int]], int]" = textbook.dot  # type: ignore[assignment]


def shift_left(n: int, bit_count: int) -> int:
    """Return ⌊n·2^bit_count⌋, for a `bit_count` of either sign."""
    if bit_count >= 0:
        return n << bit_count
    return n >> -bit_count


def round_off_bits(n: int, bit_count: int) -> int:
    """Return n / 2^bit_count, rounded to nearest with ties to even.

    >>> round_off_bits(5, 1), round_off_bits(7, 1), round_off_bits(7, 2)
    (2, 4, 2)
    """
    quotient = n >> bit_count
    remainder = n - (quotient << bit_count)
    half = 1 << (bit_count - 1)
    if remainder > half or (remainder == half and quotient % 2 == 1):
        return quotient + 1
    return quotient


def count_significant_bits(n: int) -> int:
    """Return the number of bits from the highest set bit to the lowest.

    >>> count_significant_bits(0b101000)
    3
    """
    lowest_set_bit = n & -n
    return bit_length(n) - bit_length(lowest_set_bit) + 1


class BigFloat:
    """The number mantissa·2^exponent. Only division and `sqrt` round.

    >>> float(to_bigfloat(1e30) + to_bigfloat(0.75) - to_bigfloat(1e30))
    0.75
    """

    def __init__(self, mantissa: int, exponent: int = 0) -> None:
        self.mantissa = mantissa
        self.exponent = exponent

    def __add__(self, other: "BigFloat") -> "BigFloat":
        shift = self.exponent - other.exponent
        if shift >= 0:
            return BigFloat((self.mantissa << shift) + other.mantissa, other.exponent)
        return BigFloat(self.mantissa + (other.mantissa << -shift), self.exponent)

    def __neg__(self) -> "BigFloat":
        return BigFloat(-self.mantissa, self.exponent)

    def __sub__(self, other: "BigFloat") -> "BigFloat":
        return self + -other

    def __mul__(self, other: "BigFloat") -> "BigFloat":
        return BigFloat(self.mantissa * other.mantissa, self.exponent + other.exponent)

    def __truediv__(self, other: "BigFloat") -> "BigFloat":
        # Shift the numerator so that the quotient has PRECISION_BITS bits.
        shift = PRECISION_BITS + bit_length(other.mantissa) - bit_length(self.mantissa)
        quotient = shift_left(self.mantissa, shift) // other.mantissa
        return BigFloat(quotient, self.exponent - other.exponent - shift)

    def __gt__(self, other: "BigFloat") -> bool:
        shift = self.exponent - other.exponent
        if shift >= 0:
            return self.mantissa << shift > other.mantissa
        return self.mantissa > other.mantissa << -shift

    def __bool__(self) -> bool:
        return self.mantissa != 0

    def __float__(self) -> float:
        """Return the nearest float, or infinity on overflow."""
        # Round once, here. MicroPython would round a long int again at each 16 bits.
        mantissa = self.mantissa
        exponent = self.exponent
        excess_bits = bit_length(mantissa) - FLOAT_BITS
        if excess_bits > 0:
            mantissa = round_off_bits(mantissa, excess_bits)
            exponent += excess_bits
        try:
            return math.ldexp(mantissa, exponent)
        except OverflowError:
            return float("inf") if mantissa > 0 else float("-inf")

    def get_binary_exponent(self) -> int:
        """Return the least k for which the absolute value is below 2^k, like frexp."""
        return bit_length(self.mantissa) + self.exponent

    def sqrt(self) -> "BigFloat":
        """Return the square root of a non-negative number."""
        # Shift so that the root has PRECISION_BITS bits and an integer exponent.
        exponent = self.get_binary_exponent() // 2 - PRECISION_BITS
        square = shift_left(self.mantissa, self.exponent - 2 * exponent)
        return BigFloat(isqrt(square), exponent)


ZERO = BigFloat(0)
ONE = BigFloat(1)


def to_bigfloat(x: float) -> BigFloat:
    """Return an int or a finite float as a BigFloat, exactly."""
    if isinstance(x, int):
        return BigFloat(x)
    fraction, exponent = math.frexp(x)
    return BigFloat(int(math.ldexp(fraction, FLOAT_BITS)), exponent - FLOAT_BITS)


def sum_products(u: "list[BigFloat]", v: "list[BigFloat]") -> BigFloat:
    """Return u·v, exactly."""
    total = ZERO
    for a, b in zip(u, v):
        total = total + a * b
    return total


class BlockFloatVector:
    """The numbers mantissas[i]·2^exponent. Sharing the exponent makes sums integer."""

    def __init__(self, mantissas: "list[int]", exponent: int) -> None:
        self.mantissas = mantissas
        self.exponent = exponent

    def dot(self, other: "BlockFloatVector") -> BigFloat:
        """Return the dot product, exactly."""
        mantissa = dot(self.mantissas, other.mantissas)
        return BigFloat(mantissa, self.exponent + other.exponent)

    def raise_to_power(self, power: int) -> "BlockFloatVector":
        """Return each entry to an integer power. A negative power rounds."""
        k = abs(power)
        powers = BlockFloatVector([n**k for n in self.mantissas], self.exponent * k)
        if power > 0:
            return powers
        return align_exponents([ONE / entry for entry in powers.to_bigfloats()])

    def to_bigfloats(self) -> "list[BigFloat]":
        """Return the entries."""
        return [BigFloat(n, self.exponent) for n in self.mantissas]

    def to_floats(self) -> Vector:
        """Return the entries, each rounded to the nearest float."""
        return [float(entry) for entry in self.to_bigfloats()]

    def divide_to_floats(self, divisor: BigFloat) -> Vector:
        """Return each entry divided by `divisor`, as a float."""
        if bit_length(max(map(abs, self.mantissas))) >= MAX_EXPONENT:
            return [float(entry / divisor) for entry in self.to_bigfloats()]
        # Each mantissa is in the range of floats, so divide in floats, and apply the
        # exponents separately.
        divisor_exponent = divisor.get_binary_exponent()
        fraction = float(divisor * BigFloat(1, -divisor_exponent))
        exponent = self.exponent - divisor_exponent
        return [math.ldexp(n / fraction, exponent) for n in self.mantissas]


def align_exponents(numbers: "list[BigFloat]") -> BlockFloatVector:
    """Return the numbers as a vector, at the lowest of their exponents."""
    exponent = min([number.exponent for number in numbers])
    mantissas = [number.mantissa << (number.exponent - exponent) for number in numbers]
    return BlockFloatVector(mantissas, exponent)


def to_block_float(values: Vector) -> BlockFloatVector:
    """Return any ints and floats as a vector, exactly."""
    return align_exponents([to_bigfloat(value) for value in values])


def convert_floats_to_block(floats: Vector) -> BlockFloatVector:
    """Return `to_block_float(floats)` with no ints among the values, but faster.

    >>> vector = convert_floats_to_block([0.75, 1.5])
    >>> [n * 2.0**vector.exponent for n in vector.mantissas]
    [0.75, 1.5]
    """
    # The power of two that makes the smallest float an integer does so for them all.
    smallest = min(map(abs, floats)) or min(map(abs, filter(None, floats)), default=1.0)
    shift = FLOAT_BITS - math.frexp(smallest)[1]
    floor = math.floor
    try:
        factor = math.ldexp(1, shift)
        return BlockFloatVector([floor(x * factor) for x in floats], -shift)
    except (OverflowError, ValueError):  # the dynamic range exceeds that of floats
        return to_block_float(floats)
