"""The header is found among titles and comments, and is aligned with its columns."""

import pytest

import pure_lr

from ..helpers import (
    CSV,
    ROWS,
    SEMICOLON_CSV,
    SPACE_DELIMITED,
    THETA,
    X,
    Y,
    format_lines,
    make_approx,
)

PREDICTIONS = pure_lr.normal_equation(X, Y).predict(X)


def add_index(delimiter, template):
    """Return the table as R writes it, with no name above the row labels."""
    rows = [f"{template.format(i)},{row}\n" for i, row in enumerate(ROWS.split(), 1)]
    return ("area,age,price\n" + "".join(rows)).replace(",", delimiter)


def extend_header(lines, text=CSV):
    return text.replace("price\n", f"price\n{lines}\n")


LAYOUTS = {
    "title": "Houses, 2020 survey\n\n" + CSV,
    "title with more commas": "Houses, flats, barns, boats\n" + CSV,
    "title with a stray quote": 'The "survey, "of 2020\n"Bath\n' + CSV,
    "padded title": "Houses;;\nsep=;\n" + SEMICOLON_CSV,
    "long preamble": "A survey of houses, made by our team\n" * 60 + "\n" + CSV,
    "preamble with numbers": "Run 3 was made in 1990\n" * 4 + SPACE_DELIMITED,
    "key-value preamble": "Rate,100\nGain,2.5\n" + CSV,
    "units for some columns": extend_header("  m2   USD", SPACE_DELIMITED),
    "ruled lines": "=====\n" + extend_header("------ -----", SPACE_DELIMITED) + "-----",
    "NumPy comment": "# " + SPACE_DELIMITED,
    "NumPy comment above commas": "# area age price\n" + ROWS,
    "comment and blank lines": "# " + extend_header("#\n"),
    "pandas index": ",area,age,price\n" + format_lines("{1},{0}", ROWS),
    "pandas MultiIndex": ",,area,age,price\n" + format_lines("7,{1},{0}", ROWS),
    "printed shuffled frame": "   " + add_index(" ", "{}7"),
    **{f"R row names, {each!r}": add_index(each, '"{}"') for each in " ,;\t"},
    **{f"printed frame, {each!r}": add_index(each, "{}") for each in " ,;\t"},
    "text row names": add_index(" ", "house{}"),
    "quoted row names with gaps": add_index(" ", '"{0}{0}"'),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_header_is_found_by_all_commands(cli, name):
    text = LAYOUTS[name]
    report = cli.fit(text, "--save m.json")
    assert (report["theta"], report["terms"]) == (THETA, ["intercept", "area", "age"])
    assert report["target"] == "price"
    assert cli.score(text)["rmse"] == make_approx(report["rmse"])
    assert cli.predict(text) == PREDICTIONS


@pytest.mark.parametrize(
    ("text", "first_name"),
    [
        (extend_header("sq m,years,USD"), "area sq m"),
        (extend_header("Quadratmeter,Jahre,Mark"), "area Quadratmeter"),
        (extend_header("m2,,"), "area m2"),
        (extend_header('"","yr","%"\n"Avg","Smp","Avg"'), "area Avg"),
        ("Exported,Monday,noon\n" + CSV, "Exported area"),
        ("Some old houses\n" + SPACE_DELIMITED, "Some area"),
        ("Some old houses\n\n" + SPACE_DELIMITED, "area"),
        ("# Some old houses\n# " + SPACE_DELIMITED, "Some area"),
        ("# " + extend_header("# m2 yr USD", SPACE_DELIMITED), "area m2"),
        ("#" + extend_header("#m2 yr USD", SPACE_DELIMITED), "area m2"),
    ],
)
def test_multiline_header_joins_names(cli, text, first_name):
    report = cli.fit(text, "--features area,age --target price --save m.json")
    assert (report["theta"], report["terms"][1]) == (THETA, first_name)
    assert cli.predict(text) == cli.predict(CSV) == PREDICTIONS


@pytest.mark.parametrize("target", ["Spring", "sales", "'spring sales'"])
def test_name_part_selects_column(cli, target):
    text = "Survey,Spring\nmonth,sales\n1,170\n2,240\n3,310"
    report = cli.fit(text, f"--target {target}")
    assert (report["theta"], report["target"]) == ([100, 70], "Spring sales")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (ROWS, ""),
        ("Houses\n" + ROWS, ""),
        ("p,q\n1,2\n2,5\n3,4\n\n" + CSV, ""),
        ("area,,price\n" + ROWS, "--target price"),
        ('"floor\narea",age,price\n' + ROWS, ""),
        ("a,a,b\n" + ROWS, ""),
        ("1,2,3\n" + ROWS, "--skip 1"),
    ],
)
def test_absent_or_irregular_header_loses_no_row(cli, text, options):
    assert cli.fit(text, options)["theta"] == THETA


@pytest.mark.parametrize("delimiter", ["\t", ",", ";", " | ", " "])
@pytest.mark.parametrize("options", ["", "--header"])
def test_hash_is_column_name(cli, delimiter, options):
    text = "#,t,y\n1,20,3.1\n2,22,4.2\n3,23,4.9".replace(",", delimiter)
    report = cli.fit(text, f"{options} --save m.json")
    assert (report["terms"], report["rows"]) == (["intercept", "#", "t"], 3)
    assert cli.predict(text) == make_approx([3.1, 4.2, 4.9])


def test_comment_of_two_tokens_is_not_header_of_three(cli):
    assert cli.fit("# my data\n" + ROWS.replace(",", " "))["header_line"] is None


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
def test_r_row_names_with_quoted_last_column(cli, delimiter):
    text = '"y" "x" "g"\n"2" 2.1 1 "a"\n"3" 3.9 2 "b"\n"5" 6.2 3 "a"\n"8" 7.8 4 "b"'
    report = cli.fit(text.replace(" ", delimiter), "--target y")
    assert report["terms"] == ["intercept", "x", "(g is b)"]
    assert report["theta"] == make_approx([0.15, 2, -0.3])


def test_quoted_name_with_space_above_row_names(cli):
    text = add_index(" ", '"{}"').replace("area", '"floor area"')
    assert cli.fit(text)["terms"] == ["intercept", "floor area", "age"]


@pytest.mark.parametrize("delimiter", ["\t", ";", "|", ","])
@pytest.mark.parametrize("labels", ["1234", "abcd"])
def test_space_typed_for_delimiter_does_not_shift_names(cli, delimiter, labels):
    text = "day,n y\n{},5,2\n{},9,4\n{},4,1\n{},7,3.5".format(*labels)
    error = cli.get_error(text.replace(",", delimiter), "fit t.csv")
    assert "line 1 names 2 of 3 columns" in error


def test_short_header_above_fully_quoted_rows_is_error(cli):
    text = 'area,price\n"7","50","100"\n"9","60","500"\n"4","75","600"'
    assert "line 1 names 2 of 3 columns" in cli.get_error(text, "fit t.csv")


def test_short_header_can_be_skipped(cli):
    cli.check_hint("area,price\n" + ROWS, "line 1 names 2 of 3", "--skip 1")


@pytest.mark.parametrize(("names", "cell"), [("1st,2nd,3rd", "1st"), ("x,1,2", "x")])
def test_header_with_digits_needs_option(cli, names, cell):
    cli.check_hint(f"{names}\n{ROWS}", f"line 1, column 1: '{cell}'", "--header")


def test_remark_below_header_is_not_part_of_it(cli):
    assert cli.fit("x,y\nREADY\n1,3\n2,5\n3,8")["target"] == "y"


def test_row_with_known_label_is_not_part_of_header(cli):
    text = "group,y\na,lost\na,1\nb,5\na,3\nb,9"
    assert "line 2, column 2 ('y'): 'lost'" in cli.get_error(text, "fit t.csv")
