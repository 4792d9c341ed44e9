"""Where everyone's token stands, worked out from a view."""

from functools import lru_cache

from hacktable.core.board import Spot, Token, badge, foe_badge
from hacktable.core.messages import Words
from hacktable.core.values import Value
from hacktable.fate.present.views import ZoneView
from hacktable.ferrymen.present.characters import CharacterView
from hacktable.ferrymen.present.machines import MachineView
from hacktable.ferrymen.present.views import View

_EMBLEMS = {"firewall": "wall", "staff": "human", "hacker": "ghost"}
_STANDINGS = ("concealed", "detected")


class Maps(Value, frozen=True):
    badges: tuple[tuple[str, str], ...]
    """Each character's name, with their colour and emblem."""
    network: tuple[Spot, ...]
    """The systems, and the gear that is wired into them."""
    zones: tuple[Spot, ...]
    alarm: bool
    """Whether one of the crew has been detected."""


class Gear(Value, frozen=True):
    """A Rig or Platform, as a place on the map."""

    machine: MachineView
    users: tuple[str, ...]
    """Their badges."""


def of(view: View) -> Maps:
    return _maps(view.characters, view.systems, view.gear, view.zones)


@lru_cache(maxsize=2048)
def _maps(
    characters: tuple[CharacterView, ...],
    systems: tuple[MachineView, ...],
    gear: tuple[MachineView, ...],
    zones: tuple[ZoneView, ...],
) -> Maps:
    crew = [who.name for who in characters if who.player]
    tokens = {who.name: _token(who, crew) for who in characters}
    placed = {name for zone in zones for name in zone.present}
    placed |= {name for system in systems for name, _ in system.present}

    def aboard(machine: MachineView) -> tuple[Token, ...]:
        return tuple([tokens[name] for name in machine.aboard if name not in placed])

    def online(machine: MachineView) -> tuple[Token, ...]:
        return tuple(
            tokens[name].but(standing=how if how in _STANDINGS else "", tracks=())
            for name, how in machine.present
        )

    inside = [Spot(m.track.id, m.depth, m.links, m, online(m) + aboard(m)) for m in systems]
    ways_in = tuple([spot.key for spot in inside if not spot.depth])
    outside = [
        Spot(m.track.id, -1, ways_in, Gear(m, tuple([t.badge for t in online(m)])), aboard(m))
        for m in gear
    ]
    return Maps(
        tuple([(name, token.badge) for name, token in tokens.items()]),
        (*outside, *inside),
        tuple(
            Spot(zone.name, zone.depth, zone.links, zone, tuple([tokens[n] for n in zone.present]))
            for zone in zones
        ),
        any(t.standing == "detected" and t.name in crew for s in inside for t in s.tokens),
    )


def _token(who: CharacterView, crew: list[str]) -> Token:
    """A foe's shows the harm that they have taken. The crew's is shown elsewhere."""
    if who.player:
        return Token(who.name, badge(crew.index(who.name)))
    return Token(
        who.name,
        foe_badge(who.name, _EMBLEMS.get(who.role, "")),
        "turned" if who.ours else "",
        who.secret,
        who.count,
        tuple([track for track in who.tracks if track.hits or any(track.boxes)]),
    )


def badge_of(badges: dict[str, str], who: Words) -> str:
    """Empty for a difficulty, or for somebody whom the players cannot name."""
    return badges.get(who, "") if isinstance(who, str) else ""
