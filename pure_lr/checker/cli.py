"""The entry point from a shell: pure-lr check."""

from __future__ import annotations

import argparse
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from glob import glob

from .._console import print_output
from . import marks
from .kinds import KINDS
from .options import ALL_FUNCTIONS, validate_options
from .process import DEFAULT_TIMEOUT_SECONDS, check_in_subprocess
from .report import FAULT, Report

MAX_TIMEOUT_SECONDS = 1e6  # a much longer timeout overflows the system's timer


def main(argv: list[str]) -> int:
    """Run `pure-lr check` with the arguments `argv`, and return the exit status."""
    parser = build_parser()
    args = parser.parse_intermixed_args(argv)
    if not 0 < args.timeout < MAX_TIMEOUT_SECONDS:
        parser.error(
            f"--timeout must be above 0 and below {MAX_TIMEOUT_SECONDS:.0f} seconds; "
            f"got {args.timeout:g}"
        )
    try:
        options = validate_options(args.strict, args.require, args.inputs, args.mse)
    except ValueError as error:
        parser.error(str(error))
    except ModuleNotFoundError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2

    paths = [path for pattern in args.submissions for path in expand_wildcards(pattern)]
    check_path = partial(check_in_subprocess, options=options, timeout=args.timeout)
    with ThreadPoolExecutor(max(1, args.jobs)) as pool:
        reports = list(pool.map(check_path, paths))

    if args.json:
        print_output(json.dumps([report.as_dict() for report in reports], indent=2))
    elif args.csv:
        print_output(marks.format_csv(reports), encoding="utf-8")
    elif len(reports) > 1:
        print_output(marks.format_table(reports))
    else:
        print_output(str(reports[0]))
    return get_exit_status(reports)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pure-lr check",
        description="Check linear regression code. This runs it with your rights.",
        epilog="The exit status is 0 for a pass, 1 for a fault, and otherwise 2.",
    )
    parser.add_argument(
        "submissions",
        nargs="+",
        metavar="SUBMISSION",
        help="a .py file, a notebook, a directory, or an installed package.module:Name",
    )
    parser.add_argument(
        "--strict",
        action="store_true",
        help="use larger inputs, and require a stable fit to ill-conditioned data",
    )
    parser.add_argument(
        "--require",
        action="append",
        default=[],
        metavar="KIND,...",
        help=f"fail unless these are right: any of {', '.join(KINDS)}; "
        f"or {ALL_FUNCTIONS}, for every function of the starter",
    )
    parser.add_argument(
        "--inputs",
        action="append",
        default=[],
        metavar="matrix|frame",
        help="try np.matrix or pandas frames, even if the source does not name them",
    )
    parser.add_argument(
        "--mse", action="store_true", help="J is the mean squared error, with no 1/2"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "--json", action="store_true", help="print the findings as JSON"
    )
    output.add_argument(
        "--csv",
        action="store_true",
        help="print a row for each submission, with a column for each kind, in UTF-8",
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help=f"the time limit for each submission ({DEFAULT_TIMEOUT_SECONDS:g})",
    )
    parser.add_argument(
        "--jobs",
        type=int,
        default=os.cpu_count() or 1,
        metavar="N",
        help="how many submissions to check at a time (one for each core)",
    )
    return parser


def expand_wildcards(pattern: str) -> list[str]:
    """Expand * and ?, which the shells of Windows leave to the program."""
    if os.path.exists(pattern):
        return [pattern]
    with_literal_brackets = pattern.replace("[", "[[]")
    return sorted(glob(with_literal_brackets) or glob(pattern)) or [pattern]


def get_exit_status(reports: list[Report]) -> int:
    if any(report.outcome == FAULT for report in reports):
        return 1
    if all(report.passed for report in reports):
        return 0
    return 2
