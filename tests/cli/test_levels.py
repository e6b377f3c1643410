"""A text column with few distinct values is one-hot encoded. Other text is an error."""

import pytest
from pytest import approx

import pure_lr

from .helpers import CITY_CSV, CITY_THETA, make_approx

AREAS = [50, 60, 70, 80, 90, 55, 65, 85]
PRICES = [100, 150, 139, 192, 181, 120, 149, 170]


def make_category_csv(values):
    """Return eight rows whose column `kind` cycles through `values`."""
    rows = [f'{a},"{kind}",{p}\n' for a, kind, p in zip(AREAS, values * 8, PRICES)]
    return "area,kind,price\n" + "".join(rows)


def compute_theta(values, levels):
    """Return the fit of that table, with an indicator column for each of `levels`."""
    X = [
        [area] + [int(kind == level) for level in levels]
        for area, kind in zip(AREAS, values * 8)
    ]
    return pure_lr.normal_equation(X, PRICES).theta


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("a", "b"),
        ("False", "True"),
        ("New York", "Paris"),
        ("Audi A5", "BMW X5"),
        ("None", "y"),
    ],
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t", " , "])
def test_category_drops_first_level(cli, a, b, delimiter):
    text = CITY_CSV.replace(",a,", f",{a},").replace(",b,", f",{b},")
    report = cli.fit(text.replace(",", delimiter))
    assert report["theta"] == make_approx(CITY_THETA)
    assert report["terms"] == ["intercept", "area", f"(city is {b})"]
    assert report["columns"][1]["levels"] == [a, b]


def test_minority_of_levels_may_have_digits(cli):
    values = ["rwd", "4wd", "fwd"]
    report = cli.fit(make_category_csv(values))
    assert report["theta"] == compute_theta(values, ["fwd", "rwd"])


def test_codes_sort_numerically(cli):
    report = cli.fit(make_category_csv([10, 9, 10, 4]), "--categories kind")
    assert report["terms"][2:] == ["(kind is 9)", "(kind is 10)"]
    assert report["theta"] == compute_theta([10, 9, 10, 4], [9, 10])


@pytest.mark.parametrize(
    "levels", [["3.1", "3.10", "3.2"], ["07", "7", "8"], ["1000", "1e3", "2"]]
)
def test_distinct_spellings_are_distinct_levels(cli, levels):
    rows = "".join(f"{level},{y}\n" for level, y in zip(levels, [1, 9, 5]))
    cli.fit("v,y\n" + rows * 2, "--categories v --save m.json")
    assert cli.predict("v,y\n" + rows) == [1, 9, 5]
    assert "not seen" in cli.get_error(f"v\n0{levels[0]}", "predict m.json t.csv")


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("cyl,y\n4,1\n4.0,3\n6.0,5\n6,7", ["4", "6"]),
        ("cyl,y\n4.000,1\n4.0,3\n6,5\n6.00,7", ["4.0", "6"]),
        ("cyl;y\n4,0;1\n4;3\n6;5\n6,0;7", ["4", "6"]),
    ],
)
def test_zero_fraction_is_same_level(cli, text, levels):
    report = cli.fit(text, "--categories cyl --save m.json")
    assert (report["theta"], report["columns"][0]["levels"]) == ([2, 4], levels)
    assert cli.predict("cyl\n4\n4.0\n6\n6.0") == [2, 2, 6, 6]
    assert cli.score(text)["rmse"] == 1


def test_thousands_are_not_zero_fraction(cli):
    text = 'n,y\n1,1.5\n"1,000",3\n1,2.5\n"1,000",5'
    assert cli.fit(text, "--categories n")["columns"][0]["levels"] == ["1", "1,000"]


def test_codes_with_points_beside_decimal_commas(cli):
    text = "code;y\n1.10;1,5\n1.1;9,5\n2.5;5,1\n1.10;1,1\n1.1;9,1\n2.5;5,2"
    cli.fit(text, "--categories code --save m.json")
    assert cli.predict(text) == make_approx([1.3, 9.3, 5.15] * 2)


def test_powers_leave_indicators_linear(cli):
    terms = cli.fit(CITY_CSV, "--powers 1,2")["terms"]
    assert terms == ["intercept", "area", "area^2", "(city is b)"]


def test_descent_fits_and_plots_category(cli):
    report = cli.fit(CITY_CSV, "--solver descent --plot out")
    assert report["theta"] == approx(CITY_THETA, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    "values",
    [
        ["$5", "€7"],
        ["USD 5", "USD 7"],
        ["$5", "free"],
        ["5 kg", "7 kg"],
        ["5%", "7%"],
        ["2020-01-05", "2020-02-05"],
        ["Jan 5, 2020", "Feb 5, 2020"],
        ["Jan-20", "Feb-20"],
        ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"],
        ["Ann", "Bo", "Cy", "Di", "Ed"],
        ["Male", "male", "female"],
        ["New York", "NewYork", "Paris"],
        ["Oslo", "Paris", "Oslo."],
        ["yes", "no", "0"],
    ],
    ids=lambda values: values[-1],
)
def test_other_text_needs_without(cli, values):
    text = make_category_csv(values)
    error = cli.get_error(text, "fit t.csv")
    assert "column 2 ('kind')" in error and "--without kind" in error
    assert cli.fit(text, "--without kind")["theta"] == compute_theta(values, [])


def test_typo_among_numbers_is_not_level(cli):
    text = make_category_csv(["1", "2", "1", "2", "1", "2", "1", "l"])
    assert "line 9, column 2 ('kind'): 'l'" in cli.get_error(text, "fit t.csv")


@pytest.mark.parametrize(
    ("values", "option", "levels"),
    [
        (["18-24", "25-34"], "--categories kind", ["25-34"]),
        (["AA", "Aa", "aa"], "--categories kind", ["Aa", "aa"]),
        (["0", "1", "3+"], "--categories kind", ["1", "3+"]),
        (["+", "-"], "--missing=", ["-"]),
        (["EU", "NA", "SA"], "--missing=", ["NA", "SA"]),
    ],
)
def test_unusual_category_can_be_declared(cli, values, option, levels):
    text = make_category_csv(values)
    assert option.split()[0] in cli.get_error(text, "fit t.csv")
    report = cli.fit(text, f"{option} --save m.json")
    assert report["theta"] == compute_theta(values, levels)
    assert len(cli.predict(text)) == 8


def test_level_of_dropped_row_is_discarded(cli):
    text = CITY_CSV + "70,,150\n,c,160\n75,NA,1\n76,#REF!,2"
    assert "line 7, column 2 ('city')" in cli.get_error(text, "fit t.csv")
    assert cli.fit(text, "--drop-missing")["theta"] == make_approx(CITY_THETA)


@pytest.mark.parametrize(
    "text", ["city,area\nb,100\nb,0", "100,b\n0,b", "area;city;price\n100;b;\n0;b;"]
)
def test_predict_uses_training_levels(cli, text):
    cli.fit(CITY_CSV, "--save m.json")
    assert cli.predict(text) == make_approx([232.2, 28.2])


@pytest.mark.parametrize("command", ["predict", "score"])
def test_unseen_level_is_error(cli, command):
    cli.fit(CITY_CSV, "--save m.json")
    error = cli.get_error(CITY_CSV + "70,Oslo,150", f"{command} m.json t.csv")
    assert "line 7, column 2 ('city'): 'Oslo'" in error


def test_category_only_model_predicts_group_means(cli):
    text = "group,y\nnorth side,1\nsouth side,5\nnorth side,3\nsouth side,9"
    assert cli.fit(text, "--save m.json")["theta"] == [2, 5]
    assert cli.predict("group\nsouth side\nnorth side") == [7, 2]
    assert cli.predict("south side\nnorth side") == [7, 2]
    assert cli.predict(text) == [2, 7, 2, 7]
    assert cli.score(text)["r_squared"] == make_approx(1 - 10 / 35)
