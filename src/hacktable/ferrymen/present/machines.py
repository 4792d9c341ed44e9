"""Systems, Rigs and Platforms as the GM or the players may know them."""

from functools import lru_cache
from typing import Generic

from hacktable.core.maps import depths
from hacktable.core.messages import W, Words, commas, say
from hacktable.core.values import Value
from hacktable.fate.present.views import TrackView, of_track
from hacktable.ferrymen.model.pieces import Character, Hull, Machine
from hacktable.ferrymen.model.scenario import Prize
from hacktable.ferrymen.model.state import Conflict

_Present = tuple[tuple[str, str], ...]


class MachineView(Value, Generic[W], frozen=True):
    name: W
    kind: str
    """`system`, `platform` or `rig`."""
    ship: bool
    description: str
    out: bool
    track: TrackView[W]
    numbers: W
    depth: int
    links: tuple[str, ...]
    goal: bool
    present: tuple[tuple[str, str], ...]
    """Who is here, and as what: concealed, detected, firewall or staff."""
    prizes: tuple[Prize, ...]
    notes: str
    secret: bool
    ours: bool
    """Whether it is the crew's."""
    intruders: bool
    """Whether any hackers here are against the crew."""
    hull: TrackView[W] | None = None
    wrecked: bool = False
    """Whether its hull is taken out."""
    aboard: tuple[str, ...] = ()


def in_view(
    conflict: Conflict, people: list[Character], gm: bool
) -> tuple[tuple[MachineView, ...], tuple[MachineView, ...]]:
    """The systems, and then the gear that is in use. `people` are those who are in view."""
    every, hulls = conflict.machines, {hull.ship: hull for hull in conflict.hulls}
    seen = {machine.id: machine for machine in every if gm or machine.known}
    links = {machine.id: machine.links for machine in every if machine.kind == "system"}
    depth = depths([conflict.brief.target], links) if links else {}
    present: dict[str, _Present] = {}
    for who in people:
        standing = "concealed" if who.concealed else "detected" if who.detected else who.role
        there = ((who.name, standing),) if who.hacks and not who.out else ()
        for id in {who.system, who.gear}:
            present[id] = present.get(id, ()) + there

    def placed(machine: Machine) -> MachineView:
        alone = Conflict(conflict.brief, (), (machine,), tuple(conflict.consequences(machine.id)))
        ways = tuple(filter(seen.__contains__, machine.links))
        view = _machine(alone, depth.get(machine.id, 0), ways, present.get(machine.id, ()), gm)
        hull = hulls.get(machine.id)
        return _with_hull(conflict, view, hull, gm) if hull else view

    used = {who.gear for who in people}.union(hulls)
    return (
        tuple([placed(machine) for id, machine in seen.items() if id in links]),
        tuple([placed(machine) for id, machine in seen.items() if id in used and id not in links]),
    )


@lru_cache(maxsize=4096)
def _machine(
    alone: Conflict, depth: int, links: tuple[str, ...], present: _Present, gm: bool
) -> MachineView:
    """`alone` holds just this machine and its consequences, so that no other change is a miss."""
    brief, (machine,) = alone.brief, alone.machines
    return MachineView(
        name=machine.title,
        kind=machine.kind,
        ship=machine.ship,
        description=machine.description,
        out=machine.out,
        track=of_track(alone, machine, gm=gm),
        numbers=_numbers(machine, None) if gm or machine.rated else "",
        depth=depth,
        links=links,
        goal=machine.id == brief.goal_system and (gm or brief.crew == "hackers"),
        present=present,
        prizes=machine.prizes if gm else (),
        notes=machine.notes if gm else "",
        secret=not machine.known,
        ours=machine.side == brief.crew,
        intruders=brief.crew == "defenders",
    )


def _with_hull(conflict: Conflict, view: MachineView, hull: Hull, gm: bool) -> MachineView:
    machine = conflict.machine(hull.ship)
    return view.but(
        ship=True,
        numbers=_numbers(machine, hull) if gm or machine.rated else "",
        hull=of_track(conflict, hull, gm=gm).but(kind=say("hull")),
        wrecked=hull.out,
        aboard=tuple([who.name for who in conflict.users(hull.id) if gm or who.known]),
    )


def _numbers(machine: Machine, hull: Hull | None) -> Words:
    parts = []
    if machine.kind == "system":
        parts.append(say("difficulty {rating:+}", rating=machine.difficulty))
        parts += [say("entry {rating:+}", rating=machine.entry_difficulty)] * bool(machine.links)
    if machine.ship:
        parts.append(say("ship, systems {rating:+}", rating=machine.systems))
    if hull:
        parts.append(
            say("guns {guns:+}, engines {engines:+}", guns=hull.guns, engines=hull.engines)
        )
    if machine.cost is not None:
        parts.append(say("Resources {rating:+} to replace", rating=machine.cost))
    return commas(parts)
