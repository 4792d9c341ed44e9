"""Asks a character's stunts what they change, given where things stand."""

from collections.abc import Iterator

from hacktable.core.words import fold
from hacktable.fate import harm
from hacktable.fate.model.agenda import Effort
from hacktable.fate.model.pieces import Aspect
from hacktable.ferrymen.model import stunts
from hacktable.ferrymen.model.agenda import Roll
from hacktable.ferrymen.model.editions import key_of
from hacktable.ferrymen.model.pieces import Character, Machine, rig_id
from hacktable.ferrymen.model.state import Conflict
from hacktable.ferrymen.model.stunts import KINDS, Circumstances, Fact, Stunt, Trigger
from hacktable.ferrymen.model.terms import PRIZE_KINDS, PrizeKind
from hacktable.ferrymen.rules import mesh
from hacktable.ferrymen.rules.hacking import HACK, INITIATIVE, RIG_SKILL

OPPONENTS = frozenset({"versus-human", "versus-software"})


def on_ship(conflict: Conflict, who: Character) -> bool:
    return bool(who.gear) and conflict.machine(who.gear).ship


def moment(conflict: Conflict, who: Character, roll: Roll | None = None) -> Circumstances:
    rival = conflict.character(roll.opposing.who) if roll and roll.opposing.who else None
    # A countermeasure has no cover of its own, so for it these speak of the hackers that it faces.
    hackers = [who] if who.side == "hackers" else [rival] if rival else conflict.hackers
    conditions = {
        "detected" if any(hacker.detected for hacker in hackers) else "undetected",
        "versus-human" if rival and rival.role != "firewall" else "versus-software",
        "essential" if conflict.brief.essential else "non-essential",
    }
    if who.gear:
        conditions.add("rig" if conflict.machine(who.gear).kind == "rig" else "platform")
    if roll and roll.prize:
        conditions.add(f"for-{roll.prize}")
    return Circumstances(
        frozenset(conditions), mesh.facts(conflict, who), who.gear, on_ship(conflict, who)
    )


def fired(
    conflict: Conflict, who: Character, point: Trigger, roll: Roll | None = None
) -> tuple[Stunt, ...]:
    """The character's stunts that work here and have a use left."""
    if not (who.stunts and _at(conflict, who, point)):
        return ()
    return tuple(
        stunt
        for stunt in stunts.firing(who.stunts, point, moment(conflict, who, roll))
        if not stunt.uses or who.used.count(stunt) < stunt.uses
    )


def written_at(who: Character, point: Trigger) -> list[Stunt]:
    """Those on their sheet, whether or not they work."""
    return [stunt for stunt in who.stunts if stunt.kind and KINDS[stunt.kind].point == point]


def by_opponent(conflict: Conflict, who: Character, point: Trigger, roll: Roll) -> list[Stunt]:
    """The stunts that work on this roll against one kind of opposition, and not the other."""
    now = moment(conflict, who, roll)
    either = now.but(conditions=now.conditions | OPPONENTS)
    return [s for s in stunts.firing(who.stunts, point, either) if OPPONENTS & set(s.when)]


def _at(conflict: Conflict, who: Character, point: Trigger) -> tuple[Stunt, ...]:
    """The character's stunts for a point, whatever their conditions."""
    return stunts.usable(who.stunts, point, on_ship(conflict, who))


def lent(
    conflict: Conflict, who: Character, point: Trigger, system: str = ""
) -> list[tuple[Character, Stunt]]:
    """Stunts that allies' facts put to work for this character, each with its owner."""
    return [
        (lender, stunt)
        for fact in who.facts
        for lender in conflict.characters
        if lender.name == fact.by and fact.system == system
        for stunt in _at(conflict, lender, point)
        if KINDS[stunt.kind].lent and KINDS[stunt.kind].fact == fact.kind
    ]


def best_skill(
    conflict: Conflict, who: Character, skill: str, point: Trigger, system: str = ""
) -> Effort:
    """The usual skill, unless a stunt offers a better one."""
    return skill_choices(conflict, who, skill, point, system)[0]


def skill_choices(
    conflict: Conflict, who: Character, skill: str, point: Trigger, system: str = ""
) -> list[Effort]:
    """The usual skill and each that may stand in for it, the best first."""
    found = [Effort(who.rating(skill), who.name, skill)]
    for owner, stunt in _stand_ins(conflict, who, point, system):
        other = KINDS[stunt.kind].skill
        found.append(Effort(owner.rating(other), who.name, other, stunt=stunt.title))
    return sorted(found, key=lambda effort: -effort.rating)


def _stand_ins(
    conflict: Conflict, who: Character, point: Trigger, system: str = ""
) -> list[tuple[Character, Stunt]]:
    own = [(who, stunt) for stunt in fired(conflict, who, point)]
    return own + lent(conflict, who, point, system)


def _stand_in(
    conflict: Conflict, who: Character, skill: str, point: Trigger
) -> tuple[Character, Stunt] | None:
    best, found = who.rating(skill), None
    for owner, stunt in _stand_ins(conflict, who, point):
        if (rating := owner.rating(KINDS[stunt.kind].skill)) > best:
            best, found = rating, (owner, stunt)
    return found


def may_attack(conflict: Conflict, who: Character) -> bool:
    return not on_ship(conflict, who) or bool(fired(conflict, who, "ship"))


def declaring(
    conflict: Conflict, who: Character, key: str, point: Trigger
) -> Iterator[tuple[str, PrizeKind | None]]:
    """An action's key, and then one for each prize that a stunt would reward declaring."""
    yield key, None
    if who.stunts and who.side == "hackers":
        conditions = {condition for stunt in _at(conflict, who, point) for condition in stunt.when}
        for prize in PRIZE_KINDS:
            if f"for-{prize}" in conditions:
                yield f"{key} for {prize}", prize


def combos(conflict: Conflict, roll: Roll, aspect: Aspect) -> list[Stunt]:
    """The stunts that the actor of this roll sets off by invoking this aspect."""
    if not aspect.maker or roll.action not in ("attack", "overcome", "move", "run", "scan"):
        return []
    # An attack counts as Intrusion whatever stands in, or that stunt could cost its owner a combo.
    hacks = roll.action == "attack" and conflict.is_machine(roll.target)
    skills = (roll.active.skill, HACK.skill) if hacks else (roll.active.skill,)
    return [
        stunt
        for stunt in _at(conflict, conflict.character(aspect.maker), "invoke-bonus")
        if (fold(stunt.ally), fold(key_of(stunt.skill))) == (fold(roll.who), fold(aspect.skill))
        and fold(key_of(stunt.ally_skill)) in map(fold, skills)
        and making(aspect) not in roll.active.combos
    ]


def making(aspect: Aspect) -> tuple[str, str]:
    """Who made an advantage, and with what. Alike ones set off the same combos, once on a roll."""
    return aspect.maker, fold(aspect.skill)


def wound_stunts(
    conflict: Conflict, attacker: Character, machine: str
) -> list[tuple[Character, Stunt]]:
    """What changes the free invokes of a consequence. Two of one kind count once."""
    if not conflict.is_machine(machine):
        return []
    found = [(attacker, stunt) for stunt in fired(conflict, attacker, "wounds-dealt")]
    found += [
        (u, stunt) for u in conflict.users(machine) for stunt in fired(conflict, u, "wounds-taken")
    ]
    return list({stunt.kind: (owner, stunt) for owner, stunt in found}.values())


def wound_invokes(conflict: Conflict, attacker: Character, machine: str) -> int:
    changes = stunts.amount(stunt for _, stunt in wound_stunts(conflict, attacker, machine))
    return max(0, harm.CONSEQUENCE_INVOKES + changes)


def initiative(conflict: Conflict, who: Character) -> tuple[int, ...]:
    """Sorts into turn order, highest first. Equals stay as listed."""
    brief = conflict.brief
    in_person = brief.fight and not who.hacks
    first, *others = brief.edition.order if in_person or brief.edition.approaches else INITIATIVE
    lead = best_skill(conflict, who, first, "initiative-skill").rating
    return (lead, *map(who.rating, others), who.side == "hackers")


def fitted(conflict: Conflict, machine: Machine) -> Machine:
    """The machine with the track that its owners' skills and stunts give it."""
    slots = machine.built_slots
    if machine.kind == "rig":
        owner, stress = (
            conflict.character(machine.owner).but(gear=machine.id),
            conflict.brief.edition.stress,
        )
        boxes = stress.boxes(best_skill(conflict, owner, RIG_SKILL, "rig-skill").rating)
        machine, slots = machine.but(boxes=boxes), stress.extra_slots(owner.rating(RIG_SKILL))
        spares = list(fired(conflict, owner, "rig-slots"))
    else:
        spares = [stunt for who in conflict.characters for stunt in _spares(who, machine)]
    extra = (harm.SHIFTS["mild"],) * stunts.amount(spares)
    return machine.but(slots=tuple(sorted(slots + extra)))


def _spares(who: Character, machine: Machine) -> list[Stunt]:
    return [
        stunt
        for stunt in stunts.firing(who.stunts, "platform-slots", Circumstances(ship=machine.ship))
        if who.side == machine.side and fold(stunt.platform or who.gear) == fold(machine.id)
    ]


def standing(conflict: Conflict, who: Character) -> list[tuple[Character, Stunt]]:
    """The stunts that shape this character's turn order and track, which no roll would name."""
    found = [
        (who, stunt) for m in conflict.machines if m.kind != "rig" for stunt in _spares(who, m)
    ]
    stand_ins = [_stand_in(conflict, who, INITIATIVE[0], "initiative-skill")]
    if who.gear == rig_id(who.name):
        found += [(who, stunt) for stunt in fired(conflict, who, "rig-slots")]
        stand_ins.append(_stand_in(conflict, who, RIG_SKILL, "rig-skill"))
    if on_ship(conflict, who):
        found += [(who, stunt) for stunt in fired(conflict, who, "ship")]
    return [*filter(None, stand_ins), *found]


def settable_facts(conflict: Conflict, who: Character) -> list[Fact]:
    """Each fact about this character that some stunt in play depends on."""
    facts = [fact for stunt in who.stunts if stunt.kind for fact in stunts.own_facts(stunt)]
    if conflict.brief.hardware:
        facts = [fact for fact in facts if fact != mesh.AT_HARDWARE]
    # Viruses and Rigs are of use to the hackers' side alone.
    lenders = [c for c in conflict.characters if c != who and c.side == who.side == "hackers"]
    for lender in lenders if who.role != "foe" else ():
        for kind in (KINDS[stunt.kind] for stunt in lender.stunts if stunt.kind):
            if not (kind.lent and kind.fact):
                continue
            if kind.point == "attack-skill":
                facts += [Fact(kind.fact, lender.name, system.id) for system in conflict.systems]
            elif who.role == "hacker":
                facts.append(Fact(kind.fact, lender.name))
    return list(dict.fromkeys(facts))
