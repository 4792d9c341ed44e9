"""Playing a scenario to its end, by any legal moves."""

from random import Random

import pytest

from hacktable import games
from hacktable.core.prompts import Answer, Faces
from tests import makers


def played_out(scenario, seed):
    """Half of the answers are the default, so that a game gets somewhere."""
    rng, game = Random(seed), games.start(scenario)
    for _ in range(5000):
        if game.outcome:
            return game
        if game.dice:
            game = game.play(Faces(game.dice.throw(rng.choice)))
        elif rng.random() < 0.5:
            game = game.play(Answer(game.prompts[0].actor, game.prompts[0].default))
        else:
            game = game.play(makers.random_move(rng, game, rulings=0))
    pytest.fail(f"{scenario.title} never ended.")
