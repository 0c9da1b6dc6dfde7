"""The boards, players' pages and endings, and replaying another's game from them."""

from datetime import date, timedelta

import pytest

from engine.kernel.decisions import RefusedError
from saves.games import rename_and_trash
from saves.games.dailies import Daily
from saves.server import handover
from saves.server.players import key_id
from tests.support import disk
from tests.support.listener import Listener
from tests.support.remote_shells import Caller
from tests.support.runs import about_to_end, end, finished, logged
from tui.campaign.controller import today
from tui.replay.campaign import CampaignViewer
from tui.server.downloads import fetch
from tui.server.leaderboard import endings_items


def days_ago(days):
    return (date.fromisoformat(today()) - timedelta(days)).isoformat()


def in_order(screen, *words):
    places = [screen.index(each) for each in words]
    return places == sorted(places)


def boards(server_state, name="Cy"):
    return Caller(server_state, name).choose("Leaderboard")


def replay(server_state, name="Cy"):
    return boards(server_state, name).choose("Recent endings", "Ada", "Replay it")


def get(server_state, words, name="Cy"):
    return fetch(server_state, key_id(name), ["get", *words.split()])


def test_each_days_board_has_first_ranked_rides_best_first(server_state):
    players = server_state.players
    logged(players, "Ada", daily=today(), rep=5)
    logged(players, "[/Bo", daily=today(), rep=6)
    logged(players, "Ada", daily=today(), rep=9)
    logged(players, "Eve", daily=today(), ranked=False)
    logged(players, "Di", daily="2001-01-01")
    cy = boards(server_state)
    assert in_order(cy.screen, today(), "1 [/Bo", "2 Ada")
    assert not any(name in cy.screen for name in ("Eve", "Di ", "9 Rep"))
    assert in_order(cy.press("left").screen, "2001-01-01", "1 Di ")
    assert "no other day" in cy.press("left").screen


def test_an_all_time_board_has_each_players_best_with_help_below_the_rest(server_state):
    players = server_state.players
    logged(players, "Ada", rep=5)
    logged(players, "Ada", rep=7)
    logged(players, "Bo", rep=3, level=1)
    logged(players, "Di", rep=9, bot=True)
    logged(players, "Eve", trail="short")
    cy = boards(server_state).choose("All-time")
    assert in_order(cy.screen, "Sundown", "1 Bo", "2 Ada", "7 Rep", "3 Di", "won*")
    assert "1 Eve" in cy.press("right").screen
    assert in_order(cy.press("right").screen, "most wins", "1 Ada", "2 wins", "2 Bo")
    assert "Di" not in cy.screen


def test_a_long_board_still_shows_the_viewers_own_place(server_state, monkeypatch):
    monkeypatch.setattr("tui.server.boards.pages.MOST_ROWS", 2)
    for rep, name in enumerate(["Cy", "Di", "Bo", "Ada"]):
        logged(server_state.players, name, rep=rep)
    cy = boards(server_state).choose("All-time")
    assert in_order(cy.screen, "1 Ada", "2 Bo", "4 Cy")
    assert "Di" not in cy.screen
    assert in_order(cy.press("escape").choose("Recent").press("right").screen, "page 2", "Di", "Cy")


def test_a_players_page_has_totals_streaks_and_runs(server_state):
    for ago, won in ((6, True), (5, True), (4, True), (2, False), (1, True)):
        logged(server_state.players, "Ada", daily=days_ago(ago), won=won, rep=ago)
    screen = boards(server_state).choose("Recent endings", "Ada", "Ada's page").screen
    assert in_order(screen, "5 runs", "4 won", "Wins in a row: 1, at best 3", "2, at best 3")
    assert in_order(screen, "Best on each", "6 Rep", "latest first", days_ago(1), days_ago(6))


def test_every_page_opens_on_a_server_with_no_runs(server_state):
    cy = boards(server_state)
    assert "Nobody has finished" in cy.screen
    for label, words in (("All-time", "Nobody has won"), ("Recent", "No run"), ("Your", "No fin")):
        assert words in cy.choose(label).screen
        cy.choose("Back")
    assert endings_items(cy.shell, 5) == []


def test_the_lobbys_endings_are_the_latest_and_open_their_runs(server_state):
    for name in ("Ada", "Bo", "Di"):
        logged(server_state.players, name)
    cy = Caller(server_state, "Cy")
    _, second = endings_items(cy.shell, 2)
    second.choose()
    assert in_order(cy.screen, "Run 2", "Bo", "Dry Gulch")
    assert "Tin Star" in cy.choose("The build").screen


@pytest.mark.parametrize("ago", [0, 3])
def test_a_daily_that_can_still_be_ridden_shows_only_on_its_days_board(server_state, ago):
    day, cy = days_ago(ago), Caller(server_state, "Cy")
    logged(server_state.players, "Ada", daily=day)
    if ago:
        assert endings_items(cy.shell, 5)
        Daily(cy.shell.home, disk.FRONTIER, day).begin()
    cy.choose("Leaderboard")
    assert "Ada" not in cy.choose("Recent endings").screen
    assert "Ada" not in cy.press("escape", "up").choose("All-time").screen
    cy.press("escape", *["left"] * bool(ago), "end")
    assert in_order(cy.screen, "1 Ada", "5 Rep", "once you have ridden yours")
    assert not any(words in cy.screen for words in ("Vega", "Gulch"))
    assert "No finished run" in cy.press("enter").screen
    assert endings_items(cy.shell, 5) == []
    for form in ("", "--text"):
        with pytest.raises(RefusedError, match="once you have ridden yours"):
            get(server_state, f"run-1 {form}")


def test_anyone_can_replay_and_export_a_public_game_and_its_folder_is_untouched(server_state):
    ada = Caller(server_state, "Ada", watchable=True)
    finished(ada)

    def files():
        return {file: file.stat().st_mtime_ns for file in ada.shell.home.data.rglob("*")}

    before, cy = files(), replay(server_state)
    assert isinstance(cy.shell.pages[-1], CampaignViewer)
    cy.press("right", "a", "enter", "end")
    assert get(server_state, "run-1 --text", "no player")
    assert get(server_state, "run-1", "no player").startswith(b"PK")
    assert files() == before
    assert not server_state.players.home(key_id("no player")).data.exists()


def test_a_game_is_public_only_while_all_its_players_allow_it(server_state):
    ada, bo = (Caller(server_state, name, watchable=True) for name in ("Ada", "Bo"))
    path, last = about_to_end(ada.shell.home, players=2)
    with ada.shell.holding_rooms():
        ada.shell.enter(path).take_seat(bo.id)
    end(ada, path, last)
    cy = boards(server_state).choose("Recent endings", "Ada")
    bo.shell.change_profile(watchable=False)
    assert "allow spectators" in cy.choose("Replay it").screen
    with pytest.raises(RefusedError, match="allow spectators"):
        get(server_state, "run-1 --json")
    assert get(server_state, "run-1 --json", "Ada")

    bo.shell.change_profile(watchable=True)
    handover.withdraw_from_all(server_state.players, ada.id)
    assert not path.exists()
    assert get(server_state, "run-1 --json")


def test_a_deleted_game_is_said_to_be_and_another_never_stands_in_for_it(server_state):
    ada = Caller(server_state, "Ada", watchable=True)
    trashed = rename_and_trash.delete(ada.shell.home, path := finished(ada))
    assert about_to_end(ada.shell.home)[0] == path
    assert "has been deleted" in replay(server_state).screen
    with pytest.raises(RefusedError, match="has been deleted"):
        get(server_state, "run-1 --text")
    rename_and_trash.recover(ada.shell.home, trashed)
    assert get(server_state, "run-1 --text")
    with pytest.raises(RefusedError, match="no run 2"):
        get(server_state, "run-2 --text")


def test_the_boards_can_be_heard(server_state):
    logged(server_state.players, "Ada", daily=days_ago(1))
    listener = Listener(Caller(server_state, "Cy"))
    assert "Nobody has finished" in listener.say("leaderboard")
    assert "Ada, won, 5 Rep, 40 Rounds" in listener.say("previous")
    assert "Dry Gulch" in listener.say("5")
    assert "Wins in a row" in listener.say("3")
