"""Write a text file atomically."""

from __future__ import annotations

import os
import shutil


def save_text(path: str | os.PathLike[str], text: str) -> None:
    """Write all of `text` to the file or, on failure, leave the file unchanged."""
    filename = os.fspath(path)
    try:
        if os.path.isfile(filename):
            check_writable(filename)
            # A symlink is preserved: its target is what is replaced.
            _write_atomically(os.path.realpath(filename), text)
        elif os.path.lexists(filename):
            # A rename would replace a pipe or a device with a regular file.
            with open(filename, "a", encoding="utf-8") as stream:
                stream.write(text)
        else:
            # The path is not normalized, since "d.csv/" and "absent/../d.csv" would
            # then refer to d.csv, although the system resolves them to no file.
            _write_atomically(filename, text)
    except OSError as error:
        raise OSError(error.errno, error.strerror, filename) from None


def check_writable(path: str) -> None:
    """Raise what `open(path, "w")` would, if `path` is a write-protected regular file.

    A rename needs permission only on the directory, so it would replace such a file.
    """
    if os.path.isfile(path):
        os.close(os.open(path, os.O_WRONLY))


def _write_atomically(path: str, text: str) -> None:
    """Write a temporary file in the same directory, and rename it to `path`."""
    temporary_name = f".pure_lr-{os.urandom(8).hex()}.tmp"
    temporary_path = os.path.join(os.path.dirname(path), temporary_name)
    try:
        with open(temporary_path, "x", encoding="utf-8") as file:
            if os.path.exists(path):
                shutil.copymode(path, temporary_path)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary_path, path)
    finally:
        if os.path.exists(temporary_path):
            os.remove(temporary_path)
