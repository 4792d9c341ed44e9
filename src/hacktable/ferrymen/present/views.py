"""A digital conflict as the GM or the players may know it. What is secret is simply not here."""

from functools import lru_cache
from typing import Generic

from hacktable.core.game import Outcome
from hacktable.core.messages import Message, W, Words, heard, say
from hacktable.core.values import Value
from hacktable.fate.harm import SHIFTS
from hacktable.fate.present import views as fate
from hacktable.fate.present.names import CONSEQUENCES, SEVERITIES, called, placed
from hacktable.fate.present.views import AspectView, RollView, ZoneView
from hacktable.ferrymen.model.pieces import OFFSTAGE
from hacktable.ferrymen.model.state import Brief, Conflict
from hacktable.ferrymen.present import characters, machines, roll_words
from hacktable.ferrymen.present.characters import CharacterView
from hacktable.ferrymen.present.machines import MachineView
from hacktable.ferrymen.present.names import prize_name


class SpoilView(Value, Generic[W], frozen=True):
    name: W
    machine: W
    text: str
    ours: bool


class View(
    Value,
    Generic[W],
    frozen=True,
    kw_only=True,
    tag="ferrymen",
    tag_field="rules",
    omit_defaults=False,
):
    title: W
    hook: str
    notes: str
    goal: W | str = ""
    """The crew's, whichever side it is on."""
    goal_met: bool = False
    goal_lost: bool = False
    essential: bool
    exchange: int = 0
    deadline: int | None
    turn: W | str = ""
    order: tuple[str, ...] = ()
    systems: tuple[MachineView[W], ...] = ()
    gear: tuple[MachineView[W], ...] = ()
    characters: tuple[CharacterView[W], ...] = ()
    aspects: tuple[AspectView[W], ...] = ()
    gm_points: int = 0
    gm_owed: int = 0
    roll: RollView[W] | None = None
    spoils: tuple[SpoilView[W], ...] = ()
    costs: tuple[W, ...] = ()
    """What the crew carries away from it, once it is over."""
    outcome: Outcome[W] | None = None
    tutorial: bool
    zones: tuple[ZoneView, ...] = ()
    fight: bool
    """Whether anything happens outside the machines."""
    free_play: bool


def view(conflict: Conflict, gm: bool) -> View:
    """Built in layers, each of which changes less often than the next, and is remembered."""
    brief, outcome = conflict.brief, conflict.outcome
    pieces = Conflict(brief, conflict.characters, conflict.tracks, conflict.aspects, conflict.zones)
    board, acting = _with_aspects(pieces, gm), conflict.acted and not outcome
    in_play = {who.name for who in board.characters if not who.out}
    return board.but(
        goal_met=conflict.crew_wins and (conflict.goal_met or bool(outcome)),
        goal_lost=conflict.goal_met and not conflict.crew_wins,
        exchange=conflict.exchange,
        turn=heard(called(conflict, conflict.acted[-1]), gm=gm) if acting else "",
        order=tuple([name for name in conflict.order if name in in_play]),
        gm_points=conflict.gm_points,
        gm_owed=conflict.gm_owed,
        roll=fate.of_roll(conflict, roll_words.headline, roll_words.verdict, gm=gm),
        spoils=_spoils(conflict, gm),
        costs=_costs(conflict) if outcome else (),
        outcome=outcome,
    )


@lru_cache(maxsize=2048)
def _with_aspects(conflict: Conflict, gm: bool) -> View:
    # What changes most is other aspects and free invokes, which machines and people do not show.
    borne = [
        a.but(invokes=()) if a.invokes else a
        for a in conflict.aspects
        if a.shifts or a.kind == "trait"
    ]
    return _with_pieces(conflict.but(aspects=tuple(borne)), gm).but(
        aspects=fate.of_aspects(conflict, gm=gm),
        zones=fate.of_zones(conflict, conflict.brief.hardware, gm=gm) if conflict.zones else (),
    )


@lru_cache(maxsize=2048)
def _with_pieces(conflict: Conflict, gm: bool) -> View:
    people = [who for who in conflict.characters if (gm or who.known) and who.out != OFFSTAGE]
    systems, gear = machines.in_view(conflict, people, gm)
    return _of_brief(conflict.brief, gm).but(
        goal=_goal(conflict, gm),
        systems=systems,
        gear=gear,
        characters=characters.in_view(conflict, people, gm),
    )


@lru_cache(maxsize=2048)
def _of_brief(brief: Brief, gm: bool) -> View:
    return View(
        title=brief.title,
        hook=brief.hook,
        notes=brief.notes if gm else "",
        essential=brief.essential,
        deadline=brief.deadline,
        tutorial=brief.tutorial,
        fight=brief.fight,
        free_play=brief.kind == "free-play",
    )


def _spoils(conflict: Conflict, gm: bool) -> tuple[SpoilView, ...]:
    return tuple(
        SpoilView(
            prize_name(spoil.level, spoil.kind).capitalised(),
            heard(placed(conflict, spoil.machine), gm=gm),
            spoil.text,
            conflict.machine(spoil.machine).side != conflict.brief.crew,
        )
        for spoil in conflict.spoils
    )


def _goal(conflict: Conflict, gm: bool) -> Words:
    brief = conflict.brief
    if not brief.target:
        return say("Beat the opposition") if brief.kind == "conflict" else ""
    if brief.crew == "defenders" and not gm:
        return say("Keep {system} safe", system=brief.target)
    in_view = gm or conflict.machine(brief.goal_system).known
    system = brief.goal_system if in_view else say("a system deeper in")
    if brief.goal == "take-out":
        if brief.crew == "defenders":
            return say("Keep {system} from being taken out", system=system)
        return say("Take out {system}", system=system)
    harm = CONSEQUENCES[SHIFTS[brief.goal]]
    if brief.crew == "defenders":
        return say("Keep {system} from {consequence}", system=system, consequence=harm)
    return say("Deal {system} {consequence}, or worse", system=system, consequence=harm)


def _costs(conflict: Conflict) -> tuple[Message, ...]:
    foes = [who.name for who in conflict.characters if who.role == "foe"]
    ours = [t for t in conflict.tracks if t.side == conflict.brief.crew and t.owner not in foes]
    collateral = [aspect.name for aspect in conflict.aspects if aspect.kind == "collateral"]
    return (
        *(say("{machine} was taken out", machine=m.title) for m in ours if m.out),
        *(
            say(
                "{machine}: “{aspect}” ({severity})",
                machine=m.title,
                aspect=a.name,
                severity=SEVERITIES[a.shifts],
            )
            for m in ours
            for a in conflict.consequences(m.id)
            if not a.old
        ),
        *(say("A serious cost: “{cost}”", cost=cost) for cost in conflict.costs),
        *(say("Collateral damage: “{damage}”", damage=name) for name in collateral),
    )
