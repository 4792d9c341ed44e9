"""hacktable simulate"""

from hacktable.analysis.forecast import PlayStyle
from hacktable.analysis.simulate import simulate
from hacktable.cli import output
from hacktable.cli.forecast import figure, progress, section, unit
from hacktable.core import words
from hacktable.library import scenarios


def run(
    file: output.ScenarioFile,
    *,
    runs: int = 1000,
    seed: int = 0,
    play: PlayStyle = "best",
    json: output.JsonFlag = False,
) -> None:
    """Play a scenario many times through the real engine.

    Examples:
      hacktable simulate vault.toml --runs 5000 --seed 7
      hacktable simulate vault.toml --play ordinary

    Parameters
    ----------
    runs
        The games to play.
    seed
        The same seed gives the same result.
    play
        best: the crew follows the advice. ordinary: it takes the highlighted choices.
    """
    scenario = scenarios.load(file)
    with progress("Playing") as report:
        result = simulate(scenario, runs, seed, report, play=play)
    if json:
        output.print_json(result)
        return
    console = output.console()
    played = words.count(result.runs, "game")
    console.print(f"{scenario.title}: {figure(result)} won, in {played}.", style="bold")
    console.print(f"They lasted {result.expected_length:.1f} {unit(scenario)}s on average.")
    section("How they were lost", result.failures.items())
    best = "best play" if result.best_play else "strong play, as it is too large to solve"
    how = best if play == "best" else "the highlighted choices"
    console.print(f"\nThe crew followed {how}. The margin is for 95% confidence.", style="dim")
