"""What every command has in common."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from hacktable.cli import COMMANDS, make_app
from tests.cli.helpers import COMMAND, environment, run
from tests.makers import SCENARIOS


def test_help_lists_every_command():
    shown = run("--help").stdout
    assert all(f" {name} " in shown for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_examples(name, capsys):
    make_app([name]).help_print([name])
    assert f"  hacktable {name}" in capsys.readouterr().out.partition("\nExample")[2]


def test_version():
    assert run("--version").stdout.strip() == version("hacktable")


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_is_there_for_each_shell(shell):
    assert "mercies" in make_app().generate_completion(shell=shell)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["plya"], "play"),
        (["odds"], "DIE"),
        (["odds", "d8", "--mercies", "many"], "many"),
        (["odds", "d7"], "d7"),
        (["play", "nowhere.toml"], "nowhere.toml"),
        (["play", SCENARIOS], "cannot be read"),
        (["play", SCENARIOS / "vault.toml", "--seed", "9" * 30], "--seed"),
    ],
)
def test_an_error_goes_to_standard_error_and_exits_2(words, cause):
    result = run(*words)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("words", [["--help"], ["odds", "d8"], ["odds", "d8", "--json"]])
def test_a_closed_pipe_ends_the_command_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as closed:
        result = subprocess.run(
            [*COMMAND, *words], stdout=closed, stderr=subprocess.PIPE, env=environment()
        )
    assert (result.returncode, result.stderr) == (1, b"")


def test_a_pipe_loses_no_character_whatever_the_locale():
    result = run("check", SCENARIOS / "vault.toml", PYTHONIOENCODING="ascii")
    assert "“Vault behind a gateway”" in result.stdout


@pytest.mark.parametrize("words", [["--help"], ["odds", "d8"], ["roll", "4dF"]])
def test_quick_commands_load_neither_the_solver_nor_the_server(words):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *words], capture_output=True
    )
    loaded = {line.rpartition(b"|")[2].strip() for line in result.stderr.splitlines()}
    assert b"cyclopts" in loaded
    assert not loaded & {b"numpy", b"starlette", b"hacktable.games"}
