"""The smallest changes to the opposition that give a hack the chance that was asked for."""

from collections.abc import Callable, Iterator
from math import log
from typing import Any, NamedTuple

from hacktable.analysis import forecast
from hacktable.analysis.results import Chance
from hacktable.core import words
from hacktable.core.mistakes import Place
from hacktable.core.refusal import Refusal
from hacktable.core.values import Value
from hacktable.ferrymen import rules, skills
from hacktable.ferrymen import scenario as ferrymen
from hacktable.ferrymen.fate import harm, ladder
from hacktable.ferrymen.state import Conflict
from hacktable.games import Scenario
from hacktable.phreaks import rules as phreaks_rules
from hacktable.phreaks import scenario as phreaks

TOLERANCE = 0.05
MOST_TRIES = 120
MOST_STRESS = 6
MOST_TRACE = 12
_TRIED_A_ROUND = 3

Setting = int | str | tuple[str, ...]
Steps = tuple[int, ...]
"""How far each dial is turned. Up is harder."""


class Change(Value, frozen=True):
    place: Place
    """The keys and indexes that lead to it in the scenario's file."""
    before: Setting
    after: Setting
    text: str


class Tuning(Value, frozen=True):
    scenario: Scenario
    success: float
    exact: bool
    margin: float
    reached: bool
    changes: tuple[Change, ...]


class Dial(NamedTuple):
    place: Place
    label: str
    settings: list[Any]
    """The sensible ones, from the easiest to the hardest."""
    start: int
    show: Callable[[Any], str] = str


def tune(scenario: Scenario, chance: float, tried: Callable[[], None] = lambda: None) -> Tuning:
    """Calls `tried` after each forecast. Raises `Refusal` where there is none."""
    if not 0 <= chance <= 1:
        raise Refusal("The chance to aim for runs from 0 to 1, such as 0.6 for 60%.")
    search = _Search(scenario, chance, tried)
    steps = search.run()
    tuned, found = search.turned(steps), search.chances[steps]
    found = found if found.exact else forecast.chance(tuned)
    changes = tuple(
        Change(
            dial.place, before, after, f"{dial.label}: {dial.show(before)} to {dial.show(after)}"
        )
        for dial, step in zip(search.dials, steps, strict=True)
        if step
        for before, after in [(dial.settings[dial.start], dial.settings[dial.start + step])]
    )
    reached = abs(found.success - chance) <= TOLERANCE
    return Tuning(tuned, found.success, found.exact, found.margin, reached, changes)


class _Search:
    """Turns one dial one step at a time, always the one that comes nearest."""

    def __init__(self, scenario: Scenario, wanted: float, tried: Callable[[], None]) -> None:
        self._scenario, self._wanted, self._tried = scenario, wanted, tried
        state = forecast.start(scenario)
        if isinstance(scenario, ferrymen.Scenario):
            assert isinstance(state, Conflict)
            self.dials = list(_conflict_dials(scenario, state))
        else:
            self.dials = list(_job_dials(scenario))
        self.chances: dict[Steps, Chance] = {}
        self._effects: dict[int, float] = {}
        """What one step up of each dial last did to the log of the odds."""

    def run(self) -> Steps:
        here = (0,) * len(self.dials)
        visited = {here}
        while self._miss(here) > 0 and len(self.chances) < MOST_TRIES:
            if not (onward := self._onward(here, visited)):
                break
            visited.add(here := onward)
        return self._trimmed(min(self.chances, key=self._rank))

    def turned(self, steps: Steps) -> Scenario:
        scenario = self._scenario
        for dial, step in zip(self.dials, steps, strict=True):
            if step:
                scenario = _with(scenario, dial.place, dial.settings[dial.start + step])
        return scenario

    def _chance(self, steps: Steps) -> float:
        if steps not in self.chances:
            self.chances[steps] = forecast.chance(self.turned(steps), quick=True)
            self._tried()
        return self.chances[steps].success

    def _miss(self, steps: Steps) -> float:
        """How far outside the tolerance it is. A sampled figure must be well inside."""
        off = abs(self._chance(steps) - self._wanted)
        return max(0, off - TOLERANCE + self.chances[steps].margin * 0.8)

    def _rank(self, steps: Steps) -> tuple[float, int, float]:
        off = abs(self._chance(steps) - self._wanted)
        return (
            round(self._miss(steps), 3) or 1e-9 * bool(self._miss(steps)),
            sum(map(abs, steps)),
            off,
        )

    def _onward(self, here: Steps, visited: set[Steps]) -> Steps | None:
        now, aim = _odds(self._chance(here)), _odds(self._wanted, 0.02)
        way = 1 if self._chance(here) > self._wanted else -1
        moves = {
            index: steps
            for index, dial in enumerate(self.dials)
            if 0 <= dial.start + here[index] + way < len(dial.settings)
            and (steps := _stepped(here, index, way)) not in visited
        }
        known = sorted(
            (index for index in moves if index in self._effects),
            key=lambda index: abs(now + way * self._effects[index] - aim),
        )
        found = []
        for index in [*known[:_TRIED_A_ROUND], *(i for i in moves if i not in self._effects)]:
            if len(self.chances) < MOST_TRIES:
                self._effects[index] = way * (_odds(self._chance(moves[index])) - now)
                found.append(moves[index])
        moving = [steps for steps in found if abs(_odds(self._chance(steps)) - now) > 1e-6]
        if moving:
            return min(
                moving,
                key=lambda steps: (self._miss(steps) > 0, abs(_odds(self._chance(steps)) - aim)),
            )
        # At a certainty no single step shows, so take them all, and trim later.
        self._effects.clear()
        every = tuple(step + way * (index in moves) for index, step in enumerate(here))
        return None if every in visited else every

    def _trimmed(self, steps: Steps) -> Steps:
        """Takes back each step that turns out not to be needed."""
        for index in range(len(steps)):
            while steps[index] and len(self.chances) < 2 * MOST_TRIES:
                back = _stepped(steps, index, -1 if steps[index] > 0 else 1)
                if self._rank(back) > self._rank(steps):
                    break
                steps = back
        return steps


def _stepped(steps: Steps, index: int, way: int) -> Steps:
    return (*steps[:index], steps[index] + way, *steps[index + 1 :])


def _odds(chance: float, least: float = 1e-12) -> float:
    chance = min(max(chance, least), 1 - least)
    return log(chance / (1 - chance))


def _with(value: Any, place: Place, setting: Setting) -> Any:
    if not place:
        return setting
    key, rest = place[0], place[1:]
    if isinstance(key, int):
        return (*value[:key], _with(value[key], rest, setting), *value[key + 1 :])
    if isinstance(value, tuple):
        return tuple((dict(value) | {key: setting}).items())
    return value.but(**{key: _with(getattr(value, key), rest, setting)})


def _numbers(place: Place, label: str, now: int, low: int, high: int) -> Dial:
    low = min(low, now)
    return Dial(place, label, list(range(low, max(high, now) + 1)), now - low)


def _rating(place: Place, label: str, now: int) -> Dial:
    return _numbers(place, label, now, 0, max(ladder.LADDER))._replace(show="{:+}".format)


def _consequences(place: Place, system: ferrymen.System) -> Dial:
    """Slots go from the worst down, and come in the usual order."""
    slots = sorted(system.consequences, key=harm.SHIFTS.__getitem__)
    wounded = {wound.severity for wound in system.wounds}
    fewest = max((n + 1 for n, slot in enumerate(slots) if slot in wounded), default=0)
    fewer = [tuple(slots[:n]) for n in range(fewest, len(slots))]
    missing = [s for s in harm.SHIFTS if s not in slots][: ferrymen.SLOT_LIMIT - len(slots)]
    more = [(*system.consequences, *missing[: n + 1]) for n in range(len(missing))]
    settings = [*fewer, system.consequences, *more]
    label = f"{system.name}’s consequences"
    return Dial(place, label, settings, len(fewer), lambda names: ", ".join(names) or "none")


def _conflict_dials(scenario: ferrymen.Scenario, conflict: Conflict) -> Iterator[Dial]:
    """The goal first, since it nearly always matters most."""
    target, goal = scenario.target, conflict.brief.goal_system
    places: list[Place] = [("target",)]
    places += [("target", "partitions", index) for index in range(len(target.partitions))]
    systems = sorted(zip(places, target.every_system, strict=True), key=lambda s: s[1].name != goal)
    for place, system in systems:
        name, machine = system.name, conflict.machine(system.name)
        if name == goal:
            yield _rating((*place, "difficulty"), f"{name}’s difficulty", machine.difficulty)
            yield _numbers((*place, "stress"), f"{name}’s stress", system.stress, 1, MOST_STRESS)
            if scenario.goal == "take-out":
                yield _consequences((*place, "consequences"), system)
        if system is not target and goal != target.name:
            yield _rating((*place, "entry"), f"{name}’s entry", machine.entry_difficulty)
    hiding = {h.cover for h in scenario.hackers if h.approach == "softly-softly" and not h.ally}
    for index, guard in enumerate(target.countermeasures):
        senses = {rules.scan_skills(guard.kind, cover)[0] for cover in hiding}
        for skill in ("sysops", "intrusion", *sorted(senses)):
            place = ("target", "countermeasures", index, "skills", skill)
            label = f"{guard.name}’s {skills.title(skill)}"
            yield _rating(place, label, skills.rating(guard.skills, skill))


def _job_dials(scenario: phreaks.Scenario) -> Iterator[Dial]:
    traces = list(range(max(MOST_TRACE, scenario.trace), 0, -1))
    yield Dial(("trace",), "The trace limit", traces, traces.index(scenario.trace))
    for index, challenge in enumerate(scenario.challenges):
        yield Dial(
            ("challenges", index, "difficulty"),
            f"“{challenge.name}”",
            list(phreaks_rules.DIFFICULTIES),
            phreaks_rules.DIFFICULTIES.index(challenge.difficulty),
            lambda difficulty: words.spoken(difficulty).lower(),
        )
