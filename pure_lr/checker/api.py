"""The entry point from Python."""

from __future__ import annotations

import os
from collections.abc import Iterable

from .options import validate_options
from .process import check_in_subprocess
from .report import Report


def check(
    thing: object,
    *,
    strict: bool = False,
    require: Iterable[str] = (),
    inputs: Iterable[str] = (),
    mse: bool = False,
) -> Report:
    """Return the report on a function, a class, an instance, a module or a path.

    The options are those of `pure-lr check`. A path is checked in a subprocess.

    >>> def dot(u, v):
    ...     return sum(a * b for a, b in zip(u, v))
    >>> check(dot)
    dot
      dot  right  lists
    <BLANKLINE>
    1 right.
    """
    options = validate_options(strict, require, inputs, mse)
    if isinstance(thing, (str, os.PathLike)):
        return check_in_subprocess(os.fspath(thing), options)
    # These import Hypothesis, which validate_options has now found.
    from .discovery import discover_object
    from .runner import run_checks

    return run_checks(discover_object(thing, options.require), options)
