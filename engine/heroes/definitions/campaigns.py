"""The content of a campaign (Renown, Post Game)."""

from typing import Annotated

from attrs import frozen

from engine.heroes.definitions.crews import Member
from engine.heroes.definitions.words import Renown
from engine.kernel.marks import Amount, Between, Name, Ref
from engine.skirmish.campaign import state as shared
from engine.skirmish.definitions import Entry

FateId = Annotated[str, Ref("fate")]


@frozen(kw_only=True)
class Fate(Entry):
    """What can become of a figure that ends a game wounded or Out of Action."""

    rests: bool = False
    """Whether it misses the next game."""
    wounds: Annotated[int, Between(0, 2)] = 0
    """The Wounds that it brings to the next game that it plays."""
    scars: bool = False
    """Whether it takes a negative trait, unless it has two."""
    dies: bool = False
    """Whether it is struck off the roster."""

    @property
    def harms(self) -> bool:
        return bool(self.rests or self.wounds or self.scars or self.dies)


@frozen(kw_only=True)
class FateRow:
    """A row of the post-game table."""

    upto: Annotated[int, Between(1, 40)]
    """The highest roll that gives it. The last row takes anything higher."""
    fate: FateId
    """What it gives."""


@frozen(kw_only=True)
class Circuit(shared.Circuit):
    """A campaign: how long it is, and its tables."""

    post_game: Annotated[tuple[FateRow, ...], Between(1, 20)]
    """The d10 table for the hurt, from the lowest roll up."""
    for_losing: Amount = 1
    """What is added to that roll on a side that earned less than another."""
    for_out_of_action: Amount = 1
    """What is added for a figure that was Out of Action."""
    hired_guns: Member
    """Who joins an outnumbered crew, for one game."""
    outnumbered_by: Annotated[int, Between(1, 36)] = 3
    """How many more figures a rival must have, for that."""
    alternates: bool = False
    """Whether the sides move on one part after each game that has parts."""
    backing: Renown = 0
    """The Renown that a side is given after a game that it did not win. It is not scored."""
    backing_per_death: Renown = 0
    """What is added to that for each of its members who then died."""
    stand_in: Name | None = None
    """What to call those who fill in for the resting, on a side that did not win its last game.

    Each has the role and weapons of the one who rests. With no name, nobody fills in.
    """

    def fate(self, roll: int) -> str:
        return next((row for row in self.post_game if roll <= row.upto), self.post_game[-1]).fate
