"""The Python API, used as a bot's author would."""

import ast
import inspect
import subprocess
import sys

import pytest

import hacktable
from hacktable import api
from tests.makers import SCENARIOS, reference

both_games = pytest.mark.parametrize("name", ["switchboard", "vault"])
MOTH = {"name": "Moth", "exploit": 6, "firewall": 10, "scan": 8}


def played_on_defaults(game):
    while game.prompt:
        game.answer()
    return game


def modules_after(code):
    script = f"import sys, hacktable; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_importing_loads_nothing_and_playing_loads_no_solver_or_web_code():
    assert {name for name in modules_after("pass") if "hacktable" in name} == {"hacktable"}
    loaded = modules_after("hacktable.start(hacktable.load('first-conflict')).answer()")
    assert not loaded & {"numpy", "starlette", "hacktable.web", "rich"}


def test_every_public_name_exists_and_is_known_to_type_checkers():
    imports = ast.walk(ast.parse(inspect.getsource(hacktable)))
    typed = {node.asname for node in imports if isinstance(node, ast.alias) and node.asname}
    assert typed == set(hacktable.__all__) <= set(dir(hacktable))
    assert all(hasattr(hacktable, name) for name in typed)
    assert not hasattr(hacktable, "serve")


def test_a_scenario_is_loaded_and_forecast():
    result = hacktable.forecast(hacktable.load(SCENARIOS / "one-shot.toml"))
    assert (result.success, result.exact) == (pytest.approx(31 / 81), True)


def test_a_scenario_built_with_a_mistake_is_refused():
    with pytest.raises(hacktable.Mistakes, match="trace"):
        hacktable.build({"rules": "phreaks", "trase": 3})


@both_games
def test_a_seed_repeats_a_game(name):
    logs = [played_on_defaults(hacktable.start(reference(name), seed=s)).log() for s in (1, 1, 2)]
    assert logs[0] == logs[1] != logs[2]


def test_without_a_seed_games_differ():
    games = (played_on_defaults(hacktable.start(reference("switchboard"))) for _ in range(5))
    assert len({game.log() for game in games}) > 1


@both_games
def test_undo_goes_back_one_decision_at_a_time_and_meets_the_same_dice(name):
    game, states = hacktable.start(reference(name), seed=4), []
    while game.prompt:
        states.append((game.state, game.log()))
        game.answer()
    ended = game.log()
    while states:
        game.undo()
        assert (game.state, game.log()) == states.pop()
    with pytest.raises(hacktable.Refusal, match="nothing to undo"):
        game.undo()
    assert played_on_defaults(game).log() == ended


@both_games
def test_a_game_resumes_from_its_moves(name):
    game = hacktable.start(reference(name), seed=4)
    for _ in range(3):
        game.answer()
    resumed = hacktable.start(game.scenario, seed=4, moves=game.moves)
    game.undo()
    resumed.undo()
    assert played_on_defaults(resumed).log() == played_on_defaults(game).log()


def test_players_are_asked_only_their_own_questions_and_told_no_secret():
    game = hacktable.start(reference("vault"), seed=1)
    while not game.view().exchange:
        game.answer()
    assert "Warden" not in repr((game.view(), game.log(), game.prompts))
    assert "Warden" in repr(game.view(gm=True))
    assert "Warden" in repr(game.log(gm=True))
    while game.prompt:
        assert {prompt.owner for prompt in game.prompts} == {"player"}
        game.answer()


def test_a_gm_who_takes_every_default_plays_as_the_autopilot_does():
    game, owners = hacktable.start(reference("vault"), seed=1, gm=True), set()
    while game.prompt:
        owners.add(game.prompt.owner)
        game.answer()
    assert "autopilot" in owners
    assert game.log() == played_on_defaults(hacktable.start(game.scenario, seed=1)).log()


def test_real_dice_are_waited_for_checked_and_can_be_taken_back():
    game = hacktable.start(reference("vault"), real_dice=True)
    game.answer()
    assert (game.prompt, game.dice.actor, game.dice.name) == (None, "Wren", "4dF")
    with pytest.raises(hacktable.Refusal, match="waiting for Wren to roll 4dF"):
        game.answer()
    with pytest.raises(hacktable.Refusal, match="2 cannot come up"):
        game.roll([2, 0, 0, 0])
    game.roll("-0++")
    assert game.view().roll.active.faces == (-1, 0, 1, 1)
    assert game.dice is None
    game.undo()
    assert game.dice.actor == "Wren"


def test_a_gm_with_real_dice_rolls_for_the_opposition_too():
    game = hacktable.start(reference("vault"), real_dice=True, gm=True)
    game.answer()
    game.roll("0000")
    assert game.dice.actor == "Warden"


def test_any_open_prompt_can_be_answered_with_its_blanks_filled():
    crew = [MOTH, MOTH | {"name": "Pike"}]
    job = hacktable.build({"rules": "phreaks", "hackers": crew, "challenges": [{"name": "Door"}]})
    game = hacktable.start(job)
    assert [prompt.actor for prompt in game.prompts] == ["Moth", "Pike"]
    game.answer("scan Door", actor="Pike", how="by the vents")
    assert game.log()[-1].text.startswith("Pike takes on “Door”")
    assert "by the vents" in game.log()[-1].text


def test_the_gm_makes_a_ruling_and_takes_it_back():
    game = hacktable.start(reference("switchboard"))
    assert "trace" in [option.key for option in game.rulings().options]
    game.rule("trace", trace=3)
    assert game.view().trace == 3
    game.undo()
    assert game.view().trace == 0


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda game: game.answer("smsh"), "Did you mean “smash”"),
        (lambda game: game.answer("stealth", nmae="x"), "no blank called “nmae”"),
        (lambda game: game.answer("stealth", name="x" * 500), "characters"),
        (lambda game: game.answer(actor="Nobody"), "an answer from Wren"),
        (lambda game: game.roll("++++"), "an answer from Wren"),
        (lambda game: game.rule("win", actor="Wren"), "not one of the choices"),
    ],
)
def test_a_slip_is_refused_by_name_and_changes_nothing(slip, cause):
    game = hacktable.start(reference("vault"))
    with pytest.raises(hacktable.Refusal, match=cause):
        slip(game)
    assert game.moves == ()


@both_games
def test_playing_out_is_taking_the_best_move_every_time(name):
    by_hand, unattended = (hacktable.start(reference(name), seed=2) for _ in range(2))
    assert by_hand.advise().success == pytest.approx(hacktable.forecast(by_hand.scenario).success)
    while by_hand.prompt:
        by_hand.play(by_hand.best_move())
    assert (unattended.play_out(), unattended.log()) == (by_hand.outcome, by_hand.log())
    with pytest.raises(hacktable.Refusal, match="over"):
        by_hand.best_move()


def test_free_play_is_played_out_as_one_action():
    game = hacktable.start(hacktable.build({"rules": "phreaks", "hackers": [MOTH]}))
    assert game.prompt.kind == "call"
    assert game.play_out().won is None
    assert sum(" ends on " in entry.text for entry in game.log()) == 1


def test_a_hack_that_nobody_can_win_is_called():
    wall = {"name": "Wall", "difficulty": 12, "essential": True}
    stuck = {"rules": "ferrymen", "hackers": [{"name": "Wren", "fate_points": 0}], "target": wall}
    game = hacktable.start(hacktable.build(stuck), seed=1)
    assert game.play_out().won is False
    assert len(game.moves) <= api.STALEMATE + 1
