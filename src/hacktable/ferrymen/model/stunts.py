"""Stunts, as data that changes the rules at a few named points.

A new stunt is one row of `KINDS`. The conflict code asks `firing` at each `Point`, and never
mentions a stunt by name.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from hacktable.core import words
from hacktable.core.messages import Message, Words, all_of, say, sentences
from hacktable.core.values import Line, Text, Value, about
from hacktable.ferrymen.model.skills import Skill, label

Trigger = Literal[
    "attack-skill",
    "defence-skill",
    "initiative-skill",
    "cover-skill",
    "rig-skill",
    "attack-bonus",
    "invoke-bonus",
    "style-invokes",
    "style-aspect",
    "wounds-dealt",
    "wounds-taken",
    "rig-slots",
    "platform-slots",
    "ship",
    "after-entry",
    "after-hit",
    "before-defence",
]
FactKind = Literal["at-hardware", "supervised", "virus", "gm-says"]

_CONDITIONAL = frozenset({"needs", "fact", "when"})
_STAND_IN = frozenset({"skill", "lent", "fact"})
HONOURED: dict[Trigger, frozenset[str]] = {
    "attack-skill": _STAND_IN | _CONDITIONAL,
    "defence-skill": _STAND_IN | _CONDITIONAL,
    "initiative-skill": _STAND_IN,
    "cover-skill": _STAND_IN,
    "rig-skill": _STAND_IN,
    "attack-bonus": _CONDITIONAL | {"amount"},
    "invoke-bonus": frozenset({"ally", "ally_skill", "bonus"}),
    "style-invokes": _CONDITIONAL | {"amount"},
    "style-aspect": _CONDITIONAL,
    "wounds-dealt": _CONDITIONAL | {"amount"},
    "wounds-taken": _CONDITIONAL | {"amount"},
    "rig-slots": frozenset({"amount", "fact"}),
    "platform-slots": frozenset({"amount"}),
    "ship": frozenset(),
    "after-entry": _CONDITIONAL,
    "after-hit": _CONDITIONAL | {"uses"},
    "before-defence": _CONDITIONAL | {"uses", "cost"},
}
"""The fields and keys of a `Kind` that both the engine and the solver act on at each point."""


class StuntKind(Value, frozen=True):
    point: Trigger
    title: Words
    sentence: "Words | Callable[[Stunt], Message]"
    skill: str = ""
    """The skill that may stand in, where it is the better one."""
    amount: int = 0
    needs: tuple[str, ...] = ()
    """Conditions that must hold, beyond the stunt's own `when`."""
    fact: FactKind | None = None
    """The fact that the GM sets for it to work."""
    lent: bool = False
    """Whether it works for an ally, with its owner's skill."""
    uses: int = 0
    """How often it works in a conflict. 0 is no limit."""
    keys: tuple[str, ...] = ()
    """The keys of `Stunt` that it reads."""
    required: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        fields = ("skill", "amount", "needs", "fact", "lent", "uses")
        given = {field for field in fields if getattr(self, field)}
        given |= set(self.keys) - {"skill", "platform"}
        honoured = _STAND_IN if self.lent else HONOURED[self.point]
        if ignored := sorted(given - (honoured & HONOURED[self.point])):
            raise ValueError(f"A stunt at {self.point} would ignore: {', '.join(ignored)}.")


_WHEN = ("when", "platform")


def _attack_bonus(stunt: "Stunt") -> Message:
    if stunt.when:
        return say("+2 to attack {when}.", when=stunt.conditions)
    return say("+2 to attack.")


def _extra_invoke(stunt: "Stunt") -> Message:
    if stunt.when:
        return say(
            "When I create an advantage with style {when}, it has one more free invoke.",
            when=stunt.conditions,
        )
    return say("When I create an advantage with style, it has one more free invoke.")


def _lasting_overcome(stunt: "Stunt") -> Message:
    if stunt.when:
        return say(
            "When I overcome with style {when}, "
            "I get an aspect with a free invoke in place of a boost.",
            when=stunt.conditions,
        )
    return say(
        "When I overcome with style, I get an aspect with a free invoke in place of a boost."
    )


def _combo(stunt: "Stunt") -> Message:
    return say(
        "When {ally} attacks or overcomes with {ally_skill}, and invokes an advantage that I made "
        "with {skill}, they add {bonus:+}.",
        ally=stunt.ally,
        ally_skill=label(stunt.ally_skill),
        skill=label(stunt.skill),
        bonus=stunt.bonus,
    )


def _spare_platform(stunt: "Stunt") -> Message:
    if stunt.platform:
        return say("{platform} has one more mild consequence.", platform=stunt.platform)
    return say("My Platform has one more mild consequence.")


def _redirect(stunt: "Stunt") -> Message:
    cost = COSTS.get(stunt.cost, stunt.cost)
    return say("I may take an attack aimed at an ally's Rig on my own Rig, but {cost}.", cost=cost)


KINDS: dict[str, StuntKind] = {
    "attack-bonus": StuntKind(
        "attack-bonus", say("+2 to attack"), _attack_bonus, amount=2, keys=_WHEN
    ),
    "extra-invoke": StuntKind(
        "style-invokes", say("An extra invoke on style"), _extra_invoke, amount=1, keys=_WHEN
    ),
    "lasting-overcome": StuntKind(
        "style-aspect", say("A lasting edge on style"), _lasting_overcome, keys=_WHEN
    ),
    "intrusion-defends": StuntKind(
        "defence-skill",
        say("Defend with Intrusion"),
        say("I may defend with Intrusion in place of SysOps."),
        skill="intrusion",
    ),
    "intrusion-initiative": StuntKind(
        "initiative-skill",
        say("Go first with Intrusion"),
        say("I may use Intrusion in place of Investigate for turn order."),
        skill="intrusion",
    ),
    "intrusion-conceals": StuntKind(
        "cover-skill",
        say("Hide with Intrusion"),
        say("I may hide with Intrusion in place of Stealth or Deceive, against scans too."),
        skill="intrusion",
    ),
    "intrusion-rig": StuntKind(
        "rig-skill",
        say("Build a Rig with Intrusion"),
        say("I may count my Rig's boxes by Intrusion in place of Technology."),
        skill="intrusion",
    ),
    "stealth-attacks": StuntKind(
        "attack-skill",
        say("Attack with Stealth"),
        say("I may attack with Stealth while I am undetected."),
        skill="stealth",
        needs=("undetected",),
    ),
    "hardware-attacks": StuntKind(
        "attack-skill",
        say("Attack with Technology"),
        say("I may attack with Technology while I am at the hardware."),
        skill="technology",
        fact="at-hardware",
    ),
    "ship-warfare": StuntKind(
        "ship",
        say("Fight from a ship"),
        say(
            "I can attack from a ship's Platform, adding its systems, and my other stunts work "
            "there."
        ),
    ),
    "rig-builder": StuntKind(
        "rig-skill",
        say("Build Rigs for others"),
        say("An ally's Rig that I built and supervise counts its boxes by my Technology."),
        skill="technology",
        fact="supervised",
        lent=True,
    ),
    "virus-author": StuntKind(
        "attack-skill",
        say("Write viruses"),
        say("An ally who has installed my virus on a system attacks it with my Intrusion."),
        skill="intrusion",
        fact="virus",
        lent=True,
    ),
    "partition-strike": StuntKind(
        "after-entry",
        say("Strike on entry"),
        say(
            "On entering a partition with style, I may give up the boost for a 2-shift hit on "
            "that system or the one that I left."
        ),
    ),
    "hardened-platform": StuntKind(
        "wounds-taken",
        say("A hardened Platform"),
        say("Consequences on my Platform give no free invoke."),
        amount=-1,
        needs=("platform",),
    ),
    "deep-wounds": StuntKind(
        "wounds-dealt",
        say("Deep wounds"),
        say("Consequences that I inflict give two free invokes."),
        amount=1,
    ),
    "combo": StuntKind(
        "invoke-bonus",
        say("A combo with an ally"),
        _combo,
        keys=("ally", "skill", "ally_skill", "bonus"),
        required=("ally",),
    ),
    "forced-consequence": StuntKind(
        "after-hit",
        say("Force a consequence"),
        say("Once per conflict, after a hit, I may make the system absorb it with a consequence."),
        uses=1,
    ),
    "spare-rig": StuntKind(
        "rig-slots",
        say("A spare for my Rig"),
        say("My Rig has one more mild consequence."),
        amount=1,
    ),
    "spare-platform": StuntKind(
        "platform-slots",
        say("A spare for a Platform"),
        _spare_platform,
        amount=1,
        keys=("platform",),
    ),
    "redirect": StuntKind(
        "before-defence", say("Draw an ally's fire"), _redirect, needs=("rig",), keys=("cost",)
    ),
}

CONDITIONS = {
    "undetected": say("while undetected"),
    "detected": say("while detected"),
    "rig": say("from a Rig"),
    "platform": say("from a Platform"),
    "versus-human": say("against a human"),
    "versus-software": say("against software"),
    "non-essential": say("against a Non-Essential System"),
    "essential": say("against Essential Infrastructure"),
    "for-information": say("when going for information"),
    "for-control": say("when going for control"),
    "for-crash": say("when going for a crash"),
    "gm-says": say("when the GM agrees"),
}
COSTS = {"boost": say("the attacker gets a boost"), "twice": say("only twice per conflict")}

if TYPE_CHECKING:
    KindKey = str
    Condition = str
else:
    KindKey, Condition = Literal[("", *KINDS)], Literal[tuple(CONDITIONS)]


class Fact(Value, frozen=True):
    """Something in the fiction that a stunt depends on, true of the character who holds it."""

    kind: Annotated[FactKind, about("What is true.")]
    by: Annotated[Line, about("Who supervises this Rig, or wrote this virus.")] = ""
    system: Annotated[Line, about("Where the virus is installed. Left out: the target.")] = ""
    text: Annotated[Text, about("For gm-says: the text of the stunt that it switches on.")] = ""


class Stunt(Value, frozen=True):
    kind: Annotated[KindKey, about("What it does. Left out: it is applied by hand.")] = ""
    name: Annotated[Line, about("What the log calls it.")] = ""
    when: Annotated[tuple[Condition, ...], about("Conditions that must all hold.")] = ()
    platform: Annotated[Line, about("The Platform that it is tied to.")] = ""
    ally: Annotated[Line, about("The ally who follows up.")] = ""
    skill: Annotated[Skill, about("The skill that makes the advantage.")] = "intrusion"
    ally_skill: Annotated[Skill, about("The skill that the ally follows up with.")] = "intrusion"
    bonus: Annotated[int, about("What the ally adds.", ge=0, le=8)] = 2
    cost: Annotated[Line, about("The price: boost, twice, or your own words.")] = "boost"
    text: Annotated[Text, about("Your own words, or what the GM must agree to.")] = ""

    @property
    def title(self) -> Words:
        return self.name or (KINDS[self.kind].title if self.kind else say("A stunt"))

    @property
    def uses(self) -> int:
        kind = KINDS[self.kind]
        return 2 if "cost" in kind.keys and self.cost == "twice" else kind.uses

    @property
    def conditions(self) -> Words:
        """Its `when`, as the end of a sentence."""
        platform = say("from {platform}", platform=self.platform or say("my Platform"))
        return all_of(platform if each == "platform" else CONDITIONS[each] for each in self.when)

    @property
    def sentence(self) -> Words:
        rule = KINDS[self.kind].sentence if self.kind else ""
        return sentences(rule(self) if callable(rule) else rule, self.text)


class Circumstances(Value, frozen=True):
    """All that a stunt may know when it is asked whether it fires."""

    conditions: frozenset[str] = frozenset()
    facts: tuple[Fact, ...] = ()
    platform: str = ""
    ship: bool = False


@lru_cache(maxsize=4096)
def firing(stunts: tuple[Stunt, ...], point: Trigger, moment: Circumstances) -> tuple[Stunt, ...]:
    """A character's own stunts that work at this point."""
    return tuple(stunt for stunt in usable(stunts, point, moment.ship) if _holds(stunt, moment))


@lru_cache(maxsize=4096)
def usable(stunts: tuple[Stunt, ...], point: Trigger, on_ship: bool) -> tuple[Stunt, ...]:
    """Those for a point. From a ship, none works without the one for fighting from ships."""
    points = [(stunt, KINDS[stunt.kind].point) for stunt in stunts if stunt.kind]
    if on_ship and all(at != "ship" for _, at in points):
        return ()
    return tuple(stunt for stunt, at in points if at == point)


def _holds(stunt: Stunt, moment: Circumstances) -> bool:
    kind = KINDS[stunt.kind]
    if kind.lent or any(fact not in moment.facts for fact in own_facts(stunt)):
        return False
    if "platform" in stunt.when and words.fold(stunt.platform) not in (
        "",
        words.fold(moment.platform),
    ):
        return False
    return moment.conditions >= {*kind.needs, *stunt.when} - {"gm-says"}


def own_facts(stunt: Stunt) -> tuple[Fact, ...]:
    """The facts that must be true of a stunt's owner."""
    kind = KINDS[stunt.kind]
    facts = (Fact(kind.fact),) if kind.fact and not kind.lent else ()
    return (*facts, Fact("gm-says", text=stunt.text)) if "gm-says" in stunt.when else facts


def amount(fired: Iterable[Stunt]) -> int:
    return sum(KINDS[stunt.kind].amount for stunt in fired)
