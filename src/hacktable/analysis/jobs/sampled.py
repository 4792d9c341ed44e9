"""A strong way to play a job that is too large to solve: take the route that costs least trace."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from math import inf
from random import Random

from hacktable.analysis.budget import Budget
from hacktable.analysis.jobs.model import Job, Move, Spot, attempt_of
from hacktable.analysis.odds import Action
from hacktable.analysis.tally import Played
from hacktable.phreaks import rules
from hacktable.phreaks.rules import Grade

SAMPLING = 600_000
"""The actions that one sampled figure may play."""

# Prices, in points of trace.
_SUCCESS, _MERCY, _TRACED, _DAWDLING = 1.0, 0.35, 4.0, 0.001
_FAR = 3
"""With this much room on the trace, no single action can fill it."""
_ROUTES_KEPT = 20_000


class Policy:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._action = cache(self._solve_action)
        self._endings = cache(self._ways_to_end)
        self._cost = cache(self._expected_trace)
        self._shortlist = lru_cache(_ROUTES_KEPT)(self._best_for_each)
        self._beyond = self._routes()

    def action(self, die: int, trace: int) -> Action[float]:
        return self._action(die, self._room(trace))

    def move(self, spot: Spot) -> Move:
        return min(
            self._shortlist(spot.beaten, spot.last),
            key=lambda m: self._cost(m.die, spot.mercies[m.hacker]) + self._beyond[m.challenge],
        )

    def games(self, starts: list[tuple[Spot | bool, float]]) -> Iterator[Played]:
        rng, budget = Random(0), Budget(SAMPLING)
        spots, shares = zip(*starts, strict=True)
        while True:
            spot, length = rng.choices(spots, shares)[0], 0
            while not isinstance(spot, bool):
                budget.spend(1 + len(self._job.crew) / 8)
                hacker, challenge, die, _ = self.move(spot)
                endings, chances = self._endings(die, self._room(spot.trace), spot.mercies[hacker])
                ending = rng.choices(endings, cum_weights=chances)[0]
                spot = self._job.after(attempt_of(spot, hacker, challenge), *ending)
                length += 1
            yield "won" if spot else "traced", length

    def _room(self, trace: int) -> int:
        return min(self._job.scenario.trace - trace, _FAR)

    def _solve_action(self, die: int, room: int) -> Action[float]:
        def worth(grade: Grade, mercies: int) -> float:
            added = rules.trace_after(_FAR, grade) - _FAR
            if rules.traced(added, room):
                return -_TRACED
            kept = _MERCY * rules.mercies_after(mercies, grade)
            return _SUCCESS * rules.succeeds(grade) - added + kept

        return Action(die, self._job.rule, worth)

    def _ways_to_end(
        self, die: int | None, room: int, mercies: int
    ) -> tuple[list[tuple[Grade, int]], list[float]]:
        if die is None:
            return [("automatic", mercies)], [1.0]
        endings = self._action(die, room).endings((), mercies)
        return list(endings), list(accumulate(endings.values()))

    def _expected_trace(self, die: int | None, mercies: int) -> float:
        """What it costs to keep trying until it works."""
        if die is None:
            return _DAWDLING
        endings = self._action(die, _FAR).endings((), mercies).items()
        works = sum(chance for (grade, _), chance in endings if rules.succeeds(grade))
        trace = sum(chance * rules.trace_after(0, grade) for (grade, _), chance in endings)
        return trace / works + _DAWDLING

    def _routes(self) -> dict[str, float]:
        """The least cost of the challenges between each one and the end of the job."""
        scenario, top = self._job.scenario, self._job.scenario.house_rules.top_die
        costs = {
            challenge.name: min(
                self._cost(rules.die_for(hacker.die(stat), challenge.difficulty, top), 0)
                for hacker in self._job.crew
                for stat in challenge.stats or rules.STATS
            )
            for challenge in scenario.challenges
        }
        beyond = dict.fromkeys(costs, inf) | {scenario.goal_name: 0.0}
        for _ in costs:
            for index, name in enumerate(costs):
                for opener in scenario.openers(index):
                    beyond[opener] = min(beyond[opener], costs[name] + beyond[name])
        return beyond

    def _best_for_each(self, beaten: frozenset[str], last: int | None) -> list[Move]:
        by_cost = sorted(
            self._job.moves(beaten, last),
            key=lambda move: self._cost(move.die, 0) + self._beyond[move.challenge],
        )
        return list({move.hacker: move for move in reversed(by_cost)}.values())
