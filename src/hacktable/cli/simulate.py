"""hacktable simulate"""

from hacktable.analysis.simulate import simulate
from hacktable.cli import output
from hacktable.cli.forecast import figure, progress, section, unit
from hacktable.core import words
from hacktable.library import scenarios


def run(
    file: output.ScenarioFile, *, runs: int = 1000, seed: int = 0, json: output.JsonFlag = False
) -> None:
    """Play a scenario many times through the real engine, with the crew following the advice.

    Example:
      hacktable simulate vault.toml --runs 5000 --seed 7

    Parameters
    ----------
    runs
        The games to play.
    seed
        The same seed gives the same result.
    """
    scenario = scenarios.load(file)
    with progress("Playing") as report:
        result = simulate(scenario, runs, seed, report)
    if json:
        output.print_json(result)
        return
    console = output.console()
    played = words.count(result.runs, "game")
    console.print(f"{scenario.title}: {figure(result)} won, in {played}.", style="bold")
    console.print(f"They lasted {result.expected_length:.1f} {unit(scenario)}s on average.")
    section("How they were lost", result.failures.items())
    play = "best play" if result.best_play else "strong play, as it is too large to solve"
    console.print(f"\nThe crew followed {play}. The margin is for 95% confidence.", style="dim")
