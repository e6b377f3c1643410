"""Goodness of fit: R², the RMSE, the residual SD, and the standard errors of θ.

RSS is Σ(h(x) − y)², over m rows. The residual standard deviation is
s = √(RSS / (m − rank X)), and the standard error of θⱼ is s·√((XᵀX)⁻¹ⱼⱼ).
See Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 3.2.
"""

from .._linalg.bigfloat import ZERO, BigFloat, sum_products, to_bigfloat
from .._utils.typing import Any, DataLike, Vector
from .._utils.validation import call_checking_overflow, to_floats
from .accuracy import compute_rms_tolerance
from .columns import ExactColumn, Moments
from .design import BLOCK_ROWS
from .factorization import (
    MAX_TERMS,
    SMALL_PROBLEM_MAX_TERMS,
    CholeskyFactor,
    ExactStatistics,
    factorize_gram_matrix,
)
from .formatting import format_table
from .gram import GramMatrix, compute_gram_matrix, get_error_weights
from .model import Model, build_design_matrix, compute_r_squared, get_predictor
from .rank import has_constant_term
from .terms import Terms

TOLERANCE_MULTIPLE = 4  # of compute_rms_tolerance, allowed above the minimum RMSE


def summarize(model: Model, X: DataLike, y: DataLike) -> "Summary":
    """Return the summary of a model on these rows.

    >>> from pure_lr import normal_equation
    >>> X, y = [0, 1, 2, 3], [1, 3, 3, 5]
    >>> print(summarize(normal_equation(X, y), X, y))
    term       theta  standard error
    intercept    1.2         0.52915
    x1           1.2        0.282843
    R^2 = 0.9
    RMSE = 0.447214
    residual SD = 0.632456
    """
    if not isinstance(model, Model):
        raise TypeError(
            f"model must be a Model, as the solvers return, not {model!r:.40}"
        )
    design = build_design_matrix(model, X)
    targets = design.validate_targets(y)
    if _should_factorize(design.row_count, design.terms):
        gram = compute_gram_matrix(design, targets)
        factor = factorize_gram_matrix(gram, design.terms, model.ridge)
        return build_summary(model, gram, factor)

    predictor = get_predictor(model)
    rss = ZERO
    for start in range(0, design.row_count, BLOCK_ROWS):
        stop = start + BLOCK_ROWS
        errors = predictor.compute_exact_errors(design, targets, start, stop)
        rss = rss + errors.dot(errors)
    moments = ExactColumn(targets).compute_moments()
    return Summary(model, moments, rss, model.intercept, None)


def build_summary(model: Model, gram: GramMatrix, factor: CholeskyFactor) -> "Summary":
    """Return the summary of a model on the rows that have this Gram matrix."""
    predictor = get_predictor(model)
    terms = predictor.terms
    y = gram.get_moments(gram.y_index)
    weights = get_error_weights(terms, predictor.exact_theta)
    # The rounding error in an RSS is relative to Σ‖θⱼxⱼ‖² + ‖y‖².
    diagonal = gram.get_diagonal(list(range(len(weights))))
    reference = sum_products([weight * weight for weight in weights], diagonal)
    rss = factor.round_noise_to_zero(gram.evaluate_quadratic_form(weights), reference)
    if not _should_factorize(gram.row_count, terms):
        return Summary(model, y, rss, terms.intercept, None)
    min_penalized_rss = factor.round_noise_to_zero(factor.min_penalized_rss, reference)
    factor = CholeskyFactor(
        factor.columns, factor.precision_bits, factor.dependent, min_penalized_rss
    )
    return Summary(model, y, rss, has_constant_term(gram, terms), factor)


class Summary:
    """`rmse`, `r_squared`, `residual_sd` and `standard_errors`.

    A statistic that is undefined is None, and `notes` has the reason.
    """

    def __init__(
        self,
        model: Model,
        y: Moments,
        rss: BigFloat,
        is_centred: bool,
        factor: "CholeskyFactor | None",
    ) -> None:
        self.model = model
        self.is_centred = is_centred
        self.notes: dict[str, str] = {}
        self.r_squared: float | None = None
        self.residual_sd: float | None = None
        self.standard_errors: Vector | None = None
        self._statistics: ExactStatistics | None = None

        m = y.row_count
        rmse = (rss / BigFloat(m)).sqrt()
        self.rmse = call_checking_overflow("the RMSE", float, rmse)
        tss = y.compute_total_sum_of_squares(is_centred)
        if tss:
            self.r_squared = compute_r_squared(rss, tss)
        else:
            self.notes["r_squared"] = "y is constant"

        if factor is None:
            self._mark_undefined("there are too many terms")
        elif not _is_least_squares_fit(model, y, rss, factor):
            self._mark_undefined("theta is not the least-squares fit to these rows")
        elif factor.rank >= m:
            p = len(model.theta)
            self._mark_undefined(f"no spare rows: {m} rows for {p} coefficients")
        else:
            # Without ridge, the minimum is free of the error that descent leaves in θ.
            optimal_rss = rss if model.ridge else factor.min_penalized_rss
            variance = optimal_rss / BigFloat(m - factor.rank)
            s = variance.sqrt()
            self.residual_sd = call_checking_overflow("the residual SD", float, s)
            self._set_standard_errors(ExactStatistics(m, factor, tss, variance))

    def __str__(self) -> str:
        rows = [["theta", "standard error"]]
        for j, coefficient in enumerate(self.model.coefficients()):
            if self.standard_errors is None:
                rows.append([coefficient, "undefined"])
            else:
                rows.append([coefficient, f"{self.standard_errors[j]:.6g}"])
        lines = format_table(["term"] + self.model.labels, rows)
        return "\n".join(lines + format_fit_statistics(self))

    __repr__ = __str__

    def __setstate__(self, state: "dict[str, Any]") -> None:
        from .._serialization.legacy_pickles import migrate_summary_state

        vars(self).update(migrate_summary_state(state))

    def _mark_undefined(self, reason: str) -> None:
        """Record why there is no residual SD, and so no standard errors."""
        self.notes["standard_errors"] = reason
        self.notes["residual_sd"] = reason

    def _set_standard_errors(self, statistics: ExactStatistics) -> None:
        factor = statistics.factor
        if self.model.ridge:
            reason = "ridge biases theta, so the usual formula fails"
            self.notes["standard_errors"] = reason
        elif factor.dependent:
            self.notes["standard_errors"] = "X'X has no inverse: features are redundant"
        else:
            errors = []
            for j in range(factor.rank):
                row = factor.compute_inverse_row(j)
                errors.append((statistics.residual_variance * row.dot(row)).sqrt())
            name = "a standard error"
            self.standard_errors = call_checking_overflow(name, to_floats, errors)
            self._statistics = statistics


def get_exact_statistics(summary: Summary) -> "ExactStatistics | None":
    """Return the statistics behind the standard errors, or None if there are none."""
    return summary._statistics


def format_fit_statistics(summary: Summary) -> "list[str]":
    """Return a line each for R², the RMSE, the residual SD and every note."""
    lines = []
    if summary.r_squared is not None:
        name = "R^2"
        if not summary.is_centred:
            name += " (uncentred: about 0, not about the mean)"
        lines.append(f"{name} = {summary.r_squared:.6g}")
    lines.append(f"RMSE = {summary.rmse:.6g}")
    if summary.residual_sd is not None:
        lines.append(f"residual SD = {summary.residual_sd:.6g}")
    for name, reason in summary.notes.items():
        lines.append(f"{name} undefined ({reason})")
    return lines


def _should_factorize(row_count: int, terms: Terms) -> bool:
    """Return False if p ≫ m, where a factor is slow and gives no standard errors."""
    return len(terms.pairs) <= min(row_count + SMALL_PROBLEM_MAX_TERMS, MAX_TERMS)


def _is_least_squares_fit(
    model: Model, y: Moments, rss: BigFloat, factor: CholeskyFactor
) -> bool:
    """Return True if the model's J, with its penalty, is the minimum to tolerance."""
    if model.ridge:
        predictor = get_predictor(model)
        slopes = predictor.terms.drop_intercept(predictor.exact_theta)
        rss = rss + to_bigfloat(model.ridge) * sum_products(slopes, slopes)
    if not factor.round_noise_to_zero(rss - factor.min_penalized_rss, y.sum_of_squares):
        return True  # as after the normal equation
    m = BigFloat(y.row_count)
    excess_rmse = float((rss / m).sqrt() - (factor.min_penalized_rss / m).sqrt())
    return excess_rmse <= TOLERANCE_MULTIPLE * compute_rms_tolerance(y, model.intercept)
