"""pure-lr check: its output, its exit status, and its subprocesses."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pure_lr
from pure_lr.checker import check, main

from .submissions import COST, DESCENT, DOT, patch_source

slow = pytest.mark.slow
PACKAGE_DIRECTORY = Path(pure_lr.__file__).parent
MAIN = "import sys; from pure_lr.checker import main; sys.exit(main(sys.argv[1:]))"
BLOCKING_COST = "import threading\ndef cost(X, y, theta): threading.Event().wait(600)"
MSE_COST = patch_source(COST, "2 * len", "len")


@pytest.fixture
def run_main(capsys, tmp_path, monkeypatch):
    """Run the command in tmp_path, and return its exit status and its output."""
    monkeypatch.chdir(tmp_path)

    def run_with_arguments(*arguments):
        status = main(list(map(str, arguments)))
        return status, capsys.readouterr().out

    return run_with_arguments


def run_python(*arguments, cwd=PACKAGE_DIRECTORY.parent, **environment):
    """Run Python with an ASCII console. UTF-8 decodes that too."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "ascii", **environment},
        capture_output=True,
        encoding="utf-8",
    )


def test_main_prints_report_and_returns_1_for_fault(run_main, write_file):
    write_file("def dot(u, v): return 0")
    assert run_main("mine.py") == (1, f"{check('mine.py')}\n")


@slow
def test_json_has_documented_keys_and_every_kind(run_main, write_file):
    _, output = run_main(write_file(MSE_COST, "def plot(): pass"), "--json")
    (report,) = json.loads(output)
    keys = "submission outcome error reason unmet unparsed functions not_judged"
    assert list(report) == keys.split()
    assert len(report["functions"]) == 19
    assert report["not_judged"] == ["plot"]
    (cost,) = [function for function in report["functions"] if function["name"]]
    assert list(cost) == "kind name place verdict convention note fault adapter".split()
    assert list(cost["fault"]) == "type problem mistake call returned expected".split()


@slow
def test_main_returns_2_if_partly_checked(run_main, write_file):
    status, output = run_main(write_file(DOT, "def cost(p, q, r): return 1"), "--json")
    assert (status, json.loads(output)[0]["outcome"]) == (2, "partly checked")


@slow
def test_main_returns_1_for_unmet_requirement(run_main, write_file):
    write_file(DOT)
    assert run_main("mine.py", "--require", "dot")[0] == 0
    status, output = run_main("mine.py", "--require", "dot,cost")
    assert status == 1
    assert "Required, and not right: cost." in output


@pytest.mark.parametrize(
    ("option", "value", "term"),
    [("--require", "costs", "choose from dot"), ("--timeout", "0", "above 0")],
)
def test_main_rejects_invalid_option(run_main, capsys, option, value, term):
    with pytest.raises(SystemExit):
        run_main("mine.py", option, value)
    assert term in capsys.readouterr().err


# Several submissions


@slow
def test_csv_has_row_per_submission_and_column_per_kind(run_main, write_file):
    write_file(COST, patch_source(DESCENT, "t - alpha", "t + alpha"), name="ann, b.py")
    write_file(DOT, name="bob.py")
    status, output = run_main("ann, b.py", "bob.py", "--csv")
    ann, bob = csv.DictReader(io.StringIO(output))
    assert (status, len(ann), ann["submission"]) == (1, 21, "ann, b.py")
    assert (ann["cost"], ann["gradient_descent"]) == ("right", "wrong")
    assert (bob["dot"], bob["cost"]) == ("right", "not written")
    assert bob["outcome"] == "passed"


@slow
def test_csv_keeps_names_as_text(run_main):
    names = ["=1+1.py", "+1.py", "-1 .py", "@A1.py", "\t1.py", "\r=1.py", " =1", "007"]
    _, output = run_main("--csv", *names)
    rows = list(csv.reader(io.StringIO(output, newline="")))
    assert [row[0] for row in rows[1:]] == [f"'{name}" for name in names]


def test_csv_is_utf8_in_any_locale(write_file):
    path = write_file(DOT, name="Łukasz.py")
    result = run_python("-c", MAIN, path, "--csv", PYTHONIOENCODING="cp1252")
    assert "Łukasz.py,right," in result.stdout


@slow
@pytest.mark.parametrize("directory", ["class", "class [2]"])
def test_wildcard_gives_table_with_notes(run_main, write_file, directory):
    write_file(COST, name=f"{directory}/ann.py")
    write_file(MSE_COST, name=f"{directory}/bob/ex1/cost.py")
    lines = run_main(os.path.join(directory, "*"))[1].splitlines()
    rows = [line.split()[-2:] for line in lines[:3]]
    assert rows == [["cost", "outcome"], ["right", "passed"], ["WRONG", "fault"]]
    assert "bob: computeCost: The 1/2 is lost" in lines[-1]


def test_wildcard_is_expanded(run_main, write_file):
    paths = [write_file("", name=f"class/{name}.py") for name in ("ann", "bob")]
    pattern = str(paths[0].with_name("*"))
    _, output = run_main(pattern, "--json", "--timeout", 0.001)
    assert [Path(report["submission"]) for report in json.loads(output)] == paths


@slow
def test_reason_explains_nothing_checked(run_main, write_file):
    terms = {
        write_file("def helper(): pass", name="a.py").name: "recognises",
        write_file("x = = 1", name="b.py").name: "cannot parse",
        write_file("def cost(X, y, theta): pass", name="c.py").name: "written yet",
        write_file("def cost(h): return h", name="d.py").name: "could be judged",
        write_file("", name="e.txt").name: "not a .py file",
        "absent.py": "no such file",
        "absent:Name": "cannot be imported",
        "math:pi": "not a function",
    }
    status, output = run_main(*terms, "--json")
    assert status == 2
    for report, term in zip(json.loads(output), terms.values()):
        assert report["outcome"] == "nothing checked"
        assert term in report["reason"]


# Subprocesses


@slow
def test_timeout_is_not_checked_and_exit_is_fault(run_main, write_file):
    paths = [
        write_file(DOT, BLOCKING_COST, name="blocks.py"),
        write_file("import os\ndef cost(X, y, theta): os._exit(0)", name="exits.py"),
        write_file(COST),
    ]
    options = ["--json", "--timeout", 10, "--jobs", 1, "--require", "cost"]
    blocked, exited, correct = json.loads(run_main(*paths, *options)[1])
    assert (blocked["outcome"], blocked["unmet"]) == ("partly checked", [])
    assert "time limit of 10 s" in blocked["error"]
    verdicts = [each["verdict"] for each in blocked["functions"] if each["name"]]
    assert verdicts == ["right", "not checked"]
    assert (exited["outcome"], correct["outcome"]) == ("fault", "passed")


def test_timeout_before_loading_is_not_checked(run_main, write_file):
    options = ["--timeout", 0.001, "--require", "all", "--csv"]
    status, output = run_main(write_file(DOT), *options)
    (row,) = csv.DictReader(io.StringIO(output))
    assert (status, row["dot"], row["outcome"]) == (2, "not checked", "nothing checked")


@slow
def test_import_name_finds_module_in_current_directory(run_main, write_file):
    write_file(
        "from pure_lr.textbook import normal_equation as solver", name="mylib.py"
    )
    assert run_main("mylib:solver")[0] == 0
    assert run_main("mylib:solver", "--strict")[0] == 1


@slow
def test_failed_cleanup_keeps_report(run_main, write_file, tmp_path, monkeypatch):
    def raise_file_in_use(*arguments, **keywords):
        raise PermissionError("the file is being used by another process")

    write_file(DOT)
    with monkeypatch.context() as windows:
        windows.setattr("tempfile.tempdir", str(tmp_path))
        windows.setattr(os, "unlink", raise_file_in_use)
        status, output = run_main("mine.py")
    assert status == 0
    assert "1 right" in output


@slow
def test_report_is_escaped_on_ascii_console(write_file):
    result = run_python("-c", MAIN, write_file("def dot(u, v):\n    return θ"))
    assert result.returncode == 1
    assert "line 2: return \\u03b8" in result.stdout


@slow
def test_optimized_python_hides_no_fault(write_file):
    path = write_file(patch_source(DOT, "a * b", "round(a * b, 12)"))
    assert run_python("-c", MAIN, path, PYTHONOPTIMIZE="1").returncode == 1


@slow
@pytest.mark.parametrize("is_archive", [False, True])
def test_main_runs_from_copy_of_package(write_file, tmp_path, is_archive):
    location = shutil.copytree(PACKAGE_DIRECTORY, tmp_path / "copy/pure_lr").parent
    if is_archive:
        location = shutil.make_archive(str(tmp_path / "wheel"), "zip", location)
    write_file("raise SystemExit", name="course/tests/__init__.py")
    write_file(DOT, name="course/mine.py")
    source = f"import sys; sys.path.insert(0, {str(location)!r}); {MAIN}"
    result = run_python("-c", source, "mine.py", cwd=tmp_path / "course")
    assert result.returncode == 0
    assert "1 right" in result.stdout


def test_main_without_hypothesis_says_what_to_install():
    result = run_python("-S", "-c", MAIN, "mine.py", PYTHONPATH="")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert 'pip install ".[check]"' in line


@slow
def test_check_creates_no_file(tmp_path):
    source = "import pure_lr.checker as c, pure_lr; assert c.check(pure_lr.dot)"
    search_path = str(PACKAGE_DIRECTORY.parent)
    assert (
        run_python("-c", source, cwd=tmp_path, PYTHONPATH=search_path).returncode == 0
    )
    assert list(tmp_path.iterdir()) == []


def test_importing_pure_lr_does_not_load_checker():
    modules = run_python(
        "-c", "import sys, pure_lr; print(*sys.modules)"
    ).stdout.split()
    assert "pure_lr" in modules
    assert not {"pure_lr.checker", "pure_lr.testing", "hypothesis"} & set(modules)
