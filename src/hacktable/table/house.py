"""All of one host's tables."""

import hashlib
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import msgspec

from hacktable import games
from hacktable.table import hacks
from hacktable.table.archive import Damaged
from hacktable.table.journal import Position, Row
from hacktable.table.room import Room, new_secret
from hacktable.table.store import Store
from hacktable.table.table import Gone, Table

_BEFORE_THE_FIRST = Row(0, "", 0, (), (), {}, Position())


class House:
    def __init__(self, store: Store, secret: str) -> None:
        self.store, self.archive, self.secret = store, store.archive, secret
        # A table stays in memory for as long as a page, a request or its autopilot holds it.
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()

    @classmethod
    async def open(cls, store: Store) -> "House":
        house = cls(store, store.archive.setting("host") or "")
        if not house.secret:
            await house.replace_secret()
        return house

    async def replace_secret(self) -> None:
        secret = new_secret()
        await self.store.save_setting("host", secret)
        self.secret = secret

    def table(self, id: str) -> Table:
        table = self._live.get(id)
        if table is None:
            if (room := self.archive.room(id)) is None:
                raise Gone
            try:
                table = self._live[id] = Table(self.store, room, self.archive.row(id))
            except (LookupError, ValueError) as error:
                raise Damaged from error
            table.wake()
        return table

    async def new_table(self, scenario: games.Scenario, *, solo: bool = False) -> Table:
        title = f"{scenario.title} (solo)" if solo else scenario.title
        room = Room.new(title, solo=solo, origin=_digest(scenario))
        table = self._live[room.id] = Table(self.store, room, _BEFORE_THE_FIRST)
        await table.do(room.gm, partial(hacks.stage, scenario=scenario))
        return table

    def unfinished(self, scenario: games.Scenario) -> Table | None:
        """The last table opened with this very scenario, unless its latest hack is over."""
        digest = _digest(scenario)
        for listing in self.archive.tables():
            with suppress(Damaged):
                room = self.archive.room(listing.id)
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
