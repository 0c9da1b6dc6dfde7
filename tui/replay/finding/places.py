"""Where a step is, in a game that may have battles within it."""

from typing import NamedTuple

from tui.replay.tape import Tape
from tui.toolkit.text import Line


class Place(NamedTuple):
    """Places sort in the order of the story."""

    at: int
    """A position in the outermost game."""
    within: int = 0
    """A position in the battle that is due there, or 0 for the campaign itself."""


class Section(NamedTuple):
    """A whole game, or one of a campaign's battles."""

    tape: Tape
    battle: int = 0
    """Its number, if it is in a campaign."""
    due_at: int = 0
    """The campaign's position meanwhile."""

    def place(self, at: int) -> Place:
        return Place(self.due_at, at) if self.battle else Place(at)


class Hit(NamedTuple):
    section: Section
    step: int
    words: Line

    @property
    def place(self) -> Place:
        return self.section.place(self.section.tape.end_of(self.step))

    @property
    def where(self) -> str:
        battle = self.section.battle
        return f"Battle {battle}, step {self.step}" if battle else f"Step {self.step}"
