"""Over a server, nobody is shown a deployment before it is revealed."""

import re

from tests.support.menus import pick
from tests.support.remote_shells import Caller
from tests.support.web_pages import WebPage
from tui.server.downloads import fetch


def rivals(server_state):
    ada = Caller(server_state, "Ada", watchable=True).choose("Other rulebooks", "Hexwar")
    ada.choose("Play together", "Start a battle")
    bo = Caller(server_state, "Bo", watchable=True).choose("Play together", "Join")
    return ada, bo.type(ada.room.seat_plan.code).press("enter")


def sides_on_board(caller):
    width = next((row.index("┐") + 1 for row in caller.rows if "┐" in row), 50)
    board = "\n".join(row[:width] for row in caller.rows[1:17])
    return set(map("".join, re.findall(r"([AB])(?:\d|$)|^([AB])", board, re.MULTILINE)))


def test_each_player_sees_only_their_own_deployment_until_both_are_done(server_state):
    ada, bo = rivals(server_state)
    assert (sides_on_board(ada), sides_on_board(bo)) == ({"A"}, set())

    ada.press("enter")
    assert (sides_on_board(ada), sides_on_board(bo)) == ({"A"}, {"B"})
    assert sides_on_board(bo.press("v", "end")) == {"B"}

    bo.press("q", "enter")
    assert sides_on_board(ada) == sides_on_board(bo) == {"A", "B"}


def test_three_players_join_by_one_code_and_each_deploys_unseen(server_state):
    ada = Caller(server_state, "Ada").choose("Other rulebooks", "Hexwar", "Set up a battle")
    pick(ada, "Sides").press("right")
    pick(ada, "People").press("right", "right")
    ada.choose("Fight")
    code = ada.room.seat_plan.code
    bo, cy = (
        Caller(server_state, name).choose("Play together", "Join").type(code).press("enter")
        for name in ("Bo", "Cy")
    )

    ada.press("enter")
    assert (sides_on_board(bo), sides_on_board(cy)) == ({"B"}, set())
    bo.press("enter")
    cy.press("enter")
    assert all("Round 1" in each.screen for each in (ada, bo, cy))


def test_spectators_downloads_and_copies_get_none_of_it(server_state):
    ada, bo = rivals(server_state)
    ada.press("enter")
    name = f"shared-{ada.room.seat_plan.code}"

    assert not sides_on_board(Caller(server_state, "Cy").choose("Watch", "Ada"))
    assert b"placed" not in fetch(server_state, bo.id, ["get", name, "--json"])
    page = WebPage(fetch(server_state, bo.id, ["get", name, "--html"]))
    assert not any(re.search(r"A\d", row) for e in page.frames for row in page.rows(e["board"]))
    assert "give away" in bo.press("v", "b", "enter").screen
