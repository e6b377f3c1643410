"""A row that summarizes the others is not fitted without --totals keep."""

import pytest

from ..helpers import CSV, LABELLED_CSV, ROWS, THETA, format_lines

SHOP_ROWS = ["12,2,130", "15,3,150", "18,3,170", "20,3,200", "22,4,210", "25,4,230"]
SHOP_TABLES = {
    "labelled rows": (
        "shop,area,staff,sales\n" + format_lines("s{1},{0}", "\n".join(SHOP_ROWS)),
        ",112,19,1090",
        "--without shop",
    ),
    "numbers only": (
        "area,staff,sales\n" + "\n".join(SHOP_ROWS) + "\n",
        "112,19,1090",
        "",
    ),
    "no header": ("\n".join(SHOP_ROWS) + "\n", "\n112,19,1090", ""),
    "only the target": ("a,s,y\n" + "\n".join(SHOP_ROWS) + "\n", ",,1090", ""),
    "constant text": (
        "shop,unit,a,s,y\n" + format_lines("s{1},USD,{0}", "\n".join(SHOP_ROWS)),
        ",USD,112,19,1090",
        "--without shop,unit",
    ),
}


def make_labelled_csv(label, index, row_count):
    """Return `row_count` rows on y = 2x + 1, and one with `label` at `index`."""
    rows = [f"p{i},{i * i % 97},{2 * (i * i % 97) + 1}" for i in range(row_count)]
    rows.insert(index, f"{label},5,40")
    return "id,x,y\n" + "\n".join(rows)


def is_detected(cli, label, index, row_count):
    text = make_labelled_csv(label, index, row_count)
    status, _, error = cli.run(text, "fit t.csv --without id")
    if status == 0:
        return False
    assert f"line {index + 2} is labelled {label!r}" in error
    report = cli.fit(text, "--without id --totals drop")
    assert (report["theta"], report["rows"]) == ([1, 2], row_count)
    return True


@pytest.mark.parametrize(
    ("label", "index"),
    [("TOTAL", 0), ("Subtotal", 100), ("Grand total:", 203), ("Total (all)", 410)],
)
def test_total_label_is_detected_anywhere(cli, label, index):
    assert is_detected(cli, label, index, 410)


@pytest.mark.parametrize("label", ["Max", "Mean", "Std. Dev.", "All regions"])
@pytest.mark.parametrize("row_count", [8, 206])
def test_statistic_label_is_detected_only_in_footer(cli, label, row_count):
    assert is_detected(cli, label, row_count - 4, row_count)
    assert not is_detected(cli, label, row_count - 5, row_count)


def test_footer_does_not_count_comments_or_remarks(cli):
    text = make_labelled_csv("Mean", 8, 8) + "\n# a note\n\nthe end" * 5
    error = cli.get_error(text, "fit t.csv --without id --remarks drop")
    assert "line 10 is labelled" in error


def test_error_lists_each_summary_row(cli):
    text = "id,x,y\na,1,2\nb,3,6\nMean,2,4\nMin,1,2\nMax,3,6"
    message_part = "line 4 is labelled 'Mean', line 5 is labelled 'Min', line 6"
    cli.check_hint(text, message_part, "--totals drop", "--without id", x=[1, 3])


def test_label_in_numeric_column_is_detected(cli):
    cli.check_hint(CSV + "Mean,1,2", "line 7 is labelled 'Mean'", "--totals drop")


def test_totals_keep_fits_labelled_row(cli):
    text = LABELLED_CSV.replace("house2", "SD")
    cli.check_hint(text, "line 4 is labelled", "--totals keep", "--without id")


@pytest.mark.parametrize("label", ['"Population, total"', "Mean rainfall"])
def test_label_on_every_row_is_not_summary(cli, label):
    text = "id,area,age,price\n" + format_lines(label + ",{}", ROWS)
    assert cli.fit(text, "--without id")["theta"] == THETA


@pytest.mark.parametrize("last_row", ["Suma,7,17.5", "合计,7,17.51"])
def test_labelled_sum_of_three_rows_is_detected(cli, last_row):
    text = "id,x,y\na,1,3\nb,2,5.5\nc,4,9\n" + last_row
    expected = {"x": [1, 2, 4], "y": [3, 5.5, 9]}
    cli.check_hint(
        text, "line 5 is the sum", "--totals drop", "--without id", **expected
    )


def test_labelled_sum_below_sample_is_detected(cli):
    x = [i * i % 97 for i in range(700)]
    rows = [f"p{i},{value},{2 * value}\n" for i, value in enumerate(x)]
    text = f"id,x,y\n{''.join(rows)}Razem,{sum(x)},{2 * sum(x)}"
    cli.check_hint(text, "line 702 is the sum", "--totals drop", "--without id", x=x)


@pytest.mark.parametrize("name", SHOP_TABLES)
def test_unlabelled_sum_is_detected_by_fit_and_score(cli, name):
    text, sum_row, options = SHOP_TABLES[name]
    expected = cli.fit(text, f"{options} --save m.json")
    for command in (f"fit t.csv {options}", "score m.json t.csv"):
        error = cli.get_error(text + sum_row, command)
        assert "is the sum" in error and "--totals drop" in error
    assert cli.fit(text + sum_row, f"{options} --totals drop") == expected
    assert cli.score(text + sum_row, "--totals drop")["rows"] == 6


def test_unlabelled_sum_needs_four_rows(cli):
    assert cli.fit("1,2\n2,4\n3,6\n6,12")["rows"] == 4
    text = "1,2\n2,4\n3,6\n4,8\n10,20"
    cli.check_hint(text, "line 5 is the sum", "--totals keep", x=[1, 2, 3, 4, 10])


def test_sum_with_level_of_other_rows_is_data(cli):
    assert cli.fit("group,y\na,1\nb,5\na,3\nb,2\nb,11")["rows"] == 5


def test_model_level_is_not_summary_label(cli):
    text = "kind,y\n" + "low,1\naverage,5\nhigh,9\n" * 2
    cli.fit(text, "--totals keep --save m.json")
    assert len(cli.predict(text)) == cli.score(text)["rows"] == 6
