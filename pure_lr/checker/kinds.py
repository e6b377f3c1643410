"""The tables by which a name identifies a kind of function, or a parameter's role."""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    """What the checker knows of a function, beyond the FunctionSpec of its name."""

    name: str
    group: str  # its column in the table of marks
    aliases: tuple[str, ...] = ()
    is_ambiguous: bool = False  # the name counts only with the starter's parameters
    takes_design_matrix: bool = False  # its parameters are then matched by name
    returns_coefficients: bool = False  # which may come back as w and b
    depends_on_cost_scale: bool = False  # --mse changes what it must compute

    @property
    def is_regression(self) -> bool:
        """True if it takes features and targets."""
        return self.takes_design_matrix or self is MODEL


MODEL = Kind("model", "model")
DESCENT = Kind(
    "gradient_descent",
    "descent",
    ("batch_gradient_descent", "grad_descent"),
    takes_design_matrix=True,
    returns_coefficients=True,
    depends_on_cost_scale=True,
)
FUNCTION_KINDS = [
    Kind("dot", "products", ("dot_product", "inner_product")),
    Kind("add", "products", is_ambiguous=True),
    Kind("subtract", "products", is_ambiguous=True),
    Kind("scale", "products", is_ambiguous=True),
    Kind("transpose", "products", ("matrix_transpose", "transpose_matrix")),
    Kind("matvec", "products", ("matrix_vector_multiply", "matrix_vector_product")),
    Kind(
        "matmul",
        "products",
        (
            "multiply",
            "matrix_multiply",
            "multiply_matrix",
            "multiply_matrices",
            "matrix_product",
        ),
    ),
    Kind("identity", "products", ("identity_matrix",)),
    Kind(
        "inverse",
        "inverse",
        ("invert", "matrix_inverse", "inverse_matrix", "invert_matrix"),
    ),
    Kind("solve", "inverse", is_ambiguous=True),
    Kind("design_matrix", "features"),
    Kind(
        "normalize_features",
        "features",
        ("feature_normalize", "feature_normalization", "zscore_normalize_features"),
    ),
    Kind("errors", "cost", is_ambiguous=True, takes_design_matrix=True),
    Kind(
        "cost",
        "cost",
        ("cost_function", "calculate_cost"),
        takes_design_matrix=True,
        depends_on_cost_scale=True,
    ),
    Kind(
        "gradient",
        "grad",
        ("gradients", "gradient_function"),
        takes_design_matrix=True,
        returns_coefficients=True,
        depends_on_cost_scale=True,
    ),
    Kind("update", "descent", is_ambiguous=True),
    Kind(
        "normal_equation",
        "normal",
        ("normal_equations", "normal_eqn", "normal_eq"),
        takes_design_matrix=True,
        returns_coefficients=True,
    ),
    DESCENT,
]
KINDS = {kind.name: kind for kind in [*FUNCTION_KINDS, MODEL]}

FIT_METHOD_NAMES = ["fit", "train"]
# A class whose name contains one of these is not meant to be least squares.
OTHER_MODEL_TERMS = "ridge lasso elastic logistic poly robust bayes classif".split()

# The role of a parameter is the value that it is given. These are each role's aliases.
ROLES = {
    "X": "xs X_train X_data features inputs".split(),
    "y": "ys y_train y_data target targets labels".split(),
    "theta": "thetas initial_theta theta_init beta params".split(),
    "w": "w_in w_init initial_w weight weights slope theta1".split(),
    "b": "b_in b_init initial_b bias intercept theta0".split(),
    "alpha": "learning_rate lr rate eta step_size".split(),
    "steps": (
        "num_steps iterations num_iterations n_iterations iters num_iters n_iters "
        "n_iter max_iter epoch epochs num_epochs n_epochs"
    ).split(),
    "cost_function": [],
    "gradient_function": [],
    "n_features": [],
    "tol": ["tolerance"],
}
# For these roles, a descent is given the submission's own function of this kind.
CALLBACK_KINDS = {"cost_function": "cost", "gradient_function": "gradient"}


def normalize_name(name: str) -> str:
    return name.replace("_", "").lower()


def find_kind(function_name: str) -> Kind | None:
    """Return the kind that `function_name` identifies, if any.

    >>> find_kind("computeCostMulti").name, find_kind("plot_cost")
    ('cost', None)
    """
    for kind in FUNCTION_KINDS:
        names = "|".join(map(normalize_name, [kind.name, *kind.aliases]))
        pattern = rf"(compute)?(multi)?({names})(multi)?(adapter\d*)?"
        if re.fullmatch(pattern, normalize_name(function_name)):
            return kind
    return None


def find_role(parameter_name: str) -> str | None:
    """Return the role that `parameter_name` identifies, if any.

    >>> find_role("numIters"), find_role("x"), find_role("verbose")
    ('steps', 'X', None)
    """
    for role, aliases in ROLES.items():
        if normalize_name(parameter_name) in map(normalize_name, [role, *aliases]):
            return role
    return None
