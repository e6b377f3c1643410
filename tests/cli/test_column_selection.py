"""--target, --features, --without and --categories."""

import pytest

from .helpers import CSV, ROWS, THETA, format_lines


@pytest.mark.parametrize(
    "options",
    ["--without id,note", "--without 1 --without NOTE", "--features 2,3,4 --without 2"],
)
def test_without_excludes_columns_unparsed(cli, options):
    text = "id,note,area,age,price\n" + format_lines("{1}?,,{0}", ROWS)
    assert cli.fit(text, f"{options} --save m.json")["theta"] == THETA
    assert len(cli.predict(text)) == 5


def test_features_option_sets_order(cli):
    text = "y,b,a\n3,20,1.5\n1.5,10,2.25\n7,50,4\n9,-30,7\n12,90,8"
    assert cli.fit(text, "--target y --features 3,2")["theta"] == THETA


@pytest.mark.parametrize(
    ("options", "message_part"),
    [
        ("--target cost", "no column 'cost'"),
        ("--without cost", "no column 'cost'"),
        ("--features price", "is the target"),
        ("--categories price", "is the target"),
        ("--without price", "is the target"),
        ("--without area,age", "no features"),
        ("--features 1,area", "twice"),
    ],
)
def test_invalid_selection_is_error(cli, options, message_part):
    assert message_part in cli.get_error(CSV, f"fit t.csv {options}")


def test_repeated_name_part_is_error(cli):
    text = "area,age,price\nm,m,m\n" + ROWS
    assert "several columns are called 'm'" in cli.get_error(
        text, "fit t.csv --target m"
    )


@pytest.mark.parametrize("names", ["country,area,2015", "country,2014,2015"])
@pytest.mark.parametrize("options", ["--target 2015 --features 2", "--without country"])
def test_name_in_undetected_header_gets_header_hint(cli, names, options):
    text = names + "\nA,10,500.5\nB,20,900.1\nC,30,1600.2"
    assert "--header" in cli.get_error(text, f"fit t.csv {options}")
    assert cli.fit(text, f"{options} --header")["target"] == "2015"


def test_name_absent_from_first_row_gets_no_header_hint(cli):
    error = cli.get_error(ROWS, "fit t.csv --target price")
    assert "no column 'price'" in error and "--header" not in error
