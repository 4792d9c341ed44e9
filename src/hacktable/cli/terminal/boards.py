"""A players' view, drawn: the board that stays up during play, and the sheets behind it."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from hacktable import games
from hacktable.api import View
from hacktable.cli.output import ACCENT
from hacktable.cli.terminal import fights, pieces
from hacktable.cli.terminal.pieces import BAD, GOOD, QUIET, joined
from hacktable.core import words
from hacktable.core.prompts import Prompt
from hacktable.fate.present.views import AspectView, ZoneView
from hacktable.ferrymen.present import views as ferrymen
from hacktable.ferrymen.present.machines import MachineView
from hacktable.phreaks import views as phreaks
from hacktable.phreaks.rules import STATS

BoardLine = tuple[str, Text]
"""A line of the board, and the heading of the part that it belongs to."""
OnMap = TypeVar("OnMap", phreaks.ChallengeView, MachineView[str], ZoneView)

_PRESENCE = {"concealed": GOOD, "detected": BAD}
_INTRUSION = {"concealed": BAD, "detected": GOOD}
_TONES = {"good": GOOD, "bad": BAD, "even": "bold"}


def board(view: View) -> Panel:
    if isinstance(view, phreaks.View):
        return _panel(view.title, "" if view.trace_limit else "Free play", _job(view))
    if not isinstance(view, ferrymen.View):  # The log and the menus are enough to play by.
        return Panel(Text(view.hook), title=Text(view.title), title_align="left")
    of = f" of {view.deadline}" if view.deadline else ""
    when = f"Exchange {view.exchange}{of}" if view.exchange else "Going in"
    return _panel(view.title, "Free play" if view.free_play else when, _conflict(view))


def sheets(view: View) -> RenderableType:
    """All that the players know which the board has no room for."""
    if isinstance(view, phreaks.View):
        rows = _job_sheets(view)
    elif isinstance(view, ferrymen.View):
        rows = _conflict_sheets(view)
    else:
        return board(view)
    blocks = (Text.assemble((name, "bold"), "\n", text, "\n") for name, text in rows if text)
    return Group(*blocks)


def tip(view: View, prompt: Prompt[Any]) -> str:
    """What a tutorial scenario explains at this kind of prompt."""
    record = games.record_of(view)
    return str(record.tip_for(view, prompt) or record.tips.get(prompt.kind, "")) * view.tutorial


def _panel(title: str, when: str, rows: Iterator[BoardLine]) -> Panel:
    lines, above = [], ""
    for heading, text in rows:
        lines.append((Text("" if heading == above else heading, ACCENT), text))
        above = heading
    grid = pieces.columns(lines, gap=2)
    grid.columns[0].no_wrap = True
    caption = joined([Text(title, "bold not dim"), Text(when, "not dim")], " · ")
    return Panel(grid, title=caption, title_align="left", border_style=QUIET)


def _tree(places: Sequence[OnMap]) -> Iterator[tuple[str, OnMap]]:
    """Each place with its branch, under the first place nearer the start that leads to it."""
    depth = {place.name: place.depth for place in places}
    parent = {
        place.name: next((link for link in place.links if depth[link] < place.depth), None)
        for place in places
    }

    def under(name: str, stem: str) -> Iterator[tuple[str, OnMap]]:
        children = [place for place in places if parent[place.name] == name]
        for child in children:
            last = child is children[-1]
            yield stem + ("└ " if last else "├ "), child
            yield from under(child.name, stem + ("  " if last else "│ "))

    for root in places:
        if parent[root.name] is None:
            yield "", root
            yield from under(root.name, "")


def _job(view: phreaks.View[str]) -> Iterator[BoardLine]:
    if view.trace_limit:
        yield (
            "Trace",
            joined([pieces.meter(view.trace, view.trace_limit), Text(view.stakes, QUIET)]),
        )
    choosing = not any(challenge.here for challenge in view.challenges)
    for branch, challenge in _tree(view.challenges):
        yield "Job", Text.assemble((branch, QUIET), _challenge(challenge))
        if challenge.description and (challenge.here or (choosing and challenge.status == "open")):
            yield "Job", Text(words.line(challenge.description), f"{QUIET} italic")
    for hacker in view.hackers:
        stats = " ".join(f"{stat.title()} d{hacker.die(stat)}" for stat in STATS)
        mercies = Text(words.count(hacker.mercies, "mercy", "mercies"), "yellow")
        out = "out of play" * (hacker.name in view.benched)
        yield "Crew", joined([Text(hacker.name, "bold"), stats, mercies, out])
    if (action := view.action) and action.stat:
        result = Text(action.result, GOOD if action.succeeded else BAD)
        thrown = pieces.dice(action.rolled, action.die or 0)
        yield "Roll", joined([f"{action.hacker}: {action.stat}", thrown, result])
        if action.die:
            yield "Roll", pieces.total_track(action.total)


def _challenge(challenge: phreaks.ChallengeView) -> Text:
    if challenge.status == "beaten":
        return joined([Text(challenge.name, QUIET), Text("beaten", "green")])
    terms = [words.spoken(challenge.difficulty).lower(), words.listed(challenge.stats, "or")]
    return joined(
        [
            Text(challenge.name, "bold"),
            Text("goal" * challenge.goal, "yellow"),
            "locked" * (challenge.status == "locked"),
            Text(", ".join(filter(None, terms)), QUIET),
            Text(challenge.here and f"@{challenge.here}", pieces.KEY),
        ]
    )


def _job_sheets(view: phreaks.View[str]) -> Iterator[BoardLine]:
    yield view.title, Text(view.hook)
    for hacker in view.hackers:
        yield hacker.name, Text(hacker.description)
    for challenge in view.challenges:
        yield challenge.name, joined([challenge.description, challenge.prize], "\n")


def _conflict(view: ferrymen.View[str]) -> Iterator[BoardLine]:
    kind = ("Essential" if view.essential else "Non-Essential") * bool(view.systems)
    marks = Text("met" * view.goal_met, GOOD), Text("lost" * view.goal_lost, BAD)
    if view.goal:
        yield "Goal", joined([view.goal, *marks, Text(kind, QUIET)])
    for branch, system in _tree(view.systems):
        styles = _INTRUSION if system.intruders else _PRESENCE
        here = [
            Text(f"@{name} ({role})", styles.get(role, "magenta")) for name, role in system.present
        ]
        yield "Map", Text.assemble((branch, QUIET), joined([_machine(system), *here]))
    for branch, zone in _tree(view.zones):
        yield "Zones", Text.assemble((branch, QUIET), fights.zone(zone, view))
    crew = [who for who in view.characters if who.player]
    # Gear that one player has to themselves goes on their line, which saves a row each.
    own = {m.present[0][0]: m for m in view.gear if len(m.present) == 1 and not m.hull}
    own = {who.name: own[who.name] for who in crew if who.name in own}
    for who in crew:
        points = Text(words.count(who.fate_points or 0, "fate point"), "yellow")
        name = Text(who.name, QUIET if who.out else "bold")
        gear = _machine(own[who.name], "") if who.name in own else ""
        body = fights.body(who)
        yield "Crew", joined([name, points, who.status or who.role * (not view.fight), gear, body])
    if foes := [who for who in view.characters if who.role == "foe" and not who.out]:
        yield "Foes", joined(map(fights.foe, foes), "; ")
    for machine in view.gear:
        if machine not in own.values():
            yield "Gear", _machine(machine)
    # A consequence is on its track already, and matters here only while it can be invoked free.
    tracks = [m.track for m in (*view.systems, *view.gear)]
    tracks += [track for who in view.characters for track in who.tracks]
    elsewhere = {name for track in tracks for _, name in track.consequences}
    # So does a zone's aspect, which is with the sheets.
    elsewhere |= {name for zone in view.zones for name in zone.aspects}
    if aspects := [a for a in view.aspects if a.ours or a.theirs or a.name not in elsewhere]:
        yield "Aspects", joined(map(_aspect, aspects), "; ")
    if view.spoils:
        yield "Prizes", joined(map(_spoil, view.spoils), "; ")
    if (roll := view.roll) and not roll.settled:
        yield "Roll", joined([roll.headline, Text(roll.verdict, _TONES[roll.tone])], ": ")
        for effort in (roll.active, roll.opposing):
            total = Text("" if effort.total is None else f"= {effort.total}", "bold")
            yield (
                "Roll",
                joined([effort.who, pieces.dice(effort.faces), effort.working, total], " "),
            )


def _machine(machine: MachineView[str], style: str = "bold") -> Text:
    return joined(
        [
            Text(machine.name, QUIET if machine.out else style),
            Text("goal" * machine.goal, "yellow"),
            pieces.track(machine.track),
            fights.hull(machine),
            Text("taken out" * machine.out, BAD if machine.ours else GOOD),
        ]
    )


def _aspect(aspect: AspectView[str]) -> Text:
    return joined(
        [
            Text(aspect.name, "italic"),
            Text("boost" * (aspect.kind == "boost") or "obstacle" * aspect.obstacle, QUIET),
            Text(f"({aspect.ours} free)" * bool(aspect.ours), "green"),
            Text(f"({aspect.theirs} theirs)" * bool(aspect.theirs), "red"),
        ],
        " ",
    )


def _spoil(spoil: ferrymen.SpoilView[str]) -> Text:
    prize = f"{spoil.name} ({spoil.machine})"
    return Text(prize, "yellow") if spoil.ours else Text(f"Lost: {prize}", "red")


def _conflict_sheets(view: ferrymen.View[str]) -> Iterator[BoardLine]:
    yield view.title, joined([view.hook, f"Turn order: {', '.join(view.order)}"], "\n")
    for who in view.characters:
        skills = ", ".join(f"{skill} {rating:+}" for skill, rating in who.skills)
        stunts = [f"{title}: {text}" for title, text in who.stunts]
        aspects = Text("; ".join(who.aspects), "italic")
        yield (
            f"{who.name} ({who.role})",
            joined([who.description, skills, fights.body(who, whole=True), aspects, *stunts], "\n"),
        )
    for machine in (*view.systems, *view.gear):
        links = f"Links to {words.listed(machine.links)}" * bool(machine.links)
        yield machine.name, joined([machine.description, machine.numbers, links], "\n")
    for zone in view.zones:
        links = f"Next to {words.listed(zone.links)}" * bool(zone.links)
        aspects = Text("; ".join(zone.aspects), "italic")
        yield zone.name, joined([zone.description, aspects, links], "\n")
    for spoil in view.spoils:
        yield _spoil(spoil).plain, Text(spoil.text)
