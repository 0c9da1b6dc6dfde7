"""Finished battles that belong to no campaign: their log, their pages, and replaying them."""

import json

import pytest

from engine.kernel.decisions import RefusedError
from saves.games import branches, campaigns, records, rename_and_trash
from saves.server import handover
from saves.server.players import key_id
from tests.support import disk
from tests.support.command_line import posse
from tests.support.remote_shells import Caller
from tui.campaign.controller import today
from tui.menus.daily_ride import start_daily
from tui.menus.launch import resume
from tui.replay.battle import BattleViewer
from tui.server.downloads import fetch


def output(server_state, words, name="Cy"):
    return fetch(server_state, key_id(name), words.split())


def lines(server_state, words, name="Cy"):
    return [json.loads(each) for each in output(server_state, words, name).splitlines()]


@pytest.fixture
def rivals(server_state):
    """Bo has conceded a battle to Ada, and both have left it. Gives them and its save."""
    ada = Caller(server_state, "Ada", watchable=True).choose("Other rulebooks", "Hexwar")
    ada.choose("Play together", "Start a battle")
    bo = Caller(server_state, "Bo", watchable=True).choose("Play together", "Join")
    bo.type(ada.room.seat_plan.code).press("enter", "Q").choose("Yes")
    path = ada.room.path
    ada.shell.depart(), bo.shell.depart()
    return ada, bo, path


def test_a_battle_has_one_line_in_a_log_of_its_own(server_state, rivals):
    *_, path = rivals
    assert Caller(server_state, "Ada").room.path == path

    (battle,) = lines(server_state, "battles")
    record = records.read(path)
    assert [(each["name"], each["won"]) for each in battle["players"]] == [("Ada", 1), ("Bo", 0)]
    assert (battle["rulebook"], battle["ending"], battle["bot"]) == ("hexwar", "conceded", False)
    assert battle["names"] == {record.setup.scenario: record.final_state().scenario.name}
    assert record.header.key not in json.dumps(battle)
    assert lines(server_state, "runs") == lines(server_state, "battles --after 1") == []
    assert "Nobody has won" in Caller(server_state, "Cy").choose("Leaderboard", "All-time").screen


@pytest.mark.parametrize(
    "way",
    [
        ["Watch or join"],
        ["Leaderboard", "Single battles"],
        ["Watch or join", "Ada beat Bo", "Bo's page", "Single battles"],
    ],
)
def test_anyone_can_find_and_replay_it_but_not_play_on(server_state, rivals, way):
    cy = Caller(server_state, "Cy").choose(*way, "Ada beat Bo")
    assert "get battle-1 --html" in cy.screen

    assert isinstance(cy.choose("Replay it").shell.pages[-1], BattleViewer)
    assert "concedes" in cy.press("end").screen
    assert "not yours" in cy.press("b").screen


def test_it_is_public_only_while_all_allow_it_and_until_it_is_deleted(server_state, rivals):
    ada, bo, path = rivals
    assert output(server_state, "get battle-1") == path.read_bytes()
    bo.shell.change_profile(watchable=False)
    with pytest.raises(RefusedError, match="allow spectators"):
        output(server_state, "get battle-1 --text")

    bo.shell.change_profile(watchable=True)
    handover.withdraw_from_all(server_state.players, ada.id)
    assert b"concedes" in output(server_state, "get battle-1 --text")
    rename_and_trash.delete(bo.shell.home, *bo.shell.home.saves())
    with pytest.raises(RefusedError, match="has been deleted"):
        output(server_state, "get battle-1 --text")
    with pytest.raises(RefusedError, match="no battle 2"):
        output(server_state, "get battle-2 --text")


def test_a_deleted_player_is_taken_out_of_it(server_state, rivals, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(server_state.players.host.data))
    posse("admin", "delete", "Bo", "--yes")
    assert [each["name"] for each in lines(server_state, "battles")[0]["players"]] == ["Ada"]


def test_a_branch_of_a_daily_is_a_spoiler_live_and_when_it_is_over(server_state):
    ada = Caller(server_state, "Ada", watchable=True)
    with ada.shell.holding_rooms():
        start_daily(ada.shell, disk.FRONTIER)
        disk.ride_out(ada.controller.run.game, ada.controller.answer)
        fight = records.read(campaigns.battle_file(ada.room.path, 1))
        ada.shell.close(ada.shell.pages[1])
        resume(ada.shell, branches.branch(ada.shell.home, fight, 0))

    lobby = Caller(server_state, "Cy").choose("Watch or join").screen
    assert "once you have ridden yours" in lobby
    assert fight.start().adventure.name not in lobby

    with ada.shell.holding_rooms():
        disk.play(ada.room.sessions[ada.room.path], 10_000)
    withheld = {"number": 1, "rulebook": "frontier", "daily": today(), "withheld": True}
    assert lines(server_state, "battles") == [withheld]
    assert "Ada" not in Caller(server_state, "Cy").choose("Leaderboard", "Single").screen
    with pytest.raises(RefusedError, match="once you have ridden yours"):
        output(server_state, "get battle-1 --text")
