"""hacktable serve"""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

import segno

from hacktable.core.refusal import Refusal
from hacktable.library import scenarios
from hacktable.table import database
from hacktable.table.room import Room
from hacktable.web import addresses, server
from hacktable.web.site import RATE_LIMIT, Site


def run(
    scenario: str | None = None,
    *,
    lan: bool = False,
    port: int = 8765,
    data: Path | None = None,
    public_url: str = "",
    no_browser: bool = False,
    rate_limit: int = RATE_LIMIT,
) -> None:
    """Open the table: the GM's page, and a link for the players' phones.

    Examples:
      hacktable serve --lan
      hacktable serve first-job --lan

    Parameters
    ----------
    scenario
        A scenario file, or a bundled scenario's name. Left out, the lobby opens.
    lan
        Let in phones on the same network. Without it, only this machine can connect.
    port
        The port to listen on. 0 takes any that is free.
    data
        The folder for tables and scenarios. Left out, your user's data folder.
    public_url
        The address at which a tunnel or proxy offers this server.
    no_browser
        Do not open the GM's page.
    rate_limit
        Requests a second that each link may make.
    """
    if rate_limit < 1:
        raise Refusal("--rate-limit: give a number of 1 or more.")
    where = addresses.Addresses(port, lan, public_url and addresses.read_public_url(public_url))
    chosen = scenarios.load(scenario) if scenario else None
    announce = partial(_announce, browser=not no_browser)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.serve(data or database.default_folder(), where, chosen, rate_limit, announce)


def _announce(site: Site, room: Room | None, resumed: bool, *, browser: bool) -> None:
    where = site.addresses
    own = where.local + site.lobby + (f"tables/{room.id}" if room else "")
    join = f"/t/{room.link(room.join)}/" if room else f"/join/{site.door}"
    print(
        "hacktable is open. Ctrl-C stops it, and nothing is lost.\n\n"
        f"Your link (keep it to yourself):\n  {own}\n"
    )
    if resumed:
        print("This is your unfinished table for that scenario. The lobby can start a fresh one.\n")
    if not where.for_phones:
        hint = "no network was found" if where.lan else "to let phones in, start again with --lan"
        print(f"Players, on this machine alone ({hint}):\n  {where.local}{join}")
    else:
        print(
            "Players scan this, or open:",
            *(f"  {base}{join}" for base in where.for_phones),
            sep="\n",
        )
        segno.make(where.for_players + join, error="l").terminal(compact=True, border=2)
    sys.stdout.flush()
    if browser:
        threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()
