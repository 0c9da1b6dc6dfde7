"""A clip of a saved game as text or as data."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from saves.games import records
from tui.replay.clips import Part
from tui.replay.numbered_log import NumberedLog
from tui.toolkit.text import Line, line

_INDENT = "    "


def data(parts: Iterable[Part]) -> Iterator[dict[str, Any]]:
    """In a campaign, the events of a battle name its file under `battle_file`."""
    for path, tape, steps, battle in parts:
        write = records.codec(tape.record.rules).write
        for event in tape.events[tape.start_of(steps[0]) : tape.end_of(steps[-1])]:
            yield write(event) | ({"battle_file": path.name} if battle else {})


def words(parts: Iterable[Part]) -> Iterator[Line]:
    for part, lines in _told(parts):
        yield from (line(_INDENT if part.battle else "", each) for _, each in lines)


def numbered(parts: Iterable[Part]) -> Iterator[Line]:
    """Each line after its step. A campaign's battle is indented, and counts its own steps."""
    for part, lines in _told(parts):
        indent, digits = _INDENT if part.battle else "", len(str(part.tape.steps))
        if part.battle:
            yield line(indent, part.path.name)
        yield from (line(f"{indent}{step:>{digits}}  ", each) for step, each in lines)


def _told(parts: Iterable[Part]) -> Iterator[tuple[Part, Sequence[tuple[int, Line]]]]:
    logs: dict[Path, NumberedLog] = {}
    for part in parts:
        with records.blaming(part.path):
            log = logs.setdefault(part.path, NumberedLog(part.tape))
            log.tell_to(part.tape.end_of(part.steps[-1]))
        yield part, log.since(part.steps[0])
