"""The conditions that abilities and Orders can test, written `{ test = "..." }`."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Zone
from engine.frontier.definitions.ids import TerrainId
from engine.kernel.schema import Amount, Between, Tagged

Who = Literal["self", "target"]
Crowd = Literal["pioneer", "hostile", "prop", "friend", "enemy", "kin", "anyone"]
"""Figures picked out by side. Kin share a sheet with the subject, who is never counted."""
HostileType = Literal["humanoid", "automon", "beast", "monstrosity"]
Part = Literal["regular", "ally", "ward", "quarry", "spawn", "loner"]
"""How a figure came to be in the battle. An ally takes orders, and a ward goes its own way."""
Trait = Literal[
    "disengages",
    "flying",
    "hidden",
    "keeps_moxie",
    "never_outnumbered",
    "steadfast",
    "suppressed",
    "sure_footed",
    "unnoticed",
]
Range = Annotated[int, Between(0, 99)]


@frozen(kw_only=True)
class Condition(Tagged):
    """A test of `who`, turned round by `not = true`."""

    tag_key = "test"
    variants: ClassVar[dict[str, Any]] = {}

    who: Who = "self"
    not_: bool = False


@frozen(kw_only=True)
class Brawling(Condition):
    """It is in a Brawl."""


@frozen(kw_only=True)
class Wounded(Condition):
    """It has a Wound, and no more Health left than `left`."""

    left: Annotated[int, Between(1, 30)] = 30


@frozen(kw_only=True)
class Stunned(Condition):
    """It is Stunned."""


@frozen(kw_only=True)
class Watching(Condition):
    """It holds an Overwatch token."""


@frozen(kw_only=True)
class Activated(Condition):
    """It is a prop that has been activated."""


@frozen(kw_only=True)
class Is(Condition):
    """It belongs to this side, and is of this Hostile type and part if they are given."""

    side: Crowd = "anyone"
    type: HostileType | None = None
    part: Part | None = None


@frozen(kw_only=True)
class Has(Condition):
    """It has been granted this trait for a period."""

    trait: Trait


@frozen(kw_only=True)
class Moved(Condition):
    """It has moved in this Round."""


@frozen(kw_only=True)
class Carrying(Condition):
    """It carries a prop."""


@frozen(kw_only=True)
class Fallen(Condition):
    """One of its Posse has been Nixed."""


@frozen(kw_only=True)
class InCover(Condition):
    """It has Cover from the other of self and target."""


@frozen(kw_only=True)
class Distance(Condition):
    """Self and target are from `at_least` to `at_most` apart."""

    at_least: Range = 0
    at_most: Range = 99


@frozen(kw_only=True)
class Stands(Condition):
    """It stands on this terrain, in this zone, and this high or higher, as far as each is given."""

    on: TerrainId | None = None
    zone: Zone | None = None
    height: Amount = 0


@frozen(kw_only=True)
class Special(Condition):
    """Its Special value is at least this."""

    at_least: Amount = 1


@frozen(kw_only=True)
class Round(Condition):
    """The Round is from `first` to `last`, counting from `first` in steps of `every`."""

    first: Range = 1
    last: Range = 99
    every: Annotated[int, Between(1, 12)] = 1


@frozen(kw_only=True)
class Near(Condition):
    """At least so many of a side are within range, and each passes the tests in `that`."""

    side: Crowd = "enemy"
    within: Range = 99
    that: tuple[Condition, ...] = ()
    at_least: Amount = 1


@frozen(kw_only=True)
class Sees(Near):
    """As `near`, counting only those in line of sight."""
