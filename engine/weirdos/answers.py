"""What a side can say in a weirdos battle."""

from typing import Any, ClassVar

from attrs import frozen

from engine.board.cells import Cell
from engine.kernel.decisions import Answer
from engine.kernel.events import Count
from engine.kernel.marks import Id
from engine.skirmish.decisions import SkirmishAnswer
from engine.skirmish.state import NOWHERE, FigureId
from engine.weirdos.state import Edge


class WeirdosAnswer(Answer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(SkirmishAnswer.variants)


@frozen
class PlaceToken(WeirdosAnswer):
    """Before the battle, put down loot or an objective."""

    at: Cell = NOWHERE


@frozen
class TakeEdge(WeirdosAnswer):
    """Choose the edge to deploy on."""

    edge: Edge


@frozen
class Start(WeirdosAnswer):
    """With the initiative, say whether to activate first."""

    first: bool


@frozen
class Move(WeirdosAnswer):
    """Take a Move action."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class MoveAndDrop(WeirdosAnswer):
    """Move, and lie down at the end."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Escape(WeirdosAnswer):
    """Move off the nearest edge with loot."""

    figure: FigureId


@frozen
class Disengage(WeirdosAnswer):
    """Try to get out of contact, to a cell."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Aim(WeirdosAnswer):
    """Take an Aim action, for its next shot."""

    figure: FigureId


@frozen
class Shoot(WeirdosAnswer):
    """Fire its ranged weapon."""

    figure: FigureId
    target: FigureId = ""


@frozen
class Fight(WeirdosAnswer):
    """Attack a figure that it is in contact with."""

    figure: FigureId
    target: FigureId = ""


@frozen
class Recover(WeirdosAnswer):
    """Roll to stop being staggered."""

    figure: FigureId


@frozen
class Stand(WeirdosAnswer):
    """Get up from the ground."""

    figure: FigureId


@frozen
class Lift(WeirdosAnswer):
    """Pick up loot."""

    figure: FigureId


@frozen
class Invoke(WeirdosAnswer):
    """Use a power, an item or a trait. `way` counts through the entry's uses."""

    figure: FigureId
    ability: Id
    way: Count = 0
    target: FigureId = ""
    at: Cell = NOWHERE


@frozen
class Hustle(WeirdosAnswer):
    """Spend a Command Point to move further."""

    figure: FigureId


@frozen
class Hold(WeirdosAnswer):
    """End its activation, or let it go by."""

    figure: FigureId


@frozen
class Send(WeirdosAnswer):
    """Say where something goes that is not taking a Move action."""

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Overwatch(WeirdosAnswer):
    """Have a figure shoot when the mover gets to a cell."""

    figure: FigureId
    at: Cell


@frozen
class Raise(WeirdosAnswer):
    """Say who is revived."""

    figure: FigureId
