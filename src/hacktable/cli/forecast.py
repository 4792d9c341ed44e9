"""hacktable forecast"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from hacktable import games
from hacktable.analysis.forecast import Report, chance, report
from hacktable.cli import output
from hacktable.library import scenarios

_MOST_BARS = 12


class Figure(Protocol):
    @property
    def success(self) -> float: ...

    @property
    def margin(self) -> float: ...


def run(file: output.ScenarioFile, *, brief: bool = False, json: output.JsonFlag = False) -> None:
    """The chance of a whole hack, with the crew playing its best.

    Examples:
      hacktable forecast vault.toml
      hacktable forecast vault.toml --brief --json

    Parameters
    ----------
    brief
        The chance alone, which is quicker.
    """
    scenario = scenarios.load(file)
    with progress("Working it out"):
        result = chance(scenario) if brief else report(scenario)
    if json:
        output.print_json(result)
        return
    how = "exactly" if result.exact else "sampled. Best play does at least as well"
    output.console().print(f"{scenario.title}: {figure(result)} to succeed ({how}).", style="bold")
    if isinstance(result, Report):
        _show(scenario, result)


def figure(chance: Figure) -> str:
    """`91.3%`, or `70.5% ±1.0` where it was sampled."""
    return f"{chance.success:.1%}" + f" ±{chance.margin * 100:.1f}" * bool(chance.margin)


def unit(scenario: games.Scenario) -> str:
    """What the length of a hack is counted in."""
    return "action" if games.rules_of(scenario) == "phreaks" else "exchange"


def section(title: str, rows: Iterable[tuple[str, float]]) -> None:
    if rows := list(rows):
        output.console().print(f"\n{title}", output.chart(rows), sep="\n")


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if someone is watching. Call it with the work done and in all."""
    from rich.progress import Progress

    console = output.console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, of: bar.update(task, completed=done, total=of)


def _show(scenario: games.Scenario, result: Report) -> None:
    console = output.console()
    console.print(f"It lasts {result.expected_length:.1f} {unit(scenario)}s on average.")
    within = list(enumerate(result.by_exchange, 1))
    shown = within[:: -((len(within) - 1) // _MOST_BARS + 1)][::-1]
    section(f"Won within so many {unit(scenario)}s", ((str(n), won) for n, won in shown))
    section("How it fails", result.failures.items())
    others = [
        (other.label + f" (sampled, ±{other.margin * 100:.0f})" * (not other.exact), other.success)
        for other in result.alternatives
    ]
    if (frugal := result.without_fate_points) is not None:
        others.insert(0, ("Spending no fate points" + " (sampled)" * (not result.exact), frugal))
    section("Played another way", others)
    console.print(f"\n{result.assumptions}", style="dim")
    for line in result.left_out:
        console.print(f"Left out: {line}", style="dim")
