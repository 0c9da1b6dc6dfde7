"""A save may come from anyone."""

from contextlib import closing

import pytest

from content.files import BadFileError
from engine.kernel.campaign import CampaignOptions
from saves.format import journal
from saves.games import campaigns, records
from saves.games.session import Session
from tests.support import disk
from tests.support.command_line import posse
from tests.support.menus import saved_games
from tests.support.player import Player


def nested(depth):
    return [nested(depth - 1)] if depth else 1


@pytest.mark.parametrize(
    ("kind", "change", "complaint"),
    [
        ("roll", {"sides": 10**9}, "sides: expected from 1 to 999"),
        ("roll", {"faces": [1] * 1000}, "faces: expected from 0 to 999 entries"),
        ("roll", {"faces": nested(40)}, "nested too deeply"),
        ("roll", {"purpose": "x" * (4 << 20)}, "limit of 4 MB"),
        ("activation_begun", {"actions": 10**12}, "actions: expected from -999 to 999"),
        (
            "stage_begun",
            {"layout": {"legend": {}, "rows": ["."] * 49, "elevations": ["0"] * 49}},
            "rows: expected from 1 to 48",
        ),
    ],
)
def test_an_event_past_a_limit_is_refused_by_name(battle, kind, change, complaint):
    disk.reseal(battle, lambda _, entries: disk.events_in(entries, kind)[0].update(change))
    with pytest.raises(BadFileError, match=complaint):
        records.read(battle)


def test_a_step_past_a_limit_is_not_written_so_the_save_still_opens(battle, original):
    step = journal.Entry([{"kind": "roll", "faces": nested(40)}], {})
    with closing(journal.Appender(battle)) as file, pytest.raises(BadFileError, match="nested"):
        file.append(step)
    assert battle.read_bytes() == original


def test_too_many_events_are_refused_before_any_is_parsed(battle, original):
    battle.write_bytes(original + b"\n[[event]]\n= =" * journal.MOST_TABLES)
    with pytest.raises(BadFileError, match="limit of 250,000 events"):
        records.read(battle)


def test_too_many_of_a_costly_event_are_refused(battle):
    def lay_maps(_, entries):
        entries[0].events.extend(disk.events_in(entries, "stage_begun")[:1] * 1000)

    disk.reseal(battle, lay_maps)
    with pytest.raises(BadFileError, match='limit of 1,000 "stage_begun" events'):
        records.read(battle)


ESCAPE = "\x1b]0;x\x07\x9b2J"


@pytest.mark.parametrize(
    "edit",
    [
        lambda header, _: header.update({ESCAPE: 1}),
        lambda header, _: header.update(rules=ESCAPE),
        lambda _, entries: entries[1].events[0].update(kind=ESCAPE),
        lambda _, entries: entries[1].events[0].update({ESCAPE: 1}),
        lambda _, entries: entries[1].notes.update(name=ESCAPE),
        lambda _, entries: disk.events_in(entries, "mustered")[0]["sheet"].update(name=ESCAPE),
    ],
)
def test_no_escape_sequence_in_a_save_or_its_name_reaches_the_terminal(home, battle, edit):
    disk.reseal(battle, edit)
    path = battle.rename(battle.with_name(f"{ESCAPE}.toml"))
    commands = (["saves"], ["verify", path], ["replay", path, "--text"])
    shown = [text for arguments in commands for text in posse(*arguments)[1:]]
    player = Player(home.data).title()
    shown += [player.screen, saved_games(player).screen, player.press("enter").screen]
    assert "damaged" in shown[-2]
    assert not set("".join(shown)) & set("\x1b\x07\x9b")


def test_a_map_of_the_road_is_no_larger_than_the_rules_can_draw(home):
    options = CampaignOptions(1, length="sundown")
    path = campaigns.new_campaign(home, disk.FRONTIER, disk.built_in(), options)
    with closing(Session(path)) as session:
        disk.ride_out(session.game, lambda answer: session.answer(0, answer))

    def deepen(_, entries):
        (entered,) = disk.events_in(entries, "land_entered")
        entered["road"]["rows"][1:1] = [entered["road"]["rows"][1]] * 40

    disk.reseal(path, deepen)
    with pytest.raises(BadFileError, match=r"road\.rows: expected from 1 to 8 entries"):
        records.read(path)
