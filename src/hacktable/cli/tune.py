"""hacktable tune"""

from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory

from hacktable.analysis.tune import Tuning, tune
from hacktable.cli import output
from hacktable.cli.forecast import figure, progress
from hacktable.core import words
from hacktable.core.refusal import Refusal
from hacktable.library import retune, scenarios


def run(
    file: output.ScenarioFile,
    *,
    chance: str,
    out: Path | None = None,
    json: output.JsonFlag = False,
) -> None:
    """Change the opposition as little as gets the crew within 5 points of a chance.

    Examples:
      hacktable tune vault.toml --chance 0.6
      hacktable tune vault.toml --chance 60% --out vault.toml

    Parameters
    ----------
    chance
        The crew's chance to win, such as 0.6 or 60%.
    out
        Where to write it, comments and all: a new file, or the same one. Left out: nowhere.
    """
    wanted, path, source = output.read_chance(chance), scenarios.find(file), words.line(file)
    text = scenarios.decode(scenarios.read_bytes(path), source)
    scenario = scenarios.loads(text, source)
    if out:
        _check_out(out, path)
    with progress("Tuning"):
        tuning = tune(scenario, wanted)
    if out:
        _write(out, retune.retuned(text, tuning.changes))
    if json:
        keys = ("success", "exact", "margin", "reached", "changes")
        output.print_json({key: getattr(tuning, key) for key in keys})
    else:
        _show(tuning, wanted, out)


def _check_out(out: Path, source: Path) -> None:
    try:
        taken = out.stat().st_size and not out.samefile(source)
    except OSError:
        return
    if taken:
        raise Refusal(f"{out}: it is there already, and was left alone. Use a new name.")


def _write(out: Path, text: str) -> None:
    """Beside it first, so that a full disk cannot cost the GM their scenario."""
    try:
        with TemporaryDirectory(dir=out.resolve().parent) as folder:
            draft = Path(folder, "tuned.toml")
            draft.write_bytes(text.encode())
            if out.exists():
                copymode(out, draft)
            draft.replace(out.resolve())
    except OSError as error:
        raise Refusal(f"{out}: it cannot be written: {error.strerror}.") from None


def _show(tuning: Tuning, wanted: float, out: Path | None) -> None:
    console, title = output.console(), tuning.scenario.title
    found = figure(tuning) + " (sampled)" * (not tuning.exact)
    changes = words.count(len(tuning.changes), "change")
    if not tuning.reached:
        headline = (
            f"No sensible change comes within 5 points of {wanted:.0%}. The nearest is {found}"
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
