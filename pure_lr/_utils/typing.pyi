from collections.abc import Callable as Callable
from collections.abc import Hashable, Mapping
from collections.abc import Iterable as Iterable
from collections.abc import Iterator as Iterator
from collections.abc import Sequence as Sequence
from typing import Any as Any
from typing import Literal, Protocol, TypeVar
from typing import SupportsFloat as SupportsFloat

class _Array(Protocol):  # a NumPy array, or a data frame
    def __array__(self) -> object: ...

Vector = list[float]
Matrix = list[Vector]
Item = TypeVar("Item")
Result = TypeVar("Result", float, Vector, Matrix)
JsonDict = dict[str, Any]

# The arguments of the public functions.
VectorLike = Iterable[SupportsFloat] | _Array
MatrixLike = Iterable[VectorLike] | Mapping[str, VectorLike] | _Array
DataLike = VectorLike | MatrixLike
Label = Hashable  # of a row or a column
Level = str | float  # of a category
Names = Iterable[str] | None
Powers = (
    Iterable[float]
    | Mapping[int, Iterable[float]]
    | Mapping[str, Iterable[float]]
    | Mapping[int | str, Iterable[float]]
)
ScalingMethod = Literal["standard", "range", "max", None]
StepCallback = Callable[[int, Vector, float], object] | None
