"""How far each file of a campaign is known to have got, so that a cut or a deletion is noticed.

A file cut at a seal is a sound save, and a battle that is gone looks like one not yet made. So
the counts are kept beside them. They are written after the steps, and so never run ahead.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import tomli_w
from attrs import frozen

from content.files import BadFileError, read_as
from saves.home import write_whole


@frozen
class _Progress:
    steps: Mapping[str, int]


def _file(save: Path) -> Path:
    return save.with_name(".progress")


def known(save: Path) -> dict[str, int]:
    """The number of steps for each file in a save's folder, by name, as far as that is known."""
    try:
        return dict(read_as(_Progress, _file(save)).steps)
    except BadFileError:
        return {}


def note(save: Path, steps: int) -> None:
    """Record that a file has so many steps. A failure is passed over, since no play is lost."""
    counts = known(save)
    if steps > counts.get(save.name, -1):
        with suppress(BadFileError):
            _store(save, counts | {save.name: steps})


def forget(save: Path) -> None:
    """Drop the record of how far a save has got. Raises `BadFileError`."""
    _store(save, {name: steps for name, steps in known(save).items() if name != save.name})


def _store(save: Path, counts: Mapping[str, int]) -> None:
    write_whole(_file(save), tomli_w.dumps({"steps": counts}).encode())
