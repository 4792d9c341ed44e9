"""From a submitted form to a command for the table. The table decides who may do what."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import msgspec

from hacktable import games
from hacktable.core import words
from hacktable.core.messages import say
from hacktable.core.refusal import Forbidden, Refusal
from hacktable.library import imports, writer
from hacktable.table.actions import claims, evening, hacks, play, seats, sheets
from hacktable.table.model.room import new_secret
from hacktable.table.table import Command
from hacktable.web.language import as_held, worded
from hacktable.web.routes import evenings, scenario_sources, sheet_forms
from hacktable.web.site import CommandReply, Visit

W = TypeVar("W", bound=str)
_ID_LIMIT = 64


class Form:
    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = fields

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def number(self, name: str) -> int:
        return words.whole_number(self[name]) or 0

    def word(self, name: str, known: Mapping[W, object] | tuple[W, ...]) -> W:
        if (word := words.match(self[name], known)) is None:
            raise Refusal(say("That is not one of the choices for “{name}”.", name=name))
        return word

    def under(self, prefix: str) -> dict[str, str]:
        """The fields named `prefix/…`. One form holds the blanks of all its options that way."""
        split = ((*name.rpartition("/"), value) for name, value in self.fields.items())
        return {name: value for start, slash, name, value in split if slash and start == prefix}


def _new_hacker(form: Form) -> Any:
    if form["imported"]:
        try:
            data = msgspec.json.decode(form["imported"], type=dict[str, object])
        except (msgspec.DecodeError, RecursionError):
            raise Refusal(say("That import was cut short. Choose the file again.")) from None
        chosen = {"name": form["as"] or form["name"], "ally": bool(form["ally"])}
        hacker = sheet_forms.read_part("ferrymen", data | chosen)
        return imports.with_stand_ins(hacker, form.under("stand-in"))
    record = games.RECORDS[form.word("rules", games.RECORDS)]
    if record.sheets.from_form:
        data = record.sheets.from_form(form.fields)
    else:
        ready = {hacker.name: hacker for hacker in record.ready}
        data = writer.to_data(ready[form.word("like", ready)])
    return sheet_forms.read_part(record.name, data | {"name": form["name"]})


_COMMANDS: dict[str, Callable[[Form], Command]] = {
    "answer": lambda f: partial(
        play.answer,
        actor=f["actor"],
        asked=f.number("asked"),
        key=f["key"],
        blanks=f.under(f["key"]),
        line=f["line"],
    ),
    "narrate": lambda f: partial(play.narrate, typed=f["narration"]),
    "throw": lambda f: partial(
        play.throw,
        actor=f["actor"],
        asked=f.number("asked"),
        typed=None if f["auto"] else f["face"] or f["faces"],
    ),
    "rule": lambda f: partial(play.rule, actor=f["actor"], key=f["key"], blanks=f.under(f["key"])),
    "undo": lambda f: partial(play.undo, to=f.number("to")),
    "push": lambda f: play.push_past_set_up,
    "push-past": lambda f: partial(play.push_past, actor=f["actor"], asked=f.number("asked")),
    "carry-on": lambda f: play.carry_on,
    "redo": lambda f: play.redo,
    "join": lambda f: partial(claims.come_in, id=f["sheet"]),
    "move-scene": lambda f: partial(
        evening.move, id=f["scene"], steps=-1 if f["way"] == "up" else 1
    ),
    "unqueue": lambda f: partial(evening.drop, id=f["scene"]),
    "rest": lambda f: partial(hacks.rest, passed=f.word("passed", hacks.TIME_PASSES)),
    "repair": lambda f: partial(
        hacks.repair,
        id=f["sheet"],
        machine=f["machine"],
        severity=f["severity"],
        consequence=f["consequence"],
    ),
    "rename-wound": lambda f: partial(
        hacks.rename_wound,
        id=f["sheet"],
        machine=f["machine"],
        severity=f["severity"],
        consequence=f["consequence"],
        typed=f["name"],
    ),
    "pay": lambda f: partial(sheets.pay_for_stunts, id=f["sheet"]),
    "claim": lambda f: partial(claims.claim, id=f["sheet"]),
    "make": lambda f: partial(claims.make, part=_new_hacker(f), replace=bool(f["as"])),
    "withdraw": lambda f: claims.withdraw,
    "admit": lambda f: partial(claims.admit, id=f["seat"], sheet_id=f["sheet"]),
    "turn-away": lambda f: partial(claims.turn_away, id=f["seat"], sheet_id=f["sheet"]),
    "retire": lambda f: partial(sheets.retire, id=f["sheet"]),
    "own-fate": lambda f: partial(
        sheets.choose_fate, fate=sheet_forms.read_fate(f["edition"], f.under("skill"))
    ),
    "scrap": lambda f: partial(sheets.edit_platform, old_name=f["platform"], platform=None),
    "hand-over": lambda f: partial(seats.hand_over, id=f["seat"], sheet=f["sheet"]),
    "reseat": lambda f: partial(seats.reseat, id=f["seat"]),
    "remove": lambda f: partial(seats.remove, id=f["seat"]),
    "rename": lambda f: partial(seats.rename, typed=f["title"]),
    "asking": lambda f: partial(seats.choose_asking, value=f["value"]),
    "set": lambda f: partial(seats.adjust, name=f["setting"], value=f["value"]),
}


async def _replace_link(visit: Visit, form: Form) -> CommandReply:
    link, secret, site = form.word("link", seats.LINKS), new_secret(), visit.site
    command = partial(seats.replace_link, link=link, secret=secret)
    reply = {"said": await visit.table.do(visit.secret, command, form["id"])}
    if link == "join":
        await site.host.replace_door()
    if link == "gm":
        # The lobby's own way to the table is what lets a page lead back there.
        through_lobby = f"{site.lobby}tables/{visit.table.room.id}"
        reply["go"] = through_lobby if visit.is_host else visit.path(visit.table.room.gm)
    return reply


async def _address(visit: Visit, form: Form) -> CommandReply:
    visit.viewer.need_gm()
    await visit.site.prefer(form["url"])
    visit.table.notify()
    return {"said": say("Links and codes now lead to {url}.", url=form["url"])}


async def _untie(visit: Visit, form: Form) -> CommandReply:
    visit.viewer.need_gm()
    if visit.site.bot:
        await visit.site.bot.untie(visit.table.room.id)
    return {"said": say("This table is no longer played on Discord.")}


async def _copy(visit: Visit, form: Form) -> CommandReply:
    if not visit.is_host:
        raise Forbidden(say("Only the host can reach another table. Open this one from the lobby."))
    sheet = visit.table.row.position.crew.sheet(form["sheet"])
    other = visit.site.host.table(form["table"])
    await other.do(other.room.gm, partial(sheets.receive, sheet=sheet), form["id"])
    return {"said": say("{who} is copied to “{table}”.", who=sheet.name, table=other.room.title)}


_ERRANDS: dict[str, Callable[[Visit, Form], Awaitable[CommandReply]]] = {
    "stage": lambda visit, form: scenario_sources.stage(visit, form.fields),
    "start": lambda visit, form: scenario_sources.start(visit, form.fields),
    "queue": lambda visit, form: evenings.queue(visit, form.fields),
    "go-to": lambda visit, form: evenings.go_to(visit, form.fields),
    "keep-scene": lambda visit, form: evenings.keep(visit, form.fields),
    "edit-scene": lambda visit, form: evenings.edit(visit, form.fields),
    "replace-link": _replace_link,
    "address": _address,
    "untie": _untie,
    "copy": _copy,
}


async def carry_out(visit: Visit, fields: Mapping[str, str]) -> dict[str, str]:
    """Does what the form asks. The answer may name a page to `go` to, or something `said`."""
    form = Form(as_held(fields))
    if len(form["id"]) > _ID_LIMIT:
        raise Refusal(say("A move’s id has {most} characters at most.", most=_ID_LIMIT))
    if errand := _ERRANDS.get(form["do"]):
        reply = await errand(visit, form)
    elif command := _COMMANDS.get(form["do"]):
        reply = {"said": await visit.table.do(visit.secret, command(form), form["id"])}
    else:
        raise Refusal(say("That is not something that a table can do."))
    return {name: worded(words) for name, words in reply.items() if words}
