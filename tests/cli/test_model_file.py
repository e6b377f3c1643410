"""The saved model's keys are fixed, and the files of every release open."""

import json
import shutil
from pathlib import Path

import pytest
from pytest import approx

import pure_lr

from .helpers import CITY_CSV, CSV, X, Y, make_approx

SAVED_DIRECTORY = Path(__file__).parents[1] / "saved"


def test_source_has_documented_keys(cli):
    cli.fit(CITY_CSV, "--save m.json")
    assert json.loads(Path("m.json").read_bytes())["source"] == {
        "header": True,
        "names": ["area", "city", "price"],
        "delimiter": ",",
        "decimal": ".",
        "width": 3,
        "features": [0, 1],
        "target": 2,
        "levels_are_text": True,
        "columns": [
            {"name": "area", "parts": ["area"], "levels": None},
            {"name": "city", "parts": ["city"], "levels": ["a", "b"]},
            {"name": "price", "parts": ["price"], "levels": None},
        ],
    }


@pytest.mark.parametrize("names", [None, ["area", "age"]])
def test_model_saved_from_python_is_applied(cli, names):
    model = pure_lr.normal_equation(X, Y, names=names)
    Path("m.json").write_text(json.dumps(model.to_dict()), encoding="utf-8")
    assert cli.predict("1.5,20") == model.predict(X[:1])
    assert cli.score(CSV, "--features 1,2")["r_squared"] == model.score(X, Y)


@pytest.mark.parametrize(
    ("filename", "expected"),
    [
        ("format-1-command-line.json", 168.7755905511811),
        ("format-2-command-line.json", 170.5),
    ],
)
def test_legacy_format_is_applied_and_replaceable(cli, filename, expected):
    shutil.copyfile(SAVED_DIRECTORY / filename, "m.json")
    for text in ("price;note;area\n160,5;a;850", "160,5;a;850"):
        assert cli.predict(text) == approx([expected], rel=1e-15, abs=0)
        assert cli.score(text)["rmse"] == make_approx(expected - 160.5)
    assert cli.predict("850") == approx([expected], rel=1e-15, abs=0)
    assert cli.fit(CSV, "--save m.json")["rows"] == 5


@pytest.mark.parametrize(
    ("filename", "text", "predictions", "r_squared"),
    [
        (
            "format-3-command-line.json",
            "area,price\n850,160\n1000,200",
            [161.41211573236887, 199.2823430638078],
            0.9968636221004143,
        ),
        (
            "format-3-command-line-no-header.json",
            "2 20 3\n5 10 6",
            [2.237362760133659, 4.424664073370641],
            0.9139216648069484,
        ),
        # These two lack levels_are_text, so they match a code by its value.
        (
            "format-3-command-line-categories.json",
            "area,city,cyl,price\n50,NA,4.0,100\n60,a,1e1,150",
            [115.33156966490299, 132.26278659611992],
            0.5602673858203548,
        ),
        (
            "format-3-command-line-codes.json",
            "size;y\n1,500;1\n2,5;9,5\n10,0;4",
            [1.3, 9.3, 5.0],
            0.9695964125560538,
        ),
        # 0.4.0 saved these two. The second has both 4 and 4.0 as levels.
        (
            "format-3-command-line-text-levels.json",
            "area,cyl,price\n65,6,150\n75,10,170\n52,4,99",
            [161.72839506172838, 155.1358024691358, 104.66543209876542],
            0.8542911937977198,
        ),
        (
            "format-3-command-line-two-spellings.json",
            "cyl,y\n4,2\n4.0,10\n6,6",
            [2, 10, 6],
            1,
        ),
    ],
)
def test_released_model_gives_released_results(
    cli, filename, text, predictions, r_squared
):
    shutil.copyfile(SAVED_DIRECTORY / filename, "m.json")
    assert cli.predict(text) == approx(predictions, rel=1e-15, abs=0)
    assert cli.score(text)["r_squared"] == approx(r_squared, rel=1e-15, abs=0)


def test_text_levels_match_zero_fraction_only(cli):
    shutil.copyfile(
        SAVED_DIRECTORY / "format-3-command-line-text-levels.json", "m.json"
    )
    assert cli.predict("area,cyl\n65,6.0") == cli.predict("area,cyl\n65,6")
    assert "not seen" in cli.get_error("area,cyl\n65,06", "predict m.json t.csv")


def test_code_matching_two_levels_is_error(cli):
    path = SAVED_DIRECTORY / "format-3-command-line-two-spellings.json"
    shutil.copyfile(path, "m.json")
    assert "'4.00' is a level" in cli.get_error("cyl\n4.00", "predict m.json t.csv")


def test_model_survives_float_only_json_tool(cli):
    """jq and Node parse every number as a float, and write 2.0 as 2."""
    rows = [f"{1_700_000_000 + i},{10**18 + i % 2},{i * i % 7}\n" for i in range(8)]
    text = "t,id,y\n" + "".join(rows)
    cli.fit(text, "--powers 1,2 --categories id --save m.json")
    expected = cli.predict(text)

    def parse_number(digits):
        value = float(digits)
        return int(value) if value.is_integer() else value

    path = Path("m.json")
    document = json.loads(
        path.read_bytes(), parse_int=parse_number, parse_float=parse_number
    )
    path.write_text(json.dumps(document, sort_keys=True), encoding="utf-8")
    assert cli.predict(text) == expected


def test_damaged_source_is_error(cli):
    cli.fit(CITY_CSV, "--save m.json")
    document = json.loads(Path("m.json").read_bytes())
    sources = [5, {}, {**document["source"], "features": [0, 9]}]
    sources += [{**document["source"], key: [[]]} for key in document["source"]]
    for source in sources:
        text = json.dumps({**document, "source": source})
        Path("m.json").write_text(text, encoding="utf-8")
        assert "m.json is damaged" in cli.get_error(CITY_CSV, "predict m.json t.csv")


@pytest.mark.parametrize(
    "text", ['{"format": 3, "the', "[" * 10**5, "[]", '{"format": 3}'], ids=len
)
def test_invalid_model_is_error(cli, text):
    Path("m.json").write_text(text, encoding="utf-8")
    assert cli.get_error(CITY_CSV, "predict m.json t.csv").startswith("pure-lr: ")
