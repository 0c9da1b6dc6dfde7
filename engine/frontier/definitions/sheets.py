"""Who takes the field: Deputies, Marshals, familiars, Hostiles and props."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import asdict, astuple, field, frozen

from engine.frontier.definitions.conditions import Condition, HostileType
from engine.frontier.definitions.effects import Effect, Priority
from engine.frontier.definitions.ids import (
    AbilityId,
    DeputyId,
    FamiliarId,
    GearId,
    PerkId,
    TerrainId,
    TrainingId,
    WeaponId,
)
from engine.frontier.definitions.kit import Coin, Entry, Face, Weapon
from engine.kernel.schema import Amount, Between, Colour, Id, Matches, Name, Prose, Shift

Rank = Literal["regular", "veteran", "elite"]
Category = Literal["borderlands", "wildlands", "grimlands", "forgottenlands"]


@frozen(kw_only=True)
class Gain:
    """Changes to a Profile."""

    moxie: Shift = 0
    special: Shift = 0
    speed: Shift = 0
    aim: Shift = 0
    fight: Shift = 0
    agility: Shift = 0
    grit: Shift = 0
    armor: Shift = 0
    shield: Shift = 0
    health: Shift = 0

    def plus(self, other: "Gain") -> "Gain":
        sums = ((name, by + getattr(other, name)) for name, by in asdict(self).items())
        return Gain(**{name: max(-12, min(by, 12)) for name, by in sums})


@frozen
class Profile:
    """A figure's numbers. The defaults are those of an ordinary Pioneer."""

    moxie: Annotated[int, Between(0, 6)] = 0
    special: Amount = 0
    speed: Amount = 4
    aim: Face = 6
    fight: Face = 6
    agility: Face = 6
    grit: Face = 6
    armor: Amount = 0
    shield: Amount = 0
    health: Annotated[int, Between(1, 30)] = 2

    def plus(self, gain: Gain) -> "Profile":
        sums = zip(astuple(self), astuple(gain), _LOWEST, _HIGHEST, strict=True)
        return Profile(*(min(max(value + by, low), high) for value, by, low, high in sums))


_LOWEST = (0, 0, 0, 1, 1, 1, 1, 0, 0, 1)
_HIGHEST = (6, 12, 12, 12, 12, 12, 12, 12, 12, 30)


@frozen(kw_only=True)
class Promotion:
    """What a rank adds to the one below it, and what that costs."""

    gain: Gain = Gain()
    abilities: tuple[AbilityId, ...] = ()
    cost: Coin = 0


@frozen(kw_only=True)
class Familiar(Entry):
    """A drone or beast that fights for a Pioneer, its handler, or an Adventure's ally.

    A `ward` takes no orders, does only what its abilities say, and stays in its Stage.
    """

    ward: bool = False
    size: Annotated[int, Between(1, 3)] = 1
    profile: Profile = Profile()
    weapons: tuple[WeaponId, ...] = ()
    abilities: tuple[AbilityId, ...] = ()


@frozen(kw_only=True)
class Deputy(Entry):
    """A discipline. A standard one is free to a new Posse, whatever its cost."""

    grade: Literal["standard", "specialized", "legend"] = "standard"
    cost: Coin = 0
    profile: Profile = Profile()
    weapons: tuple[WeaponId, ...] = ()
    gear: tuple[GearId, ...] = ()
    abilities: tuple[AbilityId, ...] = ()
    familiars: Annotated[tuple[FamiliarId, ...], Between(0, 2)] = ()
    veteran: Promotion = Promotion()
    elite: Promotion = Promotion()


@frozen(kw_only=True)
class Training(Entry):
    """One option at one step of making a Marshal, who takes one option from every step."""

    step: Annotated[int, Between(1, 9)]
    gain: Gain


@frozen(kw_only=True)
class Past:
    """What a campaign has done to a Pioneer. `spent` has an item's id once for each use gone."""

    gain: Gain = Gain()
    abilities: tuple[AbilityId, ...] = ()
    spent: tuple[Id, ...] = ()


@frozen(kw_only=True)
class Marshal:
    name: Name
    training: tuple[TrainingId, ...]
    perks: Annotated[tuple[PerkId, ...], Between(0, 3)] = ()
    weapons: tuple[WeaponId, ...] = ()
    gear: tuple[GearId, ...] = ()
    past: Past = Past()


@frozen(kw_only=True)
class Recruit:
    """`weapons` and `gear` are issued in a campaign, on top of the discipline's own."""

    name: Name
    discipline: DeputyId
    rank: Rank = "regular"
    weapons: tuple[WeaponId, ...] = ()
    gear: tuple[GearId, ...] = ()
    past: Past = Past()


@frozen(kw_only=True)
class Posse:
    name: Name
    text: Prose = ""
    marshal: Marshal
    deputies: Annotated[tuple[Recruit, ...], Between(0, 11)]


@frozen(kw_only=True)
class Instruction:
    """One Condition of an Order and its Actions. With no `if` and no `otherwise`, it is Begin."""

    if_: tuple[Condition, ...] = ()
    otherwise: bool = False
    effects: tuple[Effect, ...]
    next: bool = False
    """Whether to go on to the instructions below."""


@frozen(kw_only=True)
class Order:
    """What a Hostile does. `on` lists the initiative faces that select it."""

    name: Name
    text: Prose
    on: tuple[Face, ...] = ()
    instructions: Annotated[tuple[Instruction, ...], Between(0, 12)]


@frozen(kw_only=True)
class Hostile(Entry):
    type: HostileType
    category: Category
    letter: Annotated[str, Matches(r"[A-Za-z]", "one letter")]
    colour: Colour
    per_player: Annotated[int, Between(1, 8)]
    lone: bool = False
    """One figure however many play, who comes only for the last Stage and never returns."""
    size: Annotated[int, Between(1, 3)] = 1
    profile: Profile
    priority: Annotated[tuple[Priority, ...], Between(1, 8)] = ("nearest",)
    weapons: Mapping[Id, Weapon] = field(factory=dict)
    abilities: tuple[AbilityId, ...] = ()
    orders: Mapping[Id, Order]
    engaged: Order
    provoked: Order

    def order_on(self, face: int) -> str:
        """The id of the Order that an initiative die selects."""
        return next(name for name, order in self.orders.items() if face in order.on)

    def order(self, name: str) -> Order:
        """An Order or a Reaction, by its id."""
        reactions = {"engaged": self.engaged, "provoked": self.provoked}
        return reactions.get(name) or self.orders[name]


@frozen(kw_only=True)
class Prop(Entry):
    """A piece of terrain that can be used or destroyed. With Structure 0 it cannot be harmed."""

    structure: Annotated[int, Between(0, 30)] = 1
    armor: Amount = 0
    shield: Amount = 0
    objective: bool = False
    portable: bool = False
    abilities: tuple[AbilityId, ...] = ()
    leaves: TerrainId | None = None
    """What is left when it is destroyed, if not bare ground."""
