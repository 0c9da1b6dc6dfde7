"""The conditions that abilities and Orders can test, written `{ test = "..." }`."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.kernel.schema import Amount, Between, Tagged

Who = Literal["self", "target"]
Crowd = Literal["pioneer", "hostile", "prop", "friend", "enemy", "kin", "anyone"]
"""Figures picked out by side. Kin share a sheet with the subject, who is never counted."""
HostileType = Literal["humanoid", "automon", "beast", "monstrosity"]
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
    """It has a Wound."""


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
    """It belongs to this side, and is of this Hostile type if one is given."""

    side: Crowd = "anyone"
    type: HostileType | None = None


@frozen(kw_only=True)
class Special(Condition):
    """Its Special value is at least this."""

    at_least: Amount = 1


@frozen(kw_only=True)
class Round(Condition):
    """The Round is from `first` to `last`."""

    first: Range = 1
    last: Range = 99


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
