"""The command line. Each command is a module, loaded only when it is run."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from io import TextIOWrapper

from cyclopts import App, CycloptsError, Parameter

from hacktable.core.refusal import Refusal

COMMANDS = {
    "serve": "Open the table: the GM's page, and a link for the players' phones.",
    "play": "Play a scenario alone, in the terminal.",
    "odds": "The exact odds of one Phreaks action.",
    "roll": "A quick Phreaks action or Fate roll.",
    "forecast": "The chance of a whole hack.",
    "simulate": "Play a scenario many times through the real engine.",
    "tune": "Change the opposition to get the chance that you want.",
    "stunts": "What each stunt is worth in a scenario.",
    "new": "Write a starter scenario, or generate a tuned one.",
    "check": "Find every mistake in a scenario file.",
    "import": "Read a character from Fari or Foundry.",
    "export": "A table's log, or a printable sheet.",
    "backup": "A safe copy of your tables and scenarios.",
}
_EXAMPLES = re.compile(r"^Examples?:\n(?: +.+\n?)+", re.MULTILINE)


def make_app(tokens: Sequence[str] = ()) -> App:
    """The summaries spare `--help` every import. Only the command that is named is loaded."""
    app = App(
        name="hacktable",
        help="Runs hacking scenes for tabletop role-playing games.",
        help_epilogue="Examples:\n  hacktable serve --lan\n  hacktable odds d8 --mercies 1",
        help_format="plaintext",
        default_parameter=Parameter(negative=()),
        suppress_keyboard_interrupt=False,
    )
    for order, (name, summary) in enumerate(COMMANDS.items()):
        module = f"hacktable.cli.{'import_' if name == 'import' else name}"
        if name in tokens[:1]:
            _add_in_full(app, name, import_module(module).run)
        else:
            app.command(f"{module}:run", name=name, help=summary, sort_key=order)
    app.register_install_completion_command(help="Set up Tab completion for your shell.")
    return app


def _add_in_full(app: App, name: str, run: Callable[..., object]) -> None:
    """Moves the docstring's examples to the foot of the help. Cyclopts would drop some."""
    docstring = inspect.getdoc(run) or ""
    examples = "".join(_EXAMPLES.findall(docstring)).rstrip()
    app.command(run, name=name, help=_EXAMPLES.sub("", docstring), help_epilogue=examples)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Files and pipes lose nothing; a terminal shows “?” for a sign that it lacks.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        _run(sys.argv[1:])
    except CycloptsError:
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python would complain again as it flushed on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (Refusal, OSError) as error:
        print(_in_words(error), file=sys.stderr)
        sys.exit(2)


def _run(tokens: Sequence[str]) -> None:
    try:
        make_app(tokens)(tokens, exit_on_error=False)
    finally:
        sys.stdout.flush()


def _in_words(error: Refusal | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)
