"""The words that a mission is written in: what scores points, and where."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.kernel.marks import Between, Name, Tagged

Round = Annotated[int, Between(1, 99)]


@frozen(kw_only=True)
class Spot:
    """A place on a board of any size. It is repeated for each side, so that none is nearer."""

    out: Annotated[int, Between(0, 100)] = 0
    """How far it is from the centre to the edge, in percent. At 0 there is only one."""
    turn: Annotated[int, Between(-50, 50)] = 0
    """How far round it is from its side to the next, in percent. At 50 it is midway."""


@frozen(kw_only=True)
class Goal(Tagged):
    """A way to score points in a mission."""

    tag_key: ClassVar[str] = "to"
    variants: ClassVar[dict[str, Any]] = {}

    points: Annotated[int, Between(1, 20)] = 1
    """What it scores each time."""


@frozen(kw_only=True)
class SiteGoal(Goal):
    """A goal with sites. A side holds one if it has more tokens in it than any other side."""

    variants: ClassVar[dict[str, Any]] = Goal.variants
    owned: ClassVar[bool] = False
    """Whether each site belongs to a side, and scores only for the others."""

    name: Name
    """What one of its sites is called."""
    glyph: Annotated[str, Between(2, 2)] = "◊◊"
    """The two characters that a site is drawn with."""
    at: Annotated[tuple[Spot, ...], Between(1, 6)]
    """Where its sites are. `[{ out = 0 }]` is the centre."""
    radius: Annotated[int, Between(0, 6)] = 1
    """How many tiles a site reaches from its middle."""
    from_round: Round = 1
    """The first round at whose end it counts."""


@frozen(kw_only=True)
class Hold(SiteGoal):
    """A site scores at the end of every round, for the side that has most tokens in it."""


@frozen(kw_only=True)
class Raze(SiteGoal):
    """Each side has its own sites. A rival with most tokens in one at a round's end destroys it."""

    owned = True


@frozen(kw_only=True)
class Fetch(SiteGoal):
    """A site is a load, which scores when its carrier ends a round in its own deployment zone.

    The side with most tokens round it at a round's end picks it up. A unit carries only one, and
    drops it if it is destroyed.
    """

    speed: Annotated[int, Between(1, 10)] = 3
    """The most Speed that its carrier has."""


@frozen(kw_only=True)
class Escape(SiteGoal):
    """Each side has its own sites. A unit that ends a round in a rival's leaves the board.

    It scores for each of its tokens. One that is locked in melee stays.
    """

    owned = True


@frozen(kw_only=True)
class Destroy(Goal):
    """Destroying an enemy unit scores at once. If its own side does it, every rival scores."""

    who: Literal["any", "leader"] = "any"
    """Which units count. A side's `leader` is its dearest unit, or the first of those."""
    per_token: bool = False
    """Whether it scores for each of the unit's tokens, and not just once."""
