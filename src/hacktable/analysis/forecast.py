"""The chance of a whole hack, before anyone sits down to play it.

A `campaign` is what a table carries into the hack, such as the cost of a repair.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Generic, Literal, cast

from hacktable import games
from hacktable.analysis import ordinary, solvers
from hacktable.analysis.budget import OverBudget
from hacktable.analysis.ferrymen.clock import HORIZON as HORIZON
from hacktable.analysis.ferrymen.guide import each_deadline
from hacktable.analysis.results import Chance as Chance
from hacktable.analysis.results import Guide, Method, Unsolved
from hacktable.core.messages import W, Words, counted, plain, say, sentences
from hacktable.core.record import Campaign
from hacktable.core.values import Value
from hacktable.ferrymen.model import scenario as ferrymen
from hacktable.ferrymen.model import stunts
from hacktable.ferrymen.model.state import Conflict
from hacktable.games import Scenario, State

PlayStyle = Literal["ordinary", "best"]

_FAILURES = {
    "unplugged": say("Unplugged"),
    "booted": say("Booted"),
    "platform-lost": say("Platform lost"),
    "out-of-time": say("Out of time"),
    "traced": say("Traced"),
    "taken-out": say("The last hacker taken out"),
    "beaten": say("the crew is|Beaten"),
    ordinary.GOAL_MET: say("Broken into"),
}
_ALONE = {"softly-softly": say("Softly Softly"), "smash-and-grab": say("Smash And Grab")}
_TOGETHER = {
    "softly-softly": say("Softly Softly, all together"),
    "smash-and-grab": say("Smash And Grab, all together"),
}
_PLATFORMS_TRIED = 3


class Ordinary(Value, Generic[W], frozen=True, omit_defaults=False):
    """How a hack goes when everyone takes the highlighted choice."""

    success: float
    exact: bool
    margin: float
    """Half of the 95% interval of a sampled figure."""
    by_exchange: tuple[float, ...]
    failures: dict[W, float]
    expected_length: float


class Alternative(Value, Generic[W], frozen=True, omit_defaults=False):
    label: W
    success: float
    exact: bool
    margin: float


class Report(Value, Generic[W], frozen=True, omit_defaults=False):
    """Best play, as far as there is any, and ordinary play beside it."""

    ordinary: Ordinary[W]
    assumptions: W
    left_out: tuple[W, ...]
    success: float | None = None
    """None for a crew that defends, and for a hack that is too large."""
    exact: bool = False
    margin: float = 0.0
    """Of a sampled figure, which is also only a lower bound on best play."""
    by_exchange: tuple[float, ...] = ()
    """The chance of winning within 1, 2, 3… exchanges, or a job's actions."""
    failures: Mapping[W, float] = {}
    expected_length: float | None = None
    without_fate_points: float | None = None
    """None for a job, and where the crew is too large to work it out a second time."""
    alternatives: tuple[Alternative[W], ...] = ()


Later = Chance | Report | None
Refinement = Callable[[Scenario, Campaign | None], Later]


def start(scenario: Scenario, campaign: Campaign | None = None) -> State:
    """Raises `Refusal` where best play has no forecast."""
    state: State = games.start(scenario, campaign).state
    solvers.require_forecast(state)
    return state


def chance(scenario: Scenario, *, quick: bool = False, method: Method = solvers.solve) -> Chance:
    """Best play's chance alone. `quick` accepts a wider margin where it is sampled."""
    state = start(scenario)
    return method([state]).chance(state, quick=quick)


def at_best(scenario: Scenario, campaign: Campaign | None = None) -> Chance | None:
    """None for a hack that only ordinary play has a figure for."""
    with suppress(OverBudget):
        if _has_best_play(scenario):
            state = start(scenario, campaign)
            return solvers.solve([state]).chance(state)
    return None


def as_people_play(
    scenario: Scenario, campaign: Campaign | None = None, runs: int = ordinary.RUNS
) -> Ordinary:
    """Raises `Refusal` for free play, or a scenario with nobody to play it."""
    record = ordinary.play(scenario, runs, campaign)
    found, course = record.chance, record.course
    return Ordinary(
        found.success,
        found.exact,
        found.margin,
        course.by_exchange,
        labelled(course.failures),
        course.expected_length,
    )


class Forecast:
    """Best play's chance of a hack. The rest is worked out when it is first read."""

    def __init__(self, scenario: Scenario) -> None:
        best, self._scenario = at_best(scenario), scenario
        self.success = best.success if best else None
        self.exact, self.margin = (best.exact, best.margin) if best else (False, 0.0)

    @cached_property
    def ordinary(self) -> Ordinary[str]:
        return cast("Ordinary[str]", plain(as_people_play(self._scenario)))

    @cached_property
    def report(self) -> Report[str]:
        return cast("Report[str]", plain(report(self._scenario)))

    def __repr__(self) -> str:
        return f"Forecast(success={self.success}, exact={self.exact}, margin={self.margin})"


def forecast(scenario: Scenario) -> Forecast:
    """Raises `Refusal` for free play, or a scenario with nobody to play it."""
    return Forecast(scenario)


def first_report(scenario: Scenario, campaign: Campaign | None = None) -> Report:
    """All that can be said of a hack at once, before best play is worked out."""
    return _report(
        scenario, campaign, ordinary.QUICK_RUNS if _is_fight(scenario) else ordinary.RUNS
    )


def _report(scenario: Scenario, campaign: Campaign | None, runs: int) -> Report:
    left_out = tuple(_left_out(scenario)) if isinstance(scenario, ferrymen.Scenario) else ()
    return Report(as_people_play(scenario, campaign, runs), _assumptions(scenario), left_out)


def report(scenario: Scenario, campaign: Campaign | None = None) -> Report:
    found = _report(scenario, campaign, ordinary.RUNS)
    with suppress(OverBudget):
        return _with_best_play(found, scenario, campaign) if _has_best_play(scenario) else found
    return found


def stages(scenario: Scenario) -> tuple[Refinement, ...]:
    """The work that is left, roughest first, for a page that shows each stage as it comes."""
    if _is_fight(scenario):
        return (report,)
    return (at_a_glance, report) if _has_best_play(scenario) else ()


def at_a_glance(scenario: Scenario, campaign: Campaign | None = None) -> Chance | None:
    """An estimate from so few games is lowered by its margin, to be a lower bound all the same."""
    with suppress(OverBudget):
        if _has_best_play(scenario):
            state = start(scenario, campaign)
            found = solvers.solve([state], effort="glance").chance(state, quick=True)
            return found.but(success=max(found.success - found.margin, 0.0))
    return None


def refined(found: Report, later: Later) -> Report:
    """With the answer of one of the `stages`. Of two lower bounds, the higher holds."""
    if later is None or later.success is None:
        return later if isinstance(later, Report) else found
    success = later.success if later.exact else max(later.success, found.success or 0)
    whole = later if isinstance(later, Report) else found
    return whole.but(success=success, exact=later.exact, margin=later.margin)


def _with_best_play(found: Report, scenario: Scenario, campaign: Campaign | None) -> Report:
    """From one solution, where that fits the budget."""
    state = start(scenario, campaign)
    frugal, others, wanted = None, {}, [state]
    if isinstance(scenario, ferrymen.Scenario) and isinstance(state, Conflict):
        frugal = start(_everyone(scenario, fate_points=0), campaign)
        others = {label: start(other, campaign) for label, other in _alternatives(scenario)}
        wanted += each_deadline(state)
    guide = solvers.solve(wanted, [frugal, *others.values()] if frugal else [])
    headline, course = guide.chance(state), guide.course(state)
    without, alternatives = None, []
    with suppress(OverBudget):
        without = _variation(guide, frugal).success if frugal else None
        for label, other in others.items():
            each = _variation(guide, other)
            alternatives.append(Alternative(label, each.success, each.exact, each.margin))
    return found.but(
        success=headline.success,
        exact=headline.exact,
        margin=headline.margin,
        by_exchange=course.by_exchange,
        failures=labelled(course.failures),
        expected_length=course.expected_length,
        without_fate_points=without,
        alternatives=tuple(alternatives),
        assumptions=sentences(found.assumptions, _best_play(scenario, exact=headline.exact)),
    )


def labelled(failures: dict[str, float]) -> dict[Words, float]:
    return {label: failures[reason] for reason, label in _FAILURES.items() if reason in failures}


def _is_fight(scenario: Scenario) -> bool:
    return isinstance(scenario, ferrymen.Scenario) and scenario.is_fight


def _has_best_play(scenario: Scenario) -> bool:
    if not isinstance(scenario, ferrymen.Scenario):
        return True
    return scenario.crew == "hackers" and not scenario.is_fight


def _variation(guide: Guide, state: State) -> Chance:
    try:
        guide.check(state)
    except Unsolved:
        guide = guide.method([state])
    return guide.chance(state, quick=True)


def _everyone(scenario: ferrymen.Scenario, **changes: object) -> ferrymen.Scenario:
    return scenario.but(hackers=tuple(hacker.but(**changes) for hacker in scenario.hackers))


def _alternatives(scenario: ferrymen.Scenario) -> Iterator[tuple[Words, ferrymen.Scenario]]:
    """The other approach, and each other set-up. A crew changes all together."""
    hackers = [hacker for hacker in scenario.hackers if not hacker.ally]
    crew = len(hackers) > 1
    for approach, label in (_TOGETHER if crew else _ALONE).items():
        if any(hacker.approach != approach for hacker in hackers):
            yield label, _everyone(scenario, approach=approach)
    gear = {"": say("All from Rigs") if crew else say("From a Rig")}
    for name in [platform.name for platform in scenario.platforms[:_PLATFORMS_TRIED]]:
        gear[name] = say("All from {gear}", gear=name) if crew else say("From {gear}", gear=name)
    for name, label in gear.items():
        if any(hacker.platform != name for hacker in hackers):
            yield label, _everyone(scenario, platform=name)


def _assumptions(scenario: Scenario) -> Words:
    if not isinstance(scenario, ferrymen.Scenario):
        return say(
            "Everyone takes the highlighted choice, in turn round the table, "
            "and the GM confirms each stat that they ask for."
        )
    return counted(
        "Everyone takes the highlighted choice against the autopilot, within {n} exchange, "
        "with a fitting aspect for every fate point.",
        "Everyone takes the highlighted choice against the autopilot, within {n} exchanges, "
        "with a fitting aspect for every fate point.",
        scenario.deadline or HORIZON,
    )


def _best_play(scenario: Scenario, *, exact: bool) -> Words:
    hackers = scenario.hackers if isinstance(scenario, ferrymen.Scenario) else ()
    return sentences(
        say("Best play also knows every secret."),
        say("In it, allies take no action.") if any(each.ally for each in hackers) else "",
        "" if exact else say("This hack is too large to solve, so that figure is a lower bound."),
    )


def _left_out(scenario: ferrymen.Scenario) -> Iterator[Words]:
    characters: list[ferrymen.Hacker | ferrymen.Countermeasure]
    characters = [*scenario.hackers, *scenario.defenders, *scenario.countermeasures]
    for who in characters:
        for stunt in who.stunts:
            names = {"who": who.name, "stunt": stunt.title}
            if not stunt.kind:
                yield say("{who}’s “{stunt}” is applied by hand.", **names)
            elif any(fact not in who.facts for fact in stunts.own_facts(stunt)):
                yield say("{who}’s “{stunt}” waits on a fact that the GM has not set.", **names)
            elif stunt.cost not in stunts.COSTS:
                yield say("The cost of {who}’s “{stunt}” is for the table to apply.", **names)
