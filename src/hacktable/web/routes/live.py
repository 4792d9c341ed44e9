"""One socket for each open page: moves come in, and the parts that changed go out."""

import asyncio
from contextlib import suppress
from functools import lru_cache

import msgspec
from starlette.requests import HTTPConnection
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from hacktable import locale
from hacktable.core import words
from hacktable.core.messages import say
from hacktable.core.refusal import Refusal
from hacktable.table.model.room import Viewer
from hacktable.table.table import Gone, Table
from hacktable.web.language import reading, worded
from hacktable.web.render import boards, frames
from hacktable.web.routes import commands
from hacktable.web.site import Visit

GONE = 4404
WATCHER_LIMIT = 200
_encode = msgspec.json.Encoder().encode
_read_move = msgspec.json.Decoder(dict[str, str]).decode


@lru_cache(maxsize=64)
def _as_json(html: str) -> msgspec.Raw:
    """Encoded once for all the pages that are being sent it."""
    return msgspec.Raw(_encode(str(html)))


class Feed:
    """What one page has been sent. A slow page skips to the present, so nothing queues for it."""

    def __init__(self, visit: Visit, seq: int = 0) -> None:
        self._visit, self._seq = visit, seq
        self._sent: boards.Parts = {}

    def next_frame(self) -> dict[str, object]:
        visit, after = self._visit, self._seq
        table, viewer, sent = visit.table, visit.viewer, self._sent
        if viewer.role == "guest":
            raise Gone
        self._sent, self._seq = frames.parts(visit), table.seq_for(viewer)
        changed = {
            name: _as_json(part) for name, part in self._sent.items() if sent.get(name) != part
        }
        news = table.shared(("news", viewer.gm, after, reading.get()), _news, table, viewer, after)
        frame = {"after": after, "seq": self._seq, "parts": changed, **news}
        if not sent:  # The language may have been changed since the page was drawn, in another tab.
            frame["language"] = locale.language(reading.get())
        return frame


def _news(table: Table, viewer: Viewer, after: int) -> dict[str, object]:
    """The cards that changed after a row. `amends` is whether the first replaces the last sent."""
    log = table.log(viewer)
    # After a gap or an undo the whole recent log is sent again, rather than leave it wrong.
    whole = not (after and log.reaches(after))
    cards, amends = log.after(0 if whole else after)
    return {"log": _as_json(frames.cards(cards)), "whole": whole, "amends": amends}


def seen_by(connection: HTTPConnection) -> int:
    """The last row that the page says it has seen."""
    return words.whole_number(connection.query_params.get("seq", "")) or 0


async def watch(socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            visit = Visit(socket)
            if len(visit.table.watchers) >= WATCHER_LIMIT:
                raise Refusal(say("Too many pages are open on this table."))
        except Refusal as refusal:
            await socket.close(GONE if isinstance(refusal, Gone) else 1013)
            return
        visit.table.note_editing(visit.viewer.seat, False)
        await _Page(socket, visit).serve()


class _Page:
    def __init__(self, socket: WebSocket, visit: Visit) -> None:
        self._socket, self._visit = socket, visit
        self._feed = Feed(visit, seen_by(socket))
        self._loop = asyncio.get_running_loop()
        self._news: asyncio.Future[None] = self._loop.create_future()
        self._replies: asyncio.Queue[dict[str, str]] = asyncio.Queue(8)

    async def serve(self) -> None:
        """Until the page leaves, or there is no more to tell it. A fault ends both, aloud."""
        watchers = self._visit.table.watchers
        watchers.add(self._wake)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._tell())
                tasks.create_task(self._listen())
        except* WebSocketDisconnect:
            pass
        finally:
            watchers.discard(self._wake)

    def _wake(self) -> None:
        if not self._news.done():
            self._news.set_result(None)

    async def _tell(self) -> None:
        while True:
            self._news = self._loop.create_future()
            reply = {} if self._replies.empty() else self._replies.get_nowait()
            try:
                frame = self._feed.next_frame()
            except Gone:
                await self._send({"type": "websocket.send", "bytes": _encode(reply)})
                await self._send({"type": "websocket.close", "code": GONE})
                raise WebSocketDisconnect from None
            # An empty frame would tell a player that the GM has done something in secret.
            if reply or frame["parts"] or frame["seq"] != frame["after"]:
                message = _encode(frame | reply)
                # Every page is drawn before any is sent, as a system call empties the CPU's caches.
                await asyncio.sleep(0)
                await self._send({"type": "websocket.send", "bytes": message})
            if self._replies.empty():
                await self._news

    async def _send(self, message: Message) -> None:
        try:
            await self._socket.send(message)
        except RuntimeError:  # the page closed first
            raise WebSocketDisconnect from None

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            await self._replies.put(await self._answer(message.get("text") or ""))
            self._wake()
        raise WebSocketDisconnect

    async def _answer(self, text: str) -> dict[str, str]:
        """The reply rides on the next frame, so a refusal comes with the present state."""
        try:
            move = _read_move(text)
        except msgspec.DecodeError:
            return {"error": worded(say("That is not a move."))}
        reply = {"ack": move.get("id", "")[:100]}
        try:
            self._visit.site.count_request(self._visit.secret)
            return reply | (await commands.carry_out(self._visit, move) if move else {})
        except Refusal as refusal:
            return reply | {"error": worded(refusal.words)}
