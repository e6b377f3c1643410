"""Typical regressions, run on a microcontroller. test_board.py checks the output."""

import json
import math

import pure_lr


def make_noise(i):
    return math.sin(i * i + 0.5)


def generate_jobs():
    """Yield each job's name, X, y and powers."""
    temperatures = [20 + 0.05 * i for i in range(20)]
    for name, start, step in (
        ("time.time()", 1799000000, 60),
        ("time.time(), each second", 852000000, 1),
        ("ticks_ms()", 86400001, 10),
        ("time_ns()", 1799000000 * 10**9, 10**6 + 1),
    ):
        x = [start + step * i for i in range(20)]
        yield name, x, temperatures, (1,)
        yield (
            name + ", noisy",
            x,
            [t + 0.02 * make_noise(i) for i, t in enumerate(temperatures)],
            (1,),
        )
    x = [1799000000 + 60 * i for i in range(20)]
    yield (
        "curved drift",
        x,
        [t - 0.001 * i * i for i, t in enumerate(temperatures)],
        (1, 2),
    )
    yield "a large y", list(range(20)), [10**9 + 10 * i for i in range(20)], (1,)
    yield (
        "a clock against a clock",
        x,
        [86400001 + 60003 * i + i % 3 for i in range(20)],
        (1,),
    )

    counts = list(range(500, 3501, 150))
    kelvin = [1 / (1 / 298.15 + math.log(c / (4095 - c)) / 3950) for c in counts]
    cell = [8388608 + 21013 * i + int(40 * make_noise(i)) for i in range(20)]
    for degree in (1, 2, 3):
        powers = tuple(range(1, degree + 1))
        yield (
            f"thermistor, degree {degree}",
            counts,
            [k - 273.15 for k in kelvin],
            powers,
        )
        yield f"load cell, degree {degree}", cell, [50.0 * i for i in range(20)], powers
        x = [293.15 + 0.5 * i for i in range(20)]
        yield f"kelvin, degree {degree}", x, [math.exp(t / 50) for t in x], powers
        x = [1.2 + 0.01 * i for i in range(20)]
        yield (
            f"volts, degree {degree}",
            x,
            [math.log(v) + 1e-4 * make_noise(v) for v in x],
            powers,
        )
    for amplitude in (0.1, 0.01):
        X = [
            [t + amplitude * make_noise(i), t + amplitude * make_noise(i + 99)]
            for i, t in enumerate(temperatures)
        ]
        yield f"two thermometers, {amplitude}", X, temperatures, (1,)
    X = [
        [1799000000 + 60 * i, 101325 + 9 * make_noise(i), 21 + make_noise(i + 50)]
        for i in range(20)
    ]
    yield "time, pressure and temperature", X, temperatures, (1,)


def encode_exactly(value):
    """Return each number as a mantissa and an exponent. JSON would round them."""
    if isinstance(value, list):
        return [encode_exactly(item) for item in value]
    fraction, exponent = (value, 0) if isinstance(value, int) else math.frexp(value)
    shift = 0 if isinstance(value, int) else 24
    return {"m": int(fraction * (1 << shift)), "e": exponent - shift}


def run_solver(solver, X, y, **options):
    try:
        model = solver(X, y, **options)
    except pure_lr.RegressionError as error:
        return str(error)
    model.history = []
    saved = pure_lr.Model.from_dict(json.loads(json.dumps(model.to_dict())))
    return encode_exactly(
        [model.theta, model.predict(X), saved.theta, saved.predict(X)]
    )


for name, X, y, powers in generate_jobs():
    print(json.dumps([name, "data", encode_exactly([X, y, list(powers)])]))
    for label, solver, options in (
        ("normal", pure_lr.normal_equation, {}),
        ("default", pure_lr.gradient_descent, {}),
        ("plain", pure_lr.gradient_descent, {"momentum": False}),
        ("momentum", pure_lr.gradient_descent, {"momentum": True}),
        ("unscaled", pure_lr.gradient_descent, {"scaling": None}),
        ("max", pure_lr.gradient_descent, {"scaling": "max"}),
    ):
        print(
            json.dumps(
                [name, label, run_solver(solver, X, y, powers=powers, **options)]
            )
        )
