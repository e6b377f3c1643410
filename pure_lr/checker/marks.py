"""Formats the reports on several submissions, as a table or as CSV."""

from __future__ import annotations

import csv
import io
import re

from .kinds import KINDS
from .report import (
    CRASHES,
    NOT_CHECKED,
    NOT_WRITTEN,
    RIGHT,
    RIGHT_FOR_ONE_VARIABLE,
    WRONG,
    Report,
    combine_verdicts,
    wrap_text,
)

ABBREVIATIONS = {
    WRONG: "WRONG",
    CRASHES: "CRASH",
    NOT_CHECKED: "?",
    RIGHT: "right",
    RIGHT_FOR_ONE_VARIABLE: "1 var",
    NOT_WRITTEN: "-",
}
LEGEND = "1 var: right for one variable   ?: not checked   -: not written"
ADAPTER_HINT = "Check this submission alone to see a template for an adapter."
# A spreadsheet evaluates the first as a formula, and converts 007 or 1-2 to a number.
FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@]")
NUMBER_OR_DATE = re.compile(r"[\d\s.,:/%eE+-]*\d[\d\s.,:/%]*")


def format_table(reports: list[Report]) -> str:
    """Return a row for each submission, with a column for each group of kinds."""
    kind_names = {finding.kind for report in reports for finding in report.functions}
    groups = [kind.group for kind in KINDS.values() if kind.name in kind_names]
    groups = sorted(set(groups), key=[kind.group for kind in KINDS.values()].index)
    rows = [["submission", *groups, "outcome"]]
    notes = []
    for report in reports:
        marks = [ABBREVIATIONS[get_group_verdict(report, group)] for group in groups]
        rows.append([report.submission, *marks, report.outcome])
        for note in list_notes(report):
            notes.append(wrap_text(f"{report.submission}: {note}"))
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n\n".join(filter(None, ["\n".join(lines), LEGEND, "\n".join(notes)]))


def get_group_verdict(report: Report, group: str) -> str:
    verdicts = report.verdicts.items()
    return combine_verdicts(v for kind, v in verdicts if KINDS[kind].group == group)


def list_notes(report: Report) -> list[str]:
    notes = [f"{each['line']}: {each['problem']}" for each in report.parse_failures]
    for finding in report.functions:
        label = report.format_label(finding)
        if finding.fault:
            note = f"{label}: {finding.fault['mistake'] or finding.fault['problem']}"
            notes.append(f"{note} ({finding.note})" if finding.note else note)
        elif finding.verdict == NOT_CHECKED:
            note = f"{label}: not checked: {finding.note}"
            notes.append(f"{note}. {ADAPTER_HINT}" if finding.adapter else note)
    if report.not_judged:
        notes.append(report.format_not_judged())
    notes += report.list_conclusions()
    if report.templates:
        notes.append(ADAPTER_HINT)
    return notes


def format_csv(reports: list[Report]) -> str:
    """Return a row for each submission, with a column for each kind."""
    rows = [["submission", *KINDS, "outcome"]]
    for report in reports:
        name = escape_spreadsheet_text(report.submission)
        rows.append([name, *report.verdicts.values(), report.outcome])
    return "\n".join(map(format_csv_row, rows))


def format_csv_row(cells: list[str]) -> str:
    """Return a row without its line ending, which print() writes for the platform."""
    buffer = io.StringIO()
    csv.writer(buffer).writerow(cells)
    return buffer.getvalue().removesuffix("\r\n")


def escape_spreadsheet_text(text: str) -> str:
    """Return `text` in a form that a spreadsheet keeps as text.

    >>> [escape_spreadsheet_text(text) for text in ("=1+1.py", "007", "ann.py")]
    ["'=1+1.py", "'007", 'ann.py']
    """
    if FORMULA.match(text) or NUMBER_OR_DATE.fullmatch(text):
        return f"'{text}"
    return text
