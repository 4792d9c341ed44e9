"""Where this server can be reached, and which names it answers to."""

import socket
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from hacktable.core.refusal import Refusal

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "tailscale", "wg")


@dataclass(frozen=True)
class Addresses:
    port: int
    lan: bool = False
    public_url: str = ""

    @property
    def local(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def for_phones(self) -> list[str]:
        """The likeliest first. Empty while only this machine can get in."""
        on_lan = (
            [f"http://{address}:{self.port}" for address in lan_addresses()] if self.lan else []
        )
        return [self.public_url] * bool(self.public_url) + on_lan

    @property
    def for_players(self) -> str:
        return next(iter(self.for_phones), self.local)

    @cached_property
    def _names(self) -> set[str]:
        machine = socket.gethostname().lower()
        own = {machine, f"{machine}.local"} if self.lan else set()
        return {"localhost", urlsplit(self.public_url).hostname or "localhost", *own}

    def answers_to(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this machine to reach it from a page."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ip_address(name).is_loopback or self.lan
        except ValueError:
            return False

    def is_own_page(self, origin: str, host: str) -> bool:
        return origin in (f"http://{host}", f"https://{host}") or origin == self.public_url != ""


def lan_addresses() -> list[str]:
    """Read from the adapters, without sending a packet. Home networks come first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def read_public_url(typed: str) -> str:
    """The origin that a browser would name."""
    try:
        url = urlsplit(typed.strip())
        usual_port = url.port == {"http": 80, "https": 443}.get(url.scheme)
    except ValueError:
        url, usual_port = urlsplit(""), False
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/") or url.query:
        raise Refusal(
            "--public-url: give an address with no path, such as https://hack.example.org."
        )
    return f"{url.scheme}://{url.netloc.rpartition(':')[0] if usual_port else url.netloc}".lower()
