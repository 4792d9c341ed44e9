"""The manual is held to the product: its examples run, and no command or option is left out."""

import re
import shutil
from pathlib import Path

import pytest

import hacktable
from hacktable.cli import COMMANDS, make_app
from tests.makers import SCENARIOS

ROOT = Path(__file__).parents[1]
_BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples():
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page(path)
        for block in _BLOCK.finditer(text):
            above = text.count("\n", 0, block.start(1))
            yield pytest.param(path, "\n" * above + block[1], id=f"{path.name}:{above + 1}")


@pytest.mark.parametrize(("path", "code"), list(examples()))
def test_each_python_example_runs_on_its_own(path, code, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SCENARIOS, tmp_path / "work"))
    exec(compile(code, path, "exec"), {"__name__": "__main__"})


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_a_section_with_all_its_options(name):
    section = page("docs/command-line.md").partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    assert f"hacktable {name}" in section
    arguments = make_app([name])[name].assemble_argument_collection()
    options = {
        flag
        for argument in arguments
        if argument.field_info.kind is argument.field_info.KEYWORD_ONLY
        for flag in argument.parameter.name
        if flag.startswith("--")
    }
    assert options <= set(_FLAG.findall(section))


def test_each_public_name_and_method_is_in_the_python_page():
    methods = [name for name in vars(hacktable.Playthrough) if not name.startswith("_")]
    written = set(re.findall(r"`(?:hacktable\.)?(\w+)", page("docs/python.md")))
    assert {*hacktable.__all__, *methods} <= written
