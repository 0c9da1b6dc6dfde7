"""Damage is announced, the screen offers a way on, and the damaged bytes are kept."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from engine.frontier.campaign.answers import Choose
from engine.kernel.campaign import CampaignOptions, Fame
from saves.format import header_checksum, journal
from saves.games import campaigns, header_repair, records
from saves.games.session import Session
from saves.player import hall
from tests.support import disk
from tests.support.command_line import posse
from tests.support.player import Player
from tui.menus.daily_ride import start_daily
from tui.menus.launch import open_save

RELEASED = Path(__file__).parents[2] / "released" / "1" / "home" / "campaigns"


def changed(data, at, to=None):
    return data[:at] + (to or bytes([data[at] ^ 1])) + data[at + 1 :]


def before_last_step(data):
    last = data.rindex(b'\nseal = "')
    return data[: data.index(b"\n", data.rindex(b'\nseal = "', 0, last) + 1) + 1]


def editing(edit):
    return lambda path: path.write_bytes(edit(path.read_bytes()))


HARMS = {
    "cut at a seal": editing(before_last_step),
    "cut in a step": editing(lambda data: data[:-40]),
    "byte in the header": editing(lambda data: changed(data, data.index(b"[[event]]") // 2)),
    "byte in a step": editing(lambda data: changed(data, data.rindex(b"kind = ") + 9)),
    "byte in the last seal": editing(lambda data: changed(data, data.rindex(b"seal = "))),
    "missing": Path.unlink,
    "empty": editing(lambda data: b""),
    "cut in the header": editing(lambda data: data[:500]),
    "unreadable": lambda path: (path.unlink(), path.mkdir()),
}
CASES = [("battle-02.toml", harm) for harm in HARMS]
CASES += [("campaign.toml", harm) for harm in list(HARMS)[:5]]


def opened(home, path):
    player = Player(home.data).title()
    open_save(player.shell, path)
    return player


def contents(folder):
    """A torn end is kept in a file of its own."""
    files = [each for each in folder.glob("*.toml") if each.is_file()]
    parts = {each.name: [each, *folder.glob(f"{each.stem}.tail")] for each in files}
    return {name: b"".join(map(Path.read_bytes, each)) for name, each in parts.items()}


@pytest.mark.parametrize(("file", "harm"), CASES)
@pytest.mark.parametrize(
    "rules", ["heroes", *(pytest.param(r, marks=pytest.mark.soak) for r in ("frontier", "salvage"))]
)
def test_damage_to_a_campaign_is_announced_and_a_copy_goes_on(home, rules, file, harm):
    folder = shutil.copytree(RELEASED / f"{rules}-run", home.campaigns / "run")
    path = folder / "campaign.toml"
    # Written again, they have checksums, and no later change to the content can hinder a repair.
    disk.reseal(folder / file, lambda *_: None)
    opened(home, path).shell.quit()
    HARMS[harm](folder / file)
    before = contents(folder)

    player = opened(home, path)
    assert "That save is damaged" in player.screen
    assert file in player.screen
    copy = player.press("enter").controller.session.path
    player.shell.quit()

    assert copy != path
    assert contents(folder) == before
    assert opened(home, copy).controller.session.path == copy


def test_continue_offers_a_way_on_when_the_only_save_is_damaged(home, battle):
    steps = records.read(battle).steps
    HARMS["byte in the header"](battle)
    assert Player(home.data).title().press("enter", "enter").page.session.record.steps == steps


def test_a_campaign_whose_own_file_is_gone_is_still_listed(home, campaign):
    campaign.unlink()
    [listed] = posse("saves", "--json").json()
    assert listed["error"] == f"{campaign}: no such file or directory"


def test_a_battle_that_a_crash_left_unmade_is_no_damage(home):
    path = campaigns.new_campaign(
        home, disk.FRONTIER, disk.built_in(), CampaignOptions(3, length="short")
    )
    with closing(Session(path)) as session:
        campaigns.CampaignSession(session).open_battle()
        session.answer(0, Choose(1))
    assert opened(home, path).page.session.path == campaigns.battle_file(path, 1)


def test_a_torn_write_is_told_of_and_needs_no_copy(home, campaign):
    campaign.write_bytes(campaign.read_bytes() + b"\n[[event]]\nkind = ")
    player = opened(home, campaign)
    assert "campaign.tail" in player.screen
    assert player.controller.session.path == campaign


def test_a_campaign_without_counts_is_judged_by_its_battles(home, campaign):
    campaign.with_name(".progress").unlink()
    campaign.with_name("battle-02.toml").unlink()
    assert "battle-02.toml is missing" in opened(home, campaign).screen
    disk.reseal(campaign, lambda _, entries: entries.__delitem__(slice(1, None)))
    assert "does not reach battle-01.toml" in opened(home, campaign).screen


def test_a_battle_that_was_cut_from_its_campaign_is_taken_in_again(home, campaign):
    fought = records.read(campaign).final_state().chapters
    disk.reseal(campaign, lambda _, entries: entries.__delitem__(slice(1, None)))
    controller = opened(home, campaign).press("enter").controller
    controller.answer(Choose(1))
    assert controller.state.chapters == fought


def daily(home):
    player = Player(home.data).title()
    start_daily(player.shell, disk.FRONTIER)
    return player


def test_a_daily_that_was_set_back_goes_on_unranked(home):
    first = daily(home)
    path = first.controller.session.path
    disk.ride_out(first.controller.run.game, first.controller.answer)
    first.shell.quit()
    assert "not damaged" in posse("saves", "--salvage", path).err
    campaigns.battle_file(path, 1).unlink()

    player = daily(home)

    assert "a copy of it will not be" in player.screen
    assert records.read(player.press("enter").controller.session.path).unranked


@pytest.mark.parametrize("harm", ["empty", "cut in the header"])
def test_a_daily_that_is_past_saving_offers_practice(home, harm):
    first = daily(home)
    path = first.controller.session.path
    first.shell.quit()
    HARMS[harm](path)
    assert daily(home).press("enter").controller.state.setup.practice


def test_any_changed_byte_of_a_header_is_put_right(tmp_path):
    path, header = tmp_path / "game.toml", {"title": "Cañon", "map": {"rows": ["..", "#."]}}
    journal.write(path, header, [journal.Entry([{"kind": "moved"}], {})])
    data, sound = path.read_bytes(), journal.read(path)
    for at in range(data.index(b"[[event]]") + len("[[event]]")):
        for to in (None, b"\n", b"\r", b"\xff"):
            if (damaged := changed(data, at, to)) != data:
                path.write_bytes(damaged)
                file = header_repair.repaired(path)
                assert (file.header, file.entries[0].seal) == (sound.header, sound.mark.seal)


@pytest.mark.parametrize(
    ("after", "by"), [(b"format", 0), (b"header_seal", 20), (b"revolver]", 19), (b"[[event]]", 3)]
)
@pytest.mark.soak
def test_a_header_without_a_checksum_is_put_right_from_what_is_known(campaign, after, by):
    header, data = journal.read(campaign).header, campaign.read_bytes()[header_checksum.WIDTH :]
    campaign.write_bytes(changed(data, data.index(after) + by))
    assert header_repair.repaired(campaign).header == header


def test_a_wrong_guess_at_a_header_is_not_believed(battle, original):
    first, second = Random(1).sample(
        range(header_checksum.WIDTH + 50, original.index(b"[[event]]")), 2
    )
    battle.write_bytes(changed(changed(original, first), second))
    assert header_repair.repaired(battle) is None


def entry(number):
    fame = Fame(name=f"Marshal {number}", won=True, ending="homestead", seed=1, length="long")
    return hall.HallEntry(seal=f"seal {number}", date="2027-01-31", fame=fame)


@pytest.fixture
def hall_file(home):
    for number in range(3):
        hall.enter(home, "frontier", entry(number))
    return home.halls / "frontier.toml"


def test_a_changed_byte_in_the_hall_costs_no_other_entry(home, hall_file):
    data = hall_file.read_bytes()
    for at in range(data.index(b"[[run]]", 1), data.rindex(b"[[run]]")):
        hall_file.write_bytes(changed(data, at, b"\xff"))
        kept = hall.load(home, "frontier")
        assert (kept[0], kept[-1]) == (entry(0), entry(2))


@pytest.mark.parametrize(("length", "kept"), [(0, []), (-30, [0, 1])])
def test_a_run_is_entered_in_a_hall_that_was_damaged(home, hall_file, length, kept):
    hall_file.write_bytes(damaged := hall_file.read_bytes()[:length])
    assert "frontier.damaged" in hall.enter(home, "frontier", entry(9))
    assert hall.load(home, "frontier") == [*map(entry, [*kept, 9])]
    assert hall_file.with_suffix(".damaged").read_bytes() == damaged


def test_a_damaged_hall_is_told_of_once_and_stops_no_campaign(home, hall_file):
    hall_file.write_text("run = [")
    player = daily(home)
    assert "The hall of fame was damaged" in player.screen
    assert player.press("enter").controller.decision
    assert hall.repair(home, "frontier") is None
