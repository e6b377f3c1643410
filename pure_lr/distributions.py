"""Student's t and Fisher's F, from the regularized incomplete beta function.

See NIST's Digital Library of Mathematical Functions (DLMF), section 8.17. Cancellation
grows with the degrees of freedom: 11 digits are correct at a thousand, 8 at a million.
"""

from itertools import count
from math import exp, hypot, lgamma, log, sqrt

CONTINUED_FRACTION_RTOL = 1e-15
NEWTON_TOLERANCE = 1e-6  # the next step would be about the square of this one
MAX_NEWTON_ITERATIONS = 50  # it takes about four, unless `level` is near ε


def compute_f_p_value(f: float, df_numerator: int, df_denominator: int) -> float:
    """Return P(F > f), the survival function.

    >>> round(compute_f_p_value(3, 2, 2), 12)  # for 2 and 2 it is 1 / (1 + f)
    0.25
    """
    p, _ = _compute_survival(sqrt(f), df_numerator, df_denominator)
    return p


def compute_t_p_value(t: float, df: int) -> float:
    """Return the two-sided P(|T| > |t|). T² has the F distribution with 1 and df.

    >>> round(compute_t_p_value(1, 1), 12)
    0.5
    """
    p, _ = _compute_survival(abs(t), 1, df)
    return p


def compute_t_critical_value(level: float, df: int) -> float:
    """Return the t for which P(|T| ≤ t) = level.

    >>> round(compute_t_critical_value(0.95, 3), 4)
    3.1824
    """
    alpha = 1 - level
    if alpha == 1:
        return 0.0
    t = sqrt(-2 * log(alpha))  # the normal approximation
    # Newton's method on log p as a function of log t. That function is concave, so the
    # method converges from any initial value.
    for _ in range(MAX_NEWTON_ITERATIONS):
        p, prefactor = _compute_survival(t, 1, df)
        derivative = -2 * prefactor / p
        step = log(alpha / p) / derivative
        t *= exp(step)
        if abs(step) < NEWTON_TOLERANCE:
            break
    return t


def _compute_survival(
    sqrt_f: float, df_numerator: int, df_denominator: int
) -> tuple[float, float]:
    """Return P(F > f) = Iₓ(a, b), and its prefactor xᵃ(1 − x)ᵇ / B(a, b).

    The argument is √f, because the square of a large t would overflow.
    """
    a = df_denominator / 2
    b = df_numerator / 2
    # x = a / (a + bf). So x and 1 − x are the squared cosine and sine of one angle.
    hypotenuse = hypot(sqrt(a), sqrt(b) * sqrt_f)
    cosine = sqrt(a) / hypotenuse
    sine = sqrt(b) * sqrt_f / hypotenuse
    if sine == 0:
        return 1.0, 0.0
    log_beta = lgamma(a) + lgamma(b) - lgamma(a + b)
    prefactor = exp(2 * a * log(cosine) + 2 * b * log(sine) - log_beta)
    # The continued fraction converges rapidly only for x below this point. Above it,
    # use the symmetry Iₓ(a, b) = 1 − I₁₋ₓ(b, a).
    if cosine**2 < (a + 1) / (a + b + 2):
        return prefactor / a / _evaluate_continued_fraction(cosine**2, a, b), prefactor
    return 1 - prefactor / b / _evaluate_continued_fraction(sine**2, b, a), prefactor


def _evaluate_continued_fraction(x: float, a: float, b: float) -> float:
    """Return 1 + d₁/(1 + d₂/(1 + …)), with the d of DLMF 8.17.22, by Lentz's method.

    The two ratios are those of successive convergents' numerators and denominators.
    """
    value = 1.0
    numerator_ratio = 1.0
    denominator_ratio = float("inf")  # so that it is 1 after d₁
    for k in count():
        n = a + 2 * k
        d_odd = -(a + k) * (a + b + k) * x / (n * (n + 1))
        d_even = (k + 1) * (b - k - 1) * x / ((n + 1) * (n + 2))
        previous = value
        for d in (d_odd, d_even):
            numerator_ratio = 1 + d / numerator_ratio
            denominator_ratio = 1 + d / denominator_ratio
            value *= numerator_ratio / denominator_ratio
        if abs(value - previous) <= CONTINUED_FRACTION_RTOL * value:
            break
    return value
