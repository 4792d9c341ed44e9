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
    hulls = {hull.ship: hull for hull in conflict.hulls}
    seen = {machine.id: machine for machine in conflict.machines if gm or machine.known}
    links = {system.id: system.links for system in conflict.systems}
    depth = depths([conflict.brief.target], links) if links else {}
    present: dict[str, _Present] = {}
    for who in people:
        standing = "concealed" if who.concealed else "detected" if who.detected else who.role
        there = ((who.name, standing),) if who.hacks and not who.out else ()
        for id in {who.system, who.gear}:
            present[id] = present.get(id, ()) + there

    def placed(machine: Machine) -> MachineView:
        hull = hulls.get(machine.id)
        tracks = (machine, hull) if hull else (machine,)
        wounds = [aspect for track in tracks for aspect in conflict.consequences(track.id)]
        users = conflict.users(hull.id) if hull else []
        return _machine(
            Conflict(conflict.brief, (), tracks, tuple(wounds)),
            depth.get(machine.id, 0),
            tuple([link for link in machine.links if link in seen]),
            present.get(machine.id, ()),
            tuple([who.name for who in users if gm or who.known]),
            gm,
        )

    used = {who.gear for who in people}.union(hulls)
    return (
        tuple([placed(m) for m in seen.values() if m.kind == "system"]),
        tuple([placed(m) for m in seen.values() if m.kind != "system" and m.id in used]),
    )


@lru_cache(maxsize=4096)
def _machine(
    alone: Conflict,
    depth: int,
    links: tuple[str, ...],
    present: _Present,
    aboard: tuple[str, ...],
    gm: bool,
) -> MachineView:
    """`alone` holds only the machine, its hull and their harm, so no other change is a miss."""
    brief, (machine,), hull = alone.brief, alone.machines, next(iter(alone.hulls), None)
    return MachineView(
        name=machine.title,
        kind=machine.kind,
        ship=machine.ship or bool(hull),
        description=machine.description,
        out=machine.out,
        track=of_track(alone, machine, gm=gm),
        numbers=_numbers(machine, hull) if gm or machine.rated else "",
        depth=depth,
        links=links,
        goal=machine.id == brief.goal_system and (gm or brief.crew == "hackers"),
        present=present,
        prizes=machine.prizes if gm else (),
        notes=machine.notes if gm else "",
        secret=not machine.known,
        ours=machine.side == brief.crew,
        intruders=brief.crew == "defenders",
        hull=of_track(alone, hull, gm=gm).but(kind=say("hull")) if hull else None,
        wrecked=bool(hull and hull.out),
        aboard=aboard,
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
