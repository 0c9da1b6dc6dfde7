"""What a crew can say."""

from typing import Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Cell
from engine.kernel.decisions import Answer
from engine.kernel.events import Count
from engine.skirmish.decisions import SkirmishAnswer
from engine.skirmish.state import NOWHERE, FigureId

Mode = Literal["", "split", "sustained", "hotshift", "overcharge"]


class SalvageAnswer(Answer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(SkirmishAnswer.variants)


@frozen
class Move(SalvageAnswer):
    """It takes as many move actions as it needs."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Run(SalvageAnswer):
    """Run For It."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Jump(SalvageAnswer):
    """Run straight and jump as far, or step off a drop."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class PowerMove(SalvageAnswer):
    """Make the short move that comes with trying a power."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Leave(SalvageAnswer):
    """Go off the board by the nearest way."""

    figure: FigureId


@frozen
class Shoot(SalvageAnswer):
    """A `mode` with two targets asks for the second next."""

    figure: FigureId
    weapon: str
    mode: Mode = ""
    target: FigureId = ""


@frozen
class ShootWall(SalvageAnswer):
    """Fire at a wall that a power made."""

    figure: FigureId
    weapon: str
    at: Cell = NOWHERE


@frozen
class Fight(SalvageAnswer):
    """With `rider`, the blow is for whatever has possessed the target."""

    figure: FigureId
    target: FigureId = ""
    rider: bool = False


@frozen
class Lob(SalvageAnswer):
    """Throw or launch a grenade at a cell."""

    figure: FigureId
    weapon: str
    smoke: bool = False
    at: Cell = NOWHERE


@frozen
class Spray(SalvageAnswer):
    """Fire a flame toward a cell."""

    figure: FigureId
    weapon: str
    at: Cell = NOWHERE


@frozen
class Clear(SalvageAnswer):
    """Clear a jam."""

    figure: FigureId
    weapon: str


@frozen
class Unlock(SalvageAnswer):
    """Try to open loot. `token` is its number."""

    figure: FigureId
    token: Count


@frozen
class PickUp(SalvageAnswer):
    """Take loot that is unlocked."""

    figure: FigureId
    token: Count


@frozen
class Drop(SalvageAnswer):
    """Put down the loot that it carries."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class UsePower(SalvageAnswer):
    """`option` is a condition, a kind of grenade, or the way that a wall runs."""

    figure: FigureId
    power: str
    option: str = ""
    target: FigureId = ""
    at: Cell = NOWHERE


@frozen
class UseGear(SalvageAnswer):
    """Use some gear. `use` counts through its uses."""

    figure: FigureId
    gear: str
    use: Count = 0
    option: str = ""
    target: FigureId = ""
    at: Cell = NOWHERE


@frozen
class Work(SalvageAnswer):
    """Work one of the scenario's levers."""

    figure: FigureId
    lever: str
    at: Cell = NOWHERE


@frozen
class Release(SalvageAnswer):
    """Give up control of a figure."""

    figure: FigureId
    target: FigureId = ""


@frozen
class Hold(SalvageAnswer):
    """End an activation; or, while a group moves, take part without moving."""

    figure: FigureId


@frozen
class Group(SalvageAnswer):
    """Declare a group activation."""


@frozen
class Point(SalvageAnswer):
    """The cell that a rule has asked for."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Pick(SalvageAnswer):
    """The figure that a rule has asked for."""

    figure: FigureId
    target: FigureId = ""


@frozen
class Option(SalvageAnswer):
    """One of a list: an edge, a way to end a fight, or the id of some gear, power or figure."""

    word: str


@frozen
class Exert(SalvageAnswer):
    """Give up so much Health to raise an activation roll."""

    health: Count


@frozen
class Device(SalvageAnswer):
    """Use up some gear on a roll. `tweak` says which of its tweaks, if it has any."""

    gear: str
    tweak: Count = 0
