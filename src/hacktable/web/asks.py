"""What a table asks of one viewer: a hacker to play, a prompt to answer, or patience."""

from functools import lru_cache
from typing import Any
from urllib.parse import quote

from hacktable.core.game import Game
from hacktable.core.prompts import Option, Prompt
from hacktable.ferrymen.entrances import SET_UP
from hacktable.library import presets
from hacktable.table import autopilot, hacks, play
from hacktable.table.room import Seat, Viewer
from hacktable.table.table import Table
from hacktable.web.render import TIPS, fragment, fresh


def ask(table: Table, viewer: Viewer, playing: str, tutorial: bool) -> str:
    """`playing` is the viewer's own character, if they have one in a running hack."""
    position = table.row.position
    if viewer.seat and not playing and (way_in := _way_in(table, viewer.seat)):
        return way_in
    if game := table.running:
        return _prompts(table, game, viewer, tutorial)
    if position.staged and viewer.gm:
        cast = hacks.likely_cast(table.room, position.crew, position.staged)
        return fresh("gathering.start", position.staged, position.crew, cast)
    if position.staged:
        return fragment("ask.waiting", "Waiting for the GM to start.")
    return fragment("gathering.afterwards", viewer.role)


def _way_in(table: Table, seat: Seat) -> str:
    crew, rules = table.row.position.crew, table.next_rules
    sheet = crew.find(seat.sheet)
    if not (sheet and sheet.has(rules)):
        free = [s for s in crew.sheets if not sheet and not table.room.seat_of(s.id)]
        return fresh("gathering.claim", free, rules, (sheet or seat).name, presets.READY_HACKERS)
    if table.running and hacks.can_join(table.running.state, sheet):
        return fragment("gathering.jump_in", sheet.id, sheet.name)
    return ""


def _prompts(table: Table, game: Game[Any], viewer: Viewer, tutorial: bool) -> str:
    crew = table.row.position.crew
    if dice := game.dice:
        if play.speaks_for(viewer, crew, dice.actor, dice.owner):
            return fresh("ask.real_dice", dice, table.row.asked[dice.actor], viewer.in_charge)
        roller = dice.actor if dice.owner == "player" else "The GM"
        return fragment("ask.waiting", f"{roller} is rolling.")
    tips = TIPS[game.rules.name] if tutorial else {}
    mine = [p for p in game.prompts if play.speaks_for(viewer, crew, p.actor, p.owner)]
    shown: list[str] = []
    if not viewer.gm and all(prompt.aside for prompt in mine):
        players = tuple([p.actor for p in game.prompts if p.owner == "player" and not p.aside])
        shown.append(fragment("ask.waiting_for", players, game.prompts[0].owner == "gm"))
    for prompt in mine:
        shown += _prompt(table, prompt, viewer, tips.get(prompt.kind, ""))
    if viewer.gm and len(mine) > 1 and mine[0].kind in SET_UP:
        shown.append(fragment("controls.push_past_everyone"))
    return "".join(shown)


def _prompt(table: Table, prompt: Prompt, viewer: Viewer, tip: str) -> list[str]:
    usual = next(option for option in prompt.options if option.key == prompt.default)
    if autopilot.answers(table.room, prompt):
        return [
            fragment("ask.waiting", f"{prompt.actor or 'The opposition'} is next: {usual.label}.")
        ]
    seated = viewer.gm and any(
        sheet.name == prompt.actor and table.room.seat_of(sheet.id)
        for sheet in table.row.position.crew.sheets
    )
    folded = (seated and prompt.owner == "player") or (viewer.in_charge and prompt.aside)
    push = (usual.key, usual.label) if folded else None
    form = fragment("ask.form", prompt.actor, viewer.in_charge, prompt.aside, push)
    # The id is all that differs between two askings of a prompt, so it is filled in after caching.
    before, after = form.replace("\1", str(table.row.asked[prompt.actor])).split("\0")
    return [before, fragment("ask.question", prompt.question, tip), options(prompt), after]


@lru_cache(maxsize=4096)
def options(prompt: Prompt) -> str:
    groups: dict[str, list[Option]] = {"": []}
    for option in prompt.options:
        groups.setdefault(option.group, []).append(option)
    named = f"rule-{quote(prompt.actor)}-" if prompt.kind == "ruling" else ""
    default = "" if named or prompt.aside else prompt.default
    usual = fragment("ask.choices", tuple(groups.pop("")), prompt.kind, default, named)
    return usual + "".join(
        [fragment("ask.group", tuple(group), named) for group in groups.values()]
    )
