import pytest

from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import key_from_seed
from saves.games import records
from saves.home import Home
from tests.support.making import revolver, write_pack
from tests.support.remote_shells import Caller
from tui.server.limits import Limits
from tui.server.state import ServerState


def test_the_whole_title_menu_fits_a_small_screen(server_state):
    ada = Caller(server_state, "Ada").choose("New battle").press("q")
    body = "\n".join(ada.rows[:-1])
    rows = ("Continue", "Play together", "Watch", "Leaderboard", "Saved games", "More")
    assert all(row in body for row in rows)
    assert "↓" not in body
    assert "Orders and settings" in ada.choose("More").screen
    assert "Mods" not in ada.screen


@pytest.mark.parametrize("kind", ["New battle", "Daily"])
def test_the_seed_does_not_give_the_dice(tmp_path, monkeypatch, kind):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    server_state = ServerState(Home.under(tmp_path), Limits())
    one, two = (records.read(Caller(server_state, name).choose(kind).room.path) for name in "AB")
    assert one.header.seed == two.header.seed
    assert len({one.key, two.key, key_from_seed(one.header.seed)}) == 3


def test_each_player_switches_the_hosts_packs_and_can_do_no_more_to_them(server_state, tmp_path):
    def dice(caller):
        return caller.shell.library(RULEBOOK).content.weapon["revolver"].dice

    pack = write_pack(tmp_path / "mods/hot", revolver(7))
    before = {file: file.read_bytes() for file in pack.iterdir()}
    ada, bo = Caller(server_state, "Ada").choose("More", "Mods"), Caller(server_state, "Bo")
    page = ada.shell.pages[-1]
    ada.press(*"abcdefgimnoprstuvwyzDIR", "delete", "f5")
    assert ada.shell.pages[-1] is page
    assert str(tmp_path) not in ada.screen

    ada.press("enter")

    assert (dice(ada), dice(Caller(server_state, "Ada")), dice(bo)) == (3, 3, 7)
    assert {file: file.read_bytes() for file in pack.parent.rglob("*.*")} == before
    page = bo.choose("New battle").page
    assert bo.press("R", "f5").page is page
    assert "reload" not in bo.screen
