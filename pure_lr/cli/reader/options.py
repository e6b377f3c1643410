"""The reader's options."""

from __future__ import annotations

from typing import NamedTuple

# A comma or a space can be part of a number, so those two are tried last.
UNAMBIGUOUS_DELIMITERS = ("\t", ";", "|")
DELIMITERS = (*UNAMBIGUOUS_DELIMITERS, ",", " ")


class ReaderOptions(NamedTuple):
    """How to read a file. Where an option is None, the reader infers or raises."""

    encoding: str = "utf-8"
    delimiter: str | None = None  # " " stands for any run of whitespace
    decimal: str | None = None
    header: bool | None = None
    skip: int = 0
    until: int | None = None
    missing_values: frozenset[str] = frozenset()
    remarks: str | None = None  # "drop" or "keep"

    # These have no command-line argument.
    candidate_delimiters: tuple[str, ...] = DELIMITERS  # in order of precedence
    expected_decimal: str | None = None  # counts as declared once a number confirms it
    default_decimal: str | None = None  # applies if no number decides
    text_values: frozenset[str] = frozenset()  # data, even if spelled like NA
    is_text_table: bool = False  # if True, `text_values` locate rows as numbers do

    @property
    def has_literal_values(self) -> bool:
        """True if an empty --missing= declares that -999 or the level NA is data."""
        return "" in self.missing_values
