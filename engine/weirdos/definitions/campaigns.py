"""The content of a campaign. The book has none, so all of it is ours."""

from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between
from engine.skirmish.campaign import state as shared
from engine.weirdos.definitions.kit import Ability

Fate = Literal["dead", "scarred", "recovered", "changed"]
"""What becomes of a figure that was out of action.

- `dead`: it is struck off. A leader, or one of a warband's last four, is `scarred` instead.
- `scarred`: it takes a scar.
- `recovered`: it is as it was.
- `changed`: it takes a knack.
"""

Points = Annotated[int, Between(0, 99)]


@frozen(kw_only=True)
class Quirk(Ability):
    """What a campaign leaves a figure with. It costs no points, and fills no slot."""

    scar: bool = False
    """Whether it is a scar. If not, it is a knack."""


@frozen(kw_only=True)
class Circuit(shared.Circuit):
    """A campaign: how long it is, and what its games pay and cost."""

    fates: Annotated[tuple[Fate, ...], Between(2, 20)]
    """What each face of the recovery die gives, from 1 up."""
    most_quirks: Annotated[int, Between(0, 8)] = 3
    """How many knacks and scars a figure can have, in all."""
    pay: Points = 0
    """The points that each side is given after a game."""
    backing: Points = 0
    """What is added to that for a side that did not win."""
    surgery: Points = 3
    """What it costs to be rid of a scar."""
