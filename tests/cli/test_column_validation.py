"""One error reports all the columns that a fit cannot use."""

import re

import pytest

from .helpers import CITY_CSV, ROWS, THETA, format_lines, make_approx


def extract_without_option(error):
    return re.search(r"pass (--without .*) to fit", error)[1]


def test_error_describes_each_invalid_column(cli):
    rows = format_lines("p{1},2020-01-0{1},2014,,,F,{0}", ROWS).replace(
        ",,,F", ",,7,f", 1
    )
    text = "name,date,year,blank,rare,sex,area,age,price\n" + rows
    error = cli.get_error(text, "fit t.csv")
    expected = [
        ("column 1 ('name')", "'p0'"),
        ("column 2 ('date')", "'2020-01-00'"),
        ("column 3 ('year')", "only 2014"),
        ("column 4 ('blank')", "empty"),
        ("column 5 ('rare')", "4 rows of 5"),
        ("column 6 ('sex')", "'F' and 'f'"),
    ]
    for (column, description), clause in zip(expected, error.split("; ")):
        assert column in clause and description in clause
    option = extract_without_option(error)
    assert option == "--without name,date,year,blank,rare,sex"
    assert cli.fit(text, option)["theta"] == THETA


@pytest.mark.parametrize(
    "header",
    [
        "full name,town,area,age,price",
        '"name, first",it\'s,area,age,price',
        "-name,$HOME,area,age,price",
        "name,name,area,age,price",
        "name,,2,age,price",
    ],
)
def test_without_hint_is_shell_quoted(cli, header):
    text = header + "\n" + format_lines("p{1},t{1},{0}", ROWS)
    option = extract_without_option(cli.get_error(text, "fit t.csv --header"))
    assert cli.fit(text, f"--header {option}")["theta"] == THETA


def test_collinear_column_is_named_but_not_chosen(cli):
    text = "tube,c,y\nA,1,2\nA,1,2.1\nB,2,4\nB,2,4.1"
    error = cli.get_error(text, "fit t.csv")
    assert "column 2 ('c')" in error and "--without" in error
    assert "pass --without" not in error
    assert cli.fit(text, "--without tube")["theta"] == make_approx([0.05, 2])


def test_text_target_is_named_but_not_replaced(cli):
    text = "id,area,age,price,note\n" + format_lines("p{1},{0},n{1}", ROWS)
    error = cli.get_error(text, "fit t.csv")
    assert "column 1 ('id')" in error and "column 5 ('note') is the target" in error
    assert "--target" in error and "price" not in error
    assert cli.fit(text, "--target price --without id,note")["theta"] == THETA


@pytest.mark.parametrize("options", ["--ridge 1", "--solver descent", "--no-intercept"])
def test_constant_is_valid_if_solver_accepts_it(cli, options):
    text = "one,area,age,price\n" + format_lines("1,{}", ROWS)
    assert "one" in cli.fit(text, options)["terms"]


def test_invalid_number_in_feature_gets_without_hint(cli):
    text = "id,area,age,price\n" + format_lines("{1},{0}", ROWS).replace(
        "0,", "top,", 1
    )
    error = cli.get_error(text, "fit t.csv")
    assert "line 2, column 1 ('id'): 'top'" in error
    assert cli.fit(text, extract_without_option(error))["theta"] == THETA


def test_category_needs_intercept(cli):
    error = cli.get_error(CITY_CSV, "fit t.csv --no-intercept")
    assert "column 2 ('city')" in error and "--no-intercept" in error
