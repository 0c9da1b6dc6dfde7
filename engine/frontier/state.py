"""A battle at one moment. Only the reducer makes a new one in play.

The classes that change in play have no slots, so that `derived.fast_evolve` can copy them quickly.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, get_args

from attrs import Factory, field, frozen

from engine.board.board import Board
from engine.board.cells import LARGEST_SIDE, Area, Cell, footprint
from engine.frontier.definitions.conditions import ActivationKind as ActivationKind
from engine.frontier.definitions.conditions import Manner, Part
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.counters import Tally
from engine.frontier.definitions.effects import Boost, Grant, Period, Skill, Stat, Trait
from engine.frontier.definitions.ids import (
    AbilityId,
    AdventureId,
    ComplicationId,
    CounterId,
    GearId,
    HostileId,
    KeepsakeId,
    SettingId,
    TalentId,
    WeaponId,
)
from engine.frontier.definitions.kit import Ability, Coin, Trigger, Weapon
from engine.frontier.definitions.sheets import Hostile, Posse, Profile, Rank
from engine.frontier.definitions.world import Adventure, Ground, Setting, Stage
from engine.kernel.decisions import Seat
from engine.kernel.derived import derived, fast_evolve, keep
from engine.kernel.marks import Between, Name

STARTING_FRAK = 6
NO_SEAT = -1
_NOWHERE_YET = Cell(0, 0)
_SKILLS = get_args(Skill)

FigureId = str
"""What players call a figure, and what the board shows: `@1`, `s2`."""


@frozen(kw_only=True)
class Setup:
    """All that was chosen or drawn before the battle began."""

    seed: int
    adventure: AdventureId
    setting: SettingId
    complication: ComplicationId | None = None
    posses: Annotated[tuple[Posse, ...], Between(1, 2)]
    groups: Annotated[tuple[HostileId, ...], Between(0, 5)]
    rep: Annotated[int, Between(0, 100)] = 0
    extra_rounds: Annotated[int, Between(-1, 1)] = 0
    frak: Annotated[tuple[Annotated[int, Between(0, 99)], ...], Between(0, 2)] = ()
    """What each Posse begins with, if not the usual."""
    counters: Mapping[CounterId, Tally] = field(factory=dict, hash=False)
    """The run's counters, as the battle begins."""


class Side(StrEnum):
    PIONEER = "pioneer"
    HOSTILE = "hostile"
    PROP = "prop"


_UNTOUCHED = {
    Side.PIONEER: ("hostiles", "hostile_area", "props", "openings"),
    Side.HOSTILE: ("pioneers", "pioneer_area", "props", "openings"),
    Side.PROP: ("pioneers", "pioneer_area", "hostiles", "hostile_area", "openings"),
}
"""What a battle has worked out that still holds when a figure of each side changes."""


class Phase(StrEnum):
    SETUP = "setup"
    DEPLOY = "deploy"
    START = "start"
    AUDACIOUS = "audacious"
    STANDARD = "standard"
    END = "end"
    RESTORE = "restore"
    OVER = "over"


class Status(StrEnum):
    WAITING = "waiting"
    """In Camp or the Hideout, and fit to deploy."""
    DEPLOYED = "deployed"
    NIXED = "nixed"
    EXITED = "exited"
    FLED = "fled"
    CARRIED = "carried"


@frozen(kw_only=True)
class Sheet:
    """What a figure is. `entry` is the id of its discipline, familiar, hostile or prop."""

    id: FigureId
    name: Name
    side: Side
    entry: str = ""
    part: Part = "regular"
    terrain: str = ""
    """What a prop's cell is drawn as."""
    rank: Rank = "regular"
    seat: Seat = NO_SEAT
    handler: FigureId = ""
    size: Annotated[int, Between(1, 3)] = 1
    profile: Profile
    weapons: tuple[WeaponId, ...] = ()
    gear: tuple[GearId, ...] = ()
    abilities: tuple[AbilityId, ...] = ()
    talents: tuple[TalentId, ...] = ()
    keepsakes: tuple[KeepsakeId, ...] = ()
    """What these and the Talents give is already in `profile` and `abilities`."""
    spent: tuple[str, ...] = ()
    """An item's id for each of its uses that went in earlier Adventures."""
    first_entry: str = ""
    """The sheet that a Hostile came with, if it has become another."""
    wounds: Annotated[int, Between(0, 99)] = 0
    """Those that it brings from an earlier fight."""


class Held(NamedTuple):
    """An ability in someone's hands, with the gear that it comes from, if any."""

    id: str
    ability: Ability
    gear: str = ""
    status: str = ""
    """The status that it comes with, if any."""


class Borne(NamedTuple):
    """The stacks of a status on a figure, and who last added to them, if another figure did."""

    stacks: int
    by: FigureId = ""


Abilities = Mapping[str, tuple[Held, ...]]
"""Abilities by their trigger."""


Gifts = Mapping[str, tuple[tuple[Held, list[Boost | Grant]], ...]]
"""For each stat or trait, the lasting abilities that bear on it, with those of their effects."""


def reach_of(what: str) -> tuple[str, ...]:
    """The stats that a change to one bears on: `checks` stands for every skill."""
    return _SKILLS if what == "checks" else (what,)


def gifts_of(abilities: Iterable[Held]) -> Gifts:
    found: dict[str, tuple[tuple[Held, list[Boost | Grant]], ...]] = {}
    for held in abilities:
        own: dict[str, list[Boost | Grant]] = {}
        for effect in held.ability.effects:
            if isinstance(effect, Boost | Grant):
                for what in reach_of(effect.stat if isinstance(effect, Boost) else effect.trait):
                    own.setdefault(what, []).append(effect)
        found |= {what: (*found.get(what, ()), (held, gifts)) for what, gifts in own.items()}
    return found


@frozen
class Boon:
    """A change to a stat, or a trait, that lasts for a period. `rule` is where it came from."""

    rule: str
    what: Literal[Stat, Trait]
    by: int
    lasts: Period


@frozen(kw_only=True, slots=False)
class Figure:
    id: FigureId
    side: Side
    sheet: Sheet
    weapons: Mapping[str, Weapon]
    abilities: Abilities
    status: Status = Status.WAITING
    at: Cell = _NOWHERE_YET
    """Its north-west cell, or where it last stood if it is off the board."""
    wounds: int = 0
    moxie: int = 0
    moxie_earned: int = 0
    special: int = 0
    stunned: bool = False
    risen: bool = False
    overwatch: int = 0
    moved: bool = False
    """Whether it has moved in this Round."""
    carrying: FigureId = ""
    activated: bool = False
    """For a prop, whether it has been put to its use."""
    used: Mapping[str, int] = field(factory=dict)
    """Uses of each item with a Limit."""
    former_weapons: Mapping[str, Weapon] = field(factory=dict, repr=False)
    """Those of its earlier sheets, which an attack or a grenade may still be using."""
    fired: Mapping[str, int] = field(factory=dict)
    """Shots from each weapon since it was loaded."""
    boons: tuple[Boon, ...] = ()
    statuses: Mapping[str, Borne] = field(factory=dict)
    counters: Mapping[str, int] = field(factory=dict)

    @derived("status")
    def on_board(self) -> bool:
        return self.status is Status.DEPLOYED

    @property
    def standing(self) -> bool:
        return self.on_board and not self.stunned

    @property
    def health_left(self) -> int:
        return self.sheet.profile.health - self.wounds

    @derived("at", "sheet")
    def area(self) -> Area:
        return footprint(self.at, self.sheet.size)

    @property
    def is_familiar(self) -> bool:
        """Allies and wards count, since they too have no Moxie and do not stave off Defeat."""
        return bool(self.sheet.handler) or self.sheet.part in ("ally", "ward")

    @property
    def is_ward(self) -> bool:
        return self.sheet.part == "ward"

    @property
    def is_marshal(self) -> bool:
        return self.side is Side.PIONEER and not (self.sheet.entry or self.is_familiar)

    @property
    def is_loner(self) -> bool:
        return self.sheet.part == "loner"

    @property
    def takes_orders(self) -> bool:
        """Whether a player chooses what it does."""
        return self.side is Side.PIONEER and not self.is_ward

    @derived("abilities")
    def gifts(self) -> Gifts:
        return gifts_of(self.abilities.get("always", ()))

    @derived("abilities")
    def aura_gifts(self) -> Gifts:
        return gifts_of(self.abilities.get("aura", ()))

    @derived("abilities", "boons")
    def bearings(self) -> frozenset[str]:
        """Which of its numbers something of its own may change. Most are not among them."""
        return frozenset(self.gifts).union(*[reach_of(boon.what) for boon in self.boons])

    def moved_to(self, at: Cell) -> "Figure":
        return fast_evolve(self, at=at, moved=self.moved or at != self.at)


def area_of(figures: Iterable[Figure]) -> Area:
    area = 0
    for figure in figures:
        area |= figure.area
    return area


@frozen(slots=False)
class Activation:
    """A Pioneer's chance to act, and what it has done that earns Moxie or provokes."""

    figure: FigureId
    kind: ActivationKind
    actions: int
    free_move: bool
    charged: bool = False
    faced_off: bool = False
    nixed: bool = False
    shot_at: frozenset[FigureId] = frozenset()


@frozen
class Grenade:
    thrower: FigureId
    weapon: str
    at: Cell
    due: int = 0
    """The Round before whose end it will not go off."""
    cells: Annotated[tuple[Cell, ...], Between(0, LARGEST_SIDE**2)] = ()
    """What a marked attack covers, in place of a Blast."""


class Underway(NamedTuple):
    """An attack, as the test `attack` sees it."""

    weapon: Weapon
    manner: Manner


def spare_of(weapon: str) -> str:
    """The key in `Figure.used` for the uses of a weapon that its Limit did not count."""
    return f"spare {weapon}"


class Use(NamedTuple):
    """One use of a limited ability, remembered until its period ends."""

    figure: FigureId
    ability: str
    per: Period


@frozen
class Deferred:
    """A trigger that came up in the middle of a roll or a push, and waits until that is over."""

    when: Trigger
    figures: tuple[FigureId, ...]
    target: FigureId = ""
    ability: str = ""
    """The one ability that waits, if the trigger's others have fired."""


@frozen
class Earned:
    """An optional goal that was met: its Stage, its place there from 0, and what it pays."""

    stage: int
    place: int
    text: Name
    coin: Coin = 0
    rep: Annotated[int, Between(0, 100)] = 0


@frozen
class Outcome:
    won: bool
    reason: Literal["goal", "cleared", "wiped_out", "left", "out_of_time", "failed"]
    detail: str = ""


def posse_side(seat: Seat) -> str:
    """A Posse's name among the initiative dice, where a Group goes by its Hostile's id."""
    return f"@{seat}"


def seat_of(side: str) -> Seat | None:
    return int(side[1:]) if side.startswith("@") else None


@frozen(kw_only=True, slots=False)
class Battle:
    content: Content = field(repr=False)
    setup: Setup = field(repr=False)
    board: Board[Ground]
    figures: Mapping[FigureId, Figure] = field(factory=dict)
    rules: Abilities = field(factory=dict, repr=False)
    """The abilities of the Adventure, Stage, Setting and Complication."""
    stage_number: int = 0
    round: int = 0
    is_round_open: bool = False
    """Whether `round` is yet to end. The Start phase opens with the number of the one before."""
    phase: Phase = Phase.SETUP
    initiative: Mapping[str, int] = field(factory=dict)
    turn: str | None = None
    """The side that is activating."""
    had_turn: frozenset[str] = frozenset()
    acted: frozenset[FigureId] = frozenset()
    dared: frozenset[FigureId] = frozenset()
    passed: frozenset[Seat] = frozenset()
    activations: tuple[Activation, ...] = ()
    """A stack, since an ability can grant an action in the middle of another."""
    interrupted: frozenset[tuple[FigureId, FigureId]] = frozenset()
    """Each Pioneer and Hostile between whom Overwatch is done with for this Round."""
    frak: tuple[int, ...] = ()
    frakked: tuple[Seat, ...] = ()
    """A seat for each reroll that it has bought in this Round."""
    deferred: tuple[Deferred, ...] = ()
    uses: tuple[Use, ...] = ()
    hideout: tuple[FigureId, ...] = ()
    arrivals: Mapping[FigureId, Cell] = field(factory=dict)
    """The Hostiles of the Hideout who come as the next Round starts, and where."""
    bonuses: tuple[Earned, ...] = ()
    grenades: tuple[Grenade, ...] = ()
    boss_phases: Mapping[str, int] = field(factory=dict)
    """How many of each lone sheet's phases have begun."""
    spoken: Mapping[str, int] = field(factory=dict)
    """How often each line of speech has been said."""
    hostiles_nixed: int = 0
    counters: Mapping[str, int] = Factory(lambda self: self.setup.counters, takes_self=True)
    """The counters of the battle and of the run. One that is missing is at 0."""
    exits: tuple[Cell, ...] = ()
    """The cells from which Pioneers have left in this Stage."""
    failure: str | None = None
    outcome: Outcome | None = None
    attack: Underway | None = field(default=None, repr=False)
    """Set only on a copy made by `during`."""

    @property
    def adventure(self) -> Adventure:
        return self.content.adventure[self.setup.adventure]

    @property
    def setting(self) -> Setting:
        return self.content.setting[self.setup.setting]

    @derived("content", "setup", "stage_number")
    def stage(self) -> Stage:
        return self.adventure.stages[max(self.stage_number, 1) - 1]

    @property
    def is_last_stage(self) -> bool:
        return self.stage_number == len(self.adventure.stages)

    @property
    def common_groups(self) -> list[HostileId]:
        """The Groups that fill the Hideout, which leaves out any lone Hostile."""
        return [group for group in self.setup.groups if not self.content.hostile[group].lone]

    @property
    def last_round(self) -> int:
        return self.stage.rounds + self.setup.extra_rounds

    @property
    def next_kaboom(self) -> int:
        """The Round at whose end the first Kaboom that has yet to begin will come."""
        return self.round + (self.phase in (Phase.SETUP, Phase.DEPLOY, Phase.END))

    @property
    def in_a_round(self) -> bool:
        return self.phase in (Phase.START, Phase.AUDACIOUS, Phase.STANDARD, Phase.END)

    @property
    def seats(self) -> range:
        return range(len(self.setup.posses))

    @property
    def activation(self) -> Activation | None:
        return self.activations[-1] if self.activations else None

    @derived("figures")
    def pioneers(self) -> list[Figure]:
        """The Pioneers and familiars on the board."""
        return self._deployed(Side.PIONEER)

    @derived("figures")
    def hostiles(self) -> list[Figure]:
        return self._deployed(Side.HOSTILE)

    @derived("figures")
    def props(self) -> list[Figure]:
        return self._deployed(Side.PROP)

    def _deployed(self, side: Side) -> list[Figure]:
        return [f for f in self.figures.values() if f.side is side and f.on_board]

    @derived("figures")
    def pioneer_area(self) -> Area:
        return area_of(self.pioneers)

    @derived("figures")
    def hostile_area(self) -> Area:
        return area_of(self.hostiles)

    @derived("figures")
    def auras(self) -> list[tuple[Figure, Held]]:
        bearers = (f for f in self.figures.values() if "aura" in f.abilities and f.standing)
        return [(bearer, held) for bearer in bearers for held in bearer.abilities["aura"]]

    @derived("rules")
    def gifts(self) -> Gifts:
        return gifts_of(self.rules.get("always", ()))

    @derived("content")
    def openings(self) -> Mapping[str, Gifts]:
        """For each status, what it gives to whoever is against its bearer."""
        abilities = self.content.ability
        return {
            name: gifts_of(Held(each, abilities[each]) for each in status.against)
            for name, status in self.content.status.items()
        }

    @derived("figures", "rules")
    def bearings(self) -> frozenset[str]:
        """Which of anyone's numbers an aura or a rule of the Adventure may change."""
        return frozenset(self.gifts).union(*[bearer.aura_gifts for bearer, _ in self.auras])

    def posse(self, seat: Seat) -> list[Figure]:
        """The figures that a seat commands, on the board or off it."""
        return [f for f in self.figures.values() if f.sheet.seat == seat and not f.is_ward]

    @property
    def floor(self) -> str:
        """The Setting's bare ground."""
        return self.setting.map.legend["."]

    def friends_of(self, figure: Figure) -> list[Figure]:
        """The figures of a figure's side that are on the board, itself included."""
        if figure.side is Side.PROP:
            return []
        return self.pioneers if figure.side is Side.PIONEER else self.hostiles

    def enemies_of(self, figure: Figure) -> list[Figure]:
        if figure.side is Side.HOSTILE:
            return self.pioneers
        return self.hostiles if figure.side is Side.PIONEER else []

    def enemy_area(self, figure: Figure) -> Area:
        """The cells under a figure's enemies."""
        if figure.side is Side.HOSTILE:
            return self.pioneer_area
        return self.hostile_area if figure.side is Side.PIONEER else 0

    def hostile_sheet(self, figure: Figure) -> Hostile:
        return self.group_sheet(figure.sheet.entry)

    def group_sheet(self, group: str) -> Hostile:
        """A Group's sheet, with the Orders of the phase that it is in."""
        return self._phased[group] if group in self.boss_phases else self.content.hostile[group]

    @derived("content", "boss_phases")
    def _phased(self) -> dict[str, Hostile]:
        return {k: self.content.hostile[k].in_phase(n) for k, n in self.boss_phases.items()}

    @property
    def groups(self) -> list[HostileId]:
        """The set-up's Groups, then any that have joined. A lone one that has changed is gone."""
        sheets = [f.sheet for f in self.figures.values() if f.side is Side.HOSTILE]
        left = {sheet.first_entry for sheet in sheets}
        kept = (g for g in self.setup.groups if not (g in left and self.content.hostile[g].lone))
        return list(dict.fromkeys([*kept, *(sheet.entry for sheet in sheets)]))

    def weapon(self, figure: FigureId, weapon: str) -> Weapon:
        """One of a figure's weapons, or else one from the packs, as when a prop explodes."""
        owner = self.figures.get(figure)
        own = owner and (owner.weapons.get(weapon) or owner.former_weapons.get(weapon))
        return own or self.content.weapon[weapon]

    def with_figure(self, figure: Figure) -> "Battle":
        old = self.figures.get(figure.id)
        new = fast_evolve(self, figures={**self.figures, figure.id: figure})
        if old is None or old.side is not figure.side:
            return new
        has_aura = "aura" in old.abilities or "aura" in figure.abilities
        return keep(self, new, *_UNTOUCHED[figure.side], *() if has_aura else ("auras", "bearings"))

    def during(self, weapon: Weapon, manner: Manner) -> "Battle":
        """The battle as abilities see it while an attack is under way."""
        copy = fast_evolve(self, attack=Underway(weapon, manner))
        return keep(self, copy, "auras", "bearings", "gifts", "hostiles", "pioneers", "openings")

    def supposing(self, figure: Figure, at: Cell) -> "Battle":
        """The battle as it would be with a figure moved, for previews and bots."""
        return self.with_figure(figure.moved_to(at))
