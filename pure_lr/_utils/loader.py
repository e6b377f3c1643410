"""Import the core on a microcontroller, whose stack and heap are small.

Modules are imported in dependency order, since nested imports overflow the stack. The
compiler's garbage is collected after each one, to limit fragmentation.

A small heap cannot hold the whole core. So the modules that a fit seldom needs are
imported on first use: by a proxy for a public function, or by an import statement
inside a private one. They are short, since compiling takes several times their size.
"""

import gc
import sys

from .runtime import HAS_SMALL_HEAP
from .typing import Callable

LAZY_FUNCTIONS = {
    "_linalg.matrix_ops": "add dot identity matmul matvec scale subtract transpose",
    "_linalg.inverse": "inverse solve gauss_jordan_steps",
    "_descent.formulas": "cost design_matrix gradient predict",
    "_descent.learning_rates": "try_learning_rates",
    "_regression.preprocessing": "one_hot scale_by_max scale_by_range standardize",
}


def make_lazy_functions() -> "dict[str, Callable[..., object]]":
    """Return a proxy for each lazy function, which imports it and then calls it."""
    functions = {}
    for module, names in LAZY_FUNCTIONS.items():
        for name in names.split():
            functions[name] = _make_proxy(module, name)
    return functions


def _make_proxy(module: str, name: str) -> "Callable[..., object]":
    def call_function(*arguments: object, **options: object) -> object:
        return getattr(_import_module(module), name)(*arguments, **options)

    return call_function


def _import_module(name: str) -> object:
    module = "pure_lr." + name
    if module not in sys.modules:
        gc.collect()
        __import__(module)
        gc.collect()
    return sys.modules[module]


def _import_modules(prefix: str, names: str) -> None:
    for name in names.split():
        _import_module(prefix + name)


_import_modules("", "textbook errors")
_import_modules("_utils.", "conversion validation frames")
_import_modules("_linalg.", "bigfloat cholesky")
_import_modules("_regression.", "terms features columns design gram rank factorization")
_import_modules("_regression.", "accuracy predictor formatting model")
_import_modules("_regression.", "normal_equation summary running_state")
_import_modules("_regression.", "running_fit")
_import_modules("_descent.", "scaling objective problem convergence solver")
if not HAS_SMALL_HEAP:
    _import_modules("", "_utils.tables")
    _import_modules("_regression.", "column_names diagnostics window")
    _import_modules("_linalg.", "refinement equilibration")
    _import_modules("", " ".join(LAZY_FUNCTIONS))
    _import_modules("_serialization.", "values model_format running_format")
elif hasattr(gc, "threshold") and gc.threshold() < 0:  # the program has set none
    # Collecting well before the heap is full keeps long-lived objects contiguous.
    gc.threshold(gc.mem_free() // 4)  # type: ignore[attr-defined]
