"""Small changes to the opposition that give a hack the chance that was asked for."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from math import log
from typing import NamedTuple

from hacktable import games
from hacktable.analysis import forecast, ordinary, solvers
from hacktable.analysis.adjustments import Adjustable, adjustables
from hacktable.analysis.adjustments import Adjustment as Adjustment
from hacktable.analysis.forecast import PlayStyle
from hacktable.analysis.results import Chance, Method
from hacktable.core.messages import say
from hacktable.core.refusal import Refusal
from hacktable.core.values import Value
from hacktable.ferrymen.model import scenario as ferrymen
from hacktable.games import Scenario

TOLERANCE = 0.03
LANDED, CUT_SHORT = 0.55, 0.045
"""A fun hack has at least this share of attacks land, and at most this share end too soon."""

_TURNS, _FEWEST_TRIES, _MOST_TRIES = 400, 6, 40
"""Once it has a hit, a search looks for a better one until its trials come to so many turns."""
_IF_DULL, _IF_MISSED = 1.5, 4
"""How many times as long it goes on while its best is dull, or is no hit at all."""
_JOB_WORK, _MOST_JOB_TRIES = 20_000, 150
"""The same for a job, in its hackers times its challenges times its trace."""
_ESTIMATED_TRIES = 3
"""For best play past the exact budget, where each trial trains a network."""
_GUESSED_EFFECT, _GUESSED_MISSES = 0.7, 0.12
"""What an untried step may do to the log of the odds, and to the share of attacks that land."""
_GUESSED_LASTING = 2
"""How many times fewer games a step up may leave ending before everyone has acted."""
_BARELY_FEWER = 0.9
_DOUBT = 0.6
"""A step may do as little as this share of what the last one did."""
_UNNOTICED, _STEPS_IF_IDLE = 0.02, 6
"""What did nothing last time may yet matter elsewhere. It is tried late, and only for a hit."""
_STEPS_A_MISS = 6
"""What being a unit of log odds outside the tolerance is reckoned to cost, in steps."""
_URGENCY = 5
"""How many times more that is, until some trial has hit."""
_STEPS_IF_MISSING, _STEPS_IF_CUT_SHORT, _STEPS_A_SHARE = 6, 12, 40
"""What it costs to fall short of `LANDED` at all, of `CUT_SHORT`, and of either by a share of 1."""
_LOPSIDED = 0.1

Steps = tuple[int, ...]
"""How far each adjustable is moved. Up is harder."""


class Tuning(Value, frozen=True):
    scenario: Scenario
    success: float
    exact: bool
    margin: float
    reached: bool
    changes: tuple[Adjustment, ...]


class _Trial(NamedTuple):
    chance: Chance
    landed: float
    cut_short: float
    final: bool
    """Whether the chance is the forecast's own, and not a quicker estimate."""


_Measure = Callable[[Scenario, bool], _Trial]


def tune(
    scenario: Scenario,
    chance: float,
    play: PlayStyle = "ordinary",
    *,
    tolerance: float = TOLERANCE,
    leave_alone: str = "",
    draft: bool = False,
) -> Tuning:
    """Raises `Refusal` where there is no forecast.

    Nothing under the key `leave_alone` is changed. A `draft` is nobody's own work, so it is changed
    to make it more fun even if it has the chance already.
    """
    games.require_solver(games.record_of(scenario))
    if not 0 <= chance <= 1:
        raise Refusal(say("The chance to aim for runs from 0 to 1, such as 0.6 for 60%."))
    measure: _Measure = _ordinary_trial
    tries = _tries(scenario)
    if play == "best":
        guide = solvers.solve([forecast.start(scenario)], effort="glance")
        measure, draft = partial(_best_trial, guide.method), False
        tries = tries if guide.exact else _ESTIMATED_TRIES
    parts = [part for part in adjustables(scenario, draft=draft) if leave_alone not in part.place]
    search = _Search(scenario, parts, measure, chance, tolerance)
    steps = search.run(tries, draft=draft)
    found = search.trials[steps].chance
    changes = tuple(each.change(n) for each, n in zip(parts, steps, strict=True) if n)
    reached = abs(found.success - chance) <= tolerance
    return Tuning(search.changed(steps), found.success, found.exact, found.margin, reached, changes)


def _tries(scenario: Scenario) -> int:
    if not isinstance(scenario, ferrymen.Scenario):
        size = len(scenario.hackers) * len(scenario.challenges) * scenario.trace
        return min(max(_JOB_WORK // max(size, 1), _ESTIMATED_TRIES), _MOST_JOB_TRIES)
    cast = (
        len(scenario.hackers)
        + len(scenario.defenders)
        + len(scenario.countermeasures)
        + len(scenario.foes)
    )
    turns = cast * (scenario.deadline or forecast.HORIZON)
    return min(max(_TURNS // turns, _FEWEST_TRIES), _MOST_TRIES)


def _ordinary_trial(scenario: Scenario, final: bool) -> _Trial:
    record = ordinary.play(scenario, ordinary.RUNS if final else ordinary.QUICK_RUNS)
    return _Trial(record.chance, record.landed, record.cut_short, final or record.chance.exact)


def _best_trial(method: Method, scenario: Scenario, final: bool) -> _Trial:
    """What is fun is still judged by how people play."""
    found = forecast.chance(scenario, quick=not final, method=solvers.solve if final else method)
    return _ordinary_trial(scenario, False)._replace(chance=found, final=final or found.exact)


class _Search:
    """First strides until it has passed the chance, then tries single steps, likeliest first.

    Steps add up, roughly, in the log of the odds.
    """

    def __init__(
        self,
        scenario: Scenario,
        parts: list[Adjustable],
        measure: _Measure,
        wanted: float,
        tolerance: float,
    ) -> None:
        self._scenario, self._wanted, self._measure = scenario, wanted, measure
        self.parts, self._tolerance = parts, tolerance
        self.trials: dict[Steps, _Trial] = {}
        self._effects: dict[int, tuple[float, float]] = {}
        """What one step up of each adjustable last took from the log odds, and from the hits."""
        self._window = _odds(wanted - tolerance), _odds(wanted + tolerance)

    def run(self, tries: int, *, draft: bool) -> Steps:
        origin = (0,) * len(self.parts)
        if not self._miss(self._settled(origin)) and not (draft and self._cost(origin)):
            return origin
        if sweeping := [index for index, part in enumerate(self.parts) if part.sweeping]:
            self._stride(origin, sweeping)
        ended = self._stride(origin, range(len(self.parts)))
        if self.trials[ended].cut_short > CUT_SHORT:
            self._lengthen(ended)
        self._explore(tries, _IF_DULL * tries)
        if self._no_hit():
            self._close_in()
            self._explore(tries, _IF_MISSED * tries)
        while not self.trials[best := min(self.trials, key=self._rank)].final:
            self._try(best, final=True)
        return best

    def _no_hit(self) -> bool:
        return bool(self._miss(self._settled(min(self.trials, key=self._rank))))

    def _close_in(self) -> None:
        """Where the large steps overshoot, small ones may add up, from above or from below."""
        small = [index for index, part in enumerate(self.parts) if part.minor]
        nearest = {self._way(steps): steps for steps in sorted(self.trials, key=self._rank)[::-1]}
        for steps in nearest.values():
            self._stride(steps, small)

    def _explore(self, tries: int, most: float) -> None:
        """Takes the most promising step from any trial, until none can beat the best."""
        while len(self.trials) < most and (guess := min(self._guesses(), default=None)):
            cost, steps, index, way = guess
            best = min(self.trials, key=self._rank)
            dull = _dullness(self.trials[best].landed, self.trials[best].cut_short)
            done = cost >= self._cost(best) or len(self.trials) >= tries * (_IF_DULL if dull else 1)
            if done and not self._miss(self._settled(best)):
                break
            self._step(steps, index, way)

    def changed(self, steps: Steps) -> Scenario:
        scenario = self._scenario
        for part, step in zip(self.parts, steps, strict=True):
            if step:
                scenario = part.set(scenario, step)
        return scenario

    def _try(self, steps: Steps, *, final: bool = False) -> _Trial:
        if steps not in self.trials or final > self.trials[steps].final:
            self.trials[steps] = self._measure(self.changed(steps), final)
        return self.trials[steps]

    def _settled(self, steps: Steps) -> Steps:
        """Gives a trial the forecast's own figure, if its estimate says that it may be a hit."""
        found = self._try(steps).chance
        if abs(found.success - self._wanted) <= self._tolerance + found.margin * (not any(steps)):
            self._try(steps, final=True)
        return steps

    def _way(self, steps: Steps) -> int:
        return 1 if self._try(steps).chance.success > self._wanted else -1

    def _lengthen(self, steps: Steps) -> None:
        """Gives the goal the track to outlast the first turns, and makes up for it elsewhere."""
        tracks = [index for index, part in enumerate(self.parts) if part.lengthens]
        for longer in _ladder(self.parts, steps, 1, tracks):
            before, after = self.trials[steps].cut_short, self._try(steps := longer).cut_short
            if after <= CUT_SHORT:
                break
            if after > before * _BARELY_FEWER:
                return
        # Easier hits would bring the early wins back, so more time is tried first.
        if clocks := [index for index, part in enumerate(self.parts) if part.is_clock]:
            steps = self._stride(steps, clocks)
        if self._miss(steps):
            self._stride(steps, set(range(len(self.parts))) - set(tracks))

    def _stride(self, origin: Steps, among: Collection[int]) -> Steps:
        """Near a certain win or loss no single step shows, so this leaps ahead and then halves."""
        way = self._way(origin)
        rungs = [origin, *_ladder(self.parts, origin, way, among)]
        low, high = 0, 1
        while high < len(rungs) - 1 and self._way(rungs[high]) == way:
            short = abs(_odds(self.trials[rungs[high]].chance.success) - _odds(self._wanted))
            low, high = high, min(high + 1 + int(short / _GUESSED_EFFECT), len(rungs) - 1)
        self._try(rungs[high := min(high, len(rungs) - 1)])
        while high - low > 2:
            middle = (low + high) // 2
            low, high = (middle, high) if self._way(rungs[middle]) == way else (low, middle)
        return min(rungs[low], rungs[high], key=self._miss)

    def _step(self, steps: Steps, index: int, way: int) -> None:
        before, after = self.trials[steps], self._try(_stepped(steps, index, way))
        fall = _odds(before.chance.success) - _odds(after.chance.success)
        # Beside a certainty, a step shows nothing of what it can do.
        if fall or _odds(0) < _odds(before.chance.success) < _odds(1):
            self._effects[index] = max(way * fall, 0), way * (before.landed - after.landed)

    def _guesses(self) -> Iterator[tuple[float, Steps, int, int]]:
        """Each step not yet tried, with what it looks like costing. The untried get the benefit."""
        no_hit = all(map(self._miss, self.trials))
        price = _STEPS_A_MISS * (_URGENCY if no_hit else 1)
        for steps, trial in self.trials.items():
            odds = _odds(trial.chance.success)
            for index, part in enumerate(self.parts):
                guessed = _GUESSED_EFFECT, _GUESSED_MISSES * part.stops_hits
                effect, misses = self._effects.get(index, guessed)
                for way in (1, -1):
                    onto = _stepped(steps, index, way)
                    if onto in self.trials or not part.allows(onto[index]):
                        continue
                    idle = effect < _UNNOTICED and abs(onto[index]) > abs(steps[index])
                    if idle and not no_hit:
                        continue
                    least = effect * _DOUBT if index in self._effects else 0
                    most = _GUESSED_EFFECT if idle else effect
                    outside = self._outside(odds - way * least, odds - way * most)
                    lasts = _GUESSED_LASTING**way if part.lengthens else 1
                    dullness = _dullness(trial.landed - way * misses, trial.cut_short / lasts)
                    cost = _size(onto) + price * outside + dullness + _STEPS_IF_IDLE * idle
                    yield cost, steps, index, way

    def _outside(self, *span: float) -> float:
        """How far a span of log odds is from the tolerance."""
        return max(self._window[0] - max(span), min(span) - self._window[1], 0)

    def _miss(self, steps: Steps) -> float:
        return max(abs(self.trials[steps].chance.success - self._wanted) - self._tolerance, 0)

    def _cost(self, steps: Steps) -> float:
        return _size(steps) + _dullness(self.trials[steps].landed, self.trials[steps].cut_short)

    def _rank(self, steps: Steps) -> tuple[float, float]:
        miss = self._miss(steps)
        return miss, _size(steps) if miss else self._cost(steps)


def _ladder(
    parts: list[Adjustable], steps: Steps, way: int, among: Collection[int]
) -> Iterator[Steps]:
    """Ever harder, or ever easier, to the end of every adjustable. It keeps hits landing."""

    def price(index: int) -> float:
        dull = parts[index].stops_hits == (way > 0)
        step = abs(steps[index]) + 1
        return (step**2 + 1 if parts[index].minor else step) * (1.6 if dull else 1)

    while free := [index for index in among if parts[index].allows(steps[index] + way)]:
        yield (steps := _stepped(steps, min(free, key=price), way))


def _dullness(landed: float, cut_short: float) -> float:
    shortfalls = (_STEPS_IF_MISSING, LANDED - landed), (_STEPS_IF_CUT_SHORT, cut_short - CUT_SHORT)
    return sum(steps + _STEPS_A_SHARE * short for steps, short in shortfalls if short > 0)


def _size(steps: Steps) -> float:
    """Several things changed a little make a more believable target than one changed a lot."""
    return sum([abs(step) + _LOPSIDED * step**2 for step in steps if step])


def _stepped(steps: Steps, index: int, way: int) -> Steps:
    return (*steps[:index], steps[index] + way, *steps[index + 1 :])


def _odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.998)
    return log(chance / (1 - chance))
