"""Encodings, standard input and size limits."""

import sys

import pytest

from ..helpers import CSV


@pytest.mark.parametrize(
    ("data", "message_part", "encoding"),
    [
        (CSV.encode("utf-16"), "line 1 is not utf-8", "utf-16"),
        (CSV.encode("utf-16-le"), "NUL bytes", "utf-16"),
        (CSV.replace("g", "ĝ").encode("latin3"), "line 1", "latin3"),
    ],
    ids=["utf-16", "utf-16-le", "latin3"],
)
def test_encoding_error_names_option(cli, data, message_part, encoding):
    cli.check_hint(data, message_part, f"--encoding {encoding}")


def test_encoding_must_be_known(cli):
    assert "not a text encoding" in cli.get_error(CSV, "fit t.csv --encoding nonsense")


def test_stdin_closed_is_error(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "standard input is closed" in cli.get_error("", "fit -")


@pytest.mark.parametrize(
    "limit",
    [
        "reader.source.MAX_BYTES",
        "reader.source.MAX_CELLS",
        "reader.table.MAX_CELLS",
        "design.MAX_CELLS",
    ],
)
def test_size_limit_is_enforced(cli, monkeypatch, limit):
    monkeypatch.setattr(f"pure_lr.cli.{limit}", 5)
    assert "over the limit" in cli.get_error(CSV, "fit t.csv")
