"""Every example in the manual prints what is shown, and every link has a target.

To regenerate the pictures, set PURE_LR_REDRAW=1.
"""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pure_lr
from pure_lr import inference, pictures, testing

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# tests/cli runs the commands on the first of these. The others have no examples.
PAGES_WITHOUT_DOCTESTS = [
    "command-line.md",
    "changelog.md",
    "source.md",
    "speed.md",
]
DASK_HEADING = "## Many machines"  # the one section that needs another library
COURSE_HEADING = "## With the course's data"  # and the one that needs reference data


def read_text(path):
    return path.read_text(encoding="utf-8")


def run_doctests(page, text):
    """Return the counts of failed and of attempted examples."""
    text = text.replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.DocTestRunner(optionflags=flags).run(examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page_examples_pass(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = read_text(page).split(DASK_HEADING)[0].split(COURSE_HEADING)[0]
    results = run_doctests(page, text)
    assert results.failed == 0
    assert (results.attempted == 0) == (page.name in PAGES_WITHOUT_DOCTESTS)
    if "PURE_LR_REDRAW" in os.environ:
        for picture in tmp_path.glob("*.svg"):
            shutil.copy(picture, ROOT / "docs/pictures")


@pytest.mark.data
def test_exercise_matches_course_values(reference_data, monkeypatch):
    monkeypatch.chdir(reference_data / "course")
    page = ROOT / "docs/exercise-1.md"
    assert COURSE_HEADING in read_text(page)
    assert run_doctests(page, read_text(page)).failed == 0


@pytest.mark.extras
def test_dask_example_is_independent_of_partitions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs/streams.md"
    assert DASK_HEADING in read_text(page)
    assert run_doctests(page, read_text(page)).failed == 0


@pytest.mark.skipif(os.name == "nt", reason="the recipe is for a POSIX shell")
def test_zipapp_recipe_runs_and_reports_exit_status(tmp_path):
    section = read_text(ROOT / "docs/runtimes.md").split("## One file")[1]
    build, use = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[:2]

    def run_shell(script):
        script = script.replace("python3", f"'{sys.executable}' -S")
        command = ["sh", "-ec", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    shutil.copytree(ROOT / "pure_lr", tmp_path / "pure_lr")
    assert run_shell(build + "rm -r app pure_lr").returncode == 0
    output = run_shell(use).stdout
    assert pure_lr.__version__ in output and " 0 failed" in output
    fit = run_shell(r"printf '1,3\n2,5\n4,9\n' | python3 pure_lr.pyz fit -")
    assert "y = 1 + 2" in fit.stdout
    assert run_shell("python3 pure_lr.pyz fit absent.csv").returncode != 0


def get_anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", read_text(page))
    return [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page_links_resolve(page):
    """A link such as [`cost`](textbook.py) must also name a definition in that file."""
    links = re.findall(r"\[([^][]*)\]\(([^)#:]*)(?:#([^)]+))?\)", read_text(page))
    for label, name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in get_anchors(target)
        if name.endswith(".py") and re.fullmatch(r"`\w+`", label):
            assert re.search(rf"(def|class) {label.strip('`')}\b", read_text(target))


def parse_functions(source):
    nodes = ast.parse(source).body
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


@pytest.mark.parametrize("page", ["week-1.md", "week-2.md", "why-safeguards.md"])
def test_lesson_code_matches_textbook(page):
    """A lesson omits only annotations, comments, shape checks and sumprod."""
    textbook = parse_functions(read_text(ROOT / "pure_lr/textbook.py"))
    text = read_text(ROOT / "docs" / page)
    lesson = parse_functions(
        "".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    )
    assert lesson
    for name, actual in lesson.items():
        expected = textbook[name]
        assert [a.arg for a in actual.args.args] == [a.arg for a in expected.args.args]
        statements = [ast.unparse(node) for node in expected.body[1:]]
        statements = [s for s in statements if not re.search("check_same|sumprod", s)]
        assert [ast.unparse(node) for node in actual.body] == statements


def test_api_page_lists_every_public_name():
    x, y = [1, 2, 4], [1, 3, 2]
    result = inference.infer(pure_lr.normal_equation(x, y), x, y)
    names = pure_lr.__all__ + inference.__all__ + pictures.__all__ + testing.__all__
    for value in (result, result.summary, result.summary.model, pure_lr.RunningFit()):
        names += [name for name in dir(value) if not name.startswith("_")]
    page = read_text(ROOT / "docs/api.md")
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page)] == []
