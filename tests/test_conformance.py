"""What must hold of every game. A new game joins by adding its maker to `MAKERS`."""

from random import Random

import msgspec
import pytest

from hacktable import games
from hacktable.core.prompts import Answer, Faces
from hacktable.core.refusal import Refusal
from tests import makers

MAKERS = [makers.random_job, makers.random_conflict]
every_game = pytest.mark.parametrize("make", MAKERS)
BATCHES, GAMES_A_BATCH, MOST_MOVES = 4, 40, 5000


def random_game(make, seed):
    rng = Random(seed)
    game = games.start(make(rng))
    for _ in range(MOST_MOVES):
        yield game
        if game.outcome:
            return
        game = game.play(makers.random_move(rng, game))
    pytest.fail(f"Seed {seed} never ended.")


def moments(make, batch):
    for seed in range(batch * GAMES_A_BATCH, (batch + 1) * GAMES_A_BATCH):
        yield from random_game(make, seed)


@every_game
@pytest.mark.parametrize("batch", range(BATCHES))
def test_random_legal_play_ends_and_survives_saving_at_every_step(make, batch):
    for game in moments(make, batch):
        loaded = games.resume(
            msgspec.json.decode(msgspec.json.encode(game.state), type=games.State)
        )
        assert (loaded.state, loaded.prompts, loaded.dice) == (game.state, game.prompts, game.dice)
        assert loaded.events == ()
        assert [bool(game.prompts), bool(game.dice), bool(game.outcome)].count(True) == 1
        assert len({prompt.actor for prompt in game.prompts}) == len(game.prompts)
        for prompt in game.prompts:
            assert prompt.default in [option.key for option in prompt.options]


@every_game
def test_only_the_gm_ever_reads_the_gms_notes(make):
    for game in moments(make, BATCHES):
        told = [event.entry(gm=False) for event in game.events]
        asked = [prompt for prompt in game.prompts if prompt.owner == "player"]
        assert makers.SECRET not in repr((game.view(gm=False), told, asked))
        assert makers.SECRET in repr(game.view(gm=True))


@every_game
def test_a_move_gives_the_same_step_twice_and_leaves_its_game_alone(make):
    rng = Random(1)
    for game in moments(make, BATCHES + 1):
        if not game.outcome:
            before, move = game.state, makers.random_move(rng, game)
            once, again = game.play(move), game.play(move)
            assert (once.state, once.events, game.state) == (again.state, again.events, before)


@every_game
def test_illegal_moves_are_refused_in_words(make):
    for game in random_game(make, 3):
        actor = game.prompts[0].actor if game.prompts else ""
        for move in (Answer(actor, "no such option"), Answer("Nobody", "roll"), Faces((99,))):
            with pytest.raises(Refusal, match=r"\w+ \w+ \w+"):
                game.play(move)
