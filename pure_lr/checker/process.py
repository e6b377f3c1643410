"""Checks a submission in a subprocess, so that a hang or an exit affects no other.

The worker appends its report to a log after each verdict, so a timeout loses none.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from dataclasses import asdict, replace
from pathlib import Path

from .options import CheckOptions
from .report import Finding, Report

DEFAULT_TIMEOUT_SECONDS = 60.0
IMPORT_NAME = re.compile(r"[\w.]+:[\w.]*")  # package.module:Name
PACKAGE_PARENT = str(Path(__file__).resolve().parents[2])
WORKER_SOURCE = f"import sys, {__name__} as process; process.run_worker(*sys.argv[1:])"
END_OF_LOG = "end"


def check_in_subprocess(
    submission: str, options: CheckOptions, timeout: float = DEFAULT_TIMEOUT_SECONDS
) -> Report:
    """Return the report on a path, or on a name such as package.module:Name."""
    is_path = os.path.exists(submission) or not IMPORT_NAME.fullmatch(submission)
    task = {
        "target": os.path.abspath(submission) if is_path else submission,
        "is_path": is_path,
        "options": asdict(options),
    }
    working_directory = Path(tempfile.mkdtemp())
    log_path = working_directory / "reports.log"
    try:
        log_path.touch()
        arguments = [json.dumps(task), str(log_path)]
        exit_message = wait_for_worker(arguments, working_directory, timeout)
        # Text after the last line break is a report that was cut off.
        *log_lines, _ = log_path.read_text(encoding="utf-8").split("\n")
    finally:
        # Windows cannot delete a file that a killed process's child still has open.
        shutil.rmtree(working_directory, ignore_errors=True)

    report = parse_last_report(log_lines)
    report = replace(report, submission=submission, required=options.require)
    if END_OF_LOG in log_lines:
        return report
    if exit_message is None:
        error = f"it was stopped at the time limit of {timeout:g} s"
        return replace(report, error=error, has_timed_out=True)
    return replace(report, error=exit_message, has_exited=True)


def wait_for_worker(
    arguments: list[str], working_directory: Path, timeout: float
) -> str | None:
    """Run the worker, and return a message on how it exited, or None on a timeout."""
    # It imports what this process would, and then modules in the current directory.
    search_path = [*map(os.path.abspath, sys.path), PACKAGE_PARENT, os.getcwd()]
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(search_path),
        "PYTHONIOENCODING": "utf-8",
        "MPLBACKEND": "Agg",  # so that a plot made through pandas opens no window
    }
    stderr_path = working_directory / "stderr.log"
    with stderr_path.open("wb") as stderr:
        try:
            status = subprocess.run(
                [sys.executable, "-c", WORKER_SOURCE, *arguments],
                cwd=working_directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=stderr,
                timeout=timeout,
            ).returncode
        except subprocess.TimeoutExpired:
            return None
    stderr_text = stderr_path.read_text(encoding="utf-8", errors="replace")
    last_line = stderr_text.strip().splitlines()[-1:]
    return ": ".join([f"its process ended with status {status}", *last_line])


def parse_last_report(log_lines: list[str]) -> Report:
    report_lines = [line for line in log_lines if line != END_OF_LOG]
    if not report_lines:
        return Report("")
    fields = json.loads(report_lines[-1])
    fields["functions"] = [Finding(**finding) for finding in fields["functions"]]
    return Report(**fields)


def run_worker(task_json: str, log_path: str) -> None:
    """Check one submission. This is the subprocess's entry point."""
    # These import Hypothesis, which the parent process need not load.
    from .discovery import discover_import_name, discover_path
    from .loader import LoadError
    from .runner import run_checks

    warnings.simplefilter("ignore")  # such as that of an invalid escape in a string
    task = json.loads(task_json)
    options = CheckOptions(**task["options"])
    with open(log_path, "w", encoding="utf-8", buffering=1) as log:

        def log_report(report: Report) -> None:
            print(json.dumps(asdict(report)), file=log)

        try:
            if task["is_path"]:
                submission = discover_path(Path(task["target"]))
            else:
                submission = discover_import_name(task["target"], options.require)
            log_report(run_checks(submission, options, on_progress=log_report))
        except LoadError as error:
            log_report(Report(task["target"], error=str(error)))
        print(END_OF_LOG, file=log)
