"""Inference for ordinary least squares: t tests, the F test, and intervals.

The errors are assumed to be independent and normal, with a constant variance. See
docs/inference.md, and Hastie, Tibshirani and Friedman, The Elements of Statistical
Learning, section 3.2.

    m    the number of rows           s²    the residual variance, RSS / df
    p    the number of coefficients   df    the residual degrees of freedom, m − p
    R    the Cholesky factor of XᵀX

>>> from pure_lr import normal_equation
>>> x, y = [1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 12]
>>> inference = infer(normal_equation(x, y), x, y)
>>> [round(limit, 2) for limit in inference.intervals[1]]  # for the slope, 2.37
[1.56, 3.18]
"""

from functools import cached_property
from math import ceil, log10

from ._linalg.bigfloat import ONE, ZERO, BigFloat, sum_products
from ._regression.design import DesignMatrix
from ._regression.factorization import CholeskyFactor
from ._regression.formatting import format_table
from ._regression.model import Model, build_design_matrix, get_predictor
from ._regression.summary import (
    Summary,
    format_fit_statistics,
    get_exact_statistics,
    summarize,
)
from ._utils.typing import Any, DataLike, Iterator, Matrix
from ._utils.validation import (
    call_checking_overflow,
    make_option_error,
    to_floats,
    validate_float,
)
from .distributions import (
    compute_f_p_value,
    compute_t_critical_value,
    compute_t_p_value,
)
from .errors import RegressionError

__all__ = ["Inference", "infer"]

Interval = tuple[float, float]

_MIN_PRINTED_P_VALUE = 1e-300  # near the subnormal range, where floats lose digits


def infer(model: Model, X: DataLike, y: DataLike, level: float = 0.95) -> "Inference":
    """Return the inference for a model, given its training rows."""
    return Inference(summarize(model, X, y), level)


class Inference:
    """The tests and intervals for one summary. An undefined statistic is None."""

    def __init__(self, summary: Summary, level: float = 0.95) -> None:
        self.level = validate_float("level", level)
        if not 0 < self.level < 1:
            raise make_option_error("level", level, "between 0 and 1, such as 0.95")
        if not isinstance(summary, Summary):
            raise TypeError(f"summary must be a Summary, not {summary!r:.40}")
        statistics = get_exact_statistics(summary)
        if statistics is None or summary.standard_errors is None:
            reason = summary.notes["standard_errors"]
            raise RegressionError(f"the standard errors are undefined: {reason}")
        self.summary = summary
        self._standard_errors = summary.standard_errors
        self._factor = statistics.factor
        self._variance = statistics.residual_variance
        # The error that a descent leaves in θ could appear significant, so solve for θ
        # again. A perfect fit has no t statistics, and keeps the model's θ.
        if self._variance:
            self._theta = self._factor.solve()
        else:
            self._theta = get_predictor(summary.model).exact_theta
        theta = to_floats(self._theta)

        df = statistics.row_count - len(theta)
        self.degrees_of_freedom = df
        self._critical_t = compute_t_critical_value(self.level, df)
        self.intervals: list[Interval] = []
        self.t_values: list[float | None] = []
        for theta_j, error in zip(theta, self._standard_errors):
            self.intervals.append(_compute_interval(theta_j, error, self._critical_t))
            self.t_values.append(theta_j / error if error else None)
        self.p_values = [
            None if t is None else compute_t_p_value(t, df) for t in self.t_values
        ]

        # Centring y takes one degree of freedom: that of the constant term.
        self._df_model = len(theta) - 1 if summary.is_centred else len(theta)
        tss = statistics.total_sum_of_squares
        self.adjusted_r_squared: float | None = None
        self.f_statistic: float | None = None
        self.f_p_value: float | None = None
        if tss:
            df_total = BigFloat(df + self._df_model)
            self.adjusted_r_squared = 1 - float(self._variance * df_total / tss)
        if self._variance and self._df_model > 0:
            rss = self._variance * BigFloat(df)
            explained = self._factor.round_noise_to_zero(tss - rss, tss)
            f = explained / (BigFloat(self._df_model) * self._variance)
            self.f_statistic = call_checking_overflow("F", float, f)
            self.f_p_value = compute_f_p_value(self.f_statistic, self._df_model, df)

    @cached_property
    def covariance(self) -> Matrix:
        """The covariance matrix of θ: s²(XᵀX)⁻¹ = s²R⁻¹R⁻ᵀ."""
        factor = self._factor
        rows = [factor.compute_inverse_row(j) for j in range(factor.rank)]
        exact = [[self._variance * u.dot(v) for v in rows] for u in rows]
        return [call_checking_overflow("a covariance", to_floats, row) for row in exact]

    def mean_intervals(self, X: DataLike) -> "list[Interval]":
        """Return each row's confidence interval for the mean: h(x) ± t·s·√leverage."""
        return self._compute_row_intervals(X, noise_weight=ZERO)

    def prediction_intervals(self, X: DataLike) -> "list[Interval]":
        """Return each row's interval for a new y: h(x) ± t·s·√(1 + leverage)."""
        return self._compute_row_intervals(X, noise_weight=ONE)

    def __str__(self) -> str:
        lines = self._format_coefficients() + format_fit_statistics(self.summary)
        if self.adjusted_r_squared is not None:
            lines.append(f"adjusted R^2 = {self.adjusted_r_squared:.6g}")
        if self.f_statistic is not None:
            degrees = f"{self._df_model} and {self.degrees_of_freedom:,}"
            lines.append(
                f"F = {self.f_statistic:.6g} on {degrees} degrees of freedom, "
                f"p {_format_p_value(self.f_p_value, '= ')}"
            )
        if not self._variance:
            lines.append("t, p and F undefined (the fit is perfect, so s is 0)")
        return "\n".join(lines)

    __repr__ = __str__

    def __setstate__(self, state: "dict[str, Any]") -> None:
        # Recompute the private attributes, which differ between releases.
        Inference.__init__(self, state["summary"], state["level"])
        vars(self).update({key: state[key] for key in state if not key.startswith("_")})

    def _compute_row_intervals(
        self, X: DataLike, noise_weight: BigFloat
    ) -> "list[Interval]":
        intervals = []
        for x in _iter_exact_rows(build_design_matrix(self.summary.model, X)):
            h = float(sum_products(self._theta, x))
            leverage = _compute_leverage(x, self._factor)
            standard_error = float((self._variance * (noise_weight + leverage)).sqrt())
            intervals.append(_compute_interval(h, standard_error, self._critical_t))
        return intervals

    def _format_coefficients(self) -> "list[str]":
        model = self.summary.model
        percent = f"{100 * self.level:.10g}%"
        rows = [["theta", "standard error", "t", "p", f"{percent} from", "to"]]
        for j, error in enumerate(self._standard_errors):
            t = self.t_values[j]
            row = [f"{model.theta[j]:.10g}", f"{error:.6g}"]
            row.append("-" if t is None else f"{t:.4g}")
            row.append(_format_p_value(self.p_values[j], ""))
            digit_count = _choose_interval_digits(*self.intervals[j])
            row += [f"{limit:.{digit_count}g}" for limit in self.intervals[j]]
            rows.append(row)
        return format_table(["term"] + model.labels, rows)


def _compute_leverage(x: "list[BigFloat]", factor: CholeskyFactor) -> BigFloat:
    """Return xᵀ(XᵀX)⁻¹x."""
    z = factor.solve_transposed(x)
    return z.dot(z)


def _compute_interval(estimate: float, standard_error: float, t: float) -> Interval:
    """Return estimate ± t·standard_error."""
    limits = [estimate - t * standard_error, estimate + t * standard_error]
    low, high = call_checking_overflow("an interval", to_floats, limits)
    return low, high


def _iter_exact_rows(design: DesignMatrix) -> "Iterator[list[BigFloat]]":
    """Yield each row of the design matrix, with its integer powers unrounded."""
    columns = design.get_exact_columns()
    for i in range(design.row_count):
        row = [BigFloat(column.mantissas[i], column.exponent) for column in columns]
        yield design.terms.prepend_intercept(ONE, row)


def _choose_interval_digits(low: float, high: float) -> int:
    """Return 7 to 10 significant digits: if possible, enough for two of the width."""
    if low == high:
        return 10
    common_digits = log10(max(abs(low), abs(high))) - log10(high - low)
    return min(ceil(max(common_digits + 2, 7)), 10)


def _format_p_value(p: "float | None", prefix: str) -> str:
    if p is None:
        return "-"
    if p < _MIN_PRINTED_P_VALUE:
        return f"<{_MIN_PRINTED_P_VALUE:g}"
    return f"{prefix}{p:.3g}"
