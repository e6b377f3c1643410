"""Reads a notebook's code cells, and translates IPython's syntax to Python.

The syntax is that of IPython's core/inputtransformer2.py. IPython turns each special
line into a call. Here it is skipped, and every other line keeps its number.
"""

from __future__ import annotations

import json
import re
from pathlib import Path
from textwrap import dedent

PYTHON_CELL_MAGICS = ["time", "timeit", "capture", "prun"]  # which run their body

CLASSIC_PROMPT = re.compile(r"(?m)^(>>>|\.\.\.)( |$)")
IPYTHON_PROMPT = re.compile(r"(?m)^(In \[\d+\]: | *\.{3,}: ?)")
CELL_MAGIC = re.compile(r"%%(\w+)(?![\w?])")  # `%%name?` asks for help
ESCAPE_CHARACTERS = tuple("!?%,;/")
CONTINUED_LINE = re.compile(r"(?:.*\\\n)*.*")
SPECIAL_VALUE = re.compile(r"[ \t]*(!|%[ \t]*\w)")  # after the = of an assignment
# Enough of Python's lexical grammar to find where a logical line ends.
TOKEN = re.compile(
    r"""
    (?P<triple> \"{3} | '{3} ) (?: \\. | [^\\] )*? (?P=triple)
    | (?P<quote> ["'] ) (?: \\. | [^\\\n] )*? (?P=quote)
    | \# [^\n]*
    | \\ \n
    | [=!<>] =
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


def read_code_cells(path: Path) -> list[str]:
    """Return the source of each code cell, or raise ValueError."""
    notebook = json.loads(path.read_bytes())
    try:
        if "worksheets" in notebook:
            raise ValueError(
                "the notebook has format 3 or older: open it in Jupyter and save it, "
                "which converts it to format 4"
            )
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        return ["".join(cell["source"]) for cell in cells]
    except (KeyError, TypeError):
        raise ValueError("the file is JSON, but not a Jupyter notebook") from None


def transform_cell(source: str) -> tuple[str, list[str]]:
    r"""Return a cell as Python, and the special lines that were skipped.

    >>> transform_cell("%%time\nfiles = !ls\nx = (7\n  % 2)")
    ('pass\nfiles = get_ipython()\nx = (7\n  % 2)', ['%%time', 'files = !ls'])
    """
    remaining = strip_prompts(dedent(re.sub(r"\r\n?", "\n", source)))
    python_lines = []
    skipped_lines = []
    while remaining:
        statement = remaining.lstrip(" \t")
        indent = remaining[: len(remaining) - len(statement)]
        length, replacement = parse_logical_line(statement)
        line = statement[:length]
        remaining = statement[length + 1 :]
        if replacement is None:
            python_lines.append(indent + line)
            continue
        python_lines.append(indent + replacement + "\n" * line.count("\n"))
        skipped_lines.append(line.strip())
        cell_magic = CELL_MAGIC.match(line)
        if cell_magic and not indent:
            if cell_magic[1] not in PYTHON_CELL_MAGICS:
                break
            remaining = dedent(remaining)  # IPython reads the body as a new cell
    return "\n".join(python_lines), skipped_lines


def strip_prompts(source: str) -> str:
    """Remove the prompts from a cell that was pasted from an interactive session."""
    if source.lstrip().startswith(">>>"):
        return CLASSIC_PROMPT.sub("", source)
    if source.lstrip().startswith("In ["):
        return IPYTHON_PROMPT.sub("", source)
    return source


def parse_logical_line(source: str) -> tuple[int, str | None]:
    """Return the first logical line's length, and its replacement if it is special."""
    if source.startswith(ESCAPE_CHARACTERS):
        return find_end_of_command(source, 0), "pass"
    bracket_depth = 0
    end = len(source)
    last_token = ""
    for match in TOKEN.finditer(source):
        token = match[0]
        if token in ("(", "[", "{"):
            bracket_depth += 1
        elif token in (")", "]", "}"):
            bracket_depth -= 1
        elif bracket_depth <= 0 and token == "\n":
            end = match.start()
            break
        elif bracket_depth <= 0 and token == "=":
            if SPECIAL_VALUE.match(source, match.end()):
                # The loader does not run this call, so the target stays undefined.
                assignment = f"{source[: match.end()]} get_ipython()"
                return find_end_of_command(source, match.end()), assignment
        if not token.isspace():
            last_token = token
    is_help_request = last_token == "?"
    return end, "pass" if is_help_request else None


def find_end_of_command(source: str, start: int) -> int:
    """Return where a magic or shell command ends. Only a backslash continues one."""
    match = CONTINUED_LINE.match(source, start)
    return match.end() if match else start
