from time import time

import pytest

from saves.home import Home
from saves.server.players import Profile, key_id
from tests.support.remote_shells import Caller
from tui.server.limits import Limits
from tui.server.state import ServerState
from tui.server.welcome import Welcome

LAPTOP = key_id("laptop")


def stranger(server_state, name):
    """A key that the server has not seen."""
    caller = Caller(server_state, name)
    (caller.shell.home.data / "profile.toml").unlink()
    caller.shell.pages[:] = [Welcome(caller.shell, lambda _: None)]
    return caller


def link(server_state, name, code):
    return stranger(server_state, name).choose("I play here").type(code).press("enter").screen


def naming(server_state, key, name):
    return stranger(server_state, key).press("enter").type(name).press("enter")


def prose(caller):
    return " ".join(caller.screen.replace("│", " ").split())


@pytest.fixture
def ada(server_state):
    """At her account, with a second key."""
    ada = Caller(server_state, "Ada")
    server_state.players.link(LAPTOP, ada.id)
    server_state.players.note_fingerprint("laptop")
    return ada.choose("More", "Name and keys")


def test_a_code_links_one_key_once_and_is_not_stored(server_state):
    ada = Caller(server_state, "Ada").choose("More", "Name and keys", "Link another key")
    code = ada.screen.split("and type")[1].replace("│", " ").split(".")[0].split()[-1]
    assert code not in (server_state.players.folder / "link_codes.toml").read_text()
    link(server_state, "laptop", code.lower())
    assert "wrong, used or too old" in link(server_state, "thief", code)
    assert server_state.players.keys(ada.id) == [ada.id, LAPTOP]
    assert LAPTOP in ada.choose("OK").screen


def test_a_link_code_runs_out_and_guesses_are_rationed(server_state, clock, monkeypatch):
    code = server_state.players.link_codes.offer(Caller(server_state, "Ada").id)
    monkeypatch.setattr("saves.server.link_codes.time", lambda: time() + 601)
    late = stranger(server_state, "late").choose("I play here").type(code)
    assert "too old" in late.press("enter").screen
    assert "Too many codes" in late.press(*["enter"] * 4).screen


def test_there_are_only_so_many_players_and_keys(tmp_path):
    server_state = ServerState(Home.under(tmp_path), Limits(players=1, keys_per_player=1))
    code = server_state.players.link_codes.offer(Caller(server_state, "Ada").id)
    assert "as many keys" in link(server_state, "laptop", code)
    assert "no room" in naming(server_state, "new", "Bo").screen


@pytest.mark.parametrize(("keys", "watchable"), [(["enter"], False), (["down", "enter"], True)])
def test_a_newcomer_is_asked_about_being_watched_and_the_default_is_no(
    server_state, keys, watchable
):
    bo = naming(server_state, "new", "Bo")
    assert "can replay your finished games" in prose(bo)
    assert not server_state.players.exists(bo.id)
    bo.press(*keys)
    assert server_state.players.profile(bo.id) == Profile(name="Bo", watchable=watchable)


def test_of_two_newcomers_who_choose_one_name_the_second_is_told(server_state):
    first, second = naming(server_state, "one", "Bo"), naming(server_state, "two", "B0")
    first.press("enter")
    assert "That name is taken" in second.press("enter").screen
    assert server_state.players.ids() == [first.id]


def test_a_player_can_take_any_name_that_is_free(server_state, ada):
    Caller(server_state, "Bo")
    assert "is taken" in ada.press("enter", "ctrl+u").type("bo").press("enter").screen
    assert "is reserved" in ada.press("ctrl+u").type("Admin").press("enter").screen
    assert "ADA" in ada.press("ctrl+u").type("ADA").press("enter").screen
    assert server_state.name_of(ada.id) == "ADA"


def test_keys_are_listed_and_any_but_the_last_can_be_unlinked(server_state, ada):
    assert f"Key {ada.id}, your first (in use)" in ada.screen
    ada.choose("laptop", "Keep it")
    assert server_state.players.owner(LAPTOP) == ada.id

    ada.choose("laptop", "Unlink it")

    assert (server_state.players.owner(LAPTOP), "laptop" in ada.screen) == (LAPTOP, False)
    assert "only key cannot be unlinked" in ada.press("end", "enter").screen


def test_a_key_that_was_unlinked_can_do_no_more_to_the_account(server_state, ada):
    players = server_state.players
    players.link(key_id("desk"), ada.id)
    code = players.link_codes.offer(ada.id)
    players.unlink(ada.id, ada.id, by=LAPTOP)

    assert "unlinked already" in ada.choose("laptop", "Unlink it").screen
    assert "has been unlinked" in ada.press("enter").choose("Link another").screen
    assert (len(players.keys(ada.id)), players.link_codes.redeem(code)) == (2, None)
