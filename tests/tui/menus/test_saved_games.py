import os
import shutil
from io import StringIO

import pytest

from saves.games import records, rename_and_trash
from tests.support import disk
from tests.support.command_line import posse
from tests.support.menus import saved_games
from tests.support.player import Player
from tui.replay.viewer import Viewer


@pytest.fixture
def path(tmp_path):
    return disk.played_save(tmp_path, answers=12)


def browsing(folder, size=(80, 24)):
    return saved_games(Player(folder, size).title()).wait()


def test_with_nothing_saved_it_says_so_and_no_key_does_harm(tmp_path):
    player = browsing(tmp_path).press("r", "n", "d")
    assert "Nothing is saved yet" in player.screen
    assert "The trash is empty" in player.press("t").screen


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_damaged_file_says_what_is_wrong_and_hides_no_other(tmp_path, path, size):
    (broken := path.with_name("broken.toml")).write_text("")
    os.utime(broken, (0, 10**9))
    player = browsing(tmp_path, size)
    assert "Battle, under way. Seed 1." in player.screen
    assert "broken.toml: this file is empty" in player.press("down").screen
    assert "Sep 2001" in player.screen
    assert player.press("up", "enter").state == records.read(path).final_state()


def test_a_save_is_renamed_deleted_recovered_and_replayed(tmp_path, path):
    player = browsing(tmp_path).press("n", "enter")
    assert "A name cannot be empty" in player.screen
    assert "► B ../[b]Dust" in player.type("../[b]Dust").press("enter").screen
    assert "Dust" not in player.press("d").screen
    assert "Dust" in player.press("t").screen
    assert "Dust" in player.press("enter", "escape").screen
    assert player.shell.home.saves() == [path]
    assert isinstance(player.press("r").shell.pages[-1], Viewer)


def test_a_save_that_is_open_elsewhere_can_only_be_watched(tmp_path):
    holder = Player(tmp_path).battle()
    player = browsing(tmp_path)
    assert "open in another copy" in player.press("d").screen
    assert "open in another copy" in player.press("enter", "n", "x", "enter").screen
    assert "Watch it live" in player.press("escape", "enter").screen
    assert isinstance(player.press("enter").shell.pages[-1], Viewer)
    assert "Round 1" in holder.press("enter").screen


def test_damage_is_named_with_an_offer_to_continue_a_copy(tmp_path, path):
    steps, line = records.read(path).steps, disk.damage(path, b"= =\n", after_steps=5)
    data = path.read_bytes()
    player = browsing(tmp_path).press("enter")
    assert f"frontier-1.toml, line {line}" in player.screen
    events = player.press("enter").page.in_play.game.history.events
    assert events == [event for step in steps[:5] for event in step.events]
    assert path.read_bytes() == data


@pytest.fixture
def three(tmp_path, path):
    """Copies named Dust Bowl and Red Gulch, after the original."""
    for name in ("Dust Bowl", "Red Gulch"):
        shutil.copy(path, copy := path.with_stem(name[0]))
        rename_and_trash.rename(copy, name)
    os.utime(path)


def test_a_search_narrows_the_list_as_unseen_saves_are_read(tmp_path, three):
    player = browsing(tmp_path).press("/").type("GUL red").press("enter")
    while player.shell.pages[-1].rest() is not None:
        player.shell.pages[-1].work()
    assert 'Saved games: 1 with "gul red"' in player.screen.replace("GUL", "gul")
    assert "► B Red Gulch" in player.screen
    assert "Dust Bowl" not in player.screen
    assert "No save has those words" in player.press("d").screen
    assert "Dust Bowl" in player.press("escape").screen
    assert [each.stem for each in player.shell.home.trash.saves()] == ["R"]


def test_a_search_is_typed_in_the_plain_mode_and_on_the_command_line(tmp_path, three, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
    monkeypatch.setattr("sys.stdin", StringIO("saved games\nfind dust under way\n"))
    heard = posse("--plain").out.partition("1 with")[2]
    assert "1. Dust Bowl" in heard
    assert "Red Gulch" not in heard
    found = posse("saves", "dust", "frontier", "--json").json()
    assert [each["name"] for each in found] == ["Dust Bowl"]
    assert posse("saves", "over").out == 'No save matches "over".\n'
    assert "can have 200 characters" in posse("saves", "x" * 201).err


def test_a_line_that_is_too_long_is_not_cut_short_in_silence(tmp_path, path, monkeypatch):
    player = browsing(tmp_path).press("/")
    player.shell.paste("x" * 201)
    assert "Only 200 characters fit." in player.screen
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
    monkeypatch.setattr("sys.stdin", StringIO(f"saved games\nrename 1\nAda{' ' * 200}x\n"))
    assert "can have 200 characters, and this has 204" in posse("--plain").out
    assert not records.read(path).name
