"""One beat, for a whole array of positions: where each move leads, and what it is then worth."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from hacktable.analysis.budget import OverBudget
from hacktable.analysis.ferrymen.arrays import distinct
from hacktable.analysis.ferrymen.batches import ODDS, SWING, Batch, WorthTable, with_spending
from hacktable.analysis.ferrymen.clock import Beat
from hacktable.analysis.ferrymen.contests import RollShape
from hacktable.analysis.ferrymen.layout import Floats, Ints
from hacktable.analysis.ferrymen.model import Model, TurnMove
from hacktable.analysis.results import EQUAL

BATCH = 512
"""Rolls that are solved together: enough to hide Python's overhead, few enough to stay in cache."""
_NO_ROLL = -1
_BATCH_COST = 4000


class BatchMoves:
    """A batch, and the moves that make its rolls. Moves with different leads can share a roll."""

    def __init__(self, model: Model, shape: RollShape, codes: Ints, roll: Ints, lead: Ints) -> None:
        leads, which = distinct(lead)
        swing = SWING * shape.opposed
        bases = range(int(leads[0]) - swing, int(leads[-1]) + swing + 1)
        self.batch = Batch(model, shape, codes, bases)
        model.budget.spend(_BATCH_COST + self.batch.places.size // 8)
        self.odds = np.zeros((len(leads), len(self.batch.bases)))
        """The chance of each base, for each lead."""
        for odds, start in zip(self.odds, (leads - leads[0]).tolist(), strict=True):
            odds[start : start + 2 * swing + 1] = ODDS if swing else 1
        self.picks = which * len(codes) + roll
        self.pooled = self.batch.pooled[roll]

    def worths(self, table: WorthTable, columns: Ints, most: int) -> Floats:
        """Each move's worth with up to `most` ordinary invokes, or until all are certain."""
        found, extra = [], self.batch.most_pooled
        for level in islice(self.batch.levels(table, columns), most + extra + 1):
            found.append((self.odds @ level.thrown).take(self.picks))
            if len(found) > extra and found[-1].min() > 1 - EQUAL:
                np.maximum(found[-1], 1, out=found[-1])
                break
        if not extra:
            return np.array(found)
        levels = np.arange(min(len(found), most + 1))[:, None] + self.pooled
        return np.take_along_axis(np.array(found), np.minimum(levels, len(found) - 1), axis=0)


class BeatStep:
    """Each move of each position has a slot: first those with no roll, then each part's."""

    def __init__(self, model: Model, beat: Beat, codes: Ints) -> None:
        self.codes, layout = codes, model.layout
        seen, which = distinct(codes & model.relevant_bits(beat))
        menus = [model.moves(beat, code) for code in seen.tolist()]
        shapes: dict[RollShape, int] = {}
        described: dict[int, list[tuple[int, ...]]] = {}
        for menu in menus:
            if id(menu) not in described:
                described[id(menu)] = [_describe(model, beat, move, shapes) for move in menu]
        if max(len(model.situations), len(model.contests)) << layout.shift >= 2**63:
            raise OverBudget
        counts = np.array([len(menu) for menu in menus])
        facts = np.array([fact for menu in menus for fact in described[id(menu)]]).T
        offered = np.arange(counts.max())[:, None] < counts[which]
        option, position = offered.nonzero()
        keep, add, lead, hostile, kind = facts[
            :, (counts.cumsum() - counts)[which][position] + option
        ]
        moved = (codes[position] & keep) + add
        if hostile.any():
            spent, bonus = model.spend_theirs(moved)
            moved, lead = np.where(hostile, spent, moved), lead - bonus * hostile
        order = [(kind == _NO_ROLL).nonzero()[0]]
        self.direct = moved[order[0]]
        self.parts: list[BatchMoves] = []
        for shape, number in shapes.items():
            moves = (kind == number).nonzero()[0]
            for some, batch, roll in _batches(model, shape, moved[moves]):
                order.append(moves[some])
                self.parts.append(BatchMoves(model, shape, batch, roll, lead[order[-1]]))
        in_order = np.concatenate(order)
        slots = np.zeros(offered.shape, np.int64)
        slots[option[in_order], position[in_order]] = np.arange(len(in_order))
        self.slots = np.where(offered, slots, slots[0])
        self.slot_spans, self._movers = _spans(order), position[in_order]
        targets = [self.direct, *(part.batch.targets for part in self.parts)]
        self.targets, self.target_spans = np.concatenate(targets), _spans(targets)
        self.most_gain = max((part.batch.most_gain for part in self.parts), default=0)

    def table(self, after: Floats) -> WorthTable:
        pooled = max((part.batch.most_pooled for part in self.parts), default=0)
        return WorthTable(after, pooled, self.most_gain)

    def worths(self, after: Floats, columns: Ints, most: int) -> Floats:
        """The worth of each slot, by invokes. `columns` finds each of `targets` in `after`."""
        direct, *spans = self.target_spans
        found = [after[: most + 1].take(columns[direct], axis=1)] if direct.stop else []
        table = self.table(after)
        # Once one move is certain to win, nothing is learnt by giving the others more invokes.
        doubtful = np.full(len(self.codes), most)
        for part, span, slots in zip(self.parts, spans, self.slot_spans[1:], strict=True):
            movers = self._movers[slots]
            found.append(block := part.worths(table, columns[span], int(doubtful[movers].max())))
            if len(self.slots) > 1 and block[-1].min() >= 1:
                doubtful[movers] = np.minimum(doubtful[movers], max(0, len(block) - 2))
        worths = np.empty((max(map(len, found)), self.slot_spans[-1].stop))
        for block, span in zip(found, self.slot_spans[-len(found) :], strict=True):
            worths[: len(block), span] = block
            worths[len(block) :, span] = block[-1]
        return worths

    def best(self, worths: Floats, out: Floats) -> None:
        first, *others = self.slots
        for row, best in zip(worths, out, strict=True):
            row.take(first, out=best, mode="clip")
            for slots in others:
                np.maximum(best, row.take(slots), out=best)


def _spans(arrays: list[Ints]) -> list[slice]:
    ends = [0]
    for array in arrays:
        ends.append(ends[-1] + len(array))
    return [slice(*pair) for pair in pairwise(ends)]


def _describe(
    model: Model, beat: Beat, move: TurnMove, shapes: dict[RollShape, int]
) -> tuple[int, ...]:
    if move.roll:
        number = model.contest(beat, move.before, move.roll)
        kind = shapes.setdefault(model.contests[number].shape, len(shapes))
    else:
        number, kind = model.onward(beat, move.before), _NO_ROLL
    keep, add = model.layout.low & ~move.clear, move.add + (number << model.layout.shift)
    return keep, add, move.lead, move.hostile, kind


def _batches(
    model: Model, shape: RollShape, moved: Ints
) -> Iterator[tuple[Ints | slice, Ints, Ints]]:
    """Cuts rolls into batches. Gives each one's moves, its codes, and each move's roll."""
    plain, place = distinct(moved)
    codes = with_spending(shape, plain)
    if codes is not plain:
        place = codes.searchsorted(plain)[place]
    if len(codes) <= BATCH:
        yield slice(None), codes, place
        return
    # Rolls that differ only in their pools must stay together. Sorting by track shares endings.
    family = codes & ~sum({mask for s in shape.spends for mask in (s.field.mask, s.fired)})
    order = np.lexsort((family, family & shape.relevant_bits))
    starts = np.diff(family[order], prepend=-1) != 0
    batch_of = np.empty_like(order)
    batch_of[order] = np.maximum.accumulate(np.arange(len(order)) * starts) // BATCH
    members = batch_of.argsort(kind="stable")
    moves = batch_of[place].argsort(kind="stable")
    bounds = np.arange(batch_of.max() + 2)
    code_cuts = pairwise(batch_of[members].searchsorted(bounds).tolist())
    move_cuts = pairwise(batch_of[place[moves]].searchsorted(bounds).tolist())
    for (start, stop), (first, last) in zip(code_cuts, move_cuts, strict=True):
        if start < stop:
            some, own = moves[first:last], members[start:stop]
            yield some, codes[own], own.searchsorted(place[some])
