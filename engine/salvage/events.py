"""What happens in a salvage battle. `reducer` says how each changes it."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Cell
from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.events import Count, Event, Number
from engine.kernel.marks import Between, Id
from engine.salvage.definitions.words import Credits, LootKind
from engine.salvage.state import Home, Phase
from engine.skirmish import events as shared
from engine.skirmish.state import NOWHERE, FigureId

Cells = Annotated[tuple[Cell, ...], Between(0, 700)]
Ailment = Literal["stun", "poison", "wound"]
Spending = Literal["move", "action", "either", "power", "free_power", "power_move", "everything"]
Priority = Literal[
    "fight",
    "clear_jam",
    "shoot",
    "close",
    "close_on_gunfire",
    "follow_pack",
    "open_door",
    "target_point",
    "wander",
    "unaggressive",
]


class SalvageEvent(Event):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(shared.SkirmishEvent.variants)


@frozen
class HomesChosen(SalvageEvent):
    """`order` is that of deployment, and `homes` are by seat."""

    order: tuple[Seat, ...]
    homes: tuple[Home, ...]


@frozen
class InitiativeSet(SalvageEvent):
    """`faces` are by seat."""

    order: tuple[Seat, ...]
    faces: tuple[Count, ...]


@frozen
class PhaseBegun(SalvageEvent):
    phase: Phase


@frozen
class PartBegun(SalvageEvent):
    """A crew's part of a phase. `followers` may activate with its officer."""

    seat: Seat
    followers: tuple[FigureId, ...] = ()


@frozen
class Passed(SalvageEvent):
    """A crew finished its part of a phase."""

    seat: Seat


@frozen
class Grouped(SalvageEvent):
    """A group activation was declared, or went on to its second actions."""

    stage: Literal["moving", "acting"]


@frozen
class Rallied(SalvageEvent):
    figure: FigureId


@frozen
class Activated(SalvageEvent):
    figure: FigureId
    actions: Count


@frozen
class ActionsChanged(SalvageEvent):
    figure: FigureId
    actions: Count


@frozen
class Spent(SalvageEvent):
    """`odd` is whether a move leaves the next diagonal step to count double."""

    figure: FigureId
    on: Spending
    odd: bool = False


@frozen
class Finished(SalvageEvent):
    """A figure has no more to do in this turn."""

    figure: FigureId


@frozen
class Decided(SalvageEvent):
    """Which of a creature's priorities chose its action."""

    figure: FigureId
    priority: Priority
    target: FigureId = ""


@frozen
class Engaged(SalvageEvent):
    """A figure reached a target, and may have `startled` it out of being stunned."""

    figure: FigureId
    target: FigureId
    startled: bool = False


@frozen
class Parted(SalvageEvent):
    """One pushed the other back, or stepped back from it."""

    figure: FigureId
    target: FigureId


@frozen
class Surprised(SalvageEvent):
    """A figure is about to shoot at a target for moving."""

    figure: FigureId
    target: FigureId


@frozen
class Tested(SalvageEvent):
    """How a roll against a Target Number came out, after any rerolls."""

    figure: FigureId
    purpose: Id
    passed: bool


@frozen
class Struck(SalvageEvent):
    """A shot or a blow landed. A hazard has no `figure`."""

    figure: FigureId
    target: FigureId
    score: Number
    armour: Number
    critical: bool = False


@frozen
class Missed(SalvageEvent):
    figure: FigureId
    target: FigureId


@frozen
class Lobbed(SalvageEvent):
    figure: FigureId
    weapon: Id
    at: Cell
    smoke: bool = False


@frozen
class Burst(SalvageEvent):
    """A grenade or a flame covered these cells. A dud covers none."""

    figure: FigureId
    using: Id
    cells: Cells


@frozen
class Bribed(SalvageEvent):
    """A figure was paid to miss."""

    figure: FigureId
    by: FigureId


@frozen
class Rerolled(SalvageEvent):
    """With a fortune token, or else with one of its crew's `balancing` rerolls."""

    figure: FigureId
    balancing: bool = False


@frozen
class Hurt(SalvageEvent):
    figure: FigureId
    amount: Count
    cause: Id
    by: FigureId = ""


@frozen
class Healed(SalvageEvent):
    figure: FigureId
    amount: Count
    using: str = ""


@frozen
class Absorbed(SalvageEvent):
    """`using` is a condition or some gear."""

    figure: FigureId
    using: Id
    amount: Count


@frozen
class Afflicted(SalvageEvent):
    figure: FigureId
    ailment: Ailment


@frozen
class Recovered(SalvageEvent):
    figure: FigureId
    ailment: Ailment


@frozen
class Bestowed(SalvageEvent):
    figure: FigureId
    condition: Id
    source: str = ""
    by: FigureId = ""
    strength: Count = 0


@frozen
class Lapsed(SalvageEvent):
    figure: FigureId
    condition: Id


@frozen
class Jammed(SalvageEvent):
    figure: FigureId
    weapon: Id


@frozen
class Cleared(SalvageEvent):
    figure: FigureId
    weapon: Id


@frozen
class GearUsed(SalvageEvent):
    figure: FigureId
    gear: Id
    target: FigureId = ""


@frozen
class GearLost(SalvageEvent):
    """For this game, unless it is `for_good`."""

    figure: FigureId
    gear: Id
    for_good: bool = False


@frozen
class PowerTried(SalvageEvent):
    figure: FigureId
    power: Id
    target: FigureId = ""
    at: Cell = NOWHERE


@frozen
class PowerSettled(SalvageEvent):
    """`power_move` is whether the figure may now make one."""

    figure: FigureId
    power: Id
    worked: bool
    power_move: bool = False


@frozen
class Arrived(SalvageEvent):
    """A creature came onto the board: summoned by a `master`, or placed by a player, or neither."""

    most = 200

    figure: FigureId
    creature: Id
    at: Cell
    master: FigureId = ""
    placed_by: Seat = NOBODY
    damage: Count = 0


@frozen
class Turned(SalvageEvent):
    """A figure changed sides."""

    figure: FigureId
    seat: Seat
    for_good: bool = False


@frozen
class Gripped(SalvageEvent):
    """A figure was possessed by a `rider`, or with none was set free."""

    figure: FigureId
    rider: FigureId = ""


@frozen
class Picked(SalvageEvent):
    """A player aimed a scenario's event at a figure."""

    seat: Seat
    figure: FigureId


@frozen
class LootPlaced(SalvageEvent):
    most = 40

    loot: LootKind
    at: Cell
    by: Seat = NOBODY
    hidden: bool = False


@frozen
class LootFound(SalvageEvent):
    """A hidden token came to light. Physical loot is then unlocked."""

    token: Count
    loot: LootKind
    at: Cell


@frozen
class Unlocked(SalvageEvent):
    figure: FigureId
    token: Count


@frozen
class Tampered(SalvageEvent):
    token: Count
    lock: Count
    weightless: bool = False


@frozen
class PickedUp(SalvageEvent):
    figure: FigureId
    token: Count


@frozen
class LootMoved(SalvageEvent):
    """It was dropped by a `figure`, or shifted where it lay."""

    token: Count
    at: Cell
    figure: FigureId = ""


@frozen
class Secured(SalvageEvent):
    seat: Seat
    token: Count


@frozen
class Earned(SalvageEvent):
    """`deed` is `unlock`, `power`, `rival`, `creature`, `bounty`, or a scenario's reward."""

    most = 5000

    seat: Seat
    deed: Id
    experience: Count = 0
    credits: Credits = 0


@frozen
class VeilRaised(SalvageEvent):
    name: Id
    cells: Cells
    solid: bool = False
    clears: Count = 0
    from_turn: Count = 0
    power: str = ""


@frozen
class VeilLifted(SalvageEvent):
    """`number` is its place among those that stand."""

    number: Count
    name: Id


@frozen
class Reshaped(SalvageEvent):
    most = 2000

    cells: Cells
    terrain: Id


@frozen
class Consulted(SalvageEvent):
    """A roll on a table gave a row, counted from 0."""

    table: Id
    row: Count


@frozen
class Worked(SalvageEvent):
    """A figure set about one of the scenario's levers."""

    figure: FigureId
    lever: Id


@frozen
class Flagged(SalvageEvent):
    name: Id


@frozen
class TimerSet(SalvageEvent):
    """It runs out at the end of a `turn`, or with none it has."""

    name: Id
    turn: Count | None = None


@frozen
class LightsChanged(SalvageEvent):
    sight: Count | None = None


@frozen
class UnlockAnswered(SalvageEvent):
    """The scenario has done whatever it does when loot is unlocked."""
