"""A status line on the terminal, for commands that take more than a second."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .reader.source import STDIN_PATH

INITIAL_DELAY_SECONDS = 1.0
REFRESH_INTERVAL_SECONDS = 0.2
STATUS_WIDTH = 60
PLATFORMS_WITHOUT_THREADS = ("emscripten", "wasi")


class Progress:
    """The command sets `status`, and a thread displays it if `is_visible`."""

    def __init__(self, is_visible: bool) -> None:
        self.is_visible = is_visible
        self.status = "reading the file"


@contextmanager
def show_progress(input_path: str) -> Iterator[Progress]:
    """Display the status on standard error if that is a terminal, then erase it."""
    is_interactive_input = input_path == STDIN_PATH and os.isatty(0)
    has_threads = sys.platform not in PLATFORMS_WITHOUT_THREADS
    progress = Progress(
        sys.stderr.isatty() and has_threads and not is_interactive_input
    )
    if not progress.is_visible:
        yield progress
        return

    # With a thread, neither the reader nor the solvers need a callback.
    finished = threading.Event()
    thread = threading.Thread(target=_run_status_loop, args=(progress, finished))
    thread.daemon = True
    thread.start()
    try:
        yield progress
    finally:
        finished.set()
        thread.join()


def _run_status_loop(progress: Progress, finished: threading.Event) -> None:
    start_time = time.monotonic()
    if finished.wait(INITIAL_DELAY_SECONDS):
        return
    while not finished.is_set():
        _write_status(f"{time.monotonic() - start_time:.0f} s: {progress.status}")
        finished.wait(REFRESH_INTERVAL_SECONDS)
    _write_status("")


def _write_status(text: str) -> None:
    print(f"\r{text:<{STATUS_WIDTH}}\r", end="", file=sys.stderr, flush=True)
