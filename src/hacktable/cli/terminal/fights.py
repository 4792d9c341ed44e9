"""What a fight adds to the board: zones, bodies, mobs and hulls."""

from rich.text import Text

from hacktable.cli.terminal import pieces
from hacktable.cli.terminal.pieces import BAD, GOOD, QUIET, joined
from hacktable.fate.present.views import TrackView, ZoneView
from hacktable.ferrymen.present.characters import CharacterView
from hacktable.ferrymen.present.machines import MachineView
from hacktable.ferrymen.present.views import View


def zone(place: ZoneView, view: View[str]) -> Text:
    door = "sealed" if place.sealed else f"locked {place.entry:+}" * bool(place.entry)
    here = (who for who in view.characters if who.name in place.present)
    return joined(
        [
            Text(place.name, "bold"),
            Text(door, QUIET),
            Text("the plug" * place.hardware, "yellow"),
            *(Text(f"@{_counted(who)}", GOOD if who.ours else BAD) for who in here),
        ]
    )


def body(who: CharacterView[str], *, whole: bool = False) -> Text:
    """The board has room only for tracks that have been hit. A sheet has them `whole`."""
    return joined(
        joined([Text(track.kind * bool(track.boxes), QUIET), shown], " ")
        for track in who.tracks
        if (whole or any(track.boxes) or _is_hurt(track))
        and (shown := joined([pieces.track(track, free_slots=whole), _hits(track)], " "))
    )


def foe(who: CharacterView[str]) -> Text:
    side = Text("on your side" * who.ours, GOOD)
    return joined([Text(_counted(who), "bold"), side, who.status, body(who)])


def hull(ship: MachineView[str]) -> Text:
    if not ship.hull:
        return Text()
    state = Text("wrecked" * ship.wrecked, BAD if ship.ours else GOOD)
    boxes = joined([pieces.track(ship.hull), _hits(ship.hull), state], " ") or Text("unharmed")
    return joined([Text("hull", QUIET), boxes], " ")


def _counted(who: CharacterView[str]) -> str:
    return f"{who.name} ({who.count})" if who.count > 1 else who.name


def _is_hurt(track: TrackView[str]) -> bool:
    return bool(track.hits) or any(name for _, name in track.consequences)


def _hits(track: TrackView[str]) -> Text:
    return Text(f"took {', '.join(map(str, track.hits))}" * bool(track.hits), QUIET)
