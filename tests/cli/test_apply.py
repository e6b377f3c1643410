"""`predict` and `score` read a file like the training file, and match its columns."""

import pytest

import pure_lr

from .helpers import AREA_CSV, CITY_CSV, CSV, ROWS, X, Y, make_approx

PREDICT = "predict m.json t.csv"
SCORE = "score m.json t.csv"
THOUSANDS_CSV = "area;price\n850;170\n1,200;240\n1,500;300"
UNITS_CSV = AREA_CSV.replace("price", "price\nm2,USD")
YEAR_NAMES_CSV = AREA_CSV.replace("area,price", "2000,2010")


@pytest.mark.parametrize(
    ("training_text", "text", "options"),
    [
        (CSV, "note,AGE,area\nx,20,1.5\ny,10,2.25", ""),
        (CSV, "1.5,20\n\n2.25,10\n,\n", ""),
        (CSV, "area,age\nm2,years\n1.5,20\n2.25,10", "--header"),
        (ROWS, "1.5,20,3\n2.25,10,", ""),
        (ROWS, "p;q\n1,5;20\n2,25;10", "--header"),
        (CSV, "q,p\n20,1.5\n10,2.25", "--features p,q"),
        (CSV, '"age" "area"\n"1" 20 1.5\n"2" 10 2.25', ""),
    ],
)
def test_predict_equals_library_prediction(cli, training_text, text, options):
    cli.fit(training_text, "--powers 1,2 --save m.json")
    expected = pure_lr.normal_equation(X, Y, powers=(1, 2)).predict(X[:2])
    assert cli.predict(text, options) == expected


@pytest.mark.parametrize("text", ["0,0,10", "0,10", "10"])
def test_predict_matches_positions_with_or_without_target(cli, text):
    cli.fit("5,9,1\n8,7,2\n14,8,4", "--target 1 --features 3 --save m.json")
    assert cli.predict(text) == make_approx([32])


@pytest.mark.parametrize(
    ("training_text", "fit_options", "text"),
    [
        (THOUSANDS_CSV, "--decimal .", THOUSANDS_CSV),
        (THOUSANDS_CSV, "--decimal .", "area\n850\n1,200\n1,500"),
        (AREA_CSV, "", "area\n850\n1 200\n1 500\n\n"),
        (AREA_CSV, "", AREA_CSV),
        (AREA_CSV, "", "area, price\n850, 1\n1200, 2\n1500, 3"),
        (AREA_CSV, "", "area,\n850,\n1200,\n1500,"),
        ("floor " + AREA_CSV, "", "floor area\n850\n1 200\n1 500"),
        (AREA_CSV, "", "area\n850\n1,200\n1,500"),
        (THOUSANDS_CSV.replace(",", "") + ",0", "", "850,0\n1200,0\n1500,0"),
        (AREA_CSV, "", "850,0;1\n1200,0;2\n1500,0;3"),
        (AREA_CSV, "", "850,1\n1200,2\n1500,3"),
        (AREA_CSV, "", "area\n850,0\n1200,0\n1500,0"),
        (AREA_CSV, "", "  area\n0  850\n1 1200\n2 1500"),
        (AREA_CSV.replace(",", ":"), "--delimiter :", AREA_CSV.replace(",", ":")),
        (YEAR_NAMES_CSV, "--header", YEAR_NAMES_CSV),
        (UNITS_CSV, "", "area\nm2\n850\n1200\n1500"),
    ],
)
def test_predict_defaults_to_training_dialect(cli, training_text, fit_options, text):
    cli.fit(training_text, f"--save m.json {fit_options}")
    assert cli.predict(text) == make_approx([170, 240, 300])


@pytest.mark.parametrize(
    ("training_text", "fit_options", "text", "message_part"),
    [
        (CSV, "", "area,size\n1,2", "line 1 has no column 'age'"),
        (CSV, "", "1,2,3,4", "cannot tell which"),
        (CSV, "--features 2,1", "1,2", "cannot tell which"),
        (UNITS_CSV, "", "area,price\nft2,USD\n850,1", "has no column 'area m2'"),
        (UNITS_CSV, "", "plot,price\nm2,USD\n850,1", "has no column 'area m2'"),
    ],
)
def test_predict_rejects_unmatched_columns(
    cli, training_text, fit_options, text, message_part
):
    cli.fit(training_text, f"--save m.json {fit_options}")
    assert message_part in cli.get_error(text, PREDICT)


@pytest.mark.parametrize(
    ("text", "message_part", "answer", "areas"),
    [
        ("1,000\n1,500", "two ways", "--delimiter tab", [1000, 1500]),
        ("$1,000\n$1,500", "one amount", "--delimiter tab", [1000, 1500]),
        ("  area\n1 850\n2 120", "two ways", "--delimiter space", [850, 120]),
        ("area\n0,850\n1,1200", "two ways", "--delimiter ,", [850, 1200]),
        ("1 000\n2 000", "two ways", "--delimiter tab", [1000, 2000]),
        ("area;n\n1,200;a\n1,500;b", "line 2, column 1", "--decimal .", [1200, 1500]),
        ("area\n17,85.5\n3,90.5", "line 1 names 1 of 2", "--skip 1", [17, 3]),
        ("area\n850\n-999\n900", "line 3, column 1", "--missing=", [850, -999, 900]),
    ],
)
def test_predict_error_names_option(cli, text, message_part, answer, areas):
    cli.fit(AREA_CSV, "--save m.json")
    error = cli.get_error(text, PREDICT)
    assert message_part in error and answer.split()[0] in error
    assert cli.predict(text, answer) == make_approx([area / 5 for area in areas])


def test_predict_asks_about_numeric_name(cli):
    cli.fit("2000,2010\n1,12\n2,14", "--header --save m.json")
    assert "--header" in cli.get_error("2000\n1\n2", PREDICT)
    assert cli.predict("2000\n1\n2", "--header") == [12, 14]


def test_predict_finds_header_with_text_and_numeric_names(cli):
    cli.fit("area,2014,2015\n1,5,7\n2,3,7\n4,9,17", "--header --save m.json")
    assert cli.predict("2014,area\n5,1\n3,2") == make_approx([7, 7])


@pytest.mark.parametrize(
    ("header", "template", "options"),
    [
        ("area,price\n", "{0},{1}\n", ""),
        ("price;note;area\n", "{1},0;x;{0}\n", ""),
        ("", "{0} {1}\n", ""),
        ("a,b\n", "{1},{0}\n", "--features b --target a"),
    ],
)
def test_score_reports_r_squared_and_rmse(cli, header, template, options):
    """The model is price = area / 5, so the residuals are -3, 4 and 0."""
    cli.fit(AREA_CSV, "--save m.json")
    examples = [(500, 97), (600, 124), (700, 140)]
    text = header + "".join(template.format(*example) for example in examples)
    total_sum_of_squares = 97**2 + 124**2 + 140**2 - 361**2 / 3
    report = cli.score(text, options)
    assert report["r_squared"] == make_approx(1 - 25 / total_sum_of_squares)
    assert (report["rmse"], report["rows"]) == (make_approx((25 / 3) ** 0.5), 3)
    assert "RMSE = 2.88675\n" in cli.get_output(text, f"{SCORE} {options}")


def test_score_on_training_set_equals_fit(cli):
    report = cli.fit(CITY_CSV, "--save m.json")
    assert cli.score(CITY_CSV)["r_squared"] == make_approx(report["r_squared"])


@pytest.mark.parametrize("offset", [0, 17 * 10**17])
def test_score_is_centred_without_intercept(cli, offset):
    cli.fit("x,y\n1,1\n2,2", "--no-intercept --save m.json")
    rows = [f"{offset + x},{offset + y}" for x, y in [(1, 1), (2, 3), (4, 5)]]
    assert cli.score("\n".join(["x,y", *rows]))["r_squared"] == make_approx(1 - 2 / 8)


@pytest.mark.parametrize("fit_options", ["", "--no-intercept"])
@pytest.mark.parametrize("rows", ["500,97", "500,97\n470,97"])
def test_score_of_constant_target_has_no_r_squared(cli, fit_options, rows):
    cli.fit(AREA_CSV, f"--save m.json {fit_options}")
    text = f"area,price\n{rows}"
    report = cli.score(text)
    assert (report["r_squared"], report["rmse"]) == (None, make_approx(3))
    assert "R^2 is undefined" in cli.get_output(text, SCORE)


@pytest.mark.parametrize(
    ("row", "answer"), [("d,900,", "--drop-missing"), ("d,3550,710", "--totals drop")]
)
def test_score_runs_data_checks(cli, row, answer):
    cli.fit(AREA_CSV, "--save m.json")
    text = f"id,area,price\na,850,170\nb,1200,240\nc,1500,300\n{row}"
    error = cli.get_error(text, SCORE)
    assert "line 5" in error and answer in error
    assert cli.score(text, answer)["rows"] == 3


@pytest.mark.parametrize(
    ("text", "options", "message_part"),
    [
        ("area,age\n1,2\n2,3", "", "line 1 has no column 'price'"),
        ("850\n900", "", "cannot tell which column is the target"),
        (AREA_CSV, "--target area", "is a feature"),
    ],
)
def test_score_rejects_unmatched_target(cli, text, options, message_part):
    cli.fit(AREA_CSV, "--save m.json")
    assert message_part in cli.get_error(text, f"{SCORE} {options}")
