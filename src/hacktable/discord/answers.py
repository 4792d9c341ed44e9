"""Every press, and what becomes of a refusal."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from hacktable.core.messages import say
from hacktable.core.refusal import Forbidden, Refusal, Unsaved
from hacktable.discord import buttons, commands, dice, languages, troubles
from hacktable.discord.channels import Channels, NoTable
from hacktable.discord.posts import Post, Press, Reply, Response
from hacktable.discord.visit import ChannelVisit

Deliver = Callable[[Awaitable[Reply]], Awaitable[bool]]
"""Sends a reply in time, and says whether it arrived."""


async def answer(channels: Channels, press: Press, deliver: Deliver) -> None:
    async def reply(coming: Awaitable[Response]) -> Reply:
        response = await _explained(coming)
        public = isinstance(response, Post) and response.public
        return response, languages.of_reply(channels, press, public=public)

    channel = channels.at(press.channel)
    if not channel or press.command in ("tie", "language", *dice.WITH_NO_TABLE):
        await deliver(reply(_with_no_table(channels, press)))
        return
    visit = ChannelVisit(channel, press)
    with channel.attending(press.user), suppress(Unsaved):
        if await deliver(reply(_at_the_table(visit))) and visit.shown:
            await channel.note_call(press.user, visit.shown)
        await channel.note_place(press.channel_name, press.guild_locale)


async def _explained(coming: Awaitable[Response]) -> Response:
    try:
        return await coming
    except (Refusal, troubles.Trouble) as refusal:
        return Post(refusal.words)
    except Exception:
        logging.exception("A press on Discord could not be answered.")
        return Post(troubles.FAULT)


async def _with_no_table(channels: Channels, press: Press) -> Response:
    if command := dice.WITH_NO_TABLE.get(press.command):
        return await asyncio.to_thread(command, press.typed)
    if press.command == "language":
        return await languages.choose(channels, press)
    if press.command != "tie":
        raise NoTable
    if not press.guild_locale:
        raise Refusal(say("Use this in a channel or a thread of your server."))
    channel = await channels.tie(press, press.typed.get("code", "").strip())
    title = channel.table.room.title
    tied = say(
        "“{title}” is played here now. Players use /join, and /play opens this.", title=title
    )
    return ChannelVisit(channel, press).panel(tied)


async def _at_the_table(visit: ChannelVisit) -> Response:
    command = commands.AT_A_TABLE.get(visit.press.command, buttons.pressed)
    try:
        return await command(visit)
    except Refusal as refusal:
        if isinstance(refusal, Forbidden) or not visit.is_seated:
            raise
        return visit.panel(refusal.words)
