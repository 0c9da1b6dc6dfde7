"""Two people in one campaign between forces."""

import pytest

from tests.support.rivalries import RIVALRIES
from tests.support.ssh_guests import Caller
from tui.skirmish.campaign.records import News


def at_desk(caller):
    while caller.rows and isinstance(caller.shell.pages[-1], News):
        caller.press("enter")
    return caller


@pytest.mark.parametrize("rules", RIVALRIES)
def test_each_gets_their_own_crew_ready_and_then_both_are_in_the_battle(venue, rules):
    ada = Caller(venue, "Ada").choose("Other rulebooks", rules.title())
    ada.choose("Play together", "Start a campaign")
    bo = Caller(venue, "Bo").choose("Play together", "Join")
    bo.type(ada.room.pact.code).press("enter")

    assert "Waiting for" in at_desk(bo).screen
    assert "not your decision" in bo.press("e").screen
    while ada.deciding == 0:
        at_desk(ada).press("e")
    assert "Waiting for" in at_desk(ada).screen
    while len(bo.room.sessions) == 1:
        at_desk(bo).press("e")
    assert ada.rows
    assert ada.state.setup.people == bo.state.setup.people == 2
