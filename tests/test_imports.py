"""The structure of the package's imports."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pure_lr

PACKAGE = Path(pure_lr.__file__).parent
PATHS = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def find_imported_modules(module):
    """Return the modules that a module imports, at its top level or in a function."""
    package = module.rpartition(".")[0]
    imported = set()
    for node in ast.walk(ast.parse(PATHS[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                candidates = [f"{source}.{alias.name}", source, f"{source}.__init__"]
                candidates.insert(1, f"{source}.{alias.name}.__init__")
                imported.update([name for name in candidates if name in PATHS][:1])
    return imported


def test_import_graph_has_no_cycle():
    graph = {module: find_imported_modules(module) for module in PATHS}
    assert "pure_lr._serialization.model_format" in graph["pure_lr._regression.model"]
    assert set(TopologicalSorter(graph).static_order()) == set(PATHS)


def test_import_loads_whole_core():
    """A sandbox may forbid the imports that functions make on first use."""
    script = "import sys, pure_lr; print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent)
    core = {
        module.removesuffix(".__init__")
        for module, path in PATHS.items()
        if path.parent.name.startswith("_")
    }
    assert core - set(output.decode().split()) == {"pure_lr._utils.loader"}
