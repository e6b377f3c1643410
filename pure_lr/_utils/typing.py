"""Runtime shims for the types in typing.pyi.

MicroPython has no `typing`, and on CPython it takes longer to import than the core.
"""

Any = Callable = Iterable = Iterator = Sequence = SupportsFloat = object
Vector = Matrix = VectorLike = MatrixLike = DataLike = Item = Result = object
Names = Powers = ScalingMethod = StepCallback = Label = Level = JsonDict = object
