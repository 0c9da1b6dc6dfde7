"""Served players whose files are changed by another connection or another program."""

from attrs import evolve

from saves.player import settings
from saves.player.settings import Settings
from tests.support.remote_shells import Caller, together
from tests.support.syncing import play_on_elsewhere


def test_two_connections_keep_each_others_settings(server_state):
    one, other = Caller(server_state, "Ada").shell, Caller(server_state, "Ada").shell
    one.change_settings(evolve(one.settings, theme="mono"))
    other.change_settings(evolve(other.settings, hints=False))
    assert settings.load(one.home.settings) == Settings(speed="instant", theme="mono", hints=False)


def test_faulty_settings_are_announced_and_the_player_goes_on(server_state):
    Caller(server_state, "Ada").shell.home.settings.write_text("sped = 1")
    ada = Caller(server_state, "Ada")
    assert "settings.damaged" in ada.screen
    assert "Play together" in ada.press("enter").screen


def test_a_lone_player_goes_on_from_a_save_that_has_changed(server_state, tmp_path):
    ada = Caller(server_state, "Ada")
    with ada.shell.holding_rooms():
        ada.battle()
    newer, state = play_on_elsewhere(path := ada.room.path, tmp_path)
    assert "Another program" in ada.press("enter").screen
    assert ada.press("enter").state == state
    assert path.read_bytes() == newer


def test_partners_are_both_told_of_a_save_that_has_changed(server_state):
    ada, bo = together(server_state)
    path = ada.room.path
    path.write_bytes(changed := path.read_bytes() + b"\n[[event]]")
    with ada.shell.holding_rooms():
        match = ada.page.in_play
        match.answer([match.advice()])
    assert ["Another program" in each for each in (*ada.dismissals, *bo.dismissals)] == [True] * 2
    assert path.read_bytes() == changed
