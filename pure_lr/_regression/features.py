"""Matching the columns of X to a model's features, by name or by position."""

from .._utils.conversion import convert_to_list
from .._utils.frames import Frame, convert_to_frame
from .._utils.typing import DataLike, Names, Powers
from ..errors import ShapeError
from .terms import Terms, build_terms


def validate_training_features(
    X: DataLike, powers: Powers, intercept: bool, names: Names
) -> "tuple[Frame, Terms]":
    """Return X as a Frame, and the terms that the options define on it.

    `names` select a table's columns if it has them all, and otherwise rename them.
    """
    new_names = None if names is None else convert_to_list("names", names)
    frame = convert_to_frame("X", X, [new_names])
    feature_count = frame.column_count
    if not frame.column_labels:
        return frame, build_terms(feature_count, powers, intercept, new_names, None)
    from . import column_names  # see loader.py

    old_names = column_names.get_column_names(frame)
    if new_names and old_names and new_names != old_names:
        terms = build_terms(feature_count, powers, intercept, new_names, old_names)
        column_names.check_renaming(old_names, new_names)
        return frame, terms
    names = old_names or new_names
    dropped = column_names.find_unselected_indicators(frame)
    return frame, build_terms(feature_count, powers, intercept, names, None, dropped)


def validate_new_features(X: DataLike, terms: Terms) -> Frame:
    """Return X as a Frame of the features of `terms`. Named columns match by name."""
    frame = convert_to_frame("X", X, (terms.names, terms.aliases))
    if frame.column_labels:
        from . import column_names  # see loader.py

        column_names.check_column_names(frame, terms)
        column_names.check_no_unseen_level(frame, terms)
    expected = terms.feature_count
    if frame.column_count != expected:
        problem = f"has {frame.column_count} column(s), but the model needs {expected}"
        if frame.is_1d and frame.row_count == expected:
            problem += "; write one example as one row, [[...]]"
        elif terms.intercept and frame.column_count == expected + 1:
            problem += "; the column of ones is added for you"
        raise ShapeError("X", problem)
    return frame
