"""Which manuals the help shows, wherever it is opened."""

import pytest

from engine.frontier.campaign.state import Phase
from tests.support.player import Player
from tests.support.trail import Trail
from tui.toolkit import text

SUNDOWN, BATTLES, CAMPAIGN = "The Sundown Trail", "The frontier game", "The Homestead campaign"


def manuals_shown(player):
    lines = map(text.plain, player.press("?").shell.pages[-1].lines)
    return [each for each in lines if each in (SUNDOWN, BATTLES, CAMPAIGN)]


@pytest.mark.parametrize(
    ("length", "phase", "manuals"),
    [
        ("sundown", Phase.DRAFT, [SUNDOWN, CAMPAIGN, BATTLES]),
        ("sundown", Phase.ROAD, [SUNDOWN, CAMPAIGN, BATTLES]),
        ("sundown", Phase.RIDING, [SUNDOWN, BATTLES, CAMPAIGN]),
        ("short", Phase.BOARD, [CAMPAIGN, BATTLES]),
        ("short", Phase.RIDING, [BATTLES]),
    ],
)
def test_the_help_has_the_manual_of_the_trail_in_hand(tmp_path, length, phase, manuals):
    player = Trail(length=length).until(phase).player(tmp_path).wait()
    assert manuals_shown(player) == manuals


def test_the_title_has_every_manual(tmp_path):
    assert manuals_shown(Player(tmp_path).title()) == [SUNDOWN, BATTLES, CAMPAIGN]
