"""hacktable forecast"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from hacktable import games
from hacktable.analysis import ordinary
from hacktable.analysis.forecast import Chance, PlayStyle, Report, at_best, report
from hacktable.analysis.tune import Tuning
from hacktable.cli import output
from hacktable.core.messages import Words
from hacktable.core.values import Value
from hacktable.library import scenarios

_MOST_BARS = 12


class JsonFigure(Protocol):
    @property
    def success(self) -> float: ...

    @property
    def margin(self) -> float: ...


def run(file: output.ScenarioFile, *, brief: bool = False, json: output.JsonFlag = False) -> None:
    """The chance of a whole hack: as people play it, and at best.

    Examples:
      hacktable forecast vault.toml
      hacktable forecast vault.toml --brief --json

    Parameters
    ----------
    brief
        The two chances alone, which is quicker.
    """
    scenario = scenarios.load(file)
    with progress("Working it out"):
        result = _chances(scenario) if brief else report(scenario)
    if json:
        output.print_json(result)
        return
    usual = f"{scenario.title}: {figure(result.ordinary)} as people play"
    if result.success is not None:
        usual += f", {at_least(result.success, exact=result.exact)} at best"
        if result.success < result.ordinary.success - result.ordinary.margin and result.exact:
            usual += " without the allies"
    output.console().print(f"{usual}.", style="bold")
    if isinstance(result, Report):
        _show(scenario, result)


class _Chances(Value, frozen=True, omit_defaults=False):
    ordinary: Chance
    success: float | None = None
    exact: bool = False
    margin: float = 0.0


def _chances(scenario: games.Scenario) -> _Chances:
    usual, best = ordinary.play(scenario).chance, at_best(scenario)
    return _Chances(usual, best.success, best.exact, best.margin) if best else _Chances(usual)


def at_least(success: float, *, exact: bool) -> str:
    """Best play's figure. Unless it is exact it is a lower bound, which no margin describes."""
    return f"{success:.1%}" if exact else f"at least {success:.1%}"


def chance_in(play: PlayStyle, tuning: Tuning) -> str:
    if play == "ordinary":
        return f"{figure(tuning)} as people play"
    return f"{at_least(tuning.success, exact=tuning.exact)} at best"


def figure(chance: JsonFigure) -> str:
    """`91.3%`, or `70.5% ±1.0` where it was sampled."""
    return f"{chance.success:.1%}" + f" ±{chance.margin * 100:.1f}" * bool(chance.margin)


def unit(scenario: games.Scenario) -> str:
    """What the length of a hack is counted in."""
    return "action" if games.rules_of(scenario) == "phreaks" else "exchange"


def section(title: str, rows: Iterable[tuple[Words, float]]) -> None:
    if bars := [(str(label), chance) for label, chance in rows]:
        output.console().print(f"\n{title}", output.chart(bars), sep="\n")


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if someone is watching. Call it with the work done and in all."""
    from rich.progress import Progress

    console = output.console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, of: bar.update(task, completed=done, total=of)


def _show(scenario: games.Scenario, result: Report) -> None:
    console, usual = output.console(), result.ordinary
    console.print(f"It lasts {usual.expected_length:.1f} {unit(scenario)}s on average.")
    within = list(enumerate(usual.by_exchange, 1))
    shown = within[:: -((len(within) - 1) // _MOST_BARS + 1)][::-1]
    section(f"Won within so many {unit(scenario)}s", ((str(n), won) for n, won in shown))
    section("How it fails", usual.failures.items())
    others = [
        (f"{other.label}{'' if other.exact else ' (at least)'}", other.success)
        for other in result.alternatives
    ]
    if (frugal := result.without_fate_points) is not None:
        others.insert(0, ("Spending no fate points" + " (at least)" * (not result.exact), frugal))
    section("At best, played another way", others)
    console.print(f"\n{result.assumptions}", style="dim")
    for line in result.left_out:
        console.print(f"Left out: {line}", style="dim")
