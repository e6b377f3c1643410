"""The command line.

`commands` dispatches to `fit`, or to `apply` for predict and score. Both load a
`dataset` with `reader` and `checks`, encode it in `design`, and print a `report`.
"""

from .commands import main

__all__ = ["main"]
