"""The base of every log, which puts a game's events into lines of words."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from engine.kernel.events import Event
from tui.toolkit.text import DOT, Line, Part, line

S = TypeVar("S")


class Log(ABC, Generic[S]):
    """Puts events into words. The last line may grow over several events, as an attack's does."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.growing = False
        """Whether `add` goes on with the last line."""
        self.subject: Hashable = None
        """Who or what the last line is about, so that it need not be named again."""

    @abstractmethod
    def tell(self, before: S, event: Event) -> None:
        """Put one event into words, given the state before it."""

    def read(self, story: Iterable[tuple[S, Event]]) -> list[Line]:
        """Tell each event in turn, and return all the lines."""
        for before, event in story:
            self.tell(before, event)
        return self.lines

    def pause(self) -> None:
        """Note that the lines so far have been read aloud.

        The last may still grow. A log that rewords its last line overrides this, to leave it be.
        """

    def say(self, *parts: Part, grows: bool = False, subject: Hashable = None) -> None:
        """Start a line. If it `grows`, the rolls and results that follow are added to it."""
        self.lines.append(line(*parts))
        self.growing, self.subject = grows, subject

    def extend(self, *parts: Part) -> None:
        """Put more at the end of the last line."""
        self.lines[-1] = line(self.lines[-1], *parts)

    def add(self, *parts: Part) -> None:
        """Go on with the line that is growing, or else start one."""
        if self.growing:
            self.extend(DOT, *parts)
        else:
            self.say(*parts, grows=True)

    def is_about(self, subject: Hashable) -> bool:
        """Whether the last line is growing, and has this subject."""
        return self.growing and self.subject == subject

    def about(self, subject: Hashable, name: Part) -> Line:
        """Change the line's subject. Return the name to put next, or nothing if it is no change."""
        known, self.subject = self.is_about(subject), subject
        return () if known else line(name, " ")
