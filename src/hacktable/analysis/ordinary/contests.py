"""What a roll does to a row, read off the engine's rule functions."""

from functools import cache
from typing import NamedTuple

from hacktable.analysis.ordinary.arrays import Ints, Numbered, RowChange
from hacktable.analysis.ordinary.columns import Columns
from hacktable.fate.model.pieces import Aspect
from hacktable.fate.points import INVOKE
from hacktable.fate.rules.effects import Advantage, Boost, Effects
from hacktable.fate.stress import Capacity, ways_to_absorb
from hacktable.ferrymen.model.agenda import Hit, Roll, Strike
from hacktable.ferrymen.model.pieces import Character
from hacktable.ferrymen.model.state import Conflict
from hacktable.ferrymen.model.terms import Side
from hacktable.ferrymen.rules import (
    effects,
    endings,
    hacking,
    ordinary,
    outlook,
    stunt_effects,
)
from hacktable.ferrymen.rules.ordinary import Stakes, Use

USES: tuple[Use, ...] = ("keep", "plus", "reroll")
GOAL_MET = "goal"


class RollFacts(NamedTuple):
    """A roll as the crew sees it. All are 0 for a turn with no roll."""

    lead: int = 0
    """Their margin before any dice or invokes."""
    we_roll: int = 0
    they_roll: int = 0
    we_attack: int = 0
    moves: int = 0
    they_spend: int = 0
    purse: int = 0
    """The column of the fate points that may be spent on it."""
    room: int = 0
    """The column of the track that it may hit."""


class LandedHit(NamedTuple):
    machine: str
    shifts: int
    side: Side
    invokes: int
    """What each consequence gives the attacker."""
    forcing: Character | None
    """The attacker once they have forced a consequence, if they can."""


class Contests:
    """Rolls by number, with 0 for none. Every answer is worked out once."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.crew = columns, columns.crew
        self.facts = [RollFacts()]
        self._rolls: dict[int, tuple[Conflict, Roll]] = {}
        self._numbers = Numbered[tuple[Roll | Character, ...]](())
        self._stakes = Numbered(Stakes())
        self._blows = Numbered[LandedHit | None](None)
        self.stakes, self.use = cache(self._stake), cache(self._use)
        self.source = cache(self._source)
        self.their_bonus, self.settle = cache(self._their_bonus), cache(self._settle)
        self.hopeless, self.strike = cache(self._hopeless), cache(self._strike)

    def number(self, conflict: Conflict, roll: Roll) -> int:
        rollers = map(conflict.character, filter(None, (roll.who, roll.opposing.who)))
        number = self._numbers.number((roll, *rollers))
        if number not in self._rolls:
            self._rolls[number] = conflict, roll
            self.facts.append(self._facts(conflict, roll))
        return number

    def _facts(self, conflict: Conflict, roll: Roll) -> RollFacts:
        columns, ours = self.columns, self._is_ours(conflict, roll)
        own, theirs = (roll.active, roll.opposing) if ours else (roll.opposing, roll.active)
        return RollFacts(
            lead=own.total - theirs.total,
            we_roll=bool(own.who),
            they_roll=bool(theirs.who),
            we_attack=ours and roll.action == "attack",
            moves=roll.action == "move",
            they_spend=not ours and roll.action in hacking.ALL_OUT,
            purse=columns.points[conflict.speaker(self.crew, own.who)[0]],
            room=columns.room.get(roll.target, columns.nothing),
        )

    def _is_ours(self, conflict: Conflict, roll: Roll) -> bool:
        return conflict.character(roll.who).side == self.crew

    def _stake(self, contest: int, room: int) -> int:
        if not contest:
            return 0
        return self._stakes.number(outlook.stakes(*self._rolls[contest], self.columns.rooms[room]))

    def _use(self, time_left: int, stakes: int, *position: int) -> int:
        margin, dice, free, points = position
        use = ordinary.invoke(self._stakes[stakes], margin, dice, free, points, time_left)
        return USES.index(use)

    def _source(self, contest: int, *flags: int) -> tuple[int, int]:
        """The column that the crew's next invoke comes from, and what a combo adds to it.

        The flags say of each pool whether it holds any, and then whether this roll has drawn on it.
        """
        conflict, roll = self._rolls[contest]
        pools, ours = self.columns.pools[self.crew], self._is_ours(conflict, roll)
        held = [aspect for aspect, flag in zip(pools, flags, strict=False) if flag]
        drawn = [aspect for aspect, flag in zip(pools, flags[len(pools) :], strict=True) if flag]
        if not held:
            return self.facts[contest].purse, 0

        def bonus(aspect: Aspect) -> int:
            return ours * (self._combos(contest, *drawn, aspect) - self._combos(contest, *drawn))

        cheapest = min(held, key=lambda aspect: outlook.dearness(conflict, aspect, bonus(aspect)))
        return pools[cheapest], bonus(cheapest)

    def _combos(self, contest: int, *invoked: Aspect) -> int:
        conflict, roll = self._rolls[contest]
        fired = {(a.maker, s) for a in invoked for s in stunt_effects.combos(conflict, roll, a)}
        return sum(stunt.bonus for _, stunt in fired)

    def _their_bonus(self, contest: int, *held: int) -> int:
        """What the autopilot adds by spending all that is in each of its pools."""
        if not self.facts[contest].they_spend:
            return 0
        pools = zip(self.columns.pools[self.columns.start.other(self.crew)], held, strict=True)
        return INVOKE * sum(held) + self._combos(contest, *(aspect for aspect, n in pools if n))

    def _hopeless(self, contest: int, margin: int, dice: int) -> int:
        """1 or 0, or -1 for a roll that shows nothing."""
        action = self._rolls[contest][1].action if contest else ""
        return -1 if (found := ordinary.is_hopeless(action, margin, dice)) is None else int(found)

    def _settle(self, contest: int, margin: int, hopeless: int, trail: int) -> Ints:
        columns, change = self.columns, self.columns.change()
        change.set(columns.blow, 0)
        if not contest:
            return change.array
        conflict, roll = self._rolls[contest]
        who, ours = conflict.character(roll.who), self._is_ours(conflict, roll)
        shifts = margin if ours else -margin
        for column in columns.pools[who.side].values() if self.facts[contest].they_spend else ():
            change.set(column, 0)
        if who.player and hopeless >= 0:
            change.set(columns.stuck[who.name], hopeless)
        self._compile(change, conflict, effects.of_roll(conflict, roll, shifts), trail)
        return change.array

    def _compile(self, change: RowChange, conflict: Conflict, follows: Effects, trail: int) -> None:
        columns = self.columns
        for effect in follows:
            match effect:
                case Boost(side):
                    change.add(columns.pool(side), 1)
                case Advantage(aspect, side, invokes, their_invokes):
                    made = columns.made(aspect.maker, aspect.skill, cover=bool(aspect.character))
                    for holder, number in ((side, invokes), (conflict.other(side), their_invokes)):
                        if number:
                            change.add(columns.pool(holder, made), number)
                case effects.Movement(name, system):
                    change.set(columns.place[name], columns.systems.number(system))
                    entered = tuple(sorted({*columns.trails[trail], system}))
                    change.set(columns.trail, columns.trails.number(entered))
                case effects.Detection(name):
                    columns.recast(change, effects.found(conflict.character(name)).but(known=True))
                case effects.Alarm():
                    if endings.alarm_unplugs(conflict):
                        change.set(columns.ending, columns.endings.number("unplugged"))
                case effects.StuntUse(_, stunt) if not stunt.uses:
                    pass
                case Hit(stage="land"):
                    change.set(columns.blow, self._blows.number(_blow(conflict, effect)))
                case Hit() | Strike():
                    self._compile(change, conflict, self._usual(conflict, effect), trail)
                case _:
                    raise NotImplementedError(effect)

    def _usual(self, conflict: Conflict, item: Hit | Strike) -> Effects:
        ways = effects.choices(conflict, item, forceable=True)
        if isinstance(item, Strike) and self._is_ours(conflict, item.roll):
            system = item.roll.target
            if ordinary.strikes(at_goal=system == conflict.brief.goal_system):
                return ways[f"strike {system}"]
        return next(iter(ways.values()))

    def _strike(self, number: int, room: int) -> Ints:
        """Everyone absorbs a hit in the mildest way, and forces a consequence if they can."""
        columns, change = self.columns, self.columns.change()
        if not (blow := self._blows[number]):
            return change.array
        start, left = columns.start, columns.rooms[room]
        ways, machine = ways_to_absorb(left, blow.shifts), start.machine(blow.machine)
        if blow.forcing and (forced := ways_to_absorb(left, blow.shifts, forced=True)):
            ways = forced
            columns.recast(change, blow.forcing)
        way = next(iter(ways), None)
        after = left.after(way) if way else Capacity((), ())
        change.set(columns.room[machine.id], columns.rooms.number(after))
        if endings.meets_goal(start.brief, machine, way):
            change.set(columns.ending, columns.endings.number(GOAL_MET))
        elif way:
            change.add(columns.pool(blow.side), blow.invokes * len(way.slots))
        else:
            for user in start.users(machine.id):
                columns.recast(change, endings.gone(user, machine.exit))
        return change.array


def _blow(conflict: Conflict, hit: Hit) -> LandedHit:
    who, forcing = conflict.character(hit.who), None
    match effects.landings(conflict, hit, forceable=True).get("force"):
        case effects.StuntUse(stunt=stunt), _:
            forcing = effects.having_used(who, stunt)
    invokes = stunt_effects.wound_invokes(conflict, who, hit.target)
    return LandedHit(hit.target, hit.shifts, who.side, invokes, forcing)
