"""A live table. Every change is saved first, and only then told to those who watch."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from hacktable import games
from hacktable.core.game import Game
from hacktable.core.messages import Words, say
from hacktable.core.prompts import Prompt
from hacktable.core.refusal import Forbidden, Refusal, Unsaved
from hacktable.table import autopilot, deadlines
from hacktable.table.change import Change
from hacktable.table.log import Recent
from hacktable.table.model.room import Room, Seat, Viewer
from hacktable.table.storage import journal
from hacktable.table.storage.journal import Row
from hacktable.table.storage.store import Store

PAUSE = 1.4
"""Seconds between the opposition's turns, so that each can be read."""
LINGER = 4
"""Seconds for which an optional button is there, where nobody is being asked."""
_THE_TABLE = Viewer("screen")

T = TypeVar("T")
Command = Callable[[Change], None]


class Gone(Forbidden):
    def __init__(self, message: Words = "") -> None:
        super().__init__(
            message or say("This link does not open a table. Ask your GM for a new one.")
        )


class Table:
    def __init__(self, store: Store, room: Room, row: Row, editing: set[str]) -> None:
        self.room, self.row, self._loaded = room, row, row
        self.game: Game[Any] | None = (
            games.resume(row.position.state) if row.position.state else None
        )
        self.watchers: set[Callable[[], None]] = set()
        self.followers: set[Callable[[], None]] = set()
        """They are told as watchers are, but are no sign that anybody is at the table."""
        self.editing = editing
        """The seats that have a sheet's form open. It is never saved, but outlives this object."""
        self._shared: dict[object, Any] = {}
        self._logs: dict[bool, Recent] = {}
        self._store = store
        self._lock = asyncio.Lock()
        self.closed = False
        self._paused_at: tuple[str, int] | None = None
        """The actor and id of the prompt that the autopilot will answer when its pause ends."""
        self._pauses: set[asyncio.Task[None]] = set()

    @property
    def running(self) -> Game[Any] | None:
        return self.game if self.game and not self.game.outcome else None

    @property
    def next_rules(self) -> str:
        """The game that a new hacker would be made for."""
        position = self.row.position
        playing = position.state if self.running else position.staged or position.state
        assert playing
        return games.rules_of(playing)

    def shared(self, key: object, make: Callable[..., T], *args: object) -> T:
        """Works a thing out once for the present row, for all who watch."""
        if key not in self._shared:
            self._shared[key] = make(*args)
        found: T = self._shared[key]
        return found

    def viewer(self, secret: str) -> Viewer:
        viewer = None if self.closed else self.room.viewer(secret)
        if viewer is None:
            raise Gone
        return viewer

    def seq_for(self, viewer: Viewer) -> int:
        """The present row's number, counting only the rows that this viewer knows of."""
        return self._seq(viewer.gm)

    def _seq(self, gm: bool) -> int:
        return self.row.seq if gm else self.row.seq - self.row.position.hidden

    def log(self, viewer: Viewer) -> Recent:
        if (gm := viewer.gm) not in self._logs:
            reader, last = self._store.reader, self.row.seq
            self._logs[gm] = Recent(reader, self.room.id, last, self._seq(gm), gm=gm)
        return self._logs[gm]

    def earlier(self, seq: int) -> Row:
        return self._store.reader.row(self.room.id, seq)

    def note_editing(self, seat: Seat | None, editing: bool) -> None:
        if seat and editing != (seat.id in self.editing):
            self.editing ^= {seat.id}
            self.notify()

    async def do(self, secret: str, command: Command, move_id: str = "") -> Words:
        """Returns once the change is on the disk, perhaps with a word on what happened.

        A move id that was already applied is a retry.
        """
        async with self._lock:
            change = self._change(self.viewer(secret))
            try:
                command(change)
            except Refusal:
                if self._is_retry(move_id):
                    return ""
                raise
            # A prompt is answered once, so its answer needs no looking up.
            if change.answered or not self._is_retry(move_id):
                await self._commit(change, move_id)
            return change.said

    def _is_retry(self, move_id: str) -> bool:
        return bool(move_id) and self._store.reader.has_move(self.room.id, move_id)

    def wake(self) -> None:
        """Lets the autopilot carry on, after a pause, if it has something to do."""
        prompt = self.next_up
        at = (prompt.actor, self.row.asked[prompt.actor]) if prompt else None
        if prompt and at != self._paused_at:
            seconds = LINGER if prompt.owner == "player" else PAUSE
            self._pauses.add(pause := asyncio.create_task(self._carry_on(at, seconds)))
            pause.add_done_callback(self._pauses.discard)
        self._paused_at = at

    @property
    def next_up(self) -> Prompt | None:
        """The prompt that the table is about to answer by itself."""
        if self.closed:
            return None
        prompt = self.shared("next up", autopilot.next_up, self.room, self.row.position, self.game)
        # After a restart, a player's chance must not lapse while their page finds its way back.
        return None if prompt and prompt.owner == "player" and self.row is self._loaded else prompt

    async def keep_time(self) -> None:
        """Reminds whoever is due a reminder, and plays for whoever is out of time."""
        async with self._lock:
            change = self._change(_THE_TABLE)
            deadlines.enforce(change)
            room = deadlines.renewed(self.room.settings, change.room, self.row, self.game)
            if not self.closed and (change.events or room != self.room):
                await self._commit(change, "")

    async def close(self, delete: Callable[[], Awaitable[None]]) -> None:
        async with self._lock:
            await delete()
            self.closed = True
            self.notify()

    async def _carry_on(self, at: tuple[str, int] | None, seconds: float) -> None:
        await asyncio.sleep(seconds)
        async with self._lock:
            if at != self._paused_at or not self.next_up:
                return
            self._paused_at, change = None, self._change(_THE_TABLE)
            change.waited = True
            try:
                await self._commit(change, "")
            except Unsaved:
                self.wake()

    def _change(self, viewer: Viewer) -> Change:
        return Change(self.room, self.row, self.game, viewer, self.earlier)

    async def _commit(self, change: Change, move_id: str) -> None:
        autopilot.run(change)
        row = change.row(move_id)
        before, after = self.row.position, row.position
        if after.crew is not before.crew or after.staged is not before.staged:
            journal.check_readable(after)
        change.room = deadlines.renewed(self.room.settings, change.room, row, change.game)
        room_changed = change.room is not self.room or row.seq == 1
        await self._store.save(self.room.id, row, change.room if room_changed else None)
        self.room, self.row, self.game = change.room, row, change.game
        for gm in list(self._logs):
            if not gm and after.hidden > before.hidden:
                continue
            if row.parent == row.seq - 1:
                self._logs[gm].add(self._seq(gm), row.events)
            else:  # undo and redo change lines that have been read
                del self._logs[gm]
        self.notify()
        self.wake()

    def notify(self) -> None:
        """Has every page that watches look again."""
        self._shared = {}
        for watcher in self.watchers:
            watcher()
        for follower in self.followers:
            follower()
