"""What a roll can come to, read off the engine's rules for every number of shifts.

A margin is the shifts as the crew sees them: its own total less the opposition's.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hacktable.analysis.ferrymen.changes import Changes
from hacktable.analysis.ferrymen.layout import Field, Layout
from hacktable.analysis.ferrymen.situations import Situation
from hacktable.analysis.ferrymen.tracks import FALLS, MEETS_GOAL
from hacktable.core.values import Value
from hacktable.fate import outcomes
from hacktable.fate.model.agenda import Item
from hacktable.fate.model.pieces import Aspect
from hacktable.fate.rules.effects import Effects
from hacktable.ferrymen.model.agenda import Hit, Roll
from hacktable.ferrymen.model.state import Conflict
from hacktable.ferrymen.rules import effects, stunt_effects


class Blow(NamedTuple):
    """A hit, before the state of the track is known."""

    machine: str
    shifts: int
    invokes: int
    """What each consequence gives the attacker."""
    fallen: int
    """Where it leads if the machine is taken out."""
    force: Literal["no", "yes", "failing"] = "no"
    """`failing` is the plain hit that follows when a consequence cannot be forced."""
    lost: int = 0
    """The mask of the cover invokes that are lost if the machine is taken out."""


class Effect(NamedTuple):
    to: int
    """The situation that it leads to, as an index into the contest's own list."""
    gain: int = 0
    add: int = 0
    clear: int = 0
    blow: Blow | None = None


class Spend(NamedTuple):
    """A pool that the roller may draw on."""

    field: Field
    spend_first: bool
    """Whether it is never better to keep one of these than an ordinary invoke."""
    bonus: int = 0
    fired: int = 0
    """The bit that is set once a combo's bonus has been added to this roll."""


RollEnding = tuple[int, int, int]
"""An effect, worked out for one state of the tracks: where to, what to add, the invokes gained."""


class RollShape(Value, frozen=True):
    """A roll, apart from the situations that it leads to. Alike rolls are solved together."""

    low: int
    bands: tuple[int, ...]
    """The band of each margin from `low` up. Margins past either end are like the end."""
    effects: tuple[tuple[Effect, ...], ...]
    """For each band, the effects that the crew may choose among."""
    opposed: bool
    spends: tuple[Spend, ...]
    relevant_bits: int
    """The parts of a code that its endings depend on."""

    def band(self, margin: int) -> int:
        return self.bands[min(max(margin - self.low, 0), len(self.bands) - 1)]

    def endings(self, layout: Layout, code: int) -> list[list[RollEnding]]:
        """For each band, the endings that the crew may choose among."""
        return [
            [ending for effect in band for ending in _endings(layout, effect, code)]
            for band in self.effects
        ]


def _endings(layout: Layout, effect: Effect, code: int) -> list[RollEnding]:
    to, gain, add, clear, blow = effect
    add -= code & clear
    if not blow:
        return [(to, add, gain)]
    track, field = layout.tracks[blow.machine], layout.rooms[blow.machine]
    state = field.read(code)
    if blow.force == "failing" and track.absorb(state, blow.shifts, forced=True):
        return []
    ours = track.machine.side == "hackers"
    found = []
    for onto, wounds in track.absorb(state, blow.shifts, forced=blow.force == "yes"):
        if onto == MEETS_GOAL:
            found.append((0, 0, 0))
        elif onto == FALLS:
            found.append((blow.fallen, add - (code + add & blow.lost), gain))
        else:
            marked, invokes = add + (onto - state << field.shift), wounds * blow.invokes
            theirs = invokes << layout.theirs.shift
            found.append((to, marked + theirs, gain) if ours else (to, marked, gain + invokes))
    return found


class RollCompiler:
    """Asks the rules about one roll. `onward` lists where it can lead, a win first."""

    def __init__(
        self, layout: Layout, conflict: Conflict, now: Situation, roll: Roll, on: Aspect | None
    ) -> None:
        """`on` is the aspect that the roll works on, if there is one already."""
        self._layout, self._now = layout, now
        self._conflict = conflict.but(aspects=(*conflict.aspects, on)) if on else conflict
        self._roll, self._who = roll, conflict.character(roll.who)
        self._ours = self._who.side == "hackers"
        self.onward: dict[Situation | str, int] = {"won": 0}
        self._blows: dict[tuple[Situation, str], list[tuple[int, Blow]]] = {}

    def shape(self) -> RollShape:
        roll, layout = self._roll, self._layout
        # Past a fatal hit traded for a boost, and past style, more shifts change nothing.
        fatal = layout.tracks[roll.target].fatal + 1 if roll.action == "attack" else 0
        span = range(-outcomes.STYLE, max(outcomes.STYLE, fatal) + 1)
        spends = tuple(self._spends())
        fired = sum({spend.fired for spend in spends})
        found: list[tuple[Effect, ...]] = []
        bands, relevant_bits = [], 0
        for shifts in span if self._ours else reversed(span):
            band = tuple(
                self._compiled(Changes(self._now), effects.of_roll(self._conflict, roll, shifts))
            )
            if fired:
                band = tuple([effect._replace(clear=effect.clear | fired) for effect in band])
            if band not in found[-1:]:
                found.append(band)
            bands.append(len(found) - 1)
            for effect in band:
                relevant_bits |= effect.clear | (
                    layout.rooms[effect.blow.machine].mask | effect.blow.lost if effect.blow else 0
                )
        low = span[0] if self._ours else -span[-1]
        opposed = bool(roll.opposing.who) or not self._ours
        return RollShape(low, tuple(bands), tuple(found), opposed, spends, relevant_bits)

    def _spends(self) -> Iterator[Spend]:
        roller = self._roll.who if self._ours else self._roll.opposing.who
        marks: dict[tuple[str, str], int] = {}
        for field, owner, combo in self._layout.pools:
            if owner not in ("", roller):
                continue
            fires = (
                stunt_effects.combos(self._conflict, self._roll, combo)
                if combo and self._ours
                else []
            )
            if combo and (bonus := sum(stunt.bonus for stunt in fires)):
                mark = marks.setdefault(stunt_effects.making(combo), len(marks))
                yield Spend(field, False, bonus, self._layout.fired[mark].mask)
            else:
                yield Spend(field, not combo)

    def _to(self, situation: Situation | str) -> int:
        return self.onward.setdefault(situation, len(self.onward))

    def _compiled(self, so_far: Changes, follows: Effects) -> list[Effect]:
        """One effect for each way in which the crew may choose to go on."""
        for effect in follows:
            if isinstance(effect, Item):
                return self._decided(so_far, effect)
            so_far = so_far.plus(self._layout, effect)
        return [Effect(self._to(so_far.after), so_far.gain, so_far.add, so_far.clear)]

    def _decided(self, so_far: Changes, item: Item) -> list[Effect]:
        """The effects of a step that asks for a choice. Such a step is always last in its list."""
        if isinstance(item, Hit) and item.stage == "land":
            # Where a blow may lead does not depend on its size, so that is worked out once.
            if (key := (so_far.after, item.target)) not in self._blows:
                self._blows[key] = list(self._landings(so_far.after, item))
            _, gain, add, clear = so_far
            return [
                Effect(to, gain, add, clear, Blow(item.target, item.shifts, *blow[2:]))
                for to, blow in self._blows[key]
            ]
        ways = list(effects.choices(self._conflict, item, forceable=True).values())
        open_to_crew = ways if self._ours else ways[:1]
        return [effect for way in open_to_crew for effect in self._compiled(so_far, way)]

    def _landings(self, after: Situation, hit: Hit) -> Iterator[tuple[int, Blow]]:
        """Whether a consequence can be forced depends on the track, so both cases are listed."""
        conflict, machine = self._conflict, self._conflict.machine(hit.target)
        invokes = stunt_effects.wound_invokes(conflict, self._who, machine.id)
        covers = [who.name for who in conflict.users(machine.id) if who.concealed]
        lost = sum(map(self._layout.cover_mask, covers))
        blow = Blow(machine.id, 0, invokes, self._to(after.without(machine)), lost=lost)
        ways = list(effects.landings(conflict, hit, forceable=True).values())
        if len(ways) > 1 and not self._ours:
            yield self._to(after), blow._replace(force="failing")
        for *changes, landed in reversed(ways if self._ours else ways[:1]):
            used = Changes(after)
            for change in changes:
                used = used.plus(self._layout, change)
            assert isinstance(landed, Hit)
            yield self._to(used.after), blow._replace(force="yes" if landed.forced else "no")
