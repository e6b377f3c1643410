"""For `mypy --strict`, which must accept the first calls and reject each of the others.

It reports an ignore that was not needed, so a wrong call that passes is an error too.
"""

from fractions import Fraction

import pure_lr as lr

X, y = [[1, 2], [3, 5], [4, 4]], (1.5, 2, 3)
theta: list[float] = lr.normal_equation(
    X, y, powers={0: (1, 2)}, names=["a", "b"]
).theta
lr.gradient_descent(
    range(3), y, scaling=None, start=theta, on_step=lambda step, theta, J: None
)
lr.matmul(lr.inverse([[Fraction(1, 2)]]), ((1, 2),))
lr.add(lr.scale(2, X), lr.transpose(lr.standardize(X)))

lr.matmul(1, "a")  # type: ignore[arg-type]
lr.matmul([1.0], [[1.0]])  # type: ignore[list-item]
lr.dot(["1"], [1])  # type: ignore[list-item]
lr.normal_equation(X, None)  # type: ignore[arg-type]
lr.normal_equation(X, y, powers=2)  # type: ignore[arg-type]
lr.gradient_descent(X, y, scaling="minmax")  # type: ignore[arg-type]
lr.summarize(theta, X, y)  # type: ignore[arg-type]
