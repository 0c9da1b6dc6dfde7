"""What a use does, written `{ do = "..." }`."""

from typing import Any, ClassVar, Literal

from attrs import frozen

from engine.kernel.marks import Shift, Tagged
from engine.kernel.spelling import Guesses
from engine.weirdos.definitions.words import CELL_AIMS, FIGURE_AIMS, Boosts


@frozen(kw_only=True)
class Effect(Tagged):
    """Something that a use does to whatever it is aimed at."""

    guesses = Guesses(ready="heal cure", shove="push pull move", finish="kill", afflict="damage")

    tag_key = "do"
    variants: ClassVar[dict[str, Any]] = {}

    aims: ClassVar[tuple[str, ...]] = FIGURE_AIMS
    """The aims that it makes sense with."""


@frozen(kw_only=True)
class Ready(Effect):
    """It is no longer down or staggered."""


@frozen(kw_only=True)
class Rally(Effect):
    """It has a free Recover if it is staggered, or else a free Stand."""

    by: Shift = 0
    """Steps of die type for the Recover."""


@frozen(kw_only=True)
class Inspire(Effect):
    """The user's whole warband is made ready, and is no longer broken."""

    initiative: Shift = 0
    """Steps of die type for its next Initiative roll."""


@frozen(kw_only=True)
class Finish(Effect):
    """It is out of action."""


@frozen(kw_only=True)
class Afflict(Effect):
    """It rolls on the Under Fire table."""

    by: Shift = 0
    """What is added to the roll."""


@frozen(kw_only=True)
class Repel(Effect):
    """It moves as far from the user as a stick allows."""


@frozen(kw_only=True)
class Control(Effect):
    """It takes one Move, Shoot or Fight action, as one of the user's warband."""


@frozen(kw_only=True)
class Shove(Effect):
    """The user moves it up to a stick, in a straight line."""

    aims = (*FIGURE_AIMS, "obstacle")


@frozen(kw_only=True)
class Mark(Effect):
    """It has boosts for the rest of the round, in place of any others from the same entry."""

    boosts: Boosts
    """What changes."""


@frozen(kw_only=True)
class Teleport(Effect):
    """The user is put in the cell."""

    aims = ("free_cell",)


@frozen(kw_only=True)
class Revive(Effect):
    """One of the user's warband who is out of action is put in the cell. None comes back twice."""

    aims = ("free_cell",)

    boosts: Boosts = ()
    """What it has from then on."""


@frozen(kw_only=True)
class Blast(Effect):
    """Everyone within half a stick of the cell is attacked, as by a shot."""

    aims = CELL_AIMS

    firepower: Literal["2d4", "2d6", "2d8", "2d10", "2d12"]
    """The dice of the attack."""
    under_fire: Shift = 0
    """What is added to the table rolls."""
