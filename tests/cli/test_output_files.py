"""--save and --plot replace only writable files of their own type, by any path."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import pytest

from .helpers import CSV, PROJECT_ROOT, THETA

UNRESOLVABLE_PATHS = ["t.csv/", "t.csv/.", "t.csv//", "out/../t.csv", "t.csv/../t.csv"]
NOBODY_UID = 65534
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs symlinks or /dev")


def read_directory(path):
    return {file.name: file.read_bytes() for file in Path(path).iterdir()}


@contextmanager
def drop_root_privileges():
    """Run as an ordinary user, since root may write to any file."""
    is_root = os.name == "posix" and os.geteuid() == 0
    if is_root:
        for path in [Path(), *Path().rglob("*")]:
            os.chown(path, NOBODY_UID, -1)
        os.seteuid(NOBODY_UID)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.parametrize(
    ("options", "filename"),
    [("--save out/m.json", "m.json"), ("--plot out", "residuals.svg")],
)
def test_read_only_file_is_not_replaced(cli, monkeypatch, options, filename):
    # Only its owner can enter pytest's temporary directory.
    with tempfile.TemporaryDirectory() as directory, monkeypatch.context() as context:
        context.chdir(directory)
        cli.fit(CSV, "--features area --save out/m.json --plot out")
        expected = read_directory("out")
        path = Path("out", filename)
        path.chmod(0o444)
        with drop_root_privileges():
            with suppress(PermissionError), path.open("a"):
                pytest.skip("this user may write to any file, as root may under Wine")
            error = cli.get_error(CSV, f"fit t.csv {options}")
            assert filename in error and "Permission denied" in error
            assert read_directory("out") == expected
            path.chmod(0o644)
            cli.fit(CSV, options)
            assert read_directory("out") != expected


@pytest.mark.parametrize("path", ["t.csv", "./t.csv", ".", *UNRESOLVABLE_PATHS])
@pytest.mark.parametrize("options", ["", "--plot out"])
def test_save_does_not_replace_input(cli, path, options):
    cli.get_error(CSV, f"fit t.csv {options} --save '{path}'")
    assert Path("t.csv").read_bytes() == CSV.encode()


@pytest.mark.parametrize(
    "contents", [b"a,b\n1,2\n", b'{"format": 2}', b"\0\1"], ids=len
)
def test_save_does_not_replace_other_file(cli, contents):
    Path("other").write_bytes(contents)
    assert "is not a saved model" in cli.get_error(CSV, "fit t.csv --save other")
    assert Path("other").read_bytes() == contents


def test_save_to_absent_directory_is_error(cli):
    assert "absent/m.json: " in cli.get_error(CSV, "fit t.csv --save absent/m.json")


@posix_only
@pytest.mark.parametrize("link_target", ["t.csv", *UNRESOLVABLE_PATHS])
def test_save_does_not_replace_input_through_symlink(cli, link_target):
    os.symlink(link_target, "m.json")
    cli.get_error(CSV, "fit t.csv --save m.json")
    assert Path("t.csv").read_bytes() == CSV.encode()


@posix_only
def test_save_preserves_symlink(cli):
    cli.fit(CSV, "--features 1 --save real.json")
    os.symlink("real.json", "m.json")
    cli.fit(CSV, "--save m.json")
    assert json.loads(Path("real.json").read_bytes())["theta"] == THETA


@posix_only
def test_save_does_not_replace_redirected_stream(tmp_path):
    path = tmp_path / "d.csv"
    path.write_bytes(CSV.encode())

    def run_fit(*arguments, **streams):
        command = [sys.executable, "-m", "pure_lr", "fit", *arguments]
        return subprocess.run(command, cwd=PROJECT_ROOT, **streams)

    with path.open("rb") as stdin:
        assert run_fit("-", "--save", path, stdin=stdin).returncode == 1
    with path.open("ab") as stdout:
        assert run_fit(path, "--save", "/dev/stdout", stdout=stdout).returncode == 1
    assert path.read_bytes() == CSV.encode()
    piped = run_fit(path, "--save", "/dev/stdout", stdout=subprocess.PIPE, text=True)
    assert json.JSONDecoder().raw_decode(piped.stdout)[0]["theta"] == THETA


def test_save_is_atomic_and_preserves_mode(cli):
    path = Path("m.json")
    path.touch(0o600)
    mode = path.stat().st_mode
    cli.fit(CSV, "--features 1 --save m.json")
    assert path.stat().st_mode == mode

    expected = read_directory(".")
    with patch("os.fsync", side_effect=OSError(28, "No space left on device")):
        error = cli.get_error(CSV, "fit t.csv --save m.json")
    assert error == "pure-lr: m.json: No space left on device"
    assert read_directory(".") == expected


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("fit", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
        ("residuals", '<svg xmlns="http://www.w3.org/2000/svg" width="9">{}</svg>'),
        ("cost", '<?xml version="1.0"?><!-- edited -->{}'),
        ("contours", "<svg/>"),
    ],
)
def test_plot_replaces_only_signed_pictures(cli, name, template):
    options = "--solver both --plot out --features"
    cli.fit(CSV, f"{options} area")
    cli.fit(CSV, f"{options} area")
    path = Path("out", f"{name}.svg")
    path.write_text(template.format(path.read_text("utf-8")), "utf-8")
    expected = read_directory("out")

    assert f"would replace {path}" in cli.get_error(CSV, f"fit t.csv {options} age")
    assert read_directory("out") == expected


def test_plot_omits_contours_if_feature_is_constant_as_float(cli):
    text = "t,y\n" + "".join(f"{17 * 10**17 + i},{i * i}\n" for i in range(5))
    cli.fit(text, "--solver both --plot out")
    assert sorted(os.listdir("out")) == ["cost.svg", "fit.svg", "residuals.svg"]
