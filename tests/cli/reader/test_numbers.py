"""Decimal and thousands separators, currency symbols, and exact integers."""

import pytest

import pure_lr

from ..helpers import SEMICOLON_CSV, THETA, insert_line

AREAS = [50, 60, 70]


def make_price_csv(prices, delimiter=","):
    rows = [f'{area}{delimiter}"{price}"' for area, price in zip(AREAS, prices)]
    return "\n".join([f"area{delimiter}price", *rows])


@pytest.mark.parametrize(
    "text",
    [
        "1.000,5;2.001,0\n3;6\n1 000;2 000",
        "1,000;2\n2,000;4\n3,500;7",
        "1.000,2\n2,4\n3.500,7",
        "1,5\t3,0\n2,5\t5,0",
        "x y\n1,5 3,0\n2,5 5,0\n4,5 9,0",
        "x,y\n1 000,2000\n5 000,10000\n3 000,6000",
    ],
)
def test_separators_are_inferred(cli, text):
    assert cli.fit(text)["theta"] == [0, 2]


@pytest.mark.parametrize(
    ("text", "cell", "decimal", "x"),
    [
        ("x;y\n0,5;1\n5.000;10000\n3;6", "5.000", '","', [0.5, 5000, 3]),
        ("850\t1.700\n1.200\t2.400", "1.700", '","', [850, 1200]),
        ("850\t1,700\n1,200\t2,400", "1,700", ".", [850, 1200]),
        ("850;1700\n1,200;2400", "1,200", ".", [850, 1200]),
        ('"1,000",2000\n3,6', "1,000", ".", [1000, 3]),
        ("x;y\n600;$1,200\n700;$1,400", "$1,200", ".", [600, 700]),
        ("x,y\n600,€1.200\n700,€1.400", "€1.200", '","', [600, 700]),
    ],
)
def test_ambiguous_separator_needs_decimal_option(cli, text, cell, decimal, x):
    """The hint quotes the comma, which is an operator in PowerShell."""
    assert f"--decimal {decimal} " in cli.get_error(text, "fit t.csv")
    cli.check_hint(text, repr(cell), f"--decimal {decimal}", x=x)


def test_other_decimal_separator_is_error(cli):
    error = cli.get_error(SEMICOLON_CSV.replace("50", "5.5"), "fit t.csv")
    assert "line 4, column 2 ('age'): '5.5' does not fit" in error


@pytest.mark.parametrize(
    ("prices", "delimiter", "expected"),
    [
        (["1,100.25", "1,605", "990"], ",", [1100.25, 1605, 990]),
        (["1,605", "990", "1,100.25"], ",", [1605, 990, 1100.25]),
        (["1,605", "990", "1,100,000"], "\t", [1605, 990, 1100000]),
        (["1.605", "990", "1.100,25"], ";", [1605, 990, 1100.25]),
        (["$1,100", "$1,500.50", "$1,600"], ",", [1100, 1500.5, 1600]),
        (["1.100 €", "1.500,50\xa0€", "16€"], ";", [1100, 1500.5, 16]),
        (["-£5", "£-7.5", "£ 9"], ",", [-5, -7.5, 9]),
        (["₹5", "₹7", "₹12"], "\t", [5, 7, 12]),
    ],
)
def test_formatted_numbers_are_parsed(cli, prices, delimiter, expected):
    text = make_price_csv(prices, delimiter)
    report = cli.fit(text, "--save m.json")
    assert report["theta"] == pure_lr.normal_equation(AREAS, expected).theta
    assert cli.score(text)["rows"] == 3


def test_currency_feature_is_parsed_by_predict(cli):
    text = "cost,y\n$1,2\n$2,4\n,5\n-$99,1\n$4,8"
    report = cli.fit(text, "--missing=-99 --drop-missing --save m.json")
    assert (report["theta"], report["dropped"]) == ([0, 2], 2)
    assert cli.predict("cost\n$3\n$5.50") == cli.predict("cost\n3\n5.50") == [6, 11]


@pytest.mark.parametrize(
    "prices",
    [["$5", "$7", "€9"], ["$5", "$7", "9"], ["5", "7", "$9"], ["$5", "$7", "$9k"]],
    ids=str,
)
def test_currency_must_be_uniform(cli, prices):
    error = cli.get_error(make_price_csv(prices), "fit t.csv")
    assert f"line 4, column 2 ('price'): '{prices[2]}'" in error


@pytest.mark.parametrize("cell", ["MM", "not known", "5o", "inf", "1e999", "5_0"])
def test_invalid_number_can_be_declared_missing(cli, cell):
    message_part = f"line 4, column 2 ('age'): '{cell}'"
    answer = f"--missing='{cell}' --drop-missing"
    cli.check_hint(insert_line(f"1,{cell},2"), message_part, answer)


def test_missing_marker_may_have_decimal_comma(cli):
    report = cli.fit(SEMICOLON_CSV + "1;-99,9;2", "--missing=-99,9 --drop-missing")
    assert report["theta"] == THETA


@pytest.mark.parametrize("template", ["{}", "{}.0", "{:,}"])
@pytest.mark.parametrize(
    ("start", "step", "powers"),
    [(1_700_000_000, 3600, (1, 2, 3)), (1_700_000_000_000_000_001, 1, (1,))],
)
def test_integers_are_exact(cli, template, start, step, powers):
    times = [start + step * i for i in range(8)]
    y = [1.5, 4, 2, 8, 5, 7, 1, 9]
    rows = [f"{template.format(time)}\t{value}\n" for time, value in zip(times, y)]
    text = "t\ty\n" + "".join(rows)
    model = pure_lr.normal_equation(times, y, powers=powers)
    options = f"--powers {','.join(map(str, powers))} --save m.json"
    assert cli.fit(text, options)["theta"] == model.theta
    assert cli.predict(text) == model.predict(times)


def test_large_integer_in_later_batch_is_exact(cli):
    x = [*range(450), 2**60 + 1, 2**60 + 2]
    text = "x,y\n" + "".join(f"{value},{value + 3}\n" for value in x) + "NA,1"
    report = cli.fit(text, "--drop-missing")
    assert (report["theta"], report["rows"]) == ([3, 1], 452)
