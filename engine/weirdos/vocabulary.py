"""The words that weapons, equipment, powers and traits are written in."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.kernel.schema import Between, Called, Guesses, Id, Name, Shift, Tagged
from engine.skirmish import definitions as shared

STICK = 5
HALF_STICK = 2

Stat = Literal[
    "firepower",
    "prowess",
    "defence",
    "will",
    "initiative",
    "firepower_total",
    "prowess_total",
    "defence_total",
    "will_total",
    "firepower_reroll",
    "prowess_reroll",
    "defence_reroll",
    "will_reroll",
    "under_fire",
    "under_attack",
    "speed",
    "slots",
    "power_actions",
]
"""What a boost changes.

- `firepower`, `prowess`, `defence`, `will`, `initiative`: the die type, in steps.
- `firepower_total` and the like: what is added to the two dice.
- `firepower_reroll` and the like: the highest face that is thrown again. These do not add up.
- `under_fire`, `under_attack`: what is added to the table roll of whoever it hits.
- `speed`: its Move actions, which stay between 1 and 3.
- `slots`: how much equipment it can carry.
- `power_actions`: the actions that a power takes, which are at least 1.
"""

Circumstance = Literal["far", "unarmed", "psychic", "resisting"]
"""When a boost holds.

- `far`: attacker and target are more than a stick apart.
- `unarmed`: the figure has that grant.
- `psychic`: the Will roll is to use a power, or to withstand one.
- `resisting`: the Will roll is not for an action of its own.
"""

Grant = Literal["leaps", "stealth", "unarmed", "leaders_will", "dread", "undying"]
"""What a figure can do, or is.

- `leaps`: its Move actions pass over terrain and figures.
- `stealth`: in or next to terrain, it is unseen by enemies more than a stick away.
- `unarmed`: it has nothing to fight with, which boosts can test.
- `leaders_will`: it rolls its leader's Will dice, if they are better.
- `dread`: an enemy who is not a leader must beat its Will to Move into contact.
- `undying`: a second stagger does not put it out of action.
"""

Aim = Literal["self", "friend", "enemy", "anyone", "all_enemies", "cell", "free_cell", "obstacle"]
"""What a use is aimed at.

- `self`: its user.
- `friend`, `enemy`: one other figure. `anyone`: one figure, which may be the user.
- `all_enemies`: each enemy in range.
- `cell`: any cell that is not blocking. `free_cell`: one that a figure could be put in.
- `obstacle`: a cell with an obstacle in it.
"""

FIGURE_AIMS = ("self", "friend", "enemy", "anyone", "all_enemies")
CELL_AIMS = ("cell", "free_cell", "obstacle")


@frozen(kw_only=True)
class Boost(shared.Boost):
    """A change to one number."""

    stat: Annotated[Stat, Called("stat")]
    """What changes."""
    if_: tuple[Annotated[Circumstance, Called("circumstance")], ...] = ()
    """Circumstances that must all hold."""
    unless: tuple[Annotated[Circumstance, Called("circumstance")], ...] = ()
    """Circumstances of which none may hold."""


Boosts = Annotated[tuple[Boost, ...], Between(0, 12)]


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


@frozen(kw_only=True)
class Use:
    """One thing that an entry can do. A power's takes a Power action, and any other's Use Item."""

    name: Name | None = None
    """What the command is called, if not by the entry's name."""
    when: Literal["action", "initiative"] = "action"
    """Whether it is an action, or is offered free before each Initiative roll."""
    aim: Annotated[Aim, Called("aim")]
    """What it is aimed at."""
    range: Annotated[int, Between(1, 48)] | None = None
    """How many cells away that can be. A stick is 5, and 1 means touching."""
    sight: bool = True
    """Whether it needs a line of sight."""
    only_hurt: bool = False
    """Whether its target must be down or staggered."""
    in_contact: bool = False
    """Whether an item can be used while touching an enemy. A power always can."""
    roll: Literal["none", "unopposed", "opposed"] = "none"
    """The Will roll that it needs. An opposed one backfires if the target doubles it."""
    once_per: Literal["game", "round"] | None = None
    """Once a game for each figure that has it, or once a round for the whole warband."""
    effects: Annotated[tuple[Effect, ...], Between(1, 4)]
    """What happens, in order."""

    def does(self, kind: type[Effect]) -> bool:
        return any(isinstance(each, kind) for each in self.effects)


@frozen(kw_only=True)
class Discount:
    """A cut in price, which stops at 0."""

    tag: Id
    """What is cheaper: entries with this among their `tags`, or `speed`, or any `ranged_weapon`."""
    by: Annotated[int, Between(1, 25)]
    """The points that come off."""
