"""A conflict in progress, and what can be read off it. A setting subclasses it and its pieces."""

from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from hacktable.core.game import Outcome
from hacktable.core.messages import Words
from hacktable.core.prompts import GM, Owner
from hacktable.core.values import Value
from hacktable.fate.model.agenda import Compel, Handover, Hit, Item, Proposal, Roll, Turn
from hacktable.fate.model.edition import Edition
from hacktable.fate.model.pieces import Aspect, Character, Side, Track, Zone
from hacktable.fate.stress import Capacity, without

if TYPE_CHECKING:
    import typing_extensions

    C = typing_extensions.TypeVar("C", bound=Character, default=Character, covariant=True)
    T = typing_extensions.TypeVar("T", bound=Track, default=Track, covariant=True)
    R = typing_extensions.TypeVar("R", bound=Roll, default=Roll, covariant=True)
else:
    C, T, R = TypeVar("C", bound=Character), TypeVar("T", bound=Track), TypeVar("R", bound=Roll)

if TYPE_CHECKING:
    AnyItem = Item
else:
    # To be stored, an agenda must list its kinds.
    AnyItem = Roll | Hit | Turn | Proposal | Handover | Compel


class Brief(Value, frozen=True):
    """What the scenario says of the conflict as a whole."""

    title: Words
    hook: str = ""
    notes: str = ""
    crew: Side = "crew"
    """The players' side."""
    deadline: int | None = None
    edition: Edition = Edition()


class Conflict(Value, Generic[C, T, R], frozen=True, tag="fate"):
    SIDES: ClassVar[tuple[Side, Side]] = ("crew", "opposition")
    ROLL: ClassVar[type[Roll]] = Roll

    brief: Brief
    characters: tuple[C, ...] = ()
    """As listed. `order` has them in turn order."""
    tracks: tuple[T, ...] = ()
    aspects: tuple[Aspect, ...] = ()
    zones: tuple[Zone, ...] = ()
    agenda: tuple[AnyItem, ...] = ()
    exchange: int = 0
    order: tuple[str, ...] = ()
    reordered: tuple[tuple[str, str, bool], ...] = ()
    """The GM's changes to turn order: who was put next to whom, and whether after them."""
    acted: tuple[str, ...] = ()
    """Those whose turn has come in this exchange. The last one's is now."""
    up_next: str = ""
    """Whoever has been handed the next turn."""
    gm_points: int = 0
    gm_owed: int = 0
    costs: tuple[str, ...] = ()
    """The serious costs at which the crew has succeeded."""
    last_roll: R | None = None
    serial: int = 0
    """The last aspect id given out, above zero."""
    outcome: Outcome | None = None

    def other(self, side: Side) -> Side:
        return self.SIDES[side == self.SIDES[0]]

    def character(self, name: str) -> C:
        for character in self.characters:
            if character.name == name:
                return character
        raise KeyError(name)

    def track(self, id: str) -> T:
        for track in self.tracks:
            if track.id == id:
                return track
        raise KeyError(id)

    def aspect(self, id: int) -> Aspect | None:
        return next((aspect for aspect in self.aspects if aspect.id == id), None) if id else None

    def team(self, side: Side) -> list[C]:
        return [c for c in self.characters if not c.out and c.side == side]

    @property
    def roll(self) -> R | None:
        """The roll under way, if that is what the conflict waits for."""
        agenda = self.agenda
        return cast(R, agenda[0]) if agenda and isinstance(agenda[0], Roll) else None

    @property
    def dice_are_down(self) -> bool:
        """From the first die of a roll until all that follows from it is settled."""
        return any(item.follows_dice for item in self.agenda)

    def users(self, track: str) -> list[C]:
        """Those who are out of the conflict if this track is."""
        owner = self.track(track).owner
        return [c for c in self.characters if not c.out and c.name == owner]

    def body(self, name: str) -> list[T]:
        """A character's own tracks, as against those of any gear."""
        return [track for track in self.tracks if track.owner == name and track.harm]

    def borne_by(self, who: Character) -> list[str]:
        """The tracks whose consequences count as theirs."""
        return [track.id for track in self.body(who.name)]

    @property
    def tracks_in_play(self) -> list[T]:
        return [track for track in self.tracks if not track.owner or self.users(track.id)]

    def consequences(self, track: str) -> list[Aspect]:
        return [aspect for aspect in self.aspects if aspect.shifts and aspect.track == track]

    def free_slots(self, track: str) -> tuple[int, ...]:
        """Its own, without any that it shares."""
        return without(self.track(track).slots, (a.shifts for a in self.consequences(track)))

    def capacity(self, id: str) -> Capacity:
        track = self.track(id)
        slots = self.free_slots(id) + (self.free_slots(track.shares) if track.shares else ())
        return Capacity(
            without(range(1, track.boxes + 1), track.marked),
            tuple(sorted(slots)),
            self.brief.edition.stress.one_point,
        )

    def free_invokes(self, side: Side) -> int:
        return sum([aspect.free(side) for aspect in self.aspects])

    def purse(self, name: str) -> int:
        """The fate points that a character may spend. The GM's characters share the GM's."""
        if name != GM and (character := self.character(name)).player:
            return character.fate_points
        return self.gm_points

    def speaker(self, side: Side, who: str = GM) -> tuple[str, Owner]:
        """Who decides for a side. On the crew's, a player speaks for whatever is not a player."""
        if who != GM and self.character(who).player:
            return who, "player"
        if side == self.brief.crew:
            for character in self.team(side):
                if character.player:
                    return character.name, "player"
        return who, "autopilot"

    def is_seen(self, aspect: Aspect) -> bool:
        """Whether the players know of an aspect."""
        if aspect.character and not self.character(aspect.character).familiar:
            return False
        return not aspect.hidden and (not aspect.track or self.track(aspect.track).known)

    def aspects_for(self, side: Side) -> list[Aspect]:
        return list(filter(self.is_seen, self.aspects) if side == self.brief.crew else self.aspects)
