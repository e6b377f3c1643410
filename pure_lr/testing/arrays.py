"""Numbers, vectors and matrices as nested lists: conversion, shapes and formatting."""

from __future__ import annotations

import reprlib
from array import ArrayType
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import isfinite, prod
from numbers import Integral
from typing import Any, SupportsFloat

from .reference import Array, Number

Shape = tuple[int, ...]
Index = tuple[int, ...]

NUMBER_TYPES = (int, float, Fraction)
MAX_PRINTED_ENTRIES = 60  # the largest generated input is 12 × 5


def to_nested_list(value: object) -> Any:
    """Return a copy of `value` made of lists and built-in numbers.

    Sequences, arrays and their scalars are converted. Anything else is left as it is.
    """
    if type(value) in NUMBER_TYPES or isinstance(value, (str, bytes, complex)):
        return value
    if isinstance(value, (Sequence, ArrayType)):  # in Python 3.9, the two are distinct
        return [to_nested_list(item) for item in value]
    if isinstance(value, Integral):
        return int(value)
    if hasattr(value, "__array__"):
        value = value.__array__().tolist()
        if isinstance(value, (list, complex)):
            return to_nested_list(value)
    return float(value) if isinstance(value, SupportsFloat) else value


def get_shape(value: object) -> Shape | None:
    """Return the shape of a nested list, or None if it is ragged or not numeric."""
    if isinstance(value, NUMBER_TYPES):
        return ()
    if not isinstance(value, list):
        return None
    item_shapes = {get_shape(item) for item in value} or {()}
    item_shape = item_shapes.pop()
    if item_shapes or item_shape is None:
        return None
    return (len(value), *item_shape)


def flatten(array: Array) -> list[Number]:
    """Return the entries of `array`, row by row."""
    return [entry for _, entry in enumerate_entries(to_nested_list(array))]


def enumerate_entries(array: Array) -> Iterator[tuple[Index, Number]]:
    """Yield the index and the value of each entry of a nested list, row by row."""
    if isinstance(array, NUMBER_TYPES):
        yield (), array
        return
    for i, item in enumerate(array):
        for index, entry in enumerate_entries(item):
            yield (i, *index), entry


def is_finite(number: Number) -> bool:
    """Return True unless `number` is NaN or infinite. An int may exceed any float."""
    return not isinstance(number, float) or isfinite(number)


def format_shape(value: object) -> str:
    """Return the shape of a nested list as a phrase, such as "3 x 2 matrix"."""
    shape = get_shape(value)
    if shape is None and isinstance(value, list):
        return f"ragged or non-numeric list of length {len(value)}"
    if shape is None:
        return "None" if value is None else f"{type(value).__name__} object"
    if len(shape) == 0:
        return "number"
    if len(shape) == 1:
        return f"vector of length {shape[0]}"
    dimensions = " x ".join(map(str, shape))
    return f"{dimensions} matrix" if len(shape) == 2 else f"{dimensions} array"


def format_value(value: object, abbreviate: bool = False) -> str:
    """Return `value` as source text, with Fractions rounded to floats.

    A vector or matrix is reduced to its shape if it is large or `abbreviate` is set.
    """
    if isinstance(value, Fraction):
        with suppress(OverflowError):
            return repr(float(value))
    if isinstance(value, float):
        return repr(value)
    if not isinstance(value, list):
        return reprlib.repr(value)
    entry_count = prod(get_shape(value) or [len(value)])
    if entry_count > (0 if abbreviate else MAX_PRINTED_ENTRIES):
        return f"<{format_shape(value)}>"
    return f"[{', '.join(map(format_value, value))}]"
