"""The rules for the names of a labelled X's columns."""

from .._utils.frames import Frame
from .._utils.validation import check_labels
from ..errors import ShapeError
from .terms import Terms

# one_hot names each indicator column "(category is level)".
LEVEL_SEPARATOR = " is "


def get_column_names(frame: Frame) -> "list[str] | None":
    """Return the column labels as strings, or None if they are absent or 0, 1, 2, …"""
    labels = frame.column_labels
    if labels == list(range(len(labels))):
        return None
    return [str(label) for label in labels]


def check_renaming(old_names: "list[str]", new_names: "list[str]") -> None:
    """Raise if a column would get the name of another column.

    With names=["area", "rooms"], the columns "rooms" and "Area" would be swapped.
    """
    old_folded = [name.strip().lower() for name in old_names]
    new_folded = [name.strip().lower() for name in new_names]
    if _has_moved_name(old_names, new_names) or _has_moved_name(old_folded, new_folded):
        check_labels("X", old_names, "names", new_names)


def _has_moved_name(old_names: "list[str]", new_names: "list[str]") -> bool:
    """Return True if an old name is among the new ones, but at another index."""
    new_set = set(new_names)
    return any(old != new and old in new_set for old, new in zip(old_names, new_names))


def check_column_names(frame: Frame, terms: Terms) -> None:
    """Raise if the labels of new columns contradict those of the training columns."""
    actual = [str(label) for label in frame.column_labels]
    if actual == terms.aliases:
        return
    # Unnamed features count as 0, 1, 2, …, which only other numbers contradict.
    model_names = terms.names or terms.aliases
    expected = model_names or [str(j) for j in range(terms.feature_count)]
    are_both_named = model_names and get_column_names(frame)
    are_both_numbered = "".join(actual + expected).isdigit()
    if are_both_named or are_both_numbered:
        check_labels("X", actual, "the model's columns", expected)


def check_no_unseen_level(frame: Frame, terms: Terms) -> None:
    """Raise for an unseen level, which would be predicted as the reference level."""
    for name in find_unselected_indicators(frame):
        if name not in terms.dropped_indicators:
            problem = f"has the column {name!r}, for a level that the model lacks"
            hint = "; pass the training levels to one_hot, or drop that column"
            raise ShapeError("X", problem, hint)


def find_unselected_indicators(frame: Frame) -> "list[str]":
    """Return the unselected indicator columns of the categories that were selected."""
    if not frame.unselected_names:
        return []
    categories = {_get_category(str(label)) for label in frame.column_labels}
    categories.discard(None)
    return [
        name for name in frame.unselected_names if _get_category(name) in categories
    ]


def _get_category(name: str) -> "str | None":
    """Return the category in the name of an indicator column, or None for any other."""
    if name.startswith("(") and name.endswith(")") and LEVEL_SEPARATOR in name:
        return name[1:].split(LEVEL_SEPARATOR)[0]
    return None
