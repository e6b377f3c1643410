"""The saved model: `Model.to_dict` as JSON, with the schema in the key "source"."""

from __future__ import annotations

import json
from typing import TypeVar

from .. import Model
from .errors import InputError
from .reader.source import read_text
from .schema import INDEX_POSITION, FileLayout, TrainingSchema, Variable

T = TypeVar("T")


def serialize_model(model: Model, variables: list[Variable], layout: FileLayout) -> str:
    """Return the file's text. `variables` are the features and then the target."""
    source = {
        "header": layout.has_header,
        "names": layout.names,
        "delimiter": layout.delimiter,
        "decimal": layout.decimal,
        "width": layout.data_column_count,
        "features": layout.feature_positions,
        "target": layout.target_position,
        "levels_are_text": True,
        "columns": [
            {"name": variable.name, "parts": variable.parts, "levels": variable.levels}
            for variable in variables
        ],
    }
    return json.dumps({**model.to_dict(), "source": source}, indent=1) + "\n"


def load_model(path: str) -> tuple[Model, TrainingSchema]:
    """Return a model that any release saved, from the command line or from Python."""
    try:
        document = json.loads(read_text(path, "utf-8"))
    except (ValueError, RecursionError):
        problem = f"{path} is damaged, or is not a saved model: it is not JSON"
        raise InputError(problem) from None
    model = Model.from_dict(document)
    if document.get("source") is None:
        *features, target = _infer_variables(model, None)
        return model, TrainingSchema(features, target, None)
    try:
        return model, _deserialize_schema(
            _validate_type(document["source"], dict), model
        )
    except (KeyError, ValueError):
        problem = f'{path} is damaged: its "source" does not describe its columns'
        raise InputError(problem) from None


def _deserialize_schema(source: dict[str, object], model: Model) -> TrainingSchema:
    layout = _deserialize_layout(source)
    if "columns" in source:
        columns = _validate_list(source["columns"], dict)
        *features, target = map(_deserialize_variable, columns)
    else:
        *features, target = _infer_variables(model, layout)
    _require_valid(len(features) == len(layout.feature_positions))
    _require_valid(sum(each.encoded_width for each in features) == len(model.powers))
    levels_are_text = _validate_type(source.get("levels_are_text", False), bool)
    return TrainingSchema(features, target, layout, levels_are_text)


def _deserialize_layout(source: dict[str, object]) -> FileLayout:
    """Return the layout. Format 1 has neither "names" nor "delimiter"."""
    layout = FileLayout(
        has_header=_validate_type(source["header"], bool),
        names=_validate_list(source.get("names", []), str),
        delimiter=_validate_optional_text(source.get("delimiter")),
        decimal=_validate_optional_text(source["decimal"]),
        data_column_count=_validate_type(source["width"], int),
        feature_positions=_validate_list(source["features"], int),
        target_position=_validate_type(source["target"], int),
    )
    positions = [*layout.feature_positions, layout.target_position]
    positions = [position for position in positions if position != INDEX_POSITION]
    _require_valid(all(0 <= each < layout.data_column_count for each in positions))
    _require_valid(len(set(positions)) == len(positions))
    _require_valid(layout.decimal in (".", ",", None))
    _require_valid(layout.delimiter is None or len(layout.delimiter) == 1)
    return layout


def _deserialize_variable(column: dict[str, object]) -> Variable:
    levels = None
    if column["levels"] is not None:
        levels = _validate_list(column["levels"], str)
        _require_valid(len(set(levels)) == len(levels) > 1)
    name = _validate_type(column["name"], str)
    return Variable(name, _validate_list(column["parts"], str), levels)


def _infer_variables(model: Model, layout: FileLayout | None) -> list[Variable]:
    """Return a numeric variable for each feature of `model`, and for the target."""
    feature_names = model.names or [""] * len(model.powers)
    target_name = ""
    if layout is not None and layout.target_position != INDEX_POSITION:
        data_names = [name for name in layout.names if name]
        if len(data_names) == layout.data_column_count:
            target_name = data_names[layout.target_position]
    names = [*feature_names, target_name]
    return [Variable(name, [name] if name else [], None) for name in names]


def _require_valid(condition: bool) -> None:
    if not condition:
        raise ValueError


def _validate_type(value: object, expected_type: type[T]) -> T:
    if not isinstance(value, expected_type):
        raise ValueError
    return value


def _validate_list(value: object, item_type: type[T]) -> list[T]:
    return [_validate_type(item, item_type) for item in _validate_type(value, list)]


def _validate_optional_text(value: object) -> str | None:
    if value is None:
        return None
    return _validate_type(value, str)
