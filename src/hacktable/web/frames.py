"""A table as one viewer sees it, in named parts. First load and updates both come from here."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from markupsafe import Markup

from hacktable import games
from hacktable.core.events import Entry
from hacktable.core.game import Game
from hacktable.core.prompts import GM, Prompt
from hacktable.core.values import named
from hacktable.ferrymen.views import View as ConflictView
from hacktable.library import presets
from hacktable.table import autopilot, crew, hacks, play
from hacktable.table.room import Viewer
from hacktable.table.table import Table
from hacktable.web.render import TIPS, fragment, macro
from hacktable.web.site import Visit

T = TypeVar("T")
Parts = dict[str, str]
_BOARD = ("head", "now", "map", "aspects", "crew")


def shared(table: Table, key: object, make: Callable[[], T]) -> T:
    """Works a thing out once for the table's present row, for all who watch."""
    if key not in table.shown:
        table.shown[key] = make()
    found: T = table.shown[key]
    return found


def parts(visit: Visit, viewer: Viewer) -> Parts:
    table = visit.table
    board = shared(table, ("board", viewer.gm), lambda: _board(table, viewer.gm))
    position, game = table.row.position, running(table)
    tools = Markup()
    if viewer.in_charge:
        tools += macro("controls.undo")(position.undo, bool(position.redo))
    if game and not viewer.gm and game.rules.name == "ferrymen":
        tools += fragment("controls.any_time")
    own, ask, invite = _own(table, viewer), _ask(visit, viewer), _invite(visit, viewer)
    return {**board, "own": own, "ask": ask, "tools": tools, "invite": invite}


def log(table: Table, viewer: Viewer, after: int = 0) -> str:
    """The recent entries that came after a row."""
    fresh = []
    for logged in reversed(table.recent):
        if logged.seq <= after:
            break
        fresh.append(logged)
    gm = viewer.gm
    return shared(
        table,
        ("log", gm, len(fresh)),
        lambda: entries(e.entry(gm=gm) for row in fresh[::-1] for e in row.events),
    )


def entries(log: Iterable[Entry | None]) -> Markup:
    return Markup("".join([fragment("bits.entry", entry) for entry in log if entry]))


def running(table: Table) -> Game[Any] | None:
    return table.game if table.game and not table.game.outcome else None


def next_rules(table: Table) -> str:
    """The game that a new hacker would be made for."""
    position = table.row.position
    playing = position.state if running(table) else position.staged or position.state
    return games.rules_of(playing) if playing else "phreaks"


def _view(table: Table, game: Game[Any], gm: bool) -> Any:
    return shared(table, ("view", gm), lambda: game.view(gm=gm))


def _own(table: Table, viewer: Viewer) -> str:
    """What a player has to spend and to lose, kept beside their buttons."""
    game = running(table)
    sheet = table.row.position.crew.find(viewer.seat.sheet) if viewer.seat else None
    if not (game and sheet and sheet.name in crew.in_hack(game.state)):
        return ""
    view = _view(table, game, False)
    if not isinstance(view, ConflictView):
        return fragment("phreaks.own", named(view.hackers, sheet.name))
    gear = next((m for m in view.gear if sheet.name in dict(m.present)), None)
    invokes = sum([aspect.ours for aspect in view.aspects])
    return fragment("ferrymen.own", named(view.characters, sheet.name), gear, invokes)


def _board(table: Table, gm: bool) -> Parts:
    position = table.row.position
    if table.game and (running(table) or not position.staged):
        return board_of(_view(table, table.game, gm))
    assert position.staged
    scenario, room = position.staged, table.room
    rules = games.rules_of(scenario)
    roster = [(sheet, room.seat_of(sheet.id)) for sheet in position.crew.sheets]
    players = tuple((sheet.name, seat.name if seat else "") for sheet, seat in roster)
    return dict.fromkeys(_BOARD, "") | {
        "head": fragment("gathering.head", scenario.title, rules),
        "now": fragment("gathering.briefing", scenario.hook, scenario.notes if gm else ""),
        "crew": fragment("gathering.roster", players),
    }


def board_of(view: Any) -> Parts:
    briefing = fragment("gathering.briefing", view.hook, view.notes)
    if isinstance(view, ConflictView):
        status = (view.goal, view.goal_met, view.exchange, view.deadline, view.turn, view.order)
        return {
            "head": fragment("ferrymen.head", view.title, *status),
            "now": fragment("ferrymen.summary", view)
            if view.outcome
            else fragment("ferrymen.roll", view.roll) or briefing,
            "map": fragment("ferrymen.target", view.systems, view.essential),
            "aspects": fragment("ferrymen.aspects", view.aspects),
            "crew": Markup("").join(
                (
                    fragment("ferrymen.cast", view.characters, view.gm_points),
                    fragment("ferrymen.gear", view.gear),
                    fragment("ferrymen.spoils", view.spoils) if not view.outcome else "",
                    briefing if view.roll else "",
                )
            ),
        }
    return {
        "head": fragment("phreaks.head", view.title, view.trace, view.trace_limit),
        "now": fragment("phreaks.now", view.action, view.outcome) or briefing,
        "map": fragment("phreaks.job", view.challenges, view.stakes),
        "aspects": "",
        "crew": fragment("phreaks.crew", view.hackers, view.benched)
        + (briefing if view.action or view.outcome else ""),
    }


def _invite(visit: Visit, viewer: Viewer) -> str:
    """The code to scan stays up until play is under way."""
    table = visit.table
    state = table.row.position.state
    waiting = table.row.position.staged or (
        hacks.is_free_play(state) and not getattr(state, "action", None)
    )
    if not (viewer.gm and waiting):
        return ""
    addresses = visit.site.addresses
    return fragment(
        "controls.invite",
        addresses.for_players + visit.path(table.room.join),
        bool(addresses.for_phones),
    )


def _ask(visit: Visit, viewer: Viewer) -> str:
    table = visit.table
    position, game = table.row.position, running(table)
    if viewer.seat:
        sheet, rules = position.crew.find(viewer.seat.sheet), next_rules(table)
        playing = bool(game and sheet and sheet.name in crew.in_hack(game.state))
        if not sheet or not (playing or sheet.has(rules)):
            free = [s for s in position.crew.sheets if not sheet and not table.room.seat_of(s.id)]
            return Markup(
                macro("gathering.claim")(
                    free, rules, sheet.name if sheet else viewer.seat.name, presets.READY_HACKERS
                )
            )
        if game and hacks.can_join(game.state, sheet):
            return fragment("gathering.jump_in", sheet.id, sheet.name)
    if game:
        return _prompts(table, game, viewer)
    if position.staged and viewer.gm:
        scenario = position.staged
        cast = hacks.likely_cast(table.room, position.crew, scenario)
        return Markup(macro("gathering.start")(scenario, position.crew, cast))
    if position.staged:
        return fragment("ask.waiting", "Waiting for the GM to start.")
    return fragment("gathering.afterwards", viewer.role)


def _prompts(table: Table, game: Game[Any], viewer: Viewer) -> str:
    position, asked = table.row.position, table.row.asked
    if dice := game.dice:
        if play.speaks_for(viewer, position.crew, dice.actor, dice.owner):
            return Markup(macro("ask.real_dice")(dice, asked[dice.actor], viewer.in_charge))
        return fragment(
            "ask.waiting", f"{dice.actor if dice.owner == 'player' else 'The GM'} is rolling."
        )
    mine = [p for p in game.prompts if play.speaks_for(viewer, position.crew, p.actor, p.owner)]
    shown = [_prompt(table, game, prompt, viewer) for prompt in mine]
    if viewer.gm or any(not prompt.aside for prompt in mine):
        return Markup("").join(shown)
    return Markup("").join([_waiting(game), *shown])


def _waiting(game: Game[Any]) -> Markup:
    players = tuple([p.actor for p in game.prompts if p.owner == "player" and not p.aside])
    return fragment("ask.waiting_for", players, game.prompts[0].owner == "gm")


def _prompt(table: Table, game: Game[Any], prompt: Prompt, viewer: Viewer) -> str:
    if autopilot.answers(table.room, prompt):
        return fragment("ask.autopilot", prompt)
    state = game.state
    tutorial = (state.brief if hasattr(state, "brief") else state.scenario).tutorial
    tip = TIPS[game.rules.name].get(prompt.kind, "") if tutorial else ""
    sheet = table.row.position.crew.called(prompt.actor) if viewer.in_charge else None
    theirs = viewer.gm and prompt.owner == "player" and bool(sheet and table.room.seat_of(sheet.id))
    label = prompt.actor if viewer.in_charge and prompt.actor != GM else ""
    options = fragment("ask.options", prompt, tip)
    folded = theirs or (viewer.in_charge and prompt.aside)
    return Markup(macro("ask.form")(prompt, table.row.asked[prompt.actor], options, label, folded))
