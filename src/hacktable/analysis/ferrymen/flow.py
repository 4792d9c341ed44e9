"""Follows best play forwards, to see how and when a solved hack ends."""

from collections.abc import Iterator
from itertools import islice
from math import prod

import numpy as np

from hacktable.analysis.ferrymen.arrays import distinct, rows
from hacktable.analysis.ferrymen.batches import ODDS, Batch, InHand, WorthTable
from hacktable.analysis.ferrymen.clock import Clock
from hacktable.analysis.ferrymen.exact import Solution
from hacktable.analysis.ferrymen.layout import Floats, Ints
from hacktable.analysis.ferrymen.model import Position
from hacktable.analysis.ferrymen.situations import ENDINGS, LOST
from hacktable.analysis.ferrymen.steps import BatchMoves, BeatStep
from hacktable.analysis.results import EQUAL, HASTE
from hacktable.fate.points import INVOKE


def endings(solution: Solution, start: Position) -> Iterator[tuple[Clock, dict[str, float]]]:
    """For each beat, the chance that the hack ends on it in each way."""
    shift = solution.model.layout.shift
    codes, mass = np.array([start.code]), np.zeros((start.invokes + 1, 1))
    mass[-1] = 1
    for clock in start.clock:
        step = BeatStep(solution.model, clock.beat, codes)
        moved = _play(solution, clock, step, mass)
        chances = moved.sum(axis=0)
        kinds = np.minimum(step.targets >> shift, len(ENDINGS))
        *ended, going_on = np.bincount(kinds, chances, len(ENDINGS) + 1).tolist()
        ended[LOST] += 0 if clock.rest.left else going_on
        yield clock, dict(zip(ENDINGS, ended, strict=True))
        if not going_on:
            return
        live = np.flatnonzero((kinds == len(ENDINGS)) & (chances > 0))
        codes, places = distinct(step.targets[live])
        mass = np.array([np.bincount(places, row.take(live), len(codes)) for row in moved], float)
        mass = mass[: np.flatnonzero(mass.any(axis=1))[-1] + 1]


def _play(solution: Solution, clock: Clock, step: BeatStep, mass: Floats) -> Floats:
    """From the chance of each of the step's positions to that of each target, both by invokes."""
    most = len(mass) - 1
    covered = min(most + step.most_gain, solution.layers[clock.rest].most)
    after = solution.worths(clock.rest, step.targets, covered, HASTE)
    columns = np.arange(len(step.targets))
    chosen = np.zeros((len(mass), step.slot_spans[-1].stop))
    if len(step.slots) == 1:
        chosen[:, step.slots[0]] = mass
    else:
        worths = rows(step.worths(after, columns, most), 0, most + 1)
        for worth, chances, slots in zip(worths, mass, chosen, strict=True):
            here = np.flatnonzero(chances)
            open_to = step.slots[:, here]
            good = worth[open_to] >= worth[open_to].max(axis=0) - EQUAL
            slots[open_to[good.argmax(axis=0), np.arange(len(here))]] = chances[here]
    moved, table = np.zeros((len(mass) + step.most_gain, len(columns))), step.table(after)
    (direct, *slot_spans), (plain, *target_spans) = step.slot_spans, step.target_spans
    moved[: len(mass), plain] = chosen[:, direct]
    for part, slots, targets in zip(step.parts, slot_spans, target_spans, strict=True):
        if chosen[:, slots].any():
            rolled = _roll(part, table, columns[targets], chosen[:, slots])
            moved[: len(rolled), targets] = rolled[: len(moved)]
    return moved


def _roll(part: BatchMoves, table: WorthTable, columns: Ints, mass: Floats) -> Floats:
    """Passes chance down the levels, as invokes are spent, and out through the endings."""
    batch, (invokes, moves) = part.batch, mass.nonzero()
    entry, leads = invokes + part.pooled[moves], len(part.odds) * batch.size
    levels = list(islice(batch.levels(table, columns), entry.max() + 1))
    entering = _spread(
        entry * leads + part.picks[moves],
        mass[invokes, moves],
        len(levels),
        len(part.odds),
        batch.size,
    )
    throwing, holding = np.zeros_like(levels[0].thrown), np.zeros_like(levels[0].held)
    # Levels count pooled invokes too, so rows are offset to keep the ordinary count from below 0.
    exits = (batch.gains + (batch.most_pooled - batch.pooled)) * len(columns) + batch.places
    reach = batch.most_pooled + batch.most_gain + 1
    out = np.zeros((len(levels) + reach, len(columns)))
    for number, level in reversed(list(enumerate(levels))):
        throwing += part.odds.T @ entering[number]
        rerolled = _throw(level, throwing, holding)
        paying = holding * (level.held > level.settled.take(batch.bands, axis=0) + EQUAL)
        ended = _settle(batch, level, holding - paying)
        out[number : number + reach] += _spread(exits, ended, reach, len(columns))
        if number:
            throwing = _pay(batch, levels[number - 1].thrown, rerolled, 0)
            holding = _pay(batch, levels[number - 1].held, paying, INVOKE)
    return out[batch.most_pooled :]


def _throw(level: InHand, throwing: Floats, holding: Floats) -> Floats:
    """Adds the dice that are kept to `holding`, and gives the chance that is rerolled."""
    rerolled = np.zeros_like(throwing)
    enough = -1 if level.again is None else level.again - EQUAL
    for dice, odds in enumerate(ODDS):
        margins, share = slice(dice, dice + len(throwing)), odds * throwing
        if (again := level.held[margins] < enough).any():
            rerolled += (thrown_back := share * again)
            share -= thrown_back
        holding[margins] += share
    return rerolled


def _settle(batch: Batch, level: InHand, by_margin: Floats) -> Floats:
    """Gives each band's chance to the first of its best endings."""
    chances = np.zeros_like(level.settled)
    for band, row in zip(batch.bands.tolist(), by_margin, strict=True):
        chances[band] += row
    if len(batch.waves) == 1:
        return chances
    ended, enough = np.empty_like(level.endings), level.settled - EQUAL
    for bands, wave in batch.waves:
        np.multiply(chances[bands], level.endings[wave] >= enough[bands], out=ended[wave])
        chances[bands] -= ended[wave]
    return ended


def _pay(batch: Batch, worths: Floats, chances: Floats, shifts: int) -> Floats:
    """Moves these chances to the level with one invoke fewer, paying in the best way."""
    if not batch.ways_to_pay:
        return np.roll(chances, shifts, axis=0) if shifts else chances
    row, column = chances.nonzero()
    ways, values = [], []
    for payment in batch.ways_to_pay:
        onto = np.minimum(row + shifts + payment.bonus, len(worths) - 1)
        ways.append(onto * batch.size + payment.columns[column])
        shut = 0 if payment.open is None else 2 * (1 - payment.open[column])
        values.append(worths.take(ways[-1]) - shut)
    best = np.array(ways)[np.argmax(values, axis=0), np.arange(len(row))]
    return _spread(best, chances[row, column], *worths.shape)


def _spread(cells: Ints, chances: Floats, *shape: int) -> Floats:
    spread = np.bincount(cells.ravel(), chances.ravel(), prod(shape))
    return spread.astype(float, copy=False).reshape(shape)
