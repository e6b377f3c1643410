"""Read a file or standard input as lines of text, within the size limits."""

from __future__ import annotations

import sys
from typing import BinaryIO

from ..errors import InputError, OptionHint
from .options import ReaderOptions

STDIN_PATH = "-"
MAX_BYTES = 300_000_000
MAX_CELLS = 25_000_000  # a fit of this size needs over a gigabyte
CHUNK_BYTES = 1 << 20
UTF16_HINT = OptionHint("--encoding utf-16", purpose="for Windows' Unicode text")
CP1252_HINT = OptionHint("--encoding cp1252", purpose="for Windows' Western text")
EXPORT_HINT = "export the sheet as CSV"


def read_lines(path: str, options: ReaderOptions) -> list[str]:
    """Return the lines of the file up to `options.until`, without line endings."""
    text = read_text(path, options.encoding)
    if text.count("\n") > MAX_CELLS:
        raise InputError(f"the file is over the limit of {MAX_CELLS:,} lines")
    return text.split("\n")[: options.until]


def read_text(path: str, encoding: str) -> str:
    """Return the decoded file, with no byte-order mark and with LF line endings."""
    data = _read_bytes(path)
    try:
        text = data.decode(encoding)
    except LookupError:
        problem = f"--encoding {encoding} is not a text encoding that Python has"
        raise InputError(problem) from None
    except UnicodeDecodeError as error:
        line_number = data.count(b"\n", 0, error.start) + 1
        problem = f"line {line_number} is not {encoding} text"
        raise InputError(problem, CP1252_HINT, UTF16_HINT, EXPORT_HINT) from None
    if "\0" in text:
        raise InputError("the file contains NUL bytes", UTF16_HINT, EXPORT_HINT)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: str) -> bytearray:
    if path != STDIN_PATH:
        with open(path, "rb") as file:
            return _read_stream(file)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return _read_stream(sys.stdin.buffer)


def _read_stream(stream: BinaryIO) -> bytearray:
    data = bytearray()
    while chunk := stream.read(CHUNK_BYTES):
        data += chunk
        if len(data) > MAX_BYTES:
            raise InputError(f"the file is over the limit of {MAX_BYTES // 10**6} MB")
    return data
