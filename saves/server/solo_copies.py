"""A copy of a shared game, for one of its players to go on with alone."""

import secrets
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from attrs import evolve

from engine.kernel.decisions import Seat
from engine.kernel.history import History, Step
from saves.games import campaigns, copies, records
from saves.games.records import Record
from saves.home import Home


def copy_for(seat: Seat, home: Home, path: Path) -> Path:
    """Save a copy that tells the seat nothing new about the game. Raises `BadFileError`.

    Its dice are fresh from here on. A battle that still keeps secrets from the seat goes back to
    before the first of them.
    """
    home.need_room()
    copy = _rekeyed(seat, records.read(path), secrets.token_bytes(16))
    copy = evolve(copy, name="Going on alone")
    if not copy.is_campaign:
        return copies.write_battle(home, copy, "alone")
    with copies.campaign_file(home, copy, "alone") as file:
        _copy_battles(seat, path, copy, file)
        records.write(file, copy)
    return file


def _copy_battles(seat: Seat, campaign: Path, copy: Record, to: Path) -> None:
    for battle in campaign.parent.glob("battle-*[0-9].toml"):
        number = int(battle.stem.removeprefix("battle-"))
        record = _rekeyed(seat, records.read(battle), campaigns.battle_key(copy, number))
        records.write(campaigns.battle_file(to, number), record)


def _rekeyed(seat: Seat, record: Record, key: bytes) -> Record:
    copy = record.rekeyed(key, _known_to(seat, record))
    copy = evolve(copy, header=evolve(copy.header, copied=True))
    return copy if copy.steps else copy.begun()


def _known_to(seat: Seat, record: Record) -> Sequence[Step]:
    steps, end = History(record.steps).steps(), record.final_state()
    if record.is_over or not record.rules.keeps_secrets(end):
        return steps
    return list(takewhile(lambda step: all(e.seen_by(seat) == e for e in step.events), steps))
