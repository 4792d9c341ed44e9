"""Undo: what it says, what it strikes out, what it keeps from players, and the autopilot after."""

import asyncio

import pytest

from hacktable.library import scenarios
from hacktable.table import autopilot, table
from hacktable.table.actions import hacks, play
from hacktable.table.log import RECENT_CARDS
from hacktable.table.views import asks, exports
from tests.web.scenes import DUEL, JOB

LAST_STAND = """
rules = "ferrymen"
crew = "defenders"
defenders = [{ name = "Wren", skills = { investigate = 1 } }]
hackers = [{ name = "Ghost", approach = "smash-and-grab", skills = { intrusion = -4 } }]
target = { name = "Ship", stress = 10, difficulty = 12 }
"""


def struck(lines):
    return [str(line.text) for line in lines if line.undone]


def test_undo_names_the_decision_and_strikes_its_lines_until_it_is_redone(sitting):
    at = sitting(JOB, "Moth", real_dice=True)
    (moth,) = at.players
    at.answer(moth, "exploit Outer door")
    at.answer(moth, "roll")
    at.do(moth, play.throw, actor="Moth", asked=at.view(moth).asks[0].id, typed="4")
    at.sit("Ben")
    at.undo()
    assert str(at.log(moth)[-1].text) == "Undone: Moth’s roll of 4."
    assert struck(at.log(moth)) == struck(at.story().hacks[0].log) == ["Moth rolls 4."]
    assert "Moth rolls 4." in [str(line.text) for line in at.story().hacks[0].log if line.undone]
    assert exports.as_json(at.story().hacks[0].log).count('"undone": true') == 1
    at.undo()
    at.undo()
    assert str(at.log(moth)[-1].text) == "Undone: Moth’s choice of “Outer door”."
    assert len(struck(at.log(moth))) == 2
    assert at.reopened().log(at.table.viewer(moth)).after(0)[0] == at.cards(moth)
    for _ in range(3):
        at.do(at.gm, play.redo)
    assert not [text for text in struck(at.log(moth)) if "done: " not in text]


def test_players_are_not_told_which_ruling_was_undone(duel):
    at, wren, _ = duel()
    at.rule("add aspect", name="Smoke")
    at.undo()
    assert str(at.log(wren)[-1].text) == "Undone: the GM’s last ruling."
    assert str(at.log(at.gm)[-1].text) == "Undone: the GM’s ruling “Add an aspect”."


def test_a_secret_ruling_and_its_undo_and_redo_change_nothing_that_a_player_has(duel):
    at, wren, _ = duel()
    at.rule("add aspect", name="Smoke")
    before = at.view(wren), at.cards(wren), at.story()
    for _ in range(RECENT_CARDS):
        at.rule("add aspect", name="A Trap", seen="no")
        at.undo()
        at.do(at.gm, play.redo)
        at.undo()
    assert (at.view(wren), at.cards(wren), at.story()) == before
    assert at.reopened().log(at.table.viewer(wren)).after(0)[0] == before[1]
    assert any("A Trap" in text for text in struck(at.log(at.gm)))


@pytest.mark.parametrize("setting", ["once", "off"])
def test_undoing_the_gms_move_for_the_opposition_asks_the_same_question_again(duel, setting):
    at, wren, ash = duel(autopilot=setting)
    at.answer(wren, "defence")
    at.answer(ash, "defence")
    (before,) = at.questions(at.gm)
    at.answer(at.gm, "wait")
    at.set(autopilot="on")
    at.undo()
    again, held = at.view(at.gm).asks
    assert (again.prompt, held) == (before.prompt, asks.Held())
    assert at.view(at.gm).undo.redo
    at.answer(at.gm, "wait")
    at.answer(wren, "defence")
    at.answer(ash, "defence")
    assert at.questions(wren) or at.questions(ash)


@pytest.mark.parametrize("paced", [False, True])
def test_an_autopilot_with_nobody_left_to_ask_stops_and_waits(sitting, monkeypatch, paced):
    monkeypatch.setattr(table, "PAUSE", 0)
    monkeypatch.setattr(autopilot, "UNATTENDED_LIMIT", 20)
    at = sitting(LAST_STAND, "Wren", paced=paced, autopilot="off")
    at.rule("remove", name="Wren")

    async def until_it_stops():
        while at.table.next_up:
            await asyncio.sleep(0.001)

    at.set(autopilot="on")
    for times in (1, 2):
        at.run(asyncio.wait_for(until_it_stops(), 60))
        assert at.view(at.gm).asks[-1] == asks.Held()
        assert not at.reopened().next_up
        assert exports.as_json(at.story().hacks[0].log).count("and now waits") == times
        at.do(at.gm, play.carry_on)


def test_a_gathering_is_filed_under_the_hack_that_it_is_for(sitting):
    at = sitting(JOB, "Moth")
    at.rule("win")
    at.do(at.gm, hacks.stage, scenario=scenarios.loads(DUEL, "A test"))
    at.sit("Ben", "Ash")
    gathering = ["The crew gathers for “Duel”.", "Ben sits down.", "Ben plays Ash."]
    assert [str(line.text) for line in at.story().gathering.log] == gathering
    at.start("Ash")
    job, duel = ([str(line.text) for line in hack.log] for hack in at.story().hacks)
    assert (duel[:3], at.story().gathering) == (gathering, None)
    assert job[0] == "The crew gathers for “Two doors”."
    assert not set(gathering) & set(job)
