"""A property suite for linear regression code. See docs/testing.md.

    reference      the exact results, on Fractions
    error_bounds   how far a correct float64 result can be from them
    strategies     Hypothesis strategies for small inputs
    cases          fixed inputs, small and large
    specs          a FunctionSpec for each function, which joins the four above
    properties     what must hold, as flat functions
    suite          which properties an implementation gets, and on which inputs
    runner         calls the implementation, and runs one property
    assertions     assert_allclose and PropertyFailure
    arrays         numbers, vectors and matrices as nested lists

The suite shares no arithmetic with the rest of pure_lr.
"""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "hypothesis":
        raise
    raise ModuleNotFoundError(
        "pure_lr.testing needs Hypothesis: run `python -m pip install hypothesis`",
        name="hypothesis",
    ) from None

from . import error_bounds, reference, strategies
from .assertions import PropertyFailure, assert_allclose
from .runner import Property
from .specs import SPECS, FunctionSpec
from .suite import collect_properties

__all__ = [
    "SPECS",
    "FunctionSpec",
    "Property",
    "PropertyFailure",
    "assert_allclose",
    "collect_properties",
    "error_bounds",
    "reference",
    "strategies",
]
