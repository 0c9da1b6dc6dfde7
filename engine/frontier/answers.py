"""Everything that a player can say in a frontier battle.

`moxie` is how many dice of the check to set to 1 before it is rolled.
"""

from typing import Any, ClassVar

from attrs import evolve, frozen

from engine.board.cells import Cell
from engine.frontier.state import FigureId
from engine.kernel.decisions import Answer


class BattleAnswer(Answer):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}


@frozen
class Move(BattleAnswer):
    """Make one Move, to a cell."""

    figure: FigureId
    at: Cell


@frozen
class Leave(BattleAnswer):
    """Move to an edge cell and one step more, off the board."""

    figure: FigureId
    at: Cell


@frozen
class Attack(BattleAnswer):
    """Shoot or fight. `second` is the other target of a weapon that can split its dice."""

    figure: FigureId
    weapon: str
    target: FigureId
    moxie: int = 0
    second: FigureId = ""


@frozen
class Charge(BattleAnswer):
    """Run straight at a target, and strike it."""

    figure: FigureId
    weapon: str
    target: FigureId
    moxie: int = 0


@frozen
class Lob(BattleAnswer):
    """Throw a grenade at a cell."""

    figure: FigureId
    weapon: str
    at: Cell
    moxie: int = 0


@frozen
class Interact(BattleAnswer):
    """Use an ability or an item, or that of a prop beside it.

    One that is aimed at a cell has that as `at`, and an empty `target`.
    """

    figure: FigureId
    ability: str
    target: FigureId
    moxie: int = 0
    at: Cell | None = None


@frozen
class Reload(BattleAnswer):
    """Load a weapon that is empty."""

    figure: FigureId
    weapon: str


@frozen
class Focus(BattleAnswer):
    """End its Stun."""

    figure: FigureId


@frozen
class Rally(BattleAnswer):
    """Pay 1 Moxie to heal 1 Wound."""

    figure: FigureId


@frozen
class Overwatch(BattleAnswer):
    """Gain a token, to act while a Hostile activates."""

    figure: FigureId


@frozen
class Withdraw(BattleAnswer):
    """Try to get out of a Brawl, to a cell."""

    figure: FigureId
    at: Cell
    moxie: int = 0


Action = (
    Move | Leave | Attack | Charge | Lob | Interact | Reload | Focus | Rally | Overwatch | Withdraw
)
Checked = Attack | Charge | Lob | Interact | Withdraw
"""The actions that roll a check, and so can take Moxie."""


def with_moxie(action: Action, moxie: int) -> Action:
    """The action with Moxie declared, if it is a kind that rolls a check."""
    if moxie and isinstance(action, Checked):
        return evolve(action, moxie=moxie)
    return action


@frozen
class EndActivation(BattleAnswer):
    """Take no more actions with this Pioneer."""

    figure: FigureId


@frozen
class Pass(BattleAnswer):
    """Do no more in this phase or turn, or decline what is offered."""


@frozen
class LetGo(BattleAnswer):
    """Hold Overwatch against this Hostile for the rest of the Round."""


@frozen
class Deploy(BattleAnswer):
    """Put a Pioneer somewhere else in the Camp."""

    figure: FigureId
    at: Cell


@frozen
class Dare(BattleAnswer):
    """Try for an Audacious Action."""

    figure: FigureId
    moxie: int = 0


@frozen
class Mend(BattleAnswer):
    """Spend 1 FRAK between Stages to heal a Wound."""

    figure: FigureId


@frozen
class Spend(BattleAnswer):
    """Spend FRAK to reroll a Hostile's dice, Moxie to set one's own, or neither."""

    frak: bool = False
    moxie: int = 0


@frozen
class Accept(BattleAnswer):
    """Use the ability that is offered."""


@frozen
class UseNext(BattleAnswer):
    """Pick which of a Posse's Start or End of Round abilities has its moment now."""

    figure: FigureId
    ability: str


@frozen
class GoFirst(BattleAnswer):
    """Settle a tie for initiative."""

    side: str
