"""The files that docs/testing.md shows. test_docs.py runs its doctest."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from pure_lr import textbook
from pure_lr.testing import SPECS, PropertyFailure, collect_properties

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/testing.md").read_text(encoding="utf-8")


def extract_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


SUITE_FILE, LIBRARY_FILE, FAULTY_SCALE, OWN_PROPERTY_FILE = extract_blocks("python")


@pytest.mark.extras
def test_example_files_pass_under_pytest(tmp_path):
    (tmp_path / "test_mylib.py").write_text(SUITE_FILE, encoding="utf-8")
    (tmp_path / "test_shift.py").write_text(OWN_PROPERTY_FILE, encoding="utf-8")
    (tmp_path / "mylib.py").write_text(LIBRARY_FILE, encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    assert "13 passed" in result.stdout


def test_shrunk_failure_matches_page():
    namespace = {}
    exec(FAULTY_SCALE, namespace)
    prop = collect_properties(SimpleNamespace(**namespace))[0]
    with pytest.raises(PropertyFailure) as caught:
        prop.check(settings(max_examples=100, derandomize=True))
    assert [f"{caught.value}\n"] == extract_blocks("text")


def test_page_lists_every_function_and_property():
    namespace = SimpleNamespace(**vars(textbook), LinearRegression=object)
    for prop in collect_properties(namespace, strict=True):
        parameters = ", ".join(SPECS[prop.function_name].parameters)
        assert f"`{prop.function_name}({parameters})`" in PAGE
        assert f"`{prop.name}`" in PAGE
