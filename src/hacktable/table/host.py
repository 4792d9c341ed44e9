"""All of one host's tables."""

import asyncio
import hashlib
import logging
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import chain, count
from weakref import WeakValueDictionary

import msgspec

from hacktable import games
from hacktable.core.messages import ENGLISH, Catalogue, say, worded
from hacktable.core.refusal import Refusal
from hacktable.core.values import NAME_LIMIT
from hacktable.table import deadlines
from hacktable.table.actions import hacks
from hacktable.table.model.room import Room, new_secret
from hacktable.table.model.wish import Wish
from hacktable.table.storage.journal import Row, Snapshot
from hacktable.table.storage.reader import Damaged
from hacktable.table.storage.store import Store
from hacktable.table.storage.table_file import Arrival
from hacktable.table.table import Command, Gone, Table

_BEFORE_THE_FIRST = Row(0, "", 0, (), (), {}, Snapshot())
_AN_EVENING = 12 * 3600
TICK = 20.0
"""Seconds between looks at the deadlines. A long sleep would not count a closed laptop's hours."""


class Host:
    def __init__(self, store: Store) -> None:
        self.store, self.reader = store, store.reader
        self.secret = self.reader.setting("host") or ""
        self.door = self.reader.setting("door") or ""
        """The secret of a link to tonight's table. It can be shown before there is one."""
        # A table stays in memory for as long as a page, a request or its autopilot holds it.
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._editing: defaultdict[str, set[str]] = defaultdict(set)

    @classmethod
    async def open(cls, store: Store) -> "Host":
        host = cls(store)
        if not host.secret:
            await host.replace_secret()
        if not host.door:
            await host.replace_door()
        return host

    async def replace_secret(self) -> None:
        secret = new_secret()
        await self.store.save_setting("host", secret)
        self.secret = secret

    async def replace_door(self) -> None:
        door = new_secret()
        await self.store.save_setting("door", door)
        self.door = door

    def tonight(self, opened: str) -> Room | None:
        """The table that the host last opened or, after a restart, the one that is running."""
        shared = [listing for listing in self.reader.tables() if not listing.solo]
        watched = [id for id, table in self._live.items() if table.watchers]
        likely = [
            *(listing for listing in shared if listing.id == opened),
            *(listing for listing in shared if listing.id in watched),
            *(listing for listing in shared if time.time() - listing.played < _AN_EVENING),
        ]
        return self.table(likely[0].id).room if likely else None

    def table(self, id: str) -> Table:
        table = self._live.get(id)
        if table is None:
            if (room := self.reader.room(id)) is None:
                raise Gone
            try:
                table = self._hold(room, self.reader.row(id))
            except (LookupError, ValueError) as error:
                raise Damaged from error
            table.wake()
        return table

    def _hold(self, room: Room, row: Row) -> Table:
        table = self._live[room.id] = Table(self.store, room, row, self._editing[room.id])
        return table

    def notify(self) -> None:
        """Has every page of every table look again."""
        for table in list(self._live.values()):
            table.notify()

    async def keep_time(self) -> None:
        """For every table, whether or not anybody has it open. What fails is tried next time."""
        for id in self.reader.timed():
            try:
                if (room := self.reader.room(id)) and deadlines.is_due(room):
                    await self.table(id).keep_time()
            except Refusal:
                continue
            except Exception:
                logging.exception("A table's deadline could not be kept.")

    async def tick(self) -> None:
        while True:
            with suppress(Damaged):
                await self.keep_time()
            await asyncio.sleep(TICK)

    async def new_table(
        self,
        scenario: games.Scenario,
        *,
        solo: bool = False,
        wish: Wish | None = None,
        catalogue: Catalogue = ENGLISH,
    ) -> Table:
        title = say("{title} (solo)", title=scenario.title) if solo else self._campaign(catalogue)
        room = Room.new(worded(title, catalogue), solo=solo, origin=_digest(scenario))
        return await self._found(room, partial(hacks.stage, scenario=scenario, wish=wish))

    async def begin(self, first: Command, *, catalogue: Catalogue = ENGLISH) -> Table:
        """A new table, whose first change must stage a scenario."""
        return await self._found(Room.new(self._campaign(catalogue)), first)

    async def _found(self, room: Room, first: Command) -> Table:
        table = self._hold(room, _BEFORE_THE_FIRST)
        await table.do(room.gm, first)
        return table

    def _campaign(self, catalogue: Catalogue) -> str:
        """A name to go on with, until the GM gives one."""
        taken = self.reader.titles()
        names = (worded(say("Campaign {n}", n=n), catalogue) for n in count(1))
        return next(name for name in names if name not in taken)

    async def take_in(self, arrival: Arrival) -> Room:
        """Adds a table from a file, beside any that it was saved from."""
        title, taken = arrival.room.title, self.reader.titles()
        titles = chain([title], (f"{title[: NAME_LIMIT - 8]} ({n})" for n in count(2)))
        room = arrival.room.but(title=next(each for each in titles if each not in taken))
        await self.store.add_table(room, arrival.rows, arrival.upgraded)
        if room.settings.by_post:  # its deadlines start from now
            await self.table(room.id).keep_time()
        return room

    def unfinished(self, scenario: games.Scenario) -> Table | None:
        """The last table opened with this very scenario, unless its latest hack is over."""
        digest = _digest(scenario)
        for listing in self.reader.tables():
            with suppress(Damaged):
                room = self.reader.room(listing.id)
                if room and room.origin == digest and not room.solo:
                    table = self.table(room.id)
                    over = table.game and table.game.outcome and not table.row.position.staged
                    return None if over else table
        return None

    async def delete(self, id: str) -> None:
        # Held until the rows are gone, so that no request loads it again meanwhile.
        table = None
        with suppress(Gone, Damaged):
            table = self.table(id)
        delete = partial(self.store.delete_table, id)
        await (table.close(delete) if table else delete())


def _digest(scenario: games.Scenario) -> str:
    return hashlib.sha256(msgspec.json.encode(scenario)).hexdigest()
