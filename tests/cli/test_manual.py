"""The commands in docs/command-line.md print what the page shows."""

import doctest
import re
import shlex
from pathlib import Path

from pure_lr.cli import main

from .helpers import PROJECT_ROOT

CONSOLE_BLOCK = re.compile(r"^```console\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def test_manual_commands_print_documented_output(tmp_path, monkeypatch, capsys):
    """`cat FILE` defines a file. In the output, ... stands for any text."""
    page = (PROJECT_ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    examples = COMMAND_AND_OUTPUT.findall("".join(CONSOLE_BLOCK.findall(page)))
    monkeypatch.chdir(tmp_path)
    checker = doctest.OutputChecker()
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

    tested_commands = set()
    for command, expected in examples:
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(*arguments).write_text(expected, encoding="utf-8")
            continue
        assert program == "pure-lr"
        main(arguments)
        stdout, stderr = capsys.readouterr()
        actual = stderr + stdout
        assert checker.check_output(expected, actual, flags), f"$ {command}\n{actual}"
        tested_commands.add(arguments[0])
    assert tested_commands == {"fit", "predict", "score"}
