"""The text and JSON reports."""

import pytest
from pytest import approx

from .helpers import CITY_CSV, CSV

CALIBRATION_CSV = "x,y\n1,2.1\n2,3.9\n3,6.2\n4,7.8\n5,12"
ROW_KEYS = {"rows", "lines", "header_line", "dropped"}
INFERENCE_KEYS = {"t_values", "p_values", "intervals"}
INFERENCE_KEYS |= {"adjusted_r_squared", "f_statistic", "f_p_value"}


def test_json_has_documented_keys(cli):
    model_keys = {"theta", "terms", "target", "solver", "converged", "columns"}
    summary_keys = {"r_squared", "rmse", "residual_sd", "standard_errors", "notes"}
    fit_keys = model_keys | ROW_KEYS | summary_keys | INFERENCE_KEYS
    assert set(cli.fit(CITY_CSV, "--save m.json")) == fit_keys
    assert set(cli.score(CITY_CSV)) == {"r_squared", "rmse"} | ROW_KEYS

    report = cli.fit(CITY_CSV, "--steps 3 --scaling none")
    assert set(report) == fit_keys | {"descent"}
    descent_keys = {"theta", "converged", "steps", "cost", "learning_rate", "scaling"}
    assert set(report["descent"]) == descent_keys
    assert (report["descent"]["steps"], report["descent"]["scaling"]) == (3, None)
    assert (report["lines"], report["header_line"], report["dropped"]) == ([2, 6], 1, 0)
    assert report["columns"] == [
        {"name": "area", "column": 1, "min": 50, "max": 90},
        {"name": "city", "column": 2, "min": None, "max": None, "levels": ["a", "b"]},
        {"name": "price", "column": 3, "min": 100, "max": 192},
    ]


def test_json_of_perfect_fit_has_no_nan(cli):
    output = cli.get_output("1,3\n2,5\n4,9", "fit t.csv --json")
    assert "NaN" not in output and "Infinity" not in output


def test_report_describes_input_and_descent(cli):
    output = cli.get_output(
        "Houses\n" + CSV, "fit t.csv --learning-rate 0.01 --steps 3"
    )
    assert output.startswith("5 rows, on lines 3 to 7; the names are on line 2\n")
    assert "column 2   age    from -30 to 90\n" in output
    assert "*age  (not converged)\n" in output
    assert "has NOT converged after 3 steps" in output
    assert "The learning rate was 0.01, on features under standard scaling." in output


def test_report_lists_levels(cli):
    output = cli.get_output(CITY_CSV, "fit t.csv")
    assert "column 2   city   levels a (the baseline), b\n" in output


@pytest.mark.parametrize(
    ("text", "options", "equation"),
    [
        (CITY_CSV, "", "price = -2.8 + 2.04*area + 31*(city is b)"),
        ("x,y\n1,4\n2,1\n3,-4", "--powers 1,2", "y = 5 + 0*x - 1*x^2"),
        ("x,y\n1,-2\n2,-4", "--no-intercept", "y = -2*x"),
    ],
)
def test_equation_is_formatted(cli, text, options, equation):
    assert equation in cli.get_output(text, f"fit t.csv {options}").splitlines()


def test_equation_warns_of_cancellation(cli):
    text = "t,y\n" + "".join(f"{17 * 10**17 + i},{i * i}\n" for i in range(5))
    assert "use predict" in cli.get_output(text, "fit t.csv")


def test_inference_matches_statsmodels(cli):
    report = cli.fit(CALIBRATION_CSV)
    assert report["t_values"][1] == approx(9.341526, rel=1e-6, abs=0)
    assert report["p_values"][1] == approx(0.00259768, rel=1e-5, abs=0)
    assert report["f_p_value"] == approx(0.00259768, rel=1e-5, abs=0)
    assert report["intervals"][1] == approx([1.562595, 3.177405], rel=1e-6, abs=0)
    assert report["adjusted_r_squared"] == approx(0.955686, rel=1e-6, abs=0)
    assert report["f_statistic"] == approx(87.26411, rel=1e-6, abs=0)

    lines = cli.get_output(CALIBRATION_CSV, "fit t.csv").splitlines()
    (slope_line,) = [line for line in lines if line.startswith("x ")]
    assert all(value in slope_line for value in ("2.37", "9.34", "1.56", "3.177"))
    assert max(map(len, lines)) <= 100


def test_inference_is_null_without_standard_errors(cli):
    report = cli.fit(CSV, "--ridge 1")
    assert {report[key] for key in INFERENCE_KEYS} == {None}
    assert "ridge" in cli.get_output(CSV, "fit t.csv --ridge 1")


def test_solver_both_compares_results(cli):
    output = cli.get_output(CSV, "fit t.csv --solver both --features area")
    assert "price = -0.0198" in output and "*area\n" in output
    assert "They agree to within" in output and "converged in" in output
