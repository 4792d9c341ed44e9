"""Follows best play forwards, to see how and when a solved hack ends."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from hacktable.analysis.conflicts.arrays import distinct
from hacktable.analysis.conflicts.batches import ODDS, Batch, Edge, Table
from hacktable.analysis.conflicts.clock import Clock
from hacktable.analysis.conflicts.exact import Solution
from hacktable.analysis.conflicts.layout import Floats, Ints
from hacktable.analysis.conflicts.model import Position
from hacktable.analysis.conflicts.situations import ENDINGS, LOST
from hacktable.analysis.conflicts.steps import Part, Step
from hacktable.analysis.results import EQUAL, HASTE
from hacktable.ferrymen.fate.points import INVOKE


class Mass(NamedTuple):
    """The chance of being at each of some places, with so many ordinary invokes."""

    places: Ints
    invokes: Ints
    chances: Floats


def endings(solution: Solution, start: Position) -> Iterator[tuple[Clock, dict[str, float]]]:
    """For each beat, the chance that the hack ends on it in each way."""
    shift = solution.model.layout.shift
    codes, mass = np.array([start.code]), Mass(np.array([0]), np.array([start.invokes]), np.ones(1))
    for clock in start.clock:
        step = Step(solution.model, clock.beat, codes)
        moved = _joined(list(_play(solution, clock, step, mass)))
        reached = step.targets[moved.places]
        kinds = np.minimum(reached >> shift, len(ENDINGS))
        *ended, going_on = np.bincount(kinds, moved.chances, len(ENDINGS) + 1).tolist()
        ended[LOST] += 0 if clock.rest.left else going_on
        yield clock, dict(zip(ENDINGS, ended, strict=True))
        if not going_on:
            return
        live = kinds == len(ENDINGS)
        codes, places = distinct(reached[live])
        levels = int(moved.invokes.max()) + 1
        chances = np.bincount(places * levels + moved.invokes[live], moved.chances[live])
        cells = chances.nonzero()[0]
        mass = Mass(cells // levels, cells % levels, chances[cells].astype(float, copy=False))


def _joined(masses: list[Mass]) -> Mass:
    places, invokes, chances = map(np.concatenate, zip(*masses, strict=True))
    return Mass(places, invokes, chances)


def _first_best(worths: Floats) -> Ints:
    """Down each column, the first that is as good as any."""
    return np.asarray((worths >= worths.max(axis=0) - EQUAL).argmax(axis=0))


def _play(solution: Solution, clock: Clock, step: Step, mass: Mass) -> Iterator[Mass]:
    """From places among the step's positions to places among its targets."""
    most = int(mass.invokes.max())
    covered = min(most + step.most_gain, solution.layers[clock.rest].most)
    after = solution.worths(clock.rest, step.targets, covered, HASTE)
    columns, open_to = np.arange(len(step.targets)), step.slots[:, mass.places]
    slots = open_to[0]
    if len(open_to) > 1:
        worths = step.worths(after, columns, most)
        best = _first_best(worths[np.minimum(mass.invokes, len(worths) - 1), open_to])
        slots = open_to[best, np.arange(len(best))]
    order = slots.argsort(kind="stable")
    chosen, table = Mass(slots[order], mass.invokes[order], mass.chances[order]), step.table(after)
    for part, own, targets in zip(
        [None, *step.parts], step.slot_spans, step.target_spans, strict=True
    ):
        some = slice(*chosen.places.searchsorted([own.start, own.stop]))
        moves = Mass(chosen.places[some] - own.start, chosen.invokes[some], chosen.chances[some])
        if part is None:
            yield moves
        elif len(moves.places):
            for places, invokes, chances in _roll(part, table, columns[targets], moves):
                yield Mass(places + targets.start, invokes, chances)


def _roll(part: Part, table: Table, columns: Ints, moves: Mass) -> Iterator[Mass]:
    """Passes chance down the levels, as invokes are spent, and out through the endings."""
    batch, entry = part.batch, moves.invokes + part.pooled[moves.places]
    levels = list(islice(batch.levels(table, columns), entry.max() + 1))
    throwing, holding = np.zeros_like(levels[0].thrown), np.zeros_like(levels[0].held)
    reach = np.arange(len(ODDS))[:, None] * batch.size
    rows_of_band = _rows_of_band(batch)
    for invokes, level in reversed(list(enumerate(levels))):
        here = entry == invokes
        leads = np.bincount(
            part.picks[moves.places[here]], moves.chances[here], len(part.odds) * batch.size
        )
        throwing += part.odds.T @ leads.reshape(-1, batch.size)
        bases = np.flatnonzero(throwing)
        shares = ODDS[:, None] * throwing.take(bases)
        rerolled = shares * 0
        if level.again is not None:
            rerolled = shares * (level.again.take(bases) > level.held.take(bases + reach) + EQUAL)
        holding += _spread(bases + reach, shares - rerolled, holding)
        margins = np.flatnonzero(holding)
        chances = holding.take(margins)
        band, column = batch.bands[margins // batch.size], margins % batch.size
        pays = level.held.take(margins) > level.settled[band, column] + EQUAL
        if invokes:
            less = levels[invokes - 1]
            throwing = _pay(batch, less.thrown, bases, rerolled.sum(axis=0), 0)
            holding = _pay(batch, less.held, margins[pays], chances[pays], INVOKE)
        rows, column = rows_of_band[:, band[~pays]], column[~pays]
        row = rows[_first_best(level.endings[rows, column]), np.arange(len(column))]
        left = invokes - batch.pooled[column] + batch.gains[row, column]
        yield Mass(batch.places[row, column].astype(np.int64), left, chances[~pays])


def _rows_of_band(batch: Batch) -> Ints:
    """By choice and band. A band with fewer choices repeats its first."""
    rows = np.tile(np.arange(batch.waves[0][0].stop), (len(batch.waves), 1))
    for choice, (bands, wave) in enumerate(batch.waves):
        rows[choice, bands] = np.arange(wave.start, wave.stop)
    return rows


def _spread(cells: Ints, chances: Floats, like: Floats) -> Floats:
    spread = np.bincount(cells.ravel(), chances.ravel(), like.size)
    return spread.astype(float, copy=False).reshape(like.shape)


def _pay(batch: Batch, worths: Floats, cells: Ints, chances: Floats, shifts: int) -> Floats:
    """Where these chances stand on the level below, each having paid in the best way."""
    row, column = np.divmod(cells, batch.size)
    ways, values = [], []
    for edge in batch.edges or [Edge(np.arange(batch.size))]:
        onto = np.minimum(row + shifts + edge.bonus, len(worths) - 1)
        ways.append(onto * batch.size + edge.columns[column])
        shut = 0 if edge.open is None else 2 * (1 - edge.open[column])
        values.append(worths.take(ways[-1]) - shut)
    best = np.array(ways)[np.argmax(values, axis=0), np.arange(len(cells))]
    return _spread(best, chances, worths)
