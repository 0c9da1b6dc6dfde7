"""Two people in one campaign between forces."""

import json

import pytest

from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS
from tests.support.remote_shells import Caller
from tui.server.downloads import fetch
from tui.skirmish.campaign.records import News


def at_desk(caller):
    while caller.rows and isinstance(caller.shell.pages[-1], News):
        caller.press("enter")
    return caller


@pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)
def test_each_gets_their_own_crew_ready_and_then_both_are_in_the_battle(server_state, rules):
    ada = Caller(server_state, "Ada").choose("Other rulebooks", rules.title())
    ada.choose("Play together", "Start a campaign")
    bo = Caller(server_state, "Bo").choose("Play together", "Join")
    bo.type(ada.room.seat_plan.code).press("enter")

    assert "Waiting for" in at_desk(bo).screen
    assert "not your decision" in bo.press("e").screen
    while ada.deciding == 0:
        at_desk(ada).press("e")
    assert "Waiting for" in at_desk(ada).screen
    while len(bo.room.sessions) == 1:
        at_desk(bo).press("e")
    assert ada.rows
    assert ada.state.setup.people == bo.state.setup.people == 2


def test_a_player_can_concede_on_the_others_turn_but_only_for_themselves(server_state):
    ada = Caller(server_state, "Ada").choose("Other rulebooks", "Salvage")
    ada.choose("Play together", "Start a battle")
    bo = Caller(server_state, "Bo").choose("Play together", "Join")
    bo.type(ada.room.seat_plan.code).press("enter").until_seat(0)

    assert bo.press("Q").screen.count("Yes, concede") == 1
    bo.choose("Yes")

    assert ada.state.outcome.winners == (0,)
    assert ("Victory" in ada.screen, "Defeat" in bo.screen) == (True, True)


def test_a_campaign_can_be_conceded_while_the_other_is_deciding(server_state):
    ada = Caller(server_state, "Ada").choose("Other rulebooks", "Salvage")
    ada.choose("Play together", "Start a campaign")
    bo = Caller(server_state, "Bo").choose("Play together", "Join")
    bo.type(ada.room.seat_plan.code).press("enter")

    assert at_desk(bo).press("Q").screen.count("Yes, concede") == 1
    bo.choose("Yes")

    assert "concedes" in at_desk(ada).screen
    assert "kept in" not in ada.screen
    (run,) = map(json.loads, fetch(server_state, ada.id, ["runs"]).splitlines())
    assert [(each["name"], each["won"]) for each in run["players"]] == [("Ada", 1), ("Bo", 0)]


def test_a_served_player_takes_another_rulebooks_lesson(server_state):
    ada = Caller(server_state, "Ada").choose(
        "Other rulebooks", "Hexwar", "Tutorial", "2. Overwatch"
    )

    assert "Lesson done" in ada.press("p", "E", "o", "o").screen
