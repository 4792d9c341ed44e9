"""hacktable tune"""

from pathlib import Path

from hacktable.analysis.forecast import PlayStyle
from hacktable.analysis.tune import Tuning, tune
from hacktable.cli import output
from hacktable.cli.forecast import chance_in, progress
from hacktable.core import words
from hacktable.core.refusal import Refusal
from hacktable.library import retune, scenarios


def run(
    file: output.ScenarioFile,
    *,
    chance: str,
    play: PlayStyle = "ordinary",
    out: Path | None = None,
    json: output.JsonFlag = False,
) -> None:
    """Change the opposition a little, to bring the crew within 3 points of a chance.

    Examples:
      hacktable tune vault.toml --chance 0.6
      hacktable tune vault.toml --chance 60% --out vault.toml

    Parameters
    ----------
    chance
        The crew's chance to win, such as 0.6 or 60%.
    play
        ordinary: the chance as people play. best: the chance at best.
    out
        Where to write it, comments and all: a new file, or the same one. Left out: nowhere.
    """
    wanted, path, source = output.read_chance(chance), scenarios.find(file), words.line(file)
    text = scenarios.decode(scenarios.read_bytes(path), source)
    scenario = scenarios.loads(text, source)
    if out:
        _check_out(out, path)
    with progress("Tuning"):
        tuning = tune(scenario, wanted, play)
    if out:
        output.replace_file(out, retune.retuned(text, tuning.changes).encode())
    if json:
        keys = ("success", "exact", "margin", "reached", "changes")
        output.print_json({key: getattr(tuning, key) for key in keys})
    else:
        _show(tuning, wanted, play, out)


def _check_out(out: Path, source: Path) -> None:
    try:
        taken = out.stat().st_size and not out.samefile(source)
    except OSError:
        return
    if taken:
        raise Refusal(f"{out}: it is there already, and was left alone. Use a new name.")


def _show(tuning: Tuning, wanted: float, play: PlayStyle, out: Path | None) -> None:
    console, title = output.console(), tuning.scenario.title
    found = chance_in(play, tuning)
    changes = words.count(len(tuning.changes), "change")
    if not tuning.reached:
        headline = (
            f"No sensible change comes within 3 points of {wanted:.0%}. The nearest is {found}"
        )
    else:
        headline = f"{title}: {found}"
    ending = f", after {changes}:" if tuning.changes else ", as it stands."
    console.print(headline + ending, style="bold")
    for change in tuning.changes:
        console.print(f"  {change.text}")
    if out:
        console.print(f"Wrote {out}.")
    elif tuning.changes:
        console.print("Nothing was written. To keep it, add --out FILE.", style="dim")
