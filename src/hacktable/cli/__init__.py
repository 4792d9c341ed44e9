"""The command line. Each command is a module, loaded only when it is run."""

import sys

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

app = App(
    name="hacktable",
    help="Runs hacking scenes for tabletop role-playing games. Start with: hacktable serve --lan",
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
)
for order, (name, summary) in enumerate(COMMANDS.items()):
    module = "import_" if name == "import" else name
    app.command(f"hacktable.cli.{module}:run", name=name, help=summary, sort_key=order)


def main() -> None:
    try:
        app(exit_on_error=False)
    except CycloptsError:
        sys.exit(2)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(2)
