"""Scenarios and sheets back into plain data and TOML. Defaults are left out."""

from typing import Any

import tomlkit

from hacktable import games
from hacktable.core.values import Value
from hacktable.library.scenarios import FORMAT
from hacktable.library.shapes import Shape, shape_of

_INLINE = ("skills", "stunts", "facts", "wounds", "prizes")


def to_data(value: Value) -> dict[str, Any]:
    """The keys of a file that would be read as this value."""
    data: dict[str, Any] = _plain(shape_of(type(value)), value)
    if isinstance(value, games.Scenario):
        return {"format": FORMAT, "rules": games.rules_of(value), **data}
    return data


def _plain(shape: Shape, value: Any) -> Any:
    if shape.kind == "record":
        return {
            name: _plain(key.shape, getattr(value, name))
            for name, key in shape.keys.items()
            if key.required or getattr(value, name) != key.default
        }
    if shape.kind == "list":
        return [_plain(shape.items[0], entry) for entry in value]
    if shape.kind == "skills":
        return dict(value)
    return f"d{value}" if shape.form == "die" else value


def to_toml(data: dict[str, Any]) -> str:
    return tomlkit.dumps(_styled("", data))


def _styled(key: str, data: Any) -> Any:
    if isinstance(data, str):
        return tomlkit.string(data, multiline="\n" in data)
    if key in _INLINE:
        return _inline(data)
    if isinstance(data, dict):
        return {name: _styled(name, value) for name, value in data.items()}
    return [_styled("", entry) for entry in data] if isinstance(data, list) else data


def _inline(data: Any) -> Any:
    if isinstance(data, list):
        array = tomlkit.array()
        array.extend(map(_inline, data))
        return array.multiline(True)
    table = tomlkit.inline_table()
    table.update(data)
    return table
