import io
import zipfile

import pytest

from saves.games import records
from saves.server.players import Profile, key_id
from tests.support.command_line import posse
from tests.support.remote_shells import Caller
from tests.support.runs import logged
from tests.support.ssh import eventually
from tui.server.limits import Limits
from tui.server.state import ServerState


def playing(site, name):
    client = site.connect(name)
    client.choose("New battle")
    client.wait_for("ride out")
    return client


def listed():
    return {each["name"]: each for each in posse("admin", "players", "--json").json()}


def test_players_are_listed_with_their_state(site, ada):
    site.players.link("0" * 16, ada)
    playing(site, "Ada")
    eventually(lambda: listed()["Ada"]["online"])
    disk = site.players.home(ada).size()
    facts = {"id": ada, "name": "Ada", "online": True, "banned": False, "keys": 2, "disk": disk}
    assert (listed()["Ada"], listed()["Bo"]["online"]) == (facts, False)
    assert f"{ada}  online" in posse("admin", "players").out


def test_a_kicked_player_may_come_back_and_a_banned_one_may_not(site, ada):
    client = playing(site, "Ada")
    posse("admin", "kick", "Ada")
    assert "host has disconnected you" in client.ending()[1]
    client = site.connect("Ada")
    client.wait_for("ride out")

    posse("admin", "ban", ada)
    assert "You are banned" in client.ending()[1]
    assert (site.run("Ada", "saves").status, listed()["Ada"]["banned"]) == (255, True)

    posse("admin", "unban", "Ada")
    eventually(lambda: site.run("Ada", "saves").status == 0)


def test_deleting_waits_for_the_player_to_be_off(site, ada):
    client = playing(site, "Ada")
    assert posse("admin", "delete", "Ada", "--yes").status == 0
    assert client.ending()[0] == 0
    assert (site.players.home(ada).data.exists(), list(listed())) == (False, ["Bo"])
    eventually(lambda: site.run("Ada", "saves").status == 1)
    site.connect("Ada").wait_for("Howdy, stranger")


@pytest.mark.parametrize(("typed", "gone"), [("delete\n", True), ("\n", False), ("", False)])
def test_deleting_asks_once_and_needs_no_server(site, monkeypatch, typed, gone):
    player = site.key("Ada")
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert (posse("admin", "delete", "Ada").status == 0) is gone
    assert site.players.home(player).data.exists() is not gone


def test_the_boards_follow_a_player_who_is_renamed_and_then_deleted(site):
    def endings():
        return Caller(state, "Cy").choose("Leaderboard", "Recent endings").screen

    state = ServerState(site.home, Limits())
    for name in ("Ada", "Bo"):
        state.players.store(key_id(name), Profile(name=name))
        logged(state.players, name)
    assert "Ada" in endings()

    posse("admin", "rename", "Ada", "Dora")
    assert ("Dora" in endings(), "Ada" in endings()) == (True, False)

    posse("admin", "delete", "Dora", "--yes")
    assert [each in endings() for each in ("Bo", "Dora", "stranger")] == [True, False, False]
    assert key_id("Ada") not in (state.players.folder / "runs.jsonl").read_text()


def test_a_ban_outlasts_a_deletion_on_every_key(site):
    player = site.key("Ada")
    site.players.link("0" * 16, player)
    posse("admin", "ban", "Ada"), posse("admin", "delete", "Ada", "--yes")
    assert site.players.marked("banned") == {player, "0" * 16}


def test_a_name_must_be_one_players_and_never_passes_for_an_id(site):
    ada, bo, eve = site.key("Ada"), site.key("Bo"), site.key("Eve")
    site.players.store(bo, Profile(name="Ada"))
    site.players.store(eve, Profile(name=ada))
    twice = posse("admin", "ban", "Ada")
    assert (twice.status, ada in twice.err, bo in twice.err) == (2, True, True)
    assert "No player" in posse("admin", "ban", "../host_key").err
    posse("admin", "ban", ada)
    assert site.players.marked("banned") == {ada}


def test_a_backup_taken_while_serving_is_private_and_holds_sound_games(site, ada):
    playing(site, "Ada").send(b"g")
    file = site.folder / "backup.zip"
    eventually((site.players.folder / "status.toml").exists)
    assert posse("admin", "backup", file).status == 0
    assert file.stat().st_mode & 0o777 == 0o600
    zipfile.ZipFile(file).extractall(copy := site.folder / "copy")
    assert records.read(copy / f"server/players/{ada}/battles/frontier-1.toml").steps
    assert (copy / "server/host_key").is_file()
    assert not (copy / "server/online").exists()
    assert not (copy / "server/status.toml").exists()


def test_a_backup_replaces_nothing_and_stays_out_of_the_folder(site):
    assert "no server has run here" in posse("admin", "backup", site.folder / "new.zip").err
    site.key("Ada")
    assert "there already" in posse("admin", "backup", site.listed).err
    assert "inside the folder" in posse("admin", "backup", site.players.folder / "b.zip").err
    assert "no backup was made" in posse("admin", "backup", site.folder / "no/b.zip").err
