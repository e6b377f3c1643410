"""Runs pure_lr.testing on a submission, by the rules in docs/check-your-code.md.

    entry points   api, cli, options, process
    tables         kinds
    1. load        loader, notebook, syntax
    2. discover    discovery, signatures
    3. select      selection, which chooses among conventions, wrappers and models
    4. run         runner, suite, execution, values
    5. diagnose    diagnosis, mistakes
    6. report      report, marks, templates

Stages 2 to 5 need Hypothesis. Importing this package does not.
"""

from .api import check
from .cli import main
from .report import Report

__all__ = ["Report", "check", "main"]
