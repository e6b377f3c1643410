"""Runs a submission's imports, constants, functions and classes, but not its script."""

from __future__ import annotations
import __future__

import ast
import builtins
import linecache
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from importlib.util import decode_source, find_spec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from . import notebook, syntax
from .execution import (
    ANY_NAME,
    MISSING_NAMES_KEY,
    PLOTTING_PACKAGES,
    MissingAttributeError,
    PlottingStub,
    get_missing_reason,
)
from .report import ParseFailure

PACKAGE_NAME = "submission"  # each file becomes a module of this package
SOURCE_SUFFIXES = (".py", ".ipynb")
IGNORED_PATH_PART = re.compile(r"\..*|__MACOSX|site-packages|venv")
DEFINED_BY_SCRIPT = (
    "Only the script defines that name, and the script is not run. Compute a value "
    "inside the function that uses it, as in m = len(y). Move an import or a `def` out "
    "of any `if` or loop"
)


class LoadError(Exception):
    """The submission is missing, or is not a script, a notebook or a directory."""


class SourceBlock(NamedTuple):
    """The text of a function or a class, and its file or cell."""

    location: str
    text: str


class Loader:
    """Loads a file or a directory, and the files beside it that it imports."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise LoadError("there is no such file or directory")
        self.root = path if path.is_dir() else path.parent
        self.paths = list_source_files(path) if path.is_dir() else [path]
        if not self.paths or self.paths[0].suffix not in SOURCE_SUFFIXES:
            raise LoadError("it is not a .py file, a notebook, or a directory with one")
        self.files: dict[Path, SourceFile] = {}
        self.parse_failures: list[ParseFailure] = []

    def load_all(self) -> list[SourceFile]:
        for path in self.paths:
            self.load_file(path)
        return list(self.files.values())

    def load_file(self, path: Path) -> SourceFile:
        if path not in self.files:
            self.files[path] = SourceFile(self, path)
            if path.is_file():  # a directory need not have an __init__.py
                self.files[path].run_cells()
        return self.files[path]

    def find_module(self, name: str, level: int, importer: Path) -> Path | None:
        """Return the submission's file that an import refers to, if there is one."""
        parts = name.split(".") if name else []
        if level:
            directories = [importer.parents[level - 1]]
        else:  # the script may have added any of these to sys.path
            directories = [importer.parent, self.root]
            directories += [path.parent for path in self.paths]
            directories += [up.parent for up in importer.parents if up.name == parts[0]]
        for directory in dict.fromkeys(directories):
            path = directory.joinpath(*parts)
            if parts and is_case_exact(directory, [*parts[:-1], f"{parts[-1]}.py"]):
                return path.with_suffix(".py")
            is_package = is_case_exact(directory, parts) and any(path.glob("*.py"))
            # As in Python, a directory named numpy does not hide the library.
            if is_package and (level or not find_spec(parts[0])):
                return path / "__init__.py"
        return None


def is_case_exact(directory: Path, parts: list[str]) -> bool:
    """Return True if `directory` contains the relative path `parts`, in that case.

    Even on a case-insensitive file system, `import statistics` does not find
    Statistics.py (PEP 235).
    """
    for part in parts:
        try:
            if part not in os.listdir(directory):
                return False
        except OSError:
            return False
        directory /= part
    return True


def list_source_files(directory: Path) -> list[Path]:
    """Return the scripts and notebooks, except hidden files and installed packages."""
    paths = []
    for path in sorted(directory.rglob("*")):
        parts = path.relative_to(directory).parts
        is_ignored = any(map(IGNORED_PATH_PART.fullmatch, parts))
        if path.suffix in SOURCE_SUFFIXES and not is_ignored:
            paths.append(path)
    return paths


class SourceFile:
    """A script or a notebook, and the module that holds its definitions."""

    def __init__(self, loader: Loader, path: Path) -> None:
        self.loader = loader
        self.path = path
        self.is_notebook = path.suffix == ".ipynb"
        self.trees: list[ast.Module] = []
        self.blocks: dict[str, SourceBlock] = {}  # by name; the last one counts
        self.missing_names: dict[str, str] = {}  # why each may be undefined
        self.module = ModuleType(f"{PACKAGE_NAME}.{path.stem}")
        sys.modules[self.module.__name__] = self.module  # where dataclasses look
        own_builtins = {**vars(builtins), "__import__": self.import_module}
        if self.is_notebook:
            own_builtins["display"] = PlottingStub()
            self.missing_names["get_ipython"] = "IPython's commands are not run"
        self.namespace = vars(self.module)
        self.namespace["__builtins__"] = own_builtins
        self.namespace["__getattr__"] = self.get_missing_attribute
        self.namespace[MISSING_NAMES_KEY] = self.missing_names

    # Imports

    def import_module(
        self,
        name: str,
        globals: object = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> object:
        """Replace __import__, so that the submission's files go through the loader."""
        package = name.split(".")[0]
        if package in PLOTTING_PACKAGES and not level:
            return PlottingStub()
        path = self.loader.find_module(name if fromlist else package, level, self.path)
        if path and path != self.path:
            file = self.loader.load_file(path)
            if fromlist and ANY_NAME in fromlist:
                self.missing_names.update(file.missing_names)
            return file.module
        if level:
            raise ImportError(f"there is no module {'.' * level}{name}")
        return builtins.__import__(name, None, None, fromlist or ())

    def get_missing_attribute(self, name: str) -> ModuleType:
        """Return a package's submodule, or raise AttributeError (PEP 562)."""
        if self.path.name == "__init__.py":
            path = self.loader.find_module(name, 1, self.path)
            if path:
                return self.loader.load_file(path).module
        reason = get_missing_reason(self.namespace, name)
        if reason:
            raise MissingAttributeError(name, reason)
        raise AttributeError(f"module {self.path.stem!r} has no attribute {name!r}")

    # Cells. A script is a single cell.

    def run_cells(self) -> None:
        label = self.path.name
        if self.loader.root in self.path.parents:
            label = self.path.relative_to(self.loader.root).as_posix()
        try:
            cells = self.read_cells(label)
        except (SyntaxError, ValueError, LookupError, OSError) as error:
            self.record_parse_failure(label, "", error)
            return
        for location, source in cells.items():
            self.run_cell(location, source)

    def read_cells(self, label: str) -> dict[str, str]:
        if not self.is_notebook:
            return {label: decode_source(self.path.read_bytes())}
        cells = enumerate(notebook.read_code_cells(self.path), start=1)
        return {f"{label}, cell {number}": source for number, source in cells}

    def run_cell(self, location: str, source: str) -> None:
        if self.is_notebook:
            source, skipped_lines = notebook.transform_cell(source)
            for line in skipped_lines:
                self.record_skipped_line(line)
        # Tracebacks and inspect.getsource read the lines from this cache.
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[location] = len(source), None, lines, location
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError) as error:
            self.record_parse_failure(location, source, error)
            return
        self.record_names(location, tree)
        self.run_statements(location, tree.body)

    def record_skipped_line(self, line: str) -> None:
        names = re.findall(r"\w+", line)
        if line.startswith(("%run", "%pylab")):
            names.append(ANY_NAME)
        self.mark_missing(names, f"That name may come from `{line}`, which is not run")

    def record_parse_failure(
        self, location: str, source: str, error: Exception
    ) -> None:
        line_number = getattr(error, "lineno", None) or 1
        line = linecache.getline(location, line_number).strip()
        self.loader.parse_failures.append(
            {
                "problem": f"{type(error).__name__}: {getattr(error, 'msg', error)}",
                "line": f"{location}, line {line_number}: {line}" if line else location,
            }
        )
        names = re.findall(r"\w+|(?<=import )\*", source) or [ANY_NAME]
        reason = f"That name may be defined in {location}, which Python 3 cannot parse"
        self.mark_missing(names, reason)
        for name, text in syntax.find_definition_blocks(source).items():
            self.blocks[name] = SourceBlock(location, text)
            self.delete_names([name])

    def record_names(self, location: str, tree: ast.Module) -> None:
        """Record what the cell defines, including the parts that are not run."""
        self.trees.append(tree)
        self.mark_missing(syntax.list_bound_names(tree), DEFINED_BY_SCRIPT)
        for node in ast.walk(tree):
            if isinstance(node, ast.Global):
                self.mark_missing(node.names, DEFINED_BY_SCRIPT)
        for node in syntax.iter_module_scope(tree):
            if isinstance(node, syntax.DEFINITION_NODES):
                self.blocks[node.name] = SourceBlock(location, ast.unparse(node))

    def mark_missing(self, names: Iterable[str], reason: str) -> None:
        self.missing_names.update(dict.fromkeys(names, reason))

    def delete_names(self, names: Iterable[str]) -> None:
        """Delete values that the submission replaces, so that none is used stale."""
        for name in names:
            self.namespace.pop(name, None)

    # Statements. Each run_ method returns False if an import or a definition failed.

    def run_statements(self, location: str, statements: Iterable[ast.stmt]) -> bool:
        successes = [self.run_statement(location, node) for node in statements]
        return all(successes)

    def run_statement(self, location: str, node: ast.stmt) -> bool:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            return self.run_import(location, node)
        if isinstance(node, ast.If):
            return self.run_if(location, node)
        if isinstance(node, ast.Try):
            return self.run_try(location, node)
        is_decoration = syntax.get_decorated_name(node) in self.blocks
        if isinstance(node, syntax.DEFINITION_NODES) or is_decoration:
            return self.run_definition(location, node)
        if syntax.is_constant_assignment(node):
            self.bind_constant(location, node)
        else:
            self.skip_statement(node)
        return True

    def run_import(self, location: str, node: ast.Import | ast.ImportFrom) -> bool:
        """Import each name separately, so that a missing library affects no other."""
        successes = []
        for alias in node.names:
            single_import = copy(node)
            single_import.names = [alias]
            successes.append(self.run_definition(location, single_import))
        return all(successes)

    def run_if(self, location: str, node: ast.If) -> bool:
        """Run the branch that an import would take, if constants decide it."""
        is_true = None
        if syntax.is_constant(node.test):
            with suppress(Exception):  # it reads a variable of the script
                is_true = bool(eval(ast.unparse(node.test), self.namespace))
        if is_true is None:
            self.skip_statement(node)
            return True
        return self.run_statements(location, node.body if is_true else node.orelse)

    def run_try(self, location: str, node: ast.Try) -> bool:
        if self.run_statements(location, node.body):
            return self.run_statements(location, node.orelse)
        if not node.handlers:
            return False
        return self.run_statements(location, node.handlers[0].body)

    def run_definition(self, location: str, node: ast.stmt) -> bool:
        try:
            self.execute_statement(location, node)
        except (Exception, SystemExit) as error:
            names = syntax.list_bound_names(node)
            cause = f"{type(error).__name__}: {error}"
            self.mark_missing(names, f"Line {node.lineno} of {location} raised {cause}")
            if not isinstance(node, (ast.Import, ast.ImportFrom)):
                self.delete_names(names)
            return False
        return True

    def bind_constant(self, location: str, node: ast.stmt) -> None:
        previous_values = dict(self.namespace)
        try:
            self.execute_statement(location, node)
        except Exception:  # it reads a variable of the script
            self.skip_statement(node)
            return
        for name in syntax.list_bound_names(node):
            if callable(self.namespace.get(name)):
                self.blocks[name] = SourceBlock(location, ast.unparse(node))
            elif name in self.blocks and name in previous_values:
                # A script's `cost = 0` does not withdraw the function of that name.
                self.namespace[name] = previous_values[name]

    def skip_statement(self, node: ast.stmt) -> None:
        for child in syntax.iter_module_scope(node):
            if isinstance(child, syntax.DEFINITION_NODES):
                self.delete_names([child.name])
        # A function stays, although `cost = cost(X, y, theta)` would replace it.
        names = syntax.list_bound_names(node)
        self.delete_names(name for name in names if name not in self.blocks)

    def execute_statement(self, location: str, node: ast.stmt) -> None:
        # Annotations are not evaluated, since they may name a missing library.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), location, "exec", flags, optimize=0)
        exec(code, self.namespace)
