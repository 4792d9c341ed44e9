"""Scenario files: finding one, and reading it into a scenario or a list of its mistakes."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from hacktable.core import words
from hacktable.core.mistakes import Mistake, Mistakes, suggest
from hacktable.ferrymen import check as ferrymen_check
from hacktable.ferrymen import scenario as ferrymen
from hacktable.games import Scenario
from hacktable.library import reader
from hacktable.library.shapes import shape_of
from hacktable.phreaks import scenario as phreaks

FORMAT = 1
SIZE_LIMIT = 512 * 1024
BUNDLED = Path(__file__).with_name("bundled")

TYPES: dict[str, type[Scenario]] = {"phreaks": phreaks.Scenario, "ferrymen": ferrymen.Scenario}
_CHECKS: dict[str, Callable[[Any, list[Mistake]], Scenario]] = {
    "phreaks": phreaks.check,
    "ferrymen": ferrymen_check.check,
}
# The TOML parser takes quadratic time and memory over the parts of one dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""")


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}


def find(file: str | os.PathLike[str]) -> Path:
    """A path, or the name of a bundled scenario."""
    if os.path.exists(file):  # noqa: PTH110 (unlike Path.exists, it takes a name of any length)
        return Path(file)
    known, name = bundled(), os.fspath(file)
    if match := words.match(name.removesuffix(".toml"), known):
        return known[match]
    message = f"there is no such file or bundled scenario. {suggest(name, known)}"
    raise Mistakes(words.line(name), [Mistake((), message)])


def read_bytes(path: Path, limit: int = SIZE_LIMIT) -> bytes:
    """At most one byte past the limit, which is enough to know that it is past."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Mistakes(str(path), [Mistake((), f"it cannot be read: {error.strerror}.")]) from None


def decode(content: bytes, source: str, limit: int = SIZE_LIMIT) -> str:
    if len(content) > limit:
        raise Mistakes(source, [Mistake((), f"it is over the limit of {limit // 1024} KB.")])
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        message = f"line {line} is not UTF-8 text. Save the file again with UTF-8 as its encoding."
        raise Mistakes(source, [Mistake((), message)]) from None


def load(file: str | os.PathLike[str]) -> Scenario:
    """Reads a scenario file, or a bundled scenario by its name. Raises `Mistakes`."""
    source = words.line(os.fspath(file))
    return loads(decode(read_bytes(find(file)), source), source)


def loads(text: str, source: str = "") -> Scenario:
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        data = tomllib.loads(text)
    except ValueError as error:
        mend = "Text needs straight quotation marks, and each key its own line."
        message = f"it is not valid TOML: {words.line(str(error))}. {mend}"
        raise Mistakes(source, [Mistake((), message)]) from None
    except RecursionError:
        raise Mistakes(source, [Mistake((), "it is nested too deeply to be a scenario.")]) from None
    return build(data, source)


def build(data: Mapping[str, Any], source: str = "") -> Scenario:
    """Makes a scenario from the keys that its file would have. Raises `Mistakes`."""
    heading = {
        name: value
        for key, value in data.items()
        if (name := words.match(str(key), ("format", "rules")))
    }
    body = {key: value for key, value in data.items() if not words.match(str(key), heading)}
    if heading.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
        given = reader.shown(heading["format"])
        message = f"this hacktable reads format {FORMAT}, not {given}. Upgrade hacktable."
        raise Mistakes(source, [Mistake(("format",), message)])
    typed = heading.get("rules")
    rules = words.match(typed, TYPES) if isinstance(typed, str) else None
    mistakes: list[Mistake] = []
    if rules is None:
        problem = "it is missing" if typed is None else f"{reader.shown(typed)} is not a rule set"
        mistakes.append(
            Mistake(("rules",), f'{problem}. Write rules = "phreaks" or rules = "ferrymen".')
        )
        rules = next(
            (r for r, key in (("ferrymen", "target"), ("phreaks", "challenges")) if key in body),
            None,
        )
        if rules is None:
            raise Mistakes(source, mistakes)
    scenario = reader.read(shape_of(TYPES[rules]), body, (), mistakes)
    noted = len(mistakes)
    scenario = _CHECKS[rules](scenario, mistakes)
    if mistakes:
        raise Mistakes(source, mistakes[:noted] + _unexplained(mistakes[noted:], mistakes[:noted]))
    return scenario


def _unexplained(later: list[Mistake], earlier: list[Mistake]) -> list[Mistake]:
    """Leaves out what only follows from an earlier mistake in the same place."""
    return [m for m in later if not any(e.place[: len(m.place)] == m.place for e in earlier)]
