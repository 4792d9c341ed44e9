"""Opening the port and the data, and serving until stopped."""

import asyncio
import gc
import socket
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

import uvicorn

from hacktable import games
from hacktable.core.refusal import Refusal
from hacktable.table.bot import Bot
from hacktable.table.host import Host
from hacktable.table.model.room import Room
from hacktable.table.storage.store import Store
from hacktable.table.worker import Worker
from hacktable.web import guard
from hacktable.web.addresses import Addresses
from hacktable.web.app import make_app
from hacktable.web.site import Site
from hacktable.web.tunnel import Tunnel

_ADVISERS = 4
"""The most processes that work out advice. Up to so many tables have one each."""

Announce = Callable[[Site, Room | None, bool], None]
"""Called once the port is open, with the scenario's table and whether that was resumed."""


def serve(
    data: Path,
    addresses: Addresses,
    editions: Sequence[games.Scenario],
    rate_limit: int,
    announce: Announce,
    make_bot: Callable[[Host], Bot] | None = None,
    cloudflared: str = "",
) -> None:
    """`editions` is the scenario to open, if there is one, and then its earlier editions."""
    with closing(Store(data)) as store, _listen(addresses) as listener:
        addresses = Addresses(listener.getsockname()[1], addresses.lan, addresses.public_url)
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            site = Site(runner.run(Host.open(store)), addresses, rate_limit, Worker(_ADVISERS))
            site.bot = make_bot(site.host) if make_bot else None
            tunnel = closing(Tunnel(cloudflared, addresses.local)) if cloudflared else nullcontext()
            with closing(site.adviser), closing(site.planner), tunnel as opened:
                runner.run(_run(site, listener, editions, announce, opened))


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: Site) -> None:
        super().__init__(config)
        self._site = site
        self._clock = asyncio.create_task(site.host.tick())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The solvers go first, so that no request is left waiting for one."""
        self._clock.cancel()
        self._site.adviser.close()
        self._site.planner.close()
        await super().shutdown(sockets)
        if self._site.bot:
            await self._site.bot.stop()


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    return uvicorn.Config("", log_config=None).get_loop_factory()


def _listen(addresses: Addresses) -> socket.socket:
    try:
        return socket.create_server(
            ("0.0.0.0" if addresses.lan else "127.0.0.1", addresses.port), backlog=4096
        )
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise Refusal(
            f"Port {addresses.port} cannot be opened: {cause}. Choose another with --port."
        ) from None


async def _run(
    site: Site,
    listener: socket.socket,
    editions: Sequence[games.Scenario],
    announce: Announce,
    tunnel: Tunnel | None,
) -> None:
    room, resumed = None, False
    if editions:
        table = next(filter(None, map(site.host.unfinished, editions)), None)
        room, resumed = (table or await site.host.new_table(editions[0])).room, bool(table)
        site.tonight = room.id
    config = uvicorn.Config(
        make_app(site),
        lifespan="off",
        # Paths hold secrets, so requests are never logged.
        access_log=False,
        log_level="error",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=guard.MOVE_LIMIT,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    # Frozen values make few cycles, and a full collection walks every cache: a visible pause.
    gc.freeze()
    gc.set_threshold(700, 10, 1000)
    server, ready = _Server(config, site), partial(announce, site, room, resumed)
    if site.bot:
        site.bot.start()
    if not tunnel:
        ready()
        await server.serve([listener])
        return
    sharing = asyncio.create_task(_share(site, server, tunnel, ready))
    await server.serve([listener])
    if sharing.done():
        sharing.result()


async def _share(site: Site, server: _Server, tunnel: Tunnel, ready: Callable[[], None]) -> None:
    """No link is shown until it works. A tunnel that fails after that stops nothing else."""
    try:
        url = await tunnel.address()
        site.addresses = replace(site.addresses, public_url=url, preferred=url)
        await tunnel.until_it_answers()
    except Refusal:
        server.should_exit = True
        raise
    ready()
    async for trouble in tunnel.troubles():
        site.tunnel_trouble = trouble
        site.host.notify()
        print(trouble or "The tunnel answers again.", flush=True)
