"""A conflict as tables: the moves of each situation, and the endings of each roll.

Entries are made when first asked for, by calling the engine's rule functions on made-up conflicts.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

from hacktable.analysis.budget import Budget
from hacktable.analysis.ferrymen.changes import Changes
from hacktable.analysis.ferrymen.clock import Beat, Clock, clock_of, last_exchange
from hacktable.analysis.ferrymen.contests import RollCompiler, RollEnding, RollShape
from hacktable.analysis.ferrymen.fields import require_known
from hacktable.analysis.ferrymen.layout import Code, Layout, lone_spender
from hacktable.analysis.ferrymen.situations import (
    ENDINGS,
    WON,
    Situation,
    situation_of,
    stage_of,
    staged,
)
from hacktable.analysis.results import Unsolved
from hacktable.core.maps import depths
from hacktable.fate.model.pieces import Aspect
from hacktable.fate.points import INVOKE
from hacktable.fate.rules import order
from hacktable.ferrymen.model.agenda import Roll
from hacktable.ferrymen.model.pieces import Character
from hacktable.ferrymen.model.state import Conflict
from hacktable.ferrymen.rules import effects, hacking, moves, rolls, stunt_effects

# What one entry of each table costs, in states of the budget.
_ENTRY_COST, _ENDING_COST = 600, 20


class Contest(NamedTuple):
    """A roll in one situation."""

    shape: RollShape
    onward: tuple[int, ...]
    """The numbers of the situations that it can lead to."""


class TurnMove(NamedTuple):
    key: str
    """On a hacker's turn, the key of the engine's option."""
    before: Situation
    """The situation once the move is declared, before any dice."""
    roll: Roll | None = None
    clear: int = 0
    add: int = 0
    """What declaring the move does to a code, as in `Changes`."""
    hostile: bool = False
    """Whether the opposition makes the roll, and so spends its invokes on it."""

    @property
    def lead(self) -> int:
        """The crew's margin before any dice or invokes."""
        return self.roll.shifts * (-1 if self.hostile else 1) if self.roll else 0


class Rolling(NamedTuple):
    lead: int
    """The crew's margin, counting the opposition's dice if they are down."""
    dice: int | None
    """The crew's own dice, once they are down."""
    awaited: bool
    """Whether the opposition has yet to roll."""
    rolls: bool
    """Whether one of the crew rolls at all."""


class Position(NamedTuple):
    clock: Clock
    code: int
    invokes: int
    rolling: Rolling | None = None


class Model:
    def __init__(self, conflict: Conflict) -> None:
        require_known(conflict)
        self.stage = stage_of(conflict)
        self.layout = Layout(conflict, last_exchange(conflict) - conflict.exchange)
        self.end = Clock()
        self.budget = Budget(inf)
        self.situations: list[Situation | str] = list(ENDINGS)
        self.contests: list[Contest] = []
        self._numbers: dict[Situation | str | Contest, int] = {e: n for n, e in enumerate(ENDINGS)}
        self._shapes: dict[RollShape, RollShape] = {}
        self._moves: dict[tuple[str, bool, int], list[TurnMove]] = {}
        self._attacks: dict[tuple[str, int, str], list[TurnMove]] = {}
        self._contests: dict[tuple[Beat, Situation, Roll, Aspect | None], int] = {}
        self._endings: dict[tuple[RollShape, int], list[list[RollEnding]]] = {}
        self._staged: dict[Situation, Conflict] = {}
        self._reach: dict[int, list[tuple[Character, int, bool]]] = {}
        links = {system.id: system.links for system in conflict.systems}
        self.steps = {name: depths([name], links) for name in links}
        self.hackers = [who.name for who in conflict.characters if who.role == "hacker"]
        self._gear = {who.gear for who in conflict.characters if who.role == "hacker"}
        self._entry_cost = _ENTRY_COST * (4 + len(conflict.characters))
        self._last_read = conflict, self._read(conflict)

    @contextmanager
    def spending(self, budget: Budget) -> Iterator[None]:
        self.budget = budget
        try:
            yield
        finally:
            self.budget = Budget(inf)

    def read(self, conflict: Conflict) -> Position:
        """Raises `Unsolved` for a conflict that this is not the model of."""
        if conflict is not self._last_read[0]:
            self._last_read = conflict, self._read(conflict)
        return self._last_read[1]

    def _read(self, conflict: Conflict) -> Position:
        layout = self.layout
        if lone_spender(conflict) != layout.lone or stage_of(conflict) != self.stage:
            raise Unsolved
        clock, now = clock_of(conflict, self.end), situation_of(conflict)
        code, invokes = layout.pack(conflict)
        if not (roll := conflict.roll):
            number = self.number(now.calmed(essential=self.stage.brief.essential))
            return Position(clock, code + (number << layout.shift), invokes)
        hostile = conflict.character(roll.who).side == "defenders"
        own, theirs = (roll.opposing, roll.active) if hostile else (roll.active, roll.opposing)
        lead = own.total - sum(own.faces) - theirs.total
        if hostile and roll.action in hacking.ALL_OUT and not roll.answering:
            code, bonus = self.spend_theirs(code)
            lead -= bonus
        plain = roll.but(active=roll.active.but(faces=()), opposing=roll.opposing.but(faces=()))
        contest = self.contest(clock.beat, now, plain, conflict.aspect(roll.aspect))
        dice = sum(own.faces) if own.faces or not own.who else None
        rolling = Rolling(lead, dice, bool(theirs.who and not theirs.faces), bool(own.who))
        return Position(clock, code + (contest << layout.shift), invokes, rolling)

    def number(self, situation: Situation | str) -> int:
        if situation not in self._numbers:
            self._numbers[situation] = len(self.situations)
            self.situations.append(situation)
        return self._numbers[situation]

    def situation(self, number: int) -> Situation:
        situation = self.situations[number]
        assert isinstance(situation, Situation)
        return situation

    def conflict(self, situation: Situation) -> Conflict:
        if situation not in self._staged:
            self._staged[situation] = staged(self.stage, situation)
        return self._staged[situation]

    def relevant_bits(self, beat: Beat) -> int:
        """The parts of a code that decide the moves. The autopilot picks its target by damage."""
        picks_target = beat.who not in self.hackers and len(self._gear) > 1
        return ~self.layout.low | sum(
            self.layout.rooms[gear].mask for gear in self._gear if picks_target
        )

    def moves(self, beat: Beat, seen: int) -> list[TurnMove]:
        """What the crew may choose among. On the opposition's turn: who takes the attack."""
        key = (beat.who, beat.opening, seen)
        if key not in self._moves:
            now = self.situation(seen >> self.layout.shift)
            if beat.who not in self.hackers and seen & self.layout.low:
                self.budget.spend(_ENTRY_COST)
            self._moves[key] = self._ask(beat, now, seen)
        return self._moves[key]

    def after(self, position: Position, move: TurnMove) -> Position:
        """Where a hacker's move leads, before any dice."""
        clock, code, invokes, _ = position
        code, shift = code & self.layout.low, self.layout.shift
        if not move.roll:
            return Position(
                clock.rest, code + (self.onward(clock.beat, move.before) << shift), invokes
            )
        code += self.contest(clock.beat, move.before, move.roll) << shift
        rolling = Rolling(move.lead, None, bool(move.roll.opposing.who), True)
        return Position(clock, code, invokes, rolling)

    def onward(self, beat: Beat, situation: Situation | str) -> int:
        if not isinstance(situation, str):
            situation = situation.after(beat, essential=self.stage.brief.essential)
        return self.number(situation)

    def contest(self, beat: Beat, now: Situation, roll: Roll, on: Aspect | None = None) -> int:
        key = (beat, now, roll, on)
        if key not in self._contests:
            self.budget.spend(self._entry_cost)
            reading = RollCompiler(self.layout, self.conflict(now), now, roll, on)
            shape = reading.shape()
            onward = tuple([self.onward(beat, situation) for situation in reading.onward])
            contest = Contest(self._shapes.setdefault(shape, shape), onward)
            if contest not in self._numbers:
                self._numbers[contest] = len(self.contests)
                self.contests.append(contest)
            self._contests[key] = self._numbers[contest]
        return self._contests[key]

    def endings(self, shape: RollShape, seen: int) -> list[list[RollEnding]]:
        if (shape, seen) not in self._endings:
            found = self._endings[shape, seen] = shape.endings(self.layout, seen)
            self.budget.spend(_ENDING_COST * sum(map(len, found)))
        return self._endings[shape, seen]

    def spend_theirs(self, code: Code) -> tuple[Code, Code]:
        """The code once the opposition has spent all its invokes, and what they add."""
        held = code * 0
        for field in self.layout.their_fields:
            held, code = held + field.read(code), code & ~field.mask
        return code, held * INVOKE

    def may_win(self, number: int, clock: Clock) -> bool:
        """Whether some hacker has the turns left to reach the goal and hit it."""
        if number < len(ENDINGS):
            return number == WON
        now, to_goal = self.situation(number), self.steps[self.stage.brief.goal_system]
        turns = clock.soon if now.loud or now.alarm else clock.turns
        return any(
            turns.get(who.name, 0) >= max(1, to_goal[who.system] + extra)
            for who, extra, _ in self._reach_of(number)
        )

    def relevant(self, number: int, clock: Clock) -> int:
        """The parts of a code that can still matter. None do where the hack cannot be won."""
        layout = self.layout
        if not self.may_win(number, clock):
            return 0
        if number == WON:
            return ~layout.low
        now, to_goal = self.situation(number), self.steps[self.stage.brief.goal_system]
        crew = self._reach_of(number)
        mask = ~layout.low | sum(pool.field.mask for pool in layout.pools if not pool.owner)
        for who, _, strikes in crew:
            turns = clock.turns.get(who.name, 0)
            mask |= layout.points[who.name].field.mask if who.name in layout.points else 0
            mask |= layout.rooms[who.gear].mask if clock.threat else 0
            for system, steps in self.steps[who.system].items():
                # A lone hacker has no use for a system that leaves no time for the goal.
                onward = to_goal[system] + (not strikes) if len(crew) == 1 else 0
                needed = steps + (not strikes) + (onward if to_goal[system] else 0)
                if system not in now.fallen and needed <= turns:
                    mask |= layout.rooms[system].mask
        if clock.threat:
            mask |= sum(field.mask for field in layout.their_fields)
        return mask

    def _reach_of(self, number: int) -> list[tuple[Character, int, bool]]:
        """Each hacker, the turns that they need after reaching the goal, and if entering hits."""
        if number not in self._reach:
            conflict = self.conflict(self.situation(number))
            self._reach[number] = [
                (
                    who,
                    0 if strikes else 1 if stunt_effects.may_attack(conflict, who) else 10**6,
                    strikes,
                )
                for who in conflict.hackers
                for strikes in [bool(stunt_effects.written_at(who, "after-entry"))]
            ]
        return self._reach[number]

    def _ask(self, beat: Beat, now: Situation, seen: int) -> list[TurnMove]:
        conflict = self.conflict(now)
        who = conflict.character(beat.who)
        if who.out or (beat.opening and not who.concealed):
            return [TurnMove("wait", now)]
        if beat.opening:
            return [TurnMove("conceal", now, rolls.conceal(conflict, who))]
        acting = now.but(characters=tuple([order.once_helped(c, who.name) for c in now.characters]))
        if who.role == "hacker":
            found = [TurnMove(key, acting, roll) for key, roll in moves.hacker_rolls(conflict, who)]
            return [*found, TurnMove("defence", now.edit(who.name, braced=True))]
        return self._opposition(conflict, acting, who, seen) or [TurnMove("wait", now)]

    def _opposition(
        self, conflict: Conflict, now: Situation, who: Character, seen: int
    ) -> list[TurnMove]:
        if not (plan := moves.countermeasure_plan(self._with_damage(conflict, seen), who)):
            return []
        action, hacker = plan
        if action == "scan":
            return [TurnMove("scan", now, rolls.scan(conflict, who, hacker), hostile=True)]
        key = (who.name, seen >> self.layout.shift, hacker.name)
        if key not in self._attacks:
            roll = rolls.attack(conflict, who, hacker.name)
            self._attacks[key] = [
                TurnMove("defend", now, roll, hostile=True),
                *self._redirects(conflict, now, roll),
            ]
        return self._attacks[key]

    def _with_damage(self, conflict: Conflict, seen: int) -> Conflict:
        """The conflict with the crew's damage put back, where it decides who is attacked."""
        if len(self._gear) == 1 or sum(who.detected for who in conflict.hackers) < 2:
            return conflict
        machines = []
        for machine in conflict.machines:
            if machine.id in self._gear:
                state = self.layout.rooms[machine.id].read(seen)
                room = self.layout.tracks[machine.id].rooms[state]
                marked = [box for box in range(1, machine.boxes + 1) if box not in room.boxes]
                machine = machine.but(marked=tuple(marked), slots=room.slots)
            machines.append(machine)
        return conflict.but(tracks=tuple(machines))

    def _redirects(self, conflict: Conflict, now: Situation, roll: Roll) -> Iterator[TurnMove]:
        for ally in conflict.hackers:
            for stunt in rolls.redirects(conflict, roll, ally):
                price = Changes(now)
                for change in effects.stepping_in(ally, stunt):
                    price = price.plus(self.layout, change)
                taken = rolls.taken(conflict, roll, ally)
                yield TurnMove("redirect", price.after, taken, price.clear, price.add, hostile=True)
