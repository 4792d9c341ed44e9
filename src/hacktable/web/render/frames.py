"""A seat's view, drawn in named parts. First load and updates both come from here."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from hacktable.core.board import Audience
from hacktable.core.messages import Catalogue, worded
from hacktable.table.cards import Card, LogLine
from hacktable.table.views import seat
from hacktable.web.language import reading
from hacktable.web.render import asks, boards, terms
from hacktable.web.render.boards import Parts
from hacktable.web.render.jinja import NOTHING, around, fragment, in_ascii, joined
from hacktable.web.site import Visit

_AUDIENCES: dict[str, Audience] = {"gm": "gm", "screen": "screen"}


def parts(visit: Visit) -> Parts:
    table, viewer = visit.table, visit.viewer
    view = seat.of(table, viewer)
    audience = _AUDIENCES.get(viewer.role, "player")
    board = table.shared(("drawn", audience, reading.get()), boards.of_view, view.board, audience)
    if undo := view.undo:
        decision = undo.decision if undo.to else None
        tools = around("controls.undo", decision, undo.redo, view.any_time, to=escape(undo.to))
    else:
        tools = fragment("controls.any_time") if view.any_time else NOTHING
    door, bot = view.knocks or view.editing, visit.site.bot
    notices = fragment("door.notices", view.knocks, view.editing) if door else NOTHING
    trouble = bot.trouble_of(table.room.id) if bot and viewer.gm else ""
    if viewer.gm and visit.site.tunnel_trouble:
        notices = joined([fragment("door.tunnel", visit.site.tunnel_trouble), notices])
    return board | {
        "name": fragment("controls.name", view.title) if view.title else NOTHING,
        "advice": fragment("ask.advice") if view.advised else NOTHING,
        "own": boards.own(view.board, view.playing) if view.playing else NOTHING,
        "ask": joined([asks.drawn(table, ask) for ask in view.asks]),
        "due": fragment("by_post.deadlines", view.deadlines, view.playing)
        if view.deadlines
        else NOTHING,
        "tools": tools,
        "comfort": fragment("controls.comfort", view.asking, viewer.gm),
        "runs": fragment("controls.autopilot", view.autopilot) if view.autopilot else NOTHING,
        "door": joined([fragment("tie.trouble", trouble), notices]) if trouble else notices,
        "invite": invite(visit) if view.inviting else NOTHING,
    }


def invite(visit: Visit) -> Markup:
    room, addresses = visit.table.room, visit.site.addresses
    link = addresses.for_players + visit.path(room.join)
    return fragment("door.invite", link, tuple(addresses.ways), room.settings.door)


def log(visit: Visit) -> Markup:
    return cards(visit.table.log(visit.viewer).after(0)[0])


def cards(told: Iterable[Card]) -> Markup:
    return joined([card(each) for each in told])


def card(told: Card) -> Markup:
    """Put together from its lines, since those recur and a whole card does not."""
    catalogue = reading.get()
    result = joined([_line(line, catalogue) for line in told.result])
    details = joined([_line(line, catalogue) for line in told.details])
    shape = told.kind, told.who, told.said, told.moment, told.tone, told.is_news, told.undone
    return around("bits.card", *shape, bool(details), result=result, details=details)


@lru_cache(maxsize=8192)
def _line(line: LogLine, catalogue: Catalogue) -> Markup:
    faces = line.throw.faces if line.throw and not line.throw.sides else ()
    text = escape(worded(line.text, catalogue)) if line.undone else terms.explained(line.text)
    shape = line.kind, line.moment, line.secret, line.undone, faces
    return around("bits.entry", *shape, text=in_ascii(text))
