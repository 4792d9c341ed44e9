"""Which macro draws each part of the board, and from what."""

from functools import lru_cache
from typing import Any

from hacktable.core.board import Audience, Spot
from hacktable.core.messages import say
from hacktable.core.record import Draw
from hacktable.core.values import named
from hacktable.fate.present.views import AspectView, RollView, TrackView, ZoneView
from hacktable.ferrymen.present import maps
from hacktable.ferrymen.present.characters import CharacterView
from hacktable.ferrymen.present.machines import MachineView
from hacktable.ferrymen.present.maps import Gear, Maps
from hacktable.ferrymen.present.views import View

_Cast = tuple[CharacterView, ...]
_Machines = tuple[MachineView, ...]
_Zones = tuple[ZoneView, ...]
_Badges = tuple[tuple[str, str], ...]
_NO_TRACK = TrackView((), ())


def parts(view: View, draw: Draw, audience: Audience) -> dict[str, Any]:
    laid, touchable = maps.of(view), audience == "gm" and not view.outcome
    goal = view.goal, view.goal_met, view.goal_lost
    clock = view.exchange, view.deadline, view.turn, view.order, laid.badges
    drawn = {
        "head": draw("ferrymen.head", view.title, *goal, *clock, laid.alarm and not view.outcome),
        "map": draw(_maps, laid, touchable),
    }
    if view.roll:
        drawn["now"] = _roll(view.roll, laid, touchable, draw)
    on_screen = audience == "screen"
    drawn["aspects"] = draw(_aspects, view.aspects, view.zones if on_screen else (), touchable)
    if view.outcome and view.outcome.won is not None:
        drawn["finale" if on_screen else "now"] = draw("ferrymen/ending.summary", view, on_screen)
    if on_screen:
        return drawn | {"crew": draw("ferrymen/cast.party", view.characters, laid, view.turn)}
    drawn["crew"] = draw(_crew, view.characters, laid.badges, touchable)
    drawn["foes"] = draw(_foes, view.characters, laid.badges, view.gm_points, touchable)
    drawn["places"] = draw(_places, view.systems, view.gear, view.zones, view.essential)
    if not view.outcome:
        drawn["spoils"] = draw("ferrymen/ending.spoils", view.spoils)
    return drawn


# A move changes one piece of many, so each is drawn by itself and then set in its frame.


def _maps(draw: Draw, laid: Maps, touchable: bool) -> Any:
    drawn = [
        draw(_map, kind, spots, touchable)
        for kind, spots in (("zones", laid.zones), ("network", laid.network))
        if spots
    ]
    return draw("ferrymen/map.maps", touchable, maps=drawn)


def _map(draw: Draw, kind: str, spots: tuple[Spot, ...], touchable: bool) -> Any:
    outline = _outline(*[spot.depth for spot in spots])
    nodes = {o.key: draw(_node, spot, touchable) for o, spot in zip(outline, spots, strict=True)}
    return draw("ferrymen/map.frame", kind, outline, touchable, **nodes)


@lru_cache(maxsize=256)
def _outline(*depths: int) -> tuple[Spot, ...]:
    return tuple([Spot(f"node{n}", depth, (), None) for n, depth in enumerate(depths)])


def _node(draw: Draw, spot: Spot, touchable: bool) -> Any:
    match spot.place:
        case MachineView() as machine:
            macro, bare = "ferrymen/map.system", spot.but(place=_unharmed(machine))
        case Gear(machine) as gear:
            macro, bare = "ferrymen/map.gear", spot.but(place=gear.but(machine=_unharmed(machine)))
        case _:
            return draw("ferrymen/map.zone", spot, touchable)
    return draw(macro, bare, touchable, harm=_harm(draw, machine, touchable))


def _unharmed(machine: MachineView) -> MachineView:
    """All that is drawn around its tracks, which a hit leaves as it was."""
    return machine.but(track=_NO_TRACK, hull=None, present=())


def _harm(draw: Draw, machine: MachineView, touchable: bool) -> list[Any]:
    hull, own = machine.hull, machine.track
    tracks = (hull, own.but(kind=say("data"))) if hull else (own,)
    return [draw("ferrymen.track", track, touchable, machine.name) for track in tracks]


def _aspects(draw: Draw, aspects: tuple[AspectView, ...], zones: _Zones, touchable: bool) -> Any:
    """Any that is written on one of these zones is left out, unless it has invokes."""
    written_on = [zone.name for zone in zones]
    listed = [a for a in aspects if a.ours or a.theirs or a.on not in written_on]
    listed.sort(key=lambda aspect: (aspect.ours, aspect.theirs), reverse=True)
    items = [draw("ferrymen.aspect", aspect, touchable) for aspect in listed]
    return draw("ferrymen.aspect_list", bool(items), items=items)


def _crew(draw: Draw, cast: _Cast, badges: _Badges, touchable: bool) -> Any:
    cards = _cards(draw, [who for who in cast if who.ours], badges, touchable)
    return draw("ferrymen/cast.crew", cards=cards)


def _foes(draw: Draw, cast: _Cast, badges: _Badges, gm_points: int, touchable: bool) -> Any:
    cards = _cards(draw, [who for who in cast if not who.ours], badges, touchable)
    return draw("ferrymen/cast.foes", gm_points, touchable, cards=cards)


def _cards(draw: Draw, cast: list[CharacterView], badges: _Badges, touchable: bool) -> list[Any]:
    badge = dict(badges)
    return [draw("ferrymen/cast.character", who, badge[who.name], touchable) for who in cast]


def _places(draw: Draw, systems: _Machines, gear: _Machines, zones: _Zones, essential: bool) -> Any:
    cards = {
        name: [draw(_about, machine) for machine in machines]
        for name, machines in (("systems", systems), ("gear", gear))
    }
    cards["zones"] = [draw("ferrymen/map.about_zone", zone) for zone in zones]
    shown = tuple([name for name, some in cards.items() if some])
    return draw("ferrymen/map.places", essential, shown, **cards)


def _about(draw: Draw, machine: MachineView) -> Any:
    return draw("ferrymen/map.machine", _unharmed(machine), harm=_harm(draw, machine, False))


def _roll(roll: RollView, laid: Maps, touchable: bool, draw: Draw) -> Any:
    badges = dict(laid.badges)
    sides = {
        key: draw("ferrymen.effort", effort, key, maps.badge_of(badges, effort.who))
        for key, effort in (("active", roll.active), ("opposing", roll.opposing))
    }
    card = roll.headline, roll.verdict, roll.tone, roll.settled
    return draw("ferrymen.roll_card", *card, touchable and not roll.settled, **sides)


def own(view: View, name: str, draw: Draw) -> Any:
    invokes = sum([aspect.ours for aspect in view.aspects])
    return draw(_own, named(view.characters, name), view.gear, maps.of(view).badges, invokes)


def _own(draw: Draw, who: CharacterView, gear: _Machines, badges: _Badges, invokes: int) -> Any:
    tracks = (*[m.track for m in gear if who.name in dict(m.present)], *who.tracks)
    return draw("ferrymen.own", who.name, dict(badges)[who.name], who.fate_points, invokes, tracks)
