"""A Ferrymen scenario, key for key as its file has it."""

from typing import Annotated, Literal

from msgspec import Meta

from hacktable.core.maps import both_ways
from hacktable.core.messages import stock
from hacktable.core.values import CREW_LIMIT, Line, Name, Text, Value, about, written_as
from hacktable.fate import points
from hacktable.fate.harm import Severity
from hacktable.fate.points import POINT_LIMIT
from hacktable.ferrymen.model.skills import Rating, Skills
from hacktable.ferrymen.model.stunts import Fact, Stunt
from hacktable.ferrymen.model.terms import (
    Approach,
    Cover,
    EditionName,
    Level,
    PrizeKind,
    Quality,
    ScanTie,
    Side,
)

BOX_LIMIT = 10
SLOT_LIMIT = 6
SYSTEM_LIMIT = 30
COUNTERMEASURE_LIMIT = 30
DEADLINE_LIMIT = 100
ZONE_LIMIT = 30
FOE_LIMIT = 30
MOB_LIMIT = 20
GEAR_LIMIT = 8
LIST_LIMIT = 30

Aspects = Annotated[
    tuple[Name, ...], about("Aspects that anyone may invoke.", max_length=LIST_LIMIT)
]
Stunts = Annotated[
    tuple[Stunt, ...], about("What sets them apart. Each works by itself.", max_length=LIST_LIMIT)
]
Facts = Annotated[tuple[Fact, ...], about("Facts that stunts depend on.", max_length=LIST_LIMIT)]
RatedSkills = Annotated[Skills, about("Skills and their ratings. One that is left out is +0.")]
Stress = Annotated[int, about("Stress boxes: 3 means boxes 1, 2 and 3.", ge=0, le=BOX_LIMIT)]
OwnBoxes = Annotated[int, Meta(ge=0, le=BOX_LIMIT)] | None
Slots = Annotated[tuple[Severity, ...], about("Consequence slots.", max_length=SLOT_LIMIT)]
Ship = Annotated[bool, about("To attack from it, even a Firewall needs ship-warfare.")]
Systems = Annotated[Rating, about("What a ship adds to attacks made from it.")]
Notes = Annotated[Text, about("For the GM alone.")]
Description = Annotated[Text, about("A line or two for whoever can see it.")]
Standing = Annotated[Line, about("The zone that they are in. Left out: they are far away.")]
Weapon = Annotated[int, about("What a weapon adds to their hits.", ge=0, le=GEAR_LIMIT)]
Armor = Annotated[int, about("What armour takes off hits on them.", ge=0, le=GEAR_LIMIT)]
HullBoxes = Annotated[
    int, about("Stress boxes for gunfire. With none, it cannot be fired on.", ge=0, le=BOX_LIMIT)
]
Guns = Annotated[Rating, about("What its guns add to Shoot.")]
Engines = Annotated[Rating, about("What its engines add to Pilot.")]


class Wound(Value, frozen=True):
    severity: Annotated[Severity, about("The slot that it fills.")]
    name: Annotated[Name, about("Its aspect.")]
    recovering: Annotated[bool, about("It has been repaired, and only needs time.")] = False
    tried: Annotated[bool, about("A repair has been tried since time last passed.")] = False
    begun: Annotated[
        tuple[Literal["game-night", "story"], ...],
        about("What has begun since its repair, and must now end.", max_length=2),
    ] = ()
    mental: Annotated[bool, about("For an injury: it is on the mind, not the body.")] = False


Wounds = Annotated[tuple[Wound, ...], about("Consequences already taken.", max_length=LIST_LIMIT)]


class Hacker(Value, frozen=True):
    name: Annotated[Name, about("What the crew calls them.")]
    description: Description = ""
    ally: Annotated[bool, about("Does not hack: they fight, fly, talk or help.")] = False
    approach: Annotated[Approach, about("How they come in.")] = "softly-softly"
    cover: Annotated[Cover, about("What they hide with, if softly-softly.")] = "stealth"
    platform: Annotated[Line, about("The E-War Platform that they use. Left out: a Rig.")] = ""
    refresh: Annotated[int, about("Fate points each game night.", ge=0, le=POINT_LIMIT)] = (
        points.REFRESH
    )
    fate_points: Annotated[
        Annotated[int, Meta(ge=0, le=POINT_LIMIT)] | None, about("Left out: their refresh.")
    ] = None
    skills: RatedSkills = ()
    aspects: Aspects = ()
    stunts: Stunts = ()
    facts: Facts = ()
    wounds: Wounds = ()
    zone: Annotated[
        Line,
        about("Where they start. Left out: a hacker is far away, and an ally is in the first."),
    ] = ""
    weapon: Weapon = 0
    armor: Armor = 0
    injuries: Annotated[
        tuple[Wound, ...], about("Consequences on their body or mind.", max_length=LIST_LIMIT)
    ] = ()
    extreme: Annotated[bool, about("They have had this story’s extreme consequence.")] = False
    physical_stress: Annotated[OwnBoxes, about("Boxes for the body. Left out: by Physique.")] = None
    mental_stress: Annotated[OwnBoxes, about("Boxes for the mind. Left out: by Will.")] = None

    @property
    def points(self) -> int:
        return self.refresh if self.fate_points is None else self.fate_points


class Prize(Value, frozen=True):
    kind: Annotated[PrizeKind, about("The choice that wins it.")]
    text: Annotated[Text, about("Secret until it is won.")]
    level: Annotated[Level, about("The harm that wins it.")] = "take-out"
    opens: Annotated[Line, about("A zone that it unlocks.")] = ""
    seals: Annotated[Line, about("A zone that it shuts to everyone.")] = ""
    disables: Annotated[Line, about("A foe that it takes out.")] = ""
    turns: Annotated[Line, about("A foe that it brings over to the hackers’ side.")] = ""
    aspect: Annotated[Line, about("An aspect that it makes, with a free invoke.")] = ""


class System(Value, frozen=True):
    name: Annotated[Name, about("What it is called.")]
    description: Description = ""
    difficulty: Annotated[
        Rating | None, about("Its passive opposition. Left out: its Firewalls' best SysOps.")
    ] = None
    entry: Annotated[Rating | None, about("To move into it. Left out: its difficulty.")] = None
    stress: Stress = 2
    consequences: Slots = ()
    aspects: Aspects = ()
    hidden_aspects: Annotated[
        tuple[Name, ...], about("Aspects to be discovered.", max_length=LIST_LIMIT)
    ] = ()
    prizes: Annotated[tuple[Prize, ...], about("What harming it wins.", max_length=LIST_LIMIT)] = ()
    wounds: Wounds = ()
    notes: Notes = ""


class Partition(System, frozen=True):
    links: Annotated[
        tuple[Name, ...], about("Its neighbours. Left out: the target.", max_length=SYSTEM_LIMIT)
    ] = ()


Partitions = Annotated[
    tuple[Partition, ...],
    about("Further systems inside it, each with a track.", max_length=SYSTEM_LIMIT),
]


class Platform(Value, frozen=True):
    name: Annotated[Name, about("What it is called.")]
    description: Description = ""
    stress: Stress = 3
    consequences: Slots = ()
    ship: Ship = False
    systems: Systems = 0
    cost: Annotated[Rating | None, about("The Resources that it would take to replace.")] = None
    aspects: Aspects = ()
    wounds: Wounds = ()
    partitions: Partitions = ()
    hull: HullBoxes = 0
    guns: Guns = 0
    engines: Engines = 0


class Countermeasure(Value, frozen=True):
    name: Annotated[Name, about("What it is called.")]
    kind: Annotated[Literal["firewall", "staff"], about("Software, or people.")] = "firewall"
    description: Description = ""
    system: Annotated[Line, about("The system that it runs on. Left out: the target.")] = ""
    diligent: Annotated[bool, about("Staff who scan.")] = False
    known: Annotated[bool, about("The players know of it from the start.")] = False
    skills: RatedSkills = ()
    aspects: Aspects = ()
    stunts: Stunts = ()
    facts: Facts = ()
    notes: Notes = ""
    zone: Standing = ""
    weapon: Weapon = 0
    armor: Armor = 0


class Target(System, frozen=True):
    essential: Annotated[bool, about("Essential Infrastructure, hard to unplug.")] = False
    unplug_obstacle: Annotated[
        Line, written_as("obstacle"), about("An aspect that keeps it from being unplugged.")
    ] = ""
    ship: Ship = False
    systems: Systems = 0
    partitions: Partitions = ()
    countermeasures: Annotated[
        tuple[Countermeasure, ...],
        about("Its Firewalls and staff.", max_length=COUNTERMEASURE_LIMIT),
    ] = ()
    hull: HullBoxes = 0
    guns: Guns = 0
    engines: Engines = 0

    @property
    def every_system(self) -> tuple[System, ...]:
        return (self, *self.partitions)

    def neighbours(self) -> dict[str, tuple[str, ...]]:
        """Links run both ways."""
        return both_ways(
            {self.name: ()} | {p.name: p.links or (self.name,) for p in self.partitions}
        )


class Zone(Value, frozen=True):
    name: Annotated[Name, about("What it is called.")]
    description: Description = ""
    links: Annotated[
        tuple[Name, ...], about("Its neighbours. Left out: the zone before.", max_length=ZONE_LIMIT)
    ] = ()
    entry: Annotated[Rating, about("To force its door. The target’s side has the keys.")] = 0
    sealed: Annotated[bool, about("Nobody can get in or out until a prize opens it.")] = False
    hardware: Annotated[bool, about("The target’s machines, and its plug, are here.")] = False
    aspects: Aspects = ()
    notes: Notes = ""


class Foe(Value, frozen=True):
    name: Annotated[Name, about("What they are called.")]
    description: Description = ""
    quality: Annotated[Quality, about("How much it takes to stop one.")] = "fair"
    count: Annotated[int, about("More than one makes a mob.", ge=1, le=MOB_LIMIT)] = 1
    zone: Annotated[Line, about("Where they start. Left out: the first zone.")] = ""
    aboard: Annotated[Line, about("The ship whose guns and helm they work.")] = ""
    arrives: Annotated[
        Line, written_as("arrival"), about("An exchange’s number, or “alarm”. Secret until then.")
    ] = ""
    hidden: Annotated[bool, about("Secret until they attack, or a player comes near.")] = False
    fixed: Annotated[bool, about("They cannot move, like a gun on a wall.")] = False
    mindless: Annotated[bool, about("Mental attacks are lost on them.")] = False
    skills: Annotated[Skills, about("Their skills. Left out: Fight at their quality.")] = ()
    weapon: Weapon = 0
    armor: Armor = 0
    consequences: Annotated[Slots, about("A named foe’s consequence slots.")] = ()
    aspects: Aspects = ()
    notes: Notes = ""


Called = Annotated[Line, about("Its name at this table.")]


class SkillNames(Value, frozen=True):
    intrusion: Called = ""
    sysops: Called = ""
    technology: Called = ""
    investigate: Called = ""
    stealth: Called = ""
    deceive: Called = ""
    empathy: Called = ""
    resources: Called = ""
    fight: Called = ""
    shoot: Called = ""
    provoke: Called = ""
    athletics: Called = ""
    physique: Called = ""
    will: Called = ""
    notice: Called = ""
    rapport: Called = ""
    pilot: Called = ""


class HouseRules(Value, frozen=True):
    scan_tie: Annotated[ScanTie, about("Where a tied scan leaves the hacker.")] = "detected"
    non_essential_defends: Annotated[
        bool, about("A Non-Essential System rolls its defence against a detected hacker.")
    ] = False


class Scenario(Value, frozen=True, kw_only=True, tag="ferrymen", tag_field="rules"):
    title: Annotated[Name, about("The name of the hack.")] = stock("Untitled hack")
    hook: Annotated[Text, about("What the players are told at the start.")] = ""
    notes: Notes = ""
    crew: Annotated[Side, about("The players' side. As defenders, the GM plays the hackers.")] = (
        "hackers"
    )
    goal: Annotated[Level, about("The least harm that wins the hack.")] = "take-out"
    goal_system: Annotated[Line, about("Where it must land. Left out: the target.")] = ""
    deadline: Annotated[
        Annotated[int, Meta(ge=1, le=DEADLINE_LIMIT)] | None, about("The exchanges allowed.")
    ] = None
    won: Annotated[Text, about("What the players are told if they win.")] = ""
    lost: Annotated[Text, about("What they are told if they lose.")] = ""
    edition: Annotated[
        EditionName | None, about("Which Fate is played. Left out: the table’s own, or Core.")
    ] = None
    conflict: Annotated[
        Literal["physical", "mental"], about("Whose skills settle turn order in a fight.")
    ] = "physical"
    tutorial: Annotated[bool, about("Explains each rule as it comes up.")] = False
    house_rules: Annotated[HouseRules, about("Other readings of the rules.")] = HouseRules()
    skill_names: Annotated[SkillNames, about("What this table calls the rules’ skills.")] = (
        SkillNames()
    )
    zones: Annotated[tuple[Zone, ...], about("Where people are.", max_length=ZONE_LIMIT)] = ()
    hackers: Annotated[tuple[Hacker, ...], about("Hackers and allies.", max_length=CREW_LIMIT)] = ()
    defenders: Annotated[
        tuple[Hacker, ...],
        about("Ready characters for a crew that defends.", max_length=CREW_LIMIT),
    ] = ()
    platforms: Annotated[
        tuple[Platform, ...], about("The hackers' E-War Platforms.", max_length=CREW_LIMIT)
    ] = ()
    foes: Annotated[tuple[Foe, ...], about("Who fights the crew.", max_length=FOE_LIMIT)] = ()
    target: Annotated[Target | None, about("The system under attack. Left out: no hack.")] = None

    @property
    def players(self) -> tuple[Hacker, ...]:
        return self.hackers if self.crew == "hackers" else self.defenders

    @property
    def systems(self) -> tuple[System, ...]:
        return self.target.every_system if self.target else ()

    @property
    def countermeasures(self) -> tuple[Countermeasure, ...]:
        return self.target.countermeasures if self.target else ()

    @property
    def ships(self) -> tuple[Target | Platform, ...]:
        """Those that can be fired on. A hull matters only where the other side has one too."""
        platforms = [platform for platform in self.platforms if platform.hull]
        return (self.target, *platforms) if self.target and self.target.hull and platforms else ()

    @property
    def is_fight(self) -> bool:
        """Whether anything in it happens outside the machines."""
        return bool(self.zones or self.foes or self.ships)

    @property
    def is_free_play(self) -> bool:
        return not (self.target or self.foes)

    def adjoining(self) -> dict[str, tuple[str, ...]]:
        names = [zone.name for zone in self.zones]
        return both_ways({z.name: z.links or names[:i][-1:] for i, z in enumerate(self.zones)})
