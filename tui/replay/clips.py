"""Which steps of a saved game an export shows. A campaign's battles come where they were fought."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.games import campaigns, records
from saves.games.records import Record
from tui.presenting.game import GamePresenter
from tui.replay.tape import Tape

PresenterOf = Callable[[Record], GamePresenter[Any]]

LAST = -1
_HIGHLIGHTS = 120
"""About how many steps the highlights have, at most."""
_AROUND_A_BATTLE = 4
"""The steps that ride out to it, open it, end it, and follow it."""


class Cut(NamedTuple):
    """What was asked for. Both ends are included, and either may be `LAST`."""

    first: int = 1
    last: int = LAST
    highlights: bool = False


WHOLE = Cut()


class Part(NamedTuple):
    """Steps of one save that are shown one after another."""

    path: Path
    tape: Tape
    steps: Sequence[int]
    battle: int = 0
    """Its number, if it is a battle inside a campaign."""


class Clip:
    """In a campaign the steps are the campaign's, and a battle goes with the step that rides out.

    Raises `BadFileError`, or `RefusedError` for steps that the game does not have.
    """

    def __init__(
        self,
        path: Path,
        presenter_of: PresenterOf,
        cut: Cut = WHOLE,
        read: Callable[[Path], Record] | None = None,
        warn: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.path = path
        self._is_highlights = cut.highlights
        self._presenter_of, self._read, self._warn = presenter_of, read or records.read, warn
        self.tape = self._tape(path, self._read(path))
        first, last = self._number(cut.first), self._number(cut.last)
        if first > last:
            raise RefusedError(f"A clip cannot go from step {first} back to step {last}.")
        self.steps = range(first, last + 1)
        record = self.tape.record
        due = campaigns.battles_due(path, record) if record.is_campaign else ()
        self._due = {
            self.tape.step_of(count): (number, file)
            for number, (count, file) in enumerate(due, start=1)
        }

    @property
    def _battles(self) -> dict[int, tuple[int, Path]]:
        """The number and file of each battle in the clip, by the step that rides out to it."""
        return {step: battle for step, battle in self._due.items() if step in self.steps}

    def _tape(self, path: Path, record: Record) -> Tape:
        with records.blaming(path):
            return Tape(record, self._presenter_of(record), record.public_events())

    def _number(self, step: int) -> int:
        if step != LAST and not 1 <= step <= self.tape.steps:
            raise RefusedError(f"This game has steps 1 to {self.tape.steps}, and no step {step}.")
        return self.tape.steps if step == LAST else step

    def step(self, wanted: int) -> int:
        """The number of a step of the clip, whose own last is `LAST`. Raises `RefusedError`."""
        first, last = self.steps[0], self.steps[-1]
        if (step := last if wanted == LAST else self._number(wanted)) not in self.steps:
            raise RefusedError(f"The clip has steps {first} to {last}, and no step {step}.")
        return step

    def starting_at(self, step: int) -> "Clip":
        rest = copy(self)
        rest.steps = range(self.step(step), self.steps.stop)
        return rest

    def __len__(self) -> int:
        """The number of parts, if every battle can be read."""
        return 2 * len(self._battles) + (self.steps[-1] not in self._battles)

    def __iter__(self) -> Iterator[Part]:
        """A battle is read only when it is reached. One that cannot be is left out."""
        start = self.steps[0]
        for end in sorted({*self._battles, self.steps[-1]}):
            yield Part(self.path, self.tape, self._shown(self.tape, range(start, end + 1)))
            start = end + 1
            if end in self._battles:
                try:
                    yield self._battle(*self._battles[end])
                except BadFileError as error:
                    self._warn(f"{error}; that battle is left out")

    def _battle(self, number: int, file: Path) -> Part:
        if (record := self._read(file)).rules is not self.tape.record.rulebook:
            raise BadFileError(f"{file}: this is not a battle of this campaign")
        tape = self._tape(file, record)
        return Part(file, tape, self._shown(tape, range(1, tape.steps + 1)), number)

    def _shown(self, tape: Tape, steps: range) -> Sequence[int]:
        """The highlights are the first and last steps, and as many losses as there is room for."""
        if not self._is_highlights:
            return steps
        room = max(1, _HIGHLIGHTS // max(1, len(self._battles)) - _AROUND_A_BATTLE)
        marked = [(tape.step_of(at + 1), mark.text) for at, mark in tape.landmarks]
        ours = [step for step, mark in marked if mark == "X" and step in steps]
        theirs = [step for step, mark in marked if mark == "x" and step in steps]
        ours = _spread(ours, room)
        return sorted({steps[0], *ours, *_spread(theirs, room - len(ours)), steps[-1]})


def _spread(steps: Sequence[int], most: int) -> list[int]:
    """No more than so many, taken evenly, and ending with the last."""
    count = min(most, len(steps))
    return [steps[n * len(steps) // count - 1] for n in range(1, count + 1)]
