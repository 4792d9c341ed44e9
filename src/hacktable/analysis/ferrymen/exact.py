"""Backward induction over every position that the crew can reach and still win from."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

import numpy as np

from hacktable.analysis.budget import Budget, OverBudget
from hacktable.analysis.ferrymen.arrays import distinct
from hacktable.analysis.ferrymen.batches import ODDS, SWING, Batch, WorthTable, with_spending
from hacktable.analysis.ferrymen.clock import Beat, Clock
from hacktable.analysis.ferrymen.layout import Floats, Ints
from hacktable.analysis.ferrymen.model import Model, Position
from hacktable.analysis.ferrymen.situations import LOST, WON
from hacktable.analysis.ferrymen.steps import BeatStep
from hacktable.analysis.results import Unsolved

SOLO_STATES = 80_000_000
CREW_STATES = 16_000_000

_ENDED = 2
"""The first columns of every layer: lost, and won."""
_USUAL_LEVELS = 20
"""More invokes than this seldom add anything, so they are not expected to cost anything."""
_LAYER_COST = 4000
_WIDEST_CODE = 56
_REMEMBERED = 4096


class ClockLayer:
    """The positions at one point on the clock."""

    def __init__(self) -> None:
        self.codes: Ints
        self.worths: Floats
        """The chances, by ordinary invokes and position. More invokes are worth the last row."""
        self.most = 0
        """The most ordinary invokes that the crew can have here."""
        self.masks = np.zeros(0, np.int64)
        self.arrivals: list[tuple[Ints, ClockLayer | None]] = []
        self.step: BeatStep | None = None
        self.columns: Ints


class Solution:
    def __init__(self, model: Model, roots: Iterable[Position]) -> None:
        """Raises `OverBudget`, and soon, if the positions are too many."""
        if model.layout.shift > _WIDEST_CODE:
            raise OverBudget
        self.model = model
        self.layers: dict[Clock, ClockLayer] = defaultdict(ClockLayer)
        with model.spending(Budget(SOLO_STATES if len(model.hackers) == 1 else CREW_STATES)):
            self._explore(roots)
            self._induct()
        self.layers = dict(self.layers)
        self.choices = lru_cache(_REMEMBERED)(self._choices)
        self._batch = lru_cache(_REMEMBERED)(self._lone_batch)
        self.size = sum(layer.worths.size for layer in self.layers.values())

    def _explore(self, roots: Iterable[Position]) -> None:
        model, clocks = self.model, {self.model.end: None}
        for clock, code, invokes, rolling in roots:
            codes = np.array([code])
            if rolling:
                batch = self._lone_batch(code, rolling.lead, rolling.awaited)[0]
                clock, codes, invokes = clock.rest, batch.targets, invokes + batch.most_gain
            self._arrive(clock, codes, invokes, None)
            clocks |= dict.fromkeys(clock)
        model.budget.spend(_LAYER_COST * len(clocks))
        self._order = sorted(clocks, key=lambda clock: -clock.left)
        latest: dict[Beat, BeatStep] = {}
        for clock in self._order:
            layer = self._gather(clock)
            if len(codes := layer.codes[_ENDED:]):
                states = len(codes) * min(layer.most + 1, _USUAL_LEVELS)
                # Layers grow until the last turns, so each before those costs at least this.
                model.budget.expect(states * sum(map(_is_early, clock)))
                model.budget.spend(states)
                step = latest.get(clock.beat)
                if not (step and np.array_equal(step.codes, codes)):
                    step = latest[clock.beat] = BeatStep(model, clock.beat, codes)
                layer.step = step
                self._arrive(clock.rest, step.targets, layer.most + step.most_gain, layer)

    def _arrive(self, clock: Clock, codes: Ints, invokes: int, source: ClockLayer | None) -> None:
        layer = self.layers[clock]
        layer.arrivals.append((codes, source))
        layer.most = max(layer.most, invokes)

    def _gather(self, clock: Clock) -> ClockLayer:
        layer = self.layers[clock]
        ended = np.array([LOST, WON]) << self.model.layout.shift
        arriving = np.concatenate([ended, *(codes for codes, _ in layer.arrivals)])
        layer.codes, columns = distinct(self._relevant(clock, layer, arriving))
        start = _ENDED
        for codes, source in layer.arrivals:
            if source:
                source.columns = columns[start : start + len(codes)]
            start += len(codes)
        layer.arrivals = []
        return layer

    def _relevant(self, clock: Clock, layer: ClockLayer, codes: Ints) -> Ints:
        """The codes without what no longer matters, so that positions which play alike merge."""
        model = self.model
        numbers = codes >> model.layout.shift
        if (short := len(model.situations) - len(layer.masks)) > 0:
            layer.masks = np.concatenate([layer.masks, np.ones(short, np.int64)])
        present = np.bincount(numbers, minlength=len(layer.masks)) > 0
        for number in (present & (layer.masks == 1)).nonzero()[0].tolist():
            layer.masks[number] = model.relevant(number, clock)
        return codes & layer.masks.take(numbers)

    def _induct(self) -> None:
        for clock in reversed(self._order):
            layer = self.layers[clock]
            if step := layer.step:
                worths = step.worths(self.layers[clock.rest].worths, layer.columns, layer.most)
                self.model.budget.spend(max(0, len(worths) - _USUAL_LEVELS) * len(layer.codes))
                layer.worths = np.empty((len(worths), len(layer.codes)))
                step.best(worths, layer.worths[:, _ENDED:])
                layer.step = None
                del layer.columns
            else:
                layer.worths = np.empty((1, _ENDED))
            layer.worths[:, :_ENDED] = LOST, WON

    def worths(self, clock: Clock, codes: Ints, invokes: int, haste: float = 0.0) -> Floats:
        """The chances of these positions, by ordinary invokes from none to at least so many."""
        if (layer := self.layers.get(clock)) is None:
            raise Unsolved
        codes = self._relevant(clock, layer, codes)
        columns = np.minimum(layer.codes.searchsorted(codes), len(layer.codes) - 1)
        if (layer.codes[columns] != codes).any():
            raise Unsolved
        worths = layer.worths[: invokes + 1].take(columns, axis=1)
        if invokes > layer.most and (worths[-1, columns >= _ENDED] < 1).any():
            raise Unsolved
        return worths + haste * (columns == WON) if haste else worths

    def worth(self, position: Position, haste: float = 0.0) -> float:
        clock, code, invokes, rolling = position
        if not rolling:
            return float(self.worths(clock, np.array([code]), invokes)[-1, 0])
        settled, held, again, thrown = self.choices(position, haste)
        if rolling.dice is not None:
            thrown = np.maximum(held, again) if rolling.rolls else settled
        return float(thrown @ ODDS if rolling.awaited else thrown[0])

    def _choices(self, position: Position, haste: float) -> tuple[Floats, Floats, Floats, Floats]:
        """A roll's worth with no more spent, with its dice kept, if rerolled, and before the throw.

        Each is by the opposition's dice, from its best to its worst, if those are still to come.
        """
        clock, code, invokes, rolling = position
        assert rolling
        batch, column = self._batch(code, rolling.lead, rolling.awaited)
        after = self.worths(clock.rest, batch.targets, invokes + batch.most_gain, haste)
        levels = batch.levels(
            WorthTable(after, batch.most_pooled, batch.most_gain), np.arange(len(batch.targets))
        )
        level = next(islice(levels, invokes + batch.pooled[column], None))
        bases = np.arange(len(ODDS) if rolling.awaited else 1)
        margins = bases + SWING + (rolling.dice or 0)
        return (
            level.settled[batch.bands[margins], column],
            level.held[margins, column],
            level.again[bases, column] if level.again is not None else bases * 0.0,
            level.thrown[bases, column],
        )

    def _lone_batch(self, code: int, lead: int, awaited: bool) -> tuple[Batch, int]:
        shape = self.model.contests[code >> self.model.layout.shift].shape
        codes, swing = with_spending(shape, np.array([code])), SWING * awaited
        bases = range(lead - swing, lead + swing + 1)
        return Batch(self.model, shape, codes, bases), int(codes.searchsorted(code))


def _is_early(clock: Clock) -> bool:
    return max(clock.turns.values(), default=0) > 2
