"""A first row of integers that is unlike the others may be a header."""

import pytest

from ..helpers import ROWS

TWELVE_X = list(range(1, 13))
TWELVE_ROWS = "".join(f"{x},{2 * x}\n" for x in TWELVE_X)


@pytest.mark.parametrize(
    ("text", "message_part", "answer", "x"),
    [
        ("2019,2020,2021\n" + ROWS, "line 1 (2019", "--header", None),
        ("Houses\n0,1,2\n" + ROWS, "line 2 (0, 1, 2)", "--header", None),
        ("0,1\n850,1700\n900,1800", "line 1", "--header", [850, 900]),
        ("400,410\n1.5,3.0\n2.5,5.0", "line 1", "--header", [1.5, 2.5]),
        ("1,2\n1.5,3.0\n4.0,8.0", "line 1", "--no-header", [1, 1.5, 4]),
        ("94255,1000\n" + TWELVE_ROWS, "line 1 (94255", "--skip 1", TWELVE_X),
        ("12,2\n" + TWELVE_ROWS, "line 1 (12, 2)", "--skip 1", TWELVE_X),
    ],
)
def test_unusual_first_row_needs_option(cli, text, message_part, answer, x):
    cli.check_hint(text, message_part, answer, x=x)


def test_first_row_like_pandas_names_can_be_data(cli):
    text = "0,1\n1,2.9\n2,5.1\n3,7.2"
    cli.check_hint(text, "line 1", "--no-header", x=[0, 1, 2, 3], y=[1, 2.9, 5.1, 7.2])


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n1,3\n2,5",
        "1,3\n10,21\n100,201",
        "1990,3981\n1991,3983",
        "".join(f"{x},{2 * x + 1}\n" for x in range(12, -1, -1)),
    ],
)
def test_typical_first_row_is_data(cli, text):
    assert cli.fit(text)["theta"] == [1, 2]
