"""All else that 1.0 stored, besides its games and packs, is as it was left."""

import shutil

import pytest

from content.packs import dangling
from engine import rulebooks
from engine.kernel.standing import Mode, StandingOrder
from saves.home import Home
from saves.mods import installed
from saves.player import favourites, hall, settings, tutorial_progress
from saves.server.players import Profile, key_id
from tests.released.folders import copy_of
from tests.support.command_line import posse
from tests.support.remote_shells import Caller
from tests.support.skirmishes import library
from tui.server.limits import Limits
from tui.server.state import ServerState

RULES = ("frontier", "hexwar", "weirdos", "heroes", "salvage")
WITH_CAMPAIGNS = ("frontier", "heroes", "salvage")


@pytest.fixture
def home(tmp_path):
    return copy_of("1", tmp_path)


def test_settings_and_lessons_are_as_they_were_left(home):
    kept = settings.load(home.settings)

    assert (kept.theme, kept.speed, kept.glyphs) == ("light", "fast", "ascii")
    assert (kept.show_odds, kept.hints, kept.number_pad) == (False, False, True)
    assert kept.keys == {"undo": "U"}
    assert kept.orders == {"frontier": {"overwatch": StandingOrder(Mode.ASK, 40)}}
    assert tutorial_progress.known(home, "lessons", "frontier") == {"moving"}
    assert tutorial_progress.known(home, "hints", "frontier") == {"nixed"}
    assert installed.lineup(home).order[0] == "quicksilver"
    assert installed.lineup(home).off == ("hexwar_sample",)


@pytest.mark.parametrize("rules", WITH_CAMPAIGNS)
def test_a_hall_of_fame_keeps_its_runs(home, rules):
    (plaque,) = hall.load(home, rules)

    assert (plaque.date, plaque.fame.seed) == ("2026-12-25", 9)


@pytest.mark.parametrize("rules", RULES)
def test_a_favourite_can_still_be_fielded(home, rules):
    rulebook, content = rulebooks.load(rules), library(rules).content
    ready = getattr(content, getattr(rulebook, "force_kind", "posse"))

    (force,) = favourites.load(home.favourites / f"{rules}.toml", type(next(iter(ready.values()))))

    assert (force.name, list(dangling(force, content))) == ("Old Reliable", [])


def test_a_server_knows_its_players_and_their_seats(home):
    venue = ServerState(home, Limits())

    assert venue.players.profile(key_id("Ada")) == Profile(name="Ada", watchable=True)
    assert venue.players.owner(key_id("Ada's laptop")) == key_id("Ada")
    assert "Ada is away" in Caller(venue, "Bo").choose("Play together", "Battle").footer


def test_a_servers_names_keys_bans_and_limits_still_hold(home):
    ada, bo, twin = map(key_id, ("Ada", "Bo", "twin"))
    shutil.copytree(home.data / "server/players" / bo, home.data / "server/players" / twin)
    (home.data / "server/banned").mkdir()
    (home.data / "server/banned" / twin).touch()
    server = ServerState(home, Limits())
    server.refresh(), server.refresh()

    assert server.limits == Limits(connections=20)
    assert [*map(server.name_of, (ada, bo, twin))] == ["Ada", f"Bo #{bo[:4]}", f"Bo #{twin[:4]}"]
    assert "is taken" in posse("admin", "rename", bo, "ADA").err
    assert posse("admin", "bans").out == f"Bo ({twin}), until further notice\n"
    assert posse("admin", "status", "--json").json()["players"] == 3

    laptop = "Key " + key_id("Ada's laptop")
    Caller(server, "Ada").choose("More", "Name and keys", laptop, "Unlink it")
    assert server.players.keys(ada) == [ada]


def test_a_servers_backup_can_be_restored_and_played_on(home, tmp_path, monkeypatch):
    """A backup from 1.0 is a zip of `server/` alone."""
    backup = shutil.make_archive(tmp_path / "backup", "zip", home.data, "server")
    monkeypatch.setenv("POSSE_HOME", str(tmp_path / "new"))

    assert posse("admin", "restore", backup).status == 0

    server = ServerState(Home.find(), Limits())
    assert "Ada is away" in Caller(server, "Bo").choose("Play together", "Battle").footer
