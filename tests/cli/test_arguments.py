"""Invalid arguments, and the hints that depend on which arguments were given."""

import pytest

from pure_lr.cli import main

from .helpers import AREA_CSV, CSV, insert_line


def test_help_lists_commands(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "{fit,predict,score,check}" in capsys.readouterr().out


@pytest.mark.parametrize(
    "option", ["--save ''", "--plot ''", "--skip -1", "--delimiter ab", "--powers x"]
)
def test_invalid_argument_exits_with_status_2(cli, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        cli.run(CSV, f"fit t.csv {option}")
    (message,) = capsys.readouterr().err.splitlines()
    assert option.split()[0] in message


def test_descent_option_conflicts_with_normal_solver(cli):
    error = cli.get_error(CSV, "fit t.csv --solver normal --steps 3")
    assert "--steps is for gradient descent" in error


@pytest.mark.parametrize(
    ("text", "hint", "option"),
    [
        (insert_line("1,x,2"), "--drop-missing", "--drop-missing"),
        (insert_line("1,2"), "--skip N", "--skip 0"),
        ("x,1,2\n1,2,3\n2,3,5\n2,x,5", "--header", "--header"),
        ("a,b\nc,d", "--delimiter", "--delimiter tab"),
        (b"a,b\n1,\x81", "--encoding cp1252", "--encoding cp1252"),
    ],
)
def test_hints_omit_given_option(cli, text, hint, option):
    assert hint in cli.get_error(text, "fit t.csv")
    assert hint not in cli.get_error(text, f"fit t.csv {option}")


def test_hints_omit_option_that_command_lacks(cli):
    cli.fit(AREA_CSV, "--save m.json")
    text = AREA_CSV + "\n,5"
    assert "--drop-missing" in cli.get_error(text, "score m.json t.csv")
    assert "--drop-missing" not in cli.get_error(text, "predict m.json t.csv")
