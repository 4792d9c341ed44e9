"""Who is asked what, and the buttons that answer several prompts at once."""

import asyncio
from itertools import chain
from random import Random

import pytest

from hacktable import games
from hacktable.core.prompts import Answer
from hacktable.core.refusal import Refusal, Stale
from hacktable.library import scenarios
from hacktable.table import table
from hacktable.table.actions import play, seats
from hacktable.table.views import asks
from tests import makers
from tests.table.taps import Taps
from tests.web.scenes import GRID


def kinds(at, person):
    return [question.prompt.kind for question in at.questions(person)]


def labels(options):
    return [str(option.label) for option in options if not option.group]


def told(at, person):
    return " ".join(str(line.text) for line in at.log(person))


def points(at, name):
    return at.table.game.state.purse(name)


def test_a_button_says_how_many_invokes_it_takes_and_spends_them_in_one_tap(hack, dice):
    at, wren, _ = hack()
    dice(-2, 1)
    at.answer(wren, "attack")
    prompt = at.questions(wren)[0].prompt
    assert labels(prompt.options)[:2] == ["Let it stand", "2 invokes: a 1-shift hit"]
    assert str(prompt.usual.detail) == (
        "Spends 2 fate points, on “Never Sleeps” and “Owes Everybody”."
    )
    at.answer(wren, prompt.default)
    assert (points(at, "Wren"), kinds(at, wren)) == (1, [])
    assert "Grid absorbs a 1-shift hit" in told(at, wren)

    at.undo()
    assert points(at, "Wren") == 3
    assert at.questions(wren)[0].prompt == prompt


def test_a_second_tap_on_the_same_button_spends_nothing(hack, dice):
    at, wren, _ = hack()
    dice(-1)
    at.answer(wren, "attack")
    tap = {"actor": "Wren", "asked": at.questions(wren)[0].id, "blanks": {}}
    with pytest.raises(Refusal, match="not one of the choices"):
        at.do(wren, play.answer, key="invoke 4", **tap)
    at.do(wren, play.answer, key="invoke 1", **tap)
    with pytest.raises(Stale):
        at.do(wren, play.answer, key="invoke 1", **tap)
    assert points(at, "Wren") == 2


def test_no_invoke_is_offered_that_could_change_nothing(hack, dice):
    at, wren, ash = hack(wren=1, paced=True)
    dice(-1, 4)
    at.answer(wren, "attack")
    assert (kinds(at, wren), at.offers(wren), kinds(at, ash)) == ([], [], ["turn"])


def test_a_reroll_goes_on_to_invoke_but_only_for_that_roll(hack, dice):
    at, wren, ash = hack()
    dice(-4, 0, -1)
    at.answer(wren, "attack")
    at.answer(wren, "reroll and invoke")
    assert (points(at, "Wren"), kinds(at, ash)) == (1, ["turn"])
    dice(4, -3)
    at.set(autopilot="off")
    at.answer(ash, "defence")
    at.answer(at.gm, "attack Wren")
    at.set(autopilot="on")
    assert (points(at, "Wren"), kinds(at, wren)) == (1, ["invoke"])


def test_a_button_that_names_a_stunt_uses_it_even_on_a_hit_with_style(sitting, dice):
    stunt = 'stunts = [{ kind = "forced-consequence", name = "Thread" }]\naspects ='
    at = sitting((GRID % (3, 0)).replace("aspects =", stunt), "Wren", paced=True)
    (wren,) = at.players
    at.answer(wren, "smash")
    dice(1)
    at.answer(wren, "attack")
    usual = at.questions(wren)[0].prompt.usual
    assert str(usual.detail).endswith("Uses Thread too.")
    at.answer(wren, usual.key)
    assert kinds(at, wren) == ["prize"]


def test_one_tap_takes_every_prize_of_a_hit_and_gets_out(hack, dice):
    at, wren, _ = hack(wren=0)
    dice(4, -2)
    at.answer(wren, "attack")
    at.answer(wren, "all control")
    spoils = at.table.game.state.spoils
    assert [(s.level, s.kind) for s in spoils] == [("mild", "control"), ("moderate", "control")]
    assert at.table.game.outcome.won


def test_helping_is_a_button_that_play_waits_a_moment_for(hack, dice):
    at, wren, ash = hack(wren=0, ash=2, paced=True)
    dice(-1)
    at.answer(wren, "attack")
    (offer,) = at.offers(ash)
    assert labels(offer.options) == ["Help, for 1 fate point: a 1-shift hit"]
    assert offer.lapses
    assert kinds(at, wren) == kinds(at, ash) == []
    at.answer(ash, "invoke 1")
    assert points(at, "Ash") == 1
    assert "Grid absorbs a 1-shift hit" in told(at, wren)


def test_an_offer_lapses_by_itself_and_spends_nothing(hack, dice, monkeypatch):
    monkeypatch.setattr(table, "LINGER", 0)
    at, wren, ash = hack(wren=0, ash=2, paced=True)
    dice(-1)
    at.answer(wren, "attack")

    async def lapsed():
        while at.table.next_up:
            await asyncio.sleep(0.01)

    at.run(asyncio.wait_for(lapsed(), 30))
    assert (points(at, "Ash"), kinds(at, ash)) == (2, ["turn"])


def test_an_offer_outlasts_a_ruling_and_is_a_question_once_it_is_undone_to(hack, dice):
    at, wren, _ = hack(wren=1, paced=True)
    dice(1)
    at.answer(wren, "attack")
    at.rule("add aspect", name="Smoke")
    assert labels(at.offers(wren)[0].options) == ["1 invoke: a 3-shift hit"]
    at.undo()
    assert (kinds(at, wren), at.table.next_up) == (["invoke"], None)


def test_an_offer_is_a_question_after_a_restart(hack, dice):
    at, wren, _ = hack(wren=1, paced=True)
    dice(1)
    at.answer(wren, "attack")
    at.table = at.reopened()
    assert (kinds(at, wren), at.table.next_up) == (["invoke"], None)


def test_play_waits_for_an_ally_who_wants_to_be_asked_more(hack, dice):
    at, wren, ash = hack(wren=0, ash=2)
    at.do(ash, seats.choose_asking, value="more")
    dice(-1)
    at.answer(wren, "attack")
    assert (kinds(at, ash), kinds(at, wren)) == (["assist"], [])
    assert [str(ask.text) for ask in at.view(wren).asks if isinstance(ask, asks.Waiting)] == [
        "Waiting for Ash."
    ]
    at.answer(ash, "pass")
    assert kinds(at, ash) == ["turn"]


def attacked(at, wren, ash):
    at.set(autopilot="off")
    at.answer(wren, "defence")
    at.answer(ash, "defence")
    at.answer(at.gm, "attack Wren")
    at.set(autopilot="on")


def test_a_defence_rolls_itself_unless_the_hit_could_take_you_out(hack):
    at, wren, ash = hack(wren=0)
    attacked(at, wren, ash)
    assert kinds(at, wren) == ["turn"]

    at, wren, ash = hack(wren=0)
    for box in "234":
        at.rule("stress", box=f"{box} {at.table.game.state.character('Wren').gear}")
    attacked(at, wren, ash)
    assert "could take you out" in str(at.questions(wren)[0].prompt.question)


@pytest.mark.parametrize(
    ("asking", "asked"),
    [("everything", "defend"), ("more", "defend"), ("usual", "invoke"), ("less", "turn")],
)
def test_each_player_chooses_how_much_they_are_asked(hack, dice, asking, asked):
    at, wren, ash = hack()
    at.do(wren, seats.choose_asking, value=asking)
    dice(4, -4)
    attacked(at, wren, ash)
    assert kinds(at, wren) == [asked]
    assert (at.view(wren).asking, at.view(ash).asking) == (asking, "usual")


def test_a_players_choice_beats_the_tables_and_a_wrong_one_is_refused(hack):
    at, wren, ash = hack()
    at.do(wren, seats.choose_asking, value="more")
    at.do(at.gm, seats.choose_asking, value="least")
    assert (at.view(wren).asking, at.view(ash).asking) == ("more", "least")
    for person, value in ((wren, "sometimes"), (at.gm, "sometimes"), (at.screen, "more")):
        with pytest.raises(Refusal):
            at.do(person, seats.choose_asking, value=value)


def test_asked_least_a_player_taps_only_for_turns(sitting):
    count = Taps()
    count.play(sitting, scenarios.load("first-conflict"), 1, asking="least")
    assert count.taps["turn"]
    assert set(count.taps) <= {"approach", "turn", "victory"}


CONFLICTS = [n for n in scenarios.bundled() if games.rules_of(scenarios.load(n)) == "ferrymen"]


def test_few_taps_are_passes_and_an_attack_takes_three_at_most(sitting):
    count = Taps()
    for seed, name in enumerate(CONFLICTS):
        count.play(sitting, scenarios.load(name), seed)
    assert count.passes.total() < count.taps.total() / 5
    assert max(count.attacks) <= 3


@pytest.mark.parametrize("seed", range(8))
def test_the_table_plays_just_as_the_games_own_highlighted_answers_would(sitting, seed):
    """So saved games replay, and a forecast of ordinary play is true of a table."""
    scenario = (makers.random_fight if seed % 2 else makers.random_conflict)(Random(seed))
    at = Taps().play(sitting, scenario.but(deadline=4), seed)
    rows = [at.store.reader.row(at.table.room.id, n) for n in range(1, at.table.row.seq + 1)]
    first, *rest = [row for row in rows if row.position.state]
    game = games.resume(first.position.state)
    for move in chain.from_iterable(row.moves for row in rest):
        assert game.dice or move == Answer(game.prompts[0].actor, game.prompts[0].default)
        game = game.play(move)
    assert game.state == at.table.game.state
