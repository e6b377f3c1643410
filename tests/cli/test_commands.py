"""The command line as a process: streams, exit statuses, memory and packaging."""

import errno
import io
import os
import shutil
import subprocess
import sys
import zipapp

import pytest

from pure_lr.cli import main

from .helpers import CSV, PROJECT_ROOT, THETA

COMMAND = [sys.executable, "-m", "pure_lr"]


class ClosedPipe(io.StringIO):
    def __init__(self, error_number):
        super().__init__()
        self.error_number = error_number

    def write(self, text):
        raise OSError(self.error_number, os.strerror(self.error_number))


@pytest.mark.parametrize("error_number", [errno.EPIPE, errno.EINVAL])
@pytest.mark.parametrize("arguments", ["", "fit t.csv", "predict m.json t.csv"])
def test_closed_pipe_prints_nothing(cli, monkeypatch, error_number, arguments):
    """Windows reports a closed pipe as EINVAL."""
    cli.fit(CSV, "--save m.json")
    monkeypatch.setattr(sys, "stdout", ClosedPipe(error_number))
    assert cli.run(CSV, arguments) == (1, "", "")


@pytest.mark.parametrize("error_number", [errno.EPIPE, errno.EINVAL])
def test_closed_pipe_keeps_exit_status_of_check(cli, monkeypatch, error_number):
    monkeypatch.setattr(sys, "stdout", ClosedPipe(error_number))
    assert cli.run(CSV, "check absent.py") == (2, "", "")


def test_closed_pipe_prints_nothing_at_exit():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "fit", "-"], cwd=PROJECT_ROOT, **pipes) as process:
        process.stdout.close()
        process.stdin.write(CSV.encode())
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1


def test_invalid_path_is_not_closed_pipe(monkeypatch, capsys):
    def open_invalid_path(path, mode):
        raise OSError(errno.EINVAL, "Invalid argument", path)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.open", open_invalid_path)
        assert main(["fit", "a?.csv"]) == 1
    assert capsys.readouterr().err == "pure-lr: a?.csv: Invalid argument\n"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_is_shown_on_terminal():
    """The input is withheld until the status line appears."""
    controller, terminal = os.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": terminal}
    command = [*COMMAND, "fit", "-"]
    with subprocess.Popen(command, cwd=PROJECT_ROOT, text=True, **streams) as process:
        os.close(terminal)
        status_line = os.read(controller, 100)
        output, _ = process.communicate(CSV)
    os.close(controller)
    assert b"reading the file" in status_line and output.startswith("5 rows")


def test_zipapp_runs_without_site_packages(tmp_path):
    shutil.copytree(
        PROJECT_ROOT / "pure_lr",
        tmp_path / "app/pure_lr",
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copyfile,  # copy2 calls CopyFile2, which Wine 8 lacks
    )
    zipapp.create_archive(tmp_path / "app", main="pure_lr.__main__:main")

    def run_archive(*arguments):
        return subprocess.run(
            [sys.executable, "-S", "app.pyz", *arguments],
            input=CSV,
            text=True,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "ascii"},
        )

    demo = run_archive().stdout
    assert "They agree to within" in demo and "$320,411" in demo
    assert f"price = {THETA[0]:.10g} + " in run_archive("fit", "-").stdout
    assert run_archive("fit", "absent.csv").returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_small_file_fits_in_256_mb():
    script = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28));"
        "from pure_lr.cli import main; main(['fit', '-'])"
    )
    command = [sys.executable, "-c", script]
    output = subprocess.check_output(command, input=CSV, text=True, cwd=PROJECT_ROOT)
    assert "5 rows" in output
