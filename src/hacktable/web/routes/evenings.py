"""The evening at a table: its queue, and editing, printing and keeping the scene in hand."""

import asyncio
from collections.abc import Mapping
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from hacktable.core.messages import say
from hacktable.core.refusal import Forbidden, Refusal
from hacktable.games import Scenario
from hacktable.table.actions import evening
from hacktable.table.library import Draft
from hacktable.table.views import panels
from hacktable.web import guard
from hacktable.web.render import printing
from hacktable.web.render.jinja import page
from hacktable.web.routes import scenario_sources
from hacktable.web.site import CommandReply, Visit


async def panel(request: Request) -> Response:
    visit = Visit(request)
    view = panels.evening(visit.table, visit.viewer)
    queue = [visit.site.library.latest(each.source) or each.scenario for each in view.queue]
    context = scenario_sources.context(visit.site)
    return page("panels/next", view=view, queue=queue, is_host=visit.is_host, **context)


async def sheet(request: Request) -> Response:
    scenario = await _in_hand(Visit(request))
    return HTMLResponse(await asyncio.to_thread(printing.scenario_sheet, scenario))


async def queue(visit: Visit, form: Mapping[str, str]) -> CommandReply:
    scenario, wish = await scenario_sources.for_table(visit, form)
    command = partial(evening.queue, scenario=scenario, source=form.get("source", ""), wish=wish)
    await visit.table.do(visit.secret, command, form.get("id", ""))
    return {"said": say("“{title}” is queued.", title=scenario.title)}


async def go_to(visit: Visit, form: Mapping[str, str]) -> CommandReply:
    command = partial(evening.go_to, id=form.get("scene", ""), latest=visit.site.library.latest)
    await visit.table.do(visit.secret, command, form.get("id", ""))
    return {}


async def keep(visit: Visit, _: Mapping[str, str]) -> CommandReply:
    _need_host(visit)
    scenario = await _in_hand(visit)
    await visit.site.library.keep(scenario)
    return {"said": say("“{title}” is kept in the lobby’s library.", title=scenario.title)}


async def edit(visit: Visit, form: Mapping[str, str]) -> CommandReply:
    _need_host(visit)
    site, source = visit.site, visit.table.row.position.source
    if not site.library.owns(source):
        scenario = await _in_hand(visit)
        source = await site.library.add(Draft.of(scenario))
        command = partial(evening.hand_to_editor, scenario=scenario, source=source)
        await visit.table.do(visit.secret, command, form.get("id", ""))
    return {"go": f"{site.lobby}library/{source}/?table={visit.table.room.id}"}


def _need_host(visit: Visit) -> None:
    if not visit.is_host:
        raise Forbidden(say("Only the host can reach the library. Open this table from the lobby."))


async def _in_hand(visit: Visit) -> Scenario:
    """A generated one comes as it is tuned for the crew."""
    visit.viewer.need_gm()
    await scenario_sources.take_edits(visit)
    if not (scenario := panels.evening(visit.table, visit.viewer).scene):
        raise Refusal(say("This table has no scenario in hand."))
    if not visit.table.row.position.staged:
        return scenario
    return await guard.while_wanted(visit.connection, scenario_sources.for_likely(visit, scenario))
