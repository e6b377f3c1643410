"""Standard output, for every command."""

from __future__ import annotations

import errno
import io
import os
import sys
from contextlib import suppress

CLOSED_PIPE_ERRORS = (errno.EPIPE, errno.EINVAL)  # Windows reports EINVAL


def print_output(text: str, encoding: str | None = None) -> bool:
    """Print `text`. Return False if the reader has closed the pipe, as `head` does."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a path may have characters that the console's encoding lacks.
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        print(text, flush=True)
    except OSError as error:
        if error.errno not in CLOSED_PIPE_ERRORS:
            raise
        # Python flushes again at exit, and would print a traceback.
        with suppress(io.UnsupportedOperation), open(os.devnull, "wb") as devnull:
            os.dup2(devnull.fileno(), sys.stdout.fileno())
        return False
    return True
