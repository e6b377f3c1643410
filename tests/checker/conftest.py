from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from textwrap import dedent

import pytest


@pytest.fixture
def write_file(tmp_path):
    """Write pieces of source as one file of a submission, and return its path."""

    def write_pieces(*pieces, name="mine.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(map(dedent, pieces)), encoding="utf-8")
        return path

    return write_pieces


@pytest.fixture
def load_module(write_file):
    """Import pieces of source as a module, which is checked without a subprocess."""
    module_numbers = count()

    def import_pieces(*pieces):
        path = write_file(*pieces, name=f"{next(module_numbers)}/mine.py")
        spec = spec_from_file_location("mine", path)
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return import_pieces
