import asyncio
import re
import socket
from pathlib import Path

import attrs
import pytest

from content.files import BadFileError
from saves.home import Home
from tests.support.remote_shells import Caller, together
from tests.support.ssh import HOST, PATIENCE, asyncssh, eventually
from tui.server.limits import Allowance, Limits
from tui.server.state import ServerState


@pytest.mark.parametrize(
    ("limit", "why"), [("connections", "is full"), ("connections_per_address", "your address")]
)
def test_one_connection_too_many_is_told_why_and_gets_in_later(site, limit, why):
    site.key("Ada"), site.key("Bo")
    site.serve(**{limit: 1})
    ada = site.at_title("Ada")
    refused = site.run("Bo", "saves")
    assert (refused.status, why in refused.err) == (255, True)
    ada.drop()
    eventually(lambda: not site.server.connections)
    assert site.run("Bo", "saves").status == 0


def test_the_oldest_connection_of_a_key_gives_way(site):
    site.key("Ada")
    site.serve(connections_per_key=1)
    first = site.at_title("Ada")
    site.at_title("Ada")
    assert "too many connections" in first.ending()[1]


def test_those_who_never_log_in_or_never_press_a_key_are_let_go(site):
    site.key("Ada")
    site.serve(login_seconds=2, idle_seconds=3)
    with socket.create_connection((HOST, site.port), PATIENCE) as silent:
        idle = site.connect("Ada")
        assert silent.makefile("rb").read().startswith(b"SSH-2.0-")
    assert "idle for too long" in idle.ending()[1]
    assert b"Are you there?" in idle.output


def test_thirty_who_arrive_together_all_get_in(site):
    site.key("Ada")
    site.serve(connections_per_address=30, connections_per_key=30)

    async def arriving():
        links = await asyncio.gather(*(site.link("Ada") for _ in range(30)))
        return [(await link.run("saves")).exit_status for link in links]

    assert site.client_loop.run(arriving()) == [0] * 30


@pytest.mark.parametrize(("limits", "admitted"), [({}, True), ({"login_tries": 6}, False)])
def test_a_client_whose_seventh_key_is_the_right_one_gets_in(site, limits, admitted):
    site.key("Ada")
    site.serve(**limits)
    wrong = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(6)]

    async def offering():
        try:
            async with await site.link("Ada", client_keys=[*wrong, site.folder / "Ada"]):
                return True
        except asyncssh.PermissionDenied:
            return False

    assert site.client_loop.run(offering()) == admitted


def test_a_newcomer_who_is_asked_about_the_host_key_outlasts_a_silent_connection(site):
    site.serve(login_seconds=1, prompt_seconds=2)
    with socket.create_connection((HOST, site.port), PATIENCE) as asked:
        asked.sendall(b"SSH-2.0-Newcomer\r\n")
        with socket.create_connection((HOST, site.port), PATIENCE) as silent:
            silent.makefile("rb").read()
        eventually(lambda: len(site.server.connections) == 1)
        assert asked.makefile("rb").read().startswith(b"SSH-2.0-")


def test_input_beyond_the_rate_is_dropped(site):
    site.key("Ada")
    site.serve(input_bytes_per_second=10)
    ada = site.at_title("Ada")
    ada.send(b"q" * 100)
    ada.settle(0.3)
    ada.send(b"?")
    ada.wait_for("Keys, legend and rules")


def test_an_allowance_saves_up_two_seconds_and_no_more():
    allowance = Allowance(10, now=0)
    spent = [allowance.spend(*each) for each in ((21, 99), (20, 99), (1, 99), (5, 99.5))]
    assert spent == [False, True, False, True]


def test_a_window_beyond_the_limit_is_drawn_at_the_limit(site):
    site.key("Ada")
    site.serve(columns=90, rows=30)
    ada = site.at_title("Ada")
    ada.resize(200, 60)
    ada.wait_until(lambda: "q quit" in ada.screen.display[29])
    assert ada.screen.buffer[29][89].bg != "default" == ada.screen.buffer[29][90].bg
    assert not "".join(ada.screen.display[30:]).strip()


@pytest.fixture
def small(tmp_path, seeded):
    return ServerState(Home.under(tmp_path), Limits(disk_kilobytes=8))


def test_a_full_quota_blocks_new_games_but_not_one_under_way(small):
    ada = Caller(small, "Ada").choose("New battle").press("q")
    for way in (["New battle"], ["New campaign"], ["Daily"], ["Play together", "Start a battle"]):
        assert "are full" in ada.choose(*way).screen
        ada.press("enter")
    assert "are full" in ada.choose("Saved games").press("n").shell.pages[-1].notice
    (save,) = ada.shell.home.saves()
    before = save.stat().st_size

    ada.press("escape").choose("Continue").press("enter")

    assert save.stat().st_size > before
    assert "are full" in ada.press("v", "b", "enter").screen


def test_doing_as_a_full_quota_advises_makes_room(small):
    ada = Caller(small, "Ada").choose("New battle").press("q").choose("New battle")
    assert "In Saved games, d deletes one" in ada.screen
    ada.press("enter").choose("Saved games").press("d", "t", "e", "enter")
    assert ada.shell.home.trash.saves()

    ada.press("e").choose("Delete 1 game for good")

    assert "The trash is empty" in ada.screen
    assert ada.press("escape", "escape").choose("New battle").shell.rooms


def test_going_round_in_circles_meets_a_ceiling_that_reopening_does_not_lift(small, monkeypatch):
    monkeypatch.setattr("saves.server.ceiling.LARGEST_SAVE", 0)
    monkeypatch.setattr("saves.server.ceiling._ANSWERS_UNMEASURED", 2)
    ada = Caller(small, "Ada").choose("New battle").press("enter")
    assert "far over quota" not in ada.screen
    for _ in range(2):
        ada.shell.depart()
        ada = Caller(small, "Ada").press("enter")
        assert "far over quota" in ada.screen


def test_empty_folders_count_toward_the_quota(small):
    home = Caller(small, "Ada").shell.home
    for number in range(20):
        (home.trash.campaigns / str(number)).mkdir(parents=True)
    with pytest.raises(BadFileError, match="are full"):
        home.need_room()


def test_the_seatings_of_deleted_games_do_not_pile_up(server_state, monkeypatch):
    monkeypatch.setattr("saves.server.seat_plans._MOST_KEPT_FOR_THE_TRASH", 0)
    ada, bo = together(server_state)
    save = ada.room.path
    ada.press("q"), bo.press("q"), save.unlink()
    ada.choose("Play together", "Start a campaign")
    assert len(list(server_state.players.folder.glob("pacts/*"))) == 1


def test_a_limit_that_is_not_known_is_an_error(tmp_path):
    (tmp_path / "limits.toml").write_text("conections = 3")
    with pytest.raises(BadFileError, match="connections"):
        Limits.load(tmp_path / "limits.toml")


def test_the_hosting_page_has_every_limit_and_its_default():
    page = (Path(__file__).parents[3] / "docs/hosting.md").read_text("utf-8")
    table = {name: int(n) for name, n in re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.M)}
    assert table == attrs.asdict(Limits())
