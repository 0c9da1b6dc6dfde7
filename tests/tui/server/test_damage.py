from engine.kernel.campaign import Fame
from saves.games import campaigns
from saves.player import hall
from tests.support import disk
from tests.support.disk import FRONTIER
from tests.support.remote_shells import Caller
from tui.menus.daily_ride import start_daily


def test_a_served_campaign_that_has_lost_its_battle_goes_on_in_a_copy(server_state):
    ada = Caller(server_state, "Ada")
    with ada.shell.holding_rooms():
        start_daily(ada.shell, FRONTIER)
        disk.ride_out(ada.controller.run.game, ada.controller.answer)
    path = ada.room.path
    ada.shell.depart()
    campaigns.battle_file(path, 1).write_bytes(b"")

    back = Caller(server_state, "Ada")

    assert "battle-01.toml: this file is empty" in back.screen
    assert back.press("enter").room.path != path
    assert back.controller.session.unranked


def test_the_board_shows_the_sound_entries_of_a_damaged_hall(server_state):
    ada, day = Caller(server_state, "Ada"), "2001-01-31"
    fame = Fame(name="Ada", won=True, ending="x", seed=1, length="x", daily=day, ranked=True)
    hall.enter(ada.shell.home, "frontier", hall.HallEntry(seal="0", date=day, fame=fame))
    file = ada.shell.home.halls / "frontier.toml"
    file.write_text(file.read_text() + "\n[[run]]\nseal = ")
    screen = ada.choose("Leaderboard").press("left").screen
    assert (day in screen, "1 Ada" in screen) == (True, True)
