"""The floating-point precision and the heap size of this runtime."""

import gc
import sys


def compute_machine_epsilon() -> float:
    """Return the distance from 1 to the next float."""
    epsilon = 1.0
    while 1 + epsilon / 2 > 1:
        epsilon /= 2
    return epsilon


def get_heap_bytes() -> float:
    """Return the size of the heap. Only MicroPython's has a fixed size."""
    if hasattr(gc, "mem_free"):
        return float(gc.mem_free() + gc.mem_alloc())  # type: ignore[attr-defined]
    return float("inf")


# The bits in the significands of the IEEE 754 formats.
FLOAT32_BITS = 24
FLOAT64_BITS = 53

EPSILON = compute_machine_epsilon()
IS_SINGLE_PRECISION = EPSILON > 1e-10  # as on most microcontrollers
# CircuitPython stores only 22 bits. From version 10.2 it fills in two more when it
# loads a float, so the value has 24.
FLOAT_BITS = FLOAT32_BITS if IS_SINGLE_PRECISION else FLOAT64_BITS
MAX_EXPONENT = 127 if IS_SINGLE_PRECISION else 1023

IS_MICROPYTHON = sys.implementation.name in ("micropython", "circuitpython")
HEAP_BYTES = get_heap_bytes()
IS_MICROCONTROLLER = IS_SINGLE_PRECISION or HEAP_BYTES < 1_000_000
HAS_SMALL_HEAP = HEAP_BYTES < 150_000  # too small to load the whole core eagerly


def collect_garbage() -> None:
    """On a microcontroller, run the collector before allocating a long-lived object.

    Objects allocated among garbage fragment the heap, until no free block is large
    enough for a long list.
    """
    if IS_MICROCONTROLLER:
        gc.collect()
