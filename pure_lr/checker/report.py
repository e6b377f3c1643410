"""The verdicts, and the report on one submission as values, JSON and text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from .kinds import KINDS

WRONG = "wrong"
CRASHES = "crashes"
NOT_CHECKED = "not checked"
RIGHT = "right"
RIGHT_FOR_ONE_VARIABLE = "right for one variable"
NOT_WRITTEN = "not written"
# Several functions of one kind get the first of these that any of them has.
VERDICTS = [WRONG, CRASHES, NOT_CHECKED, RIGHT, RIGHT_FOR_ONE_VARIABLE, NOT_WRITTEN]
FAILING = {WRONG, CRASHES}
PASSING = {RIGHT, RIGHT_FOR_ONE_VARIABLE}

PASSED = "passed"
PARTLY_CHECKED = "partly checked"
FAULT = "fault"
NOTHING_CHECKED = "nothing checked"

LINE_WIDTH = 100
MIN_TEXT_WIDTH = 40  # beside a very long name
FAULT_LABELS = {
    "mistake": "likely",
    "line": "at",
    "call": "call",
    "returned": "returned",
    "expected": "expected",
    "afterwards": "afterwards",
}
ADAPTER_INSTRUCTION = (
    "Add this adapter at the end of the file. Then replace `raise NotImplementedError` "
    "with a call of your own code:"
)


class Fault(TypedDict, total=False):
    """What the code did wrong. The keys are those of the JSON."""

    type: str  # "value", "shape", "no return", "changed", "crash" or "endless"
    problem: str
    mistake: str | None
    line: str
    call: str
    returned: str
    expected: str
    afterwards: str


class ParseFailure(TypedDict):
    """A file or a cell that could not be parsed. The keys are those of the JSON."""

    problem: str
    line: str


@dataclass(frozen=True)
class Finding:
    """The verdict on one function or class."""

    kind: str
    name: str | None
    location: str | None  # its file, and its cell in a notebook
    verdict: str
    convention: str | None = None
    note: str | None = None
    fault: Fault | None = None
    mistake_id: str | None = None  # the identifier of the fault's likely mistake
    adapter: str | None = None  # a template

    @property
    def file_name(self) -> str:
        return (self.location or "").partition(", cell ")[0]

    def as_dict(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "name": self.name,
            "place": self.location,
            "verdict": self.verdict,
            "convention": self.convention,
            "note": self.note,
            "fault": self.fault,
            "adapter": self.adapter,
        }


def combine_verdicts(verdicts: Iterable[str]) -> str:
    """Return one verdict for several functions.

    >>> combine_verdicts([RIGHT, WRONG]), combine_verdicts([])
    ('wrong', 'not written')
    """
    return min(verdicts, key=VERDICTS.index, default=NOT_WRITTEN)


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` returns. It prints as the command does."""

    submission: str
    required: Sequence[str] = ()
    functions: Sequence[Finding] = ()
    not_judged: Sequence[str] = ()  # the names of the other functions and classes
    templates: Mapping[str, str] = field(default_factory=dict)  # if nothing is judged
    parse_failures: Sequence[ParseFailure] = ()
    error: str | None = None  # why the check stopped before its end
    has_timed_out: bool = False
    has_exited: bool = False  # the submission ended its own process

    @property
    def verdicts(self) -> dict[str, str]:
        """The verdict on each kind, such as "cost"."""
        return {
            kind: combine_verdicts(each.verdict for each in self.list_findings(kind))
            for kind in KINDS
        }

    def list_findings(self, kind: str) -> list[Finding]:
        """Return the findings of `kind`, or one without a name if there are none."""
        findings = [finding for finding in self.functions if finding.kind == kind]
        is_unknown = self.has_timed_out and not self.functions  # it was still loading
        verdict = NOT_CHECKED if is_unknown else NOT_WRITTEN
        adapter = self.templates.get(kind)
        return findings or [Finding(kind, None, None, verdict, adapter=adapter)]

    @property
    def unmet(self) -> list[str]:
        """The required kinds that are not right, unless time ran out before them."""
        accepted = {*PASSING, NOT_CHECKED} if self.has_timed_out else PASSING
        verdicts = self.verdicts
        return [kind for kind in self.required if verdicts[kind] not in accepted]

    @property
    def outcome(self) -> str:
        verdicts = {finding.verdict for finding in self.functions}
        if verdicts & FAILING or self.has_exited or self.unmet:
            return FAULT
        if not verdicts & PASSING:
            return NOTHING_CHECKED
        if NOT_CHECKED in verdicts:
            return PARTLY_CHECKED
        return PASSED

    @property
    def passed(self) -> bool:
        return self.outcome == PASSED

    @property
    def reason(self) -> str | None:
        """Why nothing was checked, if nothing was."""
        verdicts = {finding.verdict for finding in self.functions}
        if verdicts & (PASSING | FAILING):
            return None
        if self.error:
            return self.error
        if self.parse_failures:
            return "Python 3 cannot parse it"
        if NOT_CHECKED in verdicts:
            return "no function or class could be judged"
        if NOT_WRITTEN in verdicts:
            return "no function is written yet"
        return "it has no function or class that the checker recognises"

    def __bool__(self) -> bool:
        return self.passed  # so that `assert check(f)` can fail

    def as_dict(self) -> dict[str, object]:
        """Return the report as --json prints it, with an entry for every kind."""
        findings = [finding for kind in KINDS for finding in self.list_findings(kind)]
        return {
            "submission": self.submission,
            "outcome": self.outcome,
            "error": self.error,
            "reason": self.reason,
            "unmet": self.unmet,
            "unparsed": list(self.parse_failures),
            "functions": [finding.as_dict() for finding in findings],
            "not_judged": list(self.not_judged),
        }

    # Text

    def __repr__(self) -> str:
        overview = [self.submission, *self.format_verdict_lines()]
        if self.not_judged:
            overview.append(wrap_text(self.format_not_judged(), "  "))
        paragraphs = ["\n".join(overview)]
        for finding in self.functions:
            if finding.fault:
                label = self.format_label(finding)
                paragraphs.append(f"{label}\n{format_fault(finding.fault)}")
        for failure in self.parse_failures:
            heading = "Left out, since Python 3 cannot parse it"
            paragraphs.append(f"{heading}\n{format_fault(failure)}")
        paragraphs += self.format_adapters()
        paragraphs.append(" ".join([*self.format_counts(), *self.list_conclusions()]))
        return "\n\n".join(paragraphs)

    def format_label(self, finding: Finding) -> str:
        """Return a function's name, with its file if the findings are in several."""
        if len({each.file_name for each in self.functions}) > 1:
            return f"{finding.name} ({finding.file_name})"
        return str(finding.name)

    def format_verdict_lines(self) -> list[str]:
        labels = list(map(self.format_label, self.functions))
        label_width = max(map(len, labels), default=0)
        verdict_width = max((len(each.verdict) for each in self.functions), default=0)
        lines = []
        for label, finding in zip(labels, self.functions):
            prefix = f"  {label:<{label_width}}  {finding.verdict:<{verdict_width}}  "
            text = "; ".join(filter(None, [finding.convention, finding.note]))
            lines.append(wrap_text(text, prefix, " " * len(prefix)) or prefix.rstrip())
        return lines

    def format_not_judged(self) -> str:
        return f"Not judged: {', '.join(self.not_judged)}"

    def format_adapters(self) -> list[str]:
        """Return paragraphs for the templates. Those are not indented, for pasting."""
        labels_by_template: dict[str, list[str]] = {}
        for finding in self.functions:
            if finding.adapter:
                labels = labels_by_template.setdefault(finding.adapter, [])
                labels.append(self.format_label(finding))
        if self.templates:
            template = "\n\n".join(self.templates.values())
            labels_by_template[template] = ["To have your code judged"]
        paragraphs = []
        for template, labels in labels_by_template.items():
            instruction = wrap_text(ADAPTER_INSTRUCTION, "  ", "  ")
            paragraphs += [f"{', '.join(labels)}\n{instruction}", template]
        return paragraphs

    def format_counts(self) -> list[str]:
        """Return a sentence that counts the verdicts, unless there are none."""
        verdicts = [finding.verdict for finding in self.functions]
        counts = {verdict: verdicts.count(verdict) for verdict in VERDICTS}
        counts["not judged"] = len(self.not_judged)
        parts = [f"{count} {label}" for label, count in counts.items() if count]
        return [f"{', '.join(parts)}."] if parts else []

    def list_conclusions(self) -> list[str]:
        conclusions = []
        if self.reason:
            conclusions.append(f"Nothing was checked: {self.reason}.")
        elif self.error:
            conclusions.append(f"The check is incomplete: {self.error}.")
        if self.unmet:
            conclusions.append(f"Required, and not right: {', '.join(self.unmet)}.")
        return conclusions


def format_fault(fault: Mapping[str, object]) -> str:
    lines = [wrap_text(str(fault["problem"]), "  ", "  ")]
    for key, label in FAULT_LABELS.items():
        if fault.get(key):
            prefix = f"    {label:<11}"
            lines.append(wrap_text(str(fault[key]), prefix, " " * len(prefix)))
    return "\n".join(lines)


def wrap_text(text: str, initial_indent: str = "", indent: str = "    ") -> str:
    return textwrap.fill(
        text,
        width=max(LINE_WIDTH, len(indent) + MIN_TEXT_WIDTH),
        initial_indent=initial_indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )
