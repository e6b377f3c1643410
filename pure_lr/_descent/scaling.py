"""Feature scaling, a diagonal preconditioner: each term becomes (x − μ) / divisor.

y is centred too, and divided by a power of two near its standard deviation. That
changes no iterate, but it lets the convergence tests assume a scale of 1.
See LeCun, Bottou, Orr and Müller, Efficient BackProp, sections 4.3 and 5.3.
"""

from .._linalg.bigfloat import ONE, ZERO, BigFloat, sum_products, to_bigfloat
from .._regression.columns import CENTRING_METHODS, Moments, compute_squared_divisor
from .._regression.design import DesignMatrix
from .._regression.rank import bound_squared_rounding_error, is_polynomial_term
from .._utils.runtime import EPSILON
from .._utils.typing import ScalingMethod, Vector

SCALING_METHODS = ("standard", "range", "max", None)
MAX_DIVISOR_RATIO_BITS = 5  # divisors within 2⁵ = 32 times can be replaced by one


class Scaling:
    """Each term's centre and divisor, and those of y. A centre is the mean, or 0.

    `moments` are those of each term, and then of y.
    """

    def __init__(
        self,
        method: ScalingMethod,
        design: DesignMatrix,
        moments: "list[Moments]",
        ridge: float,
        allow_common_divisor: bool,
    ) -> None:
        terms = design.terms
        self.method = method
        self.terms = terms
        self.is_centred = terms.intercept and method in CENTRING_METHODS
        self.centres = [
            x.compute_mean() if self.is_centred else ZERO for x in moments[:-1]
        ]
        self.divisors = [ONE] * len(terms.pairs)
        if method is not None:
            for k, x in enumerate(moments[:-1]):
                self.divisors[k] = self._compute_divisor(design, k, x, ridge)
            is_underdetermined = terms.coefficient_count > design.row_count
            if is_underdetermined and ridge and allow_common_divisor:
                self._use_common_divisor(design.row_count)

        y = moments[-1]
        self.y_centre = y.compute_mean() if terms.intercept else ZERO
        # For a constant y, the scale is that of its rounding error.
        rounding_error = y.sum_of_squares * to_bigfloat(EPSILON**2)
        square = y.compute_total_sum_of_squares(terms.intercept) + rounding_error
        exponent = (
            (square / BigFloat(y.row_count)).get_binary_exponent() // 2 if square else 0
        )
        self.y_divisor = BigFloat(1, exponent)

    def scale_theta(self, theta: Vector) -> Vector:
        """Return the scaled θ that makes the same predictions as θ."""
        slopes = [to_bigfloat(t) for t in self.terms.drop_intercept(theta)]
        scaled = [slope * divisor for slope, divisor in zip(slopes, self.divisors)]
        if self.terms.intercept:
            h_at_centres = to_bigfloat(theta[0]) + sum_products(slopes, self.centres)
            scaled.insert(0, h_at_centres - self.y_centre)
        return [float(t / self.y_divisor) for t in scaled]

    def unscale_theta(self, scaled: Vector) -> "list[BigFloat]":
        """Return θ in the units of the data."""
        theta = [to_bigfloat(t) * self.y_divisor for t in scaled]
        pairs = zip(self.terms.drop_intercept(theta), self.divisors)
        slopes = [t / divisor for t, divisor in pairs]
        if not self.terms.intercept:
            return slopes
        return [theta[0] + self.y_centre - sum_products(slopes, self.centres)] + slopes

    def _compute_divisor(
        self, design: DesignMatrix, k: int, moments: Moments, ridge: float
    ) -> BigFloat:
        m = BigFloat(moments.row_count)
        intercept = self.terms.intercept
        square = compute_squared_divisor(
            self.method, design.term_values, k, moments, intercept
        )
        if ridge:
            # Otherwise a column in tiny units would have a huge scaled penalty, which
            # would force a tiny α.
            square = square + to_bigfloat(ridge) / m
        else:
            is_polynomial = is_polynomial_term(self.terms, k)
            error = bound_squared_rounding_error(moments, intercept, is_polynomial, 0)
            if not square * m > error:
                # The column is constant to rounding. Do not amplify that rounding.
                square = moments.compute_mean_square()
        return square.sqrt() if square else ONE

    def _use_common_divisor(self, row_count: int) -> None:
        """Replace the divisors by a common one, if they are of similar magnitude.

        For p > m, the Hessian's eigenvalues in the null space of X are only λ/m, so
        convergence is slow. With a common divisor, the iterates and the minimizer all
        lie in the row space of X, and those eigenvalues have no effect.
        """
        exponents = sorted([divisor.get_binary_exponent() for divisor in self.divisors])
        rank = max(row_count - 1 if self.is_centred else row_count, 1)
        # The other eigenvalues follow the `rank` largest columns. If those differ much
        # in scale, a common divisor leaves the Hessian just as ill-conditioned.
        if exponents[-1] - exponents[-rank] <= MAX_DIVISOR_RATIO_BITS:
            # This value gives J about the same curvature in the slopes as in θ₀.
            sum_of_squares = sum_products(self.divisors, self.divisors)
            common = (sum_of_squares / BigFloat(row_count)).sqrt()
            self.divisors = [common] * len(self.divisors)
