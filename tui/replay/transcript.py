"""A clip of a saved game as text or as data."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from saves.games import records
from tui.replay.clips import Part
from tui.replay.tape import Tape
from tui.toolkit.text import Line, line

_INDENT = "    "


class NumberedLog:
    """A tape's log, told once from the start. A line belongs to the last step that added to it."""

    def __init__(self, tape: Tape) -> None:
        self._tape, self._log, self._at = tape, tape.presenter.log(), 0
        self._story = tape.story(0, tape.end)
        self._steps: list[int] = []

    def tell_to(self, at: int) -> None:
        """Go on to a later position."""
        while self._at < at:
            self._at += 1
            last = self._log.lines[-1:]
            self._log.tell(*next(self._story))
            lines, told = self._log.lines, len(self._steps)
            kept = told - (lines[told - 1 : told] != last if told else 0)
            self._steps[kept:] = [self._tape.step_of(self._at)] * (len(lines) - kept)

    def since(self, step: int) -> Sequence[tuple[int, Line]]:
        """The lines so far of this step and those after, each with its step."""
        first = bisect_left(self._steps, step)
        return list(zip(self._steps[first:], self._log.lines[first:], strict=True))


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
