"""hacktable check"""

from hacktable import games
from hacktable.cli import output
from hacktable.library import scenarios, writer


def run(file: output.ScenarioFile, *, json: output.JsonFlag = False) -> None:
    """Find every mistake in a scenario file.

    Example:
      hacktable check vault.toml
    """
    scenario = scenarios.load(file)
    if json:
        output.print_json({"ok": True, "scenario": writer.to_data(scenario)})
    else:
        print(
            f"{file}: no mistakes in “{scenario.title}” ({games.TITLES[games.rules_of(scenario)]})."
        )
