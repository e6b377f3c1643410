"""Options reach the solvers, and their errors refer to lines, columns and options."""

import pytest

import pure_lr

from .helpers import CSV, X, Y


@pytest.mark.parametrize(
    ("options", "location"),
    [
        ("--features 2 --powers 0.5", "line 5, column 2 ('age')"),
        ("--learning-rate 9", "--learning-rate"),
        ("--ridge -1", "--ridge"),
        ("--powers 0", "--powers"),
        ("--steps 1000000000", "--steps"),
    ],
)
def test_library_error_is_located(cli, options, location):
    assert cli.get_error(CSV, f"fit t.csv {options}").startswith(
        f"pure-lr: {location} "
    )


def test_batches_cover_all_rows_and_locate_errors(cli):
    x = range(2500, -2, -1)
    y = [value * value % 101 for value in x]
    text = "".join(f"{a},{b}\n" for a, b in zip(x, y))
    assert cli.fit(text)["theta"] == pure_lr.normal_equation(x, y).theta
    assert "line 2502, column 1 " in cli.get_error(text, "fit t.csv --powers 0.5")


def test_descent_options_are_passed(cli):
    options = "--learning-rate 1e-4 --steps 3 --scaling none --momentum --start 1,2"
    report = cli.fit(CSV, f"{options} --ridge 2 --no-intercept")
    model = pure_lr.gradient_descent(
        X,
        Y,
        learning_rate=1e-4,
        steps=3,
        scaling=None,
        momentum=True,
        start=[1, 2],
        ridge=2,
        intercept=False,
    )
    assert (report["theta"], report["converged"]) == (model.theta, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "expected_hint"),
    [("--solver descent", None), ("--learning-rate 1e-9", "omit --learning-rate,")],
)
def test_convergence_hint_names_only_given_options(cli, options, expected_hint):
    text = "".join(f"{1000 + i},{i * i % 11}\n" for i in range(40))
    error = cli.get_error(text, f"fit t.csv --powers 1,2,3,4,5,6,7,8 {options}")
    assert "gradient descent" in error and "--solver normal" in error
    if expected_hint is None:
        assert "omit" not in error and "default" not in error
    else:
        assert expected_hint in error


@pytest.mark.slow
def test_wide_table_is_fitted_by_descent_only(cli):
    rows = [",".join(str(i * j % 17 / 4) for j in range(20_000)) for i in range(10)]
    text = "\n".join(rows)
    assert cli.run(text, "fit t.csv --ridge 1").status == 1
    assert len(cli.fit(text, "--steps 1 --save m.json")["theta"]) == 20_000
    assert len(cli.predict(text)) == 10


@pytest.mark.parametrize("solver", ["normal", "descent"])
def test_fit_keeps_column_named_like_arrow_index(cli, solver):
    text = CSV.replace("area", "__index_level_0__")
    report = cli.fit(text, f"--solver {solver}")
    assert report["terms"] == ["intercept", "__index_level_0__", "age"]
