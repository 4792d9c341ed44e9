"""A conflict's board in words alone."""

from collections.abc import Iterable, Iterator

from hacktable.core.messages import Words, all_of, commas, counted, say
from hacktable.core.outline import Section, TextLine, facts, labelled
from hacktable.fate.ladder import rung
from hacktable.fate.present.views import AspectView, TrackView, ZoneView
from hacktable.ferrymen.present.characters import CharacterView
from hacktable.ferrymen.present.machines import MachineView
from hacktable.ferrymen.present.views import View


def sections(view: View) -> Iterator[Section]:
    yield Section(_clock(view), (TextLine(_goal(view)), TextLine(_order(view))))
    yield Section(say("The crew"), tuple([_character(c) for c in view.characters if c.ours]))
    foes = tuple([_character(who) for who in view.characters if not who.ours])
    yield Section(say("The opposition"), foes)
    yield Section(say("Zones"), tuple(map(_zone, view.zones)))
    yield Section(say("Systems"), tuple(map(_machine, view.systems)))
    yield Section(say("Gear"), tuple(map(_machine, view.gear)))
    yield Section(say("Aspects"), tuple(map(_aspect, view.aspects)))
    spoils = [TextLine(labelled(spoil.machine, spoil.text), spoil.name) for spoil in view.spoils]
    yield Section(say("Prizes"), tuple(spoils))
    yield Section(say("What it cost"), tuple(map(TextLine, view.costs)))


def _clock(view: View) -> Words:
    if not view.exchange:
        return say("Set-up")
    if view.deadline:
        return say("Exchange {number} of {last}", number=view.exchange, last=view.deadline)
    return say("Exchange {number}", number=view.exchange)


def _goal(view: View) -> Words:
    ending = say("goal met") if view.goal_met else say("goal lost") if view.goal_lost else ""
    return commas((view.goal, ending))


def _order(view: View) -> Words:
    return say("Turn order: {names}", names=view.order) if view.order and view.turn else ""


def _track(track: TrackView) -> list[Words]:
    boxes = "".join("■" if marked else "□" for marked in track.boxes)
    stress = say("{track} {boxes}", track=track.kind or say("stress"), boxes=boxes) if boxes else ""
    hits = say("hit for {shifts}", shifts=tuple(map(str, track.hits))) if track.hits else ""
    wounds = [
        say("{severity}: {consequence}", severity=severity, consequence=name)
        for severity, name in track.consequences
        if name
    ]
    return [stress, hits, *wounds]


def _character(who: CharacterView) -> TextLine:
    points = counted("{n} fate point", "{n} fate points", who.fate_points or 0)
    mob = counted("{n} standing", "{n} standing", who.count) if who.count > 1 else ""
    harm = [words for track in who.tracks for words in _track(track)]
    text = facts(who.status, who.zone, mob, points if who.player else "", *harm)
    return TextLine(text, who.name, "struck" if who.out else "", who.name if who.player else "")


def _here(names: Iterable[str]) -> Words:
    return say("here: {names}", names=each) if (each := tuple(dict.fromkeys(names))) else ""


def _zone(zone: ZoneView) -> TextLine:
    entry = say("{rating} to get in", rating=rung(zone.entry)) if zone.entry else ""
    ways = say("beside {zones}", zones=all_of(zone.links)) if zone.links else ""
    state = say("sealed") if zone.sealed else entry
    return TextLine(facts(state, ways, _here(zone.present)), zone.name)


def _machine(machine: MachineView) -> TextLine:
    here = _here([*(name for name, _ in machine.present), *machine.aboard])
    hull = [say("wrecked")] if machine.wrecked else _track(machine.hull) if machine.hull else []
    head = say("{system} (the goal)", system=machine.name) if machine.goal else machine.name
    text = facts(machine.numbers, *_track(machine.track), *hull, here)
    return TextLine(text, head, "struck" if machine.out else "")


def _aspect(aspect: AspectView) -> TextLine:
    ours = counted("{n} free invoke", "{n} free invokes", aspect.ours)
    theirs = counted("{n} for the opposition", "{n} for the opposition", aspect.theirs)
    on = say("on {place}", place=aspect.on) if aspect.on else ""
    return TextLine(
        commas((on, ours if aspect.ours else "", theirs if aspect.theirs else "")), aspect.name
    )
