"""Who takes the field: Deputies, Marshals, familiars, Hostiles and props."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Literal

from attrs import evolve, field, fields_dict, frozen

from engine.board.figure_drawing import FigureDrawing
from engine.frontier.definitions.conditions import Condition, HostileType
from engine.frontier.definitions.effects import Effect, Priority
from engine.frontier.definitions.ids import (
    AbilityId,
    DeputyId,
    FamiliarId,
    GearId,
    KeepsakeId,
    PerkId,
    TalentId,
    TerrainId,
    TrainingId,
    WeaponId,
)
from engine.frontier.definitions.kit import Coin, Entry, Face, Weapon
from engine.kernel.marks import Amount, Between, Colour, Id, Matches, Name, Prose, Shift
from engine.kernel.spelling import Guesses

POSSE_SIZE = 7

Rank = Literal["regular", "veteran", "elite"]
Category = Literal["borderlands", "wildlands", "grimlands", "forgottenlands"]

_STAT_GUESSES = Guesses(
    health="hp hit_points life wounds",
    speed="move movement",
    aim="accuracy shoot",
    fight="melee strength",
    agility="dodge evasion",
    armor="defence defense",
)


@frozen(kw_only=True)
class Gain:
    """Changes to a Profile."""

    guesses = _STAT_GUESSES

    moxie: Shift = 0
    """Added to Moxie."""
    special: Shift = 0
    """Added to Special."""
    speed: Shift = 0
    """Added to Speed."""
    aim: Shift = 0
    """Added to Aim."""
    fight: Shift = 0
    """Added to Fight."""
    agility: Shift = 0
    """Added to Agility."""
    grit: Shift = 0
    """Added to Grit."""
    armor: Shift = 0
    """Added to Armor."""
    shield: Shift = 0
    """Added to Shield."""
    health: Shift = 0
    """Added to Health."""

    def plus(self, other: "Gain") -> "Gain":
        sums = zip(_NAMES, _stats(self), _stats(other), strict=True)
        return Gain(**{name: max(-12, min(own + by, 12)) for name, own, by in sums})


@frozen
class Profile:
    """A figure's numbers. The defaults are those of an ordinary Pioneer."""

    guesses = _STAT_GUESSES

    moxie: Annotated[int, Between(0, 6)] = 0
    """The Moxie that it starts with; a Hostile or a familiar has none."""
    special: Amount = 0
    """A number for abilities to test and change."""
    speed: Amount = 4
    """The length of a move."""
    aim: Face = 6
    """The highest face that hits at range."""
    fight: Face = 6
    """The highest face that hits in a Brawl."""
    agility: Face = 6
    """The highest face that passes an Agility check, such as a dodge."""
    grit: Face = 6
    """The highest face that passes a Grit check."""
    armor: Amount = 0
    """What comes off all damage."""
    shield: Amount = 0
    """What comes off ranged damage."""
    health: Annotated[int, Between(1, 60)] = 2
    """The Wounds that Nix it. No gain raises it above 30."""

    def plus(self, gain: Gain) -> "Profile":
        sums = zip(_stats(self), _stats(gain), _LOWEST, _HIGHEST, strict=True)
        return Profile(*(min(max(now + by, low), max(now, high)) for now, by, low, high in sums))


_NAMES = tuple(fields_dict(Profile))
_stats = attrgetter(*_NAMES)
"""Several times as quick as `astuple`, and every sheet is made of these sums."""
_LOWEST = (0, 0, 0, 1, 1, 1, 1, 0, 0, 1)
_HIGHEST = (6, 12, 12, 12, 12, 12, 12, 12, 12, 30)


@frozen(kw_only=True)
class Promotion:
    """What a rank adds to the one below it, and what that costs."""

    gain: Gain = Gain()
    """Changes to the Profile."""
    abilities: tuple[AbilityId, ...] = ()
    """New abilities."""
    cost: Coin = 0
    """Its price in Coin."""


@frozen(kw_only=True)
class Familiar(Entry):
    """A drone or beast that fights for a Pioneer, its handler, or an Adventure's ally.

    A `ward` takes no orders, does only what its abilities say, and stays in its Stage.
    """

    ward: bool = False
    """Whether it goes its own way."""
    size: Annotated[int, Between(1, 3)] = 1
    """Cells to a side."""
    drawing: FigureDrawing | None = None
    """How it looks on the board, if as more than its id."""
    profile: Profile = Profile()
    """Its numbers."""
    weapons: tuple[WeaponId, ...] = ()
    """What it fights with."""
    abilities: tuple[AbilityId, ...] = ()
    """What it can do."""


@frozen(kw_only=True)
class Deputy(Entry):
    """A discipline. A standard one is free to a new Posse, whatever its cost."""

    guesses = Guesses(profile="stats", mark="letter glyph symbol")

    grade: Literal["standard", "specialized", "legend"] = "standard"
    """A standard one is open to any Posse, and a legend cannot be hired."""
    mark: Annotated[str, Matches(r"[A-Z]", "one capital letter")] | None = None
    """The letter after their number on the board, if not the first of the discipline's name."""
    cost: Coin = 0
    """Its price in Coin."""
    profile: Profile = Profile()
    """Its numbers."""
    weapons: tuple[WeaponId, ...] = ()
    """What it fights with."""
    gear: tuple[GearId, ...] = ()
    """What else it carries."""
    abilities: tuple[AbilityId, ...] = ()
    """What it can do."""
    familiars: Annotated[tuple[FamiliarId, ...], Between(0, 2)] = ()
    """The drones or beasts that it handles."""
    veteran: Promotion = Promotion()
    """Its first promotion."""
    elite: Promotion = Promotion()
    """Its second promotion."""


@frozen(kw_only=True)
class Training(Entry):
    """One option at one step of making a Marshal, who takes one option from every step."""

    step: Annotated[int, Between(1, 9)]
    """The step that it is an option at."""
    gain: Gain
    """Changes to the Marshal's Profile."""


@frozen(kw_only=True)
class Past:
    """What a campaign has done to a Pioneer. `spent` has an item's id once for each use gone."""

    gain: Gain = Gain()
    """Changes to the Profile."""
    abilities: tuple[AbilityId, ...] = ()
    """Abilities picked up on the way."""
    spent: tuple[Id, ...] = ()
    """The uses of items that are gone."""
    wounds: Annotated[int, Between(0, 99)] = 0
    """The Wounds that they begin with. They keep 1 Health at least."""


@frozen(kw_only=True)
class Marshal:
    """The leader of a Posse."""

    name: Name
    """What players see."""
    training: tuple[TrainingId, ...]
    """One option from each step."""
    perks: Annotated[tuple[PerkId, ...], Between(0, 3)] = ()
    """A new Marshal has one at most, tagged "starting"."""
    weapons: tuple[WeaponId, ...] = ()
    """What they fight with."""
    gear: tuple[GearId, ...] = ()
    """What else they carry."""
    past: Past = Past()
    """Only a campaign sets this."""


@frozen(kw_only=True)
class Recruit:
    """A Deputy. `weapons` and `gear` are issued in a campaign, on top of the discipline's own."""

    name: Name
    """What players see."""
    discipline: DeputyId
    """What kind of Deputy they are."""
    rank: Rank = "regular"
    """How far they have been promoted."""
    talents: Annotated[tuple[TalentId, ...], Between(0, 12)] = ()
    """What they have learned, of their discipline's Talents."""
    weapons: tuple[WeaponId, ...] = ()
    """Only a campaign sets this."""
    gear: tuple[GearId, ...] = ()
    """Only a campaign sets this."""
    past: Past = Past()
    """Only a campaign sets this."""


@frozen(kw_only=True)
class Posse:
    """A Posse that is ready to ride."""

    name: Name
    """What players see."""
    text: Prose = ""
    """A description for players."""
    marshal: Marshal
    """Its leader."""
    deputies: Annotated[tuple[Recruit, ...], Between(0, 11)]
    """The rest: exactly 6 in a `[posse]` entry. Only a lesson's Posse can have another number."""
    keepsakes: Annotated[tuple[KeepsakeId, ...], Between(0, 40)] = ()
    """What the Marshal and every Deputy have the good of."""


@frozen(kw_only=True)
class Instruction:
    """One Condition of an Order and its Actions. With no `if` and no `otherwise`, it is Begin."""

    guesses = Guesses(approach="move walk advance", blitz="move", retreat="move")

    if_: tuple[Condition, ...] = ()
    """Conditions that must all hold; they have a target only in `engaged`."""
    otherwise: bool = False
    """Whether it is for when none above has held."""
    effects: tuple[Effect, ...]
    """What it does, with a target picked by priority."""
    next: bool = False
    """Whether to go on to the instructions below."""


@frozen(kw_only=True)
class Order:
    """What a Hostile does. `on` lists the initiative faces that select it."""

    name: Name
    """What players see."""
    text: Prose
    """What it means to do, in a few words."""
    on: tuple[Face, ...] = ()
    """Faces of the die; each belongs to just one Order."""
    instructions: Annotated[tuple[Instruction, ...], Between(0, 12)]
    """What it goes through, from the top."""


@frozen(kw_only=True)
class BossPhase:
    """A part of a lone Hostile's fight. A blow stops at the Health where the next one begins."""

    name: Name
    """What players see."""
    health: Annotated[int, Between(1, 99)]
    """It begins when the Hostile is down to this much."""
    effects: Annotated[tuple[Effect, ...], Between(0, 24)] = ()
    """What happens as it begins. The target is whoever dealt the Wound."""
    orders: Annotated[Mapping[Id, Order], Between(0, 12)] = field(factory=dict)
    """Orders with new ids, which take over the faces that they are `on`."""


@frozen(kw_only=True)
class Hostile(Entry):
    """A Group's sheet."""

    guesses = Guesses(
        profile="stats", per_player="count number", letter="glyph symbol", on="initiative faces"
    )

    type: HostileType
    """What sort of creature it is."""
    category: Category
    """The lands that it comes from, which go by Rep."""
    letter: Annotated[str, Matches(r"[A-Za-z]", "one letter")]
    """What stands for it on the board."""
    colour: Colour
    """The colour of its letter."""
    per_player: Annotated[int, Between(1, 8)]
    """Figures in the Group for each player."""
    lone: bool = False
    """One figure however many play, who comes only for the last Stage and never returns."""
    size: Annotated[int, Between(1, 3)] = 1
    """Cells to a side."""
    drawing: FigureDrawing | None = None
    """How it looks on the board, if as more than its id."""
    profile: Profile
    """Its numbers."""
    priority: Annotated[tuple[Priority, ...], Between(1, 8)] = ("nearest",)
    """How it picks a target; the first that fits anyone decides, and `nearest` always ends it."""
    weapons: Mapping[Id, Weapon] = field(factory=dict)
    """Its own weapons, by the ids that `attack` uses."""
    abilities: tuple[AbilityId, ...] = ()
    """What it can do besides its Orders."""
    orders: Mapping[Id, Order]
    """Between them, one for each face of its initiative die."""
    engaged: Order
    """Its Reaction to being engaged."""
    provoked: Order
    """Its Reaction to being provoked."""
    phases: Annotated[tuple[BossPhase, ...], Between(0, 5)] = ()
    """How a lone one changes as it is hurt, in order."""

    def in_phase(self, number: int) -> "Hostile":
        """The sheet with its Orders as they are once so many phases have begun."""
        orders = dict(self.orders)
        for phase in self.phases[:number]:
            for name, order in phase.orders.items():
                orders = {
                    key: evolve(old, on=tuple(face for face in old.on if face not in order.on))
                    for key, old in orders.items()
                } | {name: order}
        return evolve(self, orders=orders)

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

    guesses = Guesses(structure="health hp", portable="carryable")

    structure: Annotated[int, Between(0, 30)] = 1
    """The Wounds that destroy it."""
    armor: Amount = 0
    """What comes off all damage."""
    shield: Amount = 0
    """What comes off ranged damage."""
    objective: bool = False
    """Whether it is marked as an objective, and draws `nearest_objective`."""
    portable: bool = False
    """Whether it can be picked up."""
    pushable: bool = False
    """Whether a push slides it, over bare ground or into a void."""
    abilities: tuple[AbilityId, ...] = ()
    """What it does, or can be used for."""
    leaves: TerrainId | None = None
    """What is left when it is destroyed, if not bare ground."""
