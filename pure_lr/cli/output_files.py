"""Write the files of `fit`. Each may replace only an empty file or one of its own type.

The type is decided from the contents, since many paths can refer to one file.
"""

from __future__ import annotations

import os
import stat
from collections.abc import Sequence

from ..pictures import (
    Picture,
    plot_contours,
    plot_fit,
    plot_history,
    plot_residuals,
    save_text,
)
from ..pictures.files import check_writable
from ..pictures.svg import SIGNATURE
from .design import Design
from .errors import InputError
from .model_file import load_model
from .options import DescentOptions
from .solvers import Solution


def check_model_path(path: str) -> None:
    """Raise if `path` has contents other than a saved model, or is write-protected."""
    if _has_contents(path) and not _is_model_file(path):
        problem = f"--save would replace {path}, which is not a saved model"
        raise InputError(problem, "choose another name")
    check_writable(path)


def save_model(path: str, text: str) -> None:
    """Write a serialized model."""
    check_model_path(path)  # creating the --plot directory can change what it refers to
    save_text(path, text)


def plot_solution(
    solution: Solution,
    design: Design,
    y: Sequence[float],
    target_name: str,
    descent_options: DescentOptions,
) -> dict[str, Picture]:
    """Return the pictures of a fit, by file name."""
    model = solution.summary.model
    pictures = {
        "fit.svg": plot_fit(model, design.X, y, target=target_name),
        "residuals.svg": plot_residuals(model, design.X, y, target=target_name),
    }
    if solution.descent is None:
        return pictures

    pictures["cost.svg"] = plot_history(solution.descent)
    x, *_ = design.X.values()
    # Nanoseconds since 1970 may differ as ints, and be equal as floats.
    if len(model.slopes) == 1 and float(min(x)) < float(max(x)):
        pictures["contours.svg"] = plot_contours(
            design.X,
            y,
            powers=model.powers[0],
            ridge=model.ridge,
            intercept=model.intercept,
            **descent_options._asdict(),
        )
    return pictures


def save_pictures(output_directory: str, pictures: dict[str, Picture]) -> list[str]:
    """Check every path, then write the pictures, and return their paths."""
    os.makedirs(output_directory, exist_ok=True)
    paths = [os.path.join(output_directory, name) for name in pictures]
    for path in paths:
        if _has_contents(path) and not _is_picture_file(path):
            problem = f"--plot would replace {path}, which pure_lr did not write"
            raise InputError(problem, "choose another directory", "delete that file")
        check_writable(path)
    for path, picture in zip(paths, pictures.values()):
        picture.save(path)
    return paths


def _has_contents(path: str) -> bool:
    """Return False for a path that is absent, a pipe, a terminal or an empty file."""
    if not os.path.exists(path):
        return False
    status = os.stat(path)
    if stat.S_ISFIFO(status.st_mode) or stat.S_ISCHR(status.st_mode):
        return False
    return status.st_size > 0 or not stat.S_ISREG(status.st_mode)


def _is_model_file(path: str) -> bool:
    try:
        load_model(os.path.join(os.curdir, path))  # so that "-" is not standard input
    except ValueError:
        return False
    return True


def _is_picture_file(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE.encode()
