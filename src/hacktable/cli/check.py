"""hacktable check"""

from hacktable import games
from hacktable.cli import output
from hacktable.core import words
from hacktable.core.mistakes import Mistakes
from hacktable.core.refusal import Refusal
from hacktable.library import scenarios, writer


def run(file: output.ScenarioFile, *, json: output.JsonFlag = False) -> None:
    """Find every mistake in a scenario file.

    Example:
      hacktable check vault.toml
    """
    try:
        scenario = scenarios.load(file)
    except Mistakes as found:
        if json:
            output.print_json({"ok": False, "mistakes": found.mistakes})
        raise
    if json:
        output.print_json({"ok": True, "scenario": writer.to_data(scenario)})
        return
    game = games.TITLES[games.rules_of(scenario)]
    print(f"{words.line(file)}: no mistakes in “{scenario.title}” ({game}).")
    try:
        games.start(scenario)
    except Refusal as refusal:
        # Not a mistake: at a table, players can bring characters of their own.
        print(f"It cannot start with only its own characters. {refusal}")
