"""The entry point: run a command, and report any error on one line."""

from __future__ import annotations

import gc
import sys
from argparse import Namespace

from .._console import print_output
from . import arguments
from .apply import apply_model
from .demo import format_demo
from .errors import InputError, format_error
from .fit import fit_table

EXIT_FAILURE = 1
EXIT_INTERRUPTED = 130  # 128 + SIGINT, as a shell reports Ctrl-C


def main(argv: list[str] | None = None) -> int:
    """Run the command in `argv`, and return its exit status."""
    if argv is None:
        argv = sys.argv[1:]
    try:
        if argv[:1] == ["check"]:
            from .. import checker  # no other command needs its dependencies

            return checker.main(argv[1:])
        return _run_table_command(arguments.build_parser().parse_args(argv))
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED


def _run_table_command(args: Namespace) -> int:
    """Print the output of fit, predict, score or the demo. Return the exit status."""
    gc.disable()  # a million rows have no cycles, and traversing them takes seconds
    try:
        output = _compute_output(args)
        is_printed = print_output(output)
        return 0 if is_printed else EXIT_FAILURE
    except InputError as error:
        message = format_error(error.problem, arguments.filter_hints(error.hints, args))
    except ValueError as error:
        message = str(error)
    except OSError as error:
        message = (
            f"{error.filename}: {error.strerror}" if error.filename else str(error)
        )
    except MemoryError:
        message = "out of memory; use fewer rows or columns"
    finally:
        gc.enable()
    print(f"pure-lr: {message}", file=sys.stderr)
    return EXIT_FAILURE


def _compute_output(args: Namespace) -> str:
    if args.command is None:
        return format_demo()
    dataset_options = arguments.make_dataset_options(args)
    if args.command == "fit":
        return fit_table(dataset_options, arguments.make_fit_options(args))
    return apply_model(dataset_options, arguments.make_apply_options(args))
