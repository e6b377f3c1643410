"""The adapter templates. Each raises NotImplementedError until its body is written."""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping

from ..testing import SPECS
from .kinds import KINDS, MODEL, Kind

MODEL_TEMPLATE = """\
class ModelAdapter:
    def __init__(self, alpha, steps):
        # If your code uses gradient descent, give it this rate and this many steps.
        self.alpha = alpha
        self.steps = steps
    def fit(self, X, y):
        # X has a row for each example, and no column of ones.
        # Fit your model here: a plain linear one, of degree 1 and with no penalty.
        raise NotImplementedError
    def predict(self, X):
        # Return your model's prediction for each row of X.
        raise NotImplementedError"""
DESIGN_MATRIX_COMMENT = (
    "X has a row for each example, with a 1 first. theta has the intercept first."
)
MATRIX_KIND_NAMES = ["transpose", "matmul", "inverse"]
MATRIX_TERMS = re.compile("matri|matm|mat_|multiply|inver|transpos", re.IGNORECASE)


def format_template(kind: Kind) -> str:
    """Return the template for `kind`, whose name hides no function of the table."""
    if kind is MODEL:
        return MODEL_TEMPLATE
    spec = SPECS[kind.name]
    lines = [f"def {kind.name}_adapter({', '.join(spec.parameters)}):"]
    if kind.takes_design_matrix:
        lines.append(f"    # {DESIGN_MATRIX_COMMENT}")
    lines.append(f"    # Call your code here, and return {spec.formula}.")
    lines.append("    raise NotImplementedError")
    return "\n".join(lines)


def select_templates(not_judged: Mapping[str, object]) -> dict[str, str]:
    """Return templates by kind, for a submission in which nothing is judged."""
    has_matrix_code = any(map(MATRIX_TERMS.search, not_judged))
    classes = [name for name, value in not_judged.items() if has_methods(value)]
    if any(not MATRIX_TERMS.search(name) for name in classes):
        kind_names = [MODEL.name]
    elif has_matrix_code:
        kind_names = MATRIX_KIND_NAMES
    else:
        kind_names = ["cost"]
    return {name: format_template(KINDS[name]) for name in kind_names}


def has_methods(value: object) -> bool:
    """Return True for a class with a public method, unlike an exception or a record."""
    if not isinstance(value, type):
        return False
    methods = inspect.getmembers(value, inspect.isfunction)
    return any(not name.startswith("_") for name, _ in methods)
