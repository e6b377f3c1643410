"""Missing values, sentinel values and index columns."""

import pytest

from ..helpers import CSV, ROWS, SEMICOLON_CSV, X, Y


def test_missing_values_need_drop_missing(cli):
    text = CSV + "1,,3\n?,2,3\n***,NA,3\n#N/A,1,1"
    message_part = "line 7, column 2 ('age'): a value is missing, in 4 row(s) of 9"
    cli.check_hint(text, message_part, "--drop-missing")


def test_first_row_of_missing_values_is_not_header(cli):
    text = "area,age,price\nNA,NA,NA\n" + ROWS
    cli.check_hint(text, "line 2, column 1", "--drop-missing")


def test_drop_missing_must_leave_rows(cli):
    text = "a,b\n1,\n,2\n3,?\n?,4\n1,2"
    assert "4 row(s) of 4" in cli.get_error(text, "fit t.csv --drop-missing --until 5")


@pytest.mark.parametrize(
    ("text", "sentinel"),
    [
        (SEMICOLON_CSV + "3;4;-99,99", "-99.99"),
        (CSV + "3,-999.0,4", "-999"),
        (CSV + "9999,3,4", "9999"),
    ],
)
def test_sentinel_can_be_declared_missing(cli, text, sentinel):
    answer = f"--missing={sentinel} --drop-missing"
    cli.check_hint(text, answer, answer)


def test_sentinel_can_be_declared_data(cli):
    message_part = "line 7, column 3 ('price'): -99.99"
    text = CSV + "3,4,-99.99"
    cli.check_hint(text, message_part, "--missing=", x=[*X, [3, 4]], y=[*Y, -99.99])


def test_sentinel_among_similar_values_is_data(cli):
    assert cli.fit(CSV + "3,-99,4")["rows"] == 6


def make_indexed_rows(row_count, first_id):
    """Return a table's lines, with price = 3·area and an id nearly collinear."""
    areas = [50 + 2 * i + i % 2 for i in range(row_count)]
    rows = [f"{i},{area},{3 * area}" for i, area in enumerate(areas, first_id)]
    return ["id,area,price", *rows]


@pytest.mark.parametrize(("row_count", "first_id"), [(40, 1), (20, 0)])
@pytest.mark.parametrize("options", ["", "--ridge 1", "--steps 5", "--no-intercept"])
def test_index_column_needs_option(cli, row_count, first_id, options):
    text = "\n".join(make_indexed_rows(row_count, first_id))
    error = cli.get_error(text, f"fit t.csv {options}")
    assert "column 1 ('id') counts the rows" in error
    assert "--without" in error and "--features" in error
    assert cli.fit(text, "--without id")["theta"] == [0, 3]
    assert cli.fit(text, "--features id,area")["terms"] == ["intercept", "id", "area"]


@pytest.mark.parametrize("row_count", [20, 40])
@pytest.mark.parametrize("template", ["{},,5", "{},NA,5", ",50,5"])
@pytest.mark.parametrize("incomplete_rows", [[1], [1, 2, 3], [7], [20]], ids=str)
def test_index_column_is_found_despite_dropped_rows(
    cli, row_count, template, incomplete_rows
):
    lines = make_indexed_rows(row_count, 1)
    for i in incomplete_rows:
        lines[i] = template.format(i)
    assert "counts the rows" in cli.get_error(
        "\n".join(lines), "fit t.csv --drop-missing"
    )


@pytest.mark.parametrize("i", [1, 7])
def test_index_column_is_found_despite_comment(cli, i):
    lines = make_indexed_rows(40, 1)
    lines[i] = "# " + lines[i]
    assert "counts the rows" in cli.get_error("\n".join(lines), "fit t.csv")


@pytest.mark.parametrize(
    ("row_count", "first_id", "options"),
    [(19, 1, ""), (40, 2, ""), (40, 1980, ""), (40, 1, "--without area")],
)
def test_short_offset_or_only_counter_is_feature(cli, row_count, first_id, options):
    text = "\n".join(make_indexed_rows(row_count, first_id))
    assert cli.fit(text, options)["rows"] == row_count
