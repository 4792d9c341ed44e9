"""What a hacker may do with a turn in a forecast, and what the autopilot does with its own."""

from collections.abc import Iterator
from typing import Literal

from hacktable.core.maps import depths
from hacktable.ferrymen.model.agenda import Roll
from hacktable.ferrymen.model.pieces import Character
from hacktable.ferrymen.model.state import Conflict
from hacktable.ferrymen.rules import hacking, rolls, stunt_effects

CountermeasurePlan = tuple[Literal["scan", "attack"], Character]


def attacks(
    conflict: Conflict, who: Character, key: str, target: str
) -> Iterator[tuple[str, Roll]]:
    """The plain attack, and one for each prize that is worth declaring, by key."""
    if stunt_effects.may_attack(conflict, who):
        for variant, prize in stunt_effects.declaring(conflict, who, key, "attack-bonus"):
            yield variant, rolls.attack(conflict, who, target, prize)


def hacker_rolls(conflict: Conflict, who: Character) -> Iterator[tuple[str, Roll]]:
    """With full defence, these are the moves that a forecast chooses among."""
    here = conflict.machine(who.system)
    if not here.out:
        yield from attacks(conflict, who, "attack", here.id)
    for key, prize in stunt_effects.declaring(conflict, who, "advantage", "style-invokes"):
        yield key, rolls.attempt(conflict, "advantage", who, hacking.HACK.skill).but(prize=prize)
    for system in here.links:
        for key, prize in stunt_effects.declaring(conflict, who, f"move {system}", "style-aspect"):
            yield key, rolls.move(conflict, who, system, prize)


def countermeasure_plan(conflict: Conflict, who: Character) -> CountermeasurePlan | None:
    """What the autopilot does with a countermeasure's turn, and to whom. With none, it waits."""
    hiding = any(hacker.concealed for hacker in conflict.hackers)
    if (who.role == "staff" or not hiding) and (prey := rolls.to_attack(conflict)):
        return ("attack", prey) if stunt_effects.may_attack(conflict, who) else None
    if hacking.scans(who.role, diligent=who.diligent) and (quarry := rolls.to_scan(conflict, who)):
        return "scan", quarry
    return None


def intruder_step(conflict: Conflict, who: Character) -> str:
    """The autopilot's next system on the way to the goal. Nothing, once it is there."""
    distance = depths([conflict.brief.goal_system], {s.id: s.links for s in conflict.systems})
    links = conflict.machine(who.system).links
    return min(links, key=distance.__getitem__) if distance[who.system] else ""
