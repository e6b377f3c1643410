"""Calling conventions: the types in which data is passed, and the layout of X."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from ..testing.arrays import Shape, to_nested_list
from ..testing.strategies import Matrix, drop_ones
from .options import INPUT_LIBRARIES
from .values import list_leaves

# The shapes of a vector, as arguments of ndarray.reshape.
FLAT = (-1,)
COLUMN = (-1, 1)
ROW = (1, -1)


@dataclass(frozen=True)
class Container:
    """The type and the orientation of the vectors and matrices in a call."""

    name: str
    type: Literal["list", "array", "matrix", "frame"]
    vector_shape: Shape = FLAT
    theta_shape: Shape = FLAT
    is_transposed: bool = False

    def convert(self, value: Any, is_theta: bool = False) -> object:
        """Return a copy of a number, a vector or a matrix, in this container."""
        if self.type == "list" or not isinstance(value, list):
            return to_nested_list(value)
        array = import_module("numpy").array(value)
        if array.ndim == 1:
            array = array.reshape(self.theta_shape if is_theta else self.vector_shape)
        elif self.is_transposed:
            array = array.T
        if self.type == "matrix":
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # NumPy advises against np.matrix
                return import_module("numpy").matrix(array)
        if self.type == "frame" and not is_theta:
            pandas = import_module("pandas")
            return pandas.Series(array) if array.ndim == 1 else pandas.DataFrame(array)
        return array


LISTS = Container("lists", "list")
FLAT_ARRAYS = Container("flat arrays", "array")
COLUMN_ARRAYS = Container("column arrays", "array", COLUMN, COLUMN)
FRAMES = Container("pandas frames", "frame")
OPTIONAL_CONTAINERS = {
    "matrix": [
        Container("np.matrix", "matrix", COLUMN, COLUMN),
        Container("np.matrix, theta a row", "matrix", COLUMN, ROW),
    ],
    "frame": [FRAMES],
}
# These are outside the rules. Code that is right only for one of them is not checked.
UNSUPPORTED_CONTAINERS = [
    Container("arrays, y flat, theta a column", "array", FLAT, COLUMN),
    Container("arrays, y a column, theta flat", "array", COLUMN, FLAT),
    Container("arrays, y flat, theta a row", "array", FLAT, ROW),
    Container("arrays, y a column, theta a row", "array", COLUMN, ROW),
    Container("flat arrays, X transposed", "array", is_transposed=True),
    Container("arrays, X transposed, y a row", "array", ROW, COLUMN, True),
]


def list_containers(forced: Sequence[str], detected: Sequence[str]) -> list[Container]:
    """Return the containers to try, in order. The arguments hold input types."""
    containers = [each for name in forced for each in OPTIONAL_CONTAINERS[name]]
    containers.append(LISTS)
    if find_spec("numpy"):
        containers += [FLAT_ARRAYS, COLUMN_ARRAYS]
    for name in detected:
        if name not in forced and find_spec(INPUT_LIBRARIES[name]):
            containers += OPTIONAL_CONTAINERS[name]
    return containers


class Layout(Enum):
    """What is passed as X. The values are printed."""

    WITH_ONES = "X with the ones"
    WITHOUT_ONES = "X without the ones"
    VECTOR = "x a vector"

    def convert(self, X: Matrix) -> list[Any]:
        """Return the design matrix X in this layout."""
        if self is Layout.WITH_ONES:
            return X
        if self is Layout.VECTOR:
            return [row[1] for row in X]
        return drop_ones(X)

    def restore(self, rows: list[Any]) -> list[Any]:
        """Invert `convert`, on rows that a call may have modified."""
        if self is Layout.WITH_ONES:
            return rows
        return [[1.0, *list_leaves(row)] for row in rows]


class ResultOrder(Enum):
    """The order of w and b in a result that has them apart. The values are printed."""

    W_FIRST = "returns w, b"
    B_FIRST = "returns b, w"


@dataclass(frozen=True)
class Convention:
    container: Container
    layout: Layout
    result_order: ResultOrder | None = None
    result_offset: int = 0  # how many returned values to ignore; above 0 is unsupported
