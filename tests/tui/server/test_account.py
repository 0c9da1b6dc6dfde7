from time import time

from saves.home import Home
from saves.server.link_codes import LinkCodes
from saves.server.players import key_id
from tests.support.remote_shells import Caller
from tui.server.limits import Limits
from tui.server.state import ServerState
from tui.server.welcome import Welcome


def stranger(server_state, name):
    """A key that the server has not seen."""
    caller = Caller(server_state, name)
    (caller.shell.home.data / "profile.toml").unlink()
    caller.shell.pages[:] = [Welcome(caller.shell, lambda _: None)]
    return caller


def link(server_state, name, code):
    return stranger(server_state, name).choose("I play here").type(code).press("enter").screen


def test_a_code_links_one_key_once(server_state):
    ada = Caller(server_state, "Ada").choose("More", "Name and keys", "Link another key")
    code = ada.screen.split("and type")[1].replace("│", " ").split(".")[0].split()[-1]
    link(server_state, "laptop", code)
    assert "wrong, used or too old" in link(server_state, "thief", code)
    assert list(server_state.players.keys(ada.id)) == [ada.id, key_id("laptop")]


def test_a_link_code_runs_out_and_guesses_are_rationed(server_state, clock, monkeypatch):
    code = LinkCodes(server_state.players.folder).offer(Caller(server_state, "Ada").id)
    monkeypatch.setattr("saves.server.link_codes.time", lambda: time() + 601)
    late = stranger(server_state, "late").choose("I play here").type(code)
    assert "too old" in late.press("enter").screen
    assert "Too many codes" in late.press(*["enter"] * 4).screen


def test_there_are_only_so_many_players_and_keys(tmp_path):
    server_state = ServerState(Home.under(tmp_path), Limits(players=1, keys_per_player=1))
    code = LinkCodes(server_state.players.folder).offer(Caller(server_state, "Ada").id)
    assert "as many keys" in link(server_state, "laptop", code)
    assert "no room" in stranger(server_state, "Bo").press("enter", "B", "enter").screen
