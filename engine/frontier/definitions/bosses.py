"""The effects that bosses are made of: changing, summoning, rising, marking and speaking."""

from collections.abc import Iterable
from typing import Annotated, Literal

from attrs import frozen

from engine.frontier.definitions.conditions import Who
from engine.frontier.definitions.effects import Effect
from engine.frontier.definitions.ids import HostileId, WeaponId
from engine.frontier.definitions.needs import (
    ANY,
    Needs,
    Sort,
)
from engine.kernel.marks import Between

SPEECH_NAMES = ("self", "target")
"""What a line of speech may have in braces."""

Shape = Literal["disc", "ring", "line", "cone", "row", "column"]
"""The cells that a `mark` covers.

disc: All within `size` of the figure.
ring: The outer two cells of that disc, so that its middle is safe.
line: A line `size` long, from the marker through the figure.
cone: A wedge of 60 degrees and `size` long, from the marker through the figure.
row: The figure's whole row.
column: The figure's whole column.
"""


@frozen(kw_only=True)
class Become(Effect):
    """Turn a Hostile into another sheet, with that sheet's name, size, Orders and full Health.

    It keeps its id and its place, and never returns from the Hideout. Nothing happens if the
    sheet is a lone one that is on the board already.
    """

    needs = Needs(Sort.HOSTILE, on_board=True, remakes=True)

    hostile: HostileId
    """The sheet that it takes."""


@frozen(kw_only=True)
class Summon(Effect):
    """Put a Hostile of any sheet beside it, whose Group joins the initiative at once.

    It is gone when Nixed. A sheet can have 4 for each player at once, or 1 if it is lone, and a
    Stage can have 8 Groups. Where Orders come first, one that comes after they are shown is dazed.
    """

    needs = Needs()

    hostile: HostileId
    """Who comes."""


@frozen(kw_only=True)
class Rise(Effect):
    """In a `nixed` ability, get up again at once, and only once. That Nix counts for nothing.

    The ability's other effects follow. Nobody rises from a void.
    """

    needs = Needs(remakes=True)

    health: Annotated[int, Between(1, 30)] = 1
    """The Health that it rises with, up to its full Health."""
    flees: bool = False
    """Whether it then leaves the battle, once the other effects are done."""


@frozen(kw_only=True)
class Mark(Effect):
    """Mark cells for an attack that lands as the next Round ends, unless the marker is Nixed.

    Every die is a Hit on everyone there but the marker. Cover is no help. A figure can have 6
    marks at once.
    """

    needs = Needs(on_board=True)

    who: Who = "target"
    """Whom it is aimed at."""
    weapon: WeaponId
    """Whose name, dice and damage it has."""
    shape: Shape = "disc"
    """What it covers."""
    size: Annotated[int, Between(1, 24)] = 2
    """The radius of a disc or a ring, or the length of a line or a cone."""


@frozen(kw_only=True)
class Say(Effect):
    """Have it speak a line, a different one each time. `{self}` and `{target}` become names."""

    needs = Needs(ANY)

    lines: Annotated[tuple[Annotated[str, Between(1, 200)], ...], Between(1, 24)]
    """What it may say."""


def rise_among(effects: Iterable[Effect]) -> Rise | None:
    return next((effect for effect in effects if isinstance(effect, Rise)), None)
