import pytest

from .helpers import CliRunner


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Return a `CliRunner` whose working directory is empty."""
    monkeypatch.chdir(tmp_path)
    return CliRunner(capsys)
