"""A small synthetic example: house prices, fitted by both solvers."""

from . import Model, gradient_descent, normal_equation

NAMES = ["area", "bedrooms"]
# No real houses: price = 60,000 + 140·area + 9,000·bedrooms + noise, rounded to hundreds.
HOUSES = [
    [830, 2],
    [930, 1],
    [1100, 2],
    [1240, 2],
    [1250, 3],
    [1590, 3],
    [1680, 3],
    [2000, 3],
    [2120, 3],
    [2130, 3],
    [2210, 4],
    [2230, 4],
    [2270, 4],
    [2280, 3],
    [2280, 3],
    [2330, 3],
    [2380, 3],
    [2390, 3],
    [2700, 3],
    [2780, 3],
    [3000, 4],
    [3250, 5],
    [3390, 5],
    [3400, 5],
]
PRICES = [
    197000,
    192300,
    265600,
    261700,
    256100,
    340000,
    299700,
    371100,
    400300,
    384900,
    391000,
    417000,
    400300,
    391300,
    380600,
    445800,
    406500,
    450500,
    474500,
    469700,
    532700,
    566800,
    582900,
    546600,
]


def compare(normal: Model, descent: Model) -> str:
    """Return the two θ side by side, and how closely they agree."""
    labels = normal.labels
    width = max(map(len, labels))
    lines = [f"{'theta':<{width}} {'normal equation':>18} {'gradient descent':>18}"]
    for label, a, b in zip(labels, normal.theta, descent.theta):
        lines.append(f"{label:<{width}} {a:>18.10g} {b:>18.10g}")
    gap = max(abs(a - b) for a, b in zip(normal.theta, descent.theta))
    size = max(map(abs, normal.theta)) or 1
    lines.append(f"They agree to within {gap / size:.0e} of the largest coefficient.")
    return "\n".join(lines)


def describe_descent(model: Model, scaling: "str | None" = "standard") -> str:
    """Return how a descent went, and the two settings that decided its path."""
    outcome = "converged in" if model.converged else "has NOT converged after"
    first, last, steps = model.history[0], model.history[-1], len(model.history) - 1
    features = f"features under {scaling} scaling" if scaling else "unscaled features"
    progress = f"Gradient descent {outcome} {steps} steps; J went from {first:.6g} to {last:.6g}."
    return (
        f"{progress}\nThe learning rate was {model.learning_rate:.3g}, on {features}."
    )


def run_example() -> None:
    """Fit the houses both ways, and price one more."""
    normal = normal_equation(HOUSES, PRICES, names=NAMES)
    descent = gradient_descent(HOUSES, PRICES, names=NAMES)
    print(
        f"Price in dollars from area (sq ft) and bedrooms, for {len(HOUSES)} synthetic houses\n"
    )
    print(compare(normal, descent))
    print(describe_descent(descent))
    (price,) = normal.predict([[1650, 3]])
    print(f"\nPrediction for 1650 sq ft and 3 bedrooms: ${round(price):,}")
