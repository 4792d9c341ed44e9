"""What every route needs: the host, its addresses and solvers, and who is asking."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from starlette.requests import HTTPConnection

from hacktable.core.messages import Words, say
from hacktable.core.refusal import Refusal
from hacktable.table.bot import Bot
from hacktable.table.host import Host
from hacktable.table.library import Library
from hacktable.table.model.room import Viewer, same_secret
from hacktable.table.table import Gone, Table
from hacktable.table.worker import Worker
from hacktable.web.addresses import Addresses

RATE_LIMIT = 50
"""Requests a second for each link, which may save up five seconds' worth."""
HOST_COOKIE = "host"
CommandReply = Mapping[str, Words]
"""What a command answers: perhaps a page to `go` to, or something `said`."""


class TooFast(Refusal):
    pass


@dataclass
class Site:
    host: Host
    addresses: Addresses
    rate_limit: int = RATE_LIMIT
    adviser: Worker = field(default_factory=Worker)
    planner: Worker = field(default_factory=lambda: Worker(2))
    """A second worker, so that preparing a scenario never keeps a table from its advice.

    It has two processes, so that ordinary play's figure never waits for best play's.
    """
    bot: Bot | None = None
    """None where hacktable was installed without Discord."""
    tunnel_trouble: Words = ""
    tonight: str = ""
    """The table that the host last opened."""
    solved: dict[object, object] = field(default_factory=dict)
    """Recent forecasts, oldest first."""
    _allowances: dict[str, tuple[float, float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        preferred = self.host.reader.setting("address") or ""
        self.addresses = replace(self.addresses, preferred=preferred)

    async def prefer(self, url: str) -> None:
        """Shows this address in links and codes from now on."""
        addresses = self.addresses.preferring(url)
        await self.host.store.save_setting("address", url)
        self.addresses = addresses

    @property
    def door(self) -> str:
        return self.host.door

    @property
    def library(self) -> Library:
        return Library(self.host.store)

    @property
    def lobby(self) -> str:
        return f"/host/{self.host.secret}/"

    def count_request(self, secret: str) -> None:
        """By link, not by address: behind a tunnel, every phone has the same one."""
        now, most = time.monotonic(), 5.0 * self.rate_limit
        left, then = self._allowances.get(secret, (most, now))
        left = min(most, left + (now - then) * self.rate_limit)
        if left < 1:
            raise TooFast(say("Too many requests on this link. Wait a moment."))
        self._allowances[secret] = left - 1, now


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def as_host(connection: HTTPConnection) -> Site:
    site = site_of(connection)
    if not same_secret(site.host.secret, connection.path_params["secret"]):
        raise Gone(
            say("This link does not open the lobby. `hacktable serve` prints the one that does.")
        )
    site.count_request(site.host.secret)
    return site


class Visit:
    """Somebody at a table, known by the secret in their link."""

    def __init__(self, connection: HTTPConnection) -> None:
        self.site, self.connection = site_of(connection), connection
        id, _, self.secret = connection.path_params["link"].partition("-")
        self.table: Table = self.site.host.table(id)
        self._known = self.table.room, self.table.viewer(self.secret)
        self.is_host = self.viewer.in_charge and same_secret(
            self.site.host.secret, connection.cookies.get(HOST_COOKIE, "")
        )
        self.site.count_request(self.secret)

    @property
    def viewer(self) -> Viewer:
        """Looked up again whenever the room changes, since a link can be revoked in mid-visit."""
        if self._known[0] is not self.table.room or self.table.closed:
            self._known = self.table.room, self.table.viewer(self.secret)
        return self._known[1]

    def path(self, secret: str = "") -> str:
        return f"/t/{self.table.room.link(secret or self.secret)}/"
