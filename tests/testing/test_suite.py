"""Which properties collect_properties returns."""

import inspect
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pure_lr import textbook
from pure_lr.testing import SPECS, collect_properties

ROOT = Path(__file__).resolve().parents[2]


def list_property_names(strict=False, **functions):
    properties = collect_properties(SimpleNamespace(**functions), strict=strict)
    return {prop.name for prop in properties}


@pytest.mark.parametrize(
    "implementation", [SimpleNamespace(), SimpleNamespace(dot=1, fit=print), "mylib"]
)
def test_collect_properties_rejects_implementation_without_functions(implementation):
    with pytest.raises(ValueError, match="no function.*normal_equation"):
        collect_properties(implementation)


def test_collect_properties_omits_property_that_needs_missing_function():
    alone = list_property_names(gradient=textbook.gradient)
    both = list_property_names(gradient=textbook.gradient, cost=textbook.cost)
    assert both - alone == {"is_derivative_of_cost"}


def test_collect_properties_adds_stability_if_strict():
    default = list_property_names(normal_equation=textbook.normal_equation)
    strict = list_property_names(True, normal_equation=textbook.normal_equation)
    assert strict - default == {"is_backward_stable"}


def test_specs_have_the_starters_signatures():
    starter = runpy.run_path(str(ROOT / "docs/starter.py"))
    expected = {
        name: tuple(inspect.signature(value).parameters)
        for name, value in starter.items()
        if inspect.isfunction(value)
    }
    actual = {name: spec.parameters for name, spec in SPECS.items() if name != "model"}
    assert actual == expected


def test_import_without_hypothesis_says_what_to_install():
    script = "import sys; sys.modules['hypothesis'] = None; import pure_lr.testing"
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "ModuleNotFoundError" in result.stderr
    assert "pip install hypothesis" in result.stderr
