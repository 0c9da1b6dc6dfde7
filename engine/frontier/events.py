"""Everything that can happen in a frontier battle."""

from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.board import Layout
from engine.board.cells import LARGEST_SIDE, Cell
from engine.frontier.state import (
    ActivationKind,
    Boon,
    Deferred,
    Earned,
    FigureId,
    Grenade,
    Outcome,
    Phase,
    Sheet,
)
from engine.kernel.decisions import Seat
from engine.kernel.events import Count, Event, Modifier, Number
from engine.kernel.marks import Between

_Cells = Annotated[tuple[Cell, ...], Between(0, LARGEST_SIDE**2)]


class BattleEvent(Event):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}


# The course of the battle


@frozen
class Mustered(BattleEvent):
    """A figure joined the battle, off the board for now."""

    most = 5_000

    sheet: Sheet


@frozen
class StageBegun(BattleEvent):
    """A new map was laid. Everyone left the board, and the Hostiles were made whole."""

    reveals = True
    most = 1_000

    number: Count
    layout: Layout


@frozen
class Deployed(BattleEvent):
    figure: FigureId
    at: Cell


@frozen
class PhaseBegun(BattleEvent):
    phase: Phase


@frozen
class RoundBegun(BattleEvent):
    number: Count


@frozen
class RoundEnded(BattleEvent):
    pass


@frozen
class InitiativeTaken(BattleEvent):
    side: str
    face: Number


@frozen
class TurnBegun(BattleEvent):
    side: str


@frozen
class TurnEnded(BattleEvent):
    pass


@frozen
class Passed(BattleEvent):
    """A seat is done with this phase or turn."""

    seat: Seat


@frozen
class ArrivalMarked(BattleEvent):
    """A Hostile will come from the Hideout to this cell as the next Round starts."""

    figure: FigureId
    at: Cell


@frozen
class ArrivalBlocked(BattleEvent):
    """A marked Hostile stays in the Hideout. `by` is empty if the ground itself has changed."""

    figure: FigureId
    by: FigureId = ""


@frozen
class BonusEarned(BattleEvent):
    most = 100

    bonus: Earned


@frozen
class StageWon(BattleEvent):
    pass


@frozen
class AdventureFailed(BattleEvent):
    """A rule of the Adventure has doomed it. It ends with the Round."""

    reason: str


@frozen
class BattleEnded(BattleEvent):
    outcome: Outcome


# Acting


@frozen
class Dared(BattleEvent):
    """A Pioneer tried for an Audacious Action."""

    figure: FigureId


@frozen
class ActivationBegun(BattleEvent):
    figure: FigureId
    purpose: ActivationKind
    actions: Number
    free_move: bool = False


@frozen
class ActionTaken(BattleEvent):
    """The active Pioneer paid for an action, with its free Move or with Action Points."""

    figure: FigureId
    action: str
    cost: Number = 0
    free_move: bool = False


@frozen
class ActivationEnded(BattleEvent):
    figure: FigureId


@frozen
class HostileActivated(BattleEvent):
    figure: FigureId
    order: str


@frozen
class Reacted(BattleEvent):
    figure: FigureId
    reaction: Literal["engaged", "provoked"]
    to: FigureId


@frozen
class OrderChanged(BattleEvent):
    """An ability, `rule`, made a Hostile follow a Reaction in place of its Order, or nothing."""

    figure: FigureId
    rule: str
    instead: str = ""


@frozen
class TriggerDeferred(BattleEvent):
    trigger: Deferred


@frozen
class TriggerResumed(BattleEvent):
    """The deferred trigger that has waited longest came up."""


@frozen
class OrderFollowed(BattleEvent):
    """A Hostile found the condition of an instruction true. They are counted from 0."""

    figure: FigureId
    order: str
    instruction: Count


@frozen
class AbilityUsed(BattleEvent):
    """`figure` is empty for a rule of the Adventure or the Setting."""

    ability: str
    figure: FigureId = ""
    target: FigureId = ""
    at: Cell | None = None


@frozen
class ItemUsed(BattleEvent):
    figure: FigureId
    item: str


@frozen
class ShotSpent(BattleEvent):
    """A weapon that needs reloading was fired."""

    figure: FigureId
    weapon: str


@frozen
class Reloaded(BattleEvent):
    figure: FigureId
    weapon: str


@frozen
class OverwatchSet(BattleEvent):
    figure: FigureId


@frozen
class Interrupted(BattleEvent):
    """A Pioneer spent Overwatch tokens on a Hostile, or with none, let it go by."""

    figure: FigureId
    hostile: FigureId
    tokens: Number


# Moving


@frozen
class Moved(BattleEvent):
    figure: FigureId
    path: _Cells
    forced: bool = False


@frozen
class Collided(BattleEvent):
    """A push by `by` ended against a figure or a prop, or a wall if `met` is empty."""

    figure: FigureId
    met: FigureId = ""
    by: FigureId = ""


@frozen
class Swapped(BattleEvent):
    """Two figures changed places."""

    figure: FigureId
    target: FigureId


@frozen
class Stumbled(BattleEvent):
    """Rough ground cut a move short."""

    figure: FigureId


@frozen
class Exited(BattleEvent):
    figure: FigureId


@frozen
class Fled(BattleEvent):
    """A familiar lost its handler, or a lone Hostile got away."""

    figure: FigureId


# Fighting


@frozen
class Attacked(BattleEvent):
    """One roll of an attack began, at the odds that were shown for it."""

    attacker: FigureId
    target: FigureId
    weapon: str
    manner: Literal["ranged", "brawl", "charge", "blast", "stray"]
    hit: Fraction
    wound: Fraction
    nix: Fraction
    rules: tuple[str, ...] = ()
    faced_off: bool = False
    """Whether the two had a Clear line of sight to each other."""
    extra_dice: tuple[Modifier, ...] = ()
    """What changed the number of the weapon's dice."""
    shelter: str = ""
    """The id of the terrain that gave the target Cover."""
    extra_lethal: tuple[Modifier, ...] = ()
    """What changed the damage of each Hit."""
    cause: str = ""
    """The id of the ability that sent a stray shot at the target."""

    def dealt(self, nix: "Nixed") -> bool:
        """Whether a Nix that follows is of this attack's target, by its attacker."""
        return (self.attacker, self.target) == (nix.by, nix.figure)


@frozen
class Struck(BattleEvent):
    """What came of an attack roll. `soak` is what was taken off the damage."""

    target: FigureId
    hits: Number
    damage: Number
    soak: tuple[Modifier, ...] = ()


@frozen
class Launched(BattleEvent):
    """A grenade was aimed at a cell, or a missile at a figure."""

    figure: FigureId
    weapon: str
    at: Cell
    hit: Fraction
    target: FigureId = ""
    faced_off: bool = False
    """Whether the figure and a missile's target had a Clear line of sight to each other."""


@frozen
class GrenadeLanded(BattleEvent):
    most = 10_000

    grenade: Grenade


@frozen
class Exploded(BattleEvent):
    source: Grenade
    rules: tuple[str, ...] = ()
    """The ids of the abilities that changed the Blast."""


@frozen
class SpareUsed(BattleEvent):
    """A weapon was used without counting toward its Limit, thanks to the ability `rule`."""

    figure: FigureId
    weapon: str
    rule: str


@frozen
class MissileLost(BattleEvent):
    figure: FigureId


@frozen
class Wounded(BattleEvent):
    """`cause` is the id of a weapon, ability, terrain or rule."""

    figure: FigureId
    amount: Number
    cause: str
    by: FigureId = ""


@frozen
class Nixed(BattleEvent):
    figure: FigureId
    cause: str
    by: FigureId = ""


@frozen
class Healed(BattleEvent):
    figure: FigureId
    amount: Number


@frozen
class Stunned(BattleEvent):
    figure: FigureId


@frozen
class StunAvoided(BattleEvent):
    """An ability, `rule`, kept a Pioneer standing after a failed dare."""

    figure: FigureId
    rule: str


@frozen
class Recovered(BattleEvent):
    """It is no longer Stunned."""

    figure: FigureId


@frozen
class MoxieChanged(BattleEvent):
    figure: FigureId
    by: Number
    reason: str


@frozen
class FrakSpent(BattleEvent):
    seat: Seat
    on: Literal["reroll", "healing"]


@frozen
class SpecialChanged(BattleEvent):
    figure: FigureId
    by: Number


@frozen
class BoonGained(BattleEvent):
    most = 10_000

    figure: FigureId
    boon: Boon


@frozen
class StatusChanged(BattleEvent):
    """A figure now has so many stacks of a status. With no `cause`, they faded."""

    figure: FigureId
    status: str
    stacks: Count
    cause: str = ""
    by: FigureId = ""


@frozen
class CounterChanged(BattleEvent):
    """A counter has a new value. `figure` is empty for one of the battle or the run."""

    counter: str
    value: Count
    cause: str
    figure: FigureId = ""


@frozen
class PropActivated(BattleEvent):
    figure: FigureId
    by: FigureId = ""


@frozen
class TerrainChanged(BattleEvent):
    most = 5_000

    cells: _Cells
    terrain: str


@frozen
class Removed(BattleEvent):
    """A prop has served its purpose, and is gone."""

    figure: FigureId


@frozen
class PickedUp(BattleEvent):
    figure: FigureId
    prop: FigureId


@frozen
class Dropped(BattleEvent):
    figure: FigureId
    prop: FigureId
    at: Cell


@frozen
class FrakChanged(BattleEvent):
    seat: Seat
    by: Number


# Bosses


@frozen
class Became(BattleEvent):
    """A Hostile took another sheet. `at` is where it stands, now that its size may differ."""

    most = 5_000

    figure: FigureId
    sheet: Sheet
    at: Cell


@frozen
class BossPhaseBegun(BattleEvent):
    """A lone Hostile entered its next phase."""

    figure: FigureId


@frozen
class Rose(BattleEvent):
    """A figure lost its last Health, and got up instead of being Nixed."""

    figure: FigureId
    health: Count


@frozen
class Said(BattleEvent):
    """`line` is as its pack has it, with no name filled in."""

    most = 10_000

    figure: FigureId
    line: str
    target: FigureId = ""
