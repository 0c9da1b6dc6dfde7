"""Format 0 is made up: it had `who` for a figure, and `game_rules` for the rulebook."""

from contextlib import closing

import pytest

from content.files import BadFileError
from saves.format import migration
from saves.games import records
from saves.games.session import Session
from tests.support import disk
from tests.support.command_line import posse


def downgrade(header, entries):
    header.update(format=0, game_rules=header.pop("rules"))
    for event in disk.events_in(entries, "deployed"):
        event["who"] = event.pop("figure")


def upgrade(header, events):
    header["rules"] = header.pop("game_rules")
    for event in events:
        if event["kind"] == "deployed":
            event["figure"] = event.pop("who")


@pytest.fixture
def today(battle, monkeypatch):
    """What the battle was before it was written in format 0."""
    record = records.read(battle)
    disk.reseal(battle, downgrade)
    monkeypatch.setattr(migration, "UPGRADES", {0: upgrade})
    return record


def test_an_earlier_format_is_read_as_todays_and_left_as_it_is(battle, today):
    old = battle.read_bytes()
    assert records.read(battle) == today
    assert posse("verify", battle).status == 0
    assert battle.read_bytes() == old


def test_continuing_keeps_the_original_aside_and_the_games_identity(battle, today, monkeypatch):
    old = battle.read_bytes()
    with closing(Session(battle)) as session:
        assert f'seal = "{session.seal}"\n'.encode() == old[-26:]
        disk.play(session, 2)
    assert battle.with_suffix(".format-0").read_bytes() == old
    monkeypatch.setattr(migration, "UPGRADES", {})
    assert records.read(battle).steps[:-2] == today.steps


@pytest.mark.usefixtures("today")
def test_seals_are_checked_on_the_file_as_it_was_written(battle):
    battle.write_text(battle.read_text().replace('who = "@1"', 'who = "@2"'))
    with pytest.raises(BadFileError, match="do not match their seal"):
        records.read(battle)


@pytest.mark.usefixtures("today")
def test_a_format_with_no_upgrade_is_refused_by_number(battle, monkeypatch):
    monkeypatch.setattr(migration, "UPGRADES", {})
    with pytest.raises(BadFileError, match="has format 0"):
        records.read(battle)
