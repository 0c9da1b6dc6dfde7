import pytest

from engine import rulebooks
from saves.games import records, verify
from tests.support.remote_shells import Caller

CAMPAIGNS = [rules for rules in rulebooks.IDS if rulebooks.load(rules).has_campaign]


@pytest.mark.parametrize("rules", CAMPAIGNS)
@pytest.mark.soak
def test_a_campaign_that_is_copied_in_mid_battle_plays_on_and_verifies(server_state, rules):
    ada = Caller(server_state, "Ada").choose("Other rulebooks", rulebooks.COVERS[rules].name)
    ada.choose("Play together", "Start a campaign")
    Caller(server_state, "Bo").choose("Play together", "Join").type(ada.room.seat_plan.code).press(
        "enter"
    )
    while len(ada.room.sessions) == 1:
        assert ada.decide().rows
    for _ in range(12):
        ada.decide()

    ada.press("C").choose("Go on alone", "Make the copy").decide()

    assert records.read(ada.room.path).name == "Going on alone"
    assert [verdict.faults for verdict in verify.verify(ada.room.path)] == [[], []]
