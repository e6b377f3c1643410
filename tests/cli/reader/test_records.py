"""Records are parsed as RFC 4180 specifies, and comments are recognized afterwards."""

import csv
import io
import random

import pytest

import pure_lr

from ..helpers import CSV, LABELLED_CSV, ROWS, SPACE_DELIMITED, THETA, format_lines

FRAGMENTS = [
    "#",
    "# ",
    "#4",
    '"',
    '24"',
    "\n",
    "\r\n",
    "\n#",
    "\n# ",
    "\n\n",
    "\n-----",
]
FRAGMENTS += [",", ";", " ", "12 Main St", "flat", "7 #2"]
SEED_RANGES = [range(40), pytest.param(range(40, 500), marks=pytest.mark.slow)]


def write_csv(rows, **format_parameters):
    stream = io.StringIO()
    csv.writer(stream, **format_parameters).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("options", ["", "--remarks drop"])
@pytest.mark.parametrize("later_address", ["Elm St", 'a 24" door'])
def test_quoted_line_starting_with_hash_is_data(cli, options, later_address):
    x = [1, 2, 3, 4, 5, 6]
    y = [2.5, 4, 7, 9.5, 10, 13]
    addresses = ["a", "b", "c", "12 Main St\n#4", "e", later_address]
    text = write_csv([["x", "y", "address"], *zip(x, y, addresses)])
    report = cli.fit(text, f"--features x --target y --save m.json {options}")
    assert report["theta"] == pure_lr.normal_equation(x, y).theta
    assert len(cli.predict(text, options)) == cli.score(text, options)["rows"] == 6


@pytest.mark.parametrize("seeds", SEED_RANGES, ids=str)
def test_csv_writer_output_keeps_every_row(cli, seeds):
    """A row that starts with an unquoted # may be a comment, and needs an option."""
    for seed in seeds:
        rng = random.Random(seed)
        x = rng.sample(range(10, 90), rng.randint(6, 12))
        y = [rng.randint(10, 90) + 0.5 for _ in x]
        notes = ["".join(rng.choices(FRAGMENTS, k=rng.randint(1, 4))) for _ in x]
        columns = [["x", *x], ["y", *y]]
        columns.insert(rng.randint(0, 2), ["note", *notes])
        delimiter = rng.choice(",;\t")
        text = write_csv(
            zip(*columns),
            delimiter=delimiter,
            quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        )

        options = rng.choice(["", "--remarks drop"])
        fit_options = "--features x --target y --save m.json"
        if columns[0][0] == "note":
            status, _, error = cli.run(text, f"fit t.csv {fit_options}")
            options = "--remarks keep" if status else ""
            assert not status or "starts with #" in error, text
        model = pure_lr.normal_equation(x, y)
        assert cli.fit(text, f"{fit_options} {options}")["theta"] == model.theta, text
        assert cli.predict(text, options) == model.predict(x), text


@pytest.mark.parametrize("text", [CSV, SPACE_DELIMITED], ids=["commas", "spaces"])
def test_comment_with_open_quote_absorbs_no_row(cli, text):
    lines = text.splitlines()
    lines.insert(2, '# see, "the notes')
    lines.insert(5, '# on page 4"')
    assert cli.fit("\n".join(lines))["theta"] == THETA


@pytest.mark.parametrize(
    ("text", "message_part"),
    [
        (CSV.replace(",3\n", ",3 # a guess\n"), "line 2, column 3"),
        (CSV.replace(",12\n", ",12#a guess\n"), "line 6, column 3"),
        (CSV.replace(",7\n", ",7, # a guess\n"), "line 4 has 4 cell"),
        (CSV.replace(",7\n", ',"7" # a "guess\n'), "line 4 has 1 cell"),
        (SPACE_DELIMITED.replace(" 7\n", " 7 # a guess\n"), "line 4 has 6 cell"),
        ("area,age,price\n" + format_lines("{} # run {}", ROWS), "line 2 ends in"),
    ],
)
def test_trailing_comment_needs_remarks_drop(cli, text, message_part):
    cli.check_hint(text, message_part, "--remarks drop")


def test_remarks_drop_keeps_hash_before_last_cell(cli):
    text = LABELLED_CSV.replace("house2", "flat 1 #4")
    assert cli.fit(text, "--without id --remarks drop")["theta"] == THETA


def test_trailing_comment_is_not_part_of_level(cli):
    text = "area,price,city\n50,100,a\n60,150,b # new\n70,139,a\n80,192,b\n90,181,a"
    assert "line 3 ends in 'b # new'" in cli.get_error(text, "fit t.csv --target price")
    report = cli.fit(text, "--target price --remarks drop")
    assert report["columns"][1]["levels"] == ["a", "b"]
