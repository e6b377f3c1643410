"""Queries on the syntax tree of a submission."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import Any

# A constant may be made with these calls. None of them does any I/O.
CONSTANT_CALLS = (
    "float int sqrt finfo Fraction getattr hasattr partial namedtuple TypeVar getLogger"
).split()
NUMPY_MATRIX_NAMES = {"matrix", "mat", "asmatrix"}
DEFINITION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def is_constant(node: ast.AST) -> bool:
    """Return True if evaluating `node` makes no call but those of CONSTANT_CALLS."""
    if isinstance(node, ast.Lambda):
        return True
    if isinstance(node, ast.Call):
        function_name = ast.unparse(node.func).split(".")[-1]
        if function_name not in CONSTANT_CALLS:
            return False
    return all(map(is_constant, ast.iter_child_nodes(node)))


def is_constant_assignment(statement: ast.stmt) -> bool:
    """Return True for a statement such as `RATE = 0.1` or `cost = my_cost`."""
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.AnnAssign):
        targets = [statement.target]
    else:
        return False
    binds_names = all(isinstance(target, (ast.Name, ast.Tuple)) for target in targets)
    return binds_names and is_constant(statement)


def get_decorated_name(statement: ast.stmt) -> str | None:
    """Return "f" for the statement `f = decorator(f)`, and otherwise None."""
    if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Call):
        target = ast.unparse(statement.targets[0])
        if [ast.unparse(argument) for argument in statement.value.args] == [target]:
            return target
    return None


def iter_module_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield `node` and its descendants, except those in a nested scope."""
    yield node
    if not isinstance(node, (*DEFINITION_NODES, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from iter_module_scope(child)


def list_bound_names(tree: ast.AST) -> list[str]:
    r"""Return the global names that `tree` binds. A star import binds "*".

    >>> list_bound_names(ast.parse("import a.b\nfor i in x: y = i"))
    ['a', 'i', 'y']
    """
    names = []
    for node in iter_module_scope(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name.split(".")[0])
        elif isinstance(node, DEFINITION_NODES):
            names.append(node.name)
    return names


def find_definition_blocks(source: str) -> dict[str, str]:
    r"""Return the text of each function and class in source that cannot be parsed.

    >>> find_definition_blocks("def f(:\n    pass\nf()")
    {'f': 'def f(:\n    pass'}
    """
    blocks = re.finditer(r"(?m)^(?:def|class) +(\w+).*(\n([ \t#)].*)?$)*", source)
    return {block[1]: block[0] for block in blocks}


def parse_source(source: str) -> ast.Module:
    """Return the tree of `source`, which is empty if it cannot be parsed."""
    try:
        return ast.parse(dedent(source))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def parse_object(target: Any) -> ast.Module:
    """Return the tree of a class, function or code, which is empty without source."""
    try:
        return parse_source(inspect.getsource(target))
    except (OSError, TypeError):
        return parse_source("")


def has_empty_body(function: object) -> bool:
    """Return True if `function` contains only a docstring, `pass` or `...`."""
    nodes = parse_object(function).body
    if len(nodes) != 1 or not isinstance(nodes[0], ast.FunctionDef):
        return False
    return all(map(is_no_op, nodes[0].body))


def is_no_op(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.Pass)


def detect_input_types(trees: Iterable[ast.AST]) -> list[str]:
    r"""Return "matrix" if the code names np.matrix, and "frame" if it imports pandas.

    >>> detect_input_types([ast.parse("import numpy as np, pandas\nX = np.mat(X)")])
    ['matrix', 'frame']
    """
    nodes = [node for tree in trees for node in ast.walk(tree)]
    imports = [pair for node in nodes for pair in iter_imports(node)]
    numpy_names = {name for package, name in imports if package == "numpy"}
    input_types = []
    if any(is_numpy_matrix(node, numpy_names) for node in nodes):
        input_types.append("matrix")
    if any(package == "pandas" for package, _ in imports):
        input_types.append("frame")
    return input_types


def iter_imports(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Yield the top-level package and the bound name of each import in a statement."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        for alias, name in zip(node.names, list_bound_names(node)):
            module = node.module if isinstance(node, ast.ImportFrom) else alias.name
            yield (module or "").split(".")[0], name


def is_numpy_matrix(node: ast.AST, numpy_names: set[str]) -> bool:
    """Return True if `node` names np.matrix. `numpy_names` are imported from NumPy."""
    if isinstance(node, ast.Attribute) and node.attr in NUMPY_MATRIX_NAMES:
        return ast.unparse(node).split(".")[0] in numpy_names
    if isinstance(node, ast.ImportFrom) and node.module == "numpy":
        return any(alias.name in NUMPY_MATRIX_NAMES for alias in node.names)
    # After a star import only a call counts, since `matrix` is a common variable.
    if isinstance(node, ast.Call) and "*" in numpy_names:
        return ast.unparse(node.func) in NUMPY_MATRIX_NAMES
    return False
