"""Whatever has been done to a save, the player gets a message and the file is left alone."""

import copy
import os
import shutil
from contextlib import closing
from random import Random

import pytest

from content.convert import ConversionError
from content.files import BadFileError
from engine.frontier.campaign.answers import Choose
from engine.kernel.events import Event
from saves.format import journal
from saves.games import records
from saves.games.campaigns import CampaignSession
from saves.games.session import Session
from tests.support import disk
from tests.support.command_line import posse
from tests.support.player import Player
from tui.menus.launch import open_replay, open_save

MUTATIONS = int(os.environ.get("POSSE_MUTATIONS", "4"))


@pytest.fixture
def path(battle):
    return battle


def scramble_bytes(path, chance):
    data = bytearray(path.read_bytes())
    at = chance.randrange(len(data))
    data[at : at + chance.choice([0, 1, 200])] = chance.randbytes(chance.choice([0, 1, 8]))
    path.write_bytes(data)


def garble_the_header(path, chance):
    disk.reseal(path, lambda header, _: disk.garble(header, chance))


def garble_an_event(path, chance):
    def edit(_, entries):
        kind = chance.choice(sorted({e["kind"] for entry in entries for e in entry.events}))
        disk.garble(chance.choice(disk.events_in(entries, kind)), chance)

    disk.reseal(path, edit)


def reorder_steps(path, chance):
    def edit(_, entries):
        moved = entries.pop(chance.randrange(len(entries)))
        moved.notes[chance.choice(["cancels", "unfinished"])] = chance.choice([0, 1, 5, 10**6])
        entries.insert(chance.randrange(len(entries)), moved)

    disk.reseal(path, edit)


def open_on_screen(home, path):
    """Continue it, take up any offer, and then replay it."""
    player = Player(home.data).title()
    for way in (open_save, open_replay):
        way(player.shell, path)
        player.press("enter", "right", "end", "escape")
    player.shell.quit()


@pytest.mark.parametrize("target", ["battle", "campaign.toml", "battle-02.toml"])
@pytest.mark.parametrize(
    "mutate", [scramble_bytes, garble_the_header, garble_an_event, reorder_steps]
)
@pytest.mark.soak
def test_a_mutated_save_is_read_or_refused_by_name_and_never_changed(home, request, target, mutate):
    save = request.getfixturevalue("battle" if target == "battle" else "campaign")
    path = save if target == "battle" else save.with_name(target)
    sound = {file: file.read_bytes() for file in save.parent.iterdir()}
    for seed in range(MUTATIONS if target == "battle" else max(1, MUTATIONS // 5)):
        for folder in (home.battles, home.campaigns):
            shutil.rmtree(folder, ignore_errors=True)
        save.parent.mkdir(parents=True)
        for file, data in sound.items():
            file.write_bytes(data)
        mutate(path, Random(seed))
        data = path.read_bytes()

        for command in (["replay", path, "--text"], ["verify", path]):
            status, _, said = posse(*command)
            assert status == 0 or (status, str(path.parent) in said) == (1, True), seed
        assert [entry["path"] for entry in posse("saves", "--json").json()] == [str(save)]
        assert path.read_bytes() == data
        open_on_screen(home, save)


@pytest.mark.parametrize("seed", range(3))
def test_fast_conversion_accepts_just_what_careful_conversion_does(path, seed):
    def outcome(codec, table):
        try:
            return codec.read(table, Event)
        except ConversionError as error:
            return error.problems

    fast = records.codec(disk.FRONTIER)
    tables = [table for entry in journal.read(path).entries for table in entry.events]
    chance = Random(seed)
    for table in map(copy.deepcopy, tables):
        disk.garble(table, chance)
        assert outcome(fast, table) == outcome(fast.careful, table)


@pytest.mark.parametrize("tail", [b"", b"\n[[ev", '\n[[event]]\nname = "漢'.encode()[:-1]])
def test_a_battle_cut_inside_its_first_step_begins_again_with_the_same_dice(path, original, tail):
    first = records.read(path).steps[0]
    path.write_bytes(original[: original.index(b"\n[[event]]")] + tail)
    for arguments in (["replay", path, "--text"], ["verify", path], ["saves"]):
        assert posse(*arguments).status == 0
    with closing(Session(path)) as session:
        assert not session.rewound
    assert records.read(path).steps == [first]


def test_a_campaign_cut_inside_its_first_step_opens(home, campaign):
    data = campaign.read_bytes()
    campaign.write_bytes(data[: data.index(b"[[event]]") + 20])
    assert posse("replay", campaign, "--text").status == 0
    player = Player(home.data).title().press("enter")
    assert "campaign.toml has lost the last" in player.screen
    assert player.press("enter").controller.state.battles == 0


def test_a_battle_that_its_campaign_no_longer_leads_to_is_set_aside(campaign):
    disk.reseal(campaign, lambda _, entries: entries.__delitem__(slice(1, None)))
    old = campaign.with_name("battle-01.toml").read_bytes()
    with closing(Session(campaign)) as session:
        session.answer(0, Choose(0))
        with closing(CampaignSession(session).open_battle()) as battle:
            assert len(battle.record.steps) == 1
    assert campaign.with_name("battle-01.stale").read_bytes() == old


def test_damage_to_a_campaigns_battle_is_offered_a_way_around(home, campaign):
    line = disk.damage(campaign.with_name("battle-02.toml"), b"= =\n", after_steps=4)
    player = Player(home.data).title().press("enter")
    assert f"battle-02.toml, line {line}" in player.screen
    assert len(player.press("enter").page.in_play.game.history.stops) == 4
    assert player.controller.run.session.path != campaign


def test_reading_a_save_with_a_tail_changes_and_makes_no_file(path, original):
    path.write_bytes(original + b"\n[[event]]\nkind = ")
    before = path.stat().st_mtime_ns
    records.read(path)
    for arguments in (["replay", path, "--text"], ["verify", path], ["saves"]):
        assert posse(*arguments).status == 0
    assert path.stat().st_mtime_ns == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"at": [3, 10**18]}, r"game\.toml:\d+: this save is damaged: at: expected from -999"),
        ({"figure": "nobody"}, "its events do not fit"),
        ({"kind": "deploid"}, 'Did you mean "deployed"'),
    ],
)
def test_a_well_sealed_event_that_is_nonsense_is_refused(path, change, complaint):
    disk.reseal(path, lambda _, entries: disk.events_in(entries, "deployed")[0].update(change))
    with pytest.raises(BadFileError, match=complaint):
        records.read(path)
