"""Characters as the GM or the players may know them."""

from functools import lru_cache
from typing import Generic

from hacktable.core.messages import Message, W, commas, say
from hacktable.core.values import Value
from hacktable.fate.model.pieces import Aspect
from hacktable.fate.present.views import TrackView, of_track
from hacktable.ferrymen.model.pieces import DUE, Character
from hacktable.ferrymen.model.state import Brief, Conflict
from hacktable.ferrymen.model.terms import ALARM

_EXITS = {
    "booted": say("booted"),
    "platform-lost": say("platform lost"),
    "conceded": say("conceded"),
    "left": say("went away|left"),
    "stopped": say("stopped"),
    "taken-out": say("taken out"),
}


class CharacterView(Value, Generic[W], frozen=True):
    name: str
    role: str
    player: bool
    status: W
    out: bool
    fate_points: int | None
    owed: int
    skills: tuple[tuple[W, int], ...]
    aspects: tuple[str, ...]
    stunts: tuple[tuple[W, W], ...]
    description: str
    notes: str
    secret: bool
    ours: bool = False
    """Whether they are on the crew's side."""
    zone: str = ""
    count: int = 1
    """The members of a mob who are still standing."""
    tracks: tuple[TrackView[W], ...] = ()
    """Of their body and mind, and then one with the consequences that serve both."""
    aspect_ids: tuple[int, ...] = ()


def in_view(conflict: Conflict, people: list[Character], gm: bool) -> tuple[CharacterView, ...]:
    traits: dict[str, tuple[Aspect, ...]] = {}
    for aspect in conflict.aspects:
        if aspect.character and aspect.kind == "trait" and (gm or conflict.is_seen(aspect)):
            traits[aspect.character] = *traits.get(aspect.character, ()), aspect
    views = []
    for who in people:
        view = _character(conflict.brief, who, traits.get(who.name, ()), gm)
        if body := conflict.body(who.name):
            view = view.but(tracks=tuple([of_track(conflict, track, gm=gm) for track in body]))
        views.append(view)
    return tuple(views)


@lru_cache(maxsize=4096)
def _character(brief: Brief, who: Character, traits: tuple[Aspect, ...], gm: bool) -> CharacterView:
    rated = gm or who.rated
    diligent = who.diligent and rated and not who.player
    status = [_absence(who)] if who.out else []
    status += [say("concealed")] * who.concealed + [say("detected")] * (
        who.detected and not who.out
    )
    status += [say("on full defence")] * who.braced + [say("helping")] * bool(who.helping)
    return CharacterView(
        name=who.name,
        role=who.role,
        player=who.player,
        status=commas(status + [say("diligent")] * diligent + _gear(who) * rated),
        out=bool(who.out),
        fate_points=who.fate_points if who.player else None,
        owed=who.owed,
        skills=tuple(
            dict.fromkeys((brief.edition.skill_name(name), n) for name, n in who.skills if rated)
        ),
        aspects=tuple([aspect.name for aspect in traits]),
        stunts=tuple((stunt.title, stunt.sentence) for stunt in who.stunts if rated),
        description=who.description if gm or who.familiar else "",
        notes=who.notes if gm else "",
        secret=not who.known,
        ours=who.side == brief.crew,
        zone=who.zone,
        count=who.count,
        aspect_ids=tuple([aspect.id for aspect in traits]),
    )


def _absence(who: Character) -> Message:
    if who.out != DUE:
        return _EXITS[who.out or ""]
    if who.arrives == ALARM:
        return say("arrives on the alarm")
    return say("arrives in exchange {number}", number=who.arrives)


def _gear(who: Character) -> list[Message]:
    weapon, armor = say("Weapon:{n}", n=who.weapon), say("Armor:{n}", n=who.armor)
    return [weapon] * bool(who.weapon) + [armor] * bool(who.armor)
