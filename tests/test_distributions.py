"""p-values and quantiles, against formulas and against mpmath."""

from math import atan, pi, sqrt, tan

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pure_lr.distributions import (
    compute_f_p_value,
    compute_t_critical_value,
    compute_t_p_value,
)


@given(st.floats(0.01, 1e100), st.floats(0.001, 0.999))
def test_t_distribution_matches_closed_forms(t, level):
    assert compute_t_p_value(-t, 1) == approx(2 * atan(1 / t) / pi, rel=1e-11, abs=0)
    root = sqrt(2 + t * t)
    assert compute_t_p_value(t, 2) == approx(2 / (root * (root + t)), rel=1e-11, abs=0)
    assert compute_t_critical_value(level, 1) == approx(
        tan(pi * level / 2), rel=1e-11, abs=0
    )
    assert compute_t_critical_value(level, 2) == approx(
        level * sqrt(2 / (1 - level**2)), rel=1e-11, abs=0
    )


def test_p_values_at_extremes():
    assert compute_t_p_value(0, 5) == compute_f_p_value(0, 2, 5) == 1
    assert (
        compute_t_p_value(1e300, 10**6) == 0
        and compute_t_critical_value(1e-300, 5) == 0
    )


def compute_reference_survival(f, df_numerator, df_denominator):
    """The density's integral, or the beta function, whichever mpmath finds quickly."""
    from mpmath import mp

    a, b, f = mp.mpf(df_denominator) / 2, mp.mpf(df_numerator) / 2, mp.mpf(f)
    if a < 1000:
        return mp.betainc(a, b, 0, a / (a + b * f), regularized=True)
    start = mp.log1p(b * f / a)  # in u = −log x, the integrand falls off as exp(−au)

    def density(v):
        return mp.exp(-v) * (-mp.expm1(-start - v / a)) ** (b - 1)

    integral = mp.quad(density, [0, 1e-6, 1e-3, 1, 10, 30, 100, 300, 1000])
    return integral * mp.exp(-a * start) / a / mp.beta(a, b)


@pytest.mark.extras
@pytest.mark.parametrize("df", [1, 2, 3, 7, 30, 199, 200, 1000, 31_623, 10**6])
def test_distributions_match_mpmath(df):
    from mpmath import mp

    error = 1e-11 * max(df / 1000, 1)

    with mp.workdps(40):
        t, p = 0.01, 1
        while p > 1e-300:
            p = compute_reference_survival(mp.mpf(t) ** 2, 1, df)
            assert p < 1e-300 or abs(compute_t_p_value(t, df) / p - 1) < error
            t *= 1.4 if t < 100 else t ** (1 / 3)
        for level in (0.01, 0.5, 0.9, 0.95, 0.99, 1 - 1e-9, 1 - 2**-53):
            t = mp.mpf(compute_t_critical_value(level, df))
            above, below = (
                compute_reference_survival((t * k) ** 2, 1, df)
                for k in (1 - error, 1 + error)
            )
            assert below < 1 - mp.mpf(level) < above
        for df_numerator in (2, 5):
            for f in (0.1, 1, 3, 40):
                p = compute_reference_survival(f, df_numerator, df)
                assert abs(compute_f_p_value(f, df_numerator, df) / p - 1) < error
