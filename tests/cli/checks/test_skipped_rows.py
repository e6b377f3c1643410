"""`predict` prints one line for each row, or fails."""

import re

import pytest

from ..helpers import AREA_CSV, CSV, ROWS, make_approx

PREDICT = "predict m.json t.csv"
UNNAMED_AREAS = AREA_CSV.removeprefix("area,price\n")


@pytest.mark.parametrize(
    ("training_text", "text", "options"),
    [
        (UNNAMED_AREAS, "unknown\n55\n65", ""),
        (UNNAMED_AREAS, "not known\n55\n65", ""),
        (UNNAMED_AREAS, "unknown\n55\n65", "--features 1"),
        (AREA_CSV, "unknown\n55\n65", "--features 1"),
        (AREA_CSV, "area\nunknown\n55\n65", ""),
        (AREA_CSV, "area,price\nunknown,unknown\n55,2\n65,3", ""),
        (ROWS, "lost,n.k.\n55,1\n65,2", ""),
    ],
)
def test_unknown_names_need_header_option(cli, training_text, text, options):
    cli.fit(training_text, "--save m.json")
    assert "--header" in cli.get_error(text, f"{PREDICT} {options}")
    assert len(cli.predict(text, f"{options} --header")) == 2


@pytest.mark.parametrize(
    ("text", "options"),
    [("x1\n850", ""), ("size\n850", "--features size"), ("# size\n850", "")],
)
def test_header_that_cannot_be_row_is_accepted(cli, text, options):
    cli.fit(UNNAMED_AREAS, "--save m.json")
    assert cli.predict(text, options) == make_approx([170])


@pytest.mark.parametrize("cell", ["about 850", "#DIV/0!", "#REF!", "NA", "850 m2"])
def test_invalid_first_value_is_not_header(cli, cell):
    cli.fit(UNNAMED_AREAS, "--save m.json")
    assert "line 1" in cli.get_error(f"{cell}\n900\n950", PREDICT)


@pytest.mark.parametrize(
    "row", ["lost,n.k.", "lost", "NA,lost", "$1,lost", "1;2", "1 2", '"1,2']
)
def test_invalid_row_below_header_is_not_skipped(cli, row):
    cli.fit(CSV, "--save m.json")
    assert "line 2" in cli.get_error(f"area,age\n{row}\n3,4\n5,6", PREDICT)


def test_remark_below_header_can_be_dropped(cli):
    cli.fit(CSV, "--save m.json")
    text = "area,age\nREADY\n3,4\n5,6"
    assert "--remarks drop" in cli.get_error(text, PREDICT)
    assert len(cli.predict(text, "--remarks drop")) == 2


@pytest.mark.parametrize("header", ["", "group,y\n"])
@pytest.mark.parametrize(
    "text",
    ["A\nb\nc", "A\nB\nc", "A\nB", "group\nA\nb", "A,\nb,\nc,", "A,1\nb,2", "NA\nb"],
)
def test_unseen_level_in_first_row_is_not_header(cli, header, text):
    cli.fit(header + "a,1\nb,2\nc,3\n" * 2, "--save m.json")
    assert cli.predict("a\nb\nc") == [1, 2, 3]
    assert re.search("line [12]", cli.get_error(text, PREDICT))


@pytest.mark.parametrize("header", ["", "city,area\n"])
@pytest.mark.parametrize("row", ["b,unknown", "b,", "b", "Oslo,"])
def test_first_row_without_number_is_not_title(cli, header, row):
    cli.fit("city,area,y\na,1,2\nb,2,5\na,3,6\nb,5,9", "--save m.json")
    error = cli.get_error(f"{header}{row}\na,1\na,2", PREDICT)
    assert f"line {2 if header else 1}" in error


@pytest.mark.parametrize(
    ("text", "message_part"),
    [
        ("area,age\n1,2\n,\n3,4", "line 3 is empty"),
        ("area\n1000\n\n1500", "line 3 is empty"),
        ('area\n1000\n""\n1500', "line 3, column 1 ('area'): a value is missing"),
        ('""\n1000\n1500', "line 1, column 1: a value is missing"),
    ],
)
def test_empty_row_is_error(cli, text, message_part):
    cli.fit(AREA_CSV, "--save m.json")
    assert message_part in cli.get_error(text, PREDICT)
