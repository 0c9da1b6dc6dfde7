"""A copy of a shared game, for one of its players to go on with alone."""

import secrets
import shutil
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from attrs import evolve

from content.files import BadFileError
from engine.kernel.decisions import Seat
from engine.kernel.events import Roll
from engine.kernel.history import History, Step
from saves.games import campaigns, records
from saves.games.records import Record
from saves.home import CAMPAIGN_FILE, Home, naming, unused


def copy_for(seat: Seat, home: Home, path: Path) -> Path:
    """Save a copy that tells the seat nothing new about the game. Raises `BadFileError`.

    Its dice are fresh from here on. A battle that still keeps secrets from the seat goes back to
    before the first of them.
    """
    home.need_room()
    copy = _rekeyed(seat, records.read(path), secrets.token_bytes(16))
    copy = evolve(copy, name="Going on alone")
    name = f"{copy.rulebook.id}-{copy.header.seed}-alone"
    if not copy.is_campaign:
        with naming(home.battles):
            records.write(file := unused(home.battles / f"{name}.toml"), copy)
        return file
    with naming(home.campaigns):
        file = unused(home.campaigns / name) / CAMPAIGN_FILE
        try:
            _copy_battles(seat, path, copy, file)
            # Last, since the folder is no save until it has this file.
            records.write(file, copy)
        except BadFileError:
            shutil.rmtree(file.parent, ignore_errors=True)
            raise
    return file


def _copy_battles(seat: Seat, campaign: Path, copy: Record, to: Path) -> None:
    for battle in campaign.parent.glob("battle-*[0-9].toml"):
        number = int(battle.stem.removeprefix("battle-"))
        record = _rekeyed(seat, records.read(battle), campaigns.battle_key(copy, number))
        records.write(campaigns.battle_file(to, number), record)


def _rekeyed(seat: Seat, record: Record, key: bytes) -> Record:
    steps = _known_to(seat, record)
    rolls = (event for step in steps for event in step.events if isinstance(event, Roll))
    thrown = sum(len(roll.faces) - roll.fixed for roll in rolls)
    header = evolve(record.header, key=key.hex(), inherited_dice=thrown, copied=True)
    copy = evolve(record, header=header, steps=steps)
    return copy if steps else copy.begun()


def _known_to(seat: Seat, record: Record) -> Sequence[Step]:
    steps, end = History(record.steps).steps(), record.final_state()
    if record.rules.winners(end) is not None or not record.rules.keeps_secrets(end):
        return steps
    return list(takewhile(lambda step: all(e.seen_by(seat) == e for e in step.events), steps))
