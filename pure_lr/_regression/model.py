"""The fitted model that both solvers return."""

from .._linalg.bigfloat import ZERO, BigFloat, to_bigfloat
from .._utils.runtime import EPSILON, MAX_EXPONENT, collect_garbage
from .._utils.typing import Any, DataLike, JsonDict, Matrix, Vector
from .._utils.validation import call_checking_overflow, to_floats
from . import formatting
from .accuracy import (
    PREDICTION_RTOL,
    compute_reference_variance,
    is_float_precision_sufficient,
)
from .columns import ExactColumn, Moments
from .design import DesignMatrix, copy_to_lists
from .features import validate_new_features
from .predictor import LinearPredictor
from .terms import Terms, validate_theta

MAX_CANCELLATION = 1e37  # within the range of floats on every runtime
NEGLIGIBLE_TERM = BigFloat(1, -80)  # ‖θⱼxⱼ‖ / ‖y‖, about 1e-24


class Model:
    """h(x) = θ₀ + θ₁x₁ + …, with `theta` in the units of the data.

    For a timestamp, or a cubic in years, the products θⱼxⱼ are huge, and most of their
    digits cancel in the sum. `cancellation` is their size relative to σ(y). Where
    floats would lose too many digits, predictions use θ as it was before rounding.
    """

    __module__ = "pure_lr"  # the public path, which pickle records

    def __init__(
        self,
        predictor: LinearPredictor,
        cancellation: float,
        ridge: float,
        converged: bool = True,
        history: "Vector | None" = None,
    ) -> None:
        self._predictor = predictor
        self.theta = predictor.theta[:]
        self.cancellation = min(cancellation, MAX_CANCELLATION)
        self.ridge = ridge
        self.converged = converged
        self.history = history or []  # of a descent: J at the start and at each step
        self.learning_rate: float | None = None

    @property
    def slopes(self) -> Vector:
        """θ without θ₀."""
        return self._predictor.terms.drop_intercept(self.theta)

    @property
    def names(self) -> "list[str] | None":
        """The name of each feature, or None."""
        names = self._predictor.terms.names
        return None if names is None else names[:]

    @property
    def labels(self) -> "list[str]":
        """The name of each coefficient."""
        return self._predictor.terms.get_labels()

    @property
    def powers(self) -> Matrix:
        """The powers of each feature."""
        return [powers[:] for powers in self._predictor.terms.powers]

    @property
    def intercept(self) -> bool:
        """True if there is a θ₀."""
        return self._predictor.terms.intercept

    def predict(self, X: DataLike) -> Vector:
        """Return h(x) for each row of raw features."""
        design = build_design_matrix(self, X)
        return self._compute_errors(design, [0] * design.row_count)

    def residuals(self, X: DataLike, y: DataLike) -> Vector:
        """Return y − h(x) for each row."""
        design = build_design_matrix(self, X)
        errors = self._compute_errors(design, design.validate_targets(y))
        return [0.0 - error for error in errors]  # -error would give -0.0

    def score(self, X: DataLike, y: DataLike) -> float:
        """Return R² = 1 − Σ(h(x) − y)² / Σ(y − ȳ)²."""
        design = build_design_matrix(self, X)
        targets = design.validate_targets(y)
        tss = ExactColumn(targets).compute_moments().compute_total_sum_of_squares()
        if not tss:
            raise ValueError("y is constant, so R^2 is undefined")
        errors = ExactColumn(self._compute_errors(design, targets))
        return compute_r_squared(errors.dot(errors), tss)

    def read(self, X: DataLike, y: DataLike) -> "tuple[Matrix, Vector]":
        """Return this model's columns of X as a list of rows, and y as a flat list."""
        return copy_to_lists(build_design_matrix(self, X), y)

    def coefficients(self) -> "list[str]":
        """Return each θⱼ as text, with enough digits to reproduce `predict`."""
        digit_count = formatting.choose_digit_count(self.cancellation)
        theta = get_predictor(self).exact_theta
        return [formatting.format_decimal(t, digit_count) for t in theta]

    # The serialization modules are imported on first use. See loader.py.

    def to_dict(self) -> JsonDict:
        """Return the model as JSON-serializable values."""
        collect_garbage()
        from .._serialization.model_format import serialize_model

        return serialize_model(
            get_predictor(self),
            self.cancellation,
            self.ridge,
            self.converged,
            self.history,
        )

    @staticmethod
    def from_dict(saved: JsonDict) -> "Model":
        """Return the model that `to_dict` saved, in this release or an earlier one."""
        collect_garbage()
        from .._serialization.model_format import deserialize_model

        return Model(*deserialize_model(saved))

    def __getstate__(self) -> "tuple[JsonDict, dict[str, Any]]":
        """Return the versioned state, and the attributes that it does not hold."""
        saved = self.to_dict()
        attributes = dict(vars(self))
        for name in ("_predictor", "theta", "history"):
            del attributes[name]
        return saved, attributes

    def __setstate__(self, state: Any) -> None:
        from .._serialization.legacy_pickles import migrate_model_state
        from .._serialization.model_format import deserialize_model

        saved, attributes = migrate_model_state(state)
        Model.__init__(self, *deserialize_model(saved, is_trusted=True))
        vars(self).update(attributes)

    def __str__(self) -> str:
        return format_model(self, "h(x)")

    def __repr__(self) -> str:
        return f"<Model {self}>"

    def _compute_errors(self, design: DesignMatrix, y: Vector) -> Vector:
        use_floats = is_float_precision_sufficient(self.cancellation)
        compute_errors = get_predictor(self).compute_errors
        return call_checking_overflow("h(x)", compute_errors, design, y, use_floats)


def get_predictor(model: Model) -> LinearPredictor:
    """Return the model's predictor, with any edits that were made to `model.theta`."""
    fitted = model._predictor
    if isinstance(model.theta, list) and model.theta == fitted.theta:
        return fitted
    theta = validate_theta("theta", model.theta, fitted.terms)
    exact_theta = fitted.exact_theta[:]
    for j, t in enumerate(theta):
        if t != fitted.theta[j]:
            exact_theta[j] = to_bigfloat(t)
    return LinearPredictor(fitted.terms, exact_theta, theta)


def format_model(model: Model, target_name: str) -> str:
    """Return the model's equation, and a remark if it needs one."""
    terms = model._predictor.terms
    text = target_name + " = " + formatting.format_sum(terms, model.coefficients())
    if not model.converged:
        text += "  (not converged)"
    if model.cancellation * EPSILON > PREDICTION_RTOL:
        text += "  (floats have too few digits to work this out: use predict)"
    return text


def build_design_matrix(model: Model, X: DataLike) -> DesignMatrix:
    """Return the design matrix of the model's terms on new rows."""
    terms = model._predictor.terms
    return DesignMatrix(validate_new_features(X, terms), terms)


def build_model(
    terms: Terms,
    theta: "list[BigFloat]",
    ridge: float,
    squared_norms: "list[BigFloat]",
    y_moments: Moments,
    relative_error: BigFloat,
) -> Model:
    """Return the model for an unrounded θ, given ‖xⱼ‖² for each column of X.

    θⱼ becomes 0 if ‖θⱼxⱼ‖ / ‖y‖ is within the solver's `relative_error`.
    """
    collect_garbage()
    y_square = y_moments.sum_of_squares
    error_square = y_square * relative_error * relative_error
    exact_theta = []
    total = ZERO
    for t, squared_norm in zip(theta, squared_norms):
        term_square = t * t * squared_norm  # ‖θⱼxⱼ‖²
        norm_exponent = squared_norm.get_binary_exponent() // 2 + 1
        if not term_square > error_square:
            t = ZERO
        elif min(t.get_binary_exponent(), norm_exponent) <= -MAX_EXPONENT:
            if term_square > y_square * NEGLIGIBLE_TERM * NEGLIGIBLE_TERM:
                raise ValueError(
                    "theta, or a term, underflows a float; rescale the data"
                )
            t = ZERO
        exact_theta.append(t)
        total = total + term_square
    reference = BigFloat(y_moments.row_count) * compute_reference_variance(y_moments)
    cancellation = (total / reference).sqrt()
    rounded_theta = call_checking_overflow("theta", to_floats, exact_theta)
    predictor = LinearPredictor(terms, exact_theta, rounded_theta)
    return Model(predictor, float(cancellation), ridge)


def compute_r_squared(rss: BigFloat, total_sum_of_squares: BigFloat) -> float:
    """Return the coefficient of determination, R² = 1 − RSS / TSS."""
    return 1 - call_checking_overflow("R^2", float, rss / total_sum_of_squares)
