"""Calls submitted code with stdio redirected, generators seeded and a time limit."""

from __future__ import annotations

import dis
import io
import linecache
import random
import re
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from .kinds import FIT_METHOD_NAMES

PLOTTING_PACKAGES = {"matplotlib", "mpl_toolkits", "seaborn", "plotly", "IPython"}
# Under this key, a loaded module maps each name that it may lack to the reason.
MISSING_NAMES_KEY = "__missing_names__"
ANY_NAME = "*"
LINES_PER_CLOCK_READ = 1000  # reading the clock takes longer than a line does
MAX_MESSAGE_LENGTH = 300
# Python's errors for X.shape, X @ theta and X[:, 0], if X is a list.
LIST_USED_AS_ARRAY = re.compile("'list' object has no attr|for @: 'list'|not tuple")
# NumPy's errors for names that it once had, such as np.mat and np.float.
REMOVED_FROM_NUMPY = re.compile("was removed in the NumPy|was a deprecated alias")


class CallError(Exception):
    """Submitted code raised `error`. The message is its type and text."""

    def __init__(self, error: BaseException, line: str, covered_line_count: int):
        super().__init__(format_error(error))
        self.error = error
        self.line = line  # the submission's last line in the traceback
        self.covered_line_count = covered_line_count


# These two are not Exceptions, so neither submitted code nor Hypothesis catches them.


class CallTimeout(BaseException):
    """A call exceeded its CPU-time limit, in the function whose code is `code`."""

    def __init__(self, seconds: float, code: CodeType, line: str) -> None:
        self.seconds = seconds
        self.code = code
        self.line = line
        # The caller fills in these two.
        self.call = ""
        self.is_infinite_loop = True  # and not merely slow


class CheckSkipped(BaseException):
    """The checker cannot tell whether the code is right. The message says why."""

    def __init__(self, reason: str, needs_adapter: bool = False) -> None:
        super().__init__(reason)
        self.needs_adapter = needs_adapter


class MissingAttributeError(AttributeError):
    """A loaded module lacks an attribute, because part of its file was not run."""

    def __init__(self, attribute: str, reason: str) -> None:
        super().__init__(f"{attribute} is not defined. {reason}")


class ReplacementError(ValueError):
    """The textbook's function rejected a call meant for the function it replaces."""


class TracedCall:
    """One call of submitted code. Unlike a signal, tracing works on every platform."""

    def __init__(
        self,
        package: str,
        timeout: float,
        callees: set[object],
        should_count_iterations: bool = False,
    ) -> None:
        self.package = package  # whose code counts as the submission's
        self.timeout = timeout
        self.callees = callees  # gains each code object run, and each class fitted
        self.should_count_iterations = should_count_iterations
        self.max_iteration_count = 0  # of one line, in one frame
        self.covered_lines: set[int] = set()
        self.line_count = 0
        self.start_time: float | None = None
        self.elapsed_time = 0.0

    def run(self, function: Callable[[], object]) -> object:
        """Return function(), or raise CallError, CallTimeout or CheckSkipped."""
        try:
            with suppress_io(), seed_generators():
                previous_trace = sys.gettrace()
                sys.settrace(self.trace_frame)
                try:
                    return function()
                finally:
                    sys.settrace(previous_trace)
        except (Exception, SystemExit) as error:
            entries = list(traceback.walk_tb(error.__traceback__))
            own_entries = [entry for entry in entries if self.is_own_frame(entry[0])]
            line = format_line(*own_entries[-1]) if own_entries else ""
            reason = find_missing_dependency(error, entries[-1][0])
            if reason:
                raise CheckSkipped(f"it stops at {line}. {reason}") from error
            raise CallError(error, line, len(self.covered_lines)) from error

    def is_own_frame(self, frame: FrameType) -> bool:
        module_name = str(frame.f_globals.get("__name__"))
        return module_name.partition(".")[0] == self.package

    def trace_frame(self, frame: FrameType, event: str, argument: object) -> Any:
        if not self.is_own_frame(frame):
            return None
        self.callees.add(frame.f_code)
        if frame.f_code.co_name in FIT_METHOD_NAMES:
            self.callees.add(type(frame.f_locals.get("self")))
        # Each frame has its own deadline, so a loop times out and not what it calls.
        deadline = self.elapsed_time + self.timeout
        iteration_counts = Counter[int]() if self.should_count_iterations else None

        def trace_line(frame: FrameType, event: str, argument: object) -> Any:
            self.covered_lines.add(frame.f_lineno)
            if iteration_counts is not None:
                iteration_counts[frame.f_lineno] += 1
                count = iteration_counts[frame.f_lineno]
                self.max_iteration_count = max(self.max_iteration_count, count)
            self.line_count += 1
            if self.line_count % LINES_PER_CLOCK_READ == 0:
                self.update_elapsed_time()
            if self.elapsed_time > deadline:
                line = format_line(frame, frame.f_lineno)
                raise CallTimeout(self.timeout, frame.f_code, line)
            return trace_line

        return trace_line

    def update_elapsed_time(self) -> None:
        """Start the clock at its first read, so that a slow import does not count."""
        if self.start_time is None:
            self.start_time = time.process_time()
        self.elapsed_time = time.process_time() - self.start_time


def format_error(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:MAX_MESSAGE_LENGTH]


def format_line(frame: FrameType, line_number: int) -> str:
    location = frame.f_code.co_filename
    text = linecache.getline(location, line_number).strip()
    if Path(location).is_absolute():
        location = Path(location).name
    return f"{location}, line {line_number}: {text}"


def find_missing_dependency(error: BaseException, frame: FrameType) -> str | None:
    """Return the reason, if `frame` raised `error` for want of a name or a library."""
    if isinstance(error, (MissingAttributeError, ReplacementError)):
        return str(error)
    if isinstance(error, ModuleNotFoundError):
        return f"It needs a library that is not installed: {error}"
    if LIST_USED_AS_ARRAY.search(str(error)) and not find_spec("numpy"):
        return "It needs NumPy, which is not installed"
    if isinstance(error, AttributeError) and REMOVED_FROM_NUMPY.search(str(error)):
        return f"It needs an older NumPy: {format_error(error)}"
    if type(error) is NameError:  # and not UnboundLocalError
        name = get_undefined_name(error)
        reason = get_missing_reason(frame.f_globals, name)
        if reason:
            return f"{name} is not defined. {reason}"
    return None


def get_undefined_name(error: NameError | AttributeError) -> str:
    """Return error.name, which Python 3.9 gives only in the message."""
    names = re.findall(r"'(\w+)'", str(error))
    return names[-1] if names else ""


def get_missing_reason(namespace: Mapping[str, Any], name: str) -> str | None:
    """Return why a loaded module lacks `name`, if the loader is the cause."""
    reasons: dict[str, str] = namespace.get(MISSING_NAMES_KEY, {})
    return reasons.get(name) or reasons.get(ANY_NAME)


@contextmanager
def suppress_io() -> Iterator[None]:
    """Discard output and warnings, and make stdin empty."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            original_stdin = sys.stdin
            sys.stdin = io.StringIO()
            try:
                yield
            finally:
                sys.stdin = original_stdin


@contextmanager
def seed_generators() -> Iterator[None]:
    """Seed the global random generators, and restore their states afterwards."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(0)
        if "numpy" in sys.modules:
            numpy_random = import_module("numpy.random")  # NumPy 2 loads it lazily
            stack.callback(numpy_random.set_state, numpy_random.get_state())
            numpy_random.seed(0)
        yield


@contextmanager
def patch_namespace(
    namespace: dict[str, Any], values: Mapping[str, object]
) -> Iterator[None]:
    """Give some existing names in `namespace` other values, temporarily."""
    original_values = {name: namespace[name] for name in values}
    namespace.update(values)
    try:
        yield
    finally:
        namespace.update(original_values)


def get_package_name(value: object) -> str:
    """Return the top-level package of a module, a function, a class or an instance."""
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0]
    return str(getattr(value, "__module__", "")).partition(".")[0]


class PlottingStub:
    """Replaces a plotting library. It accepts every call and does nothing."""

    # What a star import from matplotlib.pyplot or IPython.display binds.
    __all__ = (
        "plot scatter contour contourf figure subplot subplots title xlabel ylabel "
        "xlim ylim axis legend grid show draw pause clf close savefig ion ioff "
        "display clear_output"
    ).split()

    def __getattr__(self, name: str) -> PlottingStub:
        if name.startswith("__"):  # Python probes these to learn what an object is
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **keywords: object) -> PlottingStub:
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *exception: object) -> None:
        pass

    def __iter__(self) -> Iterator[PlottingStub]:
        """Yield as many values as the caller unpacks, as in `line, = plt.plot(x)`."""
        caller = sys._getframe(1)
        opcode, target_count = caller.f_code.co_code[caller.f_lasti :][:2]
        is_unpacking = dis.opname[opcode] == "UNPACK_SEQUENCE"
        return iter([self] * (target_count if is_unpacking else 2))
