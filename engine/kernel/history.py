"""The record of a game: steps as they were written, and the events that still stand."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from engine.kernel.events import Event


@frozen
class Step:
    """Everything that happened up to the next decision that waits for a player.

    It first cancels the last `cancels` events, which is how an undo is recorded. Its last
    `unfinished` events, perhaps reaching back into earlier steps, are an action under way.
    """

    events: tuple[Event, ...] = ()
    cancels: int = 0
    unfinished: int = 0
    tipped: bool = False
    """Whether the player asked the bot for a tip here, which leaves no event."""
    unranked: bool = False
    """Whether this game's campaign lost its rank here, which leaves no event."""


class Stop(NamedTuple):
    """A point where the game waited: after `at` events, in an action that began at `action`."""

    at: int
    action: int


class History:
    """The events that stand once every undo has been honoured."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.events: list[Event] = []
        self.stops: list[Stop] = []
        for step in steps:
            self.add(step)

    def add(self, step: Step) -> None:
        kept = len(self.events) - step.cancels
        if not 0 <= kept <= len(self.events):
            raise ValueError("a step cancels more events than there are")
        if not 0 <= step.unfinished <= kept + len(step.events):
            raise ValueError("an action begins before the game does")
        self.events[kept:] = step.events
        at = len(self.events)
        while self.stops and (self.stops[-1].at > kept or self.stops[-1].at == at):
            self.stops.pop()
        self.stops.append(Stop(at, at - step.unfinished))

    def steps(self) -> list[Step]:
        """One step to each stop, as if nothing had ever been undone."""
        begins = (0, *(stop.at for stop in self.stops))
        return [
            Step(tuple(self.events[begin:at]), unfinished=at - action)
            for begin, (at, action) in zip(begins, self.stops, strict=False)
        ]
