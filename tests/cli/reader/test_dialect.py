"""A common dialect gives the clean file's result, or an error if it is ambiguous."""

import json
import random
from pathlib import Path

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

NAMES = ["area", "age", "Größe", "x_1", "t (s)", "sale price", "a,b", "rate %"]
TEXT_LEVELS = ["red", "green", "New York", "o'clock", "this; that"]
# These need --categories. Many are distinct spellings of one number, or of one word.
CODES = ["1.1", "1.10", "1,1", "1,10", "01", "1", "2.0", "+1", "1e0", "1 000", "1000"]
CODES += ["0", "-0", "1e999", str(2**60), str(2**60 + 1), "a", "A", "None", "3+"]
TITLES = ["Houses", "# made on 3 May, 2020", "Survey of 1990 (revised, with notes)"]
SEED_RANGES = [range(25), pytest.param(range(25, 1000), marks=pytest.mark.slow)]

DIALECTS = {
    "semicolons and decimal commas": SEMICOLON_CSV,
    "semicolons and points": CSV.replace(",", ";"),
    "tabs and decimal commas": SEMICOLON_CSV.replace(";", "\t"),
    "spaces and decimal commas": SEMICOLON_CSV.replace(";", " "),
    "space after each comma": CSV.replace(",", ", "),
    "bars": format_lines("| {} |", CSV.replace(",", " | ")),
    "aligned with whitespace": format_lines("  {} ", CSV.replace(",", " \t ")),
    "one tab among spaces": SPACE_DELIMITED.replace("1.5 20", "1.5\t20"),
    "BOM and CRLF": "\ufeff" + CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "quotes and padding": format_lines(' "{}" ', CSV.replace(",", '" , "')),
    "quoted decimal commas": format_lines('"{}"', SEMICOLON_CSV.replace(";", '","')),
    "empty edge columns": format_lines(",{},"),
    "Unicode minus": CSV.replace("-", "−"),
}


@pytest.mark.parametrize("name", DIALECTS)
def test_dialect_is_sniffed_by_all_commands(cli, name):
    text = DIALECTS[name]
    report = cli.fit(text, "--save m.json")
    assert (report["theta"], report["terms"]) == (THETA, ["intercept", "area", "age"])
    assert cli.score(text)["rmse"] == make_approx(report["rmse"])
    assert cli.predict(text) == pure_lr.normal_equation(X, Y).predict(X)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CSV.replace(",", ":"), "--delimiter :"),
        (format_lines('"St_Ives; UK, 1",{}'), "--features AREA,age"),
        (format_lines("12 Elm St\t{}", CSV.replace(",", "\t")), "--features 2,3"),
    ],
)
def test_delimiter_inside_text_does_not_split(cli, text, options):
    assert cli.fit(text, options)["theta"] == THETA


@pytest.mark.parametrize(
    "date",
    ["{:02} Jan 2024", "Jan {} 2024", "{} 1 2024", "2024 01 {:02}", "2024 {:02}"],
)
@pytest.mark.parametrize("title", ["", "Sales by day\n"])
def test_date_before_comma_is_not_decimal(cli, date, title):
    rows = [f"{date.format(day)},{y}" for day, y in enumerate([10, 12, 15, 15, 19], 1)]
    error = cli.get_error(title + "\n".join(rows), "fit t.csv")
    assert "two ways" in error and "--delimiter" in error


def test_date_with_month_category_is_not_fitted(cli):
    rows = (
        "01 Jan 2024,10\n02 Jan 2024,12\n03 Feb 2024,15\n04 Feb 2024,15\n05 Feb 2024,19"
    )
    assert "two ways" in cli.get_error(rows, "fit t.csv")
    assert "column 1 ('date')" in cli.get_error("date,y\n" + rows, "fit t.csv")


@pytest.mark.parametrize("text", ["1,5 3,0\n2,5 5,0", "x y\n1 2,0\n4 8,0"])
def test_decimal_commas_between_spaces_are_sniffed(cli, text):
    assert cli.fit(text)["theta"] == [0, 2]


@pytest.mark.parametrize("header", ["", "n,price\n"])
def test_unquoted_amount_is_not_split(cli, header):
    rows = "1,$1,100\n2,$2,500\n3,$2,950\n4,$3,120"
    assert "may be one amount" in cli.get_error(header + rows, "fit t.csv")
    assert cli.fit(rows, "--delimiter ,")["theta"] == cli.fit("n,a,b\n" + rows)["theta"]


def test_ambiguous_delimiter_needs_option(cli):
    cli.check_hint("100 200,0\n300 600,0", "two ways", "--delimiter ' '", x=[100, 300])


def test_mixed_tabs_and_spaces_need_option(cli):
    text = "area\tage price\n" + ROWS.replace(",", "\t").replace("0\t", "0 ")
    cli.check_hint(text, "such as '20 3'", "--delimiter space")


def test_title_outnumbering_rows_needs_skip(cli):
    cli.check_hint("Run 1\nin 2020\nx,y\n1,2\n2,4", "no table", "--skip 2", x=[1, 2])


@pytest.mark.parametrize(
    ("text", "message_part"),
    [
        ("", "no table"),
        ("1\n2\n3", "one column"),
        ("x;y\n1 m;2 000 EUR\n2 m;500 EUR", "no table"),
        ("x,y\n1m,2kg\n2m,5kg", "unit"),
        (format_lines('"{}"'), "quotes"),
    ],
)
def test_file_without_table_is_error(cli, text, message_part):
    assert message_part in cli.get_error(text, "fit t.csv")


def generate_numbers(rng, row_count):
    """Return ints, or floats of a random magnitude and precision."""
    magnitude = 10 ** rng.choice([1, 2, 4, 7, 19])
    if rng.random() < 0.4:
        return [rng.randint(-magnitude, magnitude) for _ in range(row_count)]
    if rng.random() < 0.2:
        return [rng.uniform(-1, 1) / magnitude for _ in range(row_count)]
    decimal_count = rng.choice([1, 2, 4])  # with 3, a number like 1.250 is ambiguous
    values = [
        round(rng.uniform(-999, 999), decimal_count) for _ in range(row_count - 1)
    ]
    return [*values, 0.5]


def generate_category(rng, row_count, candidate_levels):
    """Return a column in which each of two or three levels occurs."""
    levels = rng.sample(candidate_levels, rng.randint(2, 3))
    column = levels + rng.choices(levels, k=row_count - len(levels))
    rng.shuffle(column)
    return column


def write_random_dialect(rng, names, columns):
    """Return the text and its delimiter. If `names` is empty, there is no header."""
    delimiter = rng.choice([",", ";", "\t", "|", " "])
    decimal = rng.choice(".,")
    quotes_all = rng.random() < 0.2
    padding = rng.choice(["", "", " "])
    terminator = rng.choice(["", "", delimiter])

    def format_cell(value):
        text = value if isinstance(value, str) else repr(value).replace(".", decimal)
        if quotes_all or delimiter in text:
            return f'"{text}"'
        return text

    lines = []
    separator = padding + delimiter + padding
    for row in filter(None, [names, *zip(*columns)]):
        lines.append(separator.join(map(format_cell, row)) + terminator)
        if rng.random() < 0.1:
            lines.append(rng.choice(["", "# a comment, with 1 number"]))
    if names and rng.random() < 0.3:
        lines = [rng.choice(TITLES), "", *lines]
    byte_order_mark = rng.choice(["", "\ufeff"])
    return byte_order_mark + rng.choice(["\n", "\r\n", "\r"]).join(lines), delimiter


def encode_rows(columns, report):
    """Return the rows of X, with the levels that `report` gives for each column."""
    features = []
    for column, description in zip(columns, report["columns"]):
        levels = description.get("levels")
        if levels is None:
            features.append(column)
        else:
            assert sorted(levels) == sorted(set(column))
            features += [
                [int(cell == level) for cell in column] for level in levels[1:]
            ]
    return list(zip(*features))


@pytest.mark.parametrize("seeds", SEED_RANGES, ids=str)
def test_random_dialect_gives_library_fit(cli, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        m = rng.randint(8, 12)
        *columns, y = [generate_numbers(rng, m) for _ in range(rng.randint(2, 4))]
        if rng.random() < 0.4:
            columns[rng.randrange(len(columns))] = generate_category(
                rng, m, TEXT_LEVELS
            )
        names = rng.sample(NAMES, len(columns) + 1)
        text, delimiter = write_random_dialect(rng, names, [*columns, y])

        options = "--missing="  # so that a random -99 is data
        if delimiter == " " and "," in text:
            options += " --delimiter space"  # the comma has precedence
        report = cli.fit(text, options)
        assert [column["name"] for column in report["columns"]] == names, text
        model = pure_lr.normal_equation(encode_rows(columns, report), y)
        assert report["theta"] == model.theta, text


@pytest.mark.parametrize("seeds", SEED_RANGES, ids=str)
def test_saved_model_predicts_its_training_file(cli, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        m = rng.randint(8, 12)
        columns = [generate_category(rng, m, rng.choice([TEXT_LEVELS, CODES, CODES]))]
        for _ in range(rng.randint(0, 2)):
            choices = [generate_numbers(rng, m), generate_category(rng, m, CODES)]
            columns.append(rng.choice(choices))
        y = generate_numbers(rng, m)
        names = rng.choice([rng.sample(NAMES, len(columns) + 1), []])
        text, delimiter = write_random_dialect(rng, names, [*columns, y])

        reader_options = f"--missing= --delimiter '{delimiter}'"
        if not names:
            reader_options += " --no-header"
        options = f"{reader_options} --ridge 1 --save m.json"  # ridge allows any rank
        for j, column in enumerate(columns):
            if isinstance(column[0], str):
                options += f" --categories {j + 1}"
        report = cli.fit(text, options)

        model = pure_lr.Model.from_dict(json.loads(Path("m.json").read_bytes()))
        expected = model.predict(encode_rows(columns, report))
        assert cli.predict(text, reader_options) == expected, text
        rmse = cli.score(text, reader_options)["rmse"]
        assert rmse == make_approx(report["rmse"]), text
