"""The games and packs of every release open whole, replay and play on."""

import json
import re
import shutil
from pathlib import Path

import pytest
import tomli

from engine.kernel.decisions import Question
from saves.format import journal
from saves.games import records
from tests.released.facts import facts_of
from tests.released.folders import FACTS, RELEASED, copy_of
from tests.support import disk
from tests.support.command_line import posse
from tests.support.player import Player
from tests.support.web_pages import WebPage
from tui.menus.launch import open_replay, resume


def every(pattern):
    """Run a test for each release, with each path in its home that matches."""
    homes = {release: RELEASED / release / "home" for release in FACTS}
    found = [
        (release, path.relative_to(home).as_posix())
        for release, home in homes.items()
        for path in sorted(home.glob(pattern))
    ]
    return pytest.mark.parametrize(("release", "name"), found)


@pytest.fixture
def home(release, tmp_path):
    return copy_of(release, tmp_path)


def holds(new, old):
    """Whether data has all that older data had. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize(("release", "name"), [(r, name) for r in FACTS for name in FACTS[r]])
def test_a_save_opens_whole(release, name):
    assert facts_of(RELEASED / release / "home" / name) == FACTS[release][name]


@pytest.mark.parametrize("release", FACTS)
def test_all_are_listed(release, home):
    listed = posse("saves", "--json").json()

    own = [name for name in FACTS[release] if re.match(r"battles/|campaigns/.*/campaign", name)]
    assert {Path(each["path"]) for each in listed} == {home.data / name for name in own}
    assert all({"path", "kind", "played", "name", "status"} <= each.keys() for each in listed)


@every("battles/*-finished.toml")
def test_a_finished_battle_replays_without_its_packs(home, name):
    path = home.data / name
    shutil.rmtree(home.mods)
    shutil.rmtree(home.reviews, ignore_errors=True)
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


@every("battles/*-paused.toml")
def test_a_battle_that_stopped_in_the_middle_of_an_action_plays_on(home, name):
    path = home.data / name
    before, player = records.read(path), Player(home.data)

    resume(player.shell, path)
    asked = player.page.in_play.game.decision
    player.press("enter").wait().shell.quit()
    disk.play_on(path, 20)

    assert len(records.read(path).steps) >= len(before.steps) + 20
    # Rules that have been revised may begin the action again, and never agree with the old dice.
    if before.header.revision == before.rules.revision:
        # Hexwar asks nothing once an action has begun.
        assert isinstance(asked, Question) or before.rulebook.id == "hexwar"
        assert posse("verify", path).status == 0


@every("campaigns/*-run/campaign.toml")
def test_a_campaign_replays_and_goes_on_past_the_battle_that_it_was_in(home, name):
    path, player = home.data / name, Player(home.data)
    assert len(posse("replay", path, "--text").out.splitlines()) > 50
    resume(player.shell, path)
    assert player.wait().page.in_play.game.decision
    player.shell.quit()

    assert disk.play_on(path.with_name("battle-02.toml"), 10_000).decision is None
    resume(player.shell, path)
    player.wait().shell.quit()

    assert facts_of(path)["battle_due"] is None
    assert journal.read(path).format == journal.FORMAT


@every("mods/*")
def test_a_pack_passes_its_checks(home, name):
    checked = posse("mod", "check", home.data / name)

    assert checked.status == 0, checked.err
