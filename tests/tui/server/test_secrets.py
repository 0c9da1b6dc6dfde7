"""Over a server, nobody is shown a deployment before it is revealed."""

import re

from tests.support.ssh_guests import Caller
from tui.server.downloads import fetch


def rivals(venue):
    ada = Caller(venue, "Ada", watchable=True).choose("Other rulebooks", "Hexwar")
    ada.choose("Play together", "Start a battle")
    bo = Caller(venue, "Bo", watchable=True).choose("Play together", "Join")
    return ada, bo.type(ada.room.pact.code).press("enter")


def sides_on_board(caller):
    board = "\n".join(row[:50] for row in caller.rows[1:17])
    return set(map("".join, re.findall(r"([AB])(?:\d|$)|^([AB])", board, re.MULTILINE)))


def test_each_player_sees_only_their_own_deployment_until_both_are_done(venue):
    ada, bo = rivals(venue)
    assert (sides_on_board(ada), sides_on_board(bo)) == ({"A"}, set())

    ada.press("enter")
    assert (sides_on_board(ada), sides_on_board(bo)) == ({"A"}, {"B"})
    assert sides_on_board(bo.press("v", "end")) == {"B"}

    bo.press("q", "enter")
    assert sides_on_board(ada) == sides_on_board(bo) == {"A", "B"}


def test_spectators_downloads_and_copies_get_none_of_it(venue):
    ada, bo = rivals(venue)
    ada.press("enter")
    name = f"shared-{ada.room.pact.code}"

    assert not sides_on_board(Caller(venue, "Cy").choose("Watch", "Ada"))
    assert b"placed" not in fetch(venue, bo.id, ["get", name, "--json"])
    assert "give away" in bo.press("v", "b", "enter").screen
