"""Linear regression on plain Python lists. To read it, start with textbook.py.

>>> model = normal_equation([1000, 2000, 3000], [200, 290, 410])
>>> print(model)
h(x) = 90 + 0.105*x1
>>> model.predict([2500])
[352.5]
"""

# isort: skip_file
from ._utils import runtime as _runtime

if _runtime.IS_MICROCONTROLLER:
    from ._utils import loader as _loader

from ._descent.solver import ConvergenceError, gradient_descent
from ._regression.design import read_data
from ._regression.model import Model
from ._regression.normal_equation import normal_equation, redundant_features
from ._regression.running_fit import RunningFit
from ._regression.summary import Summary, summarize
from .errors import DivergenceError, RegressionError, ShapeError, SingularMatrixError

if _runtime.HAS_SMALL_HEAP:
    globals().update(_loader.make_lazy_functions())
else:
    from ._descent.formulas import cost, design_matrix, gradient, predict
    from ._descent.learning_rates import try_learning_rates
    from ._linalg.inverse import gauss_jordan_steps, inverse, solve
    from ._linalg.matrix_ops import add, dot, identity, matmul, matvec, scale
    from ._linalg.matrix_ops import subtract, transpose
    from ._regression.preprocessing import one_hot, scale_by_max, scale_by_range
    from ._regression.preprocessing import standardize

if not _runtime.IS_MICROPYTHON:
    # Functions import these on first use, which a sandbox may forbid by then.
    from ._linalg import packed_dot as _packed_dot  # noqa: F401
    from ._linalg import refinement as _refinement  # noqa: F401
    from ._regression import diagnostics as _diagnostics  # noqa: F401
    from ._serialization import legacy_formats as _legacy_formats  # noqa: F401
    from ._serialization import legacy_pickles as _legacy_pickles
    from ._utils import tables as _tables  # noqa: F401

    _legacy_pickles.register_legacy_modules(Model, RunningFit, Summary)

__version__ = "0.5.0"
__all__ = [
    "ConvergenceError",
    "DivergenceError",
    "Model",
    "RegressionError",
    "RunningFit",
    "ShapeError",
    "SingularMatrixError",
    "Summary",
    "add",
    "cost",
    "design_matrix",
    "dot",
    "gauss_jordan_steps",
    "gradient",
    "gradient_descent",
    "identity",
    "inverse",
    "matmul",
    "matvec",
    "normal_equation",
    "one_hot",
    "predict",
    "read_data",
    "redundant_features",
    "scale",
    "scale_by_max",
    "scale_by_range",
    "solve",
    "standardize",
    "subtract",
    "summarize",
    "transpose",
    "try_learning_rates",
]
