from contextlib import closing
from unittest import mock

import pytest

from content.files import BadFileError
from saves.errors import DamagedError, InUseError
from saves.games import campaigns, records, recovery, rename_and_trash
from saves.games.dailies import Daily
from saves.games.session import Session
from saves.games.summaries import Summaries
from saves.home import last_played
from tests.support import disk
from tests.support.command_line import posse


def identity(path):
    with closing(Session(path)) as session:
        return session.seal


@pytest.mark.parametrize("name", ["../../up", "[b]%s{0}", 'Cañon "漢"\\'])
def test_a_name_is_a_note_that_changes_nothing_else(home, battle, name):
    before = records.read(battle).steps, identity(battle), last_played(battle)
    rename_and_trash.rename(battle, "First")
    rename_and_trash.rename(battle, name)
    assert (records.read(battle).steps, identity(battle), last_played(battle)) == before
    disk.play_on(battle, 2)
    assert (records.read(battle).name, home.saves()) == (name, [battle])


@pytest.mark.parametrize("kind", ["battle", "campaign"])
def test_a_deleted_save_comes_back_whole_without_replacing_another(home, kind, request):
    path = request.getfixturevalue(kind)
    data = path.read_bytes()
    trashed = rename_and_trash.delete(home, path)
    assert (home.saves(), home.trash.saves()) == ([], [trashed])
    path.parent.mkdir(exist_ok=True)
    path.write_text("a newer game")
    assert rename_and_trash.recover(home, trashed).read_bytes() == data
    assert (path.read_text(), home.trash.saves()) == ("a newer game", [])


def test_a_save_that_is_open_cannot_be_renamed_or_deleted(home, battle, campaign):
    with closing(Session(battle)), closing(Session(campaign.with_name("battle-02.toml"))):
        with pytest.raises(InUseError):
            rename_and_trash.rename(battle, "Mine")
        for path in (battle, campaign):
            with pytest.raises(InUseError):
                rename_and_trash.delete(home, path)
    assert len(home.saves()) == 2


def test_a_deleted_daily_gives_no_second_ranked_attempt(home):
    def attempt():
        return Daily(home, disk.FRONTIER, "2027-01-31").begin()

    first = attempt()
    assert not records.read(first).setup.practice
    rename_and_trash.delete(home, first)
    assert records.read(attempt()).setup.practice


@pytest.mark.parametrize("junk", [b"x = 1\n", b"= =\n", b"\xff\n"])
def test_damage_is_named_by_line_and_a_copy_goes_on_from_before_it(battle, junk):
    steps = records.read(battle).steps
    line = disk.damage(battle, junk, after_steps=9)
    data = battle.read_bytes()
    with pytest.raises(DamagedError, match="posse saves --salvage") as caught:
        records.read(battle)
    assert line - 1 <= caught.value.line <= line

    [entry] = posse("saves", "--salvage", battle, "--json").json()
    copy = battle.with_name("frontier-1-salvaged.toml")
    assert (entry["path"], records.read(copy).steps) == (str(copy), steps[:9])
    disk.play_on(copy, 3)
    assert posse("verify", copy).status == 0
    assert battle.read_bytes() == data


def test_a_well_sealed_step_that_is_nonsense_is_damage_too(home, battle):
    steps = records.read(battle).steps
    nonsense = {"kind": "stunned", "figure": "nobody"}
    disk.reseal(battle, lambda _, entries: entries[7].events.append(nonsense))
    assert records.read(recovery.salvage(home, recovery.examine(battle))).steps == steps[:7]


@pytest.mark.parametrize(
    ("file", "steps"), [("campaign.toml", 1), ("campaign.toml", 2), ("battle-02.toml", 5)]
)
def test_a_campaign_is_salvaged_with_all_its_battles(home, campaign, file, steps):
    kept = ["battle-01.toml", "battle-02.toml"]
    disk.damage(campaign.with_name(file), b"x = 1\n", after_steps=steps)
    copy = recovery.salvage(home, recovery.examine(campaign.with_name(file)))
    assert sorted(each.name for each in copy.parent.glob("battle-*")) == kept
    assert len(records.read(copy.with_name(file)).steps) == steps
    assert posse("verify", copy).status == 0


def test_a_summary_is_remembered_until_its_file_changes(home, battle):
    status = mock.Mock(return_value="Round 1")

    def summary():
        with Summaries(home, status) as summaries:
            return summaries.of(battle)

    assert summary() == summary()
    assert status.call_count == 1
    rename_and_trash.rename(battle, "New")
    assert summary().name == "New"
    (home.data / ".summaries").write_text("save = [")
    assert summary().name == "New"


def test_a_link_in_a_campaigns_folder_is_not_written_through(campaign, tmp_path):
    link, outside = campaign.with_name("battle-02.toml"), tmp_path / "outside.toml"
    link.rename(outside)
    link.symlink_to(outside)
    with closing(Session(campaign)) as session, pytest.raises(BadFileError, match="link"):
        campaigns.CampaignSession(session).open_battle()
