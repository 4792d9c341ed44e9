"""Every table that is tied to a channel, and the codes with which a GM ties one."""

import asyncio
import logging
import secrets
from contextlib import suppress

import msgspec

from hacktable.core import words
from hacktable.core.messages import say
from hacktable.core.refusal import Refusal
from hacktable.discord import troubles
from hacktable.discord.channel import SETTING, Channel, Sender, Tie
from hacktable.discord.posts import Press
from hacktable.table.host import Host
from hacktable.table.model.room import Room, new_secret, same_secret
from hacktable.table.views import feed


def _likely_language(press: Press) -> str:
    """Only a Community server can set a language. Discord calls every other American."""
    return press.locale if press.guild_locale == "en-US" and press.locale != "en-US" else ""


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__(say("No table is played here. The GM ties one to a channel, with /tie."))


class Channels:
    def __init__(self, host: Host) -> None:
        self._host, self.store = host, host.store
        self.of_table: dict[str, Channel] = {}
        self._codes: dict[tuple[str, str], str] = {}
        """By a table's id and its GM's secret, so that a code dies with the link that showed it."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._sender: Sender | None = None
        self._refused = asyncio.Event()
        self._tying = asyncio.Lock()

    def load(self) -> None:
        """A table that is damaged is passed over. The lobby says so when it is opened."""
        for name, stored in self._host.reader.settings_from(SETTING).items():
            id = name.removeprefix(SETTING)
            with suppress(Refusal, msgspec.DecodeError):
                tie = msgspec.json.decode(stored, type=Tie)
                self.of_table[id] = Channel(self._host.store, self._host.table(id), tie)

    def at(self, channel: int) -> Channel | None:
        tied = (each for each in self.of_table.values() if not each.table.closed)
        return next((each for each in tied if each.tie.channel == channel), None)

    def need(self, channel: int) -> Channel:
        if not (found := self.at(channel)):
            raise NoTable
        return found

    def code_for(self, room: Room) -> str:
        return self._codes.setdefault((room.id, room.gm), secrets.token_hex(8))

    async def tie(self, press: Press, code: str) -> Channel:
        """Whoever has the code is the GM. Players keep their seats when a table is moved."""
        found = next((key for key, held in self._codes.items() if same_secret(held, code)), None)
        if not (found and (table := self._host.table(found[0])).room.gm == found[1]):
            raise Refusal(say("That code does not work. The GM’s page has a new one, under Table."))
        del self._codes[found]
        id, secret = found
        async with self._tying:
            before, here = self.of_table.get(id), self.at(press.channel)
            if here and here is not before:
                await self.untie(here.table.room.id)
            await self._stop(id)
            people, name = before.tie.people if before else {}, words.line(press.channel_name)
            tie = Tie(
                press.channel, name, press.guild_locale, new_secret(), people, feed.end_of(table)
            )
            tie = tie.but(language=before.tie.language if before else _likely_language(press))
            channel = before if before and before is here else Channel(self._host.store, table, tie)
            self.of_table[id] = channel
            try:
                await channel.seat(press.user, secret)
            finally:
                self._start(id)
        table.notify()
        return channel

    async def untie(self, id: str) -> None:
        if channel := self.of_table.pop(id, None):
            await self._stop(id)
            await self._host.store.delete_setting(SETTING + id)
            channel.table.notify()

    async def follow(self, sender: Sender) -> None:
        """Until it is cancelled, or Discord refuses the token."""
        self._sender = sender
        self._refused.clear()
        try:
            for id in self.of_table:
                self._start(id)
            await self._refused.wait()
            raise troubles.BadToken
        finally:
            self._sender = None
            await asyncio.gather(*map(self._stop, list(self._tasks)))

    def _start(self, id: str) -> None:
        if self._sender and id not in self._tasks:
            self._tasks[id] = asyncio.create_task(self._follow(self.of_table[id], self._sender))

    async def _follow(self, channel: Channel, sender: Sender) -> None:
        try:
            await channel.follow(sender)
        except troubles.BadToken:
            self._refused.set()
        except Exception:
            logging.exception("A Discord channel has stopped following its table.")
            channel.report(troubles.FAULT)

    async def _stop(self, id: str) -> None:
        if task := self._tasks.pop(id, None):
            if channel := self.of_table.get(id):
                await channel.settle()
            task.cancel()
            await asyncio.wait([task])
