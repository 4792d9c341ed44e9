"""Plays a scenario many times through the real engine, on the advice or the highlighted choices."""

from collections.abc import Callable
from functools import lru_cache, partial
from random import Random
from typing import Any

from hacktable import games
from hacktable.analysis import forecast, ordinary, workers
from hacktable.analysis.advice import Adviser
from hacktable.analysis.forecast import HORIZON, PlayStyle
from hacktable.analysis.tally import Played, Tally
from hacktable.core.game import Game
from hacktable.core.messages import Words
from hacktable.core.prompts import Answer, Faces
from hacktable.core.refusal import Refusal
from hacktable.core.values import Value
from hacktable.ferrymen.model import scenario as ferrymen
from hacktable.ferrymen.model.state import Conflict
from hacktable.games import Scenario

RUN_LIMIT = 1_000_000
_SHARE = 25
"""The games that a process is handed at a time."""
_WORTH_A_PROCESS = 100


class Simulation(Value, frozen=True, omit_defaults=False):
    runs: int
    success: float
    margin: float
    """Half of the 95% interval."""
    failures: dict[Words, float]
    expected_length: float
    """In exchanges, or a job's actions."""
    best_play: bool
    """False for ordinary play, and where the hack is too large to solve exactly."""


def simulate(
    scenario: Scenario,
    runs: int,
    seed: int,
    progress: Callable[[int, int], None] = lambda done, of: None,
    cores: int | None = None,
    play: PlayStyle = "best",
) -> Simulation:
    """Each game has its own dice, so the result does not depend on the number of cores."""
    if not 1 <= runs <= RUN_LIMIT:
        raise Refusal(f"The number of runs goes from 1 to {RUN_LIMIT:,}.")
    if isinstance(scenario, ferrymen.Scenario):
        scenario = scenario.but(deadline=scenario.deadline or HORIZON)
        if scenario.crew == "defenders" and play == "best":
            raise Refusal("A crew that defends has no best play to follow. Add --play ordinary.")
        if scenario.is_fight and play == "best":
            raise Refusal("A fight has no best play to follow. Add --play ordinary.")
    ordinary.require_goal(games.start(scenario).state)
    guide = _adviser(scenario).guide(forecast.start(scenario)) if play == "best" else None
    processes = min(workers.affordable(guide.size if guide else 0, cores), runs // _WORTH_A_PROCESS)
    shares = [range(start, min(start + _SHARE, runs)) for start in range(0, runs, _SHARE)]
    tally = Tally()
    for endings in workers.spread(partial(_play_share, scenario, play, seed), shares, processes):
        tally.counts.update(endings)
        progress(tally.runs, runs)
    _adviser.cache_clear()
    chance, course = tally.chance, tally.course()
    failures = forecast.labelled(course.failures)
    return Simulation(
        runs,
        chance.success,
        chance.margin,
        failures,
        course.expected_length,
        bool(guide and guide.exact),
    )


@lru_cache(maxsize=1)
def _adviser(scenario: Scenario) -> Adviser:
    """Solved from the start and as a forecast is, so that every process plays as it assumed."""
    adviser = Adviser("full")
    adviser.prepare([forecast.start(scenario)])
    return adviser


def _highlighted(game: Game[Any]) -> Answer:
    return Answer(game.prompts[0].actor, game.prompts[0].default)


def _play_share(scenario: Scenario, play: PlayStyle, seed: int, numbers: range) -> list[Played]:
    choose = _adviser(scenario).best_move if play == "best" else _highlighted
    start, endings = games.start(scenario), []
    for number in numbers:
        game, rng, actions = start, Random(f"{seed} {number}"), 0
        while not (outcome := game.outcome):
            actions += bool(game.prompts) and game.prompts[0].kind == "challenge"
            move = Faces(game.dice.throw(rng.choice)) if game.dice else choose(game)
            game = game.play(move)
        length = game.state.exchange if isinstance(game.state, Conflict) else actions
        endings.append((ordinary.ending(game.state, outcome), length))
    return endings
