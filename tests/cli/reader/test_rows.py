"""Each line of the body is a row, is skipped with a note, or is an error."""

import re

import pytest

from ..helpers import (
    CSV,
    LABELLED_CSV,
    ROWS,
    SPACE_DELIMITED,
    THETA,
    format_lines,
    insert_line,
)

OTHER_TABLE = "p,q,r\n1,2,3\n2,5,4\n3,3,9\n4,1,7\n"
LONG_TITLE = "".join(
    f"Run {i} of the survey was made in {1990 + i}, by team {i % 4}\n"
    for i in range(60)
)


@pytest.mark.parametrize(
    "text",
    [
        format_lines("\n{}\n,,\n  "),
        '# a "remark\n' + CSV.replace("\n4,", '\n# 1,2,3\n#9,9,9\n  #"\n4,') + "# end",
        "#old, rough\n" + ROWS + "#the end",
    ],
)
def test_blank_lines_and_comments_are_skipped(cli, text):
    assert cli.fit(text, "--save m.json")["theta"] == THETA
    assert cli.score(text)["rows"] == 5


@pytest.mark.parametrize("template", ["#f{1},{0}", "#{1},{0}"])
def test_hash_labels_on_every_row_are_data(cli, template):
    text = "id,area,age,price\n" + format_lines(template, ROWS)
    assert cli.fit(text, "--without id")["theta"] == THETA


@pytest.mark.parametrize("label", ["#2", "# 2", "#"])
def test_valid_row_starting_with_hash_needs_option(cli, label):
    extra_row = f"{LABELLED_CSV}{label},5,5,99"
    cli.check_hint(extra_row, "line 7 starts with #", "--remarks drop", "--without id")
    renamed_row = LABELLED_CSV.replace("house2", label)
    cli.check_hint(renamed_row, "line 4 starts", "--remarks keep", "--without id")


def test_first_row_starting_with_hash_is_not_skipped(cli):
    text = format_lines("house{1},{0}", ROWS).replace("house0", "# 0")
    cli.check_hint(text, "line 1 starts with #", "--remarks keep", "--without 1")


@pytest.mark.parametrize(
    ("text", "message_part", "answer"),
    [
        ("1\n" + ROWS, "line 1 has 1 cell", "--skip 1"),
        (LONG_TITLE + CSV, "line 61 has 1 cell", "--skip 60"),
        (OTHER_TABLE + "\n" + CSV, "line 7, column 1 ('p')", "--skip 6"),
        (CSV + "Source: a survey", "line 7 has 1 cell", "--until 6"),
        (CSV + "Source,a survey,\n", "line 7, column 1 ('area')", "--until 6"),
    ],
    ids=["number", "title", "table", "footer", "padded footer"],
)
def test_line_outside_table_needs_range_option(cli, text, message_part, answer):
    cli.check_hint(text, message_part, answer)


@pytest.mark.parametrize(
    "second_table",
    [
        "Yearly sums\narea,age,price\n10,120,7",
        "\n\narea,age,price\n10,120,7",
        "\n# sums\nSums, 2020\np,q\n10,120",
    ],
)
def test_second_table_error_gives_until_line(cli, second_table):
    error = cli.get_error(CSV + second_table, "fit t.csv")
    assert re.search(r"pass (--\S+ \S+)", error)[1] == "--until 6"
    assert cli.fit(CSV + second_table, "--until 6")["theta"] == THETA


@pytest.mark.parametrize(
    ("text", "message_part"),
    [
        (insert_line("BUTTON PRESSED") + "\nOFF", "line 4 has 1 cell"),
        (insert_line("12:00:01 restart"), "line 4 has 1 cell"),
        (insert_line("Button 2 was pressed", SPACE_DELIMITED), "line 4 has 4 cell"),
        (insert_line("BUTTON WAS PRESSED", SPACE_DELIMITED), "line 4, column 1"),
        (insert_line("area,age,price"), "line 4, column 1 ('area'): 'area'"),
    ],
)
def test_remark_needs_remarks_drop(cli, text, message_part):
    cli.check_hint(text, message_part, "--remarks drop")


@pytest.mark.parametrize("options", ["", "--remarks drop"])
def test_truncated_row_has_no_remarks_hint(cli, options):
    error = cli.get_error("0.4,A\n1,2.1,A\n2,3.9,A\n3,6.2,A", f"fit t.csv {options}")
    assert "line 1" in error and "--skip" in error and "--remarks" not in error


@pytest.mark.parametrize(
    ("text", "message_part"),
    [
        (CSV.replace("4,50,7", "4,50"), "line 4 has 2 cell"),
        (CSV.replace("4,50,7", "4,50,7,1"), "line 4 has 4 cell"),
        (CSV.replace("4,50", '"4,50'), "line 4 has 1 cell"),
        *[
            (f"area,age,price\n{row}\n{ROWS}", "line 2 has 1 cell")
            for row in ["1;2;3", "1 2 3", '"1,2,3"', '"1,2,3']
        ],
    ],
)
def test_row_of_wrong_width_is_error(cli, text, message_part):
    assert message_part in cli.get_error(text, "fit t.csv")


def test_header_without_rows_is_error(cli):
    assert "no rows of data" in cli.get_error("1,2", "fit t.csv --header")


def test_skipped_lines_and_columns_are_noted(cli):
    lines = ["Houses", ",area,,price", "0,1,,3", "# aside", "1,2,,5", "2,,,1", "hello"]
    text = "\n".join([*lines, "3,4,,9", "All,7,,18"])
    options = "--drop-missing --remarks drop --totals drop"
    _, stdout, stderr = cli.run(text, f"fit t.csv {options}")
    assert "title, from line 1: 'Houses'" in stderr
    assert "comment(s), from line 4" in stderr
    assert "remark(s), from line 7" in stderr
    assert "totals, from line 9" in stderr
    assert "column 1," in stderr and "column 3," in stderr
    assert "1 row(s) with a missing value were dropped" in stdout
