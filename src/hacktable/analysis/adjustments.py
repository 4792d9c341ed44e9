"""What a GM can sensibly change about the opposition, one step at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from hacktable import games
from hacktable.core.messages import Words, commas, say
from hacktable.core.mistakes import Place
from hacktable.core.values import Value
from hacktable.fate import harm, ladder
from hacktable.fate.model.edition import Edition
from hacktable.fate.model.pieces import rating_in
from hacktable.fate.present.names import SEVERITIES
from hacktable.fate.rules.rolls import best_attack
from hacktable.ferrymen.model import editions, skills
from hacktable.ferrymen.model import scenario as ferrymen
from hacktable.ferrymen.model.state import Conflict
from hacktable.ferrymen.rules import hacking
from hacktable.games import Scenario
from hacktable.phreaks import rules as phreaks_rules
from hacktable.phreaks import scenario as phreaks
from hacktable.phreaks import wording

MOST_TRACE = 12
_MOST_EXTRA_EXCHANGES = 3

Adjusted = int | str | tuple[str, ...]
AnyMachine = ferrymen.System | ferrymen.Platform
AnyCharacter = ferrymen.Hacker | ferrymen.Countermeasure | ferrymen.Foe


class Adjustment(Value, frozen=True):
    place: Place
    """The keys and indexes that lead to it in the scenario's file."""
    before: Adjusted
    after: Adjusted
    text: Words

    def applied(self, scenario: Scenario) -> Scenario:
        """It also fits the same scenario with another crew."""
        changed: Scenario = _with(scenario, self.place, self.after)
        return changed


class Adjustable(NamedTuple):
    place: Place
    label: Words
    settings: list[Any]
    """From the easiest to the hardest. A step counts from `start`."""
    start: int
    show: Callable[[Any], Words] = str
    stops_hits: bool = False
    """Whether a harder setting makes the crew miss more, which is the least fun way to lose."""
    lengthens: bool = False
    """Whether a harder setting makes the hack last longer."""
    minor: bool = False
    """Whether it often makes no difference."""
    sweeping: bool = False
    """Whether it bears on every roll, so that it may well be enough alone."""

    @property
    def is_clock(self) -> bool:
        return self.place == ("deadline",)

    def allows(self, step: int) -> bool:
        return 0 <= self.start + step < len(self.settings)

    def set(self, scenario: Scenario, step: int) -> Scenario:
        changed: Scenario = _with(scenario, self.place, self.settings[self.start + step])
        return changed

    def change(self, step: int) -> Adjustment:
        before, after = self.settings[self.start], self.settings[self.start + step]
        parts = {"what": self.label, "before": self.show(before), "after": self.show(after)}
        return Adjustment(self.place, before, after, say("{what}: {before} to {after}", **parts))


def adjustables(scenario: Scenario, *, draft: bool = False) -> list[Adjustable]:
    """What matters most comes first. Only a `draft`, which no GM wrote, has its deadline moved."""
    if not isinstance(scenario, ferrymen.Scenario):
        return list(_of_job(scenario))
    if scenario.crew == "defenders":
        return _once_each([*_of_intruders(scenario), *_of_foes(scenario)])
    parts = _once_each([*_of_target(scenario, games.start(scenario).state), *_of_foes(scenario)])
    return [*parts, _deadline(scenario.deadline)] if draft and scenario.deadline else parts


def _with(value: Any, place: Place, setting: Adjusted) -> Any:
    if not place:
        return setting
    key, rest = place[0], place[1:]
    if isinstance(key, int):
        return (*value[:key], _with(value[key], rest, setting), *value[key + 1 :])
    if isinstance(value, tuple):
        return tuple((dict(value) | {key: setting}).items())
    return value.but(**{key: _with(getattr(value, key), rest, setting)})


def _numbers(place: Place, label: Words, now: int, low: int, high: int) -> Adjustable:
    low = min(low, now)
    return Adjustable(place, label, list(range(low, max(high, now) + 1)), now - low)


def _rating(place: Place, label: Words, now: int, *, stops_hits: bool = False) -> Adjustable:
    numbers = _numbers(place, label, now, min(ladder.LADDER), skills.RATING_SPAN[1])
    return numbers._replace(show="{:+}".format, stops_hits=stops_hits)


def _skill(edition: Edition, place: Place, who: AnyCharacter, skill: str) -> Adjustable:
    label = say("{who}, {skill}", who=who.name, skill=edition.skill_name(skill))
    now = rating_in(editions.keyed(edition, who.skills), skill)
    entry = editions.written_as(edition, who.skills, skill)
    return _rating((*place, "skills", entry), label, now, stops_hits=skill == "sysops")


def _once_each(parts: Iterable[Adjustable]) -> list[Adjustable]:
    """One approach may stand for several skills. The first use of it counts."""
    by_place: dict[Place, Adjustable] = {}
    for part in parts:
        by_place.setdefault(part.place, part)
    return list(by_place.values())


def _deadline(now: int) -> Adjustable:
    exchanges = list(range(now + _MOST_EXTRA_EXCHANGES, now - 1, -1))
    return Adjustable(("deadline",), say("The deadline"), exchanges, _MOST_EXTRA_EXCHANGES)


def _stress(place: Place, system: AnyMachine) -> Adjustable:
    label = say("{system}, stress", system=system.name)
    return _numbers((*place, "stress"), label, system.stress, 1, ferrymen.BOX_LIMIT)


def _consequences(place: Place, system: AnyMachine) -> Adjustable:
    """Slots go from the worst down, and come in the usual order."""
    slots = sorted(system.consequences, key=harm.SHIFTS.__getitem__)
    needed = {wound.severity for wound in system.wounds}
    fewest = max((n + 1 for n, slot in enumerate(slots) if slot in needed), default=0)
    fewer = [tuple(slots[:n]) for n in range(fewest, len(slots))]
    missing = [s for s in harm.SHIFTS if s not in slots][: ferrymen.SLOT_LIMIT - len(slots)]
    more = [(*system.consequences, *missing[: n + 1]) for n in range(len(missing))]
    return Adjustable(
        (*place, "consequences"),
        say("{system}, consequences", system=system.name),
        [*fewer, system.consequences, *more],
        len(fewer),
        lambda names: commas(SEVERITIES[harm.SHIFTS[name]] for name in names) or say("none"),
    )


def _of_target(scenario: ferrymen.Scenario, conflict: Conflict) -> Iterator[Adjustable]:
    target, goal = scenario.target, conflict.brief.goal_system
    if not target:
        return
    places: list[Place] = [("target",)]
    places += [("target", "partitions", index) for index in range(len(target.partitions))]
    systems = sorted(zip(places, target.every_system, strict=True), key=lambda s: s[1].name != goal)
    for place, system in systems:
        name, machine = system.name, conflict.machine(system.name)
        if name == goal:
            label = say("{system}, difficulty", system=name)
            yield _rating((*place, "difficulty"), label, machine.difficulty, stops_hits=True)
            yield _stress(place, system)._replace(lengthens=True)
            if scenario.goal == "take-out":
                yield _consequences(place, system)._replace(lengthens=True)
        if system is not target and goal != target.name:
            label = say("{system}, entry", system=name)
            entry = _rating((*place, "entry"), label, machine.entry_difficulty)
            yield entry._replace(minor=name != goal)
    hiding = {h.cover for h in scenario.hackers if h.approach == "softly-softly" and not h.ally}
    for index, guard in enumerate(target.countermeasures):
        senses = {hacking.scan_skills(guard.kind, cover)[0] for cover in hiding}
        defends = ["sysops"] * ((guard.system or target.name) == goal)
        for skill in (*defends, "intrusion", *sorted(senses)):
            rated = _skill(
                conflict.brief.edition, ("target", "countermeasures", index), guard, skill
            )
            yield rated._replace(minor=skill != "sysops" or not target.essential)


def _of_intruders(scenario: ferrymen.Scenario) -> Iterator[Adjustable]:
    """Where the crew defends, the target is their own, and is left alone."""
    hackers = [(n, hacker) for n, hacker in enumerate(scenario.hackers) if not hacker.ally]
    for index, hacker in hackers:
        hides = ["stealth"] * (hacker.approach == "softly-softly")
        builds = ["technology"] * (not hacker.platform)
        for skill in ("intrusion", *hides, *builds, "sysops"):
            rated = _skill(editions.of(scenario), ("hackers", index), hacker, skill)
            yield rated._replace(minor=skill != "intrusion")
    for index, platform in enumerate(scenario.platforms):
        if any(hacker.platform == platform.name for _, hacker in hackers):
            yield _stress(("platforms", index), platform)
            yield _consequences(("platforms", index), platform)


def _of_foes(scenario: ferrymen.Scenario) -> Iterator[Adjustable]:
    """Beside a hack, they often make less difference than the target does."""
    conflict, minor = games.start(scenario).state, bool(scenario.target)
    for index, foe in enumerate(scenario.foes):
        if foe.count > 1:
            label = say("{who}, how many", who=foe.name)
            size = _numbers(("foes", index, "count"), label, foe.count, 1, ferrymen.MOB_LIMIT)
            yield size._replace(minor=minor)
        attack = best_attack(conflict, conflict.character(foe.name))
        if attack and foe.skills:
            yield _skill(conflict.brief.edition, ("foes", index), foe, attack.skill)._replace(
                minor=minor
            )


def _of_job(scenario: phreaks.Scenario) -> Iterator[Adjustable]:
    most = min(max(MOST_TRACE, 2 * len(scenario.challenges), scenario.trace), phreaks.TRACE_LIMIT)
    traces, label = list(range(most, 0, -1)), say("The trace limit")
    yield Adjustable(("trace",), label, traces, traces.index(scenario.trace), sweeping=True)
    for index, challenge in enumerate(scenario.challenges):
        yield Adjustable(
            ("challenges", index, "difficulty"),
            say("“{challenge}”", challenge=challenge.name),
            list(phreaks_rules.DIFFICULTIES),
            phreaks_rules.DIFFICULTIES.index(challenge.difficulty),
            wording.DIFFICULTY_WORDS.__getitem__,
        )
