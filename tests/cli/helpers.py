"""Sample tables, and a runner for the command line."""

import json
import shlex
from pathlib import Path
from typing import NamedTuple

from pytest import approx

import pure_lr
from pure_lr.cli import main

PROJECT_ROOT = Path(pure_lr.__file__).parents[1]

X = [[1.5, 20], [2.25, 10], [4, 50], [7, -30], [8, 90]]
Y = [3, 1.5, 7, 9, 12]
THETA = pure_lr.normal_equation(X, Y).theta
ROWS = "1.5,20,3\n2.25,10,1.5\n4,50,7\n7,-30,9\n8,90,12\n"
CSV = "area,age,price\n" + ROWS
SEMICOLON_CSV = CSV.replace(",", ";").replace(".", ",")
SPACE_DELIMITED = CSV.replace(",", " ")

CITY_CSV = "area,city,price\n50,a,100\n60,b,150\n70,a,139\n80,b,192\n90,a,181\n"
CITY_THETA = [-2.8, 2.04, 31]
AREA_CSV = "area,price\n850,170\n1200,240\n1500,300"  # price = area / 5


def format_lines(template, text=CSV):
    """Return `template` formatted with each line of `text` and its index."""
    lines = text.splitlines()
    return "".join(template.format(line, i) + "\n" for i, line in enumerate(lines))


def insert_line(line, text=CSV):
    """Return `text` with `line` as its line 4."""
    lines = text.splitlines()
    return "\n".join([*lines[:3], line, *lines[3:]])


def make_approx(expected):
    """Return a comparison that allows only for the rounding of decimal input."""
    return approx(expected, rel=1e-12, abs=1e-12)


LABELLED_CSV = "id,area,age,price\n" + format_lines("house{1},{0}", ROWS)


class Result(NamedTuple):
    status: int
    stdout: str
    stderr: str


class CliRunner:
    """Each method writes `text` to t.csv, and runs a command. The model is m.json."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, text, arguments):
        Path("t.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        status = main(shlex.split(arguments))
        return Result(status, *self.capsys.readouterr())

    def get_output(self, text, arguments):
        """Return the standard output of a command that must succeed."""
        result = self.run(text, arguments)
        assert result.status == 0, (result.stderr, text)
        return result.stdout

    def get_error(self, text, arguments):
        """Return the one-line message of a command that must fail."""
        status, stdout, stderr = self.run(text, arguments)
        assert (status, stdout, stderr.count("\n")) == (1, "", 1), stdout
        return stderr.rstrip()

    def fit(self, text, options=""):
        return json.loads(self.get_output(text, f"fit t.csv --json {options}"))

    def score(self, text, options=""):
        return json.loads(self.get_output(text, f"score m.json t.csv --json {options}"))

    def predict(self, text, options=""):
        output = self.get_output(text, f"predict m.json t.csv {options}")
        return [float(line) for line in output.splitlines()]

    def check_hint(self, text, message_part, answer, options="", x=None, y=None):
        """Assert that fit fails and names the options of `answer`, which then work.

        The expected fit is to X and Y, or to `x` and `y`, where y defaults to 2x.
        """
        error = self.get_error(text, f"fit t.csv {options}")
        assert message_part in error
        for argument in shlex.split(answer):
            if argument.startswith("--"):
                assert argument.partition("=")[0] in error

        if x is None:
            x, y = X, Y
        y = y or [2 * value for value in x]
        report = self.fit(text, f"{options} {answer}")
        assert report["theta"] == make_approx(pure_lr.normal_equation(x, y).theta)
        assert report["rows"] == len(y)
