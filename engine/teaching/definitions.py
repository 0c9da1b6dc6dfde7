"""A lesson as it is written. A rulebook adds who is in it, and what a sign can ask."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import astuple, field, frozen

from engine.board.cells import Cell
from engine.board.mapgen import SIDE, Symbol
from engine.kernel.events import Event, Modifier
from engine.kernel.marks import Between, Id, Name, Prose, Ref

HEIGHTS = "0123456789"


@frozen(kw_only=True)
class Sign:
    """Something that happens in a battle."""

    event: Id
    """The `kind` of an event, as a save has it, such as "moved"."""
    says: tuple[Id, ...] = ()
    """It has one of these as a value or modifier."""


def words_in(event: Event) -> Iterator[str]:
    """What a sign's `says` can find in any event."""
    for value in astuple(event, recurse=False):  # type: ignore[arg-type]
        for each in value if isinstance(value, tuple) else (value,):
            if isinstance(each, str):
                yield each
            elif isinstance(each, Modifier) and each.by:
                yield each.rule


@frozen(kw_only=True)
class Coaching:
    """One step of a lesson. With nothing to end it, it lasts until the lesson is passed."""

    text: Annotated[str, Between(1, 240)]
    """What it says; an action in braces, such as `{move}`, becomes its key."""
    plain: Annotated[str, Between(0, 320)] = ""
    """What it says in `--plain`, if not `text` with words for keys. Commands go in quotes."""
    marks: Annotated[str, Between(0, 8)] = ""
    """Symbols of the drawing, whose cells or figures are pointed out."""
    picks: Symbol | None = None
    """The player's figure that is picked as it begins, if it can act."""
    reach: bool = False
    """Whether it ends when one of the player's figures stands on a marked cell."""
    until: Annotated[tuple[Sign, ...], Between(0, 6)] = ()
    """Any of these ends it."""
    press: Id | None = None
    """An action whose key ends it, such as "examine". In `--plain`, its last command does."""
    optional: bool = False
    """Whether it is passed over when the player does what a later step asks."""


@frozen(kw_only=True)
class Lesson:
    """A tiny battle of the tutorial, with coaching."""

    name: Name
    """What players see."""
    text: Prose = ""
    """What it teaches, for the list of lessons."""
    moral: Prose = ""
    """What is said when it is passed."""
    optional: bool = False
    """Whether it is listed after the way out to a real game, and so is no part of the main path."""
    seed: Annotated[int, Between(0, 1_000_000)] = 1
    """Its dice."""
    setting: Annotated[str, Ref("setting")]
    """Where the bare ground and the colours come from, and any rules that it has."""
    rows: Annotated[tuple[str, ...], Between(4, SIDE)]
    """The map, north first; 24 by 11 fits any screen. The player's figures are "A", "B" and on."""
    legend: Mapping[Symbol, Annotated[str, Ref("terrain")]] = field(factory=dict)
    """The terrain of each symbol. One that only `marks` use is bare ground."""
    steps: Annotated[tuple[Coaching, ...], Between(1, 12)]
    """Its coaching, in order."""

    def cells(self, symbols: str) -> list[Cell]:
        """Where these symbols are drawn, in reading order."""
        rows = enumerate(self.rows)
        return [Cell(x, y) for y, row in rows for x, mark in enumerate(row) if mark in symbols]

    @property
    def bare_rows(self) -> tuple[str, ...]:
        """The map without its figures and marks."""
        return tuple(
            "".join(mark if mark in self.legend or mark in HEIGHTS else "." for mark in row)
            for row in self.rows
        )
