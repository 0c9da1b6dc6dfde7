"""The kinds of content that every skirmish rulebook has, or builds on."""

from collections.abc import Container, Iterable, Mapping
from typing import Annotated, Literal, Protocol

from attrs import frozen

from engine.board.mapgen import MapStyle
from engine.board.terrain import Terrain
from engine.kernel.events import Modifier
from engine.kernel.marks import Between, Colour, Name, Prose, Ref, Shift
from engine.kernel.spelling import Guesses

MOST_SIDES = 8

ScenarioId = Annotated[str, Ref("scenario")]
SettingId = Annotated[str, Ref("setting")]
Sides = Annotated[int, Between(2, MOST_SIDES)]
Size = Annotated[int, Between(0, 9999)]


@frozen(kw_only=True)
class Entry:
    """What most content has."""

    guesses = Guesses(name="title", text="description desc blurb", cost="price points")

    name: Name
    """What players see."""
    text: Prose = ""
    """A description for players."""


@frozen(kw_only=True)
class Force(Entry):
    """What one side brings to a battle."""

    size: Size = 0
    """The size of battle that it is made for; with 0, any in which it is legal."""
    sample: Literal["weak", "fair", "strong"] | None = None
    """If it is a book's own, kept as printed, how it does against the other ready ones."""


@frozen(kw_only=True)
class Scenario(Entry):
    """What a battle is fought for."""

    sides: Sides = 2
    """How many sides it needs."""
    most_sides: Sides = 2
    """How many sides it has room for."""
    settings: tuple[SettingId, ...] = ()
    """Where the seed may put it; with none, anywhere."""


@frozen(kw_only=True)
class Setting(Entry):
    """A kind of map."""

    background: Colour
    """The colour behind the map."""
    map: MapStyle
    """How its maps are made. They are cut, or laid side by side, to the size of the board.

    Ground is cleared where the sides start, and a way is cut to any place that is shut off.
    """
    mirrored: bool = False
    """Whether each half of a map is the other turned round, so that no side has the better."""


class Content(Protocol):
    """A rulebook's content has these kinds, and one for its ready forces."""

    @property
    def scenario(self) -> Mapping[str, Scenario]: ...
    @property
    def setting(self) -> Mapping[str, Setting]: ...
    @property
    def terrain(self) -> Mapping[str, Terrain]: ...


@frozen(kw_only=True)
class Boost:
    """A change to one number. A rulebook narrows its fields to the words that it knows."""

    stat: str
    """What changes."""
    by: Shift
    """The change."""
    if_: tuple[str, ...] = ()
    """Circumstances that must all hold."""
    unless: tuple[str, ...] = ()
    """Circumstances of which none may hold."""

    def holds(self, facts: Container[str]) -> bool:
        return all(each in facts for each in self.if_) and not any(
            each in facts for each in self.unless
        )


def modifiers(
    sources: Iterable[tuple[str, Iterable[Boost]]], stat: str, facts: Container[str] = ()
) -> tuple[Modifier, ...]:
    """What applies to a stat just now, each named for the entry that it comes from."""
    return tuple(
        Modifier(name, boost.by)
        for name, boosts in sources
        for boost in boosts
        if boost.stat == stat and boost.holds(facts)
    )


def named(**parts: int) -> tuple[Modifier, ...]:
    """Named modifiers, leaving out any that are 0."""
    return tuple(Modifier(rule, int(by)) for rule, by in parts.items() if by)


def total(parts: Iterable[Modifier]) -> int:
    return sum(part.by for part in parts)
