"""What each seat is asked, may do and may be advised, with no page to draw it."""

import gc
import weakref

import pytest

from hacktable.core.messages import plain
from hacktable.core.refusal import Forbidden
from hacktable.table.actions import play, seats
from hacktable.table.views import asks, panels, seat
from tests.web.scenes import DUEL, JOB


def told(at, secret):
    (waiting,) = at.view(secret).asks
    return str(waiting.text)


def test_a_newcomer_is_offered_the_free_hackers_and_then_waits_for_the_start(sitting):
    at = sitting(JOB)
    ana, ben = at.sit("Ana", "Moth"), at.sit("Ben")
    (claim,) = at.view(ben).asks
    assert [sheet.name for sheet in claim.free] == ["Pike"]
    assert told(at, ana) == "Waiting for the GM to start."
    (start,) = at.view(at.gm).asks
    assert [sheet.name for sheet in start.cast] == ["Moth"]
    assert at.view(at.screen).board.roster == (("Moth", "Ana"), ("Pike", ""))


def test_a_question_is_its_players_and_folded_away_for_the_gm(duel):
    at, wren, ash = duel()
    (own,), (gms,) = at.questions(wren), at.questions(at.gm)
    assert (own.prompt.actor, own.folded, own.named) == ("Wren", False, False)
    assert gms == own.but(folded=True, named=True)
    assert told(at, ash) == told(at, at.screen) == "Waiting for Wren."


def test_only_the_gm_is_given_the_gms_tools(duel):
    at, wren, _ = duel()
    gm, player, screen = (at.table.viewer(secret) for secret in (at.gm, wren, at.screen))
    assert [bool(at.view(secret).undo) for secret in (at.gm, wren)] == [True, False]
    assert [menu.actor for menu in panels.rulings(at.table, player).own] == ["Wren"]
    assert [menu.actor for menu in panels.rulings(at.table, gm).for_others] == ["Wren", "Ash"]
    assert panels.rulings(at.table, screen) == panels.Rulings()
    assert [at.view(secret).autopilot for secret in (at.gm, wren)] == ["on", ""]
    assert [sheet.name for sheet in panels.roster(at.table, player).mine] == ["Wren"]
    assert panels.running(at.table, gm).room == at.table.room
    with pytest.raises(Forbidden):
        panels.running(at.table, player)


def test_players_may_be_advised_only_as_the_gm_allows_and_the_screen_never(sitting):
    at = sitting(JOB, "Moth", "Pike")

    def may(secret):
        return seat.advised(at.table, at.table.viewer(secret))

    assert may(at.gm) == seat.Advised(("Moth", "Pike"), advice=True)
    assert may(at.players[0]) == seat.Advised(("Moth",))
    at.set(odds=True, advice=True)
    assert may(at.players[0]) == seat.Advised(("Moth",), odds=True, advice=True)
    assert may(at.screen) == seat.Advised()


def test_a_players_view_holds_no_secret_and_no_link(duel):
    at, wren, _ = duel()
    assert "Warden" in repr(plain(at.view(at.gm)))
    for secret in ("Warden", at.gm, at.table.room.join):
        assert secret not in repr(plain(at.view(wren)))


def test_nobody_waits_for_a_player_who_was_removed(duel):
    at, wren, ash = duel()
    at.do(at.gm, seats.remove, id=at.table.viewer(wren).seat.id)
    assert told(at, ash) == "Waiting for the GM, who plays Wren."
    assert not at.questions(at.gm)[0].folded


def test_a_question_keeps_its_id_when_only_its_wording_changes(duel):
    at, wren, _ = duel(real_dice=True, autopilot="off")
    at.answer(wren, "attack")
    for thrower in (wren, at.gm):
        (dice,) = at.view(thrower).asks
        at.do(thrower, play.throw, actor=dice.dice.actor, asked=dice.id, typed="0000")
    (before,) = at.questions(wren)
    at.rule("rename", id=str(at.table.game.state.aspects[0].id), name="Wide Awake")
    (after,) = at.questions(wren)
    assert (after.id, after.prompt != before.prompt) == (before.id, True)


def test_pushing_past_a_player_spends_nothing_of_theirs_and_is_logged_as_the_gms(duel):
    at, wren, _ = duel(real_dice=True, autopilot="off")
    at.answer(wren, "attack")
    for thrower, faces in ((wren, "--00"), (at.gm, "0000")):
        (dice,) = at.view(thrower).asks
        at.do(thrower, play.throw, actor=dice.dice.actor, asked=dice.id, typed=faces)
    (asked,) = at.questions(wren)
    assert asked.prompt.usual != asked.prompt.frugal
    at.do(at.gm, play.push_past, actor="Wren", asked=asked.id)
    assert at.table.game.state.purse("Wren") == 2
    assert any(str(line.text).startswith("The GM pushes past Wren") for line in at.log(wren))
    assert str(at.view(at.gm).undo.decision).startswith("the GM’s choice")


def test_the_gm_alone_may_push_past_everyones_set_up(sitting):
    at = sitting(DUEL, "Wren", "Ash")
    assert at.view(at.gm).asks[-1] == asks.PushPastEveryone()
    with pytest.raises(Forbidden):
        at.do(at.players[0], play.push_past_set_up)


def test_conceding_the_hack_asks_first_and_says_what_happened(duel):
    at, wren, _ = duel()
    (menu,) = panels.rulings(at.table, at.table.viewer(wren)).own
    leave = next(option for option in menu.options if option.key == "concede")
    assert leave.confirm
    assert "Wren" in str(at.rule("concede", "Wren", by=wren))


def test_a_blank_name_is_never_one_that_is_taken(sitting):
    at = sitting(JOB)
    at.sit("player 2")
    assert at.table.viewer(at.sit("")).seat.name == "Player 3"


def test_who_is_editing_is_still_known_after_the_table_has_left_memory(sitting):
    at = sitting(JOB)
    ana = at.sit("Ana", "Moth")
    at.table.note_editing(at.table.viewer(ana).seat, True)
    id, left = at.table.room.id, weakref.ref(at.table)
    del at.table
    gc.collect()
    assert left() is None
    at.table = at.host.table(id)
    assert at.view(at.gm).editing == ("Ana",)
