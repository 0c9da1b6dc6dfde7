"""What players stored with a release opens whole, replays and plays on."""

import json
import shutil
from pathlib import Path

import pytest
import tomli

from content.packs import dangling
from engine import rulebooks
from engine.kernel.decisions import Question
from engine.kernel.standing import Mode, StandingOrder
from saves.format import journal
from saves.games import records
from saves.home import Home
from saves.mods import installed
from saves.player import favourites, hall, settings, tutorial_progress
from saves.server.players import Profile, key_id
from tests.released.facts import facts_of
from tests.support import disk
from tests.support.command_line import posse
from tests.support.player import Player
from tests.support.remote_shells import Caller
from tests.support.skirmishes import library
from tests.support.web_pages import WebPage
from tui.menus.launch import open_replay, resume
from tui.server.limits import Limits
from tui.server.state import ServerState

RELEASE = Path(__file__).with_name("1")
FACTS = json.loads((RELEASE / "facts.json").read_text("utf-8"))
RULES = ("frontier", "hexwar", "weirdos", "heroes", "salvage")
WITH_CAMPAIGNS = ("frontier", "heroes", "salvage")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(shutil.copytree(RELEASE / "home", tmp_path / "home")))
    return Home.find()


def holds(new, old):
    """Whether data has all that older data had. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", FACTS)
def test_a_save_opens_whole(name):
    assert facts_of(RELEASE / "home" / name) == FACTS[name]


def test_all_are_listed(home):
    listed = posse("saves", "--json").json()

    assert len(listed) == 2 * len(RULES) + len(WITH_CAMPAIGNS)
    assert all({"path", "kind", "played", "name", "status"} <= each.keys() for each in listed)


@pytest.mark.parametrize("rules", RULES)
def test_a_finished_battle_replays_without_its_packs(home, rules):
    path = home.battles / f"{rules}-finished.toml"
    shutil.rmtree(home.mods)
    written = [
        each for each in tomli.loads(path.read_text("utf-8"))["event"] if each["kind"] != "seal"
    ]
    player = Player(home.data)

    open_replay(player.shell, path)
    first, last = player.screen, player.press("end").screen

    assert "cannot" not in first
    assert first != last
    assert holds(
        [json.loads(each) for each in posse("replay", path, "--json").out.splitlines()], written
    )
    assert len(posse("replay", path, "--text").out.splitlines()) > 50
    assert posse("replay", path, "--html", home.data / "a.html", "--to", 5).status == 0
    page = WebPage((home.data / "a.html").read_bytes())
    assert (len(page.steps), bool(page.game["remark"])) == (5, True)


@pytest.mark.parametrize("rules", RULES)
def test_a_battle_that_stopped_in_the_middle_of_an_action_plays_on(home, rules):
    path = home.battles / f"{rules}-paused.toml"
    before, player = records.read(path), Player(home.data)

    resume(player.shell, path)
    asked = player.page.in_play.game.decision
    player.press("enter").wait().shell.quit()
    disk.play_on(path, 20)

    assert len(records.read(path).steps) >= len(before.steps) + 20
    # Rules that have been revised may begin the action again, and never agree with the old dice.
    if before.header.revision == before.rules.revision:
        # Hexwar asks nothing once an action has begun.
        assert isinstance(asked, Question) or rules == "hexwar"
        assert posse("verify", path).status == 0


@pytest.mark.parametrize("rules", WITH_CAMPAIGNS)
def test_a_campaign_replays_and_goes_on_past_the_battle_that_it_was_in(home, rules):
    path, player = home.campaigns / f"{rules}-run/campaign.toml", Player(home.data)
    assert len(posse("replay", path, "--text").out.splitlines()) > 50
    resume(player.shell, path)
    assert player.wait().page.in_play.game.decision
    player.shell.quit()

    assert disk.play_on(path.with_name("battle-02.toml"), 10_000).decision is None
    resume(player.shell, path)
    player.wait().shell.quit()

    assert facts_of(path)["battle_due"] is None
    assert journal.read(path).format == journal.FORMAT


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


@pytest.mark.parametrize("pack", ["quicksilver", *(f"{rules}_sample" for rules in RULES)])
def test_a_pack_passes_its_checks(home, pack):
    checked = posse("mod", "check", home.mods / pack)

    assert checked.status == 0, checked.err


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
