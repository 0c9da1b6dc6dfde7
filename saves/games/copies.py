"""Saving a copy of a game under a name of its own. Each function raises `BadFileError`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from content.files import BadFileError
from saves.games import records
from saves.games.records import Record
from saves.home import CAMPAIGN_FILE, Home, naming, unused


def _name(record: Record, label: str) -> str:
    return f"{record.rulebook.id}-{record.header.seed}-{label}"


def write_battle(home: Home, record: Record, label: str) -> Path:
    with naming(home.battles):
        records.write(path := unused(home.battles / f"{_name(record, label)}.toml"), record)
    return path


@contextmanager
def campaign_file(home: Home, record: Record, label: str) -> Iterator[Path]:
    """Where to write a campaign, in a new folder that is removed if the writing fails.

    Write that file after its battles, since the folder is no save until it has it.
    """
    with naming(home.campaigns):
        path = unused(home.campaigns / _name(record, label)) / CAMPAIGN_FILE
        try:
            yield path
        except BadFileError:
            shutil.rmtree(path.parent, ignore_errors=True)
            raise
