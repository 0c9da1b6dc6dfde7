"""A heroes battle."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, Self

from attrs import field, frozen

from engine.board.board import Board
from engine.board.cells import Cell
from engine.heroes.cards import FACE_DOWN
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew, CrewTrait, Member
from engine.heroes.definitions.scenarios import Part, Prop, Scenario, Terrain
from engine.heroes.definitions.words import Knack
from engine.heroes.kit import Kit
from engine.kernel.decisions import Seat
from engine.kernel.derived import derived, fast_evolve
from engine.kernel.marks import Between, Id
from engine.skirmish import state as shared
from engine.skirmish.definitions import MOST_SIDES
from engine.skirmish.state import FigureId, Token

Mark = Literal[
    "prone",
    "helpless",
    "stuck",
    "poisoned",
    "mounted",
    "creeping",
    "hiding",
    "buried",
    "shielding",
    "set_up",
    "aiming",
    "dry",
]
"""`stuck` is Helpless in goo, and `dry` is out of ammunition for every gun and for good."""

WOUNDS = 3
SPENT = 99
"""In place of a gun's Reload markers, when it can never be reloaded."""
MOUNT = "mount"
"""The sort of a token that is a mount with no rider. Any other is one of the scenario's props."""
CASUALTIES = ("out_of_action", "drowned", "crushed")
"""The fates that count as Out of Action. The others are `routed`, `fled` and `left`."""


@frozen(kw_only=True)
class Setup(shared.Setup):
    forces: Annotated[tuple[Crew, ...], Between(2, MOST_SIDES)]
    part: Id | None = None
    """What the first seat plays. None is the scenario's first part."""


class Phase(StrEnum):
    MUSTER = "muster"
    DEPLOYMENT = "deployment"
    DEAL = "deal"
    CALLS = "calls"


@frozen(slots=False, kw_only=True)
class Figure(shared.Figure):
    owner: Seat
    """Its `seat` is another only while it is enthralled."""
    member: int | None = None
    """Its place on its crew's roster, unless it joined for this game."""
    sheet: Member
    """With the traits of its crew and its part."""
    kit: Kit
    lost: frozenset[str] = frozenset()
    group: FigureId
    """The first of those that it shares a card with, or itself."""
    serves: FigureId = ""
    """The figure whose gun or burden it helps with."""
    master: FigureId = ""
    """Who has enthralled it."""
    wounds: int = 0
    shock: int = 0
    marks: frozenset[Mark] = frozenset()
    in_hand: str = ""
    empty: Mapping[str, int] = field(factory=dict)
    """The Reload markers on each gun."""
    rounds: Mapping[str, int] = field(factory=dict)
    """The shots left in each gun whose shots are counted."""
    used: tuple[str, ...] = ()
    """What it has spent or done in this game, once for each time."""
    used_this_turn: tuple[str, ...] = ()
    card: str = ""
    """What activated it this turn."""
    actions: int = 0
    taken: int = 0
    """The actions that it has spent this turn."""
    spare: int = 0
    """The cells that its moves this turn have left unused. A long jump overdraws it."""
    done: bool = False

    def has(self, knack: Knack) -> bool:
        return knack in self.kit.knacks

    @derived("kit")
    def team_gun(self) -> str:
        """The gun that it needs a loader for, if it has one."""
        heavy = (name for name in self.kit.carried if self.kit.guns[name].kind == "team")
        return "" if self.has("needs_no_team") else next(heavy, "")

    @property
    def markers(self) -> int:
        return self.wounds + self.shock

    @derived("kit")
    def most_wounds(self) -> int:
        """The Wound that puts it Out of Action."""
        return 1 if self.kit.role.frail else max(1, WOUNDS + self.kit.total("wounds"))

    @property
    def health_left(self) -> int:
        return self.most_wounds - self.wounds

    @property
    def prone(self) -> bool:
        return "prone" in self.marks

    @property
    def helpless(self) -> bool:
        return "helpless" in self.marks or "stuck" in self.marks

    @derived("marks", "kit")
    def stands_guard(self) -> bool:
        """Whether an enemy that comes next to it must stop and fight."""
        return not (self.prone or self.helpless or "buried" in self.marks or self.kit.role.machine)


class Play(NamedTuple):
    """The card on the table. `group` is who it activated, once that is chosen."""

    seat: Seat
    card: str
    stands_for: str
    group: FigureId = ""


class RenownTally(NamedTuple):
    """A side's Renown in this game."""

    earned: int = 0
    spent: int = 0
    spent_in: int = 0
    """The last turn in which it bought a reroll."""


@frozen(slots=False, kw_only=True)
class Battle(shared.Battle[Figure]):
    content: Content
    setup: Setup
    board: Board[Terrain]
    site: Board[Terrain]
    """The board as it was at first, by which rooms and structures are known."""
    phase: Phase = Phase.MUSTER
    order: tuple[Seat, ...] = ()
    """Of placing figures."""
    hands: tuple[tuple[str, ...], ...]
    plans: tuple[str, ...]
    """For each side, the card that its next Ace is to stand for, if it has said."""
    call: str = ""
    """The rank that has been called."""
    play: Play | None = None
    played: tuple[Play, ...] = ()
    """The cards that have been on the table this turn."""
    discards: tuple[tuple[Seat, str], ...] = ()
    """This turn's, each with the side that threw it away."""
    active: FigureId = ""
    """The figure that has begun its actions and not finished."""
    watchers: tuple[FigureId, ...] = ()
    tallies: tuple[RenownTally, ...]
    unsearched: tuple[str, ...] = ()
    """The tokens of which it is not known whether they count."""
    searches: int = 0
    towed: Mapping[str, int] = field(factory=dict)
    """The cells that each token has been moved this turn."""
    armed: Mapping[str, Seat] = field(factory=dict)
    deliveries: tuple[int, ...] = ()
    """The team that made each."""
    smoke: tuple[tuple[Cell, int], ...] = ()
    """The centre and radius of each cloud."""
    fires: Mapping[Cell, int] = field(factory=dict)
    """The fire markers on each structure, by its first cell."""
    damage: Mapping[Cell, int] = field(factory=dict)
    """The Wounds of doors and walls."""
    failures: Mapping[Cell, int] = field(factory=dict)
    """How often the task at a cell has been failed. After a mishap, it is `SPENT`."""
    cleared: tuple[Cell, ...] = ()
    """The rooms, by first cell, whose locals have had their shot."""
    shots_fired: bool = False
    storm: bool = False
    allies_due: int = 0
    traded: bool = False
    last_turn: int = 0
    """As the clock has set it, if it has."""

    @property
    def scenario(self) -> Scenario:
        return self.content.scenario[self.setup.scenario]

    @derived("setup")
    def teams(self) -> tuple[int, ...]:
        """Each seat's team.

        Allies have the same number, which is that of the first of their seats.
        """
        return tuple(seat % (len(self.scenario.parts) or MOST_SIDES) for seat in self.seats)

    @derived("setup")
    def _cast(self) -> tuple[str, ...]:
        return self.scenario.cast(len(self.seats), self.setup.part)

    def part_id(self, seat: Seat) -> str:
        return self._cast[seat]

    def part(self, seat: Seat) -> Part | None:
        return self.scenario.parts.get(self.part_id(seat))

    def crew_trait(self, seat: Seat) -> CrewTrait:
        name = self.setup.forces[seat].trait
        return self.content.crew_trait[name] if name else CrewTrait(name="None")

    def opposed(self, one: Figure, other: Figure) -> bool:
        return self.teams[one.seat] != self.teams[other.seat]

    def enemies(self, seat: Seat) -> list[Figure]:
        teams = self.teams
        return [each for each in self.present if teams[each.seat] != teams[seat]]

    def allies(self, seat: Seat) -> list[Figure]:
        """The side's own figures, and those of sides that play the same part."""
        teams = self.teams
        return [each for each in self.present if teams[each.seat] == teams[seat]]

    def prop(self, token: Token) -> Prop | None:
        """The prop that a token stands for, or None for a mount."""
        return self.scenario.props.get(token.sort)

    def renown_left(self, seat: Seat) -> int:
        """What it can still spend on rerolls."""
        brought = self.setup.forces[seat].renown + self.crew_trait(seat).renown
        return brought - self.tallies[seat].spent

    def renown_earned(self, seat: Seat) -> int:
        return self.tallies[seat].earned

    def renown_spent(self, seat: Seat) -> int:
        """Of what its crew brought. What its crew trait lends it goes first."""
        return max(0, self.tallies[seat].spent - self.crew_trait(seat).renown)

    def figures_of(self, seat: Seat, member: int) -> list[Figure]:
        """The figure, or the Grunts, of a place on a roster."""
        return [f for f in self.figures.values() if (f.owner, f.member) == (seat, member)]

    def condition(self, seat: Seat, member: int) -> Literal["fit", "wounded", "out_of_action"]:
        """How a place on a roster has come through. A group is out only if all of it is."""
        figures = self.figures_of(seat, member)
        if all(each.fate in CASUALTIES for each in figures):
            return "out_of_action"
        return "wounded" if len(figures) == 1 and figures[0].wounds else "fit"

    def seen_by(self, seat: Seat) -> Self:
        hands = tuple(
            hand if owner == seat else (FACE_DOWN,) * len(hand)
            for owner, hand in enumerate(self.hands)
        )
        plans = tuple(plan if owner == seat else "" for owner, plan in enumerate(self.plans))
        discards = tuple((by, card if by == seat else FACE_DOWN) for by, card in self.discards)
        return fast_evolve(self, hands=hands, plans=plans, discards=discards)
