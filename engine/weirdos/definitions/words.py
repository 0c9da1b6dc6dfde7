"""The words that weapons, equipment, powers and traits are written in."""

from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between, Called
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
    "under_fire",
    "under_attack",
    "speed",
    "slots",
    "power_actions",
]
"""What a boost changes.

- `firepower`, `prowess`, `defence`, `will`, `initiative`: the die type, in steps.
- `firepower_total` and the like: what is added to the two dice.
- `firepower_reroll`, `prowess_reroll`: the highest face that is thrown again. These do not add up.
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

Aim = Literal["friend", "enemy", "anyone", "all_enemies", "cell", "free_cell", "obstacle"]
"""What a use is aimed at.

- `friend`, `enemy`: one other figure. `anyone`: one figure, which may be the user.
- `all_enemies`: each enemy in range.
- `cell`: any cell that is not blocking. `free_cell`: one that a figure could be put in.
- `obstacle`: a cell with an obstacle in it.
"""

FIGURE_AIMS = ("friend", "enemy", "anyone", "all_enemies")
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
