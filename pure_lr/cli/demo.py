"""The example that `pure-lr` runs when it has no arguments."""

from .. import gradient_descent, normal_equation
from ..example import HOUSES, NAMES, PRICES
from .report import format_comparison, format_descent


def format_demo() -> str:
    """Fit the example houses with both solvers, and return the report."""
    normal = normal_equation(HOUSES, PRICES, names=NAMES)
    descent = gradient_descent(HOUSES, PRICES, names=NAMES)
    (price,) = normal.predict([[1650, 3]])

    houses = f"{len(HOUSES)} synthetic houses"
    lines = [
        f"Price in dollars from area (sq ft) and bedrooms, for {houses}",
        "",
        format_comparison(normal, descent),
        format_descent(descent, "standard"),
        "",
        f"Prediction for 1650 sq ft and 3 bedrooms: ${round(price):,}",
        "To fit a table of your own: python3 -m pure_lr fit FILE",
    ]
    return "\n".join(lines)
